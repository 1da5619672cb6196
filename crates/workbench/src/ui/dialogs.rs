//! Questions, progress and the help.

use super::command::Command;
use super::theme;
use eframe::egui::{self, Align2, Color32, Context, Id, Key};
use std::path::Path;

/// Asks for a file's name, where the system has no dialog for that. Gives whether the user has
/// agreed or backed out, once they have.
pub fn name(context: &Context, name: &mut String) -> Option<bool> {
    let modal = theme::modal("name").show(context, |ui| {
        theme::dialog_width(ui, 320.0);
        ui.heading("Save script as");
        let field = egui::TextEdit::singleline(name).desired_width(f32::INFINITY);
        ui.add(field).accessible_name("File name").request_focus();
        let (is_named, entered) =
            (!name.trim().is_empty(), ui.input(|it| it.key_pressed(Key::Enter)));
        ui.horizontal(|ui| {
            let saves = ui.add_enabled(is_named, egui::Button::new("Save")).clicked();
            let cancels = ui.button("Cancel").clicked();
            (saves || entered && is_named || cancels).then_some(!cancels)
        })
        .inner
    });
    modal.inner.or(modal.should_close().then_some(false))
}

/// Says whether the export is to go on.
pub fn progress(context: &Context, path: &Path, done: f32) -> bool {
    let modal = theme::modal("progress").show(context, |ui| {
        theme::dialog_width(ui, 320.0);
        ui.label(format!("Making {}", path.file_name().unwrap_or_default().display()));
        ui.add(egui::ProgressBar::new(done).show_percentage());
        !ui.button("Cancel").clicked()
    });
    // A stray click beside it does not throw the work away.
    modal.inner && !context.input(|input| input.key_pressed(Key::Escape))
}

/// Dims the window while files are dragged over it.
pub fn drop_hint(context: &Context) {
    if context.input(|input| !input.raw.hovered_files.is_empty()) {
        let painter =
            context.layer_painter(egui::LayerId::new(egui::Order::Foreground, Id::unique("drop")));
        let (window, font) = (context.content_rect(), egui::FontId::proportional(22.0));
        painter.rect_filled(window, 0, Color32::from_black_alpha(190));
        let text = "Drop a ROM, patch, script, scene, movie or dump";
        painter.text(window.center(), Align2::CENTER_CENTER, text, font, theme::TEXT);
    }
}

const PLAYING: [(&str, &str); 8] = [
    ("Arrows", "Walk and climb"),
    ("X or Space", "Jump"),
    ("Z", "Attack"),
    ("Up+Z", "Cast the spell"),
    ("Down+Z", "Use the item"),
    ("Enter, C", "Start and Select, on the console"),
    ("Escape", "Leave the editor, to play"),
    ("Gamepad", "Plays the hero at any time"),
];

/// How many of the commands with keys, at their end, are the debugger's.
const RUNNING_KEYS: usize = 10;

const TIPS: [&str; 6] = [
    "Change a number in the script. All that you have played is replayed with it, and a dotted path shows what the sprite did before.",
    "Click a sprite to see its script, to change its health and other numbers, and to step through it alone. Point at a word of the script to have it explained.",
    "Drag sprites, the hero and blocks. With Shift a block is copied. Right-click the picture for more.",
    "Drop a ROM, patch, script, scene, movie or RAM dump on the window. Your files never leave this machine.",
    "With a ROM, F7 goes on from this moment in the whole game, with your edits, sound, dialogue and menus. F7 again brings the moment back to debug.",
    "Undo takes back anything, also after a restart. Your work is kept by itself, and what you leave behind is under File > Earlier work.",
];

/// Says whether the help stays open.
pub fn help(context: &Context) -> bool {
    let table = |ui: &mut egui::Ui, title: &str, rows: Vec<(String, &str)>| {
        theme::caption(ui, title);
        egui::Grid::new(title).min_col_width(90.0).show(ui, |ui| {
            for (key, meaning) in rows {
                ui.colored_label(theme::ACCENT, key);
                ui.label(meaning);
                ui.end_row();
            }
        });
    };
    let modal = theme::modal("help").show(context, |ui| {
        theme::dialog_width(ui, 660.0);
        ui.heading(concat!("faxsprite workbench ", env!("CARGO_PKG_VERSION")));
        egui::ScrollArea::vertical()
            .max_height(ui.content_rect().height() - 120.0)
            .min_scrolled_height(ui.content_rect().height() - 120.0)
            .show(ui, |ui| {
                TIPS.into_iter().for_each(|tip| _ = ui.label(format!("• {tip}")));
                ui.separator();
                let playing = PLAYING.map(|(key, meaning)| (key.into(), meaning)).into();
                let mut commands = Vec::from_iter(
                    Command::with_keys().map(|each| (each.key_name(context), each.name())),
                );
                let running = commands.split_off(commands.len() - RUNNING_KEYS);
                let count = if ui.available_width() < 600.0 { 1 } else { 2 };
                ui.columns(count, |columns| {
                    table(&mut columns[0], "Playing", playing);
                    table(&mut columns[0], "Running", running);
                    table(&mut columns[count - 1], "Editing", commands);
                });
            });
        ui.button("Close").clicked()
    });
    !(modal.inner || modal.should_close())
}
