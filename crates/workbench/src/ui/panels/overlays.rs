//! What is drawn over the picture.

use crate::ui::Shared;
use eframe::egui::Ui;

pub fn show(ui: &mut Ui, shared: &mut Shared) {
    let settings = &mut shared.settings;
    let earlier = "Dotted: the path ahead as it was before your last change to a script.";
    let choices = [
        (&mut settings.hitboxes, "Hitboxes", "What hits, and what can be hit."),
        (&mut settings.solids, "Solid blocks", "What stops the hero and the sprites."),
        (&mut settings.labels, "Labels", "Each sprite's slot and name."),
        (&mut settings.paths, "Path behind", "The last two seconds."),
        (&mut settings.ahead, "Path ahead", "The next three seconds."),
        (&mut settings.earlier, "Earlier path", earlier),
    ];
    for (is_on, name, hint) in choices {
        ui.checkbox(is_on, name).on_hover_text(hint);
    }
}
