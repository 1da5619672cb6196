//! Loops that keep the frame from ending.

use super::Subject;
use crate::bytecode::Decoded;
use crate::codes::{NEVER_YIELDS, NOT_A_LOOP, Report, SHARED_COUNTER};
use crate::encode::REPEAT_LIMIT;
use crate::flow::{Visit, next_when_idle};
use faxsprite_engine::isa::{COUNTERS, Flow, Kind};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// By address: what can run with no behaviour running.
type Idle<'a> = BTreeMap<u16, (&'a Visit, Decoded<'a>)>;

fn idle<'a>(subject: &'a Subject<'_>) -> Idle<'a> {
    let idle = subject.steps().filter(|(visit, _)| visit.state.running.is_none());
    idle.map(|step| (step.0.address, step)).collect()
}

/// A cycle that takes no `Repeat` back can go on for ever. One that needs to, ends.
pub fn never_yields(subject: &Subject<'_>, report: &mut Report) {
    let idle = idle(subject);
    // By address: its place on the way, or `None` once all ways from it are known.
    let mut seen: HashMap<u16, Option<usize>> = HashMap::new();
    let (mut way, mut untried) = (Vec::new(), vec![Vec::from_iter(idle.keys().rev().copied())]);
    while let Some(choices) = untried.last_mut() {
        let Some(address) = choices.pop() else {
            untried.pop();
            seen.extend(way.pop().map(|left: Decoded<'_>| (left.address, None)));
            continue;
        };
        match (seen.get(&address), idle.get(&address)) {
            (Some(&Some(first)), _) if !report.is_full() => {
                report_cycle(subject, &idle, &way[first..], report);
            }
            (None, Some(&(_, instruction))) => {
                seen.insert(address, Some(way.len()));
                way.push(instruction);
                untried.push(next_when_idle(instruction));
            }
            _ => {}
        }
    }
}

fn report_cycle(
    subject: &Subject<'_>,
    idle: &Idle<'_>,
    cycle: &[Decoded<'_>],
    report: &mut Report,
) {
    let with = |flow| cycle.iter().filter(move |each| each.op.flow == flow);
    let jumps = with(Flow::Jump).chain(with(Flow::Branch));
    let last_jump = jumps.map(|jump| subject.blame(idle[&jump.address].0)).max().flatten();
    let mut problem = NEVER_YIELDS
        .at(last_jump, "this loop starts no behaviour")
        .note("only a behaviour ends the sprite's turn, so the console would hang")
        .help("put one in the loop; `Behavior_Wait 1` is the shortest");
    if with(Flow::Branch).next().is_some() {
        problem = problem.note("a test takes no time, so it can give the same answer for ever");
    }
    if let Some(test) = with(Flow::Test).next().and_then(|test| subject.span_at(test.address)) {
        problem =
            problem.related(test, "with no behaviour running, this test falls through at once");
    }
    report.add(problem);
}

/// What a `Repeat` leads to when it goes back, up to itself.
fn body(repeat: Decoded<'_>, ways_on: impl Fn(u16) -> Vec<u16>) -> BTreeSet<u16> {
    let (mut body, mut pending) = (BTreeSet::new(), Vec::from_iter(repeat.targets()));
    while let Some(address) = pending.pop() {
        if body.insert(address) && address != repeat.address {
            pending.extend(ways_on(address));
        }
    }
    body
}

fn repeats<'a>(idle: &Idle<'a>) -> impl Iterator<Item = (&'a Visit, Decoded<'a>)> {
    idle.values().copied().filter(|(_, each)| each.op.flow == Flow::Repeat).take(REPEAT_LIMIT)
}

pub fn value(instruction: Decoded<'_>, kind: Kind) -> u16 {
    instruction.operand(kind).map_or(0, |read| read.value)
}

/// Which of the sprite's counters a `Repeat` uses.
pub fn counter(repeat: Decoded<'_>) -> usize {
    usize::from(value(repeat, Kind::Counter) % u16::from(COUNTERS))
}

/// Where a `Repeat` goes on when it is reached with this count, and the count after it.
pub fn counted(repeat: Decoded<'_>, count: u8) -> (u16, u8) {
    match count.wrapping_add(1) {
        count if u16::from(count) < value(repeat, Kind::Times) => {
            (value(repeat, Kind::Target), count)
        }
        _ => (repeat.end(), 0),
    }
}

/// Each `Repeat` that can go back, and be reached again, with no behaviour in between.
pub fn idle_loops<'a>(subject: &'a Subject<'_>) -> Vec<(&'a Visit, Decoded<'a>)> {
    let idle = idle(subject);
    let ways_on = |address| {
        idle.get(&address).map_or(Vec::new(), |&(_, each)| {
            let back = each.targets().filter(|_| each.op.flow == Flow::Repeat);
            back.chain(next_when_idle(each)).collect()
        })
    };
    repeats(&idle).filter(|(_, repeat)| body(*repeat, ways_on).contains(&repeat.address)).collect()
}

/// Where an instruction can lead with the counts as they are. A reaction sets them to 0.
fn ways_on(subject: &Subject<'_>, address: u16) -> Vec<u16> {
    Decoded::at(&subject.tables, address).map_or(Vec::new(), |each| {
        let targets = each.targets().filter(|_| each.op.flow != Flow::React);
        targets.chain(each.instruction().falls_through().then(|| each.end())).collect()
    })
}

/// Other languages put the count at the head of a loop.
pub fn not_a_loop(subject: &Subject<'_>, report: &mut Report) {
    // A line with an error may have been the way back.
    let is_whole = !subject.module.items.iter().any(|item| item.is_broken);
    for (visit, repeat) in repeats(&idle(subject)) {
        let Some(label) = repeat.operand(Kind::Target) else { continue };
        // The linker may put a body anywhere, but never parts it from what falls into it.
        let next = |each: &Decoded<'_>| match each.op.flow {
            Flow::Jump | Flow::Stay | Flow::Stop => None,
            _ => Decoded::at(&subject.tables, each.end()),
        };
        let mut below = std::iter::successors(next(&repeat), next);
        let message = if below.any(|each| each.address == label.value) {
            "this label lies below its `Repeat`"
        } else if is_whole && !body(repeat, |at| ways_on(subject, at)).contains(&repeat.address) {
            "nothing leads from this label back to its `Repeat`"
        } else {
            continue;
        };
        report.add(
            NOT_A_LOOP
                .at(subject.span_at(label.address).or_else(|| subject.blame(visit)), message)
                .note("`Repeat` counts how often it is reached, and until then it only jumps")
                .help("put the label above the lines to repeat, and `Repeat` below them"),
        );
    }
}

pub fn shared_counter(subject: &Subject<'_>, report: &mut Report) {
    let idle = idle(subject);
    let ways_on = |address| ways_on(subject, address);
    for (outer_visit, outer) in repeats(&idle) {
        let body = body(outer, ways_on);
        let shares = |&(_, inner): &(&Visit, Decoded<'_>)| {
            inner.address != outer.address
                && body.contains(&inner.address)
                && counter(inner) == counter(outer)
        };
        let Some((visit, _)) = repeats(&idle).find(shares) else { continue };
        let problem = SHARED_COUNTER
            .at(subject.blame(visit), "this loop shares its counter with one that can be under way")
            .note(format!(
                "a sprite has {COUNTERS} counters, and a loop that is left early keeps its own"
            ))
            .note("both would miscount, and may never end")
            .help("leave `counter` out, or have fewer loops under way at once");
        report.add(match subject.blame(outer_visit) {
            Some(span) => problem.related(span, "the other is here"),
            None => problem,
        });
    }
}
