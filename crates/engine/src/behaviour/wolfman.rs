//! Wolfman and Sir Gawaine: `Behavior_SirGawaineWolfman`. Their phase is their pose, and in a lunge
//! their body is `LUNGE_BOX`.

use super::prelude::*;

tunables! {
    OWNER "wolfman" [0x28]
    "Walks up to 24 pixels from the hero. Nearer, it lunges; if he jumps, it runs at him.";
    SPEED: speed(0x94C3, 0x94BE) = 1, "Its walking speed. Sir Gawaine shares all of these.";
    RUN_SPEED: speed(0x9501, 0x94FC) = 2, "Its speed at a hero who jumps.";
    REACH: pixels(0x94B5) = 24, "The gap to the hero at which it stops. Nearer, it lunges.";
    LUNGE_FRAMES: bit(0x94E9) = 16, "How long a lunge lasts, and the pause after it.";
}

const STANDING: u8 = 0;
const LUNGING: u8 = 2;

pub(crate) fn act(me: &mut Actor<'_>) {
    me.begin();
    me.fall();
    let (gap, reach) = (me.gap_to_hero(), me[REACH]);
    if gap != reach {
        me.face_hero();
    }
    me[PHASE] = if gap == reach {
        STANDING
    } else if gap > reach {
        me.step(SPEED);
        me.alternate(8)
    } else if me.is(HERO_JUMPING) {
        me.step(RUN_SPEED);
        1 - me.alternate(4)
    } else if me.is_due(LUNGE_FRAMES, ANIMATION_CLOCK) {
        STANDING
    } else {
        LUNGING
    };
}
