use super::game_args::{Files, GameArgs, show};
use super::scene_args::number;
use crate::outputs::{self, Kind};
use anyhow::Context;
use faxsprite_engine::ram::layout::{FRAME_CLOCK, PRESSED};
use faxsprite_engine::{Engine, Fault, Mode, Ram, Span, oam};
use faxsprite_play::Game;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  faxsprite run --rom Faxanadu.nes --screen 0:8 --frames 0 --dump-ram before.bin
  faxsprite step --rom Faxanadu.nes before.bin -o after.bin
  faxsprite step --rom Faxanadu.nes before.bin -o after.bin --whole-frame --repeat 600 --engine 6502";

/// Large enough to read a save state, and to report the size of a wrong file.
const READ_LIMIT: usize = 4 << 20;

/// Run exactly one sprite pass, or one whole frame, on a RAM dump
///
/// Nothing else happens: no screen is loaded, and no button is read. After a fault, the output is
/// RAM as it was at that point, and the exit status is 1.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Step {
    /// The 2,048 bytes of RAM to start from
    #[arg(value_name = "BEFORE")]
    input: PathBuf,

    /// Where to write RAM afterwards
    #[arg(short, long, value_name = "AFTER")]
    output: PathBuf,

    /// Run N times. In between, $1A goes up by one, and the hardware sprite list is reset (for
    /// passes) or the newly pressed buttons are cleared (for whole frames)
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = number::<u32>)]
    repeat: u32,

    /// Run the hero too: the main loop from $DB50 up to $DB6B
    #[arg(long)]
    whole_frame: bool,

    #[command(flatten)]
    game: GameArgs,
}

impl Step {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let files = &mut Files::default();
        let mut ram = faxsprite_formats::read_ram(&files.read(&self.input, READ_LIMIT)?)
            .with_context(|| format!("cannot use {}", self.input.display()))?;
        let Some(game) = self.game.load(files)? else { return Ok(ExitCode::FAILURE) };
        files.check_outputs([&self.output])?;
        let mode = if self.whole_frame { Mode::WHOLE_FRAME } else { Mode::SPRITE_PASS };
        let result = repeat(&game, mode, &mut ram, self.repeat);
        outputs::write(&self.output, Kind::Ram, &ram.0)?;
        let Err((frame, fault)) = result else { return Ok(ExitCode::SUCCESS) };
        show(&game.fault_report(&fault, frame, &ram))?;
        Ok(ExitCode::FAILURE)
    }
}

/// Runs `times` spans. A fault comes with the number of its span, from 1.
fn repeat(game: &Game, mode: Mode, ram: &mut Ram, times: u32) -> Result<(), (u32, Fault)> {
    let (mut engine, data) = (game.runner(), game.data());
    for done in 0..times {
        if done > 0 {
            ram[FRAME_CLOCK] = ram[FRAME_CLOCK].wrapping_add(1);
            match mode.span {
                Span::SpritePass => oam::reset(ram),
                Span::WholeFrame => ram[PRESSED] = 0,
            }
        }
        engine.run(mode, data, ram, &mut ()).map_err(|fault| (done + 1, fault))?;
    }
    Ok(())
}
