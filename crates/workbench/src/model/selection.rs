//! The selection is of a sprite, so it follows that sprite when a change gives it another slot.

use super::player::Player;
use super::starters::{Moves, starters_in};
use faxsprite_engine::Slot;
use faxsprite_engine::ram::layout::{ID, NONE};
use faxsprite_play::{ScreenId, Session};

pub(super) struct Sought {
    screen: ScreenId,
    slot: Slot,
    id: u8,
}

impl Player {
    /// The selected slot and its kind of sprite: at a stop, the kind that caused it.
    pub fn selected_sprite(&self) -> Option<(Slot, u8)> {
        let slot = self.selected?;
        let culprit = self.halt().filter(|halt| halt.slot == Some(slot)).and_then(|halt| halt.id);
        Some((slot, culprit.unwrap_or(self.view.ram()[ID.of(slot)])))
    }

    /// For just before a run from `start` takes the place of this one.
    pub(super) fn carry_selection_to(&mut self, start: &Session) {
        let Some(slot) = self.selected else { return };
        let (old, screen) = (self.run().start(), self.view.session.screen());
        if old.screen() != start.screen() {
            self.selected = None;
        } else if screen == old.screen() {
            self.selected = Moves::between(&starters_in(old), &starters_in(start)).of(slot);
        } else {
            self.sought = Some(Sought { screen, slot, id: self.view.ram()[ID.of(slot)] });
        }
    }

    /// For when the view has caught up.
    pub(super) fn find_selection(&mut self) {
        let sought = self.sought.take().filter(|it| Some(it.slot) == self.selected);
        let Some(Sought { screen, slot, id }) = sought else { return };
        let now = &self.view.session;
        let there = now.ram()[ID.of(slot)];
        if now.screen() != screen {
            self.selected = None;
        } else if id != NONE && there != id {
            // It may only have been killed sooner, and then its slot stays selected.
            let moved = now.sprites().find(|it| it.id == id).map(|it| it.slot);
            self.selected = moved.or(self.selected);
        }
    }
}
