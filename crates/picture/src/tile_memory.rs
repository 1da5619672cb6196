//! The console's tile memory, as the game would have filled it.

use faxsprite_engine::data::art::{COMMON_TILES, SCREEN_TILES, SHIELD_TILES, Tile};
use faxsprite_engine::data::tables::{TILE_COUNTS, WEAPON_TILES};
use faxsprite_engine::ram::layout::{OUTFIT, SHIELD, WEAPON};
use faxsprite_engine::{GameData, Ram, tiles};

/// The sprites' tiles come first, and the background's from here.
const BACKGROUND: usize = 256;

pub struct TileMemory([Tile; 2 * BACKGROUND]);

impl TileMemory {
    /// The tiles of a screen and of its sprites, without the hero's.
    pub fn new(
        data: &GameData,
        tileset: Option<u8>,
        graphics: impl IntoIterator<Item = (u8, u8)>,
    ) -> TileMemory {
        let mut memory = TileMemory([[0; 16]; 2 * BACKGROUND]);
        if let Some(tileset) = tileset {
            memory.load(BACKGROUND, entry(&data.art.tilesets, tileset));
        }
        memory.load(COMMON_TILES.into(), &data.art.common);
        for (id, first) in tiles::shared(&data.tables) {
            memory.load(first.into(), entry(&data.art.sprites, id));
        }
        for (id, first) in graphics {
            // QUIRK(tile_memory_overflows): the numbers wrap, but the tiles run on into those of
            // the background.
            let mut next = usize::from(first) + if first < SCREEN_TILES { BACKGROUND } else { 0 };
            for id in tiles::sets_of(data, id) {
                let count = usize::from(data.tables.get(TILE_COUNTS, id));
                let tiles = entry(&data.art.sprites, id);
                memory.load(next, &tiles[..count.min(tiles.len())]);
                next += count;
            }
        }
        memory
    }

    /// Adds the hero's outfit, weapon and shield.
    pub fn dress_hero(&mut self, data: &GameData, ram: &Ram) {
        let weapon_start = data.tables.get(WEAPON_TILES, ram[WEAPON]);
        self.load(0, entry(&data.art.outfits, ram[OUTFIT]));
        self.load(weapon_start.into(), entry(&data.art.weapons, ram[WEAPON]));
        self.load(SHIELD_TILES.into(), entry(&data.art.shields, ram[SHIELD]));
    }

    /// The colours, 0 to 3, of one row of a background tile.
    #[inline]
    pub fn background_row(&self, tile: u8, row: usize) -> [u8; 8] {
        row_of(&self.0[BACKGROUND + usize::from(tile)], row)
    }

    /// The colours, 0 to 3, of one row of a hardware sprite, flipped as its attributes say.
    #[inline]
    pub fn sprite_row(&self, tile: u8, attributes: u8, row: usize) -> [u8; 8] {
        const FLIP_ACROSS: u8 = 0x40;
        const FLIP_DOWN: u8 = 0x80;

        let row = if attributes & FLIP_DOWN != 0 { 7 - row } else { row };
        let mut pixels = row_of(&self.0[usize::from(tile)], row);
        if attributes & FLIP_ACROSS != 0 {
            pixels.reverse();
        }
        pixels
    }

    fn load(&mut self, start: usize, tiles: &[Tile]) {
        let room = self.0.get_mut(start..).unwrap_or_default();
        let count = room.len().min(tiles.len());
        room[..count].copy_from_slice(&tiles[..count]);
    }
}

/// A set of tiles, or none if the art lacks it.
fn entry(sets: &[Vec<Tile>], number: u8) -> &[Tile] {
    sets.get(usize::from(number)).map_or(&[], Vec::as_slice)
}

#[inline]
fn row_of(tile: &Tile, row: usize) -> [u8; 8] {
    // The product holds a copy of the bits every nine places, so each byte's top bit is a pixel.
    let spread =
        |bits: u8| u64::from(bits).wrapping_mul(0x8040_2010_0804_0201) >> 7 & 0x0101_0101_0101_0101;
    (spread(tile[row]) | spread(tile[row + 8]) << 1).to_le_bytes()
}
