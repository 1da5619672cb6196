//! Kinds of sprite, and the sprites on a screen.

use crate::boundary::*;
use crate::game::FaxGame;
use crate::session::FaxSession;
use crate::status::{FaxStatus, Outcome, guard};
use faxsprite::{Category, Facing, Pose, Rect, Sprite};
use std::ffi::c_char;

/// A screen has at most this many sprites.
pub const FAX_SLOTS: usize = 8;

/// What a sprite is to the hero.
#[repr(u32)]
pub enum FaxCategory {
    FaxCategoryMonster = 0,
    /// A coin or bread.
    FaxCategoryReward = 1,
    FaxCategoryPerson = 2,
    FaxCategoryEffect = 3,
    FaxCategoryTrigger = 4,
    FaxCategoryItem = 5,
    FaxCategoryShot = 6,
    FaxCategoryBoss = 7,
}

/// A box that collides. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FaxRect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

/// A sprite on the screen.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FaxSprite {
    pub slot: u32,
    pub id: u32,
    /// A FaxCategory.
    pub category: u32,
    pub x: u32,
    pub y: u32,
    pub faces_right: u32,
    /// It dies below 0, not at 0.
    pub health: u32,
    pub phase: u32,
    /// It is not drawn, and neither hits nor is hit.
    pub hidden: u32,
    pub knocked_back: u32,
    /// What touches the hero and his shield.
    pub body: FaxRect,
}

/// One picture of a sprite that the game would draw, for a host with art of its own.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FaxPose {
    pub slot: u32,
    pub id: u32,
    /// Which of the kind's pictures, from 0.
    pub number: u32,
    pub x: u32,
    pub y: u32,
    /// Pictures face left; this one is to face right.
    pub mirrored: u32,
    pub upside_down: u32,
}

/// The numbers of a kind of sprite, each from 0 to 255.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FaxStats {
    /// A FaxCategory.
    pub category: u32,
    pub health: u32,
    pub damage: u32,
    pub experience: u32,
    /// What touches the hero and his shield, from the sprite's place.
    pub body: FaxRect,
    /// The size of what his weapon hits.
    pub target_width: u32,
    pub target_height: u32,
}

unsafe impl Growing for FaxSprite {
    const FIRST_SIZE: usize = 56;
}

unsafe impl Growing for FaxPose {
    const FIRST_SIZE: usize = 28;
}

unsafe impl Growing for FaxStats {
    const FIRST_SIZE: usize = 40;
}

impl FaxRect {
    pub(crate) fn of(Rect { x, y, width, height }: Rect) -> FaxRect {
        FaxRect { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
    }

    pub(crate) fn checked(self) -> Outcome<Rect> {
        Ok(Rect {
            x: byte(self.x, "a box's x")?,
            y: byte(self.y, "a box's y")?,
            width: byte(self.width, "a box's width")?,
            height: byte(self.height, "a box's height")?,
        })
    }
}

/// The id of a kind of sprite, by its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_find_sprite(
    game: *const FaxGame,
    name: *const c_char,
    out: *mut u32,
) -> FaxStatus {
    guard(|| unsafe {
        output(out, "out")?.write(shared(game, "game")?.0.find_sprite(text(name, "name")?)?.into());
        Ok(())
    })
}

/// The name of a kind of sprite, or "" if it has none. `length` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_sprite_name(
    game: *const FaxGame,
    id: u32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> FaxStatus {
    guard(|| unsafe {
        let name = shared(game, "game")?.0.sprite_name(byte(id, "id")?).unwrap_or_default();
        put_text(name.as_bytes(), buffer, capacity, length)
    })
}

/// Makes `id`, from 0 to 100, a copy of the kind `like` with a new name in lower case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_copy_sprite(
    game: *mut FaxGame,
    like: u32,
    id: u32,
    name: *const c_char,
) -> FaxStatus {
    guard(|| unsafe {
        let (like, id) = (byte(like, "like")?, byte(id, "id")?);
        Ok(exclusive(game, "game")?.0.copy_sprite(like, id, text(name, "name")?)?)
    })
}

/// The numbers of a kind of sprite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_stats(
    game: *const FaxGame,
    id: u32,
    out: *mut FaxStats,
    size: usize,
) -> FaxStatus {
    guard(|| unsafe {
        let stats = shared(game, "game")?.0.stats(byte(id, "id")?)?;
        let stats = FaxStats {
            category: stats.category as u32,
            health: stats.health.into(),
            damage: stats.damage.into(),
            experience: stats.experience.into(),
            body: FaxRect::of(stats.body),
            target_width: stats.target_width.into(),
            target_height: stats.target_height.into(),
        };
        put_struct(stats, out, size)
    })
}

/// Replaces the numbers of a kind of sprite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_set_stats(
    game: *mut FaxGame,
    id: u32,
    stats: *const FaxStats,
    size: usize,
) -> FaxStatus {
    guard(|| unsafe {
        let (game, id) = (&mut exclusive(game, "game")?.0, byte(id, "id")?);
        let (given, mut stats) = (get_struct(stats, size, "stats")?, game.stats(id)?);
        stats.category = choice(&Category::ALL, given.category, "FaxCategory")?;
        stats.health = byte(given.health, "health")?;
        stats.damage = byte(given.damage, "damage")?;
        stats.experience = byte(given.experience, "experience")?;
        stats.body = given.body.checked()?;
        stats.target_width = byte(given.target_width, "target_width")?;
        stats.target_height = byte(given.target_height, "target_height")?;
        Ok(game.set_stats(id, &stats)?)
    })
}

/// Adds a sprite in the highest free slot. `slot` gets its number, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_spawn(
    session: *mut FaxSession,
    id: u32,
    x: u32,
    y: u32,
    slot: *mut u32,
) -> FaxStatus {
    guard(|| unsafe {
        let session = &mut exclusive(session, "session")?.0;
        let taken = session.spawn(byte(id, "id")?, byte(x, "x")?, byte(y, "y")?)?;
        if !slot.is_null() {
            slot.write(taken.into());
        }
        Ok(())
    })
}

/// The sprites, from slot 7 down. `size` is that of one, and `capacity` how many fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_sprites(
    session: *const FaxSession,
    out: *mut FaxSprite,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> FaxStatus {
    let translate = |sprite: Sprite<'_>| FaxSprite {
        slot: sprite.slot.into(),
        id: sprite.id.into(),
        category: sprite.category as u32,
        x: sprite.x.into(),
        y: sprite.y.into(),
        faces_right: (sprite.facing == Facing::Right).into(),
        health: sprite.health.into(),
        phase: sprite.phase.into(),
        hidden: sprite.hidden.into(),
        knocked_back: sprite.knocked_back.into(),
        body: FaxRect::of(sprite.body),
    };
    guard(|| unsafe {
        let session = &shared(session, "session")?.0;
        put_list(|| session.sprites().map(translate), out, size, capacity, count)
    })
}

/// What to draw for the sprites: nothing for one that is hidden or blinking, and up to five poses
/// for a death effect. `size` is that of one, and `capacity` how many fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_poses(
    session: *const FaxSession,
    out: *mut FaxPose,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> FaxStatus {
    let translate = |pose: Pose| FaxPose {
        slot: pose.slot.into(),
        id: pose.id.into(),
        number: pose.number.into(),
        x: pose.x.into(),
        y: pose.y.into(),
        mirrored: pose.mirrored.into(),
        upside_down: pose.upside_down.into(),
    };
    guard(|| unsafe {
        let session = &shared(session, "session")?.0;
        put_list(|| session.poses().map(translate), out, size, capacity, count)
    })
}
