//! `faxsprite sweep`.

use super::tell_written;
use crate::commands::play::game_args::{Files, GameArgs};
use crate::commands::play::scene_args::save_scene;
use crate::hints::wording;
use crate::outputs::{Kind, Output, extension};
use crate::progress;
use anyhow::{Context, bail};
use faxsprite_explore::count;
use faxsprite_explore::sweep::{Loads, Outcome, Report, Sweep, start_up};
use faxsprite_formats::{GameKind, Scene};
use faxsprite_play::Game;
use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

const EXAMPLES: &str = "\
Examples:
  faxsprite sweep --starter -o report.html
  faxsprite sweep --rom Faxanadu.nes -o everything.csv
  faxsprite sweep --rom Seed.nes --placed --baseline Faxanadu.nes --scenes found
  faxsprite sweep --rom Faxanadu.nes --monster hornet --screen mist
  faxsprite sweep --rom Seed.nes --lag --baseline Faxanadu.nes";

/// Try every monster at every placement, and report the trouble
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct SweepCommand {
    /// Try only the sprites that the game places, where it places them
    #[arg(long)]
    placed: bool,

    /// The sprites to try at every placement [default: all monsters]
    #[arg(
        long = "monster",
        value_name = "NAMES",
        value_delimiter = ',',
        conflicts_with = "placed"
    )]
    monsters: Vec<String>,

    /// Report where the console misses frames: as placed, and with each --monster swapped in
    #[arg(long, conflicts_with = "reaction")]
    lag: bool,

    /// The areas or screens to sweep [default: all, with no swaps in buildings]
    #[arg(long = "screen", value_name = "AREA[:N]", value_delimiter = ',')]
    screens: Vec<String>,

    /// Show only what is worse than in this ROM
    #[arg(long, value_name = "ROM")]
    baseline: Option<PathBuf>,

    /// How many pairs of an entrance and a random position to play from
    #[arg(long, value_name = "N", default_value_t = Sweep::STARTS, value_parser = clap::value_parser!(u16).range(wide(Sweep::STARTS_RANGE)))]
    starts: u16,

    /// How many frames to play from each
    #[arg(long, value_name = "N", default_value_t = Sweep::FRAMES, value_parser = clap::value_parser!(u32).range(wide(Sweep::FRAMES_RANGE)))]
    frames: u32,

    /// For how many frames after entering the hero cannot yet act
    #[arg(long, value_name = "N", default_value_t = Sweep::REACTION, value_parser = clap::value_parser!(u32).range(wide(Sweep::REACTION_RANGE)))]
    reaction: u32,

    /// Write a report: .html, .json or .csv; repeat it to write several
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,

    /// Write the scene of each finding into this folder
    #[arg(long, value_name = "DIR")]
    scenes: Option<PathBuf>,

    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    game: GameArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Html,
}

impl SweepCommand {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let formats: Vec<Format> =
            self.outputs.iter().map(|path| Format::of(path)).collect::<Result<_, _>>()?;
        if self.lag && formats.iter().chain([&self.format]).any(|it| matches!(it, Format::Html)) {
            bail!("--lag writes text, JSON or CSV, and no HTML");
        }
        let (mut files, mut base) = (Files::default(), self.game.new_scene());
        self.game.override_in(&mut base);
        let Some(game) = self.game.load(&mut files)? else { return Ok(ExitCode::FAILURE) };
        base.made_on = files.made_on.clone();
        let baseline = self.load_baseline(&base, &mut files)?;
        if baseline.as_ref().is_some_and(|baseline| is_same(baseline, &game)) {
            let warning = "the baseline is the very game that is swept, so nothing can be worse";
            writeln!(anstream::stderr(), "warning: {warning}; give the hack with --rom")?;
        }
        files.check_outputs(&self.outputs)?;
        let sweep = self.plan(&game)?;
        let title = self.game.shared_name_for(&base);
        start_up(&game)
            .map_err(|mistake| mistake.worded(wording))
            .with_context(|| format!("cannot sweep {title}"))?;
        // Opened first, so that a wrong folder does not waste a long sweep.
        let outputs = self.outputs.iter().map(|path| Output::create(path, Kind::Report));
        let outputs: Vec<_> = outputs.collect::<Result<_, _>>()?;

        if self.lag {
            let mut loads = time(&sweep, &game, "timing")?;
            if let Some(baseline) = &baseline {
                loads.subtract(&time(&sweep.narrowed_to_lag(&loads), baseline, "baseline")?);
            }
            for (mut output, format) in outputs.into_iter().zip(formats) {
                format.write_lag(&loads, &title, &game, &mut output)?;
                output.finish()?;
            }
            let scenes = loads.lagging().map(|load| (load.file_name(), load.scene(&game, &base)));
            self.save_scenes(scenes, &files)?;
            self.format.write_lag(&loads, &title, &game, io::stdout().lock())?;
            tell_written(self.outputs.iter().chain(&self.scenes))?;
            return Ok(ExitCode::SUCCESS);
        }
        let mut outcome = play(&sweep, &game, "sweeping")?;
        if let Some(baseline) = &baseline {
            outcome.subtract(&play(&sweep.narrowed_to(&outcome), baseline, "baseline")?);
        }

        let shared = without_local_paths(&base)?;
        let report =
            Report { title: &title, game: &game, base: &shared, sweep: &sweep, outcome: &outcome };
        for (mut output, format) in outputs.into_iter().zip(formats) {
            format.write(&report, &mut output)?;
            output.finish()?;
        }
        let scenes = outcome.findings.iter().map(|it| (it.file_name(), it.scene(&game, &base)));
        self.save_scenes(scenes, &files)?;
        let mut stdout = BufWriter::new(io::stdout().lock());
        self.format.write(&report, &mut stdout)?;
        stdout.flush()?;
        tell_written(self.outputs.iter().chain(&self.scenes))?;
        Ok(if outcome.is_blocked() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn save_scenes(
        &self,
        scenes: impl Iterator<Item = (String, Scene)>,
        files: &Files,
    ) -> anyhow::Result<()> {
        let Some(folder) = &self.scenes else { return Ok(()) };
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let mut others: BTreeSet<_> = entries.map(|entry| entry.path()).collect();
        others.retain(|path| extension(path) == "toml");
        for (name, scene) in scenes {
            let path = folder.join(name);
            files.check_outputs([&path])?;
            save_scene(&scene, &path)?;
            others.remove(&path);
        }
        if !others.is_empty() {
            let (folder, others) = (folder.display(), count(others.len(), "scene"));
            writeln!(
                anstream::stderr(),
                "note: {folder} also holds {others} from before this sweep"
            )?;
        }
        Ok(())
    }

    fn plan(&self, game: &Game) -> anyhow::Result<Sweep> {
        let mut sweep = Sweep {
            starts: self.starts,
            frames: self.frames,
            reaction: self.reaction,
            ..if self.lag { Sweep::for_lag(game) } else { Sweep::of(game) }
        };
        if self.placed || !self.monsters.is_empty() {
            sweep.choose_monsters(game, &self.monsters).context("--monster")?;
        }
        sweep.choose_screens(game, &self.screens).context("--screen")?;
        Ok(sweep)
    }

    /// The baseline is a plain ROM: the patches and scripts are what is being judged.
    fn load_baseline(&self, base: &Scene, files: &mut Files) -> anyhow::Result<Option<Game>> {
        let Some(path) = &self.baseline else { return Ok(None) };
        if base.game != GameKind::Rom {
            bail!("--baseline compares two ROMs: give the hack with --rom");
        }
        let game = self.game.baseline(path, base.engine).load(files).context("--baseline")?;
        game.map(Some).with_context(|| format!("cannot load the baseline {}", path.display()))
    }
}

impl Format {
    fn of(path: &Path) -> anyhow::Result<Format> {
        match extension(path).as_str() {
            "html" | "htm" => Ok(Format::Html),
            "json" => Ok(Format::Json),
            "csv" => Ok(Format::Csv),
            _ => bail!(
                "cannot tell what to write to {}: end its name in .html, .json or .csv",
                path.display()
            ),
        }
    }

    fn write(self, report: &Report, mut output: impl Write) -> io::Result<()> {
        match self {
            Format::Text => write!(output, "{report}"),
            Format::Json => report.write_json(output),
            Format::Csv => report.write_csv(output),
            Format::Html => output.write_all(report.html().as_bytes()),
        }
    }

    fn write_lag(self, loads: &Loads, title: &str, game: &Game, out: impl Write) -> io::Result<()> {
        match self {
            Format::Text | Format::Html => loads.write_text(title, game, out),
            Format::Json => loads.write_json(game, out),
            Format::Csv => loads.write_csv(game, out),
        }
    }
}

fn is_same(one: &Game, other: &Game) -> bool {
    one.built_rom().zip(other.built_rom()).is_some_and(|(one, other)| one.banks() == other.banks())
}

fn play(sweep: &Sweep, game: &Game, label: &'static str) -> anyhow::Result<Outcome> {
    let line_ups = sweep.line_ups(game);
    if game.engine().cost() > 1 && line_ups > 0 {
        warn_of_time(sweep, game, line_ups)?;
    }
    let bar = progress::bar(line_ups, label);
    let outcome = sweep.run(game, &|| bar.inc(1));
    bar.finish_and_clear();
    Ok(outcome)
}

fn time(sweep: &Sweep, game: &Game, label: &'static str) -> anyhow::Result<Loads> {
    let bar = progress::bar(sweep.line_ups(game), label);
    let loads = sweep.lag(game, &|| bar.inc(1));
    bar.finish_and_clear();
    Ok(loads.map_err(|mistake| mistake.worded(wording))?)
}

/// Times a short run of a few screens, and scales it up.
fn warn_of_time(sweep: &Sweep, game: &Game, line_ups: u64) -> io::Result<()> {
    let (began, mut sampled) = (Instant::now(), 0);
    for &screen in sweep.screens.iter().step_by(sweep.screens.len().div_ceil(16)) {
        if let Ok(mut session) = faxsprite_play::Session::new(game, screen) {
            sampled += (0..60).take_while(|_| session.step(Default::default()).is_ok()).count();
        }
    }
    let frames = line_ups * u64::from(sweep.starts) * u64::from(sweep.frames);
    let seconds = began.elapsed().as_secs_f64() / sampled.max(1) as f64 * frames as f64;
    let time = match (seconds / faxsprite_explore::threads() as f64 / 60.0).round() as u64 {
        0 => "less than a minute".into(),
        minutes => format!(
            "about {}; --placed, --monster, --screen and --starts make it shorter",
            count(minutes, "minute")
        ),
    };
    let frames = count(frames, "frame");
    writeln!(anstream::stderr(), "note: with edited code, a sweep of {frames} takes {time}")
}

/// Reports are passed on, so their scenes name a file from the current folder, or by its name alone.
fn without_local_paths(base: &Scene) -> io::Result<Scene> {
    let (mut scene, here) = (base.clone(), std::env::current_dir()?);
    let scripts = scene.scripts.iter_mut().map(|script| &mut script.name);
    for name in scripts.chain(&mut scene.patches) {
        let path = Path::new(name.as_str());
        let path = path.strip_prefix(&here).unwrap_or(path);
        let leads_down = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        *name = match path.components().all(leads_down) {
            true => path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/"),
            false => path.file_name().unwrap_or_default().display().to_string(),
        };
    }
    Ok(scene)
}

fn wide<T: Into<i64>>(range: RangeInclusive<T>) -> RangeInclusive<i64> {
    let (first, last) = range.into_inner();
    first.into()..=last.into()
}
