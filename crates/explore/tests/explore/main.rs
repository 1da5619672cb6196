mod balance;
mod lag;
mod retail;
mod route;
mod search;
mod sweep;

use faxsprite_formats::{Checker, Scene};
use faxsprite_play::{Game, Session};

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Plays a scene from its text, and gives its end and the expectations that it failed.
fn replay(game: &Game, scene: &Scene) -> (Session, String) {
    let scene = Scene::parse("replayed.toml", scene.to_string().as_bytes()).unwrap();
    let mut session = scene.start(game).unwrap();
    let mut checker = Checker::new(&scene, &session);
    while session.frame() < scene.recording.length() && session.status().is_ok() {
        _ = scene.recording.advance(&mut session);
        checker.observe(&session);
    }
    let failures = checker.failures(&session).to_string();
    (session, failures)
}
