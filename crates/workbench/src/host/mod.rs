//! What differs between the desktop and a browser: files, gamepads, and a place to keep work.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod gamepad;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Desktop, Dialogs, SystemDialogs};
#[cfg(target_arch = "wasm32")]
pub use web::Browser;

use crate::model::{Disk, File, Store};
use anyhow::Result;
use eframe::egui::DroppedFileHandle;
use faxsprite_engine::Buttons;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The system that the workbench runs on.
pub trait Host: Store {
    fn disk(&self) -> Rc<dyn Disk>;

    /// The buttons that are held on any gamepad.
    fn gamepad(&mut self) -> Buttons;

    /// Asks the user for files. They arrive through [`take_files`](Self::take_files).
    fn choose_files(&mut self);

    /// Reads files that were dropped on the window. They arrive in the same way.
    fn receive(&mut self, dropped: Vec<DroppedFileHandle>);

    /// The files that have been read since the last call.
    fn take_files(&mut self) -> Vec<Result<File>>;

    /// Asks where a new file is to go, and gives `None` if the user backs out.
    fn choose_output(&mut self, suggestion: &Path) -> Result<Option<PathBuf>>;

    /// Whether [`choose_output`](Self::choose_output) lets the user choose a name.
    fn asks_for_names(&self) -> bool;

    /// Writes a whole file or none, and refuses to replace one of `inputs`.
    fn write(&mut self, path: &Path, bytes: &[u8], inputs: &[PathBuf]) -> Result<()>;

    /// Puts what the window shows into words, for a screen reader.
    fn announce(&mut self, _status: &str) {}
}
