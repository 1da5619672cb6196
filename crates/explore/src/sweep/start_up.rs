//! Whether a ROM comes to a game at all. No other part of a sweep runs its title screen.

use faxsprite_engine::Buttons;
use faxsprite_formats::Scene;
use faxsprite_play::{BadValue, EngineChoice, Game, Session, StartState};

/// The USA game starts within 400.
const FRAMES: usize = 3000;
/// A hack's own menu may ask for A.
const TAPS: [Buttons; 4] = [Buttons::START, Buttons::NONE, Buttons::A, Buttons::NONE];

/// Switches the console on, and taps buttons until the main loop runs. A game with no ROM starts on
/// its first screen.
pub fn start_up(game: &Game) -> Result<Session, BadValue> {
    if game.rom().is_none() {
        let mut session = Session::new(game, game.default_screen())?;
        session.set_doors(true);
        return Ok(session);
    }
    if game.needs_console() {
        let mistake = BadValue::new("its code is too unlike the USA game's to start on a screen");
        return Err(mistake.help("`run` plays it on the console, from power-on"));
    }
    let refusal = |cause: String| {
        BadValue::new(format!("it does not start on the console: {cause}"))
            .help("watch it with `faxsprite run --power-on`")
    };
    let mut scene = Scene::default();
    scene.recording.start.ram = Some(StartState::PowerOn);
    let mut session = scene.recording.begin(&game.with_engine(EngineChoice::Console)?)?;
    for held in TAPS.into_iter().cycle().take(FRAMES) {
        if let Err(stop) = session.step(held) {
            return Err(refusal(format!("on frame {} after power-on, {stop}", session.frame())));
        } else if session.is_between_frames() {
            return Ok(session);
        }
    }
    Err(refusal(format!("tapping Start and A for {FRAMES} frames begins no game")))
}
