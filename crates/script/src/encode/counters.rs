//! Gives each `Repeat` a counter that no other is using while its loop is under way.

use super::{Encoder, Item, Module};
use crate::codes::PAST_LIMIT;
use crate::language::Instruction;
use faxsprite_engine::isa::{COUNTERS, Flow, Op};
use std::collections::BTreeSet;

/// The most `Repeat`s that a file may have.
pub const REPEAT_LIMIT: usize = 512;
/// The offset of the counter operand in a `Repeat`'s bytes.
const COUNTER: usize = 2;

impl Item {
    fn flow(&self) -> Option<Flow> {
        match self.instruction? {
            Instruction::Op(&Op { flow, .. }) => Some(flow),
            Instruction::Behaviour(_) => Some(Flow::Start),
        }
    }
}

impl Module {
    /// The items reachable from `first`. Only those that `goes_on` picks are followed further.
    pub fn reached_from(
        &self,
        first: usize,
        goes_on: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = usize> {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![first]);
        while let Some(index) = pending.pop() {
            if let Some(item) = self.items.get(index)
                && reached.insert(index)
                && goes_on(index)
            {
                pending.extend(item.targets.iter().map(|&(_, target)| target));
                pending.extend(item.falls_through().then_some(index + 1));
            }
        }
        reached.into_iter()
    }
}

impl Encoder<'_> {
    /// Where no counter is free, the lint `shared_counter` says so.
    pub(super) fn pick_counters(&mut self) {
        let module = &mut self.module;
        let is_repeat = |&index: &usize| module.items[index].flow() == Some(Flow::Repeat);
        let repeats = Vec::from_iter((0..module.items.len()).filter(is_repeat));
        if let Some(&index) = repeats.get(REPEAT_LIMIT) {
            let message = format!("a file can have {REPEAT_LIMIT} of `Repeat`");
            return self.report.add(PAST_LIMIT.at(module.items[index].span, message));
        }
        let calls =
            (0..module.items.len()).filter(|&at| module.items[at].flow() == Some(Flow::Call));
        let calls = calls.filter(|_| !repeats.is_empty());
        let routines = Vec::from_iter(calls.filter_map(|call| {
            let &(_, start) = module.items[call].targets.first()?;
            Some((call, Vec::from_iter(module.reached_from(start, |_| true).filter(is_repeat))))
        }));
        let bodies =
            Vec::from_iter(repeats.iter().map(|&repeat| {
                let starts = module.items[repeat].targets.iter();
                let body = starts
                    .flat_map(|&(_, start)| module.reached_from(start, move |at| at != repeat));
                let mut body = BTreeSet::from_iter(body);
                // A loop in a routine that returns early keeps its count for the next call.
                if body.iter().any(|&at| module.items[at].flow() == Some(Flow::Return)) {
                    let callers = routines.iter().filter(|(_, routine)| routine.contains(&repeat));
                    body.extend(callers.flat_map(|&(call, _)| {
                        module.reached_from(call + 1, move |at| at != repeat)
                    }));
                }
                body.retain(is_repeat);
                body
            }));
        let mut counters = Vec::from_iter(repeats.iter().map(|&index| {
            let item = &module.items[index];
            item.operands.iter().any(|&(at, _)| at == COUNTER).then(|| item.bytes[COUNTER])
        }));
        for (own, &index) in repeats.iter().enumerate() {
            let overlaps = |&other: &usize| {
                bodies[own].contains(&repeats[other]) || bodies[other].contains(&index)
            };
            let taken = Vec::from_iter((0..repeats.len()).filter(overlaps).map(|it| counters[it]));
            let free = (0..COUNTERS).find(|&counter| !taken.contains(&Some(counter)));
            module.items[index].bytes[COUNTER] = *counters[own].get_or_insert(free.unwrap_or(0));
        }
    }
}
