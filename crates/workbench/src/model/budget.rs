//! How long the model may work before the window must be drawn again.

use faxsprite_play::{Recording, Session};
use std::time::Duration;
use web_time::Instant;

/// A stretch of time to spend on frames.
pub struct Budget {
    deadline: Option<Instant>,
    /// Work left before the clock is read again: reading it costs as much as a native frame.
    credit: u32,
    spent: bool,
}

impl Budget {
    /// The work between two looks at the clock. A frame on the 6502 engine costs all of it.
    const CREDIT: u32 = 16;

    pub fn of(time: Duration) -> Budget {
        Budget { deadline: Some(Instant::now() + time), credit: Self::CREDIT, spent: false }
    }

    pub fn unlimited() -> Budget {
        Budget { deadline: None, credit: Self::CREDIT, spent: false }
    }

    /// Plays on to `goal`, or to the run's end, and calls `sees` each frame. Says whether it got
    /// there in time. The first call always finds time for a frame.
    #[inline]
    pub(super) fn play(
        &mut self,
        recording: &Recording,
        session: &mut Session,
        goal: u32,
        mut sees: impl FnMut(&Session),
    ) -> bool {
        let cost = session.game().engine().cost().min(Self::CREDIT);
        let is_there = |session: &Session| session.frame() >= goal || session.status().is_err();
        if !is_there(session) && self.take(cost) {
            _ = recording.play_to(session, goal, |session| {
                sees(session);
                is_there(session) || self.take(cost)
            });
        }
        is_there(session)
    }

    /// Says whether there is time for work that takes longer than any frame.
    pub(super) fn allows_slow_work(&mut self) -> bool {
        self.take(Self::CREDIT)
    }

    #[inline]
    fn take(&mut self, cost: u32) -> bool {
        if self.credit < cost {
            self.spent |= self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if self.spent {
                return false;
            }
            self.credit = Self::CREDIT;
        }
        self.credit -= cost;
        true
    }
}
