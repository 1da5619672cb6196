//! The hardware sprite list: 64 entries of y, tile, attributes and x.

use crate::blocks::{self, place_at};
use crate::data::{Frame, Frames};
use crate::fault::Cause;
use crate::ram::Ram;
use crate::ram::layout::*;
use crate::stage::Stage;

/// The first entry, which times the split under the status bar.
const SPLIT_MARKER: [u8; 4] = [0x17, 0x7F, 0x23, 0x08];
/// The y of an unused entry.
const OFF_SCREEN: u8 = 0xF0;

/// The height of the status bar, which lies above y 0.
const STATUS_BAR: i16 = 32;
/// The attribute of a tile that is mirrored left to right.
pub(crate) const MIRRORED: u8 = 0x40;
/// The attributes that `FLIP` can hold.
const FLIP_BITS: u8 = 0xC0;
/// The attribute of a tile that lies behind the background.
const BEHIND: u8 = 0x20;
/// The bit of `OAM_CURSOR` that picks the other half of the list.
const OTHER_HALF: u8 = 0x20;

/// Where a frame is to be drawn, and with which graphics.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub x: u8,
    pub y: u8,
    pub first_tile: u8,
    pub cover: Cover,
}

/// Which columns of a frame lie behind the background: bit 0 for the even ones, bit 1 for the odd.
#[derive(Clone, Copy)]
pub(crate) struct Cover(u8);

impl Cover {
    pub const NONE: Cover = Cover(0);

    /// From whether a figure's left and right halves are in front of foreground.
    #[inline]
    pub fn of_halves(left: bool, right: bool, faces_right: bool) -> Cover {
        let (even, odd) = if faces_right { (right, left) } else { (left, right) };
        Cover(u8::from(even) | u8::from(odd) << 1)
    }

    /// The cover of a figure that is one block wide.
    ///
    /// Original: bank 14, `$8C1A` and `$B9ED`.
    #[inline]
    pub fn at(stage: &Stage<'_>, x: u8, y: u8, faces_right: bool) -> Cover {
        if !stage.drawing {
            return Cover::NONE;
        }
        let hides = |offset| {
            blocks::is_foreground(blocks::property_at(
                stage.ram,
                place_at(x.wrapping_add(offset), y),
            ))
        };
        Cover::of_halves(hides(4), hides(12), faces_right)
    }

    /// The attribute for a column, counted from the left of the screen.
    #[inline]
    fn attribute(self, column: u8, mirrored: bool) -> u8 {
        if self.0 >> ((column ^ u8::from(mirrored)) & 1) & 1 == 0 { 0 } else { BEHIND }
    }
}

/// The value of `FLIP` for a figure that faces this way.
#[inline]
pub(crate) fn flip_for(faces_right: bool) -> u8 {
    if faces_right { MIRRORED } else { 0 }
}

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

/// Adds a frame to the list, flipped as `FLIP` says.
///
/// Original: bank 15, `$F072`.
#[inline]
pub(crate) fn draw(
    stage: &mut Stage<'_>,
    frames: &Frames,
    number: u8,
    spot: Spot,
) -> Result<(), Cause> {
    let frame = frames.get(number).ok_or(Cause::UnknownFrame(number))?;
    stage[FLIP] &= FLIP_BITS;
    if stage.drawing {
        add_frame(stage.ram, frame, spot);
    }
    Ok(())
}

fn add_frame(ram: &mut Ram, frame: &Frame, spot: Spot) {
    let flip = ram[FLIP];
    let mirrored = flip & MIRRORED != 0;
    let unscrolled = i16::from(spot.x) + i16::from(frame.offset_x);
    let mut left = unscrolled & !0xFF | i16::from((unscrolled as u8).wrapping_sub(ram[SCROLL_X]));
    if mirrored {
        left += i16::from((frame.pivot << 1).wrapping_sub(frame.columns << 3).cast_signed());
    }
    // QUIRK(left_edge_drops_a_pixel)
    let top = i16::from(spot.y) + i16::from(frame.offset_y) + STATUS_BAR + i16::from(left < 0);

    for cell in &frame.cells {
        if ram[OAM_FULL] != 0 {
            return;
        }
        let column = if mirrored {
            frame.columns.wrapping_sub(1).wrapping_sub(cell.column)
        } else {
            cell.column
        };
        let x = u8::try_from(left + 8 * i16::from(column));
        let y = u8::try_from(top + 8 * i16::from(cell.row));
        if let (Ok(x), Ok(y)) = (x, y) {
            let attributes = cell.attributes ^ flip | spot.cover.attribute(column, mirrored);
            push(ram, [y, cell.tile.wrapping_add(spot.first_tile), attributes, x]);
        }
    }
}

/// Entries go into the two halves of the list in turn.
///
/// Original: bank 15, `$F228`.
fn push(ram: &mut Ram, entry: [u8; 4]) {
    let start = ram[OAM_CURSOR] << 2 ^ ram[OAM_HALF];
    for (offset, byte) in (0..).zip(entry) {
        ram[OAM.at(start.wrapping_add(offset))] = byte;
    }
    ram[OAM_CURSOR] ^= OTHER_HALF;
    if ram[OAM_CURSOR] & OTHER_HALF == 0 && ram.add(OAM_CURSOR, 1) >= OTHER_HALF {
        ram[OAM_FULL] = 1;
    }
}
