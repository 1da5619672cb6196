#![no_main]

use faxsprite_robustness::rom::{self, Image};
use std::sync::LazyLock;

static GAME: LazyLock<Option<Image>> = LazyLock::new(Image::from_environment);

libfuzzer_sys::fuzz_target!(|input: &[u8]| match &*GAME {
    // An edit has four bytes, so a spare one can choose the image.
    Some(game) if input.len() % 2 == 1 => rom::run_on(game, input),
    _ => rom::run(input),
});
