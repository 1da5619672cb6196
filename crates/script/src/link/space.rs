//! Which bytes of the ROM a build may use.

use crate::encode::{Module, Start};
use crate::{Free, Options};
use faxsprite_engine::data::tables::{SCRIPT_POINTERS, SCRIPT_REGION_1, SCRIPT_REGION_2};
use faxsprite_engine::data::{SPRITE_KINDS, Table, Tables};
use faxsprite_engine::isa::END;
use std::ops::Range;

pub const REGION_1: Range<usize> = range_of(SCRIPT_REGION_1);
pub const REGION_2: Range<usize> = range_of(SCRIPT_REGION_2);
pub const ADDRESSES: usize = 0x1_0000;

/// A shorter run of `$FF` beside another patch is taken to be a part of it.
const SHORTEST_GAP: usize = 16;
/// The `$FF` bytes after a patch that may be its last operand.
const GUARD: usize = 2;

pub const fn range_of(table: Table) -> Range<usize> {
    table.address as usize..(table.address + table.len) as usize
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Free,
    /// By the script of a sprite that a partial file leaves alone.
    Kept,
    /// By the game, or by another patch.
    Foreign,
    /// By this build.
    Taken,
}

#[derive(Clone)]
pub struct Space {
    /// By address.
    pub uses: Vec<Use>,
    /// What becomes `$FF` before the new scripts are written.
    pub erased: Vec<Range<usize>>,
    /// By address: whether a script of the base reads it.
    pub was_script: Vec<bool>,
    /// By address: whether a script that stays reads it, in the regions or not.
    pub is_kept: Vec<bool>,
}

impl Space {
    pub fn new(module: &Module, options: &Options<'_>) -> Space {
        let mut uses = [Use::Foreign].repeat(ADDRESSES);
        uses[REGION_1].fill(Use::Free);
        uses[REGION_2].fill(Use::Free);
        let Some(base) = options.base else {
            return Space {
                uses,
                erased: vec![REGION_1, REGION_2],
                was_script: vec![false; ADDRESSES],
                is_kept: vec![false; ADDRESSES],
            };
        };
        let pointer = |id| base.word(SCRIPT_POINTERS, id);
        let old = super::script_bytes(base, (0..SPRITE_KINDS).map(pointer));
        let staying = (0..SPRITE_KINDS).filter_map(|id| {
            match module.entries.get(&id).map(|entry| entry.start) {
                None => options.partial.then(|| pointer(id)),
                Some(Start::Address(address)) => Some(address),
                Some(Start::Item(_)) => None,
            }
        });
        let kept = super::script_bytes(base, staying);
        if !options.overwrite {
            mark_patches(&mut uses, base, &old);
        }
        for address in REGION_1.chain(REGION_2).filter(|&address| kept[address]) {
            uses[address] = Use::Kept;
        }

        // Old scripts left in region 2 would look like a patch to the next build.
        let mut erased = runs(REGION_2, |address| old[address] && !kept[address]);
        if module.entries.len() == usize::from(SPRITE_KINDS) {
            erased.extend(runs(REGION_1, |address| !kept[address]));
        }
        Space { uses, erased, was_script: old, is_kept: kept }
    }

    pub fn holes(&self) -> Vec<Range<usize>> {
        let free = |region| runs(region, |address| self.uses[address] == Use::Free);
        [free(REGION_1), free(REGION_2)].concat()
    }

    pub fn count(&self, region: Range<usize>, wanted: Use) -> usize {
        self.uses[region].iter().filter(|&&each| each == wanted).count()
    }

    pub fn free(&self) -> Free {
        Free {
            region_1: self.count(REGION_1, Use::Free),
            region_2: self.count(REGION_2, Use::Free),
        }
    }
}

/// Marks what is in region 2 and is neither a script nor the `$FF` of unused ROM.
fn mark_patches(uses: &mut [Use], base: &Tables, is_script: &[bool]) {
    uses[REGION_2].fill(Use::Foreign);
    for run in runs(REGION_2, |address| is_script[address] || base.at(address as u16) == END) {
        let guard = if run.start == REGION_2.start { 0 } else { GUARD };
        for address in run.clone() {
            if is_script[address] || (run.len() >= SHORTEST_GAP && address >= run.start + guard) {
                uses[address] = Use::Free;
            }
        }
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
