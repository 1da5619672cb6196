use crate::{on_threads, replay};
use faxsprite_engine::data::world::Destination;
use faxsprite_engine::gear::{MATTOCK, Thing};
use faxsprite_engine::ram::layout::{ITEM_COUNT, ITEMS, WEAPON, WEAPON_COUNT, WEAPONS};
use faxsprite_engine::{Buttons, Side};
use faxsprite_explore::search::{Error, Failure, Goal, Leg, Outcome, Search, Take, Target};
use faxsprite_formats::Scene;
use faxsprite_play::{NoFiles, Report, Session, Stop};
use std::time::Duration;

const SLIME: Goal = Goal::Kill(Target::here(4));
const OWL_KING: Goal = Goal::Kill(Target::here(45));

fn open(text: &str) -> (Scene, Session) {
    let text = format!("version = 1\ngame = 'starter'\n{text}");
    let scene = Scene::parse("test.toml", text.as_bytes()).unwrap();
    let mut report = Report::default();
    let session = scene.open(None, &mut NoFiles, &mut report);
    (scene, session.unwrap_or_else(|| panic!("{report}")))
}

fn narrow(goal: Goal, width: usize) -> Search {
    Search { width, time: Duration::MAX, ..Search::new(goal) }
}

fn place(session: &Session, x: u8, y: u8) -> Goal {
    Goal::Reach { screen: session.screen(), x, y, within: 0 }
}

fn target(session: &Session, name: &str, screen: &str) -> Target {
    let game = session.game();
    let screen = Some(game.find_screen(screen).unwrap());
    Target { screen, ..Target::here(game.find_sprite(name).unwrap()) }
}

/// Searches, and checks that the way replays.
pub fn solve(search: Search, (scene, start): &(Scene, Session)) -> Outcome {
    let outcome = search.run(scene, start, &|_| {}).unwrap();
    if let Some(way) = &outcome.way {
        assert_eq!(replay(start.game(), way).1, "");
    }
    outcome
}

fn length(outcome: &Outcome) -> u32 {
    outcome.way.as_ref().expect("there is a way").recording.length()
}

/// A slime that bolts to a random side, in a tunnel too low to jump in.
fn tunnel(more_script: &str) -> (Scene, Session) {
    let rows = |row: &str, times| format!("{}\n", row.repeat(16)).repeat(times);
    let room = rows("=", 9) + &rows(".", 2) + &rows("=", 2);
    open(&format!(
        "room = '''\n{room}'''\nframes = 60\nrandom = 1\n\
         sprites = [{{ name = 'slime', x = 104, y = 160, health = 0 }}]\n\
         hero = {{ x = 48, y = 144, weapon = 'dagger' }}\n\
         [[scripts]]\npartial = true\nallow_hazards = true\ntext = '''\n.entrypoint slime\n{more_script}\n\
         Action ACTION_RANDOMLY_FLIP_X\nBehavior_MoveX ticks=0 pixels=0 blocks=4\nEnd'''"
    ))
}

#[test]
fn the_best_way_steers_the_random_numbers() {
    let tunnel = tunnel("");
    let outcome = solve(narrow(SLIME, 64), &tunnel);
    assert!(outcome.is_proven(), "{outcome:?}");
    let mut way = outcome.way.unwrap();
    assert!(way.recording.buttons.at(1).any(Buttons::A), "{}", way.recording.buttons);

    // A cannot move him here. Without it the slime bolts the other way, and is not caught in time.
    let frames = way.recording.length();
    let steered = replay(tunnel.1.game(), &way).0;
    way.recording.buttons = (1..=frames)
        .map(|frame| Buttons(way.recording.buttons.at(frame).0 & !Buttons::A.0))
        .collect();
    let (plain, failures) = replay(tunnel.1.game(), &way);
    assert_eq!(plain.hero().y, steered.hero().y);
    assert!(failures.contains("sprite_died") && plain.sprites().all(|slime| slime.x > 104));
}

/// The plainest search there is: every set of buttons on every frame, with nothing merged.
#[test]
fn a_proof_agrees_with_brute_force() {
    fn reaches(session: &Session, frames: u32, to: (u8, u8)) -> bool {
        (0..=u8::MAX).filter(|bits| frames > 0 && bits & 0x30 == 0).any(|bits| {
            let mut next = session.clone();
            next.set_drawing(false);
            next.step(Buttons(bits)).unwrap();
            (next.hero().x, next.hero().y) == to || reaches(&next, frames - 1, to)
        })
    }
    let arena = open("screen = 'arena'\nframes = 3");
    let mut lengths = Vec::new();
    for (x, y) in [(47, 144), (49, 138), (49, 133), (48, 128), (50, 144), (51, 144)] {
        let outcome = solve(narrow(place(&arena.1, x, y), 64), &arena);
        let found = outcome.way.as_ref().map(|way| way.recording.length());
        assert_eq!(found, (1..=3).find(|&frames| reaches(&arena.1, frames, (x, y))), "{x},{y}");
        assert!(outcome.is_proven() || outcome.ruled_out == 3);
        lengths.push(found);
    }
    assert!(lengths.contains(&None) && lengths.contains(&Some(3)));
}

#[test]
fn nothing_is_proven_where_a_script_can_change_the_hero() {
    let outcome = solve(narrow(SLIME, 16), &tunnel("AddValue ram=$0392 value=1"));
    assert!(outcome.way.is_some() && !outcome.is_proven() && outcome.unprovable.is_some());
}

#[test]
fn it_climbs_and_jumps_to_a_ledge_and_claims_no_proof() {
    let glade = open("screen = 'glade'\nclear_sprites = true");
    let outcome = solve(narrow(place(&glade.1, 64, 48), 16), &glade);
    assert!(length(&outcome) < 260 && !outcome.is_proven(), "{outcome:?}");
}

#[test]
fn it_kills_the_boss_unhurt() {
    let roost = open("screen = 'roost'\nhero.weapon = 'dragon-slayer'");
    let outcome = solve(Search { unhurt: true, ..narrow(OWL_KING, 32) }, &roost);
    assert_eq!(replay(roost.1.game(), &outcome.way.unwrap()).0.hero().health, 80);
}

#[test]
fn it_kills_on_the_screen_that_is_named_and_not_on_the_way() {
    let glade = open("screen = 'glade'\nhero.weapon = 'dragon-slayer'");
    let moth = target(&glade.1, "moth", "lodge");
    assert!(glade.1.sprites().any(|sprite| sprite.id == moth.id));
    let way = solve(narrow(Goal::Kill(moth), 16), &glade).way.unwrap();
    assert_eq!(Some(replay(glade.1.game(), &way).0.screen()), moth.screen);
}

#[test]
fn it_talks_to_the_person_and_is_not_content_with_another_dialogue() {
    let glade = open("screen = 'glade'");
    let keeper = target(&glade.1, "keeper", "lodge");
    let way = solve(narrow(Goal::Talk(keeper), 16), &glade).way.unwrap();
    let end = replay(glade.1.game(), &way).0;
    // The trigger, which talks too, is at 176.
    assert!(Some(end.screen()) == keeper.screen && end.hero().x < 144, "{:?}", end.hero());
    assert!(way.recording.buttons.at(end.frame()).any(Buttons::UP));
}

#[test]
fn kept_buttons_come_first_and_the_threads_change_nothing() {
    let glade = open("screen = 'glade'\nbuttons = 'right 10, left 99'");
    let search = Search { keep: 10, ..narrow(Goal::Leave(Side::Left), 24) };
    let outcome = on_threads(1, || solve(search, &glade));
    assert!(outcome.way.as_ref().unwrap().recording.buttons.to_string().starts_with("right 10, "));
    assert_eq!(outcome, on_threads(5, || solve(search, &glade)));
}

#[test]
fn no_time_gives_no_way_and_no_claim() {
    let arena = open("screen = 'arena'");
    let outcome =
        solve(Search { time: Duration::ZERO, ..narrow(place(&arena.1, 99, 144), 64) }, &arena);
    assert!(outcome.way.is_none() && outcome.ran_out_of_time && outcome.ruled_out == 0);
}

#[test]
fn a_goal_that_makes_no_sense_is_refused() {
    let (scene, start) = open("screen = 'glade'");
    let refusal = |goal| Search::new(goal).run(&scene, &start, &|_| {}).unwrap_err();
    assert_eq!(refusal(SLIME), Error::Unarmed);
    assert_eq!(
        refusal(OWL_KING).to_string(),
        "there is no owl-king on screen 0:0; for the nearest, give owl-king@0:6"
    );
    let misplaced = refusal(Goal::Kill(target(&start, "owl-king", "lodge")));
    assert!(misplaced.to_string().contains("on screen 0:2"));
    assert_eq!(refusal(Goal::Kill(Target::here(2))), Error::NoMonster("coin".into()));
    assert_eq!(refusal(Goal::Talk(Target::here(4))), Error::NoPerson("slime".into()));
    assert_eq!(refusal(Goal::Leave(Side::Top)), Error::NoNeighbour("top"));
    assert_eq!(refusal(place(&start, 48, 144)), Error::AlreadyThere);
}

/// A scene of the starter pack, in which the lodge's door leads to the arena.
fn through_the_lodge(lock: u8, text: &str) -> (Scene, Session) {
    let (scene, plain) = open(text);
    let arena = plain.game().find_screen("arena").unwrap().number;
    let game = plain.game().with_changes(|data| {
        let door = &mut data.areas[0].doors[0];
        (door.lock, door.to) = (lock, Some(Destination::nearby(0, arena, 0x93, 0)));
    });
    let start = scene.start(&game).unwrap();
    (scene, start)
}

#[test]
fn it_goes_over_an_edge_and_through_a_locked_door() {
    let glade = through_the_lodge(4, "screen = 'glade'\ndoors = true\nhero.item = 'key-j'");
    let screen = glade.1.game().find_screen("arena").unwrap();
    let entered = length(&solve(narrow(Goal::Enter(screen), 16), &glade));
    let beyond = solve(narrow(Goal::Reach { screen, x: 120, y: 144, within: 2 }, 16), &glade);
    assert!((entered + 40..entered + 80).contains(&length(&beyond)), "{entered}, {beyond:?}");
}

#[test]
fn a_door_is_a_goal_with_doors_on_or_off() {
    let lengths = [false, true].map(|doors| {
        let lodge = through_the_lodge(0, &format!("screen = 'lodge'\ndoors = {doors}"));
        let outcome = solve(narrow(Goal::Door, 16), &lodge);
        let end = replay(lodge.1.game(), outcome.way.as_ref().unwrap()).0;
        assert_eq!(end.screen() != lodge.1.screen(), doors);
        length(&outcome)
    });
    assert_eq!(lengths[0], lengths[1]);
}

#[test]
fn a_screen_that_nothing_leads_to_is_refused_with_the_reason() {
    let refusal = |lock, text: &str, goal: Option<&str>| {
        let (scene, start) = through_the_lodge(lock, text);
        let goal = goal.map_or(Goal::Door, |it| Goal::Enter(start.game().find_screen(it).unwrap()));
        Search::new(goal).run(&scene, &start, &|_| {}).unwrap_err()
    };
    let (off, on) = ("screen = 'lodge'", "screen = 'lodge'\ndoors = true");
    assert!(matches!(refusal(0, off, Some("arena")), Error::NeedsDoors(_)));
    assert_eq!(refusal(6, on, Some("arena")), Error::Locked("ring-of-elf"));
    assert_eq!(refusal(2, off, None), Error::Locked("key-k"));
    assert!(matches!(refusal(0, "screen = 'arena'", Some("glade")), Error::NoWay(_)));
    assert_eq!(refusal(0, "screen = 'arena'", None), Error::NoDoor);
}

#[test]
fn the_scenes_own_buttons_are_the_way_to_beat() {
    let dawdling = open("screen = 'arena'\nbuttons = 'wait 9, right 200'");
    let goal = Goal::Reach { screen: dawdling.1.screen(), x: 120, y: 144, within: 2 };
    let outcome = solve(narrow(goal, 16), &dawdling);
    assert!(length(&outcome) + 9 <= outcome.given.unwrap(), "{outcome:?}");

    // With no time to find anything, they are the answer, up to the frame that reaches the goal.
    let hasty = solve(Search { time: Duration::ZERO, ..narrow(goal, 16) }, &dawdling);
    assert_eq!((Some(length(&hasty)), hasty.given), (outcome.given, outcome.given));
    assert!(hasty.way.unwrap().recording.buttons.to_string().starts_with("wait 9, right "));
}

#[test]
fn never_and_always_are_constraints_and_stay_in_the_result() {
    let way = |expect: &str| {
        let text = format!(
            "screen = 'arena'\nbuttons = 'right 200'\n\
             sprites = [{{ name = 'trigger', x = 96, y = 160, value = 7 }}]\n{expect}"
        );
        let arena = open(&text);
        let goal = Goal::Reach { screen: arena.1.screen(), x: 160, y: 144, within: 2 };
        let way = solve(narrow(goal, 32), &arena).way.unwrap();
        let is_sprung = replay(arena.1.game(), &way).0.sprites().next().is_none();
        (is_sprung, way.expectations.len(), way.recording.length())
    };
    let (is_sprung, _, frames) = way("");
    assert!(is_sprung);
    assert!(matches!(way("[[expect]]\nnever = 'dialogue'"), (false, 2, _)));
    let held_back = way("[[expect]]\nalways = { hero_x = [0, 60] }\nby = 50");
    assert!(held_back.2 > frames + 10, "{held_back:?}");
    assert_eq!(way("[[expect]]\nnever = 'dialogue'\nfrom = 999"), (true, 1, frames));

    let (scene, start) = open("screen = 'arena'\n[[expect]]\nnever = { hero_x = 48 }");
    let refusal = Search::new(place(&start, 99, 144)).run(&scene, &start, &|_| {});
    assert!(matches!(refusal, Err(Error::Broken { frame: 0, .. })));
}

#[test]
fn a_tuned_hero_finds_his_way_at_any_speed() {
    let frames = |speeds: &str| {
        let scene = open(&format!(
            "screen = 'arena'\nhero = {{ x = 32, y = 144 }}\n\
             scripts = [{{ text = '.tune hero {speeds}', partial = true }}]"
        ));
        let goal = Goal::Reach { screen: scene.1.screen(), x: 192, y: 144, within: 8 };
        length(&solve(narrow(goal, 30), &scene))
    };
    assert!(frames("walk_speed=4 top_speed=255") < frames("top_speed=1.5") / 2);
}

#[test]
fn a_leg_selects_the_key_that_he_carries_and_puts_on_his_best_weapon() {
    let (_, mut start) = through_the_lodge(4, "screen = 'lodge'\ndoors = true");
    let [key, sword] = ["key-j", "long-sword"].map(|name| Thing::named(name).unwrap());
    let leg = Leg::new(Goal::Enter(start.game().find_screen("arena").unwrap()));
    assert_eq!(Take::new(start.clone()).go(&leg), Err(Failure::Refused(Error::Locked("key-j"))));
    let ram = start.ram_mut();
    (ram[ITEMS.at(0)], ram[ITEMS.at(1)], ram[ITEM_COUNT]) = (MATTOCK, key.number(), 2);
    (ram[WEAPONS.at(0)], ram[WEAPONS.at(1)], ram[WEAPON_COUNT]) = (sword.number(), 0, 2);

    let mut take = Take::new(start);
    assert!(
        take.go(&Leg { spends: Vec::new(), ..leg.clone() }).is_err() && take.buttons.is_empty()
    );
    take.go(&leg).unwrap();
    assert_eq!(Vec::from_iter(take.chosen.iter().map(|it| it.1)), [sword, key]);
    let ram = take.session.ram();
    assert_eq!((key.count(ram), Thing::item(MATTOCK).count(ram), ram[WEAPON]), (0, 1, 1));
}

#[test]
fn a_leg_spares_whom_it_is_told_to_and_keeps_to_its_work() {
    let mut take = Take::new(open("screen = 'glade'\nhero.weapon = 'long-sword'").1);
    let clear = Leg::new(Goal::Clear(take.session.screen()));
    assert!(take.go(&Leg { most_work: 1, ..clear.clone() }).is_err() && take.work < 1000);

    let spares = Vec::from_iter(take.session.sprites().map(|it| it.id));
    take.go(&Leg { spares, ..clear }).unwrap();
    assert_eq!((take.buttons.len(), take.session.hero().experience), (1, 0));
}

#[test]
fn a_leg_clears_a_screen_arrives_on_a_block_and_dies() {
    let mut take = Take::new(open("screen = 'glade'\nhero.weapon = 'long-sword'").1);
    let (screen, mut doomed) = (take.session.screen(), take.clone());
    take.go(&Leg { greed: 16, ..Leg::new(Goal::Clear(screen)) }).unwrap();
    let hero = take.session.hero();
    assert!(hero.gold > 0 && hero.experience > 0 && hero.health == 80, "{hero:?}");

    let mut blocks = [0; 13];
    blocks[3] = 1 << 4;
    take.go(&Leg::new(Goal::Arrive { screen, blocks })).unwrap();
    assert_eq!(((take.session.hero().x + 8) / 16, take.session.hero().y), (4, 48));

    doomed.go(&Leg::new(Goal::Die)).unwrap();
    assert_eq!(doomed.session.status(), Err(Stop::HeroDied));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_time_also_ends_a_wait_at_a_prompt() {
    let text = "version = 1\ngame = 'rom'\npower_on = true";
    let scene = Scene::parse("title.toml", text.as_bytes()).unwrap();
    let start = scene.start(&crate::retail::game()).unwrap();
    let goal = Goal::Enter(start.game().find_screen("0:1").unwrap());
    let search = Search { time: Duration::ZERO, ..Search::new(goal) };
    let outcome = search.run_on_console(&scene, &start, &|_| {}).unwrap();
    assert!(outcome.ran_out_of_time && outcome.way.is_none() && outcome.setback.is_none());
}
