//! The three springs, and the fountain that they feed.

use super::prelude::*;
use crate::hero::all_springs_flow;
use crate::ram::Byte;

tunables! {
    OWNER "springs" [0x3A, 0x3B, 0x3C] "The springs of the fortress, the sky and the joker.";
    POSE_FRAMES: every(0xA5BE) = 4, "How long each of the four poses lasts in which a spring wells up.";
}

const POSE: Column = TIMER;
const POSE_TIME: Column = CYCLE;
const WELLING_POSES: u8 = 4;
const DRY: u8 = 0;
const WELLING: u8 = 1;
const FLOWING: u8 = 2;

pub(crate) fn fountain(me: &mut Actor<'_>) {
    if me.begin() {
        me[PHASE] = 0;
    }
    me.put(HIDDEN, !all_springs_flow(me.ram));
}

pub(crate) fn fortress(me: &mut Actor<'_>) {
    spring(me, FORTRESS_SPRING_FLOWS);
}

pub(crate) fn sky(me: &mut Actor<'_>) {
    spring(me, SKY_SPRING_FLOWS);
}

pub(crate) fn joker(me: &mut Actor<'_>) {
    spring(me, JOKER_SPRING_FLOWS);
}

/// Original: bank 14, `$A59D`.
fn spring(me: &mut Actor<'_>, flows: Bit<Byte>) {
    if me.begin() {
        me[PHASE] = DRY;
    }
    if me[PHASE] == DRY && me.is(flows) {
        me[PHASE] = WELLING;
        me.clear([POSE, POSE_TIME]);
    }
    me.put(HIDDEN, me[PHASE] == DRY);
    match me[PHASE] {
        DRY => {}
        WELLING => {
            if me.ticks_to(POSE_FRAMES, POSE_TIME) && me.tick(POSE) >= WELLING_POSES {
                me[PHASE] = FLOWING;
            }
        }
        _ => me[PHASE] = FLOWING,
    }
}

pub(crate) fn spring_look(me: &mut Actor<'_>) -> Look {
    match me[PHASE] {
        DRY => me.unseen(),
        WELLING => me.faced(me[POSE]),
        _ => fountain_look(me),
    }
}

pub(crate) fn fountain_look(me: &mut Actor<'_>) -> Look {
    Look::unmirrored(me.look_up(FOUNTAIN_POSES, me.cycle(4)))
}
