//! Monsters that fly.

use crate::data::tables::{BUZZ_FRACTIONS, BUZZ_PIXELS, HOVER_OFFSETS};
use crate::ram::Bit;
use crate::ram::Column;
use crate::ram::layout::*;
use crate::sprite::{Actor, PIXEL};

pub(crate) fn buzz(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([PHASE, TIMER]);
    }
    me.step_or_turn(2 * PIXEL);
    let spurt = me[TIMER] / 8 % 8;
    let speed = [me.look_up(BUZZ_PIXELS, spurt), me.look_up(BUZZ_FRACTIONS, spurt)];
    me.climb_or_reverse(u16::from_be_bytes(speed));
    me.tick(TIMER);
}

pub(crate) fn bihoruda(me: &mut Actor<'_>) {
    if me.begin() {
        me[TIMER] = 0;
        me[CYCLE] = 64;
    }
    surge(me);
    me.climb_or_reverse(me.wave(CYCLE, 2, 3) % (2 * PIXEL));
    me.tick(CYCLE);
}

pub(crate) fn yuinaru(me: &mut Actor<'_>) {
    if me.begin() {
        me[TIMER] = 0;
        me[CYCLE] = 128;
    }
    me.fly_across(me.wave(TIMER, 1, 3) % (4 * PIXEL));
    me.tick(TIMER);
    me.fly_vertically(me.wave(CYCLE, 2, 3) % (2 * PIXEL));
    me.tick(CYCLE);
}

pub(crate) fn lilith(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([TIMER, CYCLE, PHASE]);
        me.head_down();
        me[MEMO] = 60;
        me.face_at_random();
    }
    if me[PHASE] == 0 {
        me.step(PIXEL);
        me.drift_vertically(me.wave(CYCLE, 5, 5));
        reverse_every(me, 16);
        if me.runs_out(MEMO) {
            me.next_phase(0);
            me[CYCLE] = 0;
            me.face_hero();
            me.head_for_hero();
        }
        return;
    }
    me.fly_across(me.wave(TIMER, 3, 4));
    if me.tick(TIMER).is_multiple_of(64) {
        me.face_hero();
    }
    // QUIRK(lilith_steers_every_frame): the test for her 39th frame is the wrong way round.
    if me.tick(CYCLE) != 39 {
        me[CYCLE] = 0;
        me.head_for_hero();
    }
    me.fly_vertically(PIXEL);
}

pub(crate) fn execution_hood(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([CYCLE, PHASE]);
    }
    if me[PHASE] % 4 == 3 {
        me.face_hero();
        if me.runs_out(TIMER) {
            me.tick(PHASE);
            me[CYCLE] = 0;
            me.throw(0);
        }
        return;
    }
    me.step_or_turn(PIXEL / 2);
    me.fly_vertically(me.wave(CYCLE, 5, 5) % PIXEL);
    reverse_every(me, 8);
    if me[CYCLE].is_multiple_of(16) {
        me.next_phase(15);
    }
}

pub(crate) fn giant_bees(me: &mut Actor<'_>) {
    const RISING: u8 = 0;
    const SWOOPING: u8 = 1;

    if me.begin() {
        me[PHASE] = RISING;
    }
    match me[PHASE] {
        RISING => {
            me.fly_vertically(4 * PIXEL);
            if me[Y] < 32 {
                me.next_phase(255);
                me[CYCLE] = 255;
                me.face_hero();
                me.head_for_hero();
            }
        }
        SWOOPING if me[CYCLE] == 0 || me.height_from_hero() < 8 => {
            me.next_phase(64);
            me[CYCLE] = 0;
        }
        SWOOPING => {
            me.fly_across(PIXEL);
            me.fly_vertically(4 * u16::from(me[CYCLE]));
            me[CYCLE] = me[CYCLE].saturating_sub(4);
        }
        _hovering => {
            me.face_hero();
            me.fly_across(3 * PIXEL / 4);
            me.fly_vertically(me.wave(CYCLE, 4, 4) % PIXEL);
            reverse_every(me, 16);
            if me[CYCLE].is_multiple_of(128) {
                me[PHASE] = RISING;
                me.head_up();
            }
        }
    }
}

pub(crate) fn naga(me: &mut Actor<'_>) {
    watch_and_bob(me);
    if me.height_from_hero() >= 16 {
        sidle(me, HEADS_DOWN, me[HERO_Y] > me[Y], |me| _ = me.climb(3 * PIXEL / 4));
    }
}

pub(crate) fn winged_skeleton(me: &mut Actor<'_>) {
    watch_and_bob(me);
    let x = me[HERO_X].wrapping_add(me.look_up(HOVER_OFFSETS, me.is(HERO_FACES_RIGHT)));
    if x != me[X] {
        sidle(me, FACES_RIGHT, x > me[X], |me| _ = me.step(PIXEL));
    }
    let y = me[HERO_Y].wrapping_sub(24);
    // The difference is taken without its sign, so only a spot below has a dead zone.
    if y.wrapping_sub(me[Y]) >= 32 {
        sidle(me, HEADS_DOWN, y > me[Y], |me| _ = me.climb(PIXEL));
    }
}

pub(crate) fn yareeka(me: &mut Actor<'_>) {
    const CRUISING: u8 = 1;
    const SLOWING: u8 = 2;

    if me.begin() {
        me.clear([TIMER, PHASE]);
    }
    match me[PHASE] {
        CRUISING => {
            me.step_or_turn(2 * PIXEL);
            if me.runs_out(TIMER) {
                me.next_phase(64);
            }
        }
        SLOWING => {
            if surge(me) >= 128 {
                me.clear([TIMER, PHASE]);
            }
        }
        _speeding_up => {
            if surge(me) >= 64 {
                me.next_phase(64);
            }
        }
    }
}

pub(crate) fn spearman(me: &mut Actor<'_>) {
    const PATROLLING: u8 = 0;
    const CHARGING: u8 = 1;
    const PASSING: u8 = 2;

    if me.begin() {
        me[CYCLE] = 32;
        me[PHASE] = PATROLLING;
    }
    me[PHASE] %= 4;
    bob(me);
    let level_with_hero = me.height_from_hero() < 32;
    match me[PHASE] {
        PATROLLING => {
            me.step_or_turn(3 * PIXEL / 4);
            if level_with_hero {
                me.next_phase(0);
            }
        }
        _ if !level_with_hero => me[PHASE] = PATROLLING,
        CHARGING => {
            me.step_or_turn(2 * PIXEL);
            if me.gap_to_hero() < 48 {
                me.next_phase(64);
            }
        }
        PASSING => {
            if surge(me) >= 64 {
                me.tick(PHASE);
            }
        }
        _recovering => {
            if surge(me) >= 64 {
                me[PHASE] = CHARGING;
                me[TIMER] = 0;
            }
        }
    }
}

/// Flies level at a speed that swells and fades with the timer, and gives the timer's new value.
///
/// Original: bank 14, `$9593`.
fn surge(me: &mut Actor<'_>) -> u8 {
    me.step_or_turn(me.wave(TIMER, 2, 3) % (2 * PIXEL));
    me.tick(TIMER)
}

fn watch_and_bob(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([CYCLE, PHASE]);
    }
    me.face_hero();
    bob(me);
}

fn bob(me: &mut Actor<'_>) {
    me.climb(me.wave(CYCLE, 4, 5) % (2 * PIXEL));
    reverse_every(me, 32);
}

/// Moves the wave on, and reverses after every so many frames of it.
pub(super) fn reverse_every(me: &mut Actor<'_>, frames: u8) {
    if me.tick(CYCLE).is_multiple_of(frames) {
        me.reverse_heading();
    }
}

/// Makes a move with one direction set for just that move.
fn sidle(me: &mut Actor<'_>, direction: Bit<Column>, way: bool, go: impl FnOnce(&mut Actor<'_>)) {
    let own_way = me.is(direction);
    me.put(direction, way);
    go(me);
    me.put(direction, own_way);
}
