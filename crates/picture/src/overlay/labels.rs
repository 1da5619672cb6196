//! A tag above each sprite.

use super::Canvas;
use crate::colour::Colour;
use crate::console::FIELD_HEIGHT;
use crate::image::Rect;
use crate::text::{self, CHARACTER};
use faxsprite_engine::ram::layout::{ID, NONE, X, Y};
use faxsprite_engine::{GameData, Ram, Slot};

pub fn draw(canvas: &mut Canvas<'_>, data: &GameData, ram: &Ram) {
    let size = (canvas.scale / 2).max(1);
    let height = (CHARACTER + 2) * size;
    let mut tags: Vec<Rect> = Vec::new();
    let is_shown =
        |&slot: &Slot| ram[ID.of(slot)] != NONE && usize::from(ram[Y.of(slot)]) < FIELD_HEIGHT;
    for slot in Slot::all().filter(is_shown) {
        let label = match data.sprite_names.get(usize::from(ram[ID.of(slot)])) {
            Some(name) if canvas.scale > 1 && !name.is_empty() => format!("{slot} {name}"),
            _ => slot.to_string(),
        };
        let sprite = canvas.place(Rect::new(ram[X.of(slot)].into(), ram[Y.of(slot)].into(), 0, 0));
        let width = (text::width(&label) + 2) * size;
        let x = sprite.x.min(canvas.image.width() as i32 - width).max(0);
        // Above the sprite, or as near to that as the status strip and the other tags allow.
        let above = (1..=8).map(|step| sprite.y - step * (height + 2));
        let tag = above
            .chain((0..8).map(|step| sprite.y + step * (height + 2)))
            .map(|y| Rect::new(x, y, width, height))
            .find(|tag| tag.y >= canvas.top() && !tags.iter().any(|other| overlap(*tag, *other)))
            .unwrap_or(Rect::new(x, sprite.y, width, height));
        canvas.fill(tag, Colour::SHADOW);
        let corner = (tag.x + size + size / 2, tag.y + size);
        text::write(canvas.image, corner, size, &label, Colour::of_slot(slot));
        tags.push(tag);
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}
