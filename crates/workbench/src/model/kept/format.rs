//! Work as it is stored. `docs/workbench.md` has the format.

use crate::model::base::{Binary, digest};
use crate::model::console::Departure;
use crate::model::debugger::Breakpoints;
use crate::model::document::{Document, Version, file_name, lowest_edit};
use crate::model::dump::Dumped;
use crate::model::project::Project;
use crate::model::take;
use crate::model::undo::Work;
use anyhow::{Result, ensure};
use faxsprite_formats::{GameKind, Scene};
use faxsprite_play::{Dump, Recording, Script, ScriptText};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

pub const WORK_VERSION: u32 = 2;
/// How many lines of a damaged scene are tried.
const SCENE_HEAD: usize = 64;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    content: T,
}

pub fn write(version: u32, content: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&Versioned { version, content })?)
}

/// Reads a text of any version up to `latest`, and gives its version too.
pub fn read<T: DeserializeOwned>(text: &str, latest: u32) -> Result<(u32, T)> {
    let Versioned::<serde::de::IgnoredAny> { version, .. } = serde_json::from_str(text)?;
    ensure!(
        version <= latest,
        "it is of version {version}, and this workbench reads up to {latest}"
    );
    Ok((version, serde_json::from_str::<Versioned<T>>(text)?.content))
}

/// Why work is no window's.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aside {
    Replaced,
    Undone,
}

/// Version 1 has none of the fields with a default.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Stored {
    /// When the user last changed it, in milliseconds since 1970.
    #[serde(default)]
    pub changed: u64,
    /// Differs with each change of the user's, and not with where they are in the recording.
    #[serde(default)]
    pub fingerprint: String,
    /// The user has moved on from it, and it has no unsaved edits that went no further, or only
    /// one line that was undone.
    #[serde(default)]
    pub spare: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aside: Option<Aside>,
    pub rom: Option<String>,
    /// The digest of each ROM, patch, movie and picture, by name.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    /// With the recording, as TOML.
    scene: String,
    scene_file: Option<String>,
    #[serde(default)]
    scene_end: Option<u32>,
    #[serde(default)]
    dump_file: Option<String>,
    #[serde(default)]
    dump_scripts: Option<Vec<(String, Version)>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    departure: Option<StoredDeparture>,
    pub documents: Vec<Document>,
    /// How the first script, as it is saved, differs from the game's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub saved_edit: Option<String>,
    layers: usize,
    allow_hazards: bool,
    pub breakpoints: Breakpoints,
    frame: u32,
    pub running: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct StoredDeparture {
    /// Its engine, its dump and its recording, as TOML.
    scene: String,
    frame: u32,
    scene_end: Option<u32>,
    dump_file: Option<String>,
    dump_scripts: Option<Vec<(String, Version)>>,
}

impl StoredDeparture {
    fn of(departure: &Departure) -> StoredDeparture {
        let Departure { recording, frame, scene_end, dump, engine } = departure.clone();
        let mut scene = Scene::new(GameKind::Rom);
        (scene.engine, scene.recording) = (engine, recording);
        put_dump(&mut scene, dump.as_ref());
        let (dump_file, dump_scripts) = dump.map(|it| (it.name, it.scripts)).unwrap_or_default();
        StoredDeparture { scene: scene.to_string(), frame, scene_end, dump_file, dump_scripts }
    }

    fn read(&self) -> Result<Departure> {
        let StoredDeparture { scene, frame, scene_end, dump_file, dump_scripts } = self.clone();
        let mut scene = Scene::parse("", scene.as_bytes())?;
        let (recording, dump) = take_recording(&mut scene, dump_file, dump_scripts);
        Ok(Departure { recording, frame, scene_end, dump, engine: scene.engine })
    }
}

/// A dump is stored as it was opened, and not as it was fitted to the scripts.
fn put_dump(scene: &mut Scene, dump: Option<&Dumped>) {
    if let Some(dump) = dump {
        scene.recording.start.ram = Some(Dump::Inline(dump.ram.clone()));
    }
}

fn take_recording(
    scene: &mut Scene,
    name: Option<String>,
    scripts: Option<Vec<(String, Version)>>,
) -> (Recording, Option<Dumped>) {
    let mut recording = std::mem::take(&mut scene.recording);
    recording.frames = Some(recording.length());
    let dump = match &recording.start.ram {
        Some(Dump::Inline(ram)) => Some(Dumped { name, ram: ram.clone(), scripts }),
        _ => None,
    };
    (recording, dump)
}

impl Stored {
    pub fn of(work: &Work, breakpoints: &Breakpoints, running: bool) -> Result<Stored> {
        let Work { project, .. } = work;
        let mut scene = project.scene.clone();
        scene.recording = take::essence(&work.recording);
        put_dump(&mut scene, project.dump.as_ref());
        let mut stored = Stored {
            changed: 0,
            fingerprint: String::new(),
            spare: false,
            aside: None,
            rom: project.rom.clone(),
            files: project
                .binaries
                .iter()
                .map(|(name, it)| (name.clone(), it.digest.clone()))
                .collect(),
            scene: scene.to_string(),
            scene_file: project.scene_file.clone(),
            scene_end: None,
            dump_file: project.dump.as_ref().and_then(|dump| dump.name.clone()),
            dump_scripts: project.dump.as_ref().and_then(|dump| dump.scripts.clone()),
            departure: project.departure.as_deref().map(StoredDeparture::of),
            documents: project.documents.iter().map(|it| without_copies(it, project)).collect(),
            saved_edit: None,
            layers: project.layers,
            allow_hazards: project.allow_hazards,
            breakpoints: breakpoints.clone(),
            frame: 0,
            running: false,
        };
        stored.fingerprint = digest(&serde_json::to_vec(&stored)?);
        scene.recording.frames = Some(work.recording.length());
        (stored.scene, stored.scene_end) = (scene.to_string(), work.scene_end);
        let (own, saved) = (project.base.own.text(), project.documents[0].saved_text());
        stored.saved_edit = (own != saved).then(|| lowest_edit(own, saved));
        (stored.frame, stored.running) = (work.frame, running);
        Ok(stored)
    }

    pub fn read(text: &str) -> Result<Stored> {
        let (version, mut stored) = read::<Stored>(text, WORK_VERSION)?;
        ensure!((1..=stored.documents.len()).contains(&stored.layers), "it lacks a script");
        if version == 1 {
            for document in &mut stored.documents {
                document.fallbacks[1] = Some(Version::of(document.saved_text().clone()));
            }
            let names = stored.rom.clone().into_iter().chain(stored.scene()?.patches);
            stored.files = names.map(|name| (name, String::new())).collect();
        }
        Ok(stored)
    }

    pub fn is_undone(&self) -> bool {
        self.aside == Some(Aside::Undone)
    }

    /// Of a damaged scene, the lines before the damage. Its game and patches come first.
    pub fn scene(&self) -> Result<Scene> {
        let parse = |text: &str| Scene::parse("", text.as_bytes());
        parse(&self.scene).or_else(|error| {
            let ends = Vec::from_iter(self.scene.match_indices('\n').take(SCENE_HEAD));
            let head = ends.iter().rev().find_map(|&(end, _)| parse(&self.scene[..end]).ok());
            head.ok_or(error.into())
        })
    }

    /// The scene, naming its scripts, patches and movie as files beside it. A damaged one stays as
    /// it is.
    pub fn scene_beside_files(&self) -> String {
        let Ok(mut scene) = Scene::parse("", self.scene.as_bytes()) else {
            return self.scene.clone();
        };
        let movie = match &mut scene.recording.start.ram {
            Some(Dump::Movie(movie)) => Some(&mut movie.file),
            _ => None,
        };
        scene.patches.iter_mut().chain(movie).for_each(|path| *path = file_name(path).into());
        for document in &self.documents[..self.layers] {
            let mut script = Script::inline(document.title(), "");
            (script.text, script.allow_hazards) = (ScriptText::InFile, self.allow_hazards);
            scene.scripts.push(script);
        }
        scene.to_string()
    }

    /// Whether [`work`](Self::work) has to leave out some of what was recorded.
    pub fn is_damaged(&self) -> bool {
        Scene::parse("", self.scene.as_bytes()).is_err()
            || self.departure.as_ref().is_some_and(|it| it.read().is_err())
    }

    pub fn work(&self, binaries: BTreeMap<String, Binary>) -> Result<Work> {
        let mut scene = self.scene()?;
        let (recording, dump) =
            take_recording(&mut scene, self.dump_file.clone(), self.dump_scripts.clone());
        let departure = self.departure.as_ref().and_then(|it| it.read().ok());
        let is_at_hand = |it: &Departure| {
            it.recording.start.movie().is_none_or(|start| binaries.contains_key(&start.file))
        };
        let departure = departure.filter(is_at_hand);
        let first = departure.as_ref().map_or(&recording, |it| &it.recording);
        let movie = first.start.movie().map(|start| start.file.clone());
        let movie = movie.filter(|name| binaries.contains_key(name));
        let Stored { rom, scene_file, documents, layers, allow_hazards, .. } = self.clone();
        let mut project = Project {
            rom,
            binaries,
            scene,
            scene_file,
            dump,
            movie,
            departure: departure.map(Arc::new),
            documents,
            layers,
            allow_hazards,
            ..Project::starter()
        };
        project.load_base()?;
        Ok(Work { project, recording, frame: self.frame, scene_end: self.scene_end })
    }
}

/// A version that is the present one need not be stored: the next build finds it again.
fn without_copies(document: &Document, project: &Project) -> Document {
    let text_at = |path: &str| project.document_at(path).map(|at| project.documents[at].text());
    let is_present = |version: &mut Version| {
        version.text == *document.text()
            && version.includes.iter().all(|(path, text)| text_at(path) == Some(text))
    };
    let mut stored = document.clone();
    let [ran, safe] = &mut stored.fallbacks;
    ran.take_if(|ran| is_present(ran) || Some(&*ran) == safe.as_ref());
    safe.take_if(is_present);
    stored
}
