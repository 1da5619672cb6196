//! The layer that every front end stands on. It does no I/O, and knows no file format.
//!
//! A [`Game`] is what is played, a [`Session`] is a game with a state, and a [`Recording`] is a
//! whole run as data.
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

pub mod events;
pub mod field;
mod footing;
mod game;
mod hero;
pub mod lag;
mod load;
pub mod names;
pub mod placing;
mod portrait;
mod reach;
mod recording;
mod report;
mod runner;
mod session;
mod summary;
mod view;

pub use events::{describe_event, event_name, event_names, event_sprite};
pub use faxsprite_console::{
    Activity, Console, Emulator, Power, SoundWrite, Switch, is_waiting, loading,
};
pub use faxsprite_cpu::CartridgeRam;
pub use faxsprite_script::{Loader, NoIncludes as NoFiles};
pub use field::parse_dump;
pub use footing::standing_places;
pub use game::{EngineChoice, EngineKind, Game, Script, ScriptText, SourceLine};
pub use hero::{Facing, HeroSetup, parse_facing};
pub use load::{LoadedRom, Need, load_rom};
pub use names::{BadValue, Hint, ScreenId, Wording, parse_number, parse_point};
pub use recording::{
    Arrival, BELOW_SCREEN, Change, Edit, Edits, Flaw, FlawKind, Inputs, Movie, MovieStart,
    Recording, Roster, SpriteKey, SpriteSetup, Start, StartState, Within, button_names,
    script_name,
};
pub use report::Report;
pub use runner::Runner;
pub use session::{Session, Snapshot, Stop};
pub use summary::Summary;
pub use view::{HeroView, Motion, SpriteView};
