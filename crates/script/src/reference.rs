//! The language reference, made from the same tables as the assembler.

use crate::SOURCE_LIMIT;
use crate::codes::{self, DIAGNOSTIC_LIMIT, Level};
use crate::editor::{explain, explain_directive, timing};
use crate::encode::{NESTING_LIMIT, REPEAT_LIMIT};
use crate::language::{CONSTANTS, DIRECTIVES, DirectiveKind, Instruction};
use crate::lints::{CYCLE_LIMIT, STEP_LIMIT};
use crate::syntax::{INCLUDE_DEPTH_LIMIT, INCLUDE_LIMIT, LINE_LIMIT};
use crate::world::SHEET_LIMIT;
use faxsprite_engine::data::sequences::MOST_STEPS;
use std::collections::HashSet;

/// The text of `docs/language.md`.
pub fn reference() -> String {
    let parts = [
        ("{directives}", directives()),
        ("{opcodes}", opcodes(false)),
        ("{our opcodes}", opcodes(true)),
        ("{behaviour operands}", behaviour_operands()),
        ("{behaviours}", behaviours()),
        ("{constants}", constants()),
        ("{diagnostics}", diagnostics()),
        ("{limits}", limits()),
    ];
    parts.iter().fold(include_str!("reference.md").to_owned(), |page, (slot, text)| {
        page.replace(slot, text)
    })
}

fn table(head: &[&str], rows: impl Iterator<Item = String>) -> String {
    let head = format!("| {} |\n|{}", head.join(" | "), "---|".repeat(head.len()));
    rows.fold(head, |table, row| format!("{table}\n| {row} |"))
}

fn behaviours_only() -> impl Iterator<Item = Instruction> {
    Instruction::all().filter(|each| matches!(each, Instruction::Behaviour(_)))
}

fn directives() -> String {
    let sections = DIRECTIVES.iter().map(|directive| {
        let is_shared = matches!(directive.kind, DirectiveKind::Define | DirectiveKind::Entrypoint);
        format!(
            "### {}{}\n\n{}",
            directive.name,
            if is_shared { "" } else { " (ours)" },
            explain_directive(directive)
        )
    });
    sections.collect::<Vec<_>>().join("\n\n")
}

fn opcodes(ours: bool) -> String {
    let sections = Instruction::all().filter_map(|instruction| match instruction {
        Instruction::Op(op) if op.is_added() == ours => {
            Some(format!("### {} (${:02X})\n\n{}", op.mnemonic, op.byte, explain(instruction)))
        }
        _ => None,
    });
    sections.collect::<Vec<_>>().join("\n\n")
}

fn behaviour_operands() -> String {
    let mut seen = HashSet::new();
    let parameters =
        behaviours_only().flat_map(Instruction::parameters).filter(|each| seen.insert(each.name));
    table(&["Operand", "Meaning"], parameters.map(|each| format!("`{}` | {}", each.name, each.doc)))
}

fn behaviours() -> String {
    let rows = behaviours_only().map(|each| {
        format!(
            "${:02X} | `{}` | {} | {} | {}",
            each.opcode()[1],
            each.usage(),
            each.plain_name().map_or(String::new(), |name| format!("`{name}`")),
            each.doc(),
            timing(each)
        )
    });
    table(&["Id", "Instruction", "Plain name", "What it does", "End"], rows)
}

fn constants() -> String {
    let rows =
        CONSTANTS.iter().map(|each| format!("`{}` | {} | {}", each.name, each.written(), each.doc));
    table(&["Name", "Value", "Meaning"], rows)
}

fn diagnostics() -> String {
    let rows = codes::ALL.iter().map(|code| {
        let level = match code.level {
            Level::Error => "error",
            Level::Hazard => "hazard",
            Level::Warning => "warning",
        };
        format!("`{}` | {level} | {}", code.name, code.summary)
    });
    table(&["Code", "Level", "Meaning"], rows)
}

fn limits() -> String {
    let rows = [
        format!("A script with all its includes | {} MiB", SOURCE_LIMIT >> 20),
        format!("A line, before its comment | {LINE_LIMIT} bytes"),
        format!("Includes | {INCLUDE_LIMIT}, nested {INCLUDE_DEPTH_LIMIT} deep"),
        format!("Brackets, signs and constants defined by later ones | {NESTING_LIMIT} deep"),
        format!("A sheet | {} by {} pixels", SHEET_LIMIT.0, SHEET_LIMIT.1),
        "A number, and each step of an expression | 32 bits".to_owned(),
        format!(
            "`Repeat` | {REPEAT_LIMIT} in a file, and {CYCLE_LIMIT} cycles between two behaviours"
        ),
        format!("Animations | {MOST_STEPS} steps for a kind, and 254 names in a file"),
        format!("Following one sprite's poses or dialogue | {STEP_LIMIT} steps"),
        format!("Diagnostics listed | {DIAGNOSTIC_LIMIT} errors and {DIAGNOSTIC_LIMIT} warnings"),
    ];
    table(&["What", "Limit"], rows.into_iter())
}
