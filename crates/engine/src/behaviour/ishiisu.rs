//! Ishiisu: `Behavior_Ishiisu`. It attacks in odd phases.

use super::prelude::*;
use crate::blocks::boundary_behind;

tunables! {
    OWNER "ishiisu" [0x40]
    "Walks towards the hero, but not off a ledge. Within 32 pixels it stands, and throws sprite 81 if they face each other.";
    SPEED: speed(0x914F, 0x9154) = 0.75, "Its walking speed.";
    RANGE: pixels(0x9148) = 32, "It stands and attacks when its x is nearer than this to the hero's.";
    RECOVER_FRAMES: frames(0x9182) & THROW_POSE_FRAMES: frames(0x91AA) = 20,
        "The time from its throw to the end of its attack.", 1..=254;
    WINDUP_FRAMES: frames_before(RECOVER_FRAMES, 0x9171) = 10, "The time from the start of its attack to its throw.";
    LEDGE_TURN_INTERVAL: every(0x8523) = 64, "The time between two turns while it waits at a ledge.";
}

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[PHASE] = 0;
    }
    if me.in_odd_phase() {
        me.face_hero();
        if me.runs_out(TIMER) {
            me.tick(PHASE);
        } else if me[TIMER] == me[RECOVER_FRAMES] {
            me.throw();
        }
    } else if me[X].abs_diff(me[HERO_X]) >= me[RANGE] {
        me.face_hero();
        me.step_or_turn(SPEED);
        keep_to_ledge(me);
    } else if me.is(FACES_RIGHT) != me.is(HERO_FACES_RIGHT) {
        me.next_phase(me[WINDUP_FRAMES]);
    }
}

/// Original: bank 14, `$8507`.
fn keep_to_ledge(me: &mut Actor<'_>) {
    if !me.has_floor() {
        me[X] = boundary_behind(me[X], me.is(FACES_RIGHT));
        if me.is_due(LEDGE_TURN_INTERVAL, FRAME_CLOCK) {
            me.turn_around();
        }
    }
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    let has_thrown = me[TIMER] < me[THROW_POSE_FRAMES];
    me.faced(if me.in_odd_phase() { 2 + u8::from(has_thrown) } else { me.alternate(4) })
}
