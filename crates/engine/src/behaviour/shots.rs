//! What monsters throw, fire and cast, and how it flies.

use super::prelude::*;
use crate::data::Table;
use crate::sprite::PIXEL;
use crate::tuning::operand::Operand;

tunables! {
    THROWN "thrown-shot" [0x1A, 0x25, 0x40, 0x41] "What Nash, Ishiisu, Execution Hood and Muppet throw.";
    THROWS: sprite(0xA0AE) = id::THROWN_SHOT, "What they throw. `throw_tile` must suit it.";
    THROW_X: offset(0xA0B6) = 4, "From the thrower's x to its own.";
    THROW_Y: offset(0xA0A9) = 12, "From the thrower's y to its own, but for Execution Hood.";
    THROW_TILE: number(0xA0C3) = 0, "Where its tiles start in tile memory.";
}

tunables! {
    BOSS "boss-shot" [0x0A, 0x0F] "What Ripasheiku and King Grieve fire.";
    FIRES: sprite(0xA0FC) = id::BOSS_SHOT, "What they fire. `fire_tile` must suit it.";
    FIRE_TILE: number(0xA115) = 0x80, "Where its tiles start in tile memory: 128 for sprite 10, and 0 for the other shots.";
}

tunables! {
    FIREBALL "fireball" [] "What `ACTION_CAST_MAGIC` casts. Its script moves it.";
    CASTS: sprite(0x9254) = id::FIREBALL, "What the action casts. `cast_tile` must suit it.";
    CAST_Y: offset(0x924F) = 8, "From the caster's y to its own.";
    CAST_TILE: number(0x9259) = 0, "Where its tiles start in tile memory.";
}

tunables! {
    STRAIGHT "straight-shot" [0x1B, 0x1C]
    "Flies the way it faces at 2 pixels a frame, through walls, and vanishes at the edge of the screen.";
    SPEED: speed(0xA0D9, 0xA0D4) = 2, "The speed of what is thrown, and of the bosses' shot.";
}

tunables! {
    AIMED "aimed-shot" [0x1D]
    "Flies the way it faces, at the slope towards the hero and 2 pixels a frame along the longer axis, and vanishes at a wall.";
    X_SPEED: doubled_speed(0x8367) = 2, "Its speed across, if the hero is further across than up or down.";
    Y_SPEED: doubled_speed(0x8393) = 2, "Its speed up or down otherwise. Neither changes its speed along the shorter axis.";
    POSE_FRAMES: every(0xA1A9) = 4, "How long each of its three poses lasts.";
}

impl Actor<'_> {
    /// Original: bank 14, `$A0A0`.
    pub fn throw(&mut self) {
        self.shoot(THROWS, self[THROW_X], self[THROW_Y], THROW_TILE);
    }

    /// Original: bank 14, `$A093`.
    pub fn throw_from_top(&mut self) {
        self.shoot(THROWS, self[THROW_X], 0, THROW_TILE);
    }

    /// `muzzle` has an x offset for each facing.
    ///
    /// Original: bank 14, `$A0F6`.
    pub fn fire(&mut self, muzzle: Table, y_offset: Operand) {
        self.shoot(FIRES, self.look_up(muzzle, self.is(FACES_RIGHT)), self[y_offset], FIRE_TILE);
    }

    /// Original: bank 14, `$9239`.
    pub fn cast_fireball(&mut self) {
        self.shoot(CASTS, 0, self[CAST_Y], CAST_TILE);
    }
}

pub(crate) fn straight(me: &mut Actor<'_>) {
    me.begin();
    if me.fly_across(SPEED).is_blocked() {
        me.remove();
    }
}

pub(crate) fn aimed(me: &mut Actor<'_>) {
    const POSE: Column = MEMO;
    const POSES: u8 = 3;

    if me.begin() {
        me[POSE] = 0;
        aim(me);
    }
    if me.step(me.pair(SPEED_X, SPEED_X_FRACTION)).is_blocked()
        || me.climb(me.pair(SPEED_Y, SPEED_Y_FRACTION)).is_blocked()
    {
        me.remove();
    } else if me.is_due(POSE_FRAMES, ANIMATION_CLOCK) && me.tick(POSE) >= POSES {
        me[POSE] = 0;
    }
}

/// Original: bank 14, `$8329`.
fn aim(me: &mut Actor<'_>) {
    me.head_for_hero();
    let (across, down) = (me.gap_to_hero(), me.height_from_hero());
    // QUIRK(point_blank_shot_divides_by_zero)
    let slope = |short: u8, long: u8| {
        (PIXEL * u16::from(short)).checked_div(long.into()).unwrap_or(u16::MAX)
    };
    let (x, y) = if down < across {
        (me.amount(X_SPEED), slope(down, across))
    } else {
        (slope(across, down), me.amount(Y_SPEED))
    };
    me.set_pair(SPEED_X, SPEED_X_FRACTION, x << 1);
    me.set_pair(SPEED_Y, SPEED_Y_FRACTION, y << 1);
}
