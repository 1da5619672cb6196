//! The frames that the console would miss, for a run on another engine.

use super::budget::Budget;
use super::history::History;
use faxsprite_play::lag::Meter;
use faxsprite_play::{Game, Recording, Session};

/// A console plays each turn beside the run, when there is nothing else to do.
#[derive(Default)]
pub struct Lag {
    /// How far that has got.
    timed: u32,
    frames: Vec<u32>,
    timer: Option<Box<(Session, Meter)>>,
}

impl Lag {
    /// Whether any frame from `first` to `last` is known to lag.
    pub fn is_in(&self, first: u32, last: u32) -> bool {
        self.frames.get(self.frames.partition_point(|&it| it < first)).is_some_and(|&it| it <= last)
    }

    /// Times the frames that the history has, and says whether it is done.
    pub(super) fn work(
        &mut self,
        game: &Game,
        history: &History,
        recording: &Recording,
        budget: &mut Budget,
    ) -> bool {
        let is_needless = game.rom().is_none() || game.engine().plays_whole_game();
        while !is_needless && self.timed < history.frames() && !recording.start.sprites_only {
            if !budget.allows_slow_work() {
                return false;
            }
            let Some((session, meter)) = self.timer.as_deref_mut() else {
                let snapshot = history.snapshot_before(self.timed).clone();
                let mut session = Session::from_snapshot(game, snapshot);
                _ = recording.play_to(&mut session, self.timed, |_| true);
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
            self.frames.extend((meter.lag.lagging > before).then_some(self.timed));
        }
        true
    }

    pub(super) fn forget_after(&mut self, frame: u32) {
        if self.timed > frame {
            (self.timed, self.timer) = (frame, None);
            self.frames.retain(|&it| it <= frame);
        }
    }
}
