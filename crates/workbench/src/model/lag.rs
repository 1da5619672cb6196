//! The frames that the console would miss, for a run on another engine.

use super::{Budget, History, Mark};
use faxsprite_play::lag::Meter;
use faxsprite_play::{Recording, Session};

/// Replays the run's frames on a console in idle time, and marks the slow ones in its history.
#[derive(Default)]
pub struct Lag {
    /// How many frames have been timed.
    timed: u32,
    timer: Option<Box<(Session, Meter)>>,
}

impl Lag {
    /// Times the frames that the history has, and says whether it is done.
    pub fn work(
        &mut self,
        history: &mut History,
        recording: &Recording,
        budget: &mut Budget,
    ) -> bool {
        let is_needless =
            history.game().rom().is_none() || history.game().engine().plays_whole_game();
        while !is_needless && self.timed < history.frames() && !recording.start.sprites_only {
            if !budget.allows_slow_work() {
                return false;
            }
            let Some((session, meter)) = self.timer.as_deref_mut() else {
                let session = history.state_at(recording, self.timed);
                match Meter::new(&session) {
                    Ok(meter) => self.timer = Some(Box::new((session, meter))),
                    // The console cannot start there, so nothing is known.
                    Err(_) => self.timed = u32::MAX,
                }
                continue;
            };
            let before = meter.lag.lagging;
            _ = recording.advance(session);
            meter.observe(session);
            self.timed += 1;
            history.marks[Mark::Lag as usize]
                .extend((meter.lag.lagging > before).then_some(self.timed));
        }
        true
    }

    pub fn forget_after(&mut self, frame: u32) {
        if self.timed > frame {
            *self = Lag { timed: frame, timer: None };
        }
    }
}
