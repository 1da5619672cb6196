use super::source_args::tally;
use crate::commands::rom_args::RomArgs;
use anyhow::Context;
use faxsprite_engine::GameData;
use faxsprite_script::diagnostic::closest;
use faxsprite_script::{NoIncludes, Options};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

/// Write a ROM's behaviour scripts as source
///
/// Building the file gives back the same ROM, byte for byte.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  faxsprite extract --rom Faxanadu.nes -o scripts.basm
  faxsprite extract --rom Faxanadu.nes --sprite zombie -o zombie.basm
  faxsprite extract --rom Faxanadu.nes --patch hack.ips --sprite 42")]
pub struct Extract {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE.basm")]
    output: Option<PathBuf>,

    /// Only this sprite's script, by name or number, as a file to build with --partial
    #[arg(long, value_name = "NAME")]
    sprite: Option<String>,

    #[command(flatten)]
    rom: RomArgs,
}

impl Extract {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let game = self.rom.require()?.data;
        let text = match &self.sprite {
            Some(name) => faxsprite_script::extract_sprite(
                &game.tables,
                &game.sprite_names,
                sprite(&game, name)?,
            ),
            None => faxsprite_script::extract(&game.tables, &game.sprite_names),
        };
        if let Some(path) = &self.output {
            faxsprite_files::protect_inputs(path, self.rom.inputs())?;
            faxsprite_files::write(path, text.as_bytes())?;
            writeln!(anstream::stdout(), "Wrote {}.", path.display())?;
        } else {
            write!(anstream::stdout(), "{text}")?;
        }
        let assembly =
            faxsprite_script::assemble("", &text, &mut NoIncludes, &Options::over(&game));
        if assembly.has_errors() {
            writeln!(
                anstream::stderr(),
                "warning: this ROM's scripts have {}; `faxsprite check` shows them, and --allow-hazards builds them as they are",
                tally(&assembly)
            )?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn sprite(game: &GameData, typed: &str) -> anyhow::Result<u8> {
    Options::over(game).sprite(typed).with_context(|| match closest(typed, game.sprite_names.iter().map(String::as_str)) {
        Some(meant) => format!("there is no sprite `{typed}`; did you mean `{meant}`?"),
        None => format!("there is no sprite `{typed}`; give a number from 0 to 100, or a name from `faxsprite list sprites`"),
    })
}
