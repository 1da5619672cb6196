//! Muppet: `Behavior_Unused_25`.

use super::prelude::*;

tunables! {
    OWNER "muppet" [0x25]
    "Creeps towards the hero at a quarter pixel a frame, and throws sprite 81 four times in 256 frames.";
    SPEED: speed(0x9752, 0x9757) = 0.25, "Its walking speed.";
    THROW_1: frames(0x973C) = 19, "The time of its first throw in every 256 frames.";
    THROW_2: frames(0x9740) = 86, "The time of its second throw.";
    THROW_3: frames(0x9744) = 133, "The time of its third throw.";
    THROW_4: frames(0x9748) = 201, "The time of its fourth throw.";
}

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([PHASE, TIMER]);
    }
    if me.fall() {
        return;
    }
    if [me[THROW_1], me[THROW_2], me[THROW_3], me[THROW_4]].contains(&me.tick(TIMER)) {
        me.throw();
    }
    me.face_hero();
    me.step_or_turn(SPEED);
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    me.faced(1 - me.alternate(16))
}
