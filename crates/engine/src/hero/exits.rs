//! The ways off a screen: edges, doors and passages.

use super::items;
use super::probes::find_behind;
use super::tunables::*;
use crate::blocks::{BLOCK, place_at, property_at};
use crate::context::Context;
use crate::data::Area;
use crate::data::tables::REGION_LOCKS;
use crate::data::world::{BUILDINGS, property};
use crate::isa::{FLASH, LOCK_ROOM};
use crate::opcodes::gates;
use crate::ram::layout::*;
use crate::sprite::Actor;
use crate::travel::{self, Frame, Way};
use crate::tuning::operand::Operand;
use crate::{Buttons, Cause, Event, Side, dialogue, screen, sound, special};

/// The first kind of door that leads to another region.
const REGION_DOOR: u8 = 0xFE;

fn area<'a>(hero: &Context<'a>) -> Option<&'a Area> {
    hero.data.areas.get(usize::from(hero[AREA]))
}

/// Goes over to the neighbouring screen, if there is one on this side, and says whether there is.
///
/// Original: bank 15, `$E8E9`.
#[cold]
pub(super) fn cross(hero: &mut Context<'_>, side: Side) -> Result<bool, Cause> {
    let screen = hero[NEIGHBOURS.at(side as u8)];
    if screen == NONE {
        return Ok(false);
    }
    hero[SCREEN] = screen;
    // QUIRK(old_sprites_meet_new_blocks): the sprites have one more pass, on the new block map.
    let area = area(hero).ok_or(Cause::UnknownScreen(screen))?;
    screen::load_blocks(hero.ram, area, screen).map_err(Cause::UnknownScreen)?;
    hero.emit(Event::Edge { side, screen });
    if hero[SCREEN_EVENT] & !special::HAS_BEGUN == special::BOSS {
        hero.play_music(hero[AREA_MUSIC]);
    }
    hero[WALK_CLOCK] = 0;
    hero[FRAME_CLOCK] = 0;
    hero[SPELL] = NONE;
    hero[LEAVING_BY] = side as u8;
    (hero[SCROLLING_X], hero[SCROLLING_Y]) = match side {
        Side::Left => (0, hero[HERO_Y]),
        Side::Right => (0xF0, hero[HERO_Y]),
        Side::Top => (hero[HERO_X], 0),
        Side::Bottom => (hero[HERO_X], 0xD0),
    };
    Ok(true)
}

/// Original: bank 15, `$E526` and `$E7C5`.
#[inline]
pub(super) fn try_door(hero: &mut Context<'_>) -> Result<Frame, Cause> {
    if hero.is(FLASHES) {
        end_flash(hero);
    }
    if hero[GATE_BLOCK] != 0 && keeps_room_locked(hero) || !hero.pressed(Buttons::UP) {
        return Ok(Frame::GoesOn);
    }
    match find_behind(hero, hero[HERO_Y], |found| found == property::DOOR) {
        (block, true) => knock(hero, block),
        _ => Ok(Frame::GoesOn),
    }
}

#[cold]
fn end_flash(hero: &mut Context<'_>) {
    if Actor::new(hero).has(FLASH) {
        hero.put(FLASHES, false);
        hero.put(GREY_FLASH, false);
    }
}

#[cold]
fn keeps_room_locked(hero: &mut Context<'_>) -> bool {
    let me = &mut Actor::new(hero);
    me.has(LOCK_ROOM).then(|| gates::tend_gates(me)).is_some()
}

#[cold]
fn knock(hero: &mut Context<'_>, block: u8) -> Result<Frame, Cause> {
    if hero[AREA] == BUILDINGS {
        // Indoors the game looks up no door, and goes by the stale result of the last block probe.
        if hero[LAST_PROBE] == 0 {
            return Ok(Frame::GoesOn);
        }
    } else {
        let Some(door) = area(hero).and_then(|area| travel::door_at(area, hero[SCREEN], block))
        else {
            return Ok(Frame::GoesOn);
        };
        hero[DOOR_KIND] = door.kind;
        hero[DOOR_LOCK] = door.lock;
    }
    if hero[DOOR_KIND] >= REGION_DOOR {
        hero[DOOR_LOCK] = hero.look_up(REGION_LOCKS, hero[REGION] << 1 | hero[DOOR_KIND] & 1);
    }
    unlock(hero)?;
    if hero[DOOR_LOCK] == 0 { travel::meet(hero, Way::Door { block }) } else { Ok(Frame::GoesOn) }
}

/// Original: bank 15, `$EB2F`.
fn unlock(hero: &mut Context<'_>) -> Result<(), Cause> {
    const KEYS: u8 = 5;
    const ASK_FOR: [Operand; 8] = [
        KEY_A_DIALOGUE,
        KEY_K_DIALOGUE,
        KEY_Q_DIALOGUE,
        KEY_J_DIALOGUE,
        KEY_JO_DIALOGUE,
        ELF_RING_DIALOGUE,
        DWORF_RING_DIALOGUE,
        DEMONS_RING_DIALOGUE,
    ];

    let lock = hero[DOOR_LOCK] & 0x7F;
    let Some(index) = lock.checked_sub(1) else { return Ok(()) };
    let &refusal = ASK_FOR.get(usize::from(index)).ok_or(Cause::UnknownLock(hero[DOOR_LOCK]))?;
    if !travel::can_open(hero.ram, lock) {
        hero.emit(Event::Dialogue { script: hero[refusal], lock: Some(lock) });
        return Ok(());
    }
    if lock <= KEYS {
        items::use_up(hero, dialogue::USED_KEY);
    }
    hero[DOOR_LOCK] = 0;
    hero.play(sound::UNLOCK);
    Ok(())
}

/// Original: bank 15, `$E9C0`.
#[inline]
pub(super) fn try_passage(hero: &mut Context<'_>) -> Result<Frame, Cause> {
    use property::{GATE, HIDDEN_GATE, LADDER_PASSAGE, PASSAGE};

    let behind =
        |offset| property_at(hero.ram, place_at(hero[HERO_X].wrapping_add(offset), hero[HERO_Y]));
    if !matches!(behind(0), PASSAGE | LADDER_PASSAGE | GATE | HIDDEN_GATE) {
        return Ok(Frame::GoesOn);
    }
    match behind(BLOCK - 1) {
        GATE | HIDDEN_GATE => travel::meet(hero, Way::Gate),
        PASSAGE | LADDER_PASSAGE => travel::meet(hero, Way::Passage),
        _ => Ok(Frame::GoesOn),
    }
}
