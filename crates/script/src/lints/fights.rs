//! Fights that cannot be won, or that end with another's.

use super::Subject;
use super::loops::value;
use super::reactions::of_script;
use crate::bytecode::{Decoded, instructions_from};
use crate::codes::{CANNOT_BE_WON, Report, SHARED_FLAG};
use faxsprite_engine::isa::{Flow, GUARD, Kind, LOCK_ROOM, STAY_DEAD, UNLOCK_ROOM};
use std::collections::HashMap;

pub fn guarded_for_good(subject: &Subject<'_>, report: &mut Report) {
    let is_whole =
        |it: &&Decoded<'_>| (value(**it, Kind::Guard), value(**it, Kind::Threat)) == (3, 0);
    // A line with an error may have led to the rest of a script.
    let is_whole_file = subject.module.items.iter().all(|item| !item.is_broken);
    for (id, entry) in subject.entrypoints().filter(|_| is_whole_file) {
        let script = Vec::from_iter(instructions_from(&subject.tables, [entry]).into_values());
        let with = |byte| script.iter().filter(move |it| it.op.byte == byte);
        // It may leave by itself, as a wall that goes with its boss does.
        let can_end = script.iter().any(|it| it.op.flow == Flow::Stop || it.op.byte == UNLOCK_ROOM);
        if let Some(guard) = with(GUARD).next()
            && with(GUARD).all(|it| is_whole(&it))
            && with(LOCK_ROOM).next().is_some()
            && !can_end
        {
            let who = subject.options.describe(id);
            report.add(
                CANNOT_BE_WON
                    .at(subject.span_at(guard.address), format!("{who} never drops this guard"))
                    .note("it locks the room, and nothing could hurt it from here on")
                    .help("write `Guard none` where it is to be open"),
            );
        }
    }
}

pub fn shared_flag(subject: &Subject<'_>, report: &mut Report) {
    let mut firsts = HashMap::new();
    let lines = subject.entrypoints().flat_map(|(id, entry)| {
        of_script(&subject.tables, entry)
            .filter(|it| it.op.byte == STAY_DEAD)
            .map(move |it| (id, it))
    });
    for (id, line) in lines.filter(|(_, it)| subject.instruction_at(it.address).is_some()) {
        let (other, first) = *firsts.entry(value(line, Kind::Flag)).or_insert((id, line.address));
        if first != line.address {
            let [who, other] = [id, other].map(|id| subject.options.describe(id));
            report.add(
                SHARED_FLAG
                    .at(subject.span_at(line.address), format!("{other} has this flag too"))
                    .note(format!("once that is dead, {who} would vanish as soon as it appears"))
                    .help(
                        "give each its own flag; to go with another, test its flag with `IfFlag`",
                    ),
            );
        }
    }
}
