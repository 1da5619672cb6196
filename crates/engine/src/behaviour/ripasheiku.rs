//! Ripasheiku: `Behavior_Wyvern`.

use super::prelude::*;

tunables! {
    OWNER "ripasheiku" [0x0A]
    "Ripasheiku: waits, flies up to y 48, dives to the floor, then fires sprite 10 every 64 frames for 256, and flies up again.";
    SPEED: speed(0x9C49, 0x9C44) = 1, "Its speed across in flight.";
    TAKE_OFF_PERIOD: period(0x9BDF) = 64, "Twice the time in which its speed swells as it takes off.";
    TAKE_OFF_SPEED: free_wave(TAKE_OFF_PERIOD, 0x9BE4) = 4, "The top speed of its take-off.";
    TAKE_OFF_FRAMES: every(0x9BF4) = 32, "How long it takes off before it holds `rise_speed`.";
    RISE_SPEED: whole_speed(0x9BD3) = 4, "Its speed up after the take-off.";
    CEILING: pixels(0x9BCA) = 48, "The y above which it stops rising, and dives.";
    DIVE_SPEED: dive(0x9C1D) = 4, "Its speed down as a dive starts.";
    DIVE_BRAKING: number(0x9C2B) = 4, "The 256ths of `dive_speed` that a dive loses on each frame.";
    SIT_FRAMES: countdown(0x9C35) = 256, "How long it sits and fires after a dive.";
    SHOT_INTERVAL: every(0x9B49) & SHOT_MOMENT: derived(0x9B4B, |interval, _| interval / 256 / 2) = 64,
        "The time between two shots.";
    SHOT_Y: offset(0x9B61) = 32, "From its y to its shot's.";
    @ shot_x_left: offset(WYVERN_MUZZLE.at(0)), "From its x to its shot's, as it faces left.";
    @ shot_x_right: offset(WYVERN_MUZZLE.at(1)), "From its x to its shot's, as it faces right.";
}

/// From 128 on, the take-off is over.
const RISE_TIME: Column = CYCLE;
const MOMENTUM: Column = CYCLE;
const WAITING: u8 = 0;
const RISING: u8 = 1;
const DIVING: u8 = 2;
const SITTING: u8 = 3;

pub(crate) fn act(me: &mut Actor<'_>) {
    // QUIRK(wyvern_skips_its_set_up): it reads the routine that it means to call, so it never
    // counts as starting, and goes on with the phase, size and timers that it finds.
    match me[PHASE] {
        RISING => rise(me),
        DIVING => {
            me.step_or_turn(SPEED);
            if me.dive_is_over(DIVE_SPEED, DIVE_BRAKING, MOMENTUM) {
                me.next_phase(me[SIT_FRAMES]);
                (me[CYCLE], me[MEMO]) = (me[TIMER], me[TIMER]);
                me.face_hero();
            }
        }
        phase => {
            if phase != WAITING && me[ANIMATION_CLOCK] & me[SHOT_INTERVAL] == me[SHOT_MOMENT] {
                me.fire(WYVERN_MUZZLE, SHOT_Y);
            }
            me.face_hero();
            if me.runs_out(TIMER) {
                me[PHASE] = RISING;
                me[RISE_TIME] = 0;
            }
        }
    }
}

fn rise(me: &mut Actor<'_>) {
    me.step_or_turn(SPEED);
    me.head_up();
    if me[Y] < me[CEILING] {
        me.next_phase(0);
        me[MOMENTUM] = u8::MAX;
        return me.face_hero();
    }
    let taking_off = me[RISE_TIME] < 128;
    let speed = if taking_off { me.wave(TAKE_OFF_SPEED, RISE_TIME) } else { me.amount(RISE_SPEED) };
    if !me.climb(speed).is_blocked() && me.ticks_to(TAKE_OFF_FRAMES, RISE_TIME) {
        me[RISE_TIME] = u8::MAX;
    }
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    me.faced(match me[PHASE] {
        WAITING => 0,
        SITTING => 1 + 2 * me.alternate(32),
        _ => 1 + me.alternate(8),
    })
}
