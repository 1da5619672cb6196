use crate::{arena, refused};
use faxsprite::{Buttons, ErrorKind, Game, Scene, Screen, Session, Stop};
use std::io;

fn files(all: &[(&str, &[u8])]) -> impl FnMut(&str) -> io::Result<Vec<u8>> {
    move |path| {
        let found = all.iter().find(|(name, _)| *name == path.replace('\\', "/"));
        found.map(|(_, bytes)| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }
}

#[test]
fn what_is_no_rom_is_refused() {
    refused(Game::from_rom(&[]), ErrorKind::Rom, "empty");
    refused(Game::from_rom(&[0; 262_144]), ErrorKind::Rom, "cannot load the ROM");
}

#[test]
fn unknown_names_and_numbers_are_refused() {
    let game = Game::starter();
    refused(game.find_sprite("slim"), ErrorKind::NotFound, "did you mean `slime`?");
    refused(game.find_screen("attic"), ErrorKind::NotFound, "attic");
    refused(Session::new(&game, Screen { area: 3, number: 0 }), ErrorKind::NotFound, "3:0");
    refused(arena(&game, &[]).spawn(101, 0, 0), ErrorKind::NotFound, "0 to 100");
    refused(arena(&game, &[]).set_hero("health", 81), ErrorKind::Invalid, "0 to 80");
    assert!(!game.find_sprite("monodron").unwrap_err().to_string().contains("--rom"));
}

#[test]
fn a_script_with_errors_names_its_line_and_changes_nothing() {
    let mut game = Game::starter();
    let before = game.stats(4).unwrap();
    let text = ".stats slime health=99\n.entrypoint slime\nFly";
    refused(game.add_scripts("mine.basm", text), ErrorKind::Script, "mine.basm:3:1");
    assert_eq!((game.stats(4).unwrap(), game.warnings()), (before, ""));
}

#[test]
fn script_files_come_in_any_encoding_with_their_includes() {
    let units = "\u{FEFF}.include \"stats.basm\"\r\n".encode_utf16();
    let main: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
    let all: [(_, &[u8]); 2] =
        [("hack/main.basm", &main), ("hack/stats.basm", b".stats slime health=99")];
    let mut game = Game::starter();
    game.load_scripts("hack/main.basm", files(&all)).unwrap();
    assert_eq!(game.stats(4).unwrap().health, 99);
    refused(game.load_scripts("gone.basm", files(&all)), ErrorKind::Script, "read gone.basm");
}

#[test]
fn scenes_are_refused_with_their_cause() {
    let load = |text: &str| Scene::load("a.toml", None, files(&[("a.toml", text.as_bytes())]));
    refused(load("version = 1\ngame = \"rom\""), ErrorKind::Rom, "a.toml needs the game's ROM");
    refused(load("version = 1\ngame = \"starter\"\nscreen = \"x\""), ErrorKind::Scene, "a.toml:3");
    refused(load("version = 1\ngame = \"starter\"\nframes = true"), ErrorKind::Scene, "a.toml:3");
    refused(Scene::load("b.toml", None, files(&[])), ErrorKind::Scene, "cannot read b.toml");
}

#[test]
fn a_fault_stops_the_session_and_names_its_line() {
    let scene = b"version = 1\ngame = \"starter\"\nscreen = \"arena\"\n\
        sprites = [\"slime@200,160\"]\n\
        [[scripts]]\nfile = \"hang.basm\"\npartial = true\nallow_hazards = true";
    let all: [(_, &[u8]); 2] =
        [("hang.toml", scene), ("hang.basm", b".entrypoint slime\n@again:\nJump @again")];
    let mut session = Scene::load("hang.toml", None, files(&all)).unwrap().start();
    assert!(session.game().warnings().contains("hang.basm:3"));

    let Err(Stop::Fault(fault)) = session.step(Buttons::NONE) else { panic!("no fault") };
    assert_eq!((fault.code(), fault.slot()), ("never_yields", Some(7)));
    assert!(session.fault_report().unwrap().contains("hang.basm:3"));
    assert_eq!((session.step(Buttons::NONE), session.frame()), (Err(Stop::Fault(fault)), 1));
}
