//! The state of a game, whatever its engine.

use super::Stop;
use super::console::Running;
use crate::portrait::Drawn;
use crate::{Game, Roster};
use faxsprite_console::Memory;
use faxsprite_cpu::CartridgeRam;
use faxsprite_engine::Ram;
use faxsprite_engine::ram::layout::FRAME_CLOCK;
use faxsprite_engine::tiles::Graphics;
use std::sync::Arc;

/// Everything about a [`Session`](super::Session) that a frame changes. It is a flat copy of a
/// little over 2 KiB. It shares the cartridge's RAM and the rest of the console, if it has those,
/// with other snapshots until they change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Snapshot {
    pub(super) memory: Memory,
    pub(super) frame: u32,
    pub(super) graphics: Graphics,
    pub(super) roster: Roster,
    pub(super) drawn: Drawn,
    pub(super) stop: Option<Stop>,
    pub(super) console: Option<Arc<Running>>,
    pub(super) doors: bool,
    /// `FRAME_CLOCK` already counts the coming frame, as in a screen just loaded or a dump.
    pub(super) is_counted: bool,
}

impl Snapshot {
    pub(super) fn first(game: &Game, ram: Ram, graphics: Graphics) -> Snapshot {
        Snapshot {
            roster: Roster::of(&ram),
            memory: Memory { ram, cartridge: game.first_cartridge_ram() },
            frame: 0,
            graphics,
            drawn: Drawn::Nobody,
            stop: None,
            console: None,
            doors: false,
            is_counted: true,
        }
    }

    pub(super) fn of_dump(game: &Game, ram: Ram) -> Snapshot {
        let graphics = Graphics::of_dump(&ram, game.data());
        Snapshot::first(game, ram, graphics)
    }

    pub fn ram(&self) -> &Ram {
        &self.memory.ram
    }

    /// RAM from which a new run goes on as this one would.
    pub fn dump(&self) -> Ram {
        let mut ram = self.ram().clone();
        ram[FRAME_CLOCK] = ram[FRAME_CLOCK].wrapping_add((!self.is_counted).into());
        ram
    }

    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// The bytes that it takes if it shares nothing.
    pub fn size(&self) -> usize {
        let cartridge = if self.memory.cartridge.is_unused() { 0 } else { CartridgeRam::SIZE };
        let console = |it: &Arc<Running>| size_of::<Running>() + it.console.machine().heap_size();
        size_of::<Snapshot>() + cartridge + self.console.as_ref().map_or(0, console)
    }
}
