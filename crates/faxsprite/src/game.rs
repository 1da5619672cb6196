use crate::{Diagnostic, Error, ErrorKind, Screen};
use faxsprite_engine::GameData;
use faxsprite_engine::data::EditError;
use faxsprite_play::{self as play, Loader, Need, NoFiles, load_rom};
use faxsprite_rom::Rom;
use faxsprite_script::{Assembly, Options};
use std::sync::Arc;
use std::{fmt, io};

/// What is played: the starter pack or a ROM, with your scripts, rooms and sprites.
///
/// A clone is cheap, and can go to another thread. A change reaches only the sessions that start
/// after it; to move a running one over, [restore](crate::Session::restore) its snapshot in a new
/// one.
#[derive(Clone)]
pub struct Game {
    pub(crate) inner: play::Game,
    name: Arc<str>,
    diagnostics: Arc<[Diagnostic]>,
    /// The same as text.
    warnings: Arc<str>,
    /// A movie of this ROM may be tried on its patches.
    pub(crate) unpatched: Option<Arc<Rom>>,
    /// It has screens or sprites that are in its data, and not in its ROM.
    pub(crate) has_own_world: bool,
}

impl Game {
    /// The built-in pack of creatures, rooms and art, which needs no ROM.
    pub fn starter() -> Game {
        Game::of(play::Game::starter())
    }

    /// The bytes of a Faxanadu ROM file, with or without a header, or of a ZIP archive with one.
    /// A ROM whose data cannot be found has no screens, and plays from
    /// [power-on](crate::Session::power_on) alone.
    ///
    /// ```no_run
    /// let game = faxsprite::Game::from_rom(&std::fs::read("Faxanadu.nes")?)?;
    /// eprint!("{}", game.warnings());
    /// let session = faxsprite::Session::new(&game, game.find_screen("eolis:8")?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_rom(rom: &[u8]) -> Result<Game, Error> {
        Game::from_patched_rom(rom, &[])
    }

    /// As [`from_rom`](Self::from_rom), with IPS or BPS patches applied in order.
    pub fn from_patched_rom(rom: &[u8], patches: &[&[u8]]) -> Result<Game, Error> {
        let (rom, unpatched) = read_rom(rom, patches, Need::Title)?;
        let inner = play::Game::from_rom(rom).map_err(|cause| Error::new(ErrorKind::Rom, cause))?;
        let notices = Vec::from_iter(inner.notices().iter().map(|it| Diagnostic::of(it, None)));
        let mut game = Game { unpatched: Some(unpatched.into()), ..Game::of(inner) };
        game.warn(notices);
        Ok(game)
    }

    /// Gives the sprites that `text` names their new scripts, stats and hitboxes. Messages and
    /// traces call it `name`. A script that would hang or crash the console is refused.
    ///
    /// ```
    /// use faxsprite::{Buttons, Game, Session};
    ///
    /// let mut game = Game::starter();
    /// game.add_scripts("fast.basm", ".entrypoint slime\nBehavior_WalkForward ticks=0 speed=2\nEnd")?;
    ///
    /// let mut session = Session::new(&game, game.find_screen("arena")?)?;
    /// let slot = session.spawn(game.find_sprite("slime")?, 200, 160)?;
    /// for _ in 0..10 {
    ///     session.step(Buttons::NONE)?;
    /// }
    /// assert_eq!(session.sprite(slot).unwrap().x, 180);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_scripts(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.assemble(name, text.as_bytes(), &mut NoFiles)
    }

    /// As [`add_scripts`](Self::add_scripts), for a file in any encoding that the command line
    /// reads. `read` is asked for it and for what it includes: `|path| std::fs::read(path)` will do.
    pub fn load_scripts(
        &mut self,
        path: &str,
        read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<(), Error> {
        let mut files = loader(read);
        let bytes = files.load(path).map_err(|cause| Error::new(ErrorKind::Script, cause))?;
        self.assemble(path, &bytes, &mut files)
    }

    /// What loading the ROM, the scripts or the scene found doubtful, as lines to show to the user.
    /// Empty if there is nothing.
    pub fn warnings(&self) -> &str {
        &self.warnings
    }

    /// The same warnings, one by one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// What reports and movies call it: at first `the ROM` or `the starter pack`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Gives it another name, such as that of its file.
    pub fn set_name(&mut self, name: &str) {
        self.name = name.replace(char::is_control, " ").into();
    }

    /// Whether it was loaded from a ROM, and is not the starter pack.
    pub fn has_rom(&self) -> bool {
        self.inner.rom().is_some()
    }

    /// Whether it runs on the native engine. In a hack with edited code, the parts that can
    /// reach an edit run on an emulated 6502 instead, which is slower.
    pub fn is_native(&self) -> bool {
        !self.inner.engine().runs_rom()
    }

    /// Every screen, area by area.
    pub fn screens(&self) -> impl Iterator<Item = Screen> {
        self.inner.screens()
    }

    /// A screen by `AREA:N`, such as `0:8` or `eolis:8`. The starter pack's also go by their names.
    pub fn find_screen(&self, name: &str) -> Result<Screen, Error> {
        let found = self.inner.find_screen(name);
        found.map_err(|mistake| Error::new(ErrorKind::NotFound, mistake))
    }

    /// The id of a kind of sprite, by its name in any case.
    pub fn find_sprite(&self, name: &str) -> Result<u8, Error> {
        let found = self.inner.find_sprite(name);
        found.map_err(|mistake| Error::new(ErrorKind::NotFound, mistake))
    }

    /// The name of a kind of sprite. Ids go from 0 to 100; the starter pack's free ones have none.
    pub fn sprite_name(&self, id: u8) -> Option<&str> {
        let name = self.inner.data().sprite_names.get(usize::from(id))?;
        (!name.is_empty()).then_some(name)
    }

    pub(crate) fn of(inner: play::Game) -> Game {
        let name = if inner.rom().is_some() { "the ROM" } else { "the starter pack" }.into();
        let (diagnostics, warnings) = Default::default();
        Game { inner, name, diagnostics, warnings, unpatched: None, has_own_world: false }
    }

    pub(crate) fn warn(&mut self, more: Vec<Diagnostic>) {
        self.diagnostics = self.diagnostics.iter().cloned().chain(more).collect();
        self.warnings = Diagnostic::render(&self.diagnostics).into();
    }

    pub(crate) fn edit_world<T>(
        &mut self,
        edit: impl FnOnce(&mut GameData) -> Result<T, EditError>,
    ) -> Result<T, Error> {
        edit(self.inner.data_mut()).map_err(Error::of_edit).inspect(|_| self.has_own_world = true)
    }

    pub(crate) fn require_native(&self, what: &str) -> Result<(), Error> {
        if self.is_native() {
            return Ok(());
        }
        let message = format!("this game runs on the 6502 engine, which cannot {what}");
        Err(Error::new(ErrorKind::NeedsNative, message))
    }

    pub(crate) fn assemble(
        &mut self,
        name: &str,
        bytes: &[u8],
        files: &mut dyn Loader,
    ) -> Result<(), Error> {
        let (text, rom) = (script_text(name, bytes)?, self.rom_for_scripts());
        let options = Options { rom: rom.as_ref(), ..Options::over(self.inner.data()) };
        self.apply(faxsprite_script::assemble(name, &text, files, &options))
    }

    /// The ROM in which a script has to find room, unless the game has outgrown it.
    pub(crate) fn rom_for_scripts(&self) -> Option<Rom> {
        self.inner.built_rom().filter(|_| !self.has_own_world || !self.is_native())
    }

    pub(crate) fn apply(&mut self, assembly: Assembly) -> Result<(), Error> {
        let problems = Diagnostic::of_assembly(&assembly);
        let Some(inner) = self.inner.with_assembly(assembly) else {
            return Err(Error::listing(ErrorKind::Script, problems));
        };
        self.inner = inner;
        self.warn(problems);
        Ok(())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("from_rom", &self.inner.rom().is_some())
            .field("is_native", &self.is_native())
            .finish_non_exhaustive()
    }
}

pub(crate) fn script_text(name: &str, bytes: &[u8]) -> Result<String, Error> {
    faxsprite_script::decode(bytes)
        .map_err(|cause| Error::new(ErrorKind::Script, format_args!("cannot use {name}: {cause}")))
}

pub(crate) fn read_rom(rom: &[u8], patches: &[&[u8]], need: Need) -> Result<(Rom, Rom), Error> {
    let names = Vec::from_iter((1..=patches.len()).map(|number| format!("patch {number}")));
    let mut files = [&rom].into_iter().chain(patches);
    let roms = load_rom("the ROM".as_ref(), &names, need, |_, _| files.next().ok_or("no file"));
    let kind = if files.count() < patches.len() { ErrorKind::Patch } else { ErrorKind::Rom };
    roms.map_err(|mistake| Error::new(kind, mistake))
}

pub(crate) fn loader(mut read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> impl Loader {
    move |path: &str| read(path).map_err(|cause| format!("cannot read {path}: {cause}"))
}
