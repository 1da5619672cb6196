use crate::{HANG, refused, retail, scene};
use faxsprite::build::{Options, build};
use faxsprite::explore::{Balance, Control, Goal, Route, Search, Sweep, Verdict};
use faxsprite::{ErrorKind, Event, Game, Movie, MovieFormat, Scene, Session, Stop};

const ROOST: &str = "screen = 'roost'\nhero = { weapon = 'giant-blade' }";

fn played(scene: &Scene) -> Session {
    let mut session = scene.start();
    while session.frame() < scene.frames() && scene.step(&mut session).is_ok() {}
    session
}

fn narrow(goal: Goal) -> Search {
    let mut search = Search::new(goal);
    search.width = 8;
    search
}

#[test]
fn a_sweep_finds_a_hang_and_its_scene_shows_it() {
    let (mut options, mut sweep) = (Options::default(), Sweep::default());
    (options.allow_hazards, sweep.placed, sweep.screens) = (true, true, vec!["glade".into()]);
    let game = build(&Game::starter(), "hang.basm", |_| Ok(HANG.into()), &options).unwrap().game;
    let report = sweep.run(&game, &Control::with_threads(1)).unwrap();
    let found = report.findings().next().unwrap();
    assert_eq!((report.is_blocked(), found.kind, &*found.name), (true, "fault", "slime"));
    assert!(report.to_string().contains("hang.basm:3") && report.html().contains("hang.basm:3"));
    let scene = Scene::load_on(&game, "found.toml", |_| Ok(found.scene.clone().into())).unwrap();
    assert!(matches!(played(&scene).status(), Err(Stop::Fault(_))));

    sweep.baseline = Some(game.clone());
    assert_eq!(sweep.run(&game, &Control::default()).unwrap().findings().len(), 0);
    sweep.starts = 0;
    refused(sweep.run(&game, &Control::default()), ErrorKind::Invalid, "`starts` is 1 to 256");
}

#[test]
fn a_search_gives_a_way_that_plays_or_proves_that_there_is_none() {
    let (game, control) = (Game::starter(), Control::default());
    let report = narrow(Goal::Kill("owl-king".into())).run(&scene(&game, ROOST), &control).unwrap();
    let way = report.way.unwrap();
    let end = played(&way.scene);
    assert_eq!((end.frame(), &*report.goal), (way.frames, "kill owl-king"));
    assert!(end.events().any(|event| matches!(event, Event::SpriteDied { .. })));

    let short = scene(&game, "screen = 'arena'\nframes = 3");
    let report = Search::new(Goal::Reach("200,144".into())).run(&short, &control).unwrap();
    assert!(report.way.is_none() && report.is_proven);
    let unarmed =
        narrow(Goal::Kill("owl-king".into())).run(&scene(&game, "screen = 'roost'"), &control);
    refused(unarmed, ErrorKind::Invalid, "to kill with; give the scene's hero one");
}

#[test]
fn a_fight_is_no_harder_than_itself() {
    let (fight, mut balance) = (scene(&Game::starter(), ROOST), Balance::default());
    (balance.tries, balance.baseline) = (2, Some(fight.clone()));
    let report = balance.run(&fight, &Control::default()).unwrap();
    let results = report.results();
    assert_eq!((results[0].fights, &*results[0].foes[0]), (2, "owl-king"));
    assert_eq!(report.baseline(), Some(results));
    assert!(report.to_string().contains("(+0)"));
}

#[test]
fn cancelled_work_ends() {
    let (control, mut balance) = (Control::with_threads(2), Balance::default());
    (balance.tries, balance.gear) = (10_000, vec!["dagger".into(); 1000]);
    let fight = scene(&Game::starter(), ROOST);
    std::thread::scope(|threads| {
        let work = threads.spawn(|| balance.run(&fight, &control));
        std::thread::sleep(std::time::Duration::from_millis(200));
        control.cancel();
        refused(work.join().unwrap(), ErrorKind::Cancelled, "cancelled");
    });
}

#[test]
fn the_starter_pack_is_won() {
    let report = Route::default().run(&Game::starter(), &Control::default()).unwrap();
    assert_eq!(report.verdict, Verdict::Won, "{report}");
    assert_eq!(report.steps.iter().map(|step| step.frames).sum::<u32>(), report.frames);
    assert!(report.to_string().contains("Won in ") && report.scene.is_none());
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_way_on_the_console_makes_a_movie() {
    let game = retail();
    let from = scene(&game, "movie = 'movies/whole-game.zip'\nmovie_frame = 700");
    let mut search = narrow(Goal::Until("hero_x=[48,52]".into()));
    search.keep = Some(30);
    let way = search.run(&from, &Control::default()).unwrap().way.unwrap();
    let movie = Movie::from_bytes(&game, &way.scene.to_movie(MovieFormat::Fm2).unwrap()).unwrap();
    assert_eq!(movie.frames(), 730 + way.frames);
    let mut session = movie.start();
    (0..movie.frames()).for_each(|_| movie.step(&mut session).unwrap());
    assert!(session.ram() == played(&way.scene).ram());
}
