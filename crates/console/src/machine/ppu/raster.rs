//! A picture as the registers at its start and their changes since. Pixels are worked out from that
//! only when someone asks, so that a frame costs no drawing and a snapshot holds no picture.

use super::registers::{LINE, Memory, PALETTE, PICTURE_END, Registers, SPRITES, right};
use std::borrow::Cow;
use std::ops::{ControlFlow, Range};

pub const WIDTH: usize = 256;
pub const HEIGHT: usize = 240;

/// The dot on which the first of a line's eight sprites is fetched.
const SPRITE_FETCH: u32 = 260;
/// The first dot of fetching the next line's first two tiles.
const PREFETCH: u32 = 321;
/// The tiles that a line fetches.
const TILES: usize = 34;

/// A write to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Store {
    pub at: u16,
    pub old: u8,
    pub new: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Raster {
    start: Registers,
    changes: Vec<(Registers, Option<Store>)>,
    /// Until then, it shows one colour, which few changes alter.
    has_rendered: bool,
}

/// Dots of one line, over which the registers stay as they are at the first.
struct Stretch<'a> {
    registers: Registers,
    memory: &'a Memory,
    line: u32,
    dots: Range<u32>,
}

/// The background's tiles for a line: each as eight indices of the palette, or zeros.
struct Background {
    pixels: [u8; TILES * 8],
    /// Of the tile that is being fetched.
    pattern: u16,
    palette: u8,
}

impl Raster {
    pub fn new(start: Registers) -> Raster {
        Raster { start, changes: Vec::new(), has_rendered: start.is_rendering }
    }

    pub fn restart(&mut self, start: Registers) {
        (self.start, self.has_rendered) = (start, start.is_rendering);
        self.changes.clear();
    }

    pub fn heap_size(&self) -> usize {
        size_of_val(&*self.changes)
    }

    /// Takes in a change during the picture, and says whether it can show.
    #[inline]
    pub fn record(&mut self, old: &Registers, new: &Registers, store: Option<Store>) -> bool {
        self.has_rendered |= new.is_rendering;
        let can_show = self.has_rendered
            || old.mask != new.mask
            || old.points_at_palette()
            || new.points_at_palette();
        if can_show {
            self.changes.push((*new, store));
        }
        can_show
    }

    /// The pixels, as numbers of the console's 64 colours. `memory` is as it is after the changes.
    pub fn paint(&self, memory: &Memory, pixels: &mut [u8; WIDTH * HEIGHT], with_sprites: bool) {
        const BEHIND: u8 = 0x80;

        let mut background = Background::new();
        let mut sprites = [0; WIDTH + 8];
        let mut listed: Vec<usize> = Vec::with_capacity(8);
        self.replay::<()>(memory, 0..PICTURE_END, |stretch| {
            let Stretch { registers, memory, .. } = stretch;
            background.fetch(stretch, 2..TILES);
            if let Some(y) = stretch.line.checked_sub(1) {
                let row = &mut pixels[y as usize * WIDTH..][..WIDTH];
                let columns = stretch.columns();
                let grey = if registers.mask & 1 != 0 { 0x30 } else { 0x3F };
                let mut colours: [u8; 32] = memory[PALETTE..].as_chunks().0[0];
                colours.iter_mut().for_each(|colour| *colour &= grey);
                let shows_address = !registers.is_rendering && registers.points_at_palette();
                let backdrop = if shows_address { registers.address } else { 0x3F00 };
                let [first_tile, first_sprite] =
                    registers.first_columns().map(|x| x.clamp(columns.start, columns.end));
                let tiles = &background.pixels[registers.fine_x.into()..][..WIDTH];
                row[columns.start..first_tile].fill(memory[registers.locate(backdrop)] & grey);
                let shown = first_tile..columns.end;
                for (pixel, index) in row[shown.clone()].iter_mut().zip(&tiles[shown]) {
                    *pixel = colours[usize::from(index % 32)];
                }
                let lefts =
                    listed.iter().map(|&sprite| usize::from(memory[SPRITES + sprite * 4 + 3]));
                for x in lefts.flat_map(|left| left.max(first_sprite)..columns.end.min(left + 8)) {
                    let is_hidden = || sprites[x] & BEHIND != 0 && x >= first_tile && tiles[x] != 0;
                    if sprites[x] != 0 && !is_hidden() {
                        row[x] = colours[usize::from(sprites[x] % 32)];
                    }
                }
            }
            if with_sprites && stretch.dots.contains(&257) {
                listed.clear();
                listed.extend((0..64).filter(|&sprite| stretch.covers(sprite)).take(8));
                sprites = [0; WIDTH + 8];
            }
            for (&sprite, dot) in listed.iter().zip((SPRITE_FETCH..).step_by(8)) {
                if stretch.dots.contains(&dot) {
                    let (x, attributes, row) = stretch.sprite_row(sprite);
                    let flags = 0x10 | (attributes & 3) << 2 | (attributes & 0x20) << 2;
                    for (pixel, colour) in sprites[x..].iter_mut().zip(row) {
                        if *pixel == 0 && colour != 0 {
                            *pixel = flags | colour;
                        }
                    }
                }
            }
            background.fetch(stretch, 0..2);
            ControlFlow::Continue(())
        });
    }

    /// The dot on which sprite 0 first meets the background, if nothing else changes.
    pub fn sprite_zero_hit(&self, memory: &Memory) -> Option<u32> {
        let has_moved = self.stores().any(|store| usize::from(store.at) >= SPRITES);
        let top = u32::from(memory[SPRITES]) + 1;
        let lines = if has_moved { 0..PICTURE_END } else { top * LINE + 257..(top + 17) * LINE };
        let mut background = Background::new();
        let mut sprite: Option<(usize, u8, [u8; 8])> = None;
        let under = |x: usize| x / 8..(x / 8 + 3).min(TILES);
        self.replay(memory, if self.has_rendered { lines } else { 0..0 }, |stretch| {
            if let Some((left, _, row)) = sprite.filter(|_| stretch.registers.is_rendering) {
                background.fetch(stretch, under(left).start.max(2)..under(left).end);
                let [first_tile, first_sprite] = stretch.registers.first_columns();
                let (columns, fine_x) = (stretch.columns(), usize::from(stretch.registers.fine_x));
                let first = columns.start.max(first_tile).max(first_sprite).max(left);
                // The last column never counts.
                let mut shown = first..columns.end.min(left + 8).min(WIDTH - 1);
                let meets = |&x: &usize| row[x - left] != 0 && background.pixels[x + fine_x] != 0;
                if let Some(x) = shown.find(meets) {
                    return ControlFlow::Break(stretch.line * LINE + x as u32 + 1);
                }
            }
            if stretch.dots.contains(&SPRITE_FETCH) {
                sprite = stretch.covers(0).then(|| stretch.sprite_row(0));
            }
            if let Some((left, ..)) = sprite {
                background.fetch(stretch, under(left).start..2);
            }
            ControlFlow::Continue(())
        })
    }

    fn stores(&self) -> impl DoubleEndedIterator<Item = Store> {
        self.changes.iter().filter_map(|&(_, store)| store)
    }

    /// Shows `visit` these dots, stretch by stretch, until it has found something.
    fn replay<T>(
        &self,
        memory: &Memory,
        dots: Range<u32>,
        mut visit: impl FnMut(&Stretch<'_>) -> ControlFlow<T>,
    ) -> Option<T> {
        let mut memory = Cow::Borrowed(memory);
        self.stores().rev().for_each(|store| memory.to_mut()[usize::from(store.at)] = store.old);
        let (mut registers, mut changes) = (self.start, self.changes.iter());
        let last = dots.end.min(PICTURE_END);
        loop {
            let change = changes.next();
            let end = change.map_or(last, |(changed, _)| changed.dot.min(last));
            registers.advance(dots.start.min(end).max(registers.dot));
            while registers.dot < end {
                let (line, first) = (registers.dot / LINE, registers.dot % LINE);
                let dots = first..LINE.min(end - line * LINE);
                let next = line * LINE + dots.end;
                if let ControlFlow::Break(found) =
                    visit(&Stretch { registers, memory: &memory, line, dots })
                {
                    return Some(found);
                }
                registers.advance(next);
            }
            let &(changed, store) = change?;
            registers = changed;
            if let Some(store) = store {
                memory.to_mut()[usize::from(store.at)] = store.new;
            }
        }
    }
}

impl Stretch<'_> {
    /// The columns of the picture that it puts out.
    fn columns(&self) -> Range<usize> {
        let column = |dot: u32| (dot.saturating_sub(1) as usize).min(WIDTH);
        column(self.dots.start)..column(self.dots.end)
    }

    #[inline]
    fn read(&self, address: u16) -> u8 {
        self.memory[self.registers.locate(address)]
    }

    /// Whether this line fetches a sprite, for the next.
    fn covers(&self, sprite: usize) -> bool {
        let row = self.line.wrapping_sub(u32::from(self.memory[SPRITES + sprite * 4]) + 1);
        self.registers.is_rendering && row < self.registers.sprite_height()
    }

    /// Such a sprite's x, its attributes and its colours from the left.
    fn sprite_row(&self, sprite: usize) -> (usize, u8, [u8; 8]) {
        let [y, tile, attributes, x] = self.memory[SPRITES..].as_chunks().0[sprite];
        let (height, tile) = (self.registers.sprite_height(), u16::from(tile));
        let flip = if attributes & 0x80 != 0 { height - 1 } else { 0 };
        let row = ((self.line.wrapping_sub(u32::from(y) + 1) % height) ^ flip) as u16;
        let address = match height {
            8 => u16::from(self.registers.control & 0x08) << 9 | tile << 4 | row,
            _ => (tile & 1) << 12 | (tile & 0xFE) << 4 | (row & 8) << 1 | row & 7,
        };
        let row = self.pattern(address);
        (
            x.into(),
            attributes,
            if attributes & 0x40 != 0 { row.to_be_bytes() } else { row.to_le_bytes() },
        )
    }

    /// A row of a tile: a byte for each pixel, the leftmost lowest.
    #[inline]
    fn pattern(&self, address: u16) -> u64 {
        let spread = |bits: u8| u64::from(bits).wrapping_mul(0x8040_2010_0804_0201) >> 7 & ONES;
        let at = self.registers.locate(address & 0x1FF7);
        spread(self.memory[at]) | spread(self.memory[at + 8]) << 1
    }
}

const ONES: u64 = 0x0101_0101_0101_0101;

impl Background {
    fn new() -> Background {
        Background { pixels: [0; TILES * 8], pattern: 0, palette: 0 }
    }

    /// Does what a stretch does for these tiles. The first two are the next line's.
    #[inline]
    fn fetch(&mut self, stretch: &Stretch<'_>, tiles: Range<usize>) {
        let Stretch { registers, line, dots, .. } = stretch;
        let mut last = None;
        for tile in if registers.is_rendering { tiles } else { 0..0 } {
            let first = if tile < 2 { PREFETCH + tile as u32 * 8 } else { tile as u32 * 8 - 15 };
            if first >= dots.end || first + 8 <= dots.start {
                continue;
            }
            // Each tile's address is one to the right of the last.
            let address = match last {
                Some(last) => right(last, 1),
                None => registers.address_after(*line, dots.start..first.max(dots.start)),
            };
            last = Some(address);
            if dots.contains(&first) {
                let name = u16::from(stretch.read(0x2000 | address & 0x0FFF));
                self.pattern = u16::from(registers.control & 0x10) << 8 | name << 4 | address >> 12;
            }
            if dots.contains(&(first + 2)) {
                let at = 0x23C0 | address & 0x0C00 | address >> 4 & 0x38 | address >> 2 & 7;
                self.palette = (stretch.read(at) >> (address >> 4 & 4 | address & 2) & 3) << 2;
            }
            if dots.contains(&(first + 6)) {
                let row = stretch.pattern(self.pattern);
                let opaque = (row | row >> 1) & ONES;
                let indices = row | (opaque * u64::from(self.palette));
                self.pixels[tile * 8..][..8].copy_from_slice(&indices.to_le_bytes());
            }
        }
    }
}

/// The dot from `now` on at which the picture unit first finds too many sprites on a line.
pub fn sprite_overflow(memory: &Memory, now: &Registers) -> Option<u32> {
    let (sprites, height) = (memory[SPRITES..].as_chunks::<4>().0, now.sprite_height());
    let mut counts = [0; HEIGHT + 16];
    for &[y, ..] in sprites.iter().filter(|&&[y, ..]| now.is_rendering && usize::from(y) < HEIGHT) {
        counts[y.into()..][..height as usize].iter_mut().for_each(|count: &mut u8| *count += 1);
    }
    let full = counts[..HEIGHT].as_chunks::<8>().0.iter().zip((0..).step_by(8));
    let full = full.filter(|&(&counts, _)| u64::from_le_bytes(counts) & (0xF8 * ONES) != 0);
    let rows =
        full.flat_map(|(counts, y)| counts.iter().zip(y..)).filter(|&(&count, _)| count >= 8);
    let overflows = rows.filter_map(|(_, y): (_, u32)| {
        let covers = |top: u8| y.wrapping_sub(top.into()) < height;
        let eighth = (0..64).filter(|&sprite| covers(sprites[sprite][0])).nth(7)?;
        // The hardware then slips by a byte for each sprite, and takes that for its y.
        let ninth = (eighth + 1..64).find(|&at| covers(sprites[at][(at - eighth - 1) % 4]))?;
        Some((y + 1) * LINE + 64 + 8 * 6 + 2 * (ninth as u32 + 1))
    });
    overflows.into_iter().find(|&dot| dot >= now.dot)
}
