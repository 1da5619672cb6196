//! The journal in a store, which any number of windows share.
//!
//! Each step and each blob is a record of its own. Windows that go on from one step make branches
//! of their own, so none writes over another's changes.

mod earlier;
mod format;
mod released;

pub use earlier::EarlierRow;
pub(super) use format::{Blobs, State};

use super::base::digest;
use super::undo::{Journal, Step};
use super::{Breakpoints, File, Workbench, file_name};
use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const STEP_VERSION: u32 = 3;
const SETTINGS: &str = "settings.json";
/// About what a step takes without its blobs.
const STEP_WEIGHT: usize = 2048;

/// A key, and the bytes to keep under it.
pub type Record = (String, Arc<[u8]>);

/// Keeps records across a restart.
pub trait Store {
    fn keys(&self) -> BTreeSet<String>;
    fn get(&self, key: &str) -> Result<Arc<[u8]>>;
    /// The last record is stored only if all the others are.
    fn put(&mut self, records: Vec<Record>) -> Result<()>;
    fn remove(&mut self, key: &str) -> Result<()>;

    /// Why a write has failed after `put` returned, as it can in a browser.
    fn failure(&self) -> Option<String> {
        None
    }

    /// How many bytes the journal may take.
    fn budget(&self) -> usize {
        32 << 20
    }

    /// The step that this window was at, where a window outlasts a restart, as a browser's tab does.
    fn own(&self) -> Option<String> {
        None
    }

    fn set_own(&mut self, _step: &str) {}
}

pub fn settings<T: DeserializeOwned>(store: &dyn Store) -> Option<T> {
    format::read(&store.get(SETTINGS).ok()?, 1).ok()
}

pub fn store_settings(store: &mut dyn Store, settings: &impl Serialize) -> Result<()> {
    let record = format::write(1, settings);
    let is_there = store.get(SETTINGS).is_ok_and(|old| old == record);
    if is_there { Ok(()) } else { store.put(vec![(SETTINGS.into(), record)]) }
}

fn step_key(id: &str) -> String {
    format!("step-{id}.json")
}

fn blob_key(digest: &str) -> String {
    format!("blob-{digest}.gz")
}

fn step_id(key: &str) -> Option<&str> {
    key.strip_prefix("step-")?.strip_suffix(".json")
}

fn blob_digest(key: &str) -> Option<&str> {
    key.strip_prefix("blob-")?.strip_suffix(".gz")
}

impl Workbench {
    /// Goes on where this window was, or else from the latest step of any, or else with the starter
    /// pack.
    pub fn restore(store: &mut dyn Store) -> Workbench {
        let mut bench = Workbench::starter();
        bench.journal.read(store);
        bench.journal.migrate(store);
        let latest = bench.journal.latest_first().first().map(|(id, _)| (*id).clone());
        let own = store.own().filter(|id| bench.journal.steps.contains_key(id));
        let mut failure = bench.journal.unreadable.values().next().map(|(why, _)| why.clone());
        if let Some(id) = own.or(latest.clone()) {
            if Some(&id) != latest.as_ref() {
                let note = "Another window has newer work. It is under File > Earlier work.";
                bench.notes.push(note.into());
            }
            let opened = bench.load_step(&id, false).map(|it| bench.journal.enter(id, it));
            failure = opened.err().map(|error| format!("{error:#}"));
            bench.player.earlier = None;
        }
        bench.notes.extend(
            failure.map(|why| {
                format!("The work from last time is under File > Earlier work, but {why}")
            }),
        );
        bench
    }

    /// Stores what the store lacks of this window's steps.
    pub fn persist(&mut self, store: &mut dyn Store) -> Result<()> {
        // A starter pack that has only been watched is no work.
        let is_touched = self.changes > 0
            || self.player.selected.is_some()
            || self.player.breakpoints != Breakpoints::default()
            || self.documents().iter().any(|it| !it.breakpoints.is_empty());
        if is_touched || self.journal.present.is_some() {
            self.journal.save_present(&State::of(self));
        }
        self.journal.present.iter().for_each(|id| store.set_own(id));
        let Journal { steps, blobs, .. } = &self.journal;
        let weight = steps.len() * STEP_WEIGHT + blobs.0.values().map(|it| it.len()).sum::<usize>();
        let budget = store.budget();
        if weight > budget {
            _ = self.journal.prune(store, budget);
        }
        self.journal.write(store)
    }

    /// Deletes all but the present work.
    pub fn forget_earlier(&mut self, store: &mut dyn Store) -> Result<()> {
        let unreadable = std::mem::take(&mut self.journal.unreadable).into_keys();
        let old = store.keys().into_iter().filter(|key| released::is_old_key(key));
        BTreeSet::from_iter(old.chain(unreadable)).iter().try_for_each(|key| store.remove(key))?;
        self.journal.waiting = None;
        self.journal.prune(store, 0)
    }

    /// Goes on with the work that was waiting for some of these files, and gives the others.
    pub(super) fn resume(&mut self, files: &[File]) -> Vec<File> {
        let (mut others, journal) = (files.to_vec(), &mut self.journal);
        let Some(id) = journal.waiting.clone() else { return others };
        let Some(step) = journal.steps.get_mut(&id) else { return others };
        for (name, wanted) in step.work["files"].as_object_mut().into_iter().flatten() {
            // The first release knew a file by its name alone.
            let is_it = |file: &File| match wanted.as_str() {
                Some("") => file_name(&file.name) == file_name(name),
                wanted => wanted == Some(&digest(&file.bytes)),
            };
            if let Some(at) = others.iter().position(is_it) {
                let bytes = others.remove(at).bytes;
                let digest = digest(&bytes);
                journal.blobs.add(&digest, &bytes);
                *wanted = digest.as_str().into();
                step.blobs.insert(digest);
                (step.is_ours, step.is_stored) = (true, false);
            }
        }
        let goes_on = others.len() < files.len() && self.open_earlier(&id).is_ok();
        if goes_on { others } else { files.to_vec() }
    }
}

impl Journal {
    /// The present step, and then the others by their age.
    fn latest_first(&self) -> Vec<(&String, &Step)> {
        let mut steps = Vec::from_iter(&self.steps);
        steps.sort_by_key(|&(id, step)| (Some(id) != self.present.as_ref(), Reverse(step.time)));
        steps
    }

    /// Takes in what other windows have stored and deleted.
    fn read(&mut self, store: &dyn Store) {
        let (keys, present) = (store.keys(), self.present.as_deref());
        self.steps.retain(|id, step| {
            step.is_ours || Some(&**id) == present || keys.contains(&step_key(id))
        });
        for key in &keys {
            if let Some(digest) = blob_digest(key).filter(|it| !self.blobs.0.contains_key(*it)) {
                self.blobs.0.extend(store.get(key).map(|blob| (digest.into(), blob)));
            }
            let Some(id) = step_id(key).filter(|&id| Some(id) != present) else { continue };
            let Ok(record) = store.get(key) else { continue };
            match format::read::<Step>(&record, STEP_VERSION) {
                Ok(step) if self.steps.get(id).is_some_and(|known| known.time >= step.time) => {}
                Ok(step) => _ = self.steps.insert(id.into(), step),
                Err(why) => _ = self.unreadable.insert(key.clone(), unreadable(&why, &record)),
            }
        }
    }

    /// Scripts come before files, since they matter most and may fit where a ROM does not.
    fn write(&mut self, store: &mut dyn Store) -> Result<()> {
        let (mut keys, mut files) = (store.keys(), Vec::new());
        let ours = self.latest_first().into_iter().filter(|(_, step)| step.is_ours);
        for id in Vec::from_iter(ours.map(|(id, _)| id.clone())) {
            let step = self.steps.get_mut(&id).expect("it was just listed");
            let names = step.work["files"].as_object().into_iter().flatten();
            let names = BTreeMap::from_iter(names.map(|(name, digest)| (digest.as_str(), name)));
            let mut records = Vec::new();
            for digest in step.blobs.iter().filter(|digest| keys.insert(blob_key(digest))) {
                let Some(blob) = self.blobs.0.get(digest).cloned() else { continue };
                match names.get(&Some(digest.as_str())) {
                    Some(&name) => files.push((name.clone(), (blob_key(digest), blob))),
                    None => records.push((blob_key(digest), blob)),
                }
            }
            if !step.is_stored || !records.is_empty() || !keys.contains(&step_key(&id)) {
                records.push((step_key(&id), format::write(STEP_VERSION, step)));
                store.put(records)?;
                step.is_stored = true;
            }
        }
        files.into_iter().try_for_each(|(name, record)| {
            store.put(vec![record]).with_context(|| format!("cannot keep {}", file_name(&name)))
        })
    }

    /// Keeps the latest steps up to half of `budget`, and older ends up to three quarters.
    fn prune(&mut self, store: &mut dyn Store, budget: usize) -> Result<()> {
        self.read(store);
        let (mut weight, mut kept, mut needed) = (0, BTreeSet::new(), BTreeSet::new());
        let ends = self.ends();
        for (id, step) in self.latest_first() {
            let limit = if ends.contains_key(id) { budget / 4 * 3 } else { budget / 2 };
            if weight < limit || Some(id) == self.present.as_ref() {
                let new = step.blobs.iter().filter(|&digest| needed.insert(digest.clone()));
                weight += new.flat_map(|it| self.blobs.0.get(it)).map(|it| it.len()).sum::<usize>();
                weight += STEP_WEIGHT;
                kept.insert(id.clone());
            }
        }
        self.steps.retain(|id, _| kept.contains(id));
        // An unreadable record keeps every blob whose digest occurs in its text.
        let is_named = |digest: &str| self.unreadable.values().any(|(_, it)| it.contains(digest));
        self.blobs.0.retain(|digest, _| needed.contains(digest) || is_named(digest));
        let is_dropped = |key: &&String| {
            step_id(key).is_some_and(|id| !kept.contains(id) && !self.unreadable.contains_key(*key))
                || blob_digest(key).is_some_and(|digest| !self.blobs.0.contains_key(digest))
        };
        store.keys().iter().filter(is_dropped).try_for_each(|key| store.remove(key))
    }
}

fn unreadable(why: &anyhow::Error, record: &[u8]) -> (String, String) {
    (format!("it cannot be read: {why:#}"), String::from_utf8_lossy(record).into())
}
