//! Files made from the work. Those that replay frames are made in slices of time.

use super::budget::Budget;
use super::document::file_name;
use super::recording::Recording;
use super::{Workbench, picture};
use anyhow::{Result, anyhow, bail};
use faxsprite_formats::{TraceFormat, TraceWriter};
use faxsprite_picture::{Gif, Options, Overlays, PathOverlay, Paths};
use faxsprite_play::{Script, Session};
use faxsprite_rom::patch::Format;
use std::path::{Path, PathBuf};

const GIF_FRAMES: u32 = 20 * 60;
const GIF_SCALE: u8 = 2;
/// A trace is held in memory until it is done. The command line streams longer ones.
const TRACE_FRAMES: u32 = 10 * 60 * 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Rom,
    Patch(Format),
    Gif,
    Trace(TraceFormat),
    Scene,
    Ram,
}

impl Export {
    pub const ALL: [Export; 8] = [
        Export::Rom,
        Export::Patch(Format::Ips),
        Export::Patch(Format::Bps),
        Export::Gif,
        Export::Trace(TraceFormat::JsonLines),
        Export::Trace(TraceFormat::Csv),
        Export::Scene,
        Export::Ram,
    ];

    /// Its name in the menu, the end of its file's name, and what it holds.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        const PATCH: &str =
            "From your ROM to the game as it runs here, with its patches and scripts.";
        const TRACE: &str =
            "Every sprite on every frame up to this one; at most the last ten minutes.";
        match self {
            Export::Rom => ("ROM…", "-edited.nes", "Your ROM with its patches and scripts."),
            Export::Patch(Format::Ips) => ("IPS patch…", "-edited.ips", PATCH),
            Export::Patch(Format::Bps) => ("BPS patch…", "-edited.bps", PATCH),
            Export::Gif => {
                ("GIF…", ".gif", "The 20 seconds up to this frame, with the overlays that are on.")
            }
            Export::Trace(TraceFormat::JsonLines) => ("Trace as JSON Lines…", ".jsonl", TRACE),
            Export::Trace(TraceFormat::Csv) => ("Trace as CSV…", ".csv", TRACE),
            Export::Scene => {
                ("Scene…", "-play.toml", "The whole recording, with your scripts in it.")
            }
            Export::Ram => ("RAM dump…", "-ram.bin", "The console's 2 KiB, as they are now."),
        }
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn description(self) -> &'static str {
        self.words().2
    }

    /// A path to offer: beside the scene, the script or the ROM, and named after the game.
    pub fn suggestion(self, bench: &Workbench) -> PathBuf {
        let rom = bench.project.rom.as_ref().filter(|_| bench.base.rom().is_some());
        let stem = rom
            .and_then(|rom| Path::new(rom).file_stem())
            .map_or("starter".into(), |stem| stem.to_string_lossy());
        bench.inputs().pop().unwrap_or_default().with_file_name(format!("{stem}{}", self.words().1))
    }

    /// Why it cannot be made now.
    pub fn obstacle(self, bench: &Workbench) -> Option<&'static str> {
        let includes = &bench.documents()[bench.project.layers..];
        match self {
            Export::Rom | Export::Patch(_) if bench.base.rom().is_none() => {
                Some("This needs the game's ROM: open it first.")
            }
            Export::Rom | Export::Patch(_) | Export::Scene if bench.build.has_errors() => {
                Some("A script has errors: fix them first.")
            }
            Export::Scene if includes.iter().any(|include| include.is_modified()) => {
                Some("An included file has unsaved edits: save it first.")
            }
            Export::Gif | Export::Trace(_) if bench.player.frame() == 0 => {
                Some("No frame has been played yet.")
            }
            _ => None,
        }
    }

    /// Begins the file that is to lie at `path`.
    pub fn start(
        self,
        bench: &Workbench,
        path: &Path,
        overlays: Overlays,
        paths: bool,
    ) -> Result<Job> {
        if let Some(obstacle) = self.obstacle(bench) {
            bail!(obstacle);
        }
        let rom = || {
            bench
                .game()
                .rom()
                .map(|rom| rom.with_tables(&bench.game().data().tables))
                .ok_or(anyhow!("there is no ROM"))
        };
        let last = bench.player.frame();
        let replay = |frames: u32, writer| {
            let (run, first) = (bench.player.run(), last.saturating_sub(frames));
            let session =
                Session::from_snapshot(bench.game(), run.history().snapshot_before(first).clone());
            let recording = bench.player.recording().clone();
            Job(State::Replaying(Box::new(Replay { session, recording, first, last, writer })))
        };
        let bytes = match self {
            Export::Rom => rom()?.file().to_vec(),
            Export::Patch(format) => bench.project.plain_rom()?.patch_to(&rom()?, format),
            Export::Scene => scene(bench, path.parent().unwrap_or(path)).into_bytes(),
            Export::Ram => bench.player.view().ram().0.to_vec(),
            Export::Gif => {
                return Ok(replay(
                    GIF_FRAMES,
                    Writer::Gif { gif: None, overlays, paths: paths.then(Paths::new) },
                ));
            }
            Export::Trace(format) => {
                return Ok(replay(
                    TRACE_FRAMES,
                    Writer::Trace(TraceWriter::new(format, Vec::new())?),
                ));
            }
        };
        Ok(Job(State::Done(bytes)))
    }
}

/// The recording as a scene that is to lie in `folder`.
fn scene(bench: &Workbench, folder: &Path) -> String {
    let (project, mut scene) = (&bench.project, bench.project.scene.clone());
    bench.player.recording().put_into(&mut scene);
    scene.recording.frames =
        scene.recording.frames.map(|frames| bench.player.run().history().reachable(frames));
    for patch in &mut scene.patches {
        *patch = Path::new(patch)
            .strip_prefix(folder)
            .map_or(patch.clone(), |near| near.to_string_lossy().into());
    }
    let own = project.own_scripts(&bench.base);
    for (document, assembly) in project.documents.iter().zip(&bench.build.assemblies) {
        if document.text() != own.text() {
            // Includes are found from the script's name, so only then does that keep its folder.
            let keeps_folder = assembly.sources.files().count() > 1 || !document.is_on_disk();
            let name = if keeps_folder { &document.name } else { file_name(&document.name) };
            let mut script = Script::inline(name, document.text());
            script.allow_hazards = project.allow_hazards;
            scene.scripts.push(script);
        }
    }
    scene.to_string()
}

/// An export under way.
pub struct Job(State);

enum State {
    Replaying(Box<Replay>),
    Done(Vec<u8>),
}

/// Writes the frames after `first`, up to `last`.
struct Replay {
    session: Session,
    recording: Recording,
    first: u32,
    last: u32,
    writer: Writer,
}

#[expect(clippy::large_enum_variant, reason = "there is only one, in a box")]
enum Writer {
    Gif { gif: Option<Gif<Vec<u8>>>, overlays: Overlays, paths: Option<Paths> },
    Trace(TraceWriter<Vec<u8>>),
}

impl Job {
    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let State::Replaying(replay) = &self.0 else { return 1.0 };
        replay.session.frame().saturating_sub(replay.first) as f32
            / (replay.last - replay.first) as f32
    }

    /// Works for a while, and gives the file once it is done.
    pub fn work(self, budget: &mut Budget) -> Result<std::ops::ControlFlow<Vec<u8>, Job>> {
        use std::ops::ControlFlow::{Break, Continue};
        let mut replay = match self.0 {
            State::Done(bytes) => return Ok(Break(bytes)),
            State::Replaying(replay) => replay,
        };
        while replay.session.frame() < replay.last && replay.session.status().is_ok() {
            if !budget.allows_slow_work() {
                return Ok(Continue(Job(State::Replaying(replay))));
            }
            replay.recording.play(&mut replay.session);
            if replay.session.frame() > replay.first {
                // As in a run of the scene, a frame is written with the edits that follow it.
                let mut edited = replay.session.clone();
                replay.recording.apply_edits(&mut edited);
                replay.writer.add(&edited)?;
            }
        }
        Ok(Break(match replay.writer {
            Writer::Gif { gif, .. } => gif.ok_or(anyhow!("no frame has been played"))?.finish()?,
            Writer::Trace(trace) => trace.into_inner(),
        }))
    }
}

impl Writer {
    fn add(&mut self, session: &Session) -> std::io::Result<()> {
        let (gif, overlays, paths) = match self {
            Writer::Trace(trace) => return trace.write(session),
            Writer::Gif { gif, overlays, paths } => (gif, *overlays, paths),
        };
        if let Some(paths) = paths {
            paths.record(session.game().data(), session.ram());
        }
        let paths = paths.as_ref().map_or(PathOverlay::None, PathOverlay::One);
        let options = Options { scale: GIF_SCALE, overlays, paths, ..Options::default() };
        let image = picture::of_ram(session, &session.portrait(), &options);
        match gif {
            Some(gif) => gif.push(&image),
            None => Gif::new(Vec::new(), &image).map(|new| *gif = Some(new)),
        }
    }
}
