//! Every test here boots the USA game, or a hack of it, in an emulator.

mod console;
mod doors;
mod fields;
mod hacks;
mod loading;
mod opcodes;
mod pictures;
mod play;
mod player;
mod tutorial;
