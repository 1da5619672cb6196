//! Pictures of a session.

use super::player::Player;
use faxsprite_engine::Ram;
use faxsprite_engine::ram::layout::OAM;
use faxsprite_picture::{Image, Options, draw};
use faxsprite_play::Session;

/// The picture of what the player shows. Inside a frame, the sprites are those of the last one.
pub fn of_view(player: &Player, options: &Options<'_>) -> Image {
    let (view, session) = (player.view(), &player.view().session);
    // No frame has drawn what an edit has moved.
    let mut portrait = match player.recording().edits_at(session.frame()) {
        [] => session.portrait(),
        _ => Session::from_ram(session.game(), session.ram().clone()).portrait(),
    };
    let mut ram = view.ram().clone();
    *ram.bytes_mut::<256>(OAM) = *portrait.bytes_mut(OAM);
    of_ram(session, &ram, options)
}

pub(super) fn of_ram(session: &Session, ram: &Ram, options: &Options<'_>) -> Image {
    draw(session.game().data(), ram, session.loaded_graphics(), options)
}
