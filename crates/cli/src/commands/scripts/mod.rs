//! The commands that read and write behaviour scripts.

mod build;
mod check;
mod extract;
mod source_args;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Extract(extract::Extract),
    Check(check::Check),
    Build(build::Build),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Extract(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Build(command) => command.run(),
        }
    }
}
