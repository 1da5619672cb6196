//! Brings the console to a state that is only known as RAM. RAM does not hold the picture's tiles
//! or the sound, so the game starts as usual and its own loader fetches the screen.

use crate::request::*;
use crate::{Console, Memory, Power, Program};
use faxsprite_engine::data::art::SCREEN_TILES;
use faxsprite_engine::data::tables::TILE_COUNTS;
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::ram::{Byte, Word};
use faxsprite_engine::tiles::{self, Graphics};
use faxsprite_engine::{Buttons, GameData, Ram, blocks, screen, travel};
use std::sync::LazyLock;

const MAIN_LOOP: u16 = 0xDB45;
/// The return address on the stack while the main loop waits, and the flag that it waits for.
const WAITING_CALL: u16 = 0xDB4F;
const FRAME_SHOWN: Byte = Byte(0x10);
const FIRST_CALL: Word = Word(0x01FE);
/// Where the loader has unpacked the block map, and is about to draw it.
pub const BLOCKS_UNPACKED: u16 = 0xD11C;
/// In the retail game, room 0 has this palette and each further room the next.
const FIRST_ROOM_PALETTE: u8 = 0x11;
/// The game starts within 400 frames, and loads a screen within 60.
const FRAMES_TO_START: u32 = 3000;
const FRAMES_TO_LOAD: u32 = 300;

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
    /// next, which counts a frame and reads the controller. `memory` gets the bytes that mirror the
    /// hardware.
    pub fn enter(
        program: &Program,
        data: &GameData,
        memory: &mut Memory,
    ) -> Result<Console, EnterError> {
        let new_game = program.new_game.get_or_init(|| Console::in_new_game(program, data));
        let (mut console, mut own) = *new_game.clone()?;
        let mut wanted = memory.ram.clone();
        if wanted[AREA] == BUILDINGS && wanted.bytes_mut(WAY_BACK) == &[0; 4] {
            travel::assume_way_in(&mut wanted, data);
        }
        console.load_screen((program, data), &mut own, &wanted)?;
        take_state(&mut own.ram, &wanted);
        if !memory.cartridge.is_unused() {
            own.cartridge = memory.cartridge.clone();
        }
        (*memory, console.frame) = (own, 0);
        Ok(console)
    }

    /// Writes the tiles of sprites that the game did not load itself.
    pub fn load_tiles(&mut self, data: &GameData, graphics: Graphics) {
        let memory = self.machine.tiles_mut();
        for (id, first) in tiles::shared(&data.tables) {
            let tiles = data.art.sprites.get(usize::from(id)).into_iter().flatten();
            memory
                .iter_mut()
                .skip(first.into())
                .zip(tiles)
                .for_each(|(place, tile)| *place = *tile);
        }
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

    fn in_new_game(
        program: &Program,
        data: &GameData,
    ) -> Result<Box<(Console, Memory)>, EnterError> {
        if !program.knows_main_loop() {
            return Err(EnterError::UnknownCode);
        }
        let (mut console, mut memory) = Console::new(program, Power::of(program.rom()));
        for frame in 0..FRAMES_TO_START {
            let held = [if frame % 2 == 0 { Buttons::START } else { Buttons::NONE }, Buttons::NONE];
            if console.run_frame((program, data), &mut memory, held, false, &mut ()).is_err() {
                break;
            } else if console.is_between_frames {
                return Ok(Box::new((console, memory)));
            }
        }
        Err(EnterError::NoStart)
    }

    fn load_screen(
        &mut self,
        (program, data): (&Program, &GameData),
        memory: &mut Memory,
        wanted: &Ram,
    ) -> Result<(), EnterError> {
        let (area, number) = (wanted[AREA], wanted[SCREEN]);
        let screen = data.screen(area, number).ok_or(EnterError::UnknownScreen(area, number))?;
        // The loader draws the hero's gear and the status bar from these.
        let ram = &mut memory.ram;
        take_state(ram, wanted);
        screen::clear_sprites(ram);
        (ram[SCREEN_STATE], ram[LEAVING_BY], ram[SCROLL_X]) = (0, NONE, 0);
        ram[NEXT_MAP] = number;
        ram[NEXT_PALETTE] = wanted[PALETTE];
        ram[NEXT_BLOCK] = blocks::place_at(wanted[HERO_X], wanted[HERO_Y]);
        if area == BUILDINGS {
            ram[NEXT_MAP] =
                room_of(data, number).unwrap_or(screen.palette.wrapping_sub(FIRST_ROOM_PALETTE));
            (ram[ROOM_TILESET], ram[NEXT_SCENE]) = (screen.tileset, number);
        }
        let routine = if area == BUILDINGS { ENTER_BUILDING } else { ENTER_AREA };
        self.machine.call(ram, routine, MAIN_LOOP);
        self.machine.hold([Buttons::NONE; 2]);
        self.is_between_frames = false;
        for _ in 0..FRAMES_TO_LOAD {
            while self.run_to_sight(program, memory).map_err(|_| EnterError::NoReturn)? {
                if self.machine.processor.pc == BLOCKS_UNPACKED {
                    (0..=u8::MAX).for_each(|at| memory.ram[BLOCKS.at(at)] = wanted[BLOCKS.at(at)]);
                }
                self.look((program, data), memory, false, &mut ())
                    .map_err(|_| EnterError::NoReturn)?;
            }
            if self.is_between_frames {
                return Ok(());
            }
        }
        Err(EnterError::NoReturn)
    }
}

/// The number of a scene's block map.
fn room_of(data: &GameData, scene: u8) -> Option<u8> {
    let mut ways = data.areas.iter().flat_map(|area| &area.doors).filter_map(|door| door.to);
    ways.find(|to| (to.area, to.screen) == (BUILDINGS, scene)).map(|to| to.map)
}

/// Gives the console's RAM the game's state from elsewhere. What mirrors the hardware stays.
pub fn take_state(own: &mut Ram, state: &Ram) {
    static TAKEN_BITS: LazyLock<Ram> = LazyLock::new(|| {
        let mut bits = Ram::zeroed();
        let way_back = (0..4).map(|index| WAY_BACK.at(index)).chain([OUTSIDE_MUSIC]);
        FIELDS.iter().flat_map(Field::bytes).chain(way_back).for_each(|byte| bits[byte] = 0xFF);
        // The first hardware sprite marks the end of the status bar, and the interrupt waits for it.
        let marker = (0..4).map(|index| OAM.at(index));
        marker.chain([BANK, MUSIC, SOUND, SOUND_PLAYING]).for_each(|byte| bits[byte] = 0);
        bits[PICTURE_MASK] = GREY_FLASH.1;
        bits
    });
    for ((own, new), bits) in own.0.iter_mut().zip(&state.0).zip(&TAKEN_BITS.0) {
        *own = *own & !bits | new & bits;
    }
}
