//! Follows a frame step by step, to make the edits inside it and to show it to a watcher.

use super::driver::Log;
use crate::{Edit, Game, Roster, ScreenId, Within};
use faxsprite_engine::tiles::Graphics;
use faxsprite_engine::{Event, Ram, Sink, Slot, Step};

pub(super) struct Stepped<'a> {
    pub log: &'a mut Log,
    pub watcher: Option<&'a mut dyn Sink>,
    pub game: &'a Game,
    pub graphics: Graphics,
    pub roster: Roster,
    pub frame: u32,
    /// The edits that are still to be made.
    pub edits: &'a [Edit],
    pub now: Option<Within>,
}

impl Stepped<'_> {
    fn make_edits(&mut self, ram: &mut Ram, is_due: impl Fn(Within) -> bool) {
        while let [edit, later @ ..] = self.edits
            && edit.within.is_some_and(&is_due)
        {
            edit.change.make(self.game, ram, &mut self.graphics, &mut self.roster, self.frame);
            self.edits = later;
        }
    }
}

impl Sink for Stepped<'_> {
    fn event(&mut self, event: Event) {
        self.log.event(event);
        if let Some(watcher) = &mut self.watcher {
            watcher.event(event);
        }
    }

    fn step(&mut self, step: Step, ram: &mut Ram) {
        let now = *self.now.insert(Within::before(step, self.now));
        self.make_edits(ram, |within| within.order() <= now.order());
        if let Some(watcher) = &mut self.watcher {
            watcher.step(step, ram);
        }
    }

    fn last_step(&mut self, ram: &mut Ram) {
        self.make_edits(ram, |_| true);
    }

    fn enter(&mut self, screen: ScreenId) {
        self.log.enter(screen);
    }

    fn turn(&mut self, next: Option<Slot>, ram: &Ram) {
        if let Some(watcher) = &mut self.watcher {
            watcher.turn(next, ram);
        }
    }
}
