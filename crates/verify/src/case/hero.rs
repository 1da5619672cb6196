//! The hero's gear and buttons, and his meetings with sprites.

use super::Case;
use faxsprite_engine::blocks::{self, BLOCK};
use faxsprite_engine::data::tables::TITLE_EXPERIENCE;
use faxsprite_engine::gear::{BEST, FULL_BAR, ITEM_NAMES};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Span, screen};

impl Case<'_> {
    /// Gives the hero random gear, items, timers and riches.
    pub(super) fn equip(&mut self) {
        let Case { ram, dice, data, .. } = self;
        for (byte, last) in [(WEAPON, BEST), (SHIELD, BEST), (SELECTED_SPELL, 5)] {
            ram[byte] = if dice.one_in(6) { NONE } else { dice.within(0..=last) };
        }
        ram[ARMOUR] = if dice.one_in(30) { BEST + 1 } else { dice.within(0..=BEST) };
        screen::dress_hero(ram);
        ram[SELECTED_ITEM] =
            if dice.one_in(4) { dice.within(0..=18) } else { dice.pick(&ITEM_NAMES).1 };
        for (list, count) in
            [(WEAPONS, WEAPON_COUNT), (ARMOURS, ARMOUR_COUNT), (SHIELDS, SHIELD_COUNT)]
        {
            ram[count] = dice.within(0..=4);
            ram.bytes_mut::<4>(list).fill_with(|| dice.within(0..=BEST + 2));
        }
        ram[ITEM_COUNT] = dice.within(0..=9);
        for timer in [OINTMENT, GLOVE, WING_BOOTS, HOUR_GLASS] {
            ram[timer] = if dice.one_in(7) { dice.within(0..=2) } else { NONE };
        }
        ram.put(HERO_FLYING, ram[WING_BOOTS] != NONE);
        ram[SPECIAL_ITEMS] = dice.byte();
        ram[QUESTS] = dice.byte();
        ram[TITLE] = dice.within(0..=15);
        ram[TITLE_EARNED] = dice.within(0..=15);
        let next_title = data.tables.word(TITLE_EXPERIENCE, ram[TITLE_EARNED]);
        let goal = dice.pick(&[next_title, next_title, u16::MAX, 300]);
        ram.set_word(EXPERIENCE, goal.wrapping_sub(dice.within(0..=120).into()));
        ram.bytes_mut::<3>(GOLD).fill_with(|| if dice.one_in(2) { 0xFF } else { dice.byte() });
        for bar in [HERO_HEALTH, MAGIC_POINTS] {
            let most = dice.pick(&[8, FULL_BAR, FULL_BAR, FULL_BAR + 8]);
            ram[bar] = most - dice.within(0..=most) / dice.within(1..=8);
        }
        ram[HERO_HEALTH_FRACTION] = dice.byte();
        // States that the game is in only for a moment, or only outside the main loop.
        ram[PAUSED] = dice.one_in(60).into();
        ram[PORTRAIT] = if dice.one_in(60) { dice.within(0..=0x80) } else { NONE };
        ram[SCROLL_X] = if dice.one_in(12) { dice.byte() } else { 0 };
        ram[SCREEN_STATE] = if dice.one_in(12) { dice.within(0..=6) } else { 0 };
        ram[BAR_WIDTH] = if dice.one_in(12) { dice.within(1..=10) } else { FULL_BAR / 8 };
    }

    /// The corner of a block that is open, and has an open block below it, if there is one.
    pub(super) fn open_place(&mut self) -> (u8, u8) {
        let is_open = |case: &Self, place| !blocks::is_solid(&case.ram, &case.data.tables, place);
        let mut place = 0;
        for _ in 0..12 {
            place = self.dice.within(0..=0xBF);
            if is_open(self, place) && is_open(self, place + BLOCK) {
                break;
            }
        }
        corner_of(place)
    }

    pub(super) fn stand_somewhere(&mut self) {
        (self.ram[HERO_X], self.ram[HERO_Y]) = self.open_place();
    }

    /// Moves the hero about, as a host would that only runs sprite passes.
    pub(super) fn drift(&mut self) {
        let Case { ram, dice, .. } = self;
        ram[HERO_X] = dice.near(ram[HERO_X], 2);
        ram[INVULNERABLE] = ram[INVULNERABLE].saturating_sub(4);
        ram[SWING_PHASE] = 0;
        ram[SPELL] = NONE;
        if dice.one_in(20) {
            ram[HERO_FLAGS] = dice.byte();
            ram[HERO_STATUS] = dice.byte();
        }
        if dice.one_in(80) {
            self.stand_somewhere();
        }
    }

    /// Holds some buttons for a while, with taps of the others in between.
    pub(super) fn press_buttons(&mut self) {
        use Buttons as B;
        if self.hold_for == 0 {
            let across = self.dice.pick(&[B::NONE, B::LEFT, B::RIGHT]);
            let along = self.dice.pick(&[B::NONE, B::NONE, B::UP, B::DOWN]);
            let flying = self.dice.pick(&[B::NONE, B::NONE, B::A]);
            let any = Buttons(self.dice.byte());
            self.held = if self.dice.one_in(8) { any } else { across | along | flying };
            let longest = self.dice.pick(&[4, 30, 120]);
            self.hold_for = self.dice.within(1..=longest);
        }
        self.hold_for -= 1;
        let tap = match self.dice.below(40) {
            0 => B::A,
            1 => B::B,
            2 => B::UP,
            3 => B::UP | B::B,
            _ => B::NONE,
        };
        screen::next_frame(&mut self.ram, self.held | tap);
    }

    /// Brings the hero, his weapon, his shield or a spell close to a sprite.
    pub(super) fn meet_sprite(&mut self) {
        let Some(slot) = self.some_sprite() else { return };
        let Case { ram, dice, mode, .. } = self;
        let spread = dice.pick(&[6, 20, 36, 70]);
        let (x, y) = (dice.near(ram[X.of(slot)], spread), dice.near(ram[Y.of(slot)], spread));
        let way = dice.below(5);
        if mode.span == Span::WholeFrame && way != 0 {
            (ram[HERO_X], ram[HERO_Y]) = (x, y);
        }
        match way {
            0 => {
                (ram[SPELL_X], ram[SPELL_Y]) = (x, y);
                ram[SPELL] = if dice.one_in(6) { dice.within(5..=12) } else { dice.within(0..=4) };
                if dice.one_in(8) {
                    // About to leave at the top.
                    ram[SPELL_Y] = dice.near(0xF4, 20);
                }
                ram[SPELL_FLAGS] = dice.byte() & 0xC0;
                ram[SPELL_TIMER] = dice.telling_byte();
                ram[SPELL_PHASE] = dice.within(0..=1);
            }
            1 => {
                (ram[WEAPON_X], ram[WEAPON_Y]) = (x, y);
                (ram[WEAPON_WIDTH], ram[WEAPON_HEIGHT]) = (dice.within(4..=16), dice.within(4..=8));
                ram.put(HERO_SWINGING, true);
                ram[SWING_PHASE] = dice.pick(&[0, 1, 1, 2, 2, 3]);
            }
            2 => (ram[SHIELD_X], ram[SHIELD_Y]) = (x, y),
            _ => {
                (ram[HERO_X], ram[HERO_Y]) = (x, y);
                ram[INVULNERABLE] = dice.pick(&[0, 0, 0, 1, 9]);
                ram[PRESSED] = dice.pick(&[Buttons::UP.0, ram[PRESSED]]);
            }
        }
    }
}

/// The top left pixel of a place in the block map.
pub(super) fn corner_of(place: u8) -> (u8, u8) {
    (place << 4, place & 0xF0)
}
