//! The menus and the buttons along the top.

use super::command::Command;
use super::{Shared, theme, widgets};
use crate::model::Export;
use eframe::egui::{self, Align, Button, Layout, RichText, Ui, vec2};

const ONE_ROW: f32 = 1100.0;
const SPEEDS: [(&str, f32); 5] =
    [("0.1×", 0.1), ("¼×", 0.25), ("½×", 0.5), ("1×", 1.0), ("4×", 4.0)];

/// In a narrow window, its three groups get a row each.
pub fn show(ui: &mut Ui, shared: &mut Shared) {
    type Group = fn(&mut Ui, &mut Shared);
    let rows: &[&[Group]] = match ui.available_width() {
        ONE_ROW.. => &[&[menus, set_up, transport]],
        620.0.. => &[&[menus], &[set_up, transport]],
        _ => &[&[menus], &[set_up], &[transport]],
    };
    for (index, row) in rows.iter().enumerate() {
        ui.horizontal(|ui| {
            row[0](ui, shared);
            for group in &row[1..] {
                ui.separator();
                group(ui, shared);
            }
            if index == 0 {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| game(ui, shared));
            }
        });
    }
}

fn set_up(ui: &mut Ui, shared: &mut Shared) {
    const SHORT_TITLES: f32 = 770.0;
    let (session, is_narrow) =
        (&shared.bench.player.view().session, ui.content_rect().width() < SHORT_TITLES);
    let name = session.game().screen_name(session.screen());
    let title = match session.game().data().screen(session.screen().area, session.screen().number) {
        Some(_) if is_narrow && name.len() > 14 => format!("Screen {}…", session.screen()),
        Some(_) => format!("Screen {name}…"),
        None => "Screen…".into(),
    };
    shared.bind(ui.button(title).on_hover_text(Command::PickScreen.name()), Command::PickScreen);
    shared.bind(ui.button(Command::AddSprite.name()), Command::AddSprite);
    let (title, short, hint) = engine_switch(shared);
    let hint = format!("{hint} ({})", Command::SwitchEngine.key_name(ui));
    let hint = shared.bench.check_console().map_or_else(|why| why.to_string(), |()| hint);
    let button = ui.button(if is_narrow { short } else { title });
    shared.bind(button.on_hover_text(hint), Command::SwitchEngine);
}

/// The long and short names of what F7 would do now, and what that is.
fn engine_switch(shared: &Shared) -> (&'static str, &'static str, &'static str) {
    match shared.bench.player.is_on_console() {
        true => ("Debug this moment", "Debug", "Leaves the console, and pauses at this moment"),
        false => (
            "Play on the console",
            "Console",
            "Goes on from this moment in the whole game, with your edits and with sound",
        ),
    }
}

fn menus(ui: &mut Ui, shared: &mut Shared) {
    use Command::*;
    let menu = |ui: &mut Ui, title, contents: &mut dyn FnMut(&mut Ui)| {
        let button = Button::new(title).frame_when_inactive(false);
        egui::containers::menu::MenuButton::from_button(button).ui(ui, contents);
    };
    menu(ui, "File", &mut |ui| {
        let scripts = [Save, SaveAs, Revert, Close];
        items(ui, shared, &[&[Open, EarlierWork], &scripts, &[OwnScripts, StarterPack]]);
    });
    menu(ui, "Edit", &mut |ui| {
        let finding = [Find, FindNext, FindPrevious, Replace, GoTo];
        items(ui, shared, &[&[Undo, Redo], &finding, &[ToggleComment]]);
    });
    menu(ui, "Export", &mut |ui| exports(ui, shared));
    menu(ui, "Run", &mut |ui| {
        let steps = [RunOrPause, StepFrame, StepFrameBack, StepOpcode, StepOpcodeBack];
        let console = [SwitchEngine, FirstRecording, SwitchOn];
        items(ui, shared, &[&steps, &[ToggleBreakpoint], &[Rewind, Cut, ClearRecording], &console]);
        ui.checkbox(&mut shared.settings.sound, "Sound on the console");
        ui.separator();
        let mut allowed = shared.bench.allows_hazards();
        let why = "Runs a script that would hang or crash the console, up to its fault.";
        if ui.checkbox(&mut allowed, "Allow hazards").on_hover_text(why).changed() {
            shared.bench.allow_hazards(allowed);
        }
    });
    menu(ui, "Help", &mut |ui| items(ui, shared, &[&[Help]]));
    if ui.content_rect().width() < ONE_ROW {
        shared.bind(ui.button("Undo"), Undo);
    }
}

fn items(ui: &mut Ui, shared: &mut Shared, groups: &[&[Command]]) {
    for (index, &group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in group {
            let step = match command {
                Command::Undo => shared.bench.undo_name(),
                Command::Redo => shared.bench.redo_name(),
                Command::FirstRecording => shared.bench.has_original().then_some(""),
                _ => Some(""),
            };
            let name = match command {
                Command::SwitchEngine => engine_switch(shared).0.into(),
                _ => format!("{} {}", command.name(), step.unwrap_or_default()),
            };
            let button = Button::new(name.trim_end()).shortcut_text(command.key_name(ui));
            shared.bind(ui.add_enabled(step.is_some(), button), command);
        }
    }
}

fn exports(ui: &mut Ui, shared: &mut Shared) {
    ui.set_max_width(260.0);
    for (export, name, _, holds) in Export::ALL {
        let obstacle = export.obstacle(&shared.bench);
        let button = ui.add_enabled(obstacle.is_none(), Button::new(name)).on_hover_text(holds);
        let why = obstacle.unwrap_or_default();
        shared.bind(button.on_disabled_hover_text(why), Command::Export(export));
    }
    // Last, so that its length moves no item.
    ui.separator();
    let made_of =
        RichText::new(format!("From {}", shared.bench.export_sources())).color(theme::AMBER);
    ui.vertical(|ui| ui.add(egui::Label::new(made_of).wrap()));
}

fn transport(ui: &mut Ui, shared: &mut Shared) {
    let running = shared.bench.player.is_running();
    let buttons = [
        (Command::Rewind, "◀◀"),
        (Command::StepFrameBack, "◀▮"),
        (Command::RunOrPause, if running { "▮▮" } else { "▶" }),
        (Command::StepFrame, "▮▶"),
    ];
    let hint = |ui: &Ui, command: Command| format!("{} ({})", command.name(), command.key_name(ui));
    for (command, icon) in buttons {
        let is_main = command == Command::RunOrPause;
        let size = vec2(if is_main { 44.0 } else { 30.0 }, 22.0);
        // Only the font for code has these shapes.
        let icon = RichText::new(icon).font(egui::FontId::monospace(15.0));
        let button = Button::new(icon).min_size(size).selected(is_main && !running);
        let response = ui.add(button).accessible_name(command.name());
        shared.bind(response.on_hover_text(hint(ui, command)), command);
    }
    let opcode = ui.button("Step opcode").on_hover_text(hint(ui, Command::StepOpcode));
    shared.bind(opcode, Command::StepOpcode);
    let speed = &mut shared.settings.speed;
    let name = SPEEDS.iter().find(|(_, known)| known == speed).map_or("", |&(name, _)| name);
    ui.spacing_mut().combo_width = 52.0;
    *speed = widgets::choose(ui, "Speed", name, SPEEDS.into()).unwrap_or(*speed);
}

/// What is loaded, and which engine runs it.
fn game(ui: &mut Ui, shared: &Shared) {
    let game = shared.bench.game();
    let (engine, edited) = (game.engine(), game.edited_routines().join(", "));
    let (colour, why) = match engine.name() {
        "console" => (theme::VIOLET, "The whole ROM with your edits, in an emulator.".into()),
        "native" => (theme::GREEN, "The game's code, rebuilt in Rust.".into()),
        _ if edited.is_empty() => (theme::AMBER, "The scene asks for the ROM's own code.".into()),
        _ => (theme::AMBER, format!("Edited code: {edited}")),
    };
    let is_short = ui.available_width() < 100.0 || engine.plays_whole_game();
    let name = format!("{}{}", engine.name(), if is_short { "" } else { " engine" });
    ui.add(egui::Label::new(RichText::new(name).color(colour)).truncate()).on_hover_text(why);
    if ui.available_width() > 40.0 {
        ui.add(egui::Label::new(RichText::new(shared.bench.title()).weak()).truncate());
    }
}
