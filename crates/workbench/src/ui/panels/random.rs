//! The random numbers that come next.

use crate::ui::fields::Number;
use crate::ui::{Shared, theme};
use eframe::egui::{self, RichText, Ui};
use faxsprite_engine::Buttons;
use faxsprite_engine::data::tables::RANDOM;
use faxsprite_engine::ram::layout::{HELD, RANDOM_POSITION};
use faxsprite_play::button_names;

const SHOWN: u8 = 16;

pub fn show(ui: &mut Ui, shared: &mut Shared) {
    let view = shared.bench.player.view();
    let (position, held) = (view.ram()[RANDOM_POSITION], Buttons(view.ram()[HELD]));
    let tables = &view.session.game().data().tables;
    let next = Vec::from_iter((0..SHOWN).map(|n| tables.get(RANDOM, position.wrapping_add(n))));

    ui.horizontal_wrapped(|ui| {
        ui.label("Position in the sequence");
        let field = Number::new("Random position", 0..=u8::MAX);
        if let Some(new) = field.show(ui, &mut shared.messages, position) {
            shared.change(|bench| bench.write(RANDOM_POSITION, new as u8));
        }
        ui.weak("Each number is the next byte of a table, XOR the buttons held.");
    });
    let mut rows = vec![Buttons::NONE, Buttons::A, Buttons::B, Buttons::LEFT, Buttons::RIGHT];
    rows.extend(Some(held).filter(|held| !rows.contains(held)));
    egui::ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        egui::Grid::new("numbers").striped(true).min_col_width(28.0).show(ui, |ui| {
            ui.label(RichText::new("Holding").small().weak());
            ui.label(RichText::new("Next").small().weak());
            ui.end_row();
            for buttons in rows {
                let colour = if buttons == held { theme::ACCENT } else { theme::FAINT };
                let name = Some(button_names(buttons)).filter(|name| !name.is_empty());
                ui.colored_label(colour, name.unwrap_or("nothing".into()));
                for byte in &next {
                    let number = format!("${:02X}", byte ^ buttons.0);
                    ui.label(RichText::new(number).monospace().color(colour));
                }
                ui.end_row();
            }
        });
    });
}
