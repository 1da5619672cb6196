//! Pictures of a session.

use super::player::Player;
use faxsprite_engine::figures;
use faxsprite_engine::ram::layout::OAM;
use faxsprite_picture::{Image, Options, draw, draw_over};
use faxsprite_play::{Edit, Session};

/// The picture of what the player shows. Inside a frame, the sprites are those of the last one.
pub fn of_view(player: &Player, options: &Options<'_>) -> Image {
    let (view, session) = (player.view(), &player.view().session);
    let mut portrait = session.portrait();
    // No frame has drawn what a change has moved.
    let edits = &player.recording().edits;
    let is_now = |edit: &Edit| edit.frame == session.frame();
    let mut made = edits.iter().filter(|edit| is_now(edit));
    let is_changed = made.any(|edit| edit.within.is_none() || view.inside.is_some());
    // The console has drawn nothing at frame 0, nor can it draw without moving on.
    let is_undrawn = session.frame() == 0 || is_changed;
    if session.console().is_some() && !(is_undrawn && session.is_between_frames()) {
        return of_session(session, options);
    }
    if is_changed || session.console().is_some() {
        let game = session.game();
        portrait = view.ram().clone();
        figures::draw_sprites(&mut game.runner(), &mut portrait, game.data());
        figures::add_hero(&mut portrait, game.data());
    }
    let mut ram = view.ram().clone();
    *ram.bytes_mut::<256>(OAM) = *portrait.bytes_mut(OAM);
    draw(session.game().data(), &ram, session.loaded_graphics(), options)
}

/// Whether RAM says what is in view. On the console's title screen and in its menus, it does not.
pub fn shows_sprites(session: &Session) -> bool {
    session.console().is_none_or(|console| console.ran_main_loop() || console.is_between_frames())
}

pub(super) fn of_session(session: &Session, options: &Options<'_>) -> Image {
    let (data, ram) = (session.game().data(), session.portrait());
    let plain = Options { scale: options.scale, ..Options::default() };
    match session.console() {
        Some(console) if shows_sprites(session) => draw_over(console.pixels(), data, &ram, options),
        Some(console) => draw_over(console.pixels(), data, &ram, &plain),
        None => draw(data, &ram, session.loaded_graphics(), options),
    }
}
