//! The hero's part of a frame, which comes before the sprites'.

pub(crate) mod drawing;
mod exits;
pub(crate) mod items;
pub(crate) mod pose;
mod probes;
pub(crate) mod spell;
pub(crate) mod terrain;
pub(crate) mod tunables;
mod vertical;
pub(crate) mod vitals;
pub(crate) mod walking;

use crate::context::Context;
use crate::data::tables::SWING_FRAMES;
use crate::part::HeroPart;
use crate::ram::layout::*;
use crate::travel::Frame;
use crate::{Buttons, Cause, Ram, Side};

/// Original: bank 15, `$DB53` to `$DB62`.
#[inline]
pub(crate) fn act(hero: &mut Context<'_>) -> Result<Frame, Cause> {
    if take_turn(hero)? == Frame::Ends {
        return Ok(Frame::Ends);
    }
    drawing::draw(hero)?;
    spell::cast_and_fly(hero)?;
    items::use_selected(hero);
    Ok(Frame::GoesOn)
}

#[inline]
pub(crate) fn run_part(hero: &mut Context<'_>, part: HeroPart) -> Result<(), Cause> {
    match part {
        HeroPart::Turn => _ = take_turn(hero)?,
        HeroPart::Swing => swing(hero),
        HeroPart::Vertical => vertical::climb_jump_or_fall(hero)?,
        HeroPart::Walk => walking::walk(hero)?,
        HeroPart::Cross(side) => _ = exits::cross(hero, side)?,
        HeroPart::Recover => recover(hero),
        HeroPart::Door => _ = exits::try_door(hero)?,
        HeroPart::Floor => terrain::wear_floor(hero),
        HeroPart::Stone => terrain::push_stone(hero),
        HeroPart::Passage => _ = exits::try_passage(hero)?,
        HeroPart::DrawShield => drawing::draw_only(hero, drawing::draw_shield)?,
        HeroPart::DrawBody => drawing::draw_only(hero, drawing::draw_body)?,
        HeroPart::DrawWeapon => drawing::draw_only(hero, drawing::draw_weapon)?,
        HeroPart::Spell => spell::cast_and_fly(hero)?,
        HeroPart::Item => items::use_selected(hero),
        HeroPart::Timers => items::run_timers(hero),
    }
    Ok(())
}

/// Original: bank 15, `$E0CA`.
#[inline(always)]
fn take_turn(hero: &mut Context<'_>) -> Result<Frame, Cause> {
    swing(hero);
    vertical::climb_jump_or_fall(hero)?;
    walking::walk(hero)?;
    recover(hero);
    if usize::from(hero[LEAVING_BY]) < Side::ALL.len() {
        return Ok(Frame::GoesOn);
    }
    if exits::try_door(hero)? == Frame::Ends {
        return Ok(Frame::Ends);
    }
    terrain::wear_floor(hero);
    terrain::push_stone(hero);
    exits::try_passage(hero)
}

/// Original: bank 15, `$E103`.
#[inline]
fn swing(hero: &mut Context<'_>) {
    if !hero.is(HERO_SWINGING) {
        if !hero.pressed(Buttons::B) || pose::is_climbing(hero.ram) {
            return hero.put(HERO_SWING_SPENT, false);
        }
        if hero.is(HERO_SWING_SPENT) {
            return;
        }
        hero.put(HERO_SWINGING, true);
        hero.put(HERO_SWING_SPENT, true);
        hero[SWING_TIMER] = 0;
        hero[SWING_PHASE] = 0;
    }
    if hero.ram.add(SWING_TIMER, 1) >= hero.look_up(SWING_FRAMES, hero[SWING_PHASE]) {
        hero[SWING_TIMER] = 0;
        match hero[SWING_PHASE].wrapping_add(1) {
            phase @ 0..3 => hero[SWING_PHASE] = phase,
            _ => hero.put(HERO_SWINGING, false),
        }
    }
}

/// Counts his invulnerability down. The knock-back lasts for its first few frames.
///
/// Original: bank 15, `$E0E8`.
#[inline]
fn recover(hero: &mut Context<'_>) {
    if wear_off_blow(hero) {
        let speed = hero.amount(tunables::WALK_SPEED);
        hero.ram.set_word(HERO_SPEED, speed);
    }
}

/// Counts his invulnerability down by a frame, and returns whether that was a knock-back frame.
#[inline]
pub(crate) fn wear_off_blow(hero: &mut Context<'_>) -> bool {
    let frames_left = hero[INVULNERABLE].checked_sub(1);
    let knock_back_ends = Some(hero[tunables::KNOCK_BACK_FRAMES]);
    hero[INVULNERABLE] = frames_left.unwrap_or(0);
    if frames_left <= knock_back_ends {
        hero.put(HERO_KNOCKED_BACK, false);
    }
    frames_left >= knock_back_ends
}

#[inline]
fn is_in_the_air(hero: &Context<'_>) -> bool {
    hero.is(HERO_JUMPING) || hero.is(HERO_FALLING)
}

pub(crate) fn all_springs_flow(ram: &Ram) -> bool {
    [FORTRESS_SPRING_FLOWS, SKY_SPRING_FLOWS, JOKER_SPRING_FLOWS].iter().all(|&flows| ram.is(flows))
}
