//! Follows a few of a sprite's own bytes through all that its script can do.

use super::loops::{counted, counter, value};
use super::{Subject, reactions};
use crate::bytecode::{Decoded, unmirrored};
use crate::flow::{State, successors};
use faxsprite_engine::isa::{COUNTERS, Flow, Gate, Kind, SETTABLE};
use faxsprite_engine::ram::Column;
use faxsprite_engine::ram::layout::{FLAGS, HIDDEN, PHASE};
use std::collections::{HashSet, VecDeque};

/// The most states explored for one sprite.
pub const STEP_LIMIT: usize = 100_000;

/// The sprite's byte of each column that is followed.
pub type Bytes = [u8; 2];

pub trait Watcher {
    /// The columns to follow, at most two.
    fn columns(&self) -> &'static [Column];

    /// What the bytes can be on the frames of the behaviour that this instruction starts.
    fn during(&mut self, _start: Decoded<'_>, bytes: Bytes) -> Vec<Bytes> {
        vec![bytes]
    }

    /// Whether the sprite may end a frame with these, unless it is hidden.
    fn allows(&mut self, bytes: Bytes) -> bool;
}

/// The `Repeat` counters.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Counts([u8; COUNTERS as usize]);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Moment {
    address: u16,
    state: State,
    counts: Counts,
    /// The last `OnHealthBelow` threshold that its health has crossed.
    mark: u16,
    is_hidden: bool,
    bytes: Bytes,
}

/// Finds, on each path, the first bytes that the watcher rejects, with the address of the
/// instruction that set them, or else of the first behaviour.
pub fn follow(
    subject: &Subject<'_>,
    entry: u16,
    first: impl IntoIterator<Item = Bytes>,
    watcher: &mut dyn Watcher,
) -> Vec<(u16, Bytes)> {
    let (state, counts) = (State::NEW, Default::default());
    let start =
        |bytes| Moment { address: entry, state, counts, mark: u16::MAX, is_hidden: false, bytes };
    let mut pending = VecDeque::from_iter(first.into_iter().map(|bytes| (start(bytes), None)));
    let (mut seen, mut found) = (HashSet::new(), Vec::new());
    while let Some((before, cause)) = pending.pop_front().filter(|_| seen.len() < STEP_LIMIT) {
        let Some(instruction) = subject.instruction_at(before.address) else { continue };
        let (op, is_running) = (instruction.op, before.state.running.is_some());
        let waits = is_running && op.gate == Gate::AfterBehaviour;
        let ends_frame = waits
            || matches!(op.flow, Flow::Start | Flow::Move | Flow::Stay)
            || is_running && op.flow == Flow::Test;
        for now in if waits { vec![before] } else { before.run(instruction, watcher) } {
            let cause = if now.bytes == before.bytes { cause } else { Some(now.address) };
            let mut next = now.ways_on(instruction, waits);
            if ends_frame && !now.is_hidden {
                if !watcher.allows(now.bytes) {
                    found.push((cause.unwrap_or(now.address), now.bytes));
                    continue;
                }
                next.extend(
                    reactions::of_script(&subject.tables, entry).filter_map(|it| now.hit(it)),
                );
            }
            pending.extend(next.into_iter().filter(|&it| seen.insert(it)).map(|it| (it, cause)));
        }
    }
    found
}

impl Moment {
    /// The possible states after this instruction has run.
    fn run(mut self, instruction: Decoded<'_>, watcher: &mut dyn Watcher) -> Vec<Moment> {
        let operand = |kind| value(instruction, kind);
        // A column, whether its old byte is kept, and what is added to that.
        let change = match instruction.op.mnemonic {
            "Behavior" => Some((PHASE, true, 1)),
            "Jump" => Some((PHASE, false, 0)),
            "SetPhase" => Some((PHASE, false, operand(Kind::Phase))),
            "AddValue" => {
                Some((Column(unmirrored(operand(Kind::Ram))), true, operand(Kind::Amount)))
            }
            "SetField" => {
                let (_, column, _) = SETTABLE[usize::from(operand(Kind::Field)) % SETTABLE.len()];
                Some((column, false, operand(Kind::Number)))
            }
            name => {
                self.is_hidden = name == "Hide" || self.is_hidden && name != "Show";
                None
            }
        };
        if let Some((column, keeps, amount)) = change {
            self.is_hidden ^= column == FLAGS && amount as u8 & HIDDEN.1 != 0;
            if let Some(index) = watcher.columns().iter().position(|&it| it == column) {
                self.bytes[index] =
                    (self.bytes[index] * u8::from(keeps)).wrapping_add(amount as u8);
            }
        }
        if instruction.op.flow != Flow::Start {
            return vec![self];
        }
        let all = watcher.during(instruction, self.bytes);
        all.into_iter().map(|bytes| Moment { bytes, ..self }).collect()
    }

    fn ways_on(mut self, instruction: Decoded<'_>, waits: bool) -> Vec<Moment> {
        let only = match instruction.op.flow {
            _ if waits => None,
            Flow::React => Some(instruction.end()),
            Flow::Repeat => {
                let count = &mut self.counts.0[counter(instruction)];
                let (next, after) = counted(instruction, *count);
                *count = after;
                Some(next)
            }
            _ => None,
        };
        let all = successors(instruction, self.state).into_iter();
        let taken = all.filter(|&(address, _)| only.is_none_or(|only| only == address));
        taken.map(|(address, state)| Moment { address, state, ..self }).collect()
    }

    /// The state after a hit triggers this reaction. Health crosses a threshold only once.
    fn hit(self, reaction: Decoded<'_>) -> Option<Moment> {
        let (address, mark) = (reaction.targets().next()?, reactions::mark(reaction));
        let (state, counts) = (State::reacting(reaction), Default::default());
        let applies = mark < self.mark || mark == u16::MAX;
        applies.then_some(Moment { address, state, counts, mark: mark.min(self.mark), ..self })
    }
}
