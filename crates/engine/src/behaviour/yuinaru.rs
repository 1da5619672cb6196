//! Yuinaru: `Behavior_Yuinaru`.

use super::prelude::*;

tunables! {
    OWNER "yuinaru" [0x19]
    "Flies diagonally through walls at speeds that swell and fade, and bounces off the edges of the screen.";
    X_PERIOD: period(0x8FFD) = 256, "The time in which its speed across swells and fades.";
    X_SPEED: wave(X_PERIOD, 0x9002, 0x900A) = 4, "Its top speed across.";
    Y_PERIOD: period(0x901B) = 128, "The time in which its speed up or down swells and fades.";
    Y_SPEED: wave(Y_PERIOD, 0x9020, 0x9028) = 2, "Its top speed up or down.";
    Y_START: frames(0x8FF2) = 128, "How far into `y_period` it starts.";
}

const X_CLOCK: Column = TIMER;
const Y_CLOCK: Column = CYCLE;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[X_CLOCK] = 0;
        me[Y_CLOCK] = me[Y_START];
    }
    me.fly_across(me.wave(X_SPEED, X_CLOCK));
    me.tick(X_CLOCK);
    me.fly_vertically(me.wave(Y_SPEED, Y_CLOCK));
    me.tick(Y_CLOCK);
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    me.faced(me[X_CLOCK] / 8 % 2)
}
