//! Answers the decoder's questions by playing: it takes each way, and loads each screen, from the
//! state of a new game.

use super::Share;
use super::probe::{Probe, RETURN, State};
use crate::machine::Code;
use crate::program;
use crate::request::*;
use faxsprite_cpu::CartridgeRam;
use faxsprite_engine::data::art::{Palettes, SCREEN_TILES, Tile};
use faxsprite_engine::data::tables::TILE_COUNTS;
use faxsprite_engine::data::world::{Destination, Journey, property};
use faxsprite_engine::data::{Placement, Tables};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::ram::{Array, Byte};
use faxsprite_engine::{Buttons, Ram, Slot, screen};
use faxsprite_rom::own_code::{Loaded, OwnCode, Way};
use faxsprite_rom::{Rom, Unreadable};
use std::collections::BTreeMap;
use std::sync::Arc;

type Read<T> = Result<T, Unreadable>;

// Routines of the fixed bank.
const LOAD_SPRITE_TILES: u16 = 0xC28D;
/// Waits until the picture unit has all that is queued for it, and turns the picture off.
const END_PICTURE: u16 = 0xCAF7;
const LOAD_TILESET: u16 = 0xCEB8;
const LOAD_PALETTE: u16 = 0xD03B;
const ENTER_SCREEN: u16 = 0xDAA0;
const ENTER_REGION: u16 = 0xDADC;
const NEW_GAME: u16 = 0xDB26;
/// Where the main loop has switched to the sprite engine's bank.
const MAIN_LOOP: u16 = 0xDB4D;
/// Where every way ends, and the screen's own loading starts.
const LOAD_SCREEN: u16 = 0xDD13;
const TRY_DOOR: u16 = 0xE526;
const TRY_PASSAGE: u16 = 0xE9C0;
const UNLOCK: u16 = 0xEB2F;

const STOPS: [u16; 10] = [
    RETURN,
    LOAD_SPRITE_TILES,
    ENTER_SCREEN,
    ENTER_BUILDING,
    ENTER_AREA,
    ENTER_REGION,
    NEW_GAME,
    MAIN_LOOP,
    LOAD_SCREEN,
    UNLOCK,
];

// What those routines are told.
const TILESET: Byte = Byte(0x95);
const BACKGROUND_COLOURS: Array = Array(0x293);

/// For all runs together: a few seconds, and several times what all of the retail game takes.
const ALL_FRAMES: u32 = 100_000;
/// The frames that the main loop gets to settle, and those in which its turns are then counted.
const SETTLING_FRAMES: u32 = 4;
const TIMED_FRAMES: u32 = 16;
/// Tilesets that share a number in the game get numbers of their own from here on.
const FIRST_SPARE_TILESET: u8 = 64;

pub struct Player {
    code: Code,
    tables: Tables,
    share: Share,
    /// At the first frame of a new game.
    start: State,
    first_screen: Destination,
    /// By area: the state inside it.
    areas: BTreeMap<u8, Read<State>>,
    tilesets: Tilesets,
    frames_left: u32,
}

#[derive(Default)]
struct Tilesets(BTreeMap<u8, Vec<Tile>>);

impl Player {
    /// Switches on, and starts a new game.
    pub fn new(rom: &Rom, share: Share) -> Read<Player> {
        let (code, tables) = (program::watch(Arc::new(rom.clone()), STOPS.into()), rom.tables());
        let (mut start, mut tilesets) = (State::at_power_on(rom), Tilesets::default());
        let mut probe = Probe::new(&code, &mut start);
        probe.tapped = Buttons::START;
        // A title that wants more than Start has still done its setting up.
        _ = probe.run_to(NEW_GAME);
        probe.tapped = Buttons::NONE;
        probe.forget_scenery();
        probe.call(NEW_GAME);
        let (first_screen, _) = follow(&mut probe, Journey::Area, &mut tilesets)?;
        probe.run_to(MAIN_LOOP)?;
        let areas = BTreeMap::new();
        Ok(Player {
            code,
            tables,
            share,
            start,
            first_screen,
            areas,
            tilesets,
            frames_left: ALL_FRAMES,
        })
    }

    pub fn cartridge(&self) -> &CartridgeRam {
        &self.start.memory.cartridge
    }

    /// Whether the main loop turns, but not on every frame, with no sprites to make it lag.
    pub fn is_slowed(&self) -> bool {
        let mut state = self.start.clone();
        let (mut probe, mut turns) = (Probe::new(&self.code, &mut state), 0);
        screen::clear_sprites(probe.ram());
        probe.give_up_after(SETTLING_FRAMES + TIMED_FRAMES);
        while probe.run_to(MAIN_LOOP).is_ok() {
            turns += u32::from(probe.frames >= SETTLING_FRAMES);
        }
        (1..TIMED_FRAMES).contains(&turns)
    }

    /// Runs something from a state, which it then leaves changed.
    fn play<T>(
        &mut self,
        state: &mut State,
        run: impl FnOnce(&mut Probe<'_>, &mut Tilesets) -> Read<T>,
    ) -> Read<T> {
        if self.frames_left == 0 {
            return Err(Unreadable::OwnCode(LOAD_SCREEN));
        }
        let mut probe = Probe::new(&self.code, state);
        probe.forget_scenery();
        let result = run(&mut probe, &mut self.tilesets);
        self.frames_left = self.frames_left.saturating_sub(probe.frames);
        result
    }

    fn inside(&mut self, area: u8) -> Read<State> {
        if !self.areas.contains_key(&area) {
            let mut state = self.start.clone();
            let entered = self.play(&mut state, |probe, _| {
                head_for(probe, &Destination::nearby(area, 0, 0, 0));
                probe.run_to(RETURN)
            });
            self.areas.insert(area, entered.map(|()| state));
        }
        self.areas[&area].clone()
    }

    /// Stands the hero in front of blocks with this property, and has the game look at them.
    fn step_into(
        &mut self,
        (area, region, screen): (u8, u8, u8),
        block: u8,
        property: u8,
    ) -> Read<(Destination, u8)> {
        let mut state = self.inside(area)?;
        let ram = &mut state.memory.ram;
        (ram[REGION], ram[SCREEN], ram[AREA_MUSIC]) = (region, screen, NONE);
        (ram[HERO_X], ram[HERO_Y], ram[PRESSED]) = (block << 4, block & 0xF0, Buttons::UP.0);
        *ram.bytes_mut(BLOCKS) = [0; 256];
        ram[BLOCK_PROPERTIES.at(0)] = property;
        self.play(&mut state, |probe, tilesets| {
            probe.call(if property == property::DOOR { TRY_DOOR } else { TRY_PASSAGE });
            follow(probe, Journey::Screen, tilesets)
        })
    }
}

impl OwnCode for Player {
    fn take(&mut self, way: Way) -> Option<Read<(Destination, u8)>> {
        self.share.ways.then(|| match way {
            Way::NewGame => Ok((self.first_screen, 0)),
            Way::Door { area, region, screen, block } => {
                self.step_into((area, region, screen), block, property::DOOR)
            }
            // No region is 255, so it shows whether these set one.
            Way::Passage { area, screen } => {
                self.step_into((area, NONE, screen), 0, property::PASSAGE)
            }
            Way::Gate { area, screen } => self.step_into((area, NONE, screen), 0, property::GATE),
        })
    }

    fn load(&mut self, to: &Destination) -> Option<Read<Loaded>> {
        self.share.screens.then(|| {
            self.play(&mut self.start.clone(), |probe, tilesets| {
                head_for(probe, to);
                probe.run_to(LOAD_SCREEN)?;
                probe.keep_scenery();
                probe.run_to(LOAD_SPRITE_TILES)?;
                let tileset = tilesets.number_of_new(probe);
                Ok(loaded(probe.ram(), tileset, to.palette))
            })
        })
    }

    fn tileset(&mut self, number: u8) -> Option<Vec<Tile>> {
        if self.share.tilesets && !self.tilesets.0.contains_key(&number) {
            let tiles = self.play(&mut self.start.clone(), |probe, _| {
                probe.ram()[TILESET] = number;
                [END_PICTURE, LOAD_TILESET].into_iter().try_for_each(|it| probe.run_routine(it))?;
                Ok(probe.scenery().to_vec())
            });
            return tiles.ok();
        }
        self.tilesets.0.get(&number).cloned()
    }

    fn palette(&mut self, number: u8) -> Option<Palettes> {
        let colours = self.share.palettes.then(|| {
            self.play(&mut self.start.clone(), |probe, _| {
                probe.call(LOAD_PALETTE);
                probe.state.machine.processor.a = number;
                probe.run_to(RETURN).map(|()| *probe.ram().bytes_mut(BACKGROUND_COLOURS))
            })
        });
        colours?.ok()
    }

    fn sprite_tiles(&mut self, id: u8) -> Option<Read<Vec<Tile>>> {
        let count = self.tables.get(TILE_COUNTS, id).into();
        self.share.sprite_tiles.then(|| {
            self.play(&mut self.start.clone(), |probe, _| {
                let ram = probe.ram();
                screen::clear_sprites(ram);
                Slot::all().take(1).for_each(|slot| (ram[ID.of(slot)], ram[Y.of(slot)]) = (id, 0));
                [LOAD_SPRITE_TILES, END_PICTURE]
                    .into_iter()
                    .try_for_each(|it| probe.run_routine(it))?;
                Ok(probe.state.machine.tiles()[SCREEN_TILES.into()..][..count].to_vec())
            })
        })
    }
}

/// Starts the routine that a gate, or a building's door, ends in.
fn head_for(probe: &mut Probe<'_>, to: &Destination) {
    let ram = probe.ram();
    (ram[NEXT_MAP], ram[NEXT_PALETTE], ram[NEXT_BLOCK]) = (to.map, to.palette, to.block);
    if to.journey == Journey::Building {
        (ram[NEXT_SCENE], ram[ROOM_TILESET]) = (to.screen, to.tileset.unwrap_or(0));
        probe.call(ENTER_BUILDING);
    } else {
        ram[AREA] = to.area;
        probe.call(ENTER_AREA);
    }
}

/// Runs on until a screen is about to load, and gives which, with the lock that was in the way.
fn follow(
    probe: &mut Probe<'_>,
    mut journey: Journey,
    tilesets: &mut Tilesets,
) -> Read<(Destination, u8)> {
    let (first_region, mut lock) = (probe.ram()[REGION], 0);
    loop {
        match probe.run()? {
            UNLOCK => lock = std::mem::take(&mut probe.ram()[DOOR_LOCK]),
            ENTER_SCREEN => journey = Journey::Screen,
            ENTER_BUILDING => journey = Journey::Building,
            ENTER_AREA => journey = Journey::Area,
            ENTER_REGION => journey = Journey::Region,
            LOAD_SCREEN => break,
            RETURN => return Err(Unreadable::OwnCode(LOAD_SCREEN)),
            _ => {}
        }
    }
    let tileset = tilesets.number_of_new(probe);
    let ram = probe.ram();
    let to = Destination {
        journey,
        area: ram[AREA],
        screen: ram[if journey == Journey::Building { NEXT_SCENE } else { NEXT_MAP }],
        map: ram[NEXT_MAP],
        block: ram[NEXT_BLOCK],
        palette: ram[NEXT_PALETTE],
        tileset,
        music: Some(ram[AREA_MUSIC]).filter(|&music| music != NONE),
        region: Some(ram[REGION])
            .filter(|&region| journey == Journey::Region || region != first_region),
    };
    Ok((to, lock))
}

fn loaded(ram: &mut Ram, tileset: Option<u8>, asked_palette: u8) -> Loaded {
    let placement = |slot| {
        let [id, x, y, value] = [ID, X, Y, VALUE].map(|column| ram[column.of(slot)]);
        (id != NONE).then_some(Placement { id, x, y, value })
    };
    let placements = Slot::all().filter_map(placement).collect();
    let pairs = *ram.bytes_mut::<128>(BLOCK_PROPERTIES);
    Loaded {
        blocks: *ram.bytes_mut(BLOCKS),
        neighbours: *ram.bytes_mut(NEIGHBOURS),
        placements,
        event: ram[SCREEN_EVENT],
        tileset,
        palette: Some(ram[PALETTE]).filter(|&palette| palette != asked_palette),
        properties: std::array::from_fn(|block| pairs[block / 2] >> (block % 2 * 4) & 0x0F),
        pointers: *ram.bytes_mut(AREA_POINTERS),
    }
}

impl Tilesets {
    /// The number of the background's tiles, if any were loaded. It is the game's where it can be.
    fn number_of_new(&mut self, probe: &mut Probe<'_>) -> Option<u8> {
        let preferred = probe.ram()[TILESET];
        let tiles = probe.new_scenery()?;
        let mut numbers = [preferred].into_iter().chain(FIRST_SPARE_TILESET..=u8::MAX);
        numbers.find(|&number| self.0.entry(number).or_insert_with(|| tiles.to_vec()) == tiles)
    }
}
