//! Opening files. It works on a copy of the work, so that a bad file changes nothing.

use super::base::Binary;
use super::build::Build;
use super::document::{Document, file_name, folder_of};
use super::dump::{self, Moment};
use super::player::FRAME_LIMIT;
use super::project::{Project, is_picture, is_version};
use super::set_up::recording_of;
use super::undo::Work;
use super::{File, FileKind, Role, Workbench, movie, wording};
use anyhow::{Context, Result, anyhow, ensure};
use faxsprite_formats::{GameKind, Scene, read_ram};
use faxsprite_play::{
    EngineChoice, NoFiles, Report, ScreenId, Script, ScriptText, Start, StartState,
};
use faxsprite_rom::Rom;
use faxsprite_script::{Diagnostic, paths_in};

impl Workbench {
    /// Opens files as one step to undo. If one of them is bad, none is opened.
    pub fn open(&mut self, files: &[File]) -> Result<()> {
        let files = &self.resume(files);
        let mut kinds =
            files.iter().map(|file| Ok((file.kind()?, file))).collect::<Result<Vec<_>>>()?;
        kinds.sort_by_key(|&(kind, _)| kind);
        let Some(&(_, main)) = kinds.first() else { return Ok(()) };
        let mut opener = Opener { work: self.work(), bench: self, files, notes: Vec::new() };
        let before = Vec::from_iter(self.documents().iter().map(|it| it.key.clone()));
        let mut scripts = Vec::new();
        for &(kind, file) in &kinds {
            let is_its = |name: &String| file_name(name) == file_name(&file.name);
            let is_in_scene = kinds.iter().any(|&(kind, _)| kind == FileKind::Scene)
                && opener.work.project.inputs().any(is_its);
            match kind {
                FileKind::Dump | FileKind::Movie if is_in_scene => {}
                FileKind::Rom => opener.rom(file)?,
                FileKind::Scene => opener.scene(file)?,
                FileKind::Patch => opener.patch(file)?,
                FileKind::Picture => {
                    opener.work.project.add(FileKind::Picture, &file.name, &file.bytes)
                }
                FileKind::Script | FileKind::Text => {
                    scripts.push((kind, Document::read(&file.name, &file.bytes)?))
                }
                FileKind::Dump => opener.dump(file)?,
                FileKind::Movie => opener.movie(file)?,
            }
        }
        opener.scripts(scripts);
        opener.link();
        let Opener { work, notes, .. } = opener;
        let runs = work.scene_end != Some(0);
        self.replace_files(&format!("opening {}", file_name(&main.name)), work)?;
        let starts = [FileKind::Rom, FileKind::Scene, FileKind::Dump, FileKind::Movie];
        if kinds.iter().any(|(kind, _)| starts.contains(kind)) {
            self.player.set_running(runs);
            self.player.selected = None;
            self.notes.extend(self.script_warning());
        }
        self.notes.extend(notes);
        let has_rom = kinds.iter().any(|&(kind, _)| kind == FileKind::Rom);
        for script in &self.project.documents[1..self.project.layers] {
            let (title, why) =
                (script.title(), "It is laid over this ROM too, until you close it.");
            let stays = has_rom && before.contains(&script.key);
            self.notes.extend(stays.then(|| format!("{title} stays open. {why}")));
        }
        for file in files {
            let (title, is_used) = (file_name(&file.name).to_owned(), self.uses(file));
            self.notes.extend((!is_used).then(|| match is_picture(&file.bytes) {
                true => format!("{title} is not used, since no .art names it. The Files tab can put it in the place of a picture."),
                false => format!("{title} is not used. The Files tab has the role of each file."),
            }));
        }
        Ok(())
    }

    /// A file that a scene names: one that came with it, or that is on the disk or open already.
    fn read_named(&self, path: &str, files: &[File]) -> Result<Vec<u8>> {
        let is_it = |name: &str| name == path || name == file_name(path);
        if let Some(file) = files.iter().find(|file| is_it(&file.name)) {
            return Ok(file.bytes.clone());
        }
        File::read(path).map(|file| file.bytes).or_else(|error| {
            let binary = self.project.binary_at(path).map(|(_, it)| it.bytes.to_vec());
            let document = self.documents().iter().find(|document| is_it(&document.name));
            binary.or(document.map(|it| it.saved.as_bytes().into())).ok_or(error)
        })
    }

    /// Whether a file is open, and has a part in what runs.
    pub fn uses(&self, file: &File) -> bool {
        let is_it = |name: &str| file_name(name) == file_name(&file.name);
        let digest = super::base::digest(&file.bytes);
        self.files().iter().any(|open| is_it(&open.name) && open.role != Role::Unused)
            || self.project.game_files().iter().any(|(_, its)| *its == digest)
    }

    /// As [`replace`](Self::replace), and says what has gone, and what is unusual about a new game.
    /// A recording that goes on under the new files gives way if it cannot start with them.
    pub(super) fn replace_files(&mut self, name: &str, mut work: Work) -> Result<()> {
        let old = self.project.clone();
        let notes = if self.has_recording_of(&work) {
            let unseen = self.unseen_edit(&Build::new(&mut work.project).game);
            [Vec::from_iter(unseen), work.open_or_restart(|work| self.replace(name, work))?]
                .concat()
        } else {
            self.start_over(name, work).map(|()| Vec::new())?
        };
        self.notes.extend(notes);
        if old.base.game.rom().map(Rom::file) != self.project.base.game.rom().map(Rom::file) {
            self.notes.extend(self.project.base.notices());
        }
        let (first, own) = (&self.documents()[0], self.project.base.own.text());
        let (old_first, old_own) = (old.documents[0].text(), old.base.own.text());
        let stays = old_own != own && first.key == old.documents[0].key;
        let has_gone = |&(at, document): &(usize, &Document)| {
            let is_users = document.is_modified() || at == 0 && old_first != old_own;
            let is_open = |new: &Document| new.text() == document.text();
            is_users && !(at == 0 && stays) && !self.documents().iter().any(is_open)
        };
        let gone = old.documents.iter().enumerate().filter(has_gone);
        let gone = Vec::from_iter(gone.map(|(_, document)| document.title()));
        let [was, is, runs] =
            [&old.base.game, &self.project.base.game, self.game()].map(|it| &it.data().tables.0);
        if stays && (0..was.len()).any(|at| was[at] != is[at] && runs[at] != is[at]) {
            self.notes.push(format!(
                "{} has your edits, so it stays as it is, and your scripts override some of this \
                 change to the game. File > Back to the game's own scripts takes the game's.",
                first.title()
            ));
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

pub(super) struct Opener<'a> {
    pub bench: &'a Workbench,
    pub work: Work,
    files: &'a [File],
    pub notes: Vec<String>,
}

impl Opener<'_> {
    /// A ROM comes as it is: with its own scripts, and no patches.
    fn rom(&mut self, file: &File) -> Result<()> {
        let project = &mut self.work.project;
        (project.scene.game, project.scene.engine) = (GameKind::Rom, EngineChoice::Auto);
        project.scene.patches.clear();
        project.allow_hazards = false;
        project.binaries.retain(|_, binary| binary.kind == FileKind::Picture);
        project.add(FileKind::Rom, &file.name, &file.bytes);
        project.rom = Some(file.name.clone());
        project.load_base()?;
        project.documents[0] = project.base.open_own();
        let game = project.base.game.clone();
        self.work.begin_afresh(&game, None, self.bench.gear())
    }

    /// A patch comes after the others, or takes the place of the one of its name.
    fn patch(&mut self, file: &File) -> Result<()> {
        let (name, project) = (file.name.clone(), &mut self.work.project);
        ensure!(project.played_rom().is_some(), "{name} patches the game: open the ROM first");
        let others =
            Vec::from_iter(project.scene.patches.iter().map(|it| file_name(it))).join(" and ");
        let before = project.base.game.rom().cloned();
        project.add(FileKind::Patch, &name, &file.bytes);
        if let Some(old) = project.scene.patches.iter_mut().find(|open| is_version(open, &name)) {
            *old = name;
            return project.change_game();
        }
        project.scene.patches.push(name.clone());
        let (title, advice) = (file_name(&name), "To have it alone, use the Files tab");
        project.patched_rom(&project.scene.patches).map_err(|error| {
            let alone = project.patched_rom(std::slice::from_ref(&name)).err();
            alone.unwrap_or(anyhow!("{title} cannot follow {others}: {error:#}. {advice}"))
        })?;
        project.change_game()?;
        let (bare, after) = (project.patched_rom(&[])?, project.base.game.rom());
        let [bare, before, after] =
            [Some(&bare), before.as_ref(), after].map(|rom| rom.map_or(&[][..], Rom::file));
        let bytes = bare.iter().zip(before).zip(after);
        let count =
            bytes.filter(|((bare, before), after)| bare != before && before != after).count();
        self.notes.extend((count > 0 && !others.is_empty()).then(|| {
            format!("{title} overwrites {count} of the bytes that {others} changed. {advice}.")
        }));
        Ok(())
    }

    fn dump(&mut self, file: &File) -> Result<()> {
        let (name, project) = (file.name.clone(), &mut self.work.project);
        let ram = read_ram(&file.bytes).with_context(|| format!("cannot open {name}"))?;
        let screen = ScreenId::of(&ram);
        ensure!(
            project.base.game.data().screen(screen.area, screen.number).is_some(),
            "{name} is of screen {screen}, which this game lacks: open its ROM first"
        );
        self.notes.extend(dump::scenery_warning(&name, &ram, &project.base.game));
        project.clear_scene();
        if self.bench.game().data() != self.bench.project.base.game.data() {
            self.notes.push(format!(
                "{} counts as a dump of the game with your edits. The Files tab can change that.",
                file_name(&name)
            ));
        }
        project.dump = Some(Moment { name: Some(name), ram: Box::new(ram), scripts: None });
        self.work = Work::new(project.clone(), recording_of(Start::default()));
        Ok(())
    }

    /// A scene brings its own scripts and patches, so that it runs as it was recorded.
    fn scene(&mut self, file: &File) -> Result<()> {
        let name = file.name.clone();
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
        let (bench, files) = (self.bench, self.files);
        let read = |path: &str| match held.get(path) {
            Some(bytes) => Ok((inner(path), bytes.clone())),
            None => bench.read_named(path, files).map(|bytes| (path.to_owned(), bytes)),
        };
        let mut project = Project { scene_file: Some(name.clone()), ..self.work.project.emptied() };
        for patch in &mut scene.patches {
            let (name, bytes) = read(patch)?;
            project.binaries.insert(name.clone(), Binary::new(FileKind::Patch, &bytes));
            *patch = name;
        }
        let mut recording = std::mem::take(&mut scene.recording);
        if let Some(start) = recording.start.movie() {
            let (name, bytes) = read(&start.file)?;
            project.adopt_movie(&name, &bytes, &mut recording)?;
        }
        recording.cut(recording.length().min(FRAME_LIMIT));
        project.dump = match recording.start.ram.clone() {
            Some(StartState::Ram(ram)) => Some(Moment { name: None, ram, scripts: None }),
            Some(StartState::File(path)) => {
                let (name, bytes) = read(&path)?;
                Some(Moment { name: Some(name), ram: read_ram(&bytes)?.into(), scripts: None })
            }
            Some(StartState::PowerOn | StartState::Movie(_)) | None => None,
        };
        project.scene = scene;
        project.load_base()?;
        project.allow_hazards = scripts.iter().any(|script| script.allow_hazards);
        project.documents = vec![project.base.open_own()];
        if let (Some(rom), None) = (self.work.project.played_rom(), project.played_rom()) {
            let [name, rom] = [&name, rom].map(|name| file_name(name));
            self.notes.push(format!("{name} is a scene of the starter pack, and not of {rom}."));
        }
        for (number, script) in (1..).zip(scripts) {
            let (name, bytes) = match script.text {
                ScriptText::InFile => read(&script.name)?,
                ScriptText::Inline(it) if !script.name.is_empty() => {
                    (inner(&script.name), it.into())
                }
                ScriptText::Inline(it) => (format!("script-{number}.basm"), it.into()),
            };
            let mut document = Document::read(&name, &bytes)?;
            let open =
                self.bench.documents().iter().find(|open| open.name == name && open.is_on_disk());
            if let Some(open) =
                open.filter(|open| open.is_modified() && open.saved == *document.text())
            {
                self.notes
                    .push(format!("The scene runs with your unsaved edits to {}.", open.title()));
                document.clone_from(open);
            }
            // It was a first tab, perhaps of a ROM by another name.
            if number == 1 && !document.is_on_disk() && is_version(&name, &project.base.own.name) {
                document.name.clone_from(&project.base.own.name);
                project.documents.clear();
            }
            project.documents.push(document);
        }
        project.layers = project.documents.len();
        for (path, bytes) in &held {
            let name = inner(path);
            if is_picture(bytes) {
                project.binaries.insert(name, Binary::new(FileKind::Picture, bytes));
            } else if !project.inputs().any(|input| *input == name) {
                project.documents.extend(Document::read(&name, bytes));
            }
        }
        self.work = Work::of_scene(project, recording);
        Ok(())
    }

    /// Refuses a scene that is wrong in itself. The problems of its scripts are the editor's to show.
    fn check(&mut self, scene: &Scene, name: &str) -> Result<()> {
        let rom = (scene.game == GameKind::Rom).then(|| self.work.project.patched_rom(&[]));
        let rom = rom.transpose().with_context(|| format!("cannot open {name}"))?;
        let mut load = |path: &str| {
            self.bench.read_named(path, self.files).map_err(|error| format!("{error:#}"))
        };
        let (mut report, mut bare) = (Report::default(), scene.clone());
        bare.scripts.clear();
        let start = scene.open(rom.as_ref(), &mut load, &mut report);
        if start.is_none() {
            report = Report::default();
            let start = bare.open(rom.as_ref(), &mut load, &mut report);
            start.ok_or_else(|| anyhow!("{}", report.clone().worded(wording)))?;
        }
        let assemblies = Vec::from_iter(start.iter().flat_map(|start| start.game().assemblies()));
        let is_new = |problem: &&Diagnostic| {
            !["edited_code", "unusual_rom"].contains(&problem.code)
                && assemblies.iter().all(|script| !script.diagnostics.contains(problem))
        };
        self.notes.extend(report.diagnostics().filter(is_new).map(|it| it.message.clone()));
        Ok(())
    }

    /// A new version of a script keeps its role. Other scripts that none includes are laid over the
    /// game's own, in place of the user's last ones.
    fn scripts(&mut self, scripts: Vec<(FileKind, Document)>) {
        let project = &mut self.work.project;
        let all = project.documents.iter().chain(scripts.iter().map(|(_, script)| script));
        let included = Vec::from_iter(all.flat_map(|it| paths_in(it.text())).map(String::from));
        let (keys, mut layers) =
            (Vec::from_iter(scripts.iter().map(|it| it.1.key.clone())), vec![]);
        for (kind, mut script) in scripts {
            let (first, open) = (&project.documents[0], project.documents.iter());
            let is_first = [first.text(), &first.saved].contains(&script.text());
            let old = (project.document_named(&script.name).or(is_first.then_some(0)))
                .or_else(|| open.clone().rposition(|it| is_version(&it.name, &script.name)));
            if let Some(at) = old {
                let open = project.documents.remove(at);
                if !script.is_on_disk() && script.title() == open.title() {
                    script.name.clone_from(&open.name);
                }
                script.take_breakpoints(&open);
                script.fallbacks = open.fallbacks;
                if at == 0 && script.text() != project.base.own.text() {
                    let why = "also of any that a patch or a randomizer has changed";
                    self.notes.push(format!(
                        "{} takes the place of the game's scripts, {why}.",
                        script.title()
                    ));
                }
                if at < project.layers {
                    project.documents.insert(at, script);
                    continue;
                }
            }
            let assembles = || {
                let name = Script::inline(&script.name, "");
                project.base.game.assemble(&name, script.text(), &mut NoFiles).program.is_some()
            };
            let is_included = included.iter().any(|path| file_name(path) == script.title());
            match !is_included && (kind == FileKind::Script || assembles()) {
                true => layers.push(script),
                false => project.documents.push(script),
            }
        }
        let Some(title) = layers.first().map(|it| it.title().to_owned()) else { return };
        let users = project.documents.drain(1..project.layers);
        let (renewed, old): (Vec<_>, Vec<_>) = users.partition(|it| keys.contains(&it.key));
        self.notes.extend(old.iter().map(|old| {
            format!("{title} takes the place of {}, which is now not used.", old.title())
        }));
        project.layers = 1 + renewed.len() + layers.len();
        project.documents.splice(1..1, [renewed, layers, old].concat());
    }

    /// Where a script names a file that has just come, that one is used, and no other of its name.
    fn link(&mut self) {
        let project = &mut self.work.project;
        let build = Build::new(&mut project.clone());
        let paths = Vec::from_iter(build.layers.iter().flat_map(|layer| &layer.files));
        for name in self.files.iter().map(|file| file.name.clone()) {
            let is_it = |path: &str| match paths.contains(&&name) {
                true => path == name,
                false => file_name(path) == file_name(&name),
            };
            let named = paths.iter().filter(|path| is_it(path));
            project.links.extend(named.map(|&path| (path.clone(), name.clone())));
        }
    }
}
