//! A ROM's banks, decoded ahead of running them. Code in ROM never changes, so each address can say
//! at once how to run what starts there, or that the machine has to look first.

use super::dispatch::{self, Entry};
use faxsprite_cpu::processor::{Access, Instruction, Mode, Op};
use faxsprite_rom::{BANK_SIZE, Bank, Rom};
use std::sync::{Arc, OnceLock};

pub type Entries = [Entry; BANK_SIZE];

/// The most instructions in a lap of a loop that is looked at.
pub const LONGEST_LAP: usize = 16;
const PICTURE_STATUS: u16 = 0x2002;

/// The banks of a ROM, and the instructions in them before which a machine pauses.
pub struct Code {
    rom: Arc<Rom>,
    /// By bank: the indices in it of those instructions.
    watched: Vec<Vec<usize>>,
    /// Most banks never run.
    decoded: [OnceLock<Box<Entries>>; 32],
}

/// Why the machine looks at an instruction before it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It can let interrupts in, or it reaches out of its bank, or it is not in ROM.
    Careful,
    Watched,
    /// It closes a loop that changes no memory, and so may well be waiting.
    Wait,
    /// The same, of a loop that reads the picture unit's status.
    WaitForPicture,
    /// It closes a loop that does nothing but count an index register to zero.
    Count,
}

impl Code {
    pub fn new(rom: Arc<Rom>, watches: impl Fn(u8) -> Vec<usize>) -> Code {
        let watched = (0..rom.bank_count()).map(watches).collect();
        Code { rom, watched, decoded: [const { OnceLock::new() }; 32] }
    }

    pub fn rom(&self) -> &Arc<Rom> {
        &self.rom
    }

    /// A bank's entries, if it has been decoded.
    #[inline]
    pub(super) fn entries(&self, bank: u8) -> Option<&Entries> {
        self.decoded[usize::from(bank % 32)].get().map(|entries| &**entries)
    }

    pub(super) fn decode(&self, number: u8) -> &Entries {
        self.decoded[usize::from(number % 32)].get_or_init(|| {
            let bank = self.rom.bank(number);
            let mut watched = [false; BANK_SIZE];
            self.watched[usize::from(number)].iter().for_each(|&at| watched[at] = true);
            let marks = Vec::from_iter((0..BANK_SIZE).map(|at| mark(bank, &watched, at)));
            let entry = |at: usize| match marks[at] {
                Some(mark) => Entry::marked(mark),
                None => dispatch::longest_run(&bank[at..], |offset| marks[at + offset].is_none()),
            };
            let entries: Box<[Entry]> = (0..BANK_SIZE).map(entry).collect();
            entries.try_into().expect("there is an entry for each byte")
        })
    }
}

/// Where the branch or jump at `address` goes.
pub fn target(instruction: Instruction, operand: u16, address: u16) -> Option<u16> {
    match (instruction.op, instruction.mode) {
        (_, Mode::Relative) => {
            Some(address.wrapping_add(2).wrapping_add_signed((operand as i8).into()))
        }
        (Op::Jmp, Mode::Absolute) => Some(operand),
        _ => None,
    }
}

/// Whether running an instruction again, with the same registers, can only do the same. A call
/// counts as such: it puts the same address on the stack.
pub fn is_idle(instruction: Instruction, operand: u16, mark: Mark) -> bool {
    use Op::*;
    match (instruction.access(), instruction.mode) {
        (Access::Read, Mode::Zero) => true,
        (Access::Read, Mode::Absolute) if operand == PICTURE_STATUS => mark == Mark::WaitForPicture,
        (Access::Read, Mode::Absolute) => matches!(operand, ..0x0100 | 0x0200..0x0800 | 0x6000..),
        (Access::None, Mode::Immediate | Mode::Relative) => true,
        (Access::None, _) => {
            matches!(
                instruction.op,
                Tax | Tay | Txa | Tya | Clc | Sec | Nop | Asl | Lsr | Jsr | Rts
            )
        }
        _ => false,
    }
}

fn mark(bank: &Bank, watched: &[bool], at: usize) -> Option<Mark> {
    let decode = |at: usize| {
        let &[opcode, low, high] = bank[at..].first_chunk()?;
        Some((dispatch::instruction(opcode), u16::from_le_bytes([low, high])))
    };
    if watched[at] {
        return Some(Mark::Watched);
    }
    let Some((closing, operand)) = decode(at) else { return Some(Mark::Careful) };
    if matches!(closing.op, Op::Cli | Op::Plp | Op::Rti | Op::Brk | Op::Jam) {
        return Some(Mark::Careful);
    }
    let mut next = usize::from(target(closing, operand, at as u16)?) % BANK_SIZE;
    let (mut mark, mut back) = (Mark::Wait, None);
    // The way through a lap if no other branch is taken. The machine checks the way that it goes.
    for _ in 0..LONGEST_LAP {
        if next == at {
            return Some(mark);
        }
        let (instruction, operand) = decode(next).filter(|_| !watched[next])?;
        let counts = matches!(instruction.op, Op::Dex | Op::Dey | Op::Inx | Op::Iny);
        if counts && closing.op == Op::Bne && bank[at + 1].cast_signed() == -3 {
            return Some(Mark::Count);
        } else if instruction.mode == Mode::Absolute && operand == PICTURE_STATUS {
            mark = Mark::WaitForPicture;
        }
        next += usize::from(instruction.len());
        match instruction.op {
            _ if !is_idle(instruction, operand, mark) => return None,
            Op::Jsr if back.is_none() => {
                (back, next) = (Some(next), usize::from(operand) % BANK_SIZE)
            }
            Op::Jsr | Op::Rts => next = back.take().filter(|_| instruction.op == Op::Rts)?,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The mark of a loop's last instruction, of two bytes. A routine that reads follows the loop.
    fn mark_of(code: &[u8]) -> Option<Mark> {
        let mut bank = [0; BANK_SIZE];
        bank[0x100..][..code.len()].copy_from_slice(code);
        bank[0x200..][..3].copy_from_slice(&[0xA5, 0x10, 0x60]);
        mark(&bank, &[false; BANK_SIZE], 0x100 + code.len() - 2)
    }

    #[test]
    fn loops_are_told_by_what_they_do() {
        assert_eq!(mark_of(&[0xA5, 0x10, 0xF0, 0xFC]), Some(Mark::Wait));
        assert_eq!(mark_of(&[0x20, 0x00, 0xC2, 0xF0, 0xFB]), Some(Mark::Wait));
        assert_eq!(mark_of(&[0x2C, 0x02, 0x20, 0x50, 0xFB]), Some(Mark::WaitForPicture));
        assert_eq!(mark_of(&[0x88, 0xD0, 0xFD]), Some(Mark::Count));
        // One that writes, one that reads a controller, and one that searches a table.
        assert_eq!(mark_of(&[0xE6, 0x10, 0xD0, 0xFC]), None);
        assert_eq!(mark_of(&[0xAD, 0x16, 0x40, 0xD0, 0xFB]), None);
        assert_eq!(mark_of(&[0xE8, 0xDD, 0x00, 0x03, 0xD0, 0xFA]), None);
    }
}
