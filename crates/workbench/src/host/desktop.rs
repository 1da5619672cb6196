//! Files on a disk.

use super::gamepad::Gamepads;
use super::{Host, Speaker};
use crate::model::{File, Record, Store};
use anyhow::{Context, Result, ensure};
use eframe::egui::DroppedFileHandle;
use faxsprite_engine::Buttons;
use faxsprite_files as files;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Far above an hour's recording, or a ROM with its patches.
const STORE_LIMIT: usize = 256 << 20;

/// All that the desktop has besides files: dialogs that ask for paths, gamepads and a speaker.
pub trait Devices {
    fn open(&mut self) -> Result<Vec<PathBuf>>;
    fn save(&mut self, suggestion: &Path) -> Result<Option<PathBuf>>;
    fn gamepad(&mut self) -> Buttons;
    fn speaker(&mut self) -> Result<Box<dyn Speaker>>;
}

/// The machine's own.
#[derive(Default)]
pub struct System(Gamepads);

impl System {
    /// A dialog that cannot open looks like a cancelled one, but comes back sooner than a hand could.
    fn ask<T>(show: impl FnOnce(rfd::FileDialog) -> Option<T>) -> Result<Option<T>> {
        let start = Instant::now();
        let answer = show(rfd::FileDialog::new());
        ensure!(
            answer.is_some() || start.elapsed() > Duration::from_millis(250),
            "no file dialog opened; on Linux it needs xdg-desktop-portal or zenity"
        );
        Ok(answer)
    }
}

impl Devices for System {
    fn gamepad(&mut self) -> Buttons {
        self.0.held()
    }

    fn speaker(&mut self) -> Result<Box<dyn Speaker>> {
        super::system_speaker()
    }

    fn open(&mut self) -> Result<Vec<PathBuf>> {
        let title = "Open a ROM, patch, script, scene, movie or RAM dump";
        Ok(Self::ask(|dialog| dialog.set_title(title).pick_files())?.unwrap_or_default())
    }

    fn save(&mut self, suggestion: &Path) -> Result<Option<PathBuf>> {
        Self::ask(|mut dialog| {
            if let Some(folder) = suggestion.parent().filter(|folder| folder.is_dir()) {
                dialog = dialog.set_directory(folder);
            }
            if let Some(extension) = suggestion.extension().and_then(|text| text.to_str()) {
                dialog = dialog.add_filter(extension, &[extension]);
            }
            let name = suggestion.file_name().unwrap_or_default();
            dialog.set_file_name(name.to_string_lossy()).save_file()
        })
    }
}

/// The desktop as a [`Host`].
pub struct Desktop {
    /// Where unsaved work is kept.
    folder: PathBuf,
    devices: Box<dyn Devices>,
    arrived: Vec<Result<File>>,
}

impl Desktop {
    pub fn new(folder: PathBuf, devices: impl Devices + 'static) -> Desktop {
        Desktop { folder, devices: Box::new(devices), arrived: Vec::new() }
    }

    /// Reads a file as if the user had chosen it.
    pub fn open(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        self.arrived.push(File::read(&path.to_string_lossy()));
    }
}

impl Store for Desktop {
    fn keys(&self) -> BTreeSet<String> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn get(&self, key: &str) -> Result<Arc<[u8]>> {
        Ok(files::read(&self.folder.join(key), STORE_LIMIT)?.into())
    }

    fn put(&mut self, records: Vec<Record>) -> Result<()> {
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot create {}", self.folder.display()))?;
        records.iter().try_for_each(|(key, bytes)| Ok(files::write(&self.folder.join(key), bytes)?))
    }

    fn remove(&mut self, key: &str) -> Result<()> {
        let path = self.folder.join(key);
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
    }
}

impl Host for Desktop {
    fn store(&mut self) -> &mut dyn Store {
        self
    }

    fn gamepad(&mut self) -> Buttons {
        self.devices.gamepad()
    }

    fn speaker(&mut self) -> Result<Box<dyn Speaker>> {
        self.devices.speaker()
    }

    fn choose_files(&mut self) {
        match self.devices.open() {
            Ok(paths) => paths.iter().for_each(|path| self.open(path)),
            Err(error) => self.arrived.push(Err(error)),
        }
    }

    fn receive(&mut self, dropped: Vec<DroppedFileHandle>) {
        dropped.iter().for_each(|file| self.open(file.path()));
    }

    fn take_files(&mut self) -> Vec<Result<File>> {
        std::mem::take(&mut self.arrived)
    }

    fn choose_output(&mut self, suggestion: &Path) -> Result<Option<PathBuf>> {
        self.devices.save(suggestion)
    }

    fn write(&mut self, path: &Path, bytes: &[u8], inputs: &[PathBuf]) -> Result<()> {
        files::protect_inputs(path, inputs)?;
        Ok(files::write(path, bytes)?)
    }
}
