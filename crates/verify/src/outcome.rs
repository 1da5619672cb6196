//! What a span leaves behind, and how two of those are compared.

use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{Contract, FIELDS, Field, OAM, OAM_CURSOR, OAM_FULL, OAM_HALF};
use faxsprite_engine::{Cause, Event, Fault, Ram, Sink, Step};
use std::ops::Range;
use std::sync::LazyLock;

/// One thing that an engine told its sink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogEntry {
    Event(Event),
    Step(Step),
}

/// All that an engine told its sink, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log(pub Vec<LogEntry>);

impl Sink for Log {
    fn event(&mut self, event: Event) {
        self.0.push(LogEntry::Event(event));
    }

    fn step(&mut self, step: Step, _ram: &mut Ram) {
        self.0.push(LogEntry::Step(step));
    }
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub ram: Ram,
    pub log: Log,
    pub fault: Option<Fault>,
}

impl Outcome {
    /// Runs a span on a copy of `before`.
    pub fn of(before: &Ram, run: impl FnOnce(&mut Ram, &mut Log) -> Result<(), Fault>) -> Outcome {
        let (mut ram, mut log) = (before.clone(), Log::default());
        let fault = run(&mut ram, &mut log).err();
        Outcome { ram, log, fault }
    }

    pub fn agrees_with(&self, other: &Outcome, drawing: bool) -> bool {
        let is_same =
            |range: &Range<usize>| self.ram.0[range.clone()] == other.ram.0[range.clone()];
        self.fault == other.fault && self.log == other.log && compared(drawing).iter().all(is_same)
    }

    /// Whether the span must end the same with drawing off. Not after a fault for a missing hero
    /// frame, since his frames are only looked up to draw them.
    pub fn holds_undrawn(&self) -> bool {
        !matches!(self.fault, Some(Fault { slot: None, cause: Cause::UnknownFrame(_), .. }))
    }

    /// The compared bytes in which two outcomes differ.
    pub fn differing_bytes(&self, other: &Outcome, drawing: bool) -> impl Iterator<Item = Byte> {
        let bytes = compared(drawing).iter().cloned().flatten().map(|address| Byte(address as u16));
        bytes.filter(|&byte| self.ram[byte] != other.ram[byte])
    }
}

/// The parts of RAM that must be the original's after either span: every field but its working
/// memory and, with no drawing, the hardware sprite list.
pub fn compared(drawing: bool) -> &'static [Range<usize>] {
    static RANGES: LazyLock<[Vec<Range<usize>>; 2]> = LazyLock::new(|| {
        let drawn = [OAM.0, OAM_CURSOR.0, OAM_FULL.0, OAM_HALF.0];
        [ranges(|field| !drawn.contains(&field.address)), ranges(|_| true)]
    });
    &RANGES[usize::from(drawing)]
}

/// The compared ranges of the game's own fields, which do not change when we add fields.
pub fn compared_of_the_game() -> &'static [Range<usize>] {
    static RANGES: LazyLock<Vec<Range<usize>>> =
        LazyLock::new(|| ranges(|field| !field.is_added()));
    &RANGES
}

fn ranges(wanted: impl Fn(&Field) -> bool) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for field in FIELDS.iter().filter(|field| field.contract != Contract::Scratch && wanted(field))
    {
        let (start, end) = (usize::from(field.address), usize::from(field.address + field.len));
        match ranges.last_mut() {
            Some(last) if last.end == start => last.end = end,
            _ => ranges.push(start..end),
        }
    }
    ranges
}
