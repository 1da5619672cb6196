//! Tiles and palettes. The engine never reads them: they are for whoever makes a picture.

use alloc::vec::Vec;

/// 8 by 8 pixels of two bits in the console's layout: eight rows of low bits, then of high bits.
pub type Tile = [u8; 16];

/// Four palettes of four of the console's 64 colours.
pub type Palettes = [u8; 16];

/// Where the shield's tiles start in sprite tile memory.
pub const SHIELD_TILES: u8 = 0x30;
/// Where [`Art::common`] starts in sprite tile memory.
pub const COMMON_TILES: u8 = 0x40;
/// Where the tiles of a screen's sprites start in sprite tile memory.
pub const SCREEN_TILES: u8 = 0x90;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Art {
    /// Sets of 256 background tiles, as they lie in tile memory.
    pub tilesets: Vec<Vec<Tile>>,
    pub palettes: Vec<Palettes>,
    pub sprite_palettes: Vec<Palettes>,
    /// By sprite id: the tiles that it loads, as many as `TILE_COUNTS` says.
    pub sprites: Vec<Vec<Tile>>,
    /// The 80 tiles that are always loaded: coins, spells, shots and effects.
    pub common: Vec<Tile>,
    /// By outfit (twice the armour, plus 1 with a shield): the hero's tiles, loaded from tile 0.
    pub outfits: Vec<Vec<Tile>>,
    /// By weapon: its tiles, loaded after the outfit, from its entry of `WEAPON_TILES`.
    pub weapons: Vec<Vec<Tile>>,
    /// By shield, 0 to 2: its tiles, loaded after the weapon, from [`SHIELD_TILES`].
    pub shields: Vec<Vec<Tile>>,
}
