//! Follows scripts by the engine's rules, through every state that a sprite can be in.

use crate::bytecode::{Decoded, size_of, unmirrored};
use faxsprite_engine::data::Tables;
use faxsprite_engine::isa::{
    BEHAVIOURS, Behaviour, CALL_DEPTH, Ending, Flow, Gate, HEAL, Kind, ON_DEATH, SETTABLE,
};
use faxsprite_engine::ram::layout::{FLAGS, FRAMES_LEFT, HEADS_DOWN, HEALTH};
use std::collections::HashSet;

/// Past this many states, frames are no longer counted exactly, to bound the work.
const COUNTED_STATES: usize = 50_000;

/// How much longer a behaviour runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Left {
    Exactly(u8),
    AtLeast(u8),
    Unlimited,
}

/// What the interpreter knows when it looks at an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The id of the last behaviour.
    behaviour: Option<u8>,
    /// `None` once it has finished.
    pub running: Option<Left>,
    /// An `AddValue` to the flags may have flipped the `STARTED` bit.
    pub flags_changed: bool,
    pub returns: Returns,
    /// It is in its `OnDeath`.
    pub is_dying: bool,
}

/// The return addresses of the active `Call`s, innermost first, padded with 0.
pub type Returns = [u16; CALL_DEPTH];
/// An instruction's address, with the call stack that reaches it.
pub type Place = (u16, Returns);

impl State {
    /// A sprite that has just been placed.
    pub const NEW: State = State {
        behaviour: None,
        running: None,
        flags_changed: false,
        returns: [0; CALL_DEPTH],
        is_dying: false,
    };
    /// After a line that could not be read.
    pub const UNKNOWN: State = State { running: Some(Left::AtLeast(1)), ..State::NEW };

    pub fn behaviour(self) -> Option<&'static Behaviour> {
        self.behaviour.map(|id| &BEHAVIOURS[usize::from(id)])
    }

    /// The bytes that its behaviour reads from the script on a first frame.
    pub fn operand_bytes(self) -> u16 {
        self.behaviour().map_or(0, |behaviour| size_of(behaviour.own_operands()))
    }

    fn finished(self) -> State {
        State { running: None, flags_changed: false, ..self }
    }

    fn with(self, left: Left) -> State {
        State { running: Some(left), ..self }
    }

    /// The states that one frame of the behaviour can lead to.
    fn after_a_frame(self) -> Vec<State> {
        match self.running {
            Some(Left::Exactly(1)) => vec![self.finished()],
            Some(Left::AtLeast(1)) => vec![self.finished(), self],
            Some(Left::Exactly(frames)) => vec![self.with(Left::Exactly(frames - 1))],
            Some(Left::AtLeast(frames)) => vec![self.with(Left::AtLeast(frames - 1))],
            Some(Left::Unlimited) | None => vec![self],
        }
    }

    fn starting(self, instruction: Decoded<'_>) -> State {
        let ticks = instruction.operand(Kind::Duration).map_or(0, |read| read.value as u8);
        let stalls = instruction.behaviour.is_some_and(|each| each.can_stall());
        let left = match instruction.behaviour.map_or(Ending::Never, |each| each.ending) {
            _ if instruction.op.flow == Flow::Move => match instruction.operand(Kind::Duration) {
                Some(_) if ticks == 0 => Left::Unlimited,
                _ => Left::AtLeast(1),
            },
            Ending::Never => Left::Unlimited,
            Ending::Timed if ticks == 0 => Left::Unlimited,
            Ending::Timed if stalls => Left::AtLeast(ticks),
            Ending::Timed => Left::Exactly(ticks),
            Ending::After(1) => Left::Exactly(1),
            _ if self.flags_changed => Left::AtLeast(1),
            // Its timer is a column that scripts can add to, so the count is not exact.
            Ending::After(frames) => Left::AtLeast(frames),
            // A hop rises on its first frame.
            Ending::Landing => Left::AtLeast(2),
        };
        State { behaviour: instruction.behaviour.map(|each| each.id), ..self.with(left) }
    }

    fn adding(self, instruction: Decoded<'_>) -> State {
        let is_timed = self.behaviour().is_some_and(|each| each.ending == Ending::Timed);
        match instruction.operand(Kind::Ram).map(|read| unmirrored(read.value)) {
            Some(column) if column == FRAMES_LEFT.0 && is_timed && self.running.is_some() => {
                self.with(Left::AtLeast(1))
            }
            _ => State {
                flags_changed: self.flags_changed || changes_flags(instruction),
                is_dying: self.is_dying && !sets_health(instruction),
                ..self
            },
        }
    }

    /// At the label of a reaction.
    pub fn reacting(reaction: Decoded<'_>) -> State {
        State { is_dying: reaction.op.byte == ON_DEATH, ..State::NEW }
    }
}

/// Whether this is a `Heal`, or a `SetField` of the health.
pub fn sets_health(instruction: Decoded<'_>) -> bool {
    let field = instruction.operand(Kind::Field).map(|read| usize::from(read.value));
    instruction.op.byte == HEAL
        || field.is_some_and(|field| SETTABLE[field % SETTABLE.len()].1 == HEALTH)
}

/// Whether this adds to the sprite's flags in a way that can carry into the started bit.
pub fn changes_flags(instruction: Decoded<'_>) -> bool {
    instruction.operand(Kind::Ram).is_some_and(|read| unmirrored(read.value) == FLAGS.0)
        && instruction
            .operand(Kind::Amount)
            .is_some_and(|read| read.value as u8 & !HEADS_DOWN.1 != 0)
}

/// The successors within a frame when no behaviour is running, without a `Repeat`'s back edge.
pub fn next_when_idle(instruction: Decoded<'_>, returns: Returns) -> Vec<Place> {
    let [last, outer] = returns;
    match instruction.op.flow {
        Flow::Next | Flow::Finish | Flow::Test | Flow::Repeat | Flow::React => {
            vec![(instruction.end(), returns)]
        }
        Flow::Jump | Flow::Branch => instruction.targets().map(|it| (it, returns)).collect(),
        Flow::Call => instruction.targets().map(|it| (it, [instruction.end(), last])).collect(),
        Flow::Return => Vec::from_iter((last != 0).then_some((last, [outer, 0]))),
        Flow::Start | Flow::Move | Flow::Stay | Flow::Stop => vec![],
    }
}

/// Every address and state that the interpreter can meet next.
pub fn successors(instruction: Decoded<'_>, state: State) -> Vec<(u16, State)> {
    let (here, next) = (instruction.address, instruction.end());
    let a_frame_later = |address, state: State| {
        state.after_a_frame().into_iter().map(move |state| (address, state))
    };
    let waits = instruction.op.gate == Gate::AfterBehaviour || instruction.op.flow == Flow::Stay;
    match (instruction.op.flow, state.running) {
        (_, Some(Left::Unlimited)) if waits => vec![],
        (_, Some(_)) if waits => vec![(here, state.finished())],
        (Flow::Test, Some(_)) => {
            instruction.targets().flat_map(|target| a_frame_later(target, state)).collect()
        }
        (Flow::Test | Flow::Next, _) => vec![(next, state.adding(instruction))],
        (Flow::Finish | Flow::Jump | Flow::Branch | Flow::Stop | Flow::Call | Flow::Return, _) => {
            let places = next_when_idle(instruction, state.returns).into_iter();
            places.map(|(next, returns)| (next, State { returns, ..state.finished() })).collect()
        }
        (Flow::Repeat | Flow::React, _) => {
            let there = if instruction.op.flow == Flow::React {
                State::reacting(instruction)
            } else {
                state.finished()
            };
            instruction.targets().map(|target| (target, there)).chain([(next, state)]).collect()
        }
        (Flow::Start | Flow::Move, _) => a_frame_later(next, state.starting(instruction)).collect(),
        (Flow::Stay, _) if state.is_dying || state.operand_bytes() == 0 => vec![],
        (Flow::Stay, _) => {
            a_frame_later(here + state.operand_bytes(), state.with(Left::AtLeast(1))).collect()
        }
    }
}

/// The interpreter at an address, in one state.
#[derive(Clone, Copy)]
pub struct Visit {
    pub address: u16,
    pub state: State,
    /// The index in the trace of a visit that leads here.
    pub from: Option<usize>,
}

impl Visit {
    pub fn place(&self) -> Place {
        (self.address, self.state.returns)
    }
}

/// Every visit reachable from `starts`, each once. `goes_on` can cut the edge to an address.
pub fn trace(
    tables: &Tables,
    starts: impl IntoIterator<Item = (u16, State)>,
    mut goes_on: impl FnMut(usize, &Visit, u16) -> bool,
) -> Vec<Visit> {
    let mut seen = HashSet::new();
    let starts = starts.into_iter().filter(|&start| seen.insert(start));
    let mut visits =
        Vec::from_iter(starts.map(|(address, state)| Visit { address, state, from: None }));
    let mut index = 0;
    while let Some(&visit) = visits.get(index) {
        let instruction = Decoded::at(tables, visit.address);
        for (address, mut state) in
            instruction.into_iter().flat_map(|each| successors(each, visit.state))
        {
            if visits.len() > COUNTED_STATES
                && matches!(state.running, Some(Left::Exactly(_) | Left::AtLeast(_)))
            {
                state = state.with(Left::AtLeast(1));
            }
            if goes_on(index, &visit, address) && seen.insert((address, state)) {
                visits.push(Visit { address, state, from: Some(index) });
            }
        }
        index += 1;
    }
    visits
}
