//! Draws the sprites and the hero if the last frame did not, so that any state has a full picture.

use crate::Game;
use faxsprite_engine::{Ram, figures};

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
        figures::draw_sprites(&mut game.runner(), &mut whole, game.data());
    }
    if drawn != Drawn::Everyone {
        figures::add_resting_hero(&mut whole, game.data());
    }
    whole
}
