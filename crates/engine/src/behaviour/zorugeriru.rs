//! Zorugeriru: `Behavior_Zorugeriru`. It casts in odd phases, and sprite 49 is not knocked back.

use super::prelude::*;

tunables! {
    OWNER "zorugeriru" [0x0E]
    "Stays put, and drops a sprite 3 from above the hero, as long as there are fewer than four.";
    REST_FRAMES: derived(0x9DEF, |rest, _| rest / 256 + if rest <= 16 * 256 { 48 } else { 0 })
        & REST_ENDS: derived(0x9DCB, |rest, _| (rest as u32 / 256).next_power_of_two().max(16) as i32 - 1) = 12,
        "How long it rests after it has dropped a rock.";
    WINDUP_FRAMES: frames(0x9DE8) = 32, "How long it casts before a rock falls.";
    ROCK: sprite(0x9E19) & COUNTED: sprite(0x9E01) = id::ROCK, "What it drops, which is drawn with its own tiles.";
    MOST_ROCKS: number(0x9E09) = 4, "How many of those there may be at a time.", 1..=8;
    ROCK_Y: pixels(0x9E42) = 32, "The y at which a rock starts.";
    HEAD_WIDTH: pixels(0x9E2E) = 16, "The width, from its x, over which no rock starts.";
    SIDESTEP: offset(0x9E3D) = 16, "How far to the left such a rock starts instead.";
    SIZE_CLASS: size(0x9DAF) = 4, "Its size class against walls and spells.";
}

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[SIZE] = me[SIZE_CLASS];
        me.clear([TIMER, PHASE]);
    }
    if !me.in_odd_phase() {
        me[TIMER] = me[TIMER].wrapping_sub(1);
        if me.is_due(REST_ENDS, TIMER) && me.has_room_for(COUNTED, MOST_ROCKS) {
            me.next_phase(0);
        }
    } else if me.tick(TIMER) >= me[WINDUP_FRAMES] {
        me.next_phase(me[REST_FRAMES]);
        let own_head = me[X]..me[X].wrapping_add(me[HEAD_WIDTH]);
        let sidestep = if own_head.contains(&me[HERO_X]) { me[SIDESTEP] } else { 0 };
        me.spawn(me[ROCK], me[HERO_X].wrapping_sub(sidestep), me[ROCK_Y], me[FIRST_TILE]);
    }
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    me.faced(me.look_up(ZORUGERIRU_POSES, if me.in_odd_phase() { me.cycle(8) } else { 0 }))
}
