//! The engine in Rust.

use crate::context::Context;
use crate::travel::Frame;
use crate::{Engine, Fault, GameData, Mode, Ram, Sink, Span, hero, oam, special, sprite};

/// Runs the game natively. It has no state of its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Native;

impl Engine for Native {
    fn run(
        &mut self,
        mode: Mode,
        data: &GameData,
        ram: &mut Ram,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let Mode { drawing, stepping, doors, .. } = mode;
        let mut context = Context { ram, data, sink, drawing, stepping, doors };
        match mode.span {
            Span::SpritePass => sprite::pass(&mut context),
            Span::WholeFrame => whole_frame(&mut context),
        }
    }
}

/// Original: bank 15, `$DB50`.
fn whole_frame(context: &mut Context<'_>) -> Result<(), Fault> {
    if context.drawing {
        oam::reset(context.ram);
    }
    if hero::act(context).map_err(|cause| Fault { slot: None, address: 0, cause })? == Frame::Ends {
        return Ok(());
    }
    sprite::pass(context)?;
    hero::items::run_timers(context);
    if context.doors {
        special::run(context.ram, context.data, context.sink);
    }
    Ok(())
}
