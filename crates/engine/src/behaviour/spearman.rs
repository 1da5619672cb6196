//! The spearman, whom the game never places: `Behavior_Unused_24`. He surges as Yareeka does.

use super::prelude::*;
use super::yareeka::surge;

tunables! {
    OWNER "spearman" [0x24]
    "Bobs along and turns at walls. While within 32 pixels of the hero's height, it charges.";
    PATROL_SPEED: speed(0x967C, 0x9677) = 0.75, "His speed while he has not seen the hero.";
    SIGHT: pixels(0x9687) & SIGHT_IN_CHARGE: pixels(0x969D) = 32,
        "He charges while he is nearer than this to the hero's height.";
    CHARGE_SPEED: speed(0x96BE, 0x96B9) = 2, "The speed of his charge.";
    PASS_DISTANCE: pixels(0x96C9) = 48, "The gap to the hero at which a charge turns into a surge.";
    SURGE_START: frames(0x96D0) = 64, "How far into a surge he is then.";
    PASS_END: frames(0x96B1) = 64, "How far into the surge his pass ends.";
    RECOVERY_END: frames(0x96DC) = 64, "How far into the surge he charges again.";
    BOB_PERIOD: period(0x9650) = 32, "The time in which the speed of his bobbing swells and fades.";
    BOB_SPEED: wave(BOB_PERIOD, 0x9655, 0x965D) = 2, "The top speed of his bobbing.";
    BOB_TURN: every(0x966B) = 32, "The time between two turns of his bobbing.";
    BOB_START: frames(0x9638) = 32, "How far into `bob_period` he starts.";
}

const BOB_CLOCK: Column = CYCLE;
const PATROLLING: u8 = 0;
const CHARGING: u8 = 1;
const PASSING: u8 = 2;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[BOB_CLOCK] = me[BOB_START];
        me[PHASE] = PATROLLING;
    }
    me[PHASE] %= 4;
    me.bob(BOB_SPEED, BOB_TURN, BOB_CLOCK);
    match me[PHASE] {
        PATROLLING => {
            me.step_or_turn(PATROL_SPEED);
            if me.height_from_hero() < me[SIGHT] {
                me.next_phase(0);
            }
        }
        _ if me.height_from_hero() >= me[SIGHT_IN_CHARGE] => me[PHASE] = PATROLLING,
        CHARGING => {
            me.step_or_turn(CHARGE_SPEED);
            if me.gap_to_hero() < me[PASS_DISTANCE] {
                me.next_phase(me[SURGE_START]);
            }
        }
        PASSING => {
            if surge(me) >= me[PASS_END] {
                me.tick(PHASE);
            }
        }
        _recovering => {
            if surge(me) >= me[RECOVERY_END] {
                me[PHASE] = CHARGING;
                me[TIMER] = 0;
            }
        }
    }
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    me.faced(me.alternate(8) + if me[PHASE] == PATROLLING { 0 } else { 2 })
}
