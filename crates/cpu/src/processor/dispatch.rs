//! From an opcode to its code. Each has an arm of its own, in which the compiler folds
//! `execute` down to that one instruction.

use super::{Bus, Halt, Instruction, Processor};

/// The opcodes that make up nine tenths of a frame. Comparisons pick these, since a processor
/// predicts a few of those better than one jump through a table.
const COMMON: [u8; 39] = [
    0xA5, 0x85, 0xA9, 0xD0, 0xC8, 0xAD, 0x8D, 0x20, 0x60, 0x29, 0xF0, 0x4A, 0xC9, 0x69, 0x18, 0xBD,
    0x9D, 0x0A, 0xB1, 0xA8, 0xE8, 0x10, 0x30, 0x65, 0xAE, 0x48, 0x68, 0x90, 0xB0, 0xAA, 0x4C, 0x99,
    0xE6, 0xC6, 0xA6, 0x98, 0x7D, 0xA0, 0xB9,
];

/// By opcode: its place in [`COMMON`], or the place after the last.
const RANKS: [u8; 256] = {
    let (mut ranks, mut rank) = ([COMMON.len() as u8; 256], 0);
    while rank < COMMON.len() {
        ranks[COMMON[rank] as usize] = rank as u8;
        rank += 1;
    }
    ranks
};

impl Processor {
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        bus: &mut impl Bus,
        bytes: u32,
        deadline: u32,
    ) -> Result<(), Halt> {
        let (opcode, operand) = (bytes as u8, (bytes >> 8) as u16);
        let rank = usize::from(RANKS[usize::from(opcode)]);
        // Runs the instruction if its rank is from `first` on, and below `first` plus all the halves.
        macro_rules! by_rank {
            ($first:expr;) => {
                if let Some(instruction) = const { ranked($first) } {
                    return self.execute_before(bus, instruction, operand, deadline);
                }
            };
            ($first:expr; $half:literal $($rest:literal)*) => {
                if rank < $first + $half {
                    by_rank!($first; $($rest)*);
                } else {
                    by_rank!($first + $half; $($rest)*);
                }
            };
        }
        if rank < 8 {
            by_rank!(0; 4 2 1);
        } else {
            by_rank!(8; 16 8 4 2 1);
        }
        macro_rules! by_opcode {
            ($($high:literal)*) => {
                by_opcode!(@arms $($high: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15;)*)
            };
            (@arms $($high:literal: $($low:literal)*;)*) => {
                match opcode {
                    $($(<Opcode<$high, $low>>::BYTE => {
                        self.execute_before(bus, <Opcode<$high, $low>>::INSTRUCTION, operand, deadline)
                    })*)*
                }
            };
        }
        by_opcode!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    }

    /// Every loop has a jump or a branch, so only those look at the time.
    #[inline(always)]
    fn execute_before(
        &mut self,
        bus: &mut impl Bus,
        instruction: Instruction,
        operand: u16,
        deadline: u32,
    ) -> Result<(), Halt> {
        if instruction.jumps() && self.cycles >= deadline {
            return Err(Halt::OutOfTime);
        }
        self.execute(bus, instruction, operand)
    }
}

const fn ranked(rank: usize) -> Option<Instruction> {
    if rank < COMMON.len() { Some(Instruction::decode(COMMON[rank])) } else { None }
}

/// An opcode by its two hexadecimal digits, so that a macro can name all 256 as patterns.
struct Opcode<const HIGH: u8, const LOW: u8>;

impl<const HIGH: u8, const LOW: u8> Opcode<HIGH, LOW> {
    const BYTE: u8 = HIGH << 4 | LOW;
    const INSTRUCTION: Instruction = Instruction::decode(Self::BYTE);
}
