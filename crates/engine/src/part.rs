//! Single routines of a frame, for an engine that runs a hack's own code between them.

use crate::context::Context;
use crate::oam::{self, Cover, DrawTarget};
use crate::{Fault, GameData, Ram, Side, Sink, hero, sprite};

/// One subroutine of the original. It always draws, reports no steps, and takes no door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    ResetList,
    Hero(HeroPart),
    SpritePass,
    /// For the sprite in `CURRENT_SLOT`.
    Sprite(SpritePart),
    Frame(Drawing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeroPart {
    /// All parts from `Swing` to `Passage`.
    Turn,
    Swing,
    Vertical,
    Walk,
    /// Over an edge, to the neighbouring screen on that side.
    Cross(Side),
    Recover,
    Door,
    Floor,
    Stone,
    Passage,
    DrawShield,
    DrawBody,
    DrawWeapon,
    Spell,
    Item,
    Timers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpritePart {
    Pushed,
    /// `Opcodes` and then `Behaviour`, unless the sprite is frozen.
    Script,
    /// This and `Behaviour` load the script cursor from `SCRIPT_CURSOR`, and store it back.
    Opcodes,
    Behaviour(u8),
    MeetWeapon,
    MeetSpell,
    MeetShield,
    MeetHero,
    Draw,
}

/// A frame of graphics, to add to the hardware sprite list as `FLIP` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub is_heros: bool,
    pub frame: u8,
    pub x: u8,
    pub y: u8,
    pub first_tile: u8,
    /// Bit 0 puts its even columns behind the background, and bit 1 its odd ones.
    pub cover: u8,
}

impl Part {
    pub fn run(self, data: &GameData, ram: &mut Ram, sink: &mut dyn Sink) -> Result<(), Fault> {
        let context = &mut Context::outside_frame(ram, data, sink);
        let result = match self {
            Part::SpritePass => return sprite::pass(context),
            Part::Sprite(part) => return sprite::run_part(context, part),
            Part::ResetList => {
                oam::reset(context.ram);
                Ok(())
            }
            Part::Hero(part) => hero::run_part(context, part),
            Part::Frame(Drawing { is_heros, frame, x, y, first_tile, cover }) => {
                let frames = if is_heros { &data.hero_frames } else { &data.sprite_frames };
                frames.prepared(frame).map(|prepared| {
                    oam::settle_flip(context.ram);
                    oam::draw(
                        context.ram,
                        prepared,
                        DrawTarget { x, y, first_tile, cover: Cover(cover & 3) },
                    );
                })
            }
        };
        result.map_err(|cause| Fault { slot: None, address: 0, cause })
    }
}
