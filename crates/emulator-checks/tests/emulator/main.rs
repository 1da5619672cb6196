//! Every test here boots the USA game in an emulator.

mod console;
mod fields;
mod loading;
mod pictures;
mod play;
mod player;
