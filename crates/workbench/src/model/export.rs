//! Files made from the work. Those that replay frames are made in slices of time.

use super::document::{file_name, folder_of};
use super::picture::Painter;
use super::{Budget, Workbench};
use anyhow::{Result, anyhow, bail};
use faxsprite_formats::{TraceFormat, TraceWriter};
use faxsprite_picture::{Gif, Options, Overlays, PathOverlay, Paths};
use faxsprite_play::{Recording, Script, Session, StartState};
use faxsprite_rom::patch::Format;
use std::ops::Range;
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
    /// Each with its name in the menu, the end of its file's name, and what it holds.
    pub const ALL: [(Export, &str, &str, &str); 8] = {
        let patch = "From your ROM to the game as it runs here, with its patches and scripts.";
        let gif = "The 20 seconds up to this frame, with the overlays that are on.";
        let trace = "Every sprite on every frame up to this one; at most the last ten minutes.";
        let scene = "The whole recording, with your scripts and patches in it.";
        [
            (Export::Rom, "ROM…", "-edited.nes", "Your ROM with its patches and scripts."),
            (Export::Patch(Format::Ips), "IPS patch…", "-edited.ips", patch),
            (Export::Patch(Format::Bps), "BPS patch…", "-edited.bps", patch),
            (Export::Gif, "GIF…", ".gif", gif),
            (Export::Trace(TraceFormat::JsonLines), "Trace as JSON Lines…", ".jsonl", trace),
            (Export::Trace(TraceFormat::Csv), "Trace as CSV…", ".csv", trace),
            (Export::Scene, "Scene…", "-play.toml", scene),
            (Export::Ram, "RAM dump…", "-ram.bin", "The console's 2 KiB, as they are now."),
        ]
    };

    /// A path to offer: beside the scene, the script or the ROM, and named after the game.
    pub fn suggestion(self, bench: &Workbench) -> PathBuf {
        let rom = bench.project.played_rom();
        let stem = rom.and_then(|rom| Path::new(rom).file_stem()?.to_str()).unwrap_or("starter");
        let end = Export::ALL.iter().find(|it| it.0 == self).map_or("", |it| it.2);
        bench.inputs().pop().unwrap_or_default().with_file_name(format!("{stem}{end}"))
    }

    /// Why it cannot be made now.
    pub fn obstacle(self, bench: &Workbench) -> Option<&'static str> {
        let project = &bench.project;
        match self {
            Export::Rom | Export::Patch(_) if project.played_rom().is_none() => {
                Some("This needs the game's ROM: open it first.")
            }
            Export::Rom | Export::Patch(_) | Export::Scene if bench.has_errors() => {
                Some("A script has errors: fix them first.")
            }
            Export::Rom | Export::Patch(_) | Export::Scene if bench.refusal().is_some() => {
                Some("The game runs without your last edit: undo it, or pick a screen.")
            }
            Export::Ram | Export::Gif | Export::Trace(_) if bench.player.progress().is_some() => {
                Some("The replay has yet to reach this frame: wait for it.")
            }
            Export::Patch(_)
                if project.scene.patches.is_empty()
                    && bench.game().data() == project.base.game.data() =>
            {
                Some("Nothing differs from your ROM yet, so the patch would be empty.")
            }
            Export::Gif | Export::Trace(_) if bench.player.frame() == 0 => {
                Some("No frame has been played yet.")
            }
            _ => None,
        }
    }

    /// What the user sees in the workbench and will miss in the file.
    pub fn omission(self, bench: &Workbench) -> Option<&'static str> {
        let is_game = matches!(self, Export::Rom | Export::Patch(_));
        let mut rows = bench.change_ids().into_iter().map(|it| bench.describe(&it));
        (is_game && rows.any(|row| row.sprite.is_some())).then_some(
            "What the Changes tab lists is in no exported ROM or patch. To have a sprite's \
             start in them, use Keep in the script, on its row there.",
        )
    }

    /// Begins the file.
    pub fn start(self, bench: &Workbench, overlays: Overlays, paths: bool) -> Result<ExportJob> {
        if let Some(obstacle) = self.obstacle(bench) {
            bail!(obstacle);
        }
        let rom = || bench.game().built_rom().ok_or(anyhow!("there is no ROM"));
        let (player, paths) = (&bench.player, paths.then(Paths::new));
        let latest = |frames| player.frame().saturating_sub(frames)..player.frame();
        let whole = |bytes| (0..0, Writer::Whole(bytes));
        let (frames, writer) = match self {
            Export::Rom => whole(rom()?.file().to_vec()),
            Export::Patch(it) => whole(bench.project.patched_rom(&[])?.patch_to(&rom()?, it)),
            Export::Scene => whole(scene(bench)?.into_bytes()),
            Export::Ram => whole(player.view().ram().0.to_vec()),
            Export::Gif => {
                (latest(GIF_FRAMES), Writer::Gif(None, Painter::default(), overlays, paths))
            }
            Export::Trace(it) => {
                (latest(TRACE_FRAMES), Writer::Trace(TraceWriter::new(it, vec![])?))
            }
        };
        let session = player.history().state_at(player.recording(), frames.start);
        Ok(ExportJob { session, recording: player.recording().clone(), frames, writer })
    }
}

impl Workbench {
    /// All that an export is made of, such as `Faxanadu.nes + hard.ips + mine.basm`. A script may
    /// have stayed open from another game, behind a tab that is not in front.
    pub fn export_sources(&self) -> String {
        let name = |index| match index {
            0 => format!("your edits in {}", self.tab_title(0)),
            _ => self.tab_title(index).into(),
        };
        let (left_out, running): (Vec<_>, Vec<_>) =
            self.users_layers().partition(|&index| self.is_left_out(index));
        let scripts = running.into_iter().map(|index| {
            let is_older = self.build.layers[index].has_errors;
            let is_risky = self.build.layers[index].has_hazards && self.allows_hazards();
            name(index)
                + match (is_older, is_risky) {
                    (true, _) => " (the last version without errors)",
                    (_, true) => " (with hazards, which can hang or crash the console)",
                    _ => "",
                }
        });
        let parts = Vec::from_iter([self.title()].into_iter().chain(scripts));
        let mut lacking = Vec::from_iter(left_out.into_iter().map(name));
        lacking.extend(self.refusal().map(|_| "your last edit".into()));
        match parts.len() + self.project.scene.patches.len() {
            _ if !lacking.is_empty() => {
                format!("{}, without {}", parts.join(" + "), lacking.join(" and "))
            }
            1 => format!("{}, unchanged", parts[0]),
            _ => parts.join(" + "),
        }
    }

    /// The scripts that are laid over the game, apart from its own as they come.
    pub(super) fn users_layers(&self) -> Range<usize> {
        let project = &self.project;
        usize::from(project.documents[0].text() == project.base.own.text())..project.layers
    }
}

/// The recording as a scene that needs no other file but the ROM.
pub(super) fn scene(bench: &Workbench) -> Result<String> {
    let (project, mut scene) = (&bench.project, bench.project.scene.clone());
    let (recording, history) = (bench.player.recording(), bench.player.history());
    scene.recording = recording.clone();
    // One that waits for its kind would be a mistake in a scene.
    scene.recording.start.sprites.retain(|it| bench.game().find_sprite(&it.name).is_ok());
    scene.made_on = match project.played_rom() {
        Some(name) => Some(faxsprite_formats::MadeOn::new(name, &project.patched_rom(&[])?)),
        None => None,
    };
    // Buttons after a death stay, for a script under which he lives.
    scene.recording.cut(history.reachable(recording.length()).max(bench.player.played()));
    let movie = match &mut scene.recording.start.ram {
        Some(StartState::Movie(movie)) => Some(&mut movie.file),
        _ => None,
    };
    for path in scene.patches.iter_mut().chain(movie) {
        let bytes = project.binary(path)?.to_vec();
        *path = file_name(path).into();
        scene.files.insert(path.clone(), bytes);
    }
    let bytes_at = |path: &str| match project.document_at(path) {
        Some(index) => Some(project.documents[index].text().as_bytes().to_vec()),
        None => project.binary_at(path).map(|(_, binary)| binary.bytes.to_vec()),
    };
    let has_code = |&index: &usize| bench.build.layers[index].assembly.program.is_some();
    for index in bench.users_layers().filter(has_code) {
        let (document, layer) = (&project.documents[index], &bench.build.layers[index]);
        let home = folder_of(&document.name);
        let files = layer.files.iter().filter_map(|path| Some((path, bytes_at(path)?)));
        let files =
            Vec::from_iter(files.map(|(path, bytes)| (path.strip_prefix(home), path, bytes)));
        // Its folder is its user's own affair, unless two scripts or includes would get one name.
        let is_taken = scene.scripts.iter().any(|script| script.name == document.title())
            || files
                .iter()
                .any(|(near, ..)| near.is_some_and(|near| scene.files.contains_key(near)));
        let folder = match document.is_on_disk() {
            true if is_taken => format!("{index}/"),
            true => String::new(),
            false => home.into(),
        };
        for (near, path, bytes) in files {
            scene.files.insert(near.map_or(path.clone(), |near| format!("{folder}{near}")), bytes);
        }
        let mut script = Script::inline(folder + document.title(), &**document.text());
        script.allow_hazards = layer.has_hazards;
        scene.scripts.push(script);
    }
    Ok(scene.to_string())
}

/// An export under way.
pub struct ExportJob {
    session: Session,
    recording: Recording,
    /// Those after the start are written, up to the end.
    frames: Range<u32>,
    writer: Writer,
}

#[allow(clippy::large_enum_variant, reason = "there is only one")]
enum Writer {
    Whole(Vec<u8>),
    Gif(Option<Gif<Vec<u8>>>, Painter, Overlays, Option<Paths>),
    Trace(TraceWriter<Vec<u8>>),
}

impl ExportJob {
    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.session.frame().saturating_sub(self.frames.start) as f32 / self.frames.len() as f32
    }

    /// Works for a while, and gives the file once it is done.
    pub fn work(&mut self, budget: &mut Budget) -> Result<Option<Vec<u8>>> {
        while self.session.frame() < self.frames.end && self.session.status().is_ok() {
            if !budget.allows_slow_work() {
                return Ok(None);
            }
            _ = self.recording.advance(&mut self.session);
            self.write_frame()?;
        }
        Ok(Some(match std::mem::replace(&mut self.writer, Writer::Whole(Vec::new())) {
            Writer::Whole(bytes) => bytes,
            Writer::Gif(gif, ..) => gif.ok_or(anyhow!("no frame has been played"))?.finish()?,
            Writer::Trace(trace) => trace.into_inner(),
        }))
    }

    fn write_frame(&mut self) -> std::io::Result<()> {
        let session = &self.session;
        let (gif, painter, overlays, paths) = match &mut self.writer {
            Writer::Whole(_) => return Ok(()),
            Writer::Trace(trace) => return trace.write(session),
            Writer::Gif(gif, painter, overlays, paths) => (gif, painter, *overlays, paths),
        };
        if let Some(paths) = paths {
            paths.record(session.game().data(), session.ram());
        }
        let paths = paths.as_ref().map_or(PathOverlay::None, PathOverlay::One);
        let options = Options { scale: GIF_SCALE, overlays, paths, ..Options::default() };
        let image = painter.draw(session, None, &self.recording.edits, &options);
        match gif {
            Some(gif) => gif.push(&image),
            None => Gif::new(Vec::new(), &image).map(|new| *gif = Some(new)),
        }
    }
}
