//! Movies, which hold the buttons of every video frame since power-on, and runs that start in one.

use super::{Inputs, Recording, Start, StartState, mantra};
use crate::{BadValue, EngineChoice, Game, Session};
use faxsprite_console::{Emulator, Power, Switch};
use faxsprite_engine::{Buttons, Ram};
use std::sync::{Arc, OnceLock};

/// How far to look for a frame from which another engine can go on: a long dialogue.
const LOOK_AHEAD: u32 = 1200;

/// What an emulator's movie says, whatever its file format. Frames count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Movie {
    pub power: Power,
    /// One list for each controller. The first sets the movie's length.
    pub buttons: [Inputs; 2],
    /// Presses of reset or power, in order, each made just before its frame.
    pub switches: Vec<(u32, Switch)>,
    /// The RAM of the save state that it starts from, in place of power-on.
    pub state: Option<Box<Ram>>,
}

/// A frame of a movie file, as the start of a run.
#[derive(Clone, Debug)]
pub struct MovieStart {
    pub file: String,
    frame: Option<u32>,
    /// The run's buttons are an edited copy of the movie's. The movie's resets and second controller
    /// apply up to the first frame in which the two differ.
    pub is_followed: bool,
    /// The movie, and its buttons from `frame` on. Opening a scene fills it in.
    loaded: OnceLock<(Arc<Movie>, Inputs)>,
}

impl Movie {
    pub fn frames(&self) -> u32 {
        self.buttons[0].frames()
    }

    pub fn push(&mut self, held: [Buttons; 2], switch: Option<Switch>) {
        self.buttons.iter_mut().zip(held).for_each(|(inputs, held)| inputs.push(held, 1));
        self.switches.extend(switch.map(|switch| (self.buttons[0].frames(), switch)));
    }

    pub fn switch_at(&self, frame: u32) -> Option<Switch> {
        let index = self.switches.binary_search_by_key(&frame, |&(frame, _)| frame).ok()?;
        Some(self.switches[index].1)
    }

    /// Each frame's buttons, and what is pressed before it.
    pub fn lines(&self) -> impl Iterator<Item = ([Buttons; 2], Option<Switch>)> {
        let held = self.buttons[0].after(0).zip(self.buttons[1].after(0));
        held.zip(1..=self.frames()).map(|(held, frame)| (held.into(), self.switch_at(frame)))
    }

    /// The same movie in another emulator's frame count. Frames are added or dropped just after
    /// power-on or a reset, when the game reads no buttons.
    pub fn retimed(&self, emulator: Emulator) -> Movie {
        let pattern = self.power.pattern.filter(|_| emulator == self.power.emulator);
        let power = Power { emulator, pattern, ..self.power };
        let mut movie = Movie { power, ..Movie::default() };
        let mut to_drop = 0;
        for (index, (held, switch)) in self.lines().enumerate() {
            if index == 0 || switch.is_some() {
                let [from, to] = [self.power.emulator, emulator]
                    .map(|emulator| emulator.first_blank(switch.unwrap_or(Switch::Power)));
                // An emulator that switches late has no line for a reset before the first frame.
                movie.push(held, switch.filter(|_| index > 0 || !emulator.switches_late()));
                (from..to).for_each(|_| movie.push([Buttons::NONE; 2], None));
                to_drop = from.saturating_sub(to);
            } else if to_drop > 0 {
                to_drop -= 1;
            } else {
                movie.push(held, None);
            }
        }
        movie
    }
}

impl MovieStart {
    /// With no frame, a run that has buttons of its own starts at the movie's end, and any other
    /// at its beginning.
    pub fn new(file: impl Into<String>, frame: Option<u32>) -> MovieStart {
        MovieStart { file: file.into(), frame, is_followed: false, loaded: OnceLock::new() }
    }

    pub fn frame(&self) -> Option<u32> {
        self.frame
    }

    pub fn movie(&self) -> Option<&Arc<Movie>> {
        self.loaded.get().map(|(movie, _)| movie)
    }

    /// Stores the file's contents. Later calls are ignored.
    pub fn load(&self, movie: Movie) {
        let first = self.frame.unwrap_or(0);
        let rest = movie.buttons[0].after(first).zip(first..movie.frames());
        let rest = rest.map(|(held, _)| held).collect();
        _ = self.loaded.set((Arc::new(movie), rest));
    }
}

impl PartialEq for MovieStart {
    fn eq(&self, other: &MovieStart) -> bool {
        (&self.file, self.frame, self.is_followed) == (&other.file, other.frame, other.is_followed)
    }
}

impl Eq for MovieStart {}

impl Start {
    /// The default start, but for `doors`, which makes no difference on the console.
    fn bare(&self) -> Start {
        Start { doors: self.doors, ..Start::default() }
    }

    /// The mantra, if the run starts at power-on and so can type it.
    pub fn typed_mantra(&self) -> Option<&str> {
        self.mantra.as_deref().filter(|_| self.ram == Some(StartState::PowerOn))
    }

    pub fn movie(&self) -> Option<&MovieStart> {
        match &self.ram {
            Some(StartState::Movie(start)) => Some(start),
            _ => None,
        }
    }
}

impl Recording {
    /// The buttons that it plays: its own, or with none, the rest of its movie's.
    #[inline]
    pub fn held(&self) -> &Inputs {
        match &self.start.ram {
            Some(StartState::Movie(start)) if self.buttons.frames() == 0 && !start.is_followed => {
                start.loaded.get().map_or(&self.buttons, |(_, rest)| rest)
            }
            _ => &self.buttons,
        }
    }

    /// Copies the rest of the movie's buttons into the recording, so that they can be edited.
    pub(super) fn take_over_buttons(&mut self) {
        if self.start.movie().is_some() {
            let (first, held) = (self.frames_before(), self.held().clone());
            if let Some(StartState::Movie(start)) = &mut self.start.ram {
                (start.frame, self.buttons) = (Some(first), held);
            }
        }
    }

    /// How many frames of a movie lie before frame 0.
    pub fn frames_before(&self) -> u32 {
        let Some(start) = self.start.movie() else { return 0 };
        let end = start.movie().filter(|_| self.buttons.frames() > 0).map(|movie| movie.frames());
        start.frame.or(end).unwrap_or(0)
    }

    /// Its first `keep` frames, and then other buttons. What it keeps of a movie stays in the file.
    #[must_use]
    pub fn followed_by(&self, keep: u32, buttons: &[Buttons]) -> Recording {
        let (mut recording, first) = (self.clone(), self.frames_before().saturating_add(keep));
        let is_movie_alone = self.buttons.frames() == 0 && self.is_buttons_alone();
        match &mut recording.start.ram {
            Some(StartState::Movie(start))
                if is_movie_alone
                    && !start.is_followed
                    && start.movie().is_some_and(|it| first <= it.frames()) =>
            {
                let moved = MovieStart::new(&start.file, Some(first));
                start.movie().into_iter().for_each(|movie| moved.load(Movie::clone(movie)));
                *start = moved;
                recording.buttons = buttons.iter().copied().collect();
            }
            _ => {
                recording.take_over_buttons();
                let kept = self.held().after(0).take(keep as usize);
                recording.buttons = kept.chain(buttons.iter().copied()).collect();
            }
        }
        Recording { frames: None, ..recording }
    }

    /// Whether its movie's resets and second controller go on after frame 0.
    fn follows_movie(&self) -> bool {
        self.buttons.frames() == 0 || self.start.movie().is_some_and(|start| start.is_followed)
    }

    fn is_buttons_alone(&self) -> bool {
        let (ram, mantra) = (self.start.ram.clone(), self.start.mantra.clone());
        self.start == Start { ram, mantra, ..self.start.bare() } && self.edits.is_empty()
    }

    /// The whole run since power-on as one movie. Fails unless it consists of buttons alone.
    pub fn to_movie(&self, game: &Game) -> Result<Movie, BadValue> {
        let refusal = |cause| Err(BadValue::new(format!("a movie cannot hold this run: {cause}")));
        let Some((source, first)) = self.source(game)? else {
            return refusal("it starts neither at power-on nor in a movie");
        };
        if source.state.is_some() {
            return refusal("its movie starts from a save state");
        }
        if !self.is_buttons_alone() {
            return refusal("it changes the game's state, which buttons cannot");
        }
        let mut movie = Movie { power: source.power, ..Movie::default() };
        let last = first.saturating_add(self.length());
        let pairs = self.held().after(0).zip(source.buttons[0].after(first));
        let same = (first..last).zip(pairs).take_while(|(_, (own, its))| own == its).count();
        let kept = if self.follows_movie() { first + same as u32 } else { first };
        source.lines().take(kept as usize).for_each(|(held, switch)| movie.push(held, switch));
        let own =
            self.buttons.after(movie.frames().saturating_sub(first)).zip(movie.frames()..last);
        own.for_each(|(held, _)| movie.push([held, Buttons::NONE], None));
        Ok(movie)
    }

    /// The movie that the run starts in, and how many of its frames lie before frame 0. A start at
    /// power-on, the default for a console-only ROM, gets a movie that is empty or types the
    /// mantra.
    fn source(&self, game: &Game) -> Result<Option<(Arc<Movie>, u32)>, BadValue> {
        match &self.start.ram {
            Some(StartState::Movie(start)) => {
                let missing = || BadValue::new(format!("{} is not loaded", start.file));
                let movie = start.movie().cloned().ok_or_else(missing)?;
                return Ok(Some((movie, self.frames_before())));
            }
            Some(StartState::PowerOn) => {}
            None if game.needs_console() && self.start == self.start.bare() => {}
            _ => return Ok(None),
        }
        let power = game.rom().map(Power::of).unwrap_or_default();
        let movie = match self.start.typed_mantra() {
            Some(text) => mantra::typed(game, power, text)?,
            None => Movie { power, ..Movie::default() },
        };
        let frames = movie.frames();
        Ok(Some((Arc::new(movie), frames)))
    }

    /// Plays from power-on up to frame 0, for a run that starts there or in a movie.
    pub(super) fn play_lead_in(&self, game: &Game) -> Result<Option<Session>, BadValue> {
        let Some((movie, first)) = self.source(game)? else { return Ok(None) };
        if first > movie.frames() {
            let length = movie.frames();
            return Err(BadValue::new(format!("the movie ends on frame {length}, before {first}")));
        }
        let mut session = Session::from_movie(game, &movie, first, self.follows_movie())?;
        if matches!(game.chosen_engine(), EngineChoice::Auto | EngineChoice::Console) {
            return Ok(Some(session));
        }
        if session.is_between_frames() {
            return Ok(Some(Session::from_snapshot(game, session.snapshot())));
        }
        let mut later = movie.buttons[0].after(first).zip(first + 1..=movie.frames());
        let is_ready = |&(held, _): &_| session.step(held).is_ok() && session.is_between_frames();
        let help = match later.by_ref().take(LOOK_AHEAD as usize).find(is_ready) {
            Some((_, frame)) => format!("start from frame {frame}, or use the console engine"),
            None => "use the console engine".into(),
        };
        let engine = game.engine().name();
        let message = format!(
            "the {engine} engine cannot start on frame {first}: the game is not in its main loop, \
             but on the title screen, or in a dialogue, a menu, a scroll or a slow frame"
        );
        Err(BadValue::new(message).help(help))
    }
}
