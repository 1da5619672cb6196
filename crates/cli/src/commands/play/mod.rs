//! The commands that play the game, and the arguments that they share.

mod diff;
pub mod game_args;
mod hero_args;
mod list;
pub mod movies;
mod pictures;
mod run;
pub mod scene_args;
mod step;
mod test;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Run(Box<run::Run>),
    Step(step::Step),
    List(list::List),
    Test(test::Test),
    Diff(Box<diff::Diff>),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Run(command) => command.run(),
            Command::Step(command) => command.run(),
            Command::List(command) => command.run(),
            Command::Test(command) => command.run(),
            Command::Diff(command) => command.run(),
        }
    }
}
