//! The project, its build and its player, kept in step.

use super::build::{Build, Problem};
use super::document::{Document, SCRIPT_LIMIT, Version};
use super::lines::SourceMap;
use super::project::Project;
use super::storage::State;
use super::undo::{Gesture, Journal, Work, difference};
use super::{Player, dump, set_up, take, wording};
use anyhow::{Result, ensure};
use faxsprite_play::{Game, Session, StartState};
use faxsprite_script::{Assembly, FileId};

/// Edits closer together than this many seconds are one change, with one earlier path.
const PAUSE_BETWEEN_CHANGES: f64 = 2.0;

pub struct Workbench {
    pub player: Player,
    /// In seconds. It decides which changes belong together.
    pub now: f64,
    pub(super) project: Project,
    pub(super) build: Build,
    pub(super) map: SourceMap,
    pub(super) journal: Journal,
    /// Counts the changes to the work.
    pub(super) changes: u64,
    pub(super) builds: u64,
    pub(super) notes: Vec<String>,
    /// Why the recording cannot start with the scripts as they are, so that older ones run.
    refusal: Option<String>,
    /// When an edit last changed the game's bytes.
    pub changed_at: f64,
    typing: Typing,
}

/// Keeps half-typed texts from becoming the version that runs while a script has errors.
#[derive(Default)]
struct Typing {
    /// When the last key came, and the build that it made.
    last: (f64, u64),
    /// Each document's fallbacks, as of the last pause in typing that left no script unfinished.
    fallbacks: Vec<[Option<Version>; 2]>,
    open_ends: usize,
}

impl Workbench {
    pub fn starter() -> Workbench {
        let (mut project, recording) = (Project::default(), set_up::default_recording());
        let build = Build::new(&mut project);
        let start = recording.begin(&build.game).expect("the starter pack loads");
        let mut bench = Workbench {
            player: Player::new(start, recording),
            now: 0.0,
            project,
            build,
            map: SourceMap::default(),
            journal: Journal::default(),
            changes: 0,
            builds: 0,
            notes: Vec::new(),
            refusal: None,
            changed_at: f64::NEG_INFINITY,
            typing: Typing::default(),
        };
        bench.map_source();
        bench
    }

    /// What is being played, such as `Faxanadu.nes + hard.ips`.
    pub fn title(&self) -> String {
        self.project.title()
    }

    /// Differs after each change to the work, and stays while the game merely runs.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Differs whenever the scripts have been assembled anew.
    pub fn builds(&self) -> u64 {
        self.builds
    }

    /// What the user should be told about what has just been done.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    pub fn game(&self) -> &Game {
        self.player.start().game()
    }

    pub fn documents(&self) -> &[Document] {
        &self.project.documents
    }

    /// The document that is laid over all the others.
    pub fn top_document(&self) -> usize {
        self.project.layers - 1
    }

    /// Takes a new text from the keyboard. Typing and erasing along one line is one step to undo.
    pub fn type_text(&mut self, document: usize, text: &str) -> Result<()> {
        let (old, new) = difference(self.documents()[document].text(), text);
        // A key that replaces a selection starts a step, and the next ones add to it.
        let is_key = text[new.clone()].chars().count() == 1 || new.is_empty() && old.len() <= 1;
        if old.len() > 1 {
            self.end_step();
        }
        let line = text[..new.start].matches('\n').count();
        let gesture = is_key.then_some(Gesture::Typing(document, line));
        let open_ends = self.build.layers.iter().map(|layer| layer.assembly.open_ends()).sum();
        let has_errors = self.has_errors();
        let ((time, build), documents) = (self.typing.last, &mut self.project.documents);
        let has_stood =
            self.now - time > PAUSE_BETWEEN_CHANGES && open_ends <= self.typing.open_ends;
        if build != self.builds || has_stood && !has_errors {
            self.typing.fallbacks = documents.iter().map(|it| it.fallbacks.clone()).collect();
            self.typing.open_ends = open_ends;
        }
        let fallbacks = documents.iter_mut().zip(&self.typing.fallbacks);
        fallbacks.for_each(|(it, old)| it.fallbacks = old.clone());
        let result = self.change_text(document, text, "typing", gesture);
        if let Some((Gesture::Typing(_, line), _)) = &mut self.journal.open {
            *line += text[new].matches('\n').count();
        }
        self.typing.last = (self.now, self.builds);
        result
    }

    /// Takes a new text as one step to undo, which `name` describes.
    pub fn set_text(&mut self, document: usize, text: &str, name: &str) -> Result<()> {
        self.change_text(document, text, name, None)
    }

    fn change_text(
        &mut self,
        document: usize,
        text: &str,
        name: &str,
        gesture: Option<Gesture>,
    ) -> Result<()> {
        ensure!(text.len() <= SCRIPT_LIMIT, "the editor holds at most {SCRIPT_LIMIT} bytes");
        if **self.documents()[document].text() != *text {
            self.checkpoint(name, gesture);
            self.project.documents[document].set_text(text);
            self.rebuild();
        }
        Ok(())
    }

    pub fn allows_hazards(&self) -> bool {
        self.project.allow_hazards
    }

    pub fn allow_hazards(&mut self, allowed: bool) {
        self.checkpoint(if allowed { "allowing hazards" } else { "forbidding hazards" }, None);
        self.project.allow_hazards = allowed;
        self.rebuild();
    }

    pub fn problems(&self) -> &[Problem] {
        &self.build.problems
    }

    pub fn has_errors(&self) -> bool {
        self.build.layers.iter().any(|layer| layer.has_errors)
    }

    /// What runs in place of the scripts that have errors, if any has.
    pub fn fallback_note(&self) -> Option<String> {
        let index = self.build.layers.iter().rposition(|layer| layer.has_errors)?;
        let is_from_own = self.documents()[index].saved == *self.project.base.own.text();
        let left_out = self.users_layers().filter(|&layer| self.is_left_out(layer));
        let titles = Vec::from_iter(left_out.map(|layer| self.tab_title(layer))).join(" and ");
        Some(match is_from_own || !self.is_left_out(index) {
            true => "The last version without errors runs.".into(),
            false => format!("The game runs without {titles}."),
        })
    }

    /// Whether the game runs with nothing of a layer: no version of it, or only the game's own.
    pub(super) fn is_left_out(&self, layer: usize) -> bool {
        let in_force = self.build.layers[layer].in_force.as_ref();
        in_force.is_none_or(|it| layer == 0 && it.text == *self.project.base.own.text())
    }

    /// A warning while the recording cannot start with the last edit.
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    /// What the assembler knows about a document's present text.
    pub fn assembly(&self, document: usize) -> Option<(&Assembly, FileId)> {
        self.build.find(&self.project, document)
    }

    pub(super) fn work(&self) -> Work {
        Work {
            project: self.project.clone(),
            recording: self.player.recording().clone(),
            frame: self.player.goal,
            scene_end: self.player.scene_end,
        }
    }

    /// Puts other work in place of this, as one step to undo. After an error nothing has changed.
    pub(super) fn replace(&mut self, name: &str, mut work: Work) -> Result<()> {
        for new in &mut work.project.documents {
            let mut open = self.documents().iter();
            if let Some(old) = open.find(|old| old.name == new.name && old.key != new.key) {
                new.take_breakpoints(old);
            }
        }
        let before = State::of(self);
        self.load_work(work)?;
        self.journal.branch(&before, name, true);
        self.changes += 1;
        Ok(())
    }

    /// Whether other work has this recording, from the same ROM and moment.
    pub(super) fn has_recording_of(&self, work: &Work) -> bool {
        let origin = |project: &Project| {
            let rom = project.played_rom().map(|name| project.binaries[name].digest.clone());
            (rom, project.dump.as_ref().map(|dump| dump.ram.clone()))
        };
        take::is_same(self.player.recording(), &work.recording)
            && origin(&self.project) == origin(&work.project)
    }

    /// As [`replace`](Self::replace), with no step to undo.
    pub(super) fn load_work(&mut self, mut work: Work) -> Result<()> {
        let build = Build::new(&mut work.project);
        let start = work.begin(&build)?;
        if self.has_recording_of(&work) {
            self.player.rebuild(start, work.recording, true);
        } else {
            self.player.load(start, work.recording);
        }
        if work.frame != self.player.goal {
            self.player.seek(work.frame);
        }
        (self.project, self.build, self.player.scene_end) = (work.project, build, work.scene_end);
        (self.changed_at, self.refusal) = (f64::NEG_INFINITY, None);
        self.map_source();
        Ok(())
    }

    /// Assembles the documents again, and replays the recording if that changes anything.
    pub(super) fn rebuild(&mut self) {
        let build = Build::new(&mut self.project);
        self.run_build(build);
    }

    pub(super) fn run_build(&mut self, build: Build) {
        let mut work = self.work();
        let start = work.begin(&build);
        // With these scripts, the console cannot get to the start.
        self.refusal =
            start.as_ref().err().map(|it| format!("The game runs without this edit: {it}"));
        self.notes.extend(self.refusal.clone().or_else(|| self.unseen_edit(&build.game)));
        if let Ok(start) = start {
            self.project = work.project;
            let is_changed = build.game.data() != self.game().data();
            let is_new_change = self.now - self.changed_at > PAUSE_BETWEEN_CHANGES;
            self.player.rebuild(start, work.recording, is_changed && is_new_change);
            if is_changed {
                self.player.show_change();
                self.changed_at = self.now;
            }
        }
        self.build = build;
        self.map_source();
    }
}

impl Work {
    /// Sets the recording up on the project's build.
    fn begin(&mut self, build: &Build) -> Result<Session> {
        let Work { project, recording, .. } = self;
        if !recording.start.is_from_power_on() {
            recording.start.ram = dump::fitted(project, build).map(StartState::Ram);
        }
        project.load_movie(recording)?;
        Ok(recording.begin_lenient(&build.game).map_err(|mistake| mistake.worded(wording))?)
    }
}
