//! Runs a ROM's own code on an emulated 6502.
//!
//! [`Cpu`] is the [`Engine`] for hacks with edited code, and the reference that the native engine is
//! held against. The code runs unpatched: the harness only looks on, and returns from the routines
//! that wait for the picture or leave the screen.

mod board;
mod checks;
mod hooks;
mod instruments;
mod machine;
mod mapper;
mod mixed;
pub mod onlooker;
pub mod processor;
mod reach;
mod reports;

pub use board::CartridgeRam;
pub use instruments::{Instruments, Overlay, Unwatched};
pub use mapper::Mapper;
pub use mixed::Mixed;
pub use reach::{Addresses, Reach};

use board::{Board, Program};
use faxsprite_engine::data::Tables;
use faxsprite_engine::{Engine, Fault, GameData, Mode, Ram, Sink};
use faxsprite_rom::Rom;
use faxsprite_rom::code::Edits;
use hooks::Hooks;
use instruments::Attached;
use machine::{Machine, Probe, Wiring};
use std::sync::Arc;

/// The 6502 engine. It reads bank 14 and the fixed bank from the [`GameData`] of each run, and the
/// other banks from its ROM, which a clone shares.
#[derive(Clone)]
pub struct Cpu {
    program: Program,
    hooks: Arc<Hooks>,
    /// Its only state.
    pub cartridge: CartridgeRam,
}

impl Cpu {
    pub fn new(rom: &Rom) -> Cpu {
        Cpu::with_program(rom.banks(), rom.fixed_bank_number(), &rom.tables())
    }

    /// An engine for these banks, whose bank 14 and fixed bank hold `code`.
    pub fn with_program(banks: &[u8], fixed_bank: u8, code: &Tables) -> Cpu {
        let (program, hooks) =
            (Program::new(banks, fixed_bank), Arc::new(Hooks::new(&Edits::of(code))));
        Cpu { program, hooks, cartridge: CartridgeRam::default() }
    }

    /// Whether the routines of the fixed bank are where the USA game has them. If not, it runs only
    /// sprite passes.
    pub fn knows_main_loop(&self) -> bool {
        self.hooks.fixed_bank_is_known
    }

    /// As [`Engine::run`].
    pub fn run_with(
        &mut self,
        instruments: Instruments<'_, '_>,
        mode: Mode,
        data: &GameData,
        ram: &mut Ram,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let (bank_depths, probe) =
            (instruments.bank_depths(), Attached { instruments, source: None });
        self.run_probed(probe, Some(bank_depths), mode, data, ram, sink).map(drop)
    }

    /// As [`Engine::run`], and gives the cycles that the span took, without its waits.
    pub fn run_timed(
        &mut self,
        mode: Mode,
        data: &GameData,
        ram: &mut Ram,
        sink: &mut dyn Sink,
    ) -> Result<u32, Fault> {
        self.run_probed((), None, mode, data, ram, sink)
    }

    fn run_probed(
        &mut self,
        probe: impl Probe,
        bank_depths: Option<&[u8; 0x10000]>,
        mode: Mode,
        data: &GameData,
        ram: &mut Ram,
        sink: &mut dyn Sink,
    ) -> Result<u32, Fault> {
        let board = Board::new(&self.program, &data.tables, ram, &mut self.cartridge);
        let mut wiring = Wiring::new(board, sink, &self.hooks, probe);
        wiring.bank_depths = bank_depths.unwrap_or(wiring.bank_depths);
        let mut machine = Machine::new(wiring, mode, data);
        machine.run()?;
        Ok(machine.processor.cycles)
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
        self.run_timed(mode, data, ram, sink).map(drop)
    }
}
