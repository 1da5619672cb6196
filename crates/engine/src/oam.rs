//! The hardware sprite list: 64 entries of y, tile, attributes and x.

use crate::ram::Ram;
use crate::ram::layout::*;

/// The first entry, which times the split under the status bar.
const SPLIT_MARKER: [u8; 4] = [0x17, 0x7F, 0x23, 0x08];
/// The y of an unused entry.
const OFF_SCREEN: u8 = 0xF0;

/// Empties the list for a new frame, and swaps the half that is filled first, so that sprites
/// which share a line take turns to flicker.
///
/// Original: bank 15, `$CB47`.
#[inline]
pub fn reset(ram: &mut Ram) {
    let (entries, _) = ram.bytes_mut::<256>(OAM).as_chunks_mut::<4>();
    for entry in entries.iter_mut() {
        *entry = (u32::from_le_bytes(*entry) & !0xFF | u32::from(OFF_SCREEN)).to_le_bytes();
    }
    entries[0] = SPLIT_MARKER;
    ram[OAM_CURSOR] = 1;
    ram[OAM_FULL] = 0;
    ram[OAM_HALF] = !ram[OAM_HALF] & 0x80;
}
