//! Stopping inside a frame. Nothing is suspended: the frame is played again, up to the step asked for.

use faxsprite_engine::isa::{Gate, Op};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{FINISHED, Name};
use faxsprite_engine::{Event, Ram, Sink, Slot, Step};
use faxsprite_play::{Game, describe_event, event_name};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The breakpoints that do not belong to a document.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Breakpoints {
    /// The addresses of bytes whose change stops the game.
    pub bytes: BTreeSet<u16>,
    /// The kinds of event that stop it, as traces name them.
    pub events: BTreeSet<String>,
}

/// A step of a frame, and the state just before it.
#[derive(Clone)]
pub struct Inside {
    /// Its place among the frame's steps.
    pub index: usize,
    pub step: Step,
    /// The slot's latest opcode. Its pointer in RAM is only saved after its behaviour.
    pub opcode: Option<u16>,
    pub ram: Ram,
}

pub fn slot_of(step: Step) -> Slot {
    let (Step::Opcode { slot, .. } | Step::Behaviour { slot }) = step;
    slot
}

/// Whether the opcode at `address` would only wait for the slot's behaviour.
pub fn waits(game: &Game, ram: &Ram, slot: Slot, address: u16) -> bool {
    !ram.is(FINISHED.of(slot))
        && Op::decode(game.data().tables.at(address))
            .is_some_and(|op| op.gate == Gate::AfterBehaviour)
}

/// Lists the steps of a frame, and keeps the state before one of them.
#[derive(Default)]
pub(super) struct Probe {
    pub wanted: Option<usize>,
    pub steps: Vec<Step>,
    pub found: Option<Inside>,
}

impl Sink for Probe {
    fn event(&mut self, _event: Event) {}

    fn step(&mut self, step: Step, ram: &mut Ram) {
        let index = self.steps.len();
        if self.wanted == Some(index) {
            let own = self
                .steps
                .last()
                .into_iter()
                .chain([&step])
                .filter(|&&it| slot_of(it) == slot_of(step));
            let opcode = own.rev().find_map(|step| {
                if let Step::Opcode { address, .. } = *step { Some(address) } else { None }
            });
            self.found = Some(Inside { index, step, opcode, ram: ram.clone() });
        }
        self.steps.push(step);
    }
}

/// A breakpoint that was met.
pub(super) struct Hit {
    /// The step to stop before, or `None` for the end of the frame.
    pub step: Option<usize>,
    /// The sprite that it concerns.
    pub slot: Option<Slot>,
    pub reason: String,
}

/// Looks for the first breakpoint of a frame.
pub(super) struct Watch<'a> {
    game: &'a Game,
    /// The addresses of the instructions on lines with a breakpoint.
    instructions: &'a BTreeSet<u16>,
    events: &'a BTreeSet<String>,
    bytes: Vec<(Byte, u8)>,
    /// The steps before this one are behind the user already.
    first: usize,
    count: usize,
    last: Option<Step>,
    /// An event since the last step.
    event: Option<Event>,
    hit: Option<Hit>,
}

impl<'a> Watch<'a> {
    pub fn new(
        game: &'a Game,
        breakpoints: &'a Breakpoints,
        instructions: &'a BTreeSet<u16>,
        before: &Ram,
        first: usize,
    ) -> Watch<'a> {
        let bytes = breakpoints.bytes.iter().map(|&at| (Byte(at), before[Byte(at)])).collect();
        let events = &breakpoints.events;
        let (last, event, hit) = (None, None, None);
        Watch { game, instructions, events, bytes, first, count: 0, last, event, hit }
    }

    pub fn finish(mut self, after: &Ram) -> Option<Hit> {
        self.look_back(None, after);
        self.hit
    }

    fn meet(&mut self, step: Option<usize>, slot: Option<Slot>, reason: impl FnOnce() -> String) {
        if self.hit.is_none() && self.count >= self.first {
            self.hit = Some(Hit { step, slot, reason: reason() });
        }
    }

    /// Checks what has happened since the last step.
    fn look_back(&mut self, step: Option<usize>, ram: &Ram) {
        let (game, slot) = (self.game, self.last.map(slot_of));
        if let Some(event) = self.event.take() {
            self.meet(step, slot, || describe_event(event, game));
        }
        for index in 0..self.bytes.len() {
            let (byte, old) = self.bytes[index];
            let new = ram[byte];
            if new != old {
                self.bytes[index].1 = new;
                let when = match self.last {
                    Some(Step::Opcode { slot, address }) => {
                        format!("after slot {slot}'s opcode at ${address:04X}")
                    }
                    Some(Step::Behaviour { slot }) => {
                        format!("after slot {slot}'s behaviour began")
                    }
                    None => "before any script ran".to_owned(),
                };
                self.meet(step, slot, || format!("{} went from {old} to {new} {when}", Name(byte)));
            }
        }
    }
}

impl Sink for Watch<'_> {
    fn event(&mut self, event: Event) {
        if self.events.contains(event_name(event)) {
            self.event.get_or_insert(event);
        }
    }

    fn step(&mut self, step: Step, ram: &mut Ram) {
        let index = Some(self.count);
        self.look_back(index, ram);
        if let Step::Opcode { slot, address } = step
            && self.instructions.contains(&address)
            && !waits(self.game, ram, slot, address)
        {
            self.meet(index, Some(slot), || format!("slot {slot} has reached a breakpoint"));
        }
        self.last = Some(step);
        self.count += 1;
    }
}
