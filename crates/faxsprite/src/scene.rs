use crate::game::{loader, read_rom};
use crate::{Buttons, Diagnostic, Error, ErrorKind, Game, MovieFormat, Session, Stop};
use faxsprite_formats::{self as formats, GameKind};
use faxsprite_play::{self as play, Loader, Report};
use std::{fmt, io};

/// A scene file, loaded: a game, a start and buttons over time. It gives the run that
/// `faxsprite run SCENE.toml` gives. Its expectations are left to `faxsprite test`. It shows
/// as the text of its file.
///
/// ```
/// let text = r#"
///     version = 2
///     game = "starter"
///     screen = "arena"
///     buttons = "right 30, a 10"
/// "#;
/// let scene = faxsprite::Scene::load("walk.toml", None, |_| Ok(text.into()))?;
/// let mut session = scene.start();
/// while session.frame() < scene.frames() {
///     scene.step(&mut session)?;
/// }
/// assert_eq!(session.frame(), 40);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) inner: formats::Scene,
    pub(crate) start: Session,
}

impl Scene {
    /// Loads a scene. `read` is asked for `path`, and for the scripts, patches and dump that the
    /// scene names: `|path| std::fs::read(path)` will do. `rom` is the bytes of the user's ROM,
    /// which a scene for the starter pack ignores.
    ///
    /// The [warnings](Game::warnings) are with the game of its sessions.
    pub fn load(
        path: &str,
        rom: Option<&[u8]>,
        read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Scene, Error> {
        let (mut files, mut report) = (loader(read), Report::default());
        let inner = read_scene(path, &mut files, &mut report)?;
        let rom = match (inner.game, rom) {
            (GameKind::Rom, Some(rom)) => Some(read_rom(rom, &[], inner.need())?.0),
            (GameKind::Rom, None) if !report.has_errors() => {
                return Err(Error::new(
                    ErrorKind::Rom,
                    format_args!("{path} needs the game's ROM"),
                ));
            }
            _ => None,
        };
        let session = inner.open(rom.as_ref(), &mut files, &mut report);
        let session = session.ok_or_else(|| refusal(&report))?;
        let mut game = Game::of(session.game().clone());
        game.warn(Diagnostic::of_report(&report));
        game.unpatched = rom.map(Into::into);
        Ok(Scene { inner, start: Session { inner: session, game } })
    }

    /// As [`load`](Self::load), on a game of yours, with the scene's engine and scripts on top. A
    /// scene that has patches is refused: load the game with those.
    pub fn load_on(
        game: &Game,
        path: &str,
        read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Scene, Error> {
        let (mut files, mut report) = (loader(read), Report::default());
        let inner = read_scene(path, &mut files, &mut report)?;
        if let Some(patch) = inner.patches.first() {
            let advice = "load the game with its patches, or the scene with the ROM's file";
            let message = format!("{path} has the patch {patch}, and the game is loaded; {advice}");
            return Err(Error::new(ErrorKind::Scene, message));
        } else if report.has_errors() {
            return Err(refusal(&report));
        } else if (inner.game == GameKind::Rom) != game.has_rom() {
            let its = if game.has_rom() { "the starter pack" } else { "a ROM" };
            let message = format!("{path} is for {its}, and this game is {}", game.name());
            return Err(Error::new(ErrorKind::Rom, message));
        }
        Scene::start_on(inner, game, &mut files)
    }

    /// The same start and buttons on another game, without the scene's patches and scripts.
    pub fn moved_to(&self, game: &Game) -> Result<Scene, Error> {
        let mut inner = game.empty_scene();
        (inner.engine, inner.recording) = (self.inner.engine, self.inner.recording.clone());
        let engine = inner.recording.start.engine_for(inner.engine);
        let start = game.inner.with_engine(engine).and_then(|game| inner.recording.begin(&game));
        Scene::of(inner, start.map_err(|cause| Error::new(ErrorKind::Scene, cause))?, game)
    }

    /// A new session at its frame 0. Go on with [`step`](Self::step), or with buttons of your own.
    pub fn start(&self) -> Session {
        self.start.clone()
    }

    /// How many frames it lasts, unless it stops.
    pub fn frames(&self) -> u32 {
        self.inner.recording.length()
    }

    /// Runs the session's next frame with the scene's buttons and edits for that frame.
    pub fn step(&self, session: &mut Session) -> Result<(), Stop> {
        self.inner.recording.advance(&mut session.inner).map_err(Stop::of)
    }

    /// As [`step`](Self::step), with other buttons than the scene's.
    #[inline]
    pub fn step_holding(&self, session: &mut Session, held: Buttons) -> Result<(), Stop> {
        self.inner.recording.advance_holding(&mut session.inner, held, None).map_err(Stop::of)
    }

    /// Plays it, and gives the file of an emulator's movie. It has to run on the console, and be
    /// nothing but buttons since power-on.
    pub fn to_movie(&self, format: MovieFormat) -> Result<Vec<u8>, Error> {
        let format = match format {
            MovieFormat::Fm2 => formats::MovieFormat::Fm2,
            MovieFormat::Bk2 => formats::MovieFormat::Bk2,
        };
        let (recording, mut end) = (&self.inner.recording, self.start.inner.clone());
        let refuse = |cause| Error::new(ErrorKind::Movie, cause);
        formats::MovieFormat::check_run(recording, end.game()).map_err(refuse)?;
        // A run that stops is still worth watching.
        _ = recording.play(&mut end);
        format.write_run(recording, &end, self.start.game.name(), None).map_err(refuse)
    }

    pub(crate) fn start_on(
        inner: formats::Scene,
        game: &Game,
        files: &mut dyn Loader,
    ) -> Result<Scene, Error> {
        let mut report = Report::default();
        let start = inner.open_on(&game.inner, game.unpatched.as_deref(), files, &mut report);
        let mut scene = Scene::of(inner, start.ok_or_else(|| refusal(&report))?, game)?;
        let mut warnings = Diagnostic::of_report(&report);
        warnings.retain(|it| !game.diagnostics().contains(it));
        scene.start.game.warn(warnings);
        Ok(scene)
    }

    /// `start` is on `game`, or on that with another engine or more scripts.
    fn of(inner: formats::Scene, start: play::Session, game: &Game) -> Result<Scene, Error> {
        if start.game().engine() != game.inner.engine() && start.game().engine().runs_rom() {
            game.console_rom()?;
        }
        let mut game = game.clone();
        game.inner = start.game().clone();
        Ok(Scene { inner, start: Session { inner: start, game } })
    }

    /// A scene that a tool has made of this one. Of a movie, it may start further on.
    #[cfg(feature = "explore")]
    pub(crate) fn continued_as(&self, inner: formats::Scene) -> Result<Scene, Error> {
        let mut scene = Scene { inner, ..self.clone() };
        if scene.inner.recording.start != self.inner.recording.start {
            let start = scene.inner.recording.begin(self.start.inner.game());
            scene.start.inner = start.map_err(|cause| Error::new(ErrorKind::Scene, cause))?;
        }
        Ok(scene)
    }
}

impl Game {
    pub(crate) fn empty_scene(&self) -> formats::Scene {
        formats::Scene::new(if self.has_rom() { GameKind::Rom } else { GameKind::Starter })
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.fmt(f)
    }
}

fn read_scene(
    path: &str,
    files: &mut dyn Loader,
    report: &mut Report,
) -> Result<formats::Scene, Error> {
    let bytes = files.load(path).map_err(|cause| Error::new(ErrorKind::Scene, cause))?;
    let mut scene = formats::Scene::read(path, &bytes, report).ok_or_else(|| refusal(report))?;
    // So that its recording can begin again, with no file at hand.
    scene.embed_dump(files);
    Ok(scene)
}

fn refusal(report: &Report) -> Error {
    Error::listing(ErrorKind::Scene, Diagnostic::of_report(report))
}
