//! From an opcode to its code. Each has an arm of its own, in which the compiler folds
//! `execute` down to that one instruction.

use super::{Bus, Halt, Instruction, Processor};

impl Processor {
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        bus: &mut impl Bus,
        bytes: u32,
        deadline: u32,
    ) -> Result<(), Halt> {
        let (opcode, operand) = (bytes as u8, (bytes >> 8) as u16);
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

/// An opcode by its two hexadecimal digits, so that a macro can name all 256 as patterns.
struct Opcode<const HIGH: u8, const LOW: u8>;

impl<const HIGH: u8, const LOW: u8> Opcode<HIGH, LOW> {
    const BYTE: u8 = HIGH << 4 | LOW;
    const INSTRUCTION: Instruction = Instruction::decode(Self::BYTE);
}
