//! Which bytes of a ROM may be used, and by whom they are. Scripts, data and code all get their room
//! here.

use crate::image::{BANK_SIZE, Bank};
use crate::loader;
use core::ops::Range;
use faxsprite_engine::data::Table;
use faxsprite_engine::data::tables::{BASE, SCRIPT_REGION_2};
use faxsprite_engine::screen::ENGINE_BANK;

/// The size of the processor's address space.
pub const ADDRESSES: usize = 0x1_0000;
/// What unused ROM holds.
pub const UNUSED: u8 = 0xFF;
/// The unused end of the fixed bank, up to the cartridge's title and the vectors.
pub const FIXED_BANK_SPARE: Range<usize> = 0xFCCE..0xFFE0;

/// The ends of the banks of sprite graphics hold noise that nothing reads: the bank, where that
/// starts, and its CRC-32 in the USA game. It is room as long as no patch has touched it.
const NOISE: [(u8, usize, u32); 2] = [(6, 0xBE32, 0x5580_A3D3), (7, 0xB563, 0xFA88_77B1)];

/// A shorter run of `$FF` beside another patch is taken to be a part of it.
const SHORTEST_GAP: usize = 16;
/// The `$FF` bytes after a patch that may be its last operand.
const GUARD: usize = 2;

pub const fn range_of(table: Table) -> Range<usize> {
    table.address as usize..(table.address + table.len) as usize
}

/// The addresses at which the processor sees a bank.
pub fn window(bank: u8) -> Range<usize> {
    let start = usize::from(if bank % 16 == 15 { loader::START } else { BASE });
    start..start + BANK_SIZE
}

/// Where in a bank a run of `$FF` is room. Elsewhere it may be a picture or a tune.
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
    /// By something that we could replace, and that stays.
    Kept,
    /// By the game, or by another patch.
    Foreign,
    /// By this build.
    Taken,
}

/// One switched bank and the fixed one, by the processor's addresses.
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

    /// Takes room for pieces of these sizes: the largest first, each in the smallest hole that holds
    /// it. Gives their starts, or else the piece that found no room, and then takes nothing.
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
