//! The console's processor: a 6502 with no decimal arithmetic. It counts cycles.
//!
//! It is generic over its [`Bus`], so that each use pays only for what it looks at.

mod execute;
mod instruction;
#[cfg(test)]
mod tests;

pub(crate) use instruction::{Access, Instruction, Mode, Op};

pub(crate) const STACK_PAGE: u16 = 0x0100;

/// What the processor is wired to.
pub(crate) trait Bus {
    /// The three bytes from `address` on, the first lowest. The top byte is ignored.
    fn fetch(&mut self, address: u16) -> u32;

    fn read(&mut self, address: u16) -> u8;

    /// `by` is the address of the instruction that writes.
    fn write(&mut self, address: u16, value: u8, by: u16);

    /// Whether [`Processor::run`] returns before the instruction at `address`.
    fn stops_at(&self, address: u16) -> bool;

    /// Sees each instruction before it has any effect, and may refuse it.
    #[inline(always)]
    fn admits(&mut self, _step: Attempt) -> bool {
        true
    }
}

/// An instruction that is about to run.
#[derive(Clone, Copy)]
#[expect(dead_code)]
pub(crate) struct Attempt {
    pub instruction: Instruction,
    pub at: u16,
    /// The address that it reads or writes, if it does.
    pub address: u16,
    /// Where an indirect mode found that address.
    pub pointer: u16,
    pub stack: u8,
}

/// Why [`Processor::run`] has returned. The program counter is at an instruction that has not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Stopped,
    OutOfTime,
    Jammed,
    Refused,
}

/// The bits of the status register.
pub(crate) mod flag {
    pub const CARRY: u8 = 0x01;
    pub const ZERO: u8 = 0x02;
    pub const NO_INTERRUPTS: u8 = 0x04;
    pub const DECIMAL: u8 = 0x08;
    /// Set in every copy that an instruction pushes.
    pub const PUSHED: u8 = 0x30;
    pub const OVERFLOW: u8 = 0x40;
    pub const NEGATIVE: u8 = 0x80;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Processor {
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub stack: u8,
    pub pc: u16,
    pub cycles: u32,
    carry: bool,
    /// The last result, from which two flags follow when asked for: zero if the low byte is 0, and
    /// negative if bit 7 or bit 8 is set.
    result: u16,
    /// The flags that rarely change, in their places.
    other_flags: u8,
}

impl Processor {
    /// With an empty stack, and its other registers and flags clear.
    pub fn at(pc: u16) -> Processor {
        let mut processor = Processor {
            a: 0,
            x: 0,
            y: 0,
            stack: 0xFF,
            pc,
            cycles: 0,
            carry: false,
            result: 0,
            other_flags: 0,
        };
        processor.set_status(flag::NO_INTERRUPTS);
        processor
    }

    /// Runs at least one instruction, and goes on until the bus stops it or `cycles` reaches
    /// `deadline`.
    #[inline(never)]
    pub fn run(&mut self, bus: &mut impl Bus, deadline: u32) -> Halt {
        // A local copy lives in the host's registers.
        let mut local = *self;
        let halt = loop {
            if let Err(halt) = local.step(bus) {
                break halt;
            }
            if bus.stops_at(local.pc) {
                break Halt::Stopped;
            }
            if local.cycles >= deadline {
                break Halt::OutOfTime;
            }
        };
        *self = local;
        halt
    }

    #[inline(always)]
    fn step(&mut self, bus: &mut impl Bus) -> Result<(), Halt> {
        let bytes = bus.fetch(self.pc);
        let operand = (bytes >> 8) as u16;
        // An arm for each opcode, in which the compiler folds `execute` down to that instruction.
        macro_rules! dispatch {
            ($($high:literal)*) => {
                dispatch!(@arms $($high: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15;)*)
            };
            (@arms $($high:literal: $($low:literal)*;)*) => {
                match bytes as u8 {
                    $($(<Opcode<$high, $low>>::BYTE => {
                        self.execute(bus, <Opcode<$high, $low>>::INSTRUCTION, operand)
                    })*)*
                }
            };
        }
        dispatch!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    }

    /// The status register, as an instruction pushes it.
    #[inline(always)]
    pub fn status(&self) -> u8 {
        let bit = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
        bit(self.carry, flag::CARRY)
            | bit(self.is_zero(), flag::ZERO)
            | bit(self.is_negative(), flag::NEGATIVE)
            | self.other_flags
            | flag::PUSHED
    }

    #[inline(always)]
    pub fn set_status(&mut self, status: u8) {
        self.carry = status & flag::CARRY != 0;
        self.result = u16::from(status & flag::NEGATIVE) << 1 | u16::from(!status & flag::ZERO);
        self.other_flags = status & (flag::NO_INTERRUPTS | flag::DECIMAL | flag::OVERFLOW);
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        self.result as u8 == 0
    }

    #[inline(always)]
    fn is_negative(&self) -> bool {
        self.result & 0x180 != 0
    }

    /// Calls a routine, which will return to the present program counter.
    #[inline(always)]
    pub fn call(&mut self, bus: &mut impl Bus, routine: u16) {
        self.push_word(bus, self.pc.wrapping_sub(1));
        self.pc = routine;
    }

    /// Enters the handler that `vector` points at, with `status` as the flags that it pushes.
    #[inline(always)]
    pub fn interrupt(&mut self, bus: &mut impl Bus, vector: u16, status: u8) {
        self.push_word(bus, self.pc);
        self.push(bus, status);
        self.other_flags |= flag::NO_INTERRUPTS;
        self.pc = u16::from_le_bytes([bus.read(vector), bus.read(vector + 1)]);
    }

    /// Returns from the running routine.
    #[inline(always)]
    pub fn leave(&mut self, bus: &mut impl Bus) {
        self.pc = self.pull_word(bus).wrapping_add(1);
    }

    #[inline(always)]
    fn push(&mut self, bus: &mut impl Bus, value: u8) {
        bus.write(STACK_PAGE | u16::from(self.stack), value, self.pc);
        self.stack = self.stack.wrapping_sub(1);
    }

    #[inline(always)]
    fn push_word(&mut self, bus: &mut impl Bus, word: u16) {
        self.push(bus, (word >> 8) as u8);
        self.push(bus, word as u8);
    }

    #[inline(always)]
    fn pull(&mut self, bus: &mut impl Bus) -> u8 {
        self.stack = self.stack.wrapping_add(1);
        bus.read(STACK_PAGE | u16::from(self.stack))
    }

    #[inline(always)]
    fn pull_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.pull(bus), self.pull(bus)])
    }
}

/// An opcode by its two hexadecimal digits, so that a macro can name all 256 as patterns.
struct Opcode<const HIGH: u8, const LOW: u8>;

impl<const HIGH: u8, const LOW: u8> Opcode<HIGH, LOW> {
    const BYTE: u8 = HIGH << 4 | LOW;
    const INSTRUCTION: Instruction = Instruction::decode(Self::BYTE);
}
