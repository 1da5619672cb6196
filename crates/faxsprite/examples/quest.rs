//! A tiny game on the starter pack: `cargo run --release -p faxsprite --example quest`.
//!
//! Find the owl king under the ruins to the east, and kill him. The arrows walk and climb, X jumps,
//! Z swings, Up and Z cast, Backspace turns time back, and Escape quits.

use faxsprite::{Buttons, Event, Game, Layers, Session, Snapshot, Stop};
use faxsprite::{PICTURE_HEIGHT, PICTURE_SIZE, PICTURE_WIDTH};
use minifb::{Key, Scale, Window, WindowOptions};
use std::collections::VecDeque;

const KEYS: [(Key, Buttons); 6] = [
    (Key::Left, Buttons::LEFT),
    (Key::Right, Buttons::RIGHT),
    (Key::Up, Buttons::UP),
    (Key::Down, Buttons::DOWN),
    (Key::X, Buttons::A),
    (Key::Z, Buttons::B),
];
const FRAMES_A_SECOND: usize = 60;
/// How many frames can be taken back.
const MEMORY: usize = 30 * FRAMES_A_SECOND;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = Game::starter();
    let owl_king = game.find_sprite("owl-king")?;
    let mut session = Session::new(&game, game.find_screen("glade")?)?;
    for (key, value) in [("weapon", "long-sword"), ("shield", "small"), ("spell", "fire")] {
        session.set_hero(key, value)?;
    }

    let options = WindowOptions { scale: Scale::X2, ..WindowOptions::default() };
    let mut window = Window::new("Quest", PICTURE_WIDTH, PICTURE_HEIGHT, options)?;
    window.set_target_fps(FRAMES_A_SECOND);
    let mut rgba = vec![0; PICTURE_SIZE];
    let mut past: VecDeque<Snapshot> = VecDeque::new();
    let mut won_on = None;

    while window.is_open() && !window.is_key_down(Key::Escape) {
        if window.is_key_down(Key::Backspace) {
            if let Some(earlier) = past.pop_back() {
                session.restore(&earlier);
                won_on = won_on.filter(|&frame| frame <= session.frame());
            }
        } else if session.status().is_ok() {
            if past.len() == MEMORY {
                past.pop_front();
            }
            past.push_back(session.snapshot());
            let down = KEYS.iter().filter(|(key, _)| window.is_key_down(*key));
            // A stop shows in the title, below.
            _ = session.step(down.fold(Buttons::NONE, |held, &(_, button)| held | button));
            let is_win = |event| matches!(event, Event::SpriteDied { id, .. } if id == owl_king);
            won_on = won_on.or(session.events().any(is_win).then(|| session.frame()));
        }

        window.set_title(&match (won_on, session.status()) {
            (Some(frame), _) => format!("You won in {} seconds!", frame as usize / FRAMES_A_SECOND),
            (None, Ok(())) => {
                "Kill the owl king. Arrows move, X jumps, Z swings, Up+Z casts".into()
            }
            (None, Err(Stop::HeroDied)) => "You died. Hold Backspace to turn time back".into(),
            (None, Err(stop)) => stop.to_string(),
        });
        session.draw(Layers::All, &mut rgba)?;
        let pixels = rgba.as_chunks().0.iter().map(|&pixel| u32::from_be_bytes(pixel) >> 8);
        window.update_with_buffer(&Vec::from_iter(pixels), PICTURE_WIDTH, PICTURE_HEIGHT)?;
    }
    Ok(())
}
