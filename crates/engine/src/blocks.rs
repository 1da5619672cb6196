//! Questions about the block map of the screen.

use crate::data::Tables;
use crate::data::tables::SOLID_PROPERTIES;
use crate::data::world::property;
use crate::ram::Ram;
use crate::ram::layout::{BLOCK_PROPERTIES, BLOCKS};

/// The width and height of a block in pixels, and the number of blocks in a row.
pub const BLOCK: u8 = 16;

/// The index in the block map of the block under a pixel.
#[inline]
pub fn place_at(x: u8, y: u8) -> u8 {
    y & 0xF0 | x >> 4
}

/// The [`property`] of a kind of block.
#[inline]
pub fn property_of(ram: &Ram, block: u8) -> u8 {
    ram[BLOCK_PROPERTIES.at(block / 2)] >> (block % 2 * 4) & 0x0F
}

/// The [`property`] of the block at a place in the block map.
#[inline]
pub fn property_at(ram: &Ram, place: u8) -> u8 {
    property_of(ram, ram[BLOCKS.at(place)])
}

/// Whether the block at a place in the block map stops movement.
#[inline]
pub fn is_solid(ram: &Ram, tables: &Tables, place: u8) -> bool {
    tables.get(SOLID_PROPERTIES, property_at(ram, place)) != 0
}

/// Whether sprites are drawn behind a block with this property.
#[inline]
pub(crate) fn is_foreground(block_property: u8) -> bool {
    const HIDING: u16 =
        1 << property::FOREGROUND | 1 << property::PASSAGE | 1 << property::HIDDEN_GATE;
    HIDING >> block_property & 1 != 0
}

/// Whether a coordinate lies on the boundary between two blocks.
#[inline]
pub(crate) fn is_aligned(coordinate: u8) -> bool {
    coordinate.is_multiple_of(BLOCK)
}

/// The block boundary behind a mover, to which it is put back when it hits a block.
#[inline]
pub(crate) fn boundary_behind(coordinate: u8, increasing: bool) -> u8 {
    (coordinate & 0xF0).wrapping_add(if increasing { 0 } else { BLOCK })
}
