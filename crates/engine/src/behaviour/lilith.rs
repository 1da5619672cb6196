//! Lilith: `Behavior_Lilith`.

use super::prelude::*;

tunables! {
    OWNER "lilith" [0x18]
    "Flutters to a random side for 60 frames, then chases the hero through walls.";
    FLUTTER_FRAMES: countdown(0x8F47) = 60, "How long she flutters before the chase.";
    FLUTTER_SPEED: speed(0x8F5F, 0x8F5A) = 1, "Her speed across as she flutters.";
    BOB_PERIOD: period(0x8F67) = 16, "The time in which the speed of her bobbing swells and fades.";
    BOB_SPEED: free_wave(BOB_PERIOD, 0x8F6F) = 1, "The top speed of her bobbing.";
    BOB_TURN: every(0x8F7D) = 16, "The time between two turns of her bobbing.";
    CHASE_PERIOD: period(0x8F9E) = 64, "The time in which her speed across swells and fades in the chase.";
    CHASE_SPEED: free_wave(CHASE_PERIOD, 0x8FA3) = 2, "Her top speed across in the chase.";
    CHASE_Y_SPEED: speed(0x8FCF, 0x8FCA) = 1, "Her speed up or down in the chase.";
    TURN_INTERVAL: every(0x8FB1) = 64, "The time between two turns to face the hero.";
}

const X_CLOCK: Column = TIMER;
const Y_CLOCK: Column = CYCLE;
const FLUTTER_LEFT: Column = MEMO;
const FLUTTERING: u8 = 0;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([X_CLOCK, Y_CLOCK, PHASE]);
        me.head_down();
        me[FLUTTER_LEFT] = me[FLUTTER_FRAMES];
        me.face_at_random();
    }
    if me[PHASE] == FLUTTERING {
        me.step(FLUTTER_SPEED);
        me.drift_vertically(me.wave(BOB_SPEED, Y_CLOCK));
        me.reverse_every(BOB_TURN, Y_CLOCK);
        if me.runs_out(FLUTTER_LEFT) {
            me.next_phase(0);
            me[Y_CLOCK] = 0;
            me.face_hero();
            me.head_for_hero();
        }
        return;
    }
    me.fly_across(me.wave(CHASE_SPEED, X_CLOCK));
    if me.ticks_to(TURN_INTERVAL, X_CLOCK) {
        me.face_hero();
    }
    // QUIRK(lilith_steers_every_frame): the test for her 39th frame is the wrong way round.
    if me.tick(Y_CLOCK) != 39 {
        me[Y_CLOCK] = 0;
        me.head_for_hero();
    }
    me.fly_vertically(CHASE_Y_SPEED);
}
