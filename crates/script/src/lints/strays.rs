//! Places where the interpreter loses step with the source.

use super::Subject;
use super::subject::{Stray, once_each};
use crate::bytecode::Decoded;
use crate::codes::{END_RESTARTS, INTO_OPERAND, NOT_FOLLOWED, RUNS_OFF_END, Report};
use crate::flow::Visit;
use crate::language::Instruction;
use crate::{Diagnostic, Span};
use faxsprite_engine::isa::Flow;

pub fn out_of_step(subject: &Subject<'_>, report: &mut Report) {
    let strays = subject.strays.iter().map(|&(index, stray)| (&subject.visits[index], stray));
    for (visit, stray) in once_each(strays) {
        let span = subject.blame(visit);
        report.add(match stray {
            Stray::Restart => restart(subject, visit, span),
            Stray::Unknown(address) => unknown(address, span),
            Stray::OffTheEnd => off_the_end(subject, visit, span),
            Stray::Swallows(item) => swallows(subject, visit, span)
                .related(subject.module.items[item].span, "the start of this is taken"),
            Stray::IntoOperand(item) => INTO_OPERAND
                .at(span, "this jumps into the middle of an instruction")
                .note("the console would run operands as opcodes")
                .help("write the jump with a label")
                .related(subject.module.items[item].span, "it lands in this"),
        });
    }
}

pub fn not_followed(subject: &Subject<'_>, report: &mut Report) {
    for (id, address) in subject.entrypoints().filter(|it| subject.is_unknown(it.1)) {
        report.add(unknown(address, Some(subject.module.entries[&id].span)));
    }
}

fn unknown(address: u16, span: Option<Span>) -> Diagnostic {
    NOT_FOLLOWED
        .at(span, format!("the script goes on at ${address:04X}, where it cannot be followed"))
        .note("the file does not hold those bytes, so whether they can hang or crash is not known")
        .help("check it against the ROM that it is meant for")
}

fn restart(subject: &Subject<'_>, visit: &Visit, span: Option<Span>) -> Diagnostic {
    let name = subject.behaviour_name(visit);
    let problem = END_RESTARTS
        .at(span, format!("`End` starts `{name}` again once it has finished"))
        .note(format!(
            "it would take {} bytes from here on as its operands, and the script would go on in whatever follows",
            visit.state.operand_bytes()
        ))
        .help("to stop, put `Behavior_Wait 0` or `Behavior_Fall 0` above `End`; to repeat, use `Jump`");
    subject.with_behaviour(problem, visit, "it is first started here")
}

fn off_the_end(subject: &Subject<'_>, visit: &Visit, span: Option<Span>) -> Diagnostic {
    let mut problem = RUNS_OFF_END.at(span, "the script runs off its end after this");
    if Decoded::at(&subject.tables, visit.address).is_some_and(|each| each.op.flow == Flow::Test) {
        problem = problem.note("a distance test falls through once the behaviour has finished");
    }
    problem.note("the console would run whatever bytes follow in the ROM").help(
        match visit.state.returns[0] {
            0 => "finish with `Jump` or `End`",
            _ => "finish the routine with `Return`",
        },
    )
}

fn swallows(subject: &Subject<'_>, visit: &Visit, span: Option<Span>) -> Diagnostic {
    let problem = match subject.item_at(visit.address).and_then(|item| item.instruction) {
        Some(Instruction::Behaviour(behaviour)) => INTO_OPERAND
            .at(span, format!("`{}` is 2 bytes, but the game reads 3", behaviour.mnemonic))
            .help("use `Behavior_Wait 0`, or put `.byte 0` on the next line"),
        _ => INTO_OPERAND
            .at(span, "this opcode needs more bytes than follow it")
            .help("add its operands"),
    };
    problem.note(
        "the console would swallow the start of the next instruction, and run what comes after",
    )
}
