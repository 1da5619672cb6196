//! Errors, warnings and news, in a corner of the window.

use super::theme;
use anyhow::Result;
use eframe::egui::{self, Align2, Color32, Context, Id, RichText, vec2};

/// Seconds that good news stays.
const NEWS_TIME: f64 = 4.0;
/// Errors and warnings stay this long, and then until the user has changed something.
const READING_TIME: f64 = 8.0;
const MOST_MESSAGES: usize = 3;

struct Message {
    text: String,
    colour: Color32,
    /// When it was first shown, and how many changes the work had had by then.
    since: Option<(f64, u64)>,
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
        self.0.retain(|message| message.colour != theme::GREEN);
        self.add(text, theme::GREEN);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|message| message.text.as_str())
    }

    fn add(&mut self, text: String, colour: Color32) {
        self.0.retain(|message| message.text != text);
        self.0.drain(..self.0.len().saturating_sub(MOST_MESSAGES - 1));
        self.0.push(Message { text, colour, since: None });
    }

    pub fn show(&mut self, context: &Context, changes: u64) {
        let now = context.input(|input| input.time);
        self.0.retain_mut(|message| {
            let (since, known) = *message.since.get_or_insert((now, changes));
            match message.colour {
                theme::GREEN => now - since < NEWS_TIME,
                _ => now - since < READING_TIME || known == changes,
            }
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
            ui.set_width(
                if is_report { 540.0_f32 } else { 400.0 }.min(ui.content_rect().width() - 90.0),
            );
            let text = RichText::new(&message.text);
            let text = if is_report { text.font(theme::SMALL_CODE) } else { text };
            let area = egui::ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0);
            area.show(ui, |ui| ui.add(egui::Label::new(text).wrap().selectable(true)));
        });
        !ui.button("×").accessible_name("Close the message").clicked()
    };
    frame.show(ui, |ui| ui.horizontal_top(contents).inner).inner
}
