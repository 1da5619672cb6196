//! The fuzz targets, shared by `cargo fuzz` and the quick seeded tests.
//!
//! Each has `run`, which takes any bytes and panics if the product does or if it breaks a promise,
//! and `seeds`, the inputs to start from. `docs/robustness.md` has the method.

pub mod annex;
pub mod archive;
pub mod bps;
pub mod enemy;
pub mod engine;
pub mod hack;
pub mod ips;
pub mod movie;
mod patch;
pub mod rom;
pub mod scene;
pub mod script;
pub mod story;

use faxsprite_engine::GameData;
use std::sync::LazyLock;

static STARTER: LazyLock<GameData> = LazyLock::new(faxsprite_starter::data);

pub struct Target {
    pub name: &'static str,
    pub run: fn(&[u8]),
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Words of its format, for the mutator to put in.
    pub words: fn() -> Vec<String>,
}

pub const TARGETS: [Target; 12] = [
    rom::TARGET,
    hack::TARGET,
    annex::TARGET,
    story::TARGET,
    script::TARGET,
    enemy::TARGET,
    archive::TARGET,
    ips::TARGET,
    bps::TARGET,
    scene::TARGET,
    movie::TARGET,
    engine::TARGET,
];

/// The same bytes for the same seed.
fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

/// An input of a target that takes its first byte as a choice of what to do.
fn prefixed(choice: u8, rest: impl AsRef<[u8]>) -> Vec<u8> {
    [&[choice], rest.as_ref()].concat()
}

fn words_of(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}
