use crate::retail::game;
use faxsprite_engine::data::Placement;
use faxsprite_explore::sweep::Sweep;
use faxsprite_formats::{GameKind, Scene};
use faxsprite_play::lag::{FRAME_CYCLES, Meter};
use faxsprite_play::{Activity, EngineChoice, Game, Session};

#[test]
fn lag_needs_a_rom() {
    let game = Game::starter();
    let refusal = Sweep::of(&game).lag(&game, &|| {}).unwrap_err();
    assert!(refusal.to_string().contains("no ROM"));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_crowded_screen_lags_and_its_scene_shows_it_on_each_engine() {
    let (plain, mut crowded) = (game(), game());
    let screens = ["0:8", "1:1"].map(|name| plain.find_screen(name).unwrap()).to_vec();
    let id = plain.find_sprite("monodron").unwrap();
    for x in (1..8).map(|number| number * 24) {
        crowded.data_mut().place(screens[0], Placement { id, x, y: 96, value: 255 }).unwrap();
    }
    let sweep = Sweep { monsters: Vec::new(), screens, starts: 2, frames: 90, ..Sweep::of(&plain) };
    let [baseline, mut loads] = [&plain, &crowded].map(|game| sweep.lag(game, &|| {}).unwrap());
    assert_eq!((baseline.all.len(), baseline.lagging().count()), (2, 0));
    loads.subtract(&baseline);
    let [load] = &loads.all[..] else { panic!("{loads:?}") };
    assert!(load.lag.lagging > 60 && load.busiest.percent() > 100);
    assert!(load.busiest.sprites().iter().map(|sprite| sprite.1).eq([id; 8]));

    let scene = load.scene(&crowded, &Scene::new(GameKind::Rom));
    for engine in [EngineChoice::Native, EngineChoice::Cpu] {
        let mut session = scene.start(&crowded.with_engine(engine).unwrap()).unwrap();
        let mut meter = Meter::new(&session).unwrap();
        _ = scene.recording.play_to(&mut session, 90, |session| {
            meter.observe(session);
            true
        });
        assert_eq!(meter.lag, load.lag);
    }

    // The console plays the same frames up to its first lag, which then shifts the game's clock.
    let mut console = scene.start(&crowded.with_engine(EngineChoice::Console).unwrap()).unwrap();
    _ = scene.recording.play_to(&mut console, 90, |it| it.activity() != Activity::Lag);
    assert_eq!(Some(console.frame() - 1), load.lag.first);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_turn_lags_if_it_has_more_cycles_than_a_frame() {
    let game = game().with_engine(EngineChoice::Console).unwrap();
    let id = game.find_sprite("monodron").unwrap();
    let (mut longest_in_time, mut shortest_late) = (0, u32::MAX);
    for crowd in 2..8 {
        let mut session = Session::new(&game, game.find_screen("0:8").unwrap()).unwrap();
        (0..crowd).for_each(|at| _ = session.spawn(Placement { id, x: at * 24, y: 96, value: 0 }));
        for _ in 0..200 {
            session.step(Default::default()).unwrap();
            match session.console().unwrap().cost() {
                Some(cost) if cost.missed == 0 => {
                    longest_in_time = cost.total().max(longest_in_time)
                }
                Some(cost) => shortest_late = cost.total().min(shortest_late),
                None => {}
            }
        }
    }
    // The game needs a few cycles between its turn and the interrupt.
    assert!((FRAME_CYCLES - 500..=FRAME_CYCLES).contains(&longest_in_time), "{longest_in_time}");
    assert!((FRAME_CYCLES - 60..FRAME_CYCLES + 500).contains(&shortest_late), "{shortest_late}");
}
