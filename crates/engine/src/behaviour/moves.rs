//! The general moves that scripts are built from.

use super::prelude::*;
use crate::wave;

/// A walker's speed.
const PACE: Column = CYCLE;
const PACE_FRACTION: Column = TIMER;
/// How far a hop or swoop is into its speed wave. `MODE` picks the wave.
const WAVE_CLOCK: Column = CYCLE;
const MODE: Column = MEMO;

pub(crate) fn nothing(_me: &mut Actor<'_>) {}

pub(crate) fn finish_at_once(me: &mut Actor<'_>) {
    me.finish();
}

pub(crate) fn wait(me: &mut Actor<'_>) {
    me.begin();
    me.count_down();
}

pub(crate) fn stand(me: &mut Actor<'_>) {
    me.begin();
    me.fall();
    me.count_down();
}

pub(crate) fn walk(me: &mut Actor<'_>) {
    advance(me, false);
}

pub(crate) fn glide(me: &mut Actor<'_>) {
    advance(me, true);
}

fn advance(me: &mut Actor<'_>, floating: bool) {
    if me.begin() {
        me.read_operands([PACE_FRACTION, PACE]);
        me.put(FLOATS, floating);
    }
    me.fall();
    me.step(me.pair(PACE, PACE_FRACTION));
    me.count_down();
}

pub(crate) fn patrol(me: &mut Actor<'_>) {
    if me.begin() {
        me.read_operands([PACE_FRACTION, PACE]);
    }
    if me.fall() {
        // QUIRK(patrol_spins_in_air): it turns on every frame of a fall, and its time stands still.
        me.turn_around();
        return;
    }
    me.step_or_turn(me.pair(PACE, PACE_FRACTION));
    me.count_down();
}

pub(crate) fn fly(me: &mut Actor<'_>) {
    if me.begin() {
        me.read_operands([SPEED_X_FRACTION, SPEED_X, SPEED_Y_FRACTION, SPEED_Y]);
    }
    me.fly_across(me.pair(SPEED_X, SPEED_X_FRACTION));
    me.fly_vertically(me.pair(SPEED_Y, SPEED_Y_FRACTION));
    me.count_down();
}

pub(crate) fn rise_or_sink(me: &mut Actor<'_>) {
    if me.begin() {
        me.read_operands([SPEED_Y_FRACTION, SPEED_Y]);
    }
    me.climb_or_reverse(me.pair(SPEED_Y, SPEED_Y_FRACTION));
    me.count_down();
}

pub(crate) fn hop(me: &mut Actor<'_>) {
    if me.begin() {
        me.read_operands([SPEED_X_FRACTION, SPEED_X, MODE]);
        me[FRAMES_LEFT] = 0;
        me.head_up();
        me[WAVE_CLOCK] = me.look_up(HOP_STARTS, me[MODE]);
    }
    // QUIRK(hop_mode_5_never_lands): the mode is not checked against its tables.
    let mode = me[MODE];
    let shape = me.look_up(HOP_SHAPES, mode);
    me.step(me.pair(SPEED_X, SPEED_X_FRACTION));
    let speed = wave::speed(&me.data.tables, me[WAVE_CLOCK], shape, me.look_up(HOP_SCALES, mode));
    if me.climb(speed).is_blocked() && me.is(HEADS_DOWN) {
        me.finish();
    } else if me.tick(WAVE_CLOCK) & me.look_up(WAVE_MASKS, shape) == 0 {
        if !me.is(HEADS_DOWN) {
            me.head_down();
        } else if me[WAVE_CLOCK] >= me.look_up(HOP_LIMITS, mode) {
            me[WAVE_CLOCK] = me[WAVE_CLOCK].wrapping_sub(1);
        }
    }
}

pub(crate) fn swoop(me: &mut Actor<'_>) {
    if me.begin() {
        me.read_operands([SPEED_X_FRACTION, SPEED_X, MODE]);
        me.head_down();
    }
    let shape = me.look_up(SWOOP_SHAPES, me[MODE]);
    me.step_or_turn(me.pair(SPEED_X, SPEED_X_FRACTION));
    me.climb(wave::speed(
        &me.data.tables,
        me[WAVE_CLOCK],
        shape,
        me.look_up(SWOOP_SCALES, me[MODE]),
    ));
    if me.tick(WAVE_CLOCK) & me.look_up(WAVE_MASKS, shape.wrapping_sub(1)) == 0 {
        me.reverse_heading();
    } else {
        me.count_down();
    }
}
