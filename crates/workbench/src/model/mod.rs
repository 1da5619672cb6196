//! All that the workbench knows and does, with no window in it.
//!
//! A [`Workbench`] holds what is open and assembles it. Its [`Player`] holds the [`Recording`], which
//! is the document, and works out the state at any frame from it, within a [`Budget`] of time.

mod budget;
mod build;
mod debugger;
mod document;
mod export;
mod history;
mod open;
pub mod picture;
mod player;
mod project;
mod recording;
mod run;
mod saved;
mod watch;
mod workbench;

pub use budget::Budget;
pub use build::{Place, Problem};
pub use debugger::{Breakpoints, Inside, waits};
pub use document::Document;
pub use export::{Export, Job};
pub use history::{History, Logged};
pub use open::Plan;
pub use player::{Player, View};
pub use recording::Recording;
pub use run::Run;
pub use saved::{Keeper, Store, set_aside};
pub use watch::Watcher;
pub use workbench::Workbench;

use anyhow::Result;
use faxsprite_engine::GameData;
use faxsprite_engine::data::tables::{SIZE_HEIGHTS, SIZE_WIDTHS, SIZES};
use faxsprite_engine::ram::RAM_SIZE;
use faxsprite_engine::ram::layout::Field;
use faxsprite_play::{Change, EngineChoice, Game};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The largest file of any kind: that of a scene, and of a patch.
pub const FILE_LIMIT: usize = faxsprite_formats::MAX_SCENE_SIZE;

/// A file that the user has chosen or dropped.
pub struct File {
    /// In a browser, only its name.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// Reads the files that other files name.
pub trait Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>>;
    /// When a file was last changed, and its size, if that can be known.
    fn stamp(&self, path: &Path) -> Option<(SystemTime, u64)>;
}

fn is_native(game: &Game) -> bool {
    game.engine() == EngineChoice::Native
}

/// The width and height that a kind of sprite has against walls.
pub fn sprite_size(data: &GameData, id: u8) -> (u8, u8) {
    let class = data.tables.get(SIZES, id);
    [SIZE_WIDTHS, SIZE_HEIGHTS]
        .map(|less_one| data.tables.get(less_one, class).saturating_add(1))
        .into()
}

/// The addresses that `health`, `phase[7]` or `$0431` stands for.
pub fn bytes_named(typed: &str) -> Result<Range<u16>, String> {
    if let Some(field) = Field::named(&typed.trim().replace([' ', '-'], "_")) {
        return Ok(field.address..field.address + field.len);
    }
    let edits = Change::setting(typed, &["0"]).map_err(|mistake| mistake.to_string())?;
    match edits.first() {
        Some(Change::Write(byte, _)) => Ok(byte.0..byte.0 + edits.len() as u16),
        _ => Err(format!("`{typed}` is none of the {RAM_SIZE} bytes of RAM")),
    }
}
