//! The arithmetic of places and velocities, which moves and shots share.
//!
//! Operands give speeds in 1/16 pixel a frame. Velocities are in 1/256 pixel a frame, as two's
//! complement.

use super::prelude::*;

pub const NEGATIVE: u16 = 0x8000;
/// Less than a block, so that nothing falls through a floor.
const FASTEST_FALL: u16 = 0x0F00;
pub const OFF_SIDE: u8 = 0xF0;
/// From this y on, a sprite is in a pit.
pub const PIT: u8 = 0xC0;
pub const BELOW_SCREEN: u8 = 0xD0;
/// From this y on, it is above the screen, beside the status bar.
pub const ABOVE_SCREEN: u8 = 0xE0;

pub const GRAVITY: Column = TIMER;

pub fn signed(amount: u16, is_negative: bool) -> u16 {
    if is_negative { amount.wrapping_neg() } else { amount }
}

pub fn magnitude(velocity: u16) -> u16 {
    if velocity >= NEGATIVE { velocity.wrapping_neg() } else { velocity }
}

pub fn velocity_of(speed: u8) -> u16 {
    if speed >= 0x80 { u16::from(speed) << 4 | 0xF000 } else { u16::from(speed) << 4 }
}

/// Of a signed byte.
pub fn unsigned(amount: u8) -> u8 {
    if amount >= 0x80 { amount.wrapping_neg() } else { amount }
}

pub fn apart(one: u8, other: u8) -> u8 {
    if one < other { other - one } else { one - other }
}

/// Stops at 0 and at `last`.
pub fn moved(start: u8, pixels: u8, is_back: bool, last: u8) -> u8 {
    if is_back {
        return if pixels > start { 0 } else { start - pixels };
    }
    if u16::from(start) + u16::from(pixels) > u16::from(last) { last } else { start + pixels }
}

/// How long a straight flight takes. Its length is within 3% of the true one.
pub fn frames_to(me: &mut Actor<'_>, x: u8, y: u8, speed: u8) -> u16 {
    let mut long = apart(me[X], x);
    let mut short = apart(me[Y], y);
    if long < short {
        short = long;
        long = apart(me[Y], y);
    }
    let mut length = u16::from(long - (long >> 3)) + u16::from(short >> 1);
    if length < u16::from(long) {
        length = u16::from(long);
    }
    if length == 0 || speed == 0 {
        return 1;
    }
    ((length << 4) - 1) / u16::from(speed) + 1
}

pub fn velocity_to(start: u8, goal: u8, frames: u16) -> u16 {
    signed((u16::from(apart(start, goal)) << 8) / frames, goal < start)
}

pub fn drift(me: &mut Actor<'_>) {
    let x = me.pair(X, X_FRACTION).wrapping_add(me.pair(SPEED_X, SPEED_X_FRACTION));
    me.set_pair(X, X_FRACTION, x);
    let y = me.pair(Y, Y_FRACTION).wrapping_add(me.pair(SPEED_Y, SPEED_Y_FRACTION));
    me.set_pair(Y, Y_FRACTION, y);
}

/// A knock-back may have taken it off its course.
pub fn drift_on_screen(me: &mut Actor<'_>) {
    let x = me[X];
    let y = me[Y];
    drift(me);
    if me[X] > OFF_SIDE && x <= OFF_SIDE {
        me[X] = x;
    }
    if me[Y] >= BELOW_SCREEN && y < BELOW_SCREEN {
        me[Y] = y;
    }
}

/// Takes about half a second from rest to its full speed.
fn steered(velocity: u16, speed: u8, is_back: bool) -> u16 {
    let mut forward = signed(velocity, is_back).wrapping_add(u16::from((speed >> 1) + 1));
    let full = u16::from(speed) << 4;
    if forward < NEGATIVE && forward > full {
        forward = full;
    }
    signed(forward, is_back)
}

pub fn steer(me: &mut Actor<'_>, x: u8, speed: u8) {
    let across = steered(me.pair(SPEED_X, SPEED_X_FRACTION), speed, x < me[X]);
    me.set_pair(SPEED_X, SPEED_X_FRACTION, across);
    let is_below = me[HERO_Y].wrapping_add(8) < me[Y] && me[Y] < ABOVE_SCREEN;
    let down = steered(me.pair(SPEED_Y, SPEED_Y_FRACTION), speed, is_below);
    me.set_pair(SPEED_Y, SPEED_Y_FRACTION, down);
    me.put(FACES_RIGHT, across < NEGATIVE);
}

pub fn be_pulled(me: &mut Actor<'_>) {
    let down = me.pair(SPEED_Y, SPEED_Y_FRACTION).wrapping_add(u16::from(me[GRAVITY]));
    if down >= NEGATIVE || down <= FASTEST_FALL {
        me.set_pair(SPEED_Y, SPEED_Y_FRACTION, down);
    }
}
