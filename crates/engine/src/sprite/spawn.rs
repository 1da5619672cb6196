//! Sprites that make other sprites: shots, minions and drops.

use super::Actor;
use crate::data::sprite_ids::{BREAD, COIN};
use crate::data::tables::{DROP_VALUES, DROPS, SIZES};
use crate::ram::layout::*;
use crate::screen::{free_slot, start_script, wake};
use crate::tuning::operand::Operand;
use crate::{Event, Slot, sound};

/// Entries of `DROP_VALUES` from this one on are bread.
const FIRST_BREAD: u8 = 48;

impl Actor<'_> {
    /// Puts a new sprite, facing left, in the highest free slot. It keeps the health, stun and
    /// timers of the last one there.
    ///
    /// Original: bank 14, `$A236` and `$A202`.
    pub fn spawn(&mut self, id: u8, x: u8, y: u8, first_tile: u8) -> Option<Slot> {
        // QUIRK(ninth_sprite_is_dropped)
        let slot = free_slot(self.ram)?;
        for (column, value) in [(ID, id), (X, x), (Y, y), (FIRST_TILE, first_tile), (FLAGS, 0)] {
            self[column.of(slot)] = value;
        }
        let data = self.data;
        wake(self.ram, data, slot);
        self.announce(slot);
        Some(slot)
    }

    /// Spawns a sprite that faces the same way, at an offset from this one.
    pub fn shoot(&mut self, id: Operand, x_offset: u8, y_offset: u8, first_tile: Operand) {
        let right = self.is(FACES_RIGHT);
        let (x, y) = (self[X].wrapping_add(x_offset), self[Y].wrapping_add(y_offset));
        if let Some(slot) = self.spawn(self[id], x, y, self[first_tile]) {
            self.put(FACES_RIGHT.of(slot), right);
        }
    }

    /// Whether a slot is free and fewer than `most` (at least 1) sprites have this id.
    pub fn has_room_for(&self, id: Operand, most: Operand) -> bool {
        free_slot(self.ram).is_some() && self.count(self[id]) < self[most].max(1).into()
    }

    /// Leaves the coin or bread of the dead sprite whose id is in `MEMO`.
    ///
    /// Original: bank 14, `$AC21`.
    pub fn leave_drop(&mut self) {
        let Some(slot) = free_slot(self.ram) else { return };
        let drop = self.look_up(DROPS, self[MEMO]);
        if u16::from(drop) >= DROP_VALUES.len {
            return;
        }
        if drop < FIRST_BREAD {
            self.play(sound::COIN_DROPS);
        }
        // QUIRK(drop_inherits_flags): the slot's last sprite may leave it hidden or weightless.
        self[ID.of(slot)] = if drop < FIRST_BREAD { COIN } else { BREAD };
        self[VALUE.of(slot)] = self.look_up(DROP_VALUES, drop);
        self[X.of(slot)] = self[X];
        self[Y.of(slot)] = self[Y];
        self[STUN.of(slot)] = 0;
        self[SIZE.of(slot)] = self.look_up(SIZES, COIN);
        let data = self.data;
        start_script(self.ram, data, slot);
        self.announce(slot);
    }

    fn announce(&mut self, slot: Slot) {
        let event = Event::Spawn { slot, id: self[ID.of(slot)], parent: self.slot };
        self.emit(event);
    }
}
