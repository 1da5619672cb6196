//! Pixel art drawn as text, cut into tiles and frames.

use crate::sheet::Section;
use faxsprite_engine::data::art::Tile;
use faxsprite_engine::data::{Cell, Frame};

pub(crate) const BLANK: Tile = [0; 16];
const FLIP_ACROSS: u8 = 0x40;
const FLIP_DOWN: u8 = 0x80;

/// A drawing as rows of tiles.
pub(crate) struct Picture(pub Vec<Vec<Tile>>);

/// The drawings of a section, which stand side by side with a space between them.
pub(crate) fn pictures(section: &Section) -> Vec<Picture> {
    let Some(first) = section.rows.first() else { section.fail("there is no drawing") };
    if !section.rows.len().is_multiple_of(8)
        || section.rows.iter().any(|row| row.len() != first.len())
        || first.split(' ').any(|part| !part.len().is_multiple_of(8))
    {
        section.fail("a drawing must be a rectangle of whole tiles, 8 by 8 each");
    }
    let mut left = 0;
    let cut = |part: &str| {
        let columns = (left..left + part.len()).step_by(8);
        left += part.len() + 1;
        let strip = |rows| columns.clone().map(|x| tile(section, rows, x)).collect();
        Picture(section.rows.chunks(8).map(strip).collect())
    };
    first.split(' ').map(cut).collect()
}

fn tile(section: &Section, rows: &[&str], left: usize) -> Tile {
    let mut tile = BLANK;
    for (y, row) in rows.iter().enumerate() {
        for &pixel in &row.as_bytes()[left..left + 8] {
            let colour = match pixel {
                b'.' => 0,
                b'1'..=b'3' => pixel - b'0',
                _ => section.fail(format_args!("`{}` is no colour", char::from(pixel))),
            };
            tile[y] = tile[y] << 1 | colour & 1;
            tile[y + 8] = tile[y + 8] << 1 | colour >> 1;
        }
    }
    tile
}

fn flipped(mut tile: Tile, flips: u8) -> Tile {
    if flips & FLIP_ACROSS != 0 {
        tile = tile.map(u8::reverse_bits);
    }
    if flips & FLIP_DOWN != 0 {
        tile.chunks_mut(8).for_each(<[u8]>::reverse);
    }
    tile
}

/// Tiles that are loaded together. Each is kept once.
#[derive(Default)]
pub(crate) struct Bank(pub Vec<Tile>);

impl Bank {
    fn find(&self, tile: Tile) -> Option<u8> {
        self.0.iter().position(|kept| *kept == tile).map(|index| index as u8)
    }

    /// The number of a tile, which is added if it is new.
    pub fn number(&mut self, tile: Tile) -> u8 {
        self.find(tile).unwrap_or_else(|| {
            self.0.push(tile);
            u8::try_from(self.0.len() - 1).expect("a bank holds at most 256 tiles")
        })
    }

    /// As [`number`](Self::number), with the flips that let a sprite reuse a mirror image.
    fn number_and_flips(&mut self, tile: Tile) -> (u8, u8) {
        [0, FLIP_ACROSS, FLIP_DOWN, FLIP_ACROSS | FLIP_DOWN]
            .into_iter()
            .find_map(|flips| Some((self.find(flipped(tile, flips))?, flips)))
            .unwrap_or_else(|| (self.number(tile), 0))
    }

    /// A picture as a frame that turns about its middle. The bank's tiles count from `first_tile`.
    pub fn frame(&mut self, picture: &Picture, first_tile: u8, palette: u8) -> Frame {
        let mut cells = Vec::new();
        for (row, tiles) in (0..).zip(&picture.0) {
            for (column, &tile) in (0..).zip(tiles).filter(|&(_, &tile)| tile != BLANK) {
                let (number, flips) = self.number_and_flips(tile);
                let tile = first_tile.wrapping_add(number);
                cells.push(Cell { column, row, tile, attributes: palette | flips });
            }
        }
        let columns = picture.0[0].len() as u8;
        Frame { offset_x: 0, offset_y: 0, pivot: columns * 4, columns, cells }
    }
}
