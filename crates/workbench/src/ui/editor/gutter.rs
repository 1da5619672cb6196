//! Line numbers, breakpoints, and the line that each slot is at.

use super::Lines;
use super::highlight::LINE_HEIGHT;
use crate::model::Place;
use crate::ui::{Shared, theme, widgets};
use eframe::egui::{self, Align2, Color32, Sense, Shape, Ui, vec2};
use faxsprite_engine::Slot;
use faxsprite_play::SpriteView;

pub const WIDTH: i8 = 60;
const NUMBERS_END: f32 = 33.0;
const BADGES_WIDTH: f32 = 11.0;

/// The slots whose scripts are in this document, with their lines.
fn slot_lines(shared: &Shared, document: usize) -> Vec<(usize, Slot)> {
    let view = shared.bench.player.view();
    let sprites = SpriteView::all(view.ram(), view.session.game().data());
    let line = |it: &_| shared.bench.current_line(it).filter(|place| place.document == document);
    sprites.filter_map(|sprite| Some((line(&sprite)?.line, sprite.slot))).collect()
}

/// The tints behind the lines that matter.
pub fn backdrop(lines: &Lines, shared: &Shared, document: usize, cursor_line: usize) -> Shape {
    let mut tints = vec![(cursor_line, Color32::from_white_alpha(3))];
    for (line, slot) in slot_lines(shared, document) {
        let strength = if shared.bench.player.selected_slot() == Some(slot) { 0.13 } else { 0.06 };
        tints.push((line, theme::slot_colour(slot).gamma_multiply(strength)));
    }
    if let Some(place) = shared.bench.stopped_line().filter(|place| place.document == document) {
        let is_fault = shared.bench.player.view().session.status().is_err();
        tints.retain(|&(line, _)| line != place.line);
        let colour = if is_fault { theme::RED } else { theme::AMBER };
        tints.push((place.line, colour.gamma_multiply(0.16)));
    }
    let shape = |(line, tint)| Some(Shape::rect_filled(lines.rect(line)?, 0, tint));
    Shape::Vec(tints.into_iter().filter_map(shape).collect())
}

/// Says whether a number was clicked.
pub fn show(ui: &mut Ui, lines: &Lines, shared: &mut Shared, document: usize) -> bool {
    let rect = lines.visible.with_max_x(lines.visible.left() + f32::from(WIDTH));
    // The text field under it would take a drag, and the keys with it.
    let sense = Sense::CLICK | Sense::DRAG;
    let response =
        widgets::named(ui.interact(rect, ui.scope_id().with("gutter"), sense), "Line numbers");
    crate::ui::touch::swipes(ui, &response);
    let hovered = response.hover_pos().map(|pointer| lines.line_at(pointer.y));
    let clicked = hovered.filter(|_| response.clicked());
    if let Some(line) = clicked {
        shared.bench.toggle_breakpoint(Place { document, line });
        shared.show_line(Some(Place { document, line }));
    }
    let is_idle = |line| {
        shared.bench.documents()[document].breakpoints.contains(&line)
            && !shared.bench.is_armed(Place { document, line })
    };
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    if hovered.is_some_and(is_idle) {
        response.on_hover_text_at_pointer("No sprite runs this line, so nothing stops here.");
    }

    let painter = ui.painter();

    let (slots, breakpoints) =
        (slot_lines(shared, document), &shared.bench.documents()[document].breakpoints);
    for (line, row) in lines.in_view() {
        let row = row.with_max_y(row.top() + LINE_HEIGHT);
        let has_breakpoint = breakpoints.contains(&line) && !is_idle(line);
        let pill = row.with_max_x(row.left() + NUMBERS_END + 4.0).shrink2(vec2(2.0, 1.0));
        if is_idle(line) {
            painter.rect_stroke(pill, 7, (1.0, theme::FAINT), egui::StrokeKind::Inside);
        } else if has_breakpoint || hovered == Some(line) {
            let strength = if has_breakpoint { 0.85 } else { 0.2 };
            painter.rect_filled(pill, 7, theme::RED.gamma_multiply(strength));
        }
        let ink = if has_breakpoint { Color32::BLACK } else { theme::FAINT.gamma_multiply(0.7) };
        let end = row.left_center() + vec2(NUMBERS_END - 2.0, 0.0);
        painter.text(end, Align2::RIGHT_CENTER, line, theme::SMALL_CODE, ink);

        // Slots on one line fan out like cards, with the selected one on top.
        let mut here =
            Vec::from_iter(slots.iter().filter(|&&(at, _)| at == line).map(|&(_, slot)| slot));
        here.sort_by_key(|&slot| shared.bench.player.selected_slot() == Some(slot));
        for (index, &slot) in here.iter().enumerate() {
            let behind = (here.len() - 1 - index) as f32 / (here.len() - 1).max(1) as f32;
            let across = f32::from(WIDTH) - 7.0 - behind * BADGES_WIDTH;
            theme::slot_badge(painter, row.left_center() + vec2(across, 0.0), slot, true);
        }
    }
    clicked.is_some()
}
