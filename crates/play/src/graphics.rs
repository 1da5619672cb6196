//! Which sprites' tiles are in tile memory. RAM does not say: they stay after their sprite is gone.

use crate::ScreenId;
use faxsprite_engine::data::Category;
use faxsprite_engine::data::art::SCREEN_TILES;
use faxsprite_engine::data::tables::TILE_COUNTS;
use faxsprite_engine::ram::layout::{FIRST_TILE, ID, NONE};
use faxsprite_engine::screen::{self, SCREEN_TILE_ROOM};
use faxsprite_engine::{GameData, Ram, Slot};

/// A screen's eight sprites, and room for those that a host adds later.
const CAPACITY: usize = 31;

/// The ids of the sprites whose tiles are loaded, in the order of tile memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Graphics {
    ids: [u8; CAPACITY],
    len: u8,
}

impl Graphics {
    /// Those that the game loads with the screen that RAM is on.
    pub fn of_screen(ram: &Ram, data: &GameData) -> Graphics {
        placed(ram, data).collect()
    }

    /// Those that `screen::assign_tiles` is about to load.
    pub fn of_slots(ram: &Ram) -> Graphics {
        Slot::all().map(|slot| ram[ID.of(slot)]).filter(|&id| id != NONE).collect()
    }

    /// The best guess for a dump: the sprites that own tiles now, and where one is gone, the sprite
    /// that the screen places in its turn.
    pub fn of_dump(ram: &Ram, data: &GameData) -> Graphics {
        let mut graphics = Graphics::default();
        let mut placed = placed(ram, data);
        for _ in Slot::all() {
            let next = u16::from(SCREEN_TILES) + graphics.tiles(data);
            let starts_next =
                Slot::all().filter(|&slot| u16::from(ram[FIRST_TILE.of(slot)]) == next);
            let owners =
                starts_next.map(|slot| ram[ID.of(slot)]).filter(|&id| owns_tiles(data, id));
            let listed = placed.find(|&id| tile_count(data, id) > 0);
            graphics.extend(owners.min_by_key(|&id| Some(id) != listed).or(listed));
        }
        graphics
    }

    /// Loads a sprite's tiles after the others, and gives the first. When there is no room, it
    /// shares those of a sprite of its kind, if there is one.
    pub fn add(&mut self, data: &GameData, id: u8) -> u8 {
        let fits = self.tiles(data) + tile_count(data, id) <= SCREEN_TILE_ROOM
            && self.ids().len() < CAPACITY;
        let twin = self.ids().iter().position(|&loaded| loaded == id).filter(|_| !fits);
        let before = &self.ids()[..twin.unwrap_or(self.ids().len())];
        let first = before
            .iter()
            .fold(SCREEN_TILES, |first, &id| first.wrapping_add(tile_count(data, id) as u8));
        self.extend(twin.is_none().then_some(id));
        first
    }

    pub fn ids(&self) -> &[u8] {
        &self.ids[..usize::from(self.len)]
    }

    /// Each with its first tile.
    pub fn starts<'a>(&'a self, data: &'a GameData) -> impl Iterator<Item = (u8, u8)> + 'a {
        self.ids().iter().scan(SCREEN_TILES, |next, &id| {
            Some((id, std::mem::replace(next, next.wrapping_add(tile_count(data, id) as u8))))
        })
    }

    /// How many tiles they take together.
    pub fn tiles(&self, data: &GameData) -> u16 {
        self.ids().iter().map(|&id| tile_count(data, id)).sum()
    }
}

impl Extend<u8> for Graphics {
    fn extend<I: IntoIterator<Item = u8>>(&mut self, ids: I) {
        for (place, id) in self.ids[usize::from(self.len)..].iter_mut().zip(ids) {
            *place = id;
            self.len += 1;
        }
    }
}

impl FromIterator<u8> for Graphics {
    fn from_iter<I: IntoIterator<Item = u8>>(ids: I) -> Graphics {
        let mut graphics = Graphics::default();
        graphics.extend(ids);
        graphics
    }
}

fn placed<'a>(ram: &Ram, data: &'a GameData) -> impl Iterator<Item = u8> + use<'a> {
    let here = ScreenId::of(ram);
    let placements =
        data.screen(here.area, here.number).into_iter().flat_map(|screen| &screen.placements);
    placements.zip(Slot::all()).map(|(placement, _)| placement.id)
}

/// Shots, drops and deaths take over a slot and load nothing.
fn owns_tiles(data: &GameData, id: u8) -> bool {
    let borrows =
        matches!(data.category(id), Some(Category::Shot | Category::Reward | Category::Effect));
    id != NONE && !borrows && tile_count(data, id) > 0
}

fn tile_count(data: &GameData, id: u8) -> u16 {
    screen::graphics_of(id).map(|id| u16::from(data.tables.get(TILE_COUNTS, id))).sum()
}
