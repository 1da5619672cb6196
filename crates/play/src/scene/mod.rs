//! Scenes: everything that a run depends on, as a short TOML file. `docs/scenes.md` has the format.

mod check;
mod edit;
mod expect;
mod load;
mod problem;
mod read;
mod start;
mod values;
mod write;

pub use check::{Checker, Verdict};
pub use edit::{Change, Edit};
pub use expect::Expectation;

use crate::names::{BadValue, excerpt, parse_point};
use crate::{EngineChoice, Facing, HeroSetup, Inputs, Script, Session, Stop};
use faxsprite_engine::{Ram, Sink, Slot, Span};
use std::str::FromStr;

const VERSION: u32 = 1;
/// The size of the largest scene file. An hour of recorded play takes under 1 MiB.
pub const MAX_SCENE_SIZE: usize = 8 << 20;
/// How long a scene runs that says neither `frames` nor `buttons`.
const DEFAULT_FRAMES: u32 = 600;

/// A run, as plain data. Equal scenes give equal runs.
///
/// [`Scene::read`] reads one, [`Scene::open`] loads its files and gives its frame 0,
/// and [`Scene::advance`] runs each next frame. It shows as TOML that reads back equal.
///
/// Its paths are those that the [`Loader`](crate::Loader) is asked for: reading puts the folder of
/// the scene's own file before them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene {
    pub description: Option<String>,
    pub game: GameKind,
    pub engine: EngineChoice,
    /// The names of IPS or BPS files, applied in order.
    pub patches: Vec<String>,
    /// Applied in order, after the patches.
    pub scripts: Vec<Script>,
    /// As [`Game::find_screen`](crate::Game::find_screen) reads it. With none, the game's default.
    pub screen: Option<String>,
    /// 13 rows of 16 characters, which replace the screen's blocks, neighbours and sprites.
    pub room: Option<String>,
    /// A dump to start from, in place of a screen.
    pub ram: Option<Dump>,
    /// Leaves out the sprites that the screen or the dump has.
    pub clear_sprites: bool,
    pub sprites: Vec<SpriteSetup>,
    pub hero: HeroSetup,
    /// The position in the random sequence.
    pub random: Option<u8>,
    /// Runs the sprites alone, with a hero who stays where he is put.
    pub sprites_only: bool,
    pub buttons: Inputs,
    /// With none, the run lasts as long as the buttons, or ten seconds if there are none.
    pub frames: Option<u32>,
    /// In the order of their frames.
    pub edits: Vec<Edit>,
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

/// A RAM dump in a file, or in the scene itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dump {
    File(String),
    Inline(Box<Ram>),
}

/// A sprite that a scene adds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpriteSetup {
    /// Its name or number.
    pub name: String,
    pub x: u8,
    pub y: u8,
    /// With none, the highest free slot. Otherwise it replaces what is there.
    pub slot: Option<Slot>,
    pub facing: Option<Facing>,
    pub health: Option<u8>,
    /// A person's dialogue, or the worth of a coin or bread.
    pub value: Option<u8>,
}

impl Scene {
    pub fn new(game: GameKind) -> Scene {
        Scene { game, ..Scene::default() }
    }

    /// How many frames the run lasts, unless it stops.
    pub fn length(&self) -> u32 {
        let buttons = Some(self.buttons.frames()).filter(|&frames| frames > 0);
        self.frames.or(buttons).unwrap_or(DEFAULT_FRAMES)
    }

    /// What each of its frames runs.
    pub fn span(&self) -> Span {
        if self.sprites_only { Span::SpritePass } else { Span::WholeFrame }
    }

    /// Runs the session's next frame with this scene's buttons, then makes that frame's edits.
    /// It keeps no state of its own, so it also goes on from a restored snapshot.
    #[inline]
    pub fn advance(&self, session: &mut Session) -> Result<(), Stop> {
        self.advance_with(session, None)
    }

    /// As [`advance`](Self::advance), through [`Session::step_watched`].
    pub fn advance_watched(
        &self,
        session: &mut Session,
        watcher: &mut dyn Sink,
    ) -> Result<(), Stop> {
        self.advance_with(session, Some(watcher))
    }

    /// Runs the rest of the scene.
    pub fn play(&self, session: &mut Session) -> Result<(), Stop> {
        (session.frame()..self.length()).try_for_each(|_| self.advance(session))
    }

    /// Adds edits, each after those that its frame already has.
    pub fn add_edits(&mut self, edits: impl IntoIterator<Item = Edit>) {
        self.edits.extend(edits);
        self.edits.sort_by_key(|edit| edit.frame);
    }

    #[inline]
    fn advance_with(
        &self,
        session: &mut Session,
        watcher: Option<&mut dyn Sink>,
    ) -> Result<(), Stop> {
        session.run(self.span(), self.buttons.at(session.frame().saturating_add(1)), watcher)?;
        self.make_edits(session);
        Ok(())
    }

    #[inline]
    fn make_edits(&self, session: &mut Session) {
        let later = &self.edits[self.edits.partition_point(|edit| edit.frame < session.frame())..];
        let frame = session.frame();
        later
            .iter()
            .take_while(|edit| edit.frame == frame)
            .for_each(|edit| edit.change.apply(session));
    }
}

impl SpriteSetup {
    pub fn new(name: impl Into<String>, x: u8, y: u8) -> SpriteSetup {
        SpriteSetup { name: name.into(), x, y, slot: None, facing: None, health: None, value: None }
    }
}

/// Reads `NAME@X,Y`.
impl FromStr for SpriteSetup {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<SpriteSetup, BadValue> {
        let (name, place) = text.rsplit_once('@').ok_or_else(|| {
            BadValue::new(format!("`{}` has no place", excerpt(text)))
                .help("write NAME@X,Y, as in slime@120,160")
        })?;
        parse_point(place).map(|(x, y)| SpriteSetup::new(name.trim(), x, y))
    }
}
