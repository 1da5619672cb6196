//! One turn of the window: input, then the game, then the panels.

use super::command::{Command, held_buttons};
use super::dialogs::{self, Messages};
use super::editor::Editor;
use super::files::Files;
use super::panels::{self, Panel};
use super::picker::Picker;
use super::stage::{FIELD, Stage};
use super::{Shared, sidebar, status, theme, timeline, toolbar};
use crate::host::Host;
use crate::model::{Budget, Place, Workbench};
use eframe::egui::{self, Frame, Margin, Ui};
use faxsprite_engine::Buttons;
use std::time::Duration;

/// The console's frames in a second.
const FRAME_RATE: f32 = 60.0988;
/// After a longer stall, the game does not try to catch up.
const LONGEST_TURN: f32 = 0.1;
/// The part of each turn that may go into playing frames.
const WORK_TIME: Duration = Duration::from_millis(10);
const SIDEBAR_WIDTH: f32 = 232.0;
const TOOLBAR_HEIGHT: f32 = 34.0;
const TIMELINE_HEIGHT: f32 = 32.0;
/// An editor of 60 columns, and panels that show all eight slots.
const AMPLE_ROOM: egui::Vec2 = egui::vec2(490.0, 204.0);
const LEAST_ROOM: egui::Vec2 = egui::vec2(320.0, 70.0);

pub struct App {
    shared: Shared,
    files: Files,
    editor: Editor,
    stage: Stage,
    panels: Vec<Box<dyn Panel>>,
    shows_help: bool,
    /// The part of a frame that has passed and is not yet played.
    owed: f32,
    /// The buttons that were held or tapped since the last frame was played.
    held: Buttons,
    /// The line at which the game was last seen to be stopped, and the step.
    stop: Option<(Place, Option<usize>)>,
}

impl App {
    /// Goes on with the work that the host has kept, or else opens the starter pack.
    pub fn new(context: &egui::Context, mut host: Box<dyn Host>) -> App {
        theme::install(context);
        let (mut files, mut messages) = (Files::default(), Messages::default());
        let (bench, settings) = files.restore(&mut *host, &mut messages);
        let (commands, reveal, picker) = (Vec::new(), None, None);
        let mut shared =
            Shared { bench, host, settings, now: 0.0, commands, reveal, picker, messages };
        shared.reveal_first_sprite();
        App {
            shared,
            files,
            editor: Editor::default(),
            stage: Stage::default(),
            panels: panels::all(),
            shows_help: false,
            owed: 0.0,
            held: Buttons::NONE,
            stop: None,
        }
    }

    pub fn bench(&self) -> &Workbench {
        &self.shared.bench
    }

    /// Keeps the unsaved work now. That also happens by itself, every second or few.
    pub fn keep(&mut self) {
        self.files.keep(&mut self.shared);
    }

    /// Runs and draws one turn.
    pub fn show(&mut self, ui: &mut Ui) {
        self.shared.now = ui.input(|input| input.time);
        let is_blocked = self.shared.picker.is_some() || self.shows_help || self.files.is_asking();
        if !is_blocked {
            self.shared.commands.extend(ui.input_mut(Command::pressed));
        }
        let has_keys = !is_blocked && !ui.text_edit_focused();
        let held = if has_keys { ui.input(held_buttons) } else { Buttons::NONE };
        for command in std::mem::take(&mut self.shared.commands) {
            self.obey(command, held);
        }
        self.files.turn(ui, &mut self.shared);
        self.play(ui, held, is_blocked || self.stage.is_dragging());

        self.lay_out(ui);
        if let Some(mut picker) = self.shared.picker.take() {
            self.shared.picker = picker.show(ui, &mut self.shared).then_some(picker);
        }
        self.shows_help = self.shows_help && dialogs::help(ui);
        self.files.ask(ui, &mut self.shared);
        self.shared.messages.show(ui);

        let summary = status::summary(&self.shared);
        self.shared.host.announce(&summary);
        if !self.shared.commands.is_empty()
            || self.shared.reveal.is_some()
            || self.shared.bench.player.is_stale()
        {
            ui.request_repaint();
        }
    }

    fn obey(&mut self, command: Command, held: Buttons) {
        let (place, shared) = (self.editor.place(&self.shared), &mut self.shared);
        let player = &mut shared.bench.player;
        match command {
            Command::Open => shared.host.choose_files(),
            Command::Save | Command::SaveAs => {
                _ = self.files.save(shared, place.document, command == Command::SaveAs)
            }
            Command::Revert => shared.bench.revert(place.document, shared.now, &*shared.host),
            Command::StarterPack => {
                let plan = shared.bench.prepare_starter();
                self.files.propose(shared, plan);
            }
            Command::Close => {
                let plan = shared.bench.prepare_closing(place.document);
                self.files.propose(shared, plan);
            }
            Command::Export(export) => self.files.export(shared, export),
            Command::PickScreen => shared.picker = Some(Picker::screens()),
            Command::AddSprite => shared.picker = Some(Picker::sprites(None)),
            Command::RunOrPause => player.set_running(!player.is_running()),
            Command::StepFrame => player.step_frame(held),
            Command::StepFrameBack => player.step_frame_back(),
            Command::StepOpcode => player.step_opcode(held),
            Command::StepOpcodeBack => player.step_opcode_back(),
            Command::Rewind => player.seek(0),
            Command::Cut => player.cut(),
            Command::ClearRecording => shared.bench.clear_recording(),
            Command::ToggleBreakpoint => shared.bench.toggle_breakpoint(place),
            Command::Help => self.shows_help = true,
        }
        // The next command of this turn starts from where this one leads.
        shared.bench.player.work(&mut Budget::of(WORK_TIME));
    }

    fn play(&mut self, ui: &Ui, held: Buttons, waits: bool) {
        let (player, budget) = (&mut self.shared.bench.player, &mut Budget::of(WORK_TIME));
        if player.is_running() && !waits {
            self.owed += ui.input(|input| input.stable_dt).min(LONGEST_TURN)
                * FRAME_RATE
                * self.shared.settings.speed;
            self.held = self.held | held;
            if self.owed >= 1.0 {
                player.play(self.owed as u32, std::mem::take(&mut self.held), budget);
                self.owed = self.owed.fract();
            }
        }
        let is_done = player.work(budget);
        if !is_done || player.is_moving() && !waits {
            ui.request_repaint();
        }

        let step = player.view().inside.as_ref().map(|inside| inside.index);
        let stop = self.shared.bench.stopped_line().map(|place| (place, step));
        if stop != std::mem::replace(&mut self.stop, stop)
            && let Some((place, _)) = stop
        {
            self.shared.reveal = Some(place);
        }
    }

    fn lay_out(&mut self, ui: &mut Ui) {
        let (shared, window) = (&mut self.shared, ui.available_size());
        let frame = |x, y| Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(x, y));
        egui::Panel::top("toolbar")
            .exact_size(TOOLBAR_HEIGHT)
            .frame(frame(8, 0))
            .show(ui, |ui| toolbar::show(ui, shared));
        egui::Panel::bottom("timeline")
            .exact_size(TIMELINE_HEIGHT)
            .frame(frame(8, 0))
            .show(ui, |ui| timeline::show(ui, shared));

        let (editor_width, panels_height) = shares(window, ui.pixels_per_point());
        // A size that the user has dragged lasts until the window's own size changes.
        let size = (window.x as u32, window.y as u32);

        let editor = egui::Panel::left(("editor", size))
            .default_size(editor_width)
            .size_range(200.0..=(window.x - 400.0).max(200.0));
        editor.frame(Frame::new().fill(theme::WELL)).show(ui, |ui| self.editor.show(ui, shared));
        let tabs =
            egui::Panel::bottom(("panels", size)).resizable(true).default_size(panels_height);
        tabs.size_range(60.0..=(window.y - 300.0).max(60.0)).frame(frame(8, 4)).show(ui, |ui| {
            ui.take_available_height();
            panels::show(ui, shared, &mut self.panels);
        });
        let side = egui::Panel::right("sidebar").exact_size(SIDEBAR_WIDTH).resizable(false);
        side.frame(frame(8, 6)).show(ui, |ui| sidebar::show(ui, shared));
        let line =
            egui::Panel::bottom("status").exact_size(status::HEIGHT).show_separator_line(false);
        line.frame(frame(8, 0).fill(theme::WELL)).show(ui, |ui| status::line(ui, shared));
        egui::CentralPanel::no_frame().frame(Frame::new().fill(theme::WELL)).show(ui, |ui| {
            let room = ui.max_rect();
            self.stage.show(ui, shared);
            status::notice(ui, room, shared);
        });
    }
}

/// The editor's width and the panels' height. The picture gets the largest whole scale that leaves
/// those their room, but in a small window they give way until it has twice the console's size.
fn shares(window: egui::Vec2, density: f32) -> (f32, f32) {
    let room = window
        - egui::vec2(SIDEBAR_WIDTH + 10.0, TOOLBAR_HEIGHT + TIMELINE_HEIGHT + status::HEIGHT + 4.0);
    let scale_leaving = |others: egui::Vec2| ((room - others) * density / FIELD).min_elem().floor();
    let scale =
        scale_leaving(LEAST_ROOM).min((2.0 * density).floor()).max(scale_leaving(AMPLE_ROOM));
    let left = room - FIELD * scale.max(1.0) / density;
    (left.x.min(window.x * 0.45), left.y.min(320.0))
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }

    /// Called when the window closes or the page is left.
    fn save(&mut self, _storage: &mut dyn eframe::Storage) {
        self.keep();
    }

    /// The editor's undo history would outlive the text that it belongs to.
    fn persist_egui_memory(&self) -> bool {
        false
    }
}
