//! Our own strip in place of the game's status bar.

use crate::colour::Colour;
use crate::image::{Image, Rect};
use crate::text::{self, CHARACTER};
use crate::{STATUS_HEIGHT, WIDTH};
use faxsprite_engine::gear::FULL_BAR;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{GameData, Ram};

const MARGIN: i32 = 6;
const ROWS: [i32; 2] = [6, 18];
const BAR_LEFT: i32 = MARGIN + 2 * CHARACTER + 3;
/// How many characters fit to the right of the bars.
const ROOM: usize = 17;

/// Draws health and magic, and beside them the place and the experience, or else a legend.
pub fn draw(image: &mut Image, data: &GameData, ram: &Ram, legend: Option<[(&str, Colour); 2]>) {
    image.fill(Rect::new(0, 0, WIDTH as i32, STATUS_HEIGHT as i32), Colour::SHADOW);
    let bars = [("HP", HERO_HEALTH, Colour::HEALTH), ("MP", MAGIC_POINTS, Colour::MAGIC)];
    for (y, (name, points, colour)) in ROWS.into_iter().zip(bars) {
        text::write(image, (MARGIN, y), 1, name, Colour::FAINT);
        let bar = |points: u8| Rect::new(BAR_LEFT, y + 1, points.min(FULL_BAR).into(), 5);
        image.fill(bar(FULL_BAR).grown(1), Colour::TROUGH);
        image.fill(bar(ram[points]), colour);
    }

    let place = match data.areas.get(usize::from(ram[AREA])) {
        Some(area) => format!("{}:{}", area.name, ram[SCREEN]),
        None => format!("{}:{}", ram[AREA], ram[SCREEN]),
    };
    let gold = u32::from_le_bytes([ram[GOLD.at(0)], ram[GOLD.at(1)], ram[GOLD.at(2)], 0]);
    let wealth = format!("{}xp {gold}g", ram.word(EXPERIENCE));
    let lines = legend.unwrap_or([(&place, Colour::WHITE), (&wealth, Colour::FAINT)]);
    for (y, (line, colour)) in ROWS.into_iter().zip(lines) {
        // The end of a name, such as a file's, says the most.
        let start = line.char_indices().rev().nth(ROOM - 1).map_or(0, |(at, _)| at);
        let line = &line[start..];
        text::write(image, (WIDTH as i32 - MARGIN - text::width(line), y), 1, line, colour);
    }
}
