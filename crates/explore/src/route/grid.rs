//! A flying hero, who moves from block to block.

use faxsprite_engine::blocks::BLOCK;
use faxsprite_engine::data::tables::SOLID_PROPERTIES;
use faxsprite_engine::{GameData, Side};
use faxsprite_play::ScreenId;

/// The lowest row for his head, where his feet are below the picture.
const LAST_ROW: u8 = 12;

/// The block that his head is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub screen: ScreenId,
    /// A place in the block map.
    pub block: u8,
}

impl Cell {
    /// Those that he can move to, where `is_open` says which blocks let him in.
    pub fn next(
        self,
        data: &GameData,
        is_open: impl Fn(Cell) -> bool,
    ) -> impl Iterator<Item = Cell> {
        let (row, column) = (self.block / BLOCK, self.block % BLOCK);
        let here = |row: u8, column: u8| Some(Cell { block: row * BLOCK + column, ..self });
        let beyond = |side: Side, row: u8, column: u8| {
            let ScreenId { area, number } = self.screen;
            let number = data.screen(area, number)?.neighbours[side as usize];
            data.screen(area, number)?;
            Some(Cell { screen: ScreenId { area, number }, block: row * BLOCK + column })
        };
        let fits = |head: &Cell| {
            is_open(*head)
                && (row >= LAST_ROW || is_open(Cell { block: head.block + BLOCK, ..*head }))
        };
        let left = if column > 0 { here(row, column - 1) } else { beyond(Side::Left, row, 15) };
        let right = if column < 15 { here(row, column + 1) } else { beyond(Side::Right, row, 0) };
        let up = if row > 0 { here(row - 1, column) } else { beyond(Side::Top, LAST_ROW, column) };
        let below = beyond(Side::Bottom, 0, column);
        let (down, floor) = match row {
            LAST_ROW.. => (below, below),
            11 => (here(LAST_ROW, column), below),
            _ => (here(row + 1, column), here(row + 2, column)),
        };
        let down = down.filter(|_| floor.is_none_or(&is_open));
        [left.filter(fits), right.filter(fits), up.filter(|&it| is_open(it)), down]
            .into_iter()
            .flatten()
    }

    /// As the screen is loaded.
    pub fn property(self, data: &GameData) -> u8 {
        let area = &data.areas[usize::from(self.screen.area)];
        let block = area.screens[usize::from(self.screen.number)].blocks[usize::from(self.block)];
        area.properties[usize::from(block)]
    }

    pub fn is_solid(self, data: &GameData) -> bool {
        data.tables.get(SOLID_PROPERTIES, self.property(data)) != 0
    }
}
