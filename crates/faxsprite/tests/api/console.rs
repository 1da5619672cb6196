//! The whole game, on a program of our own and on the real one.

use crate::{flat_room, refused, retail::rom};
use faxsprite::*;

const STARTS: usize = 0;
const PRESSES: usize = 1;

/// It counts its starts and the frames in which A is held, and shows that count as a colour.
fn counter() -> Vec<u8> {
    #[rustfmt::skip]
    let code = [
        0xE6, 0x00,                                      // INC STARTS
        0xA2, 0x80, 0x8E, 0x00, 0x20, 0xD0, 0xFB,        // ask for the interrupt, for ever
        0xA9, 1, 0x8D, 0x16, 0x40, 0x4A, 0x8D, 0x16, 0x40, // the interrupt: latch the buttons
        0xAD, 0x16, 0x40, 0x4A, 0x90, 2, 0xE6, 0x01,     // with A held, INC PRESSES
        0xA9, 0x3F, 0x8D, 0x06, 0x20, 0xA0, 0, 0x8C, 0x06, 0x20, // at the backdrop's colour,
        0xA5, 0x01, 0x8D, 0x07, 0x20,                    // write PRESSES
        0x8C, 0x06, 0x20, 0x8C, 0x06, 0x20, 0x40,        // leave the palette, and return
    ];
    let mut bank = vec![0; 0x4000];
    bank[..code.len()].copy_from_slice(&code);
    bank[0x3FE8..0x3FF0].copy_from_slice(b"FAXANADU");
    bank[0x3FFA..0x3FFE].copy_from_slice(&[0x09, 0xC0, 0x00, 0xC0]);
    [&b"NES\x1A\x10\0\x11\0\0\0\0\0\0\0\0\0"[..], &bank.repeat(16)].concat()
}

/// A is held for 30 frames, and Reset is pressed before frame 15.
fn fm2(header: &str) -> Vec<u8> {
    let lines = (1..=30).map(|frame| format!("|{}|.......A|||\n", u8::from(frame == 15)));
    format!("version 3\nport0 1\nport1 0\nport2 0\n{header}{}", String::from_iter(lines)).into()
}

fn hold(session: &mut Session, held: Buttons, frames: u32) {
    (0..frames).for_each(|_| session.step(held).unwrap());
}

fn picture(session: &Session, layers: Layers) -> Vec<u8> {
    let mut rgba = vec![0; PICTURE_SIZE];
    session.draw(layers, &mut rgba).unwrap();
    rgba
}

fn played(movie: &Movie, mut session: Session) -> Session {
    while session.frame() < movie.frames() {
        movie.step(&mut session).unwrap();
    }
    session
}

#[test]
fn a_rom_is_switched_on_stepped_drawn_and_rewound() {
    let mut session = Session::power_on(&Game::from_rom(&counter()).unwrap()).unwrap();
    assert_eq!((session.frame(), session.activity()), (0, Activity::Opening));
    hold(&mut session, Buttons::NONE, 10);
    let (early, grey) = (session.snapshot(), picture(&session, Layers::All));
    hold(&mut session, Buttons::A, 6);
    assert_eq!((session.frame(), session.ram()[STARTS], session.ram()[PRESSES]), (16, 1, 6));
    assert_eq!((session.activity(), session.frame_rate().round()), (Activity::Wait, 60.0));
    let (late, red) = (session.snapshot(), picture(&session, Layers::All));
    assert!(red[0] > 2 * red[2] && red.chunks(4).all(|pixel| pixel == &red[..4]));

    session.restore(&early);
    assert!(grey != red && picture(&session, Layers::All) == grey);
    hold(&mut session, Buttons::A, 6);
    assert!(session.snapshot() == late);
}

#[test]
fn a_rom_whose_data_is_unknown_answers_every_question() {
    let game = Game::from_rom(&counter()).unwrap();
    assert!(game.warnings().contains("runs on the console") && game.screens().count() == 0);
    refused(Session::new(&game, Screen::default()), ErrorKind::NotFound, "0:0");
    let mut session = Session::power_on(&game).unwrap();
    for _ in 0..2 {
        for layers in [Layers::All, Layers::WithoutHero, Layers::Blocks] {
            assert_eq!(picture(&session, layers)[3], 255);
        }
        assert!(session.sprites().count() >= session.poses().count());
        session.write_trace(Vec::new()).unwrap();
        hold(&mut session, Buttons::NONE, 5);
    }
}

#[test]
fn a_movie_has_its_resets_until_it_is_taken_over() {
    let movie = Movie::from_bytes(&Game::from_rom(&counter()).unwrap(), &fm2("")).unwrap();
    assert_eq!((movie.frames(), movie.warnings()), (30, ""));
    let held = [0, 1, 30, 31].map(|frame| movie.buttons(frame));
    assert_eq!(held, [Buttons::NONE, Buttons::A, Buttons::A, Buttons::NONE]);
    let mut session = movie.start();
    hold(&mut session, Buttons::A, 10);
    let branch = session.snapshot();
    hold(&mut session, Buttons::B, 20);
    assert_eq!(session.ram()[STARTS], 1);

    session.restore(&branch);
    let end = played(&movie, session);
    assert_eq!(end.ram()[STARTS], 2);
    assert!(end.snapshot() == played(&movie, movie.start()).snapshot());
}

#[test]
fn a_european_movie_has_fifty_frames_a_second() {
    let movie = Movie::from_bytes(&Game::from_rom(&counter()).unwrap(), &fm2("palFlag 1\n"));
    assert_eq!(movie.unwrap().start().frame_rate().round(), 50.0);
}

#[test]
fn what_the_console_cannot_play_is_refused() {
    let (starter, game) = (Game::starter(), Game::from_rom(&counter()).unwrap());
    refused(Session::power_on(&starter), ErrorKind::Rom, "starter pack");
    refused(Movie::from_bytes(&starter, &fm2("")), ErrorKind::Rom, "starter pack");
    refused(Movie::from_bytes(&game, b"PK and no more"), ErrorKind::Movie, "cannot use the movie");
    let other = fm2("romChecksum base64:AAAAAAAAAAAAAAAAAAAAAQ==\n");
    refused(Movie::from_bytes(&game, &other), ErrorKind::Movie, "another ROM");
    let untitled = Vec::from_iter(counter().iter().map(|&it| if it == b'X' { 0 } else { it }));
    refused(Game::from_rom(&untitled), ErrorKind::Rom, "another game");
    refused(Game::from_patched_rom(&counter(), &[b"junk"]), ErrorKind::Patch, "patch 1");
}

#[test]
fn scenes_play_on_the_rom_that_each_is_given() {
    let scene = "version = 2\ngame = 'rom'\nframes = 5";
    let mut twice = counter();
    // Its first instruction counts the presses in place of the starts.
    twice[16..].chunks_mut(0x4000).for_each(|bank| bank[1] = 1);
    for (rom, starts) in [(counter(), 1), (counter(), 1), (twice, 0), (counter(), 1)] {
        let mut session = Scene::load("a.toml", Some(&rom), |_| Ok(scene.into())).unwrap().start();
        hold(&mut session, Buttons::NONE, 5);
        assert_eq!(session.ram()[STARTS], starts);
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_example_movie_plays_on_from_a_snapshot_in_a_dialogue() {
    let game = Game::from_rom(&rom()).unwrap();
    let movie =
        Movie::from_bytes(&game, faxsprite_fixtures::whole_game(12_000).as_bytes()).unwrap();
    let (mut session, mut seen, mut in_dialogue) = (movie.start(), Vec::new(), None);
    while session.frame() < movie.frames() {
        movie.step(&mut session).unwrap();
        seen.push(session.activity());
        if seen.contains(&Activity::Turn) && seen.ends_with(&[Activity::Wait; 200]) {
            in_dialogue.get_or_insert_with(|| (session.snapshot(), picture(&session, Layers::All)));
        }
    }
    let count = |kind| seen.iter().filter(|&&it| it == kind).count();
    assert_eq!([Activity::Turn, Activity::Lag].map(count), [3365, 1]);
    assert!(count(Activity::Opening) > 0 && count(Activity::Wait) > 0);
    assert_eq!((session.screen(), movie.warnings()), (Screen { area: 1, number: 0 }, ""));

    let (mut other, (snapshot, shown)) = (Session::power_on(&game).unwrap(), in_dialogue.unwrap());
    other.restore(&snapshot);
    assert!(picture(&other, Layers::All) == shown);
    assert!(played(&movie, other).snapshot() == session.snapshot());
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_console_takes_patches_and_constants_but_no_rooms() {
    let file = std::fs::read(faxsprite_fixtures::WHOLE_GAME).unwrap();
    let mut game = Game::from_patched_rom(&rom(), &[b"PATCH\x02\x40\x10\0\x01\x55EOF"]).unwrap();
    let movie = Movie::from_bytes(&game, &file).unwrap();
    assert!(movie.warnings().contains("without these patches"));

    let hero_x = |game: &Game| {
        let mut session = Session::power_on(game).unwrap();
        while session.activity() != Activity::Turn {
            hold(&mut session, Buttons::START, 1);
            hold(&mut session, Buttons::NONE, 1);
        }
        session.set_hero("x", 48).unwrap();
        hold(&mut session, Buttons::NONE, 120);
        hold(&mut session, Buttons::RIGHT, 20);
        session.hero().x
    };
    let usual = hero_x(&game);
    game.tune("hero", "walk_speed", 1.5).unwrap();
    game.set_stats(42, &game.stats(42).unwrap()).unwrap();
    assert!(hero_x(&game) > usual);

    game.add_room(Screen::default(), &flat_room()).unwrap();
    refused(Session::power_on(&game), ErrorKind::NeedsNative, "your rooms");
    refused(Movie::from_bytes(&game, &file), ErrorKind::NeedsNative, "your rooms");
}
