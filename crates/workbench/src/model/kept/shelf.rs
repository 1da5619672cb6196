//! All the work in a store: listing it, and making room.

use super::format::{self, Aside, Stored, WORK_VERSION};
use super::{FILE, Keeper, Store, WORK, find};
use crate::model::document::{Document, file_name, lowest_edit, new_lines, quote};
use crate::model::{Budget, Export, File, NoDisk, Workbench, take};
use anyhow::{Context, Result, ensure};
use faxsprite_formats::GameKind;
use faxsprite_play::{Dump, EngineChoice, ScreenId};
use std::cmp::Reverse;
use std::rc::Rc;
use std::time::Duration;
use web_time::SystemTime;

/// How many pieces of work without unsaved edits are kept once the user has moved on from them.
/// As many undone lines are kept beside those.
const SPARE_LIMIT: usize = 12;

/// Stored work other than this window's.
pub struct Kept {
    pub key: String,
    /// Its game and screen.
    pub title: String,
    /// What the user made of it, or why it cannot be read.
    pub detail: String,
    /// How long ago it was last changed, if that is known.
    pub age: Option<Duration>,
}

impl Keeper {
    /// The latest first.
    pub fn earlier(&self, store: &dyn Store) -> Vec<Kept> {
        let own = self.place.as_ref().map(|(key, _)| key);
        let others = all(store).into_iter().filter(|(key, _)| Some(key) != own);
        let mut rows: Vec<(Kept, Option<Stored>)> = Vec::new();
        for (key, stored) in others {
            let prints = rows.iter().flat_map(|(_, newer)| newer).map(|it| &it.fingerprint);
            let mut prints = prints.filter(|print| !print.is_empty());
            if stored.as_ref().is_ok_and(|it| prints.any(|print| *print == it.fingerprint)) {
                continue;
            }
            let changed = stored.as_ref().map_or(0, |stored| stored.changed);
            let (title, detail, stored) = match stored.and_then(|it| Ok((words(&it)?, it))) {
                Ok(((title, detail), stored)) => (title, detail, Some(stored)),
                Err(error) => ("Work that cannot be read".into(), format!("{error:#}"), None),
            };
            let age = (changed > 0).then(|| Duration::from_millis(now().saturating_sub(changed)));
            let mut kept = Kept { key, title, detail, age };
            let twin = rows
                .iter()
                .rfind(|(it, _)| it.title == kept.title && it.detail.starts_with(&kept.detail));
            if let Some((stored, newer)) = stored.as_ref().zip(twin.and_then(|(_, it)| it.as_ref()))
            {
                kept.detail += &contrast(stored, newer);
            }
            rows.push((kept, stored));
        }
        rows.into_iter().map(|(kept, _)| kept).collect()
    }

    /// What can be saved of stored work without opening it: all its files but the ROM, and its
    /// recording, or else the text as it is stored.
    pub fn salvage(store: &dyn Store, key: &str) -> Result<Vec<File>> {
        let text = store.get(key)?.context("that work is gone")?;
        let file = |name: &str, bytes| File { path: name.into(), bytes };
        let Ok(stored) = Stored::read(&text) else {
            return Ok(vec![file(&format!("{key}.json"), text.into_bytes())]);
        };
        let scripts = stored.documents.iter().map(|it| file(it.title(), it.bytes()));
        let others = stored.files.iter().filter(|(name, _)| stored.rom.as_ref() != Some(name));
        let others = others.filter_map(|(name, digest)| {
            Some(file(file_name(name), find(store, name, digest, &[], &NoDisk)?.bytes.to_vec()))
        });
        let scene =
            exported_scene(store, key).unwrap_or_else(|_| stored.scene_beside_files().into());
        let scene = file("recording.toml", scene);
        Ok(scripts.chain(others).chain([scene]).collect())
    }

    pub fn delete(store: &mut dyn Store, key: &str) -> Result<()> {
        store.remove(key).map(|()| drop_unused_files(store))
    }
}

/// As Export > Scene would give it, if the work opens whole and has no errors.
fn exported_scene(store: &dyn Store, key: &str) -> Result<Vec<u8>> {
    let (work, _, lacks) = Keeper::default().load(store, key, &[], &NoDisk)?;
    ensure!(lacks.is_empty(), "it is not whole");
    let bench = Box::new(Workbench::of(work, Rc::new(NoDisk))?);
    let job = Export::Scene.start(&bench, Default::default(), false)?;
    job.work(&mut Budget::unlimited())?.break_value().context("it is not done")
}

fn words(stored: &Stored) -> Result<(String, String)> {
    let scene = stored.scene()?;
    let game = stored
        .rom
        .as_deref()
        .filter(|_| scene.game == GameKind::Rom)
        .map_or("Starter pack", file_name);
    let start = &scene.recording.start;
    let screen = match &start.ram {
        Some(Dump::Movie(movie)) => Some(format!(", {}", file_name(&movie.file))),
        Some(Dump::PowerOn) => Some(", from power-on".into()),
        Some(Dump::Inline(ram)) => Some(format!(", from a moment on screen {}", ScreenId::of(ram))),
        _ => start.screen.as_ref().map(|screen| format!(", screen {screen}")),
    };
    let patches = String::from_iter(scene.patches.iter().map(|it| format!(" + {}", file_name(it))));
    let engine = if scene.engine == EngineChoice::Console { ", on the console" } else { "" };
    let scripts = stored.documents.iter().enumerate();
    let mut parts = Vec::from_iter(scripts.filter_map(|(at, script)| {
        let title = script.title();
        match (script.is_modified(), at) {
            (true, _) => Some(format!("unsaved edits to {title} ({})", last_edit(script))),
            (false, 0) => stored.saved_edit.as_ref().map(|edit| format!("{title} ({edit})")),
            (false, _) => Some(title.to_owned()),
        }
    }));
    let counts = [
        (take::length(&scene.recording) as usize, "frames up to the last move"),
        (scene.recording.start.sprites.len(), "added"),
    ];
    parts.extend(
        counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!("{count} {what}")),
    );
    let detail =
        if parts.is_empty() { "no unsaved edits, and no play".into() } else { parts.join(", ") };
    let why = match stored.aside {
        Some(Aside::Undone) => "Undone",
        None if !stored.spare => "From another window or tab",
        _ => "Set aside",
    };
    let title = format!("{game}{patches}{}{engine}", screen.unwrap_or_default());
    Ok((title, format!("{why}: {detail}.")))
}

/// What tells work from newer work that the same words describe.
fn contrast(work: &Stored, newer: &Stored) -> String {
    let mut scripts = work.documents.iter().zip(&newer.documents);
    let Some((own, other)) = scripts.find(|(own, other)| own.text() != other.text()) else {
        return " It has the scripts of the newer one, and differs in the rest.".into();
    };
    match new_lines(other.text(), own.text()).last() {
        Some((at, line)) => format!(" Unlike the newer one, it has line {at}: {}", quote(line)),
        None => format!(" Unlike the newer one, it has {}", lowest_edit(other.text(), own.text())),
    }
}

/// The line that was last edited, to tell two versions apart.
fn last_edit(script: &Document) -> String {
    let (old, new) = (script.saved_text(), script.text());
    match new_lines(old, new).find(|(_, line)| quote(line) == script.last_written) {
        Some((at, line)) => format!("line {at}: {}", quote(line)),
        None => lowest_edit(old, new),
    }
}

pub(super) fn read(store: &dyn Store, key: &str) -> Result<Stored> {
    Stored::read(&store.get(key)?.context("it is gone")?)
}

/// Each piece of work with its key, the latest first.
pub(super) fn all(store: &dyn Store) -> Vec<(String, Result<Stored>)> {
    let keys = store.keys().unwrap_or_default().into_iter().filter(|key| key.starts_with(WORK));
    let mut all = Vec::from_iter(keys.map(|key| (key.clone(), read(store, &key))));
    all.sort_by_key(|(key, stored)| {
        (Reverse(stored.as_ref().map_or(0, |it| it.changed)), key.clone())
    });
    all
}

/// Writes work, if need be in the room of the oldest that can be spared.
pub(super) fn write(store: &mut dyn Store, key: &str, stored: &Stored) -> Result<()> {
    let text = format::write(WORK_VERSION, stored)?;
    while let Err(error) = store.set(key, &text) {
        let oldest = spare(store, key).pop();
        Keeper::delete(
            store,
            &oldest.ok_or(error).context("unsaved work will not survive a restart")?,
        )?;
    }
    Ok(())
}

/// Notes that work is no window's any more. What the first release stored stays as it is.
pub(super) fn set_aside(store: &mut dyn Store, key: &str) {
    if let Some(mut stored) = read(store, key).ok().filter(|it| !it.fingerprint.is_empty()) {
        stored.aside = Some(Aside::Replaced);
        _ = write(store, key, &stored);
    }
}

/// A key that no work has. Work that is `latest` is also dated after all the rest.
pub(super) fn new_key(store: &dyn Store, stored: &mut Stored, latest: bool) -> String {
    let all = all(store);
    if latest {
        let times = all.iter().filter_map(|(_, stored)| Some(stored.as_ref().ok()?.changed));
        stored.changed = next_time(times.max().unwrap_or(0));
    }
    // Two windows that come here in the same instant have different work.
    let mut keys = (now()..).map(|time| format!("{WORK}-{time}-{}", &stored.fingerprint[..4]));
    keys.find(|key| all.iter().all(|(taken, _)| taken != key)).unwrap_or_default()
}

/// Drops the copies of the work at `key`, and the oldest spare work past the limit.
pub(super) fn tidy(store: &mut dyn Store, key: &str) {
    let fingerprint = read(store, key).map(|stored| stored.fingerprint).ok();
    let is_copy = |(other, stored): &(String, Result<Stored>)| {
        other != key
            && stored
                .as_ref()
                .is_ok_and(|it| it.spare && Some(&it.fingerprint) == fingerprint.as_ref())
    };
    let copies = Vec::from_iter(all(store).into_iter().filter(is_copy).map(|(key, _)| key));
    copies.iter().for_each(|key| _ = store.remove(key));
    let is_undone = |key: &String| read(store, key).is_ok_and(|it| it.is_undone());
    let (lines, recordings): (Vec<_>, Vec<_>) = spare(store, key).into_iter().partition(is_undone);
    let oldest =
        [lines, recordings].into_iter().flat_map(|keys| keys.into_iter().skip(SPARE_LIMIT));
    oldest.for_each(|key| _ = Keeper::delete(store, &key));
}

pub(super) fn drop_unused_files(store: &mut dyn Store) {
    // Work that cannot be read may need any of them, so it is the texts that are searched.
    let keys = store.keys().unwrap_or_default();
    let work = keys.iter().filter(|key| key.starts_with(WORK));
    let Ok(texts) = work.map(|key| store.get(key)).collect::<Result<Vec<_>>>() else { return };
    for key in &keys {
        if key
            .strip_prefix(FILE)
            .is_some_and(|it| texts.iter().flatten().all(|text| !text.contains(it)))
        {
            _ = store.remove(key);
        }
    }
}

/// The present, or just after `last` if the clock has gone back.
pub(super) fn next_time(last: u64) -> u64 {
    now().max(last + 1)
}

fn spare(store: &dyn Store, but: &str) -> Vec<String> {
    let is_spare =
        |(key, it): &(String, Result<Stored>)| key != but && it.as_ref().is_ok_and(|it| it.spare);
    all(store).into_iter().filter(is_spare).map(|(key, _)| key).collect()
}

fn now() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).map_or(0, |it| it.as_millis() as u64)
}
