//! Tiles and palettes.

use super::own_code::{OwnCode, STATUS_TILE_COUNT};
use super::view::{Read, View};
use super::{Warning, Warnings};
use crate::Rom;
use crate::loader::{self, Operand};
use faxsprite_engine::data::art::{COMMON_TILES, Palettes, SCREEN_TILES, Tile};
use faxsprite_engine::data::tables::{BASE, TILE_COUNTS, WEAPON_TILES};
use faxsprite_engine::data::{Area, Art, SPRITE_KINDS, Screen, Tables};
use faxsprite_engine::gear::BEST;

const BLANK: Tile = [0; 16];
/// The last of each kind in the retail game. A hack's screens may name more.
const LAST_TILESET: u8 = 8;
const LAST_PALETTE: u8 = 30;
const LAST_SPRITE_PALETTE: u8 = 2;
const PALETTES: u16 = 0x8000;
const SPRITE_PALETTES: u16 = 0x81C0;
const STATUS_BANK: u8 = 10;
const STATUS_TILES: u16 = 0x8140;
/// The background's tiles follow the 256 of the sprites in tile memory.
const FIRST_BACKGROUND_TILE: usize = 256;

pub fn decode(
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
        sprites: each("sprite", SPRITE_KINDS - 1, &mut |id| {
            own.sprite_tiles(id).unwrap_or_else(|| sprite(rom, id))
        }),
        common: each("common set", 0, &mut |_| common(rom)).concat(),
        outfits: each("outfit", 2 * BEST + 1, &mut |outfit| {
            let last = rom.entry(loader::OUTFIT_COUNTS, outfit)?;
            hero_tiles(rom, loader::OUTFIT_LISTS, loader::OUTFIT_TILES, outfit, last)
        }),
        weapons: each("weapon", BEST, &mut |weapon| {
            let last = rom.entry(loader::WEAPON_COUNTS, weapon)?;
            hero_tiles(rom, loader::WEAPON_LISTS, loader::WEAPON_TILES, weapon, last)
        }),
        shields: each("shield", BEST - 1, &mut |shield| {
            let last = rom.number(loader::SHIELD_COUNT);
            hero_tiles(rom, loader::SHIELD_LISTS, loader::SHIELD_TILES, shield, last)
        }),
    };
    art.tilesets.iter_mut().for_each(|tiles| tiles.resize(256, BLANK));
    // The console has one cell for the first colour of both, and the sprites' is written last.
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
    let source = rom.word_entry(loader::TILESET_SOURCES, number)?;
    let first = 16 * usize::from(rom.entry(loader::TILESET_TARGETS, number)?);
    let count = 16 * u16::from(rom.entry(loader::TILESET_PAGES, number)?);
    for (place, tile) in (first..).zip(tiles(rom.view_of(loader::TILESET_BANK), source, count)?) {
        if let Some(old) = place.checked_sub(FIRST_BACKGROUND_TILE).and_then(|at| set.get_mut(at)) {
            *old = tile;
        }
    }
    Ok(set)
}

/// Original: bank 15, `$C27C` and `$CD78`.
fn sprite(rom: &Rom, id: u8) -> Read<Vec<Tile>> {
    let in_second_bank = id >= rom.number(loader::FIRST_OF_SECOND_BANK);
    let view = rom.view(rom.entry(loader::SPRITE_TILE_BANKS, in_second_bank.into())?);
    let is_renumbered = id >= rom.number(loader::FIRST_RENUMBERED);
    let number = id.wrapping_sub(if is_renumbered { rom.number(loader::RENUMBERING) } else { 0 });
    let start = view.pointer(view.pointer(BASE, 0)?, number)?;
    tiles(view, start, view.byte(rom.address(loader::SPRITE_TILE_COUNTS), id)?.into())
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
fn hero_tiles(rom: &Rom, lists: Operand, pool: Operand, number: u8, last: u8) -> Read<Vec<Tile>> {
    let view = rom.view_of(loader::HERO_TILE_BANK);
    let list = view.pointer(view.pointer(rom.address(lists), 0)?, number)?;
    let pool = view.pointer(rom.address(pool), 0)?;
    // The game counts down until the count is negative.
    let last = if last > 0x80 { 0 } else { last };
    (0..=last).map(|index| view.bytes(pool, 16 * u16::from(view.byte(list, index)?))).collect()
}
