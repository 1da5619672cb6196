//! Picks good positions for the hero and for sprites that a user adds to a screen.

use crate::footing::standing_places;
use faxsprite_engine::blocks::{self, BLOCK};
use faxsprite_engine::data::{Category, GameData};
use faxsprite_engine::hitbox::{self, Rect};
use faxsprite_engine::ram::layout::{HERO_X, HERO_Y, ID, NONE};
use faxsprite_engine::{Ram, Slot};
use std::collections::VecDeque;

const HERO_SIZE: (u8, u8) = (16, 32);
/// The blocks that the picture shows.
const BLOCKS_SHOWN: usize = 13 * 16;
/// A distance between two fighters, in blocks, that leaves both room to act.
const FAIR_DISTANCE: u8 = 6;
/// Beyond this path length in blocks, they hardly meet.
const LONGEST_WAY: u8 = 14;

/// A place from which the hero can get at the screen's boss or monsters, if he cannot from his own:
/// the best floor of a screen may lie outside its room, or on the roof.
pub fn nearer_for_hero(ram: &Ram, data: &GameData) -> Option<(u8, u8)> {
    let of_kind = |kind| Vec::from_iter(bodies(ram, data).filter(|&(its, _)| its == Some(kind)));
    let foes =
        [Category::Boss, Category::Monster].map(of_kind).into_iter().find(|it| !it.is_empty())?;
    let ways = Ways::from(ram, data, foes.iter().map(|&(_, body)| body));
    if ways.to(ram[HERO_X], ram[HERO_Y].saturating_add(BLOCK)).is_some_and(|way| way <= LONGEST_WAY)
    {
        return None;
    }
    let floors =
        standing_places(ram, data).filter_map(|(x, y)| Some((x, y, ways.to(x, y + BLOCK)?)));
    let best = floors.min_by_key(|&(x, y, way)| {
        let (width, height) = HERO_SIZE;
        let hero = Rect { x, y, width, height };
        (bodies(ram, data).any(|(_, body)| gap(hero, body) <= 0), way.abs_diff(FAIR_DISTANCE))
    });
    best.map(|(x, y, _)| (x, y))
}

/// A floor for a sprite of this size: clear of everyone else, and a fair way from the hero.
pub fn room_for_sprite(ram: &Ram, data: &GameData, width: u8, height: u8) -> (u8, u8) {
    let hero = Rect { x: ram[HERO_X], y: ram[HERO_Y], width: HERO_SIZE.0, height: HERO_SIZE.1 };
    let ways = Ways::from(ram, data, [hero].into_iter());
    let standing = standing_places(ram, data).map(|(x, y)| {
        let top = (y + HERO_SIZE.1).saturating_sub(height);
        (Rect { x: x.min(width.wrapping_neg()), y: top, width, height }, ways.to(x, y + BLOCK))
    });
    // Where the floors are full, or there are none, it starts in the air.
    let floating = (0..BLOCKS_SHOWN as u8).map(|place| {
        let (x, y) = (place << 4, place & 0xF0);
        (Rect { x: x.min(width.wrapping_neg()), y, width, height }, ways.to(x, y))
    });
    let places = standing.map(|place| (false, place)).chain(floating.map(|place| (true, place)));
    let best = places.min_by_key(|&(is_floating, (body, way))| {
        let is_crowded = bodies(ram, data).any(|(_, other)| gap(body, other) < 0);
        let is_on_hero = gap(body, hero) < i32::from(BLOCK);
        (
            is_on_hero,
            way.is_none(),
            is_crowded,
            is_floating,
            way.map(|way| way.abs_diff(FAIR_DISTANCE)),
        )
    });
    best.map_or((0, 0), |(_, (body, _))| (body.x, body.y))
}

fn bodies<'a>(ram: &'a Ram, data: &'a GameData) -> impl Iterator<Item = (Option<Category>, Rect)> {
    let taken = Slot::all().filter(|&slot| ram[ID.of(slot)] != NONE);
    taken.map(|slot| (data.category(ram[ID.of(slot)]), hitbox::bulk(ram, data, slot)))
}

/// The pixels between two boxes, negative if they overlap.
fn gap(one: Rect, other: Rect) -> i32 {
    let apart = |[start, size, other_start, other_size]: [u8; 4]| {
        let between =
            |from: u8, size: u8, to: u8| i32::from(to) - i32::from(from) - i32::from(size);
        between(start, size, other_start).max(between(other_start, other_size, start))
    };
    apart([one.x, one.width, other.x, other.width]).max(apart([
        one.y,
        one.height,
        other.y,
        other.height,
    ]))
}

/// Each block's distance from the nearest of some bodies, by a path through open blocks.
struct Ways([Option<u8>; BLOCKS_SHOWN]);

impl Ways {
    fn from(ram: &Ram, data: &GameData, bodies: impl Iterator<Item = Rect>) -> Ways {
        let middle = |it: Rect| {
            blocks::place_at(it.x.saturating_add(it.width / 2), it.y.saturating_add(it.height / 2))
        };
        let (mut ways, mut next) =
            ([None; BLOCKS_SHOWN], VecDeque::from_iter(bodies.map(|it| (middle(it), 0))));
        while let Some((place, way)) = next.pop_front() {
            let is_open = way == 0 || !blocks::is_solid(ram, &data.tables, place);
            let Some(entry @ None) = ways.get_mut(usize::from(place)).filter(|_| is_open) else {
                continue;
            };
            *entry = Some(way);
            let beside = [place.checked_sub(1), place.checked_add(1)]
                .map(|it| it.filter(|it| it / 16 == place / 16));
            let around = beside.into_iter().chain([place.checked_sub(16), place.checked_add(16)]);
            next.extend(around.flatten().map(|place| (place, way + 1)));
        }
        Ways(ways)
    }

    fn to(&self, x: u8, y: u8) -> Option<u8> {
        *self.0.get(usize::from(blocks::place_at(x, y)))?
    }
}
