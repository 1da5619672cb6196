//! IPS patches: applied to a small file or to a game, and made.

use crate::patch::{self, SOURCE};
use crate::{Target, prefixed, words_of};
use faxsprite_rom::patch::Format;

pub const TARGET: Target = Target { name: "ips", run, seeds, words: || words_of("PATCH EOF") };

pub fn run(input: &[u8]) {
    match input {
        [0, bytes @ ..] => patch::create(Format::Ips, bytes),
        [1, bytes @ ..] => patch::apply_to_game(bytes),
        [_, bytes @ ..] => patch::apply(Format::Ips, bytes),
        [] => {}
    }
}

fn seeds() -> Vec<Vec<u8>> {
    let examples = patch::examples(Format::Ips, &SOURCE);
    (0..3).flat_map(|choice| examples.iter().map(move |each| prefixed(choice, each))).collect()
}
