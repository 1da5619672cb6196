//! Hornet: `Behavior_Buzz`.

use super::prelude::*;

tunables! {
    OWNER "hornet" [0x3F]
    "Flies across at 2 pixels a frame, rising or sinking in spurts, and bounces off walls.";
    SPEED: speed(0x8E88, 0x8E8D) = 2, "Its speed across.";
    @ spurt_1: speed(BUZZ_FRACTIONS.at(0), BUZZ_PIXELS.at(0)), "Its speed up or down in spurt 1 of 8, which lasts 8 frames.";
    @ spurt_2: speed(BUZZ_FRACTIONS.at(1), BUZZ_PIXELS.at(1)), "Its speed up or down in spurt 2 of 8, which lasts 8 frames.";
    @ spurt_3: speed(BUZZ_FRACTIONS.at(2), BUZZ_PIXELS.at(2)), "Its speed up or down in spurt 3 of 8, which lasts 8 frames.";
    @ spurt_4: speed(BUZZ_FRACTIONS.at(3), BUZZ_PIXELS.at(3)), "Its speed up or down in spurt 4 of 8, which lasts 8 frames.";
    @ spurt_5: speed(BUZZ_FRACTIONS.at(4), BUZZ_PIXELS.at(4)), "Its speed up or down in spurt 5 of 8, which lasts 8 frames.";
    @ spurt_6: speed(BUZZ_FRACTIONS.at(5), BUZZ_PIXELS.at(5)), "Its speed up or down in spurt 6 of 8, which lasts 8 frames.";
    @ spurt_7: speed(BUZZ_FRACTIONS.at(6), BUZZ_PIXELS.at(6)), "Its speed up or down in spurt 7 of 8, which lasts 8 frames.";
    @ spurt_8: speed(BUZZ_FRACTIONS.at(7), BUZZ_PIXELS.at(7)), "Its speed up or down in spurt 8 of 8, which lasts 8 frames.";
}

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([PHASE, TIMER]);
    }
    me.step_or_turn(SPEED);
    me.climb_or_reverse(me.listed_speed(BUZZ_FRACTIONS, BUZZ_PIXELS, me[TIMER] / 8 % 8));
    me.tick(TIMER);
}
