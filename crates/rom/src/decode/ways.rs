//! Where doors, passages and gates lead. A screen has no palette or start position of its own: the
//! entrance supplies them.

use super::layout::Layout;
use super::view::Read;
use crate::Rom;
use crate::loader::{self, Operand};
use faxsprite_engine::blocks::place_at;
use faxsprite_engine::data::world::{BUILDINGS, Destination, Journey, Passage};

/// Kinds of door from this one on lead into a building.
pub const BUILDING_DOOR: u8 = 0x20;
/// This kind of door leads to the region before, and the next kind to the region after.
pub const REGION_DOOR: u8 = 0xFE;
const REGION_COUNT: u8 = 6;
const RETAIL_TEMPLES: u8 = 8;
/// Far more doors than an area can need. The game's search has no limit.
const MOST_DOORS: u16 = 1024;

/// Original: bank 15, `$DEA7`.
pub fn new_game(rom: &Rom) -> Read<Destination> {
    let [area, screen, block] =
        [loader::FIRST_AREA, loader::FIRST_SCREEN, loader::FIRST_START].map(|n| rom.number(n));
    into_area(rom, area, screen, block)
}

/// A screen, with its area's palette, tileset and music.
///
/// Original: bank 15, `$DEF5` and `$DF64`.
pub fn into_area(rom: &Rom, area: u8, screen: u8, block: u8) -> Read<Destination> {
    Ok(Destination {
        journey: Journey::Area,
        tileset: Some(rom.entry(loader::AREA_TILESETS, area)?),
        music: Some(rom.entry(loader::AREA_TUNES, area)?),
        ..Destination::nearby(area, screen, block, rom.entry(loader::AREA_PALETTES, area)?)
    })
}

/// A scene in a room.
///
/// Original: bank 15, `$E577`.
pub fn into_room(rom: &Rom, scene: u8, room: u8) -> Read<Destination> {
    Ok(Destination {
        journey: Journey::Building,
        area: BUILDINGS,
        screen: scene,
        map: room,
        block: rom.entry(loader::ROOM_STARTS, room)?,
        palette: rom.entry(loader::ROOM_PALETTES, room)?,
        tileset: Some(rom.entry(loader::ROOM_TILESETS, room)?),
        music: Some(rom.entry(loader::ROOM_TUNES, room)?),
        region: None,
    })
}

/// The first region that shows an area. The towns and buildings belong to none.
pub fn region_of(rom: &Rom, area: u8) -> Option<u8> {
    (0..REGION_COUNT).find(|&region| rom.entry(loader::REGION_AREAS, region) == Ok(area))
}

/// An area's doors: the screen, the block, the kind, and the block at which the hero arrives.
pub fn door_records(layout: &Layout<'_>) -> impl Iterator<Item = Read<[u8; 4]>> {
    layout.view.list(layout.doors, MOST_DOORS)
}

/// Where the screen, palette and lock of a kind of door lie, from the start of their table.
///
/// Original: bank 15, `$E832`.
pub fn door_target(rom: &Rom, area: u8, kind: u8) -> u8 {
    let is_shifted = area == rom.number(loader::SHIFTED_DOOR_AREA);
    kind.wrapping_sub(if is_shifted { rom.number(loader::DOOR_SHIFT) } else { 0 }) << 2
}

/// A door's destination and lock.
///
/// Original: bank 15, `$E526`.
pub fn door(
    rom: &Rom,
    layout: &Layout<'_>,
    area: u8,
    [_, _, kind, block]: [u8; 4],
) -> Read<(Destination, u8)> {
    if let Some(onward) = kind.checked_sub(REGION_DOOR) {
        let door = 2 * region_of(rom, area).unwrap_or(0) + onward;
        let region = rom.entry(loader::NEXT_REGIONS, door)?;
        let screen = rom.entry(loader::NEXT_REGION_SCREENS, door)?;
        let to = into_area(rom, rom.entry(loader::REGION_AREAS, region)?, screen, block)?;
        let to = Destination { journey: Journey::Region, region: Some(region), ..to };
        return Ok((to, rom.entry(loader::REGION_LOCKS, door)?));
    }
    let [screen, look, lock] =
        layout.view.bytes(layout.door_targets, door_target(rom, area, kind))?;
    let to = match kind {
        BUILDING_DOOR.. => into_room(rom, screen, look)?,
        _ => Destination {
            music: tune_of(rom, look)?,
            ..Destination::nearby(area, screen, block, look)
        },
    };
    Ok((to, lock))
}

/// The tune that starts with a palette, as in the towers.
///
/// Original: bank 15, `$E54A`.
fn tune_of(rom: &Rom, palette: u8) -> Read<Option<u8>> {
    for index in (0..=rom.number(loader::LAST_TUNEFUL_PALETTE)).rev() {
        if rom.entry(loader::TUNEFUL_PALETTES, index)? == palette {
            return rom.entry(loader::PALETTE_TUNES, index).map(Some);
        }
    }
    Ok(None)
}

/// Original: bank 15, `$EA03`.
pub fn passages(rom: &Rom, area: u8) -> impl Iterator<Item = Read<Passage>> {
    records(rom, loader::PASSAGE_LISTS, area).map(move |record| {
        let [screen, to_screen, block, palette] = record?;
        Ok(Passage { screen, to: Destination::nearby(area, to_screen, block, palette) })
    })
}

/// Original: bank 15, `$EA5F`.
pub fn gates(rom: &Rom, area: u8) -> impl Iterator<Item = Read<Passage>> {
    records(rom, loader::GATE_LISTS, area).map(|record| {
        let [screen, to_area, to_screen, block, palette] = record?;
        let to = Destination { palette, ..into_area(rom, to_area, to_screen, block)? };
        Ok(Passage { screen, to })
    })
}

/// An area's list, which the game indexes with one byte.
fn records<const N: usize>(
    rom: &Rom,
    lists: Operand,
    area: u8,
) -> impl Iterator<Item = Read<[u8; N]>> {
    let start = rom.word_entry(lists, area);
    let list = start.map(|start| rom.main_view().list(start, 256usize.div_ceil(N) as u16));
    list.into_iter().flatten().chain(start.err().map(Err))
}

/// The temples in which the hero wakes after death: each one's inside, and its exit. Their count is
/// not stored, so they cannot show that a screen exists.
///
/// Original: bank 15, `$DD61`.
pub fn temples(rom: &Rom) -> impl Iterator<Item = (Destination, Destination)> {
    use loader::*;

    let tables = [TEMPLE_AREAS, TEMPLE_X, TEMPLE_Y, TEMPLE_SCENES, TEMPLE_REGIONS, TEMPLE_SCREENS];
    let mut starts = tables.map(|table| rom.address(table));
    starts.sort_unstable();
    // The tables are equally long, so the smallest gap between two of them bounds the count.
    let count = match starts.windows(2).map(|pair| pair[1] - pair[0]).min() {
        Some(count @ 1..=64) => count as u8,
        _ => RETAIL_TEMPLES,
    };
    (0..count).filter_map(move |temple| {
        let [area, x, y, scene, _, screen] = tables.map(|table| rom.entry(table, temple).ok());
        let inside = [TEMPLE_ROOM, TEMPLE_PALETTE, TEMPLE_TILESET, TEMPLE_START];
        let outside = Destination::nearby(area?, screen?, place_at(x?, y?), 0);
        Some((fixed_room(rom, scene?, inside), outside))
    })
}

/// The king's room at the end of the game.
///
/// Original: bank 15, `$DDDD`.
pub fn ending(rom: &Rom) -> Destination {
    use loader::*;

    let throne = [ENDING_ROOM, ENDING_PALETTE, ENDING_TILESET, ENDING_START];
    fixed_room(rom, rom.number(ENDING_SCENE), throne)
}

fn fixed_room(rom: &Rom, scene: u8, operands: [Operand; 4]) -> Destination {
    let [map, palette, tileset, block] = operands.map(|operand| rom.number(operand));
    let to = Destination::nearby(BUILDINGS, scene, block, palette);
    Destination { journey: Journey::Building, map, tileset: Some(tileset), ..to }
}
