//! How the engine reads a constant: each byte from its own address.

use crate::data::Tables;
use crate::wave;

/// One byte. Indexing a context or an actor with it gives its value.
#[derive(Clone, Copy)]
pub(crate) struct Operand(pub u16);

/// An 8.8 fixed-point number, as the addresses of its two bytes.
#[derive(Clone, Copy)]
pub(crate) struct Fixed {
    pub fraction: u16,
    pub whole: u16,
}

/// A speed that climbs from nothing to its top, and falls again, as a clock goes on.
#[derive(Clone, Copy)]
pub(crate) struct Wave {
    pub shape: Operand,
    pub scale: u16,
    pub whole_pixels: Whole,
}

/// How the original masks the whole-pixel byte of a wave's speed.
#[derive(Clone, Copy)]
pub(crate) enum Whole {
    All,
    /// The address of the mask.
    Masked(u16),
    None,
}

/// A speed or an amount of health, in 1/256ths.
pub(crate) trait Amount: Copy {
    fn of(self, tables: &Tables) -> u16;
}

impl Amount for u16 {
    #[inline]
    fn of(self, _tables: &Tables) -> u16 {
        self
    }
}

impl Amount for Fixed {
    #[inline]
    fn of(self, tables: &Tables) -> u16 {
        u16::from_le_bytes([tables.at(self.fraction), tables.at(self.whole)])
    }
}

/// A speed in whole pixels.
impl Amount for Operand {
    #[inline]
    fn of(self, tables: &Tables) -> u16 {
        u16::from(tables.at(self.0)) << 8
    }
}

impl Wave {
    #[inline]
    pub fn at(self, tables: &Tables, clock: u8) -> u16 {
        let kept = match self.whole_pixels {
            Whole::All => 0xFF,
            Whole::Masked(mask) => tables.at(mask),
            Whole::None => 0,
        };
        let speed = wave::speed(tables, clock, tables.at(self.shape.0), tables.at(self.scale));
        speed & u16::from_le_bytes([0xFF, kept])
    }
}
