use crate::{Buttons, Error, ErrorKind, Event, Game, Screen, Stop};
use faxsprite_engine::data::Placement;
use faxsprite_engine::ram::layout::{NONE, RANDOM_POSITION};
use faxsprite_engine::{GameData, Ram};
use faxsprite_formats::{TraceFormat, TraceWriter};
use faxsprite_play::{self as play, BadValue};
use std::{fmt, io};

/// The size of the console's RAM, in bytes.
pub const RAM_SIZE: usize = faxsprite_engine::ram::RAM_SIZE;

/// A [`Game`] being played. Frame 0 is the screen as loaded, or the console as switched on, and
/// each step runs the next frame.
///
/// The same game and the same calls give the same state on every machine.
#[derive(Clone)]
pub struct Session {
    pub(crate) inner: play::Session,
    pub(crate) game: Game,
}

/// All of a [`Session`] that its frames change: a flat copy of a little over 2 KiB. On the console
/// it takes under 24 KiB, or 8 more for a hack that uses the cartridge's RAM.
///
/// To keep a state in a file, write [`Session::ram`]. That is not the whole state of a console in
/// a dialogue, a menu, a scroll or a frame that lags.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Snapshot(play::Snapshot);

// The console's code holds a function that says where to pause. It changes nothing, but would take
// these traits away.
impl std::panic::UnwindSafe for Session {}
impl std::panic::RefUnwindSafe for Session {}

impl Session {
    /// Loads a screen. The hero has full health and magic and no gear, and stands at the screen's
    /// own start, or else on a floor clear of its sprites.
    pub fn new(game: &Game, screen: Screen) -> Result<Session, Error> {
        game.screen(screen)?;
        let inner = play::Session::new(&game.inner, screen).map_err(not_found)?;
        Ok(Session { inner, game: game.clone() })
    }

    /// Goes on from an emulator's dump of RAM, or from that of [`ram`](Self::ram), as frame 0.
    pub fn from_ram(game: &Game, ram: &[u8; RAM_SIZE]) -> Session {
        Session { inner: play::Session::from_ram(&game.inner, Ram(*ram)), game: game.clone() }
    }

    /// Runs one frame of the hero and the sprites with these buttons held, and follows him over an
    /// edge of the screen. It allocates nothing. On the [console](Self::power_on) it runs one video
    /// frame, and may allocate.
    ///
    /// The frame that stops the session counts, and has its events. After it, a step does nothing.
    #[inline]
    pub fn step(&mut self, held: Buttons) -> Result<(), Stop> {
        self.inner.step(held).map_err(Stop::of)
    }

    /// Whether the session can go on.
    pub fn status(&self) -> Result<(), Stop> {
        self.inner.status().map_err(Stop::of)
    }

    /// The fault that stopped the session, as an error message that shows its line of the script.
    pub fn fault_report(&self) -> Option<String> {
        self.inner.fault_report().map(|report| report.to_string())
    }

    /// What happened in the last step, in order.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let area = self.screen().area;
        self.inner.events().iter().map(move |&event| Event::of(event, area))
    }

    /// How many frames have run.
    pub fn frame(&self) -> u32 {
        self.inner.frame()
    }

    /// What is being played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What runs it: `native`, `mixed` for a hack with edited code, `6502` or `console`.
    pub fn engine(&self) -> &'static str {
        self.inner.game().engine().name()
    }

    /// The screen that the hero is on.
    pub fn screen(&self) -> Screen {
        self.inner.screen()
    }

    /// Loads another screen, and leaves the hero as and where he is: your answer to a door.
    pub fn load_screen(&mut self, screen: Screen) -> Result<(), Error> {
        self.game.screen(screen)?;
        self.inner.load_screen(screen).map_err(not_found)
    }

    /// With doors on, a step takes the hero through doors, passages and gates, and in and out of
    /// buildings, as the game does. They are off at first, so that you answer them yourself, and
    /// a [`Snapshot`] keeps the choice.
    pub fn set_doors(&mut self, doors: bool) {
        self.inner.set_doors(doors);
    }

    /// Moves to a position in the game's random sequence, as a scene's `random` does.
    pub fn set_random(&mut self, position: u8) {
        self.inner.ram_mut()[RANDOM_POSITION] = position;
    }

    /// Adds a sprite in the highest free slot, and gives that slot. A `y` of 240 or more is below the
    /// screen, and is refused.
    pub fn spawn(&mut self, id: u8, x: u8, y: u8) -> Result<u8, Error> {
        self.inner.game().data().sprite_index(id).map_err(Error::of_edit)?;
        if y >= play::BELOW_SCREEN {
            let message = format!("y is 0 to {}: {y} is below the screen", play::BELOW_SCREEN - 1);
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        let slot = self.inner.spawn(Placement { id, x, y, value: NONE });
        let slot = slot.ok_or_else(|| Error::new(ErrorKind::Full, "all eight slots are taken"))?;
        Ok(slot.number())
    }

    /// The state, to [`restore`](Self::restore) later. Neither allocates.
    ///
    /// ```
    /// # use faxsprite::{Buttons, Game, Session};
    /// # let game = Game::starter();
    /// # let mut session = Session::new(&game, game.find_screen("glade")?)?;
    /// let start = session.snapshot();
    /// session.step(Buttons::A)?;
    /// let first_try = session.snapshot();
    ///
    /// session.restore(&start);
    /// session.step(Buttons::A)?;
    /// assert_eq!(session.snapshot(), first_try);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.inner.snapshot())
    }

    /// Goes back to a snapshot, which may be of another session. The list of events is then empty.
    ///
    /// The session keeps its engine: one that is not on the console takes only the RAM of one that is.
    #[inline]
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.inner.restore(&snapshot.0);
    }

    /// The console's RAM, laid out as in the game.
    pub fn ram(&self) -> &[u8; RAM_SIZE] {
        &self.inner.ram().0
    }

    /// The console's RAM, to change. Any bytes are safe: at worst, a step gives a fault.
    pub fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        &mut self.inner.ram_mut().0
    }

    /// Writes the last frame as a line of JSON with its line feed, as `faxsprite run --trace` does.
    /// `out` should be buffered.
    ///
    /// ```
    /// # use faxsprite::{Buttons, Game, Session};
    /// # let game = Game::starter();
    /// # let mut session = Session::new(&game, game.find_screen("glade")?)?;
    /// let mut trace = Vec::new();
    /// session.step(Buttons::NONE)?;
    /// session.write_trace(&mut trace)?;
    /// assert!(trace.starts_with(br#"{"frame":1,"#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_trace(&self, out: impl io::Write) -> io::Result<()> {
        TraceWriter::new(TraceFormat::JsonLines, out)?.write(&self.inner)
    }

    pub(crate) fn data(&self) -> &GameData {
        self.game.inner.data()
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("screen", &self.screen())
            .field("frame", &self.frame())
            .field("status", &self.status())
            .finish_non_exhaustive()
    }
}

fn not_found(mistake: BadValue) -> Error {
    Error::new(ErrorKind::NotFound, mistake)
}
