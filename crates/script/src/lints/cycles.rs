//! The processor time of loops that start no behaviour. The whole game waits for them.

use super::Subject;
use super::loops::{counted, counter, idle_loops, value};
use crate::bytecode::Decoded;
use crate::codes::{Report, SLOW_LOOP};
use crate::flow::next_when_idle;
use faxsprite_engine::built_in;
use faxsprite_engine::data::annex;
use faxsprite_engine::isa::{ADDED_OPS, COUNTERS, Flow, Kind};
use std::collections::HashMap;

/// The cycles of a frame, less the fewest that its interrupt takes.
pub const CYCLE_LIMIT: u32 = 22_580;
/// Loops that can be in more states than this are taken to be too slow.
const STATE_LIMIT: usize = 200_000;
/// Our code looks for an opcode among those that are built in, one after another.
const CYCLES_TO_PASS_AN_OPCODE: u32 = 5;
/// For one of the game's own in the annex. Ours are copied wherever they lie.
const CYCLES_TO_COPY_AN_INSTRUCTION: u32 = 435;

/// The cycles from one instruction to the next where it is slowest, if its code comes first. A test
/// holds them to the 6502.
fn cycles(instruction: Decoded<'_>) -> u32 {
    const CAST_MAGIC: u16 = 7;

    match instruction.op.mnemonic {
        "IfWallAhead" => 1240,
        // Those that find a slot take more, and the others less.
        "Shoot" | "Spawn" => 1130,
        "IfLedgeAhead" => 865,
        "IfOnFloor" => 810,
        "IfHeroWithin" => 720,
        "IfCountLessThan" => 595,
        "IfChance" | "PlaySound" => 575,
        "Repeat" | "MoveBesideHero" => 550,
        _ if instruction.op.is_added() => 525,
        "Action" if value(instruction, Kind::Action) == CAST_MAGIC => 310,
        "AddValue" => 215,
        "Action" => 185,
        "Jump" | "DisableJump" => 175,
        "IfDistLessThan" | "EndBehavior" => 130,
        "SetPhase" => 110,
        _ => 155,
    }
}

/// An address, and each counter of `Repeat` unless it may hold anything.
type State = (u16, [Option<u8>; COUNTERS as usize]);

struct Timer<'a> {
    subject: &'a Subject<'a>,
    /// The most cycles from each state to the end of the sprite's turn.
    longest: HashMap<State, u32>,
    /// Each `Repeat` that has gone back on the way that is being timed, in order.
    loops: Vec<u16>,
}

pub fn slow_loop(subject: &Subject<'_>, report: &mut Report) {
    let mut timer = Timer { subject, longest: HashMap::new(), loops: Vec::new() };
    for (visit, repeat) in idle_loops(subject) {
        let mut counts = [None; COUNTERS as usize];
        counts[counter(repeat)] = Some(0);
        if timer.longest((value(repeat, Kind::Target), counts), 0).is_some() {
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
    /// `None` as soon as that passes the limit, with the cycles that are `spent` already.
    fn longest(&mut self, state @ (address, counts): State, spent: u32) -> Option<u32> {
        if let Some(&known) = self.longest.get(&state) {
            return Some(known).filter(|known| spent + known <= CYCLE_LIMIT);
        }
        let Some(instruction) = self.subject.instruction_at(address) else { return Some(0) };
        let own = self.cycles(instruction);
        if spent + own > CYCLE_LIMIT || self.longest.len() > STATE_LIMIT {
            return None;
        }
        let ways_on = if instruction.op.flow == Flow::Repeat {
            let after = |count| {
                let (mut counts, (next, count)) = (counts, counted(instruction, count));
                counts[counter(instruction)] = Some(count);
                (next, counts)
            };
            let last = (value(instruction, Kind::Times) as u8).saturating_sub(1);
            counts[counter(instruction)].map_or(vec![after(0), after(last)], |it| vec![after(it)])
        } else {
            next_when_idle(instruction).into_iter().map(|next| (next, counts)).collect()
        };
        // A way that comes back here never ends, which is another lint's.
        self.longest.insert(state, 0);
        let mut rests = ways_on.into_iter().map(|next| {
            let goes_back = instruction.op.flow == Flow::Repeat && next.0 != instruction.end();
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

    fn cycles(&self, instruction: Decoded<'_>) -> u32 {
        let built_in = built_in::ops(&self.subject.tables);
        let earlier = ADDED_OPS.iter().take_while(|op| op.byte < instruction.op.byte);
        let passed = earlier.filter(|op| built_in.has(op.byte)).count() as u32;
        let is_copied =
            annex::ADDRESSES.contains(&instruction.address) && !instruction.op.is_added();
        let to_reach_it = if is_copied { CYCLES_TO_COPY_AN_INSTRUCTION } else { 0 };
        to_reach_it + cycles(instruction) + CYCLES_TO_PASS_AN_OPCODE * passed
    }
}
