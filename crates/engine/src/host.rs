//! A sprite pass against a hero whom a host moves.

use crate::context::Context;
use crate::gear::SPELL_NAMES;
use crate::hero::{self, items};
use crate::hitbox::Rect;
use crate::ram::layout::*;
use crate::{Facing, GameData, Ram};

/// Where your own hero is and what he does, for one frame of `Session::step_sprites`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct OwnHero {
    /// The left side of his body, which sprites touch as they do the game's hero.
    pub x: u8,
    /// The top of his body.
    pub y: u8,
    /// The side that his shield is on, and the way that his blows push.
    pub facing: Facing,
    /// What his weapon hits on this frame. It does the damage of the weapon that he
    /// has, or else of the dagger. A sprite that is hit reels for 8 frames, and
    /// can then be hit again.
    pub strike: Option<Rect>,
    /// The x and y of a spell of his in flight: the one that he has, or else Deluge. It costs no
    /// magic, and hits until you take it away.
    pub spell: Option<(u8, u8)>,
}

impl OwnHero {
    /// A hero who does not attack.
    pub const fn new(x: u8, y: u8, facing: Facing) -> OwnHero {
        OwnHero { x, y, facing, strike: None, spell: None }
    }
}

/// The rest of a frame that [`OwnHero::enter`] began.
#[must_use = "the frame ends with `leave`"]
pub struct OpenFrame {
    unarmed: bool,
}

impl OwnHero {
    /// Takes the place of the hero's turn. A [`Span::SpritePass`](crate::Span::SpritePass) on any
    /// engine follows, and then [`OpenFrame::leave`].
    #[doc(hidden)]
    pub fn enter(&self, ram: &mut Ram, data: &GameData) -> OpenFrame {
        let unarmed = ram[WEAPON] == NONE;
        (ram[HERO_X], ram[HERO_Y]) = (self.x, self.y);
        ram[HERO_FLAGS] = 0;
        ram.put(HERO_FACES_RIGHT, self.facing == Facing::Right);
        if let Some(Rect { x, y, width, height }) = self.strike {
            ram.put(HERO_SWINGING, true);
            ram[SWING_PHASE] = 2;
            [ram[WEAPON_X], ram[WEAPON_Y]] = [x, y];
            [ram[WEAPON_WIDTH], ram[WEAPON_HEIGHT]] = [width, height];
            if unarmed {
                ram[WEAPON] = 0;
            }
        }
        ram[SPELL] = NONE;
        if let Some(place) = self.spell {
            let is_spell = usize::from(ram[SELECTED_SPELL]) < SPELL_NAMES.len();
            ram[SPELL] = if is_spell { ram[SELECTED_SPELL] } else { 0 };
            (ram[SPELL_X], ram[SPELL_Y]) = place;
            ram.put(SPELL_HEADS_RIGHT, self.facing == Facing::Right);
        }
        let silence = &mut ();
        let context = &mut Context::outside_frame(ram, data, silence);
        hero::wear_off_blow(context);
        hero::drawing::hold_shield(context, 0);
        OpenFrame { unarmed }
    }
}

impl OpenFrame {
    /// Removes the dagger and spell that `enter` lent, and runs the item timers without dialogues.
    pub fn leave(self, ram: &mut Ram, data: &GameData) {
        if self.unarmed && ram[WEAPON] == 0 {
            ram[WEAPON] = NONE;
        }
        ram[SPELL] = NONE;
        if ram[FRAME_CLOCK].is_multiple_of(items::FRAMES_A_TICK) {
            for timer in [HOUR_GLASS, WING_BOOTS, GLOVE, OINTMENT] {
                items::count_second(&mut Context::outside_frame(ram, data, &mut ()), timer);
            }
        }
    }
}
