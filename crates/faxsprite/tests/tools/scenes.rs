use crate::{refused, retail, scene, try_scene};
use faxsprite::{Buttons, ErrorKind, Game, Layers, MovieFormat, PICTURE_SIZE, Scene};

#[test]
fn a_scene_plays_on_a_game_of_the_hosts() {
    let mut game = Game::starter();
    game.add_scripts("a", ".entrypoint slime\nBehavior_WalkForward ticks=0 speed=2\nEnd").unwrap();
    let keys =
        "screen = 'arena'\nsprites = 'slime@200,160'\nedits = [{ frame = 5, hero_health = 9 }]";
    let fast = scene(&game, keys);
    let run = |scene: &Scene| {
        let mut session = scene.start();
        (0..10).for_each(|_| scene.step_holding(&mut session, Buttons::A).unwrap());
        (session.sprite(7).unwrap().x, session.hero().health, session.hero().airborne)
    };
    assert_eq!(run(&fast), (180, 9, true));
    assert_eq!(run(&fast.moved_to(&Game::starter()).unwrap()), run(&scene(&Game::starter(), keys)));
    refused(fast.to_movie(MovieFormat::Fm2), ErrorKind::Movie, "on the console");
}

#[test]
fn a_scene_that_does_not_fit_the_game_is_refused() {
    let game = Game::starter();
    let error = refused(try_scene(&game, "screen = 'arean'"), ErrorKind::Scene, "`arena`");
    let problem = &error.diagnostics()[0];
    assert_eq!((problem.code, problem.place.as_ref().unwrap().line), ("unknown_name", 3));
    refused(try_scene(&game, "patches = 'a.ips'"), ErrorKind::Scene, "a.ips");
    let for_rom = Scene::load_on(&game, "a.toml", |_| Ok("version = 2\ngame = 'rom'".into()));
    refused(for_rom, ErrorKind::Rom, "is for a ROM");
}

#[test]
fn both_kinds_of_picture_have_the_same_colours() {
    let session = scene(&Game::starter(), "").start();
    let (mut rgba, mut rgb) = (vec![0; PICTURE_SIZE], vec![0; PICTURE_SIZE / 4 * 3]);
    session.draw(Layers::All, &mut rgba).unwrap();
    session.draw_rgb(Layers::All, &mut rgb).unwrap();
    assert!(rgba.chunks(4).map(|pixel| &pixel[..3]).eq(rgb.chunks(3)));
    refused(session.draw_rgb(Layers::All, &mut rgb[1..]), ErrorKind::ShortBuffer, "184320");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_scene_picks_its_engine_unless_the_rom_lacks_the_hosts_sprites() {
    let mut game = retail();
    for engine in ["native", "6502", "console"] {
        assert_eq!(scene(&game, &format!("engine = '{engine}'")).start().engine(), engine);
    }
    game.place_sprite(game.find_screen("0:8").unwrap(), 4, 100, 100).unwrap();
    refused(try_scene(&game, "engine = 'console'"), ErrorKind::NeedsNative, "your rooms");
}
