//! The language server's help, in the editor: explanations on hover, and completion.

use super::editing::Buffer;
use super::{Lines, highlight, problems};
use crate::ui::{Shared, theme};
use eframe::egui::{self, EventFilter, Key, Modifiers, Response, RichText, Ui};
use faxsprite_script::Completion;

const MOST_OFFERS: usize = 8;

/// Explains the word, or the problem, under the pointer.
pub fn explain(response: Response, lines: &Lines, shared: &Shared, document: usize) {
    let Some(pointer) = response.hover_pos() else { return };
    let offset = lines.offset_at(pointer);
    if !lines.caret(offset).expand2([6.0, 0.0].into()).contains(pointer) {
        return;
    }
    let problem = problems::within(shared, document)
        .find(|(_, bytes)| (bytes.start..=bytes.end).contains(&offset));
    let hover =
        shared.bench.assembly(document).and_then(|(assembly, file)| assembly.hover(file, offset));
    if let Some((problem, _)) = problem {
        response.on_hover_ui_at_pointer(|ui| {
            ui.colored_label(problems::colour_of(problem), &problem.diagnostic.message);
            problems::advice(ui, problem);
        });
    } else if let Some(hover) = hover {
        response.on_hover_ui_at_pointer(|ui| markdown(ui, &hover.text));
    }
}

/// Shows text in which backticks mark code.
fn markdown(ui: &mut Ui, text: &str) {
    ui.set_max_width(420.0_f32.min(ui.content_rect().width() - 30.0));
    let mut job = egui::text::LayoutJob::default();
    for (index, part) in text.split('`').enumerate() {
        let prose = RichText::new(part);
        let part = if index % 2 == 1 { prose.monospace().color(theme::ACCENT) } else { prose };
        part.append_to(&mut job, ui.style(), Default::default(), egui::Align::Center);
    }
    ui.label(job);
}

/// Offers words while one is being typed. Tab takes one; Enter never does, so it cannot surprise.
#[derive(Default)]
pub struct Completer {
    offers: Vec<Completion>,
    chosen: usize,
    clicked: bool,
}

impl Completer {
    /// The keys that the text keeps from moving the focus. Escape first closes the offers.
    pub fn event_filter(&self) -> EventFilter {
        EventFilter { escape: !self.offers.is_empty(), ..super::ALL_KEYS }
    }

    /// Handles the keys that are meant for the offers, and says whether it changed the text.
    pub fn take_keys(&mut self, ui: &Ui, buffer: &mut Buffer) -> bool {
        let count = self.offers.len();
        let pressed =
            |key| count > 0 && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        for (key, step) in [(Key::ArrowDown, 1), (Key::ArrowUp, count.saturating_sub(1))] {
            if pressed(key) {
                self.chosen = (self.chosen + step) % count;
            }
        }
        let taken = std::mem::take(&mut self.clicked) || pressed(Key::Tab);
        if !taken && !pressed(Key::Escape) {
            return false;
        }
        let offers = std::mem::take(&mut self.offers);
        let fits = |offer: &&Completion| taken && buffer.text.get(offer.replaces.range()).is_some();
        let Some(offer) = offers.get(self.chosen).filter(fits) else { return false };
        buffer.replace(offer.replaces.range(), &offer.text);
        true
    }

    /// Finds the words for the one that ends at an offset.
    pub fn offer(&mut self, shared: &Shared, document: usize, offset: usize) {
        let Some((assembly, file)) = shared.bench.assembly(document) else { return };
        (self.offers, self.chosen) = (assembly.completions(file, offset), 0);
        let Some(first) = self.offers.first() else { return };
        let typed = assembly.sources[first.replaces].to_lowercase();
        let is_number = typed.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        let is_whole = self.offers.iter().any(|offer| offer.text.to_lowercase() == typed);
        let is_open = typed.len() > 1 && !is_number && !is_whole;
        self.offers.retain(|offer| is_open && offer.text.to_lowercase().contains(&typed));
        self.offers.sort_by_key(|offer| !offer.text.to_lowercase().starts_with(&typed));
        self.offers.truncate(MOST_OFFERS);
    }

    pub fn show(&mut self, text: &Response, lines: &Lines, caret: usize) {
        self.offers.retain(|offer| offer.replaces.end == caret);
        let Some(first) = self.offers.first() else { return };
        let area = egui::Area::new(text.id.with("offers")).order(egui::Order::Foreground);
        let area = area.fixed_pos(lines.caret(first.replaces.start).left_bottom());
        let list = |ui: &mut Ui| {
            ui.set_width(300.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, Completion { text, kind, .. }) in self.offers.iter().enumerate() {
                let name = RichText::new(text).monospace().color(highlight::colour_of(*kind));
                let key = if index == self.chosen { "Tab" } else { "" };
                let row = egui::Button::selectable(index == self.chosen, name).shortcut_text(key);
                if ui.add(row.min_size([300.0, 0.0].into())).clicked() {
                    (self.chosen, self.clicked) = (index, true);
                }
            }
        };
        let popup = area.show(&text.ctx, |ui| egui::Frame::popup(ui.style()).show(ui, list));
        if !text.has_focus() && !self.clicked && !popup.response.contains_pointer() {
            self.offers.clear();
        }
    }
}
