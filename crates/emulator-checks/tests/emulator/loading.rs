//! `screen::load` and the decoder, against the game's own loader.

use crate::console::{Console, DATA, FAR_CALL, FRAME_END, MAIN_LOOP, ROM, all_screens};
use crate::fields::{self, DRAWING, TIME};
use crate::pictures;
use faxsprite_engine::data::world::{BUILDINGS, Door, property};
use faxsprite_engine::gear::FIRST_KEY;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Ram, screen};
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

/// Stands the hero in a door with its key, presses Up, and gives the state behind it.
fn go_through(console: &mut Console, area: u8, door: Door) -> Option<Ram> {
    console.hold(Buttons::NONE);
    console.warp(area, door.screen, (door.block << 4, door.block & 0xF0));
    let here = console.ram();
    if faxsprite_engine::blocks::property_at(&here, door.block) != property::DOOR {
        return None;
    }
    let lock = match door.kind {
        0xFE.. => {
            let locks = faxsprite_engine::data::tables::REGION_LOCKS;
            DATA.tables.get(locks, 2 * here[REGION] + door.kind % 2)
        }
        _ => door.lock,
    };
    console.poke(|ram| {
        ram[SELECTED_ITEM] = FIRST_KEY + lock - 1;
        ram[SPECIAL_ITEMS] = 0xF0;
        screen::clear_sprites(ram);
    });
    console.hold(Buttons::UP);
    while console.run_to(&[FAR_CALL, FRAME_END, MAIN_LOOP]) == FAR_CALL {
        console.skip_dialogue();
    }
    let behind = console.ram();
    if console.deck.bus().cpu.pc != MAIN_LOOP {
        console.run_to(&[MAIN_LOOP]);
    }
    Some(behind)
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn doors_lead_to_the_rooms_and_palettes_that_we_work_out() {
    let mut console = Console::boot();
    let (mut opened, mut wrong) = (0, Vec::new());
    for (area, doors) in (0..).zip(DATA.areas.iter().map(|area| &area.doors)) {
        for &door in doors {
            let Some(game) = go_through(&mut console, area, door) else { continue };
            opened += 1;
            let ours = load_natively(game.clone(), game[AREA], game[SCREEN]);
            let looks = ["BLOCKS", "PALETTE", "SPRITE_PALETTE", "AREA_POINTERS"];
            let mut found = fields::differences(&ours, &game, |field| looks.contains(&field.name));
            let place = faxsprite_engine::blocks::place_at(game[HERO_X], game[HERO_Y]);
            if (game[AREA], game[SCREEN], place) == (area, door.screen, door.block) {
                found.push("the door did not open".into());
            }
            let start = DATA.screen(game[AREA], game[SCREEN]).unwrap().start;
            if game[AREA] == BUILDINGS && start != Some((game[HERO_X], game[HERO_Y]))
                || start.is_none()
            {
                found.push(format!("the start is {start:?}"));
            }
            wrong.extend(found.first().map(|first| format!("{door:?} of area {area}: {first}")));
        }
    }
    println!("{opened} doors");
    assert!(opened > 100, "only {opened} doors");
    assert!(wrong.is_empty(), "{wrong:#?}");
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
