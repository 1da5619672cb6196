//! Hacks: an image, edited as in [`rom`], whose own code is analysed and run.

use crate::Target;
use crate::rom::{self, Image};
use faxsprite_play::{EngineChoice, Game};

pub const TARGET: Target = Target { name: "hack", run, ..rom::TARGET };

pub fn run(input: &[u8]) {
    run_on(&rom::SAMPLE, input);
}

pub fn run_on(image: &Image, input: &[u8]) {
    let Some((rom, [screen, extras])) = image.parse(input) else { return };
    let game = match Game::from_rom(rom) {
        Ok(game) => game,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    _ = game.notices();
    // The console plays from power-on, which loading has just done.
    let engine = game.turn_by_turn().filter(|_| extras % 2 == 1);
    rom::play(
        &engine.unwrap_or_else(|| game.with_engine(EngineChoice::Cpu).unwrap()),
        screen,
        extras,
    );
}
