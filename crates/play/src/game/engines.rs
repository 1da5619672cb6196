//! The choice of engine, and each engine's properties.

use crate::names::{BadValue, choose};
use std::str::FromStr;

/// The engine that a user asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    /// Native, but for the parts of a frame that can reach edited code. The console, for a
    /// hack that slows the main loop down or that no other engine can run.
    #[default]
    Auto,
    Native,
    /// The ROM's own code, on an emulated 6502.
    Cpu,
    /// The whole ROM on an emulated console, with its waits, menus and lag.
    Console,
}

/// The engine that runs a game. Callers query its properties, and cannot match on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EngineKind(pub(super) Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Native,
    Mixed,
    Cpu,
    Console,
}

impl EngineKind {
    pub fn name(self) -> &'static str {
        ["native", "mixed", "6502", "console"][self.0 as usize]
    }

    /// Whether any of the ROM's own code runs, so that the game's data has to be in the ROM.
    pub fn runs_rom(self) -> bool {
        self.0 != Kind::Native
    }

    /// Whether its frames are video frames, with dialogues, menus, scrolls and lag. The others run
    /// one turn of the main loop for each.
    pub fn plays_whole_game(self) -> bool {
        self.0 == Kind::Console
    }

    /// The rough cost of one frame, in native frames.
    pub fn cost(self) -> u32 {
        [1, 15, 80, 80][self.0 as usize]
    }
}

impl EngineChoice {
    const NAMES: [&str; 4] = ["auto", "native", "6502", "console"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl FromStr for EngineChoice {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<EngineChoice, BadValue> {
        choose("engine", text, &Self::NAMES)
            .map(|index| [Self::Auto, Self::Native, Self::Cpu, Self::Console][index])
    }
}
