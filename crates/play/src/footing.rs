//! Where the hero can stand.

use crate::reach::Reach;
use faxsprite_engine::blocks::{self, BLOCK};
use faxsprite_engine::data::world::property;
use faxsprite_engine::data::{Category, GameData};
use faxsprite_engine::ram::layout::{ID, NONE};
use faxsprite_engine::{Ram, Slot, hitbox};

const HERO_WIDTH: i32 = 16;
const HERO_HEIGHT: i32 = 32;
/// The rows of blocks in the picture.
const ROWS: u8 = 13;
/// The x of the last column of blocks.
const LAST_COLUMN: u8 = 240;
/// A distance from the screen's sides that a few knock-backs cannot cover.
const COMFORTABLE_MARGIN: u8 = 96;
/// A gap to the nearest sprite that gives the hero time to act.
const COMFORTABLE_GAP: i32 = 48;

/// Every place on the block grid where the hero stands on a floor, with room for his body and no
/// way out of the screen under him. They come row by row, from the top left.
pub fn standing_places<'a>(
    ram: &'a Ram,
    data: &'a GameData,
) -> impl Iterator<Item = (u8, u8)> + 'a {
    let grid =
        (0..ROWS - 2).flat_map(|row| (0..16).map(move |column| (column * BLOCK, row * BLOCK)));
    grid.filter(|&(x, y)| can_stand(ram, data, x, y))
}

fn can_stand(ram: &Ram, data: &GameData, x: u8, y: u8) -> bool {
    let floor = blocks::place_at(x, y + 2 * BLOCK);
    let is_firm = blocks::is_solid(ram, &data.tables, floor)
        && blocks::property_at(ram, floor) != property::CRUMBLING;
    is_firm && is_open(ram, data, x, y) && is_open(ram, data, x, y + BLOCK)
}

fn is_open(ram: &Ram, data: &GameData, x: u8, y: u8) -> bool {
    use property::{GATE, HIDDEN_GATE, LADDER_PASSAGE, PASSAGE};
    let place = blocks::place_at(x, y);
    !blocks::is_solid(ram, &data.tables, place)
        && !matches!(blocks::property_at(ram, place), PASSAGE | LADDER_PASSAGE | GATE | HIDDEN_GATE)
}

/// The hero's default position, in the given column or row if there is one. It prefers a place that
/// is reachable, clear of sprites, in view, away from the sides, and on a wide, low floor.
pub(crate) fn default_place(
    ram: &Ram,
    data: &GameData,
    reach: &Reach,
    x: Option<u8>,
    y: Option<u8>,
) -> (u8, u8) {
    let is_asked = |asked: Option<u8>, found: u8| asked.is_none_or(|asked| asked & 0xF0 == found);
    let merit = |&(x, y): &(u8, u8)| {
        let gap = gap_to_sprites(ram, data, x, y);
        let beside = [x.checked_sub(BLOCK), x.checked_add(BLOCK)].into_iter().flatten();
        let width = beside.filter(|&x| can_stand(ram, data, x, y)).count();
        let in_view =
            blocks::property_at(ram, blocks::place_at(x, y + BLOCK)) != property::FOREGROUND;
        let margin = x.min(LAST_COLUMN - x).min(COMFORTABLE_MARGIN);
        (gap > 0, width > 0, gap.min(COMFORTABLE_GAP), in_view, margin, width, y, u8::MAX - x)
    };
    let floors =
        standing_places(ram, data).filter(|place| is_asked(x, place.0) && is_asked(y, place.1));
    let floor = floors.max_by_key(|place| (reach.has(place.0, place.1), merit(place)));
    let best = floor.filter(|&(x, y)| reach.has(x, y)).or_else(|| {
        // A shaft has no floor: he starts at its top.
        let grid =
            (1..ROWS - 2).flat_map(|row| (0..16).map(move |column| (column * BLOCK, row * BLOCK)));
        let asked = grid.filter(|place| is_asked(x, place.0) && is_asked(y, place.1));
        let mut open =
            asked.filter(|&(x, y)| is_open(ram, data, x, y) && is_open(ram, data, x, y + BLOCK));
        open.clone().find(|&(x, y)| reach.has(x, y)).or(floor).or_else(|| open.next())
    });
    let (best_x, best_y) = best.unwrap_or((2 * BLOCK, 2 * BLOCK));
    (x.unwrap_or(best_x), y.unwrap_or(best_y))
}

/// The pixels between the hero and the nearest sprite that does anything when touched.
fn gap_to_sprites(ram: &Ram, data: &GameData, x: u8, y: u8) -> i32 {
    let gap = |slot: Slot| {
        let id = ram[ID.of(slot)];
        if id == NONE || data.category(id) == Some(Category::Effect) {
            return None;
        }
        let body = hitbox::body(ram, data, slot);
        let apart = |hero: u8, hero_size: i32, start: u8, size: u8| {
            let (hero, start) = (i32::from(hero), i32::from(start));
            (start - hero - hero_size).max(hero - start - i32::from(size))
        };
        Some(apart(x, HERO_WIDTH, body.x, body.width).max(apart(
            y,
            HERO_HEIGHT,
            body.y,
            body.height,
        )))
    };
    Slot::all().filter_map(gap).min().unwrap_or(COMFORTABLE_GAP)
}

/// Whether the hero's body overlaps a solid block.
pub(crate) fn is_in_wall(ram: &Ram, data: &GameData, x: u8, y: u8) -> bool {
    let corners = [(0, 0), (15, 0), (0, 16), (15, 16), (0, 31), (15, 31)];
    corners.into_iter().any(|(right, down)| {
        let (x, y) = (x.saturating_add(right), y.saturating_add(down));
        y < ROWS * BLOCK && blocks::is_solid(ram, &data.tables, blocks::place_at(x, y))
    })
}

#[test]
fn the_gap_to_a_sprite_ends_at_its_lunge() {
    use faxsprite_engine::data::{Placement, sprite_ids::WOLFMAN, tables::LUNGE_BOX};
    use faxsprite_engine::{ram::layout::PHASE, screen};

    let (mut data, mut ram) = (faxsprite_starter::data(), screen::new_game());
    data.tables.bytes_mut(LUNGE_BOX).copy_from_slice(&[0, 0, 40, 32]);
    screen::clear_sprites(&mut ram);
    screen::place_in(&mut ram, &data, Slot::FIRST, Placement { id: WOLFMAN, x: 0, y: 0, value: 0 });
    ram[PHASE.of(Slot::FIRST)] = 2;
    assert_eq!(gap_to_sprites(&ram, &data, 64, 0), 24);
}
