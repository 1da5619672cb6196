//! The game's own scripts.

use crate::extraction::{assert_plain_syntax, round_trip};
use crate::never_faults::{scripts_that_pass_never_fault, sums_that_pass_never_fault};
use crate::support::*;
use faxsprite_engine::GameData;
use faxsprite_script::{Free, Options, extract, extract_sprite};

fn game() -> GameData {
    let path = std::env::var_os("FAXANADU_ROM").expect("FAXANADU_ROM is set");
    faxsprite_rom::Rom::parse(std::fs::read(path).unwrap()).unwrap().data()
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_game_comes_back_whole_and_without_an_error() {
    let game = game();
    round_trip(&game.tables);
    let text = extract(&game.tables, &game.sprite_names);
    assert_plain_syntax(&text);
    let assembly = with(&text, Options::default());
    assert_eq!(codes(&assembly), ["unreachable"]);
    // With no cut to make, Echoes of Eolis lays it out alike.
    assert_eq!(assembly.program.unwrap().free, Free { region_1: 0, region_2: 587 });
    assert!(build(&text, Options::over(&game)) == game.tables);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn rebuilding_one_sprite_leaves_every_script_the_same() {
    let game = game();
    let scripts =
        |tables| Vec::from_iter((0..101).map(|id| extract_sprite(tables, &game.sprite_names, id)));
    let before = scripts(&game.tables);
    let mut tables = game.tables.clone();
    for script in &before {
        tables = build(script, over(&tables));
    }
    assert_eq!(scripts(&tables), before);
    round_trip(&tables);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn what_passes_never_faults_in_the_game() {
    scripts_that_pass_never_fault(&game());
    sums_that_pass_never_fault(&game());
}

/// So no phase that a script sets can make drawing fault, and the checker need not follow phases.
#[test]
#[ignore = "needs FAXANADU_ROM"]
fn every_frame_number_can_be_drawn() {
    for data in [game(), faxsprite_starter::data()] {
        assert_eq!(
            Vec::from_iter(
                (0..=u8::MAX).filter(|&number| data.sprite_frames.get(number).is_none())
            ),
            [0u8; 0]
        );
    }
}
