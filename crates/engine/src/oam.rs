//! The hardware sprite list: 64 entries of y, tile, attributes and x.

use crate::blocks::{self, place_at};
use crate::context::Context;
use crate::fault::Cause;
use crate::prepared::{self, PreparedFrame, STATUS_BAR};
use crate::ram::Ram;
use crate::ram::layout::*;

/// The first entry, which times the split under the status bar.
const SPLIT_MARKER: [u8; 4] = [0x17, 0x7F, 0x23, 0x08];
/// The y of an unused entry.
pub(crate) const OFF_SCREEN: u8 = 0xF0;

/// The attribute of a tile that is mirrored left to right.
pub(crate) const MIRRORED: u8 = 0x40;
const UPSIDE_DOWN: u8 = 0x80;
/// The attribute of a tile that lies behind the background.
const BEHIND: u8 = 0x20;
/// The bit of `OAM_CURSOR` that picks the other half of the list.
const OTHER_HALF: u8 = 0x20;
/// The value of `OAM_HALF` when the second half is filled first.
pub const SECOND_HALF: u8 = 0x80;
const LAST_ENTRY: u8 = 63;
/// The first of the list's 64 entries is the status bar's.
pub const MOST_TILES: usize = LAST_ENTRY as usize;

/// Where a frame is to be drawn, and with which graphics.
#[derive(Clone, Copy)]
pub(crate) struct DrawTarget {
    pub x: u8,
    pub y: u8,
    pub first_tile: u8,
    pub cover: Cover,
}

/// Which columns of a frame lie behind the background: bit 0 for the even ones, bit 1 for the odd.
#[derive(Clone, Copy)]
pub(crate) struct Cover(pub u8);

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
    pub fn at(ram: &Ram, x: u8, y: u8, faces_right: bool) -> Cover {
        let hides = |offset| {
            blocks::is_foreground(blocks::property_at(ram, place_at(x.wrapping_add(offset), y)))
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

/// Drops the other bits of `FLIP`, and says whether it mirrors and whether it turns upside down.
#[inline]
pub(crate) fn settle_flip(ram: &mut Ram) -> (bool, bool) {
    ram[FLIP] &= MIRRORED | UPSIDE_DOWN;
    (ram[FLIP] & MIRRORED != 0, ram[FLIP] & UPSIDE_DOWN != 0)
}

#[inline]
pub(crate) fn entries(ram: &mut Ram) -> &mut [[u8; 4]] {
    ram.bytes_mut::<256>(OAM).as_chunks_mut().0
}

/// Empties the list for a new frame, and swaps the half that is filled first, so that sprites
/// which share a line take turns to flicker.
///
/// Original: bank 15, `$CB47`.
#[inline]
pub fn reset(ram: &mut Ram) {
    let entries = entries(ram);
    for entry in entries.iter_mut() {
        *entry = (u32::from_le_bytes(*entry) & !0xFF | u32::from(OFF_SCREEN)).to_le_bytes();
    }
    entries[0] = SPLIT_MARKER;
    ram[OAM_CURSOR] = 1;
    ram[OAM_FULL] = 0;
    ram[OAM_HALF] = !ram[OAM_HALF] & SECOND_HALF;
}

/// Whether nothing has been drawn since the last [`reset`].
pub fn is_empty(ram: &Ram) -> bool {
    (1..=LAST_ENTRY).all(|entry| ram[OAM.at(entry * 4)] == OFF_SCREEN)
}

/// Adds a frame of a sprite or spell to the list, if drawing is on.
///
/// Original: bank 15, `$F057`.
#[inline(always)]
pub(crate) fn draw_sprite(
    context: &mut Context<'_>,
    frame: u8,
    target: DrawTarget,
) -> Result<(), Cause> {
    draw_prepared(context, context.data.sprite_frames.prepared(frame)?, target);
    Ok(())
}

#[inline]
pub(crate) fn draw_prepared(
    context: &mut Context<'_>,
    prepared: &PreparedFrame,
    target: DrawTarget,
) {
    settle_flip(context.ram);
    if context.drawing {
        draw(context.ram, prepared, target);
    }
}

/// Adds a frame to the list, flipped as `FLIP` says.
///
/// Original: bank 15, `$F072`.
pub(crate) fn draw(ram: &mut Ram, prepared: &PreparedFrame, target: DrawTarget) {
    if add_whole(ram, prepared, target).is_none() {
        add_tile_by_tile(ram, prepared, target);
    }
}

/// The fast path, for a frame that is wholly on the screen and fits in the list. Otherwise returns
/// `None` and changes nothing.
#[inline]
fn add_whole(ram: &mut Ram, prepared: &PreparedFrame, target: DrawTarget) -> Option<()> {
    let (flip, cursor, half) = (ram[FLIP], ram[OAM_CURSOR], ram[OAM_HALF]);
    let oddities = ram[SCROLL_X] | ram[OAM_FULL] | flip & !MIRRORED;
    if oddities | cursor & !LAST_ENTRY | half & !SECOND_HALF != 0 {
        return None;
    }
    let (entries, offset) = prepared.placed(flip == MIRRORED, target)?;
    let used = usize::from(cursor % OTHER_HALF * 2 + cursor / OTHER_HALF);
    if used + entries.len() > usize::from(LAST_ENTRY) {
        return None;
    }
    let cursor_at = |used: usize| (used / 2 + used % 2 * usize::from(OTHER_HALF)) as u8;
    ram[OAM_CURSOR] = cursor_at(used + entries.len());

    let list = self::entries(ram);
    let [mut this, mut next] = [cursor, cursor_at(used + 1)].map(|cursor| cursor ^ half >> 2);
    let mut put = |entry: u32| {
        list[usize::from(this & LAST_ENTRY)] = entry.wrapping_add(offset).to_le_bytes();
        (this, next) = (next, this + 1);
    };
    if target.cover.0 == 0 {
        entries.iter().copied().for_each(put);
    } else {
        let behind = [0, 1].map(|column| target.cover.attribute(column, flip == MIRRORED));
        for entry in entries {
            let [y, tile, attributes, x] = entry.to_le_bytes();
            put(u32::from_le_bytes([y, tile, attributes | behind[usize::from(x / 8 % 2)], x]));
        }
    }
    Some(())
}

#[inline(never)]
fn add_tile_by_tile(ram: &mut Ram, prepared: &PreparedFrame, target: DrawTarget) {
    let (frame, flip) = (prepared.frame(), ram[FLIP]);
    let mirrored = flip & MIRRORED != 0;
    let unscrolled = i16::from(target.x) + i16::from(frame.offset_x);
    let scrolled = unscrolled & !0xFF | i16::from((unscrolled as u8).wrapping_sub(ram[SCROLL_X]));
    let left = scrolled + prepared::mirror_shift(frame, mirrored);
    // QUIRK(left_edge_drops_a_pixel)
    let top = i16::from(target.y) + prepared::top_offset(frame) + i16::from(left < 0);

    for cell in &frame.cells {
        if ram[OAM_FULL] != 0 {
            return;
        }
        let column = prepared::column_on_screen(frame, cell, mirrored);
        let x = u8::try_from(left + 8 * i16::from(column));
        let y = u8::try_from(top + 8 * i16::from(cell.row));
        if let (Ok(x), Ok(y)) = (x, y) {
            let attributes = cell.attributes ^ flip | target.cover.attribute(column, mirrored);
            push(ram, [y, cell.tile.wrapping_add(target.first_tile), attributes, x]);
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

/// The top left corner of each tile in the list, with y counted from below the status bar.
pub fn tiles(ram: &Ram) -> impl Iterator<Item = (i16, i16)> {
    let entries = (1..=LAST_ENTRY).map(|entry| [0, 3].map(|at| ram[OAM.at(entry * 4 + at)]));
    entries.filter(|&[y, _]| y < OFF_SCREEN).map(|[y, x]| (x.into(), i16::from(y) + 1 - STATUS_BAR))
}
