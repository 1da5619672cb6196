//! Questions that take millions of frames to answer: a [`sweep`] of the whole game for trouble, a
//! [`search`] for the fastest buttons, a [`route`] to the ending, and the [`balance`] of a fight. All
//! run on the current `rayon` pool, and their results do not depend on its size. This crate does no
//! I/O. To cancel one, unwind out of its progress callback.

pub mod balance;
mod page;
pub mod route;
pub mod search;
pub mod sweep;
mod terrain;
pub mod typed;

pub use rayon::current_num_threads as threads;

pub use faxsprite_play::names::count;

use faxsprite_formats::Expectation;
use faxsprite_play::Game;

/// A sprite as a scene can name it: by its name if that is its own, or else by its number.
fn scene_name(game: &Game, id: u8) -> String {
    let name = game.sprite_name(id);
    if game.find_sprite(&name) == Ok(id) { name.into_owned() } else { id.to_string() }
}

/// An expectation in the notation of scenes. The text must hold nothing of a user's.
fn expectation(text: &str) -> Expectation {
    text.parse().expect("our own expectations are well formed")
}
