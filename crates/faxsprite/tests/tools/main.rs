//! Building and exploring, as a host uses them.

mod building;
mod exploring;
mod scenes;

use faxsprite::{Error, ErrorKind, Game, Scene};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const HANG: &str = ".entrypoint slime\n@again:\n    Jump @again\n";

fn retail() -> Game {
    Game::from_rom(&faxsprite_fixtures::usa_file()).unwrap()
}

fn try_scene(game: &Game, keys: &str) -> Result<Scene, Error> {
    let kind = if game.has_rom() { "rom" } else { "starter" };
    let text = format!("version = 2\ngame = '{kind}'\n{keys}");
    Scene::load_on(game, "a.toml", |path| match path {
        "a.toml" => Ok(text.clone().into()),
        other => std::fs::read(format!("{ROOT}/{other}")),
    })
}

fn scene(game: &Game, keys: &str) -> Scene {
    try_scene(game, keys).unwrap()
}

#[track_caller]
fn refused<T>(result: Result<T, Error>, kind: ErrorKind, words: &str) -> Error {
    let error = result.err().expect("the call is refused");
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(words), "{error}");
    error
}
