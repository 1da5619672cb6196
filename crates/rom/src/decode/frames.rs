//! The frames of sprites and of the hero.
//!
//! Original: bank 15, `$F039`, `$F057` and `$F072`.

use super::view::{END, Read, View};
use crate::Rom;
use crate::loader::{self, Operand};
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::data::{Cell, Frame, Frames};

/// The word in the frames' bank that points at the table of the portraits' frames.
const PORTRAIT_FRAMES: u16 = 0x800A;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Sprites,
    Hero,
    /// Only dialogues draw these, so they are not decoded.
    Portraits,
}

/// One table of frames.
pub struct Table<'a> {
    view: View<'a>,
    pub bank: u8,
    /// The address of the word that points at it.
    pub pointer: u16,
    pub start: u16,
}

impl Table<'_> {
    pub fn of(rom: &Rom, owner: Owner) -> Read<Table<'_>> {
        let (bank, pointer): (Operand, _) = match owner {
            Owner::Sprites => (loader::SPRITE_FRAME_BANK, rom.address(loader::SPRITE_FRAMES)),
            Owner::Hero => (loader::HERO_FRAME_BANK, rom.address(loader::HERO_FRAMES)),
            Owner::Portraits => (loader::SPRITE_FRAME_BANK, PORTRAIT_FRAMES),
        };
        let view = rom.view_of(bank);
        Ok(Table { view, bank: rom.number(bank), pointer, start: view.pointer(pointer, 0)? })
    }

    /// An upper bound on its number of frames, which the ROM does not store.
    pub fn length(&self) -> usize {
        let others = (0..8).filter_map(|number| self.view.pointer(BASE, number).ok());
        match self.view.table_length(self.start, BASE, &Vec::from_iter(others)) {
            END => 256,
            length => length.into(),
        }
    }

    /// The address of the word that points at a frame.
    pub fn entry(&self, number: u8) -> u16 {
        self.start.wrapping_add(2 * u16::from(number))
    }

    pub fn frame(&self, number: u8) -> Read<Frame> {
        frame(self.view, self.view.pointer(self.entry(number), 0)?)
    }
}

/// All 256 frames, also those past the table's end, but for any that the game would read from RAM.
pub fn decode(rom: &Rom, owner: Owner) -> Frames {
    let mut frames = Frames::default();
    let Ok(table) = Table::of(rom, owner) else { return frames };
    for number in 0..=u8::MAX {
        if let Ok(frame) = table.frame(number) {
            frames.set(number, frame);
        }
    }
    frames.listed = table.length();
    frames
}

/// The bytes that a frame with this first byte and these cells takes.
pub fn size(first: u8, frame: &Frame) -> usize {
    4 + (usize::from(frame.columns) * usize::from((first >> 4) + 1) + frame.cells.len()).min(256)
}

pub fn encode(frame: &Frame) -> Vec<u8> {
    let (last_row, last_column) =
        (frame.cells.last().map_or(0, |cell| cell.row), frame.columns.max(1) - 1);
    let mut bytes =
        vec![last_row << 4 | last_column, frame.offset_x as u8, frame.offset_y as u8, frame.pivot];
    let mut cells = frame.cells.iter().peekable();
    for place in (0..=last_row).flat_map(|row| (0..=last_column).map(move |column| (row, column))) {
        match cells.next_if(|cell| (cell.row, cell.column) == place) {
            Some(cell) => bytes.extend([cell.tile, cell.attributes]),
            None => bytes.push(END),
        }
    }
    bytes
}

pub fn frame(view: View<'_>, start: u16) -> Read<Frame> {
    let [size, offset_x, offset_y, pivot] = view.bytes(start, 0u8)?;
    let (columns, rows) = ((size & 0x0F) + 1, (size >> 4) + 1);

    // The index has 8 bits, so a grid of more than 256 bytes reads its first cells again.
    let mut indices = (0..=u8::MAX).cycle();
    let mut next = || view.byte(start.wrapping_add(4), indices.next().unwrap_or_default());
    let mut cells = Vec::new();
    for row in 0..rows {
        for column in 0..columns {
            let tile = next()?;
            if tile != END {
                cells.push(Cell { column, row, tile, attributes: next()? });
            }
        }
    }
    Ok(Frame { offset_x: offset_x as i8, offset_y: offset_y as i8, pivot, columns, cells })
}
