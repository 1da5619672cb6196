use super::source_args::{SourceArgs, tally};
use crate::commands::rom_args::RomArgs;
use faxsprite_script::Options;
use std::io::Write;
use std::process::ExitCode;

/// Report every problem in a script file
///
/// It needs no ROM. Given one, it also checks that everything fits beside what is there. The exit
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

    /// Check it against the starter pack, whatever ROM is given
    #[arg(long)]
    starter: bool,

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
        let loaded = if self.starter { None } else { self.rom.load_for_scripts()? };
        let pack = faxsprite_starter::data();
        let assembly = self.source.assemble(match &loaded {
            Some(loaded) => Options { other_game: Some(&pack), ..loaded.options() },
            None if self.starter => Options::over(&pack),
            None => Options { other_game: Some(&pack), ..Options::default() },
        })?;
        let report = match self.format {
            Format::Text => format!(
                "{}{}: {}",
                assembly.render(true),
                self.source.file.display(),
                tally(&assembly)
            ),
            Format::Json => assembly.to_json(),
        };
        if assembly.needs_game && matches!(self.format, Format::Text) {
            let hint = "give --rom or --starter to check the screens, the colours and the room too";
            _ = writeln!(anstream::stderr(), "note: {hint}");
        }
        let shown = writeln!(anstream::stdout(), "{report}");
        // The verdict stands even if the reader has closed the pipe.
        if assembly.has_errors() {
            return Ok(ExitCode::FAILURE);
        }
        shown?;
        Ok(ExitCode::SUCCESS)
    }
}
