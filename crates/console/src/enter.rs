//! Brings the console to a state that is only known as RAM. RAM does not hold the picture's tiles
//! or the sound, so the game starts as usual and its own loader fetches the screen.

use crate::{Console, Power};
use faxsprite_cpu::CartridgeRam;
use faxsprite_cpu::loading::request::*;
use faxsprite_engine::data::art::SCREEN_TILES;
use faxsprite_engine::data::tables::TILE_COUNTS;
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::ram::{Byte, Word};
use faxsprite_engine::tiles::{self, Graphics};
use faxsprite_engine::{Buttons, GameData, Ram, blocks, screen, travel};
use faxsprite_rom::Rom;
use std::sync::{Mutex, PoisonError};
use tetanes_core::memory::Src;

const MAIN_LOOP: u16 = 0xDB45;
/// The return address on the stack while the main loop waits, and the flag that it waits for.
const WAITING_CALL: u16 = 0xDB4F;
const FRAME_SHOWN: Byte = Byte(0x10);
const FIRST_CALL: Word = Word(0x01FE);
/// Where the loader has unpacked the block map, and is about to draw it.
const BLOCKS_UNPACKED: u16 = 0xD11C;
/// In the retail game, room 0 has this palette and each further room the next.
const FIRST_ROOM_PALETTE: u8 = 0x11;
/// The game starts within 400 frames, and loads a screen within 60.
const FRAMES_TO_START: u32 = 3000;
const FRAMES_TO_LOAD: u32 = 300;
const INSTRUCTIONS_TO_UNPACK: u32 = 500_000;

/// Why the console cannot go on from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EnterError {
    #[error("this ROM's main loop is not where the USA game has it")]
    UnknownCode,
    #[error("pressing Start does not start a game on this ROM")]
    NoStart,
    #[error("the game has no screen {0}:{1}")]
    UnknownScreen(u8, u8),
    #[error("this ROM's loader did not come back from loading the screen")]
    NoReturn,
}

/// Whether RAM that was saved at the end of a video frame is that of a main loop which waits.
pub fn is_waiting(ram: &Ram) -> bool {
    ram[FRAME_SHOWN] == 0 && ram.word(FIRST_CALL) == WAITING_CALL
}

impl Console {
    /// A console whose main loop waits, with every named byte of RAM as given. The interrupt comes
    /// next, which counts a frame and reads the controller.
    ///
    /// If `rom` is a build of an `original`, that one starts the game, so that each edit of a script
    /// need not.
    pub fn enter(
        rom: Rom,
        original: Option<&Rom>,
        data: &GameData,
        ram: &Ram,
        cartridge: &CartridgeRam,
    ) -> Result<Console, EnterError> {
        let first = original.filter(|original| original.bank_count() == rom.bank_count());
        let mut console = Console::in_new_game(first.unwrap_or(&rom).clone(), data)?;
        console.swap_rom(rom);
        let mut ram = ram.clone();
        if ram[AREA] == BUILDINGS && ram.bytes_mut(WAY_BACK) == &[0; 4] {
            travel::assume_way_in(&mut ram, data);
        }
        console.load_screen(data, &ram)?;
        console.set_ram(&with_state(&console.ram(), &ram));
        if !cartridge.is_unused() {
            console.set_cartridge_ram(cartridge);
        }
        console.frame = 0;
        Ok(console)
    }

    /// Writes the tiles of sprites that the game did not load itself.
    pub fn load_tiles(&mut self, data: &GameData, graphics: Graphics) {
        let memory = self.deck.bus_mut().memory.region_mut(Src::Chr).as_chunks_mut().0;
        for (id, first) in graphics.starts(data) {
            // QUIRK(tile_memory_overflows)
            let start = usize::from(first) + if first < SCREEN_TILES { 256 } else { 0 };
            let mut places = memory.iter_mut().skip(start);
            for id in tiles::sets_of(data, id) {
                let mut tiles = data.art.sprites.get(usize::from(id)).into_iter().flatten();
                for place in places.by_ref().take(data.tables.get(TILE_COUNTS, id).into()) {
                    *place = tiles.next().copied().unwrap_or(*place);
                }
            }
        }
    }

    /// Starting takes most of a second, and scene after scene is played on the same ROM.
    fn in_new_game(rom: Rom, data: &GameData) -> Result<Console, EnterError> {
        static LAST: Mutex<Option<Console>> = Mutex::new(None);

        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(console) = last.as_ref().filter(|console| *console.rom == rom) {
            return Ok(console.clone());
        }
        let power = Power::of(&rom);
        let mut console = Console::new(rom, power);
        if !console.knows_main_loop() {
            return Err(EnterError::UnknownCode);
        }
        let taps = |frame| if frame % 2 == 0 { Buttons::START } else { Buttons::NONE };
        console.run_to_wait(data, (0..FRAMES_TO_START).map(taps)).ok_or(EnterError::NoStart)?;
        Ok(last.insert(console).clone())
    }

    fn run_to_wait(
        &mut self,
        data: &GameData,
        buttons: impl Iterator<Item = Buttons>,
    ) -> Option<()> {
        for held in buttons {
            self.run_frame(data, [held, Buttons::NONE], false, &mut ()).ok()?;
            if self.is_between_frames {
                return Some(());
            }
        }
        None
    }

    fn load_screen(&mut self, data: &GameData, wanted: &Ram) -> Result<(), EnterError> {
        let (area, number) = (wanted[AREA], wanted[SCREEN]);
        let screen = data.screen(area, number).ok_or(EnterError::UnknownScreen(area, number))?;
        // The loader draws the hero's gear and the status bar from these.
        let mut ram = with_state(&self.ram(), wanted);
        screen::clear_sprites(&mut ram);
        (ram[SCREEN_STATE], ram[LEAVING_BY], ram[SCROLL_X]) = (0, NONE, 0);
        ram[NEXT_MAP] = number;
        ram[NEXT_PALETTE] = wanted[PALETTE];
        ram[NEXT_BLOCK] = blocks::place_at(wanted[HERO_X], wanted[HERO_Y]);
        if area == BUILDINGS {
            ram[NEXT_MAP] =
                room_of(data, number).unwrap_or(screen.palette.wrapping_sub(FIRST_ROOM_PALETTE));
            (ram[ROOM_TILESET], ram[NEXT_SCENE]) = (screen.tileset, number);
        }
        ram.0[usize::from(FIRST_CALL.0)..][..2].copy_from_slice(&(MAIN_LOOP - 1).to_le_bytes());
        self.set_ram(&ram);
        let cpu = &mut self.deck.bus_mut().cpu;
        (cpu.sp, cpu.pc) = (0xFD, if area == BUILDINGS { ENTER_BUILDING } else { ENTER_AREA });
        self.is_between_frames = false;

        for _ in 0..INSTRUCTIONS_TO_UNPACK {
            if self.deck.bus().cpu.pc == BLOCKS_UNPACKED {
                let mut ram = self.ram();
                (0..=u8::MAX).for_each(|place| ram[BLOCKS.at(place)] = wanted[BLOCKS.at(place)]);
                self.set_ram(&ram);
                break;
            }
            self.run_instruction(data, false, &mut ()).map_err(|_| EnterError::NoReturn)?;
            if self.is_between_frames {
                break;
            }
        }
        self.run_to_wait(data, (0..FRAMES_TO_LOAD).map(|_| Buttons::NONE))
            .ok_or(EnterError::NoReturn)
    }
}

/// The number of a scene's block map.
fn room_of(data: &GameData, scene: u8) -> Option<u8> {
    let mut ways = data.areas.iter().flat_map(|area| &area.doors).filter_map(|door| door.to);
    ways.find(|to| (to.area, to.screen) == (BUILDINGS, scene)).map(|to| to.map)
}

/// The console's RAM with the game's state from elsewhere. What mirrors the hardware stays.
fn with_state(own: &Ram, state: &Ram) -> Ram {
    /// The first hardware sprite marks the end of the status bar, and the interrupt waits for it.
    const MARKER: [Byte; 4] = [OAM.at(0), OAM.at(1), OAM.at(2), OAM.at(3)];

    let mut ram = own.clone();
    let way_back = (0..4).map(|index| WAY_BACK.at(index)).chain([OUTSIDE_MUSIC]);
    for byte in FIELDS.iter().flat_map(Field::bytes).chain(way_back) {
        ram[byte] = state[byte];
    }
    for byte in [BANK, MUSIC, SOUND, SOUND_PLAYING].into_iter().chain(MARKER) {
        ram[byte] = own[byte];
    }
    ram[PICTURE_MASK] = own[PICTURE_MASK];
    ram.put(GREY_FLASH, state[GREY_FLASH.0] & GREY_FLASH.1 != 0);
    ram
}
