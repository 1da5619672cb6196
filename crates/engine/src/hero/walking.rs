//! The hero's movement across.

use super::probes::is_blocked;
use super::{exits, is_in_the_air};
use crate::blocks::{BLOCK, is_aligned};
use crate::data::tables::ACCELERATIONS;
use crate::ram::layout::*;
use crate::stage::Stage;
use crate::{Buttons, Cause, Side};

pub(super) const STARTING_SPEED: u16 = 0x00C0;
/// He speeds up until he has reached or passed this.
const TOP_SPEED: u16 = 0x0180;
const KNOCK_BACK_SPEED: u16 = 0x0800;
/// The last x at which he is wholly on the screen.
const RIGHT_EDGE: u8 = 0xF0;

/// Original: bank 15, `$E174`.
#[inline]
pub(super) fn walk(hero: &mut Stage<'_>) -> Result<(), Cause> {
    if hero.is_active(LEAVING_BY) {
        return Ok(());
    }
    let faced_right = hero.is(HERO_FACES_RIGHT);
    if hero.is(HERO_KNOCKED_BACK) {
        // A blow ends whatever he was doing.
        hero[HERO_FLAGS] = 0;
        step(hero, !faced_right)?;
        hero.put(HERO_FACES_RIGHT, faced_right);
        return Ok(());
    }
    let committed = is_in_the_air(hero) && !hero.is(HERO_FLYING);
    if committed && hero.is(HERO_WALKING) {
        return step(hero, faced_right);
    }
    let x = hero[HERO_X];
    let right = if !committed && hero.is(HERO_SWINGING) {
        None
    } else if !committed && hero.holds(Buttons::LEFT | Buttons::RIGHT) {
        Some(hero.holds(Buttons::RIGHT))
    } else {
        (wants_ladder(hero) && !is_aligned(x)).then_some(x % BLOCK >= BLOCK / 2)
    };
    let Some(right) = right else {
        hero.put(HERO_WALKING, false);
        return Ok(());
    };
    hero.ram.add(WALK_CLOCK, 1);
    step(hero, right)
}

#[inline]
pub(super) fn wants_ladder(hero: &Stage<'_>) -> bool {
    hero.is(HERO_AT_LADDER) && hero.holds(Buttons::UP | Buttons::DOWN)
}

/// Original: bank 15, `$E1CF` and `$E220`.
fn step(hero: &mut Stage<'_>, right: bool) -> Result<(), Cause> {
    let speed = next_speed(hero);
    hero.ram.set_word(HERO_SPEED, speed);
    hero.put(HERO_WALKING, true);
    hero.put(HERO_FACES_RIGHT, right);
    let wrapped = hero.ram.shift(HERO_X, HERO_X_FRACTION, right, speed);
    if right {
        if is_blocked(hero, Side::Right) {
            hero[HERO_X] &= 0xF0;
        } else if hero[HERO_X] > RIGHT_EDGE && !exits::cross(hero, Side::Right)? {
            hero[HERO_X] = RIGHT_EDGE;
        }
        return Ok(());
    }
    if wrapped {
        hero[HERO_X] = 0;
    }
    if is_blocked(hero, Side::Left) {
        hero[HERO_X] = hero[HERO_X].wrapping_add(BLOCK - 1) & 0xF0;
    } else if wrapped {
        exits::cross(hero, Side::Left)?;
    }
    Ok(())
}

/// Original: bank 15, `$E291`.
#[inline]
fn next_speed(hero: &Stage<'_>) -> u16 {
    if hero.is(HERO_KNOCKED_BACK) {
        return KNOCK_BACK_SPEED;
    }
    if wants_ladder(hero) {
        return STARTING_SPEED;
    }
    let speed = if hero.is(HERO_WALKING) { hero.ram.word(HERO_SPEED) } else { STARTING_SPEED };
    if speed >= TOP_SPEED {
        return speed;
    }
    speed + u16::from(hero.look_up(ACCELERATIONS, hero[TITLE] / 4 % 4))
}
