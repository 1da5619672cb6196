//! The room that is left.

use crate::model;
use crate::ui::{Shared, theme, widgets};
use eframe::egui::{self, Ui};

pub fn show(
    in_game: &mut widgets::Cached<u64, Vec<model::Usage>>,
    ui: &mut Ui,
    shared: &mut Shared,
) {
    let bench = &shared.bench;
    if bench.player.view().session.shows_play() {
        widgets::caption(ui, "On this screen");
        bench.room_on_screen().iter().for_each(|room| row(ui, room));
    }
    widgets::caption(ui, "In the game");
    in_game.get(bench.builds(), || bench.room_in_game()).iter().for_each(|room| row(ui, room));
}

fn row(ui: &mut Ui, &model::Usage { name, used, size }: &model::Usage) {
    let (rest, colour) = match size.checked_sub(used) {
        Some(0) => ("full".into(), theme::AMBER),
        Some(left) => (format!("{left} left"), theme::ACCENT),
        None => (format!("{} too many", used - size), theme::RED),
    };
    ui.label(format!("{name}: {used} used, {rest}"));
    let bar = egui::ProgressBar::new(used as f32 / size.max(1) as f32);
    ui.add(bar.desired_height(4.0).fill(colour));
}
