//! The USA image.

use crate::retail_file;
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::screen;
use faxsprite_rom::{Region, Rom};
use std::collections::BTreeSet;

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_whole_world_loads_without_a_warning() {
    let rom = Rom::parse(retail_file()).unwrap();
    assert_eq!((rom.region(), rom.is_retail()), (Some(Region::Usa), true));
    let decoded = rom.decode().unwrap();
    assert_eq!(decoded.warnings, []);
    let data = decoded.data;
    let counts: Vec<_> = data.areas.iter().map(|area| area.screens.len()).collect();
    assert_eq!(counts, [9, 64, 83, 14, 70, 40, 32, 20]);
    let mut placed = Vec::new();
    for (area_number, area) in (0..).zip(&data.areas) {
        for (number, place) in (0..).zip(&area.screens) {
            screen::load(&mut screen::new_game(), &data, area_number, number).unwrap();
            if area_number != BUILDINGS {
                placed.extend(place.placements.iter().map(|placement| placement.id));
            }
        }
    }
    assert_eq!((placed.len(), BTreeSet::from_iter(placed).len()), (569, 69));
    assert!(data.animations[..101].iter().all(Option::is_some));
}
