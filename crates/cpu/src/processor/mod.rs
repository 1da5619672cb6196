//! The console's processor: a 6502 with no decimal arithmetic. It counts cycles.
//!
//! It is generic over its [`Bus`], so that each use pays only for what it looks at.

mod dispatch;
mod execute;
#[cfg(test)]
mod tests;

pub use faxsprite_rom::code::instruction::{Access, Instruction, Mode, Op};

pub const STACK_PAGE: u16 = 0x0100;

/// What the processor is wired to.
pub trait Bus {
    /// The three bytes from `address` on, the first lowest. The top byte is ignored.
    fn fetch(&mut self, address: u16) -> u32;

    fn read(&mut self, address: u16) -> u8;

    /// `by` is the address of the instruction that writes.
    fn write(&mut self, address: u16, value: u8, by: u16);

    /// As `read`, for an instruction's operand. `cycle` is the one in which the read happens.
    #[inline(always)]
    fn read_at(&mut self, address: u16, _cycle: u32) -> u8 {
        self.read(address)
    }

    /// As `write`, for an instruction's result.
    #[inline(always)]
    fn write_at(&mut self, address: u16, value: u8, by: u16, _cycle: u32) {
        self.write(address, value, by);
    }

    /// The read of an indexed address before its carry is added. Only a register notices it.
    #[inline(always)]
    fn dummy_read(&mut self, _address: u16, _cycle: u32) {}

    /// The write of the old value by an instruction that modifies a byte.
    #[inline(always)]
    fn dummy_write(&mut self, _address: u16, _value: u8, _by: u16, _cycle: u32) {}

    /// Whether [`Processor::run`] returns before the instruction at `address`.
    #[inline(always)]
    fn stops_at(&self, _address: u16) -> bool {
        false
    }

    /// As `fetch`, unless it `stops_at` the address.
    #[inline(always)]
    fn fetch_next(&mut self, address: u16) -> Option<u32> {
        (!self.stops_at(address)).then(|| self.fetch(address))
    }

    /// Sees each instruction before it has any effect, and may refuse it.
    #[inline(always)]
    fn admits(&mut self, _step: Attempt) -> bool {
        true
    }
}

/// An instruction that is about to run.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub instruction: Instruction,
    /// The address that it reads or writes, if it does.
    pub address: u16,
    /// Where an indirect mode found that address.
    pub pointer: u16,
    pub stack: u8,
}

/// Why [`Processor::run`] has returned. The program counter is at an instruction that has not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    OutOfTime,
    Jammed,
    Refused,
}

/// The bits of the status register.
pub mod flag {
    pub const CARRY: u8 = 0x01;
    pub const ZERO: u8 = 0x02;
    pub const NO_INTERRUPTS: u8 = 0x04;
    pub const DECIMAL: u8 = 0x08;
    /// Set in every copy that an instruction pushes.
    pub const PUSHED: u8 = 0x30;
    pub const OVERFLOW: u8 = 0x40;
    pub const NEGATIVE: u8 = 0x80;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Processor {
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

    /// Runs the next instruction even if the bus stops at it, and goes on up to one that it stops
    /// at. Once `cycles` has reached `deadline`, it runs no jump or branch.
    #[inline(never)]
    pub fn run(&mut self, bus: &mut impl Bus, deadline: u32) -> Halt {
        // A local copy lives in the host's registers.
        let mut local = *self;
        let mut bytes = bus.fetch(local.pc);
        let halt = loop {
            if let Err(halt) = local.step(bus, bytes, deadline) {
                break halt;
            }
            let Some(next) = bus.fetch_next(local.pc) else { break Halt::Stopped };
            bytes = next;
        };
        *self = local;
        halt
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

    /// Whether the two differ in nothing but their count of cycles.
    pub fn has_registers_of(&self, other: &Processor) -> bool {
        *self == Processor { cycles: self.cycles, ..*other }
    }

    #[inline(always)]
    pub fn ignores_irq(&self) -> bool {
        self.other_flags & flag::NO_INTERRUPTS != 0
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
