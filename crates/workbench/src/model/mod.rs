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
mod lag;
mod lines;
mod movie;
mod open;
pub mod picture;
mod player;
mod project;
mod reload;
mod relocation;
mod room;
mod run;
mod set_up;
mod stepping;
mod storage;
mod synthesiser;
mod take;
mod undo;
mod workbench;

pub use balance::BalanceRun;
pub use budget::Budget;
pub use build::Problem;
pub use changes::{ChangeId, ChangeRow};
pub use debugger::{Breakpoints, Halt, Line, MidFrame, Origin, waits};
pub use document::{Document, SCRIPT_LIMIT, file_name};
pub use export::{Export, ExportJob};
pub use faxsprite_script::Setting;
pub use file_kind::FileKind;
pub use files::{OpenFile, Role};
pub use history::{History, Logged, Mark};
pub use lines::{Place, behaviour_name};
pub use player::{Player, View};
pub use reload::FileWatcher;
pub use room::Usage;
pub use run::Run;
pub use storage::{EarlierRow, Record, Store, settings, store_settings};
pub use undo::Undone;
pub use workbench::Workbench;

use anyhow::Result;
use faxsprite_play::field::Place as Field;
use faxsprite_play::{BadValue, Hint};
use std::ops::Range;
use std::path::Path;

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
    /// Its whole path on the desktop. A browser tells only its name.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    /// Reads from the disk.
    pub fn read(name: &str) -> Result<File> {
        anyhow::ensure!(Path::new(name).is_absolute(), "no open file is {name}: open it too");
        // Reading a pipe or a device could wait for ever.
        let is_special = std::fs::metadata(name).is_ok_and(|metadata| !metadata.is_file());
        anyhow::ensure!(!is_special, "{name} is not a file");
        #[cfg(target_arch = "wasm32")]
        anyhow::bail!("a web page cannot fetch {name}: open it too");
        #[cfg(not(target_arch = "wasm32"))]
        Ok(File { name: name.into(), bytes: faxsprite_files::read(name.as_ref(), FILE_LIMIT)? })
    }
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
        Hint::Partial => "or give it `partial = true` in the scene",
        Hint::Overwrite => "or if nothing needs those bytes, run `faxsprite build --overwrite`",
    }
}
