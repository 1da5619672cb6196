//! All that the workbench knows and does, with no window in it.
//!
//! The user's work is a project (the open files) and a recording. Everything else follows from those
//! two: a [`Workbench`] assembles the one, and its [`Player`] works out the state at any frame of
//! the other, within a [`Budget`] of time. Only the workbench changes either, so that each change
//! is a step of its one undo history.

mod balance;
mod base;
mod budget;
mod build;
mod changes;
mod console;
mod debugger;
mod directives;
mod document;
mod dump;
mod export;
mod file_kind;
mod files;
mod history;
mod kept;
mod lag;
mod lines;
mod movie;
mod open;
pub mod picture;
mod player;
mod project;
mod relocation;
mod room;
mod run;
mod set_up;
mod stepping;
mod synthesiser;
mod take;
mod undo;
mod watch;
mod workbench;

pub use balance::Trial;
pub use budget::Budget;
pub use build::Problem;
pub use changes::{Listed, Part};
pub use debugger::{Breakpoints, Halt, Inside, Line, Origin, waits};
pub use document::{Document, SCRIPT_LIMIT};
pub use export::{Export, Job};
pub use faxsprite_script::Setting;
pub use files::{OpenFile, Purpose, Role};
pub use history::{History, Logged, Mark};
pub use kept::{Kept, Record, Store, keep_settings, settings};
pub use lines::Place;
pub use player::{Player, View};
pub use room::Room;
pub use run::Run;
pub use undo::Undone;
pub use watch::Watcher;
pub use workbench::Workbench;

use anyhow::Result;
use faxsprite_engine::GameData;
use faxsprite_engine::data::tables::{SIZE_HEIGHTS, SIZE_WIDTHS, SIZES};
use faxsprite_play::field::Place as Field;
use faxsprite_play::{BadValue, Hint};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The largest file of any kind: that of a scene, and of a patch.
pub const FILE_LIMIT: usize = faxsprite_formats::MAX_SCENE_SIZE;

/// An error that holds only while the player is in that state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the replay has yet to reach this frame: wait for it")]
    Replaying,
    #[error("the run is over here: step back first")]
    RunIsOver,
}

/// A file that the user has chosen or dropped.
#[derive(Clone)]
pub struct File {
    /// In a browser, only its name.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl File {
    fn name(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }
}

/// Reads the files that other files name.
pub trait Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>>;
    /// When a file was last changed, and its size, if that can be known.
    fn stamp(&self, path: &Path) -> Option<(SystemTime, u64)>;
}

/// What a web page has for a disk.
pub struct NoDisk;

impl Disk for NoDisk {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        anyhow::bail!("a web page cannot fetch {}: open it too", path.display())
    }

    fn stamp(&self, _path: &Path) -> Option<(SystemTime, u64)> {
        None
    }
}

/// The width and height that a kind of sprite has against walls.
pub fn sprite_size(data: &GameData, id: u8) -> (u8, u8) {
    let class = data.tables.get(SIZES, id);
    [SIZE_WIDTHS, SIZE_HEIGHTS]
        .map(|less_one| data.tables.get(less_one, class).saturating_add(1))
        .into()
}

/// The addresses that `health`, `phase[7]` or `$0431` stands for.
pub fn bytes_named(typed: &str) -> Result<Range<u16>, BadValue> {
    let field = Field::parse(typed).map_err(|mistake| mistake.worded(wording))?;
    Ok(field.first.0..field.first.0 + field.len)
}

fn wording(hint: Hint) -> &'static str {
    match hint {
        Hint::UseRom => "open the ROM first",
        Hint::UseStarter => "choose File > Back to the starter pack",
        Hint::ListSprites => "Add a sprite shows them all",
        Hint::ListScreens => "the Screen button shows them all",
        Hint::ListFields => "the Memory tab names them all",
    }
}
