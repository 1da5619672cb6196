use crate::{HANGING, open, played};
use faxsprite_engine::data::Placement;
use faxsprite_engine::ram::layout::{FIRST_TILE, FRAME_CLOCK, NONE, OAM, PRESSED};
use faxsprite_engine::{Buttons, Cause, Event, Ram, Sink, Slot, Span, Step};
use faxsprite_play::{Game, ScreenId, Session, Stop, Summary, standing_places};

fn drawn_tiles(ram: &Ram) -> usize {
    (1..64).filter(|entry| ram[OAM.at(entry * 4)] < 0xF0).count()
}

#[test]
fn the_clock_ticks_between_frames_and_the_first_frame_has_its_buttons() {
    let (_, mut session) = open("screen = 'arena'");
    session.step(Buttons::A).unwrap();
    assert_eq!((session.frame(), session.ram()[FRAME_CLOCK], session.ram()[PRESSED]), (1, 0, 0x80));
    session.step(Buttons::A).unwrap();
    assert_eq!((session.frame(), session.ram()[FRAME_CLOCK], session.ram()[PRESSED]), (2, 1, 0));
    assert_eq!(session.hero().motion.name(), "jumping");
}

#[test]
fn a_snapshot_replays_exactly_even_across_an_edge() {
    let (scene, mut session) = open("buttons = 'left 120'");
    let start = session.snapshot();
    scene.recording.play(&mut session).unwrap();
    let end = session.snapshot();
    assert_eq!(session.game().room_name(session.screen()), Some("lodge"));
    let loaded = session.loaded_graphics().map(|(id, _)| session.game().sprite_name(id));
    assert!(loaded.into_iter().any(|name| name == "keeper"));
    session.restore(&start);
    assert_eq!(session.screen(), ScreenId::default());
    scene.recording.play(&mut session).unwrap();
    assert_eq!(session.snapshot(), end);
}

#[test]
fn the_sprites_alone_leave_the_hero_in_the_air() {
    let session = played("sprites_only = true\nbuttons = 'right 60'\nhero = { x = 30, y = 20 }");
    assert_eq!((session.hero().x, session.hero().y), (30, 20));
    let (_, start) = open("");
    assert!(start.sprites().zip(session.sprites()).any(|(before, after)| before.x != after.x));
    assert!(drawn_tiles(&session.portrait()) > drawn_tiles(session.ram()));
}

#[test]
fn drawing_changes_nothing_else_and_a_portrait_is_never_empty() {
    let (scene, mut drawn) = open("buttons = 'right 30, right+a 200'");
    assert_eq!(drawn_tiles(drawn.ram()), 0);
    assert!(drawn_tiles(&drawn.portrait()) > 20);
    let mut undrawn = drawn.clone();
    undrawn.set_drawing(false);
    for _ in 0..scene.recording.length() {
        assert_eq!(scene.recording.advance(&mut drawn), scene.recording.advance(&mut undrawn));
        assert_eq!((drawn.hero(), drawn.events()), (undrawn.hero(), undrawn.events()));
    }
    assert_eq!(drawn.portrait(), *drawn.ram());
}

#[test]
fn death_ends_the_run_on_its_frame() {
    let (scene, mut session) =
        open("screen = 'arena'\nsprites = ['slime@60,160']\nhero.health = 1");
    let mut summary = Summary::new(&session);
    assert_eq!(scene.recording.play(&mut session), Err(Stop::HeroDied));
    assert!(session.events().contains(&Event::HeroDied));
    summary.observe(&session);
    assert!(summary.tell(&session).contains("the run ends with the hero's death"));
    let end = session.snapshot();
    assert_eq!((session.step(Buttons::A), session.events()), (Err(Stop::HeroDied), &[][..]));
    assert_eq!(session.snapshot(), end);
}

#[test]
fn a_fault_points_at_its_line_in_the_scene() {
    let session = played(HANGING);
    assert!(
        matches!(session.status(), Err(Stop::Fault(fault)) if fault.cause == Cause::NeverYields)
    );
    let report = session.fault_report().unwrap().to_string();
    assert!(
        report.contains("test.toml:12:5") && report.contains("on frame 11, for slime in slot 7"),
        "{report}"
    );
}

#[test]
fn a_spawned_sprite_is_as_a_placed_one() {
    let sprite = Placement { id: 48, x: 100, y: 144, value: NONE };
    let game = Game::starter();
    let listed = game.with_changes(|data| data.areas[0].screens[0].placements.push(sprite));
    let placed = Session::new(&listed, ScreenId::default()).unwrap();
    let mut spawned = Session::new(&game, ScreenId::default()).unwrap();
    let slot = spawned.spawn(sprite).unwrap();
    assert!(spawned.ram()[FIRST_TILE.of(slot)] > 0x90);
    assert_eq!(spawned.snapshot(), placed.snapshot());
    assert_eq!(open("doors = false\nsprites = 'puffball@100,144'").1.snapshot(), placed.snapshot());
    let from_dump = Session::from_ram(&game, placed.ram().clone());
    assert!(from_dump.loaded_graphics().eq(placed.loaded_graphics()));
}

#[test]
fn a_ninth_sprite_is_dropped() {
    let (_, mut session) = open("screen = 'arena'");
    let slots = [(); 9].map(|()| session.spawn(Placement { id: 4, x: 9, y: 9, value: NONE }));
    assert_eq!(slots[..], Slot::all().map(Some).chain([None]).collect::<Vec<_>>());
}

#[test]
fn with_no_start_the_hero_stands_on_a_floor_clear_of_monsters() {
    let game = Game::starter().with_changes(|data| {
        data.areas[0].screens[1].start = None;
        data.areas[0].screens[1].placements =
            vec![Placement { id: 4, x: 112, y: 160, value: NONE }];
    });
    let mut session = Session::new(&game, ScreenId { area: 0, number: 1 }).unwrap();
    let hero = session.hero();
    assert!(standing_places(session.ram(), game.data()).any(|place| place == (hero.x, hero.y)));
    assert!(hero.x.abs_diff(112) >= 48);
    session.place_hero(Some(100), None);
    assert_eq!((session.hero().x, session.hero().y), (100, 144));
}

#[test]
fn a_watcher_sees_the_steps_and_changes_nothing() {
    struct Steps(usize);
    impl Sink for Steps {
        fn event(&mut self, _: Event) {}
        fn step(&mut self, _: Step, _: &mut Ram) {
            self.0 += 1;
        }
    }
    let (_, mut watched) = open("");
    let (mut plain, mut steps) = (watched.clone(), Steps(0));
    watched.step_watched(Span::WholeFrame, Buttons::NONE, &mut steps).unwrap();
    plain.step(Buttons::NONE).unwrap();
    assert!(steps.0 >= 2 * plain.sprites().count());
    assert_eq!(watched.snapshot(), plain.snapshot());
}
