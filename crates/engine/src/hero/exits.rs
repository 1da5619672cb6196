//! The ways off a screen: edges, doors and passages.

use super::items;
use super::probes::find_behind;
use super::tunables::*;
use crate::blocks::{BLOCK, place_at, property_at};
use crate::data::Area;
use crate::data::tables::REGION_LOCKS;
use crate::data::world::{BUILDINGS, property};
use crate::ram::layout::*;
use crate::stage::Stage;
use crate::tuning::operand::Operand;
use crate::{Buttons, Cause, Event, Side, dialogue, gear, screen, sound};

/// The `SCREEN_EVENT` of a boss's screen, apart from its top bit.
const BOSS_SCREEN: u8 = 1;
/// The first kind of door that leads to another region.
const REGION_DOOR: u8 = 0xFE;

fn area<'a>(hero: &Stage<'a>) -> Option<&'a Area> {
    hero.data.areas.get(usize::from(hero[AREA]))
}

/// Goes over to the neighbouring screen, if there is one on this side, and says whether there is.
///
/// Original: bank 15, `$E8E9`.
#[cold]
pub(super) fn cross(hero: &mut Stage<'_>, side: Side) -> Result<bool, Cause> {
    let screen = hero[NEIGHBOURS.at(side as u8)];
    if screen == NONE {
        return Ok(false);
    }
    hero[SCREEN] = screen;
    // QUIRK(old_sprites_meet_new_blocks): the sprites have one more pass, on the new block map.
    let area = area(hero).ok_or(Cause::UnknownScreen(screen))?;
    screen::load_blocks(hero.ram, area, screen).map_err(Cause::UnknownScreen)?;
    hero.emit(Event::Edge { side, screen });
    if hero[SCREEN_EVENT] & 0x7F == BOSS_SCREEN {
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
pub(super) fn try_door(hero: &mut Stage<'_>) -> Result<(), Cause> {
    if !hero.pressed(Buttons::UP) {
        return Ok(());
    }
    match find_behind(hero, hero[HERO_Y], |found| found == property::DOOR) {
        (block, true) => knock(hero, block),
        _ => Ok(()),
    }
}

#[cold]
fn knock(hero: &mut Stage<'_>, block: u8) -> Result<(), Cause> {
    let indoors = hero[AREA] == BUILDINGS;
    if indoors {
        // Indoors no door is looked up, and what earlier tests left behind decides.
        if hero[LAST_PROBE] == 0 {
            return Ok(());
        }
    } else {
        let mut doors = area(hero).into_iter().flat_map(|area| &area.doors);
        let Some(door) = doors.find(|door| door.screen == hero[SCREEN] && door.block == block)
        else {
            return Ok(());
        };
        hero[DOOR_KIND] = door.kind;
        hero[DOOR_LOCK] = door.lock;
    }
    if hero[DOOR_KIND] >= REGION_DOOR {
        hero[DOOR_LOCK] = hero.look_up(REGION_LOCKS, hero[REGION] << 1 | hero[DOOR_KIND] & 1);
    }
    unlock(hero)?;
    if hero[DOOR_LOCK] == 0 {
        hero.emit(if indoors { Event::BuildingExit } else { Event::Door { block } });
    }
    Ok(())
}

/// Original: bank 15, `$EB2F`.
fn unlock(hero: &mut Stage<'_>) -> Result<(), Cause> {
    const ASK_FOR_KEY: [Operand; 5] =
        [KEY_A_DIALOGUE, KEY_K_DIALOGUE, KEY_Q_DIALOGUE, KEY_J_DIALOGUE, KEY_JO_DIALOGUE];
    const ASK_FOR_RING: [Operand; 3] =
        [ELF_RING_DIALOGUE, DWORF_RING_DIALOGUE, DEMONS_RING_DIALOGUE];

    let refusal = match hero[DOOR_LOCK] & 0x7F {
        0 => return Ok(()),
        lock @ 1..=5 if hero[SELECTED_ITEM] == gear::FIRST_KEY + lock - 1 => {
            items::use_up(hero, dialogue::USED_KEY);
            None
        }
        lock @ 1..=5 => Some(ASK_FOR_KEY[usize::from(lock - 1)]),
        lock @ 6..=8 => {
            let ring = [HAS_RING_OF_ELF, HAS_RING_OF_DWORF, HAS_DEMONS_RING][usize::from(lock - 6)];
            (!hero.is(ring)).then_some(ASK_FOR_RING[usize::from(lock - 6)])
        }
        _ => return Err(Cause::UnknownLock(hero[DOOR_LOCK])),
    };
    match refusal {
        Some(dialogue) => hero.say(hero[dialogue]),
        None => {
            hero[DOOR_LOCK] = 0;
            hero.play(sound::UNLOCK);
        }
    }
    Ok(())
}

/// Original: bank 15, `$E9C0`.
#[inline]
pub(super) fn try_passage(hero: &mut Stage<'_>) {
    use property::{GATE, HIDDEN_GATE, LADDER_PASSAGE, PASSAGE};

    let behind =
        |offset| property_at(hero.ram, place_at(hero[HERO_X].wrapping_add(offset), hero[HERO_Y]));
    if !matches!(behind(0), PASSAGE | LADDER_PASSAGE | GATE | HIDDEN_GATE) {
        return;
    }
    let ways = match behind(BLOCK - 1) {
        GATE | HIDDEN_GATE if hero[AREA] == BUILDINGS => return hero.emit(Event::BuildingExit),
        GATE | HIDDEN_GATE => area(hero).map(|area| &area.gates),
        PASSAGE | LADDER_PASSAGE => area(hero).map(|area| &area.passages),
        _ => None,
    };
    if let Some(way) = ways.into_iter().flatten().find(|way| way.screen == hero[SCREEN]) {
        hero.emit(Event::Passage { area: way.to.area, screen: way.to.screen });
    }
}
