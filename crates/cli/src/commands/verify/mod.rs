mod side_by_side;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Verify(side_by_side::Verify),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Verify(command) => command.run(),
        }
    }
}
