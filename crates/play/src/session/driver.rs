//! The one interface of every engine: it readies a state, and moves it on by a frame.

use super::{Snapshot, Stop, console};
use crate::portrait::Drawn;
use crate::{BadValue, Game, Runner, ScreenId};
use faxsprite_console::Program;
use faxsprite_engine::ram::layout::HERO_DEAD;
use faxsprite_engine::{Buttons, Event, Mode, Sink, Span, frame, screen};
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Driver {
    runner: Runner,
    /// Set if the console runs whole frames. `runner` then only runs sprite passes.
    program: Option<Arc<Program>>,
}

impl Driver {
    pub fn new(game: &Game) -> Driver {
        let program = game.engine().plays_whole_game().then(|| game.program().cloned()).flatten();
        Driver { runner: game.runner(), program }
    }

    /// Drops a state's console if this engine does not use one.
    #[inline]
    pub fn adopt(&self, state: &mut Snapshot) {
        if state.console.is_some() && self.program.is_none() {
            state.console = None;
        }
    }

    pub fn prepare(&self, game: &Game, state: &mut Snapshot) -> Result<(), BadValue> {
        match &self.program {
            Some(program) if state.console.is_none() => console::enter(program, game, state),
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn step(
        &mut self,
        game: &Game,
        state: &mut Snapshot,
        mode: Mode,
        held: Buttons,
        sink: &mut dyn Sink,
    ) -> Result<(), Stop> {
        if let Some(program) = self.program.as_ref().filter(|_| mode.span == Span::WholeFrame) {
            return console::step(program, game, state, held, mode.stepping, sink);
        }
        let memory = &mut state.memory;
        match std::mem::take(&mut state.is_counted) {
            true => screen::hold(&mut memory.ram, held),
            false => screen::next_frame(&mut memory.ram, held),
        }
        self.runner.swap_cartridge_ram(&mut memory.cartridge);
        let result = frame::run(&mut self.runner, mode, game.data(), &mut memory.ram, sink);
        self.runner.swap_cartridge_ram(&mut memory.cartridge);
        state.drawn = match mode.span {
            _ if !mode.drawing || result.is_err() => Drawn::Nobody,
            Span::SpritePass => Drawn::Sprites,
            Span::WholeFrame => Drawn::Everyone,
        };
        result.map_err(Stop::Fault)?;
        if memory.ram[HERO_DEAD] != 0 { Err(Stop::HeroDied) } else { Ok(()) }
    }
}

/// What a frame has reported.
#[derive(Clone, Default)]
pub(super) struct Log {
    pub events: Vec<Event>,
    pub entered: Option<ScreenId>,
}

impl Log {
    #[inline]
    pub fn clear(&mut self) {
        self.events.clear();
        self.entered = None;
    }
}

impl Sink for Log {
    fn event(&mut self, event: Event) {
        self.events.push(event);
    }

    fn enter(&mut self, screen: ScreenId) {
        self.entered = Some(screen);
    }
}
