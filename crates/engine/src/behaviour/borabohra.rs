//! Borabohra: `Behavior_Borabora`. It glides in odd phases.

use super::prelude::*;

tunables! {
    OWNER "borabohra" [0x0C]
    "Borabohra: rises for 20 frames, then glides towards the hero at a speed that swells and fades, up to 1 pixel a frame.";
    RISE_FRAMES: frames(0x9CAB) = 20, "How long it takes to rise. It has poses for no more than 64.", 1..=64;
    PERIOD: period(0x9CB9) = 128, "The time in which its speed swells and fades.";
    SPEED: free_wave(PERIOD, 0x9CBE) = 1, "Its top speed.";
    SIZE_CLASS: size(0x9C8F) = 2, "Its size class against walls and spells.";
}

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[SIZE] = me[SIZE_CLASS];
        me.clear([TIMER, PHASE]);
    }
    if me.in_odd_phase() {
        me.step(me.wave(SPEED, TIMER));
        me.tick(TIMER);
        // QUIRK(borabohra_steers_every_frame): its test for every 128th frame looks at a zero.
        me.face_hero();
    } else if me.tick(TIMER) >= me[RISE_FRAMES] {
        me.tick(PHASE);
        me.face_hero();
    }
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    me.faced(if me.in_odd_phase() { 4 + me.cycle(8) } else { me[TIMER] / 8 })
}
