//! The room that a file's scripts have: that of the scripts which they replace, and what is free.

use crate::encode::{Module, Start};
use crate::{Free, Options};
use faxsprite_engine::data::SPRITE_KINDS;
use faxsprite_engine::data::tables::{SCRIPT_POINTERS, SCRIPT_REGION_1, SCRIPT_REGION_2};
use faxsprite_engine::screen::ENGINE_BANK;
use faxsprite_rom::added::{self, Code};
use faxsprite_rom::space::{ADDRESSES, FIXED_BANK_SPARE, Space, Use, range_of, runs};
use std::ops::Range;

pub const REGION_1: Range<usize> = range_of(SCRIPT_REGION_1);
pub const REGION_2: Range<usize> = range_of(SCRIPT_REGION_2);

pub struct Room {
    pub space: Space,
    /// What becomes `$FF` before the new scripts are written.
    pub erased: Vec<Range<usize>>,
    /// By address: whether a script of the base reads it.
    pub was_script: Vec<bool>,
    /// By address: whether a script that stays reads it, in the regions or not.
    pub is_kept: Vec<bool>,
    /// The code of our opcodes that the base has. Its room is free.
    pub old_code: Option<Code>,
}

impl Room {
    pub fn new(module: &Module, options: &Options<'_>) -> Room {
        let mut space = Space::default();
        space.set(REGION_1, Use::Free);
        if options.overwrite || options.base.is_none() {
            space.set(REGION_2, Use::Free);
        }
        if !options.base.is_some_and(added::holds_game) {
            space.set(FIXED_BANK_SPARE, Use::Free);
        }
        let Some(base) = options.base else {
            let nowhere = vec![false; ADDRESSES];
            let erased = vec![REGION_1, REGION_2];
            return Room {
                space,
                erased,
                was_script: nowhere.clone(),
                is_kept: nowhere,
                old_code: None,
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
        let old_code = Code::find(base);
        let ours = Vec::from_iter(old_code.iter().flat_map(Code::ranges));
        let is_ours = |address: usize| ours.iter().any(|range| range.contains(&address));
        let banks = base.0.as_chunks().0;
        space.survey(ENGINE_BANK, &banks[0], |address| old[address] || is_ours(address));
        space.survey(ENGINE_BANK + 1, &banks[1], is_ours);
        for region in [REGION_1, REGION_2, FIXED_BANK_SPARE] {
            runs(region, |address| kept[address])
                .into_iter()
                .for_each(|run| space.set(run, Use::Kept));
        }

        // Old scripts left in region 2 would look like a patch to the next build.
        let mut erased = runs(REGION_2, |address| old[address] && !kept[address]);
        if module.entries.len() == usize::from(SPRITE_KINDS) {
            erased.extend(runs(REGION_1, |address| !kept[address]));
        }
        Room { space, erased, was_script: old, is_kept: kept, old_code }
    }
}

pub fn free(space: &Space) -> Free {
    Free { region_1: space.free(REGION_1), region_2: space.free(REGION_2) }
}
