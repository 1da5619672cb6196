//! One turn of the window: input, then the game, then the panels.

use super::box_undo::BoxUndo;
use super::command::Command;
use super::editor::line_of;
use super::files::{self, Files};
use super::keys::{HeroKeys, InOrder, Owner};
use super::layout::Panes;
use super::sound::Sound;
use super::{Reveal, RevealMode, Shared, dialogs, earlier, fields, picker, status, theme, touch};
use crate::host::Host;
use crate::model::{self, Budget, Place, Undone, Workbench};
use anyhow::Result;
use eframe::egui::{self, FocusDirection, Ui};
use faxsprite_engine::Buttons;
use std::time::Duration;

/// After a longer stall, the game does not try to catch up.
const LONGEST_TURN: f32 = 0.1;
/// The part of each turn that may go into playing frames.
const WORK_TIME: Duration = Duration::from_millis(10);
/// The minimum while the user waits for a seek, or while sound plays.
const URGENT_WORK_TIME: Duration = Duration::from_millis(40);
/// The part of each turn that may go into finding lag, from so many seconds after an edit.
const LAG_TIME: Duration = Duration::from_millis(4);
const CALM: f64 = 1.5;

pub struct App {
    shared: Shared,
    window: Window,
}

#[derive(Default)]
struct Window {
    files: Files,
    panes: Panes,
    keys: HeroKeys,
    box_undo: BoxUndo,
    sound: Sound,
    /// The part of a frame that has passed and is not yet played.
    due: f32,
    /// The buttons that were held or tapped since the last frame was played.
    held: Buttons,
    /// The frame and step at which the game was last seen to be stopped.
    stop: Option<(u32, Option<usize>)>,
    /// How many changes the work had had when the user last ran or stepped the game.
    run_at: u64,
}

impl App {
    /// Goes on with the work that the host has kept, or else opens the starter pack.
    pub fn new(context: &egui::Context, mut host: Box<dyn Host>) -> App {
        theme::install(context);
        context.add_plugin(InOrder::default());
        if host.has_fingers() {
            touch::expect_finger(context);
        }
        let bench = Workbench::restore(host.store());
        let settings = model::settings(host.store()).unwrap_or_default();
        let (owner, commands, reveal, wanted_tab, dialog, messages) = Default::default();
        let mut shared =
            Shared { bench, host, settings, owner, commands, reveal, wanted_tab, dialog, messages };
        shared.reveal_main_sprite();
        App { shared, window: Window::default() }
    }

    pub fn bench(&self) -> &Workbench {
        &self.shared.bench
    }

    /// Keeps the unsaved work now. That also happens by itself, every second or few.
    pub fn persist(&mut self) {
        self.window.files.persist(&mut self.shared);
    }

    /// Runs and draws one turn.
    pub fn show(&mut self, ui: &mut Ui) {
        self.window.turn(ui, &mut self.shared);
    }
}

impl Window {
    fn turn(&mut self, ui: &mut Ui, shared: &mut Shared) {
        shared.bench.now = ui.input(|input| input.time);
        let has_dialog = shared.dialog.is_some();
        shared.owner = match Owner::of(ui, self.panes.editor.field_id(), has_dialog) {
            Owner::Hero
                if shared.reveal.as_ref().is_some_and(|it| it.mode == RevealMode::Focus) =>
            {
                Owner::Editor
            }
            owner => owner,
        };
        let mut held = self.keys.held(ui, shared.owner);
        let touched = self.panes.pad.held(ui);
        if !has_dialog {
            let (editor, changes) = (self.panes.editor.field_id(), shared.bench.changes());
            shared.commands.extend(self.box_undo.commands(ui, editor, changes));
            held |= shared.host.gamepad() | touched;
        }
        // Saving or running is to include a number that is still in its field. That takes a turn.
        let needs_number =
            |it: &Command| ![Command::Undo, Command::Redo, Command::MoveKeys].contains(it);
        let is_typing = fields::has_keys(ui);
        let waits = is_typing && shared.commands.iter().any(needs_number);
        if waits {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        for command in if waits { Vec::new() } else { std::mem::take(&mut shared.commands) } {
            let result = self.execute(ui, shared, command, held);
            shared.messages.check(result);
            // The next command of this turn starts from where this one leads.
            shared.bench.player.work(&mut Budget::of(WORK_TIME));
        }
        self.files.turn(ui, shared);
        shared.show_notes();
        // The game waits while the user chooses or types, so that the choice is for what they saw.
        let is_choosing = has_dialog || is_typing || egui::Popup::is_any_open(ui);
        self.play(ui, shared, held, is_choosing || self.panes.stage.pointer.is_pressed());

        let unkept = self.files.warning(shared);
        if let Some(words) = &unkept {
            egui::Panel::top("unkept")
                .resizable(false)
                .show(ui, |ui| ui.colored_label(theme::AMBER, words));
        }
        self.panes.show(ui, shared);
        shared.dialog = shared.dialog.take().and_then(|dialog| dialog.show(ui, shared));
        dialogs::drop_hint(ui);
        touch::cover_all_but_menus(ui);
        shared.show_notes();
        shared.messages.age(ui, &shared.bench);

        let summary = status::summary(shared, unkept);
        shared.host.announce(&summary);
        let has_moved = shared.owner != Owner::of(ui, self.panes.editor.field_id(), has_dialog);
        let is_asked = !shared.commands.is_empty() || shared.wanted_tab.is_some();
        let player = &shared.bench.player;
        if has_moved
            || is_asked
            || player.is_stale()
            || player.is_running() && shared.dialog.is_none()
        {
            ui.request_repaint();
        }
    }

    fn execute(
        &mut self,
        ui: &Ui,
        shared: &mut Shared,
        command: Command,
        held: Buttons,
    ) -> Result<()> {
        use Command::*;
        let editor = &mut self.panes.editor;
        let (place, bench) = (editor.place(shared), &mut shared.bench);
        match command {
            Open => shared.host.choose_files(),
            Save | SaveAs => files::save(shared, place.document, command == SaveAs)?,
            Revert => bench.revert(place.document)?,
            Close | OwnScripts => {
                let script = &bench.documents()[if command == Close { place.document } else { 0 }];
                let file = bench.files().into_iter().find(|file| file.name == script.name);
                file.map_or(Ok(()), |file| bench.close(&file))?;
            }
            StarterPack => {
                shared.messages.clear();
                bench.open_starter()?;
                shared.reveal_main_sprite();
            }
            EarlierWork => {
                self.files.persist(shared);
                shared.dialog = Some(earlier::dialog());
            }
            Undo => bench.undo().map(|step| shared.announce("Undone", "undo", step))?,
            Redo => bench.redo().map(|step| shared.announce("Redone", "redo", step))?,
            Find | Replace | FindNext | FindPrevious | GoTo | ToggleComment => {
                editor.execute(command, shared)?
            }
            MoveKeys if shared.owner == Owner::Hero => editor.take_keys(shared),
            MoveKeys => ui.memory_mut(|memory| {
                memory.stop_text_input();
                if shared.owner == Owner::Editor {
                    memory.move_focus(FocusDirection::Next);
                }
            }),
            Export(export) => files::export(shared, export)?,
            PickScreen => shared.dialog = Some(picker::screens()),
            AddSprite => shared.dialog = Some(picker::sprites(None)),
            RunOrPause => bench.player.run_or_pause(),
            StepFrame => bench.step_frame(held),
            StepFrameBack => bench.player.step_frame_back(),
            StepOpcode => bench.step_opcode(held),
            StepOpcodeBack => bench.player.step_opcode_back(),
            SwitchEngine | SwitchOn => {
                let had_original = bench.has_original();
                (if command == SwitchOn { bench.switch_on() } else { bench.switch_engine() })?;
                shared.messages.clear();
                if shared.bench.has_original() && !had_original {
                    let note =
                        "A new recording goes on from here. The Run menu goes back to the first.";
                    shared.messages.inform(note.into());
                }
                ui.memory_mut(|memory| memory.stop_text_input());
                if !shared.bench.player.is_on_console() {
                    shared.offer_script_of(None);
                }
            }
            FirstRecording => bench.return_to_original().map(|()| shared.messages.clear())?,
            Rewind => bench.player.seek(0),
            Cut => bench.cut(bench.player.frame()),
            ClearRecording => bench.cut(0),
            ToggleBreakpoint => bench.toggle_breakpoint(place),
            Help => shared.dialog = Some(dialogs::help()),
        }
        if matches!(command, RunOrPause | StepFrame | StepOpcode | StepOpcodeBack) {
            self.run_at = shared.bench.changes();
        }
        Ok(())
    }

    fn play(&mut self, ui: &Ui, shared: &mut Shared, held: Buttons, waits: bool) {
        self.sound.prepare(shared);
        let player = &shared.bench.player;
        // What is only worked out ahead can wait.
        let is_urgent = player.is_stale()
            || player.sound.rate.is_some() && player.is_running()
            || player.is_incomplete() && shared.owner != Owner::Editor;
        // Where drawing is slow, a seek still gets most of each turn.
        let share = Duration::from_secs_f32(ui.input(|input| input.stable_dt).min(0.4) * 0.8);
        let budget =
            &mut Budget::of(if is_urgent { share.max(URGENT_WORK_TIME) } else { WORK_TIME });
        let rate = player.view().session.frames_a_second() as f32;
        if shared.bench.player.is_running() && !waits {
            let time = ui.input(|input| input.stable_dt).min(LONGEST_TURN);
            self.due += time * rate * shared.settings.speed;
            self.held |= held;
            if self.due >= 1.0 {
                shared.bench.play(self.due as u32, std::mem::take(&mut self.held), budget);
                self.due = self.due.fract();
            }
        } else {
            self.held = Buttons::NONE;
        }
        // Starting a console to find lag takes a moment, which must not come between two keys.
        let is_calm = shared.bench.now - shared.bench.changed_at > CALM;
        let player = &mut shared.bench.player;
        if !is_calm {
            ui.request_repaint_after_secs(CALM as f32);
        }
        if !player.work(budget) || is_calm && !player.find_lag(&mut Budget::of(LAG_TIME)) {
            ui.request_repaint();
        }

        let (frame, step) = (player.frame(), player.view().mid_frame.as_ref().map(|it| it.index));
        self.sound.play(shared);
        let line = shared.bench.stopped_line();
        let stop = line.map(|_| (frame, step));
        // Once the user edits, the caret is theirs until they run or step again.
        let is_editing = shared.owner == Owner::Editor && shared.bench.changes() != self.run_at;
        if stop != std::mem::replace(&mut self.stop, stop) && line.is_some() && !is_editing {
            shared.show_line(line);
        }
    }
}

impl Shared {
    fn show_notes(&mut self) {
        self.bench.take_notes().into_iter().for_each(|note| self.messages.warn(note));
    }

    /// Says what was undone or redone, and puts the caret where the text has changed.
    fn announce(&mut self, done: &str, verb: &str, step: Option<Undone>) {
        let Some(Undone { name, text }) = step else {
            return self.messages.inform(format!("There is nothing to {verb}."));
        };
        self.messages.clear();
        self.messages.inform(format!("{done}: {name}"));
        self.reveal = text.map(|(document, bytes)| {
            let line = line_of(self.bench.documents()[document].text(), bytes.end);
            let (place, caret) = (Place { document, line }, bytes.end..bytes.end);
            Reveal { place, bytes: Some(caret), mode: RevealMode::Show }
        });
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }

    /// Called when the window closes or the page is left.
    fn save(&mut self, _storage: &mut dyn eframe::Storage) {
        self.persist();
    }

    /// Carets and scroll positions would outlive the texts that they belong to.
    fn persist_egui_memory(&self) -> bool {
        false
    }
}
