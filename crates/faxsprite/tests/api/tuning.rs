use faxsprite::{Buttons, ErrorKind, Game, Session};

fn walked(game: &Game) -> u8 {
    let mut session = Session::new(game, game.find_screen("arena").unwrap()).unwrap();
    let start = session.hero().x;
    (0..10).for_each(|_| session.step(Buttons::RIGHT).unwrap());
    session.hero().x - start
}

#[test]
fn a_tuned_hero_walks_at_his_new_speed_by_call_or_by_script() {
    let (mut called, mut scripted) = (Game::starter(), Game::starter());
    called.tune("Hero", "walk-speed", 3.0).unwrap();
    scripted.add_scripts("fast.basm", ".tune hero walk_speed=3").unwrap();
    assert_eq!([&Game::starter(), &called, &scripted].map(walked), [9, 30, 30]);
    assert!(called.tunables().eq(scripted.tunables()));
}

#[test]
fn every_constant_takes_the_ends_of_its_range() {
    let starter = Game::starter();
    for tunable in starter.tunables() {
        assert_eq!(tunable.choices.is_empty(), tunable.step > 0.0);
        for value in [tunable.min, tunable.max, tunable.value.unwrap()] {
            let mut game = starter.clone();
            game.tune(tunable.owner, tunable.name, value).unwrap();
            assert_eq!(game.tunable(tunable.owner, tunable.name).unwrap().value, Some(value));
        }
    }
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let mut game = Game::starter();
    for (owner, name, value, kind, words) in [
        ("nach", "distance", 1.0, ErrorKind::NotFound, "did you mean `nash`?"),
        ("nash", "distanse", 1.0, ErrorKind::NotFound, "did you mean `distance`?"),
        ("nash", "distance", 256.0, ErrorKind::Invalid, "the nearest value is 255"),
        ("nash", "distance", f64::NAN, ErrorKind::Invalid, "cannot be NaN"),
        ("boss-shot", "fires", 37.0, ErrorKind::NotFound, "no sprite 37"),
    ] {
        let refusal = game.tune(owner, name, value).unwrap_err();
        assert!(refusal.kind() == kind && refusal.to_string().contains(words), "{refusal}");
    }
    assert!(game.tunables().eq(Game::starter().tunables()));
}
