//! Situations of the hero that random buttons alone would seldom bring about.

use super::Case;
use super::hero::corner_of;
use faxsprite_engine::blocks::{self, BLOCK};
use faxsprite_engine::data::tables::{CRUMBLING_BLOCKS, MATTOCK_BLOCKS};
use faxsprite_engine::data::world::property;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, gear};

/// The region and screen of the one stone that the game remembers.
const MASCON_STONE: (u8, u8) = (1, 0x28);

impl Case<'_> {
    pub(super) fn stage_situation(&mut self) {
        match self.dice.below(13) {
            0 | 1 => self.stand_at_door(),
            2 | 3 => self.stand_at_edge(),
            4 => self.stand_in_way_out(),
            5 => self.push_stone(),
            6 => self.stand_on_crumbling_floor(),
            7 => self.use_item(),
            8 => self.stand_at_ladder(),
            9 => {
                self.ram[MAGIC_POINTS] = self.dice.within(0..=40);
                self.hold(Buttons::UP | Buttons::B, 1);
            }
            10 => {
                // Timers run on every 64th frame.
                self.ram[FRAME_CLOCK] |= 0x3F;
                self.ram[SCREEN_EVENT] = self.dice.pick(&[0, 1, 2, 0x81, NONE]);
            }
            11 => self.fall_past_ledge(),
            _ => self.stand_somewhere(),
        }
    }

    /// Presses buttons anew, and holds them for some frames.
    fn hold(&mut self, buttons: Buttons, frames: u8) {
        self.ram[HELD] = 0;
        (self.held, self.hold_for) = (buttons, frames);
    }

    fn stand_still_at(&mut self, place: u8) {
        (self.ram[HERO_X], self.ram[HERO_Y]) = corner_of(place);
        self.ram[HERO_FLAGS] &= HERO_FACES_RIGHT.1;
        self.plant(place.wrapping_add(2 * BLOCK), property::SOLID);
    }

    fn stand_still(&mut self) -> u8 {
        let (x, y) = self.open_place();
        let place = blocks::place_at(x, y);
        self.stand_still_at(place);
        place
    }

    /// Puts a block with this property in the map, by giving the property to a rare kind of block.
    fn plant(&mut self, place: u8, property: u8) {
        self.plant_block(place, 0xF0 | property, property);
    }

    fn plant_block(&mut self, place: u8, block: u8, property: u8) {
        self.ram[BLOCKS.at(place)] = block;
        let (pair, shift) = (BLOCK_PROPERTIES.at(block / 2), block % 2 * 4);
        self.ram[pair] = self.ram[pair] & !(0x0F << shift) | property << shift;
    }

    fn stand_at_door(&mut self) {
        let doors = self.data.areas.get(usize::from(self.ram[AREA])).map(|area| &area.doors);
        let place = match doors {
            Some(doors) if !doors.is_empty() && !self.dice.one_in(8) => {
                let door = self.dice.pick(doors);
                self.ram[SCREEN] = door.screen;
                door.block
            }
            _ => self.dice.within(0..=0xBF),
        };
        self.stand_still_at(place);
        self.plant(place, property::DOOR);
        self.ram[HERO_X] = self.dice.near(self.ram[HERO_X], 9);
        self.ram[SELECTED_ITEM] = gear::FIRST_KEY + self.dice.within(0..=5);
        self.ram[SPECIAL_ITEMS] = self.dice.byte();
        if self.dice.one_in(3) {
            // A door in a building takes these from the last door outside.
            self.ram[REGION] = self.dice.within(0..=5);
            self.ram[DOOR_KIND] = self.dice.pick(&[0, 0x20, 0xFD, 0xFE, 0xFF]);
            self.ram[DOOR_LOCK] = self.dice.within(0..=9);
        }
        self.hold(Buttons::UP, 1);
    }

    fn stand_at_edge(&mut self) {
        self.stand_somewhere();
        let (coordinate, edge, towards) = self.dice.pick(&[
            (HERO_X, 2, Buttons::LEFT),
            (HERO_X, 0xEF, Buttons::RIGHT),
            (HERO_Y, 2, Buttons::UP | Buttons::A),
            (HERO_Y, 0xBF, Buttons::DOWN | Buttons::A),
            (HERO_Y, 0xB1, Buttons::DOWN),
        ]);
        self.ram[coordinate] = self.dice.near(edge, 2);
        if self.dice.one_in(2) {
            self.ram[HERO_X] = self.dice.near(self.ram[HERO_X], 8);
        } else {
            self.plant(blocks::place_at(self.ram[HERO_X], self.ram[HERO_Y]), property::LADDER);
        }
        self.hold(towards, 12);
    }

    fn stand_in_way_out(&mut self) {
        use property::{GATE, HIDDEN_GATE, LADDER_PASSAGE, PASSAGE};
        if let Some(area) = self.data.areas.get(usize::from(self.ram[AREA])) {
            let screens: Vec<u8> =
                area.passages.iter().chain(&area.gates).map(|way| way.screen).collect();
            if !screens.is_empty() {
                self.ram[SCREEN] = self.dice.pick(&screens);
            }
        }
        let place = self.stand_still();
        for place in [place, place + 1] {
            let way = self.dice.pick(&[PASSAGE, LADDER_PASSAGE, GATE, HIDDEN_GATE]);
            self.plant(place, way);
        }
    }

    fn push_stone(&mut self) {
        let place = self.stand_still();
        let (towards, step) = self.dice.pick(&[(Buttons::RIGHT, 1), (Buttons::LEFT, -1)]);
        self.plant(place.wrapping_add_signed(step), property::PUSHABLE);
        self.ram[QUESTS] = self.dice.byte() | self.dice.pick(&[7, 7, 7, 3]);
        self.ram.put(HAS_RING_OF_RUBY, !self.dice.one_in(8));
        self.ram[PUSH_TIMER] = self.dice.pick(&[0x3C, 0x5D]);
        if self.dice.one_in(2) {
            self.ram[REGION] = self.dice.near(MASCON_STONE.0, 1);
            self.ram[SCREEN] = self.dice.pick(&[MASCON_STONE.1, self.ram[SCREEN]]);
        }
        self.hold(towards, 8);
    }

    fn stand_on_crumbling_floor(&mut self) {
        let place = self.stand_still();
        let block = self.dice.pick(self.data.tables.bytes(CRUMBLING_BLOCKS));
        self.plant_block(place + 2 * BLOCK, block, property::CRUMBLING);
        self.ram[HERO_X] = self.dice.near(self.ram[HERO_X], 10);
        self.ram[FRAME_CLOCK] |= 7;
    }

    fn use_item(&mut self) {
        use gear::{HOUR_GLASS, MATTOCK, RED_POTION, WING_BOOTS};
        let place = self.stand_still();
        let item = self.dice.pick(&[MATTOCK, MATTOCK, HOUR_GLASS, WING_BOOTS, RED_POTION]);
        self.ram[SELECTED_ITEM] = item;
        if item == MATTOCK {
            let rock = self.data.tables.get(MATTOCK_BLOCKS, self.ram[AREA] << 2);
            self.ram[BLOCKS.at(place.wrapping_add(self.dice.pick(&[1, 0xFF])))] = rock;
        }
        self.hold(Buttons::DOWN | Buttons::B, 1);
    }

    /// The game feels for a ledge only far below the screen, in the map's last row.
    fn fall_past_ledge(&mut self) {
        let place = self.dice.within(0xD0..=0xDF);
        self.stand_still_at(place);
        self.ram[HERO_X] = self.dice.near(self.ram[HERO_X], 16);
        self.ram[HERO_Y] = self.dice.near(self.ram[HERO_Y], 2);
        self.ram[LEDGE_GRACE] = self.dice.within(5..=9);
        let towards = self.dice.pick(&[Buttons::LEFT, Buttons::RIGHT]);
        self.hold(towards, 1);
    }

    fn stand_at_ladder(&mut self) {
        let place = self.stand_still();
        for row in 0..self.dice.within(1..=4) {
            let kind =
                self.dice.pick(&[property::LADDER, property::LADDER, property::LADDER_PASSAGE]);
            self.plant(place + row * BLOCK, kind);
        }
        self.ram[HERO_X] = self.dice.near(self.ram[HERO_X], 9);
        let way = self.dice.pick(&[Buttons::UP, Buttons::DOWN]);
        self.hold(way, 20);
    }
}
