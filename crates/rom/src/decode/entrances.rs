//! The ways into screens. A screen has no palette or start of its own: the way in says them.

use super::placements::pixels_of;
use super::view::{Read, View};
use crate::{Rom, loader};
use faxsprite_engine::blocks::place_at;
use faxsprite_engine::data::world::{BUILDINGS, Door, Passage};

/// Kinds of door from this one on lead into a building.
const BUILDING_DOOR: u8 = 0x20;
/// This kind of door leads to the region before, and the next kind to the region after.
const REGION_DOOR: u8 = 0xFE;
const REGION_COUNT: u8 = 6;
const RETAIL_TEMPLES: u8 = 8;
/// Far more doors than an area can need. The game's search has no limit.
const MOST_DOORS: u16 = 1024;

/// A way into an outdoor screen.
#[derive(Clone, Copy)]
pub struct Entrance {
    pub area: u8,
    pub screen: u8,
    /// None if the way keeps the palette that the screen had.
    pub palette: Option<u8>,
    pub start: (u8, u8),
}

/// A way into a scene of the buildings.
#[derive(Clone, Copy)]
pub struct Visit {
    pub scene: u8,
    pub room: u8,
    pub palette: u8,
    pub tileset: u8,
    pub start: (u8, u8),
}

/// The ways found so far. Where several lead to one screen, the first counts.
pub struct Ways<'a> {
    rom: &'a Rom,
    pub entrances: Vec<Entrance>,
    pub visits: Vec<Visit>,
}

impl<'a> Ways<'a> {
    /// Starts with where a new game starts.
    ///
    /// Original: bank 15, `$DEA7`.
    pub fn new(rom: &'a Rom) -> Read<Ways<'a>> {
        let mut ways = Ways { rom, entrances: Vec::new(), visits: Vec::new() };
        let [area, screen, start] =
            [loader::FIRST_AREA, loader::FIRST_SCREEN, loader::FIRST_START].map(|n| rom.number(n));
        ways.enter_area(area, screen, start)?;
        Ok(ways)
    }

    /// The first region that shows an area. The towns and buildings belong to none.
    pub fn region_of(&self, area: u8) -> Read<Option<u8>> {
        for region in 0..REGION_COUNT {
            if self.rom.entry(loader::REGION_AREAS, region)? == area {
                return Ok(Some(region));
            }
        }
        Ok(None)
    }

    /// Reads an area's doors, and notes where they lead.
    ///
    /// Original: bank 15, `$E526` and `$E7C5`.
    pub fn doors(&mut self, area: u8, view: View<'_>, list: u16, targets: u16) -> Read<Vec<Door>> {
        let rom = self.rom;
        let is_shifted = area == rom.number(loader::SHIFTED_DOOR_AREA);
        let shift = if is_shifted { rom.number(loader::DOOR_SHIFT) } else { 0 };
        let mut doors = Vec::new();
        for [screen, block, kind, start] in view.list(list, MOST_DOORS)? {
            let [target, look, lock] = match kind {
                REGION_DOOR.. => [0; 3],
                _ => view.bytes(targets, kind.wrapping_sub(shift) << 2)?,
            };
            match kind {
                ..BUILDING_DOOR => self.enter(area, target, Some(look), start),
                BUILDING_DOOR..REGION_DOOR => {
                    self.visits.push(visit(rom, target, look)?);
                    self.enter(area, screen, None, block);
                }
                REGION_DOOR.. => self.change_region(area, kind - REGION_DOOR, start)?,
            }
            doors.push(Door { screen, block, kind, lock });
        }
        Ok(doors)
    }

    /// Reads an area's passages, and notes where they lead.
    ///
    /// Original: bank 15, `$EA03`.
    pub fn passages(&mut self, area: u8) -> Read<Vec<Passage>> {
        let list = self.rom.word_entry(loader::PASSAGE_LISTS, area)?;
        let records = self.rom.main_view().list(list, 64)?;
        let passages = records.into_iter().map(|[screen, to_screen, start, palette]| {
            self.enter(area, to_screen, Some(palette), start);
            Passage { screen, to_area: area, to_screen }
        });
        Ok(passages.collect())
    }

    /// Reads an area's gates, and notes where they lead.
    ///
    /// Original: bank 15, `$EA5F`.
    pub fn gates(&mut self, area: u8) -> Read<Vec<Passage>> {
        let list = self.rom.word_entry(loader::GATE_LISTS, area)?;
        let records = self.rom.main_view().list(list, 52)?;
        let gates = records.into_iter().map(|[screen, to_area, to_screen, start, palette]| {
            self.enter(to_area, to_screen, Some(palette), start);
            Passage { screen, to_area, to_screen }
        });
        Ok(gates.collect())
    }

    /// Notes the temples in which the hero wakes after death, and the king's room of the ending.
    ///
    /// Original: bank 15, `$DD61` and `$DDDD`.
    pub fn temples_and_ending(&mut self) -> Read<()> {
        use loader::*;
        let rom = self.rom;
        let fixed_visit = |scene, operands: [Operand; 4]| {
            let [room, palette, tileset, start] = operands.map(|operand| rom.number(operand));
            Visit { scene, room, palette, tileset, start: pixels_of(start) }
        };
        // Editors that add temples keep these tables side by side.
        let count = match rom.address(TEMPLE_X).wrapping_sub(rom.address(TEMPLE_AREAS)) {
            count @ 1..=64 => count as u8,
            _ => RETAIL_TEMPLES,
        };
        for temple in 0..count {
            let entry = |table| rom.entry(table, temple);
            let inside = [TEMPLE_ROOM, TEMPLE_PALETTE, TEMPLE_TILESET, TEMPLE_START];
            self.visits.push(fixed_visit(entry(TEMPLE_SCENES)?, inside));
            let outside = place_at(entry(TEMPLE_X)?, entry(TEMPLE_Y)?);
            self.enter(entry(TEMPLE_AREAS)?, entry(TEMPLE_SCREENS)?, None, outside);
        }
        let throne = [ENDING_ROOM, ENDING_PALETTE, ENDING_TILESET, ENDING_START];
        self.visits.push(fixed_visit(rom.number(ENDING_SCENE), throne));
        Ok(())
    }

    fn change_region(&mut self, area: u8, onward: u8, start: u8) -> Read<()> {
        let Some(region) = self.region_of(area)? else { return Ok(()) };
        let door = 2 * region + onward;
        let next = self.rom.entry(loader::NEXT_REGIONS, door)?;
        let area = self.rom.entry(loader::REGION_AREAS, next)?;
        self.enter_area(area, self.rom.entry(loader::NEXT_REGION_SCREENS, door)?, start)
    }

    fn enter_area(&mut self, area: u8, screen: u8, start: u8) -> Read<()> {
        self.enter(area, screen, Some(self.rom.entry(loader::AREA_PALETTES, area)?), start);
        Ok(())
    }

    fn enter(&mut self, area: u8, screen: u8, palette: Option<u8>, start: u8) {
        if area != BUILDINGS {
            self.entrances.push(Entrance { area, screen, palette, start: pixels_of(start) });
        }
    }
}

/// What a door makes of a scene in a room.
///
/// Original: bank 15, `$E577`.
pub fn visit(rom: &Rom, scene: u8, room: u8) -> Read<Visit> {
    Ok(Visit {
        scene,
        room,
        palette: rom.entry(loader::ROOM_PALETTES, room)?,
        tileset: rom.entry(loader::ROOM_TILESETS, room)?,
        start: pixels_of(rom.entry(loader::ROOM_STARTS, room)?),
    })
}
