//! The picture unit's registers, and how the beam moves its address on.

use faxsprite_cpu::Mapper;
use std::ops::Range;

/// The dots of a line. Line 0 is the one before the picture, which only fetches.
pub const LINE: u32 = 341;
/// The first dot after the picture.
pub const PICTURE_END: u32 = 241 * LINE;

/// Where each part lies in [`Memory`].
pub const NAMES: usize = 0x2000;
pub const PALETTE: usize = NAMES + 0x800;
pub const SPRITES: usize = PALETTE + 0x20;

/// All that pictures are made from: tiles, name tables, the palette and the sprite list.
pub type Memory = [u8; SPRITES + 0x100];

/// The parts of an address, which is also the scroll position.
const COLUMN: u16 = 0x041F;
const ROW: u16 = 0x7BE0;

/// What, with the memory, decides the rest of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Registers {
    /// The next dot, counted from the start of line 0.
    pub dot: u32,
    pub control: u8,
    pub mask: u8,
    /// Follows the mask a dot late.
    pub is_rendering: bool,
    pub address: u16,
    /// What `address` is reloaded from.
    pub scroll: u16,
    pub fine_x: u8,
    tile_banks: [u8; 2],
    name_tables: [u8; 4],
}

impl Registers {
    pub fn new(mapper: &Mapper) -> Registers {
        Registers {
            dot: 0,
            control: 0,
            mask: 0,
            is_rendering: false,
            address: 0,
            scroll: 0,
            fine_x: 0,
            tile_banks: mapper.tile_banks(),
            name_tables: mapper.name_tables(),
        }
    }

    pub fn follow(&mut self, mapper: &Mapper) {
        (self.tile_banks, self.name_tables) = (mapper.tile_banks(), mapper.name_tables());
    }

    /// Where an address of the picture unit's lies in [`Memory`].
    #[inline]
    pub fn locate(&self, address: u16) -> usize {
        let at = usize::from(address & 0x3FFF);
        match at {
            ..0x2000 => usize::from(self.tile_banks[at >> 12] & 1) << 12 | at & 0xFFF,
            0x2000..0x3F00 => {
                NAMES + (usize::from(self.name_tables[at >> 10 & 3] & 1) << 10 | at & 0x3FF)
            }
            // The sprites' palettes share their first colours with the background's.
            _ => PALETTE + if at & 3 == 0 { at & 0x0F } else { at & 0x1F },
        }
    }

    #[inline]
    pub fn points_at_palette(&self) -> bool {
        self.address & 0x3F00 == 0x3F00
    }

    #[inline]
    pub fn sprite_height(&self) -> u32 {
        if self.control & 0x20 != 0 { 16 } else { 8 }
    }

    /// The first column that shows the background, and the first that shows sprites.
    #[inline]
    pub fn first_columns(&self) -> [usize; 2] {
        [self.mask >> 1, self.mask >> 2].map(|bits| match bits & 0b101 {
            0b101 => 0,
            0b100 => 8,
            _ => 256,
        })
    }

    /// Moves the beam on to a later dot, with no write in between.
    #[inline]
    pub fn advance(&mut self, to: u32) {
        if self.is_rendering && self.dot < PICTURE_END {
            self.render_to(to.min(PICTURE_END));
        }
        self.dot = to;
    }

    fn render_to(&mut self, to: u32) {
        let (mut line, mut first) = (self.dot / LINE, self.dot % LINE);
        let last_line = to / LINE;
        if line < last_line {
            self.address = self.address_after(line, first..LINE);
            // Each whole line goes a row down, and starts again from the left.
            let whole = last_line - line - 1;
            if whole > 0 {
                self.address = down(self.address, whole - 1);
                self.address = self.address_after(1, 0..LINE);
            }
            (line, first) = (last_line, 0);
        }
        self.address = self.address_after(line, first..to % LINE);
    }

    /// The address once these dots of a line have been rendered.
    #[inline]
    pub fn address_after(&self, line: u32, dots: Range<u32>) -> u16 {
        let tiles = |first: u32, last: u32| {
            let done = |dot: u32| (dot.clamp(first, last + 1) - 1) / 8;
            done(dots.end) - done(dots.start)
        };
        let mut address = right(self.address, tiles(1, 256));
        if dots.end <= 256 {
            return address;
        }
        if dots.contains(&256) {
            address = down(address, 1);
        }
        if dots.contains(&257) {
            address = address & !COLUMN | self.scroll & COLUMN;
        }
        if line == 0 && dots.start.max(280) < dots.end.min(305) {
            address = address & !ROW | self.scroll & ROW;
        }
        right(address, tiles(321, 336))
    }

    /// Steps the address after an access through it.
    #[inline]
    pub fn step_address(&mut self) {
        self.address = if self.is_rendering && (LINE + 1..=PICTURE_END).contains(&self.dot) {
            down(right(self.address, 1), 1)
        } else {
            (self.address + if self.control & 0x04 != 0 { 32 } else { 1 }) & 0x7FFF
        };
    }
}

#[inline]
pub fn right(address: u16, tiles: u32) -> u16 {
    let column = (address & 0x1F | address >> 5 & 0x20) + tiles as u16;
    address & !COLUMN | column & 0x1F | (column & 0x20) << 5
}

fn down(address: u16, lines: u32) -> u16 {
    let mut y = u32::from(address >> 2 & 0xF8 | address >> 12 & 7);
    // From the attributes below a name table, it wraps without going on to the next table.
    y = if y >= 240 && y + lines < 256 {
        return with_y(address, y + lines);
    } else if y >= 240 {
        y + lines - 256
    } else {
        y + lines
    };
    with_y(address ^ ((y / 240 % 2) << 11) as u16, y % 240)
}

fn with_y(address: u16, y: u32) -> u16 {
    address & !0x73E0 | ((y & 0xF8) << 2 | (y & 7) << 12) as u16
}
