//! The ROM that scripts are checked against, if one is set.

use super::disk;
use crate::settings::Settings;
use faxsprite_engine::GameData;
use faxsprite_rom::patch::MAX_PATCH_SIZE;
use faxsprite_rom::{MAX_FILE_SIZE, Rom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const ROM_VARIABLE: &str = "FAXANADU_ROM";

pub struct Game {
    pub rom: Rom,
    pub data: GameData,
}

#[derive(Default)]
pub struct Loaded {
    pub game: Option<Game>,
    /// The ROM's file and then each patch's, with its size and date when it was read.
    files: Vec<(PathBuf, Option<(u64, SystemTime)>)>,
}

impl Loaded {
    /// Reads the files again if they have changed, so that each mistake is told once. Relative
    /// paths start at `folder`.
    pub fn update(&mut self, settings: &Settings, folder: &Path) -> Result<(), String> {
        let named = settings.rom.clone().filter(|path| !path.as_os_str().is_empty());
        let rom = named.or_else(|| std::env::var_os(ROM_VARIABLE).map(PathBuf::from));
        let rom = rom.filter(|path| !path.as_os_str().is_empty());
        let paths = rom.iter().flat_map(|rom| std::iter::once(rom).chain(&settings.patches));
        let files = Vec::from_iter(paths.map(|path| folder.join(path)).map(|path| {
            let stamp = path.metadata().ok().and_then(|it| Some((it.len(), it.modified().ok()?)));
            (path, stamp)
        }));
        if files == self.files {
            return Ok(());
        }
        *self = Loaded { game: None, files };
        let [(path, _), patches @ ..] = self.files.as_slice() else { return Ok(()) };
        let mut rom = Rom::parse(disk::read_up_to(path, MAX_FILE_SIZE)?)
            .map_err(|cause| format!("cannot load {}: {cause}", path.display()))?;
        for (path, _) in patches {
            rom = rom
                .patched(&disk::read_up_to(path, MAX_PATCH_SIZE)?)
                .map_err(|cause| format!("cannot apply {}: {cause}", path.display()))?;
        }
        self.game = Some(Game { data: faxsprite_console::loading::load(&rom).data, rom });
        Ok(())
    }
}
