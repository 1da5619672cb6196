//! The row of open scripts, and what the user should know about the one in front.

use crate::ui::command::Command;
use crate::ui::{Shared, theme};
use eframe::egui::{self, Align, Layout, RichText, Ui};

/// How many sprites a note names.
const MOST_NAMED: usize = 3;

/// Gives the tab that was clicked.
pub fn show(ui: &mut Ui, shared: &mut Shared, front: usize) -> Option<usize> {
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for command in [Command::GoTo, Command::Find] {
                if ui.button(command.name()).on_hover_text(command.key_name(ui)).clicked() {
                    shared.commands.push(command);
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center).with_main_wrap(true), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for (index, document) in shared.bench.documents().iter().enumerate() {
                    let (title, mark) = (
                        shared.bench.tab_title(index),
                        if document.is_modified() { " •" } else { "" },
                    );
                    let tab = egui::Button::selectable(index == front, format!("{title}{mark}"));
                    if ui.add(tab).on_hover_text(&document.name).clicked() {
                        clicked = Some(index);
                    }
                    if index == front && index > 0 && theme::cross(ui, "Close this script") {
                        shared.commands.push(Command::Close);
                    }
                }
            });
        });
    });
    notes(ui, shared, front);
    clicked
}

fn notes(ui: &mut Ui, shared: &mut Shared, front: usize) {
    let note =
        |ui: &mut Ui, text: &str| ui.label(RichText::new(text).size(12.5).color(theme::AMBER));
    if shared.bench.documents()[front].has_conflict() {
        ui.horizontal_wrapped(|ui| {
            note(ui, "The file has changed on disk too.");
            if ui.button("Take that version").clicked() {
                shared.commands.push(Command::Revert);
            }
            if ui.button("Keep mine").clicked() {
                shared.bench.keep_text(front);
            }
        });
    }
    if shared.bench.assembly(front).is_none() {
        note(ui, "This file is not used, so nothing in it runs. The Files tab can give it a role.");
    }
    if let Some([vain, last]) = shared.bench.overruled_in(front) {
        ui.horizontal_wrapped(|ui| {
            note(
                ui,
                &format!("A number on line {} does nothing, since it is set again at", vain.line),
            );
            if ui.link(shared.bench.name_of(last)).clicked() {
                shared.go_to(last, None);
            }
        });
    }
    let replaced = shared.bench.replaced_in(front);
    if let Some(&first) = replaced.first() {
        let names = replaced.iter().take(MOST_NAMED).map(|&id| shared.bench.game().sprite_name(id));
        let more = replaced.len().checked_sub(MOST_NAMED).filter(|&more| more > 0);
        let more = more.map(|more| format!(" and {more} more")).unwrap_or_default();
        let text = format!(
            "Edits here do nothing for {}{more}, whose script is in",
            Vec::from_iter(names).join(", ")
        );
        let place = shared.bench.entrypoint(first);
        ui.horizontal_wrapped(|ui| {
            note(ui, &text);
            if let Some(place) =
                place.filter(|&place| ui.link(shared.bench.name_of(place)).clicked())
            {
                shared.go_to(place, None);
            }
        });
    }
}
