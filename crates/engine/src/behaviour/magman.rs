//! Magman: `Behavior_Magman`. He is on the screen in odd phases.

use super::prelude::*;

tunables! {
    OWNER "magman" [0x23]
    "Waits off the screen for 60 frames, then stands 48 pixels in front of the hero for 120.";
    HIDE_FRAMES: countdown(0x960E) & FIRST_HIDE_FRAMES: countdown(0x95C6) = 60, "How long he stays out of sight.";
    STAY_FRAMES: countdown(0x95E9) = 120, "How long he stays.";
    DISTANCE: offset(0x95EE) & DISTANCE_LEFT: derived(0x95F6, |distance, _| -distance / 256) = 48,
        "How far in front of the hero he appears.";
    HIDE_X: pixels(0x9617) & FIRST_HIDE_X: pixels(0x95D4) = 240, "The x at which he waits, unseen but solid.";
    HIDE_Y: pixels(0x9613) & FIRST_HIDE_Y: pixels(0x95D0) = 208, "The y at which he waits.";
}

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[PHASE] = 0;
        (me[TIMER], me[X], me[Y]) = (me[FIRST_HIDE_FRAMES], me[FIRST_HIDE_X], me[FIRST_HIDE_Y]);
    }
    if me.in_odd_phase() {
        me.face_hero();
        if me.runs_out(TIMER) {
            me.next_phase(me[HIDE_FRAMES]);
            (me[X], me[Y]) = (me[HIDE_X], me[HIDE_Y]);
        }
    } else if me.runs_out(TIMER) {
        me.next_phase(me[STAY_FRAMES]);
        let ahead = if me.is(HERO_FACES_RIGHT) { DISTANCE } else { DISTANCE_LEFT };
        (me[X], me[Y]) = (me[HERO_X].wrapping_add(me[ahead]), me[HERO_Y]);
    }
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    me.faced_if(me.in_odd_phase(), me.alternate(8))
}
