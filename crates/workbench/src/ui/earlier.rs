//! The list of work that was set aside, or that other windows have kept.

use super::theme;
use crate::model::Kept;
use eframe::egui::{self, Context, Ui};
use std::time::Duration;

pub struct Earlier {
    all: Vec<Kept>,
    /// The key of the one that the user is being asked about.
    doomed: Option<String>,
}

/// Each but the first has a key.
pub enum Choice {
    Close,
    Open(String),
    Save(String),
    Delete(String),
}

impl Earlier {
    pub fn new(all: Vec<Kept>) -> Earlier {
        Earlier { all, doomed: None }
    }

    pub fn show(&mut self, context: &Context) -> Option<Choice> {
        let modal = theme::modal("earlier").show(context, |ui| {
            theme::dialog_width(ui, 520.0);
            ui.heading("Earlier work");
            ui.weak(match self.all.is_empty() {
                true => "There is none yet. What you replace or undo comes here, and so does the work of other windows.",
                false => "What you have replaced or undone, and the work of other windows. Opening one keeps the present work here.",
            });
            let (mut choice, height) = (None, ui.content_rect().height() - 200.0);
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for kept in &self.all {
                    ui.separator();
                    choice = row(ui, kept, &mut self.doomed).or(choice.take());
                }
            });
            ui.separator();
            ui.button("Close").clicked().then_some(Choice::Close).or(choice)
        });
        let closes = modal.should_close();
        modal.inner.or(closes.then_some(Choice::Close))
    }
}

fn row(ui: &mut Ui, kept: &Kept, doomed: &mut Option<String>) -> Option<Choice> {
    ui.horizontal_wrapped(|ui| {
        ui.label(&kept.title);
        ui.weak(kept.age.map(ago).unwrap_or_default());
    });
    ui.weak(&kept.detail);
    let key = || kept.key.clone();
    let buttons = |ui: &mut Ui| {
        if *doomed == Some(key()) {
            ui.colored_label(theme::AMBER, "This cannot be undone.");
            let deletes = ui.button("Delete it").clicked();
            doomed.take_if(|_| ui.button("Keep it").clicked());
            return deletes.then(|| Choice::Delete(key()));
        }
        let (opens, saves) = (ui.button("Open").clicked(), ui.button("Save as files").clicked());
        if ui.button("Delete…").clicked() {
            *doomed = Some(key());
        }
        opens.then(|| Choice::Open(key())).or(saves.then(|| Choice::Save(key())))
    };
    ui.horizontal_wrapped(buttons).inner
}

fn ago(age: Duration) -> String {
    let minutes = age.as_secs() as usize / 60;
    match minutes {
        0 => "just now".into(),
        1..60 => theme::count(minutes, "minute") + " ago",
        60..2880 => theme::count(minutes / 60, "hour") + " ago",
        _ => theme::count(minutes / 1440, "day") + " ago",
    }
}
