//! The hero's horizontal movement.

use super::probes::is_blocked;
use super::tunables::{KNOCK_BACK_SPEED, TOP_SPEED, WALK_SPEED};
use super::{exits, is_in_the_air};
use crate::blocks::{BLOCK, is_aligned};
use crate::context::Context;
use crate::data::Tables;
use crate::data::tables::ACCELERATIONS;
use crate::ram::layout::*;
use crate::tuning::operand::Amount;
use crate::{Buttons, Cause, Side};

/// The last x at which he is wholly on the screen.
const RIGHT_EDGE: u8 = 0xF0;

/// How fast the hero walks, in 1/256 pixel a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gait {
    pub starting_speed: u16,
    /// He speeds up until he has reached or passed this.
    pub top_speed: u16,
    /// What he gains on each frame.
    pub acceleration: u16,
}

impl Gait {
    #[inline]
    pub fn of(tables: &Tables, title: u8) -> Gait {
        let acceleration = tables.get(ACCELERATIONS, title / 4 % 4).into();
        Gait {
            starting_speed: WALK_SPEED.of(tables),
            top_speed: TOP_SPEED.of(tables),
            acceleration,
        }
    }
}

/// Original: bank 15, `$E174`.
#[inline]
pub(super) fn walk(hero: &mut Context<'_>) -> Result<(), Cause> {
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
pub(super) fn wants_ladder(hero: &Context<'_>) -> bool {
    hero.is(HERO_AT_LADDER) && hero.holds(Buttons::UP | Buttons::DOWN)
}

/// Original: bank 15, `$E1CF` and `$E220`.
fn step(hero: &mut Context<'_>, right: bool) -> Result<(), Cause> {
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
fn next_speed(hero: &Context<'_>) -> u16 {
    if hero.is(HERO_KNOCKED_BACK) {
        return hero.amount(KNOCK_BACK_SPEED);
    }
    let gait = Gait::of(&hero.data.tables, hero[TITLE]);
    if wants_ladder(hero) {
        return gait.starting_speed;
    }
    let speed = if hero.is(HERO_WALKING) { hero.ram.word(HERO_SPEED) } else { gait.starting_speed };
    if speed >= gait.top_speed { speed } else { speed.wrapping_add(gait.acceleration) }
}
