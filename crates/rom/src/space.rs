//! Tracks which bytes of a ROM are free, and who uses the rest. Scripts, data and code are all
//! allocated here.

use crate::image::{BANK_SIZE, Bank};
use crate::loader;
use core::ops::Range;
use faxsprite_engine::data::tables::{BASE, SCRIPT_REGION_2};
use faxsprite_engine::data::{Table, Tables, annex};
use faxsprite_engine::screen::ENGINE_BANK;

/// The size of the processor's address space.
pub const ADDRESSES: usize = 0x1_0000;
/// What unused ROM holds.
pub const UNUSED: u8 = 0xFF;
/// The unused end of the fixed bank, up to the cartridge's title and the vectors.
pub const FIXED_BANK_SPARE: Range<usize> = 0xFCCE..0xFFE0;

/// The annex and its directory, by the tables' addresses.
pub const ANNEX: Range<usize> = annex::ADDRESSES.start as usize..annex::ADDRESSES.end as usize;
pub const DIRECTORY: Range<usize> = annex::DIRECTORY.start as usize..ANNEX.end;
/// The rest of the annex, with the best part first. Echoes of Eolis fills this bank with screens
/// from its start, and has a table at the console's `$A000`.
pub const ANNEX_ROOM: [Range<usize>; 3] = [
    0x6100..annex::SCRIPTS.end as usize,
    ANNEX.start..0x6000,
    ANNEX.start..annex::SCRIPTS.end as usize,
];

/// Garbage that nothing reads, at the end of the sprite graphics banks: the bank, the start, and
/// the CRC-32 in the USA game. It counts as free while that checksum matches.
const NOISE: [(u8, usize, u32); 2] = [(6, 0xBE32, 0x5580_A3D3), (7, 0xB563, 0xFA88_77B1)];

/// The bank of the sprite lists.
pub(crate) const LIST_BANK: u8 = 11;
/// In that bank, Randumizer reads `$8CDF` as an end mark, and writes two lists of its own.
const RANDUMIZERS: [Range<usize>; 2] = [0x8CD9..0x8CE0, 0xBCE0..0xBD00];

/// Room in banks 14 and 15 for code that must stay mapped, best first. Randumizer writes only to
/// the last two ranges, and only the last six take room that [the patcher](PATCHER_NEEDS) needs.
const NEAR_ROOM: [Range<usize>; 20] = [
    0xBDD3..0xBF00,
    0xBF1E..0xBF64,
    0xBDB5..0xBDC0,
    0xFEC0..0xFED0,
    0xFDA8..0xFDD0,
    0xFE0F..0xFE20,
    0xFE4F..0xFE60,
    0xFEF3..0xFEFF,
    0xFE79..0xFE80,
    0xFE37..0xFE40,
    0xFDF5..0xFE00,
    0xFD81..0xFDA0,
    0xFD5B..0xFD68,
    0xFD28..0xFD50,
    0xFF10..0xFF90,
    0xFF9C..FIXED_BANK_SPARE.end,
    0xBF64..0xBFC0,
    0xBFCB..0xBFE0,
    range_of(SCRIPT_REGION_2),
    FIXED_BANK_SPARE,
];

/// What faxanadu-patcher needs unused, since it puts its code after a bank's last byte in use.
const PATCHER_NEEDS: [(u8, Range<usize>); 3] =
    [(12, 0xBFE1..0xC000), (14, 0xBF64..0xC000), (15, 0xFEFF..FIXED_BANK_SPARE.end)];

/// Whether faxanadu-patcher finds room for all of its fixes.
pub fn suits_patcher(rom: &crate::Rom) -> bool {
    let is_unused = |bank, at| rom.bank(bank)[at % BANK_SIZE] == UNUSED;
    PATCHER_NEEDS.into_iter().all(|(bank, mut addresses)| addresses.all(|at| is_unused(bank, at)))
}

/// Bytes that a build must leave alone, by the addresses at which the console sees their bank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reserved {
    pub bank: u8,
    pub addresses: Range<usize>,
}

impl core::str::FromStr for Reserved {
    type Err = String;

    /// Such as `14:$BE00-$BEFF`, or `9` for a whole bank.
    fn from_str(text: &str) -> Result<Reserved, String> {
        let wrong = || "write a bank and its addresses, such as `14:$BE00-$BEFF`".to_owned();
        let (bank, range) = text.split_once(':').unzip();
        let bank =
            bank.unwrap_or(text).trim().parse().ok().filter(|&it| it < 32).ok_or_else(wrong)?;
        let all = window(bank);
        let Some(range) = range else { return Ok(Reserved { bank, addresses: all }) };
        let address = |text: &str| {
            let digits = text.trim().trim_start_matches('$').trim_start_matches("0x");
            usize::from_str_radix(digits, 16).map_err(|_| wrong())
        };
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let (first, last) = (address(first)?, address(last)?);
        if first > last || !all.contains(&first) || !all.contains(&last) {
            let (start, end) = (all.start, all.end - 1);
            return Err(format!("bank {bank} goes from ${start:04X} up to ${end:04X}"));
        }
        Ok(Reserved { bank, addresses: first..last + 1 })
    }
}

/// A shorter run of `$FF` beside another patch is taken to be a part of it.
const SHORTEST_GAP: usize = 16;
/// How many `$FF` bytes to leave after a patch, since they may be its last operand.
const GUARD: usize = 2;

pub const fn range_of(table: Table) -> Range<usize> {
    table.address as usize..(table.address + table.len) as usize
}

/// The addresses at which the processor sees a bank.
pub fn window(bank: u8) -> Range<usize> {
    let start = usize::from(if bank % 16 == 15 { loader::START } else { BASE });
    start..start + BANK_SIZE
}

/// The part of a bank in which a run of `$FF` is free. Elsewhere it may be graphics or music.
fn spare(number: u8, bank: &Bank) -> Range<usize> {
    let all = window(number);
    match number {
        ENGINE_BANK => range_of(SCRIPT_REGION_2),
        15 | 31 => FIXED_BANK_SPARE,
        // The empty bank, and those of which we know every record.
        6 | 7 | 9 | 11 => all,
        _ => all.end - bank.iter().rev().take_while(|&&byte| byte == UNUSED).count()..all.end,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Free,
    /// Used by something that we could replace, but that stays.
    Kept,
    /// Used by the game, or by another patch.
    Foreign,
    /// Allocated by this build.
    Taken,
}

/// The use of each byte of one switched bank and the fixed one, by CPU address.
#[derive(Clone)]
pub struct Space(Vec<Use>);

impl Default for Space {
    /// With no room anywhere.
    fn default() -> Space {
        Space([Use::Foreign].repeat(ADDRESSES))
    }
}

impl Space {
    /// Finds the room in a bank's spare part: the `$FF` of unused ROM, and what `is_ours` to replace.
    /// All else there is another patch's.
    pub fn survey(&mut self, number: u8, bank: &Bank, is_ours: impl Fn(usize) -> bool) {
        for (_, start, checksum) in NOISE.into_iter().filter(|noise| noise.0 == number) {
            if crc32fast::hash(&bank[start % BANK_SIZE..]) == checksum {
                self.set(start..window(number).end, Use::Free);
            }
        }
        let spare = spare(number, bank);
        let is_room = |address: usize| is_ours(address) || bank[address % BANK_SIZE] == UNUSED;
        // The game's own bytes end exactly where the scripts' second region starts.
        let unguarded =
            [range_of(SCRIPT_REGION_2).start, FIXED_BANK_SPARE.start, window(number).start];
        for run in runs(spare.clone(), is_room) {
            let is_first = run.start == spare.start && unguarded.contains(&run.start);
            let first = run.start + if is_first { 0 } else { GUARD };
            for address in run.clone() {
                if is_ours(address) || (run.len() >= SHORTEST_GAP && address >= first) {
                    self.0[address] = Use::Free;
                }
            }
        }
        if number == LIST_BANK {
            RANDUMIZERS.into_iter().for_each(|addresses| self.set(addresses, Use::Foreign));
        }
    }

    /// Surveys the three banks of the tables, by the tables' addresses.
    pub fn survey_tables(&mut self, tables: &Tables, is_ours: impl Fn(usize) -> bool) {
        let (shift, mut far) = (usize::from(annex::SHIFT), Space::default());
        far.survey(annex::BANK, &tables.1, |address| is_ours(address - shift));
        for art in crate::own_art::rooms(tables).into_iter().filter(|it| it.bank == annex::BANK) {
            art.addresses.filter(|at| !is_ours(at - shift)).for_each(|at| far.0[at] = Use::Foreign);
        }
        self.0[ANNEX].copy_from_slice(&far.0[window(annex::BANK)]);
        if tables.has_annex() {
            self.set(DIRECTORY, Use::Free);
        }
        for (number, bank) in (ENGINE_BANK..).zip(tables.0.as_chunks().0) {
            self.survey(number, bank, &is_ours);
        }
    }

    /// Marks the `reserved` ranges of this bank as unavailable.
    pub fn reserve(&mut self, number: u8, reserved: &[Reserved]) {
        for each in reserved.iter().filter(|each| each.bank == number) {
            self.set(each.addresses.clone(), Use::Foreign);
        }
    }

    /// As [`reserve`](Self::reserve), after [`survey_tables`](Self::survey_tables).
    pub fn reserve_in_tables(&mut self, reserved: &[Reserved]) {
        [ENGINE_BANK, ENGINE_BANK + 1].into_iter().for_each(|bank| self.reserve(bank, reserved));
        for Reserved { addresses, .. } in reserved.iter().filter(|each| each.bank == annex::BANK) {
            let shift = usize::from(annex::SHIFT);
            self.set(addresses.start - shift..addresses.end - shift, Use::Foreign);
        }
    }

    /// Takes room for one piece, in the first of these regions that has any.
    pub fn allocate_in_first(&mut self, size: usize, regions: &[Range<usize>]) -> Option<usize> {
        let mut each = regions.iter().map(core::slice::from_ref);
        each.find_map(|region| self.allocate(&[size], region).ok()).map(|starts| starts[0])
    }

    /// Allocates code that must stay mapped, in the shortest prefix of `NEAR_ROOM` that holds it.
    pub(crate) fn allocate_near(&mut self, sizes: &[usize]) -> Option<Vec<usize>> {
        (1..=NEAR_ROOM.len()).find_map(|count| {
            let is_in = |address| NEAR_ROOM[..count].iter().any(|it| it.contains(&address));
            let regions = [range_of(SCRIPT_REGION_2), FIXED_BANK_SPARE].map(|it| runs(it, is_in));
            self.allocate(sizes, &regions.concat()).ok()
        })
    }

    pub fn at(&self, address: usize) -> Option<Use> {
        self.0.get(address).copied()
    }

    pub fn set(&mut self, addresses: Range<usize>, to: Use) {
        self.0[addresses].fill(to);
    }

    /// The longest stretches that have this use.
    pub fn stretches(&self, within: Range<usize>, wanted: Use) -> Vec<Range<usize>> {
        runs(within, |address| self.0[address] == wanted)
    }

    pub fn free(&self, within: Range<usize>) -> usize {
        self.0[within].iter().filter(|&&each| each == Use::Free).count()
    }

    pub fn is_free(&self, addresses: Range<usize>) -> bool {
        self.0.get(addresses).is_some_and(|uses| uses.iter().all(|&each| each == Use::Free))
    }

    /// Allocates pieces of these sizes, largest first, each in the smallest hole that holds it.
    /// Returns their starts, or the index of a piece that does not fit, with nothing allocated.
    pub fn allocate(
        &mut self,
        sizes: &[usize],
        within: &[Range<usize>],
    ) -> Result<Vec<usize>, usize> {
        let holes = within.iter().flat_map(|region| self.stretches(region.clone(), Use::Free));
        let mut holes = Vec::from_iter(holes);
        let mut order = Vec::from_iter(0..sizes.len());
        order.sort_by_key(|&index| core::cmp::Reverse(sizes[index]));
        let mut starts = vec![0; sizes.len()];
        for index in order {
            let fitting = holes.iter_mut().filter(|hole| hole.len() >= sizes[index]);
            let hole = fitting.min_by_key(|hole| hole.len()).ok_or(index)?;
            starts[index] = hole.start;
            hole.start += sizes[index];
        }
        starts
            .iter()
            .zip(sizes)
            .for_each(|(&start, size)| self.set(start..start + size, Use::Taken));
        Ok(starts)
    }
}

/// The longest stretches of addresses that pass a test.
pub fn runs(within: Range<usize>, test: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for address in within.filter(|&address| test(address)) {
        match runs.last_mut() {
            Some(run) if run.end == address => run.end += 1,
            _ => runs.push(address..address + 1),
        }
    }
    runs
}
