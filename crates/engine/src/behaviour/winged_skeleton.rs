//! The winged skeleton, which the game never places: `Behavior_Unused_26`.

use super::prelude::*;

tunables! {
    OWNER "winged-skeleton" [0x26] "Bobs, and keeps to a spot above and behind the hero.";
    X_SPEED: speed(0x9815, 0x9810) = 1, "Its speed across, towards its spot.";
    Y_SPEED: speed(0x9845, 0x9840) = 1, "Its speed up or down, towards its spot.";
    HEIGHT: pixels(0x9824) = 24, "How far above the hero its spot is.";
    SLACK: pixels(0x9831) = 32, "How far above its spot it must be to sink towards it.";
    BOB_PERIOD: period(0x97C5) = 32, "The time in which the speed of its bobbing swells and fades.";
    BOB_SPEED: wave(BOB_PERIOD, 0x97CA, 0x97D2) = 2, "The top speed of its bobbing.";
    BOB_TURN: every(0x97E0) = 32, "The time between two turns of its bobbing.";
    @ spot_x_left: offset(HOVER_OFFSETS.at(0)), "From the hero's x to its spot, as he faces left.";
    @ spot_x_right: offset(HOVER_OFFSETS.at(1)), "From the hero's x to its spot, as he faces right.";
}

const BOB_CLOCK: Column = CYCLE;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([BOB_CLOCK, PHASE]);
    }
    me.face_hero();
    me.bob(BOB_SPEED, BOB_TURN, BOB_CLOCK);
    let x = me[HERO_X].wrapping_add(me.look_up(HOVER_OFFSETS, me.is(HERO_FACES_RIGHT)));
    if x != me[X] {
        me.sidle(|me| {
            me.put(FACES_RIGHT, x > me[X]);
            me.step(X_SPEED);
        });
    }
    let y = me[HERO_Y].wrapping_sub(me[HEIGHT]);
    // The difference is taken without its sign, so only a spot below has a dead zone.
    if y != me[Y] && y.wrapping_sub(me[Y]) >= me[SLACK] {
        me.sidle(|me| {
            me.put(HEADS_DOWN, y > me[Y]);
            me.climb(Y_SPEED);
        });
    }
}
