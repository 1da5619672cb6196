//! The row of open scripts, and what the user should know about the one in front.

use crate::ui::command::Command;
use crate::ui::{Shared, theme, widgets};
use eframe::egui::{Align, Layout, Ui};

/// Gives the tab that was clicked.
pub fn show(ui: &mut Ui, shared: &mut Shared, front: usize) -> Option<usize> {
    let row = |ui: &mut Ui| {
        for command in [Command::GoTo, Command::Find] {
            shared.bind(ui.button(command.name()).on_hover_text(command.key_name(ui)), command);
        }
        let wrapped = Layout::left_to_right(Align::Center).with_main_wrap(true);
        ui.with_layout(wrapped, |ui| tabs(ui, shared, front)).inner
    };
    let clicked = ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row));
    notes(ui, shared, front);
    clicked.inner.inner
}

fn tabs(ui: &mut Ui, shared: &mut Shared, front: usize) -> Option<usize> {
    let mut clicked = None;
    ui.spacing_mut().item_spacing.x = 2.0;
    for (index, document) in shared.bench.documents().iter().enumerate() {
        let mark = if document.is_modified() { " •" } else { "" };
        let title = shared.bench.tab_title(index).to_owned() + mark;
        // Alone on the next row, the cross would seem to be the next tab's.
        if index > 0 && ui.available_size_before_wrap().x < 8.0 * title.len() as f32 + 36.0 {
            ui.end_row();
        }
        let tab = ui.selectable_label(index == front, title);
        clicked = tab.on_hover_text(&document.name).clicked().then_some(index).or(clicked);
        if index == front && index > 0 && widgets::cross(ui, "Close this script") {
            shared.commands.push(Command::Close);
        }
    }
    clicked
}

fn notes(ui: &mut Ui, shared: &mut Shared, front: usize) {
    let note = |ui: &mut Ui, text: &str| ui.label(widgets::note(text, theme::AMBER));
    let document = &shared.bench.documents()[front];
    if document.conflict && document.is_modified() {
        ui.horizontal_wrapped(|ui| {
            note(ui, "The file has changed on disk too.");
            shared.bind(ui.button("Take that version"), Command::Revert);
            if ui.button("Keep mine").clicked() {
                shared.bench.keep_text(front);
            }
        });
    }
    if shared.bench.assembly(front).is_none() {
        note(ui, "This file is not used, so nothing in it runs. The Files tab can give it a role.");
    }
    let overruled = shared.bench.overruled_in(front).map(|[early, last]| {
        (format!("A number on line {} does nothing, since it is set again at", early.line), last)
    });
    let replaced = shared.bench.replaced_in(front);
    let replaced = replaced.split_first().and_then(|(&id, rest)| {
        let more = if rest.is_empty() {
            "".into()
        } else {
            format!("{} scripts here are replaced. ", rest.len() + 1)
        };
        let name = shared.bench.game().sprite_name(id);
        let text = format!("{more}Sprite {id} ({name}) runs the script at");
        Some((text, shared.bench.entrypoint(id)?))
    });
    for (text, place) in overruled.into_iter().chain(replaced) {
        ui.horizontal_wrapped(|ui| (note(ui, &text), shared.link(ui, place)));
    }
}
