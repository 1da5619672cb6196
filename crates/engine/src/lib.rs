//! The sprite engine and the hero of Faxanadu, exact to the byte.
//!
//! The state is the console's [`Ram`]. An [`Engine`] moves it on by one [`Span`], reading
//! [`GameData`] and reporting to a [`Sink`]. This crate does no I/O and allocates nothing per frame.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod behaviour;
pub mod blocks;
pub mod built_in;
mod buttons;
mod context;
pub mod data;
mod dialogue;
mod event;
mod facing;
mod fault;
pub mod figures;
pub mod foreign;
pub mod frame;
pub mod gear;
mod hero;
pub mod hitbox;
pub mod host;
pub mod isa;
pub mod names;
mod native;
pub mod oam;
mod opcodes;
pub mod part;
mod prepared;
pub mod ram;
pub mod screen;
mod sound;
pub mod special;
mod sprite;
pub mod story;
pub mod tiles;
pub mod travel;
pub mod tuning;
mod wave;

pub use buttons::Buttons;
pub use data::GameData;
pub use event::{Attack, Event, Side, Sink, Step};
pub use facing::Facing;
pub use fault::{Cause, Fault, OPCODE_LIMIT};
pub use hero::walking::Gait;
pub use native::Native;
pub use ram::{Ram, Slot};

/// A stretch of the game's main loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// All eight sprites, and nothing else: one call of `$8000`.
    SpritePass,
    /// From `$DB50` up to `$DB6B`: [`oam::reset`], the hero, his spell and item, the sprite pass,
    /// and the item timers.
    WholeFrame,
}

/// What an [`Engine`] is to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode {
    pub span: Span,
    /// If false, an engine may leave `OAM`, `OAM_CURSOR`, `OAM_FULL` and `OAM_HALF` as they are,
    /// and need not fault on a missing hero frame.
    pub drawing: bool,
    /// Reports each [`Step`] to the sink.
    pub stepping: bool,
    /// A whole frame [takes](travel) the doors and passages that it reports, and ends with the
    /// screen's [special] event.
    pub doors: bool,
}

impl Mode {
    pub const SPRITE_PASS: Mode =
        Mode { span: Span::SpritePass, drawing: true, stepping: false, doors: false };
    pub const WHOLE_FRAME: Mode = Mode { span: Span::WholeFrame, ..Mode::SPRITE_PASS };
}

/// Runs the game: natively, or by the ROM's own code.
pub trait Engine {
    /// Runs one span on `ram`.
    fn run(
        &mut self,
        mode: Mode,
        data: &GameData,
        ram: &mut Ram,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault>;
}
