//! Pakukame: `Behavior_Pakukame`. Sprite 48 is not knocked back, and the tiles of what it spits are
//! loaded after its own.

use super::prelude::*;

tunables! {
    OWNER "pakukame" [0x0D]
    "Stays put, and after every 64 frames spits out a sprite 9, as long as there are fewer than three.";
    DELAY_FRAMES: frames(0x9D15) = 64, "How long it waits before it opens its mouth.";
    STEP_FRAMES: every(0x9D2F) = 8, "How long each of the four steps of spitting lasts.";
    MINION: sprite(0x9D67) & COUNTED: sprite(0x9D82) & COMPANION: sprite(0xC2B8) = id::LILITH, "What it spits.";
    MOST_MINIONS: number(0x9D8A) = 3, "How many of those there may be at a time.", 1..=8;
    MINION_X: offset(0x9D58) = 8, "From its x to its minion's.";
    MINION_Y: pixels(0x9D51) = 16, "From its y down to its minion's.";
    MINION_TILE: number(0x9D5D) = 0x9E, "Where its minion's tiles start in tile memory.";
    LOADS_MINION: sprite(0xC2AD) = id::PAKUKAME, "The sprite with whose tiles the minion's are loaded.";
    SIZE_CLASS: size(0x9D00) = 4, "Its size class against walls and spells.";
    SPIT_SOUND: sound(0x9D26) = 0x12, "The sound as it opens its mouth.";
}

const WAITING: u8 = 0;
const SPITTING: u8 = 3;
const CLOSED_AGAIN: u8 = 5;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[SIZE] = me[SIZE_CLASS];
        me.clear([TIMER, PHASE]);
    }
    if me[PHASE] == WAITING {
        if me.tick(TIMER) >= me[DELAY_FRAMES] && me.has_room_for(COUNTED, MOST_MINIONS) {
            me.tick(PHASE);
            me.play(SPIT_SOUND);
        }
    } else if me.is_due(STEP_FRAMES, ANIMATION_CLOCK) {
        match me.tick(PHASE) {
            SPITTING => spit(me),
            CLOSED_AGAIN.. => me.clear([TIMER, PHASE]),
            _ => {}
        }
    }
}

fn spit(me: &mut Actor<'_>) {
    // The carry from the addition to y goes into x.
    let (y, wrapped) = me[Y].overflowing_add(me[MINION_Y]);
    let x = me[X].wrapping_add(me[MINION_X]).wrapping_add(wrapped.into());
    if let Some(slot) = me.spawn(me[MINION], x, y, me[MINION_TILE]) {
        me[HEALTH.of(slot)] = me.look_up(FULL_HEALTHS, me[MINION]);
    }
}

pub(crate) fn look(me: &mut Actor<'_>) -> Look {
    let address = PAKUKAME_POSES.at(me[PHASE].saturating_sub(1).into());
    // A script can take the phase past the end of the list.
    let is_blank = !PAKUKAME_POSES.contains(address)
        && me.data.is_pack
        && !ALL.iter().any(|table| table.contains(address));
    me.as_last_drawn(if is_blank { 0 } else { me.data.tables.at(address) })
}
