use crate::{arena, refused};
use faxsprite::*;

fn glade() -> Session {
    let game = Game::starter();
    Session::new(&game, game.find_screen("glade").unwrap()).unwrap()
}

fn picture(session: &Session, layers: Layers) -> Vec<u8> {
    let mut rgba = vec![0; PICTURE_SIZE];
    session.draw(layers, &mut rgba).unwrap();
    rgba
}

/// The columns in which two pictures differ.
fn changed_columns(one: &[u8], other: &[u8]) -> (usize, usize) {
    let changed = (0..PICTURE_SIZE).filter(|&at| one[at] != other[at]);
    let columns: Vec<_> = changed.map(|at| at / 4 % PICTURE_WIDTH).collect();
    (*columns.iter().min().unwrap(), *columns.iter().max().unwrap())
}

#[test]
fn everything_can_go_to_another_thread() {
    fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<(Game, Session, Scene, Snapshot, Error, Stop)>();
    let mut session = glade();
    let frame = std::thread::spawn(move || session.step(Buttons::A).map(|()| session.frame()));
    assert_eq!(frame.join().unwrap(), Ok(1));
}

#[test]
fn stepping_and_reading_allocate_nothing() {
    let mut session = glade();
    session.set_hero("weapon", "giant-blade").unwrap();
    session.set_hero("x", 200).unwrap();
    assert!(session.poses().count() > 0);
    let mut events = 0;
    let allocations = allocation_counter::measure(|| {
        let start = session.snapshot();
        for frame in 0..600 {
            let held = Buttons::RIGHT | if frame % 9 == 0 { Buttons::B } else { Buttons::A };
            _ = session.step(held);
            events += session.events().count();
            std::hint::black_box((
                session.sprites().last(),
                session.poses().last(),
                session.hero(),
            ));
        }
        session.restore(&start);
        for x in 0..200 {
            _ = session.step_sprites(&OwnHero::new(x, 144, Facing::Right), Buttons::NONE);
        }
    });
    assert!(events > 0);
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_dump_of_ram_goes_on_with_the_same_sprites() {
    let mut session = glade();
    (0..50).for_each(|_| session.step(Buttons::NONE).unwrap());
    let mut copy = Session::from_ram(session.game(), session.ram());
    for _ in 0..50 {
        session.step(Buttons::NONE).and(copy.step(Buttons::NONE)).unwrap();
    }
    assert!(session.sprites().eq(copy.sprites()));
}

#[test]
fn a_ninth_sprite_is_refused() {
    refused(arena(&Game::starter(), &[]).spawn(4, 30, 240), ErrorKind::Invalid, "below the screen");
    refused(arena(&Game::starter(), &[("slime", 200); 8]).spawn(4, 0, 0), ErrorKind::Full, "slots");
}

#[test]
fn each_layer_adds_its_own_figures() {
    let mut session = arena(&Game::starter(), &[("beetle", 200)]);
    session.step(Buttons::NONE).unwrap();
    let [blocks, sprites, all] =
        [Layers::Blocks, Layers::WithoutHero, Layers::All].map(|layers| picture(&session, layers));
    let (beetle, hero) = (changed_columns(&blocks, &sprites), changed_columns(&sprites, &all));
    assert!(beetle.0 >= 198 && beetle.1 < 216, "{beetle:?}");
    assert!(hero.0 >= 48 && hero.1 < 64, "{hero:?}");
    assert!(all.chunks(4).all(|pixel| pixel[3] == 255));
    refused(session.draw(Layers::All, &mut [0; 9]), ErrorKind::ShortBuffer, "245760");
}

#[test]
fn poses_follow_a_walker_and_its_death() {
    let mut session = arena(&Game::starter(), &[("beetle", 20)]);
    let mut hero = OwnHero::new(220, 0, Facing::Left);
    let mut facings = Vec::new();
    for _ in 0..100 {
        session.step_sprites(&hero, Buttons::NONE).unwrap();
        let (beetle, poses) = (session.sprite(7).unwrap(), Vec::from_iter(session.poses()));
        let [pose] = poses[..] else { panic!("{poses:?}") };
        assert_eq!((pose.slot, pose.id, pose.x, pose.y), (7, beetle.id, beetle.x, beetle.y));
        assert_eq!(pose.mirrored, beetle.facing == Facing::Right);
        facings.push(beetle.facing);
    }
    assert!(facings.contains(&Facing::Left) && facings.contains(&Facing::Right));

    hero.strike = Some(Rect { x: 0, y: 160, width: 200, height: 8 });
    let counts = Vec::from_iter((0..100).map(|_| {
        session.step_sprites(&hero, Buttons::NONE).unwrap();
        session.poses().count()
    }));
    assert!(counts.contains(&0), "it blinks");
    assert!(counts.iter().any(|&count| count >= 3), "it flies apart: {counts:?}");
}
