//! One span of the ROM's code, and the harness around it.

use crate::board::Board;
use crate::hooks::{ADD_VALUE_STORE, Hook, Hooks, Report};
use crate::processor::{Attempt, Bus, Halt, Processor};
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::annex;
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{BANK, CURRENT_SLOT, MUSIC};
use faxsprite_engine::screen::ENGINE_BANK;
use faxsprite_engine::special;
use faxsprite_engine::{Cause, Event, Fault, GameData, Mode, Ram, Sink, Slot, Span, Step};

const SPRITE_PASS: u16 = 0x8000;
/// Where the main loop goes on after the sprite pass.
const AFTER_SPRITE_PASS: u16 = 0xDB68;
const WHOLE_FRAME: u16 = 0xDB50;
/// The stack pointer of the main loop.
const EMPTY_STACK: u8 = 0xFF;
/// How far the picture unit has read its queue, and how far the game has filled it.
pub(crate) const QUEUE_READ: Byte = Byte(0x001F);
pub(crate) const QUEUE_FILLED: Byte = Byte(0x0020);
/// What follows a far call to the dialogue routine: its bank, and its address less one.
pub(crate) const DIALOGUE: [u8; 3] = [0x0C, 0x41, 0x82];
/// The same for a script's own text.
pub(crate) const SPEECH: [u8; 3] = {
    let [low, high] = (annex::SPEECH.address + annex::SHIFT - 1).to_le_bytes();
    [annex::BANK, low, high]
};
/// A span counts as hung after the cycles of a hundred frames, and so many more for each opcode of
/// a script, up to more than eight scripts take that each run up to the limit of opcodes.
const CYCLE_LIMIT: u32 = 3_000_000;
const CYCLES_OF_AN_OPCODE: u32 = 1_500;
const HIGHEST_CYCLE_LIMIT: u32 = 60_000_000;

pub(crate) fn entry(span: Span) -> u16 {
    match span {
        Span::SpritePass => SPRITE_PASS,
        Span::WholeFrame => WHOLE_FRAME,
    }
}

/// What follows a hook.
pub(crate) enum Then {
    Execute,
    /// The hook has moved the program counter.
    Resume,
    Finish,
}

/// Looks on at a [`Machine`], or steps in. `()` does neither, and costs nothing.
pub(crate) trait Probe: Sized {
    #[inline(always)]
    fn fetch(&mut self, board: &Board<'_>, address: u16) -> u32 {
        board.fetch(address)
    }

    #[inline(always)]
    fn read(&self, board: &Board<'_>, address: u16) -> u8 {
        board.read(address)
    }

    /// As [`Bus::admits`].
    #[inline(always)]
    fn admits(&mut self, _attempt: Attempt) -> bool {
        true
    }

    /// The tables that hold the code, if those of the data do not.
    fn code(&self) -> Option<&Tables> {
        None
    }

    /// Called at each hook that does not end a span, before the harness acts.
    #[inline(always)]
    fn at_hook(_machine: &mut Machine<'_, Self>, _hook: Hook) -> Result<Then, Fault> {
        Ok(Then::Execute)
    }
}

impl Probe for () {}

pub(crate) struct Wiring<'a, P> {
    pub board: Board<'a>,
    pub sink: &'a mut dyn Sink,
    pub hooks: &'a Hooks,
    /// Those of `hooks`, or higher ones: the probe sees only the slow fetches.
    pub bank_depths: &'a [u8; 0x10000],
    pub probe: P,
}

impl<'a, P> Wiring<'a, P> {
    #[inline]
    pub fn new(board: Board<'a>, sink: &'a mut dyn Sink, hooks: &'a Hooks, probe: P) -> Self {
        Wiring { board, sink, hooks, bank_depths: &hooks.bank_depths, probe }
    }
}

impl<P: Probe> Bus for Wiring<'_, P> {
    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u32 {
        self.probe.fetch(&self.board, address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.probe.read(&self.board, address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8, by: u16) {
        self.board.write(address, value);
        if address == MUSIC.0 {
            report_music(self.sink, value, by);
        }
    }

    #[inline(always)]
    fn stops_at(&self, address: u16) -> bool {
        self.hooks.at(address).is_some()
    }

    #[inline(always)]
    fn fetch_next(&mut self, address: u16) -> Option<u32> {
        if self.bank_depths[usize::from(address)] < self.board.banks_of_tables {
            return Some(self.board.fetch_from_tables(address));
        }
        std::hint::cold_path();
        (!self.stops_at(address)).then(|| self.fetch(address))
    }

    #[inline(always)]
    fn admits(&mut self, attempt: Attempt) -> bool {
        self.probe.admits(attempt)
    }
}

#[cold]
#[inline(never)]
fn report_music(sink: &mut dyn Sink, id: u8, by: u16) {
    if by != ADD_VALUE_STORE {
        sink.event(Event::Music { id });
    }
}

pub(crate) struct Machine<'a, P> {
    pub processor: Processor,
    pub bus: Wiring<'a, P>,
    pub data: &'a GameData,
    pub mode: Mode,
    pub in_pass: bool,
    /// The opcodes tried in this sprite's turn.
    pub opcodes: u32,
    deadline: u32,
}

impl<'a, P: Probe> Machine<'a, P> {
    /// A machine at the start of a span, as the main loop has it.
    #[inline]
    pub fn new(mut bus: Wiring<'a, P>, mode: Mode, data: &'a GameData) -> Machine<'a, P> {
        bus.board.ram[BANK] = ENGINE_BANK;
        let mut processor = Processor::at(WHOLE_FRAME);
        if mode.span == Span::SpritePass {
            processor.pc = AFTER_SPRITE_PASS;
            processor.call(&mut bus, SPRITE_PASS);
        }
        Machine { processor, bus, data, mode, in_pass: false, opcodes: 0, deadline: CYCLE_LIMIT }
    }

    pub fn run(&mut self) -> Result<(), Fault> {
        if self.mode.span == Span::WholeFrame && !self.bus.hooks.fixed_bank_is_known {
            return Err(self.code_fault(Cause::CodeCrashed));
        }
        while !self.is_out_of_time() {
            let address = self.processor.pc;
            let hook = self.bus.hooks.at(address);
            let applies = address < BASE || self.bus.board.shows_tables(address);
            match hook.filter(|_| applies).map_or(Ok(Then::Execute), |hook| self.hook(hook))? {
                Then::Execute => {
                    let halt = self.processor.run(&mut self.bus, self.deadline);
                    if matches!(halt, Halt::Jammed | Halt::Refused) {
                        return Err(self.code_fault(Cause::CodeCrashed));
                    }
                }
                Then::Resume => {}
                Then::Finish => {
                    self.empty_queue();
                    return Ok(());
                }
            }
        }
        Err(self.code_fault(Cause::CodeHung))
    }

    #[inline]
    fn hook(&mut self, hook: Hook) -> Result<Then, Fault> {
        let in_main_loop = self.processor.stack == EMPTY_STACK;
        match hook {
            Hook::PassEnds if in_main_loop => {
                self.in_pass = false;
                if self.mode.span == Span::SpritePass {
                    return Ok(Then::Finish);
                }
            }
            Hook::FrameEnds if in_main_loop => {
                if self.mode.doors {
                    special::run(self.bus.board.ram, self.data, self.bus.sink);
                }
                return Ok(Then::Finish);
            }
            Hook::PictureGoesOff => return Ok(Then::Finish),
            Hook::FrameEnds => return Ok(Then::Execute),
            _ => {}
        }
        if let Then::Resume = P::at_hook(self, hook)? {
            return Ok(Then::Resume);
        }
        match hook {
            Hook::PassStarts => self.in_pass = true,
            Hook::PassEnds | Hook::FrameEnds | Hook::PictureGoesOff | Hook::Seam => {}
            Hook::Turn => self.turn(Some(self.slot())),
            Hook::LastTurnEnds => self.turn(None),
            Hook::ScriptStarts => self.opcodes = 0,
            Hook::NoCode => return Err(self.code_fault(Cause::CodeCrashed)),
            Hook::Wait => return Ok(self.return_skipping(0)),
            Hook::Queue => self.empty_queue(),
            Hook::FarCall => {
                if self.calls_dialogue() {
                    self.report_dialogue();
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
            Hook::Check(check) => self.check(check)?,
            Hook::Leave(way) => return self.leave_by(way),
            Hook::CheckedEdge => {
                self.check_next_screen()?;
                self.report(Report::Edge);
            }
        }
        Ok(Then::Execute)
    }

    #[inline]
    pub fn is_out_of_time(&self) -> bool {
        self.processor.cycles >= self.deadline
    }

    #[inline]
    pub fn ram(&self) -> &Ram {
        self.bus.board.ram
    }

    /// The tables that hold the code.
    pub fn code(&self) -> &Tables {
        self.bus.probe.code().unwrap_or(&self.data.tables)
    }

    /// A byte of the code, or of whatever else is in view at its address.
    pub fn peek(&self, address: u16) -> u8 {
        let board = &self.bus.board;
        if board.shows_tables(address) { self.code().at(address) } else { board.read(address) }
    }

    #[inline]
    pub fn slot(&self) -> Slot {
        slot_numbered(self.ram()[CURRENT_SLOT])
    }

    pub fn emit(&mut self, event: Event) {
        self.bus.sink.event(event);
    }

    fn step_opcode(&mut self) {
        self.deadline = (self.deadline + CYCLES_OF_AN_OPCODE).min(HIGHEST_CYCLE_LIMIT);
        self.step(Step::Opcode {
            slot: self.slot(),
            address: faxsprite_engine::built_in::cursor(self.ram()),
        });
    }

    #[inline]
    fn step(&mut self, step: Step) {
        if self.mode.stepping {
            self.bus.sink.step(step, self.bus.board.ram);
        }
    }

    fn turn(&mut self, next: Option<Slot>) {
        if self.mode.stepping {
            self.bus.sink.turn(next, self.bus.board.ram);
        }
    }

    fn empty_queue(&mut self) {
        let ram = &mut *self.bus.board.ram;
        ram[QUEUE_READ] = ram[QUEUE_FILLED];
    }

    /// Whether the far call that has just been entered is one to the dialogue routine.
    pub fn calls_dialogue(&mut self) -> bool {
        let mut caller = self.processor;
        caller.leave(&mut self.bus);
        let target = [0, 1, 2].map(|offset| self.peek(caller.pc.wrapping_add(offset)));
        matches!(target, DIALOGUE | SPEECH)
    }

    /// Returns from the running routine, past some bytes that follow its call.
    #[inline]
    pub fn return_skipping(&mut self, bytes: u16) -> Then {
        // The cycles of a return, so that no chain of them goes on for ever.
        self.processor.cycles += 6;
        self.processor.leave(&mut self.bus);
        self.processor.pc = self.processor.pc.wrapping_add(bytes);
        Then::Resume
    }

    pub fn code_fault(&self, cause: Cause) -> Fault {
        Fault { slot: self.in_pass.then(|| self.slot()), address: self.processor.pc, cause }
    }
}

/// Only a hack's code holds a number above 7 here.
#[inline]
pub(crate) fn slot_numbered(number: u8) -> Slot {
    Slot::new(number % 8).expect("there are eight slots")
}
