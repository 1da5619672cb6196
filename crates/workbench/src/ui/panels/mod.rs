//! The tabs beside and under the picture. To add one, write its function in a file here, and
//! list that in [`Panels`].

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

use super::{Settings, Shared, widgets};
use eframe::egui::{self, Id, Ui, UiBuilder};
use faxsprite_play::SpriteKey;

/// The title of the selected sprite's tab.
pub const SPRITE: &str = "Sprite";

type Panel = Box<dyn FnMut(&mut Ui, &mut Shared)>;
pub type Tab<'a> = (&'static str, &'a mut dyn FnMut(&mut Ui, &mut Shared));

/// Those beside the picture, and those under it.
pub struct Panels([Vec<(&'static str, Panel)>; 2]);

impl Default for Panels {
    fn default() -> Panels {
        let beside = vec![
            ("Hero", scrolled(with_state(hero::show))),
            (SPRITE, scrolled(with_state(sprite::Sprite::show))),
            ("Overlays", scrolled(overlays::show)),
            ("Room", scrolled(with_state(room::show))),
        ];
        let below = vec![
            ("Slots", Box::new(slots::show) as Panel),
            ("Events", with_state(events::show)),
            ("Memory", with_state(memory::Memory::show)),
            ("Random", Box::new(random::show)),
            ("Breakpoints", scrolled(with_state(breakpoints::show))),
            ("Changes", Box::new(changes::show)),
            ("Balance", scrolled(with_state(balance::Balance::show))),
            ("Files", scrolled(files::show)),
        ];
        Panels([beside, below])
    }
}

impl Panels {
    pub fn tabs(&mut self) -> [Vec<Tab<'_>>; 2] {
        self.0.each_mut().map(|all| all.iter_mut().map(|(title, it)| (*title, it as _)).collect())
    }
}

fn with_state<T: Default + 'static>(show: fn(&mut T, &mut Ui, &mut Shared)) -> Panel {
    let mut state = T::default();
    Box::new(move |ui, shared| show(&mut state, ui, shared))
}

fn scrolled(mut show: impl FnMut(&mut Ui, &mut Shared) + 'static) -> Panel {
    Box::new(move |ui, shared| widgets::filling().show(ui, |ui| show(ui, shared)).inner)
}

/// Shows a row of tabs, and the one whose title the settings have, or `wanted` if it is among them.
pub fn show(
    ui: &mut Ui,
    shared: &mut Shared,
    mut tabs: Vec<Tab<'_>>,
    front: fn(&mut Settings) -> &mut String,
    wanted: Option<&str>,
) {
    let front = front(&mut shared.settings);
    let place_of = |title: &str| tabs.iter().position(|tab| tab.0 == title);
    if let Some(wanted) = wanted.filter(|wanted| place_of(wanted).is_some()) {
        *front = wanted.into();
    }
    let chosen = place_of(front).unwrap_or(0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
        for (index, &(title, _)) in tabs.iter().enumerate() {
            if ui.selectable_label(index == chosen, title).clicked() {
                *front = title.into();
            }
        }
    });
    // It keeps its state wherever the layout puts it, and never makes its pane grow.
    let (room, (title, show)) = (ui.available_rect_before_wrap(), &mut tabs[chosen]);
    let builder = UiBuilder::new().scope_id(Id::unique(*title)).max_rect(room);
    let mut inside = ui.new_child(builder);
    inside.shrink_clip_rect(room.expand2(egui::vec2(4.0, 2.0)));
    if shared.bench.player.progress().is_some() && *title != super::editor::TITLE {
        inside.multiply_opacity(0.45);
    }
    show(&mut inside, shared);
}

/// The buttons that give a sprite's place, or its absence, to the script.
pub fn script_buttons(ui: &mut Ui, shared: &mut Shared, key: Option<&SpriteKey>) {
    let keep = "Writes a .place line, so that an exported ROM has it where it is now.";
    let remove = "Writes a .remove line, or makes its .place a comment.";
    for (name, hint, keeps) in
        [("Keep here in the script", keep, true), ("Remove in the script", remove, false)]
    {
        let obstacle = key.map_or(Some("Select a sprite first."), |key| match keeps {
            true if shared.bench.player.view().slot(key).is_none() => Some("It is not here now."),
            false if shared.bench.added(key).is_some() => Some("It is only in the recording."),
            _ => shared.bench.placing_obstacle(key),
        });
        let button =
            ui.add_enabled(obstacle.is_none(), egui::Button::new(name)).on_hover_text(hint);
        let button = button.on_disabled_hover_text(obstacle.unwrap_or_default());
        // The first half of a double click may have moved it under the pointer.
        match key.filter(|_| button.clicked() && !button.double_clicked()) {
            Some(key) if keeps => shared.write(|bench| bench.place_in_script(key)),
            Some(key) => shared.write(|bench| bench.remove_in_script(key)),
            None => {}
        }
    }
}
