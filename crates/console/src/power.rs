//! Switching on, as each emulator does it.

use crate::Console;
use faxsprite_cpu::onlooker::Onlooker;
use faxsprite_rom::Rom;
use std::sync::Arc;
use tetanes_core::common::{NesRegion, ResetKind};
use tetanes_core::control_deck::{Config, ControlDeck, HeadlessMode};
use tetanes_core::memory::RamState;

/// How a console starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Power {
    pub emulator: Emulator,
    /// Fifty frames a second, as in Europe.
    pub is_pal: bool,
}

/// Emulators differ in what RAM holds at first, and in where their frame 1 is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Emulator {
    #[default]
    Fceux,
    BizHawk,
    Mesen,
}

/// A button on the console itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Switch {
    Reset,
    Power,
}

impl Emulator {
    /// The frame of its count, from 1, in which the game can see its first vertical blank.
    pub fn first_blank(self) -> u8 {
        match self {
            Emulator::Fceux => 3,
            Emulator::BizHawk => 2,
            Emulator::Mesen => 1,
        }
    }

    fn first_ram(self, address: usize) -> u8 {
        if self != Emulator::Mesen && address & 4 != 0 { 0xFF } else { 0 }
    }
}

impl Power {
    /// With the speed that the ROM's header asks for.
    pub fn of(rom: &Rom) -> Power {
        let is_pal = match rom.file()[..rom.header_size()] {
            [_, _, _, _, _, _, _, kind, _, _, _, _, timing, ..] if kind & 0x0C == 0x08 => {
                timing & 3 == 1
            }
            // Old tools wrote their names over the end of the header.
            [_, _, _, _, _, _, _, _, _, timing, _, _, 0, 0, 0, 0, ..] => timing == 1,
            _ => false,
        };
        Power { is_pal, ..Power::default() }
    }
}

impl Console {
    /// A console that has just been switched on, with no picture and no sound.
    pub fn new(rom: Rom, power: Power) -> Console {
        /// [`Rom`] finds the game whatever the header says, so the board is ours to state: an MMC1.
        const BOARD: u8 = 0x11;

        let config = Config::default()
            .with_region(if power.is_pal { NesRegion::Pal } else { NesRegion::Ntsc })
            .with_ram_state(RamState::AllZeros)
            .with_concurrent_dpad(true)
            .with_sram_dir(None)
            .with_headless_mode(HeadlessMode::NO_AUDIO | HeadlessMode::NO_VIDEO);
        let mut deck = ControlDeck::with_config(config);
        let file = [b"NES\x1A", &[rom.bank_count(), 0, BOARD][..], &[0; 9], rom.banks()].concat();
        _ = deck.load_rom("game", &mut file.as_slice()).expect("the emulator has this board");
        let mut console = Console {
            deck,
            onlooker: Onlooker::new(&rom.tables()),
            rom: Arc::new(rom),
            power,
            frame: 0,
            is_between_frames: false,
            is_up: false,
            has_begun: false,
            lagged: false,
            ran_main_loop: false,
        };
        console.start(Switch::Power);
        console
    }

    /// Takes effect before the next frame.
    pub fn press(&mut self, switch: Switch) {
        let saved = self.cartridge_ram();
        self.deck.reset(if switch == Switch::Power { ResetKind::Hard } else { ResetKind::Soft });
        if self.has_battery() {
            self.set_cartridge_ram(&saved);
        }
        self.start(switch);
    }

    fn has_battery(&self) -> bool {
        self.rom.file()[..self.rom.header_size()].get(6).is_some_and(|flags| flags & 2 != 0)
    }

    fn start(&mut self, switch: Switch) {
        /// In `tetanes-core`, the game starts on the same frame as in FCEUX.
        const FIRST_BLANK: u8 = 3;

        let emulator = self.power.emulator;
        if switch == Switch::Power {
            *self.deck.wram_mut() = std::array::from_fn(|address| emulator.first_ram(address));
        }
        (self.is_between_frames, self.is_up, self.has_begun) = (false, false, false);
        for _ in emulator.first_blank()..FIRST_BLANK {
            // A processor that jams here is still jammed in the frame that counts.
            _ = self.deck.clock_frame();
        }
    }
}
