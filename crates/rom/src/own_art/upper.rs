//! The upper half of a 32-bank ROM, which holds the tiles that fit nowhere else.

use crate::added::{self, TRAMPOLINE};
use crate::space::{Reserved, UNUSED};
use crate::{BANK_SIZE, Rom, loader};
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::annex::{ABSENT, FERRIES};
use std::ops::Range;

/// The banks in each half.
pub const HALF: u8 = 16;
/// The upper banks that we use, best first. Echoes of Eolis leaves all but the last unused, and the
/// banks 16 below them have room for `trampoline.s`.
pub const BANKS: [u8; 4] = [25, 26, 28, 27];

/// The game's bank switches, and their CRC-32 in the USA game.
const SWITCHES: (Range<usize>, u32) = (0x0C15..0x0CE7, 0x4EB8_C958);

/// How the console gets to the upper half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    /// Through `trampoline.s`, which relies on the game's own bank switches.
    Trampoline,
    /// The ROM's bank switch takes any bank's number.
    Direct,
}

pub fn is_empty(rom: &Rom, bank: u8) -> bool {
    [0, UNUSED].iter().any(|fill| rom.bank(bank).iter().all(|byte| byte == fill))
}

impl Route {
    pub fn of(rom: &Rom) -> Option<Route> {
        let is_retail = crc32fast::hash(&rom.fixed_bank()[SWITCHES.0]) == SWITCHES.1;
        if rom.bank_count() <= HALF || !loader::is_in(rom.bank(31)) {
            None
        } else if rom.fixed_bank_number() < HALF && is_retail {
            Some(Route::Trampoline)
        } else {
            Some(Route::Direct)
        }
    }
}

/// This ROM, expanded if need be, and its route to the upper half. `None` if a patch prevents it.
pub fn opened(rom: &Rom) -> Option<(Rom, Route)> {
    if let Some(route) = Route::of(rom) {
        return Some((rom.clone(), route));
    }
    let mut rom = rom.expanded();
    if is_empty(&rom, 31) {
        rom.set_bank(31, &rom.fixed_bank().clone());
    }
    // Another patch's bank switch, written for 16 banks, cannot reach the new half.
    let is_sound = |&route: &Route| route == Route::Trampoline || !added::holds_game(&rom.tables());
    Route::of(&rom).filter(is_sound).map(|route| (rom, route))
}

/// The address of a bank's entry of [`FERRIES`].
pub fn trampoline_entry(bank: u8) -> u16 {
    FERRIES.at(2 * u16::from(bank - BANKS[0]))
}

/// Where a bank's trampoline lies, if it has one: in that bank, and in the bank 16 below.
pub fn trampoline(tables: &Tables, bank: u8) -> Option<[Reserved; 2]> {
    let entry = BANKS.contains(&bank).then(|| trampoline_entry(bank))?;
    let is_listed = tables.has_annex() && tables.at(entry + 1) != ABSENT;
    let start = is_listed.then(|| usize::from(tables.word_at(entry)) + 1)?;
    let (addresses, window) = (start..start + TRAMPOLINE.len(), crate::space::window(bank));
    (window.contains(&start) && addresses.end <= window.end)
        .then(|| [bank - HALF, bank].map(|bank| Reserved { bank, addresses: addresses.clone() }))
}

/// Whether the console gets to the tiles in this bank.
pub fn is_in_reach(rom: &Rom, tables: &Tables, bank: u8) -> bool {
    let holds = |it: &Reserved| {
        rom.bank(it.bank)[it.addresses.start % BANK_SIZE..].starts_with(&TRAMPOLINE)
    };
    match trampoline(tables, bank) {
        Some(places) => Route::of(rom) == Some(Route::Trampoline) && places.iter().all(holds),
        None => bank < HALF || Route::of(rom) == Some(Route::Direct),
    }
}
