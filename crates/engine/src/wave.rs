//! The triangle waves behind every hop, bob and swoop.

use crate::data::Tables;
use crate::data::tables::{WAVE_MASKS, WAVE_TURNS};

/// A speed in 1/256 pixel that climbs for `256 >> shape` ticks of `clock` and falls for as many,
/// by steps of `1 << scale`.
///
/// Original: bank 14, `$83E1` and `$83C1`.
#[inline]
pub(crate) fn speed(tables: &Tables, clock: u8, shape: u8, scale: u8) -> u16 {
    let top = tables.get(WAVE_MASKS, shape);
    let falling = clock & tables.get(WAVE_TURNS, shape) != 0;
    let height = if falling { !clock & top } else { clock & top };
    scaled(height, scale)
}

/// A number, doubled `scale` times.
#[inline]
pub(crate) fn scaled(number: u8, scale: u8) -> u16 {
    // The game's loop runs 256 times for a scale of 0, which shifts out every bit.
    if (1..16).contains(&scale) { u16::from(number) << scale } else { 0 }
}
