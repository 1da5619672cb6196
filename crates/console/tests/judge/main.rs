//! The console beside `tetanes-core`, which is the judge.

mod game;
mod pair;
mod programs;
