//! The room that a file's scripts have: that of the scripts which they replace, and what is free.

use crate::encode::{Module, Start};
use crate::{Free, Options};
use faxsprite_engine::data::tables::{SCRIPT_POINTERS, SCRIPT_REGION_1, SCRIPT_REGION_2};
use faxsprite_engine::data::{SPRITE_KINDS, Tables, annex};
use faxsprite_rom::added::{self, Code};
use faxsprite_rom::own_art;
use faxsprite_rom::space::{ADDRESSES, ANNEX, FIXED_BANK_SPARE, Space, Use, range_of, runs};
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
    /// Our code that the base has. Its room is free.
    pub old_code: Option<Code>,
}

/// Whether the file has a script for each of the game's kinds.
pub fn is_whole(module: &Module) -> bool {
    module.entries.range(..SPRITE_KINDS).count() == usize::from(SPRITE_KINDS)
}

impl Room {
    pub fn new(module: &Module, options: &Options<'_>) -> Room {
        let mut room =
            options.base.map_or_else(Room::of_no_game, |base| Room::of(base, module, options));
        room.space.reserve_in_tables(options.reserved);
        room
    }

    fn of_no_game() -> Room {
        let (mut space, nowhere) = (Space::default(), vec![false; ADDRESSES]);
        for region in [ANNEX, REGION_1, REGION_2, FIXED_BANK_SPARE] {
            space.set(region, Use::Free);
        }
        let erased = vec![REGION_1, REGION_2];
        Room { space, erased, was_script: nowhere.clone(), is_kept: nowhere, old_code: None }
    }

    fn of(base: &Tables, module: &Module, options: &Options<'_>) -> Room {
        let mut space = Space::default();
        space.set(REGION_1, Use::Free);
        if options.overwrite {
            space.set(REGION_2, Use::Free);
        }
        if !added::holds_game(base) {
            space.set(FIXED_BANK_SPARE, Use::Free);
        }
        let pointer = |id| base.word(SCRIPT_POINTERS, id);
        let old = super::script_bytes(base, base.ids().map(pointer));
        let left_out = base.ids().filter(|id| !module.entries.contains_key(id));
        let left_out = left_out.filter(|&id| options.partial || id >= SPRITE_KINDS).map(pointer);
        let given = module.entries.values().filter_map(|entry| match entry.start {
            Start::Address(address) => Some(address),
            Start::Item(_) => None,
        });
        let kept = super::script_bytes(base, left_out.chain(given));
        let old_code = Code::recorded(base);
        let mut ours = Vec::from_iter(old_code.iter().flat_map(|code| code.whole_ranges(base)));
        // A file with art has all art laid out again around its scripts, so that room is free.
        let art = own_art::rooms(base).into_iter().filter(|_| !module.world.arts.is_empty());
        let shift = usize::from(annex::SHIFT);
        let art = art.filter(|it| it.bank == annex::BANK).map(|it| it.addresses);
        ours.extend(art.map(|it| it.start - shift..it.end - shift));
        space.survey_tables(base, |address| {
            old[address] && address < REGION_2.end || ours.iter().any(|it| it.contains(&address))
        });
        for region in [ANNEX, REGION_1, REGION_2, FIXED_BANK_SPARE] {
            runs(region, |address| kept[address])
                .into_iter()
                .for_each(|run| space.set(run, Use::Kept));
        }

        // Old scripts left there would look like a patch to the next build.
        let is_gone = |address: usize| old[address] && !kept[address];
        let mut erased = [runs(ANNEX, is_gone), runs(REGION_2, is_gone)].concat();
        if is_whole(module) {
            erased.extend(runs(REGION_1, |address| !kept[address]));
        }
        Room { space, erased, was_script: old, is_kept: kept, old_code }
    }
}

pub fn free(space: &Space) -> Free {
    let (region_1, region_2) = (space.free(REGION_1), space.free(REGION_2));
    Free { region_1, region_2, for_code: region_2 + space.free(FIXED_BANK_SPARE) }
}
