//! Opening files. It works on a copy of the work, so that a bad file changes nothing.

use super::base::Binary;
use super::console::from_power_on;
use super::document::{Document, file_name, folder_of, is_another_text};
use super::dump::{self, Dumped};
use super::file_kind::Kind;
use super::movie;
use super::player::FRAME_LIMIT;
use super::project::{Project, is_picture};
use super::set_up::{recording_of, recording_on};
use super::undo::Work;
use super::{File, Workbench, wording};
use anyhow::{Context, Result, anyhow, ensure};
use faxsprite_formats::{GameKind, Scene, read_ram};
use faxsprite_play::{Dump, EngineChoice, Report, ScreenId, ScriptText, Start};
use faxsprite_rom::Rom;
use faxsprite_script::TokenKind;
use std::path::Path;

impl Workbench {
    /// Opens files as one step to undo. If one of them is bad, none is opened.
    pub fn open(&mut self, files: &[File]) -> Result<()> {
        let mut kinds =
            files.iter().map(|file| Ok((file.kind()?, file))).collect::<Result<Vec<_>>>()?;
        kinds.sort_by_key(|&(kind, _)| kind);
        let Some(&(first, main)) = kinds.first() else { return Ok(()) };
        ensure!(first != Kind::Prose, "{} is text, but no script", main.name());
        let mut opener = Opener { work: self.work(), bench: self, files, notes: Vec::new() };
        let mut scripts = Vec::new();
        for &(kind, file) in &kinds {
            match kind {
                Kind::Rom => opener.rom(file)?,
                Kind::Scene => opener.scene(file)?,
                Kind::Patch => opener.patch(file)?,
                Kind::Picture => opener.picture(file),
                Kind::Script => scripts.push(Document::read(&file.name(), &file.bytes)?),
                Kind::Dump => opener.dump(file)?,
                Kind::Movie => {
                    let notes = opener.work.open_movie(&file.name(), &file.bytes, self.game())?;
                    opener.notes.extend(notes);
                }
                Kind::Prose => {
                    opener.notes.push(format!("{} is no script, and was left out.", file.name()))
                }
            }
        }
        opener.scripts(scripts);
        let Opener { work, notes, .. } = opener;
        let runs = work.scene_end != Some(0);
        let name = format!("opening {}", file_name(&main.name()));
        let starts_anew =
            |kind: &Kind| matches!(kind, Kind::Rom | Kind::Scene | Kind::Dump | Kind::Movie);
        if kinds.iter().any(|(kind, _)| starts_anew(kind)) {
            self.replace_files(&name, work)?;
            self.player.set_running(runs);
            self.notes.extend(self.stray_sprite());
        } else {
            self.replace_under_recording(&name, work)?;
        }
        self.notes.extend(notes);
        if self.waits_for_rom() && kinds.iter().any(|&(kind, _)| kind == Kind::Script) {
            let script = self.tab_title(0);
            self.notes.push(format!("{script} is not for the starter pack: open its ROM."));
        }
        Ok(())
    }

    /// Whether the first tab holds a game's scripts that the starter pack cannot run.
    fn waits_for_rom(&self) -> bool {
        let (first, own) = (&self.documents()[0], &self.project.base.own);
        self.project.played_rom().is_none()
            && self.build.layers[0].has_errors()
            && first.is_whole()
            && is_another_text(own.text(), first.text())
    }

    /// As [`replace`](Self::replace), and says what has gone, and what is unusual about a new game.
    pub(super) fn replace_files(&mut self, name: &str, work: Work) -> Result<()> {
        let old = self.project.clone();
        self.replace(name, work)?;
        if old.base.game.rom().map(Rom::file) != self.project.base.game.rom().map(Rom::file) {
            self.notes.extend(self.project.base.notices());
        }
        let has_gone = |document: &&Document| {
            document.is_modified()
                && self.documents().iter().all(|new| new.text() != document.text())
        };
        let gone = Vec::from_iter(old.documents.iter().filter(has_gone).map(Document::title));
        let (first, own) = (&old.documents[0], &self.project.base.own);
        if !first.is_modified()
            && first.text() != old.base.own.text()
            && own.text() != old.base.own.text()
            && self.documents()[0].text() == own.text()
        {
            let script = first.title();
            self.notes.push(match old.scene.game == self.project.scene.game {
                true => format!(
                    "The game's own scripts have changed, and take the place of your saved {script}. Its edits no longer run: open it again, or undo."
                ),
                false => format!("The edited {script} is closed with its game. Undo brings both back."),
            });
        }
        if !gone.is_empty() {
            self.notes.push(format!(
                "Your edits to {} are set aside. Undo, or File > Earlier work, brings them back.",
                gone.join(" and ")
            ));
        }
        Ok(())
    }
}

struct Opener<'a> {
    bench: &'a Workbench,
    work: Work,
    files: &'a [File],
    notes: Vec<String>,
}

impl Opener<'_> {
    /// A ROM comes as it is: with its own scripts, and no patches.
    fn rom(&mut self, file: &File) -> Result<()> {
        let project = &mut self.work.project;
        // A script with errors on the starter pack was likely waiting for its ROM, and one with
        // unsaved edits could not be opened again.
        let stays =
            self.bench.has_errors() || project.documents[1..].iter().any(Document::is_modified);
        if project.scene.game == GameKind::Starter && !stays {
            let closed = project.documents.drain(1..).take(project.layers - 1);
            self.notes.extend(closed.map(|script| {
                format!("{} lay over the starter pack, and is closed. Open it again to lay it over this ROM.", script.title())
            }));
            project.layers = 1;
        }
        self.notes.extend(
            project.documents[1..project.layers].iter().map(|script| {
                format!("{} stays open. It lies over this ROM too, and is in its exports, until you close it.", script.title())
            }),
        );
        project.clear_scene();
        (project.scene.game, project.scene.engine) = (GameKind::Rom, EngineChoice::Auto);
        project.scene.patches.clear();
        project.binaries.retain(|_, binary| is_picture(&binary.bytes));
        project.binaries.insert(file.name(), Binary::new(&file.bytes));
        project.rom = Some(file.name());
        project.load_base()?;
        if self.bench.waits_for_rom() {
            let first = &mut project.documents[0];
            first.fallbacks = Default::default();
            self.notes.push(format!(
                "{} stays open, in place of this ROM's own scripts, until you close it.",
                first.title()
            ));
        } else {
            project.documents[0] = project.base.own.clone();
        }
        let game = &project.base.game;
        self.work.recording = match game.needs_console() {
            true => from_power_on(),
            false => recording_on(game, game.default_screen(), self.bench.gear())?,
        };
        (self.work.frame, self.work.scene_end) = (0, None);
        Ok(())
    }

    /// A patch comes after the others, or takes the place of another version of itself.
    fn patch(&mut self, file: &File) -> Result<()> {
        let (name, project) = (file.name(), &mut self.work.project);
        ensure!(project.played_rom().is_some(), "{name} patches the game: open the ROM first");
        let open = project.scene.patches.clone();
        let is_with_it =
            |patch: &String| *patch != name && self.files.iter().any(|file| file.name() == *patch);
        let overlaps = |at: usize| rewritten_bytes(project, &open[..=at], &file.bytes);
        let older = (0..open.len()).find(|&at| {
            let is_alike = !is_with_it(&open[at]) && family(&open[at]) == family(&name);
            file_name(&open[at]) == file_name(&name) || is_alike && overlaps(at) != Some(0)
        });
        if let Some(at) = older.filter(|&at| file_name(&open[at]) != file_name(&name)) {
            self.notes.push(format!(
                "{} takes the place of {}.",
                file_name(&name),
                file_name(&open[at])
            ));
        }
        for at in (0..open.len()).filter(|_| older.is_none()) {
            self.notes.extend(overlaps(at).filter(|&bytes| bytes > 0).map(|bytes| {
                let [new, old] = [&name, &open[at]].map(|name| file_name(name));
                format!("{new} overwrites {bytes} of the bytes that {old} changed. If it is a newer version, close {old} in the Files tab.")
            }));
        }
        match older {
            Some(at) => {
                _ = project
                    .binaries
                    .remove(&std::mem::replace(&mut project.scene.patches[at], name.clone()))
            }
            None => project.scene.patches.push(name.clone()),
        }
        project.binaries.insert(name, Binary::new(&file.bytes));
        project.change_game()
    }

    fn picture(&mut self, file: &File) {
        self.work.project.binaries.insert(file.name(), Binary::new(&file.bytes));
    }

    fn dump(&mut self, file: &File) -> Result<()> {
        let (name, project) = (file.name(), &mut self.work.project);
        let ram = read_ram(&file.bytes).with_context(|| format!("cannot open {name}"))?;
        let screen = ScreenId::of(&ram);
        ensure!(
            project.base.game.data().screen(screen.area, screen.number).is_some(),
            "{name} is of screen {screen}, which this game lacks: open its ROM first"
        );
        self.notes.extend(dump::doubt(&name, &ram, &project.base.game));
        project.clear_scene();
        let scripts = self.bench.exported.scripts_of(&ram, &project.base);
        project.dump = Some(Dumped { name: Some(name), ram: Box::new(ram), scripts });
        self.work.recording = recording_of(Start::default());
        (self.work.frame, self.work.scene_end) = (0, None);
        Ok(())
    }

    /// A scene brings its own scripts and patches, so that it runs as it was recorded.
    fn scene(&mut self, file: &File) -> Result<()> {
        let name = file.name();
        let mut scene = Scene::parse(&name, &file.bytes)?;
        ensure!(
            !movie::starts_late(&scene.recording),
            "{name} starts partway through a movie, which only the command line plays: \
             open the movie itself, and go to that frame"
        );
        self.check(&scene, &name)?;
        let (held, scripts) =
            (std::mem::take(&mut scene.files), std::mem::take(&mut scene.scripts));
        // What the scene itself holds is on no disk, so that no file there can take its place.
        let inner = |path: &str| path.strip_prefix(folder_of(&name)).unwrap_or(path).to_owned();
        let read = |path: &str| match held.get(path) {
            Some(bytes) => Ok((inner(path), bytes.clone())),
            None => self.read(path).map(|bytes| (path.to_owned(), bytes)),
        };
        let Project { rom, mut binaries, .. } = self.work.project.clone();
        binaries.retain(|name, _| Some(name) == rom.as_ref());
        let mut project =
            Project { rom, binaries, scene_file: Some(name.clone()), ..Project::starter() };
        for patch in &mut scene.patches {
            let (name, bytes) = read(patch)?;
            project.binaries.insert(name.clone(), Binary::new(&bytes));
            *patch = name;
        }
        let mut recording = std::mem::take(&mut scene.recording);
        if let Some(start) = recording.start.movie() {
            let (name, bytes) = read(&start.file)?;
            project.adopt_movie(&name, &bytes, &mut recording)?;
        }
        recording.cut(recording.length().min(FRAME_LIMIT));
        project.dump = match recording.start.ram.clone() {
            Some(Dump::Inline(ram)) => Some(Dumped { name: None, ram, scripts: None }),
            Some(Dump::File(path)) => {
                let (name, bytes) = read(&path)?;
                Some(Dumped { name: Some(name), ram: read_ram(&bytes)?.into(), scripts: None })
            }
            Some(Dump::PowerOn | Dump::Movie(_)) | None => None,
        };
        project.scene = scene;
        project.load_base()?;
        project.allow_hazards = scripts.iter().any(|script| script.allow_hazards);
        project.documents = vec![project.base.own.clone()];
        let mut notes = Vec::new();
        if let (Some(rom), None) = (self.work.project.played_rom(), project.played_rom()) {
            let [name, rom] = [&name, rom].map(|name| file_name(name));
            notes.push(format!("{name} is a scene of the starter pack, and not of {rom}."));
        }
        for (number, script) in (1..).zip(scripts) {
            let (name, bytes) = match script.text {
                ScriptText::Inline(text) if script.name.is_empty() => {
                    (format!("script-{number}.basm"), text.into())
                }
                ScriptText::Inline(text) => (inner(&script.name), text.into()),
                ScriptText::InFile => read(&script.name)?,
            };
            let mut document = Document::read(&name, &bytes)?;
            let open =
                self.bench.documents().iter().find(|open| open.name == name && open.is_on_disk());
            if let Some(open) =
                open.filter(|open| open.is_modified() && open.saved_text() == document.text())
            {
                notes.push(format!("The scene runs with your unsaved edits to {}.", open.title()));
                document.clone_from(open);
            }
            if number == 1 && (document.is_whole() || name == project.base.own.name) {
                project.documents.clear();
            }
            project.documents.push(document);
        }
        project.layers = project.documents.len();
        for (path, bytes) in &held {
            let name = inner(path);
            if is_picture(bytes) {
                project.binaries.insert(name, Binary::new(bytes));
            } else if !project.inputs().any(|input| *input == name) {
                project.documents.extend(Document::read(&name, bytes));
            }
        }
        let loose = self.bench.documents().iter().skip(self.bench.project.layers);
        let wanted = Vec::from_iter(project.documents.iter().flat_map(included_names));
        for include in loose.filter(|open| wanted.contains(&open.name)) {
            if !project.documents.iter().any(|held| held.title() == include.title()) {
                project.documents.push(Document::new(&include.name, include.saved_text()));
            }
        }
        self.notes.extend(notes);
        self.work = Work { project, scene_end: recording.frames, recording, frame: 0 };
        Ok(())
    }

    /// Refuses a scene that is wrong in itself. The problems of its scripts are the editor's to show.
    fn check(&mut self, scene: &Scene, name: &str) -> Result<()> {
        let rom = (scene.game == GameKind::Rom).then(|| self.work.project.patched_rom(&[]));
        let rom = rom.transpose().with_context(|| format!("cannot open {name}"))?;
        let mut load = |path: &str| self.read(path).map_err(|error| format!("{error:#}"));
        let (mut report, mut bare) = (Report::default(), scene.clone());
        bare.scripts.clear();
        let start = scene.open(rom.as_ref(), &mut load, &mut report);
        if start.is_none() {
            report = Report::default();
            let start = bare.open(rom.as_ref(), &mut load, &mut report);
            start.ok_or_else(|| anyhow!("{}", report.clone().worded(wording)))?;
        }
        let assemblies = Vec::from_iter(start.iter().flat_map(|start| start.game().assemblies()));
        let is_news = |problem: &&faxsprite_script::Diagnostic| {
            !["edited_code", "unusual_rom"].contains(&problem.code)
                && assemblies.iter().all(|script| !script.diagnostics.contains(problem))
        };
        self.notes.extend(report.diagnostics().filter(is_news).map(|it| it.message.clone()));
        Ok(())
    }

    /// Scripts take the place of the user's others, unless they are new versions or includes.
    fn scripts(&mut self, scripts: Vec<Document>) {
        let project = &mut self.work.project;
        let mut new = Vec::new();
        for mut script in scripts {
            // A browser tells a file's name and not its folder.
            let loose = (1..project.documents.len())
                .find(|&index| project.documents[index].title() == script.name);
            let whole = script.is_whole().then_some(0);
            let Some(index) = project.document_named(&script.name).or(whole).or(loose) else {
                new.push(script);
                continue;
            };
            let open = &mut project.documents[index];
            if whole.is_none() {
                script.name.clone_from(&open.name);
            }
            script.take_breakpoints(open);
            // Another file's versions are not its own.
            if script.title() == open.title() {
                script.fallbacks.clone_from(&open.fallbacks);
            }
            *open = script;
        }
        let included =
            Vec::from_iter(project.documents.iter().chain(&new).flat_map(included_names));
        let (includes, layers): (Vec<_>, Vec<_>) =
            new.into_iter().partition(|script| included.iter().any(|name| name == script.title()));
        if !layers.is_empty() {
            let users = Vec::from_iter(project.documents.splice(1..project.layers, layers.clone()));
            project.layers = 1 + layers.len();
            project.close_unused_includes();
            let is_new = |old: &Document| self.files.iter().any(|file| file.name() == old.name);
            for (old, new) in users.into_iter().zip(std::iter::repeat(&layers[0])) {
                if is_new(&old) {
                    project.documents.insert(project.layers, old);
                    project.layers += 1;
                } else {
                    self.notes.push(format!("{} takes the place of {}.", new.title(), old.title()));
                }
            }
        }
        // Those on a disk are read when they are included, under the name that they have there.
        project.documents.extend(includes.into_iter().filter(|include| !include.is_on_disk()));
    }

    /// A file that a scene names: one that came with it, or that is on the disk or open already.
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let is_it = |name: &str| name == path || name == file_name(path);
        if let Some(file) = self.files.iter().find(|file| is_it(&file.name())) {
            return Ok(file.bytes.clone());
        }
        self.bench.disk.read(Path::new(path)).or_else(|error| {
            let binary = self.bench.project.binary_at(path).map(|binary| binary.bytes.to_vec());
            let document = self.bench.documents().iter().find(|document| is_it(&document.name));
            binary.or(document.map(|it| it.saved_text().as_bytes().into())).ok_or(error)
        })
    }
}

impl Project {
    /// Closes the includes that no open script names.
    pub(super) fn close_unused_includes(&mut self) {
        while let Some(unused) = {
            let named = Vec::from_iter(self.documents.iter().flat_map(included_names));
            (self.layers..self.documents.len())
                .find(|&at| !named.iter().any(|name| name == self.documents[at].title()))
        } {
            self.documents.remove(unused);
        }
    }
}

/// The names, without their folders, of the files that a script includes.
fn included_names(script: &Document) -> Vec<String> {
    script.words(TokenKind::Path).map(|path| file_name(path.trim_matches('"')).into()).collect()
}

/// What versions of one file share of its name: `hard` for `hard-v2.ips` and `Hard (1).bps`.
fn family(path: &str) -> String {
    let stem =
        Path::new(file_name(path)).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let words = stem.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| !["v", "ver", "version", "rev", "copy"].contains(word)).collect()
}

/// How many of the bytes that the last of `patches` changes a new patch would change again, or
/// `None` if it cannot follow them.
fn rewritten_bytes(project: &Project, patches: &[String], new: &[u8]) -> Option<usize> {
    let [before, after] =
        [&patches[..patches.len() - 1], patches].map(|some| project.patched_rom(some).ok());
    let (before, after) = before.zip(after)?;
    let (again, alone) = (after.patched(new).ok()?, before.patched(new).ok());
    let alone = alone.as_ref().unwrap_or(&again);
    let bytes = before.file().iter().zip(after.file()).zip(again.file().iter().zip(alone.file()));
    Some(
        bytes
            .filter(|((before, after), (again, alone))| {
                before != after && (after != again || before != alone)
            })
            .count(),
    )
}
