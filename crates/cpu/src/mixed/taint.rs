//! Taint tracking: follows the values that native parts may have left other than the original would.
//!
//! A tainted value may be copied and computed with, as a hack does when it saves the registers. It
//! may not decide a branch or an address, nor be stored outside the working memory.

use super::flow::{self, Flow};
use super::hand_over;
use super::plan::{Plan, Planned, Scratch};
use crate::board::RAM_END;
use crate::hooks::Hook;
use crate::machine::{Machine, Probe, Then};
use crate::processor::{Access, Attempt, Mode, Op};
use faxsprite_engine::Fault;

pub(super) struct Taint<'a> {
    pub plan: &'a Plan,
    scratch: &'a Scratch,
    /// By their numbers, the parts that this attempt leaves to the 6502.
    pub declined: u128,
    pub registers: u8,
    /// By their bits in the plan, the bytes of working memory.
    memory: [u64; 2],
    /// By place on the stack: the tainted flags in what was pushed there, or all for another byte.
    pushed: [u8; 256],
    last_native: Option<u8>,
    /// The tainted working memory that was read after that part.
    read_since: u128,
    has_refused: bool,
}

impl<'a> Taint<'a> {
    #[inline]
    pub fn new(plan: &'a Plan, declined: u128) -> Taint<'a> {
        // No write ever clears the stack's bit, so each access takes the careful way.
        let memory = [1 << Scratch::STACK, 0];
        Taint {
            plan,
            scratch: &plan.scratch,
            declined,
            registers: 0,
            memory,
            pushed: [0; 256],
            last_native: None,
            read_since: 0,
            has_refused: false,
        }
    }

    /// The parts whose leftovers an instruction may have been about to act on.
    pub fn culprits(&self) -> u128 {
        match self.last_native {
            _ if !self.has_refused => 0,
            _ if self.read_since != 0 => self.plan.writers_of(self.read_since),
            last => last.map_or(0, |number| 1 << number),
        }
    }

    #[inline]
    pub fn covers(&self, registers: u8, memory: u128) -> bool {
        self.registers & registers != 0 || self.memory() & memory != 0
    }

    /// Whether it covers the address that a return would take from the stack.
    #[inline(always)]
    pub fn covers_return(&self, stack: u8) -> bool {
        [1, 2].iter().any(|&depth| self.pushed[usize::from(stack.wrapping_add(depth))] != 0)
    }

    #[inline(always)]
    pub fn note_call(&mut self, stack: u8) {
        for depth in [0, 1] {
            self.pushed[usize::from(stack.wrapping_sub(depth))] = 0;
        }
    }

    /// Takes note of a native part, which taints what it clobbers and cleans its outputs.
    #[inline]
    pub fn after_native(&mut self, part: &Planned, clean_registers: u8) {
        let memory = (self.memory() | part.clobbers) & !part.outputs;
        (self.last_native, self.read_since) = (Some(part.number), 0);
        (self.registers, self.memory) =
            (flow::ALL & !clean_registers, [memory as u64, (memory >> 64) as u64]);
    }

    #[cold]
    pub fn refuse(&mut self) -> bool {
        self.has_refused = true;
        false
    }

    #[inline]
    fn memory(&self) -> u128 {
        u128::from(self.memory[0]) | u128::from(self.memory[1]) << 64
    }

    #[inline(always)]
    fn bit(&self, address: u16) -> u8 {
        if address < RAM_END { self.scratch.bit(address) } else { Scratch::NONE }
    }

    #[inline(always)]
    fn is_tainted(&mut self, address: u16, attempt: Attempt) -> bool {
        let bit = self.bit(address);
        self.memory[usize::from(bit / 64 % 2)] >> (bit % 64) & 1 != 0
            && self.is_tainted_after_all(bit, address, attempt.stack)
    }

    #[cold]
    #[inline(never)]
    fn is_tainted_after_all(&mut self, bit: u8, address: u16, stack: u8) -> bool {
        match bit {
            Scratch::STACK if address as u8 > stack => self.pushed[usize::from(address as u8)] != 0,
            Scratch::STACK => self.last_native.is_some(),
            _ => {
                self.read_since |= 1 << bit;
                true
            }
        }
    }

    /// Notes a store, and says whether it is allowed.
    #[inline(always)]
    pub fn store(&mut self, address: u16, is_tainted: bool) -> bool {
        let bit = self.bit(address);
        if is_tainted || matches!(bit, Scratch::STACK | Scratch::PICTURE) {
            return self.store_carefully(bit, address, is_tainted);
        }
        self.memory[usize::from(bit / 64 % 2)] &= !(1 << (bit % 64));
        true
    }

    #[cold]
    #[inline(never)]
    fn store_carefully(&mut self, bit: u8, address: u16, is_tainted: bool) -> bool {
        if is_tainted && !self.plan.is_working_memory(bit) {
            return self.refuse();
        }
        if bit == Scratch::STACK {
            self.pushed[usize::from(address as u8)] = if is_tainted { flow::FLAGS } else { 0 };
        } else if is_tainted {
            self.memory[usize::from(bit / 64)] |= 1 << (bit % 64);
        }
        true
    }

    #[inline(always)]
    fn on_stack(&mut self, attempt: Attempt, depth: i8) -> &mut u8 {
        &mut self.pushed[usize::from(attempt.stack.wrapping_add_signed(depth))]
    }
}

impl Probe for Taint<'_> {
    #[inline(always)]
    fn admits(&mut self, attempt: Attempt) -> bool {
        let Attempt { instruction, address, pointer, .. } = attempt;
        let (flow, access) = (Flow::of(instruction), instruction.access());
        let has_pointer =
            matches!(instruction.mode, Mode::Indirect | Mode::IndirectX | Mode::IndirectY);
        let second = pointer & 0xFF00 | pointer.wrapping_add(1) & 0x00FF;
        if self.registers & flow.control != 0
            || has_pointer
                && (self.is_tainted(pointer, attempt) || self.is_tainted(second, attempt))
        {
            return self.refuse();
        }
        let mut is_tainted = self.registers & flow.sources != 0
            || matches!(access, Access::Read | Access::Modify) && self.is_tainted(address, attempt);
        match instruction.op {
            Op::Pha => *self.on_stack(attempt, 0) = if is_tainted { flow::FLAGS } else { 0 },
            Op::Php => *self.on_stack(attempt, 0) = self.registers & flow::FLAGS,
            Op::Pla => is_tainted = *self.on_stack(attempt, 1) != 0,
            Op::Plp => {
                self.registers = self.registers & !flow::FLAGS | *self.on_stack(attempt, 1);
                return true;
            }
            Op::Jsr => self.note_call(attempt.stack),
            Op::Rts if self.covers_return(attempt.stack) => return self.refuse(),
            // These can bring back what native parts never left below the top of the stack.
            Op::Txs | Op::Las | Op::Rti | Op::Brk => return false,
            _ => {}
        }
        self.registers &= !flow.targets;
        if is_tainted {
            self.registers |= flow.targets;
        }
        !matches!(access, Access::Write | Access::Modify) || self.store(address, is_tainted)
    }

    #[inline(always)]
    fn at_hook(machine: &mut Machine<'_, Self>, hook: Hook) -> Result<Then, Fault> {
        hand_over::at_hook(machine, hook)
    }
}
