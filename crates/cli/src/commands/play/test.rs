use super::game_args::{Files, GameArgs};
use crate::outputs::real;
use anyhow::{Context, ensure};
use clap::builder::styling::{AnsiColor, Style};
use faxsprite_formats::{Checker, GameKind, Scene};
use faxsprite_play::{Report, Stop};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  faxsprite test scenes
  faxsprite test tests --rom my-hack.nes
  faxsprite test tests --rom Faxanadu.nes --patch my-hack.ips --scripts bosses.basm --partial";

const PASSED: Style = AnsiColor::Green.on_default();
const FAILED: Style = AnsiColor::Red.on_default().bold();

/// Run scenes, and check what they expect
///
/// A scene passes if its expectations are met and it has no fault that it does not expect. Each
/// runs on the game that it names; --patch and --scripts go under the scene's own. The exit status
/// is 1 if any scene fails, or none runs.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("starter", |starter| starter.help("Run only the scenes for the starter pack")))]
pub struct Test {
    /// Scene files, or folders in which every .toml file is one, at any depth
    #[arg(value_name = "DIR", required = true)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    game: GameArgs,
}

#[derive(Clone, Copy)]
enum Outcome {
    Passed,
    Failed,
    Skipped,
}

impl Test {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut scenes = Vec::new();
        for path in &self.paths {
            let found = scenes.len();
            find_scenes(path, &mut scenes)?;
            ensure!(scenes.len() > found, "there is no scene (*.toml) in {}", path.display());
        }
        let out = &mut anstream::stdout();
        let (mut counts, mut problems) = ([0; 3], Vec::new());
        for path in &scenes {
            let mut report = Report::default();
            let (outcome, error) = match self.test(path, &mut report) {
                Ok(outcome) => (outcome, String::new()),
                Err(error) => (Outcome::Failed, format!("{FAILED}error{FAILED:#}: {error:#}\n\n")),
            };
            let (style, word) =
                [(PASSED, "ok"), (FAILED, "FAILED"), (Style::new(), "skipped")][outcome as usize];
            counts[outcome as usize] += 1;
            writeln!(out, "{style}{word:<7}{style:#} {}", path.display())?;
            let text = report.worded(crate::hints::wording).render(true) + &error;
            // A notice about the ROM is the same for every scene.
            if !text.is_empty() && !problems.iter().any(|(_, earlier)| *earlier == text) {
                problems.push((path, text));
            }
        }
        writeln!(out)?;
        for (path, text) in problems {
            write!(out, "---- {}\n{text}", path.display())?;
        }
        let [passed, failed, skipped] = counts;
        ensure!(passed + failed > 0, "no scene ran: each needs the ROM, and --starter skips those");
        let skipped = if skipped > 0 { format!(", {skipped} skipped") } else { String::new() };
        writeln!(out, "{passed} passed, {failed} failed{skipped}")?;
        Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn test(&self, path: &Path, report: &mut Report) -> anyhow::Result<Outcome> {
        let files = &mut Files::default();
        let Some(mut scene) = files.read_scene(path, report)? else { return Ok(Outcome::Failed) };
        if self.game.starter && scene.game == GameKind::Rom && !report.has_errors() {
            return Ok(Outcome::Skipped);
        }
        self.lay_under(&mut scene);
        let rom = self.game.rom_for(&scene, files)?;
        let Some(mut session) = scene.open(rom.as_ref(), files, report) else {
            return Ok(Outcome::Failed);
        };
        let mut checker = Checker::new(&scene, &session);
        while session.frame() < scene.recording.length() && session.status().is_ok() {
            _ = scene.recording.advance(&mut session);
            checker.observe(&session);
        }
        if matches!(session.status(), Err(Stop::Fault(_))) && !checker.expects_fault() {
            report.append(session.fault_report().unwrap_or_default());
        }
        report.append(checker.failures(&session));
        Ok(if report.has_errors() { Outcome::Failed } else { Outcome::Passed })
    }

    /// Puts the flags' scripts and patches, which are under test, before the scene's own.
    fn lay_under(&self, scene: &mut Scene) {
        put_first(&mut scene.scripts, self.game.scripts().collect(), |script| &script.name);
        if scene.game == GameKind::Rom {
            put_first(&mut scene.patches, self.game.patches().collect(), |patch| patch);
            scene.engine = self.game.engine.unwrap_or(scene.engine);
        }
    }
}

/// Merges `given` in ahead of `own` without duplicates, since `search` and `sweep` list them too.
fn put_first<T>(own: &mut Vec<T>, given: Vec<T>, name: fn(&T) -> &String) {
    let file = |it: &T| real(&faxsprite_files::shown_as(name(it)));
    let place = |it: &T, own: &[T]| own.iter().position(|other| file(other) == file(it));
    let mut next = 0;
    for each in given {
        match place(&each, &own[next..]) {
            Some(further) => next += further,
            None => own.insert(next, each),
        }
        next += 1;
    }
}

/// In the order of their names. Hidden folders and links to folders are left alone.
fn find_scenes(path: &Path, scenes: &mut Vec<PathBuf>) -> anyhow::Result<()> {
    if path.is_file() {
        scenes.push(path.into());
        return Ok(());
    }
    let entries = path.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.with_context(|| format!("cannot read {}", path.display()))?;
    entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    entries.sort_by_key(|entry| entry.file_name());
    for entry in entries {
        if entry.file_type()?.is_dir() {
            find_scenes(&entry.path(), scenes)?;
        } else if is_scene(&entry.path()) {
            scenes.push(entry.path());
        }
    }
    Ok(())
}

pub fn is_scene(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}
