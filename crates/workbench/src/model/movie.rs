//! An emulator's movie as a recording: its buttons are the take, to be watched or taken over.

use super::Role;
use super::document::file_name;
use super::player::FRAME_LIMIT;
use super::project::Project;
use super::set_up::recording_of;
use super::undo::Work;
use anyhow::{Context, Result, anyhow};
use faxsprite_formats::MovieFile;
use faxsprite_play::{Dump, EngineChoice, Game, MovieStart, Recording, Start};

impl Work {
    /// Starts from a movie in place of the recording, and gives what its user should know. `running`
    /// is the game with the scripts.
    pub(super) fn open_movie(
        &mut self,
        name: &str,
        bytes: &[u8],
        running: &Game,
    ) -> Result<Vec<String>> {
        let (project, title) = (&mut self.project, file_name(name));
        let played = project.base.game.rom();
        let played =
            played.context(format!("{title} is a movie of the game: open the ROM first"))?;
        let mut file = MovieFile::read(bytes).with_context(|| format!("cannot open {name}"))?;
        let built = running.built_rom().filter(|_| running.rom() == Some(played));
        file.check_rom(built.as_ref().unwrap_or(played), [played, &project.patched_rom(&[])?])
            .map_err(|cause| anyhow!("cannot open {name}: {cause}"))?;
        let doubts = file.doubts.iter().map(|doubt| format!("{title} may lose sync: {doubt}."));
        let mut notes = Vec::from_iter(doubts);
        if file.movie.frames() > FRAME_LIMIT {
            notes.push(format!("Only the first two hours of {title} are opened."));
        }
        project.clear_scene();
        project.set_engine(EngineChoice::Auto)?;
        let start = MovieStart::new(name, None);
        self.recording = recording_of(Start { ram: Some(Dump::Movie(start)), ..Start::default() });
        self.recording.frames = None;
        project.adopt_movie(name, bytes, &mut self.recording)?;
        (self.frame, self.scene_end) = (0, self.recording.frames);
        Ok(notes)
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
        self.add(Role::Movie, name, bytes);
        let Some(Dump::Movie(start)) = &mut recording.start.ram else { return Ok(()) };
        start.file = name.into();
        self.load_movie(recording)?;
        recording.cut(recording.length().min(FRAME_LIMIT));
        if let Some(Dump::Movie(start)) = &mut recording.start.ram {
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
