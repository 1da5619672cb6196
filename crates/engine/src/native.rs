//! The engine in Rust.

use crate::stage::Stage;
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
        let mut stage = Stage { ram, data, sink, drawing, stepping, doors };
        match mode.span {
            Span::SpritePass => sprite::pass(&mut stage),
            Span::WholeFrame => whole_frame(&mut stage),
        }
    }
}

/// Original: bank 15, `$DB50`.
fn whole_frame(stage: &mut Stage<'_>) -> Result<(), Fault> {
    if stage.drawing {
        oam::reset(stage.ram);
    }
    if hero::act(stage).map_err(|cause| Fault { slot: None, address: 0, cause })? == Frame::Ends {
        return Ok(());
    }
    sprite::pass(stage)?;
    hero::items::run_timers(stage);
    if stage.doors {
        special::run(stage.ram, stage.data, stage.sink);
    }
    Ok(())
}
