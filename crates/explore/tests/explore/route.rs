//! The starter pack's quest, as it is and broken in several ways; then real games.

use crate::on_threads;
use faxsprite_engine::data::ScreenId;
use faxsprite_engine::data::tables::WEAPON_DAMAGES;
use faxsprite_engine::gear::Thing;
use faxsprite_engine::ram::layout::NONE;
use faxsprite_engine::story::{Action, Answer, Belongings};
use faxsprite_engine::{GameData, screen};
use faxsprite_explore::route::survey::{Needs, Offer};
use faxsprite_explore::route::{self, Budget, Report, Survey, Verdict};
use faxsprite_explore::sweep::start_up;
use faxsprite_play::Game;
use faxsprite_rom::Rom;

const RUINS: usize = 3;
const CELLAR: usize = 5;
const ROOST: usize = 6;

fn thing(name: &str) -> Thing {
    Thing::named(name).unwrap()
}

fn plan(game: &Game) -> Report {
    route::plan(game, start_up(game).unwrap().ram())
}

fn play(game: &Game, seconds: u32, is_spent: bool) -> Report {
    route::play(&start_up(game).unwrap(), Budget { seconds, is_spent }, &mut |_| {})
}

fn reason(change: impl FnOnce(&mut GameData)) -> Vec<String> {
    let report = plan(&Game::starter().with_changes(change));
    assert_eq!((report.verdict, report.steps.len()), (Verdict::Impossible, 0));
    report.reason
}

#[test]
fn the_survey_finds_the_key_the_guard_and_the_end() {
    let game = Game::starter();
    let survey = Survey::of(&game);
    let key = Needs { key: Some(thing("key-a")), ..Needs::default() };
    assert_eq!(Vec::from_iter(survey.locks.iter().map(|it| it.needs.clone())), [Some(key)]);
    let gives_pendant =
        |offer: &Offer| matches!(offer, Offer::Find(it) if it.items == [thing("pendant")]);
    let pendant = survey.sources.iter().find(|it| gives_pendant(&it.offer)).unwrap();
    assert_eq!(pendant.guards, [game.find_sprite("owl-king").unwrap()]);
    let ends = survey.sources.iter().filter(|it| it.offer == Offer::Ending).map(|it| it.screen);
    assert!(ends.eq([game.find_screen("vault").unwrap()]));

    let mut hero = Belongings::of(&screen::new_game());
    let talk = |hero: &mut Belongings| survey.story.talk(1, Answer::Yes, hero).unwrap();
    talk(&mut hero);
    assert!(hero.has(thing("long-sword")) && !hero.has(thing("key-a")));
    hero.give(thing("pendant"));
    talk(&mut hero);
    talk(&mut hero);
    assert_eq!([thing("long-sword"), thing("key-a")].map(|it| hero.count(it)), [1, 1]);
}

#[test]
fn the_quest_is_won_alike_on_any_number_of_threads() {
    let game = Game::starter();
    let [one, three] = [1, 3].map(|threads| on_threads(threads, || play(&game, 60, false)));
    assert_eq!(one.verdict, Verdict::Won);
    assert_eq!(one, three);
    let tasks = |report: &Report| Vec::from_iter(report.steps.iter().map(|it| it.task.clone()));
    assert_eq!(tasks(&one), tasks(&plan(&game)));
    assert_eq!(one.steps.iter().map(|it| it.frames).sum::<u32>(), one.frames);
}

#[test]
fn more_time_gives_a_shorter_run() {
    let game = Game::starter();
    let (first, later) = (play(&game, 60, false), play(&game, 6, true));
    assert!(later.verdict == Verdict::Won && later.frames < first.frames, "{first}{later}");
}

#[test]
fn a_cut_edge_a_wall_and_a_missing_item_are_each_named() {
    let cut = reason(|data| data.areas[0].screens[CELLAR].neighbours[1] = NONE);
    let no_key = "the door from 0:3 (ruins) to 0:7 (vault) needs key-a, for which the keeper on 0:2 \
                  (lodge) asks pendant, ";
    assert_eq!(cut[1], "0:6 (roost) lies beside 0:5 (cellar), which has no edge to it");
    assert_eq!(cut[2], format!("{no_key}from the pendant on 0:6 (roost), which cannot be reached"));

    let missing = reason(|data| data.areas[0].screens[ROOST].placements.truncate(1));
    assert_eq!(missing[1..], [format!("{no_key}which is nowhere to be had")]);

    let walled = reason(|data| {
        let blocks = &mut data.areas[0].screens[RUINS].blocks;
        blocks[0xBE] = blocks[0xBD];
    });
    assert!(
        walled.contains(&"walls or rocks part 0:3 (ruins) from 0:5 (cellar)".into()),
        "{walled:?}"
    );
    assert_eq!(reason(|data| data.areas[0].screens[7].event = NONE), ["no screen ends the game"]);
}

#[test]
fn what_is_only_too_hard_is_undecided() {
    let blunt = Game::starter().with_changes(|data| data.tables.bytes_mut(WEAPON_DAMAGES).fill(0));
    assert_eq!(plan(&blunt).verdict, Verdict::Undecided);

    // The owl king fills his room, and kills at a touch.
    let deadly = Game::starter().with_changes(|data| {
        let owl = data.areas[0].screens[ROOST].placements[0].id;
        let mut stats = data.stats(owl).unwrap();
        (stats.health, stats.damage) = (255, 255);
        (stats.body.width, stats.body.height) = (200, 200);
        data.set_stats(owl, &stats).unwrap();
    });
    let report = play(&deadly, 1, false);
    assert_eq!(report.verdict, Verdict::Undecided, "{report}");
    assert!(report.steps[0].task.contains("long-sword") && report.reason[1].contains("owl-king"));
}

fn usa() -> Game {
    Game::from_rom(Rom::parse(faxsprite_fixtures::usa_file()).unwrap()).unwrap()
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_usa_game_is_read_and_planned() {
    let game = usa();
    let survey = Survey::of(&game);
    let actions = || survey.story.dialogues.iter().flat_map(|it| &it.actions);
    assert_eq!((survey.story.dialogues.len(), survey.story.temples.len()), (152, 8));
    assert!(actions().all(|it| *it != Action::Unknown) && !survey.digs_anywhere);
    for stone in &survey.stones {
        let needs = Needs { key: None, items: vec![thing("ring-of-ruby")], quests: 7 };
        assert_eq!((stone.screen, &stone.needs), (ScreenId { area: 1, number: 40 }, &needs));
    }
    let report = plan(&game);
    assert_eq!((report.verdict, survey.stones.is_empty()), (Verdict::Planned, false));
    assert!(report.to_string().contains("push the stone on 1:40"));

    let cut = game.with_changes(|data| data.areas[1].screens[0].neighbours[1] = NONE);
    let report = route::plan(&cut, start_up(&game).unwrap().ram());
    assert_eq!(report.reason[1], "1:1 (trunk) lies beside 1:0 (trunk), which has no edge to it");
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn no_real_hack_is_called_impossible() {
    for (name, file) in faxsprite_fixtures::hack_files() {
        let report = plan(&Game::from_rom(Rom::parse(file).unwrap()).unwrap());
        assert_ne!(report.verdict, Verdict::Impossible, "{name}: {report}");
    }
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn a_seed_of_the_standard_preset_is_won() {
    let seeds = faxsprite_fixtures::hack_files().into_iter().filter(|it| it.0.contains("standard"));
    for (name, file) in seeds.take(1) {
        let report = play(&Game::from_rom(Rom::parse(file).unwrap()).unwrap(), 600, false);
        assert_eq!(report.verdict, Verdict::Won, "{name}: {report}");
    }
}
