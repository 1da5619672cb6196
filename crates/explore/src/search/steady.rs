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
/// For a turn with no wait in it. The loop that waits for the status bar can hide 7 cycles of a margin.
const LAG_MARGINS: [(i8, Range<usize>); 2] = [(20, 0..3), (14, 0..8)];
/// A turn that ends so many cycles before the next interrupt needs no trial.
const AMPLE: u32 = 400;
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
        // Whether an interrupt falls into a switch of banks is chance, so a small shift can matter too.
        [shift, shift / 2, shift / 4].into_iter().flat_map(|it| [-it, it]).all(|shift| {
            let mut session = self.session.clone();
            session.restore(&mark.state);
            buttons.iter().all(|&held| {
                // The trials could miss those 10 cycles, so the hurried ones assume them.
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
    /// dawdles until they agree. If nothing helps, it is taken as it is, and `true` says that it is
    /// left on the edge of lag.
    pub(super) fn steady_turn(
        &self,
        take: &mut Take,
        input: Input,
        then: impl Fn(&mut Take) -> bool,
    ) -> (Progress, bool) {
        let play = |take: &mut Take| match self.turn(take, input) {
            Progress::Reached if !then(take) => Progress::Lost,
            progress => progress,
        };
        let mark = take.mark();
        let progress = play(take);
        let is_over = progress == Progress::Lost || !take.session.is_between_frames();
        if is_over || take.is_steady_since(&mark, MARGINS[0].0) {
            return (progress, false);
        }
        let own = take.clone();
        let waits = |take: &Take| take.session.console().is_some_and(|it| it.cost().is_none());
        let margins = if waits(&own) { &MARGINS[..] } else { &LAG_MARGINS };
        for (shift, delays) in margins.iter().cloned() {
            for turns in delays.flat_map(|delay| dawdles(mark.state.ram(), input, delay)) {
                take.rewind(&mark);
                if turns.iter().all(|&held| self.turn(take, held.into()) == Progress::Open)
                    && play(take) == progress
                    && waits(take) == waits(&own)
                    && is_as_far(take.session.ram(), own.session.ram())
                    && take.is_steady_since(&mark, shift)
                {
                    return (progress, false);
                }
            }
        }
        *take = own;
        (progress, !waits(take))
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
