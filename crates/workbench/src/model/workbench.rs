//! The project, its build and its player, kept in step.

use super::build::{Build, Place, Problem, SourceMap, relocate};
use super::debugger::Inside;
use super::document::{Document, SCRIPT_LIMIT};
use super::open::Plan;
use super::player::Player;
use super::project::Project;
use super::recording::Recording;
use super::{Disk, File, sprite_size};
use anyhow::{Context, Result, ensure};
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Slot, Step, screen};
use faxsprite_play::Dump;
use faxsprite_play::{
    Change, Game, HeroSetup, ScreenId, SpriteSetup, SpriteView, Stop, standing_places,
};
use faxsprite_script::{Assembly, FileId};
use std::path::PathBuf;

/// Edits closer together than this many seconds are one change, with one earlier path.
const PAUSE_BETWEEN_CHANGES: f64 = 2.0;

pub struct Workbench {
    pub player: Player,
    pub(super) project: Project,
    pub(super) base: Game,
    pub(super) build: Build,
    map: SourceMap,
    /// When an edit last changed the game's bytes.
    changed_at: f64,
}

impl Workbench {
    /// The starter pack, running.
    pub fn new(disk: &dyn Disk) -> Workbench {
        Workbench::from_plan(
            Plan::of(Project::starter(), None).expect("the starter pack loads"),
            disk,
        )
    }

    pub(super) fn from_plan(mut plan: Plan, disk: &dyn Disk) -> Workbench {
        let build = Build::new(&mut plan.project, &plan.base, disk);
        let start = plan.project.scene.start(&build.game).unwrap_or(plan.start);
        let player = Player::new(start, plan.recording.unwrap_or_default());
        let (project, base, map) = (plan.project, plan.base, SourceMap::default());
        let mut bench =
            Workbench { player, project, base, build, map, changed_at: f64::NEG_INFINITY };
        bench.map_source();
        bench
    }

    /// Loads files, and changes nothing until the result is given to [`commit`](Self::commit).
    pub fn prepare(&self, files: &[File], disk: &dyn Disk) -> Result<Plan> {
        Plan::opening(&self.project, files, disk)
    }

    /// As [`prepare`](Self::prepare), for the starter pack as it comes. The ROM stays at hand.
    pub fn prepare_starter(&self) -> Result<Plan> {
        let (rom, mut binaries) = (self.project.rom.clone(), self.project.binaries.clone());
        binaries.retain(|name, _| Some(name) == rom.as_ref());
        Plan::of(Project { rom, binaries, ..Project::starter() }, Some(Recording::default()))
    }

    /// As [`prepare`](Self::prepare), for closing a script of the user's.
    pub fn prepare_closing(&self, document: usize) -> Result<Plan> {
        ensure!(document > 0, "the game's own scripts stay open; Revert takes your edits out");
        let mut project = self.project.clone();
        project.documents.remove(document);
        project.layers -= usize::from(document < project.layers);
        Ok(Plan { warnings: Vec::new(), ..Plan::of(project, None)? })
    }

    /// The documents whose unsaved edits the plan would drop.
    pub fn lost_by(&self, plan: &Plan) -> Vec<usize> {
        let is_kept = |document: &Document| {
            plan.project.documents.iter().any(|new| new.text() == document.text())
        };
        let documents = self.documents().iter().enumerate();
        documents
            .filter(|(_, document)| document.is_modified() && !is_kept(document))
            .map(|(index, _)| index)
            .collect()
    }

    pub fn commit(&mut self, plan: Plan, disk: &dyn Disk) {
        (self.project, self.base) = (plan.project, plan.base);
        self.build = Build::new(&mut self.project, &self.base, disk);
        self.changed_at = f64::NEG_INFINITY;
        match plan.recording {
            Some(recording) => {
                self.player.load(
                    self.project.scene.start(&self.build.game).unwrap_or(plan.start),
                    recording,
                );
                self.player.set_running(true);
            }
            None => self.replay(true),
        }
        self.map_source();
    }

    /// What is being played, such as `Faxanadu.nes + hard.ips`.
    pub fn title(&self) -> String {
        self.project.title()
    }

    /// Why the game runs on the 6502 engine, if it does.
    pub fn why_6502(&self) -> Option<String> {
        (!super::is_native(&self.base)).then(|| match self.base.edited_routines() {
            [] => "The scene asks for the ROM's own code.".into(),
            routines => format!(
                "This ROM's code is edited, so that code runs. It differs in: {}.",
                routines.join(", ")
            ),
        })
    }

    /// The game that is running: that of the last build without errors.
    pub fn game(&self) -> &Game {
        self.player.run().start().game()
    }

    /// The files that no export may replace.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.project.inputs().map(PathBuf::from).filter(|path| path.is_absolute()).collect()
    }

    pub fn documents(&self) -> &[Document] {
        &self.project.documents
    }

    /// The document that is laid over all the others.
    pub fn top_document(&self) -> usize {
        self.project.layers - 1
    }

    /// Takes an edit made at `now` seconds, and replays the recording if it has no errors.
    pub fn set_text(
        &mut self,
        document: usize,
        text: &str,
        now: f64,
        disk: &dyn Disk,
    ) -> Result<()> {
        ensure!(
            text.len() <= SCRIPT_LIMIT,
            "the editor holds scripts of up to {SCRIPT_LIMIT} bytes"
        );
        self.project.documents[document].set_text(text);
        self.rebuild(now, disk);
        Ok(())
    }

    /// Goes back to the text that was opened or last saved.
    pub fn revert(&mut self, document: usize, now: f64, disk: &dyn Disk) {
        let document = &mut self.project.documents[document];
        let saved = document.saved_text().to_owned();
        document.set_text(&saved);
        document.mark_saved();
        self.rebuild(now, disk);
    }

    /// Settles a conflict with the file on disk in favour of the editor's text.
    pub fn keep_text(&mut self, document: usize) {
        self.project.documents[document].keep_text();
    }

    /// Notes that a document has been written to a file of this name.
    pub fn mark_saved(&mut self, index: usize, name: Option<String>, now: f64, disk: &dyn Disk) {
        let document = &mut self.project.documents[index];
        document.mark_saved();
        // An include goes by the name that includes it.
        if let Some(name) =
            name.filter(|name| *name != document.name && index < self.project.layers)
        {
            document.name = name;
        }
        self.rebuild(now, disk);
    }

    pub fn allows_hazards(&self) -> bool {
        self.project.allow_hazards
    }

    pub fn allow_hazards(&mut self, allowed: bool, now: f64, disk: &dyn Disk) {
        self.project.allow_hazards = allowed;
        self.rebuild(now, disk);
    }

    pub fn problems(&self) -> &[Problem] {
        &self.build.problems
    }

    /// What the assembler knows about a document's present text.
    pub fn assembly(&self, document: usize) -> Option<(&Assembly, FileId)> {
        self.build.find(&self.project, document)
    }

    pub fn free_bytes(&self) -> Option<usize> {
        let free = self.build.assemblies.last()?.program.as_ref()?.free;
        Some(free.region_1 + free.region_2)
    }

    pub fn toggle_breakpoint(&mut self, place: Place) {
        // On a comment or a label it moves down to the instruction that would meet it.
        let lines = self.map.instructions(self.game()).map(|(_, at)| at);
        let instruction = lines.filter(|at| at.document == place.document && *at >= place).min();
        let breakpoints = &mut self.project.documents[place.document].breakpoints;
        if !breakpoints.remove(&place.line) {
            let line = instruction.unwrap_or(place).line;
            _ = breakpoints.remove(&line) || breakpoints.insert(line);
        }
        self.map_source();
    }

    /// The line that a sprite is busy with. For the one being stepped, it is the next opcode's.
    pub fn current_line(&self, sprite: &SpriteView<'_>) -> Option<Place> {
        let (view, game) = (self.player.view(), self.game());
        let is_stopped = view.stopped_slot() == Some(sprite.slot);
        let line = match (&view.inside, view.session.status()) {
            (Some(Inside { step, opcode: Some(address), ram, .. }), _) if is_stopped => {
                let mut sprite = *sprite;
                sprite.script = *address;
                let goes_on =
                    matches!(step, Step::Behaviour { .. }) && ram.is(STARTED.of(sprite.slot));
                if goes_on { game.current_line(&sprite) } else { game.source_line(*address) }
            }
            (_, Err(Stop::Fault(fault))) if is_stopped => game.fault_line(&fault),
            _ => game.current_line(sprite),
        };
        self.map.place(line?)
    }

    /// The line at which the game has stopped inside a frame, or at a fault.
    pub fn stopped_line(&self) -> Option<Place> {
        let view = self.player.view();
        self.current_line(&SpriteView::of(view.ram(), self.game().data(), view.stopped_slot()?)?)
    }

    /// The first line of a kind of sprite's script.
    pub fn entrypoint(&self, id: u8) -> Option<Place> {
        self.map
            .place(self.game().source_line(self.game().data().tables.word(SCRIPT_POINTERS, id))?)
    }

    /// Starts a new recording on a screen. The hero keeps his gear.
    pub fn pick_screen(&mut self, screen: ScreenId) -> Result<()> {
        let (ram, mut project) = (self.player.view().ram(), self.project.clone());
        project.clear_scene();
        project.scene.recording.start.screen = Some(screen.to_string());
        let within = |byte, count| Some(ram[byte]).filter(|&number| number < count);
        project.scene.recording.start.hero = HeroSetup {
            weapon: within(SELECTED_WEAPON, 4),
            armour: within(ARMOUR, 4),
            shield: within(SHIELD, 4),
            spell: within(SELECTED_SPELL, 5),
            item: within(SELECTED_ITEM, NONE),
            carries: Some(ram[SPECIAL_ITEMS]).filter(|&items| items != 0),
            ..HeroSetup::default()
        };
        self.player.load(project.scene.start(self.game())?, Recording::default());
        self.project = project;
        Ok(())
    }

    /// Forgets all buttons and edits.
    pub fn clear_recording(&mut self) {
        let recording = Recording::take_from(&mut self.project.scene);
        self.player.load(self.player.run().start().clone(), recording);
    }

    /// Adds a sprite with its middle at a place, or else on a floor some way from the hero.
    pub fn add_sprite(&mut self, id: u8, at: Option<(u8, u8)>) -> Result<Slot> {
        const ROOM_TO_ACT: u8 = 96;
        let (ram, game) = (self.player.view().session.ram(), self.game());
        let slot = screen::free_slot(ram)
            .context("all eight slots are taken: right-click a sprite to remove it")?;
        let (width, height) = sprite_size(game.data(), id);
        let (x, y) = match at {
            Some((x, y)) => (x.saturating_sub(width / 2), y.saturating_sub(height / 2)),
            None => {
                let awkwardness = |&(x, y): &(u8, u8)| {
                    (y.abs_diff(ram[HERO_Y]) / 16, x.abs_diff(ram[HERO_X]).abs_diff(ROOM_TO_ACT))
                };
                let (x, y) =
                    standing_places(ram, game.data()).min_by_key(awkwardness).unwrap_or((128, 64));
                (x.min(width.wrapping_neg()), (y + 32).saturating_sub(height))
            }
        };
        let sprite = SpriteSetup::new(game.sprite_name(id), x, y);
        self.player.edit(Change::Spawn(sprite));
        Ok(slot)
    }

    pub(super) fn rebuild(&mut self, now: f64, disk: &dyn Disk) {
        self.build = Build::new(&mut self.project, &self.base, disk);
        if !self.build.has_errors() {
            let is_changed = self.build.game.data().tables != self.game().data().tables;
            self.replay(is_changed && now - self.changed_at > PAUSE_BETWEEN_CHANGES);
            if is_changed {
                self.changed_at = now;
            }
        }
        self.map_source();
    }

    /// Plays the recording again, on the new build.
    fn replay(&mut self, remember: bool) {
        if let Some(Dump::Inline(mut ram)) = self.project.scene.recording.start.ram.clone() {
            relocate(&mut ram, self.game(), &self.build.game, &self.project);
            self.project.scene.recording.start.ram = Some(Dump::Inline(ram));
        }
        // The scene has started on this game's data before, and scripts cannot stop that.
        if let Ok(start) = self.project.scene.start(&self.build.game) {
            self.player.rebuild(start, remember);
        }
    }

    fn map_source(&mut self) {
        self.map = SourceMap::new(self.game(), &self.project);
        let has_breakpoint =
            |place: Place| self.project.documents[place.document].breakpoints.contains(&place.line);
        let marked = self.map.instructions(self.game()).filter(|&(_, place)| has_breakpoint(place));
        self.player.break_addresses = marked.map(|(address, _)| address).collect();
    }
}
