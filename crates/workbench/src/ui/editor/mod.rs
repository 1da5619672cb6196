//! The script editor.

mod assist;
mod gutter;
mod highlight;
mod lines;
mod problems;

use super::command::Command;
use super::{Shared, theme};
use crate::model::Place;
use eframe::egui::text::CCursorRange;
use eframe::egui::{self, Align, Id, Layout, RichText, TextEdit, Ui};
use lines::Lines;

#[derive(Default)]
pub struct Editor {
    /// The name of the document in front.
    front: String,
    /// The line that its text cursor is on.
    line: usize,
    /// The blanks that start that line, up to the cursor.
    indent: String,
    /// The height that the text had on the last turn.
    height: f32,
    highlighter: highlight::Highlighter,
    completer: assist::Completer,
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
            .show(ui, |ui| problems::show(ui, shared, index));

        let area = egui::ScrollArea::vertical().id_salt(&shared.bench.documents()[index].name);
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
        if ui.memory(|memory| memory.has_focus(id)) {
            assist::indent_new_lines(ui, &self.indent);
        }
        let (visible, backdrop) = (ui.clip_rect(), ui.painter().add(egui::Shape::Noop));

        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
            let job = self.highlighter.layout(ui, text.as_str(), width);
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let margin = egui::Margin { left: gutter::WIDTH + 4, right: 10, top: 4, bottom: 4 };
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

        let lines = Lines::new(output.galley.clone(), output.galley_pos, visible);
        if let Some(rect) = reveal.and_then(|place| lines.rect(place.line)) {
            if !visible.shrink2([0.0, 40.0].into()).contains_rect(rect) {
                ui.scroll_to_rect(rect, Some(Align::Center));
            }
            let start = lines.cursor_at(rect.min + egui::vec2(0.0, 2.0));
            // The cursor follows, so that F9 means this line, but never while the user is typing.
            if !response.has_focus() {
                output.state.cursor.set_char_range(Some(CCursorRange::one(start)));
                output.state.clone().store(ui, id);
            }
        }
        let clicked =
            output.state.cursor.char_range().filter(|range| response.clicked() && range.is_empty());
        if let Some(end) = clicked.and_then(|range| lines.end_of_code_near(range.primary)) {
            output.state.cursor.set_char_range(Some(CCursorRange::one(end)));
            output.state.clone().store(ui, id);
        }
        let cursor =
            output.state.cursor.char_range().map(|range| range.primary).unwrap_or_default();
        let offset = lines.offset_of(cursor);
        let caret = lines.caret(offset);
        self.line = lines.line_at(caret.center().y);
        let before = output.galley.text()[..offset].rsplit('\n').next().unwrap_or_default();
        self.indent = before.chars().take_while(|blank| [' ', '\t'].contains(blank)).collect();
        // The list of problems grows upwards, and must not cover what is being typed.
        if std::mem::replace(&mut self.height, visible.height()) > visible.height()
            && response.has_focus()
        {
            ui.scroll_to_rect(caret.expand(caret.height()), None);
        }

        ui.painter().set(backdrop, gutter::backdrop(&lines, shared, index, self.line));
        problems::underline(ui.painter(), &lines, shared, index);
        gutter::show(ui, &lines, shared, index);
        self.completer.show(&response, &lines, shared, index, offset, typed);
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
