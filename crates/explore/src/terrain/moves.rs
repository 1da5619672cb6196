//! The moves that a map is made of.

use faxsprite_engine::data::Tables;
use faxsprite_engine::gear::{self, Thing};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Gait, Ram};

/// The step of a jump from which reaching for a ladder gains the most height.
const NEAR_APEX: u8 = 12;

/// One thing that the hero can do from a pose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Walks or climbs in a direction.
    Go(Buttons),
    /// Jumps at full speed in a direction, or straight up.
    Jump { towards: Buttons, grabs_ladder: bool },
    /// Lets a jump or fall run its course.
    Land { grabs_ladder: bool },
    /// As `Go`, at full speed: off a ledge, he falls further.
    Run(Buttons),
    /// As `Jump`, with no run-up.
    Hop { towards: Buttons, grabs_ladder: bool },
    /// Flies to the next point of the block grid.
    Fly(Buttons),
    /// Opens a door with this key.
    Unlock(Thing),
    /// Breaks the rock on this side with the mattock.
    Dig(Buttons),
    /// Pushes the stone on this side.
    Push(Buttons),
}

impl Move {
    /// What it needs.
    pub fn thing(self) -> Option<Thing> {
        match self {
            Move::Fly(_) => Some(Thing::WING_BOOTS),
            Move::Unlock(key) => Some(key),
            Move::Dig(_) => Some(Thing::MATTOCK),
            Move::Push(_) => Thing::named("ring-of-ruby"),
            _ => None,
        }
    }

    /// Whether it starts at full speed.
    pub fn needs_run_up(self) -> bool {
        matches!(self, Move::Run(_) | Move::Jump { towards: Buttons::LEFT | Buttons::RIGHT, .. })
    }

    /// The usual ones from rest.
    pub fn all() -> impl Iterator<Item = Move> {
        let steps = [Buttons::LEFT, Buttons::RIGHT, Buttons::UP, Buttons::DOWN].map(Move::Go);
        let jumps = [Buttons::LEFT, Buttons::RIGHT, Buttons::NONE]
            .map(|towards| [false, true].map(|grabs_ladder| Move::Jump { towards, grabs_ladder }));
        steps.into_iter().chain(jumps.into_iter().flatten())
    }

    pub(super) fn buttons(self, frame: u16, ram: &Ram) -> Buttons {
        let is_high = !ram.is(HERO_JUMPING) || ram[JUMP_STEP] >= NEAR_APEX;
        match self {
            Move::Go(direction) | Move::Run(direction) | Move::Push(direction) => direction,
            Move::Fly(Buttons::DOWN) => Buttons::DOWN | Buttons::A,
            Move::Fly(direction) => direction | Buttons::UP | Buttons::A,
            Move::Unlock(_) => Buttons::UP,
            Move::Dig(_) => Buttons::DOWN | Buttons::B,
            Move::Jump { towards, .. } | Move::Hop { towards, .. } if frame == 1 => {
                towards | Buttons::A
            }
            Move::Jump { grabs_ladder: true, .. }
            | Move::Hop { grabs_ladder: true, .. }
            | Move::Land { grabs_ladder: true }
                if is_high =>
            {
                Buttons::UP
            }
            _ => Buttons::NONE,
        }
    }

    /// Gives him the speed, the facing and the item that it takes for granted.
    pub(super) fn get_ready(self, tables: &Tables, ram: &mut Ram) {
        match self {
            Move::Jump { towards, .. } | Move::Run(towards) => {
                ram.put(HERO_WALKING, towards != Buttons::NONE);
                ram.put(HERO_FACES_RIGHT, towards == Buttons::RIGHT);
                ram.set_word(HERO_SPEED, Gait::of(tables, ram[TITLE]).top_speed);
            }
            Move::Hop { towards, .. } => {
                ram.put(HERO_WALKING, true);
                ram.put(HERO_FACES_RIGHT, towards == Buttons::RIGHT);
                ram.set_word(HERO_SPEED, Gait::of(tables, ram[TITLE]).starting_speed);
            }
            Move::Fly(_) => {
                (ram[WING_BOOTS], ram[HELD]) = (i8::MAX as u8, self.buttons(1, ram).0);
                ram.put(HERO_FLYING, true);
            }
            Move::Unlock(key) => ram[SELECTED_ITEM] = key.number(),
            Move::Dig(side) => {
                ram[SELECTED_ITEM] = gear::MATTOCK;
                ram.put(HERO_FACES_RIGHT, side == Buttons::RIGHT);
            }
            Move::Go(_) | Move::Land { .. } | Move::Push(_) => {}
        }
    }
}
