//! The ROM that scripts are checked against, if one is set.

use super::disk;
use crate::settings::Settings;
use faxsprite_play::{LoadedRom, Need, load_rom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const ROM_VARIABLE: &str = "FAXANADU_ROM";

#[derive(Default)]
pub struct Loaded {
    pub game: Option<LoadedRom>,
    /// The ROM's file and then each patch's, with its size and date when it was read.
    files: Vec<(PathBuf, Option<(u64, SystemTime)>)>,
}

impl Loaded {
    /// Reloads the files only if they changed, so that each error is reported once. Relative paths
    /// start at `folder`.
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
        let paths = Vec::from_iter(self.files.iter().map(|(path, _)| path));
        let [path, patches @ ..] = paths.as_slice() else { return Ok(()) };
        let roms = load_rom(path, patches, Need::Data, disk::read_up_to);
        self.game = Some(LoadedRom::decode(roms.map_err(|mistake| mistake.to_string())?));
        Ok(())
    }
}
