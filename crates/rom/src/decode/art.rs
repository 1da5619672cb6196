//! Tiles and palettes.

use super::own_code::{OwnCode, STATUS_TILE_COUNT};
use super::view::{Read, View, entry_of};
use super::{Warning, Warnings};
use crate::Rom;
use crate::loader;
use core::ops::Range;
use faxsprite_engine::data::art::{COMMON_TILES, Palettes, SCREEN_TILES, Tile};
use faxsprite_engine::data::tables::{BASE, TILE_COUNTS, WEAPON_TILES};
use faxsprite_engine::data::{Area, Art, SPRITE_KINDS, Screen, Tables};
use faxsprite_engine::gear::BEST;

const BLANK: Tile = [0; 16];
/// The last of each kind in the retail game. A hack's screens may name more.
const LAST_TILESET: u8 = 8;
const LAST_PALETTE: u8 = 30;
const LAST_SPRITE_PALETTE: u8 = 2;
pub const PALETTES: u16 = 0x8000;
pub const SPRITE_PALETTES: u16 = 0x81C0;
const STATUS_BANK: u8 = 10;
const STATUS_TILES: u16 = 0x8140;
/// The background's tiles follow the 256 of the sprites in tile memory.
pub const FIRST_BACKGROUND_TILE: usize = 256;

pub(super) fn decode(
    rom: &Rom,
    tables: &Tables,
    areas: &[Area],
    own: &mut dyn OwnCode,
    warnings: &mut Warnings,
) -> Art {
    let screens = || areas.iter().flat_map(|area| &area.screens);
    let doors = areas.iter().flat_map(|area| &area.doors).filter_map(|door| door.to);
    let passages = areas.iter().flat_map(|area| area.passages.iter().chain(&area.gates));
    let ways = || doors.clone().chain(passages.clone().map(|passage| passage.to));
    let last = |retail, number: fn(&Screen) -> u8| screens().map(number).fold(retail, u8::max);
    let last_tileset = ways().filter_map(|to| to.tileset).fold(LAST_TILESET, u8::max);
    let is_named = |tileset| {
        screens().any(|screen| screen.tileset == tileset)
            || ways().any(|to| to.tileset == Some(tileset))
    };
    let last_palette = ways().map(|to| to.palette).fold(LAST_PALETTE, u8::max);
    let mut colours = palettes(rom, PALETTES, last(last_palette, |screen| screen.palette));
    for (number, colours) in (0..=u8::MAX).zip(&mut colours) {
        *colours = own.palette(number).unwrap_or(*colours);
    }
    let mut each = |what: &str, last: u8, read: &mut dyn FnMut(u8) -> Read<Vec<Tile>>| {
        let read_or_warn =
            |n| warnings.or(read(n), Vec::new(), || format!("the tiles of {what} {n}"));
        Vec::from_iter((0..=last).map(read_or_warn))
    };
    let mut art = Art {
        tilesets: each("tileset", last(last_tileset, |screen| screen.tileset), &mut |n| {
            if n > LAST_TILESET && !is_named(n) {
                return Ok(Vec::new());
            }
            tileset(rom, n, own)
        }),
        palettes: colours,
        sprite_palettes: palettes(
            rom,
            SPRITE_PALETTES,
            last(LAST_SPRITE_PALETTE, |screen| screen.sprite_palette),
        ),
        sprites: each("sprite", tables.kind_count() - 1, &mut |id| match tables.model(id) {
            model @ ..SPRITE_KINDS if !tables.has_own_art(id) => {
                own.sprite_tiles(id).unwrap_or_else(|| sprite(rom, model))
            }
            _ => Ok(Vec::new()),
        }),
        common: each("common set", 0, &mut |_| common(rom)).concat(),
        outfits: each("outfit", 2 * BEST + 1, &mut |outfit| {
            let last = rom.entry(loader::OUTFIT_COUNTS, outfit)?;
            hero_tiles(rom, Gear::Outfit, outfit, last)
        }),
        weapons: each("weapon", BEST, &mut |weapon| {
            let last = rom.entry(loader::WEAPON_COUNTS, weapon)?;
            hero_tiles(rom, Gear::Weapon, weapon, last)
        }),
        shields: each("shield", BEST - 1, &mut |shield| {
            let last = rom.number(loader::SHIELD_COUNT);
            hero_tiles(rom, Gear::Shield, shield, last)
        }),
    };
    art.tilesets.iter_mut().for_each(|tiles| tiles.resize(256, BLANK));
    // Both palettes share the backdrop colour, and the game writes the sprites' last.
    for screen in screens() {
        art.palettes[usize::from(screen.palette)][0] =
            art.sprite_palettes[usize::from(screen.sprite_palette)][0];
    }
    let is_misplaced = |weapon: &u8| {
        let drawn_from = 16 * u16::from(tables.get(WEAPON_TILES, *weapon));
        rom.word_entry(loader::WEAPON_TARGETS, *weapon).ok() != Some(drawn_from)
    };
    (0..=BEST)
        .filter(is_misplaced)
        .for_each(|weapon| warnings.add(Warning::MisplacedWeapon(weapon)));
    if rom.address(loader::SPRITE_TILE_COUNTS) != TILE_COUNTS.address {
        warnings.add(Warning::MovedTileCounts);
    }
    art
}

fn tiles(view: View<'_>, start: u16, count: u16) -> Read<Vec<Tile>> {
    (0..count).map(|number| view.bytes(start, 16 * number)).collect()
}

/// Original: bank 15, `$D03B` and `$D062`.
fn palettes(rom: &Rom, start: u16, last: u8) -> Vec<Palettes> {
    let bank = rom.bank(rom.number(loader::PALETTE_BANK));
    bank[usize::from(start - BASE)..].as_chunks().0[..=usize::from(last)].to_vec()
}

/// Original: bank 15, `$CEB8` and `$F8EB`.
fn tileset(rom: &Rom, number: u8, own: &mut dyn OwnCode) -> Read<Vec<Tile>> {
    let mut set = tiles(rom.view(STATUS_BANK), STATUS_TILES, STATUS_TILE_COUNT)?;
    if let Some(scenery) = own.tileset(number) {
        return Ok([set, scenery].concat());
    }
    set.resize(256, BLANK);
    let (source, places) = tileset_source(rom, number)?;
    let view = rom.view_of(loader::TILESET_BANK);
    // The game copies one byte too many.
    for (place, index) in (places.start..=places.end).zip(0u16..) {
        let at = place.checked_sub(16 * FIRST_BACKGROUND_TILE);
        if let Some(byte) = at.and_then(|at| set.as_flattened_mut().get_mut(at)) {
            *byte = view.byte(source, index)?;
        }
    }
    Ok(set)
}

/// Where a tileset lies in its bank, and the bytes of tile memory that it fills.
pub fn tileset_source(rom: &Rom, number: u8) -> Read<(u16, Range<usize>)> {
    let [first, length] = [loader::TILESET_TARGETS, loader::TILESET_PAGES]
        .map(|table| rom.entry(table, number).map(|pages| usize::from(pages) << 8));
    Ok((rom.word_entry(loader::TILESET_SOURCES, number)?, first?..first? + length?))
}

/// The bank of a sprite's tiles, and the address of the word that points at them.
///
/// Original: bank 15, `$C27C` and `$CD78`.
pub fn sprite_pointer(rom: &Rom, id: u8) -> Read<(u8, u16)> {
    let in_second_bank = id >= rom.number(loader::FIRST_OF_SECOND_BANK);
    let bank = rom.entry(loader::SPRITE_TILE_BANKS, in_second_bank.into())?;
    let is_renumbered = id >= rom.number(loader::FIRST_RENUMBERED);
    let number = id.wrapping_sub(if is_renumbered { rom.number(loader::RENUMBERING) } else { 0 });
    Ok((bank, entry_of(rom.view(bank).pointer(BASE, 0)?, number)))
}

pub fn sprite(rom: &Rom, id: u8) -> Read<Vec<Tile>> {
    let (bank, pointer) = sprite_pointer(rom, id)?;
    let view = rom.view(bank);
    let count = view.byte(rom.address(loader::SPRITE_TILE_COUNTS), id)?;
    tiles(view, view.pointer(pointer, 0)?, count.into())
}

/// Original: bank 15, `$CE80`.
fn common(rom: &Rom) -> Read<Vec<Tile>> {
    let view = rom.view_of(loader::COMMON_BANK);
    let start = view.pointer(rom.address(loader::COMMON_TILES), 0)?;
    tiles(view, start, (SCREEN_TILES - COMMON_TILES).into())
}

/// The tiles of a piece of gear, which a list picks from a pool.
///
/// Original: bank 15, `$ED12` and `$EED2`.
fn hero_tiles(rom: &Rom, gear: Gear, number: u8, last: u8) -> Read<Vec<Tile>> {
    let view = rom.view_of(loader::HERO_TILE_BANK);
    // The game counts down until the count is negative.
    let last = if last > 0x80 { 0 } else { last };
    (0..=last).map(|index| view.bytes(gear_tile(rom, gear, number, index)?, 0u8)).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gear {
    Outfit,
    Weapon,
    Shield,
}

/// Where one tile of a piece of gear lies.
pub fn gear_tile(rom: &Rom, gear: Gear, number: u8, index: u8) -> Read<u16> {
    let view = rom.view_of(loader::HERO_TILE_BANK);
    let [lists, pool] = match gear {
        Gear::Outfit => [loader::OUTFIT_LISTS, loader::OUTFIT_TILES],
        Gear::Weapon => [loader::WEAPON_LISTS, loader::WEAPON_TILES],
        Gear::Shield => [loader::SHIELD_LISTS, loader::SHIELD_TILES],
    }
    .map(|pointer| view.pointer(rom.address(pointer), 0));
    Ok(pool?.wrapping_add(16 * u16::from(view.byte(view.pointer(lists?, number)?, index)?)))
}
