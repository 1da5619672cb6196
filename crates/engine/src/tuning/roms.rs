//! Which constants a ROM has changed, and which a patch has overwritten.
//!
//! We hold no byte of the original, so its tables, and the code around its operands, are known by
//! their hashes.

use super::part::{ONE, Part, Site};
use super::surroundings::SURROUNDINGS;
use super::{Tunable, Value, all};
use crate::data::tables::*;
use alloc::vec::Vec;

/// The opcodes that load, compare, add, subtract or mask with the byte after them.
const TAKE_A_CONSTANT: [u8; 7] = [0xA9, 0xA0, 0xC9, 0xC0, 0x69, 0xE9, 0x29];

/// The tables that hold constants, each with its [`fingerprint`] in the USA game.
static USA_TABLES: &[(Table, u32)] = &[
    (GLOVE_BONUSES, 0x2A67_8911),
    (SPELL_PUSH_FRAMES, 0x6B43_0100),
    (CLIMB_FRACTIONS, 0x98AE_38F5),
    (CLIMB_PIXELS, 0x4A95_F382),
    (BUZZ_FRACTIONS, 0x6247_C765),
    (BUZZ_PIXELS, 0x234E_D43F),
    (HOVER_OFFSETS, 0xF1C6_174D),
    (WYVERN_MUZZLE, 0x719E_3E5D),
    (GRIEVE_MUZZLE, 0x2176_B0FD),
    (EURA_STRIDES, 0xD623_C8DD),
    (EURA_MUZZLE, 0x3176_CA2D),
    (SPELL_DAMAGES, 0xE252_D978),
    (WEAPON_DAMAGES, 0xBA38_36E5),
    (SPELL_COSTS, 0x5062_E89D),
    (WING_BOOTS_SECONDS, 0x5413_8865),
    (SWING_FRAMES, 0xC7DF_163C),
    (ACCELERATIONS, 0x3458_8E45),
    (JUMP_ARC, 0xDCF3_4CAD),
];

/// Whether tables hold the game's code, and are not a pack's.
pub fn holds_code(tables: &Tables) -> bool {
    let sample = SURROUNDINGS.iter().step_by(16);
    let operands = sample.clone().filter(|&&(address, _)| follows_opcode(tables, address));
    2 * operands.count() > sample.count()
}

/// The constants of which a ROM has no copy left, since a patch has replaced their instructions or
/// it is of another release.
pub fn displaced(tables: &Tables) -> Vec<&'static Tunable> {
    all().filter(|tunable| tunable.is_taken_over(tables)).collect()
}

/// Tables in which the native engine can read every constant, if a patch has overwritten any. A lost
/// copy gets the value of the other copies, or with none left that of the USA game.
pub fn with_lost_restored(tables: &Tables) -> Option<Tables> {
    let mut restored = None;
    for tunable in all() {
        let is_whole = tunable.parts_in_place(tables).count() == tunable.parts.len();
        let Some(usa) = tunable.usa.filter(|_| !is_whole) else { continue };
        let number = match tunable.read(tables) {
            Value::Number(own) => own,
            _ => usa,
        };
        let kept = Vec::from_iter(tunable.parts_in_place(tables).flat_map(|part| &part.sites));
        let is_lost =
            |site: &&Site| kept.iter().copied().flatten().all(|it| it.address != site.address);
        let restored = restored.get_or_insert_with(|| tables.clone());
        Tunable::write_to(
            tunable.sites().filter(is_lost),
            restored,
            (number * f64::from(ONE)) as i32,
        );
    }
    restored
}

/// The constants that differ from the USA game's, with their values. A pack's own tables do not
/// count, and tables that never held the constants have none.
pub fn changes(tables: &Tables) -> Vec<(&'static Tunable, Value)> {
    let (is_rom, displaced) = (holds_code(tables), displaced(tables));
    let there = all().filter(|it| (is_rom || it.usa.is_some()) && !displaced.contains(it));
    let (same, changed): (Vec<_>, Vec<_>) = there.partition(|it| it.is_as_in_usa(tables));
    if !is_rom && changed.len() > same.len() {
        return Vec::new();
    }
    changed.into_iter().map(|tunable| (tunable, tunable.read(tables))).collect()
}

/// A hash of the opcode before an operand and of the two bytes after it. If the next instruction
/// has an immediate operand, that is left out.
pub fn surroundings(tables: &Tables, address: u16) -> u8 {
    let [opcode, next, its_operand] =
        [address - 1, address + 1, address + 2].map(|at| tables.at(at));
    let its_operand = if TAKE_A_CONSTANT.contains(&next) { 0 } else { its_operand };
    fingerprint(&[opcode, next, its_operand])
        .to_be_bytes()
        .into_iter()
        .fold(0, |all, byte| all ^ byte)
}

fn follows_opcode(tables: &Tables, address: u16) -> bool {
    TAKE_A_CONSTANT.contains(&tables.at(address - 1))
}

fn is_in_place(tables: &Tables, address: u16) -> bool {
    let known = SURROUNDINGS.binary_search_by_key(&address, |&(address, _)| address);
    follows_opcode(tables, address)
        && known.is_ok_and(|index| SURROUNDINGS[index].1 == surroundings(tables, address))
}

/// The FNV-1a hash of a table.
pub(crate) fn fingerprint(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811C_9DC5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Tunable {
    /// Whether it is one of the [`displaced`].
    pub fn is_taken_over(&self, tables: &Tables) -> bool {
        self.parts_in_place(tables).next().is_none()
    }

    /// Whether a ROM has it as the USA game does. An entry of a table counts as changed when any
    /// entry of that table is.
    pub fn is_as_in_usa(&self, tables: &Tables) -> bool {
        if let Some(usa) = self.usa {
            return self.read(tables) == Value::Number(usa);
        }
        let holds_it = |table: &Table| self.sites().any(|site| table.contains(site.address));
        let mut holders = USA_TABLES.iter().filter(|(table, _)| holds_it(table));
        holders.all(|&(table, usa)| fingerprint(tables.bytes(table)) == usa)
    }

    /// The addresses of copies that a patch has overwritten while leaving others intact. They are
    /// neither read nor set.
    pub fn lost_copies(&self, tables: &Tables) -> Vec<u16> {
        let live = self.live_sites(tables);
        let addresses = self.sites().map(|site| site.address);
        addresses.filter(|&address| live.iter().all(|site| site.address != address)).collect()
    }

    /// The sites of the intact copies, or all sites if no copy is intact.
    pub(super) fn live_sites(&self, tables: &Tables) -> Vec<&'static Site> {
        let parts = self.parts_in_place(tables);
        let live = Vec::from_iter(parts.flat_map(|part| part.sites.iter().flatten()));
        if live.is_empty() { self.sites().collect() } else { live }
    }

    fn parts_in_place(&self, tables: &Tables) -> impl Iterator<Item = &'static Part> {
        let is_code = self.usa.is_some() && holds_code(tables);
        let is_there = move |site: &Site| !is_code || is_in_place(tables, site.address);
        self.parts.iter().filter(move |part| part.sites.iter().flatten().all(is_there))
    }
}
