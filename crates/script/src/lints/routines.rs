//! A sprite has room for only so many `Call`s at once.

use super::Subject;
use super::subject::once_each;
use crate::codes::{CALL_TOO_DEEP, Report, STRAY_RETURN};
use faxsprite_engine::isa::{CALL_DEPTH, Flow};

pub fn depth(subject: &Subject<'_>, report: &mut Report) {
    let is_too_deep = |returns: [u16; CALL_DEPTH]| !returns.contains(&0);
    let calls = subject.steps().filter(|(_, each)| each.op.flow == Flow::Call);
    for (visit, _) in once_each(calls.filter(|(visit, _)| is_too_deep(visit.state.returns))) {
        let problem = CALL_TOO_DEEP
            .at(subject.blame(visit), format!("{CALL_DEPTH} calls can be under way here already"))
            .note("the console would forget the first, and its `Return` would go astray")
            .help("end each routine with `Return`, leave it in no other way, and let it neither call itself nor a routine that calls another");
        let open = visit.state.returns.into_iter().filter_map(|after| subject.span_at(after - 3));
        report.add(
            open.fold(problem, |problem, span| problem.related(span, "this has not returned")),
        );
    }
}

pub fn stray_return(subject: &Subject<'_>, report: &mut Report) {
    // A line with an error may have been in a routine.
    if subject.module.items.iter().any(|item| item.is_broken) {
        return;
    }
    let returns = subject.steps().filter(|(_, each)| each.op.flow == Flow::Return);
    for (visit, _) in once_each(returns.filter(|(visit, _)| visit.state.returns[0] == 0)) {
        report.add(
            STRAY_RETURN
                .at(subject.blame(visit), "the script can come here with no `Call` under way")
                .note("the console would go on with whatever follows; a reaction ends all calls")
                .help("end the lines above the routine with `Goto`, so that they do not run on into it"),
        );
    }
}
