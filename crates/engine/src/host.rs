//! A sprite pass against a hero whom a host moves.

use crate::gear::SPELL_NAMES;
use crate::hero::{self, items};
use crate::hitbox::Rect;
use crate::ram::layout::*;
use crate::stage::Stage;
use crate::{GameData, Ram};

/// Where a host's hero is, and what he does, for one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostHero {
    pub x: u8,
    pub y: u8,
    pub faces_right: bool,
    /// The box that his weapon hits. If he has no weapon, he strikes with the dagger.
    pub strike: Option<Rect>,
    /// His spell's position. If he has selected no spell, it is Deluge.
    pub spell: Option<(u8, u8)>,
}

/// The rest of a frame that [`HostHero::enter`] began.
#[must_use = "the frame ends with `leave`"]
pub struct Visit {
    unarmed: bool,
}

impl HostHero {
    /// Takes the place of the hero's turn. A [`Span::SpritePass`](crate::Span::SpritePass) on any
    /// engine follows, and then [`Visit::leave`].
    pub fn enter(&self, ram: &mut Ram, data: &GameData) -> Visit {
        let unarmed = ram[WEAPON] == NONE;
        (ram[HERO_X], ram[HERO_Y]) = (self.x, self.y);
        ram[HERO_FLAGS] = 0;
        ram.put(HERO_FACES_RIGHT, self.faces_right);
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
            ram.put(SPELL_HEADS_RIGHT, self.faces_right);
        }
        let silence = &mut ();
        let stage = &mut Stage::aside(ram, data, silence);
        hero::wear_off_blow(stage);
        hero::drawing::hold_shield(stage, 0);
        Visit { unarmed }
    }
}

impl Visit {
    /// Removes the dagger and spell that `enter` lent, and runs the item timers without dialogues.
    pub fn leave(self, ram: &mut Ram, data: &GameData) {
        if self.unarmed && ram[WEAPON] == 0 {
            ram[WEAPON] = NONE;
        }
        ram[SPELL] = NONE;
        if ram[FRAME_CLOCK].is_multiple_of(items::FRAMES_A_TICK) {
            for timer in [HOUR_GLASS, WING_BOOTS, GLOVE, OINTMENT] {
                items::count_second(&mut Stage::aside(ram, data, &mut ()), timer);
            }
        }
    }
}
