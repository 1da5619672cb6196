//! The tabs beside and under the picture. To add one, write a [`Panel`] in a file here, and list it
//! in [`beside`] or [`below`].

mod animations;
mod balance;
mod breakpoints;
mod changes;
mod constants;
mod events;
mod files;
mod hero;
mod memory;
mod overlays;
mod random;
mod room;
mod slots;
mod sprite;

use super::Shared;
use eframe::egui::{self, Id, Ui, UiBuilder};
use faxsprite_play::SpriteKey;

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
        Box::new(room::Room::default()),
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
        Box::new(balance::Balance::default()),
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
    if shared.bench.player.progress().is_some() && panels[chosen].title() != super::editor::TITLE {
        inside.multiply_opacity(0.45);
    }
    panels[chosen].show(&mut inside, shared);
}

/// The buttons that give a sprite's place, or its absence, to the script.
pub fn script_buttons(ui: &mut Ui, shared: &mut Shared, key: &SpriteKey) {
    let obstacle = shared.bench.placing_obstacle(key);
    let mut button = |name, hint, own: Option<&str>| {
        let button = ui.add_enabled(obstacle.or(own).is_none(), egui::Button::new(name));
        let why = obstacle.or(own).unwrap_or_default();
        button.on_hover_text(hint).on_disabled_hover_text(why).clicked()
    };
    let is_gone = shared.bench.player.view().slot(key).is_none().then_some("It is not here now.");
    let is_added = shared.bench.added(key).map(|_| "It is only in the recording.");
    let keeps = "Writes a .place line, so that an exported ROM has it where it is now.";
    let removes = "Writes a .remove line, or makes its .place a comment.";
    let result = match (
        button("Keep here in the script", keeps, is_gone),
        button("Remove in the script", removes, is_added),
    ) {
        (true, _) => shared.bench.place_in_script(key),
        (_, true) => shared.bench.remove_in_script(key),
        _ => return,
    };
    shared.show_written(result);
}

/// Lets contents scroll in all the room that there is.
fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, contents);
}
