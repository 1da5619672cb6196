//! Lines of ASCII in an 8 by 8 font.

use crate::colour::Colour;
use crate::image::{Image, Rect};
use font8x8::legacy::BASIC_LEGACY;

/// The width and height of a character.
pub const CHARACTER: i32 = 8;

pub fn width(text: &str) -> i32 {
    CHARACTER * text.chars().take(256).count() as i32
}

/// Writes with the top left corner at `x`, `y`, and each dot as a square of `size`.
pub fn write(image: &mut Image, (x, y): (i32, i32), size: i32, text: &str, colour: Colour) {
    for (place, character) in (0..256).zip(text.chars()) {
        let glyph =
            BASIC_LEGACY.get(character as usize).unwrap_or(&BASIC_LEGACY[usize::from(b'?')]);
        for (row, dots) in (0..).zip(glyph) {
            for column in (0..CHARACTER).filter(|column| dots >> column & 1 != 0) {
                let left = x + size * (CHARACTER * place + column);
                image.fill(Rect::new(left, y + size * row, size, size), colour);
            }
        }
    }
}
