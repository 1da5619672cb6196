//! Breakpoints on lines, on fields of RAM and on events.

use crate::model::{Place, bytes_named};
use crate::ui::{Shared, widgets};
use eframe::egui::{self, Key, TextEdit, Ui};
use faxsprite_play::event_names;

/// `typed` is the name of a field that is about to be watched.
pub fn show(typed: &mut String, ui: &mut Ui, shared: &mut Shared) {
    widgets::caption(ui, "On a line");
    ui.horizontal_wrapped(|ui| lines(ui, shared));
    widgets::caption(ui, "When a field changes");
    ui.horizontal_wrapped(|ui| fields(ui, shared, typed));
    widgets::caption(ui, "On an event");
    ui.horizontal_wrapped(|ui| events(ui, shared));
}

fn fields(ui: &mut Ui, shared: &mut Shared, typed: &mut String) {
    let field = TextEdit::singleline(typed).hint_text("hero_health, phase[7], $0431");
    let response = ui.add(field.desired_width(200.0)).accessible_name("Field to watch");
    let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.button("Watch").clicked() || entered {
        let Some(bytes) = shared.change(|_| Ok(bytes_named(typed)?)) else {
            return response.request_focus();
        };
        shared.bench.player.breakpoints.bytes.extend(bytes);
        typed.clear();
    }
    let breakpoints = &mut shared.bench.player.breakpoints;
    for (name, bytes) in breakpoints.watches() {
        if removable(ui, &name) {
            breakpoints.bytes.retain(|address| !bytes.contains(address));
        }
    }
}

fn lines(ui: &mut Ui, shared: &mut Shared) {
    let documents = shared.bench.documents().iter().enumerate();
    let places = Vec::from_iter(documents.flat_map(|(document, it)| {
        it.breakpoints.iter().map(move |&line| Place { document, line })
    }));
    if places.is_empty() {
        ui.weak("Click a line's number in the script, or press F9.");
    }
    for place in places {
        let idle = if shared.bench.is_armed(place) { "" } else { " (no sprite runs it)" };
        if removable(ui, &format!("{}{idle}", shared.bench.name_of(place))) {
            shared.bench.toggle_breakpoint(place);
        }
    }
}

fn events(ui: &mut Ui, shared: &mut Shared) {
    let events = &mut shared.bench.player.breakpoints.events;
    for name in event_names() {
        let is_set = events.contains(name);
        if ui.add(egui::Button::new(name.replace('_', " ")).selected(is_set)).clicked() {
            _ = events.remove(name) || events.insert(name.into());
        }
    }
}

/// A breakpoint as a button that removes it.
fn removable(ui: &mut Ui, name: &str) -> bool {
    ui.add(egui::Button::new(format!("{name} ×")).selected(true)).on_hover_text("Remove").clicked()
}
