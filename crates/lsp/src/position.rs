//! Between byte offsets and the protocol's positions, which count UTF-16 units from 0.

use faxsprite_script::SourceFile;
use lsp_types::Position;

pub fn width(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

pub fn from_offset(file: &SourceFile, offset: usize) -> Position {
    let line = file.line_of(offset);
    Position::new(line as u32 - 1, width(&file.text()[file.line_range(line).start..offset]))
}

/// A position past the end of its line means that end.
pub fn to_offset(file: &SourceFile, position: Position) -> usize {
    let line = file.line_range((position.line as usize).saturating_add(1));
    let mut units = 0;
    let at_position = file.text()[line.clone()].find(|character: char| {
        units += character.len_utf16();
        units > position.character as usize
    });
    at_position.map_or(line.end, |bytes| line.start + bytes)
}
