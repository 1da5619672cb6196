//! Bihoruda: `Behavior_Bihoruda`.

use super::prelude::*;

tunables! {
    OWNER "bihoruda" [0x17]
    "Flies diagonally at speeds that swell and fade, and bounces off walls.";
    X_PERIOD: period(0x8EE5) = 128, "The time in which its speed across swells and fades.";
    X_SPEED: wave(X_PERIOD, 0x8EEA, 0x8EF2) = 2, "Its top speed across.";
    Y_PERIOD: period(0x8F00) = 128, "The time in which its speed up or down swells and fades.";
    Y_SPEED: wave(Y_PERIOD, 0x8F05, 0x8F0D) = 2, "Its top speed up or down.";
    Y_START: frames(0x8EDA) = 64, "How far into `y_period` it starts.";
}

const X_CLOCK: Column = TIMER;
const Y_CLOCK: Column = CYCLE;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[X_CLOCK] = 0;
        me[Y_CLOCK] = me[Y_START];
    }
    me.step_or_turn(me.wave(X_SPEED, X_CLOCK));
    me.tick(X_CLOCK);
    me.climb_or_reverse(me.wave(Y_SPEED, Y_CLOCK));
    me.tick(Y_CLOCK);
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    let is_fastest = (48..96).contains(&(me[X_CLOCK] % 128));
    me.faced(u8::from(!is_fastest))
}
