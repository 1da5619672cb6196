//! A seeded player who runs about and fights.

use fastrand::Rng;
use faxsprite_engine::data::Screen;
use faxsprite_engine::data::world::property;
use faxsprite_engine::gear::{BEST, FULL_BAR, ITEM_NAMES};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Ram};

pub struct Player {
    pub random: Rng,
    direction: Buttons,
}

impl Player {
    pub fn new(seed: u64) -> Player {
        Player { random: Rng::with_seed(seed), direction: Buttons::NONE }
    }

    /// The next frame's buttons. Start and Select, which open menus, are never among them.
    pub fn buttons(&mut self) -> Buttons {
        use Buttons as B;

        if self.random.u8(..24) == 0 {
            let ways =
                [B::LEFT, B::RIGHT, B::LEFT, B::RIGHT, B::UP, B::DOWN, B::UP | B::LEFT, B::NONE];
            self.direction = self.random.choice(ways).unwrap();
        }
        let action = match self.random.u8(..40) {
            0 | 1 => B::A,
            2 | 3 => B::B,
            4 => B::UP | B::B,
            _ => B::NONE,
        };
        self.direction | action
    }

    pub fn equip(&mut self, ram: &mut Ram) {
        let random = &mut self.random;
        ram[SELECTED_WEAPON] = random.u8(..=BEST);
        ram[ARMOUR] = random.u8(..=BEST);
        ram[SHIELD] = random.choice([0, 1, 2, BEST, NONE]).unwrap();
        ram[SELECTED_SPELL] = random.u8(..5);
        ram[SELECTED_ITEM] = random.choice(ITEM_NAMES).unwrap().1;
        ram[SPECIAL_ITEMS] = random.u8(..);
        ram[TITLE] = random.u8(..16);
        ram[HERO_HEALTH] = random.u8(1..=FULL_BAR);
        ram[MAGIC_POINTS] = FULL_BAR;
        for timer in [OINTMENT, GLOVE, WING_BOOTS, HOUR_GLASS] {
            ram[timer] = if random.u8(..8) == 0 { random.u8(..3) } else { NONE };
        }
    }

    /// A place with room for the hero and a floor under him, if the screen has one.
    pub fn footing(&mut self, screen: &Screen, properties: &[u8; 256]) -> (u8, u8) {
        let is = |place: u8, wanted| {
            properties[usize::from(screen.blocks[usize::from(place)])] == wanted
        };
        let fits = |&place: &u8| {
            is(place, property::AIR)
                && is(place + 16, property::AIR)
                && is(place + 32, property::SOLID)
        };
        let places: Vec<_> = (0..0xB0).filter(fits).collect();
        let place = self.random.choice(places).unwrap_or(0x77);
        (place << 4, place & 0xF0)
    }
}
