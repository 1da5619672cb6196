use crate::retail::game;
use faxsprite_engine::data::Placement;
use faxsprite_explore::sweep::Sweep;
use faxsprite_formats::{GameKind, Scene};
use faxsprite_play::lag::Meter;
use faxsprite_play::{EngineChoice, Game};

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
