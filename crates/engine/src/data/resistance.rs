//! How much of a spell's damage a kind resists, as its byte of `RESISTANCES` says.

use super::Tables;
use super::tables::RESISTANCES;
use crate::ram::layout::NONE;
use core::ops::Range;

/// In the test of a spell against a sprite, and what Randumizer's spell immunities put there.
const RANDUMIZERS_JUMP: (u16, [u8; 3]) = (0x8AFF, [0x4C, 0xD2, 0x81]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resistance {
    None,
    Half,
    Immune,
}

impl Resistance {
    pub const ALL: [Resistance; 3] = [Resistance::None, Resistance::Half, Resistance::Immune];

    /// Whether the byte names the one spell that a kind is immune to, as in most of Randumizer's
    /// seeds. In the game it has two bits for each spell but Deluge.
    pub fn is_one_immunity(tables: &Tables) -> bool {
        let (address, jump) = RANDUMIZERS_JUMP;
        (address..).zip(jump).all(|(at, byte)| tables.at(at) == byte)
    }

    /// The spells that can be resisted.
    pub fn spells(tables: &Tables) -> Range<u8> {
        u8::from(!Resistance::is_one_immunity(tables))..5
    }

    pub fn of(tables: &Tables, id: u8, spell: u8) -> Resistance {
        Resistance::in_byte(tables.get(RESISTANCES, id), spell, Resistance::is_one_immunity(tables))
    }

    pub fn in_byte(byte: u8, spell: u8, is_one_immunity: bool) -> Resistance {
        match spell {
            _ if is_one_immunity && byte == spell => Resistance::Immune,
            1..5 if !is_one_immunity => {
                Resistance::ALL[usize::from(byte >> (8 - 2 * spell) & 3).min(2)]
            }
            _ => Resistance::None,
        }
    }

    /// The byte with this resistance to `spell`, or with none if it cannot hold that.
    pub fn put(self, byte: u8, spell: u8, is_one_immunity: bool) -> u8 {
        match spell {
            // Both 2 and 3 mean immune, so bits that already mean `self` stay.
            _ if Resistance::in_byte(byte, spell, is_one_immunity) == self => byte,
            _ if is_one_immunity && self == Resistance::Immune => spell,
            _ if is_one_immunity && byte == spell => NONE,
            1..5 if !is_one_immunity => {
                let shift = 8 - 2 * spell;
                byte & !(3 << shift) | (self as u8) << shift
            }
            _ => byte,
        }
    }

    pub fn name(self) -> &'static str {
        ["none", "half", "immune"][self as usize]
    }
}
