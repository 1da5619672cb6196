//! Necron Aides: `Behavior_NecronAides`. Any hit or touch knocks sprite 5 off its ladder.

use super::prelude::*;
use crate::blocks::{place_at, property_at};
use crate::data::world::property;

tunables! {
    OWNER "necron-aides" [0x16]
    "Climbs up and down a ladder. From phase 128, where a hit puts sprite 5, it drops and walks at 1 pixel a frame.";
    WALK_SPEED: speed(0x8E2E, 0x8E33) = 1, "Its speed along the floor.";
    CLIMBS_ON: number(0x8DD9) = property::LADDER,
        "The property of the blocks that it climbs: 2 is a ladder, 0 is air.", 0..=15;
    REVERSE_1: frames(0x8DE8) = 23, "A time of the animation clock at which it reverses on its ladder.";
    REVERSE_2: frames(0x8DEC) = 117, "Another such time.";
    TURN_1: frames(0x8E1A) = 38, "A time of the animation clock at which it turns on the floor.";
    TURN_2: frames(0x8E1E) = 72, "A second such time.";
    TURN_3: frames(0x8E22) = 147, "A third such time.";
    @ climb_speed_1: speed(CLIMB_FRACTIONS.at(0), CLIMB_PIXELS.at(0)), "Its speed on a ladder in pull 1 of 4, which lasts 4 frames.";
    @ climb_speed_2: speed(CLIMB_FRACTIONS.at(1), CLIMB_PIXELS.at(1)), "Its speed on a ladder in pull 2 of 4, which lasts 4 frames.";
    @ climb_speed_3: speed(CLIMB_FRACTIONS.at(2), CLIMB_PIXELS.at(2)), "Its speed on a ladder in pull 3 of 4, which lasts 4 frames.";
    @ climb_speed_4: speed(CLIMB_FRACTIONS.at(3), CLIMB_PIXELS.at(3)), "Its speed on a ladder in pull 4 of 4, which lasts 4 frames.";
}

const KNOCKED_OFF: Bit<Column> = Bit(PHASE, 0x80);

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([TIMER, CYCLE]);
    }
    let clock = me[ANIMATION_CLOCK];
    if !me.is(KNOCKED_OFF) {
        let ahead = me[Y].wrapping_add(me.look_up(CLIMB_PROBES, me.is(HEADS_DOWN)));
        if property_at(me.ram, place_at(me[X], ahead)) != me[CLIMBS_ON] {
            me.reverse_heading();
        }
        if [me[REVERSE_1], me[REVERSE_2]].contains(&clock) {
            me.reverse_heading();
        }
        me.drift_vertically(me.listed_speed(CLIMB_FRACTIONS, CLIMB_PIXELS, me.cycle(4)));
    } else if !me.fall() {
        if [me[TURN_1], me[TURN_2], me[TURN_3]].contains(&clock) {
            me.turn_around();
        }
        me.step(WALK_SPEED);
    }
}

pub(crate) fn knock_off_ladder(me: &mut Actor<'_>) {
    if me[ID] == id::NECRON_AIDES {
        me.put(KNOCKED_OFF, true);
    }
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    me.faced(if me.is(KNOCKED_OFF) { me.alternate(4) } else { me.alternate(8) })
}
