//! Keeps a run clear of the edges at which emulators part.
//!
//! They differ by a few cycles in when the interrupt comes. Where that decides whether a turn, a
//! load or a line of text is done in time, the rest of a movie is a frame out. So all that is near
//! an interrupt is played again with that a little sooner and a little later.

use super::acts::Input;
use super::goal::Progress;
use super::take::Mark;
use super::{Rules, Take};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Ram};
use faxsprite_play::Activity;
use faxsprite_play::lag::FRAME_CYCLES;
use std::ops::Range;

/// The cycles by which the interrupt is moved on every frame, and the delays that are tried for each
/// margin. FCEUX gains up to 2 cycles a frame on the hardware. A load's time changes only with the
/// music, so it takes a long delay to get one clear of a wide margin.
const MARGINS: [(i8, Range<usize>); 3] = [(20, 0..3), (8, 0..8), (4, 0..40)];
/// A turn that ends so many cycles before the next interrupt needs no trial.
const AMPLE: u32 = 400;
/// The most frames that a turn takes if it only lags.
const LAG: usize = 3;
/// The flag that makes a switch of banks start again. An interrupt in the last 10 cycles of a switch
/// leaves it up, and the next interrupt then takes 200 cycles longer.
const SWITCHING: usize = 0x12;
/// Where interrupts leave a trace of the instruction that they came at: the stack, and that flag.
const TRACES: [Range<usize>; 2] = [0x1C0..0x200, SWITCHING..SWITCHING + 1];

impl Take {
    /// Whether the frames since a mark lead to the same state on a console with other timing.
    fn is_steady_since(&self, mark: &Mark, shift: i8) -> bool {
        let buttons = &self.buttons[mark.frames..];
        let Some(console) = self.session.console() else { return true };
        if buttons.len() == 1 && console.cost().is_some_and(|it| it.total() + AMPLE < FRAME_CYCLES)
        {
            return true;
        }
        [-shift, shift].into_iter().all(|shift| {
            let mut session = self.session.clone();
            session.restore(&mark.state);
            buttons.iter().all(|&held| {
                // Two trials would miss those 10 cycles, so the hurried one assumes them.
                if session.is_between_frames() && session.activity() == Activity::Lag {
                    session.ram_mut().0[SWITCHING] = u8::from(shift < 0);
                }
                session.shift_blank(shift);
                session.step(held).is_ok()
            }) && session.is_between_frames()
                && is_same(session.ram(), self.session.ram())
        })
    }
}

impl Rules<'_> {
    /// Plays a turn and whatever `then` adds to it. Where emulators would differ on that, he first
    /// dawdles until they agree. If nothing helps, it is taken as it is.
    pub(super) fn steady_turn(
        &self,
        take: &mut Take,
        input: Input,
        then: impl Fn(&mut Take) -> bool,
    ) -> Progress {
        let play = |take: &mut Take| match self.turn(take, input) {
            Progress::Reached if !then(take) => Progress::Lost,
            progress => progress,
        };
        let mark = take.mark();
        let progress = play(take);
        let is_over = progress == Progress::Lost || !take.session.is_between_frames();
        if is_over || take.is_steady_since(&mark, MARGINS[0].0) {
            return progress;
        }
        let own = take.clone();
        let waits = |take: &Take, delay: usize| take.len() - mark.frames - delay > LAG;
        for (shift, delays) in MARGINS {
            for turns in delays.flat_map(|delay| dawdles(mark.state.ram(), input, delay)) {
                take.rewind(&mark);
                if turns.iter().all(|&held| self.turn(take, held.into()) == Progress::Open)
                    && play(take) == progress
                    && waits(take, turns.len()) == waits(&own, 0)
                    && is_as_far(take.session.ram(), own.session.ram())
                    && take.is_steady_since(&mark, shift)
                {
                    return progress;
                }
            }
        }
        *take = own;
        progress
    }
}

/// Ways to let a delay pass before a turn.
fn dawdles(ram: &Ram, input: Input, delay: usize) -> Vec<Vec<Buttons>> {
    let (on, back) = match ram.is(HERO_FACES_RIGHT) {
        true => (Buttons::RIGHT, Buttons::LEFT),
        false => (Buttons::LEFT, Buttons::RIGHT),
    };
    // To turn round and back costs him no speed. With none, he may be short of an edge again.
    let mut ways = vec![[back, on].repeat(delay), vec![Buttons::NONE; delay]];
    ways.push([vec![Buttons::NONE; delay], vec![input.held()]].concat());
    ways.truncate(if delay == 0 { 1 } else { 3 });
    ways
}

fn is_as_far(one: &Ram, other: &Ram) -> bool {
    [AREA, SCREEN].iter().all(|&it| one[it] == other[it]) && one[HERO_HEALTH] >= other[HERO_HEALTH]
}

fn is_same(one: &Ram, other: &Ram) -> bool {
    let mut one = one.clone();
    TRACES.into_iter().for_each(|bytes| one.0[bytes.clone()].copy_from_slice(&other.0[bytes]));
    one == *other
}
