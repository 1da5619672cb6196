//! The `faxsprite` command. It only translates between files, the terminal and the other crates.

mod commands;

use clap::Parser;
use std::io::{self, Write};
use std::process::ExitCode;

/// Run, see, debug and search the sprites of the NES game Faxanadu.
#[derive(Parser)]
#[command(name = "faxsprite", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error gone too, the exit status is all that is left to say it.
            _ = writeln!(anstream::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Whoever read our output has seen enough, as in `faxsprite list | head`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    io_errors.any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
