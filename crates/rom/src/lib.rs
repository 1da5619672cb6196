//! Reads Faxanadu ROM images and patches.
//!
//! [`Rom::parse`] finds the game in a file's bytes, [`Rom::decode`] turns it into the engine's
//! [`GameData`](faxsprite_engine::GameData), [`Rom::encode`] writes changed data back into
//! the [`space`] that is free, and [`patch`] applies and creates IPS and BPS patches.
//! ROMs and patches may come in a ZIP [`archive`]. This crate does no I/O.

pub mod added;
pub mod archive;
pub mod code;
mod decode;
mod encode;
mod image;
mod loader;
pub mod own_art;
pub mod patch;
mod release;
pub mod sample;
pub mod space;
mod story;
mod text;

pub use decode::{AREA_NAMES, Decoded, Unreadable, Warning, own_code};
pub use encode::{EncodeError, Part};
pub use image::{BANK_SIZE, Bank, MAX_FILE_SIZE, Rom};
pub use release::Region;

/// Why some bytes cannot be used as the game. Front ends put the file's name before it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than the limit of {MAX_FILE_SIZE} bytes")]
    TooLarge,
    #[error("the file is cut short: it has {found} of the {expected} bytes of game data")]
    Cut { found: usize, expected: usize },
    #[error("this is a ROM of another game, not of Faxanadu")]
    OtherGame,
    #[error("this is {0}, not a ROM")]
    OtherFormat(&'static str),
    #[error("this is not a ROM of Faxanadu, or one that is cut short: it has only {0} bytes")]
    TooSmall(usize),
    #[error("this is not a ROM of Faxanadu")]
    NotARom,
    #[error(transparent)]
    Archive(#[from] archive::Error),
}
