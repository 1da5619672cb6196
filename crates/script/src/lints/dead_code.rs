//! Code that is harmless, but does not do what it says.

use super::Subject;
use super::subject::once_each;
use crate::bytecode::script_bytes;
use crate::codes::{NEVER_FINISHES, Report, TEST_FALLS_THROUGH, TEST_NEVER_RUNS, UNREACHABLE};
use crate::flow::Left;
use faxsprite_engine::isa::{Ending, Flow, Gate};
use std::collections::HashSet;

pub fn test_never_runs(subject: &Subject<'_>, report: &mut Report) {
    let tests = || subject.steps().filter(|(_, instruction)| instruction.op.flow == Flow::Test);
    let running = tests().filter(|(visit, _)| visit.state.running.is_some());
    let made: HashSet<u16> = running.map(|(visit, _)| visit.address).collect();
    for (visit, _) in once_each(tests().filter(|(visit, _)| !made.contains(&visit.address))) {
        let problem = TEST_NEVER_RUNS
            .at(subject.blame(visit), "no behaviour is ever running at this distance test")
            .note("the console skips the test, and goes on at the next line whatever the distance")
            .help("put the test straight after a behaviour of 2 frames or more, such as `Behavior_Wait 2`");
        report.add(subject.with_behaviour(problem, visit, "this has finished by then"));
    }
}

/// The extractor of Echoes of Eolis leaves this, by dropping the line after a test.
pub fn test_falls_through(subject: &Subject<'_>, report: &mut Report) {
    let timed_out = subject.steps().filter(|(visit, test)| {
        let leads_to = |address| test.targets().any(|target| target == address);
        test.op.flow == Flow::Test
            && visit.state.running.is_none()
            && leads_to(test.address)
            && leads_to(test.end())
    });
    let can_finish = |left| left != Left::Unlimited;
    let made = subject.visits.iter().filter(|visit| visit.state.running.is_some_and(can_finish));
    let made: HashSet<u16> = made.map(|visit| visit.address).collect();
    for (visit, _) in once_each(timed_out.filter(|(visit, _)| made.contains(&visit.address))) {
        let problem = TEST_FALLS_THROUGH
            .at(subject.blame(visit), "once the behaviour has finished, this test falls into its own label")
            .note("the sprite then acts as if the distance it waits for had been reached")
            .note("Echoes of Eolis loses the line after such a test when it extracts, as with Grimlock's two `Jump`s")
            .help("add a line that says where to go on, or extract the script again with faxsprite");
        report.add(subject.with_behaviour(problem, visit, "this finishes by itself"));
    }
}

pub fn behind_endless_behaviour(subject: &Subject<'_>, report: &mut Report) {
    let stuck = subject.steps().filter(|(visit, instruction)| {
        let dies = visit.state.is_dying && instruction.op.flow == Flow::Stay;
        let waits = dies || instruction.op.gate == Gate::AfterBehaviour;
        waits && visit.state.running == Some(Left::Unlimited)
    });
    for (visit, _) in once_each(stuck) {
        // Of the moves, only one with a duration can last for ever.
        let (why, help) = match visit.state.behaviour().map_or(Ending::Timed, |it| it.ending) {
            Ending::Timed => (
                "`ticks=0` is for ever",
                "give the behaviour a duration, or put `EndBehavior` above this line",
            ),
            _ => (
                "this never finishes by itself",
                "put `End` right after the behaviour, or `EndBehavior` above this line",
            ),
        };
        let problem = NEVER_FINISHES
            .at(
                subject.blame(visit),
                format!("this waits for `{}`, which never finishes", subject.behaviour_name(visit)),
            )
            .note("the sprite keeps that behaviour for good, and its script gets no further")
            .help(help);
        report.add(subject.with_behaviour(problem, visit, why));
    }
}

pub fn unreachable(subject: &Subject<'_>, report: &mut Report) {
    // A line with an error may have been the way there.
    if report.has_errors() {
        return;
    }
    let reached = script_bytes(
        &subject.tables,
        subject.program.entrypoints.iter().map(|&(_, address)| address),
    );
    let mut follows_reached = true;
    for (item, &address) in subject.module.items.iter().zip(subject.addresses) {
        let is_reached = reached[usize::from(address)];
        if !is_reached && follows_reached && item.instruction.is_some() {
            report.add(
                UNREACHABLE
                    .at(item.span, "no entrypoint leads to the code from here")
                    .note("it takes room, and never runs")
                    .help("jump to it, give it an `.entrypoint`, or remove it"),
            );
        }
        follows_reached = is_reached;
    }
}
