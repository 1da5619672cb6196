//! Deaths, springs and the fountain.

use crate::data::tables::{BLAST_STEPS_X, BLAST_STEPS_Y};
use crate::hero::all_springs_flow;
use crate::ram::layout::*;
use crate::ram::{Bit, Byte};
use crate::sprite::Actor;
use crate::stage::Sound;

const BLAST_FRAMES: u8 = 8;

pub(crate) fn death(me: &mut Actor<'_>) {
    if me.begin() {
        me[TIMER] = 0;
    }
    if me.tick(TIMER) >= BLAST_FRAMES {
        me.leave_drop();
        me.remove();
    }
}

pub(crate) fn boss_death(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([TIMER, PHASE]);
    }
    if me.tick(TIMER) < BLAST_FRAMES {
        return;
    }
    let blast = me.tick(PHASE);
    if blast >= 10 {
        return me.remove();
    }
    me.add(X, me.look_up(BLAST_STEPS_X, blast));
    me.add(Y, me.look_up(BLAST_STEPS_Y, blast));
    me[TIMER] = 0;
    me.play(Sound::SpriteDies);
    if blast < 5 {
        me.leave_drop();
    }
}

pub(crate) fn fountain(me: &mut Actor<'_>) {
    if me.begin() {
        me[PHASE] = 0;
    }
    me.put(HIDDEN, !all_springs_flow(me.ram));
}

pub(crate) fn fortress_spring(me: &mut Actor<'_>) {
    spring(me, FORTRESS_SPRING_FLOWS);
}

pub(crate) fn sky_spring(me: &mut Actor<'_>) {
    spring(me, SKY_SPRING_FLOWS);
}

pub(crate) fn joker_spring(me: &mut Actor<'_>) {
    spring(me, JOKER_SPRING_FLOWS);
}

/// Original: bank 14, `$A59D`.
fn spring(me: &mut Actor<'_>, flows: Bit<Byte>) {
    const DRY: u8 = 0;
    const WELLING: u8 = 1;
    const FLOWING: u8 = 2;

    if me.begin() {
        me[PHASE] = DRY;
    }
    if me[PHASE] == DRY && me.is(flows) {
        me.next_phase(0);
        me[CYCLE] = 0;
    }
    me.put(HIDDEN, me[PHASE] == DRY);
    match me[PHASE] {
        DRY => {}
        WELLING => {
            if me.tick(CYCLE).is_multiple_of(4) && me.tick(TIMER) >= 4 {
                me[PHASE] = FLOWING;
            }
        }
        _ => me[PHASE] = FLOWING,
    }
}
