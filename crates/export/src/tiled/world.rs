//! Lays an area's screens out side by side.

use super::{COLUMNS, ROWS, map_file};
use faxsprite_engine::data::{Area, ScreenId};
use serde_json::{Value, json};

/// To each neighbour, in screens.
const STEPS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
/// How many screens wide a row of groups may get.
const ROW_WIDTH: i32 = 20;

/// Screens that edges join, each with its column and row.
type Group = Vec<(u8, (i32, i32))>;

/// The groups go in rows, with a gap of one screen around each.
pub fn document(number: u8, area: &Area) -> Value {
    let (width, height) = (16 * COLUMNS as i32, 16 * ROWS as i32);
    let (mut maps, mut left, mut top, mut bottom) = (Vec::new(), 0, 0, 0);
    for group in groups(area) {
        let extent = |along: fn((i32, i32)) -> i32| {
            let places = || group.iter().map(|&(_, place)| along(place));
            let first = places().min().unwrap_or(0);
            (first, places().max().unwrap_or(0) + 2 - first)
        };
        let ((first_column, columns), (first_row, rows)) = (extent(|it| it.0), extent(|it| it.1));
        if left > 0 && left + columns > ROW_WIDTH {
            (left, top) = (0, bottom);
        }
        maps.extend(group.iter().map(|&(screen, (column, row))| {
            json!({
                "fileName": map_file(ScreenId { area: number, number: screen }),
                "x": (left + column - first_column) * width,
                "y": (top + row - first_row) * height,
                "width": width,
                "height": height,
            })
        }));
        (left, bottom) = (left + columns, bottom.max(top + rows));
    }
    json!({ "type": "world", "onlyShowAdjacentMaps": false, "maps": maps })
}

/// An area need not lie flat. A screen whose place is taken starts a group of its own.
fn groups(area: &Area) -> Vec<Group> {
    let screens = || (0..u8::MAX).zip(&area.screens);
    // An edge may lead one way only.
    let joined = |one: u8| {
        let own = area.screens[usize::from(one)].neighbours.into_iter().zip(STEPS);
        let others = screens().flat_map(move |(other, screen)| {
            let sides = screen.neighbours.into_iter().zip(STEPS).filter(move |it| it.0 == one);
            sides.map(move |(_, (across, down))| (other, (-across, -down)))
        });
        own.chain(others)
    };
    let mut unplaced = Vec::from_iter(screens().map(|(number, _)| number).rev());
    let mut groups = Vec::new();
    while let Some(first) = unplaced.pop() {
        let (mut group, mut next) = (vec![(first, (0, 0))], 0);
        while let Some(&(screen, (column, row))) = group.get(next) {
            for (other, (across, down)) in joined(screen) {
                let place = (column + across, row + down);
                if unplaced.contains(&other) && group.iter().all(|it| it.1 != place) {
                    unplaced.retain(|&it| it != other);
                    group.push((other, place));
                }
            }
            next += 1;
        }
        groups.push(group);
    }
    groups
}
