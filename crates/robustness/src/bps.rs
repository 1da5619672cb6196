//! BPS patches. A mutator cannot guess checksums, so most inputs are given the right ones.

use crate::patch::{self, GAME, SOURCE};
use crate::{Target, prefixed, words_of};
use crc32fast::hash;
use faxsprite_rom::patch::Format;

pub const TARGET: Target = Target { name: "bps", run, seeds, words: || words_of("BPS1") };

const CHECKSUM: usize = 4;

pub fn run(input: &[u8]) {
    match input {
        [0, bytes @ ..] => patch::create(Format::Bps, bytes),
        [1, bytes @ ..] => patch::apply_to_game(&sealed(bytes, GAME.file())),
        [2, bytes @ ..] => patch::apply(Format::Bps, bytes),
        [_, bytes @ ..] => patch::apply(Format::Bps, &sealed(bytes, &SOURCE)),
        [] => {}
    }
}

/// With the checksums of the source and of the patch put right.
fn sealed(patch: &[u8], source: &[u8]) -> Vec<u8> {
    let mut patch = patch.to_vec();
    if let Some(footer) = patch.len().checked_sub(3 * CHECKSUM) {
        patch[footer..][..CHECKSUM].copy_from_slice(&hash(source).to_le_bytes());
        let (body, own) = patch.split_at_mut(footer + 2 * CHECKSUM);
        own.copy_from_slice(&hash(body).to_le_bytes());
    }
    patch
}

fn seeds() -> Vec<Vec<u8>> {
    let seeds = |choice| {
        let source = if choice == 1 { GAME.file() } else { &SOURCE };
        patch::examples(Format::Bps, source).map(|each| prefixed(choice, each))
    };
    (0..4).flat_map(seeds).collect()
}
