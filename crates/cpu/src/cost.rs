//! The processor time of a frame, against what the console has for one.

use faxsprite_engine::Slot;

/// The cycles from one interrupt to the next on an NTSC console.
pub const FRAME_CYCLES: u32 = 29_780;

/// What a real frame spends outside the span. The interrupt waits for the picture to pass the
/// status bar and then plays the sound, whose share varies. `docs/exactness.md` has the figures.
pub const LEAST_REST: u32 = 7_200;
pub const USUAL_REST: u32 = 7_400;
pub const MOST_REST: u32 = 10_200;

/// The cycles of a whole frame's span.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub span: u32,
    /// By slot: the part of that which its turn took. All are 0 if a hack has rewritten the pass.
    pub turns: [u32; 8],
}

/// Whether the game is done with a frame before the next interrupt. If not, it misses a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Fits,
    /// It lags only where the sound has more to do than usual.
    MayLag,
    /// It fits only where the sound has less to do than usual.
    LikelyLags,
    Lags,
}

/// Follows the sprites' turns through a span.
#[derive(Default)]
pub(crate) struct Stopwatch {
    pub turns: [u32; 8],
    running: Option<(Slot, u32)>,
}

impl Cost {
    /// With the usual rest of a real frame.
    pub fn total(&self) -> u32 {
        self.span + USUAL_REST
    }

    pub fn of_sprites(&self) -> u32 {
        self.turns.iter().sum()
    }

    pub fn verdict(&self) -> Verdict {
        match FRAME_CYCLES.saturating_sub(self.span) {
            MOST_REST.. => Verdict::Fits,
            USUAL_REST.. => Verdict::MayLag,
            LEAST_REST.. => Verdict::LikelyLags,
            _ => Verdict::Lags,
        }
    }
}

impl Stopwatch {
    #[inline]
    pub fn turn(&mut self, next: Option<Slot>, now: u32) {
        if let Some((slot, since)) = std::mem::replace(&mut self.running, next.zip(Some(now))) {
            self.turns[usize::from(slot.number())] += now - since;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_turns_where_the_rest_no_longer_fits() {
        let with_room = |room| Cost { span: FRAME_CYCLES - room, turns: [0; 8] }.verdict();
        let rooms = [MOST_REST, MOST_REST - 1, USUAL_REST, USUAL_REST - 1, LEAST_REST - 1];
        use Verdict::*;
        assert_eq!(rooms.map(with_room), [Fits, MayLag, MayLag, LikelyLags, Lags]);
        assert_eq!(Cost { span: u32::MAX / 2, turns: [0; 8] }.verdict(), Lags);
    }

    #[test]
    fn a_turn_lasts_until_the_next() {
        let mut watch = Stopwatch::default();
        for (next, now) in [(Slot::new(7), 100), (Slot::new(2), 130), (None, 200)] {
            watch.turn(next, now);
        }
        assert_eq!(watch.turns, [0, 0, 70, 0, 0, 0, 0, 30]);
    }
}
