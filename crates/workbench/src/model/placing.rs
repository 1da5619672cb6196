//! Keeping a sprite of the set-up in the script, so that the game itself has it there.

use super::lines::Place;
use super::refit::{follow_sprites, starters};
use super::set_up::{is_set_up_of, recording_of};
use super::undo::Work;
use super::{Workbench, build::Build};
use anyhow::{Context, Result, bail, ensure};
use faxsprite_engine::Slot;
use faxsprite_engine::blocks::BLOCK;
use faxsprite_engine::ram::layout::{NONE, X, Y};
use faxsprite_play::{Recording, parse_number};

/// The top of the lowest row of blocks.
const LOWEST: u8 = 12 * BLOCK;

impl Workbench {
    /// Why the sprite in a slot cannot be kept as a `.place`.
    pub fn placing_obstacle(&self, slot: Slot) -> Option<&'static str> {
        let start = &self.player.recording().start;
        match () {
            _ if self.has_errors() => Some("A script has errors: fix them first."),
            _ if self.saved_moment().is_some() => {
                Some("This run starts from a saved moment: start afresh in the Sprite tab first.")
            }
            _ if start.ram.is_some() || start.room.is_some() || start.clear_sprites => Some(
                "This run does not start with the screen's own sprites: pick the screen first.",
            ),
            _ if !self.is_from_start(slot) => Some("It was not there at the start."),
            _ => None,
        }
    }

    /// Writes a `.place` for the sprite in a slot, at the block nearest to where it is shown, and
    /// goes to the start. One of the screen's own is moved there.
    pub fn place_in_script(&mut self, slot: Slot) -> Result<Place> {
        if let Some(obstacle) = self.placing_obstacle(slot) {
            bail!(obstacle);
        }
        let (mut recording, ram) = (self.pinned(), self.player.view().ram());
        let before = bare(&recording).begin(self.game())?;
        let sprite = before.sprite(slot).context("it was not there at the start")?;
        let snap = |pixel: u8| pixel.saturating_add(BLOCK / 2) / BLOCK * BLOCK;
        let (x, y) = (snap(ram[X.of(slot)]), snap(ram[Y.of(slot)]).min(LOWEST));
        let (head, old) =
            (format!("{} {}", before.screen(), self.script_name(sprite.id)), (sprite.x, sprite.y));

        let added = self.added_in(slot).map(|index| recording.start.sprites.remove(index));
        let is_own = added.as_ref().is_none_or(|added| added.slot.is_some());
        let mut project = self.project.clone();
        let is_its = |words: &[&str]| {
            words.len() == 2
                && self.game().find_screen(words[0]) == Ok(before.screen())
                && self.game().find_sprite(words[1]) == Ok(sprite.id)
        };
        let written = self.written(".place", is_its).into_iter().rfind(|line| {
            let text = self.documents()[line.document].text();
            let value = |name| parse_number(&text[line.value_of(name)?]);
            added.is_none() && (value("x"), value("y")) == (Some(old.0.into()), Some(old.1.into()))
        });
        let (document, at) = self.home_of(Some(sprite.id));
        let document = written.as_ref().map_or(document, |line| line.document);
        let mut text = self.documents()[document].text().to_string();
        let line = written.unwrap_or_else(|| {
            let own = recording_of(faxsprite_play::Start {
                sprites: Vec::new(),
                ..recording.start.clone()
            });
            let own = own.begin(self.game()).ok().filter(|_| is_own);
            let removal = own.as_ref().and_then(|start| start.sprite(slot)).map(|it| {
                format!(
                    ".remove {} {} x={} y={}\n",
                    before.screen(),
                    self.script_name(it.id),
                    it.x,
                    it.y
                )
            });
            let value = before.ram()[faxsprite_engine::ram::layout::VALUE.of(slot)];
            let dialogue = if value == NONE { String::new() } else { format!(" dialogue={value}") };
            let lines = format!("{}.place {head}{dialogue}", removal.unwrap_or_default());
            super::directives::Written::new(document, &mut text, at, &lines)
        });
        let place =
            line.set(&mut text, &[("x".into(), x.to_string()), ("y".into(), y.to_string())]);
        project.documents[document].set_text(&text);

        let build = Build::new(&mut project, &*self.disk);
        let error = build.problems.first().map(|it| &it.diagnostic).filter(|it| it.is_error());
        ensure!(error.is_none(), "it cannot be placed: {}", error.map_or("", |it| &it.message));
        recording.edits.retain(|edit| !is_set_up_of(edit, slot));
        self.drop_drags(&mut recording, Some(slot));
        let notes =
            follow_sprites(&mut recording, self.player.recording(), self.game(), &build.game);
        let mut after = starters(&recording.start, &build.game).into_iter();
        let placed = after.find(|it| (it.id, it.at) == (sprite.id, (x, y)));
        let name = format!("placing {}", self.game().sprite_name(sprite.id));
        let scene_end = self.player.scene_end;
        self.replace(&name, Work { project, recording, frame: 0, scene_end })?;
        self.player.selected = placed.map(|it| it.slot);
        self.notes.extend(notes);
        Ok(place)
    }
}

/// The start alone, before any sprite is moved or removed.
fn bare(recording: &Recording) -> Recording {
    recording_of(recording.start.clone())
}
