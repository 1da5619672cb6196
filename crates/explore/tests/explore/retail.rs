//! The USA game.

use crate::search::solve;
use crate::sweep::sweep_and_replay;
use faxsprite_explore::search::{Goal, Leg, Search, Take, Target};
use faxsprite_explore::sweep::{Kill, Prize, Sweep, start_up};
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
    assert_eq!((outcome.placements, outcome.findings.len()), (569, 27));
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
    let sweep =
        Sweep { screens, buildings: Vec::new(), starts: 1, frames: 100, ..Sweep::of(&game) };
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
fn a_still_guard_of_the_black_onyx_is_killed() {
    let script = ".entrypoint zoradohna\nBehavior_Fall 0\nEnd\n\
                  .remove 2:76 zoradohna\n.place 2:76 zoradohna x=176 y=144";
    let game = game();
    let assembly = game.assemble(&Script::inline("still.basm", script), script, &mut NoFiles);
    let game = game.with_assembly(assembly).unwrap();
    let screens = vec![game.find_screen("2:76").unwrap()];
    let sweep = Sweep { monsters: Vec::new(), screens, buildings: Vec::new(), ..Sweep::of(&game) };
    let findings = sweep_and_replay(&sweep, &game).findings;
    let verdicts = Vec::from_iter(findings.iter().map(|it| (it.guards, it.kill, it.blocking)));
    assert_eq!(verdicts, [(Some(Prize::Needed("black-onyx")), Some(Kill::OnFoot), false)]);
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn real_hacks_start_and_none_is_blocked() {
    for (name, file) in faxsprite_fixtures::hack_files() {
        let game = Game::from_rom(Rom::parse(file).unwrap()).unwrap();
        assert_eq!(start_up(&game).err(), None, "{name}");
        let sweep = Sweep { monsters: Vec::new(), starts: 1, ..Sweep::of(&game) };
        assert!(!sweep.run(&game, &|| {}).is_blocked(), "{name}");
    }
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

/// Each once looked nearer to the goal than it was, or kept the hero from it.
#[test]
#[ignore = "needs FAXANADU_ROM"]
fn legs_get_past_ladders_ledges_and_guards() {
    let game = game().with_engine(EngineChoice::Console).unwrap();
    let screen = |name| game.find_screen(name).unwrap();
    let take = |name, on| {
        let item = Target::here(game.find_sprite(name).unwrap());
        Goal::Take(Target { screen: Some(screen(on)), ..item })
    };
    for (from, goal) in [
        ("1:48", Goal::Enter(screen("1:53"))),
        ("2:7", Goal::Enter(screen("2:2"))),
        ("2:71", Goal::Enter(screen("2:65"))),
        ("1:60", take("elixir", "1:60")),
        ("2:75", take("black-onyx", "2:76")),
        ("2:27", take("wing-boots", "2:27")),
    ] {
        let text = format!(
            "version = 1\ngame = 'rom'\nscreen = '{from}'\n\
             hero = {{ weapon = 'long-sword', armour = 'studded-mail', title = 4 }}"
        );
        let mut start = Scene::parse("leg.toml", text.as_bytes()).unwrap().start(&game).unwrap();
        start.prepare().unwrap();
        assert_eq!(Take::new(start).go(&Leg::new(goal)), Ok(()), "from {from}");
    }
}
