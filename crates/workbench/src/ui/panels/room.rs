//! The room that is left.

use super::{Panel, scrolled};
use crate::model;
use crate::ui::{Shared, theme};
use eframe::egui::{self, Ui};

#[derive(Default)]
pub struct Room {
    in_game: Vec<model::Room>,
    builds: u64,
}

impl Panel for Room {
    fn title(&self) -> &'static str {
        "Room"
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let bench = &shared.bench;
        if std::mem::replace(&mut self.builds, bench.builds()) != self.builds {
            self.in_game = bench.room_in_game();
        }
        scrolled(ui, |ui| {
            if bench.player.view().session.shows_play() {
                theme::caption(ui, "On this screen");
                bench.room_on_screen().iter().for_each(|room| row(ui, room));
            }
            theme::caption(ui, "In the game");
            self.in_game.iter().for_each(|room| row(ui, room));
        });
    }
}

fn row(ui: &mut Ui, &model::Room { name, used, size }: &model::Room) {
    let (rest, colour) = match size.checked_sub(used) {
        Some(0) => ("full".into(), theme::AMBER),
        Some(left) => (format!("{left} left"), theme::ACCENT),
        None => (format!("{} too many", used - size), theme::RED),
    };
    ui.label(format!("{name}: {used} used, {rest}"));
    let bar = egui::ProgressBar::new(used as f32 / size.max(1) as f32);
    ui.add(bar.desired_height(4.0).fill(colour));
}
