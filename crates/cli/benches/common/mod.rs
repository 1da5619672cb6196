//! The screens and the play that the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part")]

use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Engine, GameData, Mode, Ram, screen};
use faxsprite_rom::Rom;
use std::sync::LazyLock;

/// Ten seconds of play on each screen.
pub const SPANS: u32 = 600;
/// Of the game's outdoor screens with sprites, the spread takes every so many.
const SPREAD_STEP: usize = 10;

/// The game that `FAXANADU_ROM` names, if it is set.
pub fn rom() -> Option<&'static Rom> {
    static ROM: LazyLock<Option<Rom>> = LazyLock::new(|| {
        let path = std::env::var_os("FAXANADU_ROM")?;
        let file = std::fs::read(path).expect("FAXANADU_ROM names a readable file");
        Some(Rom::parse(file).expect("FAXANADU_ROM names the game"))
    });
    ROM.as_ref()
}

/// The nanoseconds that an emulator takes for a frame, if `EMULATOR_FPS` gives its rate.
pub fn emulator_time() -> Option<f64> {
    let rate = std::env::var("EMULATOR_FPS").ok()?;
    Some(1e9 / rate.parse::<f64>().expect("EMULATOR_FPS is a number"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Screens {
    StarterPack,
    GameSpread,
    /// Screen 0:8, with one monster.
    Monodron,
}

impl Screens {
    /// The area and number of each.
    pub fn chosen(self, data: &GameData) -> Vec<(u8, u8)> {
        let outdoors = (0..).zip(&data.areas).filter(|&(area, _)| area != 4);
        let peopled = outdoors.flat_map(|(area, all)| {
            let screens = (0..).zip(&all.screens);
            screens.filter(|(_, screen)| !screen.placements.is_empty()).map(move |(n, _)| (area, n))
        });
        match self {
            Screens::StarterPack => peopled.collect(),
            Screens::GameSpread => peopled.step_by(SPREAD_STEP).collect(),
            Screens::Monodron => vec![(0, 8)],
        }
    }
}

/// A screen as loaded, with the hero of a new game.
pub fn start(data: &GameData, area: u8, number: u8) -> Ram {
    let mut ram = screen::new_game();
    screen::load(&mut ram, data, area, number).unwrap();
    (ram[HERO_X], ram[HERO_Y]) = (32, 144);
    ram
}

/// A hero who paces, jumps and swings in arms.
pub mod fight {
    use super::*;

    pub fn armed(mut ram: Ram) -> Ram {
        (ram[WEAPON], ram[SHIELD]) = (1, 0);
        screen::dress_hero(&mut ram);
        ram
    }

    pub fn buttons() -> Vec<Buttons> {
        let every = |frame: u32, period, buttons| {
            if frame.is_multiple_of(period) { buttons } else { Buttons::NONE }
        };
        let held = |frame| {
            let pace = if frame / 32 % 2 == 0 { Buttons::RIGHT } else { Buttons::LEFT };
            pace | every(frame, 50, Buttons::A) | every(frame, 37, Buttons::B)
        };
        (0..SPANS).map(held).collect()
    }

    /// Runs a whole frame for each of `buttons`. A hero who leaves the screen begins again at
    /// `start`, since what lies beyond an edge differs from ROM to ROM.
    pub fn play(
        engine: &mut impl Engine,
        data: &GameData,
        start: &Ram,
        ram: &mut Ram,
        buttons: &[Buttons],
        drawing: bool,
    ) {
        for &held in buttons {
            screen::next_frame(ram, held);
            engine.run(Mode { drawing, ..Mode::WHOLE_FRAME }, data, ram, &mut ()).unwrap();
            if ram[LEAVING_BY] != NONE {
                ram.clone_from(start);
            }
        }
    }
}
