//! Picks each sprite's pose and draws it.

use super::Actor;
use crate::data::sprite_ids::TAMAZUTSU;
use crate::fault::Cause;
use crate::oam::{self, Cover, DrawTarget, MIRRORED, flip_for};
use crate::opcodes::animation::animated_pose;
use crate::ram::layout::*;

/// Receives each pose of a sprite, with `FLIP` set for it.
pub(crate) type Put<'p> = &'p mut dyn FnMut(&mut Actor<'_>, u8, DrawTarget) -> Result<(), Cause>;

/// What an animation shows.
pub(crate) enum Look {
    /// `flip` stays in `FLIP` for the next drawing, even if there is no pose.
    Whole {
        flip: u8,
        pose: Option<u8>,
    },
    Pieces(fn(&mut Actor<'_>, DrawTarget, Put<'_>) -> Result<(), Cause>),
}

/// Original: bank 14, `$8BD2`.
#[inline]
pub(crate) fn draw(me: &mut Actor<'_>) -> Result<(), Cause> {
    show(me, draw_pose)
}

/// Gives each pose that the sprite shows to `put`.
#[inline(always)]
pub(crate) fn show(
    me: &mut Actor<'_>,
    mut put: impl FnMut(&mut Actor<'_>, u8, DrawTarget) -> Result<(), Cause>,
) -> Result<(), Cause> {
    let id = me[ID];
    let Some(&animation) = me.data.animations.get(usize::from(id)) else { return Ok(()) };
    let blinking = me[STUN] / 2 % 2 == 1;
    if me.is_active(PORTRAIT) || me.is(HIDDEN) && id != TAMAZUTSU || blinking {
        return Ok(());
    }
    let (x, y) = (me[X], me[Y]);
    let cover = if me.drawing { Cover::at(me.ram, x, y, me.is(FACES_RIGHT)) } else { Cover::NONE };
    let target = DrawTarget { x, y, first_tile: me[FIRST_TILE], cover };
    let look = match me.data.tables.steps_of(id) {
        Some(_) => own_look(me),
        None => animation.ok_or(Cause::UnknownSprite(id))?.look(me),
    };
    match look {
        Look::Whole { flip, pose } => {
            me[FLIP] = flip;
            pose.map_or(Ok(()), |pose| put(me, pose, target))
        }
        Look::Pieces(pieces) => pieces(me, target, &mut put),
    }
}

#[inline(never)]
fn own_look(me: &mut Actor<'_>) -> Look {
    let pose = animated_pose(me);
    me.faced(pose)
}

/// Original: bank 14, `$8C8E`.
#[inline]
fn draw_pose(me: &mut Actor<'_>, pose: u8, target: DrawTarget) -> Result<(), Cause> {
    let prepared = me.data.prepared(me[ID], pose)?;
    let first_tile = me.data.tables.shared_start(me[ID]).unwrap_or(target.first_tile);
    oam::draw_prepared(me, prepared, DrawTarget { first_tile, ..target });
    Ok(())
}

impl Look {
    #[inline]
    pub fn unmirrored(pose: u8) -> Look {
        Look::Whole { flip: 0, pose: Some(pose) }
    }

    #[inline]
    pub fn mirrored(pose: u8) -> Look {
        Look::Whole { flip: MIRRORED, pose: Some(pose) }
    }
}

impl Actor<'_> {
    /// 0 and 1 in turn, each for so many frames.
    #[inline]
    pub fn alternate(&self, frames: u8) -> u8 {
        self[ANIMATION_CLOCK] / frames % 2
    }

    /// 0 to 3 in turn, each for so many frames.
    #[inline]
    pub fn cycle(&self, frames: u8) -> u8 {
        self[ANIMATION_CLOCK] / frames % 4
    }

    /// A pose, mirrored to the way that the sprite faces.
    #[inline]
    pub fn faced(&self, pose: u8) -> Look {
        self.faced_if(true, pose)
    }

    #[inline]
    pub fn faced_if(&self, seen: bool, pose: u8) -> Look {
        Look::Whole { flip: flip_for(self.is(FACES_RIGHT)), pose: seen.then_some(pose) }
    }

    #[inline]
    pub fn as_last_drawn(&self, pose: u8) -> Look {
        // QUIRK(flip_is_inherited)
        Look::Whole { flip: self[FLIP], pose: Some(pose) }
    }

    #[inline]
    pub fn unseen(&self) -> Look {
        Look::Whole { flip: self[FLIP], pose: None }
    }
}
