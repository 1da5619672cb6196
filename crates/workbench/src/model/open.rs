//! Opening files. It works on a copy of the project, so that a bad file changes nothing.

use super::document::{Document, file_name};
use super::project::Project;
use super::recording::Recording;
use super::{Disk, File};
use anyhow::{Context, Result, anyhow, bail, ensure};
use faxsprite_engine::ram::RAM_SIZE;
use faxsprite_formats::{GameKind, Scene};
use faxsprite_play::{
    Dump, EngineChoice, Game, HeroSetup, Report, ScriptText, Session, parse_dump,
};
use faxsprite_rom::{Rom, patch};
use faxsprite_script::{TokenKind, tokens};
use std::path::Path;

/// Files that come together are opened in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Rom,
    Scene,
    Patch,
    Script,
    Dump,
}

/// A project that has loaded, and is ready to take the place of the one that is open.
pub struct Plan {
    pub(super) project: Project,
    pub(super) base: Game,
    /// Frame 0 on `base`.
    pub(super) start: Session,
    /// `None` keeps the recording.
    pub(super) recording: Option<Recording>,
    /// What the user should know about the files.
    pub warnings: Vec<String>,
}

impl File {
    fn name(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }

    fn kind(&self) -> Result<Kind> {
        let extension = self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match extension.as_str() {
            "nes" => Kind::Rom,
            "toml" => Kind::Scene,
            "ips" | "bps" => Kind::Patch,
            "basm" | "asm" | "inc" | "txt" => Kind::Script,
            _ if patch::Format::of(&self.bytes).is_some() => Kind::Patch,
            _ if self.bytes.len() == RAM_SIZE => Kind::Dump,
            _ if Rom::parse(&self.bytes[..]).is_ok() => Kind::Rom,
            "bin" | "dmp" | "ram" => Kind::Dump,
            _ => bail!(
                "cannot open {}: it is no ROM (.nes), patch (.ips, .bps), script (.basm), \
                 scene (.toml) or RAM dump ({RAM_SIZE} bytes)",
                self.name()
            ),
        })
    }
}

impl Plan {
    pub(super) fn of(project: Project, recording: Option<Recording>) -> Result<Plan> {
        let base = project.base()?;
        let start = project.scene.start(&base)?;
        let notes = |notice: faxsprite_script::Diagnostic| {
            [vec![notice.message], notice.notes].concat().join("; ")
        };
        let warnings = base.notices().into_iter().map(notes).collect();
        Ok(Plan { project, base, start, recording, warnings })
    }

    /// The project with these files opened. If one of them is bad, none is.
    pub(super) fn opening(project: &Project, files: &[File], disk: &dyn Disk) -> Result<Plan> {
        let mut kinds =
            files.iter().map(|file| Ok((file.kind()?, file))).collect::<Result<Vec<_>>>()?;
        kinds.sort_by_key(|&(kind, _)| kind);
        let mut opener =
            Opener { project: project.clone(), recording: None, files, disk, warnings: Vec::new() };
        let mut scripts = Vec::new();
        for (kind, file) in kinds {
            match kind {
                Kind::Rom => opener.rom(file)?,
                Kind::Scene => opener.scene(file)?,
                Kind::Patch => opener.patch(file)?,
                Kind::Script => scripts.push(Document::read(&file.name(), &file.bytes)?),
                Kind::Dump => opener.dump(file)?,
            }
        }
        opener.scripts(scripts);
        let mut plan = Plan::of(opener.project, opener.recording)?;
        // What is unusual about a game is said once.
        if plan.project.title() == project.title()
            && !files.iter().any(|file| matches!(file.kind(), Ok(Kind::Rom | Kind::Patch)))
        {
            plan.warnings.clear();
        }
        plan.warnings.extend(opener.warnings);
        Ok(plan)
    }
}

struct Opener<'a> {
    project: Project,
    recording: Option<Recording>,
    files: &'a [File],
    disk: &'a dyn Disk,
    warnings: Vec<String>,
}

impl Opener<'_> {
    fn rom(&mut self, file: &File) -> Result<()> {
        self.recording = Some(Recording::default());
        self.project.change_game(|project| {
            project.clear_scene();
            (project.scene.game, project.scene.engine) = (GameKind::Rom, EngineChoice::Auto);
            project.scene.patches.clear();
            project.binaries = [(file.name(), file.bytes[..].into())].into();
            project.rom = Some(file.name());
        })
    }

    /// A patch comes after the others, or takes the place of one with its name.
    fn patch(&mut self, file: &File) -> Result<()> {
        let name = file.name();
        ensure!(
            self.project.scene.game == GameKind::Rom,
            "{name} patches the game: open the ROM first"
        );
        self.project.change_game(|project| {
            let patches = &mut project.scene.patches;
            match patches.iter_mut().find(|patch| file_name(patch) == file_name(&name)) {
                Some(patch) => _ = project.binaries.remove(&std::mem::replace(patch, name.clone())),
                None => patches.push(name.clone()),
            }
            project.binaries.insert(name, file.bytes[..].into());
        })
    }

    fn dump(&mut self, file: &File) -> Result<()> {
        let ram =
            parse_dump(&file.bytes).with_context(|| format!("cannot open {}", file.name()))?;
        let screen = faxsprite_play::ScreenId::of(&ram);
        ensure!(
            self.project.base()?.data().screen(screen.area, screen.number).is_some(),
            "{} is of screen {screen}, which this game lacks: open its ROM first",
            file.name()
        );
        self.project.clear_scene();
        self.project.scene.recording.start.hero = HeroSetup::default();
        self.project.scene.recording.start.ram = Some(Dump::Inline(Box::new(ram)));
        self.recording = Some(Recording::default());
        Ok(())
    }

    fn scene(&mut self, file: &File) -> Result<()> {
        let mut scene = Scene::parse(&file.name(), &file.bytes)?;
        let (scripts, mut report) = (std::mem::take(&mut scene.scripts), Report::default());
        let rom = (scene.game == GameKind::Rom).then(|| self.project.plain_rom());
        let rom = rom.transpose().with_context(|| format!("cannot open {}", file.name()))?;
        let mut load = |path: &str| self.read(path).map_err(|error| format!("{error:#}"));
        scene.embed(&mut load);
        scene.open(rom.as_ref(), &mut load, &mut report).ok_or_else(|| anyhow!("{report}"))?;
        let is_news = |warning: &&faxsprite_script::Diagnostic| {
            !["edited_code", "unusual_rom"].contains(&warning.code)
        };
        self.warnings
            .extend(report.diagnostics().filter(is_news).map(|warning| warning.message.clone()));

        let patches = scene.patches.iter().map(|name| Ok((name.clone(), self.read(name)?.into())));
        let patches = patches.collect::<Result<Vec<_>>>()?;
        let project = &mut self.project;
        project.binaries.retain(|name, _| Some(name) == project.rom.as_ref());
        project.binaries.extend(patches);
        self.recording = Some(Recording::take_from(&mut scene));
        (project.scene, project.scene_file) = (scene, Some(file.name()));
        project.allow_hazards = scripts.iter().any(|script| script.allow_hazards);
        let mut documents = vec![project.own_scripts(&project.base()?)];

        for (number, script) in (1..).zip(scripts) {
            let name =
                if script.name.is_empty() { format!("script-{number}.basm") } else { script.name };
            match &script.text {
                ScriptText::Inline(text) if name == documents[0].name => {
                    documents[0].set_text(text)
                }
                ScriptText::Inline(text) => documents.push(Document::read(&name, text.as_bytes())?),
                ScriptText::InFile => documents.push(Document::read(&name, &self.read(&name)?)?),
            }
        }
        // A script that is open already keeps its edits.
        for document in documents.iter_mut().filter(|document| !document.is_modified()) {
            let open = self
                .project
                .document_named(&document.name)
                .map(|index| &self.project.documents[index]);
            if let Some(open) = open.filter(|open| open.saved_text() == document.text()) {
                document.clone_from(open);
            }
        }
        (self.project.layers, self.project.documents) = (documents.len(), documents);
        Ok(())
    }

    /// Scripts take the place of the user's others, unless they are new versions or includes.
    fn scripts(&mut self, scripts: Vec<Document>) {
        let project = &mut self.project;
        let mut new = Vec::new();
        for script in scripts {
            // A browser tells a file's name and not its folder.
            let loose = (1..project.documents.len())
                .find(|&index| project.documents[index].title() == script.name);
            match project.document_named(&script.name).or(loose) {
                Some(index) => _ = project.documents[index].refresh(script),
                None => new.push(script),
            }
        }
        let included =
            Vec::from_iter(project.documents.iter().chain(&new).flat_map(included_names));
        let (includes, layers): (Vec<_>, Vec<_>) =
            new.into_iter().partition(|script| included.iter().any(|name| name == script.title()));
        if !layers.is_empty() {
            project.documents.truncate(1);
            project.documents.extend(layers);
            project.layers = project.documents.len();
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
        self.disk.read(Path::new(path)).or_else(|error| {
            let binary = self.project.binaries.iter().find(|(name, _)| is_it(name));
            let document = self.project.documents.iter().find(|document| is_it(&document.name));
            let text = document.map(|document| document.saved_text().into());
            binary.map(|(_, bytes)| bytes.to_vec()).or(text).ok_or(error)
        })
    }
}

/// The names, without their folders, of the files that a script includes.
fn included_names(script: &Document) -> Vec<String> {
    let paths = tokens(script.text()).into_iter().filter(|token| token.kind == TokenKind::Path);
    paths.map(|path| file_name(script.text()[path.span.range()].trim_matches('"')).into()).collect()
}
