//! The sprites that start on a screen, their dialogues, and the screen's special event.
//!
//! Original: bank 15, `$C154` to `$C25B`.

use super::view::{END, Read, View};
use crate::{Rom, loader};
use faxsprite_engine::data::Placement;

/// After the end of the values, this says that an event follows.
const EVENT_MARK: u8 = 0x80;

/// One area's table of sprite lists.
pub struct SpriteLists<'a> {
    view: View<'a>,
    table: u16,
    /// The most screens that the table can be meant for.
    pub length: u8,
}

impl SpriteLists<'_> {
    /// Gives `None` for an area that is marked as having none.
    pub fn of(rom: &Rom, area: u8, area_count: u8) -> Read<Option<SpriteLists<'_>>> {
        let view = rom.view_of(loader::SPRITE_LIST_BANK);
        let table_of = |area| view.word(rom.address(loader::SPRITE_LISTS), area);
        let tables = (0..area_count).map(table_of).collect::<Read<Vec<_>>>()?;
        let table = table_of(area)?;
        let lists = SpriteLists { view, table, length: view.table_length(table, 0, &tables) };
        Ok((view.byte(table, 1u8)? != END).then_some(lists))
    }

    /// A screen's placements and its event.
    pub fn screen(&self, number: u8) -> Read<(Vec<Placement>, u8)> {
        let start = self.view.word(self.table, number)?;
        let sprites = self.view.list::<2>(start, 128).collect::<Read<Vec<_>>>()?;
        let after_sprites = start.wrapping_add(2 * sprites.len() as u16 + 1);
        // The game gives up its search for the event after 256 values.
        let values = Vec::from_iter(self.view.list::<1>(after_sprites, 256).map_while(Result::ok));
        let after_values = |skip| self.view.byte(after_sprites, (values.len() + skip) as u8);
        let has_event = after_values(0)? == END && after_values(1)? == EVENT_MARK;
        let event = if has_event { after_values(2)? } else { END };
        let values = values.into_iter().flatten().chain(core::iter::repeat(END));
        let placements = sprites.into_iter().zip(values).map(|([id, place], value)| {
            let (x, y) = pixels_of(place);
            Placement { id, x, y, value }
        });
        Ok((placements.collect(), event))
    }
}

/// The top left corner of a place in the block map.
pub fn pixels_of(place: u8) -> (u8, u8) {
    (place << 4, place & 0xF0)
}
