//! Scenes: everything that a run depends on, as a short TOML file. `docs/scenes.md` has the format.

mod check;
mod expect;
mod load;
mod made_on;
mod movie;
mod problem;
mod read;
mod start;
mod values;
mod write;

pub use check::{Checker, Condition, Constraints, Verdict};
pub use expect::Expectation;
pub use made_on::MadeOn;

use faxsprite_play::{EngineChoice, Recording, Script};
use std::collections::BTreeMap;

const VERSION: u32 = 2;
/// The size of the largest scene file. An hour of recorded play takes under 1 MiB.
pub const MAX_SCENE_SIZE: usize = 8 << 20;

/// A game, a recording to play on it, and what is expected of that. Equal scenes give equal runs.
///
/// [`Scene::read`] reads one, [`Scene::open`] loads its files and gives its frame 0,
/// and its [`Recording`] runs each next frame. It shows as TOML that reads back equal.
///
/// Its paths are those that the [`Loader`](faxsprite_play::Loader) is asked for: reading puts the folder of
/// the scene's own file before them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene {
    pub description: Option<String>,
    pub game: GameKind,
    pub made_on: Option<MadeOn>,
    pub engine: EngineChoice,
    /// The names of IPS or BPS files, applied in order.
    pub patches: Vec<String>,
    /// Applied in order, after the patches.
    pub scripts: Vec<Script>,
    /// Embedded files, by path. They take precedence over the loader's.
    pub files: BTreeMap<String, Vec<u8>>,
    pub recording: Recording,
    pub expectations: Vec<Expectation>,
    origin: problem::Origin,
}

/// What a scene is written for. The environment never changes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameKind {
    #[default]
    Starter,
    Rom,
}

impl Scene {
    pub fn new(game: GameKind) -> Scene {
        Scene { game, ..Scene::default() }
    }
}
