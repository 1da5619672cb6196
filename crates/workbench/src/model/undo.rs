//! The one history of all that the user has changed.

use super::Workbench;
use super::document::Document;
use super::project::Project;
use super::take;
use anyhow::Result;
use faxsprite_play::{Edit, Recording};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

/// After a pause of this many seconds, more of the same is a new step.
const PAUSE: f64 = 2.0;
/// The bytes that the history may hold: a thousand edits of the game's own scripts.
const WEIGHT_LIMIT: usize = 64 << 20;
/// About what a loaded ROM takes.
const GAME_WEIGHT: usize = 2 << 20;
/// Undone text of up to this many bytes is a slip of the finger, if the user types on.
const SLIP: usize = 3;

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
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Gesture {
    /// Typing in a document, on one of its lines.
    Typing(usize, usize),
    /// It lasts through any pause.
    Playing,
    /// The use of one control.
    Control(String),
}

struct Step {
    name: String,
    /// As it was on the other side of the step.
    work: Work,
    weight: usize,
    /// It changed a script's text, as opposed to putting other files or work in its place.
    is_edit: bool,
}

/// Work with script text that the user has undone.
pub(super) struct UndoneText {
    pub work: Work,
    /// The text that the present scripts lack.
    text: String,
}

impl UndoneText {
    pub fn is_one_line(&self) -> bool {
        !self.text.contains('\n')
    }
}

#[derive(Default)]
pub(super) struct Undo {
    past: VecDeque<Step>,
    future: Vec<Step>,
    /// What would add to the last step, and when that was last added to.
    open: Option<(Gesture, f64)>,
    /// What redo can no longer reach, and is yet to be kept apart.
    pub dropped: Vec<UndoneText>,
}

/// A step that was taken back, or made again.
pub struct Undone {
    pub name: String,
    /// The document that it has changed, with the bytes that are new there.
    pub text: Option<(usize, Range<usize>)>,
}

impl Undo {
    pub fn close(&mut self) {
        self.open = None;
    }

    /// Notes that the last step is an edit of a script.
    pub fn mark_edit(&mut self) {
        if let Some(last) = self.past.back_mut() {
            last.is_edit = true;
        }
    }

    /// What a file holds is true of the past too.
    pub fn projects(&mut self) -> impl Iterator<Item = &mut Project> {
        self.past.iter_mut().chain(&mut self.future).map(|step| &mut step.work.project)
    }

    fn push(&mut self, name: String, work: Work, is_edit: bool) {
        let Work { project, recording, .. } = &work;
        let is_same_game = |last: &Step| Arc::ptr_eq(&last.work.project.base, &project.base);
        let weight = project.documents.iter().map(|it| it.text().len()).sum::<usize>()
            + recording.buttons.runs().count() * size_of::<u64>()
            + recording.edits.len() * size_of::<Edit>()
            + if self.past.back().is_some_and(is_same_game) { 0 } else { GAME_WEIGHT };
        self.past.push_back(Step { name, work, weight, is_edit });
        while self.past.iter().map(|step| step.weight).sum::<usize>() > WEIGHT_LIMIT {
            self.past.pop_front();
        }
    }
}

impl Workbench {
    /// The name of the step that [`undo`](Self::undo) would take back.
    pub fn undo_name(&self) -> Option<&str> {
        self.undo.past.back().map(|step| step.name.as_str())
    }

    pub fn undo_steps(&self) -> usize {
        self.undo.past.len()
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.undo.future.last().map(|step| step.name.as_str())
    }

    pub fn undo(&mut self) -> Result<Option<Undone>> {
        let Some(step) = self.undo.past.pop_back() else { return Ok(None) };
        self.undo.future.push(Step { name: step.name.clone(), work: self.work(), ..step });
        self.return_to(step).map(Some)
    }

    pub fn redo(&mut self) -> Result<Option<Undone>> {
        let Some(step) = self.undo.future.pop() else { return Ok(None) };
        self.undo.push(step.name.clone(), self.work(), step.is_edit);
        self.return_to(step).map(Some)
    }

    /// Notes the work as it is, just before a change. `gesture` is what the change goes on with, and
    /// what would go on from it.
    pub(super) fn checkpoint(&mut self, name: &str, gesture: Option<[Gesture; 2]>) {
        if !gesture.as_ref().is_some_and(|[gesture, _]| self.goes_on(gesture)) {
            self.record_step(name, self.work());
        }
        self.undo.open = gesture.map(|[_, next]| (next, self.now));
        self.changes += 1;
    }

    /// The last edit that redo leads to, if it has unsaved text that is nowhere else.
    pub(super) fn undone_text(&self) -> Option<UndoneText> {
        let work = &self.undo.future.iter().find(|step| step.is_edit)?.work;
        let is_gone = |undone: &&Document| {
            undone.is_modified() && self.documents().iter().all(|it| it.text() != undone.text())
        };
        let lacking = work.project.documents.iter().filter(is_gone).map(|undone| {
            let present = self.project.document_named(&undone.name);
            let present = present.map_or("", |at| self.documents()[at].text());
            &undone.text()[difference(present, undone.text()).1]
        });
        let text = Vec::from_iter(lacking).join("\n").trim().to_owned();
        (!text.is_empty()).then(|| UndoneText { work: work.clone(), text })
    }

    /// A new step ends the redo, but must not cost the text that was undone. One who `edits` on
    /// has chosen other text, and is not told.
    pub(super) fn end_redo(&mut self, edits: bool) {
        if let Some(undone) = self.undone_text().filter(|it| !edits || it.text.len() > SLIP) {
            self.undo.dropped.push(undone);
            self.notes.extend((!edits).then(|| {
                "That ends the redo. The edits that you undid are under File > Earlier work.".into()
            }));
        }
        self.undo.future.clear();
    }

    /// As [`checkpoint`](Self::checkpoint), for a control that may be dragged.
    pub(super) fn checkpoint_control(&mut self, name: &str) {
        let gesture = Gesture::Control(name.into());
        self.checkpoint(name, Some([gesture.clone(), gesture]));
    }

    pub(super) fn record_step(&mut self, name: &str, before: Work) {
        self.undo.push(name.into(), before, false);
        self.end_redo(false);
        self.undo.close();
        self.changes += 1;
    }

    fn goes_on(&self, gesture: &Gesture) -> bool {
        self.undo.open.as_ref().is_some_and(|(open, since)| {
            open == gesture && (*open == Gesture::Playing || self.now - since < PAUSE)
        })
    }

    fn return_to(&mut self, Step { name, mut work, is_edit, .. }: Step) -> Result<Undone> {
        let present = self.work();
        let mut documents = work.project.documents.iter().enumerate();
        let text = documents.find_map(|(index, new)| {
            let old = &present.project.documents[present.project.document_named(&new.name)?];
            (old.text() != new.text()).then(|| (index, difference(old.text(), new.text()).1))
        });
        // The frames that have passed with nobody playing are no change to take back.
        if take::is_same(&work.recording, &present.recording) {
            (work.recording, work.frame) = (present.recording, present.frame);
        } else if take::length(&work.recording) > 0 {
            self.player.set_running(false);
        }
        self.undo.close();
        self.changes += 1;
        // Undone edits are kept in another way, since there may be hundreds.
        let disk = self.disk.clone();
        let ((), notes) = work.opened(&*disk, |work| self.take_up(work, !is_edit))?;
        self.notes.extend(notes);
        Ok(Undone { name, text })
    }
}

/// The bytes of each text that lie between the start and the end that they share.
pub(super) fn difference(old: &str, new: &str) -> (Range<usize>, Range<usize>) {
    let same = |(one, other): (char, char)| (one == other).then_some(one.len_utf8());
    let start: usize = old.chars().zip(new.chars()).map_while(same).sum();
    let ends = old[start..].chars().rev().zip(new[start..].chars().rev());
    let end: usize = ends.map_while(same).sum();
    (start..old.len() - end, start..new.len() - end)
}
