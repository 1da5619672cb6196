//! Blocks that the hero changes. Where the game animates a change, only its final state is set.

use super::all_springs_flow;
use super::probes::{HEIGHT, OFF_MAP};
use super::tunables::*;
use crate::blocks::{BLOCK, place_at, property_at};
use crate::context::Context;
use crate::data::Table;
use crate::data::tables::*;
use crate::data::world::property;
use crate::ram::layout::*;
use crate::{Buttons, Event, sound};

/// The block index beside the hero at `y`, at the x offset that `probes` has for the direction.
#[inline]
fn place_beside(hero: &Context<'_>, probes: Table, right: bool, y: u8) -> u8 {
    place_at(hero[HERO_X].wrapping_add(hero.look_up(probes, right)), y)
}

/// Original: bank 15, `$E905` and `$D6CE`.
#[inline]
pub(super) fn wear_floor(hero: &mut Context<'_>) {
    const LAST_STAGE: u8 = 3;

    let y = hero[HERO_Y].wrapping_add(HEIGHT);
    if hero[FRAME_CLOCK] & hero[CRUMBLE_INTERVAL] != 0 || y >= OFF_MAP {
        return;
    }
    let right = hero.is(HERO_FACES_RIGHT);
    let feet = [right, !right].map(|foot| place_beside(hero, CRUMBLE_PROBES, foot, y));
    if let Some(place) =
        feet.into_iter().find(|&at| property_at(hero.ram, at) == property::CRUMBLING)
    {
        let block = hero[BLOCKS.at(place)];
        let stage = (0..LAST_STAGE).find(|&stage| hero.look_up(CRUMBLING_BLOCKS, stage) == block);
        hero[BLOCKS.at(place)] =
            hero.look_up(CRUMBLING_BLOCKS, stage.map_or(LAST_STAGE, |stage| stage + 1));
    }
}

/// Original: bank 15, `$E95D`.
#[inline]
pub(super) fn push_stone(hero: &mut Context<'_>) {
    let able = hero.is(HAS_RING_OF_RUBY)
        && hero.holds(Buttons::LEFT | Buttons::RIGHT)
        && all_springs_flow(hero.ram);
    let stone = able
        .then(|| place_beside(hero, PUSH_PROBES, hero.is(HERO_FACES_RIGHT), hero[HERO_Y]))
        .filter(|&place| property_at(hero.ram, place) == property::PUSHABLE);
    let Some(stone) = stone else {
        hero[PUSH_TIMER] = 0;
        return;
    };
    let frames = hero.ram.add(PUSH_TIMER, 1);
    if frames == hero[PUSH_SOUND_FRAMES] {
        hero.play(sound::STONE_MOVES);
    }
    if frames >= hero[PUSHING_FRAMES] {
        hero.emit(Event::BlockPushed { block: stone });
        open_path(hero, stone, hero.holds(Buttons::LEFT).into());
    }
}

/// Original: bank 15, `$D6F5`.
#[cold]
pub(crate) fn open_path(hero: &mut Context<'_>, stone: u8, direction: u8) {
    let beside = stone.wrapping_add(hero.look_up(PUSH_STEPS, direction));
    for place in [stone, beside] {
        set_pillar(hero, place, [0, 1].map(|half| hero.look_up(PUSHED_BLOCKS, half)));
    }
    if (hero[REGION], hero[SCREEN]) == (hero[STONE_REGION], hero[STONE_SCREEN]) {
        hero.put(MASCON_PATH_OPEN, true);
    }
    for rung in 0..=hero[LADDER_RUNGS].wrapping_sub(1) {
        hero.play(sound::LADDER_RUNG);
        let place = hero[LADDER_TOP].wrapping_add(rung.wrapping_mul(BLOCK));
        hero[BLOCKS.at(place)] = hero.look_up(DROPPED_LADDER, 0);
    }
}

/// The place of the rock in front of him, if it is one that the mattock breaks.
///
/// Original: bank 15, `$C616`.
pub(super) fn breakable_rock(hero: &Context<'_>) -> Option<u8> {
    let x = hero[HERO_X].wrapping_add(hero.look_up(MATTOCK_PROBES, hero.is(HERO_FACES_RIGHT)));
    let place = place_at(x, hero[HERO_Y]);
    (x < 0xF0 && hero[BLOCKS.at(place)] == mattock_block(hero, 0)).then_some(place)
}

pub(super) fn break_rock(hero: &mut Context<'_>, place: u8) {
    set_pillar(hero, place, [mattock_block(hero, 3); 2]);
}

fn mattock_block(hero: &Context<'_>, stage: u8) -> u8 {
    hero.look_up(MATTOCK_BLOCKS, hero[AREA] << 2 | stage)
}

/// Sets a block and the one below it.
fn set_pillar(hero: &mut Context<'_>, place: u8, [upper, lower]: [u8; 2]) {
    hero[BLOCKS.at(place)] = upper;
    hero[BLOCKS.at(place.wrapping_add(BLOCK))] = lower;
}
