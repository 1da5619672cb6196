//! Earlier work: a view of the journal.

use super::{State, Store, released};
use crate::model::document::{Document, file_name, lowest_edit};
use crate::model::project::Project;
use crate::model::undo::{Journal, Step, now};
use crate::model::{File, Workbench, export, take};
use anyhow::{Context, Result};
use faxsprite_explore::count;
use faxsprite_play::{EngineChoice, ScreenId, StartState};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// A step of the journal, in words.
pub struct EarlierRow {
    pub key: String,
    /// Its game and screen.
    pub title: String,
    /// What led to it, what it holds and what came next, or why it cannot be read.
    pub detail: String,
    /// How long ago the user was there, if that is known.
    pub age: Option<Duration>,
}

impl Journal {
    /// The tips of all branches, and each step whose work a child replaced, with that child.
    pub(super) fn ends(&self) -> BTreeMap<&String, Option<&Step>> {
        let mut ends = BTreeMap::from_iter(self.steps.keys().map(|id| (id, None)));
        let children = || self.steps.values().filter_map(|it| Some((it.parent.as_ref()?, it)));
        children().for_each(|(parent, _)| _ = ends.remove(parent));
        ends.extend(children().filter(|(_, it)| it.replaces).map(|(id, it)| (id, Some(it))));
        ends
    }

    fn state(&self, id: &str) -> Result<State> {
        State::unpack(&self.steps.get(id).context("that work is gone")?.work, &self.blobs)
    }

    fn words(&self, id: &str, next: Option<&Step>) -> Result<(String, String)> {
        let (state, step) = (self.state(id)?, &self.steps[id]);
        let scene = state.take.scene()?;
        let game = Project { scene: scene.clone(), ..state.project.clone() }.title();
        let start = &scene.recording.start;
        let screen = match &start.ram {
            Some(StartState::Movie(movie)) => format!(", {}", file_name(&movie.file)),
            Some(StartState::PowerOn) => ", from power-on".into(),
            Some(StartState::Ram(ram)) => {
                format!(", from a moment on screen {}", ScreenId::of(ram))
            }
            _ => start.screen.as_ref().map(|it| format!(", screen {it}")).unwrap_or_default(),
        };
        let engine = if scene.engine == EngineChoice::Console { ", on the console" } else { "" };

        let before = self.parent_of(id).and_then(|(parent, _)| self.state(parent).ok());
        let edit = before.iter().flat_map(|it| &it.project.documents).find_map(|old| {
            let new = state.project.documents.iter().find(|it| it.key == old.key)?;
            (old.text() != new.text())
                .then(|| format!(" ({})", lowest_edit(old.text(), new.text())))
        });
        let script = |it: &Document| {
            it.title().to_owned() + if it.is_modified() { " with unsaved edits" } else { "" }
        };
        let mut parts = Vec::from_iter(state.project.documents.iter().map(script));
        let (frames, added) = (take::length(&scene.recording), start.sprites.len());
        parts.extend((frames > 0).then(|| count(frames, "frame") + " up to the last move"));
        parts.extend((added > 0).then(|| format!("{added} added")));
        let holds = parts.join(", ");
        let after = match step.name.as_str() {
            "" => "At the start".into(),
            name => format!("After {name}{}", edit.unwrap_or_default()),
        };
        let next = next.map(|it| format!(", before {}", it.name)).unwrap_or_default();
        Ok((format!("{game}{screen}{engine}"), format!("{after}{next}.\nIt has {holds}.")))
    }
}

impl Workbench {
    /// The latest `most` of the journal's ends, or of `every` step. Work that is alike is listed once.
    pub fn earlier(&mut self, store: &dyn Store, every: bool, most: usize) -> Vec<EarlierRow> {
        self.journal.read(store);
        let (journal, mut seen) = (&self.journal, BTreeSet::new());
        let ends = journal.ends();
        // An undo only passes through a step, which makes its work no newer.
        let (made, mut steps) = (|it: &Step| it.made.unwrap_or(it.time), journal.latest_first());
        steps.sort_by_key(|&(id, it)| (Some(id) != journal.present.as_ref(), Reverse(made(it))));
        let steps = steps.into_iter().filter(|&(id, step)| {
            // Work that has opened with losses is listed as it was.
            let is_present = Some(id) == journal.present.as_ref();
            let is_listed = every || is_present || ends.contains_key(id);
            is_listed && seen.insert(contents(step)) && (!is_present || journal.is_partial)
        });
        let row = |key: &String, words: Result<_>, time| {
            let damaged = |why| ("Work that cannot be read".into(), format!("{why:#}"));
            let (title, detail) = words.unwrap_or_else(damaged);
            let age = Duration::from_millis(now().saturating_sub(time));
            EarlierRow {
                key: key.clone(),
                title,
                detail,
                age: (time > released::UNDATED).then_some(age),
            }
        };
        let steps = steps.map(|(id, step)| {
            row(id, journal.words(id, ends.get(id).copied().flatten()), made(step))
        });
        let unreadable = journal.unreadable.iter();
        let unreadable =
            unreadable.map(|(key, (why, _))| row(key, Err(anyhow::anyhow!("{why}")), 0));
        steps.chain(unreadable).take(most).collect()
    }

    /// Goes on with the work of any step, as a step to undo.
    pub fn open_earlier(&mut self, key: &str) -> Result<()> {
        if let Some((why, _)) = self.journal.unreadable.get(key) {
            anyhow::bail!("{why}");
        }
        let before = State::of(self);
        self.load_step(key, false)?;
        self.journal.branch(&before, "opening earlier work", true);
        self.journal.waiting.take_if(|waiting| waiting == key);
        self.changes += 1;
        Ok(())
    }

    /// What can be saved of a step without going on with it: its scripts, and its exported scene.
    /// One that cannot open gives its recording as it is stored.
    pub fn files_of_step(&mut self, key: &str) -> Result<Vec<File>> {
        let file = |name: &str, bytes| File { name: file_name(name).into(), bytes };
        if let Some((_, text)) = self.journal.unreadable.get(key) {
            return Ok(vec![file(key, text.clone().into())]);
        }
        let (state, waiting) = (self.journal.state(key)?, self.journal.waiting.clone());
        let mut other = Workbench::starter();
        let whole = self.read_step(key).ok().filter(|(.., lacks)| lacks.is_empty());
        self.journal.waiting = waiting;
        let opened = whole.and_then(|(_, work, _)| other.load_work(work).ok());
        let scene = opened.and_then(|()| export::scene(&other).ok()).unwrap_or(state.take.scene);
        let scripts = state.project.documents.iter().map(|it| file(&it.name, it.bytes()));
        Ok(scripts.chain([file("recording.toml", scene.into())]).collect())
    }
}

/// What a step holds, apart from where the user was in it.
fn contents(step: &Step) -> String {
    let documents = step.work["documents"].as_array().into_iter().flatten();
    let parts = ["scene", "files", "layers", "links"].map(|field| &step.work[field]);
    let documents = documents.flat_map(|it| [&it["name"], &it["text"]]);
    parts.into_iter().chain(documents).map(|part| part.to_string()).collect()
}
