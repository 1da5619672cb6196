//! Nash: `Behavior_Nash`.

use super::prelude::*;
use crate::sprite::OFF_SIDE;

tunables! {
    OWNER "nash" [0x1A]
    "In phase 0 hides for 120 frames, then appears 32 pixels behind the hero, blinks for 60, and throws sprite 81.";
    HIDE_FRAMES: countdown(0x908A) & FIRST_HIDE_FRAMES: countdown(0x9066) = 120, "How long it stays out of sight.";
    WINDUP_FRAMES: countdown(0x909E) = 60, "How long it blinks and watches the hero before it attacks.";
    ATTACK_FRAMES: countdown(0x90D7) = 60, "How long its attack lasts.";
    THROW_AT: frames(0x907E) & THROW_POSE_END: frames(0x90FE) = 10, "How much of the attack is left when it throws.";
    DISTANCE: pixels(0x90AC) & DISTANCE_LEFT: pixels(0x90C1)
        & IN_FRONT_LEFT: pixels(0x90B9) & IN_FRONT_RIGHT: pixels(0x90CA) = 32, "How far from the hero it appears.";
}

const HIDING: u8 = 0;
const APPEARING: u8 = 1;
const ATTACKING: u8 = 2;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[TIMER] = me[FIRST_HIDE_FRAMES];
    }
    let time_is_up = me.runs_out(TIMER);
    match me[PHASE] {
        HIDING => {
            me.put(HIDDEN, !time_is_up);
            if time_is_up {
                me.next_phase(me[WINDUP_FRAMES]);
                me[X] = behind_hero(me);
            }
        }
        APPEARING => {
            me.face_hero();
            if time_is_up {
                me.next_phase(me[ATTACK_FRAMES]);
            }
        }
        _ if time_is_up => {
            me[PHASE] = HIDING;
            me[TIMER] = me[HIDE_FRAMES];
        }
        _ if me[TIMER] == me[THROW_AT] => me.throw(),
        _ => {}
    }
}

/// An x behind the hero, or in front of him if that is off the screen.
fn behind_hero(me: &Actor<'_>) -> u8 {
    let x = me[HERO_X];
    if me.is(HERO_FACES_RIGHT) {
        return x.checked_sub(me[DISTANCE_LEFT]).unwrap_or(x.wrapping_add(me[IN_FRONT_RIGHT]));
    }
    let behind = x.checked_add(me[DISTANCE]).filter(|&x| x < OFF_SIDE);
    behind.unwrap_or(x.wrapping_sub(me[IN_FRONT_LEFT]))
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    let until_throw = me[TIMER].wrapping_sub(me[THROW_POSE_END]);
    match (me[PHASE], until_throw) {
        (HIDING, _) => me.faced_if(false, 0),
        (ATTACKING, 0..20) => me.faced(2),
        (ATTACKING, 20..40) => me.faced(1),
        (ATTACKING, _) => me.faced(0),
        _ => me.faced_if(me.alternate(4) == 0, 0),
    }
}
