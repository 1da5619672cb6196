use crate::on_threads;
use faxsprite_engine::Event;
use faxsprite_explore::balance::{Balance, Ending, Report, Series};
use faxsprite_formats::{GameKind, Scene};
use faxsprite_play::{Game, HeroSetup, NoFiles, Script};

/// The starter pack's boss, who stands and shoots every so many frames.
fn shooter(period: u8) -> (Game, Scene) {
    scripted(&format!(
        ".stats owl-king health=100\n.entrypoint owl-king\n@fire:\nAction ACTION_FACE_PLAYER_X\n\
         Behavior_Walk ticks={period} speed=0.5\nShoot sprite=fireball x=24 y=12\nRestart @fire\n"
    ))
}

fn scripted(text: &str) -> (Game, Scene) {
    let game = Game::starter();
    let assembly = game.assemble(&Script::inline("boss.basm", text), text, &mut NoFiles);
    let mut scene = Scene::new(GameKind::Starter);
    scene.recording.start.screen = Some("roost".into());
    (game.with_assembly(assembly).unwrap(), scene)
}

fn play((game, scene): &(Game, Scene), gear: &[&str], tries: u32) -> Vec<Series> {
    let gear = gear.iter().map(|names| HeroSetup::of_gear(names).unwrap()).collect();
    let balance = Balance { gear, foes: Vec::new(), tries, frames: 2400, seed: 0 };
    balance.run(game, scene, &|| {}).unwrap()
}

#[test]
fn better_gear_and_a_quicker_player_do_no_worse_and_twice_the_fire_is_harder() {
    let slow = play(&shooter(60), &["dagger", "giant-blade, full-plate"], 16);
    let lost = Vec::from_iter(slow.iter().map(Series::health_lost));
    assert!(lost[0] >= lost[1] && lost[1] >= lost[2] && lost[0] > lost[2], "{lost:?}");
    for (poor, rich) in slow[..3].iter().zip(&slow[3..]) {
        assert!(rich.health_lost() <= poor.health_lost(), "{lost:?}");
        assert!(rich.share(Ending::Won) >= poor.share(Ending::Won));
    }
    assert_eq!(slow[5].share(Ending::Won), 1.0);

    let fast = play(&shooter(30), &["dagger"], 16);
    let in_all = |series: &[Series]| series.iter().map(Series::health_lost).sum::<f64>();
    assert!(in_all(&fast) > in_all(&slow[..3]), "{} and {lost:?}", in_all(&fast));
}

#[test]
fn a_fight_replays_as_it_was_told_on_any_number_of_threads() {
    let fight = shooter(40);
    let [one, two] = [1, 2].map(|threads| on_threads(threads, || play(&fight, &["dagger"], 2)));
    assert_eq!(one, two);
    for told in one.iter().flat_map(|series| &series.fights) {
        let (mut session, mut damage) = (told.recording.begin(&fight.0).unwrap(), 0);
        _ = told.recording.play_to(&mut session, told.recording.length(), |session| {
            for &event in session.events() {
                damage += if let Event::HeroHit { damage, .. } = event { damage.into() } else { 0 };
            }
            true
        });
        assert_eq!((damage, session.status().is_err()), (told.damage, told.ending == Ending::Died));
    }
}

#[test]
fn a_second_form_has_to_die_too() {
    let fight = scripted(
        ".stats owl-king health=0\n.stats slime health=30\n.entrypoint owl-king\nOnDeath @turn\nEnd\n\
         @turn:\nSpawn slime y=16\nVanish\n.entrypoint slime\nBehavior_Stand 0\nEnd",
    );
    let series = play(&fight, &["long-sword"], 1);
    let won = &series[2].fights[0];
    let mut session = won.recording.begin(&fight.0).unwrap();
    (0..won.recording.length()).for_each(|_| won.recording.advance(&mut session).unwrap());
    let last = session.events().iter().find_map(|event| match *event {
        Event::SpriteDied { id, .. } => Some(fight.0.sprite_name(id)),
        _ => None,
    });
    assert_eq!((won.ending, last.as_deref()), (Ending::Won, Some("slime")));
}

#[test]
fn a_title_stays_text_on_the_page() {
    let fight = shooter(200);
    let series = play(&fight, &["dragon-slayer"], 1);
    let page = Report { title: "<b>", game: &fight.0, series: &series, baseline: None }.html();
    assert!(page.contains("Balance of &lt;b&gt;") && page.contains("data:image/gif"));
}

#[test]
fn there_has_to_be_a_monster_and_a_weapon() {
    let (game, mut scene) = shooter(60);
    let balance = Balance { gear: Vec::new(), foes: Vec::new(), tries: 1, frames: 60, seed: 0 };
    let refusal = |scene: &Scene| balance.run(&game, scene, &|| {}).unwrap_err().message;
    assert!(refusal(&scene).contains("no weapon"));
    let foes = ["owl-king", "slime"].map(|name| game.find_sprite(name).unwrap()).into();
    let two = Balance { foes, ..balance.clone() }.run(&game, &scene, &|| {});
    assert!(two.unwrap_err().message.contains("slime is not on screen"));
    scene.recording.start.clear_sprites = true;
    assert!(refusal(&scene).contains("no monster"));
    assert!(
        HeroSetup::of_gear("dagger,long-sword").is_err() && HeroSetup::of_gear("spoon").is_err()
    );
}
