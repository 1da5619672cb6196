//! King Grieve: `Behavior_Grieve`. His four phases repeat.

use super::prelude::*;

tunables! {
    OWNER "king-grieve" [0x0F]
    "King Grieve: dives forward, fires sprite 10 every 16 frames for 60, rises to the top, waits 30 frames, and dives again.";
    SPEED: speed(0x9F34, 0x9F2F) = 1, "His speed across in a dive.";
    DIVE_SPEED: dive(0x9F47) = 4, "His speed down as a dive starts.";
    DIVE_BRAKING: number(0x9F55) = 2, "The 256ths of `dive_speed` that a dive loses on each frame.";
    HOVER_FRAMES: countdown(0x9F60) = 60, "How long he hovers and fires after a dive.";
    SHOT_INTERVAL: every(0x9F69) = 16, "The time between two shots.";
    RISE_SPEED: speed(0x9FA7, 0x9FAC) = 1, "His speed on the way up.";
    CEILING: pixels(0x9FB8) = 16, "The y above which he stops rising.";
    REST_FRAMES: countdown(0x9FBF) = 30, "How long he waits at the top.";
    SIZE_CLASS: size(0x9F09) = 5, "His size class against walls and spells.";
    SHOT_Y: offset(0x9F7F) = 4, "From his y to his shot's.";
    @ shot_x_left: offset(GRIEVE_MUZZLE.at(0)), "From his x to his shot's, as he faces left.";
    @ shot_x_right: offset(GRIEVE_MUZZLE.at(1)), "From his x to his shot's, as he faces right.";
}

const MOMENTUM: Column = CYCLE;
const DIVING: u8 = 0;
const FIRING: u8 = 1;
const RISING: u8 = 2;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[SIZE] = me[SIZE_CLASS];
        me[MOMENTUM] = u8::MAX;
        me.clear([TIMER, PHASE]);
    }
    match me[PHASE] % 4 {
        DIVING => {
            me.step(SPEED);
            if me.dive_is_over(DIVE_SPEED, DIVE_BRAKING, MOMENTUM) {
                me.next_phase(me[HOVER_FRAMES]);
            }
        }
        RISING => {
            me.head_up();
            if me.climb(RISE_SPEED).is_blocked() || me[Y] < me[CEILING] {
                me.next_phase(me[REST_FRAMES]);
            }
        }
        hovering => {
            if hovering == FIRING && me.is_due(SHOT_INTERVAL, ANIMATION_CLOCK) {
                me.fire(GRIEVE_MUZZLE, SHOT_Y);
            }
            me.face_hero();
            if me.runs_out(TIMER) {
                me.tick(PHASE);
                me[MOMENTUM] = u8::MAX;
            }
        }
    }
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    me.faced(me.look_up(GRIEVE_POSES, if me[PHASE] % 4 == DIVING { 2 } else { me.cycle(8) }))
}
