//! The script editor. egui's text field types and selects; the history is the model's.

mod assist;
mod editing;
mod find;
mod go_to;
mod gutter;
mod highlight;
mod lines;
mod problems;
mod tabs;

use super::command::Command;
use super::keys::Owner;
use super::{Reveal, RevealMode, Shared, theme, touch, widgets};
use crate::model::Place;
use anyhow::Result;
pub use editing::line_of;
use editing::{Buffer, code_of, word_at};
use eframe::egui::text::CCursorRange;
use eframe::egui::{self, Align, Id, Key, Modifiers, Shape, TextEdit, Ui, UiBuilder};
use faxsprite_explore::count;
use find::Request;
use highlight::LINE_HEIGHT;
use lines::Lines;
use std::collections::HashMap;

pub const TITLE: &str = "Script";
/// The lines that are shown above one that is scrolled to.
const LINES_ABOVE: usize = 3;
/// No key moves the focus out of a field with this filter.
const ALL_KEYS: egui::EventFilter =
    egui::EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };

#[derive(Default)]
pub struct Editor {
    /// The name of the document in front, and its place among them.
    front: (String, usize),
    at: Position,
    /// The selection was set from outside the text field, and is to be shown.
    has_moved: bool,
    /// A line's number was clicked on the last turn, and must stay under the pointer.
    holds_still: bool,
    takes_keys: bool,
    restores_selection: bool,
    /// The room that the text had on the last turn.
    room: egui::Vec2,
    /// By name, where the user was in each document that is not in front.
    left: HashMap<String, Position>,
    layouts: highlight::Layouts,
    completer: assist::Completer,
    finder: find::Finder,
}

#[derive(Default)]
struct Position {
    /// The ends of the selection, in bytes.
    anchor: usize,
    caret: usize,
    top_line: usize,
}

impl Editor {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let pane = ui.available_rect_before_wrap();
        ui.painter().rect_filled(pane, 0, theme::WELL);
        // Its scroll position and caret outlast any change of the layout around it.
        let scope = UiBuilder::new().scope_id(Id::unique("editor"));
        ui.scope_builder(scope, |ui| self.pane(ui, shared));
        if shared.owner == Owner::Editor {
            ui.painter().rect_stroke(pane, 0, (1.0, theme::ACCENT), egui::StrokeKind::Inside);
        }
    }

    pub fn field_id(&self) -> Id {
        Id::unique(("script", &self.front.0))
    }

    /// The line of the caret, or the one that it is about to be put on.
    pub fn place(&self, shared: &Shared) -> Place {
        let documents = shared.bench.documents();
        let named = documents.iter().position(|document| document.name == self.front.0);
        let document = named.unwrap_or(self.front.1.min(shared.bench.top_document()));
        let place = Place { document, line: line_of(documents[document].text(), self.at.caret) };
        let is_followed = |it: &&Reveal| {
            let leaves_users =
                it.mode == RevealMode::Offer && it.place.document == 0 && document > 0;
            it.place.document < documents.len() && !leaves_users
        };
        shared.reveal.as_ref().filter(is_followed).map_or(place, |it| it.place)
    }

    pub fn take_keys(&mut self, shared: &mut Shared) {
        (self.takes_keys, shared.wanted_tab) = (true, Some(TITLE));
    }

    pub fn execute(&mut self, command: Command, shared: &mut Shared) -> Result<()> {
        let (index, mut buffer) = self.buffer(shared);
        shared.wanted_tab = Some(TITLE);
        match command {
            Command::GoTo => shared.dialog = Some(go_to::dialog(index)),
            Command::FindNext => self.finder.apply(Request::Next, &mut buffer),
            Command::FindPrevious => self.finder.apply(Request::Previous, &mut buffer),
            Command::ToggleComment => {
                buffer.toggle_comment();
                self.takes_keys = true;
            }
            _ => self.finder.open(&buffer, command == Command::Replace),
        }
        self.take(shared, index, buffer, "toggling a comment")
    }

    /// The document in front, with its selection.
    fn buffer(&self, shared: &Shared) -> (usize, Buffer) {
        let index = self.place(shared).document;
        let text = shared.bench.documents()[index].text().to_string();
        let [anchor, caret] =
            [self.at.anchor, self.at.caret].map(|it| text.floor_char_boundary(it));
        (index, Buffer { text, anchor, caret })
    }

    /// Makes a draft the document, as one step to undo.
    fn take(
        &mut self,
        shared: &mut Shared,
        index: usize,
        buffer: Buffer,
        name: &str,
    ) -> Result<()> {
        shared.bench.set_text(index, &buffer.text, name)?;
        self.has_moved |= (self.at.anchor, self.at.caret) != (buffer.anchor, buffer.caret);
        (self.at.anchor, self.at.caret) = (buffer.anchor, buffer.caret);
        Ok(())
    }

    fn pane(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let (mut index, height) = (self.place(shared).document, ui.available_height());
        let strip =
            egui::Frame::new().fill(theme::PANEL).inner_margin(egui::Margin::symmetric(8, 5));
        egui::Panel::top("documents").frame(strip).resizable(false).show(ui, |ui| {
            let clicked = tabs::show(ui, shared, index);
            self.takes_keys |= clicked.is_some();
            let result = if self.finder.is_open { self.find(ui, shared) } else { Ok(()) };
            shared.messages.check(result);
            index = clicked.unwrap_or(index);
        });
        egui::Panel::bottom("problems").frame(strip).resizable(false).show(ui, |ui| {
            problems::show(ui, shared, index, (height * 0.2).min(96.0));
        });

        // A click here that has ended a number wins over the line which that has written.
        let is_clicked = ui.input(|it| it.pointer.any_down() || it.pointer.any_released());
        let is_clicked = is_clicked && ui.rect_contains_pointer(ui.max_rect());
        shared.reveal.take_if(|it| is_clicked && it.mode != RevealMode::Focus);
        let place = self.place(shared);
        let reveal = shared.reveal.take().filter(|it| it.place == place);
        let is_revealed = reveal.is_some();
        index = if is_revealed { place.document } else { index };
        self.bring_to_front(&shared.bench.documents()[index].name, index);
        if let Some(Reveal { place, bytes, mode }) = reveal {
            let code = code_of(shared.bench.documents()[place.document].text(), place.line);
            let bytes = bytes.unwrap_or(code..code);
            (self.at.anchor, self.at.caret, self.has_moved) = (bytes.start, bytes.end, true);
            self.takes_keys |= mode == RevealMode::Focus || shared.owner == Owner::Editor;
        }
        // The text field drops its selection when it loses the keys, so it gets that back with them.
        self.restores_selection = self.takes_keys;
        // A click on the scroll bar or a margin focuses the text. One in the gutter does not.
        let mut room = ui.available_rect_before_wrap();
        room.min.x += f32::from(gutter::WIDTH);
        // A finger may mean to scroll, and then the keyboard would be in its way.
        let (is_pressed, is_tapped) =
            ui.input(|it| (it.pointer.any_pressed(), it.pointer.any_click()));
        let is_asked = if touch::is_finger(ui) { is_tapped } else { is_pressed };
        self.takes_keys |= is_asked && ui.rect_contains_pointer(room);
        // The bar looks as wide as it is to a click, and lies over none of the text's margin.
        let bar = &mut ui.spacing_mut().scroll;
        (bar.floating_width, bar.floating_allocated_width) = (bar.bar_width, bar.bar_width);
        let area = widgets::filling().id_salt(&self.front.0).animated(false);
        area.show(ui, |ui| self.text(ui, shared, index, is_revealed));
    }

    fn find(&mut self, ui: &mut Ui, shared: &mut Shared) -> Result<()> {
        let (index, mut buffer) = self.buffer(shared);
        let Some(request) = self.finder.show(ui, &buffer) else { return Ok(()) };
        let places = count(self.finder.matches(&buffer.text).len(), "place");
        self.finder.apply(request, &mut buffer);
        self.takes_keys |= request == Request::Close;
        self.has_moved = true;
        self.take(shared, index, buffer, "replacing")?;
        if request == Request::ReplaceAll {
            let title = shared.bench.tab_title(index);
            shared.messages.inform(format!("Replaced in {places} of {title}"));
        }
        Ok(())
    }

    fn bring_to_front(&mut self, name: &str, index: usize) {
        let (old, old_index) = std::mem::replace(&mut self.front, (name.into(), index));
        // One that is saved under a new name stays as it is.
        if old != name && (old_index != index || self.left.contains_key(name)) {
            let new = self.left.remove(name).unwrap_or_default();
            self.left.insert(old, std::mem::replace(&mut self.at, new));
        }
    }

    /// Handles the keys that egui's text field lacks, or gets wrong for code.
    fn keys(&mut self, ui: &Ui, shared: &mut Shared, has_keys: bool) -> Result<()> {
        let (index, mut buffer) = self.buffer(shared);
        let pressed =
            |modifiers, key| has_keys && ui.input_mut(|it| it.consume_key(modifiers, key));
        let page = (self.room.y / LINE_HEIGHT) as isize - 2;
        if self.completer.take_keys(ui, &mut buffer) {
            self.takes_keys = true;
            return self.take(shared, index, buffer, "completing a word");
        } else if pressed(Modifiers::SHIFT, Key::Tab) {
            buffer.outdent();
        } else if pressed(Modifiers::NONE, Key::Tab) {
            buffer.indent();
        } else if pressed(Modifiers::NONE, Key::Enter) {
            buffer.break_line();
            (self.at.anchor, self.at.caret, self.has_moved) = (buffer.anchor, buffer.caret, true);
            return shared.bench.type_text(index, &buffer.text);
        }
        for (key, lines) in [(Key::PageDown, page), (Key::PageUp, -page)] {
            let selects = pressed(Modifiers::SHIFT, key);
            if selects || pressed(Modifiers::NONE, key) {
                buffer.move_by(lines, selects);
                ui.scroll_with_delta(egui::vec2(0.0, -(lines as f32) * LINE_HEIGHT));
            }
        }
        self.take(shared, index, buffer, "indenting")
    }

    fn text(&mut self, ui: &mut Ui, shared: &mut Shared, index: usize, is_revealed: bool) {
        let id = self.field_id();
        let result = self.keys(ui, shared, ui.memory(|memory| memory.has_focus(id)));
        shared.messages.check(result);
        let mut text = shared.bench.documents()[index].text().to_string();
        let has_moved = std::mem::take(&mut self.has_moved);
        if has_moved || self.restores_selection {
            select(ui, id, &text, self.at.anchor, self.at.caret);
        }
        let takes_keys = std::mem::take(&mut self.takes_keys);
        if takes_keys {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let (visible, backdrop) = (ui.clip_rect(), ui.painter().add(Shape::Noop));

        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
            let column = ui.fonts_mut(|fonts| fonts.glyph_width(&theme::CODE, ' '));
            let make = || highlight::highlight(text.as_str(), width, column);
            let job = self.layouts.get((text.as_str().into(), width), make).clone();
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let margin = egui::Margin { left: gutter::WIDTH + 4, right: 10, top: 4, bottom: 4 };
        let output = TextEdit::multiline(&mut text)
            .id(id)
            .code_editor()
            .frame(egui::Frame::new().inner_margin(margin))
            .desired_width(f32::INFINITY)
            .min_size(ui.available_size())
            .event_filter(self.completer.event_filter())
            .layouter(&mut layouter)
            .show(ui);
        let response = output.response.response.clone().accessible_name("Script text");
        if takes_keys {
            // The click that has sent the keys here would otherwise take them away again.
            response.request_focus();
            ui.memory_mut(|memory| memory.set_focus_lock_filter(id, self.completer.event_filter()));
        }
        let typed = response.changed();
        if typed {
            shared.change(|bench| bench.type_text(index, &text));
        }

        let lines = Lines::new(output.galley.clone(), output.galley_pos, visible);
        let range = output.state.cursor.char_range().unwrap_or_default();
        let is_swiped = touch::swipes(ui, &response) && !range.is_empty();
        let is_click = response.clicked() && range.is_empty();
        let mended = match response.interact_pointer_pos().map(|point| lines.offset_at(point)) {
            _ if is_swiped => Some(self.at.caret..self.at.caret),
            // At a word's edge, egui would select its neighbour too.
            Some(at) if response.double_clicked() => Some(word_at(output.galley.text(), at)),
            // The text may have changed since the press.
            at => at.filter(|_| is_click).map(|at| lines.snap_to_code(at)).map(|at| at..at),
        };
        if let Some(bytes) = mended {
            (self.at.anchor, self.at.caret) = (bytes.start, bytes.end);
            select(ui, id, output.galley.text(), bytes.start, bytes.end);
        } else if response.has_focus() || typed {
            self.at.anchor = lines.offset_of(range.secondary);
            self.at.caret = lines.offset_of(range.primary);
        }
        if !self.holds_still {
            self.scroll(ui, &lines, is_revealed, has_moved);
        }

        let line = line_of(&text, self.at.caret);
        let found = self.finder.matches(output.galley.text()).into_iter();
        let marks = lines.marks(found, self.at.anchor.min(self.at.caret));
        let tints = gutter::backdrop(&lines, shared, index, line);
        ui.painter().set(backdrop, Shape::Vec(vec![tints, marks]));
        problems::underline(ui.painter(), &lines, shared, index);
        self.holds_still = gutter::show(ui, &lines, shared, index);
        if typed {
            self.completer.offer(shared, index, self.at.caret);
        }
        self.completer.show(&response, &lines, self.at.caret);
        assist::explain(response, &lines, shared, index);
    }

    fn scroll(&mut self, ui: &Ui, lines: &Lines, is_revealed: bool, has_moved: bool) {
        let has_keys = ui.memory(|memory| memory.has_focus(self.field_id()));
        let (caret, visible) = (lines.caret(self.at.caret), lines.visible);
        let old = std::mem::replace(&mut self.room, visible.size());
        let top = std::mem::replace(
            &mut self.at.top_line,
            lines.line_at(visible.top() + LINE_HEIGHT / 2.0),
        );
        // A script is read downwards, so a line that is gone to comes near the top.
        let below = if has_keys { 0.0 } else { (visible.height() * 0.55).min(8.0 * LINE_HEIGHT) };
        let is_in_view = visible.with_max_y(visible.bottom() - below).contains(caret.center());
        if is_revealed && (old == egui::Vec2::ZERO || !is_in_view) {
            let first = lines.line_at(caret.center().y).saturating_sub(LINES_ABOVE).max(1);
            self.scroll_to(ui, lines, first);
        } else if has_moved || old.y > visible.height() && old.x == visible.width() && has_keys {
            // The list of problems grows upwards, and must not cover what is being typed.
            ui.scroll_to_rect(caret.expand(caret.height()), None);
        } else if old.x != visible.width() {
            // The lines above may now wrap otherwise.
            self.scroll_to(ui, lines, top);
        }
    }

    fn scroll_to(&mut self, ui: &Ui, lines: &Lines, top_line: usize) {
        self.at.top_line = top_line;
        if let Some(rect) = lines.rect(top_line.max(1)) {
            ui.scroll_to_rect(rect, Some(Align::TOP));
        }
    }
}

/// Sets the selection of a text field, in bytes.
fn select(ui: &Ui, id: Id, text: &str, anchor: usize, caret: usize) {
    let cursor = |offset| lines::cursor(text, offset);
    let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(cursor(anchor), cursor(caret))));
    state.store(ui, id);
}
