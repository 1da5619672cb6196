//! The one history of all that the user has changed.
//!
//! It is a tree of steps, each with the whole work as it was there. Undo goes to a step's parent,
//! and a change after that starts a branch, so nothing but the budget ever drops work.

use super::project::Project;
use super::storage::{Blobs, State};
use super::{Workbench, take};
use anyhow::{Context, Result};
use faxsprite_play::Recording;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use web_time::SystemTime;

/// After a pause of this many seconds, more of the same is a new step.
const PAUSE: f64 = 2.0;

/// All that the user has made, and where they are in it.
#[derive(Clone)]
pub(super) struct Work {
    pub project: Project,
    pub recording: Recording,
    pub frame: u32,
    /// The last frame of the scene that was opened.
    pub scene_end: Option<u32>,
}

/// What several changes in a row are, if they are to be one step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gesture {
    /// Typing in a document, on one of its lines.
    Typing(usize, usize),
    /// No pause ends this one.
    Playing,
    /// The use of the control that the step is named after.
    Control,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Step {
    pub parent: Option<String>,
    /// The child that was last undone, to which redo leads.
    pub redo: Option<String>,
    pub name: String,
    /// It put other work in the place of its parent's, as opposed to going on with that.
    pub replaces: bool,
    /// When the user last came to it, changed it or left it, in milliseconds since 1970.
    pub time: u64,
    /// When the user last changed it, if that is known.
    pub made: Option<u64>,
    /// A packed [`State`].
    pub work: serde_json::Value,
    /// The digests of the texts and files in that.
    pub blobs: BTreeSet<String>,
    /// This window has visited it, and so writes it to the store.
    #[serde(skip)]
    pub is_ours: bool,
    #[serde(skip)]
    pub is_stored: bool,
}

#[derive(Default)]
pub(super) struct Journal {
    pub steps: BTreeMap<String, Step>,
    pub blobs: Blobs,
    /// The step that the window is at. Until the user has done something, there is none.
    pub present: Option<String>,
    /// Parts of that step could not be loaded, so it must not be overwritten.
    pub is_partial: bool,
    /// The gesture that may still add to that step, and when it last did.
    pub open: Option<(Gesture, f64)>,
    /// A step that cannot open until the user has brought its ROM or a patch.
    pub waiting: Option<String>,
    /// The records of the store that cannot be read, each with the reason and its text.
    pub unreadable: BTreeMap<String, (String, String)>,
}

/// A step that was taken back, or made again.
pub struct Undone {
    pub name: String,
    /// The document that it has changed, with the bytes that are new there.
    pub text: Option<(usize, Range<usize>)>,
}

impl Journal {
    fn present_mut(&mut self) -> Option<&mut Step> {
        self.steps.get_mut(self.present.as_ref()?)
    }

    pub fn parent_of(&self, id: &str) -> Option<(&String, &Step)> {
        self.steps.get_key_value(self.steps.get(id)?.parent.as_ref()?)
    }

    fn next(&self) -> Option<(&String, &Step)> {
        self.steps.get_key_value(self.steps.get(self.present.as_ref()?)?.redo.as_ref()?)
    }

    /// Writes the work into the present step, and gives that.
    pub fn save_present(&mut self, state: &State) -> &mut Step {
        let id = self.present.get_or_insert_with(new_id);
        let step = self.steps.entry(id.clone()).or_default();
        if !self.is_partial {
            (step.work, step.blobs) = state.pack(&mut self.blobs);
        }
        (step.is_ours, step.is_stored) = (true, false);
        step
    }

    /// Dates the present step after all others, even if the clock has gone back.
    fn touch(&mut self, is_changed: bool) {
        let latest = self.steps.values().map(|step| step.time).max().unwrap_or(0);
        if let Some(step) = self.present_mut() {
            step.time = now().max(latest + 1);
            step.made = is_changed.then_some(step.time).or(step.made);
        }
    }

    /// Leaves the present step with `state` in it, for a new one.
    pub fn branch(&mut self, state: &State, name: &str, replaces: bool) {
        self.save_present(state);
        self.touch(false);
        let (parent, name) = (self.present.clone(), name.into());
        let id = new_id();
        self.steps.insert(id.clone(), Step { parent, name, replaces, ..Step::default() });
        self.enter(id, false);
        self.touch(true);
    }

    pub fn enter(&mut self, id: String, is_partial: bool) {
        (self.present, self.is_partial, self.open) = (Some(id), is_partial, None);
    }
}

impl Workbench {
    /// The name of the step that [`undo`](Self::undo) would take back.
    pub fn undo_name(&self) -> Option<&str> {
        let id = self.journal.present.as_ref()?;
        self.journal.parent_of(id).map(|_| self.journal.steps[id].name.as_str())
    }

    pub fn undo_steps(&self) -> usize {
        let parent = |id: &&String| self.journal.parent_of(id).map(|(parent, _)| parent);
        std::iter::successors(self.journal.present.as_ref(), parent).skip(1).count()
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.journal.next().map(|(_, step)| step.name.as_str())
    }

    pub fn undo(&mut self) -> Result<Option<Undone>> {
        let parent = self.journal.present.as_ref().and_then(|id| self.journal.parent_of(id));
        let step = parent.map(|(id, _)| id.clone()).zip(self.undo_name().map(String::from));
        step.map(|(id, name)| self.return_to(id, name).context("cannot undo")).transpose()
    }

    pub fn redo(&mut self) -> Result<Option<Undone>> {
        let step = self.journal.next().map(|(id, step)| (id.clone(), step.name.clone()));
        step.map(|(id, name)| self.return_to(id, name).context("cannot redo")).transpose()
    }

    /// Makes the next change a step of its own.
    pub fn end_step(&mut self) {
        self.journal.open = None;
    }

    /// Notes the work as it is, just before a change, unless that goes on with the last gesture.
    pub(super) fn checkpoint(&mut self, name: &str, gesture: Option<Gesture>) {
        let goes_on = self.journal.open.is_some_and(|(open, since)| {
            Some(open) == gesture && (open == Gesture::Playing || self.now - since < PAUSE)
        });
        match goes_on && self.undo_name() == Some(name) {
            true => self.journal.touch(true),
            false => self.journal.branch(&State::of(self), name, false),
        }
        self.journal.open = gesture.map(|gesture| (gesture, self.now));
        self.changes += 1;
    }

    /// Notes that the present step drops some of what there was, which Earlier work then lists.
    pub(super) fn mark_loss(&mut self) {
        self.journal.present_mut().into_iter().for_each(|step| step.replaces = true);
    }

    fn return_to(&mut self, id: String, name: String) -> Result<Undone> {
        let (left, old) = (State::of(self), self.documents().to_vec());
        let is_partial = self.load_step(&id, true)?;
        let is_undo = self.journal.save_present(&left).parent.as_ref() == Some(&id);
        self.journal.touch(false);
        if let Some(parent) = self.journal.steps.get_mut(&id).filter(|_| is_undo) {
            parent.redo.clone_from(&self.journal.present);
        }
        self.journal.enter(id, is_partial);
        self.journal.touch(false);
        self.changes += 1;
        let text = self.documents().iter().enumerate().find_map(|(index, new)| {
            let old = old.iter().find(|old| old.key == new.key)?;
            (old.text() != new.text()).then(|| (index, difference(old.text(), new.text()).1))
        });
        Ok(Undone { name, text })
    }

    /// Loads a step, and says whether parts of it are missing. Unless it is `next` to the present
    /// one, as in undo and redo, its breakpoints and whether the game ran are restored too.
    pub(super) fn load_step(&mut self, id: &str, next: bool) -> Result<bool> {
        let (state, mut work, lacks) = self.read_step(id)?;
        for at in 0..work.project.documents.len() {
            let key = &work.project.documents[at].key;
            if let Some(open) = self.documents().iter().find(|open| open.key == *key) {
                work.project.documents[at].follow(open);
                work.project.rename(at, &open.name);
            }
        }
        // The frames that have passed with nobody playing are no change to take back.
        let is_same = next && take::is_same(&work.recording, self.player.recording());
        if is_same {
            (work.recording, work.frame) = (self.player.recording().clone(), self.player.goal);
        }
        let is_played = take::length(&work.recording) > 0;
        let mended = work.open_or_restart(|work| self.load_work(work))?;
        self.player.selected = state.selection.and_then(|key| key.parse().ok());
        if !next {
            self.player.breakpoints = state.breakpoints;
            self.player.set_running(state.running);
        } else if is_played && !is_same {
            self.player.set_running(false);
        }
        let losses = [lacks, mended].concat();
        let is_partial = !losses.is_empty();
        self.notes.extend(losses);
        Ok(is_partial)
    }
}

/// In milliseconds since 1970.
pub(super) fn now() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).map_or(0, |it| it.as_millis() as u64)
}

/// A random id, unique across windows.
pub(super) fn new_id() -> String {
    format!("{:016x}", RandomState::new().hash_one(now()))
}

/// The bytes of each text that lie between the start and the end that they share.
pub(super) fn difference(old: &str, new: &str) -> (Range<usize>, Range<usize>) {
    let same = |(one, other): (char, char)| (one == other).then_some(one.len_utf8());
    let start: usize = old.chars().zip(new.chars()).map_while(same).sum();
    let ends = old[start..].chars().rev().zip(new[start..].chars().rev());
    let end: usize = ends.map_while(same).sum();
    (start..old.len() - end, start..new.len() - end)
}
