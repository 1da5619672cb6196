//! The game's own scripts.

use crate::extraction::{assert_plain_syntax, round_trip};
use crate::never_faults::{scripts_that_pass_never_fault, sums_that_pass_never_fault};
use crate::support::*;
use faxsprite_cpu::Cpu;
use faxsprite_engine::GameData;
use faxsprite_rom::Rom;
use faxsprite_script::{Free, Options, extract, extract_game, extract_sprite};

fn rom() -> Rom {
    Rom::parse(faxsprite_fixtures::usa_file()).unwrap()
}

fn game() -> GameData {
    rom().data()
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
    assert_eq!(
        assembly.program.unwrap().free,
        Free { region_1: 0, region_2: 587, for_code: 587 + 786 }
    );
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
fn a_script_that_passes_never_faults_or_parts_the_engines() {
    scripts_that_pass_never_fault(&game(), Some(&mut Cpu::new(&rom())));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_sum_that_passes_never_faults_or_parts_the_engines() {
    sums_that_pass_never_fault(&game(), Some(&mut Cpu::new(&rom())));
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

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn changed_numbers_are_extracted_as_lines_and_no_others() {
    let (clean, mut hack) = (game(), game());
    let text = |game| extract_game(game, None, None).text;
    assert_eq!(text(&clean), extract(&clean.tables, &clean.sprite_names));
    let changes =
        ".stats zombie health=99 fire=immune\n.hitbox 7 width=9 height=9\n.stats 8 drop=none";
    hack.tables = build(changes, Options::over(&clean));
    let extracted = text(&hack);
    assert_eq!(extracted.matches("\n.stats").count(), 3);
    assert!(!extracted.contains("; .stats zombie"));
    assert!(build(&extracted, Options::over(&clean)) == hack.tables);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn grimlock_as_echoes_of_eolis_extracts_him_is_warned_of() {
    let game = game();
    let text = extract(&game.tables, &game.sprite_names);
    let lines = Vec::from_iter(text.lines());
    let is_lost = |pair: &[&str]| pair[0].contains("IfDistLessThan") && pair[1].contains("Jump");
    let kept = lines.windows(2).filter(|pair| !is_lost(pair)).map(|pair| pair[1]);
    let assembly = with(&Vec::from_iter(kept).join("\n"), Options::default());
    let warned = assembly.diagnostics.iter().filter(|it| it.code == "test_falls_through");
    let warned = Vec::from_iter(warned.map(|it| &assembly.sources[it.span.unwrap()]));
    assert!(warned.len() == 2 && warned.iter().all(|line| line.contains("grimlock")), "{warned:?}");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_prize_that_the_hero_would_not_get_is_named() {
    let game = game();
    let text = ".entrypoint monodron\nSpawn wing-boots\nSpawn red-potion\nDrop wing-boots\n\
                Spawn coin\nVanish";
    let found = found(&with(text, Options::over(&game)));
    assert_eq!(found, [(2, "lost_prize"), (5, "lost_prize")]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_screen_that_nothing_leads_to_is_named() {
    let mut game = game();
    let on_1_2 = |game: &_| codes(&with(".place 1:2 hornet x=128 y=64", Options::over(game)));
    assert!(on_1_2(&game).is_empty());
    for neighbour in game.areas[1].screens.iter_mut().flat_map(|screen| &mut screen.neighbours) {
        *neighbour = if *neighbour == 2 { 255 } else { *neighbour };
    }
    assert_eq!(on_1_2(&game), ["cut_off"]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_kinds_with_no_picture_are_unused() {
    let game = game();
    assert_eq!(Vec::from_iter((0..101).filter(|&id| game.lacks_picture(id))), [0, 22, 37, 41]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_dropped_coin_has_its_tiles_and_bread_lies_on_the_floor() {
    use faxsprite_engine::ram::layout::{FIRST_TILE, ID, Y};
    use faxsprite_engine::{Engine, Mode, Native, Slot, screen};

    let mut game = game();
    let text = ".clear 1:1\n.place 1:1 monodron x=176 y=160\n.entrypoint monodron\nDrop coin\nDrop bread\nEnd";
    with(text, Options::over(&game)).program.unwrap().apply_to_game(&mut game);
    let mut ram = screen::new_game();
    screen::load(&mut ram, &game, 1, 1).unwrap();
    (0..90).for_each(|_| Native.run(Mode::SPRITE_PASS, &game, &mut ram, &mut ()).unwrap());
    let [coin, bread] = [6, 5].map(|slot| Slot::new(slot).unwrap());
    assert_eq!([ID, Y, FIRST_TILE].map(|column| ram[column.of(coin)]), [2, 176, 0]);
    assert_eq!([ID, Y].map(|column| ram[column.of(bread)]), [1, 176]);
}
