//! The check that tells edited code from edited data.

use crate::usa;
use faxsprite_cpu::Reach;
use faxsprite_engine::Span;
use faxsprite_engine::data::{Animation, Tables, tables};
use faxsprite_rom::code::{Edits, ROUTINES, Routine, is_table};

fn flip(tables: &mut Tables, address: u16) {
    tables.set_at(address, !tables.at(address));
}

#[test]
fn routines_are_in_order_and_apart() {
    assert!(ROUTINES.iter().all(|routine| !routine.addresses.is_empty()));
    assert!(ROUTINES.windows(2).all(|pair| pair[0].addresses.end <= pair[1].addresses.start));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_usa_game_has_no_edits() {
    assert_eq!(Edits::of(&usa().tables()).names(), [""; 0]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn every_reachable_byte_of_code_is_checked() {
    // The lists of passages and gates, which the loader reads, and the pictures of the bars' ends.
    const DATA: [u16; 6] = [0xEA37, 0xEA38, 0xEA9C, 0xEA9D, 0xFB2F, 0xFB37];

    let mut tables = usa().tables();
    let reach = Reach::of(&tables, Span::WholeFrame);
    assert!(reach.instructions.iter().count() > 8000);
    for address in reach.bytes.iter().filter(|address| !DATA.contains(address)) {
        assert!(Routine::at(address).is_some() || is_table(address), "${address:04X}");
    }
    for address in reach.instructions.iter() {
        flip(&mut tables, address);
        assert!(Edits::of(&tables).touch(address..address + 1), "${address:04X}");
        flip(&mut tables, address);
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn edited_tables_and_scripts_are_not_edited_code() {
    let mut edited = usa().tables();
    for &table in tables::ALL.iter().filter(|&&table| table != tables::RANDOM) {
        edited.bytes_mut(table).iter_mut().for_each(|byte| *byte = !*byte);
    }
    // Sprite 4 takes the animation of sprite 6.
    for offset in 0..2 {
        let byte = edited.at(Animation::table_entry(6) + offset);
        edited.set_at(Animation::table_entry(4) + offset, byte);
    }
    assert_eq!(Edits::of(&edited).names(), [""; 0]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn edits_are_named() {
    let mut tables = usa().tables();
    for address in [0x8879, 0x8419, 0x8494, Animation::table_entry(4)] {
        flip(&mut tables, address);
    }
    let names = ["the table of animations", "moving across", "the weapon's damage"];
    assert_eq!(Edits::of(&tables).names(), names);
}
