//! Locking a room: its openings are walled up, and its doors stay shut.
//!
//! There is no RAM to keep the blocks that a gate replaces. But the game asks of the neighbour's
//! block behind an opening only whether it is solid, so the open block can take that one's place.

use super::prelude::*;
use crate::data::world::property;

/// The neighbours' blocks along all four sides, in the order of `NEIGHBOURS`.
const RIMS: Array = BLOCKS_LEFT;
/// `GATE_CLOCK` goes along the sides in rounds of 16: a first, then closing ones, then one to open.
const CLOSING: u8 = 16;
const OPENING: u8 = 32;
const OPEN: u8 = 48;
/// The middle of the bottom row.
const FLOOR: u8 = 0xC8;
/// No sprite has these ids.
const NOBODY: u8 = 0xFE;
const ALL_MONSTERS: u8 = 0xFD;

pub fn lock_room(me: &mut Actor<'_>, block: u8, until: u8) {
    if until != 0 {
        me[LOCKER] = ALL_MONSTERS;
    } else if me[GATE_BLOCK] == 0 || me[LOCKER] != ALL_MONSTERS {
        me[LOCKER] = me[ID];
    }
    if me[GATE_BLOCK] == 0 {
        me[GATE_CLOCK] = 0;
        me[GATE_BLOCK] = if block != 0 && is_solid_block(me, block) { block } else { wall(me) };
    }
}

pub fn unlock_room(me: &mut Actor<'_>) {
    me[LOCKER] = NOBODY;
}

/// The first solid block from the floor back, or 0.
fn wall(me: &mut Actor<'_>) -> u8 {
    for back in 0..FLOOR {
        let block = me[BLOCKS.at(FLOOR - back)];
        if block != 0 && block_property(me, block) == property::SOLID {
            return block;
        }
    }
    0
}

/// Runs on each frame of a locked room, in place of the hero's try at a door.
pub fn tend_gates(me: &mut Actor<'_>) {
    let index = me[GATE_CLOCK] & 15;
    // The corners go with the top and the bottom. He is too tall to pass through one sideways.
    if index != 0 && index < 12 {
        tend_gate(me, 0, index << 4);
        tend_gate(me, 1, index << 4 | 15);
    }
    tend_gate(me, 2, index);
    tend_gate(me, 3, index | 0xC0);
    me[GATE_CLOCK] = me[GATE_CLOCK].wrapping_add(1);
    if me[GATE_CLOCK] == OPENING || me[GATE_CLOCK] == OPEN {
        if is_held(me) {
            me[GATE_CLOCK] = CLOSING;
        } else if me[GATE_CLOCK] == OPEN {
            me[GATE_BLOCK] = 0;
        }
    }
}

fn is_held(me: &mut Actor<'_>) -> bool {
    if count_of(me, me[LOCKER]) != 0 {
        return true;
    }
    for slot in 0..8u8 {
        if me[LOCKER] != NOBODY && holds_room(&mut me.other(slot)) {
            return true;
        }
    }
    false
}

fn holds_room(me: &mut Actor<'_>) -> bool {
    if me[ID] == NONE {
        return false;
    }
    let category = category_of(me);
    category == Category::Boss as u8
        || category == Category::Monster as u8 && me[LOCKER] == ALL_MONSTERS
}

fn tend_gate(me: &mut Actor<'_>, side: u8, place: u8) {
    let rim = side << 4 | me[GATE_CLOCK] & 15;
    let block = me[BLOCKS.at(place)];
    if block == me[GATE_BLOCK] {
        if me[GATE_CLOCK] < CLOSING {
            // The screen's own wall, which is to stay.
            me[RIMS.at(rim)] = block;
        } else if me[GATE_CLOCK] >= OPENING && me[RIMS.at(rim)] != block {
            set_block(me, place, me[RIMS.at(rim)]);
        }
    } else if me[GATE_CLOCK] < OPENING && !is_solid_block(me, block) {
        let is_way = block_property(me, block) >= property::PASSAGE
            || me[NEIGHBOURS.at(side)] != NONE && !is_solid_block(me, me[RIMS.at(rim)]);
        if is_way && !holds_hero(me, place) {
            me[RIMS.at(rim)] = block;
            set_block(me, place, me[GATE_BLOCK]);
        }
    }
}

fn holds_hero(me: &mut Actor<'_>, place: u8) -> bool {
    (place << 4).wrapping_add(15).wrapping_sub(me[HERO_X]) < 31
        && (place | 15).wrapping_sub(me[HERO_Y]) < 47
}
