//! Work as it is stored. `docs/workbench.md` has the format.

use crate::model::base::{Binary, digest};
use crate::model::document::Version;
use crate::model::dump::Moment;
use crate::model::project::{Project, is_picture};
use crate::model::undo::Work;
use crate::model::{Breakpoints, File, FileKind, Workbench, take};
use anyhow::{Context, Result, ensure};
use faxsprite_formats::{GameKind, Scene};
use faxsprite_play::StartState;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::rc::Rc;
use std::sync::Arc;

/// A longer text is a blob, so that all the steps that have it share it.
const LONGEST_INLINE: usize = 256;
const TEXT: &str = "$text";

#[derive(Deserialize)]
struct Versioned {
    version: u32,
    #[serde(default)]
    content: Value,
}

pub fn write(version: u32, content: &impl Serialize) -> Arc<[u8]> {
    json!({ "version": version, "content": content }).to_string().into_bytes().into()
}

/// Reads a record of any version up to `latest`.
pub fn read<T: DeserializeOwned>(record: &[u8], latest: u32) -> Result<T> {
    let Versioned { version, content } = serde_json::from_slice(record)?;
    ensure!(
        version <= latest,
        "it is of version {version}, and this workbench reads up to {latest}"
    );
    Ok(serde_json::from_value(content)?)
}

/// Files and long texts, gzipped, by the digests of their contents.
#[derive(Default)]
pub struct Blobs(pub BTreeMap<String, Arc<[u8]>>);

impl Blobs {
    pub fn add(&mut self, digest: &str, bytes: &[u8]) {
        self.0.entry(digest.into()).or_insert_with(|| {
            let mut packed = Vec::new();
            let mut encoder = GzEncoder::new(bytes, Compression::fast());
            encoder.read_to_end(&mut packed).expect("memory can be read");
            packed.into()
        });
    }

    pub fn get(&self, digest: &str) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        GzDecoder::new(&**self.0.get(digest)?).read_to_end(&mut bytes).ok().map(|_| bytes)
    }
}

/// All that a step holds. The releases' work lacks the fields with a default.
#[derive(Serialize, Deserialize)]
pub(in crate::model) struct State {
    #[serde(flatten)]
    pub project: Project,
    /// The digest of each ROM, patch, movie and picture, by name.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    #[serde(flatten)]
    pub take: StoredTake,
    #[serde(rename = "departure")]
    original: Option<StoredTake>,
    pub breakpoints: Breakpoints,
    pub selection: Option<String>,
    pub running: bool,
}

/// A recording, with what it starts from.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredTake {
    /// As TOML, up to the last move. It has the dump as that was opened.
    pub scene: String,
    /// With the frames that the game has only run on.
    frames: Option<u32>,
    frame: u32,
    scene_end: Option<u32>,
    dump_file: Option<String>,
    dump_scripts: Option<Vec<(String, Version)>>,
}

impl StoredTake {
    fn of(Work { project, recording, frame, scene_end }: Work) -> StoredTake {
        let Project { mut scene, dump, .. } = project;
        scene.recording = take::trimmed(&recording);
        let (start, frames) = (&mut scene.recording.start, Some(recording.length()));
        start.ram = dump.as_ref().map(|it| StartState::Ram(it.ram.clone())).or(start.ram.take());
        let (dump_file, dump_scripts) = dump.map(|it| (it.name, it.scripts)).unwrap_or_default();
        StoredTake { scene: scene.to_string(), frames, frame, scene_end, dump_file, dump_scripts }
    }

    pub fn scene(&self) -> Result<Scene> {
        Ok(Scene::parse("", self.scene.as_bytes())?)
    }

    /// `project` with this take, which reads as `scene`.
    fn work(&self, mut project: Project, mut scene: Scene) -> Work {
        let mut recording = std::mem::take(&mut scene.recording);
        if let Some(StartState::Ram(ram)) = recording.start.ram.clone() {
            let (name, scripts) = (self.dump_file.clone(), self.dump_scripts.clone());
            project.dump = Some(Moment { name, ram, scripts });
        }
        (project.scene, recording.frames) = (scene, self.frames.or(Some(recording.length())));
        Work { project, recording, frame: self.frame, scene_end: self.scene_end }
    }
}

impl State {
    pub fn of(bench: &Workbench) -> State {
        let Workbench { project, player, .. } = bench;
        let binaries = project.binaries.iter();
        State {
            project: project.clone(),
            files: binaries.map(|(name, it)| (name.clone(), it.digest.clone())).collect(),
            take: StoredTake::of(bench.work()),
            original: project.original.as_deref().cloned().map(StoredTake::of),
            breakpoints: player.breakpoints.clone(),
            selection: player.selected.as_ref().map(ToString::to_string),
            running: player.running,
        }
    }

    /// Gives it as JSON, with the digests of all that has gone into `blobs`.
    pub fn pack(&self, blobs: &mut Blobs) -> (Value, BTreeSet<String>) {
        let (mut packed, mut digests) =
            (json!(self), BTreeSet::from_iter(self.files.values().cloned()));
        self.project.binaries.values().for_each(|it| blobs.add(&it.digest, &it.bytes));
        visit(&mut packed, &mut |value| {
            if let Some(text) = value.as_str().filter(|text| text.len() > LONGEST_INLINE) {
                let digest = digest(text.as_bytes());
                blobs.add(&digest, text.as_bytes());
                *value = json!({ TEXT: digest });
                digests.insert(digest);
            }
        });
        (packed, digests)
    }

    pub fn unpack(packed: &Value, blobs: &Blobs) -> Result<State> {
        let (mut whole, mut texts) = (packed.clone(), BTreeMap::new());
        visit(&mut whole, &mut |value| {
            if let Some(digest) = value[TEXT].as_str() {
                let text = || String::from_utf8(blobs.get(digest)?).ok();
                *value = json!(texts.entry(digest.to_owned()).or_insert_with(text));
            }
        });
        ensure!(texts.values().all(Option::is_some), "a part of it is missing or damaged");
        let state: State = serde_json::from_value(whole)?;
        let Project { documents, layers, .. } = &state.project;
        ensure!((1..=documents.len()).contains(layers), "it lacks a script");
        Ok(state)
    }
}

fn visit(value: &mut Value, change: &mut impl FnMut(&mut Value)) {
    change(value);
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| visit(item, change)),
        Value::Object(fields) => fields.values_mut().for_each(|field| visit(field, change)),
        _ => {}
    }
}

impl Workbench {
    /// A step's work, and what that has to do without. Only its scripts, ROM and patches are a must.
    pub(in crate::model) fn read_step(&mut self, id: &str) -> Result<(State, Work, Vec<String>)> {
        let step = self.journal.steps.get(id).context("it is gone")?;
        let state = State::unpack(&step.work, &self.journal.blobs).context("it cannot be read")?;
        let base = self.project.base.clone();
        let (mut project, mut lacks) = (Project { base, ..state.project.clone() }, vec![]);
        let scene = state.take.scene().unwrap_or_else(|error| {
            lacks.push(format!("The recording cannot be read: {error:#}"));
            Scene::new(if project.rom.is_some() { GameKind::Rom } else { GameKind::Starter })
        });
        let first = state.original.as_ref();
        let first = first.and_then(|it| Some(it.work(Project::default(), it.scene().ok()?)));
        let movie = first.as_ref().map_or(&scene.recording, |it| &it.recording).start.movie();
        for (name, digest) in &state.files {
            let open = self.project.binaries.values().find(|open| open.digest == *digest);
            let bytes = open.map(|it| it.bytes.to_vec()).or_else(|| self.journal.blobs.get(digest));
            let is_rom = project.rom.as_ref() == Some(name);
            let Some(bytes) = bytes.or_else(|| Some(File::read(name).ok()?.bytes)) else {
                if is_rom || scene.patches.contains(name) {
                    self.journal.waiting = Some(id.into());
                    anyhow::bail!("it needs {name}, which was not kept: open that file to go on");
                }
                lacks.push(format!("{name} was not kept with this work: open it again."));
                continue;
            };
            let kind = match movie {
                _ if is_rom => FileKind::Rom,
                Some(movie) if movie.file == *name => FileKind::Movie,
                _ if is_picture(&bytes) => FileKind::Picture,
                _ => FileKind::Patch,
            };
            let binary = open.cloned().unwrap_or_else(|| Binary::new(kind, &bytes));
            project.binaries.insert(name.clone(), binary);
        }
        let has_movie = movie.is_none_or(|it| project.binaries.contains_key(&it.file));
        project.original = first.filter(|_| has_movie).map(Rc::new);
        let mut work = state.take.work(project, scene);
        if work.project.game_files() != self.project.game_files() {
            work.project.load_base()?;
        } else if work.project.scene.engine != self.project.scene.engine {
            work.project.set_engine(work.project.scene.engine)?;
        }
        Ok((state, work, lacks))
    }
}
