//! The commands that play millions of frames.

mod balance;
mod on_console;
mod route;
mod search;
mod sweep;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Sweep(Box<sweep::SweepCommand>),
    Balance(Box<balance::BalanceCommand>),
    Search(Box<search::SearchCommand>),
    Route(Box<route::RouteCommand>),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Sweep(command) => command.run(),
            Command::Balance(command) => command.run(),
            Command::Search(command) => command.run(),
            Command::Route(command) => command.run(),
        }
    }
}

/// What a report is printed as.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

/// On standard error, since standard output may be JSON or CSV.
fn tell_written<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> io::Result<()> {
    let names = Vec::from_iter(paths.into_iter().map(|path| path.display().to_string()));
    if names.is_empty() {
        Ok(())
    } else {
        writeln!(anstream::stderr(), "Wrote {}.", names.join(", "))
    }
}
