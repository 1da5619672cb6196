//! The frames that sprites and the hero are drawn with.

use crate::fault::Cause;
use crate::prepared::{PreparedFrame, mirror_shift};
use alloc::{boxed::Box, vec::Vec};

/// One picture of a sprite, facing left: a grid of up to 16 by 16 tiles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// From the sprite's position to the grid's top left corner.
    pub offset_x: i8,
    pub offset_y: i8,
    /// The x within the grid about which it is mirrored to face right.
    pub pivot: u8,
    /// 1 to 16.
    pub columns: u8,
    /// The grid's filled cells, row by row, left to right.
    pub cells: Vec<Cell>,
}

impl Frame {
    /// The x about which it is mirrored, relative to the sprite's position.
    pub fn axis(&self) -> i16 {
        i16::from(self.offset_x) + mirror_shift(self, true) / 2 + 4 * i16::from(self.columns)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub column: u8,
    pub row: u8,
    /// Counted from the first tile of whoever is drawn.
    pub tile: u8,
    /// Palette, priority and flip bits, as in the hardware sprite list.
    pub attributes: u8,
}

/// Up to 256 numbered frames. Drawing a missing one is a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frames {
    prepared: Box<[Option<PreparedFrame>; 256]>,
    /// How many frames are real. In a ROM, later ones are decoded from whatever follows the table.
    pub listed: usize,
}

impl Default for Frames {
    fn default() -> Frames {
        Frames { prepared: Box::new([const { None }; 256]), listed: 0 }
    }
}

impl Frames {
    pub fn get(&self, number: u8) -> Option<&Frame> {
        self.prepared(number).ok().map(PreparedFrame::frame)
    }

    pub fn set(&mut self, number: u8, frame: Frame) {
        self.prepared[usize::from(number)] = Some(PreparedFrame::new(frame));
        self.listed = self.listed.max(usize::from(number) + 1);
    }

    #[inline]
    pub(crate) fn prepared(&self, number: u8) -> Result<&PreparedFrame, Cause> {
        self.prepared[usize::from(number)].as_ref().ok_or(Cause::UnknownFrame(number))
    }
}

/// The poses of a kind's own art. For a pose past the last, it shows the first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Poses(Vec<PreparedFrame>);

impl Poses {
    pub fn frames(&self) -> impl ExactSizeIterator<Item = &Frame> {
        self.0.iter().map(PreparedFrame::frame)
    }

    #[inline]
    pub(crate) fn prepared(&self, pose: u8) -> Option<&PreparedFrame> {
        self.0.get(usize::from(pose)).or(self.0.first())
    }
}

impl FromIterator<Frame> for Poses {
    fn from_iter<I: IntoIterator<Item = Frame>>(frames: I) -> Poses {
        Poses(frames.into_iter().map(PreparedFrame::new).collect())
    }
}
