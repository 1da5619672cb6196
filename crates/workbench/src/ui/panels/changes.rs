//! What the user has added to the set-up, and changed in memory.

use super::Panel;
use crate::ui::{Shared, theme};
use eframe::egui::{self, Button, RichText, Ui};
use faxsprite_play::Edit;
use std::ops::Range;

const ROW_HEIGHT: f32 = 20.0;

pub struct Changes;

enum Row {
    /// One of the start's sprites.
    Added(usize),
    /// One edit, or those that move a sprite or some blocks together.
    Edits(Range<usize>),
}

impl Panel for Changes {
    fn title(&self) -> &'static str {
        "Changes"
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let recording = shared.bench.player.recording();
        let mut rows = Vec::from_iter((0..recording.start.sprites.len()).map(Row::Added));
        let mut done = 0;
        for group in recording.edits.chunk_by(belong_together) {
            rows.push(Row::Edits(done..done + group.len()));
            done += group.len();
        }
        if rows.is_empty() {
            ui.weak("Nothing yet. Added sprites, drags and values that you type come here.");
            return;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
            // A removal leaves the rest of the rows out of date.
            rows[shown].iter().any(|row| ui.horizontal(|ui| show_row(ui, shared, row)).inner)
        });
    }
}

fn belong_together(one: &Edit, next: &Edit) -> bool {
    use faxsprite_engine::ram::layout::{BLOCKS, HERO_X, HERO_Y, X, Y};
    use faxsprite_play::Change::Write;
    let (&Write(first, _), &Write(second, _)) = (&one.change, &next.change) else { return false };
    let places = faxsprite_engine::Slot::all().map(|slot| (X.of(slot), Y.of(slot)));
    let is_place = places.chain([(HERO_X, HERO_Y)]).any(|place| place == (first, second));
    let is_block = |byte: faxsprite_engine::ram::Byte| {
        (BLOCKS.at(0).0..=BLOCKS.at(u8::MAX).0).contains(&byte.0)
    };
    one.is_made_with(next) && (is_place || is_block(first) && is_block(second))
}

/// Says whether the user has removed it.
fn show_row(ui: &mut Ui, shared: &mut Shared, row: &Row) -> bool {
    let recording = shared.bench.player.recording();
    let (frame, words) = match row {
        Row::Added(index) => (0, shared.bench.describe_added(*index)),
        Row::Edits(range) => {
            let edits = &recording.edits[range.clone()];
            (edits[0].shows_at(), shared.bench.describe_edits(edits))
        }
    };
    let removes = theme::cross(ui, &format!("Remove: {words}"));
    let when = if frame == 0 { "set-up".into() } else { format!("frame {frame}") };
    let text = (RichText::new(format!("{when:<12}")).monospace().weak(), words);
    if ui
        .add(Button::selectable(frame == shared.bench.player.shown_frame(), text).truncate())
        .clicked()
    {
        shared.bench.player.set_running(false);
        shared.bench.player.seek(frame);
    }
    match row {
        Row::Added(index) if removes => {
            let result = shared.bench.remove_added(*index);
            shared.check(result);
        }
        Row::Edits(range) if removes => shared.bench.remove_changes(range.clone()),
        _ => {}
    }
    removes
}
