//! The constants of the game's code.

use crate::boundary::*;
use crate::game::FaxGame;
use crate::status::{FaxStatus, guard};
use faxsprite::Tunable;
use std::ffi::c_char;

/// A constant of the game's code: a speed, time, distance or count of a built-in behaviour, a shot
/// or the hero.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FaxTunable {
    /// Whose it is, such as "king-grieve" or "hero".
    pub owner: [c_char; 32],
    /// Such as "shot_interval".
    pub name: [c_char; 32],
    /// What it is, and its unit.
    pub description: [c_char; 256],
    /// NaN where a hack has left bytes that no allowed value gives.
    pub value: f64,
    /// The least and the most that it can take, while all other constants keep their values.
    pub min: f64,
    pub max: f64,
    /// It takes every multiple of this between them: 1 or 1/256. It is 0 if it has choices.
    pub step: f64,
    pub choice_count: u32,
    /// The only values that it takes, in rising order. Each is exact.
    pub choices: [f32; 101],
}

unsafe impl Growing for FaxTunable {
    const FIRST_SIZE: usize = 760;
}

impl FaxTunable {
    fn of(tunable: Tunable) -> FaxTunable {
        let Tunable { min, max, step, ref choices, .. } = tunable;
        FaxTunable {
            owner: c_text(tunable.owner),
            name: c_text(tunable.name),
            description: c_text(&tunable.description),
            value: tunable.value.unwrap_or(f64::NAN),
            min,
            max,
            step,
            choice_count: choices.len() as u32,
            choices: std::array::from_fn(|index| choices.get(index).map_or(0.0, |&it| it as f32)),
        }
    }
}

fn c_text<const N: usize>(text: &str) -> [c_char; N] {
    assert!(text.len() < N, "every text of the table fits, with its zero byte");
    std::array::from_fn(|index| text.as_bytes().get(index).map_or(0, |&byte| byte as c_char))
}

/// Every constant, owner by owner. With too little capacity, `count` still says how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_tunables(
    game: *const FaxGame,
    out: *mut FaxTunable,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> FaxStatus {
    guard(|| unsafe {
        let all = Vec::from_iter(shared(game, "game")?.0.tunables().map(FaxTunable::of));
        put_list(|| all.iter().copied(), out, size, capacity, count)
    })
}

/// One constant, by its owner and name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_tunable(
    game: *const FaxGame,
    owner: *const c_char,
    name: *const c_char,
    out: *mut FaxTunable,
    size: usize,
) -> FaxStatus {
    guard(|| unsafe {
        let tunable =
            shared(game, "game")?.0.tunable(text(owner, "owner")?, text(name, "name")?)?;
        put_struct(FaxTunable::of(tunable), out, size)
    })
}

/// Sets a constant, as `.tune` does in a script. If the game's code cannot hold the value,
/// fax_last_error names the nearest ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_tune(
    game: *mut FaxGame,
    owner: *const c_char,
    name: *const c_char,
    value: f64,
) -> FaxStatus {
    guard(|| unsafe {
        Ok(exclusive(game, "game")?.0.tune(text(owner, "owner")?, text(name, "name")?, value)?)
    })
}
