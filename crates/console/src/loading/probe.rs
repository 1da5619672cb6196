//! Calls the game's loading routines on a console, and sees where they lead.

use crate::machine::{Code, Machine, Memory, Pause};
use faxsprite_engine::data::art::Tile;
use faxsprite_engine::{Buttons, Ram};
use faxsprite_rom::own_code::STATUS_TILE_COUNT;
use faxsprite_rom::{Rom, Unreadable};

/// Where a routine that we call returns to. It is a vector, so no code runs there.
pub const RETURN: u16 = 0xFFFA;

/// The frames for one run: several times what the retail game needs to start.
const PATIENCE: u32 = 1500;
/// The first tile of a tileset. The background's before it are the status bar's.
const FIRST_SCENERY_TILE: usize = 256 + STATUS_TILE_COUNT as usize;

#[derive(Clone)]
pub struct State {
    pub machine: Machine,
    pub memory: Memory,
}

pub struct Probe<'a> {
    code: &'a Code,
    pub state: &'a mut State,
    /// The buttons that are pressed and let go in turn.
    pub tapped: Buttons,
    pub frames: u32,
    last_frame: u32,
    /// The tileset that does not count as new.
    old_scenery: Vec<Tile>,
}

impl State {
    pub fn at_power_on(rom: &Rom) -> State {
        let memory = Memory { ram: Ram::zeroed(), cartridge: Default::default() };
        State { machine: Machine::new(rom, false), memory }
    }
}

impl<'a> Probe<'a> {
    pub fn new(code: &'a Code, state: &'a mut State) -> Probe<'a> {
        let (tapped, old_scenery) = (Buttons::NONE, Vec::new());
        Probe { code, state, tapped, frames: 0, last_frame: PATIENCE, old_scenery }
    }

    pub fn ram(&mut self) -> &mut Ram {
        &mut self.state.memory.ram
    }

    /// Starts a routine that comes back to [`RETURN`].
    pub fn call(&mut self, routine: u16) {
        self.state.machine.call(&mut self.state.memory.ram, routine, RETURN);
        self.give_up_after(PATIENCE);
    }

    pub fn give_up_after(&mut self, frames: u32) {
        self.last_frame = self.frames + frames;
    }

    pub fn run_routine(&mut self, routine: u16) -> Result<(), Unreadable> {
        self.call(routine);
        self.run_to(RETURN)
    }

    /// Runs on to the next address that its code watches, and says which it is.
    pub fn run(&mut self) -> Result<u16, Unreadable> {
        let State { machine, memory } = self.state;
        while self.frames < self.last_frame {
            let held = if self.frames % 8 < 4 { self.tapped } else { Buttons::NONE };
            machine.hold([held, Buttons::NONE]);
            match machine.run(self.code, memory) {
                Pause::Watched => return Ok(machine.processor.pc),
                Pause::FrameEnds => self.frames += 1,
                Pause::Jammed => break,
            }
        }
        Err(Unreadable::OwnCode(machine.processor.pc))
    }

    /// Runs on to one of those addresses, past the others.
    pub fn run_to(&mut self, stop: u16) -> Result<(), Unreadable> {
        loop {
            match self.run()? {
                at if at == stop => return Ok(()),
                RETURN => return Err(Unreadable::OwnCode(stop)),
                _ => {}
            }
        }
    }

    pub fn scenery(&self) -> &[Tile] {
        &self.state.machine.tiles()[FIRST_SCENERY_TILE..]
    }

    /// The tileset, if one has been loaded since the last was forgotten or kept.
    pub fn new_scenery(&self) -> Option<&[Tile]> {
        Some(self.scenery()).filter(|&tiles| tiles != self.old_scenery)
    }

    /// Blanks the last tileset, so that what a way leaves of it is not taken for its own.
    pub fn forget_scenery(&mut self) {
        self.state.machine.tiles_mut()[FIRST_SCENERY_TILE..].fill(Tile::default());
        self.keep_scenery();
    }

    pub fn keep_scenery(&mut self) {
        self.old_scenery = self.scenery().to_vec();
    }
}
