//! The sprites that start on a screen, their dialogues, and the screen's special event.
//!
//! Original: bank 15, `$C154` to `$C25B`.

use super::view::{END, Read, View};
use crate::{Rom, loader};
use faxsprite_engine::blocks::place_at;
use faxsprite_engine::data::Placement;

/// After the end of the values, this says that an event follows.
pub const EVENT_MARK: u8 = 0x80;

/// One area's table of sprite lists.
pub struct SpriteLists<'a> {
    view: View<'a>,
    pub table: u16,
    /// An upper bound on the table's number of screens.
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
        self.screen_and_size(number).map(|(screen, _)| screen)
    }

    /// A screen's placements and event, and how many bytes the game reads for them.
    pub fn screen_and_size(&self, number: u8) -> Read<((Vec<Placement>, u8), usize)> {
        let start = self.view.word(self.table, number)?;
        let sprites = self.view.list::<2>(start, 128).collect::<Read<Vec<_>>>()?;
        let after_sprites = start.wrapping_add(2 * sprites.len() as u16 + 1);
        // The game gives up its search for the event after 256 values.
        let values = Vec::from_iter(self.view.list::<1>(after_sprites, 256).map_while(Result::ok));
        let after_values = |skip| self.view.byte(after_sprites, (values.len() + skip) as u8);
        let has_event = after_values(0)? == END && after_values(1)? == EVENT_MARK;
        let event = if has_event { after_values(2)? } else { END };
        let size = 2 * sprites.len() + values.len() + 3 + usize::from(has_event);
        let values = values.into_iter().flatten().chain(core::iter::repeat(END));
        let placements = sprites.into_iter().zip(values).map(|([id, place], value)| {
            let (x, y) = pixels_of(place);
            Placement { id, x, y, value }
        });
        Ok(((placements.collect(), event), size))
    }
}

/// Encodes a screen's list. `None` if a sprite is off the grid, or a value follows a missing one.
pub fn encode(sprites: &[Placement], event: u8) -> Option<Vec<u8>> {
    let is_on_grid =
        |sprite: &Placement| pixels_of(place_at(sprite.x, sprite.y)) == (sprite.x, sprite.y);
    let fits =
        sprites.iter().all(is_on_grid) && sprites.is_sorted_by_key(|sprite| sprite.value == END);
    let places = sprites.iter().flat_map(|sprite| [sprite.id, place_at(sprite.x, sprite.y)]);
    let values = sprites.iter().map(|sprite| sprite.value).filter(|&value| value != END);
    let event = if event == END { vec![END] } else { vec![EVENT_MARK, event] };
    fits.then(|| places.chain([END]).chain(values).chain([END]).chain(event).collect())
}

/// The top left corner of a place in the block map.
fn pixels_of(place: u8) -> (u8, u8) {
    (place << 4, place & 0xF0)
}
