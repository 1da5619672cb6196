//! Picking and dragging sprites, the hero and blocks.

use super::{FIELD, Projection};
use crate::model::{Player, picture, sprite_size};
use crate::ui::{Shared, panels, theme};
use eframe::egui::{
    self, Color32, CursorIcon, Painter, Pos2, Rect, Response, StrokeKind, Vec2, pos2, vec2,
};
use faxsprite_engine::blocks::{self, BLOCK};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{GameData, Ram, Slot};
use faxsprite_play::SpriteKey;

const HERO_SIZE: Vec2 = vec2(16.0, 32.0);

#[derive(Clone, PartialEq)]
enum Thing {
    Sprite(SpriteKey),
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
        let view = player.view();
        let sprites = Slot::all().filter_map(|slot| view.key(slot)).map(Thing::Sprite);
        let boxes =
            sprites.chain([Thing::Hero]).filter_map(|it| Some((it.clone(), it.rect(player)?)));
        let smallest = boxes
            .filter(|(_, rect)| rect.contains(point))
            .min_by_key(|(_, rect)| rect.area() as u32);
        // A boss is far larger than the box that it has against walls.
        let is_drawn_here = |&slot: &Slot| {
            let tile =
                |(x, y)| Rect::from_min_size(pos2(f32::from(x), f32::from(y)), vec2(8.0, 8.0));
            picture::tiles(&picture::alone(view, slot))
                .any(|it: (i16, i16)| tile(it).contains(point))
        };
        let drawn =
            || view.key(Slot::all().filter(|&it| view.sprite(it).is_some()).find(is_drawn_here)?);
        let thing = smallest.map(|it| it.0).or_else(|| drawn().map(Thing::Sprite));
        thing.unwrap_or(Thing::block_at(point))
    }

    fn key(&self) -> Option<&SpriteKey> {
        if let Thing::Sprite(key) = self { Some(key) } else { None }
    }

    fn block_at(point: Pos2) -> Thing {
        let (x, y) = pixel(point);
        Thing::Block(blocks::place_at(x, y))
    }

    fn rect(&self, player: &Player) -> Option<Rect> {
        let (ram, data) = (player.view().ram(), player.view().session.game().data());
        let from = |x: u8, y: u8, size| Some(Rect::from_min_size(pos2(x.into(), y.into()), size));
        match *self {
            Thing::Sprite(ref key) => body(data, ram, player.view().slot(key)?),
            Thing::Hero => from(ram[HERO_X], ram[HERO_Y], HERO_SIZE),
            Thing::Block(place) => from(place << 4, place & 0xF0, Vec2::splat(BLOCK.into())),
        }
    }
}

impl Pointer {
    /// The game waits meanwhile.
    pub fn is_dragging(&self) -> bool {
        self.held.is_some()
    }

    pub(super) fn handle(
        &mut self,
        response: &Response,
        projection: Projection,
        shared: &mut Shared,
    ) {
        let context = &response.ctx;
        let painter = Painter::new(context.clone(), response.layer_id, response.rect);
        let (origin, latest, shift) = context.input(|input| {
            (input.pointer.press_origin(), input.pointer.interact_pos(), input.modifiers.shift)
        });
        let [origin, point] =
            [origin, latest].map(|at| projection.game_point(at.unwrap_or_default()));
        let under = match response.contains_pointer() || response.clicked() {
            true => Thing::at(&shared.bench.player, point),
            false => Thing::block_at(point),
        };

        if response.drag_started_by(egui::PointerButton::Primary) {
            let thing = Thing::at(&shared.bench.player, origin);
            if let Some(key) = thing.key() {
                shared.select(shared.bench.player.view().slot(key));
                shared.stay_in_users_script();
            }
            self.held = thing.rect(&shared.bench.player).map(|rect| (thing, origin - rect.min));
        } else if response.clicked() {
            shared.select(under.key().and_then(|key| shared.bench.player.view().slot(key)));
            shared.wanted_tab = under.key().map(|_| panels::SPRITE);
        } else if response.secondary_clicked() {
            self.menu = Some((under.clone(), point));
        }
        let outline = |player: &Player, thing: &Thing, colour: Color32| {
            if let Some(rect) = thing.rect(player) {
                painter.rect_stroke(projection.rect(rect), 2, (1.5, colour), StrokeKind::Outside);
            }
        };
        if let Some((thing, grip)) = &self.held {
            context.set_cursor_icon(CursorIcon::Grabbing);
            let dropped = !response.dragged();
            match (thing, Thing::block_at(point)) {
                (&Thing::Block(from), target @ Thing::Block(to)) => {
                    outline(&shared.bench.player, thing, theme::FAINT);
                    outline(&shared.bench.player, &target, theme::AMBER);
                    if dropped && response.contains_pointer() {
                        move_block(shared, from, to, shift);
                    }
                }
                _ => carry(shared, thing, (point - *grip).round()),
            }
            self.held.take_if(|_| dropped);
        } else if response.hovered() {
            context.set_cursor_icon(CursorIcon::Grab);
            outline(&shared.bench.player, &under, Color32::WHITE.gamma_multiply(0.45));
        }
        let player = &shared.bench.player;
        if let Some((key, slot)) = player.selected.clone().zip(player.selected_slot()) {
            outline(player, &Thing::Sprite(key), theme::slot_colour(slot));
        }
        if let Some((thing, point)) = &self.menu {
            response.context_menu(|ui| menu(ui, shared, thing, *point));
        }
    }
}

/// Moves a sprite or the hero, as far as it stays in sight.
fn carry(shared: &mut Shared, thing: &Thing, corner: Pos2) {
    let Some(body) = thing.rect(&shared.bench.player) else { return };
    let (x, y) = pixel(corner.min((FIELD - body.size()).to_pos2()));
    if pixel(body.min) != (x, y) {
        shared.change(|bench| bench.carry(thing.key(), x, y));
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

fn menu(ui: &mut egui::Ui, shared: &mut Shared, thing: &Thing, point: Pos2) {
    if let Thing::Sprite(key) = thing {
        if ui.button("Remove from the recording").clicked() {
            shared.change(|bench| bench.remove_sprite(key));
        }
        panels::script_buttons(ui, shared, Some(key));
    }
    let has_start = match thing {
        Thing::Sprite(key) => shared.bench.starting_slot(key).is_some(),
        Thing::Hero => shared.bench.is_on_first_screen(),
        Thing::Block(_) => false,
    };
    if let Some(body) = thing.rect(&shared.bench.player).filter(|_| has_start)
        && ui.button("Start from here").on_hover_text("In every try from now on.").clicked()
    {
        let (x, y) = pixel(body.min);
        shared.change(|bench| bench.move_start(thing.key(), x, y));
        shared.bench.player.seek(0);
    }
    if ui.button("Add a sprite here…").clicked() {
        shared.dialog = Some(crate::ui::picker::sprites(Some(pixel(point))));
    }
    if ui.button("Put the hero here").clicked() {
        carry(shared, &Thing::Hero, point - HERO_SIZE / 2.0);
    }
}
