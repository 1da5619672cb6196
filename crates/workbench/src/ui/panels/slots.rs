//! The eight slots in plain words.

use super::SPRITE;
use crate::model::behaviour_name;
use crate::ui::{Shared, theme, widgets};
use eframe::egui::{self, RichText, Sense, Ui, vec2};
use faxsprite_engine::Slot;
use faxsprite_engine::data::Category;
use faxsprite_engine::isa::Ending;
use faxsprite_engine::ram::layout::HOUR_GLASS;
use faxsprite_explore::count;
use faxsprite_play::SpriteView;

const ROW_HEIGHT: f32 = 19.0;
/// Each column's title and width, and the least width of a pane that shows it. The last takes what
/// is left.
const COLUMNS: [(&str, f32, f32); 9] = [
    ("Slot", 30.0, 0.0),
    ("Sprite", 90.0, 0.0),
    ("Kind", 60.0, 720.0),
    ("At", 60.0, 0.0),
    ("Faces", 40.0, 400.0),
    ("Health", 42.0, 0.0),
    ("Phase", 42.0, 600.0),
    ("Line", 108.0, 400.0),
    ("Doing", f32::INFINITY, 0.0),
];

pub fn show(ui: &mut Ui, shared: &mut Shared) {
    if let Some(note) = shared.bench.player.view().before_play() {
        ui.weak(note);
        return;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let (header, _) = ui.allocate_exact_size(vec2(ui.available_width(), 17.0), Sense::hover());
    cells(ui, header, COLUMNS.map(|(title, ..)| RichText::new(title).small().weak()));
    widgets::filling().show(ui, |ui| Slot::all().for_each(|slot| row(ui, shared, slot)));
}

fn row(ui: &mut Ui, shared: &mut Shared, slot: Slot) {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let player = &shared.bench.player;
    let (ram, game) = (player.view().ram(), player.view().session.game());
    let selected = player.selected_slot() == Some(slot);
    let fill = match () {
        _ if selected => ui.visuals().selection.bg_fill,
        _ if response.hovered() => theme::RAISED,
        _ if slot.number() % 2 == 1 => ui.visuals().faint_bg_color,
        _ => theme::PANEL,
    };
    ui.painter().rect_filled(rect, 3, fill);
    let sprite = SpriteView::of(ram, game.data(), slot);
    theme::slot_badge(ui.painter(), rect.left_center() + vec2(14.0, 0.0), slot, sprite.is_some());
    let response = widgets::named(response, &format!("Slot {slot}"));
    let Some(sprite) = sprite else {
        shared.bench.player.selected.take_if(|_| response.clicked());
        return cells(ui, rect, [RichText::default(), RichText::new("free").weak()]);
    };

    let frozen = sprite.category == Some(Category::Monster) && ram[HOUR_GLASS] < 0x80;
    let can_be_hurt = matches!(sprite.category, Some(Category::Monster | Category::Boss));
    let line = shared.bench.current_line(&sprite);
    let doing = doing(&sprite, frozen);
    let texts = [
        String::new(),
        game.sprite_name(sprite.id).to_string(),
        sprite.category.map_or("unknown", Category::name).into(),
        format!("{}, {}", sprite.x, sprite.y),
        sprite.facing.name().into(),
        if can_be_hurt { sprite.health.to_string() } else { String::new() },
        sprite.phase.to_string(),
        line.map_or(format!("${:04X}", sprite.script), |place| shared.bench.name_of(place)),
        doing.clone(),
    ];
    cells(ui, rect, texts.map(RichText::new));
    let doc = sprite.behaviour.map_or("", |behaviour| behaviour.doc);
    let SpriteView { id, script, .. } = sprite;
    let hint = format!("{doing}. Sprite {id} (${id:02X}), script at ${script:04X}. {doc}");
    let pointer = response.hover_pos().or(response.interact_pointer_pos());
    let column = columns(rect).find(|(_, cell)| pointer.is_some_and(|at| cell.contains(at)));
    let column = column.map(|(index, _)| COLUMNS[index].0);
    // Over the other columns a hint would only hide the rows below.
    let response = match column {
        Some("Doing") => response.on_hover_text_at_pointer(hint),
        Some("Health") => {
            response.on_hover_text_at_pointer("Click to change its health and other numbers.")
        }
        _ => response,
    };
    if response.clicked() {
        shared.select(Some(slot));
        match (column, line) {
            (Some("Health"), _) => shared.wanted_tab = Some(SPRITE),
            (Some("Line"), Some(line)) => shared.go_to(line, None),
            _ => {}
        }
    }
}

/// The columns that fit into a row, by their places in [`COLUMNS`].
fn columns(row: egui::Rect) -> impl Iterator<Item = (usize, egui::Rect)> {
    let shown = COLUMNS.iter().enumerate().filter(move |(_, (.., least))| row.width() >= *least);
    shown.scan(row.left() + 4.0, move |left, (index, (_, width, _))| {
        let cell = row.with_min_x(*left).with_max_x((*left + width - 4.0).min(row.right()));
        *left += width;
        Some((index, cell))
    })
}

fn cells<const N: usize>(ui: &mut Ui, row: egui::Rect, texts: [RichText; N]) {
    for (index, cell) in columns(row).filter(|(_, cell)| cell.is_positive()) {
        if let Some(text) = texts.get(index).filter(|text| !text.is_empty()) {
            widgets::label_in(ui, cell, text.clone());
        }
    }
}

fn doing(sprite: &SpriteView<'_>, frozen: bool) -> String {
    let name = behaviour_name(sprite).unwrap_or("an unknown behaviour".into());
    let behaviour = match sprite.behaviour.map(|behaviour| behaviour.ending) {
        None if sprite.finished => "about to start".into(),
        _ if sprite.finished => "its behaviour has finished".into(),
        Some(Ending::Timed) if sprite.frames_left > 0 => {
            format!("{name}, {} left", count(sprite.frames_left, "frame"))
        }
        Some(Ending::Timed) => format!("{name}, with no end"),
        Some(Ending::Landing) => format!("{name}, until it lands"),
        _ => name,
    };
    let states = [
        (frozen, "frozen"),
        (sprite.knocked_back, "knocked back"),
        (sprite.airborne, "no floor under its leading foot"),
        (sprite.hidden, "hidden"),
    ];
    let states = states.into_iter().filter(|&(holds, _)| holds);
    states.fold(behaviour, |text, (_, state)| format!("{text}; {state}"))
}
