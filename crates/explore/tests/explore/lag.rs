use crate::retail::game;
use faxsprite_engine::Buttons;
use faxsprite_engine::data::Placement;
use faxsprite_explore::sweep::Sweep;
use faxsprite_formats::{GameKind, MovieFile, Scene};
use faxsprite_play::lag::{Meter, Verdict};
use faxsprite_play::{EngineChoice, Game, Session};
use std::collections::BTreeMap;
use std::sync::Arc;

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
    assert!(load.lag.expected() > 60 && load.busiest.percent() > 100);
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
}

/// The verdicts' limits were not fitted on these frames.
#[test]
#[ignore = "needs FAXANADU_ROM"]
fn sure_verdicts_hold_in_the_example_movie() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../movies/first-wyvern.fm2");
    let movie = Arc::new(MovieFile::read(&std::fs::read(path).unwrap()).unwrap().movie);
    let game = game();
    let mut console = Session::from_movie(&game, &movie, 0, true).unwrap();
    console.set_drawing(false);
    // For each verdict, how many turns fitted and how many lagged.
    let mut outcomes = BTreeMap::<Verdict, [u32; 2]>::new();
    for ([held, _], _) in movie.lines() {
        let is_turn = console.is_between_frames() && !held.any(Buttons::START | Buttons::SELECT);
        let timed = is_turn.then(|| {
            let mut native = Session::from_snapshot(&game, console.snapshot());
            let mut meter = Meter::new(&native).unwrap();
            native.step(held).unwrap();
            meter.observe(&native);
            meter.lag.busiest
        });
        console.step(held).unwrap();
        if let Some(timed) = timed.flatten() {
            let lagged = !console.is_between_frames();
            outcomes.entry(timed.cost.verdict()).or_default()[usize::from(lagged)] += 1;
        }
    }
    println!("{outcomes:?}");
    let of = |verdict| outcomes.get(&verdict).copied().unwrap_or_default();
    assert!(of(Verdict::Fits)[0] > 5000);
    assert_eq!([of(Verdict::Fits)[1], of(Verdict::Lags)[0]], [0, 0]);
}
