//! Giant Bees: `Behavior_GiantBees`.

use super::prelude::*;

tunables! {
    OWNER "giant-bees" [0x20]
    "Shoots to the top of the screen, swoops at the hero, and hovers after him for 128 frames, all through walls.";
    RISE_SPEED: speed(0x92F9, 0x92FE) = 4, "Their speed on the way up.";
    CEILING: pixels(0x9308) = 32, "The y above which they stop rising, and dive.";
    DIVE_X_SPEED: speed(0x9338, 0x933D) = 1, "Their speed across in a dive.";
    DIVE_SPEED: dive(0x9348) = 4, "Their speed down as a dive starts.";
    DIVE_BRAKING: number(0x9354) = 4, "The 256ths of `dive_speed` that a dive loses on each frame.";
    DIVE_END: pixels(0x9334) = 8, "A dive ends when they are nearer than this to the hero's height.";
    HOVER_SPEED: speed(0x9364, 0x9369) = 0.75, "Their speed across as they hover.";
    HOVER_FRAMES: every(0x939B) = 128, "How long they hover after a dive.";
    BOB_PERIOD: period(0x9374) = 32, "The time in which the speed of their bobbing swells and fades.";
    BOB_SPEED: slow_wave(BOB_PERIOD, 0x9379) = 1, "The top speed of their bobbing.";
    BOB_TURN: every(0x938C) = 16, "The time between two turns of their bobbing.";
}

const MOMENTUM: Column = CYCLE;
const HOVER_TIME: Column = CYCLE;
const RISING: u8 = 0;
const DIVING: u8 = 1;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[PHASE] = RISING;
    }
    // The values that `next_phase` puts in `TIMER` here are never read.
    match me[PHASE] {
        RISING => {
            me.fly_vertically(RISE_SPEED);
            if me[Y] < me[CEILING] {
                me.next_phase(u8::MAX);
                me[MOMENTUM] = u8::MAX;
                me.face_hero();
                me.head_for_hero();
            }
        }
        DIVING if me[MOMENTUM] == 0 || me.height_from_hero() < me[DIVE_END] => {
            me.next_phase(64);
            me[HOVER_TIME] = 0;
        }
        DIVING => {
            me.fly_across(DIVE_X_SPEED);
            me.fly_vertically(me.scaled(DIVE_SPEED, MOMENTUM));
            me[MOMENTUM] = me[MOMENTUM].saturating_sub(me[DIVE_BRAKING]);
        }
        _hovering => {
            me.face_hero();
            me.fly_across(HOVER_SPEED);
            me.fly_vertically(me.wave(BOB_SPEED, HOVER_TIME));
            me.reverse_every(BOB_TURN, HOVER_TIME);
            if me.is_due(HOVER_FRAMES, HOVER_TIME) {
                me[PHASE] = RISING;
                me.head_up();
            }
        }
    }
}
