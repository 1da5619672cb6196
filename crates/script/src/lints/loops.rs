//! Loops that keep the frame from ending.

use super::Subject;
use crate::bytecode::Decoded;
use crate::codes::{NEVER_YIELDS, NOT_A_LOOP, Report, SHARED_COUNTER};
use crate::encode::REPEAT_LIMIT;
use crate::flow::{Place, Visit, next_when_idle};
use faxsprite_engine::isa::{COUNTERS, Flow, Kind};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The instructions that can be reached with no behaviour running.
type Idle<'a> = BTreeMap<Place, (&'a Visit, Decoded<'a>)>;

fn idle<'a>(subject: &'a Subject<'_>) -> Idle<'a> {
    let idle = subject.steps().filter(|(visit, _)| visit.state.running.is_none());
    idle.map(|step| (step.0.place(), step)).collect()
}

/// Reports cycles that start no behaviour. Back edges of `Repeat` are skipped, as they end.
pub fn never_yields(subject: &Subject<'_>, report: &mut Report) {
    let idle = idle(subject);
    // Depth-first search: each place's index on the current path, or `None` once finished.
    let mut seen: HashMap<Place, Option<usize>> = HashMap::new();
    let (mut way, mut untried) = (Vec::new(), vec![Vec::from_iter(idle.keys().rev().copied())]);
    while let Some(choices) = untried.last_mut() {
        let Some(place) = choices.pop() else {
            untried.pop();
            seen.extend(way.pop().map(|(left, _): (&Visit, _)| (left.place(), None)));
            continue;
        };
        match (seen.get(&place), idle.get(&place)) {
            (Some(&Some(first)), _) if !report.is_full() => {
                report_cycle(subject, &way[first..], report);
            }
            (None, Some(&step)) => {
                seen.insert(place, Some(way.len()));
                way.push(step);
                untried.push(next_when_idle(step.1, place.1));
            }
            _ => {}
        }
    }
}

fn report_cycle(subject: &Subject<'_>, cycle: &[(&Visit, Decoded<'_>)], report: &mut Report) {
    let with = |flow| cycle.iter().filter(move |(_, each)| each.op.flow == flow).map(|step| step.0);
    let jumps = with(Flow::Jump).chain(with(Flow::Branch)).chain(with(Flow::Call));
    let last_jump = jumps.map(|jump| subject.blame(jump)).max().flatten();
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

/// The addresses in a `Repeat`'s loop body, from its label up to the `Repeat` itself.
fn body(
    visit: &Visit,
    repeat: Decoded<'_>,
    ways_on: impl Fn(Place) -> Vec<Place>,
) -> BTreeSet<u16> {
    let starts = repeat.targets().map(|target| (target, visit.state.returns));
    let (mut body, mut pending) = (BTreeSet::new(), Vec::from_iter(starts));
    while let Some(place) = pending.pop() {
        if body.insert(place) && place.0 != repeat.address {
            pending.extend(ways_on(place));
        }
    }
    body.into_iter().map(|(address, _)| address).collect()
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
    let ways_on = |place @ (_, returns): Place| {
        idle.get(&place).map_or(Vec::new(), |&(_, each)| {
            let back = each.targets().filter(|_| each.op.flow == Flow::Repeat);
            back.map(|target| (target, returns)).chain(next_when_idle(each, returns)).collect()
        })
    };
    let comes_back = |&(visit, repeat): &(_, Decoded<'_>)| {
        body(visit, repeat, ways_on).contains(&repeat.address)
    };
    repeats(&idle).filter(comes_back).collect()
}

/// An instruction's successors, except reactions, which reset the `Repeat` counters.
fn ways_on(subject: &Subject<'_>, (address, returns): Place) -> Vec<Place> {
    Decoded::at(&subject.tables, address).map_or(Vec::new(), |each| {
        if matches!(each.op.flow, Flow::Call | Flow::Return) {
            return next_when_idle(each, returns);
        }
        let targets = each.targets().filter(|_| each.op.flow != Flow::React);
        let all = targets.chain(each.instruction().falls_through().then(|| each.end()));
        all.map(|next| (next, returns)).collect()
    })
}

/// Catches a `Repeat` written at the head of its loop, as other languages have the count.
pub fn not_a_loop(subject: &Subject<'_>, report: &mut Report) {
    // A line with an error may have been the way back.
    let is_whole = !subject.module.items.iter().any(|item| item.is_broken);
    for (visit, repeat) in repeats(&idle(subject)) {
        let Some(label) = repeat.operand(Kind::Target) else { continue };
        // Follow fall-through only: that is the one order which the linker preserves.
        let next = |each: &Decoded<'_>| match each.op.flow {
            Flow::Jump | Flow::Stay | Flow::Stop | Flow::Return => None,
            _ => Decoded::at(&subject.tables, each.end()),
        };
        let mut below = std::iter::successors(next(&repeat), next);
        let message = if below.any(|each| each.address == label.value) {
            "this label lies below its `Repeat`"
        } else if is_whole
            && !body(visit, repeat, |at| ways_on(subject, at)).contains(&repeat.address)
        {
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
    let ways_on = |place| ways_on(subject, place);
    for (outer_visit, outer) in repeats(&idle) {
        let body = body(outer_visit, outer, ways_on);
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
