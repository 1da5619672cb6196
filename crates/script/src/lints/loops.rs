//! Loops that keep the frame from ending.

use super::Subject;
use crate::bytecode::Decoded;
use crate::codes::{NEVER_YIELDS, Report};
use crate::flow::next_when_idle;
use faxsprite_engine::isa::Flow;
use std::collections::{BTreeMap, HashSet};

/// With no behaviour running, each instruction has one successor at most, so a cycle is certain.
pub fn never_yields(subject: &Subject<'_>, report: &mut Report) {
    let idle = subject.steps().filter(|(visit, _)| visit.state.running.is_none());
    let idle: BTreeMap<u16, _> = idle.map(|step| (step.0.address, step)).collect();
    let mut seen = HashSet::new();
    for &start in idle.keys() {
        let mut way: Vec<Decoded<'_>> = Vec::new();
        let mut next = Some(start);
        while let Some(&(_, instruction)) = next.and_then(|address| idle.get(&address))
            && seen.insert(instruction.address)
        {
            way.push(instruction);
            next = next_when_idle(instruction);
        }
        let Some(first) = way.iter().position(|each| Some(each.address) == next) else { continue };
        let cycle = &way[first..];
        let jumps = cycle.iter().filter(|each| each.op.flow == Flow::Jump);
        let last_jump = jumps.map(|jump| subject.blame(idle[&jump.address].0)).max().flatten();
        let mut problem = NEVER_YIELDS
            .at(last_jump, "this loop starts no behaviour")
            .note("only a behaviour ends the sprite's turn, so the console would hang")
            .help("put one in the loop; `Behavior_Wait 1` is the shortest");
        if let Some(test) = cycle
            .iter()
            .find(|each| each.op.flow == Flow::Test)
            .and_then(|test| subject.span_at(test.address))
        {
            problem =
                problem.related(test, "with no behaviour running, this test falls through at once");
        }
        report.add(problem);
    }
}
