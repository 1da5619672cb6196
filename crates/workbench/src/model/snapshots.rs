//! The states from which a run is played again.

use faxsprite_play::{Session, Snapshot};
use std::collections::VecDeque;

/// Frames between two snapshots. An hour takes 844 of them.
const INTERVAL: u32 = 256;
/// About what one of the console takes.
const CONSOLE_BYTES: usize = 700 << 10;
/// With this many of the console's, every other one is dropped, and the interval doubles.
const CONSOLE_LIMIT: usize = 128;
/// The console is slow to replay, so a step back needs some that are close by.
const NEAR_INTERVAL: u32 = 16;
const NEAR_LIMIT: usize = 24;

pub(super) struct Snapshots {
    /// One for each interval, from frame 0 on.
    regular: Vec<Snapshot>,
    interval: u32,
    /// On the console, those of the frames that were last shown or sought.
    near: VecDeque<Snapshot>,
    is_console: bool,
}

impl Snapshots {
    pub fn new(start: &Session) -> Snapshots {
        let (regular, is_console) = (vec![start.snapshot()], super::is_console(start.game()));
        Snapshots { regular, interval: INTERVAL, near: VecDeque::new(), is_console }
    }

    /// Sees each frame once, in order.
    #[inline]
    pub fn pass(&mut self, session: &Session) {
        if session.frame().is_multiple_of(self.interval) {
            self.regular.push(session.snapshot());
            if self.is_console && self.regular.len() > CONSOLE_LIMIT {
                self.interval *= 2;
                self.regular.retain(|it| it.frame().is_multiple_of(self.interval));
            }
        }
    }

    /// Sees a frame that the user is at, or on the way to.
    pub fn visit(&mut self, session: &Session) {
        let frame = session.frame();
        if frame.is_multiple_of(NEAR_INTERVAL) && self.before(frame).frame() < frame {
            if self.near.len() == NEAR_LIMIT {
                self.near.pop_front();
            }
            self.near.push_back(session.snapshot());
        }
    }

    /// The last one at or before `frame`.
    pub fn before(&self, frame: u32) -> &Snapshot {
        let regular = &self.regular[((frame / self.interval) as usize).min(self.regular.len() - 1)];
        let near = self.near.iter().filter(|it| (regular.frame()..=frame).contains(&it.frame()));
        near.max_by_key(|it| it.frame()).unwrap_or(regular)
    }

    pub fn forget_after(&mut self, frame: u32) {
        self.regular.truncate((frame / self.interval) as usize + 1);
        self.near.retain(|it| it.frame() <= frame);
    }

    pub fn bytes_used(&self) -> usize {
        let consoles = if self.is_console { self.regular.len() + self.near.len() } else { 0 };
        self.regular.capacity() * size_of::<Snapshot>() + consoles * CONSOLE_BYTES
    }
}
