//! Tamazutsu: `Behavior_Tamazutsu`. Sprite 44 is drawn even while hidden, and is not knocked back.

use super::prelude::*;

tunables! {
    OWNER "tamazutsu" [0x27]
    "Hides for 71 frames, is out for 60, and hides again. It needs its own animation to keep the phase below 4.";
    HIDE_FRAMES: countdown(0x98A3) & FIRST_HIDE_FRAMES: countdown(0x986B) = 60, "How long it stays below ground.";
    WARN_FRAMES: frames(0x98CF) = 30, "For how much of that time, at its end, the ground stirs.";
    RISE_FRAMES: countdown(0x988B) = 11, "How long it takes to come up. It has poses for no more than 11.", 1..=11;
    UP_FRAMES: countdown(0x9893) = 60, "How long it stays above ground.";
    SINK_FRAMES: countdown(0x989B) = 11, "How long it takes to sink. It has poses for no more than 11.", 1..=11;
}

const BELOW: u8 = 0;
const RISING: u8 = 1;
const UP: u8 = 2;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[TIMER] = me[FIRST_HIDE_FRAMES];
        me[PHASE] = BELOW;
    }
    me.face_hero();
    me.put(HIDDEN, me[PHASE] != UP);
    if me.runs_out(TIMER) {
        let next = match me[PHASE] {
            BELOW => RISE_FRAMES,
            RISING => UP_FRAMES,
            UP => SINK_FRAMES,
            _sinking => HIDE_FRAMES,
        };
        me.next_phase(me[next]);
    }
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    me[PHASE] %= 4;
    let timer = me[TIMER];
    match me[PHASE] {
        BELOW => me.faced_if(timer < me[WARN_FRAMES], timer / 8 % 2),
        RISING => me.faced(me.look_up(SURFACING_POSES, timer / 4) / 2),
        UP => me.faced(5 + timer / 8 % 2),
        _sinking => me.faced(me.look_up(BURROWING_POSES, timer / 4) / 2),
    }
}
