use super::source_args::{SourceArgs, tally};
use crate::commands::rom_args::RomArgs;
use std::io::Write;
use std::process::ExitCode;

/// Report every problem in a script file
///
/// It needs no ROM. Given one, it also checks that the scripts fit beside what is there. The exit
/// status is 1 if there is an error.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  faxsprite check scripts.basm
  faxsprite check --partial zombie.basm
  faxsprite check scripts.basm --format json")]
pub struct Check {
    #[command(flatten)]
    source: SourceArgs,

    /// How to show the problems
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    rom: RomArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Check {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let game = self.rom.load()?.map(|loaded| loaded.data);
        let assembly =
            self.source.assemble(game.as_ref(), &faxsprite_starter::data().sprite_names)?;
        let report = match self.format {
            Format::Text => format!(
                "{}{}: {}",
                assembly.render(true),
                self.source.file.display(),
                tally(&assembly)
            ),
            Format::Json => assembly.to_json(),
        };
        let shown = writeln!(anstream::stdout(), "{report}");
        // The verdict stands even if the reader has closed the pipe.
        if assembly.has_errors() {
            return Ok(ExitCode::FAILURE);
        }
        shown?;
        Ok(ExitCode::SUCCESS)
    }
}
