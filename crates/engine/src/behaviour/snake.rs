//! The snake boss that the game never places. Its segments lie outside the slots, so all snakes
//! on a screen share them.

use crate::blocks::{BLOCK, place_at};
use crate::data::tables::{SNAKE_BLOCKS, SNAKE_SWAY_LEFT, SNAKE_SWAY_RIGHT};
use crate::ram::layout::*;
use crate::sprite::Actor;

/// The one behaviour that the opcode itself sets up.
pub(crate) const BEHAVIOUR_ID: u8 = 0x06;
const SEGMENTS: u8 = 3;
const HEAD: u8 = 2;

/// Stands the segments on top of one another.
///
/// Original: bank 14, `$9917`.
pub(crate) fn uncoil(me: &mut Actor<'_>) {
    me.clear([SIZE, TIMER, CYCLE, PHASE]);
    let (mut y, mut wrapped) = (me[Y], false);
    for segment in 0..SEGMENTS {
        // A segment that wraps past the top lifts the next by one more pixel.
        (y, wrapped) = y.overflowing_sub(BLOCK + u8::from(wrapped));
        me[SEGMENT_Y.at(segment)] = y;
        me[SEGMENT_X.at(segment)] = me[X];
    }
}

pub(crate) fn snake(me: &mut Actor<'_>) {
    match me[PHASE] {
        0x80.. if me[TIMER] == 0 => stretch_out(me),
        0x80.. => turn_to_stone(me),
        3 if me[CYCLE] != 0 => nod(me),
        _ => sway(me),
    }
}

/// Original: bank 14, `$9A3C`.
fn sway(me: &mut Actor<'_>) {
    me[PHASE] %= 4;
    let (order, step) =
        if matches!(me[PHASE], 0 | 3) { (SNAKE_SWAY_RIGHT, 1) } else { (SNAKE_SWAY_LEFT, 255) };
    // QUIRK(snake_writes_block_properties): "no segment" becomes segment 255.
    let segment = me.look_up(order, me[TIMER] / 8 % 8).wrapping_sub(1);
    me.add(SEGMENT_X.at(segment), step);
    if me.tick(TIMER) >= 64 {
        let near = me[X].abs_diff(me[HERO_X]) < 64;
        me.next_phase(if near { 8 } else { 0 });
        me[CYCLE] = u8::from(near);
        if near {
            me[MEMO] = 0;
        }
    }
}

/// Original: bank 14, `$994A`.
fn nod(me: &mut Actor<'_>) {
    let resting = me[MEMO] & 1 != 0;
    if !resting {
        let down: u8 = if me[MEMO] & 2 == 0 { 1 } else { 255 };
        me.add(SEGMENT_X.at(HEAD), down.wrapping_neg());
        me.add(SEGMENT_Y.at(HEAD), down);
    }
    if me.runs_out(TIMER) {
        me[TIMER] = if resting { 8 } else { 60 };
        me.tick(MEMO);
    }
}

/// Original: bank 14, `$99F3`.
fn stretch_out(me: &mut Actor<'_>) {
    let mut straight = true;
    for segment in 0..SEGMENTS {
        if me[SEGMENT_X.at(segment)] <= me[X].wrapping_add(BLOCK * (segment + 1) - 1) {
            me.tick(SEGMENT_X.at(segment));
            straight = false;
        }
    }
    if straight {
        me[TIMER] = 1;
        me[MEMO] = 0;
    }
}

/// Original: bank 14, `$9996`.
fn turn_to_stone(me: &mut Actor<'_>) {
    let age = me[MEMO];
    if age.is_multiple_of(16) {
        let segment = (age / 16 % 4).wrapping_sub(1);
        let place = match age {
            0 => place_at(me[X], me[Y]),
            _ => place_at(me[SEGMENT_X.at(segment)], me[SEGMENT_Y.at(segment)]),
        };
        me[BLOCKS.at(place)] = me.look_up(SNAKE_BLOCKS, me[AREA]);
    }
    if me.tick(MEMO) >= 64 {
        me.remove();
    }
}
