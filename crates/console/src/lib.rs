//! The whole game on an emulated console, `tetanes-core`: with dialogue, menus, lag and sound.
//!
//! A [`Console`] moves on by video frames, which end where the picture does, just before the
//! interrupt. It does no I/O, and gives equal results for equal inputs.

mod enter;
mod power;

pub use enter::{EnterError, is_waiting};
pub use power::{Emulator, Power, Switch};

use faxsprite_cpu::CartridgeRam;
use faxsprite_cpu::onlooker::{Onlooker, Registers, Sight};
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::ram::layout::MUSIC;
use faxsprite_engine::screen::ENGINE_BANK;
use faxsprite_engine::{Buttons, Cause, Event, Fault, GameData, Ram, Sink};
use faxsprite_rom::{BANK_SIZE, Rom};
use std::sync::Arc;
use tetanes_core::control_deck::ControlDeck;
use tetanes_core::input::JoypadBtnState;
use tetanes_core::memory::Src;

const FIXED_BANK: u16 = 0xC000;
/// A controller's count of bits read stops at 8, and only the next reading sets it back.
const ALL_READ: u8 = 8;
const NOT_READ_AGAIN: u8 = 9;
/// The sound driver sets this bit of `MUSIC` once a piece plays.
const MUSIC_PLAYS: u8 = 0x80;

/// A console with a cartridge in it. A clone is a save state, of about 700 KiB.
#[derive(Clone)]
pub struct Console {
    deck: ControlDeck,
    rom: Arc<Rom>,
    onlooker: Onlooker,
    power: Power,
    frame: u32,
    is_between_frames: bool,
    /// The game has read the controller since it was last switched on or reset.
    is_up: bool,
    /// It has come to its main loop since then.
    has_begun: bool,
    lagged: bool,
    ran_main_loop: bool,
}

impl Console {
    /// Runs one video frame with these buttons held on the two controllers. With `stepping`, the
    /// sink also sees each step of a script.
    ///
    /// A jammed processor and a script that never yields are faults. Code that only hangs is not:
    /// nothing tells it from a long wait.
    pub fn run_frame(
        &mut self,
        data: &GameData,
        held: [Buttons; 2],
        stepping: bool,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        self.frame = self.frame.saturating_add(1);
        (self.lagged, self.ran_main_loop) = (true, false);
        self.deck.clear_audio_samples();
        for (pad, held) in self.deck.bus_mut().input.joypads.iter_mut().zip(held) {
            // The game shifts the buttons in, and so has them in the reverse order.
            pad.buttons = JoypadBtnState::from_bits_truncate(held.0.reverse_bits().into());
            if pad.index == ALL_READ {
                pad.index = NOT_READ_AGAIN;
            }
        }
        let unread = self.deck.bus().input.joypads[0].index;
        let number = self.deck.frame_number();
        while self.deck.frame_number() == number {
            self.run_instruction(data, stepping, sink)?;
        }
        self.deck.bus_mut().clock_sync();
        self.lagged = self.deck.bus().input.joypads[0].index == unread;
        self.is_up |= !self.lagged;
        Ok(())
    }

    #[inline]
    fn run_instruction(
        &mut self,
        data: &GameData,
        stepping: bool,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let address = self.deck.bus().cpu.pc;
        if self.onlooker.watches(address) && self.shows_known_code(address) {
            self.look(data, stepping, sink)?;
        }
        let before = self.deck.wram()[usize::from(MUSIC.0)];
        if self.deck.clock_instr().is_err() {
            return Err(Fault { slot: None, address, cause: Cause::CodeCrashed });
        }
        let id = self.deck.wram()[usize::from(MUSIC.0)];
        if id != before
            && id & MUSIC_PLAYS == 0
            && self.is_up
            && self.shows_known_code(address)
            && self.onlooker.asks_for_music(address)
        {
            sink.event(Event::Music { id });
        }
        Ok(())
    }

    /// Whether the sprite engine's bank or the fixed one is in view at an address.
    fn shows_known_code(&self, address: u16) -> bool {
        let Some(offset) = self.deck.bus().memory.prg_offset(address).filter(|_| address >= BASE)
        else {
            return false;
        };
        // The emulator's memory has less than a bank before the ROM.
        let start = usize::from(address) % BANK_SIZE;
        let bank = (offset.wrapping_sub(start) / BANK_SIZE) as u8;
        if address < FIXED_BANK {
            return bank == ENGINE_BANK;
        }
        // An expanded ROM has a fixed bank in each half, and they need not be alike.
        let code = |bank| self.rom.bank(bank)[start..].iter().take(3);
        bank < self.rom.bank_count() && code(bank).eq(code(self.rom.fixed_bank_number()))
    }

    fn look(&mut self, data: &GameData, stepping: bool, sink: &mut dyn Sink) -> Result<(), Fault> {
        let mut ram = self.ram();
        let (cpu, memory) = (&self.deck.bus().cpu, &self.deck.bus().memory);
        let registers = Registers { a: cpu.acc, x: cpu.x, y: cpu.y, stack: cpu.sp, pc: cpu.pc };
        let peek = |address| memory.prg_peek(address);
        match self.onlooker.look(data, registers, &mut ram, &peek, stepping, sink)? {
            Some(Sight::FrameAwaited) => self.is_between_frames = true,
            Some(Sight::FrameStarts) => {
                (self.is_between_frames, self.ran_main_loop) = (false, true)
            }
            None => {}
        }
        self.has_begun |= self.is_between_frames || self.ran_main_loop;
        if stepping {
            self.set_ram(&ram);
        }
        Ok(())
    }

    /// The video frames since it was first switched on, as a movie counts them.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// Whether the game did not read the controller in the last frame: what emulators call lag.
    pub fn lagged(&self) -> bool {
        self.lagged
    }

    /// Whether a turn of the main loop began in the last frame.
    pub fn ran_main_loop(&self) -> bool {
        self.ran_main_loop
    }

    /// Whether the main loop waits for its next turn, so that RAM is all the state that another
    /// engine needs. It is not so in a dialogue, a menu, a scroll, or a turn that takes too long.
    pub fn is_between_frames(&self) -> bool {
        self.is_between_frames
    }

    /// Whether the game's main loop is where the USA game has it.
    pub fn knows_main_loop(&self) -> bool {
        self.onlooker.knows_main_loop()
    }

    /// Whether the game is still in its title screen or opening, where the bytes of the hero and the
    /// sprites mean nothing.
    pub fn is_before_play(&self) -> bool {
        !self.has_begun && self.knows_main_loop()
    }

    /// The processor's cycles since it was last switched on or reset. They wrap.
    pub fn cycles(&self) -> u32 {
        self.deck.bus().cpu.cycle
    }

    pub fn power(&self) -> Power {
        self.power
    }

    pub fn ram(&self) -> Ram {
        Ram(*self.deck.wram())
    }

    pub fn set_ram(&mut self, ram: &Ram) {
        *self.deck.wram_mut() = ram.0;
    }

    pub fn cartridge_ram(&self) -> CartridgeRam {
        let bytes = self.deck.bus().memory.region_ref(Src::PrgRam).first_chunk();
        bytes.map_or_else(CartridgeRam::default, |&bytes| bytes.into())
    }

    pub fn set_cartridge_ram(&mut self, ram: &CartridgeRam) {
        if let Some(bytes) = self.deck.bus_mut().memory.region_mut(Src::PrgRam).first_chunk_mut() {
            *bytes = *ram.bytes();
        }
    }

    pub fn rom(&self) -> &Rom {
        &self.rom
    }

    /// Puts another build of the game in the cartridge while it runs. One of another size is
    /// refused.
    pub fn swap_rom(&mut self, rom: Rom) -> bool {
        let banks = self.deck.bus_mut().memory.region_mut(Src::PrgRom);
        let fits = banks.len() == rom.banks().len();
        if fits {
            banks.copy_from_slice(rom.banks());
            self.onlooker = Onlooker::new(&rom.tables());
            self.rom = Arc::new(rom);
        }
        fits
    }

    /// Without a picture, frames run faster. The game cannot tell.
    pub fn set_drawing(&mut self, drawing: bool) {
        self.deck.bus_mut().ppu.skip_rendering = !drawing;
    }

    /// The last frame's 256 by 240 pixels, as numbers of the console's 64 colours.
    pub fn pixels(&self) -> impl Iterator<Item = u8> {
        self.deck.frame_buffer_raw().iter().map(|&pixel| pixel as u8 & 0x3F)
    }

    /// Makes sound at so many samples a second, or none. The game cannot tell.
    pub fn set_sound(&mut self, rate: Option<u32>) {
        self.deck.bus_mut().apu.skip_mixing = rate.is_none();
        // A new rate starts the filters afresh, which clicks.
        if let Some(rate) = rate.filter(|&rate| rate as f32 != self.deck.bus().apu.sample_rate) {
            self.deck.set_sample_rate(rate as f32);
        }
    }

    /// The last frame's sound: one channel, within -1 and 1.
    pub fn sound(&self) -> &[f32] {
        self.deck.audio_samples()
    }
}
