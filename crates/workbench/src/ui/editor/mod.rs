//! The script editor.

mod assist;
mod gutter;
mod highlight;
mod problems;

use super::command::Command;
use super::{Shared, theme};
use crate::model::Place;
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{self, Align, Id, Layout, Pos2, Rect, RichText, TextEdit, Ui};
use std::sync::Arc;

#[derive(Default)]
pub struct Editor {
    /// The name of the document in front.
    front: String,
    /// The line that its text cursor is on.
    line: usize,
    highlighter: highlight::Highlighter,
    completer: assist::Completer,
}

/// The laid-out text. It never wraps, so a row is a line.
struct Lines {
    galley: Arc<egui::Galley>,
    origin: Pos2,
    /// What the scroll area shows.
    visible: Rect,
}

impl Lines {
    /// The whole width of a line, counted from 1.
    fn rect(&self, line: usize) -> Option<Rect> {
        let row =
            self.galley.rows.get(line.checked_sub(1)?)?.rect().translate(self.origin.to_vec2());
        Some(Rect::from_x_y_ranges(self.visible.x_range(), row.y_range()))
    }

    fn line_at(&self, y: f32) -> usize {
        self.galley.rows.partition_point(|row| row.rect().top() + self.origin.y <= y).max(1)
    }

    fn in_view(&self) -> impl Iterator<Item = (usize, Rect)> {
        let lines = self.line_at(self.visible.top())..=self.line_at(self.visible.bottom());
        lines.filter_map(|line| Some((line, self.rect(line)?)))
    }

    /// Where the character at a byte offset starts.
    fn caret(&self, offset: usize) -> Rect {
        let text = self.galley.text();
        let cursor = CCursor::new(text[..text.floor_char_boundary(offset)].chars().count());
        self.galley.pos_from_cursor(cursor).translate(self.origin.to_vec2())
    }

    fn offset_of(&self, cursor: CCursor) -> usize {
        let text = self.galley.text();
        text.char_indices().nth(cursor.index.0).map_or(text.len(), |(offset, _)| offset)
    }
}

impl Editor {
    /// The line of the text cursor.
    pub fn place(&self, shared: &Shared) -> Place {
        let documents = shared.bench.documents();
        let front = documents.iter().position(|document| document.name == self.front);
        Place { document: front.unwrap_or(shared.bench.top_document()), line: self.line.max(1) }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let reveal = shared.reveal.take();
        let index =
            reveal.unwrap_or(self.place(shared)).document.min(shared.bench.documents().len() - 1);
        self.front.clone_from(&shared.bench.documents()[index].name);
        let strip =
            egui::Frame::new().fill(theme::PANEL).inner_margin(egui::Margin::symmetric(8, 5));
        egui::Panel::top("documents").frame(strip).show(ui, |ui| self.header(ui, shared, index));
        egui::Panel::bottom("problems")
            .frame(strip)
            .resizable(false)
            .show(ui, |ui| problems::show(ui, shared));

        let area = egui::ScrollArea::both().id_salt(&shared.bench.documents()[index].name);
        area.auto_shrink(false).animated(false).show(ui, |ui| self.text(ui, shared, index, reveal));
    }

    fn header(&mut self, ui: &mut Ui, shared: &mut Shared, index: usize) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.menu_button("Go to…", |ui| entrypoints(ui, shared));
                ui.with_layout(Layout::left_to_right(Align::Center).with_main_wrap(true), |ui| {
                    for (other, document) in shared.bench.documents().iter().enumerate() {
                        let mark = if document.is_modified() { " •" } else { "" };
                        let tab = ui.selectable_label(
                            other == index,
                            format!("{}{mark}", document.title()),
                        );
                        if tab.on_hover_text(&document.name).clicked() {
                            self.front.clone_from(&document.name);
                        }
                    }
                });
            });
        });
        if shared.bench.documents()[index].has_conflict() {
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new("The file has changed on disk too.").color(theme::AMBER));
                if ui.button("Take that version").clicked() {
                    shared.commands.push(Command::Revert);
                }
                if ui.button("Keep mine").clicked() {
                    shared.bench.keep_text(index);
                }
            });
        }
    }

    fn text(&mut self, ui: &mut Ui, shared: &mut Shared, index: usize, reveal: Option<Place>) {
        let document = &shared.bench.documents()[index];
        let (id, mut text) = (Id::unique(("script", &document.name)), document.text().to_owned());
        let completed = self.completer.take_keys(ui, id, &mut text);
        let (visible, backdrop) = (ui.clip_rect(), ui.painter().add(egui::Shape::Noop));

        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _width: f32| {
            ui.fonts_mut(|fonts| fonts.layout_job(self.highlighter.layout(text.as_str())))
        };
        let margin = egui::Margin { left: gutter::WIDTH + 6, right: 12, top: 4, bottom: 4 };
        let mut output = TextEdit::multiline(&mut text)
            .id(id)
            .code_editor()
            .frame(egui::Frame::new().inner_margin(margin))
            .desired_width(f32::INFINITY)
            .min_size(ui.available_size())
            .event_filter(self.completer.event_filter())
            .layouter(&mut layouter)
            .show(ui);
        let response = output.response.response.clone().accessible_name("Script");
        let typed = response.changed();
        if typed || completed {
            let result = shared.bench.set_text(index, &text, shared.now, &*shared.host);
            shared.messages.check(result);
        }

        let lines = Lines { galley: output.galley.clone(), origin: output.galley_pos, visible };
        if let Some(rect) = reveal.and_then(|place| lines.rect(place.line)) {
            if !visible.shrink2([0.0, 40.0].into()).contains_rect(rect) {
                ui.scroll_to_rect(rect, Some(Align::Center));
            }
            let start =
                lines.galley.cursor_from_pos([0.0, rect.center().y - lines.origin.y].into());
            // The cursor follows, so that F9 means this line, but never while the user is typing.
            if !response.has_focus() {
                output.state.cursor.set_char_range(Some(CCursorRange::one(start)));
                output.state.clone().store(ui, id);
            }
        }
        let cursor =
            output.state.cursor.char_range().map(|range| range.primary).unwrap_or_default();
        self.line = lines.galley.layout_from_cursor(cursor).row + 1;

        ui.painter().set(backdrop, gutter::backdrop(&lines, shared, index, self.line));
        problems::underline(ui.painter(), &lines, shared, index);
        gutter::show(ui, &lines, shared, index);
        self.completer.show(&response, &lines, shared, index, lines.offset_of(cursor), typed);
        assist::explain(response, &lines, shared, index);
    }
}

/// Each sprite that has a script, those on the screen first.
fn entrypoints(ui: &mut Ui, shared: &mut Shared) {
    let session = &shared.bench.player.view().session;
    let named =
        (0..=u8::MAX).zip(&session.game().data().sprite_names).filter(|(_, name)| !name.is_empty());
    let is_absent = |id| session.sprites().all(|sprite| sprite.id != id);
    let mut sprites = Vec::from_iter(named.map(|(id, name)| (is_absent(id), name, id)));
    sprites.sort();
    egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
        for (index, group) in sprites.chunk_by(|one, other| one.0 == other.0).enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &(_, name, id) in group {
                if let Some(place) = shared.bench.entrypoint(id)
                    && ui
                        .add(egui::Button::new(name).shortcut_text(place.line.to_string()))
                        .clicked()
                {
                    shared.reveal = Some(place);
                }
            }
        }
    });
}
