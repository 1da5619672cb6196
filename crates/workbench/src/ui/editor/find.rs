//! Finding and replacing.

use super::editing::Buffer;
use crate::ui::{theme, widgets};
use eframe::egui::{self, Key, TextEdit, Ui};
use std::ops::Range;

#[derive(Default)]
pub struct Finder {
    pub is_open: bool,
    words: String,
    /// `None` while only finding.
    replacement: Option<String>,
    takes_keys: bool,
}

/// What the user has asked the bar for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    /// The words have changed: the match may stay where it is.
    Here,
    Next,
    Previous,
    Replace,
    ReplaceAll,
    Close,
}

impl Finder {
    /// Starts with the selected words, if they are on one line.
    pub fn open(&mut self, buffer: &Buffer, replaces: bool) {
        let selected = &buffer.text[buffer.selection()];
        if !selected.is_empty() && !selected.contains('\n') {
            self.words = selected.into();
        }
        self.replacement = replaces.then(|| self.replacement.take().unwrap_or_default());
        (self.is_open, self.takes_keys) = (true, true);
    }

    /// Each place that has the words, in any case.
    pub fn matches(&self, text: &str) -> Vec<Range<usize>> {
        if !self.is_open || self.words.is_empty() {
            return Vec::new();
        }
        let (text, words) = (text.to_ascii_lowercase(), self.words.to_ascii_lowercase());
        text.match_indices(&words).map(|(start, _)| start..start + words.len()).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, buffer: &Buffer) -> Option<Request> {
        let mut request = None;
        let (enter, escape, shift) = ui.input(|it| {
            (it.key_pressed(Key::Enter), it.key_pressed(Key::Escape), it.modifiers.shift)
        });
        let ids = ["Find", "Replace with"].map(egui::Id::unique);
        let here = ids.iter().position(|&id| ui.memory(|memory| memory.has_focus(id)));
        if here.is_some() && ui.input_mut(|it| it.consume_key(egui::Modifiers::NONE, Key::Tab)) {
            self.replacement.get_or_insert_default();
            ui.memory_mut(|memory| memory.request_focus(ids[usize::from(here == Some(0))]));
        }
        let width = (ui.available_width() - 200.0).clamp(90.0, 240.0);
        // Enter stays in the field, Tab goes to the other, and Escape back to the text.
        let field = |ui: &mut Ui, text: &mut String, name: &str| {
            let field = TextEdit::singleline(text).id(egui::Id::unique(name)).hint_text(name);
            let field = field.font(theme::CODE).return_key(None).event_filter(super::ALL_KEYS);
            ui.add(field.desired_width(width)).accessible_name(name)
        };
        let mut ask = |is_asked: bool, what| request = is_asked.then_some(what).or(request);
        ui.horizontal(|ui| {
            if std::mem::take(&mut self.takes_keys) {
                super::select(ui, ids[0], &self.words, 0, self.words.len());
                ui.memory_mut(|memory| memory.request_focus(ids[0]));
            }
            let words = field(ui, &mut self.words, "Find");
            ask(words.changed(), Request::Here);
            ask(words.has_focus() && enter, if shift { Request::Previous } else { Request::Next });
            ask(words.has_focus() && escape, Request::Close);
            ask(ui.button("Back").clicked(), Request::Previous);
            ask(ui.button("Next").clicked(), Request::Next);
            ask(widgets::cross(ui, "Close the search"), Request::Close);
            let found = self.matches(&buffer.text);
            ui.weak(match found.iter().position(|found| *found == buffer.selection()) {
                Some(index) => format!("{} of {}", index + 1, found.len()),
                None => format!("{} found", found.len()),
            });
        });
        if let Some(replacement) = &mut self.replacement {
            ui.horizontal(|ui| {
                let field = field(ui, replacement, "Replace with");
                ask(field.has_focus() && escape, Request::Close);
                ask(ui.button("Replace").clicked() || field.has_focus() && enter, Request::Replace);
                ask(ui.button("Replace all").clicked(), Request::ReplaceAll);
            });
        }
        request
    }

    /// Carries a request out. Searching goes round the end of the text.
    pub fn apply(&mut self, request: Request, buffer: &mut Buffer) {
        self.is_open = request != Request::Close;
        let (found, new) =
            (self.matches(&buffer.text), self.replacement.clone().unwrap_or_default());
        let Range { start, end } = buffer.selection();
        let from = |offset| found.iter().find(|it| it.start >= offset).or(found.first());
        let next = match request {
            Request::Close => None,
            Request::Replace if found.contains(&(start..end)) => {
                buffer.replace(start..end, &new);
                return self.apply(Request::Next, buffer);
            }
            Request::Here | Request::Replace => from(start),
            Request::Next => from(end),
            Request::Previous => found.iter().rfind(|it| it.end <= start).or(found.last()),
            Request::ReplaceAll => {
                return found.iter().rev().for_each(|it| buffer.replace(it.clone(), &new));
            }
        };
        if let Some(next) = next {
            (buffer.anchor, buffer.caret) = (next.start, next.end);
        }
    }
}
