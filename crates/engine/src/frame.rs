//! One turn of the main loop, without its waits: what every engine but the console does for a frame.

use crate::data::ScreenId;
use crate::ram::layout::{HERO_DEAD, NONE, SCREEN_EVENT};
use crate::{Engine, Fault, GameData, Mode, Ram, Sink, Span, oam, screen, special};

/// Runs a span and the screen's special event, and follows a living hero over an edge. The
/// controller has been [read](screen::next_frame).
///
/// Original: bank 15, `$DB50` to `$DBEC`.
#[inline]
pub fn run(
    engine: &mut impl Engine,
    mode: Mode,
    data: &GameData,
    ram: &mut Ram,
    sink: &mut dyn Sink,
) -> Result<(), Fault> {
    let is_whole = mode.span == Span::WholeFrame;
    if !is_whole {
        oam::reset(ram);
    }
    engine.run(mode, data, ram, sink)?;
    // With `doors`, a whole frame runs the event itself, since a door can end the frame before it.
    if ram[SCREEN_EVENT] != NONE && !(mode.doors && is_whole) {
        special::run(ram, data, sink);
    }
    if mode.stepping {
        sink.last_step(ram);
    }
    if is_whole && ram[HERO_DEAD] == 0 && screen::follow_edge(ram, data) {
        // OAM still holds the previous screen's sprites, whose tiles are no longer loaded.
        oam::reset(ram);
        sink.enter(ScreenId::of(ram));
    }
    Ok(())
}
