//! Bytes that pick an entry of a table. The game checks none of them.

use super::Subject;
use super::subject::once_each;
use crate::bytecode::{Decoded, Read};
use crate::codes::{PAST_TABLE, Report, UNKNOWN_OPCODE};
use crate::language::CONSTANTS;
use faxsprite_engine::isa::{BEHAVIOURS, Flow, Kind};

pub fn past_table(subject: &Subject<'_>, report: &mut Report) {
    for (instruction, line) in subject.instructions() {
        for Read { operand, address, value } in instruction.operands() {
            let least = operand.kind.least().max(0) as u16;
            let count = operand.kind.choices().map_or(1 << (8 * operand.kind.size()), u32::from);
            if operand.kind == Kind::Sprite && subject.options.name_of(value as u8).is_some() {
                continue;
            }
            let bound = match u32::from(value) {
                _ if value < least => format!("the least is {least}"),
                value if value >= count => format!("the highest is {}", count - 1),
                _ => continue,
            };
            let effect = match operand.kind {
                Kind::HopMode => {
                    "the hop would take its shape from other data, and may never rise or land"
                }
                Kind::SwoopShape => "the wave would take its shape from other data",
                Kind::Percent => "the test would always be true",
                Kind::Pace => "it would be there in one frame, or not move",
                Kind::Times if instruction.op.flow == Flow::Move => "it would take one frame",
                Kind::Times => "the body has run once before `Repeat` is reached",
                Kind::Sound => "the console would play nothing",
                Kind::Counter | Kind::Field | Kind::Side => {
                    "the console would drop the high bits, and pick another"
                }
                kind if instruction.op.is_added()
                    && !matches!(kind, Kind::Sprite | Kind::Music) =>
                {
                    "the console would pick another"
                }
                _ if u32::from(value & 0x7F) < count => {
                    "the console would drop the top bit, and pick another entry"
                }
                _ => "the console would jump to an address made of other data, and crash",
            };
            let constant = CONSTANTS.iter().find(|constant| constant.kind == operand.kind);
            let example = constant.map(|each| format!(", or a constant such as `{}`", each.name));
            report.add(
                PAST_TABLE
                    .at(
                        subject.span_at(address).or(line),
                        format!("`{}` is {value}, but {bound}", operand.name),
                    )
                    .note(effect)
                    .help(format!(
                        "give a value from {least} to {}{}",
                        count - 1,
                        example.unwrap_or_default()
                    )),
            );
        }
    }
}

/// Reports bad opcodes and behaviour ids, which only `.byte` or a fixed address can lead to.
pub fn unknown_bytes(subject: &Subject<'_>, report: &mut Report) {
    let visits =
        subject.visits.iter().map(|visit| (visit, Decoded::at(&subject.tables, visit.address)));
    for (visit, instruction) in once_each(visits) {
        let address = visit.address;
        let id = subject.tables.at(address.wrapping_add(1));
        let (message, effect) = match instruction {
            None if !subject.tables.can_hold_script(address) => (
                format!("the script goes on at ${address:04X}, outside the ROM"),
                "the console would run whatever is there",
            ),
            None => (
                format!("${:02X} is no opcode", subject.tables.at(address)),
                "the console would crash",
            ),
            Some(known) if known.op.flow == Flow::Start && usize::from(id) >= BEHAVIOURS.len() => (
                format!("${id:02X} is no behaviour"),
                "the sprite would stop for good, or lose step with its script",
            ),
            Some(_) => continue,
        };
        let help = "write an instruction here, or end the script above with `End` or `Jump`";
        report.add(UNKNOWN_OPCODE.at(subject.blame(visit), message).note(effect).help(help));
    }
}
