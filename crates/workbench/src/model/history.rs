//! What a recording leads to: its events, and snapshots to start again from.

use super::budget::Budget;
use super::recording::Recording;
use faxsprite_engine::Event;
use faxsprite_play::{Session, Snapshot};

/// Frames between two snapshots. An hour takes 844 of them.
const INTERVAL: u32 = 256;
/// Events past this many are not kept: an hour of nine in every frame.
const EVENT_LIMIT: usize = 2_000_000;

/// An event, and the frame in which it happened. The first frame is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Logged {
    pub frame: u32,
    pub event: Event,
}

/// A cache, filled from the start onwards and dropped from an edited frame onwards.
///
/// Its states are those before the edits made at their moment, so an edit keeps them valid.
pub struct History {
    snapshots: Vec<Snapshot>,
    events: Vec<Logged>,
    /// As far as it is filled.
    frontier: Session,
}

impl History {
    pub(super) fn new(start: &Session) -> History {
        let mut frontier = start.clone();
        frontier.set_drawing(false);
        History { snapshots: vec![start.snapshot()], events: Vec::new(), frontier }
    }

    pub fn events(&self) -> &[Logged] {
        &self.events
    }

    /// The events of the frames from `first` to `last`.
    pub fn events_in(&self, first: u32, last: u32) -> &[Logged] {
        let up_to_last = &self.events[..self.events.partition_point(|event| event.frame <= last)];
        &up_to_last[up_to_last.partition_point(|event| event.frame < first)..]
    }

    /// The frame in which a fault or the hero's death ends the run, if that has been found.
    pub fn end(&self) -> Option<u32> {
        self.frontier.status().is_err().then(|| self.frontier.frame())
    }

    /// `frame`, or the end if that comes first.
    pub fn reachable(&self, frame: u32) -> u32 {
        self.end().map_or(frame, |end| end.min(frame))
    }

    /// The number of frames worked out so far.
    pub fn frames(&self) -> u32 {
        self.frontier.frame()
    }

    /// Plays on to `goal` or to the end, and says whether it got there within the budget.
    pub(super) fn fill(&mut self, recording: &Recording, goal: u32, budget: &mut Budget) -> bool {
        // Searching for each frame's edits would take a fifth of the time.

        let mut edits = recording.edits_in(self.frontier.frame(), goal).iter().peekable();
        while self.frontier.frame() < goal && self.frontier.status().is_ok() {
            if !budget.allows(&self.frontier) {
                return false;
            }
            while let Some(edit) = edits.next_if(|edit| edit.frame == self.frontier.frame()) {
                edit.change.apply(&mut self.frontier);
            }
            recording.step(&mut self.frontier);
            let frame = self.frontier.frame();
            if self.events.len() < EVENT_LIMIT {
                let events = self.frontier.events().iter();
                self.events.extend(events.map(|&event| Logged { frame, event }));
            }
            if frame.is_multiple_of(INTERVAL) {
                self.snapshots.push(self.frontier.snapshot());
            }
        }
        true
    }

    /// The last snapshot at or before `frame`.
    pub(super) fn snapshot_before(&self, frame: u32) -> &Snapshot {
        &self.snapshots[((frame / INTERVAL) as usize).min(self.snapshots.len() - 1)]
    }

    /// Drops all that depends on what the user did after `frame`.
    pub(super) fn forget_after(&mut self, frame: u32) {
        if self.frontier.frame() > frame {
            self.snapshots.truncate((frame / INTERVAL) as usize + 1);
            self.frontier.restore(&self.snapshot_before(frame).clone());
            let kept = self.frontier.frame();
            self.events.truncate(self.events.partition_point(|event| event.frame <= kept));
        }
    }

    pub(super) fn bytes_used(&self) -> usize {
        self.snapshots.capacity() * size_of::<Snapshot>()
            + self.events.capacity() * size_of::<Logged>()
    }
}
