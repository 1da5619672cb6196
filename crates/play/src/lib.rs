//! The layer that every front end stands on: games, sessions, scenes and traces. It does no I/O;
//! the files that a scene names come through a [`Loader`].
//!
//! A [`Game`] is what is played, a [`Session`] is a game with a state, and a [`Scene`] is a whole
//! run as data.
//!
//! ```
//! use faxsprite_engine::Buttons;
//! use faxsprite_play::{Game, Session};
//!
//! let game = Game::starter();
//! let mut session = Session::new(&game, game.find_screen("arena")?)?;
//! let start = session.snapshot();
//! for _ in 0..60 {
//!     session.step(Buttons::RIGHT)?;
//! }
//! let after_a_second = session.hero().x;
//! session.restore(&start);
//! assert!(session.hero().x < after_a_second);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod account;
mod compare;
mod events;
mod field;
mod footing;
mod game;
mod graphics;
mod hero;
mod inputs;
mod names;
mod portrait;
mod report;
mod scene;
mod session;
mod trace;
mod view;

pub use account::Account;
pub use compare::{
    CompareError, Comparison, Difference, Mismatch, Outcome, Recording, RunComparison,
};
pub use events::{describe_event, event_name, event_names, event_sprite};
pub use faxsprite_script::{Loader, NoIncludes as NoFiles};
pub use field::parse_dump;
pub use footing::standing_places;
pub use game::{EngineChoice, Game, Runner, Script, ScriptText, SourceLine};
pub use hero::{Facing, HeroSetup, SPECIAL_ITEM_NAMES};
pub use inputs::{Inputs, button_names};
pub use names::{BadValue, ScreenId, parse_number, parse_point};
pub use report::Report;
pub use scene::{
    Change, Checker, Dump, Edit, Expectation, GameKind, MAX_SCENE_SIZE, Scene, SpriteSetup, Verdict,
};
pub use session::{Session, Snapshot, Stop};
pub use trace::{TraceFormat, TraceFrame, TraceReader, TraceWriter};
pub use view::{HeroView, Motion, SpriteView};
