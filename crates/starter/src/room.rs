//! Rooms drawn as text.

use crate::AREA_NAME;
use crate::scenery::{SCENERY, legend};
use faxsprite_engine::data::Area;
use std::cmp::Reverse;
use std::fmt;

const COLUMNS: usize = 16;
const ROWS: usize = 13;

/// What is wrong with a room, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomError {
    /// From 1, not counting blank lines.
    pub row: usize,
    /// In characters from 1, not counting the row's indentation.
    pub column: usize,
    /// The place in the text, in bytes from 0.
    pub offset: usize,
    pub problem: RoomProblem,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoomProblem {
    /// The room has this many rows.
    Height(usize),
    /// The row has this many characters.
    Width(usize),
    UnknownSymbol(char),
    /// The area has no block with this property.
    NoSuchBlock(&'static str),
}

/// Turns 13 rows of 16 characters of the [`legend`] into a block map for `area`. Blank lines and
/// the space around a row are ignored.
///
/// The starter pack's area has a look for each character. Any other area gives, for each property,
/// the block that its own screens use most.
///
/// ```
/// let data = faxsprite_starter::data();
/// let room = "................\n".repeat(12) + "######HH########";
/// let blocks = faxsprite_starter::room_blocks(&room, &data.areas[0])?;
/// let ladder = faxsprite_engine::data::world::property::LADDER;
/// assert_eq!(data.areas[0].properties[usize::from(blocks[12 * 16 + 6])], ladder);
/// # Ok::<(), faxsprite_starter::RoomError>(())
/// ```
pub fn room_blocks(text: &str, area: &Area) -> Result<[u8; 256], RoomError> {
    let body = text.trim_start_matches('\u{FEFF}');
    let rows = body.split(['\n', '\r']).map(str::trim).filter(|row| !row.is_empty());
    let offset_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let uses = (area.name != AREA_NAME).then(|| count_uses(area));
    let mut blocks = [0; 256];
    let mut above = [None; COLUMNS];
    let mut height = 0;
    for (row, line) in rows.clone().enumerate() {
        let error = |column: usize, problem| {
            let within = line.char_indices().nth(column).map_or(line.len(), |(index, _)| index);
            RoomError {
                row: row + 1,
                column: column + 1,
                offset: offset_of(line) + within,
                problem,
            }
        };
        if row == ROWS {
            return Err(error(0, RoomProblem::Height(rows.count())));
        }
        for (column, character) in line.chars().take(COLUMNS).enumerate() {
            let mut kinds = SCENERY.kinds.iter().filter_map(|kind| Some((kind, kind.symbol?)));
            let (kind, symbol) = kinds
                .find(|(_, symbol)| symbol.character == character)
                .ok_or_else(|| error(column, RoomProblem::UnknownSymbol(character)))?;
            let on_top = above[column].replace(character).is_some_and(|other| other != character);
            blocks[row * COLUMNS + column] = match &uses {
                None => kind.block(column, row, on_top),
                Some(uses) => commonest(area, uses, symbol.property)
                    .ok_or_else(|| error(column, RoomProblem::NoSuchBlock(symbol.property_name)))?,
            };
        }
        let width = line.chars().count();
        if width != COLUMNS {
            return Err(error(width.min(COLUMNS), RoomProblem::Width(width)));
        }
        height += 1;
    }
    if height < ROWS {
        let (offset, problem) = (text.trim_end().len(), RoomProblem::Height(height));
        return Err(RoomError { row: height + 1, column: 1, offset, problem });
    }
    Ok(blocks)
}

/// By block: how often the area's screens show it.
fn count_uses(area: &Area) -> [usize; 256] {
    let mut uses = [0; 256];
    for &block in area.screens.iter().flat_map(|screen| &screen.blocks[..ROWS * COLUMNS]) {
        uses[usize::from(block)] += 1;
    }
    uses
}

fn commonest(area: &Area, uses: &[usize; 256], property: u8) -> Option<u8> {
    (0..=u8::MAX)
        .filter(|&block| area.properties[usize::from(block)] == property)
        .min_by_key(|&block| Reverse(uses[usize::from(block)]))
}

impl fmt::Display for RoomProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RoomProblem::Height(rows) => write!(f, "a room needs {ROWS} rows, not {rows}"),
            RoomProblem::Width(width) => write!(f, "a row needs {COLUMNS} characters, not {width}"),
            RoomProblem::UnknownSymbol(character) => {
                write!(f, "{character:?} stands for no block; use one of")?;
                legend().try_for_each(|symbol| write!(f, " {}", symbol.character))
            }
            RoomProblem::NoSuchBlock(property) => write!(f, "this area has no {property} block"),
        }
    }
}

impl fmt::Display for RoomError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}: {}", self.row, self.column, self.problem)
    }
}

impl std::error::Error for RoomError {}
