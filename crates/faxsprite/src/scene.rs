use crate::game::{loader, read_rom};
use crate::{Error, ErrorKind, Game, Session, Stop};
use faxsprite_formats::{self as formats, GameKind};
use faxsprite_play::{Loader, Report};
use std::io;

/// A scene file, loaded: a game, a start and buttons over time. It gives the run that
/// `faxsprite run SCENE.toml` gives. Its expectations are left to `faxsprite test`.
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
    inner: formats::Scene,
    start: Session,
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
        let bytes = files.load(path).map_err(|cause| Error::new(ErrorKind::Scene, cause))?;
        let Some(inner) = formats::Scene::read(path, &bytes, &mut report) else {
            return Err(Error::new(ErrorKind::Scene, report));
        };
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
        let session = session.ok_or_else(|| Error::new(ErrorKind::Scene, &report))?;
        let mut game = Game::of(session.game().clone(), &report.render(false));
        game.unpatched = rom.map(Into::into);
        Ok(Scene { inner, start: Session { inner: session, game } })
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
}
