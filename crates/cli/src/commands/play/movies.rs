//! The flags that start a run at power-on, from a mantra or in a movie, and the writing of movies.

use super::game_args::{Files, GameArgs};
use super::scene_args::number;
use crate::outputs::{self, Kind};
use anyhow::{Context, ensure};
use faxsprite_formats::{MAX_MOVIE_SIZE, MovieFile, MovieFormat, Scene};
use faxsprite_play::{MovieStart, Recording, Session, Start, StartState};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Console")]
pub struct MovieArgs {
    /// Play an emulator's movie (FM2, BK2 or MMO) on the console; --buttons go on from its end
    #[arg(long, value_name = "FILE", conflicts_with_all = ["screen", "room", "ram"])]
    movie: Option<PathBuf>,

    /// Start after this frame of the movie, on any engine
    #[arg(long, value_name = "N", value_parser = number::<u32>)]
    movie_frame: Option<u32>,

    /// Start by switching the console on
    #[arg(long, conflicts_with_all = ["screen", "room", "ram", "movie"])]
    power_on: bool,

    /// Start where this password does, by typing it on the console
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["screen", "room", "ram", "movie", "movie_frame"])]
    mantra: Option<String>,
}

impl MovieArgs {
    pub fn override_in(&self, start: &mut Start) -> anyhow::Result<()> {
        let file = self.movie.as_ref().map(|path| path.display().to_string());
        let dump = match (file, self.movie_frame) {
            (Some(file), frame) => StartState::Movie(MovieStart::new(file, frame)),
            (None, Some(frame)) => {
                let own = start.movie().context("--movie-frame needs a movie: give --movie")?;
                StartState::Movie(MovieStart::new(&own.file, Some(frame)))
            }
            (None, None) if self.power_on || self.mantra.is_some() => StartState::PowerOn,
            (None, None) => return Ok(()),
        };
        (start.screen, start.room, start.ram) = (None, None, Some(dump));
        start.mantra.clone_from(&self.mantra);
        Ok(())
    }
}

/// The format of a movie to write, by its name.
pub fn movie_format(path: &Path) -> Option<MovieFormat> {
    MovieFormat::from_extension(path.extension()?.to_str()?)
}

/// Whether a name is that of a movie, of any format that is read.
pub fn is_movie(path: &Path) -> bool {
    let is_read =
        |ending| ["fm2", "fm3", "bk2", "mmo"].iter().any(|it| it.eq_ignore_ascii_case(ending));
    path.extension().and_then(|ending| ending.to_str()).is_some_and(is_read)
}

/// Refuses, before a long run, a movie that could not be written after it.
pub fn check_movie(path: &Path, recording: &Recording, start: &Session) -> anyhow::Result<()> {
    let name = path.display();
    ensure!(movie_format(path).is_some(), "cannot write {name}: end a movie in .fm2 or .bk2");
    let advice = match recording.start.movie() {
        Some(_) => "find its buttons again with --engine console",
        None => "give --movie, --power-on or --mantra",
    };
    let is_on_console = start.game().engine().plays_whole_game();
    MovieFormat::check_run(recording, start.game())
        .map_err(|refusal| if is_on_console { refusal } else { refusal.help(advice) })
        .with_context(|| format!("cannot write {name}"))?;
    outputs::check(path, Kind::Movie)
}

/// Writes a run from power-on, and gives its length. `end` is where it ended on the console.
pub fn save_movie(
    path: &Path,
    scene: &Scene,
    end: &Session,
    args: &GameArgs,
    files: &mut Files,
) -> anyhow::Result<u32> {
    let (name, recording) = (path.display(), &scene.recording);
    let format = movie_format(path).with_context(|| format!("cannot tell the format of {name}"))?;
    let source = recording.start.movie().and_then(|start| {
        MovieFile::read(&files.read(Path::new(&start.file), MAX_MOVIE_SIZE).ok()?).ok()
    });
    let rom_path = args.rom.path().unwrap_or_default();
    let rom_name = rom_path.file_stem().unwrap_or_default().to_string_lossy();
    let bytes = format.write_run(recording, end, &rom_name, source.as_ref());
    outputs::write(path, Kind::Movie, &bytes.with_context(|| format!("{name} is not written"))?)?;
    Ok(recording.frames_before() + recording.length())
}
