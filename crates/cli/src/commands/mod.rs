//! One file for each command.

mod completions;
mod explore;
mod export;
mod lsp;
mod play;
mod rom_args;
mod scripts;
mod verify;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Play(play::Command),
    #[command(flatten)]
    Scripts(scripts::Command),
    #[command(flatten)]
    Verify(verify::Command),
    #[command(flatten)]
    Explore(explore::Command),
    Export(export::Export),
    Lsp(lsp::Lsp),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Play(command) => command.run(),
            Command::Scripts(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Explore(command) => command.run(),
            Command::Export(command) => command.run(),
            Command::Lsp(command) => command.run(),
            Command::Completions(command) => command.run(),
        }
    }
}
