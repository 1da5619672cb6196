//! Using the selected item, and the timers of those that last.

use super::{is_in_the_air, terrain, vitals};
use crate::data::tables::WING_BOOTS_SECONDS;
use crate::ram::Byte;
use crate::ram::layout::*;
use crate::stage::{Sound, Stage};
use crate::{Buttons, Event, gear};

const HOUR_GLASS_MUSIC: u8 = 0x0B;
/// The game's second.
pub(crate) const FRAMES_A_TICK: u8 = 64;

/// Original: bank 15, `$C478`.
#[inline]
pub(super) fn use_selected(hero: &mut Stage<'_>) {
    if hero.pressed(Buttons::B) && hero.holds(Buttons::DOWN) && !is_in_the_air(hero) {
        apply_selected(hero);
    }
}

#[cold]
fn apply_selected(hero: &mut Stage<'_>) {
    let announce = |hero: &mut Stage<'_>, dialogue| {
        use_up(hero, dialogue);
        hero.play(Sound::UseItem);
    };
    // The game doubles the item's number to pick a routine, and so loses its top bit.
    match hero[SELECTED_ITEM] & 0x7F {
        gear::RED_POTION => {
            announce(hero, 0x80);
            vitals::refill(hero, HERO_HEALTH, 2);
        }
        gear::MATTOCK => {
            if let Some(place) = terrain::breakable_rock(hero) {
                announce(hero, 0x81);
                terrain::break_rock(hero, place);
            }
        }
        gear::HOUR_GLASS => {
            announce(hero, 0x82);
            vitals::halve_health(hero);
            hero[HOUR_GLASS] = 15;
            hero.play_music(HOUR_GLASS_MUSIC);
        }
        gear::WING_BOOTS => {
            announce(hero, 0x83);
            hero[WING_BOOTS] = hero.look_up(WING_BOOTS_SECONDS, hero[TITLE] / 4);
        }
        _ => {}
    }
}

/// Takes the selected item away, after the dialogue that says it was used.
pub(super) fn use_up(hero: &mut Stage<'_>, dialogue: u8) {
    hero.say(dialogue);
    hero.emit(Event::ItemUsed { item: hero[SELECTED_ITEM] });
    hero[SELECTED_ITEM] = NONE;
}

/// Original: bank 15, `$C88F`.
#[inline]
pub(crate) fn run_timers(hero: &mut Stage<'_>) {
    if hero.is_active(WING_BOOTS) {
        hero.put(HERO_FLYING, true);
    }
    if hero[FRAME_CLOCK].is_multiple_of(FRAMES_A_TICK) {
        tick_timers(hero);
    }
}

#[cold]
fn tick_timers(hero: &mut Stage<'_>) {
    if wears_off(hero, HOUR_GLASS, 0x97) {
        hero.play_music(hero[AREA_MUSIC]);
    }
    if wears_off(hero, WING_BOOTS, 0x96) {
        hero.put(HERO_FLYING, false);
    }
    wears_off(hero, GLOVE, 0x93);
    wears_off(hero, OINTMENT, 0x95);
}

fn wears_off(hero: &mut Stage<'_>, timer: Byte, dialogue: u8) -> bool {
    let over = count_second(hero, timer);
    if over {
        hero.say(dialogue);
    }
    over
}

/// Takes a second off an item that is working, and says whether that was its last.
pub(crate) fn count_second(hero: &mut Stage<'_>, timer: Byte) -> bool {
    hero.is_active(timer) && hero.ram.subtract(timer, 1) == NONE
}
