//! The hero's probes for walls, floors and ladders. He is one block wide and two high.

use crate::Buttons;
use crate::Side;
use crate::blocks::{BLOCK, is_aligned, place_at, property_at, property_of};
use crate::context::Context;
use crate::data::tables::{LEDGE_PROBES, SOLID_PROPERTIES};
use crate::data::world::property;
use crate::ram::Array;
use crate::ram::layout::*;

pub(super) const HEIGHT: u8 = 2 * BLOCK;
/// The first y below the visible blocks.
const BELOW_SCREEN: u8 = 0xD0;
/// The first y below the block map; a y above the screen wraps to here.
pub(super) const OFF_MAP: u8 = 0xF0;

/// Whether a solid block touches this side of him. At an edge, the next screen's block counts.
///
/// Original: bank 15, `$E6C8`.
#[inline(always)]
pub(super) fn is_blocked(hero: &mut Context<'_>, side: Side) -> bool {
    let (x, y) = (hero[HERO_X], hero[HERO_Y]);
    let blocked = match side {
        Side::Left => column_is_solid(hero, x.checked_sub(1), BLOCKS_LEFT),
        Side::Right => column_is_solid(hero, x.checked_add(BLOCK), BLOCKS_RIGHT),
        Side::Top => row_is_solid(hero, y.wrapping_sub(1), OFF_MAP, BLOCKS_ABOVE),
        Side::Bottom => row_is_solid(hero, y.wrapping_add(HEIGHT), BELOW_SCREEN, BLOCKS_BELOW),
    };
    hero[LAST_PROBE] = u8::from(blocked);
    blocked
}

#[inline]
fn column_is_solid(hero: &Context<'_>, x: Option<u8>, rim: Array) -> bool {
    let y = hero[HERO_Y];
    let solid = |row: u8| match x {
        Some(x) => hero.is_solid(place_at(x, y).wrapping_add(row * BLOCK)),
        None => rim_is_solid(hero, rim, y / BLOCK + row),
    };
    solid(0) || solid(1) || !is_aligned(y) && solid(2)
}

#[inline]
fn row_is_solid(hero: &Context<'_>, y: u8, rim_from: u8, rim: Array) -> bool {
    let x = hero[HERO_X];
    if y >= rim_from {
        return rim_is_solid(hero, rim, x / BLOCK)
            || !is_aligned(x) && rim_is_solid(hero, rim, x / BLOCK + 1);
    }
    // His feet are the middle eight pixels.
    let place = place_at(x.wrapping_add(4), y);
    hero.is_solid(place) || (4..12).contains(&(x % BLOCK)) && hero.is_solid(place.wrapping_add(1))
}

fn rim_is_solid(hero: &Context<'_>, rim: Array, index: u8) -> bool {
    hero.look_up(SOLID_PROPERTIES, property_of(hero.ram, hero[rim.at(index)])) != 0
}

/// Tests the block behind his centre at `y`, and the next one if he stands exactly between two.
/// Returns the last block index tested, and whether its property is `wanted`.
#[inline]
pub(super) fn find_behind(hero: &Context<'_>, y: u8, wanted: impl Fn(u8) -> bool) -> (u8, bool) {
    let place = place_at(hero[HERO_X].wrapping_add(7), y);
    let found = wanted(property_at(hero.ram, place));
    if found || hero[HERO_X] % BLOCK != 8 {
        return (place, found);
    }
    let place = place.wrapping_add(1);
    (place, wanted(property_at(hero.ram, place)))
}

/// Sets `HERO_AT_LADDER` from the blocks behind his head and feet. Returns the last index tested.
///
/// Original: bank 15, `$E752`.
#[inline]
pub(super) fn feel_for_ladder(hero: &mut Context<'_>) -> u8 {
    let is_ladder = |found| matches!(found, property::LADDER | property::LADDER_PASSAGE);
    let y = hero[HERO_Y];
    let (place, found) = match find_behind(hero, y, is_ladder) {
        (_, false) => find_behind(hero, y.wrapping_add(HEIGHT - 1), is_ladder),
        at_head => at_head,
    };
    hero[LAST_PROBE] = property_at(hero.ram, place);
    hero.put(HERO_AT_LADDER, found);
    if !found {
        hero.put(HERO_HOLDS_LADDER, false);
    }
    place
}

/// Whether he has just pressed towards a ledge.
///
/// Original: bank 15, `$E4F6`.
#[inline]
pub(super) fn reaches_for_ledge(hero: &mut Context<'_>) -> bool {
    let y = hero[HERO_Y].wrapping_add(HEIGHT);
    // QUIRK(ledge_grace_works_only_off_screen): the test of y is the wrong way round.
    let found = hero.pressed(Buttons::LEFT | Buttons::RIGHT) && y >= OFF_MAP && {
        let offset = hero.look_up(LEDGE_PROBES, hero.pressed(Buttons::RIGHT));
        hero.is_solid(place_at(hero[HERO_X].wrapping_add(offset), y))
    };
    hero[LAST_PROBE] = u8::from(found);
    found
}
