//! Just enough of a console for code that loads: tile memory, a controller and the interrupt. Time
//! in which the code only waits is skipped.

use crate::board::{Board, CartridgeRam, FIXED_BANK, Program};
use crate::processor::{Bus, Halt, Processor, STACK_PAGE};
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::art::Tile;
use faxsprite_engine::{Buttons, Ram};
use faxsprite_rom::own_code::STATUS_TILE_COUNT;
use faxsprite_rom::{BANK_SIZE, Unreadable};

/// Where a routine that we call returns to. It is a vector, so no code runs there.
pub const RETURN: u16 = INTERRUPT_VECTOR;
const INTERRUPT_VECTOR: u16 = 0xFFFA;
const RESET_VECTOR: u16 = 0xFFFC;

const FRAME_CYCLES: u32 = 29_781;
/// Code that writes nothing for this long is waiting for the interrupt.
const IDLE_CYCLES: u32 = 150;
/// Far more than the retail game needs for any one load, with its waits skipped.
const PATIENCE: u32 = 20_000_000;

/// The tiles of the sprites, and then those of the background.
const TILE_COUNT: usize = 512;
/// The first tile of a tileset. The background's before it are the status bar's.
const FIRST_SCENERY_TILE: usize = 256 + STATUS_TILE_COUNT as usize;

/// All that lasts from one run to the next. The sprite engine's bank is then in view.
#[derive(Clone)]
pub struct State {
    pub ram: Ram,
    pub cartridge: CartridgeRam,
    pub video: Video,
}

/// The picture unit, as far as tiles get into it.
#[derive(Clone)]
pub struct Video {
    pub tiles: Box<[Tile; TILE_COUNT]>,
    pub has_new_scenery: bool,
    control: u8,
    address: u16,
    status: u8,
}

/// The addresses in the fixed bank at which [`Console::run`] returns.
pub struct Stops([bool; BANK_SIZE]);

pub struct Console<'a> {
    pub processor: Processor,
    pub wiring: Wiring<'a>,
    frames: u32,
    frame_start: u32,
}

pub struct Wiring<'a> {
    pub board: Board<'a>,
    pub video: &'a mut Video,
    stops: &'a Stops,
    /// The buttons that are pressed and let go in turn.
    pub tapped: Buttons,
    held: u8,
    unread_buttons: u8,
    has_written: bool,
}

impl State {
    pub fn at_power_on() -> State {
        let tiles = Box::new([Tile::default(); TILE_COUNT]);
        let video = Video { tiles, has_new_scenery: false, control: 0, address: 0, status: 0 };
        State { ram: Ram::zeroed(), cartridge: CartridgeRam::default(), video }
    }
}

impl Stops {
    pub const fn new(addresses: &[u16]) -> Stops {
        let mut stops = [false; BANK_SIZE];
        stops[(RETURN - FIXED_BANK) as usize] = true;
        let mut index = 0;
        while index < addresses.len() {
            stops[(addresses[index] - FIXED_BANK) as usize] = true;
            index += 1;
        }
        Stops(stops)
    }
}

impl<'a> Console<'a> {
    /// At the reset vector.
    pub fn new(
        program: &'a Program,
        tables: &'a Tables,
        state: &'a mut State,
        stops: &'a Stops,
    ) -> Console<'a> {
        let wiring = Wiring {
            board: Board::new(program, tables, &mut state.ram, &mut state.cartridge),
            video: &mut state.video,
            stops,
            tapped: Buttons::NONE,
            held: 0,
            unread_buttons: 0,
            has_written: false,
        };
        let processor = Processor::at(tables.word_at(RESET_VECTOR));
        Console { processor, wiring, frames: 0, frame_start: 0 }
    }

    pub fn ram(&mut self) -> &mut Ram {
        self.wiring.board.ram
    }

    /// Starts a routine that comes back to [`RETURN`].
    pub fn call(&mut self, routine: u16) {
        self.processor = Processor::at(RETURN);
        self.processor.call(&mut self.wiring, routine);
    }

    /// Runs on to the next of its stops, and says which it is.
    pub fn run(&mut self) -> Result<u16, Unreadable> {
        while self.processor.cycles < PATIENCE {
            self.wiring.has_written = false;
            let deadline = self.processor.cycles + IDLE_CYCLES;
            match self.processor.run(&mut self.wiring, deadline) {
                Halt::Stopped => return Ok(self.processor.pc),
                Halt::OutOfTime => {}
                Halt::Jammed | Halt::Refused => break,
            }
            let is_due = self.processor.cycles.wrapping_sub(self.frame_start) >= FRAME_CYCLES;
            if (is_due || !self.wiring.has_written) && self.wiring.video.wants_interrupts() {
                self.interrupt()?;
            }
        }
        Err(Unreadable::OwnCode(self.processor.pc))
    }

    /// Runs on to one of its stops, past the others.
    pub fn run_to(&mut self, stop: u16) -> Result<(), Unreadable> {
        loop {
            match self.run()? {
                at if at == stop => return Ok(()),
                RETURN => return Err(Unreadable::OwnCode(stop)),
                _ => {}
            }
        }
    }

    fn interrupt(&mut self) -> Result<(), Unreadable> {
        self.frames += 1;
        self.wiring.held = if self.frames % 8 < 4 { self.wiring.tapped.0 } else { 0 };
        let mut handler = self.processor;
        handler.pc = RETURN;
        handler.interrupt(&mut self.wiring, INTERRUPT_VECTOR, self.processor.status());
        while handler.pc != RETURN {
            if handler.run(&mut self.wiring, PATIENCE) != Halt::Stopped
                || handler.cycles >= PATIENCE
            {
                return Err(Unreadable::OwnCode(handler.pc));
            }
        }
        (self.processor.cycles, self.frame_start) = (handler.cycles, handler.cycles);
        Ok(())
    }
}

const VIDEO_CONTROL: u16 = 0x2000;
const VIDEO_STATUS: u16 = 0x2002;
const VIDEO_ADDRESS: u16 = 0x2006;
const VIDEO_DATA: u16 = 0x2007;
const CONTROLLER: u16 = 0x4016;

impl Video {
    pub fn scenery(&self) -> &[Tile] {
        &self.tiles[FIRST_SCENERY_TILE..]
    }

    /// Blanks the last tileset, so that what a way leaves of it is not taken for its own.
    pub fn forget_scenery(&mut self) {
        self.tiles[FIRST_SCENERY_TILE..].fill(Tile::default());
        self.has_new_scenery = false;
    }

    fn wants_interrupts(&self) -> bool {
        self.control & 0x80 != 0
    }

    fn write(&mut self, value: u8) {
        let at = usize::from(self.address & 0x3FFF);
        if let Some(tile) = self.tiles.get_mut(at / 16) {
            tile[at % 16] = value;
            self.has_new_scenery |= at / 16 >= FIRST_SCENERY_TILE;
        }
        let goes_down = self.control & 0x04 != 0;
        self.address = self.address.wrapping_add(if goes_down { 32 } else { 1 });
    }
}

impl Bus for Wiring<'_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u32 {
        self.board.fetch(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        match address {
            // Whichever way the code waits for the beam to be, it is so on the next look.
            VIDEO_STATUS => {
                self.video.status ^= 0xC0;
                self.video.status
            }
            CONTROLLER => {
                let bit = self.unread_buttons >> 7;
                self.unread_buttons <<= 1;
                bit
            }
            _ => self.board.read(address),
        }
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8, _by: u16) {
        // A loop that waits may well call a routine.
        self.has_written |= address & 0xFF00 != STACK_PAGE;
        match address {
            VIDEO_CONTROL => self.video.control = value,
            VIDEO_ADDRESS => self.video.address = self.video.address << 8 | u16::from(value),
            VIDEO_DATA => self.video.write(value),
            CONTROLLER => self.unread_buttons = self.held,
            _ => self.board.write(address, value),
        }
    }

    #[inline(always)]
    fn stops_at(&self, address: u16) -> bool {
        address >= FIXED_BANK && self.stops.0[usize::from(address) % BANK_SIZE]
    }
}
