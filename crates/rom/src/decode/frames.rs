//! The frames of sprites and of the hero.
//!
//! Original: bank 15, `$F039`, `$F057` and `$F072`.

use super::view::{END, Read, View};
use crate::Rom;
use crate::loader::Operand;
use faxsprite_engine::data::{Cell, Frame, Frames};

/// All 256 frames, also those past the table's end, but for any that the game would read from RAM.
pub fn decode(rom: &Rom, bank: Operand, table: Operand) -> Frames {
    let view = rom.view_of(bank);
    let mut frames = Frames::default();
    for number in 0..=u8::MAX {
        if let Ok(frame) = frame(view, rom.address(table), number) {
            frames.set(number, frame);
        }
    }
    frames
}

fn frame(view: View<'_>, table_pointer: u16, number: u8) -> Read<Frame> {
    let half = view.pointer(table_pointer, 0)?.wrapping_add(u16::from(number & 0x80) << 1);
    let start = view.pointer(half, number)?;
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
