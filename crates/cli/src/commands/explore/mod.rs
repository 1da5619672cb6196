//! The commands that play millions of frames.

mod on_console;
mod search;
mod sweep;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Sweep(Box<sweep::SweepCommand>),
    Search(Box<search::SearchCommand>),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Sweep(command) => command.run(),
            Command::Search(command) => command.run(),
        }
    }
}
