//! One build of the game played through the recording, with a cursor that can go to any frame.

use super::budget::Budget;
use super::history::History;
use super::recording::Recording;
use faxsprite_engine::Ram;
use faxsprite_play::Session;
use std::collections::VecDeque;

/// How many frames of path are kept behind the cursor.
const TRAIL: u32 = 120;
/// How many frames of path are worked out ahead of it.
const FORECAST: usize = 180;

pub struct Run {
    start: Session,
    history: History,
    /// Before the edits of its moment. It is the only session here that draws.
    cursor: Session,
    /// The states that led to the cursor, oldest first, each with its edits.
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
        let (trail, ahead) = Default::default();
        Run { history: History::new(&start), start, cursor, trail, ahead, scout }
    }

    /// Frame 0, before any edit.
    pub fn start(&self) -> &Session {
        &self.start
    }

    pub fn history(&self) -> &History {
        &self.history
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

    /// The session at the cursor, with the edits made there.
    pub(super) fn state(&self, recording: &Recording) -> Session {
        let mut session = self.cursor.clone();
        recording.apply_edits(&mut session);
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
        while self.cursor.frame() < goal && self.cursor.status().is_ok() {
            if !budget.allows(&self.cursor) {
                return false;
            }
            recording.apply_edits(&mut self.cursor);
            if self.trail.len() == TRAIL as usize {
                self.trail.pop_front();
            }
            self.trail.push_back(self.cursor.ram().clone());
            self.ahead.pop_front();
            recording.step(&mut self.cursor);
        }
        true
    }

    /// Works out the path ahead, and says whether it is done.
    pub(super) fn forecast(&mut self, recording: &Recording, budget: &mut Budget) -> bool {
        if self.ahead.is_empty() {
            self.scout.restore(self.cursor.state());
        }
        while self.ahead.len() < FORECAST && self.scout.status().is_ok() {
            if !budget.allows(&self.scout) {
                return false;
            }
            recording.play(&mut self.scout);
            self.ahead.push_back(self.scout.ram().clone());
        }
        true
    }

    /// Works out the history of the whole recording, and says whether it is done.
    pub(super) fn complete(&mut self, recording: &Recording, budget: &mut Budget) -> bool {
        self.history.fill(recording, recording.frames(), budget)
    }

    /// Drops all that depends on what the user did after `frame`.
    pub(super) fn forget_after(&mut self, frame: u32) {
        self.history.forget_after(frame);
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
