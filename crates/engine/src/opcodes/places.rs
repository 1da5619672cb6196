//! Opcodes that put a sprite somewhere at once.

use super::fight::id_of;
use super::motion::{PIT, moved, unsigned};
use super::prelude::*;
use super::senses::roll;

/// The last x at which a small sprite is all on the screen.
const RIGHTMOST: u8 = 0xE0;

pub fn move_to(me: &mut Actor<'_>, x: u8, y: u8) {
    me[X] = x;
    me[Y] = y;
}

pub fn move_beside_hero(me: &mut Actor<'_>, ahead: u8, down: u8) {
    let across = if me.is(HERO_FACES_RIGHT) { ahead } else { ahead.wrapping_neg() };
    let x = me[HERO_X].wrapping_add(across);
    let has_wrapped = (x < me[HERO_X]) != (across >= 0x80);
    me[X] = if has_wrapped || x > RIGHTMOST { me[HERO_X].wrapping_sub(across) } else { x };
    me[Y] = me[HERO_Y].wrapping_add(down);
}

pub fn move_beside(me: &mut Actor<'_>, kind: u8, ahead: u8, down: u8) {
    let slot = slot_of_other(me, kind);
    if slot != NONE {
        let faces_right = is_facing_right(&mut me.other(slot));
        me.put(FACES_RIGHT, faces_right);
        let width = width_of(me);
        let mut across = ahead;
        if !faces_right {
            across = width_of(&mut me.other(slot)).wrapping_sub(width).wrapping_sub(ahead);
        }
        let x = x_of(&mut me.other(slot));
        me[X] = moved(x, unsigned(across), across >= 0x80, !width);
        let y = y_of(&mut me.other(slot));
        me[Y] = moved(y, unsigned(down), down >= 0x80, NONE);
    }
}

/// That of a sprite of this kind, or `NONE`.
pub fn slot_of_other(me: &mut Actor<'_>, kind: u8) -> u8 {
    for slot in 0..8u8 {
        if slot != me.slot.number() && id_of(&mut me.other(slot)) == kind {
            return slot;
        }
    }
    NONE
}

fn is_facing_right(me: &mut Actor<'_>) -> bool {
    me.is(FACES_RIGHT)
}

pub fn x_of(me: &mut Actor<'_>) -> u8 {
    me[X]
}

pub fn y_of(me: &mut Actor<'_>) -> u8 {
    me[Y]
}

pub fn scatter(me: &mut Actor<'_>, across: u8, down: u8) {
    if across != 0 {
        let last = !width_of(me);
        me[X] = scattered(me, me[X], across, last);
    }
    if down != 0 {
        let last = (PIT - 1).wrapping_sub(height_of(me));
        me[Y] = scattered(me, me[Y], down, last);
    }
}

/// Every place in reach from 0 to `last` is as likely as another.
fn scattered(me: &mut Actor<'_>, start: u8, most: u8, last: u8) -> u8 {
    let high = moved(start, most, false, last);
    let mut low = moved(start, most, true, 0);
    if low > high {
        low = high;
    }
    let luck = u16::from(roll(me));
    low + ((luck * (u16::from(high - low) + 1)) >> 8) as u8
}
