//! All 2 KiB of RAM, with the names of its fields.

use crate::model::{Export, View, bytes_named};
use crate::ui::command::Command;
use crate::ui::fields::Number;
use crate::ui::{Shared, theme, widgets};
use eframe::egui::{self, Align2, Rect, RichText, Sense, TextEdit, Ui, vec2};
use faxsprite_engine::ram::layout::{FIELDS, Field, HERO_X, Name};
use faxsprite_engine::ram::{Byte, RAM_SIZE};

const CELL: egui::Vec2 = vec2(21.0, 17.0);
const ADDRESS_WIDTH: f32 = 46.0;
const DETAILS_WIDTH: f32 = 176.0;

pub struct Memory {
    chosen: Byte,
    search: String,
    /// Why the search has found nothing.
    mistake: Option<String>,
    /// The bytes in a row: as many as fit.
    columns: u16,
    /// The chosen byte is to be scrolled into view.
    reveal: bool,
}

impl Default for Memory {
    fn default() -> Memory {
        Memory { chosen: HERO_X, search: String::new(), mistake: None, columns: 16, reveal: true }
    }
}

impl Memory {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        egui::Panel::right("byte").exact_size(DETAILS_WIDTH).resizable(false).show(ui, |ui| {
            widgets::filling().show(ui, |ui| self.details(ui, shared));
        });
        let fits =
            |&columns: &u16| ADDRESS_WIDTH + f32::from(columns) * CELL.x < ui.available_width();
        let columns = [16, 8].into_iter().find(fits).unwrap_or(4);
        self.reveal |= std::mem::replace(&mut self.columns, columns) != columns;
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = widgets::filling();
        if std::mem::take(&mut self.reveal) {
            let row = (self.chosen.0 / columns).saturating_sub(2);
            area = area.vertical_scroll_offset(f32::from(row) * CELL.y);
        }
        area.show_rows(ui, CELL.y, RAM_SIZE / usize::from(columns), |ui, rows| {
            rows.for_each(|row| self.row(ui, shared, row as u16 * columns));
        });
    }

    fn row(&mut self, ui: &mut Ui, shared: &Shared, first: u16) {
        let size = vec2(ui.available_width(), CELL.y);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let (player, painter) = (&shared.bench.player, ui.painter());
        let (view, left) = (player.view(), Align2::LEFT_CENTER);
        painter.text(rect.left_center(), left, format!("${first:04X}"), theme::CODE, theme::FAINT);

        let across = |column: u16| vec2(ADDRESS_WIDTH + f32::from(column) * CELL.x, 0.0);
        let cell = |column| Rect::from_min_size(rect.min + across(column), CELL);
        let mut hovered = None;
        for column in 0..self.columns {
            let (byte, cell) = (Byte(first + column), cell(column));
            self.paint_byte(ui, cell, byte, view);
            if player.breakpoints.bytes.contains(&byte.0) {
                painter.hline(cell.shrink(2.0).x_range(), cell.bottom() - 1.0, (2.0, theme::RED));
            }
            if response.hover_pos().is_some_and(|pointer| cell.contains(pointer)) {
                hovered = Some(byte);
            }
        }
        let is_here = |field: &&Field| {
            field.address < first + self.columns && first < field.address + field.len
        };
        let names =
            Vec::from_iter(FIELDS.iter().filter(is_here).map(|field| field.name.to_lowercase()));
        let place = rect.with_min_x(cell(self.columns).left() + 8.0);
        if place.width() > 30.0 {
            widgets::label_in(ui, place, RichText::new(names.join(", ")).small().weak());
        }

        let response = widgets::named(response, &format!("Memory from ${first:04X}"));
        let Some(byte) = hovered else { return };
        let hint = format!("{} = {}", Name(byte), view.ram()[byte]);
        if response.on_hover_text_at_pointer(hint).clicked() {
            (self.chosen, self.mistake) = (byte, None);
        }
    }

    fn paint_byte(&self, ui: &Ui, cell: Rect, byte: Byte, view: &View) {
        let start_of = |byte| Field::containing(byte).map(|field| field.address);
        let (field, value) = (start_of(byte), view.ram()[byte]);
        if byte == self.chosen {
            ui.painter().rect_filled(cell, 3, ui.visuals().selection.bg_fill);
        } else if field.is_some() && field == start_of(self.chosen) {
            ui.painter().rect_filled(cell, 0, theme::RAISED);
        }
        let colour = match field {
            _ if value != view.before[byte] => theme::AMBER,
            Some(_) => theme::TEXT,
            None => theme::FAINT.gamma_multiply(0.6),
        };
        let text = format!("{value:02X}");
        ui.painter().text(cell.center(), Align2::CENTER_CENTER, text, theme::CODE, colour);
    }

    fn details(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let search = TextEdit::singleline(&mut self.search).hint_text("Find a field or $address");
        if ui.add(search).accessible_name("Go to a field").changed() {
            let typed = self.search.trim().to_uppercase();
            let partly = FIELDS.iter().find(|field| field.name.contains(&typed));
            let found = bytes_named(&self.search).map(|bytes| bytes.start);
            self.mistake = None;
            match found.or_else(|mistake| partly.map(|field| field.address).ok_or(mistake)) {
                _ if typed.is_empty() => {}
                Ok(address) => (self.chosen, self.reveal) = (Byte(address), true),
                Err(mistake) => self.mistake = Some(mistake.to_string()),
            }
        }
        // There is no value to edit then, so that none is typed into the byte of the last search.
        if let Some(mistake) = &self.mistake {
            ui.colored_label(theme::RED, mistake);
            return;
        }
        let byte = self.chosen;
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(Name(byte).to_string()).monospace().color(theme::ACCENT));
            ui.label(RichText::new(format!("${:04X}", byte.0)).monospace().weak());
        });
        let meaning =
            Field::containing(byte).map_or("not used by the engine", |field| field.meaning);
        ui.label(RichText::new(meaning).small().weak());

        let value = shared.bench.player.view().ram()[byte];
        ui.horizontal_wrapped(|ui| {
            for (name, is_hex) in [("Value in hex", true), ("Value", false)] {
                let field = Number { is_hex, ..Number::new(name, 0..=u8::MAX) };
                if let Some(new) = field.show(ui, &mut shared.messages, value) {
                    shared.change(|bench| bench.write(byte, new as u8));
                }
            }
            let watched = &mut shared.bench.player.breakpoints.bytes;
            let mut is_watched = watched.contains(&byte.0);
            let hint = "Stops the game when this byte changes.";
            if ui.checkbox(&mut is_watched, "Break").on_hover_text(hint).changed() {
                _ = watched.remove(&byte.0) || watched.insert(byte.0);
            }
        });
        ui.horizontal(|ui| {
            shared.bind(ui.button("Dump…"), Command::Export(Export::Ram));
            shared.bind(ui.button("Load…"), Command::Open);
        });
    }
}
