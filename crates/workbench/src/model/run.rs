//! One build of the game played through the recording, with a cursor that can go to any frame.

use super::lag::Lag;
use super::{Budget, History};
use faxsprite_engine::{Ram, Slot};
use faxsprite_play::{Recording, Session, SpriteKey};
use std::collections::VecDeque;

/// How many frames of path are kept behind the cursor.
const TRAIL: u32 = 120;
/// How many frames of path are worked out ahead of it.
const FORECAST: u32 = 180;

pub struct Run {
    /// Frame 0.
    pub start: Session,
    pub history: History,
    pub(super) lag: Lag,
    /// The only session here that draws.
    pub(super) cursor: Session,
    /// The states that led to the cursor, oldest first.
    pub trail: VecDeque<Ram>,
    /// The states that follow the cursor.
    pub ahead: VecDeque<Ram>,
    /// Where `ahead` ends, unless it is empty.
    lookahead: Session,
}

impl Run {
    pub(super) fn new(start: Session) -> Run {
        let (cursor, mut lookahead) = (start.clone(), start.clone());
        lookahead.set_drawing(false);
        let (lag, trail, ahead) = Default::default();
        Run { history: History::new(&start), start, lag, cursor, trail, ahead, lookahead }
    }

    pub fn key_at_start(&self, slot: Slot) -> Option<SpriteKey> {
        self.start.roster().key(self.start.game().data(), slot)
    }

    /// Goes on from another start if all states would be the same, and says whether they would.
    /// Its game may have other source lines and names.
    pub(super) fn adopt(&mut self, start: &Session) -> bool {
        let [old, new] = [&self.start, start].map(Session::game);
        let is_alike = self.start.state() == start.state()
            && (old.engine(), old.rom(), old.data()) == (new.engine(), new.rom(), new.data());
        if is_alike {
            self.history.adopt(start.game());
            self.cursor = Session::from_snapshot(start.game(), self.cursor.snapshot());
            self.start = start.clone();
        }
        is_alike
    }

    /// Moves the cursor to `goal`, or to an end before it, and says whether it has arrived.
    pub(super) fn seek(&mut self, recording: &Recording, goal: u32, budget: &mut Budget) -> bool {
        if !self.history.fill(recording, goal, budget) {
            return false;
        }
        let goal = self.history.reachable(goal);
        let nearest = self.history.snapshot_before(goal.saturating_sub(TRAIL)).frame();
        if !(nearest..=goal).contains(&self.cursor.frame()) {
            self.rewind_before(goal);
        }
        let mut last = self.cursor.ram().clone();
        budget.play(recording, &mut self.cursor, goal, |session| {
            if self.trail.len() == TRAIL as usize {
                self.trail.pop_front();
            }
            self.trail.push_back(std::mem::replace(&mut last, session.ram().clone()));
            self.ahead.pop_front();
        })
    }

    /// Works out the path ahead, and says whether it is done.
    pub(super) fn forecast(&mut self, recording: &Recording, budget: &mut Budget) -> bool {
        if self.ahead.is_empty() {
            self.lookahead.restore(self.cursor.state());
        }
        let goal = self.cursor.frame() + FORECAST;
        budget
            .play(recording, &mut self.lookahead, goal, |it| self.ahead.push_back(it.ram().clone()))
    }

    /// Drops the states after `frame`.
    pub(super) fn forget_after(&mut self, frame: u32) {
        self.history.forget_after(frame);
        self.lag.forget_after(self.history.frames());
        self.ahead.clear();
        if self.cursor.frame() > frame {
            self.rewind_before(frame);
        }
    }

    /// Puts the cursor far enough before `frame` to leave a full trail on its way there.
    fn rewind_before(&mut self, frame: u32) {
        self.cursor.restore(self.history.snapshot_before(frame.saturating_sub(TRAIL)));
        self.trail.clear();
        self.ahead.clear();
    }
}
