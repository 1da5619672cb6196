//! One span of the original's code, instruction by instruction.

use crate::bus::{Bus, Mapper};
use crate::hooks::{Hook, Report};
use crate::{Cpu, Instruments};
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{BANK, CURRENT_SLOT, SCRIPT_CURSOR};
use faxsprite_engine::screen::ENGINE_BANK;
use faxsprite_engine::{Cause, Event, Fault, GameData, Mode, Ram, Sink, Slot, Span, Step};
use mos6502::cpu::{CPU, WaitState};
use mos6502::instruction::Nmos6502;
use mos6502::registers::{StackPointer, Status};

const SPRITE_PASS: u16 = 0x8000;
/// Where the main loop goes on after the sprite pass.
const AFTER_SPRITE_PASS: u16 = 0xDB68;
const WHOLE_FRAME: u16 = 0xDB50;
const STACK_PAGE: u16 = 0x0100;
/// The stack pointer of the main loop.
const EMPTY_STACK: u8 = 0xFF;
/// How far the picture unit has read its queue, and how far the game has filled it.
const QUEUE_READ: Byte = Byte(0x001F);
const QUEUE_FILLED: Byte = Byte(0x0020);
/// What follows a far call to the dialogue routine: its bank, and its address less one.
pub(crate) const DIALOGUE: [u8; 3] = [0x0C, 0x41, 0x82];
/// More than eight scripts take that each run up to the limit of opcodes.
const INSTRUCTION_LIMIT: u32 = 20_000_000;

pub(crate) fn entry(span: Span) -> u16 {
    match span {
        Span::SpritePass => SPRITE_PASS,
        Span::WholeFrame => WHOLE_FRAME,
    }
}

/// What follows a hook.
enum Then {
    Execute,
    /// The hook has moved the program counter.
    Resume,
    Finish,
}

pub(crate) struct Machine<'a> {
    pub processor: CPU<Bus<'a>, Nmos6502>,
    pub data: &'a GameData,
    mode: Mode,
    pub in_pass: bool,
    /// The opcodes tried in this sprite's turn.
    pub opcodes: u32,
}

impl<'a> Machine<'a> {
    /// A machine at the start of a span, as the main loop has it.
    pub fn new(
        cpu: &'a Cpu,
        mode: Mode,
        data: &'a GameData,
        ram: &'a mut Ram,
        sink: &'a mut dyn Sink,
    ) -> Machine<'a> {
        ram[BANK] = ENGINE_BANK;
        let mapper = Mapper::new(cpu.banks(), cpu.fixed_bank);
        let bus =
            Bus { ram, sink, tables: &data.tables, program: &cpu.program, mapper, instruction: 0 };
        let mut processor = CPU::new(bus, Nmos6502);
        processor.registers.program_counter = entry(mode.span);
        processor.registers.stack_pointer = StackPointer(EMPTY_STACK);
        if mode.span == Span::SpritePass {
            let stack = &mut processor.registers.stack_pointer;
            for byte in (AFTER_SPRITE_PASS - 1).to_be_bytes() {
                processor.memory.ram[Byte(STACK_PAGE + u16::from(stack.0))] = byte;
                stack.decrement();
            }
        }
        Machine { processor, data, mode, in_pass: false, opcodes: 0 }
    }

    pub fn run(&mut self, cpu: &Cpu, mut instruments: Instruments<'a, '_>) -> Result<(), Fault> {
        if self.mode.span == Span::WholeFrame && !cpu.hooks.fixed_bank_is_known {
            return Err(self.code_fault(Cause::CodeCrashed));
        }
        let tables = &self.data.tables;
        for _ in 0..INSTRUCTION_LIMIT {
            let address = self.processor.registers.program_counter;
            if address < BASE {
                return Err(self.code_fault(Cause::CodeCrashed));
            }
            if self.processor.memory.mapper.other_bank(address).is_none() {
                if let Some(hook) = cpu.hooks.at(address) {
                    match self
                        .hook(hook, instruments.overlay.map_or(tables, |overlay| &overlay.code))?
                    {
                        Then::Execute => {}
                        Then::Resume => continue,
                        Then::Finish => {
                            self.empty_queue();
                            return Ok(());
                        }
                    }
                }
                if let Some(reached) = &mut instruments.reached {
                    reached.insert(address);
                }
            }

            self.processor.memory.instruction = address;
            if let Some(overlay) = instruments.overlay {
                self.processor.memory.tables = &overlay.code;
            }
            let decoded = self.processor.fetch_next_and_decode();
            if instruments.overlay.is_some_and(|overlay| !overlay.reading_code.contains(address)) {
                self.processor.memory.tables = tables;
            }
            if let Some(decoded) = decoded {
                self.processor.execute_instruction(decoded);
            }
            if decoded.is_none() || self.processor.wait_state() != WaitState::Running {
                self.processor.registers.program_counter = address;
                return Err(self.code_fault(Cause::CodeCrashed));
            }
            // The console's processor has no decimal arithmetic.
            self.processor.registers.status.remove(Status::PS_DECIMAL_MODE);
        }
        Err(self.code_fault(Cause::CodeHung))
    }

    #[inline(never)]
    fn hook(&mut self, hook: Hook, code: &'a Tables) -> Result<Then, Fault> {
        self.processor.memory.tables = code;
        let in_main_loop = self.processor.registers.stack_pointer.0 == EMPTY_STACK;
        match hook {
            Hook::PassStarts => self.in_pass = true,
            Hook::PassEnds if in_main_loop => {
                self.in_pass = false;
                if self.mode.span == Span::SpritePass {
                    return Ok(Then::Finish);
                }
            }
            Hook::FrameEnds if in_main_loop => return Ok(Then::Finish),
            Hook::PassEnds | Hook::FrameEnds => {}
            Hook::TurnStarts => self.opcodes = 0,
            Hook::Wait => return Ok(self.return_skipping(0)),
            Hook::Queue => self.empty_queue(),
            Hook::FarCall => {
                let call = self.return_address();
                let target = [0, 1, 2].map(|at| self.processor.memory.read(call.wrapping_add(at)));
                if target == DIALOGUE {
                    self.emit(Event::Dialogue { script: self.processor.registers.accumulator });
                    return Ok(self.return_skipping(DIALOGUE.len() as u16));
                }
            }
            Hook::Opcode => self.step_opcode(),
            Hook::CheckedOpcode => {
                self.check_script_pointer()?;
                self.step_opcode();
                self.check_opcode()?;
            }
            Hook::Behaviour => self.step(Step::Behaviour { slot: self.slot() }),
            Hook::CheckedBehaviour => {
                self.check_operands()?;
                self.step(Step::Behaviour { slot: self.slot() });
            }
            Hook::Report(report) => self.report(report),
            Hook::Check(check) => self.check(check, code)?,
            Hook::Leave(way) => {
                self.report_leaving(way);
                return Ok(self.return_skipping(0));
            }
            Hook::CheckedEdge => {
                self.check_next_screen()?;
                self.report(Report::Edge);
            }
        }
        Ok(Then::Execute)
    }

    pub fn ram(&self) -> &Ram {
        self.processor.memory.ram
    }

    pub fn slot(&self) -> Slot {
        slot_numbered(self.ram()[CURRENT_SLOT])
    }

    pub fn emit(&mut self, event: Event) {
        self.processor.memory.sink.event(event);
    }

    fn step_opcode(&mut self) {
        self.step(Step::Opcode { slot: self.slot(), address: self.ram().word(SCRIPT_CURSOR) });
    }

    fn step(&mut self, step: Step) {
        if self.mode.stepping {
            let bus = &mut self.processor.memory;
            bus.sink.step(step, bus.ram);
        }
    }

    fn empty_queue(&mut self) {
        let ram = &mut *self.processor.memory.ram;
        ram[QUEUE_READ] = ram[QUEUE_FILLED];
    }

    fn return_address(&self) -> u16 {
        let top = self.processor.registers.stack_pointer.0;
        let byte = |depth| self.ram()[Byte(STACK_PAGE + u16::from(top.wrapping_add(depth)))];
        u16::from_le_bytes([byte(1), byte(2)]).wrapping_add(1)
    }

    /// Returns from the running routine, past some bytes that follow its call.
    fn return_skipping(&mut self, bytes: u16) -> Then {
        self.processor.registers.program_counter = self.return_address().wrapping_add(bytes);
        let stack = &mut self.processor.registers.stack_pointer;
        stack.0 = stack.0.wrapping_add(2);
        Then::Resume
    }

    fn code_fault(&self, cause: Cause) -> Fault {
        let address = self.processor.registers.program_counter;
        Fault { slot: self.in_pass.then(|| self.slot()), address, cause }
    }
}

/// Only a hack's code holds a number above 7 here.
pub(crate) fn slot_numbered(number: u8) -> Slot {
    Slot::new(number % 8).expect("there are eight slots")
}
