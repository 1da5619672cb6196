//! Takes the twitches out of a way, so that a person can read what matters in it.

use super::goal::Progress;
use super::{Clock, Rules};
use faxsprite_engine::Buttons;
use faxsprite_play::Session;

/// Frame by frame, holds on to the buttons of the frame before, or else lets go of some, wherever
/// the goal is still reached as soon.
pub fn tidy(rules: &Rules, start: &Session, clock: &Clock, buttons: &mut Vec<Buttons>) {
    let (mut session, mut trial) = (start.clone(), start.clone());
    let mut frame = 0;
    while frame < buttons.len() && !clock.is_up() {
        let before = frame.checked_sub(1).map_or(Buttons::NONE, |before| buttons[before]);
        let mut try_instead = |buttons: &mut Vec<Buttons>, held: Buttons| {
            if held == buttons[frame] {
                return true;
            }
            let own = std::mem::replace(&mut buttons[frame], held);
            trial.restore(session.state());
            let mut frames =
                buttons[frame..].iter().map(|&held| rules.step(&mut trial, held)).zip(frame + 1..);
            match frames.find(|&(progress, _)| progress != Progress::Open) {
                Some((Progress::Reached, length)) => buttons.truncate(length),
                _ => buttons[frame] = own,
            }
            buttons[frame] == held
        };
        let steady = Buttons(before.0 & !(Buttons::A | Buttons::B).0);
        if !try_instead(buttons, steady) {
            for (_, button) in Buttons::NAMED {
                let fewer = Buttons(buttons[frame].0 & !button.0);
                try_instead(buttons, fewer);
            }
        }
        rules.step(&mut session, buttons[frame]);
        frame += 1;
    }
}
