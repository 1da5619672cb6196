//! One build of the game played through the recording, with a cursor that can go to any frame.

use super::budget::Budget;
use super::history::{History, Mark};
use super::lag::Lag;
use faxsprite_engine::{Ram, Slot};
use faxsprite_play::{Recording, Session, SpriteKey};
use std::collections::VecDeque;

/// How many frames of path are kept behind the cursor.
const TRAIL: u32 = 120;
/// How many frames of path are worked out ahead of it.
const FORECAST: u32 = 180;

pub struct Run {
    start: Session,
    history: History,
    lag: Lag,
    /// The only session here that draws.
    cursor: Session,
    /// The states that led to the cursor, oldest first.
    trail: VecDeque<Ram>,
    /// The states that follow the cursor.
    ahead: VecDeque<Ram>,
    /// Where `ahead` ends, unless it is empty.
    scout: Session,
}

impl Run {
    pub(super) fn new(start: Session) -> Run {
        let (cursor, mut scout) = (start.clone(), start.clone());
        scout.set_drawing(false);
        let (lag, trail, ahead) = Default::default();
        Run { history: History::new(&start), start, lag, cursor, trail, ahead, scout }
    }

    /// Frame 0.
    pub fn start(&self) -> &Session {
        &self.start
    }

    pub fn key_at_start(&self, slot: Slot) -> Option<SpriteKey> {
        self.start.roster().key(self.start.game().data(), slot)
    }

    /// Whether all states would be the same from another start, given the same recording.
    pub(super) fn plays_like(&self, start: &Session) -> bool {
        let [old, new] = [&self.start, start].map(Session::game);
        self.start.state() == start.state()
            && (old.engine(), old.rom(), old.data()) == (new.engine(), new.rom(), new.data())
    }

    /// Goes on from such a start, whose game may have other lines and names.
    pub(super) fn adopt(&mut self, start: Session) {
        self.history.adopt(start.game());
        self.cursor = Session::from_snapshot(start.game(), self.cursor.snapshot());
        self.start = start;
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Whether any frame from `first` to `last` has this mark.
    pub fn has_mark(&self, mark: Mark, first: u32, last: u32) -> bool {
        self.history.has_mark(mark, first, last) || mark == Mark::Lag && self.lag.is_in(first, last)
    }

    pub(super) fn find_lag(&mut self, recording: &Recording, budget: &mut Budget) -> bool {
        self.lag.work(self.start.game(), &self.history, recording, budget)
    }

    pub fn trail(&self) -> &VecDeque<Ram> {
        &self.trail
    }

    pub fn ahead(&self) -> &VecDeque<Ram> {
        &self.ahead
    }

    pub fn frame(&self) -> u32 {
        self.cursor.frame()
    }

    pub(super) fn cursor(&self) -> &Session {
        &self.cursor
    }

    /// The state at a frame that the history has reached.
    pub(super) fn state_at(&self, recording: &Recording, frame: u32) -> Session {
        let snapshot = self.history.snapshot_before(frame).clone();
        let mut session = Session::from_snapshot(self.start.game(), snapshot);
        _ = recording.play_to(&mut session, frame, |_| true);
        session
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
            self.scout.restore(self.cursor.state());
        }
        let goal = self.cursor.frame() + FORECAST;
        budget.play(recording, &mut self.scout, goal, |it| self.ahead.push_back(it.ram().clone()))
    }

    /// Works out the history of the whole recording, and says whether it is done.
    pub(super) fn complete(&mut self, recording: &Recording, budget: &mut Budget) -> bool {
        self.history.fill(recording, recording.length(), budget)
    }

    /// Drops the states after `frame`.
    pub(super) fn forget_after(&mut self, frame: u32) {
        self.history.forget_after(frame);
        self.lag.forget_after(frame);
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
