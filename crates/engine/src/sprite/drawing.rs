//! Picks each sprite's pose and draws it.

use super::Actor;
use crate::data::sprite_ids::TAMAZUTSU;
use crate::data::tables::*;
use crate::data::{Animation, Table};
use crate::fault::Cause;
use crate::oam::{self, Cover, MIRRORED, Spot, flip_for};
use crate::ram::layout::*;

/// Original: bank 14, `$8BD2`.
#[inline]
pub(super) fn draw(me: &mut Actor<'_>) -> Result<(), Cause> {
    show(me, draw_pose)
}

/// Receives each pose of a sprite, with `FLIP` set for it.
pub(crate) trait Put: FnMut(&mut Actor<'_>, u8, Spot) -> Result<(), Cause> {}
impl<F: FnMut(&mut Actor<'_>, u8, Spot) -> Result<(), Cause>> Put for F {}

#[inline]
pub(crate) fn show(me: &mut Actor<'_>, put: impl Put) -> Result<(), Cause> {
    let id = me[ID];
    let Some(&animation) = me.data.animations.get(usize::from(id)) else { return Ok(()) };
    let blinking = me[STUN] & 2 != 0;
    if me.is_active(PORTRAIT) || me.is(HIDDEN) && id != TAMAZUTSU || blinking {
        return Ok(());
    }
    let (x, y) = (me[X], me[Y]);
    let cover = if me.drawing { Cover::at(me.ram, x, y, me.is(FACES_RIGHT)) } else { Cover::NONE };
    let spot = Spot { x, y, first_tile: me[FIRST_TILE], cover };
    animate(me, animation.ok_or(Cause::UnknownSprite(id))?, spot, put)
}

#[inline]
fn animate(
    me: &mut Actor<'_>,
    animation: Animation,
    mut spot: Spot,
    mut put: impl Put,
) -> Result<(), Cause> {
    use Animation::*;

    let (clock, phase, timer, memo) = (me[ANIMATION_CLOCK], me[PHASE], me[TIMER], me[MEMO]);
    let odd_phase = me.in_odd_phase();
    // 0 and 1 in turn, or 0 to 3, each for so many frames.
    let alternate = |frames: u8| clock / frames % 2;
    let cycle = |frames: u8| clock / frames % 4;
    let tables = &me.data.tables;
    let listed = |table: Table, index: u8| tables.get(table, index);

    let inherited = me[FLIP];
    let facing = flip_for(me.is(FACES_RIGHT));
    let faced = |pose: u8| (facing, Some(pose));
    let unmirrored = |pose: u8| (0, Some(pose));
    let (flip, pose) = match animation {
        Invisible => return Ok(()),
        Burst => return draw_burst(me, spot, put),
        Blasts if matches!(phase, 2 | 7) => return draw_burst(me, spot, put),
        Split | Blasts => return draw_split(me, spot, put),
        Snake => return draw_snake(me, spot, put),
        Still => unmirrored(0),
        Flutter => faced(alternate(4)),
        Walk => faced(alternate(8)),
        Idle => faced(alternate(16)),
        IdleLeft => unmirrored(alternate(16)),
        IdleRight => (MIRRORED, Some(alternate(16))),
        Spin => faced(cycle(4)),
        Cycle => faced(cycle(8)),
        Flicker => unmirrored(alternate(4)),
        ByPhase => faced(phase),
        ByMemo => faced(memo),
        Tumble => unmirrored(memo),
        Bread => {
            spot.first_tile = 0;
            unmirrored(0)
        }
        Coin => unmirrored(memo / 8 % 2),
        Rock => faced(if phase >= 2 && timer < 5 { 5 } else { 3 }),
        Raiden => faced(if phase == 2 { 2 + alternate(8) } else { alternate(4) }),
        NecronAides => faced(if phase >= 0x80 { alternate(4) } else { alternate(8) }),
        Zombie => faced(if odd_phase { listed(ZOMBIE_POSES, cycle(8)) } else { 0 }),
        Bihoruda => faced(u8::from(!(48..96).contains(&(timer % 128)))),
        Yuinaru => faced(timer / 8 % 2),
        Snowman => faced(match phase {
            0 => 0,
            1 => alternate(8),
            _ => alternate(4),
        }),
        Nash => match (phase, timer) {
            (0, _) => (facing, None),
            (2, 10..30) => faced(2),
            (2, 30..50) => faced(1),
            (2, _) => faced(0),
            _ => (facing, (alternate(4) == 0).then_some(0)),
        },
        FireGiant => faced(if phase == 2 { alternate(4) } else { 2 }),
        Ishiisu => faced(if odd_phase { 2 + u8::from(timer < 20) } else { alternate(4) }),
        ExecutionHood => faced(if phase % 4 == 3 { alternate(4) } else { 0 }),
        // QUIRK(flip_is_inherited)
        Rokusutahn => (inherited, Some(cycle(16))),
        Pakukame => (inherited, Some(listed(PAKUKAME_POSES, phase.saturating_sub(1)))),
        Charron => faced(match phase {
            5 => 2,
            _ if phase == 0 || odd_phase => 1,
            _ => alternate(8),
        }),
        Geributa => faced(if phase == 0 { 2 } else { alternate(4) }),
        Grimlock => faced(match phase {
            0..=7 => 0,
            9 | 11 => 3,
            _ => listed(GRIMLOCK_POSES, cycle(8)),
        }),
        Myconid => faced(match phase {
            1 | 3 => alternate(16),
            5 => alternate(8),
            _ => 0,
        }),
        SkeletonKnight => faced(match phase {
            0 => 3,
            2 => 2 * alternate(16),
            _ => 1 + alternate(8),
        }),
        GiantStrider => faced(if phase == 2 { 2 } else { alternate(4) }),
        Maskman => faced(if odd_phase { alternate(8) } else { 4 }),
        Magman => (facing, odd_phase.then(|| alternate(8))),
        Spearman => faced(if phase == 0 { alternate(8) } else { 2 + alternate(8) }),
        Ikeda => faced(if odd_phase { alternate(4) } else { 2 }),
        Muppet => faced(1 - alternate(16)),
        Lamprey => {
            let step = clock / 8 % 8;
            (facing ^ listed(LAMPREY_FLIPS, step), Some(listed(LAMPREY_POSES, step)))
        }
        Monodron => faced(listed(MONODRON_POSES, phase.wrapping_sub(1) % 4)),
        Tamazutsu => {
            me[PHASE] %= 4;
            match phase % 4 {
                0 => (facing, (timer < 30).then_some(timer / 8 % 2)),
                1 => faced(listed(SURFACING_POSES, timer / 4) / 2),
                2 => faced(5 + timer / 8 % 2),
                _ => faced(listed(BURROWING_POSES, timer / 4) / 2),
            }
        }
        Ripasheiku => faced(match phase {
            0 => 0,
            3 => 1 + 2 * alternate(32),
            _ => 1 + alternate(8),
        }),
        Borabohra => faced(if odd_phase { 4 + cycle(8) } else { timer / 8 }),
        Zorugeriru => faced(listed(ZORUGERIRU_POSES, if odd_phase { cycle(8) } else { 0 })),
        KingGrieve => faced(listed(GRIEVE_POSES, if phase % 4 == 0 { 2 } else { cycle(8) })),
        Townsfolk => faced(listed(TOWNSFOLK_POSES, if phase == 2 { 0 } else { cycle(8) })),
        King => {
            let first = listed(KING_POSES, phase.wrapping_sub(1));
            (MIRRORED, Some(first.wrapping_add(alternate(16))))
        }
        Spring if phase == 0 => return Ok(()),
        Spring if phase == 1 => faced(timer),
        Spring | Fountain => unmirrored(listed(FOUNTAIN_POSES, cycle(4))),
    };
    me[FLIP] = flip;
    pose.map_or(Ok(()), |pose| put(me, pose, spot))
}

/// Original: bank 14, `$8C8E`.
#[inline]
fn draw_pose(me: &mut Actor<'_>, pose: u8, spot: Spot) -> Result<(), Cause> {
    let frame = me.stat(FIRST_FRAMES).wrapping_add(pose);
    oam::draw_sprite(me, frame, spot)
}

/// Draws the middle of a death effect, on every other frame, and gives the spot for its pieces:
/// only the first drawing of a sprite goes behind foreground.
fn draw_core(me: &mut Actor<'_>, spot: Spot, put: &mut impl Put) -> Result<Option<Spot>, Cause> {
    if me[ANIMATION_CLOCK] & 1 != 0 {
        return Ok(None);
    }
    me[FLIP] = 0;
    let spot = Spot { first_tile: 0, ..spot };
    put(me, 0, spot)?;
    Ok(Some(Spot { cover: Cover::NONE, ..spot }))
}

/// Original: bank 14, `$822E`.
fn draw_split(me: &mut Actor<'_>, spot: Spot, mut put: impl Put) -> Result<(), Cause> {
    let Some(spot) = draw_core(me, spot, &mut put)? else { return Ok(()) };
    let spread = me[TIMER] << 2;
    put(me, 1, Spot { y: spot.y.wrapping_sub(spread), ..spot })?;
    put(me, 2, Spot { y: spot.y.wrapping_add(spread), ..spot })
}

/// Original: bank 14, `$828B`.
fn draw_burst(me: &mut Actor<'_>, spot: Spot, mut put: impl Put) -> Result<(), Cause> {
    let Some(middle) = draw_core(me, spot, &mut put)? else { return Ok(()) };
    let spread = me[TIMER] << 2;
    for spark in (0..4).rev() {
        // The game negates in two steps, and takes the second only for a negative result.
        let offset = if spark % 2 == 0 { !spread } else { spread };
        let offset = offset.wrapping_add(u8::from(offset >= 0x80));
        let mut spot = middle;
        let along = if spark < 2 { &mut spot.y } else { &mut spot.x };
        *along = along.wrapping_add(offset);
        me[FLIP] = me.look_up(BURST_FLIPS, spark);
        let pose = me.look_up(BURST_POSES, spark);
        put(me, pose, spot)?;
    }
    Ok(())
}

/// Original: bank 14, `$9ADC`.
fn draw_snake(me: &mut Actor<'_>, spot: Spot, mut put: impl Put) -> Result<(), Cause> {
    const JOINT: u8 = 4;
    me[FLIP] = flip_for(me.is(FACES_RIGHT));
    put(me, JOINT, spot)?;
    let head = if me[CYCLE] == 0 { 2 } else { 0 } + me[ANIMATION_CLOCK] / 8 % 2;
    for (segment, pose) in (0..).zip([JOINT, JOINT, head]) {
        let (x, y) = (me[SEGMENT_X.at(segment)], me[SEGMENT_Y.at(segment)]);
        put(me, pose, Spot { x, y, cover: Cover::NONE, ..spot })?;
    }
    Ok(())
}
