//! The one way from a user's files to a ROM. A front end only says how a file is read.

use crate::{BadValue, CartridgeRam, loading};
use faxsprite_rom::{MAX_FILE_SIZE, Rom, Warning, patch::MAX_PATCH_SIZE};
use faxsprite_script::Options;
use std::path::Path;

const NO_DATA: &str = "its data cannot be found; the command `run` plays it on the console";

/// What a file must be: a ROM whose `Data` can be found; any ROM with the game's `Title`, which the
/// console can play; or, if the user asks for the console, any for the same `Cartridge`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Data,
    Title,
    Cartridge,
}

/// A ROM with its patches applied, and what [`loading::load`] finds in it.
pub struct LoadedRom {
    pub rom: Rom,
    pub unpatched: Rom,
    pub data: faxsprite_engine::GameData,
    pub cartridge: CartridgeRam,
    pub warnings: Vec<Warning>,
}

/// Gives the ROM with its patches, and without. `read` gets each file's name and its limit in bytes.
pub fn load_rom<B: AsRef<[u8]>, E: ToString>(
    path: &Path,
    patches: &[impl AsRef<Path>],
    need: Need,
    mut read: impl FnMut(&Path, usize) -> Result<B, E>,
) -> Result<(Rom, Rom), BadValue> {
    let mut read = |path, limit| read(path, limit).map_err(|why| BadValue::new(why.to_string()));
    let (file, mut name) = (read(path, MAX_FILE_SIZE)?, path.display().to_string());
    let found = Rom::parse(file.as_ref()).or_else(|why| match Rom::unrecognised(file.as_ref()) {
        Some(rom) if need == Need::Cartridge || need == Need::Title && rom.has_title() => Ok(rom),
        Some(rom) if rom.has_title() => Err(NO_DATA.into()),
        _ => Err(why.to_string()),
    });
    let unpatched = found.map_err(|why| BadValue::new(format!("cannot load {name}: {why}")))?;
    let mut rom = unpatched.clone();
    for patch in patches.iter().map(AsRef::as_ref) {
        let (file, patch) = (read(patch, MAX_PATCH_SIZE)?, patch.display());
        let refuse = |why| BadValue::new(format!("cannot apply {patch} to {name}: {why}"));
        rom = rom.patched(file.as_ref()).map_err(refuse)?;
        name = format!("{name} + {patch}");
    }
    Ok((rom, unpatched))
}

impl LoadedRom {
    pub fn decode((rom, unpatched): (Rom, Rom)) -> LoadedRom {
        let loading::Loaded { data, warnings, cartridge } = loading::load(&rom);
        LoadedRom { rom, unpatched, data, cartridge, warnings }
    }

    /// The options for assembling a script for this ROM.
    pub fn options(&self) -> Options<'_> {
        Options { rom: Some(&self.rom), ..Options::over(&self.data) }
    }
}
