//! The snake boss, which the game never places: `Behavior_Unused_06`. Its segments lie outside the
//! slots, so all snakes on a screen share them.

use super::prelude::*;
use crate::blocks::{BLOCK, place_at};
use crate::fault::Cause;
use crate::oam::{Cover, DrawTarget, flip_for};
use crate::sprite::drawing::Put;

tunables! {
    OWNER "snake" [0x06]
    "The unused snake boss: sways three segments, and nods when the hero is within 64 pixels. From phase 128 it stretches out and turns into blocks.";
    SWAY_FRAMES: frames(0x9A6B) = 64, "How long each of its four sways lasts.";
    RANGE: pixels(0x9AAD) = 64, "It nods when its x is nearer than this to the hero's.";
    NOD_FRAMES: countdown(0x998C) & FIRST_NOD_FRAMES: countdown(0x9ABB) = 8, "How long its head moves down, and up.";
    REST_FRAMES: countdown(0x997B) & REST_FRAMES_UP: countdown(0x9967) = 60, "How long its head then rests.";
}

/// The only behaviour that its opcode initialises, by calling `uncoil`.
pub(crate) const BEHAVIOUR_ID: u8 = 0x06;
const SEGMENTS: u8 = 3;
const HEAD: u8 = 2;

/// 1 if the hero was near as the last sway ended.
const ALERT: Column = CYCLE;
/// Counts a nod's stages: down, rest, up, rest.
const NOD_STAGE: Column = MEMO;
const IS_STRAIGHT: Column = TIMER;
const STONE_AGE: Column = MEMO;
const LAST_SWAY: u8 = 3;
const DYING: u8 = 0x80;

/// Stands the segments on top of one another.
///
/// Original: bank 14, `$9917`.
pub(crate) fn uncoil(me: &mut Actor<'_>) {
    me.clear([SIZE, TIMER, ALERT, PHASE]);
    let (mut y, mut wrapped) = (me[Y], false);
    for segment in 0..SEGMENTS {
        // A segment that wraps past the top lifts the next by one more pixel.
        (y, wrapped) = y.overflowing_sub(BLOCK + u8::from(wrapped));
        me[SEGMENT_Y.at(segment)] = y;
        me[SEGMENT_X.at(segment)] = me[X];
    }
}

pub(crate) fn act(me: &mut Actor<'_>) {
    match me[PHASE] {
        DYING.. if me[IS_STRAIGHT] == 0 => stretch_out(me),
        DYING.. => turn_to_stone(me),
        LAST_SWAY if me[ALERT] != 0 => nod(me),
        _ => sway(me),
    }
}

/// Original: bank 14, `$9A3C`.
fn sway(me: &mut Actor<'_>) {
    me[PHASE] %= 4;
    let (order, step) = if matches!(me[PHASE], 0 | LAST_SWAY) {
        (SNAKE_SWAY_RIGHT, 1)
    } else {
        (SNAKE_SWAY_LEFT, 255)
    };
    // QUIRK(snake_writes_block_properties): "no segment" becomes segment 255.
    let segment = me.look_up(order, me[TIMER] / 8 % 8).wrapping_sub(1);
    me.add(SEGMENT_X.at(segment), step);
    if me.tick(TIMER) >= me[SWAY_FRAMES] {
        let near = me[X].abs_diff(me[HERO_X]) < me[RANGE];
        me.next_phase(if near { me[FIRST_NOD_FRAMES] } else { 0 });
        me[ALERT] = u8::from(near);
        if near {
            me[NOD_STAGE] = 0;
        }
    }
}

/// Original: bank 14, `$994A`.
fn nod(me: &mut Actor<'_>) {
    let (down, next): (u8, _) = match me[NOD_STAGE] % 4 {
        0 => (1, REST_FRAMES),
        2 => (255, REST_FRAMES_UP),
        _resting => (0, NOD_FRAMES),
    };
    me.add(SEGMENT_X.at(HEAD), down.wrapping_neg());
    me.add(SEGMENT_Y.at(HEAD), down);
    if me.runs_out(TIMER) {
        me[TIMER] = me[next];
        me.tick(NOD_STAGE);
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
        me[IS_STRAIGHT] = 1;
        me[STONE_AGE] = 0;
    }
}

/// Original: bank 14, `$9996`.
fn turn_to_stone(me: &mut Actor<'_>) {
    let age = me[STONE_AGE];
    if age.is_multiple_of(16) {
        let segment = (age / 16 % 4).wrapping_sub(1);
        let place = match age {
            0 => place_at(me[X], me[Y]),
            _ => place_at(me[SEGMENT_X.at(segment)], me[SEGMENT_Y.at(segment)]),
        };
        me[BLOCKS.at(place)] = me.look_up(SNAKE_BLOCKS, me[AREA]);
    }
    if me.tick(STONE_AGE) >= 64 {
        me.remove();
    }
}

pub(crate) fn pieces(me: &mut Actor<'_>, target: DrawTarget, put: Put<'_>) -> Result<(), Cause> {
    const JOINT: u8 = 4;

    me[FLIP] = flip_for(me.is(FACES_RIGHT));
    put(me, JOINT, target)?;
    let head = if me[ALERT] == 0 { 2 } else { 0 } + me.alternate(8);
    for (segment, pose) in (0..).zip([JOINT, JOINT, head]) {
        let (x, y) = (me[SEGMENT_X.at(segment)], me[SEGMENT_Y.at(segment)]);
        put(me, pose, DrawTarget { x, y, cover: Cover::NONE, ..target })?;
    }
    Ok(())
}
