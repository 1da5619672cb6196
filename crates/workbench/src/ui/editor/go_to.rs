//! Going to a sprite's script, a label or a line, by typing some of its name.

use super::editing::line_of;
use crate::model::Place;
use crate::ui::{Shared, theme};
use eframe::egui::{self, Button, Context, Key, Modifiers, TextEdit};
use faxsprite_script::SymbolKind;

#[derive(Default)]
pub struct GoTo {
    search: String,
    chosen: usize,
}

impl GoTo {
    /// Says whether it stays open.
    pub fn show(&mut self, context: &Context, shared: &mut Shared, front: usize) -> bool {
        let modal = theme::modal("go to").show(context, |ui| {
            theme::dialog_width(ui, 360.0);
            let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
            let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter].map(pressed);
            let field =
                TextEdit::singleline(&mut self.search).hint_text("A sprite, label or line number");
            let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Go to");
            field.request_focus();
            let places = self.places(shared, front);
            let moved = (self.chosen + usize::from(down)).saturating_sub(up.into());
            self.chosen =
                if field.changed() { 0 } else { moved.min(places.len().saturating_sub(1)) };
            let mut picked = places.get(self.chosen).filter(|_| enter).map(|&(_, place)| place);
            let height = 360.0_f32.min(ui.content_rect().height() - 120.0);
            let area = egui::ScrollArea::vertical().auto_shrink(false).max_height(height);
            area.min_scrolled_height(height).show(ui, |ui| {
                for (index, (name, place)) in places.iter().enumerate() {
                    let row = Button::selectable(index == self.chosen, name)
                        .shortcut_text(shared.bench.name_of(*place));
                    let row = ui.add(row.truncate().min_size([ui.available_width(), 0.0].into()));
                    if index == self.chosen && (up || down || field.changed()) {
                        row.scroll_to_me(None);
                    }
                    picked = row.clicked().then_some(*place).or(picked);
                }
                if places.is_empty() {
                    ui.weak("Nothing matches.");
                }
            });
            picked
        });
        modal.inner.inspect(|&place| shared.go_to(place, None)).is_none() && !modal.should_close()
    }

    /// The sprites on the screen first, then the others, then the labels.
    fn places(&self, shared: &Shared, front: usize) -> Vec<(String, Place)> {
        let (bench, search) = (&shared.bench, self.search.trim().to_lowercase().replace('_', "-"));
        let session = &bench.player.view().session;
        let named =
            (0..=u8::MAX).zip(&session.game().data().sprite_names).filter(|(_, it)| !it.is_empty());
        let is_absent = |id| session.sprites().all(|sprite| sprite.id != id);
        let mut sprites = Vec::from_iter(named.map(|(id, name)| (is_absent(id), name, id)));
        sprites.sort();
        let mut places = Vec::from_iter(
            sprites
                .into_iter()
                .filter_map(|(_, name, id)| Some((name.clone(), bench.entrypoint(id)?))),
        );
        for (document, its) in bench.documents().iter().enumerate().filter(|_| !search.is_empty()) {
            let Some((assembly, file)) = bench.assembly(document) else { continue };
            let labels = assembly
                .symbols
                .iter()
                .filter(|it| it.kind == SymbolKind::Label && it.definition.file == file);
            let line = |offset| line_of(its.text(), offset);
            places.extend(labels.map(|it| {
                (format!("@{}", it.name), Place { document, line: line(it.definition.start) })
            }));
        }
        let plain = |name: &str| name.to_lowercase().replace('_', "-");
        places.retain(|(name, _)| plain(name).contains(&search));
        places.sort_by_key(|(name, _)| !plain(name).starts_with(&search));
        if let Ok(line) = search.parse::<usize>() {
            let line = line.clamp(1, line_of(bench.documents()[front].text(), usize::MAX));
            places.insert(0, (format!("Line {line}"), Place { document: front, line }));
        }
        places
    }
}
