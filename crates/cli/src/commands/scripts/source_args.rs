//! The arguments that `check` and `build` share.

use anyhow::Context;
use faxsprite_play::names::count;
use faxsprite_rom::space::Reserved;
use faxsprite_script::{Assembly, Options, SOURCE_LIMIT};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct SourceArgs {
    /// The script file
    #[arg(value_name = "FILE.basm")]
    pub file: PathBuf,

    /// The file names only the sprites that it changes; the rest stay as in the ROM
    #[arg(long)]
    partial: bool,

    /// Make warnings of the errors that Echoes of Eolis lets through, and emit its bytes
    #[arg(long)]
    allow_hazards: bool,

    /// Use bytes of the ROM that seem to belong to another patch
    #[arg(long)]
    pub overwrite: bool,

    /// Keep out of these bytes, such as 14:BE00-BEFF, or out of a whole bank; can be repeated
    #[arg(long, value_name = "BANK:FIRST-LAST")]
    reserve: Vec<Reserved>,
}

impl SourceArgs {
    /// `game` says what the file is for.
    pub fn assemble(&self, game: Options<'_>) -> anyhow::Result<Assembly> {
        let name = self.file.display().to_string();
        let text = faxsprite_script::decode(&faxsprite_files::read(&self.file, SOURCE_LIMIT)?)
            .with_context(|| format!("cannot read {name} as a script"))?;
        let options = Options {
            partial: self.partial,
            allow_hazards: self.allow_hazards,
            overwrite: self.overwrite,
            reserved: &self.reserve,
            ..game
        };
        let mut loader = |path: &str| {
            faxsprite_files::read(&faxsprite_files::shown_as(path), SOURCE_LIMIT)
                .map_err(|error| error.to_string())
        };
        let mut assembly = faxsprite_script::assemble(&name, &text, &mut loader, &options);
        assembly.diagnostics.iter_mut().for_each(|problem| problem.word(crate::hints::wording));
        Ok(assembly)
    }
}

/// Such as "2 errors, 1 warning".
pub fn tally(assembly: &Assembly) -> String {
    let errors = assembly.diagnostics.iter().filter(|each| each.is_error()).count();
    format!("{}, {}", count(errors, "error"), count(assembly.diagnostics.len() - errors, "warning"))
}
