//! What the user has added to the set-up, and changed in memory.

use crate::model::{ChangeId, ChangeRow};
use crate::ui::{Shared, theme, widgets};
use eframe::egui::{AtomExt, Button, RichText, TextWrapMode, Ui};

const ROW_HEIGHT: f32 = 20.0;

pub fn show(ui: &mut Ui, shared: &mut Shared) {
    let rows = shared.bench.change_ids();
    if rows.is_empty() {
        ui.weak(
            "Nothing yet. Sprites that you add, drag or remove, and changes to RAM, come here.",
        );
        return;
    }
    ui.small("These are only in the recording, and in no exported ROM.");
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = if ui.available_width() < 520.0 { 2.5 * ROW_HEIGHT } else { ROW_HEIGHT };
    ui.spacing_mut().interact_size.y = height;
    ui.style_mut().wrap_mode = (height > ROW_HEIGHT).then_some(TextWrapMode::Wrap);
    widgets::filling().hscroll(height == ROW_HEIGHT).show_rows(
        ui,
        height,
        rows.len(),
        |ui, shown| {
            // A removal leaves the rest of the rows out of date.
            rows[shown].iter().any(|row| ui.horizontal(|ui| show_row(ui, shared, row)).inner)
        },
    );
}

/// Says whether the user has taken it out.
fn show_row(ui: &mut Ui, shared: &mut Shared, part: &ChangeId) -> bool {
    let ChangeRow { frame, words, sprite, is_placing, waits } = shared.bench.describe(part);
    let removes = widgets::cross(ui, &format!("Remove: {words}"));
    let can_keep = |key: &_| !waits && shared.bench.placing_obstacle(key).is_none();
    let kept = sprite.clone().filter(|key| is_placing && can_keep(key));
    let kept = kept.filter(|_| ui.small_button("Keep in the script").clicked());
    let when = if frame == 0 { "set-up".into() } else { format!("frame {frame}") };
    let words = match waits {
        true => RichText::new(format!("Waits for its sprite: {words}")).color(theme::AMBER),
        false => RichText::new(words),
    };
    let text = (RichText::new(format!("{when} ")).monospace().weak(), words.atom_shrink(true));
    let player = &mut shared.bench.player;
    if ui.add(Button::selectable(frame == player.shown_frame(), text)).clicked() {
        player.pause_at(frame);
        player.selected = sprite;
    }
    if removes {
        shared.change(|bench| bench.remove_change(part));
    } else if let Some(key) = &kept {
        shared.write(|bench| bench.keep_set_up(key));
    }
    removes || kept.is_some()
}
