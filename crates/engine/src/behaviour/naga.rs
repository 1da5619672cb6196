//! Naga: `Behavior_Naga`.

use super::prelude::*;

tunables! {
    OWNER "naga" [0x21]
    "Faces the hero and bobs on the spot, drifting up or down to within 16 pixels of his height.";
    CHASE_SPEED: speed(0x9436, 0x9431) = 0.75, "Its speed up or down towards the hero.";
    CHASE_DISTANCE: pixels(0x9426) = 16, "The difference in height from which it follows him.";
    BOB_PERIOD: period(0x93FC) = 32, "The time in which the speed of its bobbing swells and fades.";
    BOB_SPEED: wave(BOB_PERIOD, 0x9401, 0x9409) = 2, "The top speed of its bobbing.";
    BOB_TURN: every(0x9417) = 32, "The time between two turns of its bobbing.";
}

const BOB_CLOCK: Column = CYCLE;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([BOB_CLOCK, PHASE]);
    }
    me.face_hero();
    me.bob(BOB_SPEED, BOB_TURN, BOB_CLOCK);
    if me.height_from_hero() >= me[CHASE_DISTANCE] {
        me.sidle(|me| {
            me.head_for_hero();
            me.climb(CHASE_SPEED);
        });
    }
}
