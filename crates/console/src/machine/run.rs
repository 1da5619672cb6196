//! What happens between instructions: interrupts, transfers, and passing over loops that wait.

use super::bus::{Pins, Wiring};
use super::code::{self, LONGEST_LAP, Mark};
use super::dispatch::{self, Entry};
use super::{Cycle, NEVER};
use faxsprite_cpu::processor::{Bus, Mode, Op, Processor};
use faxsprite_engine::Ram;

const NMI_VECTOR: u16 = 0xFFFA;
const IRQ_VECTOR: u16 = 0xFFFE;
/// The opcode whose cycles an interrupt shares, and the bit that tells the two apart on the stack.
const BREAK: u8 = 0x00;
const BREAK_FLAG: u8 = 0x10;
pub const INTERRUPT_CYCLES: u32 = 7;
const LONGEST_INSTRUCTION: Cycle = 8;

/// A machine while it runs.
pub struct Run<'a> {
    pub processor: &'a mut Processor,
    pub has_waited: &'a mut bool,
    pub ram: &'a mut Ram,
    pub wiring: Wiring<'a>,
}

impl Run<'_> {
    #[inline]
    pub fn now(&self) -> Cycle {
        self.wiring.devices.epoch + Cycle::from(self.processor.cycles)
    }

    /// Runs at least one instruction, and then any interrupt that is due. Says whether it could.
    #[inline]
    pub fn go_on(&mut self, mark: Option<Mark>) -> bool {
        let (opcode, operand) = self.fetch();
        let instruction = dispatch::instruction(opcode);
        if instruction.op == Op::Jam {
            return false;
        }
        self.begin(opcode);
        if opcode == BREAK {
            self.processor.pc = self.processor.pc.wrapping_add(2);
            self.interrupt(self.processor.status());
            return true;
        }
        let devices = &*self.wiring.devices;
        let mut ignores_irq = self.processor.ignores_irq();
        let irq_at = if ignores_irq { NEVER } else { devices.apu.irq_at() };
        // What the sound unit asks for depends on the cycle within an instruction, so those near it
        // run alone.
        let careful_from = irq_at.min(devices.apu.fetch_at()).saturating_sub(LONGEST_INSTRUCTION);
        let due = devices.ppu.event_at.min(devices.ppu.nmi_at).min(careful_from);
        let lets_irq_in = matches!(instruction.op, Op::Cli | Op::Plp | Op::Rti);
        let deadline = if lets_irq_in { 0 } else { due.saturating_sub(devices.epoch) as u32 };
        match mark {
            Some(Mark::Count) => self.pass_over_count(deadline),
            Some(mark @ (Mark::Wait | Mark::WaitForPicture)) => {
                let start = code::target(instruction, operand, self.processor.pc);
                self.pass_over_wait(mark, start, deadline);
            }
            _ => self.run_until(Entry::single(opcode, operand), deadline),
        }

        // A branch that is taken within its page looks for an interrupt a cycle earlier.
        let is_short =
            instruction.mode == Mode::Relative && self.processor.cycles == self.wiring.start + 3;
        self.finish();
        if instruction.op == Op::Rti {
            ignores_irq = self.processor.ignores_irq();
            let (now, devices) = (self.now(), &mut *self.wiring.devices);
            devices.handler_cycles += devices.handler_since.take().map_or(0, |since| now - since);
        }
        let (now, devices) = (self.now(), &*self.wiring.devices);
        let takes_irq = !ignores_irq && devices.apu.has_asked(now - Cycle::from(is_short));
        if takes_irq || devices.ppu.nmi_at < now {
            self.begin(BREAK);
            self.interrupt(self.processor.status() & !BREAK_FLAG);
        }
        true
    }

    /// Runs a lap of the loop that the next instruction closes, and skips the laps that can only
    /// repeat it.
    fn pass_over_wait(&mut self, mark: Mark, start: Option<u16>, deadline: u32) {
        let before = *self.processor;
        let mut until = deadline;
        if mark == Mark::WaitForPicture && deadline > before.cycles {
            let (now, devices) = (self.now(), &mut *self.wiring.devices);
            let change = devices.ppu.status_changes_at(now).saturating_sub(devices.epoch);
            until = until.min(change as u32);
        }
        self.step();
        if Some(self.processor.pc) != start {
            return;
        }
        for _ in 0..LONGEST_LAP {
            if self.processor.pc == before.pc || self.processor.cycles >= deadline {
                break;
            }
            let (opcode, operand) = self.fetch();
            let instruction = dispatch::instruction(opcode);
            let leaves = instruction.op == Op::Rts && self.processor.stack == before.stack;
            let is_watched = self.wiring.entry(self.processor.pc).mark() == Some(Mark::Watched);
            if leaves || is_watched || !code::is_idle(instruction, operand, mark) {
                return;
            }
            self.run_until(Entry::single(opcode, operand), 0);
        }
        if self.processor.has_registers_of(&before) {
            let (cycles, lap) = (self.processor.cycles, self.processor.cycles - before.cycles);
            self.processor.cycles += until.saturating_sub(cycles + 1) / lap * lap;
            *self.has_waited |= mark == Mark::Wait;
        }
    }

    /// The same for a loop that only counts. The last count is run, and sets the flags.
    fn pass_over_count(&mut self, deadline: u32) {
        let before = *self.processor;
        self.step();
        if self.processor.pc != before.pc.wrapping_sub(1) || self.processor.cycles >= deadline {
            return;
        }
        let counting = dispatch::instruction(self.fetch().0);
        let (op, processor) = (counting.op, &mut *self.processor);
        let lap = processor.cycles - before.cycles + counting.cycles();
        let index =
            if matches!(op, Op::Dex | Op::Inx) { &mut processor.x } else { &mut processor.y };
        let counts_down = matches!(op, Op::Dex | Op::Dey);
        let left = if counts_down { index.wrapping_sub(1) } else { !*index };
        let laps = u32::from(left).min((deadline - processor.cycles - 1) / lap);
        *index = index.wrapping_add(if counts_down { laps.wrapping_neg() } else { laps } as u8);
        processor.cycles += laps * lap;
        self.step();
    }

    #[inline]
    fn fetch(&mut self) -> (u8, u16) {
        let bytes = Pins { ram: self.ram, wiring: &mut self.wiring }.fetch(self.processor.pc);
        (bytes as u8, (bytes >> 8) as u16)
    }

    #[inline]
    fn step(&mut self) {
        let (opcode, operand) = self.fetch();
        self.run_until(Entry::single(opcode, operand), 0);
    }

    #[inline]
    fn run_until(&mut self, first: Entry, deadline: u32) {
        self.wiring.deadline = deadline;
        dispatch::run(self.processor, self.ram, &mut self.wiring, first);
    }

    /// A copy to the sprite list halts the first cycle after the instruction that asked for it.
    #[inline]
    fn begin(&mut self, opcode: u8) {
        if let Some(page) = self.wiring.devices.sprite_page.take() {
            let mut pins = Pins { ram: self.ram, wiring: &mut self.wiring };
            let bytes = match pins.ram.0.as_chunks().0.get(usize::from(page)) {
                Some(&bytes) => bytes,
                None => std::array::from_fn(|at| pins.read(u16::from(page) << 8 | at as u16)),
            };
            let now = self.now();
            self.processor.cycles += self.wiring.copy_sprites(&bytes, now);
        }
        (self.wiring.opcode, self.wiring.start) = (opcode, self.processor.cycles);
    }

    /// Adds the cycles for which a sample halted the instruction, and lets the picture unit be heard.
    #[inline]
    fn finish(&mut self) {
        if self.wiring.devices.apu.fetch_at() < self.now() + Cycle::from(self.wiring.halted) {
            self.wiring.halt_for_sample(self.processor.cycles, None);
        }
        self.processor.cycles += std::mem::take(&mut self.wiring.halted);
        let (now, ppu) = (self.now(), &mut self.wiring.devices.ppu);
        if ppu.event_at <= now {
            ppu.catch_up(now);
        }
    }

    /// The picture unit's interrupt takes over any other that has not yet picked its vector.
    fn interrupt(&mut self, status: u8) {
        /// The cycles after that choice.
        const LAST_CYCLES: u32 = 3;

        self.wiring.devices.handler_since = Some(self.now());
        self.processor.cycles += INTERRUPT_CYCLES - LAST_CYCLES;
        self.wiring.halt_for_sample(self.processor.cycles, None);
        let choice = self.now() + Cycle::from(self.wiring.halted);
        self.processor.cycles += LAST_CYCLES;
        self.finish();
        let is_nmi = self.wiring.devices.ppu.nmi_at <= choice;
        if is_nmi {
            self.wiring.devices.ppu.nmi_at = NEVER;
        }
        let mut pins = Pins { ram: self.ram, wiring: &mut self.wiring };
        self.processor.interrupt(&mut pins, if is_nmi { NMI_VECTOR } else { IRQ_VECTOR }, status);
    }
}
