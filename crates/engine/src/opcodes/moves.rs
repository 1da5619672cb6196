//! Moves, and the flight of what is shot with a speed.
//!
//! A move keeps its opcode as the behaviour. Operands give speeds in 1/16 pixel a frame. Velocities
//! are in 1/256 pixel a frame, as two's complement.

use super::control::{FINISHED_WAIT, be_born, bring_forth};
use super::fight::{id_of, starts_dying};
use super::prelude::*;
use super::senses::roll;

const NEGATIVE: u16 = 0x8000;
/// Less than a block, so that nothing falls through a floor.
const FASTEST_FALL: u16 = 0x0F00;
/// The last x at which a small sprite is all on the screen.
const RIGHTMOST: u8 = 0xE0;
const OFF_SIDE: u8 = 0xF0;
/// From this y on, a sprite is in a pit.
const PIT: u8 = 0xC0;
const BELOW_SCREEN: u8 = 0xD0;
/// From this y on, it is above the screen, beside the status bar.
const ABOVE_SCREEN: u8 = 0xE0;
/// Two categories.
const REWARD: u8 = 1;
const SHOT: u8 = 6;
/// How a prize is tossed: 2.5 pixels a frame up, and an eighth of one for gravity.
const TOSS: u8 = 0xD8;
const PRIZES_GRAVITY: u8 = 32;
const USUAL_GRAVITY: u8 = 64;
/// A quarter of a turn in 64 steps, times 255.
const SINES: [u8; 65] = [
    0, 6, 13, 19, 25, 31, 37, 44, 50, 56, 62, 68, 74, 80, 86, 92, 98, 103, 109, 115, 120, 126, 131,
    136, 142, 147, 152, 157, 162, 167, 171, 176, 180, 185, 189, 193, 197, 201, 205, 208, 212, 215,
    219, 222, 225, 228, 231, 233, 236, 238, 240, 242, 244, 246, 247, 249, 250, 251, 252, 253, 254,
    254, 255, 255, 255,
];

const GRAVITY: Column = TIMER;
const FRAMES_TO_HOME: Column = CYCLE;
const SHOT_SPEED: Column = FRAMES_LEFT;
/// No spell pushes a shot.
const SHOT_BOTTOM: Column = PUSH_FRAMES;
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

fn start_move(me: &mut Actor<'_>, opcode: u8) {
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

fn signed(amount: u16, is_negative: bool) -> u16 {
    if is_negative { amount.wrapping_neg() } else { amount }
}

fn magnitude(velocity: u16) -> u16 {
    if velocity >= NEGATIVE { velocity.wrapping_neg() } else { velocity }
}

fn velocity_of(speed: u8) -> u16 {
    if speed >= 0x80 { u16::from(speed) << 4 | 0xF000 } else { u16::from(speed) << 4 }
}

/// Of a signed byte.
pub fn unsigned(amount: u8) -> u8 {
    if amount >= 0x80 { amount.wrapping_neg() } else { amount }
}

fn apart(one: u8, other: u8) -> u8 {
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
fn frames_to(me: &mut Actor<'_>, x: u8, y: u8, speed: u8) -> u16 {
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

fn velocity_to(start: u8, goal: u8, frames: u16) -> u16 {
    signed((u16::from(apart(start, goal)) << 8) / frames, goal < start)
}

fn drift(me: &mut Actor<'_>) {
    let x = me.pair(X, X_FRACTION).wrapping_add(me.pair(SPEED_X, SPEED_X_FRACTION));
    me.set_pair(X, X_FRACTION, x);
    let y = me.pair(Y, Y_FRACTION).wrapping_add(me.pair(SPEED_Y, SPEED_Y_FRACTION));
    me.set_pair(Y, Y_FRACTION, y);
}

/// A knock-back may have taken it off its course.
fn drift_on_screen(me: &mut Actor<'_>) {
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

fn steer(me: &mut Actor<'_>, x: u8, speed: u8) {
    let across = steered(me.pair(SPEED_X, SPEED_X_FRACTION), speed, x < me[X]);
    me.set_pair(SPEED_X, SPEED_X_FRACTION, across);
    let is_below = me[HERO_Y].wrapping_add(8) < me[Y] && me[Y] < ABOVE_SCREEN;
    let down = steered(me.pair(SPEED_Y, SPEED_Y_FRACTION), speed, is_below);
    me.set_pair(SPEED_Y, SPEED_Y_FRACTION, down);
    me.put(FACES_RIGHT, across < NEGATIVE);
}

fn be_pulled(me: &mut Actor<'_>) {
    let down = me.pair(SPEED_Y, SPEED_Y_FRACTION).wrapping_add(u16::from(me[GRAVITY]));
    if down >= NEGATIVE || down <= FASTEST_FALL {
        me.set_pair(SPEED_Y, SPEED_Y_FRACTION, down);
    }
}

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
fn slot_of_other(me: &mut Actor<'_>, kind: u8) -> u8 {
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

fn x_of(me: &mut Actor<'_>) -> u8 {
    me[X]
}

fn y_of(me: &mut Actor<'_>) -> u8 {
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

fn leap_on(me: &mut Actor<'_>) {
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
        if aim != 0 {
            take_aim(&mut me.other(slot));
        }
    }
}

pub fn drop_prize(me: &mut Actor<'_>, kind: u8, across: u8, down: u8, worth: u8) {
    let slot = spawn_beside(me, kind, across, down);
    if slot != NONE {
        toss(&mut me.other(slot), worth);
    }
}

fn toss(me: &mut Actor<'_>, worth: u8) {
    set_off(me, 0, TOSS, PRIZES_GRAVITY, 0);
    me[BEHAVIOUR] = DROP;
    me[VALUE] = worth;
    // As the game does. Its table has bread twice as tall as it is.
    if category_of(me) == REWARD {
        me[SIZE] = 0;
    }
}

/// Once it has landed it waits for ever, so that its script never starts.
fn fall_on(me: &mut Actor<'_>) {
    leap_on(me);
    if me[BEHAVIOUR] == FINISHED_WAIT {
        me[BEHAVIOUR] = FINISHED_WAIT & 0x7F;
        me[FRAMES_LEFT] = 0;
    }
}

/// A shot flies, and any other kind leaps. Its script waits for that.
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
    let opcode = if category_of(me) == SHOT { LAUNCH } else { LEAP };
    if opcode == LAUNCH && gravity != 0 {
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

fn fly_on(me: &mut Actor<'_>) {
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
