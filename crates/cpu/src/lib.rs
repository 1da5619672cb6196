//! Runs a ROM's own code on an emulated 6502.
//!
//! [`Cpu`] is the [`Engine`] for hacks with edited code, and the reference that the native engine is
//! held against. The code runs unpatched: the harness only looks on, and returns from the routines
//! that wait for the picture or leave the screen. [`edited_routines`] says when it is needed.

mod bus;
mod checks;
mod hooks;
mod machine;
mod reach;
mod reports;
mod routines;

pub use reach::{Addresses, Reach};
pub use routines::{ROUTINES, Routine, edited_names, edited_routines};

use bus::BANK_SIZE;
use faxsprite_engine::data::Tables;
use faxsprite_engine::{Engine, Fault, GameData, Mode, Ram, Sink};
use faxsprite_rom::Rom;
use hooks::Hooks;
use machine::Machine;
use std::sync::Arc;

/// The 6502 engine. It reads bank 14 and the fixed bank from the [`GameData`] of each run, and the
/// other banks from its ROM. It keeps no state, and a clone shares the ROM.
#[derive(Clone)]
pub struct Cpu {
    program: Arc<[u8]>,
    fixed_bank: u8,
    hooks: Arc<Hooks>,
}

/// Lets the original's code run on tables that do not hold it.
pub struct Overlay {
    /// Where instructions are fetched from.
    pub code: Tables,
    /// The instructions that also read their data from `code`.
    pub reading_code: Addresses,
}

/// What a test of the native engine attaches to a run.
#[derive(Default)]
pub struct Instruments<'a, 'b> {
    pub overlay: Option<&'a Overlay>,
    /// Receives the address of each instruction that runs in bank 14 or the fixed bank.
    pub reached: Option<&'b mut Addresses>,
}

impl Cpu {
    pub fn new(rom: &Rom) -> Cpu {
        Cpu::with_program(rom.banks(), rom.fixed_bank_number(), &rom.tables())
    }

    /// An engine for these banks, whose bank 14 and fixed bank hold `code`.
    pub fn with_program(banks: &[u8], fixed_bank: u8, code: &Tables) -> Cpu {
        Cpu { program: banks.into(), fixed_bank, hooks: Arc::new(Hooks::new(code)) }
    }

    /// As [`Engine::run`].
    pub fn run_with(
        &self,
        instruments: Instruments<'_, '_>,
        mode: Mode,
        data: &GameData,
        ram: &mut Ram,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        Machine::new(self, mode, data, ram, sink).run(self, instruments)
    }

    fn banks(&self) -> u8 {
        (self.program.len() / BANK_SIZE).clamp(1, 32) as u8
    }
}

impl Engine for Cpu {
    fn run(
        &mut self,
        mode: Mode,
        data: &GameData,
        ram: &mut Ram,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        self.run_with(Instruments::default(), mode, data, ram, sink)
    }
}
