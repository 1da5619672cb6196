//! Picking and dragging sprites, the hero and blocks.

use super::{FIELD, Projection};
use crate::model::{Player, sprite_size};
use crate::ui::{Shared, panels, theme};
use eframe::egui::{
    self, Color32, CursorIcon, Painter, Pos2, Rect, Response, StrokeKind, Vec2, pos2, vec2,
};
use faxsprite_engine::blocks::{self, BLOCK};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{GameData, Ram, Slot};

const HERO_SIZE: Vec2 = vec2(16.0, 32.0);

#[derive(Clone, Copy, PartialEq)]
enum Thing {
    Sprite(Slot),
    Hero,
    /// By its place in the block map.
    Block(u8),
}

#[derive(Default)]
pub struct Pointer {
    /// What is being dragged, and the pointer's offset from its corner.
    held: Option<(Thing, Vec2)>,
    /// Where the context menu was opened, and on what.
    menu: Option<(Thing, Pos2)>,
}

/// The box that a slot's sprite fills.
pub fn body(data: &GameData, ram: &Ram, slot: Slot) -> Option<Rect> {
    let id = Some(ram[ID.of(slot)]).filter(|&id| id != NONE)?;
    let (width, height) = sprite_size(data, id);
    let corner = pos2(ram[X.of(slot)].into(), ram[Y.of(slot)].into());
    Some(Rect::from_min_size(corner, vec2(width.into(), height.into())))
}

fn pixel(point: Pos2) -> (u8, u8) {
    let point = point.clamp(Pos2::ZERO, (FIELD - Vec2::splat(1.0)).to_pos2());
    (point.x as u8, point.y as u8)
}

impl Thing {
    fn at(player: &Player, point: Pos2) -> Thing {
        let bodies = Slot::all().map(Thing::Sprite).chain([Thing::Hero]);
        let boxes = bodies.filter_map(|thing| Some((thing, thing.rect(player)?)));
        let smallest = boxes
            .filter(|(_, rect)| rect.contains(point))
            .min_by_key(|(_, rect)| rect.area() as u32);
        smallest.map_or(Thing::block_at(point), |(thing, _)| thing)
    }

    fn slot(self) -> Option<Slot> {
        if let Thing::Sprite(slot) = self { Some(slot) } else { None }
    }

    fn block_at(point: Pos2) -> Thing {
        let (x, y) = pixel(point);
        Thing::Block(blocks::place_at(x, y))
    }

    fn rect(self, player: &Player) -> Option<Rect> {
        let (ram, data) = (player.view().ram(), player.view().session.game().data());
        let from = |x: u8, y: u8, size| Some(Rect::from_min_size(pos2(x.into(), y.into()), size));
        match self {
            Thing::Sprite(slot) => body(data, ram, slot),
            Thing::Hero => from(ram[HERO_X], ram[HERO_Y], HERO_SIZE),
            Thing::Block(place) => from(place << 4, place & 0xF0, Vec2::splat(BLOCK.into())),
        }
    }
}

impl Pointer {
    pub fn is_dragging(&self) -> bool {
        self.held.is_some()
    }

    pub fn handle(
        &mut self,
        response: &Response,
        painter: &Painter,
        projection: Projection,
        shared: &mut Shared,
    ) {
        let context = &response.ctx;
        let (origin, latest, shift) = context.input(|input| {
            (input.pointer.press_origin(), input.pointer.interact_pos(), input.modifiers.shift)
        });
        let [origin, point] =
            [origin, latest].map(|at| projection.game_point(at.unwrap_or_default()));
        let under = Thing::at(&shared.bench.player, point);

        if response.drag_started_by(egui::PointerButton::Primary) {
            let thing = Thing::at(&shared.bench.player, origin);
            self.held = thing.rect(&shared.bench.player).map(|rect| (thing, origin - rect.min));
            if let Thing::Sprite(slot) = thing {
                shared.select(Some(slot));
                shared.stay_in_users_script();
            }
        } else if response.clicked() {
            shared.select(if let Thing::Sprite(slot) = under { Some(slot) } else { None });
            shared.wanted_tab = matches!(under, Thing::Sprite(_)).then_some(panels::SPRITE);
        } else if response.secondary_clicked() {
            self.menu = Some((under, point));
        }
        let outline = |player: &Player, thing: Thing, colour: Color32| {
            if let Some(rect) = thing.rect(player) {
                painter.rect_stroke(projection.rect(rect), 2, (1.5, colour), StrokeKind::Outside);
            }
        };
        if let Some((thing, grip)) = self.held {
            context.set_cursor_icon(CursorIcon::Grabbing);
            let dropped = !response.dragged();
            match (thing, Thing::block_at(point)) {
                (Thing::Block(from), target @ Thing::Block(to)) => {
                    outline(&shared.bench.player, thing, theme::FAINT);
                    outline(&shared.bench.player, target, theme::AMBER);
                    if dropped && response.contains_pointer() {
                        move_block(shared, from, to, shift);
                    }
                }
                _ => carry(shared, thing, (point - grip).round()),
            }
            self.held = self.held.filter(|_| !dropped);
        } else if response.hovered() {
            context.set_cursor_icon(CursorIcon::Grab);
            outline(&shared.bench.player, under, Color32::WHITE.gamma_multiply(0.45));
        }
        if let Some(slot) = shared.bench.player.selected {
            outline(&shared.bench.player, Thing::Sprite(slot), theme::slot_colour(slot));
        }
        if let Some((thing, point)) = self.menu {
            response.context_menu(|ui| menu(ui, shared, thing, point));
        }
    }
}

/// Moves a sprite or the hero, as far as it stays in sight.
fn carry(shared: &mut Shared, thing: Thing, corner: Pos2) {
    let Some(body) = thing.rect(&shared.bench.player) else { return };
    let (x, y) = pixel(corner.min((FIELD - body.size()).to_pos2()));
    if pixel(body.min) != (x, y) {
        let result = shared.bench.carry(thing.slot(), x, y);
        shared.check(result);
    }
}

/// Swaps two blocks, or copies one over the other.
fn move_block(shared: &mut Shared, from: u8, to: u8, copy: bool) {
    let result = shared.bench.change("moving a block", |ram| {
        let replaced = ram[BLOCKS.at(to)];
        ram[BLOCKS.at(to)] = ram[BLOCKS.at(from)];
        if !copy {
            ram[BLOCKS.at(from)] = replaced;
        }
    });
    shared.check(result);
}

fn menu(ui: &mut egui::Ui, shared: &mut Shared, thing: Thing, point: Pos2) {
    if let Thing::Sprite(slot) = thing
        && ui.button("Remove this sprite").clicked()
    {
        let result = shared.bench.remove_sprite(slot);
        shared.check(result);
    }
    let has_start = !matches!(thing, Thing::Block(_)) && shared.bench.is_from_start(thing.slot());
    if let Some(body) = thing.rect(&shared.bench.player).filter(|_| has_start)
        && ui.button("Start from here").on_hover_text("In every try from now on.").clicked()
    {
        let (x, y) = pixel(body.min);
        let result = shared.bench.move_start(thing.slot(), x, y);
        shared.check(result);
        shared.bench.player.seek(0);
    }
    if let Thing::Sprite(slot) = thing {
        let obstacle = shared.bench.placing_obstacle(slot);
        let keeps =
            ui.add_enabled(obstacle.is_none(), egui::Button::new("Keep here in the script"));
        let keeps =
            keeps.on_hover_text("Writes a .place line, so that an exported ROM has it here too.");
        if keeps.on_disabled_hover_text(obstacle.unwrap_or_default()).clicked() {
            shared.place_in_script(slot);
        }
    }
    if ui.button("Add a sprite here…").clicked() {
        shared.picker = Some(crate::ui::picker::Picker::sprites(Some(pixel(point))));
    }
    if ui.button("Put the hero here").clicked() {
        carry(shared, Thing::Hero, point - HERO_SIZE / 2.0);
    }
}
