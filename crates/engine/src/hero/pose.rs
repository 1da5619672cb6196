//! Which of his eight poses the hero is in. His body and his gear each have their own tables.

use crate::blocks::is_aligned;
use crate::data::tables::{BODY_SWING_POSES, BODY_WALK_POSES, GEAR_SWING_POSES, GEAR_WALK_POSES};
use crate::data::{Table, Tables};
use crate::oam::flip_for;
use crate::ram::layout::*;
use crate::{Buttons, Ram};

const AIRBORNE_POSE: u8 = 3;
const CLIMBING_POSE: u8 = 7;

/// What the hero is doing, as far as it shows.
#[derive(Clone, Copy)]
pub(crate) enum Stance {
    Walking { step: u8 },
    Swinging { phase: u8 },
    Airborne,
    Climbing,
}

impl Stance {
    /// Original: bank 15, `$ECAC`, and bank 14, `$B927`.
    #[inline]
    pub fn of_hero(ram: &Ram) -> Stance {
        if climbing_flip(ram).is_some() {
            Stance::Climbing
        } else if ram.is(HERO_SWINGING) {
            Stance::Swinging { phase: ram[SWING_PHASE] }
        } else if ram.is(HERO_JUMPING) || ram.is(HERO_FLYING) && Buttons(ram[HELD]).any(Buttons::A)
        {
            Stance::Airborne
        } else {
            Stance::Walking { step: if ram.is(HERO_WALKING) { ram[WALK_CLOCK] / 8 % 4 } else { 0 } }
        }
    }

    #[inline]
    pub fn body_pose(self, tables: &Tables) -> u8 {
        self.pose(tables, BODY_WALK_POSES, BODY_SWING_POSES)
    }

    #[inline]
    pub fn gear_pose(self, tables: &Tables) -> u8 {
        self.pose(tables, GEAR_WALK_POSES, GEAR_SWING_POSES)
    }

    #[inline]
    fn pose(self, tables: &Tables, walk_poses: Table, swing_poses: Table) -> u8 {
        match self {
            Stance::Walking { step } => tables.get(walk_poses, step),
            Stance::Swinging { phase } => tables.get(swing_poses, phase),
            Stance::Airborne => AIRBORNE_POSE,
            Stance::Climbing => CLIMBING_POSE,
        }
    }
}

/// On a ladder, he is animated by mirroring one pose back and forth.
#[inline]
pub(crate) fn climbing_flip(ram: &Ram) -> Option<u8> {
    (is_climbing(ram) && !ram.is(HERO_JUMPING)).then(|| flip_for(ram[WALK_CLOCK] / 16 % 2 == 1))
}

/// Original: bank 15, `$ECF6`.
#[inline]
pub(super) fn is_climbing(ram: &Ram) -> bool {
    ram.is(HERO_AT_LADDER)
        && ram.is(HERO_HOLDS_LADDER)
        && (is_aligned(ram[HERO_X]) || !ram.is(HERO_FALLING))
}
