use super::source_args::tally;
use crate::commands::rom_args::RomArgs;
use crate::outputs::{Kind, write_together};
use anyhow::{Context, ensure};
use faxsprite_engine::GameData;
use faxsprite_script::diagnostic::closest;
use faxsprite_script::{Extracted, Options, extract_game, with_plain_names};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

/// Write a ROM's behaviour scripts as source
///
/// Building the file gives back the same ROM, byte for byte. New kinds, placings and pictures that
/// were built into it come out too, with each picture as a PNG beside the file.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  faxsprite extract --rom Faxanadu.nes -o scripts.basm
  faxsprite extract --rom Faxanadu.nes --sprite zombie -o zombie.basm
  faxsprite extract --rom Faxanadu.nes --patch hack.ips --sprite 42")]
pub struct Extract {
    /// The file to write [default: standard output, if there are no pictures]
    #[arg(short, long, value_name = "FILE.basm")]
    output: Option<PathBuf>,

    /// Only this sprite's script, by name or number, as a file to build with --partial
    #[arg(long, value_name = "NAME")]
    sprite: Option<String>,

    /// Write plain names such as Goto and Behavior_Wave, which Echoes of Eolis does not read
    #[arg(long)]
    plain: bool,

    #[command(flatten)]
    rom: RomArgs,
}

impl Extract {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let game = self.rom.require_for_scripts()?.data;
        let only = self.sprite.as_ref().map(|name| sprite(&game, name)).transpose()?;
        // Prefix the PNGs' names, or they would likely clash with the artist's own files.
        let stem = self.output.as_ref().and_then(|path| path.file_stem());
        let prefix = stem.map(|stem| format!("{}-", stem.to_string_lossy().replace(';', "-")));
        let Extracted { text, sheets } = extract_game(&game, only, prefix.as_deref());
        let text = if self.plain { with_plain_names(&text) } else { text };
        if let Some(path) = &self.output {
            let beside = Vec::from_iter(sheets.iter().map(|(name, _)| path.with_file_name(name)));
            let mut files = vec![(path, Kind::Script, text.clone().into_bytes())];
            files.extend(
                beside.iter().zip(&sheets).map(|(path, (_, png))| (path, Kind::Sheet, png.clone())),
            );
            write_together(&files, &self.rom.inputs())?;
            for (path, ..) in files {
                writeln!(anstream::stdout(), "Wrote {}.", path.display())?;
            }
        } else {
            ensure!(
                sheets.is_empty(),
                "this ROM has art of its own, which standard output cannot hold: give -o FILE.basm, and each picture is written beside it"
            );
            write!(anstream::stdout(), "{text}")?;
        }
        let mut load_sheet = |path: &str| {
            sheets
                .iter()
                .find(|(name, _)| name == path)
                .map(|(_, png)| png.clone())
                .ok_or_else(String::new)
        };
        let assembly =
            faxsprite_script::assemble("", &text, &mut load_sheet, &Options::over(&game));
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
