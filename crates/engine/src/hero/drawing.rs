//! Draws the hero. Drawing also sets the positions at which his shield and weapon collide.

use super::pose::{self, Stance};
use super::tunables::SHIELD_DROP;
use crate::context::Context;
use crate::data::art::SHIELD_TILES;
use crate::data::tables::*;
use crate::oam::{self, Cover, DrawTarget, flip_for};
use crate::ram::layout::*;
use crate::{Cause, gear, screen};

/// The hero's pose in this frame.
#[derive(Clone, Copy)]
pub(super) struct Look {
    stance: Stance,
    gear_pose: u8,
    facing: u8,
    climbing_flip: Option<u8>,
}

#[inline]
pub(crate) fn draw(hero: &mut Context<'_>) -> Result<(), Cause> {
    draw_only(hero, |hero, look| {
        draw_shield(hero, look)?;
        draw_body(hero, look)?;
        draw_weapon(hero, look)
    })
}

#[inline(always)]
pub(super) fn draw_only(
    hero: &mut Context<'_>,
    parts: impl FnOnce(&mut Context<'_>, Look) -> Result<(), Cause>,
) -> Result<(), Cause> {
    if hero.is_active(PORTRAIT) {
        return Ok(());
    }
    let stance = Stance::of_hero(hero.ram);
    let gear_pose = stance.gear_pose(&hero.data.tables);
    let facing = flip_for(hero.is(HERO_FACES_RIGHT));
    let climbing_flip = pose::climbing_flip(hero.ram);
    parts(hero, Look { stance, gear_pose, facing, climbing_flip })
}

#[inline(always)]
pub(super) fn draw_shield(hero: &mut Context<'_>, look: Look) -> Result<(), Cause> {
    if place_shield(hero, look.gear_pose) && hero.drawing {
        hero[FLIP] = look.facing;
        let frame = hero.look_up(SHIELD_FRAMES, look.gear_pose);
        draw_part(hero, frame, hero[SHIELD_X], hero[SHIELD_Y], SHIELD_TILES)?;
    }
    Ok(())
}

#[inline(always)]
pub(super) fn draw_body(hero: &mut Context<'_>, look: Look) -> Result<(), Cause> {
    hero[FLIP] = look.climbing_flip.unwrap_or(look.facing);
    if hero.drawing { draw_trunk_and_arm(hero, look.stance) } else { Ok(()) }
}

#[inline(always)]
pub(super) fn draw_weapon(hero: &mut Context<'_>, look: Look) -> Result<(), Cause> {
    if place_weapon(hero, look.gear_pose) {
        hero[FLIP] = look.facing;
        if hero.drawing {
            let frame = hero.look_up(WEAPON_FRAMES, hero[WEAPON]).wrapping_add(look.gear_pose);
            let first_tile = hero.look_up(WEAPON_TILES, hero[WEAPON]);
            draw_part(hero, frame, hero[WEAPON_X], hero[WEAPON_Y], first_tile)?;
        }
    } else if let Some(flip) = look.climbing_flip.filter(|_| hero.is_active(WEAPON)) {
        hero[FLIP] = flip;
    }
    Ok(())
}

/// Puts the shield in his hand, and says whether there is one to draw.
///
/// Original: bank 14, `$B982`.
#[inline]
fn place_shield(hero: &mut Context<'_>, pose: u8) -> bool {
    let in_hand = hero.is_active(SHIELD) && hero[SHIELD] != gear::BEST;
    if in_hand {
        hold_shield(hero, pose);
    }
    in_hand
}

#[inline]
pub(crate) fn hold_shield(hero: &mut Context<'_>, pose: u8) {
    let reach = hero.look_up(SHIELD_X_OFFSETS, by_facing(hero, pose));
    hero[SHIELD_X] = hero[HERO_X].wrapping_add(reach);
    hero[SHIELD_Y] = hero[HERO_Y].wrapping_add(hero[SHIELD_DROP]);
}

/// Puts the weapon in his hand, and says whether there is one to draw.
///
/// Original: bank 14, `$B7D6`.
#[inline]
fn place_weapon(hero: &mut Context<'_>, pose: u8) -> bool {
    if !hero.is_active(WEAPON) {
        return false;
    }
    let (tables, weapon) = (&hero.data.tables, hero[WEAPON]);
    let offset = |lists: Table, list: u8, index: u8| {
        tables.at(tables.word(lists, list).wrapping_add(index.into()))
    };
    let grip = weapon << 1 | hero[OUTFIT] & 1;
    let reach = offset(WEAPON_X_POINTERS, grip, by_facing(hero, pose)).cast_signed();
    let off_screen;
    (hero[WEAPON_X], off_screen) = hero[HERO_X].overflowing_add_signed(reach);
    if off_screen {
        // QUIRK(distance_wraps): unseen, it still hits, at the other edge and at its last height.
        return false;
    }
    hero[WEAPON_Y] = hero[HERO_Y].wrapping_add(offset(WEAPON_Y_POINTERS, weapon, pose));
    [hero[WEAPON_WIDTH], hero[WEAPON_HEIGHT]] = tables.pair(WEAPON_REACHES, weapon);
    true
}

/// The index of a pose in a list that has an entry for each facing.
#[inline]
fn by_facing(hero: &Context<'_>, pose: u8) -> u8 {
    pose << 1 | u8::from(hero.is(HERO_FACES_RIGHT))
}

/// Original: bank 15, `$EBEE` and `$EC58`.
#[inline]
fn draw_trunk_and_arm(hero: &mut Context<'_>, stance: Stance) -> Result<(), Cause> {
    let scrolling = matches!(hero[SCREEN_STATE], 1 | 5);
    let (x, y) = if scrolling { (SCROLLING_X, SCROLLING_Y) } else { (HERO_X, HERO_Y) };
    let outfit = screen::outfit(hero.ram);
    let frame = hero.look_up(BODY_FRAMES, outfit).wrapping_add(stance.body_pose(&hero.data.tables));
    draw_part(hero, frame, hero[x], hero[y], 0)?;

    if hero.is(HERO_SWINGING) && hero[SWING_PHASE] == 2 {
        let reach = hero.look_up(ARM_X_OFFSETS, hero.is(HERO_FACES_RIGHT)).cast_signed();
        if let Some(x) = hero[HERO_X].checked_add_signed(reach) {
            draw_part(hero, hero.look_up(ARM_FRAMES, outfit), x, hero[HERO_Y], 0)?;
        }
    }
    Ok(())
}

#[inline]
fn draw_part(hero: &mut Context<'_>, frame: u8, x: u8, y: u8, first_tile: u8) -> Result<(), Cause> {
    let prepared = hero.data.hero_frames.prepared(frame)?;
    let cover = Cover::at(hero.ram, x, y, hero.is(HERO_FACES_RIGHT));
    oam::draw(hero.ram, prepared, DrawTarget { x, y, first_tile, cover });
    Ok(())
}
