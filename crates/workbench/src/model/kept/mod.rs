//! Work kept across a restart, by any number of windows at once.
//!
//! Each piece of work has a key of its own. A window writes over a key only while that still holds
//! what the window last saw there, and otherwise takes a new one.

mod format;
mod shelf;
mod undone;

pub use shelf::Kept;

use super::base::Binary;
use super::undo::Work;
use super::{Disk, File, Workbench};
use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use format::{Aside, Stored};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

/// How the keys of work start. The first release had `work` and `work-set-aside`.
const WORK: &str = "work";
/// How those of ROMs, patches, movies and pictures start. They are large, and shared by all work.
const FILE: &str = "file-";
/// Where the first release kept those.
const OLD_FILES: &str = "binaries";
const SETTINGS: &str = "settings";

/// Keeps texts across a restart. Other windows may use it too.
pub trait Store {
    fn keys(&self) -> Result<Vec<String>>;
    fn get(&self, key: &str) -> Result<Option<String>>;
    /// Replaces a text as a whole, or not at all.
    fn set(&mut self, key: &str, value: &str) -> Result<()>;
    fn remove(&mut self, key: &str) -> Result<()>;

    /// A text that is this window's alone, where a window outlasts a restart, as a browser's tab
    /// does.
    fn own(&self) -> Option<String> {
        None
    }

    fn set_own(&mut self, _text: &str) {}
}

/// Keeps one window's work in a [`Store`].
#[derive(Default)]
pub struct Keeper {
    /// Where the work is, and what was there when this window last looked.
    place: Option<(String, Stored)>,
    /// The work's fingerprint when it was last kept or restored.
    known: String,
    /// Work that cannot open until the user has brought its ROM.
    waiting: Option<String>,
    /// The digests of the files that the store had no room for.
    refused: BTreeSet<String>,
    /// The key and fingerprint of the copy of what redo still leads to. The key is empty if that
    /// needed no copy.
    redoable: Option<(String, String)>,
    settings: String,
}

impl Keeper {
    /// The work to go on with: this window's own, or else the latest, or else the starter pack.
    pub fn restore(&mut self, store: &mut dyn Store, disk: Rc<dyn Disk>) -> Workbench {
        let own = reclaim(store);
        let mut all = shelf::all(store);
        all.retain(|(key, it)| {
            Some(key) == own.as_ref() || !it.as_ref().is_ok_and(Stored::is_undone)
        });
        let own = all.iter().position(|(key, _)| Some(key) == own.as_ref());
        let restored = all.get(own.unwrap_or(0)).map(|(key, _)| {
            self.reopen(store, key, &disk).inspect_err(|_| shelf::set_aside(store, key))
        });
        let mut bench = match restored {
            Some(Ok(bench)) => *bench,
            failed => {
                let mut bench = Workbench::new(disk);
                bench.notes.extend(failed.and_then(Result::err).map(|error| {
                    format!("The work from last time is under File > Earlier work, but {error:#}")
                }));
                self.known = present(&bench).map(|it| it.fingerprint).unwrap_or_default();
                bench
            }
        };
        if own.is_some_and(|own| own > 0) {
            bench
                .notes
                .push("Another window has newer work. It is under File > Earlier work.".into());
        }
        bench
    }

    /// Stores what has changed. A window in which nothing was changed displaces nothing.
    pub fn keep(&mut self, store: &mut dyn Store, bench: &mut Workbench) -> Result<()> {
        let mut kept = Ok(());
        for (work, has_edits) in std::mem::take(&mut bench.set_aside) {
            let mut stored = Stored::of(&work, &bench.player.breakpoints, false)?;
            (stored.spare, stored.aside) = (!has_edits, Some(Aside::Replaced));
            kept = kept.and(self.put(store, stored, &work));
            (self.place, self.known) = Default::default();
        }
        kept = self.put(store, present(bench)?, &bench.work()).and(kept);
        kept.and(self.keep_undone(store, bench))
    }

    /// Goes on with other work, as a step to undo. This window's stays in the store.
    pub fn open(&mut self, store: &mut dyn Store, bench: &mut Workbench, key: &str) -> Result<()> {
        self.open_with(store, bench, key, &[])
    }

    /// Opens the work that was waiting for these files, and says whether any was.
    pub fn resume(&mut self, store: &mut dyn Store, bench: &mut Workbench, files: &[File]) -> bool {
        let Some(key) = self.waiting.clone() else { return false };
        self.open_with(store, bench, &key, files).is_ok()
    }

    pub fn settings<T: DeserializeOwned>(&mut self, store: &dyn Store) -> Option<T> {
        self.settings = store.get(SETTINGS).ok()??;
        format::read(&self.settings, 1).ok().map(|(_, settings)| settings)
    }

    pub fn keep_settings(
        &mut self,
        store: &mut dyn Store,
        settings: &impl Serialize,
    ) -> Result<()> {
        let text = format::write(1, settings)?;
        if text != self.settings {
            store.set(SETTINGS, &text)?;
            self.settings = text;
        }
        Ok(())
    }

    /// In a box, since each copy on the way would take much of the stack.
    fn reopen(
        &mut self,
        store: &mut dyn Store,
        key: &str,
        disk: &Rc<dyn Disk>,
    ) -> Result<Box<Workbench>> {
        let (work, stored, lacks) = self.load(store, key, &[], &**disk)?;
        let open = |work| Workbench::of(work, disk.clone()).map(Box::new);
        let (mut bench, mended) = work.opened(&**disk, open)?;
        self.settle(store, key, stored, &mut bench, [lacks, mended].concat())?;
        Ok(bench)
    }

    fn open_with(
        &mut self,
        store: &mut dyn Store,
        bench: &mut Workbench,
        key: &str,
        files: &[File],
    ) -> Result<()> {
        let (work, stored, lacks) = self.load(store, key, files, &*bench.disk)?;
        // If the store is full, the history still has it.
        _ = self.keep(store, bench);
        let breakpoints =
            Vec::from_iter(work.project.documents.iter().map(|it| it.breakpoints.clone()));
        let disk = bench.disk.clone();
        let ((), mended) = work.opened(&*disk, |it| bench.replace("opening earlier work", it))?;
        bench.set_aside.clear();
        let is_still_there = |(key, ours): &(String, Stored)| {
            shelf::read(store, key).is_ok_and(|it| it.fingerprint == ours.fingerprint)
        };
        if let Some((left, _)) = self.place.take().filter(is_still_there) {
            shelf::set_aside(store, &left);
        }
        bench
            .project
            .documents
            .iter_mut()
            .zip(breakpoints)
            .for_each(|(it, its)| it.breakpoints = its);
        bench.map_source();
        self.settle(store, key, stored, bench, [lacks, mended].concat())?;
        // It is the latest now, and the one to go on with after a restart.
        self.known.clear();
        Ok(())
    }

    /// Makes stored work this window's. If it has opened with `losses`, it also stays as it was.
    fn settle(
        &mut self,
        store: &mut dyn Store,
        key: &str,
        stored: Stored,
        bench: &mut Workbench,
        losses: Vec<String>,
    ) -> Result<()> {
        bench.player.breakpoints.clone_from(&stored.breakpoints);
        bench.player.set_running(stored.running);
        self.known = present(bench)?.fingerprint;
        claim(store, key, &stored);
        // What the first release stored stays as it is, for that release.
        self.place = (!stored.fingerprint.is_empty()).then(|| (key.into(), stored));
        self.waiting.take_if(|waiting| waiting == key);
        if !losses.is_empty() {
            shelf::set_aside(store, key);
            (self.place, self.known) = Default::default();
            bench.notes.extend(losses);
            bench.notes.push("The work as it was is under File > Earlier work.".into());
        }
        Ok(())
    }

    /// Also says what the work has to do without. Only its ROM and patches are a must.
    fn load(
        &mut self,
        store: &dyn Store,
        key: &str,
        at_hand: &[File],
        disk: &dyn Disk,
    ) -> Result<(Work, Stored, Vec<String>)> {
        let stored = shelf::read(store, key).context("it cannot be read")?;
        let patches = stored.scene().context("it cannot be read")?.patches;
        let (mut binaries, mut lacks) = (BTreeMap::new(), Vec::new());
        for (name, digest) in &stored.files {
            match find(store, name, digest, at_hand, disk) {
                Some(binary) => _ = binaries.insert(name.clone(), binary),
                None if stored.rom.as_ref() == Some(name) || patches.contains(name) => {
                    self.waiting = Some(key.into());
                    bail!("it needs {name}, which was not kept with it: open that file to go on");
                }
                None => lacks.push(format!("{name} was not kept with this work: open it again.")),
            }
        }
        lacks.extend(stored.is_damaged().then(|| "Some of the recording cannot be read.".into()));
        Ok((stored.work(binaries).context("it cannot be read")?, stored, lacks))
    }

    fn put(&mut self, store: &mut dyn Store, mut stored: Stored, work: &Work) -> Result<()> {
        let is_changed = stored.fingerprint != self.known;
        let Some((old_key, last)) =
            self.place.clone().or_else(|| is_changed.then(|| (String::new(), stored.clone())))
        else {
            return Ok(());
        };
        let there =
            shelf::read(store, &old_key).ok().filter(|it| it.fingerprint == last.fingerprint);
        stored.changed = if is_changed { shelf::next_time(last.changed) } else { last.changed };
        let is_news = is_changed || there.is_none() || stored != last;
        if is_news {
            let key = if there.is_some() {
                old_key
            } else {
                shelf::new_key(store, &mut stored, is_changed)
            };
            shelf::write(store, &key, &stored)?;
            claim(store, &key, &stored);
            self.known.clone_from(&stored.fingerprint);
            self.place = Some((key.clone(), stored));
            if there.is_none() {
                shelf::tidy(store, &key);
            }
        }
        self.put_files(store, work)
    }

    /// They come after the scripts, which matter most, and may fit where a ROM does not.
    fn put_files(&mut self, store: &mut dyn Store, work: &Work) -> Result<()> {
        let (keys, mut kept) = (store.keys()?, Ok(()));
        for (name, Binary { digest, bytes }) in &work.project.binaries {
            let key = format!("{FILE}{digest}");
            if !keys.contains(&key) && !self.refused.contains(digest) {
                shelf::drop_unused_files(store);
                let text = format::write(1, &BASE64_STANDARD.encode(bytes))?;
                if store.set(&key, &text).is_err() {
                    self.refused.insert(digest.clone());
                    kept = Err(anyhow::anyhow!(
                        "there is no room to keep {name}. Your work is kept, and will ask for it next time"
                    ));
                }
            }
        }
        kept
    }
}

/// Notes which work is this window's, with a copy: another window may go on from it under its key.
fn claim(store: &mut dyn Store, key: &str, stored: &Stored) {
    let copy = format::write(format::WORK_VERSION, stored).unwrap_or_default();
    store.set_own(&format!("{key} {copy}"));
}

/// The key of this window's own work. If another window has changed that, the copy gets a new key.
fn reclaim(store: &mut dyn Store) -> Option<String> {
    let own = store.own()?;
    let (key, copy) = own.split_once(' ')?;
    let there = shelf::read(store, key).map(|it| it.fingerprint).ok();
    let copy = Stored::read(copy).ok().filter(|copy| !copy.fingerprint.is_empty());
    let Some(mut copy) = copy.filter(|copy| Some(&copy.fingerprint) != there.as_ref()) else {
        return Some(key.into());
    };
    let key = shelf::new_key(store, &mut copy, false);
    shelf::write(store, &key, &copy).ok().map(|()| key)
}

fn present(bench: &Workbench) -> Result<Stored> {
    Stored::of(&bench.work(), &bench.player.breakpoints, bench.player.running)
}

/// A file of some stored work. The first release knew it by its name alone.
fn find(
    store: &dyn Store,
    name: &str,
    digest: &str,
    at_hand: &[File],
    disk: &dyn Disk,
) -> Option<Binary> {
    let stored = || {
        let encoded: String = match digest {
            "" => format::read::<BTreeMap<String, String>>(&store.get(OLD_FILES).ok()??, 1)
                .ok()?
                .1
                .remove(name)?,
            _ => format::read(&store.get(&format!("{FILE}{digest}")).ok()??, 1).ok()?.1,
        };
        BASE64_STANDARD.decode(encoded).ok()
    };
    let is_it = |file: &&File| match digest {
        "" => file.path.file_name() == Path::new(name).file_name(),
        _ => super::base::digest(&file.bytes) == digest,
    };
    let brought = || at_hand.iter().find(is_it).map(|file| file.bytes.clone());
    let on_disk = || disk.read(Some(Path::new(name)).filter(|path| path.is_absolute())?).ok();
    stored().or_else(brought).or_else(on_disk).map(|bytes| Binary::new(&bytes))
}
