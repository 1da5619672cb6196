//! `AddValue` can change any byte. The sprite's slot, 0 to 7, is added to the address.

use super::Subject;
use super::subject::once_each;
use crate::bytecode::Decoded;
use crate::codes::{DANGEROUS_RAM, FLAGS_CARRY, Report, UNUSUAL_RAM};
use crate::flow::changes_flags;
use crate::reach::{Harm, column_at, harms, show};
use faxsprite_engine::isa::{Flow, Gate, Kind};

const HELP: &str = "use the start of a column, such as `RAM_SPRITE_X_POS` or `RAM_SPRITE_Y_POS`";
const SLOTS: u16 = 8;

/// The columns that the game expects to hold only a few values, or to count down by themselves.
const DELICATE: [&str; 6] = ["FRAMES_LEFT", "MEMO", "SIZE", "FIRST_TILE", "PUSH", "PUSH_FRAMES"];

pub fn target(subject: &Subject<'_>, report: &mut Report) {
    for (instruction, line) in subject.instructions() {
        let Some(ram) = instruction.operand(Kind::Ram) else { continue };
        let span = subject.span_at(ram.address).or(line);
        let worst = harms(ram.value).min_by_key(|harm| harm.danger);
        report.add(match (worst, column_at(ram.value)) {
            (Some(Harm { danger, slot, address }), _) => DANGEROUS_RAM
                .at(span, format!("for a sprite in slot {slot}, this adds to {}", show(address)))
                .note(danger.effect())
                .help(HELP),
            (None, None) => UNUSUAL_RAM
                .at(span, format!("${:04X} is not the start of a column of the sprites", ram.value))
                .note(format!(
                    "by the sprite's slot, this changes any byte from {} to {}",
                    show(ram.value),
                    show(ram.value + SLOTS - 1)
                ))
                .help(HELP),
            (None, Some(column)) if DELICATE.contains(&column.name) => UNUSUAL_RAM
                .at(span, format!("the game manages `{}` itself", column.name.to_lowercase()))
                .note(format!("this column is the {}", column.meaning))
                .help("run the script to see that the sum does what you mean"),
            (None, Some(_)) => continue,
        });
    }
}

/// Bit 6 of the flags decides whether a behaviour reads its operands.
pub fn started_bit(subject: &Subject<'_>, report: &mut Report) {
    let exposed = subject.steps().filter(|(visit, instruction)| {
        let ends_the_frame = instruction.op.gate == Gate::AfterBehaviour
            || matches!(instruction.op.flow, Flow::Test | Flow::Stay);
        visit.state.flags_changed
            && match visit.state.running {
                Some(_) => ends_the_frame && visit.state.operand_bytes() > 0,
                None => instruction.behaviour.is_some_and(|each| !each.own_operands().is_empty()),
            }
    });
    for (visit, _) in once_each(exposed) {
        let mut earlier = subject.way_to(visit);
        let Some(sum) = earlier
            .find(|each| Decoded::at(&subject.tables, each.address).is_some_and(changes_flags))
        else {
            continue;
        };
        let problem = FLAGS_CARRY
            .at(subject.blame(&sum), "this sum can carry into the flag that says that a behaviour has started")
            .note("the behaviour would skip its operands or read them twice, and the script would run them as code")
            .help("put `EndBehavior` on the next line, which resets that flag");
        report.add(match (visit.state.running, subject.span_at(visit.address)) {
            (None, Some(start)) => problem.related(start, "this behaviour depends on it"),
            _ => subject.with_behaviour(problem, visit, "this behaviour depends on it"),
        });
    }
}
