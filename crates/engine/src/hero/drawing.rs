//! Draws the hero. This is also where his shield and weapon get the places at which they collide.

use super::pose;
use crate::data::art::SHIELD_TILES;
use crate::data::tables::*;
use crate::oam::{self, Cover, Spot, flip_for};
use crate::ram::layout::*;
use crate::stage::Stage;
use crate::{Cause, gear, screen};

#[inline]
pub(super) fn draw(hero: &mut Stage<'_>) -> Result<(), Cause> {
    if hero.is_active(PORTRAIT) {
        return Ok(());
    }
    if hero.is_active(SHIELD) && hero[SHIELD] != gear::BEST {
        draw_shield(hero)?;
    }
    draw_body(hero)?;
    if hero.is_active(WEAPON) {
        draw_weapon(hero)?;
    }
    Ok(())
}

/// Original: bank 14, `$B982`.
#[inline]
fn draw_shield(hero: &mut Stage<'_>) -> Result<(), Cause> {
    let pose = pose::of_gear(hero.ram, &hero.data.tables).number;
    let x = hero[HERO_X].wrapping_add(hero.look_up(SHIELD_X_OFFSETS, by_facing(hero, pose)));
    let y = hero[HERO_Y].wrapping_add(8);
    (hero[SHIELD_X], hero[SHIELD_Y]) = (x, y);
    face(hero);
    draw_part(hero, hero.look_up(SHIELD_FRAMES, pose), x, y, SHIELD_TILES)
}

/// Original: bank 15, `$EBEE` and `$EC58`.
#[inline]
fn draw_body(hero: &mut Stage<'_>) -> Result<(), Cause> {
    let scrolling = matches!(hero[SCREEN_STATE], 1 | 5);
    let (x, y) = if scrolling { (SCROLLING_X, SCROLLING_Y) } else { (HERO_X, HERO_Y) };
    let pose = pose::of_body(hero.ram, &hero.data.tables);
    face(hero);
    pose.apply_flip(hero.ram);
    let outfit = screen::outfit(hero.ram);
    let frame = hero.look_up(BODY_FRAMES, outfit).wrapping_add(pose.number);
    draw_part(hero, frame, hero[x], hero[y], 0)?;

    if hero.is(HERO_SWINGING) && hero[SWING_PHASE] == 2 {
        let reach = hero.look_up(ARM_X_OFFSETS, hero.is(HERO_FACES_RIGHT)).cast_signed();
        if let Some(x) = hero[HERO_X].checked_add_signed(reach) {
            draw_part(hero, hero.look_up(ARM_FRAMES, outfit), x, hero[HERO_Y], 0)?;
        }
    }
    Ok(())
}

/// Original: bank 14, `$B7D6`.
#[inline]
fn draw_weapon(hero: &mut Stage<'_>) -> Result<(), Cause> {
    let (tables, weapon) = (&hero.data.tables, hero[WEAPON]);
    let pose = pose::of_gear(hero.ram, tables);
    pose.apply_flip(hero.ram);
    let offset = |lists: Table, list: u8, index: u8| {
        tables.at(tables.word(lists, list).wrapping_add(index.into()))
    };

    let grip = weapon << 1 | hero[OUTFIT] & 1;
    let reach = offset(WEAPON_X_POINTERS, grip, by_facing(hero, pose.number)).cast_signed();
    let (x, off_screen) = hero[HERO_X].overflowing_add_signed(reach);
    hero[WEAPON_X] = x;
    if off_screen {
        // QUIRK(distance_wraps): unseen, it still hits, at the other edge and at its last height.
        return Ok(());
    }
    let y = hero[HERO_Y].wrapping_add(offset(WEAPON_Y_POINTERS, weapon, pose.number));
    hero[WEAPON_Y] = y;
    [hero[WEAPON_WIDTH], hero[WEAPON_HEIGHT]] = tables.pair(WEAPON_REACHES, weapon);
    face(hero);
    let frame = hero.look_up(WEAPON_FRAMES, weapon).wrapping_add(pose.number);
    draw_part(hero, frame, x, y, hero.look_up(WEAPON_TILES, weapon))
}

/// The index of a pose in a list that has an entry for each facing.
#[inline]
fn by_facing(hero: &Stage<'_>, pose: u8) -> u8 {
    pose << 1 | u8::from(hero.is(HERO_FACES_RIGHT))
}

#[inline]
fn face(hero: &mut Stage<'_>) {
    hero[FLIP] = flip_for(hero.is(HERO_FACES_RIGHT));
}

#[inline]
fn draw_part(hero: &mut Stage<'_>, frame: u8, x: u8, y: u8, first_tile: u8) -> Result<(), Cause> {
    let (data, cover) = (hero.data, Cover::at(hero, x, y, hero.is(HERO_FACES_RIGHT)));
    oam::draw(hero, &data.hero_frames, frame, Spot { x, y, first_tile, cover })
}
