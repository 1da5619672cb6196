//! The controls that write to the script, which stays the only home of what they set.

use super::build::Build;
use super::project::Project;
use super::undo::{Gesture, Work};
use super::{Place, Workbench};
use anyhow::{Context, Result, bail, ensure};
use faxsprite_engine::blocks::BLOCK;
use faxsprite_engine::data::Placement;
use faxsprite_engine::ram::layout::{NONE, VALUE, X, Y};
use faxsprite_engine::{Ram, Slot};
use faxsprite_play::{Arrival, Change, Edit, Game, ScreenId, SpriteKey, script_name};
use faxsprite_script::{Assembly, Rewrite, Setting};

/// The top of the lowest row of blocks.
const LOWEST: u8 = 12 * BLOCK;
/// The most lines that one use of a control adds.
const MOST_LINES: usize = 64;

impl Workbench {
    /// Dragging one control is one step to undo.
    pub fn set(&mut self, setting: &Setting) -> Result<Place> {
        ensure!(!self.has_errors(), "a script has errors: fix them first");
        let own = self.project.base.own.text();
        let mut project = self.project.clone();
        let (place, build) = rewrite(&mut project, &self.build, |top| top.set(setting, own))?;
        let name = format!("setting {}'s {}", setting.subject, setting.operands[0].0);
        if project.documents != self.project.documents {
            self.checkpoint(&name, Some(Gesture::Control));
            self.project = project;
            self.run_build(build);
        }
        Ok(place)
    }

    /// Why a script cannot place or remove this sprite.
    pub fn placing_obstacle(&self, key: &SpriteKey) -> Option<&'static str> {
        let start = &self.player.recording().start;
        let is_first = self.starting_slot(key).is_some() || start.removed.contains(key);
        match key.arrival {
            _ if self.has_errors() => Some("A script has errors: fix them first."),
            Arrival::Spawned { .. } => Some("No screen has it at its start."),
            _ if is_first && self.saved_moment().is_some() => {
                Some("This run starts from a saved moment: start afresh in the Sprite tab first.")
            }
            _ if is_first && start.room.is_some() => Some("This room is only in the scene."),
            _ if self.added(key).is_none() && placement(self.game(), key).is_none() => {
                Some("The scripts do not place it now.")
            }
            _ => None,
        }
    }

    /// Writes a `.place` at the block nearest to where a sprite is shown. That replaces its drags in
    /// the recording, and its other changes follow it.
    pub fn place_in_script(&mut self, key: &SpriteKey) -> Result<Place> {
        let view = self.player.view();
        let slot = view.slot(key).context("it is not on the screen now")?;
        self.move_in_script(key, Some(nearest_block(view.ram(), slot)))
    }

    /// Has the script place a sprite where the set-up has it, or leave it out as that does.
    pub fn keep_set_up(&mut self, key: &SpriteKey) -> Result<Place> {
        let start = self.player.start().ram();
        self.move_in_script(key, self.starting_slot(key).map(|slot| nearest_block(start, slot)))
    }

    /// Has the script leave a sprite out: by a `.remove`, or by making its `.place` a comment.
    pub fn remove_in_script(&mut self, key: &SpriteKey) -> Result<Place> {
        ensure!(self.added(key).is_none(), "it is only in the recording");
        self.move_in_script(key, None)
    }

    fn move_in_script(&mut self, key: &SpriteKey, to: Option<(u8, u8)>) -> Result<Place> {
        let (None, Arrival::Placed { screen, .. }) = (self.placing_obstacle(key), key.arrival)
        else {
            bail!(self.placing_obstacle(key).unwrap_or_default());
        };
        let (id, mut recording) = (self.game().find_sprite(&key.name)?, self.pinned());
        let added = self.added(key).map(|index| recording.start.sprites.remove(index));
        let old = placement(self.game(), key).filter(|_| added.is_none());
        let first = self.starting_slot(key).map(|it| self.player.start().ram()[VALUE.of(it)]);
        let value = old.map(|it| it.value).or(first).unwrap_or(NONE);
        let new = to.map(|(x, y)| Placement { id, x, y, value });
        let mut work = Work { recording, ..self.work() };
        let mut write = |build: &Build, screen, old: Option<Placement>, new: Option<Placement>| {
            let name = script_name(self.game().data(), old.or(new).map_or(id, |it| it.id));
            rewrite(&mut work.project, build, |top| top.place(screen, &name, old, new))
        };
        let (mut place, mut build) = write(&self.build, screen, old, new)?;
        // Over a ROM that we have built, a new line may undo that build's placements. Further lines
        // restore them, so that only this sprite changes.
        let mut wanted = placements(self.game());
        wanted.extend(new.map(|new| (screen, new)));
        let wanted = lacking(wanted, &Vec::from_iter(old.map(|old| (screen, old))));
        for lines in 0.. {
            let built = placements(&build.game);
            let (extra, missing) =
                (lacking(built.clone(), &wanted), lacking(wanted.clone(), &built));
            (place, build) = match (extra.first(), missing.first()) {
                (None, None) => break,
                _ if lines == MOST_LINES => bail!("the script would change other sprites too"),
                (Some(&(screen, extra)), _) => write(&build, screen, Some(extra), None)?,
                (_, Some(&(screen, missing))) => write(&build, screen, None, Some(missing))?,
            };
        }

        let arrival = to.map(|(x, y)| Arrival::Placed { screen, x, y });
        let placed = arrival.map(|arrival| SpriteKey { arrival, number: 1, ..key.clone() });
        self.drop_drags(&mut work.recording, Some(key));
        work.recording.start.removed.retain(|it| it != key);
        let edits = std::mem::take(&mut work.recording.edits);
        work.recording.edits.extend(edits.iter().filter_map(|edit| match edit.change {
            Change::Set(ref its, column, value) if its == key => {
                Some(Edit { change: Change::Set(placed.clone()?, column, value), ..edit.clone() })
            }
            _ => Some(edit.clone()),
        }));
        if first.is_some() && to.is_some() {
            work.frame = 0;
        }
        let verb = if to.is_some() { "placing" } else { "removing" };
        self.replace(&format!("{verb} {}", key.name), work)?;
        self.player.selected = placed;
        Ok(place)
    }

    /// A line that the user has written among the game's own scripts, and one in a script of theirs
    /// that sets the same number.
    pub(super) fn find_overruled(&self) -> Option<[Place; 2]> {
        let (own, above) = self.build.layers.split_first()?;
        let place = |assembly, span| self.project.place_of(assembly, span);
        let is_edited = self.documents()[0].text() != self.project.base.own.text();
        above.iter().rev().filter(|_| is_edited).find_map(|later| {
            let [early, last] = own.assembly.overruled_by(&later.assembly)?;
            Some([place(&own.assembly, early)?, place(&later.assembly, last)?])
        })
    }
}

/// Edits the last of the user's scripts that has a line to change, or else the top one, which knows
/// every name and overrides the others. Builds the result, and refuses an edit that would be an error.
fn rewrite(
    project: &mut Project,
    build: &Build,
    edit: impl Fn(&Assembly) -> Rewrite,
) -> Result<(Place, Build)> {
    let has_line = |assembly: &&Assembly| {
        let Rewrite { file, text, .. } = edit(assembly);
        text.lines().count() == assembly.sources[file].text().lines().count()
    };
    let mut users = build.layers[1..].iter().map(|layer| &*layer.assembly);
    let top = users.rfind(has_line).unwrap_or(&build.layers[project.layers - 1].assembly);
    let Rewrite { file, text, line } = edit(top);
    let document = project.document_at(top.sources[file].name()).context("its file is not open")?;
    project.documents[document].set_text(&text);
    let build = Build::new(project);
    if let Some(error) = build.problems.first().filter(|it| it.diagnostic.is_error()) {
        bail!("the script would have an error: {}", error.diagnostic.message);
    }
    Ok((Place { document, line }, build))
}

/// The entry of its screen's list that a sprite comes from.
pub(super) fn placement(game: &Game, key: &SpriteKey) -> Option<Placement> {
    let Arrival::Placed { screen, x, y } = key.arrival else { return None };
    let (id, screen) = (game.find_sprite(&key.name).ok()?, game.data().screen_at(screen).ok()?);
    let mut alike = screen.placements.iter().filter(|it| (it.id, it.x, it.y) == (id, x, y));
    alike.nth(usize::from(key.number) - 1).copied()
}

fn placements(game: &Game) -> Vec<(ScreenId, Placement)> {
    let own = |screen| game.data().screen_at(screen).into_iter().flat_map(|it| &it.placements);
    game.screens().flat_map(|screen| own(screen).map(move |&it| (screen, it))).collect()
}

/// Those of `all` that `others` do not have as often.
fn lacking<T: PartialEq>(mut all: Vec<T>, others: &[T]) -> Vec<T> {
    for other in others {
        all.iter().position(|it| it == other).map(|at| all.remove(at));
    }
    all
}

fn nearest_block(ram: &Ram, slot: Slot) -> (u8, u8) {
    let [x, y] = [X, Y].map(|it| ram[it.of(slot)].saturating_add(BLOCK / 2) / BLOCK * BLOCK);
    (x, y.min(LOWEST))
}
