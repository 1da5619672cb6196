//! One turn of the window: input, then the game, then the panels.

use super::box_undo::BoxUndo;
use super::command::Command;
use super::files::Files;
use super::keys::{HeroKeys, InOrder, Owner};
use super::layout::Panes;
use super::messages::Messages;
use super::picker::Picker;
use super::sound::Sound;
use super::{Reveal, Shared, dialogs, fields, status, theme};
use crate::host::Host;
use crate::model::{Budget, Place, Role, Undone, Workbench};
use anyhow::Result;
use eframe::egui::{self, FocusDirection, Ui};
use faxsprite_engine::Buttons;
use std::time::Duration;

/// After a longer stall, the game does not try to catch up.
const LONGEST_TURN: f32 = 0.1;
/// The part of each turn that may go into playing frames.
const WORK_TIME: Duration = Duration::from_millis(10);
/// The least while the user waits for a frame, or sound would break.
const URGENT_WORK_TIME: Duration = Duration::from_millis(40);
/// The part of each turn that may go into finding lag, from so many seconds after an edit.
const LAG_TIME: Duration = Duration::from_millis(4);
const CALM: f64 = 1.5;

pub struct App {
    shared: Shared,
    files: Files,
    panes: Panes,
    keys: HeroKeys,
    box_undo: BoxUndo,
    sound: Sound,
    shows_help: bool,
    /// The part of a frame that has passed and is not yet played.
    owed: f32,
    /// The buttons that were held or tapped since the last frame was played.
    held: Buttons,
    /// The frame and step at which the game was last seen to be stopped.
    stop: Option<(u32, Option<usize>)>,
    /// How many changes the work had had when the user last ran or stepped the game.
    run_at: u64,
    /// The last build, and when it was first seen.
    built: (u64, f64),
}

impl App {
    /// Goes on with the work that the host has kept, or else opens the starter pack.
    pub fn new(context: &egui::Context, mut host: Box<dyn Host>) -> App {
        theme::install(context);
        context.add_plugin(InOrder::default());
        let mut files = Files::default();
        let (bench, settings) = files.restore(&mut *host);
        let (commands, reveal, wanted_tab, picker) = Default::default();
        let (owner, messages) = (Owner::Hero, Messages::default());
        let mut shared =
            Shared { bench, host, settings, owner, commands, reveal, wanted_tab, picker, messages };
        shared.reveal_main_sprite();
        App {
            shared,
            files,
            panes: Panes::default(),
            keys: HeroKeys::default(),
            box_undo: BoxUndo::default(),
            sound: Sound::default(),
            shows_help: false,
            owed: 0.0,
            held: Buttons::NONE,
            stop: None,
            run_at: 0,
            built: (0, 0.0),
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
        let shared = &mut self.shared;
        shared.bench.now = ui.input(|input| input.time);
        let has_dialog = shared.picker.is_some()
            || self.shows_help
            || self.files.is_asking()
            || self.panes.editor.is_asking();
        shared.owner = match Owner::of(ui, self.panes.editor.id(), has_dialog) {
            Owner::Hero if shared.reveal.as_ref().is_some_and(|it| it.focus) => Owner::Editor,
            owner => owner,
        };
        let mut held = self.keys.held(ui, shared.owner);
        let touched = self.panes.pad.held(ui);
        if !has_dialog {
            let (editor, changes) = (self.panes.editor.id(), shared.bench.changes());
            shared.commands.extend(self.box_undo.commands(ui, editor, changes));
            held |= shared.host.gamepad() | touched;
        }
        // Saving or running is to include a number that is still in its field. That takes a turn.
        let needs_number =
            |it: &Command| ![Command::Undo, Command::Redo, Command::MoveKeys].contains(it);
        let waits = fields::has_keys(ui) && shared.commands.iter().any(needs_number);
        if waits {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        for command in if waits { Vec::new() } else { std::mem::take(&mut shared.commands) } {
            let result = self.obey(ui, command, held);
            self.shared.check(result);
            // The next command of this turn starts from where this one leads.
            self.shared.bench.player.work(&mut Budget::of(WORK_TIME));
        }
        self.files.turn(ui, &mut self.shared);
        self.shared.show_notes();
        self.play(ui, held, has_dialog || self.panes.stage.is_dragging());

        let shared = &mut self.shared;
        // A dialog would dim the messages.
        self.panes.show(ui, shared, !has_dialog);
        if let Some(mut picker) = shared.picker.take() {
            shared.picker = picker.show(ui, shared).then_some(picker);
        }
        self.shows_help = self.shows_help && dialogs::help(ui);
        self.panes.editor.ask(ui, shared);
        self.files.ask(ui, shared);
        shared.show_notes();
        shared.messages.age(ui, &shared.bench);
        if has_dialog {
            shared.messages.float(ui);
        }

        let summary = status::summary(shared);
        shared.host.announce(&summary);
        let has_moved = shared.owner != Owner::of(ui, self.panes.editor.id(), has_dialog);
        if has_moved
            || !shared.commands.is_empty()
            || shared.wanted_tab.is_some()
            || shared.bench.player.is_stale()
        {
            ui.request_repaint();
        }
    }

    fn obey(&mut self, ui: &Ui, command: Command, held: Buttons) -> Result<()> {
        let (editor, shared) = (&mut self.panes.editor, &mut self.shared);
        let (place, bench) = (editor.place(shared), &mut shared.bench);
        match command {
            Command::Open => shared.host.choose_files(),
            Command::Save | Command::SaveAs => {
                self.files.save(shared, place.document, command == Command::SaveAs)?;
            }
            Command::Revert => bench.revert(place.document)?,
            Command::Close | Command::OwnScripts => {
                let script =
                    Role::Script(if command == Command::Close { place.document } else { 0 });
                bench
                    .files()
                    .iter()
                    .filter(|file| file.role == script)
                    .try_for_each(|it| bench.close(it))?;
            }
            Command::StarterPack => {
                shared.messages.clear();
                bench.open_starter()?;
                shared.reveal_main_sprite();
            }
            Command::EarlierWork => self.files.show_earlier(shared),
            Command::Undo => bench.undo().map(|step| shared.announce("Undone", "undo", step))?,
            Command::Redo => bench.redo().map(|step| shared.announce("Redone", "redo", step))?,
            Command::Find
            | Command::Replace
            | Command::FindNext
            | Command::FindPrevious
            | Command::GoTo
            | Command::ToggleComment => editor.obey(command, shared)?,
            Command::MoveKeys if shared.owner == Owner::Hero => editor.take_keys(shared),
            Command::MoveKeys => ui.memory_mut(|memory| {
                memory.stop_text_input();
                if shared.owner == Owner::Editor {
                    memory.move_focus(FocusDirection::Next);
                }
            }),
            Command::Export(export) => self.files.export(shared, export)?,
            Command::PickScreen => shared.picker = Some(Picker::screens()),
            Command::AddSprite => shared.picker = Some(Picker::sprites(None)),
            Command::RunOrPause => bench.player.run_or_pause(),
            Command::StepFrame => bench.step_frame(held),
            Command::StepFrameBack => bench.player.step_frame_back(),
            Command::StepOpcode => bench.step_opcode(held),
            Command::StepOpcodeBack => bench.player.step_opcode_back(),
            Command::SwitchEngine | Command::SwitchOn => {
                let had_departed = bench.has_departed();
                if command == Command::SwitchOn {
                    bench.switch_on()
                } else {
                    bench.switch_engine()
                }?;
                shared.messages.clear();
                if shared.bench.has_departed() && !had_departed {
                    let key = Command::FirstRecording.key_name(ui);
                    shared.messages.tell(format!(
                        "A new recording goes on from this moment. {key} goes back to the first one."
                    ));
                }
                ui.memory_mut(|memory| memory.stop_text_input());
                if !shared.bench.player.is_on_console() {
                    shared.offer_script_of(shared.bench.main_sprite().map(|(_, id)| id));
                }
            }
            Command::FirstRecording => {
                bench.return_to_departure().map(|()| shared.messages.clear())?
            }
            Command::Rewind => bench.player.seek(0),
            Command::Cut => bench.cut(),
            Command::ClearRecording => bench.clear_recording(),
            Command::ToggleBreakpoint => bench.toggle_breakpoint(place),
            Command::Help => self.shows_help = true,
        }
        if matches!(
            command,
            Command::RunOrPause
                | Command::StepFrame
                | Command::StepOpcode
                | Command::StepOpcodeBack
        ) {
            self.run_at = shared.bench.changes();
        }
        Ok(())
    }

    fn play(&mut self, ui: &Ui, held: Buttons, waits: bool) {
        let shared = &mut self.shared;
        self.sound.prepare(shared);
        let player = &shared.bench.player;
        // What is only worked out ahead can wait.
        let is_urgent = player.is_stale()
            || player.sound_rate.is_some() && player.is_running()
            || player.is_incomplete() && shared.owner != Owner::Editor;
        // Where drawing is slow, a seek still gets most of each turn.
        let share = Duration::from_secs_f32(ui.input(|input| input.stable_dt).min(0.4) * 0.8);
        let budget =
            &mut Budget::of(if is_urgent { share.max(URGENT_WORK_TIME) } else { WORK_TIME });
        let rate = player.view().session.frames_a_second() as f32;
        if shared.bench.player.is_running() && !waits {
            let time = ui.input(|input| input.stable_dt).min(LONGEST_TURN);
            self.owed += time * rate * shared.settings.speed;
            self.held |= held;
            if self.owed >= 1.0 {
                shared.bench.play(self.owed as u32, std::mem::take(&mut self.held), budget);
                self.owed = self.owed.fract();
            }
        } else {
            self.held = Buttons::NONE;
        }
        // Starting a console to find lag takes a moment, which must not come between two keys.
        let (now, builds) = (shared.bench.now, shared.bench.builds());
        self.built = if self.built.0 == builds { self.built } else { (builds, now) };
        let (player, is_calm) = (&mut shared.bench.player, now - self.built.1 > CALM);
        if !is_calm {
            ui.request_repaint_after_secs(CALM as f32);
        }
        if !player.work(budget)
            || is_calm && !player.find_lag(&mut Budget::of(LAG_TIME))
            || player.is_running() && !waits
        {
            ui.request_repaint();
        }

        let (frame, step) = (player.frame(), player.view().inside.as_ref().map(|it| it.index));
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
            return self.messages.tell(format!("There is nothing to {verb}."));
        };
        self.messages.clear();
        self.messages.tell(format!("{done}: {name}"));
        self.reveal = text.map(|(document, bytes)| {
            let line =
                self.bench.documents()[document].text()[..bytes.end].matches('\n').count() + 1;
            Reveal {
                place: Place { document, line },
                bytes: Some(bytes.end..bytes.end),
                focus: false,
            }
        });
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }

    /// Called when the window closes or the page is left.
    fn save(&mut self, _storage: &mut dyn eframe::Storage) {
        self.keep();
    }

    /// Carets and scroll positions would outlive the texts that they belong to.
    fn persist_egui_memory(&self) -> bool {
        false
    }
}
