use crate::{arena, flat_room, refused};
use faxsprite::*;

#[test]
fn joined_rooms_lead_both_ways() {
    let mut game = Game::starter();
    let [west, east] = [(); 2].map(|()| game.add_room(Screen::default(), &flat_room()).unwrap());
    game.join(west, Side::Right, east).unwrap();
    let mut session = Session::new(&game, west).unwrap();
    let mut crossings = Vec::new();
    for held in [Buttons::RIGHT, Buttons::LEFT] {
        for _ in 0..400 {
            session.step(held).unwrap();
            crossings.extend(session.events().filter_map(|event| match event {
                Event::Edge { side, to, .. } => Some((side, to)),
                _ => None,
            }));
        }
    }
    assert_eq!(crossings, [(Side::Right, east), (Side::Left, west)]);
}

#[test]
fn terrain_is_that_of_the_text() {
    let mut game = Game::starter();
    let room = game.add_room(Screen::default(), &flat_room().replacen('.', "H", 1)).unwrap();
    let session = Session::new(&game, room).unwrap();
    let terrain = [(15, 15), (16, 175), (16, 176)].map(|(x, y)| session.terrain(x, y));
    assert_eq!(terrain, [Terrain::Ladder, Terrain::Open, Terrain::Solid]);
}

#[test]
fn bad_rooms_and_full_lists_are_refused() {
    let (mut game, glade) = (Game::starter(), Screen::default());
    let nowhere = Screen { area: 0, number: 200 };
    let bad = flat_room().replacen('.', "?", 1);
    refused(game.add_room(glade, &bad), ErrorKind::Invalid, "row 1, column 1");
    refused(game.add_room(nowhere, &flat_room()), ErrorKind::NotFound, "0:200");
    refused(game.join(glade, Side::Top, nowhere), ErrorKind::NotFound, "0:200");

    let room = game.add_room(glade, &flat_room()).unwrap();
    (0..8).for_each(|_| game.place_sprite(room, 4, 0, 0).unwrap());
    refused(game.place_sprite(room, 4, 0, 0), ErrorKind::Full, "eight");
    (game.screens().count()..255).for_each(|_| _ = game.add_room(glade, &flat_room()).unwrap());
    refused(game.add_room(glade, &flat_room()), ErrorKind::Full, "255");
}

#[test]
fn a_copy_moves_and_looks_like_its_model() {
    let mut game = Game::starter();
    game.copy_sprite(game.find_sprite("beetle").unwrap(), 20, "scarab").unwrap();
    assert_eq!(game.sprite_name(20), Some("scarab"));
    let [model, copy] = ["beetle", "scarab"].map(|name| {
        let (mut session, mut rgba) = (arena(&game, &[(name, 200)]), vec![0; PICTURE_SIZE]);
        (0..45).for_each(|_| session.step(Buttons::NONE).unwrap());
        session.draw(Layers::All, &mut rgba).unwrap();
        rgba
    });
    assert!(model == copy);
    refused(game.copy_sprite(4, 21, "scarab"), ErrorKind::Invalid, "sprite 20");
    refused(game.copy_sprite(4, 21, "No name"), ErrorKind::Invalid, "lower-case");
}

#[test]
fn stats_reach_new_sessions_only() {
    let mut game = Game::starter();
    let before = arena(&game, &[]);
    let mut stats = game.stats(4).unwrap();
    stats.health = 77;
    stats.category = Category::Boss;
    stats.body = Rect { x: 1, y: 2, width: 3, height: 4 };
    game.set_stats(4, &stats).unwrap();
    assert_eq!(game.stats(4).unwrap(), stats);
    assert_ne!(before.game().stats(4).unwrap(), stats);

    let session = arena(&game, &[("slime", 200)]);
    let slime = session.sprite(7).unwrap();
    assert_eq!((slime.health, slime.category), (77, Category::Boss));
    assert_eq!(slime.body, Rect { x: 201, y: 162, width: 3, height: 4 });
}

#[test]
fn the_last_sprite_spills_into_no_other_table() {
    let (mut game, starter) = (Game::starter(), Game::starter());
    let mut stats = game.stats(100).unwrap();
    (stats.damage, stats.experience) = (222, 222);
    game.set_stats(100, &stats).unwrap();
    assert!((0..=100).all(|id| game.stats(id).unwrap() == starter.stats(id).unwrap()));
}

#[test]
fn a_host_gives_its_own_kind_art() {
    let pack = faxsprite_play::Game::starter();
    let [slime, beetle] = ["slime", "beetle"].map(|name| pack.find_sprite(name).unwrap());
    let sheet = |id| faxsprite_picture::sheet::sprite_sheet(pack.data(), id).unwrap().png();
    let picture = |game: &Game| {
        let mut session = Session::new(game, game.find_screen("arena").unwrap()).unwrap();
        session.spawn(20, 128, 160).unwrap();
        session.step(Buttons::NONE).unwrap();
        let mut rgba = vec![0; 4 * 256 * 240];
        session.draw(Layers::default(), &mut rgba).unwrap();
        rgba
    };
    let mut game = Game::starter();
    game.copy_sprite(beetle, 20, "scarab").unwrap();
    let as_a_beetle = picture(&game);
    game.set_art(20, &sheet(beetle)).unwrap();
    assert!(picture(&game) == as_a_beetle);
    game.set_art(20, &sheet(slime)).unwrap();
    assert!(picture(&game) != as_a_beetle);
    refused(game.set_art(20, b"no picture"), ErrorKind::Script, "no PNG");
}
