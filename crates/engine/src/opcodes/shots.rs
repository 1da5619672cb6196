//! Shots, minions and prizes that are thrown, and their flight.

use super::control::{FINISHED_WAIT, be_born, bring_forth};
use super::fight::starts_dying;
use super::motion::*;
use super::moves::{leap_on, start_move};
use super::prelude::*;

/// How a prize is tossed: 2.5 pixels a frame up, and an eighth of one for gravity.
const TOSS: u8 = 0xD8;
const PRIZES_GRAVITY: u8 = 32;

const FRAMES_TO_HOME: Column = CYCLE;
const SHOT_SPEED: Column = FRAMES_LEFT;
/// No spell pushes a shot.
const SHOT_BOTTOM: Column = PUSH_FRAMES;

#[allow(clippy::too_many_arguments)]
pub fn launch(
    me: &mut Actor<'_>,
    kind: u8,
    across: u8,
    down: u8,
    speed: u8,
    speed_y: u8,
    gravity: u8,
    aim: u8,
    homing: u8,
) {
    let slot = bring_forth(me, kind, across, down);
    if slot != NONE {
        set_off(&mut me.other(slot), speed, speed_y, gravity, homing);
        fly_or_leap(&mut me.other(slot));
        if aim != 0 {
            take_aim(&mut me.other(slot));
        }
    }
}

pub fn drop_prize(me: &mut Actor<'_>, kind: u8, across: u8, down: u8, worth: u8) {
    let slot = bring_forth(me, kind, across, down);
    if slot != NONE {
        toss(&mut me.other(slot), worth);
    }
}

fn toss(me: &mut Actor<'_>, worth: u8) {
    set_off(me, 0, TOSS, PRIZES_GRAVITY, 0);
    start_move(me, DROP);
    me[VALUE] = worth;
    // As the game does. Its table has bread twice as tall as it is.
    if category_of(me) == Category::Reward as u8 {
        me[SIZE] = 0;
    }
}

/// Once it has landed it waits for ever, so that its script never starts.
pub fn fall_on(me: &mut Actor<'_>) {
    leap_on(me);
    if me[BEHAVIOUR] == FINISHED_WAIT {
        me[BEHAVIOUR] = FINISHED_WAIT & 0x7F;
        me[FRAMES_LEFT] = 0;
    }
}

fn set_off(me: &mut Actor<'_>, speed: u8, speed_y: u8, gravity: u8, homing: u8) {
    be_born(me);
    me[LAST_HEALTH] = me[HEALTH];
    // Some shots take their pose from it.
    me[MEMO] = 0;
    me[GRAVITY] = gravity;
    me[FRAMES_TO_HOME] = homing;
    me[SHOT_SPEED] = speed;
    me.set_pair(SPEED_X, SPEED_X_FRACTION, signed(velocity_of(speed), !me.is(FACES_RIGHT)));
    me.set_pair(SPEED_Y, SPEED_Y_FRACTION, velocity_of(speed_y));
}

/// A shot flies, and any other kind leaps. Its script waits for that.
fn fly_or_leap(me: &mut Actor<'_>) {
    let opcode = if category_of(me) == Category::Shot as u8 { LAUNCH } else { LEAP };
    if opcode == LAUNCH && me[GRAVITY] != 0 {
        me[SHOT_BOTTOM] = bottom_of(me);
    }
    start_move(me, opcode);
}

fn take_aim(me: &mut Actor<'_>) {
    let down = me.pair(SPEED_Y, SPEED_Y_FRACTION);
    if me[GRAVITY] != 0 && down >= NEGATIVE {
        // A lob is over him when it is back at this height.
        let frames = (down.wrapping_neg() << 1) / u16::from(me[GRAVITY]) + 1;
        let mut across = (u16::from(apart(me[X], me[HERO_X])) << 8) / frames;
        if across > u16::from(me[SHOT_SPEED]) << 4 {
            across = u16::from(me[SHOT_SPEED]) << 4;
        }
        me.set_pair(SPEED_X, SPEED_X_FRACTION, signed(across, me[HERO_X] < me[X]));
    } else {
        let y = me[HERO_Y].wrapping_add(8);
        let frames = frames_to(me, me[HERO_X], y, me[SHOT_SPEED]);
        // At point-blank range there is no direction to find.
        if frames < 4 {
            return;
        }
        me.set_pair(SPEED_X, SPEED_X_FRACTION, velocity_to(me[X], me[HERO_X], frames));
        me.set_pair(SPEED_Y, SPEED_Y_FRACTION, velocity_to(me[Y], y, frames).wrapping_add(down));
    }
    face_hero(me);
}

pub fn fly_on(me: &mut Actor<'_>) {
    if me[FRAMES_TO_HOME] != 0 {
        me[FRAMES_TO_HOME] -= 1;
        steer(me, me[HERO_X], me[SHOT_SPEED]);
    }
    if me[GRAVITY] != 0 {
        be_pulled(me);
    }
    drift(me);
    if me[X] >= OFF_SIDE {
        me[ID] = NONE;
    } else if me[Y] >= BELOW_SCREEN {
        if me[Y] < ABOVE_SCREEN || me[GRAVITY] == 0 {
            me[ID] = NONE;
        }
    } else if me[GRAVITY] != 0 && me[SPEED_Y] < 0x80 {
        let place = me[Y].wrapping_add(me[SHOT_BOTTOM]) & 0xF0 | (me[X] + 4) >> 4;
        if is_solid_block(me, me[BLOCKS.at(place)]) {
            // What it leaves then stands on the floor.
            me[Y] = (place & 0xF0).wrapping_sub(me[SHOT_BOTTOM]);
            if !starts_dying(me) {
                me[ID] = NONE;
            }
        }
    }
}
