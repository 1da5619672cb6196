//! The bosses that have a behaviour of their own.

use crate::data::Table;
use crate::data::sprite_ids::{AIMED_SHOT, BOSS_SHOT, LILITH, ROCK};
use crate::data::tables::{EURA_MUZZLE, EURA_STRIDES, FULL_HEALTHS, GRIEVE_MUZZLE, WYVERN_MUZZLE};
use crate::ram::layout::*;
use crate::screen::free_slot;
use crate::sprite::{Actor, PIXEL};
use crate::stage::Sound;

const BOSS_MUSIC: u8 = 0x0A;

pub(crate) fn wyvern(me: &mut Actor<'_>) {
    const WAITING: u8 = 0;
    const CLIMBING: u8 = 1;
    const DIVING: u8 = 2;

    // QUIRK(wyvern_skips_its_set_up): it reads the routine that it means to call, so it never
    // counts as starting, and goes on with the phase, size and timers that it finds.
    match me[PHASE] {
        WAITING => {
            me.face_hero();
            if me.runs_out(TIMER) {
                me[PHASE] = CLIMBING;
                me[CYCLE] = 0;
            }
        }
        CLIMBING => {
            me.step_or_turn(PIXEL);
            me.head_up();
            if me[Y] < 48 {
                me.next_phase(0);
                me[CYCLE] = 255;
                me.face_hero();
                return;
            }
            let speed = if me[CYCLE] >= 128 { 4 * PIXEL } else { me.wave(CYCLE, 3, 5) };
            if !me.climb(speed).is_blocked() && me.tick(CYCLE).is_multiple_of(32) {
                me[CYCLE] = 255;
            }
        }
        DIVING => {
            me.step_or_turn(PIXEL);
            if dive_is_over(me, 4) {
                me.next_phase(0);
                me.clear([CYCLE, MEMO]);
                me.face_hero();
            }
        }
        _firing => {
            if me[ANIMATION_CLOCK] % 64 == 32 {
                fire(me, WYVERN_MUZZLE, 32);
            }
            me.face_hero();
            if me.runs_out(TIMER) {
                me[PHASE] = CLIMBING;
                me[CYCLE] = 0;
            }
        }
    }
}

pub(crate) fn king_grieve(me: &mut Actor<'_>) {
    const DIVING: u8 = 0;
    const FIRING: u8 = 1;
    const RISING: u8 = 2;

    if me.begin() {
        me[SIZE] = 5;
        me[CYCLE] = 255;
        me.clear([TIMER, PHASE]);
    }
    match me[PHASE] % 4 {
        DIVING => {
            me.step(PIXEL);
            if dive_is_over(me, 2) {
                me.next_phase(60);
            }
        }
        RISING => {
            me.head_up();
            if me.climb(PIXEL).is_blocked() || me[Y] < 16 {
                me.next_phase(30);
            }
        }
        hovering => {
            if hovering == FIRING && me[ANIMATION_CLOCK].is_multiple_of(16) {
                fire(me, GRIEVE_MUZZLE, 4);
            }
            me.face_hero();
            if me.runs_out(TIMER) {
                me.tick(PHASE);
                me[CYCLE] = 255;
            }
        }
    }
}

/// Dives for a frame, ever slower, and says whether the floor or a standstill has ended the dive.
fn dive_is_over(me: &mut Actor<'_>, braking: u8) -> bool {
    me.head_down();
    if me.climb(4 * u16::from(me[CYCLE])).is_blocked() {
        return true;
    }
    let stopped;
    (me[CYCLE], stopped) = me[CYCLE].overflowing_sub(braking);
    stopped
}

/// Original: bank 14, `$A0F6`.
fn fire(me: &mut Actor<'_>, muzzle: Table, y_offset: u8) {
    me.shoot(BOSS_SHOT, me.look_up(muzzle, me.is(FACES_RIGHT)), y_offset, 0x80);
}

pub(crate) fn borabohra(me: &mut Actor<'_>) {
    if me.begin() {
        me[SIZE] = 2;
        me.clear([TIMER, PHASE]);
    }
    if me.in_odd_phase() {
        me.step(me.wave(TIMER, 2, 2));
        me.tick(TIMER);
        // QUIRK(borabohra_steers_every_frame): its test for every 128th frame looks at a zero.
        me.face_hero();
    } else if me.tick(TIMER) >= 20 {
        me.tick(PHASE);
        me.face_hero();
    }
}

pub(crate) fn pakukame(me: &mut Actor<'_>) {
    if me.begin() {
        me[SIZE] = 4;
        me.clear([TIMER, PHASE]);
    }
    if me[PHASE] == 0 {
        if me.tick(TIMER) >= 64 && has_room_for(me, LILITH, 3) {
            me.tick(PHASE);
            me.play(Sound::Spit);
        }
    } else if me[ANIMATION_CLOCK].is_multiple_of(8) {
        match me.tick(PHASE) {
            3 => spit(me),
            5.. => me.clear([TIMER, PHASE]),
            _ => {}
        }
    }
}

fn spit(me: &mut Actor<'_>) {
    // A y that wraps spills into x.
    let (y, wrapped) = me[Y].overflowing_add(16);
    let x = me[X].wrapping_add(8 + u8::from(wrapped));
    if let Some(slot) = me.spawn(LILITH, x, y, 0x9E) {
        me[HEALTH.of(slot)] = me.look_up(FULL_HEALTHS, LILITH);
    }
}

pub(crate) fn zorugeriru(me: &mut Actor<'_>) {
    if me.begin() {
        me[SIZE] = 4;
        me.clear([TIMER, PHASE]);
    }
    if !me.in_odd_phase() {
        me[TIMER] = me[TIMER].wrapping_sub(1);
        if me[TIMER].is_multiple_of(16) && has_room_for(me, ROCK, 4) {
            me.next_phase(0);
        }
    } else if me.tick(TIMER) >= 32 {
        me.next_phase(60);
        let own_head = me[X]..me[X].wrapping_add(16);
        let x = me[HERO_X].wrapping_sub(if own_head.contains(&me[HERO_X]) { 16 } else { 0 });
        me.spawn(ROCK, x, 32, me[FIRST_TILE]);
    }
}

fn has_room_for(me: &Actor<'_>, id: u8, at_most: usize) -> bool {
    free_slot(me.ram).is_some() && me.count(id) < at_most
}

pub(crate) fn shadow_eura(me: &mut Actor<'_>) {
    const STRIDES: u8 = 20;

    if me.begin() {
        me[SIZE] = 6;
        me.clear([MEMO, CYCLE, PHASE]);
        me[TIMER] = STRIDES;
        me.play_music(BOSS_MUSIC);
    }
    me.face_hero();
    if me.in_odd_phase() {
        if me.runs_out(TIMER) {
            me.next_phase(STRIDES);
        }
    } else if me.tick(CYCLE).is_multiple_of(8) {
        match me.tick(MEMO) {
            3 | 8 => me.shoot(AIMED_SHOT, me.look_up(EURA_MUZZLE, me.is(FACES_RIGHT)), 16, 0),
            10.. => me[MEMO] = 0,
            _ => {}
        }
        me.step(PIXEL * u16::from(me.look_up(EURA_STRIDES, me[MEMO])));
        if me.runs_out(TIMER) {
            me.next_phase(30);
        }
    }
}
