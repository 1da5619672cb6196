//! A frame with its entries of the hardware sprite list worked out beforehand, so that drawing it
//! takes one addition for each tile.

use crate::data::{Cell, Frame};
use crate::oam::{DrawTarget, flip_for};
use alloc::vec::Vec;

/// The height of the status bar, which lies above y 0.
pub(crate) const STATUS_BAR: i16 = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PreparedFrame {
    frame: Frame,
    /// Unmirrored, then mirrored.
    layouts: [Layout; 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Layout {
    /// Entries as little-endian words, for a grid at 0, 0 and graphics from tile 0.
    entries: Vec<u32>,
    /// From the target to the grid's corner.
    left: i16,
    top: i16,
    /// The highest x, y and tile among the entries. None may pass 255 once it is placed.
    last_x: i16,
    last_y: i16,
    last_tile: i16,
}

impl PreparedFrame {
    pub fn new(frame: Frame) -> PreparedFrame {
        PreparedFrame {
            layouts: [false, true].map(|mirrored| Layout::new(&frame, mirrored)),
            frame,
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The OAM entries and the offset to add to each. `None` if an x, y or tile would overflow.
    #[inline]
    pub fn placed(&self, mirrored: bool, target: DrawTarget) -> Option<(&[u32], u32)> {
        let layout = &self.layouts[usize::from(mirrored)];
        let (x, y) = (i16::from(target.x) + layout.left, i16::from(target.y) + layout.top);
        let tile = i16::from(target.first_tile);
        let extremes =
            x | y | (x + layout.last_x) | (y + layout.last_y) | (tile + layout.last_tile);
        let offset = u32::from_le_bytes([y as u8, target.first_tile, 0, x as u8]);
        u8::try_from(extremes).is_ok().then_some((&layout.entries, offset))
    }
}

impl Layout {
    fn new(frame: &Frame, mirrored: bool) -> Layout {
        let x = |cell: &Cell| 8 * i16::from(column_on_screen(frame, cell, mirrored));
        let y = |cell: &Cell| 8 * i16::from(cell.row);
        let highest = |of: &dyn Fn(&Cell) -> i16| frame.cells.iter().map(of).max().unwrap_or(0);
        let entry = |cell: &Cell| {
            let attributes = cell.attributes ^ flip_for(mirrored);
            u32::from_le_bytes([y(cell) as u8, cell.tile, attributes, x(cell) as u8])
        };
        Layout {
            entries: frame.cells.iter().map(entry).collect(),
            left: i16::from(frame.offset_x) + mirror_shift(frame, mirrored),
            top: top_offset(frame),
            last_x: highest(&x),
            last_y: highest(&y),
            last_tile: highest(&|cell| cell.tile.into()),
        }
    }
}

/// How far mirroring about its pivot moves a frame's grid.
pub(crate) fn mirror_shift(frame: &Frame, mirrored: bool) -> i16 {
    let shift = (frame.pivot << 1).wrapping_sub(frame.columns << 3).cast_signed();
    if mirrored { shift.into() } else { 0 }
}

/// From a sprite's y to the top of its grid in the picture.
pub(crate) fn top_offset(frame: &Frame) -> i16 {
    i16::from(frame.offset_y) + STATUS_BAR
}

pub(crate) fn column_on_screen(frame: &Frame, cell: &Cell, mirrored: bool) -> u8 {
    if mirrored { frame.columns.wrapping_sub(1).wrapping_sub(cell.column) } else { cell.column }
}
