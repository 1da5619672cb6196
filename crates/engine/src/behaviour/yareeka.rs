//! Yareeka: `Behavior_Yareeka`.

use super::prelude::*;

tunables! {
    OWNER "yareeka" [0x22]
    "Flies level and turns at walls: speeds up for 64 frames, holds 2 pixels a frame for 64, and slows for 64.";
    DASH_SPEED: speed(0x956B, 0x9566) = 2, "The speed that it holds.";
    DASH_FRAMES: countdown(0x9560) = 64, "How long it holds that speed.";
    SURGE_PERIOD: period(0x959A) = 128, "The time in which a surge swells and fades. The spearman's too.";
    SURGE_SPEED: wave(SURGE_PERIOD, 0x959F, 0x95A7) = 2, "The top speed of a surge. The spearman's too.";
    RUN_UP_FRAMES: frames(0x9559) = 64, "How much of a surge it flies before the dash.";
    SLOWING_START: frames(0x957B) = 64, "How far into a surge it goes on after the dash.";
    SLOWING_END: frames(0x9587) = 128, "How far into that surge it starts over.";
}

const DASHING: u8 = 1;
const SLOWING: u8 = 2;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([TIMER, PHASE]);
    }
    match me[PHASE] {
        DASHING => {
            me.step_or_turn(DASH_SPEED);
            if me.runs_out(TIMER) {
                me.next_phase(me[SLOWING_START]);
            }
        }
        SLOWING => {
            if surge(me) >= me[SLOWING_END] {
                me.clear([TIMER, PHASE]);
            }
        }
        _speeding_up => {
            if surge(me) >= me[RUN_UP_FRAMES] {
                me.next_phase(me[DASH_FRAMES]);
            }
        }
    }
}

/// Flies level at a speed that swells and fades with the timer, and gives the timer's new value.
///
/// Original: bank 14, `$9593`.
pub(super) fn surge(me: &mut Actor<'_>) -> u8 {
    me.step_or_turn(me.wave(SURGE_SPEED, TIMER));
    me.tick(TIMER)
}
