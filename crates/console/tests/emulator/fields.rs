//! Compares two states by the names of their bytes.

use faxsprite_engine::Ram;
use faxsprite_engine::ram::layout::{Contract, FIELDS, Field, Name};

/// Each byte of the chosen fields that differs, in words.
pub fn differences(ours: &Ram, game: &Ram, chosen: impl Fn(&Field) -> bool) -> Vec<String> {
    let is_alike = |field: &Field| {
        let bytes = usize::from(field.address)..usize::from(field.address + field.len);
        ours.0[bytes.clone()] == game.0[bytes]
    };
    let fields = FIELDS.iter().filter(|field| chosen(field) && !is_alike(field));
    let bytes = fields.flat_map(Field::bytes).filter(|&byte| ours[byte] != game[byte]);
    bytes
        .map(|byte| format!("{} is {}, in the game {}", Name(byte), ours[byte], game[byte]))
        .collect()
}

/// Chooses every field that outlives a frame, but for those named.
pub fn all_but<'a>(left_out: &'a [&[&str]]) -> impl Fn(&Field) -> bool + 'a {
    for name in left_out.concat() {
        assert!(Field::named(name).is_some(), "there is no field {name}");
    }
    |field| {
        field.contract != Contract::Scratch
            && !left_out.iter().any(|names| names.contains(&field.name))
    }
}

/// What the interrupt changes while the game takes many frames to load.
pub const TIME: &[&str] =
    &["FRAME_CLOCK", "HELD", "HELD_BEFORE", "PRESSED", "MUSIC", "SOUND", "SOUND_PLAYING", "BANK"];

/// What the game draws while it loads. The next frame draws all of it again.
pub const DRAWING: &[&str] =
    &["OAM", "OAM_CURSOR", "OAM_FULL", "OAM_HALF", "SCROLLING_X", "SCROLLING_Y"];
