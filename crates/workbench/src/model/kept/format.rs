//! Work as it is stored. `docs/workbench.md` has the format.

use crate::model::base::{Binary, digest};
use crate::model::console::Departure;
use crate::model::debugger::Breakpoints;
use crate::model::document::{Document, Version};
use crate::model::dump::Dumped;
use crate::model::project::Project;
use crate::model::undo::Work;
use crate::model::{Workbench, take};
use anyhow::{Context, Result, ensure};
use faxsprite_formats::{GameKind, Scene};
use faxsprite_play::{Dump, Recording};
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

/// A longer text is a blob, so that all the steps that have it share it.
const LONGEST_INLINE: usize = 256;
const TEXT: &str = "$text";

#[derive(Deserialize)]
struct Versioned<T> {
    version: u32,
    content: T,
}

pub fn write(version: u32, content: &impl Serialize) -> Arc<[u8]> {
    json!({ "version": version, "content": content }).to_string().into_bytes().into()
}

/// Reads a record of any version up to `latest`.
pub fn read<T: DeserializeOwned>(record: &[u8], latest: u32) -> Result<T> {
    let Versioned::<IgnoredAny> { version, .. } = serde_json::from_slice(record)?;
    ensure!(
        version <= latest,
        "it is of version {version}, and this workbench reads up to {latest}"
    );
    Ok(serde_json::from_slice::<Versioned<T>>(record)?.content)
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
pub struct State {
    pub rom: Option<String>,
    /// The digest of each ROM, patch, movie and picture, by name.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    #[serde(skip)]
    binaries: Vec<Binary>,
    #[serde(default)]
    links: BTreeMap<String, String>,
    scene_file: Option<String>,
    #[serde(flatten)]
    pub take: Take,
    departure: Option<Take>,
    pub documents: Vec<Document>,
    pub layers: usize,
    pub allow_hazards: bool,
    pub breakpoints: Breakpoints,
    pub selection: Option<String>,
    pub running: bool,
}

/// A recording, with what it starts from.
#[derive(Clone, Serialize, Deserialize)]
pub struct Take {
    /// As TOML, up to the last move. It has the dump as that was opened.
    pub scene: String,
    /// With the frames that the game has only run on.
    frames: Option<u32>,
    frame: u32,
    scene_end: Option<u32>,
    dump_file: Option<String>,
    dump_scripts: Option<Vec<(String, Version)>>,
}

impl Take {
    fn of(mut scene: Scene, run: Departure) -> Take {
        let Departure { recording, frame, scene_end, dump, engine } = run;
        (scene.engine, scene.recording) = (engine, take::essence(&recording));
        let (start, frames) = (&mut scene.recording.start, Some(recording.length()));
        start.ram = dump.as_ref().map(|it| Dump::Inline(it.ram.clone())).or(start.ram.take());
        let (dump_file, dump_scripts) = dump.map(|it| (it.name, it.scripts)).unwrap_or_default();
        Take { scene: scene.to_string(), frames, frame, scene_end, dump_file, dump_scripts }
    }

    pub fn scene(&self) -> Result<Scene> {
        Ok(Scene::parse("", self.scene.as_bytes())?)
    }

    /// Takes the recording out of `scene`.
    fn run(&self, scene: &mut Scene) -> Departure {
        let Take { frames, frame, scene_end, dump_file: name, dump_scripts: scripts, .. } =
            self.clone();
        let recording = std::mem::take(&mut scene.recording);
        let dump = match &recording.start.ram {
            Some(Dump::Inline(ram)) => Some(Dumped { name, ram: ram.clone(), scripts }),
            _ => None,
        };
        let recording = Recording { frames: frames.or(Some(recording.length())), ..recording };
        Departure { recording, frame, scene_end, dump, engine: scene.engine }
    }
}

impl State {
    pub fn of(bench: &Workbench) -> State {
        let Work { project, recording, frame, scene_end } = bench.work();
        let Project { rom, binaries, links, scene, scene_file, dump, documents, .. } = project;
        let run = Departure { recording, frame, scene_end, dump, engine: scene.engine };
        let departure = project.departure.map(Arc::unwrap_or_clone);
        State {
            rom,
            files: binaries.iter().map(|(name, it)| (name.clone(), it.digest.clone())).collect(),
            binaries: binaries.into_values().collect(),
            links,
            scene_file,
            take: Take::of(scene, run),
            departure: departure.map(|run| Take::of(Scene::new(GameKind::Rom), run)),
            documents,
            layers: project.layers,
            allow_hazards: project.allow_hazards,
            breakpoints: bench.player.breakpoints.clone(),
            selection: bench.player.selected.as_ref().map(ToString::to_string),
            running: bench.player.running,
        }
    }

    /// Gives it as JSON, with the digests of all that has gone into `blobs`.
    pub fn pack(&self, blobs: &mut Blobs) -> (Value, BTreeSet<String>) {
        let (mut packed, mut digests) =
            (json!(self), BTreeSet::from_iter(self.files.values().cloned()));
        self.binaries.iter().for_each(|binary| blobs.add(&binary.digest, &binary.bytes));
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
        ensure!((1..=state.documents.len()).contains(&state.layers), "it lacks a script");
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
    pub(in crate::model) fn load(&mut self, id: &str) -> Result<(State, Work, Vec<String>)> {
        let step = self.journal.steps.get(id).context("it is gone")?;
        let state = State::unpack(&step.work, &self.journal.blobs).context("it cannot be read")?;
        let (mut binaries, mut lacks) = (BTreeMap::new(), Vec::new());
        let mut scene = state.take.scene().unwrap_or_else(|error| {
            lacks.push(format!("The recording cannot be read: {error:#}"));
            Scene::new(if state.rom.is_some() { GameKind::Rom } else { GameKind::Starter })
        });
        for (name, digest) in &state.files {
            let open = self.project.binaries.values().find(|open| open.digest == *digest);
            let on_disk = || self.disk.read(Path::new(name)).ok();
            let kept = || self.journal.blobs.get(digest).or_else(on_disk);
            match open.cloned().or_else(|| kept().map(|bytes| Binary::new(&bytes))) {
                Some(binary) => _ = binaries.insert(name.clone(), binary),
                None if state.rom.as_ref() == Some(name) || scene.patches.contains(name) => {
                    self.journal.waiting = Some(id.into());
                    anyhow::bail!("it needs {name}, which was not kept: open that file to go on");
                }
                None => lacks.push(format!("{name} was not kept with this work: open it again.")),
            }
        }
        let Departure { recording, frame, scene_end, dump, .. } = state.take.run(&mut scene);
        let movie_of = |it: &Recording| it.start.movie().map(|start| start.file.clone());
        let departure = state.departure.as_ref().and_then(|it| Some(it.run(&mut it.scene().ok()?)));
        let departure = departure
            .filter(|it| movie_of(&it.recording).is_none_or(|name| binaries.contains_key(&name)));
        let movie = movie_of(departure.as_ref().map_or(&recording, |it| &it.recording));
        let mut project = Project {
            rom: state.rom.clone(),
            movie: movie.filter(|name| binaries.contains_key(name)),
            binaries,
            links: state.links.clone(),
            scene,
            base: self.project.base.clone(),
            scene_file: state.scene_file.clone(),
            dump,
            departure: departure.map(Arc::new),
            documents: state.documents.clone(),
            layers: state.layers,
            allow_hazards: state.allow_hazards,
        };
        if project.game_files() != self.project.game_files() {
            project.load_base()?;
        } else if project.scene.engine != self.project.scene.engine {
            project.set_engine(project.scene.engine)?;
        }
        Ok((state, Work { project, recording, frame, scene_end }, lacks))
    }
}
