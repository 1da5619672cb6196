//! Reads instructions back from bytes, as the game does.

use crate::flow::{self, State};
use crate::language::Instruction;
use faxsprite_engine::data::{Tables, tables};
use faxsprite_engine::isa::{Behaviour, END, Flow, Kind, Op, Operand};
use faxsprite_engine::ram::RAM_SIZE;
use faxsprite_rom::space::ADDRESSES;
use std::collections::BTreeMap;
use std::ops::Range;

/// Where the hardware's registers start.
pub const RAM_END: u16 = 0x2000;
/// The size of a behaviour instruction's opcode, id and duration.
pub const BEHAVIOUR_HEAD: u16 = 3;

#[derive(Clone, Copy)]
pub struct Decoded<'a> {
    tables: &'a Tables,
    pub address: u16,
    pub op: &'static Op,
    /// The behaviour that it starts, if the id is one of the game's 66.
    pub behaviour: Option<&'static Behaviour>,
}

/// A decoded operand, with its address and value.
#[derive(Clone, Copy)]
pub struct Read {
    pub operand: &'static Operand,
    pub address: u16,
    pub value: u16,
}

pub fn size_of(operands: &[Operand]) -> u16 {
    operands.iter().map(|operand| operand.kind.size()).sum()
}

impl<'a> Decoded<'a> {
    pub fn at(tables: &'a Tables, address: u16) -> Option<Decoded<'a>> {
        let op =
            Op::in_game(tables, tables.at(address)).filter(|_| tables.can_hold_script(address))?;
        let behaviour =
            Behaviour::decode(tables.at(address + 1)).filter(|_| op.flow == Flow::Start);
        Some(Decoded { tables, address, op, behaviour })
    }

    pub fn instruction(self) -> Instruction {
        self.behaviour.map_or(Instruction::Op(self.op), Instruction::Behaviour)
    }

    /// The address after the last byte that the game reads for this instruction.
    pub fn end(self) -> u16 {
        self.address
            + match self.op.flow {
                Flow::Start => {
                    BEHAVIOUR_HEAD + self.behaviour.map_or(0, |each| size_of(each.own_operands()))
                }
                _ => self.op.size(),
            }
    }

    pub fn range(self) -> Range<usize> {
        self.address.into()..self.end().into()
    }

    pub fn operands(self) -> impl Iterator<Item = Read> + use<'a> {
        let mut next = self.address + if self.op.flow == Flow::Start { 2 } else { 1 };
        self.instruction().operands().iter().map(move |operand| {
            let address = next;
            next += operand.kind.size();
            let value = match operand.kind.size() {
                1 => self.tables.at(address).into(),
                _ => self.tables.word_at(address),
            };
            Read { operand, address, value }
        })
    }

    pub fn operand(self, kind: Kind) -> Option<Read> {
        self.operands().find(|read| read.operand.kind == kind)
    }

    pub fn targets(self) -> impl Iterator<Item = u16> + use<'a> {
        self.operands().filter(|read| read.operand.kind == Kind::Target).map(|read| read.value)
    }
}

/// The instructions that these entrypoints lead to, taking every branch and letting every
/// behaviour finish.
pub fn instructions_from(
    tables: &Tables,
    entries: impl IntoIterator<Item = u16>,
) -> BTreeMap<u16, Decoded<'_>> {
    let mut found = BTreeMap::new();
    let mut pending = Vec::from_iter(entries);
    while let Some(address) = pending.pop() {
        if let Some(decoded) = Decoded::at(tables, address)
            && found.insert(address, decoded).is_none()
        {
            pending.extend(decoded.targets());
            pending.extend(decoded.instruction().falls_through().then(|| decoded.end()));
        }
    }
    found
}

/// The behaviours that a sprite's script can start, in the order of their ids.
pub fn behaviours_in_script(tables: &Tables, id: u8) -> Vec<&'static Behaviour> {
    let instructions = instructions_from(tables, [tables.word(tables::SCRIPT_POINTERS, id)]);
    let started =
        instructions.values().filter_map(|each| Some((each.behaviour?.id, each.behaviour?)));
    BTreeMap::from_iter(started).into_values().collect()
}

/// By address: whether the scripts at these entrypoints hold that byte, or read it by mistake.
pub fn script_bytes(tables: &Tables, entries: impl IntoIterator<Item = u16>) -> Vec<bool> {
    let mut starts = Vec::from_iter(entries);
    let mut bytes = vec![false; ADDRESSES];
    let visits =
        flow::trace(tables, starts.iter().map(|&entry| (entry, State::NEW)), |_, visit, next| {
            if tables.at(visit.address) == END {
                bytes[usize::from(visit.address)..usize::from(next)].fill(true);
            }
            true
        });
    starts.extend(visits.iter().map(|visit| visit.address));
    instructions_from(tables, starts).values().for_each(|each| bytes[each.range()].fill(true));
    bytes
}

/// Maps a mirror of RAM, below [`RAM_END`], to its address in the first 2 KiB.
pub fn unmirrored(address: u16) -> u16 {
    if address < RAM_END { address % RAM_SIZE as u16 } else { address }
}
