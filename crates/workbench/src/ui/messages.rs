//! Errors, warnings and news: under the editor, or under the tabs of a narrow window.

use super::{theme, widgets};
use crate::model::{Refusal, Workbench};
use anyhow::Result;
use eframe::egui::{self, Context, RichText, Ui};

/// Seconds that good news stays.
const INFO_TIME: f64 = 4.0;
const MOST_MESSAGES: usize = 12;
/// The most of a pane's height that they take. The rest of them scrolls.
const DOCK_SHARE: f32 = 0.3;

/// What a message is, which decides its colour and when it goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Info,
    Warning,
    /// It is also removed as soon as a control succeeds.
    Error,
    /// It goes as soon as it no longer holds.
    Refusal(Refusal),
}

struct Message {
    text: String,
    kind: Kind,
    /// When it was first shown, and how many changes the work had had by then.
    since: Option<(f64, u64)>,
}

#[derive(Default)]
pub struct Messages(Vec<Message>);

impl Messages {
    /// Shows the error, if it is one.
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        let kind = |error: &anyhow::Error| error.downcast_ref().copied().map(Kind::Refusal);
        result.map_err(|it| self.add(format!("{it:#}"), kind(&it).unwrap_or(Kind::Error))).ok()
    }

    pub fn warn(&mut self, text: String) {
        self.add(text, Kind::Warning);
    }

    pub fn inform(&mut self, text: String) {
        self.withdraw(Kind::Info);
        self.add(text, Kind::Info);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn withdraw(&mut self, kind: Kind) {
        self.0.retain(|message| message.kind != kind);
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|message| message.text.as_str())
    }

    pub fn add(&mut self, text: String, kind: Kind) {
        self.0.retain(|message| message.text != text);
        self.0.drain(..self.0.len().saturating_sub(MOST_MESSAGES - 1));
        self.0.push(Message { text, kind, since: None });
    }

    /// Drops those that have had their time.
    pub fn age(&mut self, context: &Context, bench: &Workbench) {
        let (now, changes) = (context.input(|input| input.time), bench.changes());
        self.0.retain_mut(|message| {
            let (since, known) = *message.since.get_or_insert_with(|| {
                context.request_repaint();
                (now, changes)
            });
            match message.kind {
                Kind::Refusal(Refusal::Replaying) => bench.player.is_stale(),
                Kind::Refusal(Refusal::RunIsOver) => bench.player.is_over(),
                Kind::Info => now - since < INFO_TIME,
                // They speak of the work as it was, and of what Undo would do then.
                Kind::Warning | Kind::Error => known == changes,
            }
        });
        if !self.0.is_empty() {
            context.request_repaint_after_secs(0.5);
        }
    }

    /// Shows them at the bottom of a pane, where they cover nothing. The latest is on top, and says
    /// how many there are to scroll to.
    pub fn dock(&mut self, ui: &mut Ui) {
        let Some(latest) = self.0.last() else { return };
        let (height, count) = (ui.available_height() * DOCK_SHARE, self.0.len());
        let area = widgets::up_to(height).id_salt(&latest.text);
        let cards = |ui: &mut Ui| {
            let width = ui.available_width() - 46.0;
            for index in (0..count).rev() {
                let head = (count > 1).then(|| format!("({} of {count}) ", count - index));
                if !self.0[index].card(ui, width, &head.unwrap_or_default()) {
                    self.0.remove(index);
                }
            }
        };
        let panel = egui::Panel::bottom("messages").resizable(false).show_separator_line(false);
        panel.frame(egui::Frame::new()).show(ui, |ui| area.show(ui, cards));
    }
}

impl Message {
    /// Says whether it stays.
    fn card(&self, ui: &mut Ui, width: f32, head: &str) -> bool {
        let contents = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.set_width(width);
                let text = RichText::new(format!("{head}{}", self.text));
                // A report with source lines needs its columns.
                let text =
                    if self.text.contains('\n') { text.font(theme::SMALL_CODE) } else { text };
                ui.add(egui::Label::new(text).wrap().selectable(true));
            });
            !ui.button("×").accessible_name("Close the message").clicked()
        };
        let colour = match self.kind {
            Kind::Info => theme::GREEN,
            Kind::Warning => theme::AMBER,
            Kind::Error | Kind::Refusal(_) => theme::RED,
        };
        let framed = |ui: &mut Ui| widgets::card(colour).show(ui, |ui| ui.horizontal_top(contents));
        ui.push_id(&self.text, framed).inner.inner.inner
    }
}
