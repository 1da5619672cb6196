//! Random play that the real game could come to: an equipped hero who goes for the sprites.

use fastrand::Rng;
use faxsprite_engine::data::Placement;
use faxsprite_engine::gear::{BEST, FULL_BAR, ITEM_NAMES};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, GameData, Ram, Slot, screen};

pub struct Fight<'a> {
    data: &'a GameData,
    kinds: &'a [u8],
    /// How many of the eight slots are filled, on average.
    crowd: u8,
    pub ram: Ram,
    held: Buttons,
}

impl<'a> Fight<'a> {
    /// On a random screen, with sprites of these kinds.
    pub fn new(data: &'a GameData, kinds: &'a [u8], crowd: u8, random: &mut Rng) -> Fight<'a> {
        let mut ram = screen::new_game();
        for (gear, last) in
            [(WEAPON, BEST), (ARMOUR, BEST), (SHIELD, BEST), (SELECTED_SPELL, 4), (TITLE, 15)]
        {
            ram[gear] = random.u8(..=last);
        }
        ram[SELECTED_WEAPON] = ram[WEAPON];
        ram[SPECIAL_ITEMS] = random.u8(..);
        let area = random.usize(..data.areas.len());
        let number = random.usize(..data.areas[area].screens.len());
        screen::load(&mut ram, data, area as u8, number as u8).unwrap();
        (ram[HERO_X], ram[HERO_Y]) = (random.u8(..15) * 16, random.u8(..11) * 16);
        let mut fight = Fight { data, kinds, crowd, ram, held: Buttons::NONE };
        fight.add_sprites(random);
        fight
    }

    fn add_sprites(&mut self, random: &mut Rng) {
        for slot in Slot::all() {
            if random.u8(..8) < self.crowd {
                let id = *random.choice(self.kinds).unwrap();
                let sprite = Placement { id, x: random.u8(..240), y: random.u8(..176), value: 0 };
                screen::place_in(&mut self.ram, self.data, slot, sprite);
            }
        }
    }

    /// Does what comes before the next frame.
    pub fn prepare(&mut self, random: &mut Rng) {
        if screen::follow_edge(&mut self.ram, self.data) || random.u8(..100) == 0 {
            self.add_sprites(random);
        }
        let (ram, slot) = (&mut self.ram, Slot::new(random.u8(..8)).unwrap());
        (ram[HERO_HEALTH], ram[MAGIC_POINTS], ram[HERO_DEAD]) = (FULL_BAR, FULL_BAR, 0);
        match random.u8(..64) {
            0..8 => self.held = Buttons(random.u8(..)),
            8..20 => self.held = Buttons(self.held.0 ^ Buttons::B.0),
            20..24 if ram[ID.of(slot)] != NONE => {
                let beside = ram[X.of(slot)].saturating_add_signed(random.i8(-28..28));
                (ram[HERO_X], ram[HERO_Y]) =
                    (beside.min(240), ram[Y.of(slot)].saturating_sub(8).min(176));
            }
            // More blows than land by themselves, for the reactions.
            24..28 => ram[HEALTH.of(slot)] = ram[HEALTH.of(slot)].saturating_sub(random.u8(..8)),
            28 => ram[HERO_X] = if random.bool() { 0 } else { 240 },
            29 => ram[SELECTED_ITEM] = random.choice(ITEM_NAMES).unwrap().1,
            _ => {}
        }
        screen::next_frame(ram, self.held);
    }
}
