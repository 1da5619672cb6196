//! The hero's movement up and down: ladders, wing boots, jumps and falls.

use super::probes::{feel_for_ladder, is_blocked, reaches_for_ledge};
use super::tunables::*;
use super::walking::wants_ladder;
use super::{exits, pose};
use crate::blocks::{BLOCK, is_aligned};
use crate::context::Context;
use crate::data::tables::JUMP_ARC;
use crate::ram::layout::*;
use crate::{Buttons, Cause, Side};

/// The lowest y at which he is still on this screen.
const BOTTOM_EDGE: u8 = 0xC0;
/// The step of a jump at which he starts to come down.
const APEX: u8 = 16;
const JUMP_STEPS: u8 = 32;
const LEDGE_GRACE_FRAMES: u8 = 8;

/// Original: bank 15, `$E2C8`.
#[inline]
pub(super) fn climb_jump_or_fall(hero: &mut Context<'_>) -> Result<(), Cause> {
    let last_place = feel_for_ladder(hero);
    let mut free_to_climb = is_hovering(hero);
    if !free_to_climb && wants_ladder(hero) {
        hero.put(HERO_HOLDS_LADDER, true);
        free_to_climb = is_aligned(hero[HERO_X]);
    }
    if free_to_climb && hero.holds(Buttons::UP | Buttons::DOWN) {
        return climb(hero, hero.holds(Buttons::DOWN));
    }

    if hero[JUMP_STEP] >= JUMP_STEPS {
        hero.put(HERO_JUMPING, false);
    }
    if !hero.is(HERO_JUMPING) && !is_supported(hero, last_place) {
        if reaches_for_ledge(hero) {
            if hero[LEDGE_GRACE] < LEDGE_GRACE_FRAMES {
                hero[LEDGE_GRACE] += 1;
                return jump(hero);
            }
            hero[LEDGE_GRACE] = 0;
        }
        if !hero.is(HERO_AT_LADDER) {
            return fall(hero);
        }
    }
    hero.put(HERO_FALLING, false);
    hero[LEDGE_GRACE] = 0;
    jump(hero)
}

#[inline]
fn is_supported(hero: &mut Context<'_>, last_place: u8) -> bool {
    // QUIRK(floor_test_looks_sideways): the side to test is taken from the last place looked at
    // for a ladder, so in the first three blocks of the map it is not the bottom.
    match Side::ALL.get(usize::from(last_place)) {
        Some(&side) => is_blocked(hero, side),
        None => is_blocked(hero, Side::Bottom),
    }
}

#[inline]
fn is_hovering(hero: &Context<'_>) -> bool {
    hero.is(HERO_FLYING) && hero.holds(Buttons::A)
}

/// Original: bank 15, `$E301` and `$E349`.
fn climb(hero: &mut Context<'_>, down: bool) -> Result<(), Cause> {
    for doing in [HERO_JUMPING, HERO_FALLING, HERO_WALKING] {
        hero.put(doing, false);
    }
    if is_blocked(hero, if down { Side::Bottom } else { Side::Top }) {
        return Ok(());
    }
    hero.ram.add(WALK_CLOCK, 1);
    let speed = match (hero.is(HERO_FLYING), down) {
        (false, false) => hero.amount(CLIMB_UP_SPEED),
        (false, true) => hero.amount(CLIMB_DOWN_SPEED),
        (true, false) => hero.amount(FLY_UP_SPEED),
        (true, true) => hero.amount(FLY_DOWN_SPEED),
    };
    let wrapped = hero.ram.shift(HERO_Y, HERO_Y_FRACTION, down, speed);
    if down && hero[HERO_Y] > BOTTOM_EDGE {
        leave_by_bottom(hero)?;
    } else if !down && wrapped {
        leave_by_top(hero)?;
    }
    Ok(())
}

/// Original: bank 15, `$E3D1`.
fn fall(hero: &mut Context<'_>) -> Result<(), Cause> {
    hero.put(HERO_FALLING, true);
    let speed = if is_hovering(hero) { hero.amount(GLIDE_SPEED) } else { hero.amount(FALL_SPEED) };
    hero.ram.shift(HERO_Y, HERO_Y_FRACTION, true, speed);
    if hero[HERO_Y] > BOTTOM_EDGE {
        let falls_on = leave_by_bottom(hero)?;
        hero.put(HERO_FALLING, falls_on);
    } else if is_blocked(hero, Side::Bottom) {
        hero[HERO_Y] &= 0xF0;
    }
    Ok(())
}

/// Original: bank 15, `$E444`.
#[inline]
fn jump(hero: &mut Context<'_>) -> Result<(), Cause> {
    if !hero.is(HERO_JUMPING) {
        if !hero.pressed(Buttons::A) {
            hero.put(HERO_JUMPED, false);
            return Ok(());
        }
        if pose::is_climbing(hero.ram) || is_blocked(hero, Side::Top) {
            return Ok(());
        }
        hero.put(HERO_JUMPING, true);
        hero.put(HERO_JUMPED, true);
        hero[JUMP_STEP] = 0;
    }
    follow_arc(hero)
}

/// Original: bank 15, `$E463`.
fn follow_arc(hero: &mut Context<'_>) -> Result<(), Cause> {
    let step = hero[JUMP_STEP];
    let pixels = hero.look_up(JUMP_ARC, step);
    if step >= APEX {
        hero.ram.add(HERO_Y, pixels);
        if is_blocked(hero, Side::Bottom) {
            hero[HERO_Y] &= 0xF0;
            hero.put(HERO_JUMPING, false);
        } else {
            hero.ram.add(JUMP_STEP, 1);
        }
        return Ok(());
    }
    let above_screen;
    (hero[HERO_Y], above_screen) = hero[HERO_Y].overflowing_sub(pixels);
    if above_screen {
        if leave_by_top(hero)? {
            hero.put(HERO_JUMPING, false);
        } else {
            hero[JUMP_STEP] = APEX;
        }
    } else if is_blocked(hero, Side::Top) {
        hero[HERO_Y] = hero[HERO_Y].wrapping_add(BLOCK - 1) & 0xF0;
        hero[JUMP_STEP] = APEX;
    } else {
        hero[JUMP_STEP] += 1;
    }
    Ok(())
}

/// Moves him to the screen above, or holds him at the top. Returns whether he left.
fn leave_by_top(hero: &mut Context<'_>) -> Result<bool, Cause> {
    let left = exits::cross(hero, Side::Top)?;
    hero[HERO_Y] = if left { BOTTOM_EDGE } else { 0 };
    Ok(left)
}

/// Moves him to the screen below, or holds him at the bottom. Returns whether he left.
fn leave_by_bottom(hero: &mut Context<'_>) -> Result<bool, Cause> {
    let left = exits::cross(hero, Side::Bottom)?;
    hero[HERO_Y] = if left { 0 } else { BOTTOM_EDGE };
    Ok(left)
}
