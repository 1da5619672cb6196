//! What differs between the desktop and a browser: files, gamepads, sound, and a place to keep work.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(any(windows, target_os = "macos", feature = "alsa"))]
mod desktop_sound;
mod gamepad;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(target_arch = "wasm32")]
mod web_sound;
#[cfg(target_arch = "wasm32")]
mod web_store;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Desktop, Devices, System};
#[cfg(any(windows, target_os = "macos", feature = "alsa"))]
use desktop_sound::system_speaker;
#[cfg(target_arch = "wasm32")]
pub use {web::Browser, web_store::WebStore};

use crate::model::{File, Store};
use anyhow::Result;
use eframe::egui::DroppedFileHandle;
use faxsprite_engine::Buttons;
use std::path::{Path, PathBuf};

/// How many seconds of sound gather before any is heard, so that a late turn leaves no gap.
pub const SOUND_LEAD: f64 = 0.06;
/// Sound that would be heard later than this many seconds after its picture is dropped.
pub const LONGEST_SOUND_DELAY: f64 = 0.25;

#[cfg(not(any(windows, target_os = "macos", feature = "alsa", target_arch = "wasm32")))]
fn system_speaker() -> Result<Box<dyn Speaker>> {
    anyhow::bail!("this build has no sound; use a release, or build with `--features alsa`")
}

/// An open sound device.
pub trait Speaker {
    /// Its samples in a second.
    fn rate(&self) -> u32;

    /// Plays one channel's samples after those that it has already.
    fn play(&mut self, samples: &[f32]) -> Result<()>;
}

/// The system that the workbench runs on.
pub trait Host {
    fn store(&mut self) -> &mut dyn Store;

    /// Whether the user is known to point with a finger, before they have touched anything.
    fn has_fingers(&self) -> bool {
        false
    }

    /// The buttons that are held on any gamepad.
    fn gamepad(&mut self) -> Buttons;

    fn speaker(&mut self) -> Result<Box<dyn Speaker>>;

    /// Asks the user for files. They arrive through [`take_files`](Self::take_files).
    fn choose_files(&mut self);

    /// Reads files that were dropped on the window. They arrive in the same way.
    fn receive(&mut self, dropped: Vec<DroppedFileHandle>);

    /// The files that have been read since the last call.
    fn take_files(&mut self) -> Vec<Result<File>>;

    /// Asks where a new file is to go, and gives `None` if the user backs out.
    fn choose_output(&mut self, suggestion: &Path) -> Result<Option<PathBuf>>;

    /// Whether [`choose_output`](Self::choose_output) lets the user choose a name.
    fn asks_for_names(&self) -> bool {
        !cfg!(target_arch = "wasm32")
    }

    /// Writes a whole file or none, and refuses to replace one of `inputs`.
    fn write(&mut self, path: &Path, bytes: &[u8], inputs: &[PathBuf]) -> Result<()>;

    /// Puts what the window shows into words, for a screen reader.
    fn announce(&mut self, _status: &str) {}
}
