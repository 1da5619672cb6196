//! Splits bytes into instructions, and leaves as `.byte` what would not assemble back the same.

use crate::bytecode::{Decoded, Read, instructions_from, size_of};
use crate::language::{CONSTANTS, Instruction};
use crate::link::REGION_1;
use faxsprite_engine::data::Tables;
use faxsprite_engine::isa::{END, Flow, Kind};
use faxsprite_rom::space::ADDRESSES;

/// An instruction, or one bare byte.
pub struct Line<'a> {
    pub address: u16,
    pub instruction: Option<Decoded<'a>>,
    /// The game can start an instruction here.
    pub is_reached: bool,
}

impl Line<'_> {
    /// The address after the bytes that its source gives.
    pub fn end(&self) -> usize {
        usize::from(self.address)
            + self.instruction.map_or(1, |each| written_size(each.instruction()))
    }
}

fn written_size(instruction: Instruction) -> usize {
    instruction.opcode().len() + usize::from(size_of(instruction.operands()))
}

pub fn sweep<'a>(tables: &'a Tables, entries: &[(u8, u16)], wanted: &[bool]) -> Vec<Line<'a>> {
    let starts = instructions_from(tables, entries.iter().map(|&(_, address)| address));
    let is_start = |address: usize| starts.contains_key(&(address as u16));
    let mut lines: Vec<Line<'a>> = Vec::new();
    let mut is_line = vec![false; ADDRESSES];
    // The first byte that the last instruction does not read.
    let mut unread = 0;
    for address in (0..ADDRESSES).filter(|&address| wanted[address]) {
        if lines.last().is_some_and(|line| address < line.end()) {
            continue;
        }
        let is_reached = is_start(address);
        let instruction = Decoded::at(tables, address as u16).filter(|&decoded| {
            let mut rest = decoded.range().skip(1);
            address >= unread
                && rest.all(|inside| {
                    wanted[inside]
                        && !is_start(inside)
                        && inside != REGION_1.end
                        && inside != REGION_1.start
                })
                && is_spelt_as_usual(tables, decoded)
                && (is_reached || is_plausible(tables, decoded))
        });
        unread = instruction.map_or(unread, |decoded| decoded.range().end);
        is_line[address] = true;
        lines.push(Line { address: address as u16, instruction, is_reached });
    }
    // A target needs a line for its label.
    let split = lines.into_iter().flat_map(|line| match line.instruction {
        Some(decoded) if decoded.targets().any(|target| !is_line[usize::from(target)]) => {
            let byte = |address| Line {
                address,
                instruction: None,
                is_reached: starts.contains_key(&address),
            };
            (decoded.address..decoded.end()).map(byte).collect()
        }
        _ => vec![line],
    });
    split.collect()
}

/// Whether a test may leave this label out, since it is that of the next line.
pub fn falls_through(decoded: Decoded<'_>, target: Read) -> bool {
    let next = decoded.end();
    let is_needed = target.operand.name == "true" && decoded.targets().all(|each| each == next);
    decoded.op.flow == Flow::Branch
        && target.value == next
        && !is_needed
        && ![REGION_1.start, REGION_1.end].contains(&next.into())
}

/// Whether a mnemonic can give these bytes. It cannot set the top bits that the game ignores.
fn is_spelt_as_usual(tables: &Tables, decoded: Decoded<'_>) -> bool {
    let mut opcode = (decoded.address..).zip(decoded.instruction().opcode());
    opcode.all(|(address, byte)| tables.at(address) == byte)
        && decoded
            .operand(Kind::Sprite)
            .is_none_or(|read| tables.ids().any(|id| read.value == u16::from(id)))
        && decoded.operand(Kind::Pace).is_none_or(|read| (1..0x80).contains(&read.value))
        && (decoded.op.flow != Flow::Start || decoded.behaviour.is_some())
}

/// Whether bytes that never run look like code, not like padding or data.
fn is_plausible(tables: &Tables, decoded: Decoded<'_>) -> bool {
    let is_padding = decoded.op.byte == END && tables.at(decoded.address - 1) == END;
    !is_padding
        && decoded.operands().all(|Read { operand, value, .. }| match operand.kind.choices() {
            Some(count) => value < count.into(),
            None => {
                operand.kind != Kind::Ram
                    || CONSTANTS.iter().any(|each| each.kind == Kind::Ram && each.value == value)
            }
        })
}
