//! The tabs beside and under the picture. To add one, write a [`Panel`] in a file here, and list it
//! in [`beside`] or [`below`].

mod breakpoints;
mod changes;
mod constants;
mod events;
mod files;
mod hero;
mod memory;
mod overlays;
mod random;
mod slots;
mod sprite;

use super::Shared;
use eframe::egui::{self, Id, Ui, UiBuilder};

/// The title of the selected sprite's tab.
pub const SPRITE: &str = "Sprite";

pub trait Panel {
    fn title(&self) -> &'static str;
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared);
}

pub fn beside() -> Vec<Box<dyn Panel>> {
    vec![
        Box::new(hero::Hero::default()),
        Box::new(sprite::Sprite::default()),
        Box::new(overlays::Overlays),
    ]
}

pub fn below() -> Vec<Box<dyn Panel>> {
    vec![
        Box::new(slots::Slots),
        Box::new(events::Events::default()),
        Box::new(memory::Memory::default()),
        Box::new(random::Random),
        Box::new(breakpoints::Breakpoints::default()),
        Box::new(changes::Changes),
        Box::new(files::Files),
    ]
}

/// Shows a row of tabs, and the panel whose title is `front`, or `wanted` if that is among them.
pub fn show(
    ui: &mut Ui,
    shared: &mut Shared,
    panels: &mut [&mut dyn Panel],
    front: &mut String,
    wanted: Option<&str>,
) {
    let place_of = |title: &str| panels.iter().position(|panel| panel.title() == title);
    if let Some(wanted) = wanted.filter(|wanted| place_of(wanted).is_some()) {
        *front = wanted.into();
    }
    let chosen = place_of(front).unwrap_or(0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
        for (index, panel) in panels.iter().enumerate() {
            if ui.selectable_label(index == chosen, panel.title()).clicked() {
                *front = panel.title().into();
            }
        }
    });
    // It keeps its state wherever the layout puts it, and never makes its pane grow.
    let room = ui.available_rect_before_wrap();
    let builder = UiBuilder::new().scope_id(Id::unique(panels[chosen].title())).max_rect(room);
    let mut inside = ui.new_child(builder);
    inside.shrink_clip_rect(room.expand2(egui::vec2(4.0, 2.0)));
    panels[chosen].show(&mut inside, shared);
}

/// Lets contents scroll in all the room that there is.
fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, contents);
}
