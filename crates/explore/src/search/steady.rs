//! Keeps a run clear of the edges at which emulators part.
//!
//! They differ by a few cycles in when the interrupt comes. Where that decides whether a turn, a
//! load or a line of text is done in time, the rest of a movie is a frame out. So all that is near
//! an interrupt is played again with that a little sooner and a little later.

use super::acts::Input;
use super::goal::Progress;
use super::take::Mark;
use super::{Rules, Take};
use faxsprite_engine::{Buttons, Ram};
use faxsprite_play::lag::FRAME_CYCLES;

/// In cycles, on every frame. A load that takes the same time whenever it comes may be nearer to an
/// edge than the first, so a leg makes do with the next after each try at it.
pub const SHIFTS: [i8; 4] = [20, 20, 5, 0];
/// A turn that ends so many cycles before the next interrupt needs no trial.
const AMPLE: u32 = 400;
/// Where interrupts leave a trace of the instruction that they came at: the stack, and the flag that
/// makes a switch of banks start again.
const TRACES: [std::ops::Range<usize>; 2] = [0x1C0..0x200, 0x12..0x13];

/// The most frames that a turn takes if it only lags.
const LONGEST_LAG: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Footing {
    Steady,
    /// A wait was unsteady, and other buttons have put it off.
    PutOff,
    Unsteady,
}

impl Take {
    pub(super) fn has_waited_since(&self, mark: &Mark) -> bool {
        self.len() > mark.frames + LONGEST_LAG
    }

    /// Whether the frames since a mark lead to the same state on a console with other timing.
    pub(super) fn is_steady_since(&self, mark: &Mark, shift: i8) -> bool {
        let buttons = &self.buttons[mark.frames..];
        let Some(console) = self.session.console().filter(|_| shift != 0) else { return true };
        if buttons.len() == 1 && console.cost().is_some_and(|it| it.total() + AMPLE < FRAME_CYCLES)
        {
            return true;
        }
        let agrees = |shift| {
            let mut session = self.session.clone();
            session.restore(&mark.state);
            buttons.iter().all(|&held| {
                session.shift_blank(shift);
                session.step(held).is_ok()
            }) && session.is_between_frames()
                && is_same(session.ram(), self.session.ram())
        };
        rayon::join(|| agrees(-shift), || agrees(shift)) == (true, true)
    }
}

impl Rules<'_> {
    /// Plays a turn, with the nearest buttons that are steady. One that ends in a dialogue or a death
    /// is the caller's to check, once that is over.
    pub(super) fn steady_turn(
        &self,
        take: &mut Take,
        input: Input,
        shift: i8,
    ) -> (Progress, Footing) {
        let mark = take.mark();
        let is_steady =
            |take: &Take| !take.session.is_between_frames() || take.is_steady_since(&mark, shift);
        let waits = |take: &Take| take.session.events().iter().any(|it| it.makes_game_wait());
        let progress = self.turn(take, input);
        if progress == Progress::Lost || is_steady(take) {
            return (progress, Footing::Steady);
        }
        let (own, held) = (take.clone(), input.held());
        // To turn round costs him no speed, and puts off an edge of the screen.
        let turn = Buttons::LEFT | Buttons::RIGHT;
        for change in [Buttons::DOWN, Buttons::UP, turn, Buttons::A, Buttons::B, Buttons::LEFT] {
            take.rewind(&mark);
            let other = if matches!(input, Input::Hold(_)) { held.0 ^ change.0 } else { change.0 };
            let progress = self.turn(take, Buttons(other).into());
            if progress != Progress::Lost && (waits(&own) || !waits(take)) && is_steady(take) {
                return (
                    progress,
                    if own.has_waited_since(&mark) { Footing::PutOff } else { Footing::Steady },
                );
            }
        }
        *take = own;
        (progress, Footing::Unsteady)
    }
}

fn is_same(one: &Ram, other: &Ram) -> bool {
    let mut one = one.clone();
    TRACES.into_iter().for_each(|bytes| one.0[bytes.clone()].copy_from_slice(&other.0[bytes]));
    one == *other
}
