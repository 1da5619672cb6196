//! The `faxsprite` command. It only translates between files, the terminal and the other crates.
//!
//! It is a library only so that the Python package can hold the command too, and is no public API.

mod commands;
mod hints;
mod outputs;
mod progress;
mod written;

use clap::{CommandFactory, FromArgMatches, Parser};
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

/// What shells report for a program that Ctrl-C has stopped.
const INTERRUPTED: i32 = 130;
/// And for one whose reader has gone.
const CUT_SHORT: u8 = 141;
/// Commands that print as they go, and whose success is a verdict on all of their work.
const JUDGES: [&str; 3] = ["route", "test", "verify"];

const EXAMPLES: &str = "\
Examples:
  faxsprite run --gif demo.gif                            See the starter pack; needs no ROM
  faxsprite run --rom Faxanadu.nes --screen 0:8           Run a screen of the game
  faxsprite extract --rom Faxanadu.nes -o my.basm         Get its scripts as text
  faxsprite check my.basm                                 Find every mistake in them
  faxsprite build my.basm --rom Faxanadu.nes -o my.bps    Make a patch, or a ROM
  faxsprite help run                                      A command's flags and examples

--rom defaults to the FAXANADU_ROM environment variable. No game data is included.";

/// Run, see, debug and search the sprites of the NES game Faxanadu.
#[derive(Parser)]
#[command(name = "faxsprite", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs the command for a whole process: it takes over Ctrl-C, and may exit.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    // Without the handler, Ctrl-C still harms no output: it only leaves a temporary file.
    _ = ctrlc::set_handler(|| faxsprite_files::abandon_and_exit(INTERRUPTED));
    let matches = Cli::command().try_get_matches_from(arguments);
    let matches = matches.unwrap_or_else(|error| hints::with_rom_tip(error).exit());
    let is_judge = matches.subcommand_name().is_some_and(|name| JUDGES.contains(&name));
    // For `route`, status 1 says that the game cannot be won.
    let failure = if matches.subcommand_name() == Some("route") { 2 } else { 1 };
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match cli.command.run() {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) && is_judge => CUT_SHORT.into(),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error gone too, the exit status is all that is left to say it.
            _ = writeln!(anstream::stderr(), "error: {}", hints::explain(&error));
            ExitCode::from(failure)
        }
    }
}

/// Whoever read our output has seen enough, as in `faxsprite list | head`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    io_errors.any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
