//! Keeping a sprite of the set-up in the script, so that the game itself has it there.

use super::directives::Written;
use super::lines::Place;
use super::refit::follow_sprites;
use super::set_up::is_set_up_of;
use super::starters::{Starter, own_starters, starters};
use super::undo::Work;
use super::{Workbench, build::Build};
use anyhow::{Context, Result, bail, ensure};
use faxsprite_engine::Slot;
use faxsprite_engine::blocks::BLOCK;
use faxsprite_engine::ram::layout::{NONE, VALUE, X, Y};
use faxsprite_play::{ScreenId, Start, parse_number};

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
        let (before, screen) = (self.player.run().start(), self.player.run().start().screen());
        let in_slot = |all: Vec<Starter>| all.into_iter().find(|it| it.slot == slot);
        let sprite = in_slot(starters(&recording.start, self.game()))
            .context("it was not there at the start")?;
        let snap = |pixel: u8| pixel.saturating_add(BLOCK / 2) / BLOCK * BLOCK;
        let (x, y) = (snap(ram[X.of(slot)]), snap(ram[Y.of(slot)]).min(LOWEST));

        // The screen's own sprite in that slot: this one, or one that it was added in place of.
        let own = in_slot(own_starters(&recording.start, self.game()));
        let added = self.added_in(slot).map(|index| recording.start.sprites.remove(index));
        let mut written = own.as_ref().and_then(|own| self.line_that_places(screen, own));
        let removal = own.filter(|_| written.is_none()).map(|it| self.removal(screen, &it) + "\n");
        let (mut project, (home, mut at)) = (self.project.clone(), self.home_of(Some(sprite.id)));
        if let Some(line) = written.take_if(|_| added.is_some()) {
            let mut text = self.documents()[line.document].text().to_string();
            let start = line.comment_out(&mut text);
            at += if line.document == home && start < at { "; ".len() } else { 0 };
            project.documents[line.document].set_text(&text);
        }
        let document = written.as_ref().map_or(home, |line| line.document);
        let mut text = project.documents[document].text().to_string();
        let line = written.unwrap_or_else(|| {
            let (name, value) = (self.script_name(sprite.id), before.ram()[VALUE.of(slot)]);
            let dialogue = if value == NONE { String::new() } else { format!(" dialogue={value}") };
            let lines = format!("{}.place {screen} {name}{dialogue}", removal.unwrap_or_default());
            Written::new(document, &mut text, at, &lines)
        });
        let place =
            line.set(&mut text, &[("x".into(), x.to_string()), ("y".into(), y.to_string())]);
        project.documents[document].set_text(&text);

        let build = Build::new(&mut project, &*self.disk);
        let error = build.problems.first().map(|it| &it.diagnostic).filter(|it| it.is_error());
        ensure!(error.is_none(), "it cannot be placed: {}", error.map_or("", |it| &it.message));
        recording.edits.retain(|edit| !is_set_up_of(edit, slot));
        self.drop_drags(&mut recording, Some(slot));
        let losses =
            follow_sprites(&mut recording, self.player.recording(), self.game(), &build.game);
        let mut after = starters(&recording.start, &build.game).into_iter();
        let placed = after.find(|it| (it.id, it.at) == (sprite.id, (x, y)));
        let name = format!("placing {}", self.game().sprite_name(sprite.id));
        let scene_end = self.player.scene_end;
        // As after any edit, nothing is set aside.
        let before = self.work();
        self.take_up(Work { project, recording, frame: 0, scene_end }, false)?;
        self.record_step(&name, before);
        self.undo.mark_edit();
        self.player.selected = placed.map(|it| it.slot);
        self.notes.extend(losses.notes());
        Ok(place)
    }

    /// The `.place` that puts a sprite on a screen, unless it is one of the game's own.
    pub(super) fn line_that_places(&self, screen: ScreenId, sprite: &Starter) -> Option<Written> {
        let is_its = |words: &[&str]| {
            words.len() == 2
                && self.game().find_screen(words[0]) == Ok(screen)
                && self.game().find_sprite(words[1]) == Ok(sprite.id)
        };
        let start = Start { screen: Some(screen.to_string()), ..Start::default() };
        let mut games_own = starters(&start, &self.project.base.game).into_iter();
        // For any other, a line whose numbers are expressions may be the one.
        let is_placed = games_own.all(|it| (it.id, it.at) != (sprite.id, sprite.at));
        self.written(".place", is_its).into_iter().rfind(|line| {
            let text = self.documents()[line.document].text();
            let value = |name| parse_number(&text[line.value_of(name)?]);
            let has =
                |name, its: u8| value(name).map_or(is_placed, |value| value == u32::from(its));
            has("x", sprite.at.0) && has("y", sprite.at.1)
        })
    }

    /// The line that takes one of the game's own sprites off a screen.
    pub(super) fn removal(&self, screen: ScreenId, sprite: &Starter) -> String {
        let (x, y) = sprite.at;
        format!(".remove {screen} {} x={x} y={y}", self.script_name(sprite.id))
    }
}
