//! The USA game.

use crate::search::solve;
use crate::sweep::sweep_and_replay;
use faxsprite_explore::search::{Goal, Search, Target};
use faxsprite_explore::sweep::Sweep;
use faxsprite_formats::{GameKind, Scene};
use faxsprite_play::{EngineChoice, Game, NoFiles, Script};
use faxsprite_rom::Rom;
use std::time::Duration;

pub fn game() -> Game {
    Game::from_rom(Rom::parse(faxsprite_fixtures::usa_file()).unwrap()).unwrap()
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_game_has_few_findings_and_its_own_code_shows_each() {
    let game = game();
    let outcome = sweep_and_replay(&Sweep { monsters: Vec::new(), ..Sweep::of(&game) }, &game);
    assert_eq!((outcome.placements, outcome.findings.len()), (569, 25));
    let original = game.with_engine(EngineChoice::Cpu).unwrap();
    for found in &outcome.findings {
        assert_eq!(crate::replay(&original, &found.scene(&game, &Scene::default())).1, "");
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn both_engines_sweep_alike() {
    let game = game();
    let screens = vec![game.find_screen("1:1").unwrap()];
    let sweep = Sweep { screens, starts: 1, frames: 100, ..Sweep::of(&game) };
    let outcome = sweep_and_replay(&sweep, &game);
    assert!(!outcome.findings.is_empty());
    assert_eq!(outcome, sweep.run(&game.with_engine(EngineChoice::Cpu).unwrap(), &|| {}));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_monodron_dies_on_the_6502_too() {
    let (game, mut scene) = (game(), Scene::new(GameKind::Rom));
    (scene.recording.start.screen, scene.recording.start.hero.weapon) =
        (Some("0:8".into()), Some(0));
    let (start, monodron) = (scene.start(&game).unwrap(), game.find_sprite("monodron").unwrap());
    let search = Search { width: 32, ..Search::new(Goal::Kill(Target::here(monodron))) };
    let mut way = solve(search, &(scene, start.clone())).way.unwrap();
    assert_eq!(search.holds_on_6502(&way, &start), Some(true));
    way.recording.buttons.truncate(way.recording.length() - 1);
    assert_eq!(search.holds_on_6502(&way, &start), Some(false));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_stuck_boss_is_blocking_while_it_hides_an_item() {
    let (game, statue) = (game(), ".entrypoint zoradohna\nBehavior_Wait ticks=0\nEnd");
    let assembly = game.assemble(&Script::inline("statue.basm", statue), statue, &mut NoFiles);
    let mut game = game.with_assembly(assembly).unwrap();
    let screens = vec![game.find_screen("5:7").unwrap()];
    let sweep = Sweep { monsters: Vec::new(), screens, ..Sweep::of(&game) };
    let is_blocked =
        |game: &Game| sweep_and_replay(&sweep, game).findings.iter().any(|it| it.blocking);

    game.data_mut().areas[5].screens[7].event = 255;
    assert!(is_blocked(&game));
    let boss = game.find_sprite("zoradohna").unwrap();
    game.data_mut().remove_placed(sweep.screens[0], |sprite| sprite.id != boss).unwrap();
    assert!(!is_blocked(&game));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_way_out_of_a_building_and_through_a_door_holds_on_the_6502() {
    let game = game();
    for (from, to) in [("0:0", "0:2"), ("4:2", "4:1")] {
        let mut scene = Scene::new(GameKind::Rom);
        (scene.recording.start.screen, scene.recording.start.doors) = (Some(from.into()), true);
        let start = scene.start(&game).unwrap();
        let search =
            Search { width: 16, ..Search::new(Goal::Enter(game.find_screen(to).unwrap())) };
        let way = solve(search, &(scene, start.clone())).way.unwrap();
        assert_eq!(search.holds_on_6502(&way, &start), Some(true), "{from} to {to}");
    }
}

/// A beam that only hurries is hit by the monodrons, and has no health left for the last of them.
#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_weak_hero_saves_his_health_for_a_long_way() {
    let text = "version = 1\ngame = 'rom'\nscreen = '1:0'\n\
                hero = { x = 16, y = 160, health = 16, weapon = 'dagger' }";
    let (game, scene) = (game(), Scene::parse("trunk.toml", text.as_bytes()).unwrap());
    let (start, goal) =
        (scene.start(&game).unwrap(), Goal::Enter(game.find_screen("1:6").unwrap()));
    let search = Search { width: 64, time: Duration::MAX, prove: false, ..Search::new(goal) };
    assert!(solve(search, &(scene, start)).way.is_some());
}
