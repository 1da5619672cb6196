//! Which bytes of other patches a program overwrites, when it is allowed to.

use super::room::REGION_1;
use crate::Program;
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_engine::tuning;
use faxsprite_rom::added::Code;
use faxsprite_rom::space::{ADDRESSES, ANNEX, Space, Use, runs};
use std::ops::Range;

impl Program {
    /// The addresses at which it replaces bytes of `base` that are neither scripts nor unused.
    pub fn overwritten(&self, base: &Tables) -> Vec<Range<usize>> {
        let pointers = base.ids().map(|id| base.word(SCRIPT_POINTERS, id));
        let mut is_ours = super::script_bytes(base, pointers);
        is_ours[REGION_1].fill(true);
        Code::find(base).iter().flat_map(Code::ranges).for_each(|at| is_ours[at].fill(true));
        let mut space = Space::default();
        space.survey_tables(base, |address| is_ours[address]);

        let mut is_written = vec![false; ADDRESSES];
        for placed in &self.code {
            let bytes = is_written[placed.address.into()..].iter_mut().take(placed.bytes.len());
            bytes.for_each(|byte| *byte = true);
        }
        self.added_code()
            .into_iter()
            .flat_map(Code::ranges)
            .for_each(|at| is_written[at].fill(true));
        if tuning::holds_code(base) {
            for address in tuning::displaced(base).iter().flat_map(|it| it.addresses()) {
                is_written[usize::from(address)] = true;
            }
        }

        let mut after = base.clone();
        self.apply(&mut after);
        let is_taken =
            |at: usize| is_written[at] && !is_ours[at] && space.at(at) == Some(Use::Foreign);
        let mut taken = runs(ANNEX.start..ADDRESSES, is_taken);
        taken.retain(|run| run.clone().any(|at| base.at(at as u16) != after.at(at as u16)));
        taken
    }
}
