#![no_main]

use faxsprite_robustness::{hack, rom::Image};
use std::sync::LazyLock;

static GAME: LazyLock<Option<Image>> = LazyLock::new(Image::from_environment);

// The made-up image has no code to speak of, so it only stands in for the game.
libfuzzer_sys::fuzz_target!(|input: &[u8]| match &*GAME {
    Some(game) => hack::run_on(game, input),
    None => hack::run(input),
});
