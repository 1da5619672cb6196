//! Which of his eight poses the hero is in. His body and his gear each have their own tables.

use crate::blocks::is_aligned;
use crate::data::tables::{BODY_SWING_POSES, BODY_WALK_POSES, GEAR_SWING_POSES, GEAR_WALK_POSES};
use crate::data::{Table, Tables};
use crate::oam::flip_for;
use crate::ram::layout::*;
use crate::{Buttons, Ram};

const AIRBORNE_POSE: u8 = 3;
const CLIMBING_POSE: u8 = 7;

#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub number: u8,
    /// On a ladder, he is animated by mirroring one pose back and forth.
    climbing_flip: Option<u8>,
}

impl Pose {
    #[inline]
    pub fn apply_flip(self, ram: &mut Ram) {
        if let Some(flip) = self.climbing_flip {
            ram[FLIP] = flip;
        }
    }
}

/// Original: bank 15, `$ECAC`.
#[inline]
pub(super) fn of_body(ram: &Ram, tables: &Tables) -> Pose {
    pose(ram, tables, BODY_SWING_POSES, BODY_WALK_POSES)
}

/// Original: bank 14, `$B927`.
#[inline]
pub(crate) fn of_gear(ram: &Ram, tables: &Tables) -> Pose {
    pose(ram, tables, GEAR_SWING_POSES, GEAR_WALK_POSES)
}

#[inline]
fn pose(ram: &Ram, tables: &Tables, swing_poses: Table, walk_poses: Table) -> Pose {
    let jumping = ram.is(HERO_JUMPING);
    if is_climbing(ram) && !jumping {
        let flip = flip_for(ram[WALK_CLOCK] / 16 % 2 == 1);
        return Pose { number: CLIMBING_POSE, climbing_flip: Some(flip) };
    }
    let number = if ram.is(HERO_SWINGING) {
        tables.get(swing_poses, ram[SWING_PHASE])
    } else if jumping || ram.is(HERO_FLYING) && Buttons(ram[HELD]).any(Buttons::A) {
        AIRBORNE_POSE
    } else {
        tables.get(walk_poses, if ram.is(HERO_WALKING) { ram[WALK_CLOCK] / 8 % 4 } else { 0 })
    };
    Pose { number, climbing_flip: None }
}

/// Original: bank 15, `$ECF6`.
#[inline]
pub(super) fn is_climbing(ram: &Ram) -> bool {
    ram.is(HERO_AT_LADDER)
        && ram.is(HERO_HOLDS_LADDER)
        && (is_aligned(ram[HERO_X]) || !ram.is(HERO_FALLING))
}
