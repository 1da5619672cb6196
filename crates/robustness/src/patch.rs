//! What the two patch targets share.

use crate::noise;
use faxsprite_rom::patch::{self, Format};
use faxsprite_rom::{MAX_FILE_SIZE, Rom, sample};
use std::sync::LazyLock;

pub static SOURCE: LazyLock<Vec<u8>> = LazyLock::new(|| noise(1, 300));
pub static GAME: LazyLock<Rom> = LazyLock::new(|| Rom::parse(sample::image()).unwrap());

/// Larger results are only applied: making a patch of megabytes would take most of the time.
const LARGEST_ROUND_TRIP: usize = 0x2_0000;

pub fn apply(format: Format, patch: &[u8]) {
    match patch::apply(&SOURCE, patch) {
        Ok(target) if target.len() <= LARGEST_ROUND_TRIP => round_trip(format, &SOURCE, &target),
        Ok(target) => assert!(target.len() <= MAX_FILE_SIZE),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

pub fn apply_to_game(patch: &[u8]) {
    if let Ok(patched) = GAME.patched(patch) {
        assert!(patched.file().len() <= MAX_FILE_SIZE);
    }
}

/// Takes the bytes as two files, and makes a patch from one to the other.
pub fn create(format: Format, bytes: &[u8]) {
    let Some((&share, bytes)) = bytes.split_first() else { return };
    let (source, target) = bytes.split_at(bytes.len() * usize::from(share) / 255);
    round_trip(format, source, target);
}

fn round_trip(format: Format, source: &[u8], target: &[u8]) {
    let made = patch::create(format, source, target).unwrap();
    assert!(patch::apply(source, &made).unwrap() == target, "our patch gives another file");
}

/// Patches that change, repeat, lengthen and shorten.
pub fn examples(format: Format, source: &[u8]) -> [Vec<u8>; 3] {
    let mut changed = source.to_vec();
    changed[20..60].fill(7);
    changed[100..110].copy_from_slice(b"0123456789");
    let longer = [&changed[..], &[9; 40], b"end"].concat();
    [&changed[..], &longer, &changed[..150]].map(|to| patch::create(format, source, to).unwrap())
}
