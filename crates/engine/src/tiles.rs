//! Which sprites' tiles are in tile memory, and where.

use crate::behaviour::pakukame::{COMPANION, LOADS_MINION, MINION, MINION_TILE};
use crate::built_in::companions_of;
use crate::data::art::SCREEN_TILES;
use crate::data::sprite_ids::{BOSS_SHOT, COIN};
use crate::data::tables::TILE_COUNTS;
use crate::data::{Category, Tables};
use crate::ram::layout::{AREA, FIRST_TILE, ID, NONE, SCREEN};
use crate::screen::SCREEN_TILE_ROOM;
use crate::{GameData, Ram, Slot};

/// A screen's eight sprites, and room for those that a host adds later.
const CAPACITY: usize = 31;
/// Where the tiles of the bosses' shot lie among those that are always loaded.
const BOSS_SHOT_TILE: u8 = 0x80;

/// The ids of the sprites whose tiles are loaded, in the order of tile memory. RAM does not say:
/// tiles stay after their sprite is gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Graphics {
    ids: [u8; CAPACITY],
    len: u8,
}

impl Graphics {
    /// The tiles that the game loads for the current screen's placements.
    pub fn of_screen(ram: &Ram, data: &GameData) -> Graphics {
        placed(ram, data).collect()
    }

    /// The tiles that [`assign_tiles`](crate::screen::assign_tiles) loads.
    pub fn of_slots(ram: &Ram) -> Graphics {
        Slot::all().map(|slot| ram[ID.of(slot)]).filter(|&id| id != NONE).collect()
    }

    /// A best guess for a RAM dump: the live sprites that own tiles, with gaps filled from the
    /// screen's placements.
    pub fn of_dump(ram: &Ram, data: &GameData) -> Graphics {
        let mut graphics = Graphics::default();
        let mut placed = placed(ram, data);
        for _ in Slot::all() {
            let next = u16::from(SCREEN_TILES) + graphics.tiles(data);
            let starts_next =
                Slot::all().filter(|&slot| u16::from(ram[FIRST_TILE.of(slot)]) == next);
            let owners =
                starts_next.map(|slot| ram[ID.of(slot)]).filter(|&id| owns_tiles(data, id));
            let listed = placed.find(|&id| count(data, id) > 0);
            if let Some(id) = owners.min_by_key(|&id| Some(id) != listed).or(listed) {
                graphics.push(id);
            }
        }
        graphics
    }

    /// Loads a sprite's tiles after the others, and returns its first tile. If there is no room, it
    /// reuses the tiles of a loaded sprite of the same kind, if any.
    pub fn add(&mut self, data: &GameData, id: u8) -> u8 {
        let used = self.tiles(data);
        let fits = used + count(data, id) <= SCREEN_TILE_ROOM && self.ids().len() < CAPACITY;
        if let Some((_, first)) = self.starts(data).find(|&(loaded, _)| !fits && loaded == id) {
            return first;
        }
        self.push(id);
        SCREEN_TILES.wrapping_add(used as u8)
    }

    pub fn ids(&self) -> &[u8] {
        &self.ids[..usize::from(self.len)]
    }

    /// Each loaded id with its first tile.
    pub fn starts(self, data: &GameData) -> impl Iterator<Item = (u8, u8)> {
        // QUIRK(tile_memory_overflows): nothing stops the count at the end of tile memory.
        self.ids.into_iter().take(self.len.into()).scan(SCREEN_TILES, |next, id| {
            Some((id, core::mem::replace(next, next.wrapping_add(count(data, id) as u8))))
        })
    }

    /// How many tiles they take together. A screen has [`SCREEN_TILE_ROOM`].
    pub fn tiles(&self, data: &GameData) -> u16 {
        self.ids().iter().map(|&id| count(data, id)).sum()
    }

    fn push(&mut self, id: u8) {
        if let Some(place) = self.ids.get_mut(usize::from(self.len)) {
            *place = id;
            self.len += 1;
        }
    }
}

impl FromIterator<u8> for Graphics {
    fn from_iter<I: IntoIterator<Item = u8>>(ids: I) -> Graphics {
        let mut graphics = Graphics::default();
        ids.into_iter().for_each(|id| graphics.push(id));
        graphics
    }
}

/// Reassigns `FIRST_TILE` in a RAM dump if it disagrees with [`Graphics::of_dump`]. That happens
/// when a kind's tile count has changed, or a gap has no known owner.
pub fn fit_dump(ram: &mut Ram, data: &GameData) {
    let (old, loaded) = (ram.clone(), Graphics::of_dump(ram, data));
    let (id, first) = (|slot| old[ID.of(slot)], |slot| old[FIRST_TILE.of(slot)]);
    let owners = || Slot::all().filter(|&slot| owns_tiles(data, id(slot)));
    // A spawned sprite may use its parent's first tile, or that of one of the parent's companions.
    let is_found = |slot| {
        loaded.starts(data).any(|(kind, start)| {
            set_starts(data, kind, start).any(|set| set == (id(slot), first(slot)))
                || start == first(slot) && owners().any(|it| (id(it), first(it)) == (kind, start))
        })
    };
    if owners().all(is_found) {
        return;
    }
    let mut graphics = Graphics::default();
    for slot in owners().filter(|&slot| owners().find(|&it| first(it) == first(slot)) == Some(slot))
    {
        let new = graphics.add(data, id(slot));
        let is_child = |&it: &Slot| id(it) != NONE && first(it) == first(slot);
        Slot::all().filter(is_child).for_each(|it| ram[FIRST_TILE.of(it)] = new);
    }
}

/// The sprites whose tiles are loaded, one after the other, for a placed sprite.
pub fn sets_of(data: &GameData, id: u8) -> impl Iterator<Item = u8> {
    let [leader, companion] = [LOADS_MINION, COMPANION].map(|operand| data.tables.at(operand.0));
    let own = core::iter::once(id).chain(companions_of(&data.tables, id));
    own.chain((id == leader).then_some(companion))
}

/// The kinds whose art is loaded on every screen, before the screen's own, with their first tiles.
pub fn shared(tables: &Tables) -> impl Iterator<Item = (u8, u8)> {
    tables.look_ids().filter_map(|id| Some((id, tables.shared_start(id)?)))
}

/// Where the tiles of Pakukame's minion start on a screen that places Pakukame first. The game does
/// not work this out, but has it as a constant.
pub fn minion_start(tables: &Tables) -> u8 {
    let leader = tables.at(LOADS_MINION.0);
    let before = core::iter::once(leader).chain(companions_of(tables, leader));
    before.fold(SCREEN_TILES, |first, id| first.wrapping_add(tables.get(TILE_COUNTS, id)))
}

/// Updates `MINION_TILE` after a change to the tiles. `old` is what [`minion_start`] gave before;
/// if the constant was tuned to another value, it stays.
pub fn follow_minion(tables: &mut Tables, old: u8) {
    if tables.at(MINION_TILE.0) == old {
        tables.set_at(MINION_TILE.0, minion_start(tables));
    }
}

/// Resets `MINION_TILE` to the USA game's value, unless it differs from `minion_start`.
pub fn unfollow_minion(tables: &mut Tables) {
    if tables.at(MINION_TILE.0) == minion_start(tables) {
        tables.set_at(MINION_TILE.0, Tables::blank().at(MINION_TILE.0));
    }
}

/// Whether `MINION_TILE` points at the tiles of Pakukame's minion, given the `loaded` ones.
pub fn minion_has_tiles(data: &GameData, loaded: Graphics) -> bool {
    let [minion, wanted] = [MINION, MINION_TILE].map(|operand| data.tables.at(operand.0));
    let mut sets = loaded.starts(data).flat_map(|(id, start)| set_starts(data, id, start));
    wanted < SCREEN_TILES || sets.any(|set| set == (minion, wanted))
}

/// Each of [`sets_of`] with its first tile.
fn set_starts(data: &GameData, id: u8, start: u8) -> impl Iterator<Item = (u8, u8)> {
    sets_of(data, id).scan(start, |next, set| {
        let after = next.wrapping_add(data.tables.get(TILE_COUNTS, set));
        Some((set, core::mem::replace(next, after)))
    })
}

/// The first tile of a kind that `Shoot` and `Spawn` draw from the tiles that are always loaded.
pub fn fixed_first(tables: &Tables, id: u8) -> Option<u8> {
    match id {
        BOSS_SHOT => Some(BOSS_SHOT_TILE),
        _ => (tables.get(TILE_COUNTS, id) == 0).then_some(0),
    }
}

/// The first tile of what a sprite makes with `Shoot` or `Spawn`.
pub fn first_of_child(tables: &Tables, parent: u8, parents_first: u8, child: u8) -> u8 {
    // The game leaves a coin's to its behaviour, and so does version 1 of our code.
    let as_coin = (tables.has_annex() && tables.model(child) == COIN).then_some(0);
    as_coin.or(fixed_first(tables, child)).unwrap_or_else(|| {
        let loaded = core::iter::once(parent).chain(companions_of(tables, parent));
        let before = loaded.take_while(|&id| id != child);
        before.fold(parents_first, |first, id| first.wrapping_add(tables.get(TILE_COUNTS, id)))
    })
}

/// How many tiles a placed sprite takes.
pub fn count(data: &GameData, id: u8) -> u16 {
    sets_of(data, id).map(|id| u16::from(data.tables.get(TILE_COUNTS, id))).sum()
}

fn placed<'a>(ram: &Ram, data: &'a GameData) -> impl Iterator<Item = u8> + use<'a> {
    let placements = data.screen(ram[AREA], ram[SCREEN]).map_or(&[][..], |on| &on.placements);
    placements.iter().zip(Slot::all()).map(|(placement, _)| placement.id)
}

/// Shots, drops and deaths take over a slot and load nothing.
fn owns_tiles(data: &GameData, id: u8) -> bool {
    let borrows =
        matches!(data.category(id), Some(Category::Shot | Category::Reward | Category::Effect));
    id != NONE && !borrows && count(data, id) > 0
}
