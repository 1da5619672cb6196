//! The language server's help, in the editor: explanations on hover, and completion.

use super::editing::Draft;
use super::{Lines, highlight, problems};
use crate::ui::{Shared, theme};
use eframe::egui::{self, EventFilter, Key, Modifiers, Response, RichText, Ui};
use faxsprite_script::Completion;

const MOST_OFFERS: usize = 8;

/// Explains the word, or the problem, under the pointer.
pub fn explain(response: Response, lines: &Lines, shared: &Shared, document: usize) {
    let Some(pointer) = response.hover_pos() else { return };
    let offset = lines.offset_of(lines.cursor_at(pointer));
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
        EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: !self.offers.is_empty(),
        }
    }

    /// Handles the keys that are meant for the offers, and says whether it changed the text.
    pub fn take_keys(&mut self, ui: &Ui, draft: &mut Draft) -> bool {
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
        let fits = |offer: &&Completion| taken && draft.text.get(offer.replaces.range()).is_some();
        let Some(offer) = offers.get(self.chosen).filter(fits) else { return false };
        draft.replace(offer.replaces.range(), &offer.text);
        true
    }

    pub fn show(
        &mut self,
        text: &Response,
        lines: &Lines,
        shared: &Shared,
        document: usize,
        offset: usize,
        typed: bool,
    ) {
        if typed {
            (self.offers, self.chosen) = (offers(shared, document, offset), 0);
        }
        self.offers.retain(|offer| offer.replaces.end == offset);
        let Some(first) = self.offers.first() else { return };
        let area = egui::Area::new(text.id.with("offers")).order(egui::Order::Foreground);
        let popup =
            area.fixed_pos(lines.caret(first.replaces.start).left_bottom()).show(&text.ctx, |ui| {
                egui::Frame::popup(ui.style()).show(ui, |ui| {
                    ui.set_width(300.0);
                    ui.spacing_mut().item_spacing.y = 0.0;
                    for (index, offer) in self.offers.iter().enumerate() {
                        let name = RichText::new(&offer.text)
                            .monospace()
                            .color(highlight::colour_of(offer.kind));
                        let key = if index == self.chosen { "Tab" } else { "" };
                        let row =
                            egui::Button::selectable(index == self.chosen, name).shortcut_text(key);
                        if ui.add(row.min_size([300.0, 0.0].into())).clicked() {
                            (self.chosen, self.clicked) = (index, true);
                        }
                    }
                });
            });
        if !text.has_focus() && !self.clicked && !popup.response.contains_pointer() {
            self.offers.clear();
        }
    }
}

fn offers(shared: &Shared, document: usize, offset: usize) -> Vec<Completion> {
    let Some((assembly, file)) = shared.bench.assembly(document) else { return Vec::new() };
    let mut offers = assembly.completions(file, offset);
    let Some(first) = offers.first() else { return offers };
    let typed = assembly.sources[first.replaces].to_lowercase();
    let is_word =
        typed.len() > 1 && !typed.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    let is_whole = offers.iter().any(|offer| offer.text.to_lowercase() == typed);
    offers.retain(|offer| is_word && !is_whole && offer.text.to_lowercase().contains(&typed));
    offers.sort_by_key(|offer| !offer.text.to_lowercase().starts_with(&typed));
    offers.truncate(MOST_OFFERS);
    offers
}
