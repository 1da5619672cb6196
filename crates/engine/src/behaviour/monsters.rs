//! Monsters that walk, climb or appear from nowhere.

use crate::blocks::{boundary_behind, place_at, property_at};
use crate::data::tables::{CLIMB_FRACTIONS, CLIMB_PIXELS, CLIMB_PROBES};
use crate::data::world::property;
use crate::ram::layout::*;
use crate::sprite::{Actor, PIXEL};
use crate::stage::Sound;

/// How far below its top a walking monster throws from.
const HAND_HEIGHT: u8 = 12;

pub(crate) fn necron_aides(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([TIMER, CYCLE]);
    }
    let clock = me[ANIMATION_CLOCK];
    let on_ladder = me[PHASE] < 0x80;
    if on_ladder {
        let ahead = me[Y].wrapping_add(me.look_up(CLIMB_PROBES, me.is(HEADS_DOWN)));
        if property_at(me.ram, place_at(me[X], ahead)) != property::LADDER {
            me.reverse_heading();
        }
        if matches!(clock, 23 | 117) {
            me.reverse_heading();
        }
        let pull = clock / 4 % 4;
        let speed = [me.look_up(CLIMB_PIXELS, pull), me.look_up(CLIMB_FRACTIONS, pull)];
        me.drift_vertically(u16::from_be_bytes(speed));
    } else if !me.fall() {
        if matches!(clock, 38 | 72 | 147) {
            me.turn_around();
        }
        me.step(PIXEL);
    }
}

pub(crate) fn nash(me: &mut Actor<'_>) {
    const HIDING: u8 = 0;
    const APPEARING: u8 = 1;
    const HIDING_FRAMES: u8 = 120;

    if me.begin() {
        me[TIMER] = HIDING_FRAMES;
    }
    let time_is_up = me.runs_out(TIMER);
    match me[PHASE] {
        HIDING => {
            me.put(HIDDEN, !time_is_up);
            if time_is_up {
                me.next_phase(60);
                me[X] = behind_hero(me);
            }
        }
        APPEARING => {
            me.face_hero();
            if time_is_up {
                me.next_phase(60);
            }
        }
        _ if time_is_up => {
            me[PHASE] = HIDING;
            me[TIMER] = HIDING_FRAMES;
        }
        _ if me[TIMER] == 10 => me.throw(HAND_HEIGHT),
        _ => {}
    }
}

/// The x 32 pixels behind the hero, or in front of him if that is off the screen.
fn behind_hero(me: &Actor<'_>) -> u8 {
    let x = me[HERO_X];
    let to_the_left = if me.is(HERO_FACES_RIGHT) { x >= 32 } else { x >= 0xF0 - 32 };
    if to_the_left { x - 32 } else { x + 32 }
}

pub(crate) fn ishiisu(me: &mut Actor<'_>) {
    if me.begin() {
        me[PHASE] = 0;
    }
    if me.in_odd_phase() {
        me.face_hero();
        if me.runs_out(TIMER) {
            me.tick(PHASE);
        } else if me[TIMER] == 20 {
            me.throw(HAND_HEIGHT);
        }
    } else if me[X].abs_diff(me[HERO_X]) >= 32 {
        me.face_hero();
        me.step_or_turn(3 * PIXEL / 4);
        keep_to_ledge(me);
    } else if me.is(FACES_RIGHT) != me.is(HERO_FACES_RIGHT) {
        me.next_phase(30);
    }
}

/// Original: bank 14, `$8507`.
fn keep_to_ledge(me: &mut Actor<'_>) {
    if !me.has_floor() {
        me[X] = boundary_behind(me[X], me.is(FACES_RIGHT));
        if me[FRAME_CLOCK].is_multiple_of(64) {
            me.turn_around();
        }
    }
}

pub(crate) fn swordsman(me: &mut Actor<'_>) {
    const REACH: u8 = 24;
    const LUNGE: u8 = 2;

    me.begin();
    me.fall();
    let (gap, clock) = (me.gap_to_hero(), me[ANIMATION_CLOCK]);
    if gap != REACH {
        me.face_hero();
    }
    me[PHASE] = if gap == REACH {
        0
    } else if gap > REACH {
        me.step(PIXEL);
        clock / 8 % 2
    } else if me.is(HERO_JUMPING) {
        me.step(2 * PIXEL);
        1 - clock / 4 % 2
    } else {
        LUNGE * (clock / 16 % 2)
    };
}

pub(crate) fn magman(me: &mut Actor<'_>) {
    let wait_off_screen = |me: &mut Actor<'_>| {
        me[TIMER] = 60;
        me[X] = 0xF0;
        me[Y] = 0xD0;
    };
    if me.begin() {
        me[PHASE] = 0;
        wait_off_screen(me);
    }
    if me.in_odd_phase() {
        me.face_hero();
        if me.runs_out(TIMER) {
            me.tick(PHASE);
            wait_off_screen(me);
        }
    } else if me.runs_out(TIMER) {
        me.next_phase(120);
        me[X] = me[HERO_X].wrapping_add_signed(if me.is(HERO_FACES_RIGHT) { 48 } else { -48 });
        me[Y] = me[HERO_Y];
    }
}

pub(crate) fn muppet(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([PHASE, TIMER]);
    }
    if me.fall() {
        return;
    }
    if matches!(me.tick(TIMER), 19 | 86 | 133 | 201) {
        me.throw(HAND_HEIGHT);
    }
    me.face_hero();
    me.step_or_turn(PIXEL / 4);
}

pub(crate) fn tamazutsu(me: &mut Actor<'_>) {
    const OUT: u8 = 2;

    if me.begin() {
        me[TIMER] = 60;
        me[PHASE] = 0;
    }
    me.face_hero();
    me.put(HIDDEN, me[PHASE] != OUT);
    if me.runs_out(TIMER) {
        me.next_phase(if matches!(me[PHASE], 0 | OUT) { 11 } else { 60 });
    }
}

pub(crate) fn flash(me: &mut Actor<'_>) {
    if me.begin() {
        me[TIMER] = 2;
        me.put(GREY_FLASH, true);
    }
    if me.runs_out(TIMER) {
        me.put(GREY_FLASH, false);
        me.play(Sound::HeroHit);
        // QUIRK(flash_ignores_all_protection)
        me.hurt_hero(10 << 8);
        me.finish();
    }
}
