//! An emulator's movie as a recording: its buttons are the take, to be watched or taken over.

use super::open::Opener;
use super::player::FRAME_LIMIT;
use super::project::Project;
use super::undo::Work;
use super::{File, FileKind, file_name};
use anyhow::{Context, Result, anyhow};
use faxsprite_formats::MovieFile;
use faxsprite_play::{EngineChoice, MovieStart, Recording, Start, StartState};

impl Opener<'_> {
    /// Starts from a movie in place of the recording.
    pub(super) fn movie(&mut self, File { name, bytes }: &File) -> Result<()> {
        let project = &mut self.work.project;
        let (title, running) = (file_name(name), self.bench.game());
        let played = project.base.game.rom();
        let played =
            played.context(format!("{title} is a movie of the game: open the ROM first"))?;
        let mut file = MovieFile::read(bytes).with_context(|| format!("cannot open {name}"))?;
        let built = running.built_rom().filter(|_| running.rom() == Some(played));
        file.check_rom(built.as_ref().unwrap_or(played), [played, &project.patched_rom(&[])?])
            .map_err(|cause| anyhow!("cannot open {name}: {cause}"))?;
        let warning = |why| format!("{title} may lose sync: {why}.");
        self.notes.extend(file.sync_warnings.iter().map(warning));
        if file.movie.frames() > FRAME_LIMIT {
            self.notes.push(format!("Only the first two hours of {title} are opened."));
        }
        project.clear_scene();
        project.set_engine(EngineChoice::Auto)?;
        let start =
            Start { ram: Some(StartState::Movie(MovieStart::new(name, None))), ..Start::default() };
        let mut recording = Recording { start, ..Recording::default() };
        project.adopt_movie(name, bytes, &mut recording)?;
        self.work = Work::of_scene(project.clone(), recording);
        Ok(())
    }
}

impl Project {
    /// Keeps the movie that a recording starts with, and makes the buttons that it plays its own.
    pub(super) fn adopt_movie(
        &mut self,
        name: &str,
        bytes: &[u8],
        recording: &mut Recording,
    ) -> Result<()> {
        self.add(FileKind::Movie, name, bytes);
        let Some(StartState::Movie(start)) = &mut recording.start.ram else { return Ok(()) };
        start.file = name.into();
        self.load_movie(recording)?;
        recording.cut(recording.length().min(FRAME_LIMIT));
        if let Some(StartState::Movie(start)) = &mut recording.start.ram {
            start.is_followed = true;
        }
        Ok(())
    }

    /// Reads the movie that a recording starts with, unless that has been done.
    pub(super) fn load_movie(&self, recording: &Recording) -> Result<()> {
        if let Some(start) = recording.start.movie().filter(|start| start.movie().is_none()) {
            let file = MovieFile::read(self.binary(&start.file)?);
            start.load(file.with_context(|| format!("cannot open {}", start.file))?.movie);
        }
        Ok(())
    }
}

/// Whether a scene starts after some of its movie, which would have to be played for every edit
/// before anything could be shown.
pub(super) fn starts_late(recording: &Recording) -> bool {
    recording.start.movie().is_some_and(|start| match start.frame() {
        Some(frame) => frame > 0,
        None => recording.buttons.frames() > 0,
    })
}
