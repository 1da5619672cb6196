//! The boxes that collide. Two of them meet when they share a pixel.

use super::Canvas;
use crate::colour::Colour;
use crate::image::Rect;
use faxsprite_engine::data::Category;
use faxsprite_engine::ram::layout::{HIDDEN, ID, NONE};
use faxsprite_engine::{GameData, Ram, Slot, hitbox};

pub fn draw(canvas: &mut Canvas<'_>, data: &GameData, ram: &Ram) {
    for slot in Slot::all().filter(|&slot| ram[ID.of(slot)] != NONE && !ram.is(HIDDEN.of(slot))) {
        let colour = match data.category(ram[ID.of(slot)]) {
            None | Some(Category::Effect) => continue,
            Some(Category::Monster | Category::Boss) => {
                outline(canvas, hitbox::target(ram, data, slot), 0, Colour::TARGET_BOX);
                Colour::HARMFUL_BOX
            }
            Some(Category::Shot) => Colour::HARMFUL_BOX,
            Some(_) => Colour::HARMLESS_BOX,
        };
        outline(canvas, hitbox::body(ram, data, slot), 0, colour);
    }
    // The shield's position is stale until a frame has run, so skip it if it is far from him.
    let hero = hitbox::hero(ram, data);
    let is_near = |one: u8, other: u8| (one.wrapping_sub(other) as i8).unsigned_abs() <= 32;
    let shield =
        hitbox::shield(ram, data).filter(|it| is_near(it.x, hero.x) && is_near(it.y, hero.y));
    let heros = [
        (Some(hero), Colour::HERO_BOX),
        (shield, Colour::SHIELD_BOX),
        (hitbox::weapon(ram), Colour::WEAPON_BOX),
        (hitbox::spell(ram, data), Colour::SPELL_BOX),
    ];
    for (area, colour) in heros {
        // The game's test counts the pixel past the end of these boxes too.
        area.into_iter().for_each(|area| outline(canvas, area, 1, colour));
    }
}

fn outline(canvas: &mut Canvas<'_>, area: hitbox::Rect, extra: i32, colour: Colour) {
    let [width, height] = [area.width, area.height].map(|size| (i32::from(size) + extra).max(1));
    // QUIRK(distance_wraps): a box that leaves by one edge goes on from the other.
    for (left, top) in [(0, 0), (-256, 0), (0, -256), (-256, -256)] {
        let area = Rect::new(left + i32::from(area.x), top + i32::from(area.y), width, height);
        canvas.outline(canvas.place(area), canvas.stroke(), colour);
    }
}
