//! The USA image.

use crate::{forms, offset};
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::screen;
use faxsprite_rom::{Region, Rom, Warning};
use std::collections::BTreeSet;

pub fn retail_file() -> Vec<u8> {
    let rom = Rom::parse(faxsprite_fixtures::usa_file()).unwrap();
    [&faxsprite_rom::sample::image()[..crate::HEADER], rom.banks()].concat()
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_whole_world_loads_without_a_warning() {
    let rom = Rom::parse(retail_file()).unwrap();
    assert_eq!((rom.region(), rom.is_retail()), (Some(Region::Usa), true));
    let decoded = rom.decode();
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

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn every_form_of_file_is_the_retail_game() {
    let data = Rom::parse(retail_file()).unwrap().data();
    for (name, file) in forms(&retail_file()) {
        let rom = Rom::parse(file).unwrap();
        assert!(rom.is_retail() && rom.data() == data, "{name}");
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_moved_table_is_followed_and_edited_loading_code_is_reported() {
    let mut file = retail_file();
    let areas = Rom::parse(file.clone()).unwrap().data().areas;
    let gate_lists = offset(15, 0xEA9C)..offset(15, 0xEAAC);
    file.copy_within(gate_lists.clone(), offset(15, 0xFE00));
    file[gate_lists].fill(0);
    file[offset(15, 0xEA68)..][..2].copy_from_slice(&[0x00, 0xFE]);
    file[offset(15, 0xEA6D)..][..2].copy_from_slice(&[0x01, 0xFE]);
    let rom = Rom::parse(file.clone()).unwrap();
    let decoded = rom.decode();
    assert_eq!((rom.region(), rom.is_retail()), (Some(Region::Usa), false));
    assert!(decoded.warnings.is_empty() && decoded.data.areas == areas);

    file[offset(15, 0xE565)] ^= 0xFF;
    let warnings = Rom::parse(file).unwrap().decode().warnings;
    assert_eq!(warnings, [Warning::EditedLoader(vec!["doors"])]);
}
