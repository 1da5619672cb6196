//! `AddValue` can change any byte. The sprite's slot, 0 to 7, is added to the address.

use super::Subject;
use super::subject::once_each;
use crate::bytecode::{Decoded, RAM_END, unmirrored};
use crate::codes::{DANGEROUS_RAM, FLAGS_CARRY, Report, UNUSUAL_RAM};
use crate::flow::changes_flags;
use faxsprite_engine::isa::{Flow, Gate, Kind};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{Field, Name};

const HELP: &str = "use the start of a column, such as `RAM_SPRITE_X_POS` or `RAM_SPRITE_Y_POS`";
const SLOTS: u16 = 8;

/// The fields that a sum must not reach, and what it would do.
const DANGERS: &[(&[&str], &str)] = &[
    (
        &["SCRIPT_CURSOR"],
        "that is the interpreter's own pointer, so the script would go on in other data",
    ),
    (
        &["SCRIPT_LOW", "SCRIPT_HIGH"],
        "that is where the interpreter keeps its place in a sprite's script",
    ),
    (&["BEHAVIOUR"], "the interpreter would run another behaviour, and lose step with the script"),
    (&["CURRENT_SLOT"], "the game would lose count of the sprites, and can hang"),
    (
        &["ID"],
        "the sprite would turn into another kind, and one that does not exist crashes the console",
    ),
    (
        &[
            "AREA",
            "SCREEN",
            "NEIGHBOURS",
            "AREA_POINTERS",
            "REGION",
            "DOOR_LOCK",
            "SPELL",
            "SELECTED_SPELL",
        ],
        "the game looks this byte up in a table without a check, and can crash",
    ),
];

/// The columns that the checker follows for a sprite's own sums, but cannot for its neighbours'.
const OWN_ONLY: [&str; 2] = ["FLAGS", "FRAMES_LEFT"];
/// The columns that the game expects to hold only a few values, or to count down by themselves.
const DELICATE: [&str; 6] = ["FRAMES_LEFT", "MEMO", "SIZE", "FIRST_TILE", "PUSH", "PUSH_FRAMES"];

fn danger(address: u16, is_own_column: bool) -> Option<&'static str> {
    if address >= RAM_END {
        return Some(
            "that is not RAM: the sum would go to the picture unit, the sound unit or the cartridge",
        );
    }
    if unmirrored(address) >> 8 == 1 {
        return Some(
            "that page holds the processor's stack and the bank number, so the console can crash",
        );
    }
    let field = Field::containing(Byte(address))?;
    if !is_own_column && OWN_ONLY.contains(&field.name) {
        return Some("that is another sprite's, whose script could lose step with its behaviour");
    }
    DANGERS.iter().find(|(names, _)| names.contains(&field.name)).map(|&(_, effect)| effect)
}

fn show(address: u16) -> String {
    match Field::containing(Byte(address)).filter(|_| address < RAM_END) {
        Some(_) => format!("${address:04X} ({})", Name(Byte(address))),
        None => format!("${address:04X}"),
    }
}

pub fn target(subject: &Subject<'_>, report: &mut Report) {
    for (instruction, line) in subject.instructions() {
        let Some(ram) = instruction.operand(Kind::Ram) else { continue };
        let span = subject.span_at(ram.address).or(line);
        let field = Field::containing(Byte(ram.value));
        let column = field.filter(|field| field.per_slot && field.address == unmirrored(ram.value));
        let reached = |slot| ram.value.wrapping_add(slot);
        let first_danger =
            (0..SLOTS).find_map(|slot| Some((slot, danger(reached(slot), column.is_some())?)));
        report.add(match (first_danger, column) {
            (Some((slot, effect)), _) => DANGEROUS_RAM
                .at(
                    span,
                    format!("for a sprite in slot {slot}, this adds to {}", show(reached(slot))),
                )
                .note(effect)
                .help(HELP),
            (None, None) => UNUSUAL_RAM
                .at(span, format!("${:04X} is not the start of a column of the sprites", ram.value))
                .note(format!(
                    "by the sprite's slot, this changes any byte from {} to {}",
                    show(ram.value),
                    show(reached(SLOTS - 1))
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
