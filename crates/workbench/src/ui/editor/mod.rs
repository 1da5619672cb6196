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
use super::panels::Panel;
use super::{Reveal, Shared, theme, touch};
use crate::model::Place;
use anyhow::Result;
use editing::{Draft, code_of, line_of, word_at};
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{self, Align, Id, Key, Modifiers, Shape, TextEdit, Ui, UiBuilder};
use find::Request;
use highlight::LINE_HEIGHT;
use lines::Lines;
use std::collections::HashMap;

pub const TITLE: &str = "Script";
/// The lines that are shown above one that is scrolled to.
const LINES_ABOVE: usize = 3;

#[derive(Default)]
pub struct Editor {
    /// The name of the document in front, and its place among them.
    front: (String, usize),
    /// The ends of the selection there, in bytes.
    anchor: usize,
    caret: usize,
    /// The selection was set from outside the text field, and is to be shown.
    has_moved: bool,
    /// A line's number was clicked on the last turn, and must stay under the pointer.
    holds_still: bool,
    takes_keys: bool,
    restores: bool,
    /// The room that the text had on the last turn, and the first line that it showed.
    room: egui::Vec2,
    top_line: usize,
    /// By name, where the user was in each document that is not in front.
    left: HashMap<String, Position>,
    highlighter: highlight::Highlighter,
    completer: assist::Completer,
    finder: find::Finder,
    go_to: Option<go_to::GoTo>,
}

#[derive(Default)]
struct Position {
    anchor: usize,
    caret: usize,
    top_line: usize,
}

impl Panel for Editor {
    fn title(&self) -> &'static str {
        TITLE
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let pane = ui.available_rect_before_wrap();
        ui.painter().rect_filled(pane, 0, theme::WELL);
        // Its scroll position and caret outlast any change of the layout around it.
        ui.scope_builder(UiBuilder::new().scope_id(Id::unique("editor")), |ui| {
            self.pane(ui, shared)
        });
        if shared.owner == Owner::Editor {
            ui.painter().rect_stroke(pane, 0, (1.0, theme::ACCENT), egui::StrokeKind::Inside);
        }
    }
}

impl Editor {
    /// That of its text field.
    pub fn id(&self) -> Id {
        Id::unique(("script", &self.front.0))
    }

    /// The line of the caret.
    pub fn place(&self, shared: &Shared) -> Place {
        let documents = shared.bench.documents();
        let named = documents.iter().position(|document| document.name == self.front.0);
        let document = named.unwrap_or(self.front.1.min(shared.bench.top_document()));
        let place = Place { document, line: line_of(documents[document].text(), self.caret) };
        shared
            .reveal
            .as_ref()
            .map_or(place, |it| it.place)
            .min(Place { document: documents.len() - 1, line: usize::MAX })
    }

    pub fn is_asking(&self) -> bool {
        self.go_to.is_some()
    }

    pub fn take_keys(&mut self, shared: &mut Shared) {
        (self.takes_keys, shared.wanted_tab) = (true, Some(TITLE));
    }

    pub fn obey(&mut self, command: Command, shared: &mut Shared) -> Result<()> {
        let (index, mut draft) = self.draft(shared);
        shared.wanted_tab = Some(TITLE);
        match command {
            Command::GoTo => self.go_to = Some(go_to::GoTo::default()),
            Command::FindNext => self.finder.apply(Request::Next, &mut draft),
            Command::FindPrevious => self.finder.apply(Request::Previous, &mut draft),
            Command::ToggleComment => {
                draft.toggle_comment();
                self.takes_keys = true;
            }
            _ => self.finder.open(&draft, command == Command::Replace),
        }
        self.take(shared, index, draft, "toggling a comment")
    }

    /// Shows the dialog that is open, if one is.
    pub fn ask(&mut self, ui: &Ui, shared: &mut Shared) {
        let front = self.place(shared).document;
        self.go_to.take_if(|go_to| !go_to.show(ui, shared, front));
    }

    /// The document in front, with its selection.
    fn draft(&self, shared: &Shared) -> (usize, Draft) {
        let index = self.place(shared).document;
        let text = shared.bench.documents()[index].text().to_string();
        let [anchor, caret] = [self.anchor, self.caret].map(|it| text.floor_char_boundary(it));
        (index, Draft { text, anchor, caret })
    }

    /// Makes a draft the document, as one step to undo.
    fn take(&mut self, shared: &mut Shared, index: usize, draft: Draft, name: &str) -> Result<()> {
        shared.bench.set_text(index, &draft.text, name)?;
        self.has_moved |= (self.anchor, self.caret) != (draft.anchor, draft.caret);
        (self.anchor, self.caret) = (draft.anchor, draft.caret);
        Ok(())
    }

    fn pane(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let (mut index, height) = (self.place(shared).document, ui.available_height());
        let strip =
            egui::Frame::new().fill(theme::PANEL).inner_margin(egui::Margin::symmetric(8, 5));
        egui::Panel::top("documents").frame(strip).resizable(false).show(ui, |ui| {
            let clicked = tabs::show(ui, shared, index);
            self.takes_keys |= clicked.is_some();
            if let Some(request) =
                self.finder.is_open.then(|| self.finder.show(ui, &self.draft(shared).1)).flatten()
            {
                let (_, mut draft) = self.draft(shared);
                let found = self.finder.matches(&draft.text).len();
                self.finder.apply(request, &mut draft);
                self.takes_keys |= request == Request::Close;
                self.has_moved = true;
                let result = self.take(shared, index, draft, "replacing");
                if shared.check(result).is_some() && request == Request::ReplaceAll {
                    let (places, title) =
                        (theme::count(found, "place"), shared.bench.tab_title(index));
                    shared.messages.tell(format!("Replaced in {places} of {title}"));
                }
            }
            index = clicked.unwrap_or(index);
        });
        egui::Panel::bottom("problems").frame(strip).resizable(false).show(ui, |ui| {
            problems::show(ui, shared, index, (height * 0.2).min(96.0));
        });

        let reveal =
            shared.reveal.take().filter(|it| it.place.document < shared.bench.documents().len());
        let is_revealed = reveal.is_some();
        index = reveal.as_ref().map_or(index, |it| it.place.document);
        self.bring_to_front(&shared.bench.documents()[index].name, index);
        if let Some(Reveal { place, bytes, focus }) = reveal {
            let code = code_of(shared.bench.documents()[place.document].text(), place.line);
            let bytes = bytes.unwrap_or(code..code);
            (self.anchor, self.caret, self.has_moved) = (bytes.start, bytes.end, true);
            self.takes_keys |= focus || shared.owner == Owner::Editor;
        }
        // The text field drops its selection when it loses the keys, so it gets that back with them.
        self.restores = self.takes_keys;
        // Its scroll bar and its margins are the editor's too. One who sets a breakpoint wants to play.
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
        let area = egui::ScrollArea::vertical().id_salt(&self.front.0).min_scrolled_height(0.0);
        area.auto_shrink(false)
            .animated(false)
            .show(ui, |ui| self.text(ui, shared, index, is_revealed));
    }

    fn bring_to_front(&mut self, name: &str, index: usize) {
        let (old, old_index) = std::mem::replace(&mut self.front, (name.into(), index));
        // One that is saved under a new name stays as it is.
        if old != name && (old_index != index || self.left.contains_key(name)) {
            let Editor { anchor, caret, top_line, .. } = *self;
            self.left.insert(old, Position { anchor, caret, top_line });
            let Position { anchor, caret, top_line } = self.left.remove(name).unwrap_or_default();
            (self.anchor, self.caret, self.top_line) = (anchor, caret, top_line.max(1));
        }
    }

    /// Handles the keys that egui's text field lacks, or gets wrong for code.
    fn keys(&mut self, ui: &Ui, shared: &mut Shared, has_keys: bool) -> Result<()> {
        let (index, mut draft) = self.draft(shared);
        let pressed =
            |modifiers, key| has_keys && ui.input_mut(|it| it.consume_key(modifiers, key));
        let page = (self.room.y / LINE_HEIGHT) as isize - 2;
        if self.completer.take_keys(ui, &mut draft) {
            self.takes_keys = true;
            return self.take(shared, index, draft, "completing a word");
        } else if pressed(Modifiers::SHIFT, Key::Tab) {
            draft.outdent();
        } else if pressed(Modifiers::NONE, Key::Tab) {
            draft.indent();
        } else if pressed(Modifiers::NONE, Key::Enter) {
            draft.break_line();
            (self.anchor, self.caret, self.has_moved) = (draft.anchor, draft.caret, true);
            return shared.bench.type_text(index, &draft.text);
        }
        for (key, lines) in [(Key::PageDown, page), (Key::PageUp, -page)] {
            let selects = pressed(Modifiers::SHIFT, key);
            if selects || pressed(Modifiers::NONE, key) {
                draft.move_by(lines, selects);
                ui.scroll_with_delta(egui::vec2(0.0, -(lines as f32) * LINE_HEIGHT));
            }
        }
        self.take(shared, index, draft, "indenting")
    }

    fn text(&mut self, ui: &mut Ui, shared: &mut Shared, index: usize, is_revealed: bool) {
        let id = self.id();
        let result = self.keys(ui, shared, ui.memory(|memory| memory.has_focus(id)));
        shared.check(result);
        let (mut text, has_moved) = (
            shared.bench.documents()[index].text().to_string(),
            std::mem::take(&mut self.has_moved),
        );
        if has_moved || self.restores {
            select(ui, id, &text, self.anchor, self.caret);
        }
        let takes_keys = std::mem::take(&mut self.takes_keys);
        if takes_keys {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let (visible, backdrop) = (ui.clip_rect(), ui.painter().add(Shape::Noop));

        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
            let job = self.highlighter.layout(ui, text.as_str(), width);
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
            let result = shared.bench.type_text(index, &text);
            shared.check(result);
        }

        let lines = Lines::new(output.galley.clone(), output.galley_pos, visible);
        let range = output.state.cursor.char_range().unwrap_or_default();
        if touch::swipes(ui, &response) && !range.is_empty() {
            select(ui, id, output.galley.text(), self.caret, self.caret);
        } else if response.has_focus() || typed {
            [self.anchor, self.caret] =
                [range.secondary, range.primary].map(|it| lines.offset_of(it));
        }
        let is_click = response.clicked() && range.is_empty();
        if let Some(end) = lines.end_of_code_near(range.primary).filter(|_| is_click) {
            (self.anchor, self.caret) = (lines.offset_of(end), lines.offset_of(end));
            select(ui, id, output.galley.text(), self.anchor, self.caret);
        }
        // At a word's edge, egui would select its neighbour too.
        if let Some(point) = response.interact_pointer_pos().filter(|_| response.double_clicked()) {
            let word = word_at(output.galley.text(), lines.offset_of(lines.cursor_at(point)));
            (self.anchor, self.caret) = (word.start, word.end);
            select(ui, id, output.galley.text(), self.anchor, self.caret);
        }
        if !self.holds_still {
            self.scroll(ui, &lines, is_revealed, has_moved, response.has_focus());
        }

        let line = line_of(&text, self.caret);
        let found = self.finder.matches(output.galley.text()).into_iter();
        let marks = lines.marks(found, self.anchor.min(self.caret));
        ui.painter()
            .set(backdrop, Shape::Vec(vec![gutter::backdrop(&lines, shared, index, line), marks]));
        problems::underline(ui.painter(), &lines, shared, index);
        self.holds_still = gutter::show(ui, &lines, shared, index);
        self.completer.show(&response, &lines, shared, index, self.caret, typed);
        assist::explain(response, &lines, shared, index);
    }

    fn scroll(
        &mut self,
        ui: &Ui,
        lines: &Lines,
        is_revealed: bool,
        has_moved: bool,
        has_keys: bool,
    ) {
        let (caret, visible) = (lines.caret(self.caret), lines.visible);
        let old = std::mem::replace(&mut self.room, visible.size());
        let top =
            std::mem::replace(&mut self.top_line, lines.line_at(visible.top() + LINE_HEIGHT / 2.0));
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
        self.top_line = top_line;
        if let Some(rect) = lines.rect(top_line) {
            ui.scroll_to_rect(rect, Some(Align::TOP));
        }
    }
}

/// Sets the selection of a text field, in bytes.
fn select(ui: &Ui, id: Id, text: &str, anchor: usize, caret: usize) {
    let cursor = |offset| CCursor::new(text[..text.floor_char_boundary(offset)].chars().count());
    let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(cursor(anchor), cursor(caret))));
    state.store(ui, id);
}
