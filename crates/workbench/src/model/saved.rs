//! Unsaved work, kept across a restart. `docs/workbench.md` has the format.

use super::debugger::Breakpoints;
use super::document::Document;
use super::open::Plan;
use super::project::Project;
use super::recording::Recording;
use super::{Disk, Workbench};
use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use faxsprite_formats::Scene;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

const VERSION: u32 = 1;
const WORK: &str = "work";
/// The ROM and its patches are large and seldom change, so they are kept apart.
const BINARIES: &str = "binaries";
/// Where work goes that this version cannot read, so that new work does not replace it.
const SET_ASIDE: &str = "work-set-aside";

/// Keeps texts across a restart.
pub trait Store {
    fn get(&self, key: &str) -> Result<Option<String>>;
    /// Replaces a text as a whole, or not at all.
    fn set(&mut self, key: &str, value: &str) -> Result<()>;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    content: T,
}

#[derive(Serialize, Deserialize)]
struct Work {
    rom: Option<String>,
    /// With the recording, as TOML.
    scene: String,
    scene_file: Option<String>,
    documents: Vec<Document>,
    layers: usize,
    allow_hazards: bool,
    breakpoints: Breakpoints,
    frame: u32,
    running: bool,
}

/// Writes to a [`Store`] only what has changed.
#[derive(Default)]
pub struct Keeper {
    written: HashMap<&'static str, String>,
    binaries: BTreeMap<String, Arc<[u8]>>,
}

impl Keeper {
    pub fn write(
        &mut self,
        store: &mut dyn Store,
        key: &'static str,
        content: &impl Serialize,
    ) -> Result<()> {
        let text = serde_json::to_string(&Versioned { version: VERSION, content })?;
        if self.written.get(key) != Some(&text) {
            store.set(key, &text)?;
            self.written.insert(key, text);
        }
        Ok(())
    }

    pub fn read<T: DeserializeOwned>(
        &mut self,
        store: &dyn Store,
        key: &'static str,
    ) -> Result<Option<T>> {
        let Some(text) = store.get(key)? else { return Ok(None) };
        let Versioned::<serde_json::Value> { version, content } = serde_json::from_str(&text)?;
        ensure!(
            version == VERSION,
            "it is of version {version}, and this workbench reads version {VERSION}"
        );
        self.written.insert(key, text);
        Ok(Some(serde_json::from_value(content)?))
    }

    pub fn keep(&mut self, store: &mut dyn Store, bench: &Workbench) -> Result<()> {
        let (project, player) = (&bench.project, &bench.player);
        let mut scene = project.scene.clone();
        player.recording().put_into(&mut scene);
        let work = Work {
            rom: project.rom.clone(),
            scene: scene.to_string(),
            scene_file: project.scene_file.clone(),
            documents: project.documents.clone(),
            layers: project.layers,
            allow_hazards: project.allow_hazards,
            breakpoints: player.breakpoints.clone(),
            frame: player.frame(),
            running: player.is_running(),
        };
        // The scripts come first: they matter most, and may fit where the ROM does not.
        self.write(store, WORK, &work)?;
        if project.binaries != self.binaries {
            let encoded =
                project.binaries.iter().map(|(name, bytes)| (name, BASE64_STANDARD.encode(bytes)));
            self.write(store, BINARIES, &BTreeMap::from_iter(encoded))?;
            self.binaries.clone_from(&project.binaries);
        }
        Ok(())
    }

    /// The work that was kept, if there is any. After an error, [`set_aside`] saves it from the next
    /// [`keep`](Self::keep).
    pub fn restore(&mut self, store: &dyn Store, disk: &dyn Disk) -> Result<Option<Workbench>> {
        let Some(work): Option<Work> = self.read(store, WORK)? else { return Ok(None) };
        let binaries: BTreeMap<String, String> = self.read(store, BINARIES)?.unwrap_or_default();
        let decoded = binaries
            .into_iter()
            .map(|(name, text)| Ok((name, BASE64_STANDARD.decode(text)?.into())));
        self.binaries = decoded.collect::<Result<_>>()?;

        let Work { rom, scene_file, documents, layers, allow_hazards, .. } = work;
        ensure!((1..=documents.len()).contains(&layers), "it lacks a script");
        let mut scene = Scene::parse("", work.scene.as_bytes())?;
        let (recording, binaries) = (Recording::take_from(&mut scene), self.binaries.clone());
        let project =
            Project { rom, binaries, scene, scene_file, documents, layers, allow_hazards };
        let mut bench = Workbench::from_plan(Plan::of(project, Some(recording))?, disk);
        bench.player.breakpoints = work.breakpoints;
        bench.player.seek(work.frame);
        bench.player.set_running(work.running);
        Ok(Some(bench))
    }
}

/// Copies kept work to a key of its own, and gives that key.
pub fn set_aside(store: &mut dyn Store) -> Result<&'static str> {
    let work = store.get(WORK)?.context("there is none")?;
    store.set(SET_ASIDE, &work).map(|()| SET_ASIDE)
}
