//! A kind's own animations, in the form that [`crate::data::sequences`] gives them.

use super::prelude::*;

/// The offsets of the two bytes before the steps: where they end, and where those for a hurt sprite
/// start.
pub const END_OF_STEPS: u8 = 0;
pub const HURT_STEP: u8 = 1;
pub const FIRST_STEP: u8 = 2;
/// A step is its pose, and these.
pub const FRAMES: u8 = 1;
pub const NEXT: u8 = 2;
/// The number of the animation that starts with it.
pub const NUMBER: u8 = 3;
pub const STEP_SIZE: u8 = 4;

pub fn play(me: &mut Actor<'_>, number: u8) {
    if has_animations(me) {
        let mut step = FIRST_STEP;
        while step < step_byte(me, END_OF_STEPS) && step < 0xFC {
            if step_byte(me, step + NUMBER) == number {
                me[STEP] = step;
                me[STEP_START] = me[ANIMATION_CLOCK];
                return;
            }
            step += STEP_SIZE;
        }
    }
}

/// The pose of a sprite that has animations. Asking again in the same frame changes nothing.
pub fn animated_pose(me: &mut Actor<'_>) -> u8 {
    if me[BEHAVIOUR] == NONE {
        return step_byte(me, FIRST_STEP);
    }
    if (me[STUN] != 0 || me[PUSH] < 0x80) && step_byte(me, HURT_STEP) != 0 {
        return hurt_pose(me);
    }
    let shown_for = me[ANIMATION_CLOCK].wrapping_sub(me[STEP_START]);
    if shown_for >= step_byte(me, me[STEP].wrapping_add(FRAMES)) {
        me[STEP] = step_byte(me, me[STEP].wrapping_add(NEXT));
        me[STEP_START] = me[ANIMATION_CLOCK];
    }
    step_byte(me, me[STEP])
}

/// Goes by the 8 frames of a weapon's knock-back.
fn hurt_pose(me: &mut Actor<'_>) -> u8 {
    let mut step = step_byte(me, HURT_STEP);
    let mut left = me[STUN].wrapping_neg() & 7;
    loop {
        let frames = step_byte(me, step.wrapping_add(FRAMES));
        if frames == 0 || left < frames {
            return step_byte(me, step);
        }
        left -= frames;
        step = step_byte(me, step.wrapping_add(NEXT));
    }
}
