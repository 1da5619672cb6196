//! The public API, as a host uses it.

mod console;
mod loading;
mod own_data;
mod own_hero;
mod playing;
mod retail;
mod tuning;

use faxsprite::{Error, ErrorKind, Game, Session};

/// The empty room, with these sprites standing on its floor at these x.
fn arena(game: &Game, sprites: &[(&str, u8)]) -> Session {
    let mut session = Session::new(game, game.find_screen("arena").unwrap()).unwrap();
    for &(name, x) in sprites {
        session.spawn(game.find_sprite(name).unwrap(), x, 160).unwrap();
    }
    session
}

fn flat_room() -> String {
    "................\n".repeat(11) + &"################\n".repeat(2)
}

#[track_caller]
fn refused<T>(result: Result<T, Error>, kind: ErrorKind, words: &str) {
    let error = result.err().expect("the call is refused");
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(words), "{error}");
}
