//! Draws those whom the last frame left out, so that every state makes a whole picture.

use crate::Game;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Engine, Mode, Ram, oam, screen};

/// From this y on, an entry of the hardware sprite list is unused.
const OFF_SCREEN: u8 = 0xF0;

/// Who is in the hardware sprite list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Drawn {
    Nobody,
    Sprites,
    Everyone,
}

pub(crate) fn complete(game: &Game, ram: &Ram, drawn: Drawn) -> Ram {
    let mut whole = ram.clone();
    if drawn == Drawn::Nobody {
        let mut paused = ram.clone();
        paused[PAUSED] = 1;
        *whole.bytes_mut(OAM) = drawing(game, Mode::SPRITE_PASS, &mut paused);
    }
    if drawn != Drawn::Everyone {
        let (list, _) = whole.bytes_mut::<256>(OAM).as_chunks_mut::<4>();
        let unused = list.iter_mut().filter(|entry| entry[0] >= OFF_SCREEN);
        unused.zip(hero_entries(game, ram)).for_each(|(entry, his)| *entry = his);
    }
    whole
}

/// The hero at rest. Only a whole frame draws him, so whatever that moved him by is taken back.
fn hero_entries(game: &Game, ram: &Ram) -> Vec<[u8; 4]> {
    let mut alone = ram.clone();
    screen::clear_sprites(&mut alone);
    screen::hold(&mut alone, Buttons::NONE);
    alone[HERO_FLAGS] &= HERO_FACES_RIGHT.1;
    alone[HERO_STATUS] = 0;
    alone[INVULNERABLE] = 0;
    alone[SPELL] = NONE;
    let list = drawing(game, Mode::WHOLE_FRAME, &mut alone);
    let [across, down] = [HERO_X, HERO_Y].map(|byte| alone[byte].wrapping_sub(ram[byte]));
    let used = list.as_chunks::<4>().0.iter().skip(1).filter(|entry| entry[0] < OFF_SCREEN);
    used.map(|&[y, tile, attributes, x]| {
        [y.wrapping_sub(down), tile, attributes, x.wrapping_sub(across)]
    })
    .collect()
}

fn drawing(game: &Game, mode: Mode, ram: &mut Ram) -> [u8; 256] {
    oam::reset(ram);
    // What was drawn before a fault is the best picture there is.
    _ = game.runner().run(mode, game.data(), ram, &mut ());
    *ram.bytes_mut(OAM)
}
