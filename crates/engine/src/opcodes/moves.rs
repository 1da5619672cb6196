//! Moves, which take time as a behaviour does. A move keeps its opcode as the behaviour.

use super::control::FINISHED_WAIT;
use super::motion::*;
use super::places::{slot_of_other, x_of, y_of};
use super::prelude::*;
use super::shots::{fall_on, fly_on};

const USUAL_GRAVITY: u8 = 64;
/// A quarter of a turn in 64 steps, times 255.
const SINES: [u8; 65] = [
    0, 6, 13, 19, 25, 31, 37, 44, 50, 56, 62, 68, 74, 80, 86, 92, 98, 103, 109, 115, 120, 126, 131,
    136, 142, 147, 152, 157, 162, 167, 171, 176, 180, 185, 189, 193, 197, 201, 205, 208, 212, 215,
    219, 222, 225, 228, 231, 233, 236, 238, 240, 242, 244, 246, 247, 249, 250, 251, 252, 253, 254,
    254, 255, 255, 255,
];

const GOAL_X: Column = TIMER;
const GOAL_Y: Column = CYCLE;
const CHASE_SPEED: Column = TIMER;
const HALF_WIDTH: Column = CYCLE;
const START_X: Column = SPEED_X;
const START_Y: Column = SPEED_Y;
const RADIUS: Column = SPEED_X_FRACTION;
const STARTS_LEFT: Column = SPEED_Y_FRACTION;

/// One frame of the move that it is in, if any.
pub fn move_on(me: &mut Actor<'_>) {
    let opcode = me[BEHAVIOUR] & 0x7F;
    if me.has(LAUNCH) && opcode == LAUNCH {
        fly_on(me);
    } else if (me.has(LEAP) || me.has(LAUNCH)) && opcode == LEAP {
        leap_on(me);
    } else if me.has(DROP) && opcode == DROP {
        fall_on(me);
    } else if (me.has(FLY_TO) || me.has(DIVE)) && (opcode == FLY_TO || opcode == DIVE) {
        glide_on(me);
    } else if me.has(CHASE) && opcode == CHASE {
        chase_on(me);
    } else if me.has(CIRCLE) && opcode == CIRCLE {
        circle_on(me);
    }
}

pub fn start_move(me: &mut Actor<'_>, opcode: u8) {
    me[BEHAVIOUR] = opcode;
    me.put(STARTED, true);
    me.put(FLOATS, false);
    me[X_FRACTION] = 0x80;
    me[Y_FRACTION] = 0;
}

fn end_move(me: &mut Actor<'_>) {
    me[BEHAVIOUR] = FINISHED_WAIT;
    me.put(STARTED, false);
}

/// Picks a gravity near a quarter of a pixel with which whole frames rise by that height.
pub fn leap(me: &mut Actor<'_>, height: u8, distance: u8, aim: u8) {
    let mut rising: u8 = 1;
    let mut pulls: u16 = 1;
    while pulls < u16::from(height) << 2 {
        rising += 1;
        pulls += u16::from(rising);
    }
    me[GRAVITY] = ((u16::from(height) << 8) / pulls) as u8;
    if me[GRAVITY] == 0 {
        me[GRAVITY] = USUAL_GRAVITY;
    }
    let up = u16::from(me[GRAVITY]) * u16::from(rising + 1);
    me.set_pair(SPEED_Y, SPEED_Y_FRACTION, up.wrapping_neg());

    let mut pixels = unsigned(distance);
    let mut is_left = me.is(FACES_RIGHT) == (distance >= 0x80);
    if aim != 0 {
        let x = x_over_hero(me);
        face_hero(me);
        is_left = x < me[X];
        if distance == 0 || apart(x, me[X]) < pixels {
            pixels = apart(x, me[X]);
        }
    }
    let across = (u16::from(pixels) << 8) / u16::from((rising + 1) << 1);
    me.set_pair(SPEED_X, SPEED_X_FRACTION, signed(across, is_left));
    start_move(me, LEAP);
}

pub fn leap_on(me: &mut Actor<'_>) {
    let across = me.pair(SPEED_X, SPEED_X_FRACTION);
    let faces_right = me.is(FACES_RIGHT);
    me.put(FACES_RIGHT, across < NEGATIVE);
    let meets_wall = across != 0 && steps_into_wall(me, magnitude(across));
    me.put(FACES_RIGHT, faces_right);
    be_pulled(me);
    let down = me.pair(SPEED_Y, SPEED_Y_FRACTION);
    me.put(HEADS_DOWN, down < NEGATIVE);
    if climbs_into_wall(me, magnitude(down)) {
        if down >= NEGATIVE && me[GRAVITY] != 0 {
            me.set_pair(SPEED_Y, SPEED_Y_FRACTION, 0);
        } else {
            end_move(me);
        }
    } else if me[Y] >= PIT {
        me[ID] = NONE;
    } else if meets_wall && me[GRAVITY] == 0 {
        end_move(me);
    }
}

/// Where its middle would be over his, as far as the screen allows.
fn x_over_hero(me: &mut Actor<'_>) -> u8 {
    let width = width_of(me);
    let x = moved(moved(me[HERO_X], 7, false, 0xFF), width >> 1, true, 0);
    if x > !width { !width } else { x }
}

fn glide(me: &mut Actor<'_>, x: u8, y: u8, speed: u8) {
    let mut frames = frames_to(me, x, y, speed);
    if frames > 0xFF {
        frames = 0xFF;
    }
    me[FRAMES_LEFT] = frames as u8;
    me.set_pair(SPEED_X, SPEED_X_FRACTION, velocity_to(me[X], x, frames));
    me.set_pair(SPEED_Y, SPEED_Y_FRACTION, velocity_to(me[Y], y, frames));
    me[GOAL_X] = x;
    me[GOAL_Y] = y;
    if x != me[X] {
        me.put(FACES_RIGHT, x > me[X]);
    }
}

pub fn fly_to(me: &mut Actor<'_>, x: u8, y: u8, speed: u8) {
    glide(me, x, y, speed);
    start_move(me, FLY_TO);
}

pub fn dive(me: &mut Actor<'_>, speed: u8, kind: u8) {
    let mut x = me[X];
    let mut y = me[Y];
    if kind == 0 {
        x = x_over_hero(me);
        y = moved(moved(me[HERO_Y], 31, false, 0xFF), height_of(me), true, 0);
    } else {
        let slot = slot_of_other(me, kind);
        if slot != NONE {
            x = x_of(&mut me.other(slot));
            y = y_of(&mut me.other(slot));
        }
    }
    glide(me, x, y, speed);
    start_move(me, DIVE);
}

fn glide_on(me: &mut Actor<'_>) {
    drift_on_screen(me);
    me[FRAMES_LEFT] = me[FRAMES_LEFT].wrapping_sub(1);
    if me[FRAMES_LEFT] == 0 {
        me[X] = me[GOAL_X];
        me[Y] = me[GOAL_Y];
        end_move(me);
    }
}

pub fn chase(me: &mut Actor<'_>, frames: u8, speed: u8) {
    me[FRAMES_LEFT] = frames;
    me[CHASE_SPEED] = speed;
    me[HALF_WIDTH] = width_of(me) >> 1;
    me.set_pair(SPEED_X, SPEED_X_FRACTION, 0);
    me.set_pair(SPEED_Y, SPEED_Y_FRACTION, 0);
    start_move(me, CHASE);
}

fn chase_on(me: &mut Actor<'_>) {
    let x = moved(me[HERO_X].wrapping_add(7), me[HALF_WIDTH], true, 0);
    steer(me, x, me[CHASE_SPEED]);
    drift_on_screen(me);
    if me[FRAMES_LEFT] != 0 {
        me[FRAMES_LEFT] -= 1;
        if me[FRAMES_LEFT] == 0 {
            end_move(me);
        }
    }
}

pub fn circle(me: &mut Actor<'_>, radius: u8, frames: u8) {
    me[START_X] = me[X];
    me[START_Y] = me[Y];
    me[RADIUS] = radius;
    me[STARTS_LEFT] = if me.is(FACES_RIGHT) { 0 } else { 0x80 };
    me[FRAMES_LEFT] = if frames == 0 { 1 } else { frames };
    // The angle of one frame, in 1/65536 turn.
    me.set_pair(CYCLE, TIMER, 0xFFFF / u16::from(me[FRAMES_LEFT]));
    start_move(me, CIRCLE);
}

/// The sine of an angle in 1/256 turn, without its sign, times a radius.
fn swing(radius: u8, angle: u8) -> u8 {
    let sine = SINES[usize::from(64 - apart(angle & 0x7F, 64))];
    ((u16::from(radius) * u16::from(sine) + 128) >> 8) as u8
}

fn circle_on(me: &mut Actor<'_>) {
    me[FRAMES_LEFT] = me[FRAMES_LEFT].wrapping_sub(1);
    let to_go = me.pair(CYCLE, TIMER).wrapping_mul(u16::from(me[FRAMES_LEFT]));
    let angle = (to_go.wrapping_neg() >> 8) as u8;
    let radius = unsigned(me[RADIUS]);
    let is_left = angle ^ me[STARTS_LEFT] >= 0x80;
    me[X] = moved(me[START_X], swing(radius, angle), is_left, OFF_SIDE);
    let cosine = swing(radius, angle.wrapping_add(64));
    let is_far_half = angle.wrapping_add(64) >= 0x80;
    let away = if is_far_half { radius.wrapping_add(cosine) } else { radius.wrapping_sub(cosine) };
    me[Y] = moved(me[START_Y], away, me[RADIUS] >= 0x80, PIT);
    if me[FRAMES_LEFT] == 0 {
        end_move(me);
    }
}
