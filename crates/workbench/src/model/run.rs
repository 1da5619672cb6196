//! One build of the game played through the recording, with a cursor that can go to any frame.

use super::budget::Budget;
use super::history::History;
use faxsprite_engine::Ram;
use faxsprite_play::{Recording, Session};
use std::collections::VecDeque;

/// How many frames of path are kept behind the cursor.
const TRAIL: u32 = 120;
/// How many frames of path are worked out ahead of it.
const FORECAST: u32 = 180;

pub struct Run {
    start: Session,
    history: History,
    /// The only session here that draws.
    cursor: Session,
    /// The states that led to the cursor, oldest first.
    trail: VecDeque<Ram>,
    /// The states that follow the cursor.
    ahead: VecDeque<Ram>,
    /// Where `ahead` ends, unless it is empty.
    scout: Session,
    /// On the console, whether the cursor has the picture of its frame.
    is_drawn: bool,
}

impl Run {
    pub(super) fn new(start: Session) -> Run {
        let (cursor, mut scout) = (start.clone(), start.clone());
        scout.set_drawing(false);
        let (trail, ahead) = Default::default();
        Run { history: History::new(&start), start, cursor, trail, ahead, scout, is_drawn: true }
    }

    /// Frame 0.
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

    pub(super) fn cursor(&self) -> &Session {
        &self.cursor
    }

    pub(super) fn is_console(&self) -> bool {
        super::is_console(self.start.game())
    }

    /// Whether two runs from power-on put the same movie through the same ROM.
    pub(super) fn plays_as(&self, recording: &Recording, other: &Run, its: &Recording) -> bool {
        let film = |run: &Run, recording: &Recording| {
            let game = run.start.game();
            Some((recording.to_movie(game).ok()?, game.built_rom()?.file().to_vec()))
        };
        film(self, recording).is_some_and(|own| Some(own) == film(other, its))
    }

    pub(super) fn take_history(&mut self, other: Run) {
        self.history = other.history;
    }

    /// Has the console make sound in the frames that the cursor plays, at so many samples a second.
    pub(super) fn set_sound(&mut self, rate: Option<u32>) {
        self.cursor.set_sound(rate);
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
        if self.is_console() {
            return self.seek_on_console(recording, goal, budget);
        }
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
            lengthen(&mut self.trail, std::mem::replace(&mut last, session.ram().clone()));
            self.ahead.pop_front();
        })
    }

    /// A frame of the console costs a thousand native ones, so the cursor fills the history as it
    /// goes, and draws only the frame that it stops at.
    fn seek_on_console(&mut self, recording: &Recording, goal: u32, budget: &mut Budget) -> bool {
        loop {
            let (goal, here) = (self.history.reachable(goal), self.cursor.frame());
            let is_known = here <= self.history.frames();
            if here == goal && is_known && (self.is_drawn || goal == 0) {
                return true;
            }
            let nearest = self.history.snapshot_before(goal.saturating_sub(1));
            if !is_known || !(nearest.frame()..goal).contains(&here) {
                self.cursor.restore(nearest);
                self.trail.clear();
                self.is_drawn = false;
            }
            if goal == 0 {
                return true;
            } else if !budget.allows_slow_work() {
                return false;
            }
            lengthen(&mut self.trail, self.cursor.ram().clone());
            self.is_drawn = self.cursor.frame() + 1 == goal;
            self.cursor.set_drawing(self.is_drawn);
            _ = recording.advance(&mut self.cursor);
            self.history.follow(&self.cursor);
        }
    }

    /// Works out the path ahead, and says whether it is done.
    pub(super) fn forecast(&mut self, recording: &Recording, budget: &mut Budget) -> bool {
        if self.is_console() {
            return true;
        }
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
        self.is_drawn = false;
    }
}

fn lengthen(trail: &mut VecDeque<Ram>, ram: Ram) {
    if trail.len() == TRAIL as usize {
        trail.pop_front();
    }
    trail.push_back(ram);
}
