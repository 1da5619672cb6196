//! The sprite engine of the NES game Faxanadu, exact to the byte.
//!
//! A [`Game`] is what is played: the built-in starter pack or the user's ROM, with any scripts,
//! rooms and sprites of yours. A [`Session`] is a game with a state, which you step 60 times a
//! second. This crate opens no file and no window, and holds none of Faxanadu's data.
//!
//! ```
//! use faxsprite::{Buttons, Event, Game, Layers, PICTURE_SIZE, Session};
//!
//! let game = Game::starter();
//! let mut session = Session::new(&game, game.find_screen("arena")?)?;
//! session.set_hero("weapon", "long-sword")?;
//! session.spawn(game.find_sprite("beetle")?, 100, 160)?;
//!
//! let mut kills = 0;
//! for frame in 0..120 {
//!     session.step(if frame % 20 == 0 { Buttons::B } else { Buttons::NONE })?;
//!     kills += session.events().filter(|event| matches!(event, Event::SpriteDied { .. })).count();
//! }
//! assert_eq!(kills, 1);
//!
//! let mut rgba = vec![0; PICTURE_SIZE];
//! session.draw(Layers::All, &mut rgba)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | run the real game, or a hack | [`Game::from_rom`], [`Game::from_patched_rom`] |
//! | play the whole game, from its title screen | [`Session::power_on`], [`Session::activity`] |
//! | play an emulator's movie | [`Movie`] |
//! | replay a scene file | [`Scene`] |
//! | move the hero with your own code | [`Session::step_sprites`] |
//! | add rooms | [`Game::add_room`] |
//! | add or change sprites | [`Game::copy_sprite`], [`Game::set_stats`], [`Game::add_scripts`] |
//! | change a built-in monster's numbers, or the hero's | [`Game::tune`], [`Game::tunables`] |
//! | draw with your own art | [`Session::poses`] |
//! | rewind, or roll back | [`Session::snapshot`] |
//! | check a script, or build a ROM or a patch | the module `build`, with the feature of that name |
//! | sweep a hack, search for buttons, weigh a fight, or win a seed | the module `explore`, likewise |
//!
//! Places are in pixels from the top left corner of the playing field, which is 256 by 208 and
//! lies below the picture's status bar. A figure's place is its top left corner.
//!
//! The crates named `faxsprite-…` that this one depends on are internal, and may change in any
//! release. Only what is documented here is promised.

#![deny(missing_docs, missing_debug_implementations)]

#[cfg(feature = "build")]
pub mod build;
mod buttons;
mod console;
mod diagnostic;
mod error;
mod event;
#[cfg(feature = "explore")]
pub mod explore;
mod game;
mod hero;
mod movie;
mod own_hero;
mod picture;
mod pose;
mod room;
mod scene;
mod session;
mod sprite;
mod stats;
mod stop;
mod tunable;

pub use buttons::parse_buttons;
pub use console::Activity;
pub use diagnostic::{Diagnostic, Place};
pub use error::{Error, ErrorKind};
pub use event::Event;
pub use game::Game;
pub use hero::Hero;
pub use movie::{Movie, MovieFormat};
pub use picture::{Layers, PICTURE_HEIGHT, PICTURE_SIZE, PICTURE_WIDTH, STATUS_BAR_HEIGHT};
pub use room::Terrain;
pub use scene::Scene;
pub use session::{RAM_SIZE, Session, Snapshot};
pub use sprite::Sprite;
pub use stop::{Fault, Stop};
pub use tunable::Tunable;

#[doc(inline)]
pub use faxsprite_engine::data::{Category, ScreenId as Screen, Stats};
#[doc(inline)]
pub use faxsprite_engine::{
    Attack, Buttons, Facing, Side, figures::Pose, hitbox::Rect, host::OwnHero,
};
