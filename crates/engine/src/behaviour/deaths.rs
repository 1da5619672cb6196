//! What a killed sprite turns into. `MEMO` holds its id until it has left its drop.

use super::prelude::*;
use crate::fault::Cause;
use crate::oam::{Cover, DrawTarget};
use crate::sound::BLAST;
use crate::sprite::drawing::Put;

tunables! {
    MONSTER "monster-death" [0x07, 0x08]
    "A monster's death: after 8 frames it leaves the dead sprite's drop and vanishes.";
    FRAMES: frames(0xABE0) = 8, "How long it lasts.";
}

tunables! {
    BOSS "boss-death" [0x3E]
    "A boss's death: ten blasts of 8 frames around the spot. The second to fifth each leave the boss's drop.";
    BLAST_FRAMES: frames(0xAB7E) = 8, "How long each blast lasts.";
    BLASTS: number(0xAB88) = 10, "How many blasts there are.", 1..=11;
    DROP_COUNT: bound(0xABA9) = 4, "How many blasts, from the second on, leave the boss's drop.", 0..=10;
}

pub(crate) fn monster(me: &mut Actor<'_>) {
    if me.begin() {
        me[TIMER] = 0;
    }
    if me.tick(TIMER) >= me[FRAMES] {
        me.leave_drop();
        me.remove();
    }
}

pub(crate) fn boss(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([TIMER, PHASE]);
    }
    if me.tick(TIMER) < me[BLAST_FRAMES] {
        return;
    }
    let blast = me.tick(PHASE);
    if blast >= me[BLASTS] {
        return me.remove();
    }
    me.add(X, me.look_up(BLAST_STEPS_X, blast));
    me.add(Y, me.look_up(BLAST_STEPS_Y, blast));
    me[TIMER] = 0;
    me.play(BLAST);
    if blast < me[DROP_COUNT] {
        me.leave_drop();
    }
}

/// Draws a death's centre on every other frame, and returns the target for its pieces. That has no
/// cover, since only a sprite's first drawing goes behind foreground.
fn core(me: &mut Actor<'_>, target: DrawTarget, put: Put<'_>) -> Result<Option<DrawTarget>, Cause> {
    if me.alternate(1) != 0 {
        return Ok(None);
    }
    me[FLIP] = 0;
    let target = DrawTarget { first_tile: 0, ..target };
    put(me, 0, target)?;
    Ok(Some(DrawTarget { cover: Cover::NONE, ..target }))
}

/// How far the pieces have flown.
fn spread(me: &Actor<'_>) -> u8 {
    me[TIMER].wrapping_mul(4)
}

pub(crate) fn split(me: &mut Actor<'_>, target: DrawTarget, put: Put<'_>) -> Result<(), Cause> {
    let Some(target) = core(me, target, put)? else { return Ok(()) };
    let spread = spread(me);
    put(me, 1, DrawTarget { y: target.y.wrapping_sub(spread), ..target })?;
    put(me, 2, DrawTarget { y: target.y.wrapping_add(spread), ..target })
}

pub(crate) fn burst(me: &mut Actor<'_>, target: DrawTarget, put: Put<'_>) -> Result<(), Cause> {
    let Some(middle) = core(me, target, put)? else { return Ok(()) };
    let spread = spread(me);
    for spark in (0..4).rev() {
        // The game negates in two steps, and takes the second only for a negative result.
        let offset = if spark % 2 == 0 { !spread } else { spread };
        let offset = offset.wrapping_add(u8::from(offset >= 0x80));
        let mut target = middle;
        let along = if spark < 2 { &mut target.y } else { &mut target.x };
        *along = along.wrapping_add(offset);
        me[FLIP] = me.look_up(BURST_FLIPS, spark);
        let pose = me.look_up(BURST_POSES, spark);
        put(me, pose, target)?;
    }
    Ok(())
}
