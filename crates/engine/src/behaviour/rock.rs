//! The rock that Zorugeriru drops: `Behavior_Rock`.

use super::prelude::*;

tunables! {
    OWNER "rock" [0x03]
    "Falls ever faster, shakes for 5 frames where it lands, and vanishes 15 frames later.";
    GRAVITY: gravity(0x9E97) = 0.125, "How fast its fall speeds up.";
    SPEED_UP_FRAMES: frames(0x9EA7) = 65, "The time after which it falls no faster.";
    SHAKE_FRAMES: countdown(0x9EB2) = 5, "How long it shakes where it lands.";
    CRUMBLE_FRAMES: countdown(0x9ED1) = 15, "How long it then lies there.";
    SIZE_CLASS: size(0x9E73) = 0, "Its size class against walls.";
    LANDING_SOUND: sound(0x9EB7) = 0x07, "The sound as it lands.";
}

const FALL_TIME: Column = CYCLE;
const SHAKING: u8 = 1;
const CRUMBLING: u8 = 2;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[SIZE] = me[SIZE_CLASS];
        me.clear([FALL_TIME, PHASE]);
    }
    match me[PHASE] {
        SHAKING => {
            me[Y] = me[Y].wrapping_add_signed(if me[TIMER].is_multiple_of(2) { -2 } else { 2 });
            if me.runs_out(TIMER) {
                me.next_phase(me[CRUMBLE_FRAMES]);
            }
        }
        CRUMBLING => {
            if me.runs_out(TIMER) {
                me.remove();
            }
        }
        _falling => {
            me.head_down();
            if me.climb(me.scaled(GRAVITY, FALL_TIME)).is_blocked() {
                me.next_phase(me[SHAKE_FRAMES]);
                me.play(LANDING_SOUND);
            } else if me.tick(FALL_TIME) >= me[SPEED_UP_FRAMES] {
                me[FALL_TIME] = me[FALL_TIME].wrapping_sub(1);
            }
        }
    }
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    me.faced(if me[PHASE] >= CRUMBLING && me[TIMER] < 5 { 5 } else { 3 })
}
