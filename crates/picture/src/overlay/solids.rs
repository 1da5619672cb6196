//! A tint on solid blocks, and a line where they meet open ones.

use super::Canvas;
use crate::colour::Colour;
use crate::console::FIELD_HEIGHT;
use crate::image::Rect;
use faxsprite_engine::blocks::{self, BLOCK};
use faxsprite_engine::{GameData, Ram};

const SIDE: i32 = BLOCK as i32;
const COLUMNS: i32 = 16;
const ROWS: i32 = FIELD_HEIGHT as i32 / SIDE;

pub fn draw(canvas: &mut Canvas<'_>, data: &GameData, ram: &Ram) {
    let is_open = |(column, row): (i32, i32)| {
        (0..COLUMNS).contains(&column)
            && (0..ROWS).contains(&row)
            && !blocks::is_solid(ram, &data.tables, (COLUMNS * row + column) as u8)
    };
    let places = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (column, row)));
    for (column, row) in places.filter(|&place| !is_open(place)) {
        let block = canvas.place(Rect::new(SIDE * column, SIDE * row, SIDE, SIDE));
        for pixel in canvas.image.area_mut(block).flatten() {
            *pixel = Colour(*pixel).tinted().0;
        }
        let beside = [(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)];
        for (side, neighbour) in block.sides(canvas.stroke()).into_iter().zip(beside) {
            if is_open(neighbour) {
                canvas.fill(side, Colour::SOLID_EDGE);
            }
        }
    }
}
