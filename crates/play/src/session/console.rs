//! A session on the console, where a step is one video frame.

use super::{Session, Snapshot, Stop};
use crate::portrait::Drawn;
use crate::{BadValue, EngineChoice, Game, Movie, ScreenId};
use faxsprite_console::{Console, EnterError, Program};
use faxsprite_engine::ram::layout::FRAME_CLOCK;
use faxsprite_engine::tiles::Graphics;
use faxsprite_engine::{Buttons, Cause, Fault, Ram, Sink};
use std::sync::Arc;

/// The console's part of a snapshot, which snapshots share until one runs on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Running {
    pub console: Console,
    /// RAM as the last frame began. A picture shows the work of the frame before.
    pub shown: Ram,
    /// The tiles that the console is known to hold.
    loaded: Graphics,
    /// A movie whose second controller and resets still apply.
    movie: Option<Arc<Movie>>,
}

impl Session {
    /// Switches the console on, and plays so many frames of a movie. The result is frame 0. With
    /// `goes_on`, the movie's second controller and resets still apply after it, for as long as
    /// its buttons are the ones held.
    pub fn from_movie(
        game: &Game,
        movie: &Arc<Movie>,
        frames: u32,
        goes_on: bool,
    ) -> Result<Session, BadValue> {
        let game = game.with_engine(EngineChoice::Console)?;
        let program = game.program().expect("the console has a ROM");
        let mut session = Session::from_ram(&game, Ram::zeroed());
        let state = &mut session.state;
        if let Some(ram) = &movie.state {
            *state = Snapshot::of_dump(&game, Ram::clone(ram));
            enter(program, &game, state)?;
        } else {
            let console;
            (console, state.memory) = Console::new(program, movie.power);
            attach(console, state);
        }
        state.is_counted = false;
        session.follow_movie(Some(movie));
        for (held, frame) in movie.buttons[0].after(0).zip(1..=frames) {
            session.step(held).map_err(|stop| {
                BadValue::new(format!("the game stops on frame {frame} of the movie: {stop}"))
            })?;
        }
        if !goes_on {
            session.leave_movie();
        }
        session.state.frame = 0;
        session.log.clear();
        Ok(session)
    }

    /// From here on, the second controller and the resets of the movie that it started in are
    /// ignored.
    pub fn leave_movie(&mut self) {
        self.follow_movie(None);
    }

    /// As [`Console::shift_blank`]. The other engines have no time to shift.
    pub fn shift_blank(&mut self, cycles: i8) {
        if let Some(running) = &mut self.state.console {
            Arc::make_mut(running).console.shift_blank(cycles);
        }
    }

    fn follow_movie(&mut self, movie: Option<&Arc<Movie>>) {
        if let Some(running) = &mut self.state.console {
            Arc::make_mut(running).movie = movie.cloned();
        }
    }
}

/// Brings a console to a state that is only known as RAM.
pub(super) fn enter(program: &Program, game: &Game, state: &mut Snapshot) -> Result<(), BadValue> {
    let mut console = Console::enter(program, game.data(), &mut state.memory).map_err(|cause| {
        let mistake = BadValue::new(format!("the console cannot start on a screen: {cause}"));
        match cause {
            EnterError::UnknownScreen(..) => mistake,
            _ => mistake.help("start from power-on, or from a movie"),
        }
    })?;
    console.load_tiles(game.data(), state.graphics);
    attach(console, state);
    Ok(())
}

fn attach(console: Console, state: &mut Snapshot) {
    let (shown, loaded) = (state.memory.ram.clone(), state.graphics);
    state.console = Some(Arc::new(Running { console, shown, loaded, movie: None }));
    state.drawn = Drawn::Nobody;
}

/// The hero's death ends nothing here: the game goes on from it.
#[inline(never)]
pub(super) fn step(
    program: &Program,
    game: &Game,
    state: &mut Snapshot,
    held: Buttons,
    stepping: bool,
    sink: &mut dyn Sink,
) -> Result<(), Stop> {
    if state.console.is_none() {
        _ = enter(program, game, state);
    }
    let crash = Stop::Fault(Fault { slot: None, address: 0, cause: Cause::CodeCrashed });
    let Running { console, shown, loaded, movie } =
        Arc::make_mut(state.console.as_mut().ok_or(crash)?);
    let memory = &mut state.memory;
    shown.clone_from(&memory.ram);
    // The console's own interrupt counts the frame.
    let early = std::mem::take(&mut state.is_counted);
    memory.ram[FRAME_CLOCK] = memory.ram[FRAME_CLOCK].wrapping_sub(early.into());
    if std::mem::replace(loaded, state.graphics) != state.graphics {
        console.load_tiles(game.data(), state.graphics);
    }
    let next = console.frame().saturating_add(1);
    movie.take_if(|movie| movie.buttons[0].at(next) != held);
    let second = movie.as_ref().map_or(Buttons::NONE, |movie| movie.buttons[1].at(next));
    if let Some(switch) = movie.as_ref().and_then(|movie| movie.switch_at(next)) {
        console.press(program, memory, switch);
    }

    let result = console.run_frame((program, game.data()), memory, [held, second], stepping, sink);
    if ScreenId::of(&memory.ram) != ScreenId::of(shown) {
        *loaded = Graphics::of_screen(&memory.ram, game.data());
        sink.enter(ScreenId::of(&memory.ram));
    }
    result.map_err(Stop::Fault)?;
    if stepping {
        sink.last_step(&mut memory.ram);
    }
    Ok(())
}
