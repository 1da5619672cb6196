//! The picture of the present moment.

use super::player::{Player, View};
use faxsprite_engine::ram::layout::{ID, NONE, OAM};
use faxsprite_engine::{Ram, Slot, figures};
use faxsprite_picture::{Image, Options, STATUS_HEIGHT, WIDTH, draw, draw_over};

/// The first of the console's 64 hardware sprites is the status bar's.
pub const MOST_TILES: usize = 63;
/// The y of an entry of the hardware sprite list that is not in use.
const UNUSED: u8 = 0xF0;

/// The picture of what the player shows. Inside a frame, the sprites are those of the last one.
pub fn of_view(player: &Player, options: &Options<'_>) -> Image {
    let (view, session) = (player.view(), &player.view().session);
    // No frame has drawn what a change has moved.
    let mut made = player.recording().edits.iter().filter(|edit| edit.frame == session.frame());
    let is_changed = made.any(|edit| edit.within.is_none() || view.inside.is_some());
    if !session.is_between_frames() || !is_changed && view.inside.is_none() && session.frame() > 0 {
        return session.picture(options);
    }
    let (mut portrait, data) = (session.portrait(), session.game().data());
    if is_changed {
        portrait = view.ram().clone();
        figures::draw_sprites(&mut session.game().runner(), &mut portrait, data);
        figures::add_hero(&mut portrait, data);
    }
    let mut ram = view.ram().clone();
    *ram.bytes_mut::<256>(OAM) = *portrait.bytes_mut(OAM);
    let mut next = session.clone();
    let Some(console) =
        session.console().and_then(|_| next.step(session.held()).ok().and(next.console()))
    else {
        return draw(data, &ram, session.loaded_graphics(), options);
    };
    // The status bar is the game's own.
    let field = draw(data, &ram, session.loaded_graphics(), &Options::default());
    let mut pixels = console.pixels();
    pixels[WIDTH * STATUS_HEIGHT..].copy_from_slice(&field.pixels()[WIDTH * STATUS_HEIGHT..]);
    draw_over(pixels, data, &ram, options)
}

/// The top left corner of each tile that is drawn, in the game's coordinates.
pub fn tiles(ram: &Ram) -> impl Iterator<Item = (i16, i16)> {
    let entries = (1..64).map(|entry| [0, 3].map(|at| ram[OAM.at(entry * 4 + at)]));
    entries
        .filter(|&[y, _]| y < UNUSED)
        .map(|[y, x]| (x.into(), i16::from(y) + 1 - STATUS_HEIGHT as i16))
}

/// RAM in which one sprite is drawn alone.
pub fn alone(view: &View, slot: Slot) -> Ram {
    let (mut ram, game) = (view.ram().clone(), view.session.game());
    Slot::all().filter(|&other| other != slot).for_each(|other| ram[ID.of(other)] = NONE);
    figures::draw_sprites(&mut game.runner(), &mut ram, game.data());
    ram
}
