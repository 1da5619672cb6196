//! `screen::load` and the decoder, against the game's own loader.

use crate::console::{Console, DATA, ROM, all_screens};
use crate::fields::{self, DRAWING, TIME};
use crate::pictures;
use faxsprite_engine::data::world::{BUILDINGS, Door};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Ram, screen};
use faxsprite_rom::{BANK_SIZE, Rom};

/// The hero stays where he is on `load`, and the caller places him.
const HERO: &[&str] = &["HERO_X", "HERO_Y"];
/// These depend on the way that he came, which `load` does not know.
const JOURNEY: &[&str] = &["AREA_MUSIC", "REGION"];

fn load_natively(mut ram: Ram, area: u8, number: u8) -> Ram {
    if area != BUILDINGS {
        ram[WEAPON] = ram[SELECTED_WEAPON];
    }
    screen::load(&mut ram, &DATA, area, number).unwrap();
    ram
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn every_screen_loads_and_looks_as_in_the_game() {
    let mut console = Console::boot();
    let mut wrong = Vec::new();
    for (area, number) in all_screens() {
        let ours = load_natively(console.ram(), area, number);
        console.warp(area, number, (0x70, 0x10));
        let journey = if area == BUILDINGS { JOURNEY } else { &[] };
        let mut found = fields::differences(
            &ours,
            &console.ram(),
            fields::all_but(&[TIME, DRAWING, HERO, journey]),
        );
        found.extend(pictures::compare_next_frame(&mut console).1);
        wrong.extend(
            found.first().map(|first| format!("{area}:{number}: {first} ({} in all)", found.len())),
        );
    }
    assert_eq!(all_screens().count(), 332);
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Goes through doors, and gives how many opened and where we expect something else behind them.
pub fn compare_doors(
    console: &mut Console,
    is_chosen: impl Fn(&Door) -> bool,
) -> (usize, Vec<String>) {
    let (data, mut opened, mut wrong) = (console.data.clone(), 0, Vec::new());
    for (area, its) in (0..).zip(&data.areas) {
        for &door in its.doors.iter().filter(|door| is_chosen(door)) {
            let Some(game) = console.go_through(area, door) else { continue };
            opened += 1;
            let to = door.to.unwrap_or_else(|| panic!("{door:?} leads nowhere"));
            let mut ours = game.clone();
            screen::load(&mut ours, &data, to.area, to.screen).unwrap();
            (ours[HERO_X], ours[HERO_Y]) = to.position();
            ours[PALETTE] = to.palette;
            ours[AREA_MUSIC] = to.music.unwrap_or(its.music);
            ours[REGION] = to.region.unwrap_or(its.region);
            let looks = ["AREA", "SCREEN", "BLOCKS", "PALETTE", "SPRITE_PALETTE", "AREA_POINTERS"];
            let is_compared = |name| [&looks, HERO, JOURNEY].concat().contains(&name);
            let found = fields::differences(&ours, &game, |field| is_compared(field.name));
            wrong.extend(found.first().map(|first| format!("{door:?} of area {area}: {first}")));
        }
    }
    (opened, wrong)
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn doors_lead_to_their_destinations_and_give_screens_their_palettes() {
    let (opened, wrong) = compare_doors(&mut Console::boot(), |_| true);
    assert!(opened > 100, "only {opened} doors");
    assert!(wrong.is_empty(), "{wrong:#?}");
    for to in DATA.areas.iter().flat_map(|area| &area.doors).filter_map(|door| door.to) {
        let screen = DATA.screen(to.area, to.screen).unwrap();
        assert!(screen.palette == to.palette && screen.start.is_some(), "{to:?}");
        assert!(to.area != BUILDINGS || screen.start == Some(to.position()), "{to:?}");
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn an_expansion_runs_with_the_fixed_bank_that_we_pick() {
    const SPARE: u16 = 0xFF00;

    let mut file = [ROM.file(), ROM.banks()].concat();
    file[4] = 32;
    file[ROM.file_offset(SPARE)] = 15;
    file[ROM.file_offset(SPARE) + 16 * BANK_SIZE] = 31;
    let console = Console::boot_file(&file);
    assert_eq!(console.deck.bus().peek(SPARE), Rom::parse(file).unwrap().tables().at(SPARE));
}
