//! Loads what a scene plays on: the ROM's patches, the scripts and the dump.

use super::problem::{Code, Problem, Role};
use super::{GameKind, Scene};
use crate::read_ram;
use faxsprite_engine::Ram;
use faxsprite_play::names::BadValue;
use faxsprite_play::{Game, Hint, Need, Report, Script, ScriptText, Session, StartState, load_rom};
use faxsprite_rom::Rom;
use faxsprite_script::{Loader, decode};
use std::{cell::Cell, path::Path, sync::Arc};

// Decoding a hack takes longer than most scenes do, and the next scene is likely to be on it too.
thread_local!(static LAST_GAME: Cell<Option<Game>> = const { Cell::new(None) });

impl Scene {
    /// What its ROM has to be.
    pub fn need(&self) -> Need {
        let switches_on = self.recording.start.is_from_power_on();
        let is_console = switches_on || self.engine == faxsprite_play::EngineChoice::Console;
        if is_console { Need::Cartridge } else { Need::Title }
    }

    /// Loads everything that the scene names, and gives its frame 0. Every problem on the way goes
    /// into `report`, and if that then holds an error, the result is `None`.
    ///
    /// `rom` is the user's, before the scene's patches. A scene for the starter pack ignores it.
    pub fn open(
        &self,
        rom: Option<&Rom>,
        files: &mut dyn Loader,
        report: &mut Report,
    ) -> Option<Session> {
        let game = self.load_what_works(rom, files, report);
        self.load_start(game, rom, files, report)
    }

    /// As [`open`](Self::open), with a loaded game in place of the scene's ROM and patches.
    pub fn open_on(
        &self,
        game: &Game,
        unpatched: Option<&Rom>,
        files: &mut dyn Loader,
        report: &mut Report,
    ) -> Option<Session> {
        unpatched.into_iter().for_each(|rom| self.check_rom(rom, report));
        let game = self.with_engine_and_scripts(game.clone(), files, report);
        self.load_start(Some(game), unpatched, files, report)
    }

    fn load_start(
        &self,
        game: Option<Game>,
        rom: Option<&Rom>,
        files: &mut dyn Loader,
        report: &mut Report,
    ) -> Option<Session> {
        let dump = self.load_dump(files, report);
        game.iter().for_each(|game| self.load_movie(game, rom, files, report));
        let session = game.and_then(|game| self.set_up(&game, dump, report));
        let session = session.filter(|_| !report.has_errors());
        let warnings = session.iter().flat_map(|session| self.recording.warnings(session));
        warnings.for_each(|flaw| self.add_flaw(report, flaw));
        report.sort();
        session
    }

    /// As [`open`](Self::open), but only the game: the ROM or pack, patches, scripts and engine.
    pub fn load_game(
        &self,
        rom: Option<&Rom>,
        files: &mut dyn Loader,
        report: &mut Report,
    ) -> Option<Game> {
        self.load_what_works(rom, files, report).filter(|_| !report.has_errors())
    }

    /// Takes the dump into the scene. A file that cannot be read stays a name.
    pub fn embed_dump(&mut self, files: &mut dyn Loader) {
        if let Some(ram) = self.load_dump(files, &mut Report::default()) {
            self.recording.start.ram = Some(StartState::Ram(Box::new(ram)));
        }
    }

    /// Takes in every file that it still names, with what its scripts include, so that it needs
    /// none but the ROM. A file that cannot be read stays a name.
    pub fn embed_files(&mut self, rom: Option<&Rom>, files: &mut dyn Loader) {
        let mut used = self.files.clone();
        let mut keeping = |path: &str| {
            files.load(path).inspect(|bytes| _ = used.insert(path.into(), bytes.clone()))
        };
        self.open(rom, &mut keeping, &mut Report::default());
        self.files = used;
    }

    fn load(&self, path: &str, others: &mut dyn Loader) -> Result<Vec<u8>, String> {
        let own = self.files.iter().find(|(name, _)| parts(name) == parts(path));
        own.map_or_else(|| others.load(path), |(_, bytes)| Ok(bytes.clone()))
    }

    /// Leaves out what has errors, so that the mistakes in the rest are found too.
    fn load_what_works(
        &self,
        rom: Option<&Rom>,
        files: &mut dyn Loader,
        report: &mut Report,
    ) -> Option<Game> {
        let game = match (self.game, rom) {
            (GameKind::Rom, Some(rom)) => self.load_rom(rom, files, report),
            (GameKind::Rom, None) => {
                let mistake = BadValue::new("this scene needs the game's ROM").hint(Hint::UseRom);
                self.origin.add_at(report, Code::NeedsRom, (Role::Text, "rom"), mistake);
                return None;
            }
            (GameKind::Starter, _) => {
                if let Some(patch) = self.patches.first() {
                    let mistake = BadValue::new(format!(
                        "{patch} patches a ROM, and this runs on the starter pack"
                    ));
                    self.origin.add_at(report, Code::NeedsRom, (Role::File, patch), mistake);
                }
                Game::starter()
            }
        };
        Some(self.with_engine_and_scripts(game, files, report))
    }

    fn with_engine_and_scripts(
        &self,
        mut game: Game,
        files: &mut dyn Loader,
        report: &mut Report,
    ) -> Game {
        // With no ROM, the start itself says what it lacks.
        let engine =
            game.rom().map_or(self.engine, |_| self.recording.start.engine_for(self.engine));
        match game.with_engine(engine) {
            Ok(chosen) => game = chosen,
            Err(mistake) => self.origin.add_at(
                report,
                Code::NeedsRom,
                (Role::Text, self.engine.name()),
                mistake,
            ),
        }
        game.notices().into_iter().for_each(|notice| report.add(notice, None));
        for script in &self.scripts {
            game = self.apply_script(&game, script, files, report).unwrap_or(game);
        }
        game
    }

    fn check_rom(&self, rom: &Rom, report: &mut Report) {
        if let Some(mistake) = self.made_on.as_ref().and_then(|its| its.mismatch(rom)) {
            self.origin.add(report, Problem { code: Code::OtherRom, span: None, mistake });
        }
    }

    fn load_rom(&self, rom: &Rom, files: &mut dyn Loader, report: &mut Report) -> Game {
        self.check_rom(rom, report);
        let (mut own, mut last) = (Some(rom.file().to_vec()), String::new());
        let read = |path: &Path, _| {
            last = path.to_string_lossy().into();
            own.take().map_or_else(|| self.read_file(&last, files), Ok)
        };
        let roms = load_rom("the ROM".as_ref(), &self.patches, Need::Cartridge, read)
            .map_err(|why| self.origin.add_at(report, Code::Unreadable, (Role::File, &last), why));
        let rom = roms.map_or_else(|()| rom.clone(), |(patched, _)| patched);
        let kept = LAST_GAME.take().filter(|game| game.rom() == Some(&rom));
        let game = kept.unwrap_or_else(|| Game::from_rom(rom).expect("a ROM always decodes"));
        LAST_GAME.set(Some(game.clone()));
        game
    }

    fn apply_script(
        &self,
        game: &Game,
        script: &Script,
        files: &mut dyn Loader,
        report: &mut Report,
    ) -> Option<Game> {
        let (mut script, mut text) = (script.clone(), self.script_text(script, files, report)?);
        if script.name.is_empty() {
            // Blank lines before it give the script the line numbers of the scene that it is in.
            let start = self.origin.start_of(&text);
            let lines_above = self.origin.text()[..start.unwrap_or(0)].matches('\n').count();
            text.insert_str(0, &"\n".repeat(lines_above));
            script.name = start
                .map_or_else(|| self.origin.beside("inline.basm"), |_| self.origin.name().into());
        }
        let assembly = game.assemble(&script, &text, &mut |path: &str| self.load(path, files));
        if !assembly.diagnostics.is_empty() {
            let sources = Arc::new(assembly.sources.clone());
            assembly
                .diagnostics
                .iter()
                .for_each(|each| report.add(each.clone(), Some(sources.clone())));
        }
        game.with_assembly(assembly)
    }

    fn script_text(
        &self,
        script: &Script,
        files: &mut dyn Loader,
        report: &mut Report,
    ) -> Option<String> {
        match &script.text {
            ScriptText::Inline(text) => Some(text.clone()),
            ScriptText::InFile => self.load_file(&script.name, files, report, |bytes| {
                decode(bytes).map_err(|cause| BadValue::new(cause.to_string()))
            }),
        }
    }

    pub(super) fn load_dump(&self, files: &mut dyn Loader, report: &mut Report) -> Option<Ram> {
        match self.recording.start.ram.as_ref()? {
            StartState::Ram(ram) => Some(Ram::clone(ram)),
            StartState::File(path) => self.load_file(path, files, report, read_ram),
            StartState::PowerOn | StartState::Movie(_) => None,
        }
    }

    fn read_file(&self, path: &str, files: &mut dyn Loader) -> Result<Vec<u8>, BadValue> {
        self.load(path, files).map_err(|cause| match path.contains(char::is_control) {
            true => BadValue::new(format!("cannot read {}", path.escape_debug())).help(
                "between double quotes a backslash starts an escape; write `/`, or use single quotes",
            ),
            false => BadValue::new(cause),
        })
    }

    pub(super) fn load_file<T>(
        &self,
        path: &str,
        files: &mut dyn Loader,
        report: &mut Report,
        parse: impl FnOnce(&[u8]) -> Result<T, BadValue>,
    ) -> Option<T> {
        let loaded = self.read_file(path, files).and_then(|bytes| {
            parse(&bytes).map_err(|cause| BadValue {
                message: format!("cannot use {path}: {}", cause.message),
                ..cause
            })
        });
        loaded
            .map_err(|mistake| {
                self.origin.add_at(report, Code::Unreadable, (Role::File, path), mistake)
            })
            .ok()
    }
}

/// A path without its `.` and `..`.
fn parts(path: &str) -> Vec<&str> {
    path.split(['/', '\\']).filter(|&part| part != ".").fold(Vec::new(), |mut parts, part| {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
        parts
    })
}
