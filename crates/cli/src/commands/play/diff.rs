use super::game_args::{Files, GameArgs};
use super::pictures::LookArgs;
use super::run::trace_format;
use super::scene_args::{SceneArgs, number};
use super::test::is_scene;
use crate::outputs::{self, Kind};
use crate::progress;
use anyhow::{anyhow, bail, ensure};
use faxsprite_formats::{CompareError, Comparison, Difference, RunComparison, Source, TraceReader};
use faxsprite_picture::{PathOverlay, Paths};
use faxsprite_play::{EngineChoice, Report, ScreenId};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  faxsprite diff --rom Faxanadu.nes --screen 0:8 --vs-rom my-hack.nes --png both.png
  faxsprite diff scenes/hop.toml --vs-scripts higher.basm --partial --png both.png
  faxsprite diff scenes/showcase.toml my-engine.jsonl --ignore sound
  faxsprite diff --rom Faxanadu.nes --screen 0:8 my-engine.bin --ignore oam
  faxsprite diff expected.bin actual.bin";

/// The exit statuses of `diff` and `cmp`.
const DIFFERENT: u8 = 1;
const TROUBLE: u8 = 2;
/// The largest trace or sequence of dumps: over an hour of either.
const RECORDING_LIMIT: usize = 512 << 20;
/// How many fields of a frame are shown.
const SHOWN: usize = 12;

/// Find the first frame in which two runs, traces or RAM dumps differ
///
/// With a --vs flag, it runs a scene twice. With a trace (.jsonl, .csv) or a file of RAM dumps, it
/// holds that against the scene, or against another such file. The exit status is 0 if they are the
/// same, 1 if they differ, and 2 if they cannot be compared.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Diff {
    /// A scene (.toml), a trace or dumps, or two of these
    #[arg(value_name = "FILE", num_args = 0..=2)]
    files: Vec<PathBuf>,

    /// The second run's ROM, in place of the first's with its patches
    #[arg(long, value_name = "FILE")]
    vs_rom: Option<PathBuf>,

    /// The second run's patches, in place of the first's
    #[arg(long, value_name = "FILE")]
    vs_patch: Vec<PathBuf>,

    /// The second run's scripts, in place of the first's
    #[arg(long, value_name = "FILE")]
    vs_scripts: Vec<PathBuf>,

    /// The second run's engine
    #[arg(long, value_name = "ENGINE")]
    vs_engine: Option<EngineChoice>,

    /// Fields or events to leave out, as in oam,sound
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    ignore: Vec<String>,

    /// Which of our frames the last file starts with
    #[arg(long, value_name = "N", value_parser = number::<u32>)]
    first_frame: Option<u32>,

    /// Draw the paths of both runs in one picture
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    #[command(flatten)]
    look: LookArgs,

    #[command(flatten)]
    args: SceneArgs,
}

impl Diff {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        // Buffer the report, so that a closed pipe cannot change the exit status.
        let mut text = Vec::new();
        let status = self.compare(&mut text).unwrap_or_else(|error| {
            _ = writeln!(anstream::stderr(), "error: {error:#}");
            TROUBLE
        });
        match anstream::stdout().write_all(&text) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                _ = writeln!(anstream::stderr(), "error: cannot write the result: {error}");
                Ok(TROUBLE.into())
            }
            _ => Ok(status.into()),
        }
    }

    fn compare(&self, out: &mut impl Write) -> anyhow::Result<u8> {
        let (scenes, recordings): (Vec<&Path>, Vec<&Path>) =
            self.files.iter().map(PathBuf::as_path).partition(|path| is_scene(path));
        ensure!(
            scenes.len() < 2,
            "give one scene; to compare two, write their traces with `run --trace`"
        );
        let has_second_game = self.vs_rom.is_some()
            || self.vs_engine.is_some()
            || !self.vs_patch.is_empty()
            || !self.vs_scripts.is_empty();
        let mut comparison = Comparison::default();
        (comparison.ignore, comparison.first_frame) = (self.ignore.clone(), self.first_frame);
        match (has_second_game, recordings.split_last()) {
            (true, None) => self.two_runs(out, &comparison, scenes.first().copied()),
            (false, Some(_)) if self.png.is_some() => {
                bail!("--png draws two runs, and needs a --vs flag")
            }
            (false, Some((second, first))) => {
                self.recordings(out, &comparison, scenes.first().or(first.first()).copied(), second)
            }
            (true, Some((file, _))) => {
                bail!("{} is no scene (.toml), and a --vs flag runs a scene twice", file.display())
            }
            (false, None) => bail!(
                "compare it with what? Give --vs-rom, --vs-patch, --vs-scripts, or a trace or RAM dump"
            ),
        }
    }

    /// The flags of the first run, as far as the second shares them, with the --vs flags.
    fn second_game(&self) -> GameArgs {
        let mut game = self.args.game.clone();
        game.starter &= self.vs_rom.is_none();
        game.rom.rom = self.vs_rom.clone().or(game.rom.rom);
        game.rom.patches.clone_from(&self.vs_patch);
        game.scripts.clone_from(&self.vs_scripts);
        game.engine = self.vs_engine;
        game
    }

    fn two_runs(
        &self,
        out: &mut impl Write,
        comparison: &Comparison,
        path: Option<&Path>,
    ) -> anyhow::Result<u8> {
        let files = &mut Files::default();
        let Some((scene, first)) = self.args.open(path, files)? else { return Ok(TROUBLE) };
        let (second_game, mut second_scene) = (self.second_game(), scene.clone());
        if self.vs_rom.is_some() {
            second_scene.patches.clear();
            second_scene.made_on = None;
        }
        second_game.override_in(&mut second_scene);
        let Some(second) = second_game.open(&second_scene, files, Report::default())? else {
            return Ok(TROUBLE);
        };
        files.check_outputs(&self.png)?;

        let mut watch = RunComparison::new(comparison)?;
        let (mut sessions, mut paths) = ([first, second], [Paths::new(), Paths::new()]);
        let bar = progress::bar(scene.recording.length().into(), "comparing");
        for frame in 0..=scene.recording.length() {
            progress::show_frame(&bar, frame);
            for (session, paths) in sessions.iter_mut().zip(&mut paths) {
                if frame > 0 {
                    _ = scene.recording.advance(session);
                }
                paths.record(session.game().data(), session.ram());
            }
            watch.observe(&sessions[0], &sessions[1]);
            if sessions.iter().all(|session| session.status().is_err()) {
                break;
            }
        }

        let names = [self.args.game.name_for(&scene), second_game.name_for(&second_scene)];
        for ((side, name), session) in ["first: ", "second:"].iter().zip(&names).zip(&sessions) {
            let ending = session
                .status()
                .err()
                .map(|stop| format!("; it ends on frame {}: {stop}", session.frame()));
            writeln!(
                out,
                "{side} {name}, on the {} engine{}",
                session.game().engine().name(),
                ending.unwrap_or_default()
            )?;
        }
        match (watch.difference(), watch.parting()) {
            (None, _) => writeln!(out, "\nNo difference up to frame {}.", sessions[0].frame())?,
            (Some(difference), parting) => {
                write_difference(out, difference)?;
                match parting {
                    Some((frame, who)) => {
                        writeln!(out, "\nThe paths part on frame {frame}, with {who}.")?
                    }
                    None => writeln!(out, "\nEveryone takes the same path in both.")?,
                }
            }
        }
        if let Some(png) = &self.png {
            let overlay = PathOverlay::Compared {
                paths: paths.each_ref(),
                names: names.each_ref().map(|name| last_part(name)),
            };
            outputs::write(png, Kind::Png, &self.look.draw(&sessions[1], overlay).png())?;
            writeln!(out, "Wrote {}.", png.display())?;
        }
        Ok(watch.difference().map_or(0, |_| DIFFERENT))
    }

    /// `first` is a scene, a recording, or with `None` the scene of the flags.
    fn recordings(
        &self,
        out: &mut impl Write,
        comparison: &Comparison,
        first: Option<&Path>,
        second: &Path,
    ) -> anyhow::Result<u8> {
        let bytes = read(second)?;
        let text = trace_in(&bytes, second)?;
        let theirs = text.as_deref().map_or(Source::Dumps(&bytes), Source::Trace);
        let mut run = None;
        let (first_name, result) = if let Some(first) = first.filter(|path| !is_scene(path)) {
            let bytes = read(first)?;
            let text = trace_in(&bytes, first)?;
            let ours = text.as_deref().map_or(Source::Dumps(&bytes), Source::Trace);
            let _spinner = progress::spinner("comparing");
            (first.display().to_string(), comparison.compare(ours, theirs))
        } else {
            let Some((scene, mut session)) = self.args.open(first, &mut Files::default())? else {
                return Ok(TROUBLE);
            };
            let name = format!("the run on {}", self.args.game.name_for(&scene));
            let (screen, hero) = (session.screen(), session.hero());
            let has_buttons = scene.recording.buttons.frames() > 0;
            run = Some(Start { screen, place: (hero.x, hero.y), has_buttons });
            let _spinner = progress::spinner("comparing");
            (name, comparison.compare(Source::Run(&scene, &mut session), theirs))
        };
        let outcome = result.map_err(|error| match error {
            CompareError::First(cause) => anyhow!("cannot use {first_name}: {cause}"),
            CompareError::Second(cause) => anyhow!("cannot use {}: {cause}", second.display()),
            CompareError::Both(cause) => anyhow!(cause),
        })?;
        if !outcome.unknown_fields.is_empty() {
            let names = listed(&outcome.unknown_fields);
            writeln!(
                anstream::stderr(),
                "warning: only {} has these fields, so they are not compared: {names}",
                second.display()
            )?;
        }
        let names = [first_name.clone(), second.display().to_string()];
        for (name, frames) in names.iter().zip(outcome.lone_frames).filter(|it| it.1 > 0) {
            let frames = faxsprite_explore::count(frames, "frame");
            writeln!(anstream::stderr(), "warning: not compared: {frames} that only {name} has")?;
        }
        writeln!(out, "first:  {first_name}\nsecond: {}", second.display())?;
        let Some(difference) = &outcome.difference else {
            let frames = if outcome.equal_frames == 1 { "frame" } else { "frames" };
            writeln!(out, "\nNo difference in {} {frames}.", outcome.equal_frames)?;
            if !outcome.compared_fields.is_empty() {
                writeln!(out, "Compared: {}", listed(&outcome.compared_fields))?;
            }
            return Ok(0);
        };
        write_difference(out, difference)?;
        for hint in self.hints(difference, outcome.equal_frames, run) {
            writeln!(out, "help: {hint}")?;
        }
        Ok(DIFFERENT)
    }

    /// The mistakes in setting up a comparison that would look like this difference.
    fn hints(&self, difference: &Difference, equal_frames: u32, run: Option<Start>) -> Vec<String> {
        let mut hints = Vec::new();
        let fields = || difference.fields.iter();
        if difference.frame == 0 && self.first_frame.is_none() {
            hints.push(
                "frame 0 is the screen as loaded; if yours has run, give --first-frame 1".into(),
            );
        }
        if let Some(Start { screen, place: (x, y), has_buttons }) = run {
            if equal_frames == 0 {
                hints.push(format!("the run starts on --screen {screen}, with --hero {x},{y}"));
            }
            if !has_buttons
                && fields().any(|it| it.field.starts_with("hero_") || it.field == "buttons")
            {
                hints.push("the run holds no buttons; --buttons gives it yours".into());
            }
        }
        if fields().any(|it| it.first.contains("sound id") && !it.second.contains("sound")) {
            hints.push("if your engine has no sounds, give --ignore sound".into());
        }
        hints
    }
}

/// How the run that a file is held against was set up.
struct Start {
    screen: ScreenId,
    place: (u8, u8),
    has_buttons: bool,
}

fn listed(names: &BTreeSet<String>) -> String {
    Vec::from_iter(names.iter().map(String::as_str)).join(", ")
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    Ok(faxsprite_files::read(path, RECORDING_LIMIT)?)
}

/// The text of a trace, or `None` for dumps. RAM always holds zero bytes.
fn trace_in<'a>(bytes: &'a [u8], path: &Path) -> anyhow::Result<Option<Cow<'a, str>>> {
    let text = TraceReader::text_of(bytes);
    ensure!(
        text.is_some() || trace_format(path).is_none(),
        "cannot use {}: it holds binary data, not text in UTF-8 or UTF-16",
        path.display()
    );
    Ok(text)
}

fn write_difference(
    out: &mut impl Write,
    Difference { frame, fields }: &Difference,
) -> io::Result<()> {
    writeln!(out, "\nThe first difference is on frame {frame}:")?;
    let width = fields.iter().take(SHOWN).map(|mismatch| mismatch.field.len()).max().unwrap_or(0);
    for mismatch in fields.iter().take(SHOWN) {
        let before = mismatch.before.map(|value| format!(" (it was {value})")).unwrap_or_default();
        writeln!(
            out,
            "  {:width$}  first: {}  second: {}{before}",
            mismatch.field, mismatch.first, mismatch.second
        )?;
    }
    if fields.len() > SHOWN {
        writeln!(out, "  and {} more", fields.len() - SHOWN)?;
    }
    Ok(())
}

/// The last file of a game's name, which is all that fits in a picture.
fn last_part(name: &str) -> &str {
    name.rsplit(" + ").next().and_then(|file| file.rsplit(['/', '\\']).next()).unwrap_or(name)
}
