//! What differs between the desktop and a browser: files, and a place to keep unsaved work.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Desktop, Dialogs, SystemDialogs};
#[cfg(target_arch = "wasm32")]
pub use web::Browser;

use crate::model::{Disk, File, Store};
use anyhow::Result;
use eframe::egui::DroppedFileHandle;
use std::path::{Path, PathBuf};

/// The system that the workbench runs on.
pub trait Host: Disk + Store {
    /// Asks the user for files. They arrive through [`take_files`](Self::take_files).
    fn choose_files(&mut self);

    /// Reads files that were dropped on the window. They arrive in the same way.
    fn receive(&mut self, dropped: Vec<DroppedFileHandle>);

    /// The files that have been read since the last call.
    fn take_files(&mut self) -> Vec<Result<File>>;

    /// Asks where a new file is to go, and gives `None` if the user backs out.
    fn choose_output(&mut self, suggestion: &Path) -> Result<Option<PathBuf>>;

    /// Writes a whole file or none, and refuses to replace one of `inputs`.
    fn write(&mut self, path: &Path, bytes: &[u8], inputs: &[PathBuf]) -> Result<()>;

    /// Puts what the window shows into words, for a screen reader.
    fn announce(&mut self, _status: &str) {}
}
