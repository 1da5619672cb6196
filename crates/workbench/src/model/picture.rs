//! Pictures of a session.

use super::player::Player;
use faxsprite_engine::ram::layout::OAM;
use faxsprite_engine::{Ram, figures};
use faxsprite_picture::{Image, Options, draw};
use faxsprite_play::{Edit, Session};

/// The picture of what the player shows. Inside a frame, the sprites are those of the last one.
pub fn of_view(player: &Player, options: &Options<'_>) -> Image {
    let (view, session) = (player.view(), &player.view().session);
    let mut portrait = session.portrait();
    // No frame has drawn what a change has moved.
    let edits = &player.recording().edits;
    let is_now = |edit: &Edit| edit.frame == session.frame();
    let mut made = edits.iter().filter(|edit| is_now(edit));
    if made.any(|edit| edit.within.is_none() || view.inside.is_some()) {
        let game = session.game();
        portrait = view.ram().clone();
        figures::draw_sprites(&mut game.runner(), &mut portrait, game.data());
        figures::add_hero(&mut portrait, game.data());
    }
    let mut ram = view.ram().clone();
    *ram.bytes_mut::<256>(OAM) = *portrait.bytes_mut(OAM);
    of_ram(session, &ram, options)
}

pub(super) fn of_ram(session: &Session, ram: &Ram, options: &Options<'_>) -> Image {
    draw(session.game().data(), ram, session.loaded_graphics(), options)
}
