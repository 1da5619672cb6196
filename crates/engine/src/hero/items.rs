//! Using the selected item, and the timers of timed items.

use super::tunables::{HOUR_GLASS_MUSIC, HOUR_GLASS_SECONDS};
use super::{is_in_the_air, terrain, vitals};
use crate::context::Context;
use crate::data::tables::WING_BOOTS_SECONDS;
use crate::ram::Byte;
use crate::ram::layout::*;
use crate::{Buttons, Event, dialogue, gear, sound};

/// The frames in one second of an item's timer.
pub(crate) const FRAMES_A_TICK: u8 = 64;

/// Original: bank 15, `$C478`.
#[inline]
pub(super) fn use_selected(hero: &mut Context<'_>) {
    if hero.pressed(Buttons::B) && hero.holds(Buttons::DOWN) && !is_in_the_air(hero) {
        apply_selected(hero);
    }
}

#[cold]
fn apply_selected(hero: &mut Context<'_>) {
    let announce = |hero: &mut Context<'_>, dialogue, sound| {
        use_up(hero, dialogue);
        hero.play(sound);
    };
    // The game doubles the item's number to pick a routine, and so loses its top bit.
    match hero[SELECTED_ITEM] & 0x7F {
        gear::RED_POTION => {
            announce(hero, dialogue::USED_RED_POTION, sound::USE_ITEM);
            vitals::refill(hero, HERO_HEALTH, 2, sound::REFILL);
        }
        gear::MATTOCK => {
            if let Some(place) = terrain::breakable_rock(hero) {
                announce(hero, dialogue::USED_MATTOCK, sound::USE_MATTOCK);
                terrain::break_rock(hero, place);
            }
        }
        gear::HOUR_GLASS => {
            announce(hero, dialogue::USED_HOUR_GLASS, sound::USE_HOUR_GLASS);
            vitals::halve_health(hero);
            hero[HOUR_GLASS] = hero[HOUR_GLASS_SECONDS];
            hero.play_music(hero[HOUR_GLASS_MUSIC]);
        }
        gear::WING_BOOTS => {
            announce(hero, dialogue::USED_WING_BOOTS, sound::USE_WING_BOOTS);
            hero[WING_BOOTS] = hero.look_up(WING_BOOTS_SECONDS, hero[TITLE] / 4);
        }
        _ => {}
    }
}

/// Takes the selected item away, after the dialogue that says it was used.
pub(super) fn use_up(hero: &mut Context<'_>, dialogue: u8) {
    hero.say(dialogue);
    hero.emit(Event::ItemUsed { item: hero[SELECTED_ITEM] });
    hero[SELECTED_ITEM] = NONE;
}

/// Original: bank 15, `$C88F`.
#[inline]
pub(crate) fn run_timers(hero: &mut Context<'_>) {
    if hero.is_active(WING_BOOTS) {
        hero.put(HERO_FLYING, true);
    }
    if hero[FRAME_CLOCK].is_multiple_of(FRAMES_A_TICK) {
        tick_timers(hero);
    }
}

#[cold]
fn tick_timers(hero: &mut Context<'_>) {
    if wears_off(hero, HOUR_GLASS, dialogue::HOUR_GLASS_IS_GONE) {
        hero.play_music(hero[AREA_MUSIC]);
    }
    if wears_off(hero, WING_BOOTS, dialogue::WING_BOOTS_ARE_GONE) {
        hero.put(HERO_FLYING, false);
    }
    wears_off(hero, GLOVE, dialogue::GLOVE_IS_GONE);
    wears_off(hero, OINTMENT, dialogue::OINTMENT_IS_GONE);
}

fn wears_off(hero: &mut Context<'_>, timer: Byte, dialogue: u8) -> bool {
    let over = count_second(hero, timer);
    if over {
        hero.say(dialogue);
    }
    over
}

/// Counts an active item's timer down by a second, and returns whether it ran out.
pub(crate) fn count_second(hero: &mut Context<'_>, timer: Byte) -> bool {
    hero.is_active(timer) && hero.ram.subtract(timer, 1) == NONE
}
