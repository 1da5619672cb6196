//! `faxsprite route`.

use super::{Format, tell_written};
use crate::commands::play::game_args::{Files, GameArgs};
use crate::commands::play::movies::{check_movie, movie_format, save_movie};
use crate::outputs::{self, Kind};
use anyhow::{Context, ensure};
use faxsprite_engine::Buttons;
use faxsprite_explore::route::{self, Budget, Progress, Report, Verdict, clock};
use faxsprite_explore::typed::{plan_from, route_start};
use faxsprite_formats::{GameKind, Scene};
use faxsprite_play::{MovieStart, Session, StartState};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
Exit status: 0 if the game is won, or with --plan if a plan wins; 1 if it cannot be won; 2 for an
error; 3 if neither was shown.

Examples:
  faxsprite route --starter
  faxsprite route --rom Seed.nes --plan
  faxsprite route --rom Seed.nes -o win.fm2
  faxsprite route --rom Seed.nes --movie win.part.fm2 -o win.fm2";

/// Errors exit with 2, since 1 means that the game cannot be won.
const ERROR: u8 = 2;
const UNDECIDED: u8 = 3;
const BETWEEN_SAVES: Duration = Duration::from_secs(5);

/// Tell whether the game can be finished: plan how to win, and play that
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct RouteCommand {
    /// Stop at the plan
    #[arg(long, conflicts_with_all = ["output", "time"])]
    plan: bool,

    /// Go on from the end of this movie [default: from power-on]
    #[arg(long, value_name = "FILE", conflicts_with = "starter")]
    movie: Option<PathBuf>,

    /// Play for about so much processor time, and keep the shortest win [default: one run, in up to 600]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    time: Option<u32>,

    /// Write the movie (.fm2 or .bk2). Until the game is won, the run so far is kept in NAME.part.fm2
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Tell each step as it begins, and each failure, on standard error
    #[arg(short, long)]
    verbose: bool,

    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    game: GameArgs,
}

impl RouteCommand {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        ensure!(self.game.engine.is_none(), "a route picks its own engines, so leave out --engine");
        let (mut files, mut scene) = (Files::default(), self.game.new_scene());
        self.game.override_in(&mut scene);
        let is_rom = scene.game == GameKind::Rom;
        ensure!(is_rom || self.movie.is_none() && self.output.is_none(), "a movie needs a ROM");
        scene.recording.start.ram = match &self.movie {
            Some(path) => {
                Some(StartState::Movie(MovieStart::new(path.display().to_string(), None)))
            }
            None => is_rom.then_some(StartState::PowerOn),
        };
        let Some(opened) = self.game.open(&scene, &mut files, Default::default())? else {
            return Ok(ExitCode::from(ERROR));
        };
        files.check_outputs(&self.output)?;
        if let Some(path) = &self.output {
            check_movie(path, &scene.recording, &opened)?;
        }
        let start = route_start(&scene, &opened)?;
        let report = match self.plan {
            true => plan_from(&start)?,
            false => self.play(&scene, &start, &mut files)?.after(scene.recording.held().frames()),
        };
        match self.format {
            Format::Text => write!(anstream::stdout(), "{report}")?,
            Format::Json => writeln!(anstream::stdout(), "{}", report.json())?,
        }
        Ok(match report.verdict {
            Verdict::Won | Verdict::Planned => ExitCode::SUCCESS,
            Verdict::Impossible => ExitCode::FAILURE,
            Verdict::Undecided => ExitCode::from(UNDECIDED),
        })
    }

    fn play(&self, scene: &Scene, start: &Session, files: &mut Files) -> anyhow::Result<Report> {
        let budget =
            Budget { seconds: self.time.unwrap_or(Budget::SECONDS), is_spent: self.time.is_some() };
        let followed_by = |buttons: &[Buttons]| {
            let mut run = scene.clone();
            run.recording = scene.recording.followed_by(start.frame(), buttons);
            run
        };
        let part = self.output.as_ref().map(|path| path.with_extension("part.fm2"));
        let (spinner, mut saved, mut trouble) =
            (crate::progress::spinner("getting ready"), Instant::now(), Ok(()));
        let (mut longest, mut is_ours) = (0, part.is_some() && part == self.movie);
        let report = route::play(start, budget, &mut |progress: Progress| {
            let time = clock(start.frame() + progress.buttons.len() as u32);
            let line =
                format!("{time}, with {} s left: {}", progress.seconds_left(), progress.news);
            if self.verbose && !progress.is_repeat {
                spinner.suspend(|| _ = writeln!(anstream::stderr(), "{line}"));
            }
            spinner.set_message(line);
            let is_due = saved.elapsed() > BETWEEN_SAVES && progress.buttons.len() > longest;
            if let Some(part) = part.as_ref().filter(|_| is_due && trouble.is_ok()) {
                trouble = save_part(part, &followed_by(progress.buttons), start, is_ours);
                is_ours = true;
                (saved, longest) = (Instant::now(), progress.buttons.len());
            }
        });
        spinner.finish_and_clear();
        trouble?;
        let (Some(path), Some(part)) = (&self.output, &part) else { return Ok(report) };
        let run = followed_by(&report.buttons);
        if report.verdict == Verdict::Won {
            let mut end = start.clone();
            report.buttons.iter().try_for_each(|&held| end.step(held))?;
            save_movie(path, &run, &end, &self.game, files)?;
            if is_ours {
                std::fs::remove_file(part)
                    .with_context(|| format!("cannot remove {}", part.display()))?;
            }
            tell_written([path])?;
        } else if !report.buttons.is_empty() {
            save_part(part, &run, start, is_ours)?;
            tell_written([part])?;
        }
        Ok(report)
    }
}

/// Saves the run so far, for `--movie` to continue. Unless `is_ours`, an old file is backed up.
fn save_part(path: &Path, run: &Scene, start: &Session, is_ours: bool) -> anyhow::Result<()> {
    let (game, format) = (start.game(), movie_format(path).context("its name ends in .fm2")?);
    let movie = run.recording.to_movie(game)?.retimed(format.emulator());
    let rom = game.built_rom().context("a movie needs a ROM")?;
    let bytes = format.write(&movie, &rom, "part", None);
    if is_ours {
        Ok(faxsprite_files::write(path, &bytes)?)
    } else {
        outputs::write(path, Kind::Movie, &bytes)
    }
}
