//! Execution Hood: `Behavior_ExecutionHood`.

use super::prelude::*;

tunables! {
    OWNER "execution-hood" [0x41]
    "Bobs along at half a pixel a frame for 48 frames, then faces the hero for 15 and throws sprite 81.";
    SPEED: speed(0x91CD, 0x91D2) = 0.5, "Its walking speed.";
    LEG_FRAMES: every(0x91FF) = 16, "A third of the time that it walks between two throws.";
    PAUSE_FRAMES: countdown(0x9206) = 15, "How long it stands before a throw.";
    BOB_PERIOD: period(0x91DD) = 16, "The time in which the speed of its bobbing swells and fades.";
    BOB_SPEED: slow_wave(BOB_PERIOD, 0x91E2) = 1, "The top speed of its bobbing.";
    BOB_TURN: every(0x91F5) = 8, "The time between two turns of its bobbing.";
}

const WALK_TIME: Column = CYCLE;

/// Three phases of walking come before each pause.
fn is_pausing(me: &Actor<'_>) -> bool {
    me[PHASE] % 4 == 3
}

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([WALK_TIME, PHASE]);
    }
    if is_pausing(me) {
        me.face_hero();
        if me.runs_out(TIMER) {
            me.tick(PHASE);
            me[WALK_TIME] = 0;
            me.throw_from_top();
        }
        return;
    }
    me.step_or_turn(SPEED);
    me.fly_vertically(me.wave(BOB_SPEED, WALK_TIME));
    me.reverse_every(BOB_TURN, WALK_TIME);
    if me.is_due(LEG_FRAMES, WALK_TIME) {
        me.next_phase(me[PAUSE_FRAMES]);
    }
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    me.faced(if is_pausing(me) { me.alternate(4) } else { 0 })
}
