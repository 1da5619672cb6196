//! A dropped coin: `Behavior_BounceAndExpire`.

use super::prelude::*;

tunables! {
    OWNER "coin" [0x02]
    "Drops at 4 pixels a frame, bounces on the spot, and vanishes after 256 frames, as a coin does.";
    FALL_SPEED: speed(0x8D32, 0x8D2D) = 4, "Its speed until it first meets a floor.";
    START_FLAGS: number(0x8D1B) = HEADS_DOWN.1, "Its flags as it appears: 128 sends it down, and 0 up.";
    BOUNCE_PERIOD: period(0x8D50) = 64, "The time in which the speed of its bouncing swells and fades.";
    BOUNCE_SPEED: free_wave(BOUNCE_PERIOD, 0x8D55) = 2, "The top speed of its bouncing.";
    BOUNCE_TURN: every(0x8D67) = 32, "The time between two turns of its bouncing.";
    BOUNCE_START: frames(0x8D3F) = 32, "How far into `bounce_period` it starts.";
}

const AGE: Column = MEMO;
const BOUNCE_CLOCK: Column = CYCLE;
const FALLING: u8 = 0;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([PHASE, AGE, FIRST_TILE]);
        me[FLAGS] = me[START_FLAGS] | STARTED.1;
    }
    if me.tick(AGE) == 0 {
        me.remove();
    } else if me[PHASE] != FALLING {
        me.bob(BOUNCE_SPEED, BOUNCE_TURN, BOUNCE_CLOCK);
    } else if me.climb(FALL_SPEED).is_blocked() {
        me.tick(PHASE);
        me[BOUNCE_CLOCK] = me[BOUNCE_START];
        me.head_up();
    }
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    Look::unmirrored(me[AGE] / 8 % 2)
}
