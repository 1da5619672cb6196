//! The game's hero, and the host's own.

use crate::boundary::*;
use crate::session::FaxSession;
use crate::sprite::FaxRect;
use crate::status::{FaxStatus, guard, guard_step};
use faxsprite::{Buttons, Facing, OwnHero};
use std::ffi::c_char;

/// The hero, who is 16 by 32 pixels.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FaxHero {
    pub x: u32,
    pub y: u32,
    pub faces_right: u32,
    pub health: u32,
    /// In 1/256 point.
    pub health_fraction: u32,
    pub magic: u32,
    pub gold: u32,
    pub experience: u32,
    /// For how many more frames no touch hurts him.
    pub invulnerable: u32,
    pub knocked_back: u32,
    /// Whether `strike` is what his weapon hits now.
    pub strikes: u32,
    pub strike: FaxRect,
}

/// Where your own hero is and what he does, for one frame. Start from all zeros.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FaxOwnHero {
    pub x: u32,
    pub y: u32,
    pub faces_right: u32,
    /// Whether his weapon, or else the dagger, hits `strike` on this frame.
    pub strikes: u32,
    pub strike: FaxRect,
    /// Whether his spell, or else Deluge, is in flight at `spell_x`, `spell_y`.
    pub casts: u32,
    pub spell_x: u32,
    pub spell_y: u32,
}

unsafe impl Growing for FaxHero {
    const FIRST_SIZE: usize = 60;
}

unsafe impl Growing for FaxOwnHero {
    const FIRST_SIZE: usize = 44;
}

/// The hero as the last frame left him.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_hero(
    session: *const FaxSession,
    out: *mut FaxHero,
    size: usize,
) -> FaxStatus {
    guard(|| unsafe {
        let hero = shared(session, "session")?.0.hero();
        let hero = FaxHero {
            x: hero.x.into(),
            y: hero.y.into(),
            faces_right: (hero.facing == Facing::Right).into(),
            health: hero.health.into(),
            health_fraction: hero.health_fraction.into(),
            magic: hero.magic.into(),
            gold: hero.gold,
            experience: hero.experience.into(),
            invulnerable: hero.invulnerable.into(),
            knocked_back: hero.knocked_back.into(),
            strikes: hero.strike.is_some().into(),
            strike: FaxRect::of(hero.strike.unwrap_or_default()),
        };
        put_struct(hero, out, size)
    })
}

/// Changes one thing about the hero, with a key and a value of a scene's [hero]: "weapon" and
/// "long-sword", say, or "x" and "120".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_set_hero(
    session: *mut FaxSession,
    key: *const c_char,
    value: *const c_char,
) -> FaxStatus {
    guard(|| unsafe {
        Ok(exclusive(session, "session")?.0.set_hero(text(key, "key")?, text(value, "value")?)?)
    })
}

/// As fax_session_step, for the sprites alone against a hero whom you move. The session keeps his
/// health, gold, experience and timers. `held` steers the random numbers, and lets him talk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_step_sprites(
    session: *mut FaxSession,
    hero: *const FaxOwnHero,
    size: usize,
    held: u32,
) -> FaxStatus {
    guard_step(|| unsafe {
        let given = get_struct(hero, size, "hero")?;
        let facing = if given.faces_right != 0 { Facing::Right } else { Facing::Left };
        let mut hero = OwnHero::new(byte(given.x, "x")?, byte(given.y, "y")?, facing);
        if given.strikes != 0 {
            hero.strike = Some(given.strike.checked()?);
        }
        if given.casts != 0 {
            hero.spell = Some((byte(given.spell_x, "spell_x")?, byte(given.spell_y, "spell_y")?));
        }
        let held = Buttons::from_bits(byte(held, "held")?);
        Ok(FaxStatus::after_step(exclusive(session, "session")?.0.step_sprites(&hero, held)))
    })
}
