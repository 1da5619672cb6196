//! The game in the emulator, stopped at points of its main loop.

use faxsprite_console::request::*;
use faxsprite_engine::data::world::{BUILDINGS, Door, property};
use faxsprite_engine::gear::{BEST, FIRST_KEY};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, GameData, Ram, blocks, screen};
use faxsprite_rom::Rom;
use std::sync::{Arc, LazyLock, Mutex};
use tetanes_core::control_deck::{Config, ControlDeck, HeadlessMode};
use tetanes_core::input::{JoypadBtnState, Player};
use tetanes_core::memory::RamState;

/// The top of the main loop, before it waits for the interrupt.
pub const MAIN_LOOP: u16 = 0xDB45;
pub const FRAME_START: u16 = 0xDB50;
pub const PASS_START: u16 = 0xDB65;
pub const PASS_END: u16 = 0xDB68;
pub const FRAME_END: u16 = 0xDB6B;
/// The call into another bank, by which a frame opens a dialogue.
pub const FAR_CALL: u16 = 0xF859;

/// In the retail game, room 0 has this palette and each further room the next.
const FIRST_ROOM_PALETTE: u8 = 0x11;
/// The event that ends the game once the screen is empty.
const LAST_BOSS: u8 = 2;
/// No wait that these tests meet takes this many frames.
const PATIENCE: u32 = 3000;

pub static ROM: LazyLock<Rom> =
    LazyLock::new(|| Rom::parse(faxsprite_fixtures::usa_file()).unwrap());

pub static DATA: LazyLock<Arc<GameData>> = LazyLock::new(|| ROM.data().into());

/// Every area's number with each of its screens'.
pub fn all_screens() -> impl Iterator<Item = (u8, u8)> {
    let areas = (0..).zip(&DATA.areas);
    areas.flat_map(|(number, area)| {
        (0..area.screens.len() as u8).map(move |screen| (number, screen))
    })
}

#[derive(Clone)]
pub struct Console {
    pub deck: ControlDeck,
    /// What we make of its ROM.
    pub data: Arc<GameData>,
}

impl Console {
    /// Switches on, starts a new game, and stops at [`MAIN_LOOP`].
    pub fn boot() -> Console {
        static BOOTED: LazyLock<Mutex<Console>> =
            LazyLock::new(|| Mutex::new(Console::boot_file(ROM.file())));
        BOOTED.lock().unwrap().clone()
    }

    pub fn boot_file(mut file: &[u8]) -> Console {
        let config = Config::default()
            .with_ram_state(RamState::AllZeros)
            .with_concurrent_dpad(true)
            .with_sram_dir(None)
            .with_headless_mode(HeadlessMode::NO_AUDIO | HeadlessMode::NO_VIDEO);
        let data = faxsprite_console::loading::load(&Rom::parse(file).unwrap()).data.into();
        let mut console = Console { deck: ControlDeck::with_config(config), data };
        console.deck.load_rom("game", &mut file).unwrap();
        for frame in 0..PATIENCE {
            console.hold(if frame % 8 < 4 { Buttons::START } else { Buttons::NONE });
            if console.run_frame_until(&[MAIN_LOOP]) {
                console.hold(Buttons::NONE);
                return console;
            }
        }
        panic!("the game did not start");
    }

    pub fn ram(&self) -> Ram {
        Ram(*self.deck.wram())
    }

    pub fn poke(&mut self, change: impl FnOnce(&mut Ram)) {
        let mut ram = self.ram();
        change(&mut ram);
        *self.deck.wram_mut() = ram.0;
    }

    pub fn hold(&mut self, buttons: Buttons) {
        // The game shifts the buttons in, and so has them in the reverse order.
        let state = JoypadBtnState::from_bits_truncate(buttons.0.reverse_bits().into());
        self.deck.joypad_mut(Player::One).buttons = state;
    }

    /// Runs on to the next of these addresses, and says which it is.
    pub fn run_to(&mut self, stops: &[u16]) -> u16 {
        let stopped = (0..PATIENCE).any(|_| self.run_frame_until(stops));
        assert!(stopped, "the game never came to {stops:04X?}");
        self.deck.bus().cpu.pc
    }

    /// Runs for about a frame, and says whether it came to one of these addresses.
    fn run_frame_until(&mut self, stops: &[u16]) -> bool {
        const INSTRUCTIONS: u32 = 10_000;

        // Tests are not optimised, so this loop makes few calls. The emulator's own
        // `clock_frame_until` is generic, and would be compiled here at that speed.
        let mut is_stop = [false; 256];
        stops.iter().for_each(|stop| is_stop[usize::from(stop % 256)] = true);
        let mut left = INSTRUCTIONS;
        while left > 0 {
            assert!(matches!(self.deck.clock_instr(), Ok(())), "the processor jammed");
            let at = self.deck.bus().cpu.pc;
            if is_stop[at as u8 as usize] && stops.contains(&at) && !self.is_calling_the_annex() {
                return true;
            }
            left -= 1;
        }
        false
    }

    /// Our code loads tiles through the far call too.
    fn is_calling_the_annex(&self) -> bool {
        let cpu = &self.deck.bus().cpu;
        let caller = || self.ram().word(faxsprite_engine::ram::Word(0x101 + u16::from(cpu.sp)));
        cpu.pc == FAR_CALL && [0xC2A5, 0xCD7A].contains(&caller())
    }

    /// From [`MAIN_LOOP`], has the game's own loader fetch a screen, and stops there again.
    pub fn warp(&mut self, area: u8, number: u8, (x, y): (u8, u8)) {
        let data = self.data.clone();
        let screen = data.screen(area, number).unwrap();
        self.poke(|ram| {
            ram[NEXT_PALETTE] = screen.palette;
            ram[NEXT_BLOCK] = blocks::place_at(x, y);
            ram[SPELL] = NONE;
            if area == BUILDINGS {
                ram[NEXT_MAP] = screen.palette - FIRST_ROOM_PALETTE;
                ram[ROOM_TILESET] = screen.tileset;
                ram[NEXT_SCENE] = number;
            } else {
                ram[AREA] = area;
                ram[REGION] = data.areas[usize::from(area)].region;
                ram[NEXT_MAP] = number;
                ram[WEAPON] = ram[SELECTED_WEAPON];
            }
            ram.0[0x1FE..0x200].copy_from_slice(&(MAIN_LOOP - 1).to_le_bytes());
        });
        let cpu = &mut self.deck.bus_mut().cpu;
        cpu.sp = 0xFD;
        cpu.pc = if area == BUILDINGS { ENTER_BUILDING } else { ENTER_AREA };
        self.run_to(&[MAIN_LOOP]);
    }

    /// From [`MAIN_LOOP`], stands the hero in a door with its key, presses Up, and gives the state
    /// behind it. Gives `None` if there is no door block.
    pub fn go_through(&mut self, area: u8, door: Door) -> Option<Ram> {
        self.hold(Buttons::NONE);
        self.warp(area, door.screen, (door.block << 4, door.block & 0xF0));
        if blocks::property_at(&self.ram(), door.block) != property::DOOR {
            return None;
        }
        self.poke(|ram| {
            ram[SELECTED_ITEM] = FIRST_KEY + door.lock - 1;
            (ram[SPECIAL_ITEMS], ram[SELECTED_WEAPON]) = (0xF0, BEST);
            screen::clear_sprites(ram);
            // A hit behind the last door would push him out of this one.
            ram.put(HERO_KNOCKED_BACK, false);
        });
        self.hold(Buttons::UP);
        while self.run_to(&[FAR_CALL, FRAME_END, MAIN_LOOP]) == FAR_CALL {
            self.skip_dialogue();
        }
        let behind = self.ram();
        while self.deck.bus().cpu.pc != MAIN_LOOP {
            self.keep_going();
            if self.run_to(&[FAR_CALL, MAIN_LOOP]) == FAR_CALL {
                self.skip_dialogue();
            }
        }
        Some(behind)
    }

    /// From [`FAR_CALL`], returns as if the dialogue had closed at once, and gives its number.
    pub fn skip_dialogue(&mut self) -> u8 {
        let stack = 0x100 + u16::from(self.deck.bus().cpu.sp);
        let caller = self.ram().word(faxsprite_engine::ram::Word(stack + 1));
        let cpu = &mut self.deck.bus_mut().cpu;
        // The bank and the address to call follow the instruction.
        (cpu.sp, cpu.pc) = (cpu.sp + 2, caller + 4);
        cpu.acc
    }

    /// Leaves the game in an endless loop, in which the interrupt shows the last frame's work.
    pub fn park(&mut self) {
        /// A part of the stack's page that the game leaves alone.
        const LOOP: u16 = 0x01A0;
        const FRAME_SHOWN: Byte = Byte(0x10);
        const JUMP: u8 = 0x4C;

        let [low, high] = LOOP.to_le_bytes();
        self.poke(|ram| {
            ram.0[usize::from(LOOP)..][..3].copy_from_slice(&[JUMP, low, high]);
            ram[FRAME_SHOWN] = 0;
        });
        self.deck.bus_mut().cpu.pc = LOOP;
    }

    /// Keeps the game in its main loop: the hero lives on, and the last boss does not end it.
    pub fn keep_going(&mut self) {
        self.poke(|ram| {
            if ram[HERO_DEAD] != 0 {
                (ram[HERO_DEAD], ram[HERO_HEALTH]) = (0, faxsprite_engine::gear::FULL_BAR);
            }
            if ram[SCREEN_EVENT] == LAST_BOSS {
                ram[SCREEN_EVENT] = NONE;
            }
        });
    }
}
