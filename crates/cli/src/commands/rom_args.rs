//! The arguments of every command that takes a ROM.

use anyhow::{Context, bail};
use faxsprite_engine::GameData;
use faxsprite_rom::patch::MAX_PATCH_SIZE;
use faxsprite_rom::{MAX_FILE_SIZE, Rom, Warning};
use faxsprite_script::Options;
use std::io::Write;
use std::path::{Path, PathBuf};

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

/// A ROM with its patches applied, and its data.
pub struct LoadedRom {
    pub path: PathBuf,
    pub rom: Rom,
    /// As its file has it.
    pub unpatched: Rom,
    pub data: GameData,
    /// As the ROM leaves it when it has started.
    pub cartridge: faxsprite_cpu::CartridgeRam,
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

    /// Loads the ROM if one is named. Scripts need no screen, so this keeps quiet about those.
    pub fn load_for_scripts(&self) -> anyhow::Result<Option<LoadedRom>> {
        self.load(|warning| *warning == Warning::Japan)
    }

    pub fn require_for_scripts(&self) -> anyhow::Result<LoadedRom> {
        required(self.load_for_scripts()?)
    }

    fn load(&self, is_shown: fn(&Warning) -> bool) -> anyhow::Result<Option<LoadedRom>> {
        match (self.path(), self.patches.first()) {
            (Some(path), _) => LoadedRom::read(&path, &self.patches, is_shown).map(Some),
            (None, Some(patch)) => {
                bail!("{} needs a ROM to patch: give --rom or set {ROM_VARIABLE}", patch.display())
            }
            (None, None) => Ok(None),
        }
    }

    /// Loads the ROM, for a command that cannot work without one.
    pub fn require(&self) -> anyhow::Result<LoadedRom> {
        required(self.load(|_| true)?)
    }
}

fn required(rom: Option<LoadedRom>) -> anyhow::Result<LoadedRom> {
    rom.with_context(|| format!("this command needs a ROM: give --rom or set {ROM_VARIABLE}"))
}

impl LoadedRom {
    /// For assembling a script that is to go into it.
    pub fn options(&self) -> Options<'_> {
        Options { rom: Some(&self.rom), ..Options::over(&self.data) }
    }

    /// Reads, patches and decodes a ROM, and writes any warnings to standard error.
    fn read(
        path: &Path,
        patches: &[PathBuf],
        is_shown: fn(&Warning) -> bool,
    ) -> anyhow::Result<LoadedRom> {
        let mut name = path.display().to_string();
        let mut rom = Rom::parse(faxsprite_files::read(path, MAX_FILE_SIZE)?)
            .with_context(|| format!("cannot load {name}"))?;
        let unpatched = rom.clone();
        for patch in patches {
            rom = rom
                .patched(&faxsprite_files::read(patch, MAX_PATCH_SIZE)?)
                .with_context(|| format!("cannot apply {} to {name}", patch.display()))?;
            name = format!("{name} + {}", patch.display());
        }
        let decoded = faxsprite_console::loading::load(&rom);
        for warning in decoded.warnings.iter().filter(|warning| is_shown(warning)) {
            writeln!(anstream::stderr(), "warning: {name}: {warning}")?;
        }
        Ok(LoadedRom {
            path: path.into(),
            rom,
            unpatched,
            data: decoded.data,
            cartridge: decoded.cartridge,
        })
    }
}
