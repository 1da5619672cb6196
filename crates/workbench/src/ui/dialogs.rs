//! Messages, questions and the help.

use super::command::Command;
use super::theme;
use anyhow::Result;
use eframe::egui::{self, Align2, Color32, Context, Id, RichText, vec2};
use std::path::Path;

/// Seconds that good news stays. Errors and warnings stay until they are closed.
const NEWS_TIME: f64 = 4.0;
const MOST_MESSAGES: usize = 3;

struct Message {
    text: String,
    colour: Color32,
    /// When it was first shown.
    since: Option<f64>,
}

#[derive(Default)]
pub struct Messages(Vec<Message>);

impl Messages {
    /// Shows the error, if it is one.
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error(format!("{error:#}"))).ok()
    }

    pub fn error(&mut self, text: String) {
        self.add(text, theme::RED);
    }

    pub fn warn(&mut self, text: String) {
        self.add(text, theme::AMBER);
    }

    pub fn tell(&mut self, text: String) {
        self.add(text, theme::GREEN);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn latest(&self) -> Option<&str> {
        self.0.last().map(|message| message.text.as_str())
    }

    fn add(&mut self, text: String, colour: Color32) {
        self.0.retain(|message| message.text != text);
        self.0.drain(..self.0.len().saturating_sub(MOST_MESSAGES - 1));
        self.0.push(Message { text, colour, since: None });
    }

    pub fn show(&mut self, context: &Context) {
        let now = context.input(|input| input.time);
        self.0.retain_mut(|message| {
            message.colour != theme::GREEN || now - *message.since.get_or_insert(now) < NEWS_TIME
        });
        if self.0.is_empty() {
            return;
        }
        context.request_repaint_after_secs(0.5);
        let area = egui::Area::new(Id::unique("messages")).order(egui::Order::Tooltip);
        area.anchor(Align2::RIGHT_BOTTOM, vec2(-12.0, -42.0)).show(context, |ui| {
            let mut index = 0;
            self.0.retain(|message| {
                index += 1;
                ui.push_id(index, |ui| card(ui, message)).inner
            });
        });
    }
}

/// Says whether the message stays.
fn card(ui: &mut egui::Ui, message: &Message) -> bool {
    // A report with source lines needs its columns.
    let is_report = message.text.contains('\n');
    let frame = egui::Frame::popup(ui.style()).stroke((1.0, message.colour)).inner_margin(9);
    let contents = |ui: &mut egui::Ui| {
        ui.vertical(|ui| {
            ui.set_width(540.0_f32.min(ui.content_rect().width() - 90.0));
            let text = RichText::new(&message.text);
            let text = if is_report { text.font(theme::SMALL_CODE) } else { text };
            let area = egui::ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0);
            area.show(ui, |ui| ui.add(egui::Label::new(text).wrap().selectable(true)));
        });
        !ui.button("×").accessible_name("Close the message").clicked()
    };
    frame.show(ui, |ui| ui.horizontal_top(contents).inner).inner
}

#[derive(Clone, Copy)]
pub enum Answer {
    Save,
    Discard,
    Cancel,
}

pub fn unsaved(context: &Context, titles: &str) -> Option<Answer> {
    let modal = theme::modal("unsaved").show(context, |ui| {
        ui.set_width(380.0);
        ui.heading("Unsaved edits");
        ui.label(format!("This replaces {titles}, where you have made edits that are not saved."));
        ui.add_space(6.0);
        let answers = [
            ("Save first", Answer::Save),
            ("Discard them", Answer::Discard),
            ("Cancel", Answer::Cancel),
        ];
        ui.horizontal(|ui| {
            answers.map(|(name, answer)| ui.button(name).clicked().then_some(answer))
        })
        .inner
    });
    let closed = modal.should_close().then_some(Answer::Cancel);
    modal.inner.into_iter().flatten().next().or(closed)
}

/// Says whether the export is to go on.
pub fn progress(context: &Context, path: &Path, done: f32) -> bool {
    let modal = theme::modal("progress").show(context, |ui| {
        ui.set_width(320.0);
        ui.label(format!("Making {}", path.file_name().unwrap_or_default().display()));
        ui.add(egui::ProgressBar::new(done).show_percentage());
        !ui.button("Cancel").clicked()
    });
    modal.inner
}

/// Dims the window while files are dragged over it.
pub fn drop_hint(context: &Context) {
    if context.input(|input| !input.raw.hovered_files.is_empty()) {
        let painter =
            context.layer_painter(egui::LayerId::new(egui::Order::Foreground, Id::unique("drop")));
        let (window, font) = (context.content_rect(), egui::FontId::proportional(22.0));
        painter.rect_filled(window, 0, Color32::from_black_alpha(190));
        let text = "Drop a ROM, patch, script, scene or RAM dump";
        painter.text(window.center(), Align2::CENTER_CENTER, text, font, theme::TEXT);
    }
}

const PLAYING: [(&str, &str); 6] = [
    ("Arrows", "Walk and climb"),
    ("X or Space", "Jump"),
    ("Z", "Attack"),
    ("Up+Z", "Cast the spell"),
    ("Down+Z", "Use the item"),
    ("Escape", "Leave the editor, to play"),
];

const TIPS: [&str; 5] = [
    "Change a number in the script. All that you have played is replayed with it, and a dotted path shows what the sprite did before.",
    "Click a sprite to see its script and to step through it alone. Point at a word of the script to have it explained.",
    "Drag sprites, the hero and blocks. With Shift a block is copied. Right-click the picture for more.",
    "Drop a ROM, patch, script, scene or RAM dump on the window. Your files never leave this machine.",
    "Your work is kept by itself, and is here again next time.",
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
        ui.set_width(660.0);
        ui.heading(concat!("faxsprite workbench ", env!("CARGO_PKG_VERSION")));
        TIPS.into_iter().for_each(|tip| _ = ui.label(format!("• {tip}")));
        ui.separator();
        ui.columns_const(|[left, right]| {
            table(left, "Playing", PLAYING.map(|(key, meaning)| (key.into(), meaning)).into());
            table(
                right,
                "Commands",
                Command::with_keys().map(|each| (each.key_name(context), each.name())).collect(),
            );
        });
        ui.button("Close").clicked()
    });
    !(modal.inner || modal.should_close())
}
