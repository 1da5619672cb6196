//! The controls and bits of layout that the whole window is made of.

use super::theme;
use eframe::egui::{self, Color32, Label, Rect, Response, RichText, ScrollArea, Ui};

/// The title of a group of controls.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).small().color(theme::FAINT));
}

/// Words that are a little smaller than the rest.
pub fn note(text: impl Into<String>, colour: Color32) -> RichText {
    RichText::new(text).size(12.5).color(colour)
}

/// A text that is cut to fit a cell of something painted.
pub fn label_in(ui: &mut Ui, cell: Rect, text: RichText) {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let mut cell = ui.new_child(egui::UiBuilder::new().max_rect(cell).layout(layout));
    cell.add(Label::new(text).truncate());
}

/// The frame of a message.
pub fn card(colour: Color32) -> egui::Frame {
    egui::Frame::new().fill(theme::WELL).corner_radius(5).inner_margin(4).stroke((1.0, colour))
}

/// Names a painted control, for screen readers.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    response
}

/// A small button that removes or closes something, which `name` says in words.
pub fn cross(ui: &mut Ui, name: &str) -> bool {
    let button = egui::Button::new("×").frame_when_inactive(false);
    ui.add(button).accessible_name(name).on_hover_text(name).clicked()
}

/// A list that drops down, of values with their words. Gives the one that the user has changed to.
pub fn choose<T>(ui: &mut Ui, name: &str, old: &str, all: Vec<(impl AsRef<str>, T)>) -> Option<T> {
    let list = egui::ComboBox::from_id_salt(name).height(300.0).selected_text(old);
    let list = list.show_ui(ui, |ui| {
        let mut is_new = |it: &str| ui.selectable_label(it == old, it).clicked() && it != old;
        all.into_iter().filter(|it| is_new(it.0.as_ref())).fold(None, |_, it| Some(it.1))
    });
    list.response.accessible_name(name);
    list.inner.flatten()
}

/// A scroll area that fills the available room.
pub fn filling() -> ScrollArea {
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0)
}

/// A scroll area that grows with its contents up to this height.
pub fn up_to(height: f32) -> ScrollArea {
    ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}

/// A value that is slow to work out, with what it was last worked out for.
pub struct Cached<K, V>(Option<(K, V)>);

impl<K, V> Default for Cached<K, V> {
    fn default() -> Self {
        Cached(None)
    }
}

impl<K: PartialEq, V> Cached<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        self.0.take_if(|(known, _)| *known != key);
        &mut self.0.get_or_insert_with(|| (key, make())).1
    }
}
