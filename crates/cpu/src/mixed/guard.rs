//! Guards: tests of RAM which show that a part will take none of its rare branches.
//!
//! Most edits are to what happens seldom, such as a hit. While its guard holds, a part can run
//! natively in spite of them, if its *common path*, the code short of those branches, is unedited.

use super::seam::NO_BEHAVIOUR;
use crate::hooks::Hooks;
use crate::reach::Reach;
use faxsprite_engine::data::Tables;
use faxsprite_engine::isa::{Behaviour, END, Gate, Op};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, GameData, Ram, Slot, built_in, hitbox};
use faxsprite_rom::code::{Edits, is_table};

#[derive(Clone, Copy)]
pub(super) struct Guard {
    /// Asked at the part's entry.
    pub holds: fn(&Ram, &GameData, Slot) -> bool,
    /// The instructions that the part then does not reach.
    pub rare: &'static [u16],
    /// The [`hash`] of the common path in the USA game.
    pub retail: u32,
}

pub(super) const TURN: Guard = Guard {
    holds: |ram, _, _| !ram.is(HERO_KNOCKED_BACK) && !tries_door(ram),
    rare: &[0xE153, 0xE288, 0xE52C],
    retail: 0xC51A_868D,
};
pub(super) const WALK: Guard = Guard {
    holds: |ram, _, _| !ram.is(HERO_KNOCKED_BACK),
    rare: &[0xE153, 0xE288],
    retail: 0xCA27_0CF7,
};
pub(super) const DOOR: Guard =
    Guard { holds: |ram, _, _| !tries_door(ram), rare: &[0xE52C], retail: 0xA038_4304 };
pub(super) const ITEM: Guard = Guard {
    holds: |ram, _, _| {
        !(Buttons(ram[PRESSED]).any(Buttons::B) && Buttons(ram[HELD]).any(Buttons::DOWN))
    },
    rare: &[0xC48B],
    retail: 0xCC98_4E2B,
};
/// The timers count once in 64 frames.
pub(super) const TIMERS: Guard = Guard {
    holds: |ram, _, _| !ram[FRAME_CLOCK].is_multiple_of(64),
    rare: &[0xC5AE, 0xC5F6, 0xC8A6, 0xC8BF],
    retail: 0x4E22_74D2,
};
pub(super) const WEAPON_TEST: Guard = Guard {
    holds: |ram, data, slot| {
        hitbox::weapon(ram).is_none_or(|weapon| !weapon.meets(hitbox::target(ram, data, slot)))
    },
    rare: &[0x883A],
    retail: 0xCB4D_4702,
};
pub(super) const SPELL_TEST: Guard = Guard {
    holds: |ram, data, _| hitbox::spell(ram, data).is_none(),
    rare: &[0x8AE3],
    retail: 0x0C64_A5E9,
};
pub(super) const SHIELD_TEST: Guard = Guard {
    holds: |ram, data, slot| {
        hitbox::shield(ram, data).is_none_or(|shield| !shield.meets(hitbox::body(ram, data, slot)))
    },
    rare: &[0x87CB],
    retail: 0x0C48_C9C8,
};
pub(super) const TOUCH: Guard = Guard {
    holds: |ram, data, slot| !hitbox::hero(ram, data).meets(hitbox::body(ram, data, slot)),
    rare: &[0x8943],
    retail: 0x9550_19FA,
};

impl Guard {
    /// The code that the part at `entry` can reach while the guard holds.
    pub fn common_path(&self, code: &Tables, hooks: &Hooks, entry: u16) -> Reach {
        Reach::from(code, hooks, entry, |address| self.rare.contains(&address))
    }

    /// Whether that path is the USA game's. `code` has the USA game's tunables.
    pub fn is_retail(&self, path: &Reach, code: &Tables, edits: &Edits) -> bool {
        // A path holds only the first byte of a list of constants, so the routine's hash decides.
        let mut constants = path.reading_code.iter().map(|at| code.word_at(at.wrapping_add(1)));
        hash(path, code) == self.retail
            && !constants.any(|address| edits.touch(address..address.saturating_add(1)))
    }
}

/// FNV-1a of a path's addresses and bytes, without the tables.
pub(super) fn hash(path: &Reach, code: &Tables) -> u32 {
    let addresses = path.bytes.iter().filter(|&address| !is_table(address));
    let bytes = addresses.flat_map(|at| [at as u8, (at >> 8) as u8, code.at(at)]);
    bytes.fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

#[inline]
pub(super) fn tries_door(ram: &Ram) -> bool {
    Buttons(ram[PRESSED]).any(Buttons::UP)
}

/// The guard of the script interpreter: the routine of the behaviour that it is about to run,
/// unless an opcode may start another first.
#[inline]
pub(super) fn next_behaviour(ram: &Ram, data: &GameData, slot: Slot) -> Option<u16> {
    const TEST_DISTANCE: u8 = 0x03;
    let cursor = u16::from_le_bytes([SCRIPT_LOW, SCRIPT_HIGH].map(|column| ram[column.of(slot)]));
    let op = Op::decode(data.tables.at(cursor))?;
    let waits = op.gate == Gate::AfterBehaviour || matches!(op.byte, END | TEST_DISTANCE);
    // With our opcodes, a reaction can send the script elsewhere on any frame.
    let goes_on = waits && !ram.is(FINISHED.of(slot)) && built_in::ops(&data.tables).is_empty();
    goes_on
        .then(|| Behaviour::decode(ram[BEHAVIOUR.of(slot)]).map_or(NO_BEHAVIOUR, |it| it.routine))
}
