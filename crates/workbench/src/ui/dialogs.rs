//! The one dialog that can be open, and the help.

use super::command::Command;
use super::{Shared, theme, widgets};
use anyhow::Result;
use eframe::egui::{self, Align2, Color32, Context, Id, Ui};

type Contents = dyn FnMut(&mut Ui, &mut Shared) -> Result<()>;

/// It lies over the dimmed window until its contents close it or fail, or the user backs out.
pub struct Dialog {
    title: String,
    width: f32,
    contents: Box<Contents>,
    /// It is at work, which no stray click beside it throws away.
    pub is_busy: bool,
}

impl Dialog {
    /// It is as wide as asked for, or as the window allows.
    pub fn new(title: &str, width: f32, contents: Box<Contents>) -> Dialog {
        Dialog { title: title.into(), width, contents, is_busy: false }
    }

    /// Gives it back if it stays open.
    pub fn show(mut self, context: &Context, shared: &mut Shared) -> Option<Dialog> {
        let frame = egui::Frame::new().fill(theme::WINDOW).stroke((1.0, theme::LINE));
        let modal = egui::Modal::new(Id::unique(&self.title));
        let modal = modal.frame(frame.corner_radius(8).inner_margin(14));
        let modal = modal.backdrop_color(Color32::from_black_alpha(140)).show(context, |ui| {
            ui.set_width(self.width.min(ui.content_rect().width() - 44.0));
            let title = |ui: &mut Ui| ui.heading(&self.title);
            let close = |ui: &mut Ui| ui.button(if self.is_busy { "Cancel" } else { "Close" });
            let (_, close) = egui::Sides::new().shrink_left().wrap().show(ui, title, close);
            let result = (self.contents)(ui, shared);
            shared.messages.check(result).is_none() || close.clicked()
        });
        let is_stray = self.is_busy && modal.backdrop_response.clicked();
        (!modal.inner && (is_stray || !modal.should_close())).then_some(self)
    }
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
    "Click a sprite to see its script, to change its health and other numbers, and to step through it alone. Point the mouse at a word of the script to have it explained.",
    "Drag sprites, the hero and blocks. With Shift a block is copied. Right-click the picture for more. With a finger, tap a sprite before you drag it, and press long for more.",
    "Drop a ROM, patch, script, scene, movie or RAM dump on the window. Your files never leave this machine.",
    "With a ROM, F7 goes on from this moment in the whole game, with your edits, sound, dialogue and menus. F7 again pauses where that has got to, to debug.",
    "Undo takes back any change to your work, also after a restart. Your work is kept by itself, and what you leave behind is under File > Earlier work.",
];

pub fn help() -> Dialog {
    let contents = |ui: &mut Ui| {
        TIPS.into_iter().for_each(|tip| _ = ui.label(format!("• {tip}")));
        ui.separator();
        let playing = PLAYING.map(|(key, meaning)| (key.into(), meaning)).into();
        let mut commands =
            Vec::from_iter(Command::with_keys().map(|it| (it.key_name(ui), it.name())));
        let running = commands.split_off(commands.len() - RUNNING_KEYS);
        let count = if ui.available_width() < 600.0 { 1 } else { 2 };
        ui.columns(count, |columns| {
            table(&mut columns[0], "Playing", playing);
            table(&mut columns[0], "Running", running);
            table(&mut columns[count - 1], "Editing", commands);
        });
    };
    let scrolled = move |ui: &mut Ui, _: &mut Shared| {
        widgets::up_to(ui.content_rect().height() - 100.0).show(ui, contents);
        Ok(())
    };
    Dialog::new(
        concat!("faxsprite workbench ", env!("CARGO_PKG_VERSION")),
        660.0,
        Box::new(scrolled),
    )
}

fn table(ui: &mut Ui, title: &str, rows: Vec<(String, &str)>) {
    widgets::caption(ui, title);
    egui::Grid::new(title).min_col_width(90.0).show(ui, |ui| {
        for (key, meaning) in rows {
            ui.colored_label(theme::ACCENT, key);
            ui.label(meaning);
            ui.end_row();
        }
    });
}
