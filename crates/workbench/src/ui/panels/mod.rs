//! The tabs under the picture. To add one, write a [`Panel`] in a file here and list it in [`all`].

mod breakpoints;
mod events;
mod memory;
mod random;
mod slots;

use super::Shared;
use eframe::egui::Ui;

pub trait Panel {
    fn title(&self) -> &'static str;
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared);
}

pub fn all() -> Vec<Box<dyn Panel>> {
    vec![
        Box::new(slots::Slots),
        Box::new(events::Events::default()),
        Box::new(memory::Memory::default()),
        Box::new(random::Random),
        Box::new(breakpoints::Breakpoints::default()),
    ]
}

/// Shows the row of tabs and the panel that is chosen.
pub fn show(ui: &mut Ui, shared: &mut Shared, panels: &mut [Box<dyn Panel>]) {
    let chosen =
        panels.iter().position(|panel| panel.title() == shared.settings.panel).unwrap_or(0);
    ui.horizontal(|ui| {
        for (index, panel) in panels.iter().enumerate() {
            if ui.selectable_label(index == chosen, panel.title()).clicked() {
                shared.settings.panel = panel.title().into();
            }
        }
    });
    ui.push_id(chosen, |ui| panels[chosen].show(ui, shared));
}
