//! The hero as a map knows him.

use faxsprite_engine::Ram;
use faxsprite_engine::blocks::BLOCK;
use faxsprite_engine::ram::layout::*;
use faxsprite_play::ScreenId;

/// The hero's place and motion, to the pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pose {
    pub area: u8,
    pub screen: u8,
    pub x: u8,
    pub y: u8,
    flags: u8,
    jump_step: u8,
    /// In 1/16 pixel a frame.
    speed: u8,
    /// He hovers here with the wing boots.
    pub is_flying: bool,
    /// Which of the screen's openings he has made, counted from 1.
    pub(super) opened: u8,
}

impl Pose {
    pub fn at(area: u8, screen: u8, x: u8, y: u8) -> Pose {
        Pose { area, screen, x, y, flags: 0, jump_step: 0, speed: 0, is_flying: false, opened: 0 }
    }

    /// At rest, it leaves out his facing and speed.
    pub fn of(ram: &Ram) -> Pose {
        let place = Pose::at(ram[AREA], ram[SCREEN], ram[HERO_X], ram[HERO_Y]);
        let flags = ram[HERO_FLAGS] & HERO_HOLDS_LADDER.1;
        if !is_airborne(ram) {
            return Pose { flags, ..place };
        }
        let motion = HERO_JUMPING.1 | HERO_FALLING.1 | HERO_WALKING.1 | HERO_FACES_RIGHT.1;
        Pose {
            flags: flags | ram[HERO_FLAGS] & motion,
            jump_step: if ram.is(HERO_JUMPING) { ram[JUMP_STEP] } else { 0 },
            speed: if ram.is(HERO_WALKING) { (ram.word(HERO_SPEED) / 16) as u8 } else { 0 },
            ..place
        }
    }

    pub fn screen_id(self) -> ScreenId {
        ScreenId { area: self.area, number: self.screen }
    }

    pub fn moved(self, right: u8, down: u8) -> Pose {
        Pose { x: self.x.wrapping_add(right), y: self.y.wrapping_add(down), ..self }
    }

    /// A hero who hovers at another place of this screen.
    pub fn hovering(self, x: u8, y: u8) -> Pose {
        Pose { is_flying: true, opened: self.opened, ..Pose::at(self.area, self.screen, x, y) }
    }

    /// The points of the block grid around him, where a flight is mapped.
    pub fn corners(self) -> impl Iterator<Item = Pose> {
        let ends = |at: u8| [at & 0xF0, at.saturating_add(BLOCK - 1) & 0xF0];
        ends(self.x).into_iter().flat_map(move |x| ends(self.y).map(|y| self.hovering(x, y)))
    }

    /// At the nearest of those.
    pub fn on_grid(self) -> Pose {
        let [x, y] = [self.x, self.y].map(|at| at.saturating_add(BLOCK / 2) & 0xF0);
        Pose { x, y, ..self }
    }

    pub fn is_at_rest(self) -> bool {
        self.flags & (HERO_JUMPING.1 | HERO_FALLING.1) == 0
    }

    pub(super) fn write(self, ram: &mut Ram) {
        (ram[HERO_X], ram[HERO_Y]) = (self.x, self.y);
        (ram[HERO_FLAGS], ram[JUMP_STEP]) = (self.flags, self.jump_step);
        ram.set_word(HERO_SPEED, u16::from(self.speed) * 16);
    }
}

pub fn is_airborne(ram: &Ram) -> bool {
    ram.is(HERO_JUMPING) || ram.is(HERO_FALLING)
}

/// Whether the wing boots work, or will from the next frame on.
pub fn is_flying(ram: &Ram) -> bool {
    ram.is(HERO_FLYING) || ram[WING_BOOTS] < 0x80
}
