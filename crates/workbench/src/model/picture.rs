//! The picture of the present moment.

use super::player::Player;
use faxsprite_engine::figures;
use faxsprite_engine::ram::layout::OAM;
use faxsprite_picture::{Image, Options, draw};
use faxsprite_play::Edit;

/// The picture of what the player shows. Inside a frame, the sprites are those of the last one.
pub fn of_view(player: &Player, options: &Options<'_>) -> Image {
    let (view, session) = (player.view(), &player.view().session);
    // No frame has drawn what a change has moved.
    let edits = &player.recording().edits;
    let is_now = |edit: &Edit| edit.frame == session.frame();
    let mut made = edits.iter().filter(|edit| is_now(edit));
    let is_changed = made.any(|edit| edit.within.is_none() || view.inside.is_some());
    if !session.is_between_frames() || !is_changed && view.inside.is_none() {
        return session.picture(options);
    }
    let mut portrait = session.portrait();
    if is_changed {
        let game = session.game();
        portrait = view.ram().clone();
        figures::draw_sprites(&mut game.runner(), &mut portrait, game.data());
        figures::add_hero(&mut portrait, game.data());
    }
    let mut ram = view.ram().clone();
    *ram.bytes_mut::<256>(OAM) = *portrait.bytes_mut(OAM);
    draw(session.game().data(), &ram, session.loaded_graphics(), options)
}
