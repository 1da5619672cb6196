//! A session on the console, where a step is one video frame.

use super::{Session, Snapshot, Stepped, Stop};
use crate::portrait::Drawn;
use crate::{BadValue, Edit, EngineChoice, Game, Hint, Movie, ScreenId};
use faxsprite_console::{Console, EnterError, Power};
use faxsprite_engine::ram::layout::FRAME_CLOCK;
use faxsprite_engine::tiles::Graphics;
use faxsprite_engine::{Buttons, Cause, Fault, Ram, Sink};
use std::fmt;
use std::sync::Arc;

/// The console's part of a snapshot, which snapshots share until one runs on. The snapshot's own
/// RAM is the one that counts: it is written to the console before each frame.
#[derive(Clone)]
pub(super) struct Shared(Arc<Running>);

#[derive(Clone)]
struct Running {
    console: Console,
    /// RAM as the last frame began. A picture shows the work of the frame before.
    shown: Ram,
    /// The tiles that the console is known to hold.
    loaded: Graphics,
    /// A movie whose second controller and resets still apply.
    movie: Option<Arc<Movie>>,
    /// It was set up from a frame 0 of another engine, whose clock has counted the coming frame.
    is_ahead: bool,
}

impl Snapshot {
    /// The state for a game that it may not have come from.
    #[cold]
    pub(super) fn fit(&mut self, game: &Game) {
        let Some(Shared(running)) = &mut self.console else { return };
        let fits = match game.built_rom().filter(|_| game.engine() == EngineChoice::Console) {
            Some(rom) => {
                *running.console.rom() == rom || Arc::make_mut(running).console.swap_rom(rom)
            }
            None => false,
        };
        if !fits {
            if self.frame == 0 && !running.is_ahead {
                self.ram[FRAME_CLOCK] = self.ram[FRAME_CLOCK].wrapping_add(1);
            }
            (self.console, self.drawn) = (None, Drawn::Nobody);
        }
    }

    /// Takes over what the console has done.
    fn follow(&mut self, game: &Game) {
        let Some(Shared(running)) = &mut self.console else { return };
        let running = Arc::make_mut(running);
        let left = ScreenId::of(&self.ram);
        (self.ram, self.cartridge) = (running.console.ram(), running.console.cartridge_ram());
        if ScreenId::of(&self.ram) != left {
            self.graphics = Graphics::of_screen(&self.ram, game.data());
            running.loaded = self.graphics;
        }
    }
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
        let mut session = match &movie.state {
            Some(ram) => {
                let mut session = Session::from_ram(&game, Ram::clone(ram));
                session.enter(false)?;
                session
            }
            None => Session::switched_on(&game, movie.power)?,
        };
        session.running().movie = Some(movie.clone());
        for (held, frame) in movie.buttons[0].after(0).zip(1..=frames) {
            // Only the last picture can ever be looked at.
            session.drawing = frame == frames;
            session.step(held).map_err(|stop| {
                BadValue::new(format!("the game stops on frame {frame} of the movie: {stop}"))
            })?;
        }
        session.running().movie.take_if(|_| !goes_on);
        session.state.frame = 0;
        session.events.clear();
        session.drawing = true;
        Ok(session)
    }

    fn switched_on(game: &Game, power: Power) -> Result<Session, BadValue> {
        let console = Console::new(built_rom(game)?, power);
        let mut session = Session::from_ram(game, console.ram());
        session.attach(console, false);
        Ok(session)
    }

    /// The console, once a game with [`EngineChoice::Console`] runs on it.
    pub fn console(&self) -> Option<&Console> {
        self.state.console.as_ref().map(|shared| &shared.0.console)
    }

    /// Brings the console to the present state, which takes about a second for a new ROM. The next
    /// step would do so too, but could not say why it fails. On other engines it does nothing.
    pub fn start_console(&mut self) -> Result<(), BadValue> {
        if self.is_on_console && self.state.console.is_none() {
            self.enter(self.state.frame == 0)?;
        }
        Ok(())
    }

    /// Has the console make sound, at so many samples a second. [`Console::sound`] gives each frame's.
    pub fn set_sound(&mut self, rate: Option<u32>) {
        self.sound = rate;
    }

    /// Whether another engine can go on from this state. On the console it cannot in a dialogue, a
    /// menu, a scroll, or a frame that takes too long.
    pub fn is_between_frames(&self) -> bool {
        self.console().is_none_or(Console::is_between_frames)
    }

    /// Takes a step, and keeps the events so far before its own: for a turn of the main loop that
    /// takes several video frames.
    pub fn keeping_events<T>(&mut self, step: impl FnOnce(&mut Session) -> T) -> T {
        let earlier = self.events.clone();
        let result = step(self);
        self.events.splice(..0, earlier);
        result
    }

    /// From here on, the second controller and the resets of the movie that it started in are
    /// ignored.
    pub fn leave_movie(&mut self) {
        if self.state.console.is_some() {
            self.running().movie = None;
        }
    }

    /// The RAM whose work the console's picture shows.
    pub(super) fn shown_ram(&self) -> Option<&Ram> {
        self.state.console.as_ref().map(|shared| &shared.0.shown)
    }

    fn enter(&mut self, is_ahead: bool) -> Result<(), BadValue> {
        let Snapshot { ram, cartridge, graphics, .. } = &self.state;
        let (rom, data) = (built_rom(&self.game)?, self.game.data());
        let entered = Console::enter(rom, self.game.rom(), data, ram, cartridge);
        let mut console = entered.map_err(|cause| {
            let mistake = BadValue::new(format!("the console cannot start on a screen: {cause}"));
            match cause {
                EnterError::UnknownScreen(..) => mistake,
                _ => mistake.help("start from power-on, or from a movie"),
            }
        })?;
        console.load_tiles(self.game.data(), *graphics);
        self.attach(console, is_ahead);
        Ok(())
    }

    fn attach(&mut self, console: Console, is_ahead: bool) {
        let (shown, loaded) = (console.ram(), self.state.graphics);
        let running = Running { console, shown, loaded, movie: None, is_ahead };
        self.state.console = Some(Shared(Arc::new(running)));
        self.state.follow(&self.game);
    }

    fn running(&mut self) -> &mut Running {
        Arc::make_mut(&mut self.state.console.as_mut().expect("the console has started").0)
    }

    /// As [`run`](Self::run). The hero's death ends nothing here: the game goes on from it.
    #[cold]
    #[inline(never)]
    pub(super) fn run_on_console(
        &mut self,
        held: Buttons,
        edits: &[Edit],
        watcher: Option<&mut dyn Sink>,
    ) -> Result<(), Stop> {
        let started = self.start_console();
        let (state, game) = (&mut self.state, &self.game);
        state.frame = state.frame.saturating_add(1);
        let Some(Shared(running)) = state.console.as_mut().filter(|_| started.is_ok()) else {
            let fault = Fault { slot: None, address: 0, cause: Cause::CodeCrashed };
            return Err(*state.stop.insert(Stop::Fault(fault)));
        };
        let Running { console, shown, loaded, movie, is_ahead } = Arc::make_mut(running);
        shown.clone_from(&state.ram);
        if std::mem::take(is_ahead) {
            state.ram[FRAME_CLOCK] = state.ram[FRAME_CLOCK].wrapping_sub(1);
        }
        console.set_ram(&state.ram);
        console.set_cartridge_ram(&state.cartridge);
        console.set_drawing(self.drawing);
        console.set_sound(self.sound);
        if std::mem::replace(loaded, state.graphics) != state.graphics {
            console.load_tiles(game.data(), state.graphics);
        }
        let next = console.frame().saturating_add(1);
        movie.take_if(|movie| movie.buttons[0].at(next) != held);
        let second = movie.as_ref().map_or(Buttons::NONE, |movie| movie.buttons[1].at(next));
        if let Some(switch) = movie.as_ref().and_then(|movie| movie.switch_at(next)) {
            console.press(switch);
        }

        let (inside, after) = edits.split_at(edits.partition_point(|edit| edit.within.is_some()));
        let stepping = watcher.is_some() || !inside.is_empty();
        let (events, graphics) = (&mut self.events, &mut state.graphics);
        let watcher = watcher.map(|watcher| watcher as &mut dyn Sink);
        let mut sink = Stepped { events, watcher, game, graphics, edits: inside, now: None };
        let result = console.run_frame(game.data(), [held, second], stepping, &mut sink);
        let unmade = &inside[inside.len() - sink.edits.len()..];
        state.follow(game);
        state.stop = result.err().map(Stop::Fault);
        self.status()?;
        unmade.iter().chain(after).for_each(|edit| edit.change.apply(self));
        Ok(())
    }
}

fn built_rom(game: &Game) -> Result<faxsprite_rom::Rom, BadValue> {
    game.built_rom().ok_or_else(|| BadValue::new("the console needs a ROM").hint(Hint::UseRom))
}

impl Shared {
    /// With the snapshot's RAM, this tells states apart for all practical purposes.
    fn moment(&self) -> (u32, u32, bool) {
        (self.0.console.frame(), self.0.console.cycles(), self.0.is_ahead)
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Shared) -> bool {
        self.moment() == other.moment()
    }
}

impl Eq for Shared {}

impl std::hash::Hash for Shared {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.moment().hash(state);
    }
}

impl fmt::Debug for Shared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Console(frame {})", self.0.console.frame())
    }
}
