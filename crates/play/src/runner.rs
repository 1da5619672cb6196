//! The engine that a game has picked.

use faxsprite_cpu::{CartridgeRam, Cpu, Mixed};
use faxsprite_engine::{Engine, Fault, GameData, Mode, Native, Ram, Sink};
use std::sync::Arc;

/// The engine of a [`Game`](crate::Game), for a host that keeps its own RAM.
#[derive(Clone)]
pub enum Runner {
    Native,
    /// The native engine on a hack whose code has replaced constants, with data that has them back.
    Restored(Arc<GameData>),
    Mixed(Box<Mixed>),
    Cpu(Box<Cpu>),
}

impl Runner {
    /// Swaps the runner's cartridge RAM with `other`. The native engine has none.
    #[inline]
    pub(crate) fn swap_cartridge_ram(&mut self, other: &mut CartridgeRam) {
        match self {
            Runner::Native | Runner::Restored(_) => {}
            Runner::Mixed(mixed) => std::mem::swap(&mut mixed.cpu.cartridge, other),
            Runner::Cpu(cpu) => std::mem::swap(&mut cpu.cartridge, other),
        }
    }
}

impl Engine for Runner {
    #[inline]
    fn run(
        &mut self,
        mode: Mode,
        data: &GameData,
        ram: &mut Ram,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        match self {
            Runner::Native => Native.run(mode, data, ram, sink),
            Runner::Restored(data) => Native.run(mode, data, ram, sink),
            Runner::Mixed(mixed) => mixed.run(mode, data, ram, sink),
            Runner::Cpu(cpu) => cpu.run(mode, data, ram, sink),
        }
    }
}
