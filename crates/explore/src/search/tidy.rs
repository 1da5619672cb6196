//! Takes the twitches out of a way, so that a person can read what matters in it.

use super::Rules;
use super::goal::Progress;
use faxsprite_engine::Buttons;
use faxsprite_play::Session;

/// Frame by frame, holds on to the buttons of the frame before, or else lets go of some, wherever
/// the goal is still reached on the same frame. It keeps the length, so that a wider search never ends
/// with a longer way.
pub fn tidy(rules: &Rules, start: &Session, buttons: &mut [Buttons]) {
    let (mut session, mut trial) = (start.clone(), start.clone());
    let mut frame = 0;
    while frame < buttons.len() && !rules.clock.is_up() {
        let before = frame.checked_sub(1).map_or(Buttons::NONE, |before| buttons[before]);
        let mut try_instead = |buttons: &mut [Buttons], held: Buttons| {
            if held == buttons[frame] {
                return true;
            }
            let own = std::mem::replace(&mut buttons[frame], held);
            trial.restore(session.state());
            let mut frames =
                buttons[frame..].iter().map(|&held| rules.step(&mut trial, held)).zip(frame + 1..);
            if frames.find(|it| it.0 != Progress::Open) != Some((Progress::Reached, buttons.len()))
            {
                buttons[frame] = own;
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
