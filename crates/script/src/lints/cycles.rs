//! The processor time of loops that start no behaviour. The whole game waits for them.

use super::Subject;
use super::loops::{counted, counter, idle_loops, value};
use crate::bytecode::Decoded;
use crate::codes::{Report, SLOW_LOOP};
use crate::flow::{Place, next_when_idle};
use faxsprite_engine::data::annex;
use faxsprite_engine::isa::{COUNTERS, Flow, Kind};
use std::collections::HashMap;
use std::sync::LazyLock;

/// The cycles of a frame, less the fewest that its interrupt takes.
pub const CYCLE_LIMIT: u32 = 22_580;
/// Loops that can be in more states than this are taken to be too slow.
const STATE_LIMIT: usize = 200_000;
/// The cost of copying a retail instruction out of the annex. Ours are copied wherever they lie.
const CYCLES_TO_COPY_AN_INSTRUCTION: u32 = 435;

/// The cycles from one instruction to the next where it is slowest. A test measures them on the 6502.
fn cycles(instruction: Decoded<'_>) -> u32 {
    static MEASURED: LazyLock<HashMap<&str, u32>> = LazyLock::new(|| {
        let rows = include_str!("cycles.txt").lines().filter_map(|row| row.rsplit_once(' '));
        rows.filter_map(|(name, cycles)| Some((name, cycles.parse().ok()?))).collect()
    });
    let name = instruction.op.mnemonic;
    let action =
        instruction.operand(Kind::Action).map(|read| format!("{name} {}", read.value & 0x7F));
    let is_copied = annex::ADDRESSES.contains(&instruction.address) && !instruction.op.is_added();
    // An opcode that is not listed ends the sprite's turn.
    let own = MEASURED.get(action.as_deref().unwrap_or(name)).copied().unwrap_or(0);
    own + if is_copied { CYCLES_TO_COPY_AN_INSTRUCTION } else { 0 }
}

/// A place and the value of each `Repeat` counter, `None` if unknown.
type State = (Place, [Option<u8>; COUNTERS as usize]);

struct Timer<'a> {
    subject: &'a Subject<'a>,
    /// The most cycles from each state to the end of the sprite's turn.
    longest: HashMap<State, u32>,
    /// The `Repeat`s that have looped back on the path being timed, in order.
    loops: Vec<u16>,
}

pub fn slow_loop(subject: &Subject<'_>, report: &mut Report) {
    let mut timer = Timer { subject, longest: HashMap::new(), loops: Vec::new() };
    for (visit, repeat) in idle_loops(subject) {
        let mut counts = [None; COUNTERS as usize];
        counts[counter(repeat)] = Some(0);
        if timer.longest(((value(repeat, Kind::Target), visit.state.returns), counts), 0).is_some()
        {
            continue;
        }
        let last = std::mem::take(&mut timer.loops).pop().and_then(|at| subject.span_at(at));
        let message = format!("with this loop, one frame can take over {CYCLE_LIMIT} cycles");
        report.add(
            SLOW_LOOP
                .at(last.or_else(|| subject.blame(visit)), message)
                .note("that is all that a frame has, and the whole game stands still until a behaviour starts")
                .help("repeat less often, or put `Behavior_Wait 1` in the loop"),
        );
        if timer.longest.len() > STATE_LIMIT {
            return;
        }
    }
}

impl Timer<'_> {
    /// The most cycles from `state` to the turn's end. `None` if, with `spent`, that is too many.
    fn longest(&mut self, state @ ((address, returns), counts): State, spent: u32) -> Option<u32> {
        if let Some(&known) = self.longest.get(&state) {
            return Some(known).filter(|known| spent + known <= CYCLE_LIMIT);
        }
        let Some(instruction) = self.subject.instruction_at(address) else { return Some(0) };
        let own = cycles(instruction);
        if spent + own > CYCLE_LIMIT || self.longest.len() > STATE_LIMIT {
            return None;
        }
        let ways_on = if instruction.op.flow == Flow::Repeat {
            let after = |count| {
                let (mut counts, (next, count)) = (counts, counted(instruction, count));
                counts[counter(instruction)] = Some(count);
                ((next, returns), counts)
            };
            let last = (value(instruction, Kind::Times) as u8).saturating_sub(1);
            counts[counter(instruction)].map_or(vec![after(0), after(last)], |it| vec![after(it)])
        } else {
            next_when_idle(instruction, returns).into_iter().map(|next| (next, counts)).collect()
        };
        // A path that returns to this state never ends; `never_yields` reports that.
        self.longest.insert(state, 0);
        let mut rests = ways_on.into_iter().map(|next| {
            let goes_back = instruction.op.flow == Flow::Repeat && next.0.0 != instruction.end();
            let earlier = self.loops.len();
            if goes_back && !self.loops.contains(&address) {
                self.loops.push(address);
            }
            self.longest(next, spent + own).inspect(|_| self.loops.truncate(earlier))
        });
        let total = rests.try_fold(own, |most, rest| Some(most.max(own + rest?)));
        match total {
            Some(total) => self.longest.insert(state, total),
            None => self.longest.remove(&state),
        };
        total
    }
}
