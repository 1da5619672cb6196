//! The arguments of every command that takes a ROM.

use anyhow::{Context, bail};
use faxsprite_play::{LoadedRom, Need, load_rom};
use faxsprite_rom::Warning;
use std::io::Write;
use std::path::PathBuf;

/// The environment variable that `--rom` defaults to.
const ROM_VARIABLE: &str = "FAXANADU_ROM";

#[derive(Clone, Debug, Default, clap::Args)]
pub struct RomArgs {
    /// The game's ROM, or a hack of it [default: the FAXANADU_ROM environment variable]
    #[arg(long, value_name = "FILE")]
    pub rom: Option<PathBuf>,

    /// An IPS or BPS patch to apply on loading; repeat it to apply several, in order
    #[arg(long = "patch", value_name = "FILE")]
    pub patches: Vec<PathBuf>,
}

impl RomArgs {
    /// The ROM's file, by the flag or else by the environment.
    pub fn path(&self) -> Option<PathBuf> {
        let from_environment = || std::env::var_os(ROM_VARIABLE).filter(|path| !path.is_empty());
        self.rom.clone().or_else(|| from_environment().map(PathBuf::from))
    }

    /// The files that loading reads, for [`faxsprite_files::protect_inputs`].
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.path().into_iter().chain(self.patches.iter().cloned()).collect()
    }

    /// Loads the ROM if one is named. Warnings about screens are left out: scripts need none.
    pub fn load_for_scripts(&self) -> anyhow::Result<Option<LoadedRom>> {
        self.load(|warning| matches!(warning, Warning::Japan | Warning::Overwritten(_)))
    }

    pub fn require_for_scripts(&self) -> anyhow::Result<LoadedRom> {
        required(self.load_for_scripts()?)
    }

    /// Writes the warnings to standard error.
    fn load(&self, is_shown: fn(&Warning) -> bool) -> anyhow::Result<Option<LoadedRom>> {
        let Some(path) = self.path() else {
            let Some(patch) = self.patches.first() else { return Ok(None) };
            bail!("{} needs a ROM to patch: give --rom or set {ROM_VARIABLE}", patch.display())
        };
        let roms = load_rom(&path, &self.patches, Need::Data, faxsprite_files::read)?;
        let loaded = LoadedRom::decode(roms);
        let name = Vec::from_iter(self.inputs().iter().map(|path| path.display().to_string()));
        for warning in loaded.warnings.iter().filter(|warning| is_shown(warning)) {
            writeln!(anstream::stderr(), "warning: {}: {warning}", name.join(" + "))?;
        }
        Ok(Some(loaded))
    }

    /// Loads the ROM, for a command that cannot work without one.
    pub fn require(&self) -> anyhow::Result<LoadedRom> {
        required(self.load(|_| true)?)
    }
}

fn required(rom: Option<LoadedRom>) -> anyhow::Result<LoadedRom> {
    rom.with_context(|| format!("this command needs a ROM: give --rom or set {ROM_VARIABLE}"))
}
