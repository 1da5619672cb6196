//! The console looks for reactions only at the start of a script, and takes the first that applies.

use super::Subject;
use crate::bytecode::Decoded;
use crate::codes::{REACTION_MISSED, Report};
use faxsprite_engine::isa::{Flow, Kind, REACTION_ROOM};
use std::collections::HashSet;

pub fn missed(subject: &Subject<'_>, report: &mut Report) {
    let reaction =
        |address| Decoded::at(&subject.tables, address).filter(|each| each.op.flow == Flow::React);
    // `OnHit` applies whenever any mark does.
    let mark = |each: Decoded<'_>| each.operand(Kind::Number).map_or(u16::MAX, |read| read.value);
    let mut heeded = HashSet::new();
    for &(_, entry) in &subject.program.entrypoints {
        let head = std::iter::successors(reaction(entry), |each| reaction(each.end()));
        let mut highest = None;
        for each in head.take_while(|each| each.address - entry < REACTION_ROOM.into()) {
            heeded.insert(each.address);
            if highest >= Some(mark(each)) {
                report.add(
                    REACTION_MISSED
                        .at(
                            subject.span_at(each.address),
                            "a reaction above this one can take its turn",
                        )
                        .note("of those that apply after a hit, only the first is followed")
                        .help("put the lowest mark first, and `OnHit` last"),
                );
            }
            highest = highest.max(Some(mark(each)));
        }
    }
    for (each, span) in subject.instructions() {
        if each.op.flow == Flow::React && !heeded.contains(&each.address) {
            report.add(
                REACTION_MISSED
                    .at(span, "this reaction is not at the start of a script, so it does nothing")
                    .note("a sprite's reactions hold for its whole life")
                    .help(
                        "move it to just below the `.entrypoint`, and test the health at its label",
                    ),
            );
        }
    }
}
