//! Pictures of a session.

use super::player::Player;
use faxsprite_engine::ram::layout::{OAM, PAUSED};
use faxsprite_engine::{Buttons, Ram};
use faxsprite_picture::{Image, Options, draw};
use faxsprite_play::Session;

/// The picture of what the player shows. Inside a frame, the sprites are those of the last one.
pub fn of_view(player: &Player, options: &Options<'_>) -> Image {
    let (view, frame) = (player.view(), player.view().session.frame());
    let is_drawn =
        frame > 0 && player.recording().edits_at(frame).is_empty() && view.session.status().is_ok();
    let mut ram = view.ram().clone();
    *ram.bytes_mut::<256>(OAM) = match is_drawn {
        true => *view.session.ram().clone().bytes_mut(OAM),
        false => redrawn(&view.session),
    };
    of_ram(&view.session, &ram, options)
}

pub(super) fn of_ram(session: &Session, ram: &Ram, options: &Options<'_>) -> Image {
    draw(session.game().data(), ram, session.loaded_graphics(), options)
}

/// The hardware sprite list for a state that no whole frame has drawn: the start, one with edits,
/// or one that a fault cut short. It comes from a paused frame, on a copy.
fn redrawn(session: &Session) -> [u8; 256] {
    let mut copy = Session::from_ram(session.game(), session.ram().clone());
    copy.ram_mut()[PAUSED] = 1;
    _ = copy.step(Buttons::NONE);
    let has_left = copy.screen() != session.screen();
    *if has_left { session } else { &copy }.ram().clone().bytes_mut(OAM)
}
