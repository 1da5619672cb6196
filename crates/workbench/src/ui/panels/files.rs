//! The files that are open.

use crate::model::OpenFile;
use crate::ui::{Shared, widgets};
use eframe::egui::Ui;

pub fn show(ui: &mut Ui, shared: &mut Shared) {
    // A change leaves the rest of the rows out of date.
    let (files, changes) = (shared.bench.files(), shared.bench.changes());
    for file in files {
        if shared.bench.changes() == changes {
            ui.horizontal_wrapped(|ui| row(ui, shared, &file));
        }
    }
}

fn row(ui: &mut Ui, shared: &mut Shared, file: &OpenFile) {
    let is_first = file.name == shared.bench.documents()[0].name;
    let closing = if is_first { ", and take the game's own scripts" } else { "" };
    if widgets::cross(ui, &format!("Close {}{closing}", file.title())) {
        shared.change(|bench| bench.close(file));
    }
    ui.label(file.title()).on_hover_text(&file.name);
    let (name, role) = (format!("Role of {}", file.title()), file.role.to_string());
    let choices = Vec::from_iter(file.choices.iter().map(|it| (it.to_string(), it)));
    if choices.is_empty() {
        ui.weak(role);
    } else if let Some(new) =
        ui.push_id(&file.name, |ui| widgets::choose(ui, &name, &role, choices)).inner
    {
        shared.messages.clear();
        shared.change(|bench| bench.set_role(file, new));
    }
}
