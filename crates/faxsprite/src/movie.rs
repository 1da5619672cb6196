use crate::{Buttons, Error, ErrorKind, Game, Session, Stop};
use faxsprite_formats::MovieFile;
use faxsprite_play::{self as play, BadValue};
use std::fmt;
use std::sync::Arc;

/// An emulator's movie, loaded for a game. It gives the run that `faxsprite run --movie` gives.
///
/// ```no_run
/// let game = faxsprite::Game::from_rom(&std::fs::read("Faxanadu.nes")?)?;
/// let movie = faxsprite::Movie::from_bytes(&game, &std::fs::read("run.fm2")?)?;
/// eprint!("{}", movie.warnings());
/// let mut session = movie.start();
/// while session.frame() < movie.frames() {
///     movie.step(&mut session)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Movie {
    inner: Arc<play::Movie>,
    start: Session,
    warnings: String,
}

/// A format in which movies are [written](crate::Scene::to_movie).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MovieFormat {
    /// FCEUX's.
    Fm2,
    /// BizHawk's.
    Bk2,
}

impl Movie {
    /// The bytes of FCEUX's FM2, BizHawk's BK2 or Mesen's MMO, for a game that
    /// [`Session::power_on`] takes.
    ///
    /// A movie of another ROM is refused. One of the game without its patches or scripts plays,
    /// with a warning.
    pub fn from_bytes(game: &Game, file: &[u8]) -> Result<Movie, Error> {
        let refuse = |cause: BadValue| {
            Error::new(ErrorKind::Movie, format_args!("cannot use the movie: {cause}"))
        };
        let patched = game.console_rom()?;
        let mut file = MovieFile::read(file).map_err(refuse)?;
        let (built, before) = (game.inner.built_rom(), game.unpatched.iter().map(|rom| &**rom));
        file.check_rom(built.as_ref().unwrap_or(patched), before.chain([patched]))
            .map_err(refuse)?;
        let line =
            |warning| format!("warning[may_lose_sync]: the movie may lose sync: {warning}\n");
        let (warnings, inner) =
            (file.sync_warnings.iter().map(line).collect(), Arc::new(file.movie));
        Ok(Movie { start: Session::on_console(game, &inner)?, inner, warnings })
    }

    /// Why it may not play as it did in its emulator, as lines to show to the user. Empty if there
    /// is no reason.
    pub fn warnings(&self) -> &str {
        &self.warnings
    }

    /// A new session on the console, at frame 0 as the movie's emulator starts.
    ///
    /// It gets the movie's resets and second controller until a step holds other buttons than the
    /// movie's. So you can take over on any frame, with [`Session::step`].
    pub fn start(&self) -> Session {
        self.start.clone()
    }

    /// How many video frames it lasts.
    pub fn frames(&self) -> u32 {
        self.inner.frames()
    }

    /// What the first controller holds on a frame, counted from 1. Past the end, that is nothing.
    pub fn buttons(&self, frame: u32) -> Buttons {
        if frame == 0 { Buttons::NONE } else { self.inner.buttons[0].at(frame) }
    }

    /// Runs the next frame of a session that came from [`start`](Self::start), with the movie's
    /// buttons.
    pub fn step(&self, session: &mut Session) -> Result<(), Stop> {
        session.step(self.buttons(session.frame().saturating_add(1)))
    }
}

impl fmt::Debug for Movie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Movie").field("frames", &self.frames()).finish_non_exhaustive()
    }
}
