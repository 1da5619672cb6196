//! Picking and dragging sprites, the hero and blocks.

use super::FIELD;
use crate::model::{Player, picture};
use crate::ui::{Shared, panels, theme, touch};
use eframe::egui::emath::TSTransform;
use eframe::egui::{
    self, Color32, CursorIcon, Painter, Pos2, Rect, Response, StrokeKind, Vec2, pos2, vec2,
};
use faxsprite_engine::blocks::{self, BLOCK};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{GameData, Ram, Slot, oam};
use faxsprite_play::SpriteKey;

const HERO_SIZE: Vec2 = vec2(16.0, 32.0);

#[derive(Clone, PartialEq)]
enum Object {
    Sprite(SpriteKey),
    Hero,
    /// By its place in the block map.
    Block(u8),
}

#[derive(Default)]
pub struct Pointer {
    /// What was pressed, and the pointer's offset from its corner.
    held: Option<(Object, Vec2)>,
    /// Where the context menu was opened, and on what.
    menu: Option<(Object, Pos2)>,
}

/// The box that a slot's sprite fills.
pub fn body(data: &GameData, ram: &Ram, slot: Slot) -> Option<Rect> {
    let id = Some(ram[ID.of(slot)]).filter(|&id| id != NONE)?;
    let (width, height) = data.size(id);
    let corner = pos2(ram[X.of(slot)].into(), ram[Y.of(slot)].into());
    Some(Rect::from_min_size(corner, vec2(width.into(), height.into())))
}

fn pixel(point: Pos2) -> (u8, u8) {
    let point = point.clamp(Pos2::ZERO, (FIELD - Vec2::splat(1.0)).to_pos2());
    (point.x as u8, point.y as u8)
}

impl Object {
    fn at(player: &Player, point: Pos2) -> Object {
        let view = player.view();
        let sprites = Slot::all().filter_map(|slot| view.key(slot)).map(Object::Sprite);
        let boxes =
            sprites.chain([Object::Hero]).filter_map(|it| Some((it.clone(), it.rect(player)?)));
        let smallest = boxes
            .filter(|(_, rect)| rect.contains(point))
            .min_by_key(|(_, rect)| rect.area() as u32);
        // A boss is far larger than the box that it has against walls.
        let is_drawn_here = |&slot: &Slot| {
            let tile =
                |(x, y)| Rect::from_min_size(pos2(f32::from(x), f32::from(y)), vec2(8.0, 8.0));
            oam::tiles(&picture::alone(view, slot)).any(|it: (i16, i16)| tile(it).contains(point))
        };
        let drawn =
            || view.key(Slot::all().filter(|&it| view.sprite(it).is_some()).find(is_drawn_here)?);
        let object = smallest.map(|it| it.0).or_else(|| drawn().map(Object::Sprite));
        object.unwrap_or(Object::block_at(point))
    }

    fn key(&self) -> Option<&SpriteKey> {
        if let Object::Sprite(key) = self { Some(key) } else { None }
    }

    fn block_at(point: Pos2) -> Object {
        let (x, y) = pixel(point);
        Object::Block(blocks::place_at(x, y))
    }

    fn rect(&self, player: &Player) -> Option<Rect> {
        let (ram, data) = (player.view().ram(), player.view().session.game().data());
        let from = |x: u8, y: u8, size| Some(Rect::from_min_size(pos2(x.into(), y.into()), size));
        match *self {
            Object::Sprite(ref key) => body(data, ram, player.view().slot(key)?),
            Object::Hero => from(ram[HERO_X], ram[HERO_Y], HERO_SIZE),
            Object::Block(place) => from(place << 4, place & 0xF0, Vec2::splat(BLOCK.into())),
        }
    }
}

impl Pointer {
    /// The game waits meanwhile, so that what was pressed stays under the pointer.
    pub fn is_pressed(&self) -> bool {
        self.held.is_some()
    }

    pub(super) fn handle(
        &mut self,
        response: &Response,
        projection: TSTransform,
        shared: &mut Shared,
    ) {
        let (context, player) = (&response.ctx, &shared.bench.player);
        let painter = Painter::new(context.clone(), response.layer_id, response.rect);
        let (latest, shift) = context.input(|it| (it.pointer.interact_pos(), it.modifiers.shift));
        let point = projection.inverse() * latest.unwrap_or_default();
        let under = match &self.held {
            Some((object, _)) => object.clone(),
            None if response.contains_pointer() || response.clicked() => Object::at(player, point),
            None => Object::block_at(point),
        };
        if response.is_pointer_button_down_on() && self.held.is_none() {
            self.held = under.rect(player).map(|rect| (under.clone(), point - rect.min));
        }
        // A finger drags only the selected sprite, so that no swipe changes anything.
        let is_selected = under.key().is_some() && under.key() == player.selected.as_ref();
        let may_drag = is_selected || !touch::is_finger(context);
        let slot = under.key().and_then(|key| player.view().slot(key));
        let [starts, drags, drops] =
            [Response::drag_started_by, Response::dragged_by, Response::drag_stopped_by]
                .map(|does| may_drag && does(response, egui::PointerButton::Primary));
        if starts && slot.is_some() {
            shared.select(slot);
        } else if response.clicked() {
            shared.select(slot);
            shared.wanted_tab = slot.map(|_| panels::SPRITE);
        } else if response.secondary_clicked() {
            shared.select(slot);
            self.menu = Some((under.clone(), point));
        }
        let outline = |player: &Player, object: &Object, colour: Color32| {
            if let Some(rect) = object.rect(player) {
                painter.rect_stroke(projection * rect, 2, (1.5, colour), StrokeKind::Outside);
            }
        };
        if let Some((object, grip)) = self.held.as_ref().filter(|_| drags || drops) {
            context.set_cursor_icon(CursorIcon::Grabbing);
            match (object, Object::block_at(point)) {
                (&Object::Block(from), target @ Object::Block(to)) => {
                    outline(&shared.bench.player, object, theme::FAINT);
                    outline(&shared.bench.player, &target, theme::AMBER);
                    if drops && response.contains_pointer() {
                        move_block(shared, from, to, shift);
                    }
                }
                _ => move_to(shared, object, (point - *grip).round()),
            }
        } else if response.hovered() {
            context.set_cursor_icon(CursorIcon::Grab);
            outline(&shared.bench.player, &under, Color32::WHITE.gamma_multiply(0.45));
        }
        self.held.take_if(|_| !response.is_pointer_button_down_on() && !response.dragged());
        let player = &shared.bench.player;
        if let Some((key, slot)) = player.selected.clone().zip(player.selected_slot()) {
            outline(player, &Object::Sprite(key), theme::slot_colour(slot));
        }
        if let Some((object, point)) = &self.menu {
            response.context_menu(|ui| menu(ui, shared, object, *point));
        }
    }
}

/// Moves a sprite or the hero, as far as it stays in sight.
fn move_to(shared: &mut Shared, object: &Object, corner: Pos2) {
    let Some(body) = object.rect(&shared.bench.player) else { return };
    let (x, y) = pixel(corner.min((FIELD - body.size()).to_pos2()));
    if pixel(body.min) != (x, y) {
        shared.change(|bench| bench.move_to(object.key(), x, y));
    }
}

/// Swaps two blocks, or copies one over the other.
fn move_block(shared: &mut Shared, from: u8, to: u8, copy: bool) {
    let [moved, replaced] = [from, to].map(|at| shared.bench.player.view().ram()[BLOCKS.at(at)]);
    let swap = |ram: &mut Ram| {
        ram[BLOCKS.at(from)] = if copy { moved } else { replaced };
        ram[BLOCKS.at(to)] = moved;
    };
    shared.change(|bench| bench.change("moving a block", swap));
}

fn menu(ui: &mut egui::Ui, shared: &mut Shared, object: &Object, point: Pos2) {
    if let Object::Sprite(key) = object {
        if ui.button("Remove from the recording").clicked() {
            shared.change(|bench| bench.remove_sprite(key));
        }
        panels::script_buttons(ui, shared, Some(key));
    }
    let has_start = match object {
        Object::Sprite(key) => shared.bench.starting_slot(key).is_some(),
        Object::Hero => shared.bench.is_on_first_screen(),
        Object::Block(_) => false,
    };
    if let Some(body) = object.rect(&shared.bench.player).filter(|_| has_start)
        && ui.button("Start from here").on_hover_text("In every try from now on.").clicked()
    {
        let (x, y) = pixel(body.min);
        shared.change(|bench| bench.move_start(object.key(), x, y));
        shared.bench.player.seek(0);
    }
    if ui.button("Add a sprite here…").clicked() {
        shared.dialog = Some(crate::ui::picker::sprites(Some(pixel(point))));
    }
    if ui.button("Put the hero here").clicked() {
        // His feet fill that block, so that he is never just inside a floor.
        let floor = ((point.y / f32::from(BLOCK)).floor() + 1.0) * f32::from(BLOCK);
        move_to(shared, &Object::Hero, pos2(point.x - HERO_SIZE.x / 2.0, floor - HERO_SIZE.y));
    }
}
