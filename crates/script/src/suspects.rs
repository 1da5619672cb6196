//! Finds the lines that may have caused a fault elsewhere. A script that passes the checks cannot
//! fault, so the suspects are the hazards that were allowed.

use crate::bytecode::{Decoded, instructions_from, unmirrored};
use crate::codes::*;
use crate::reach::{Danger, faults_of, field_at, harms, show};
use crate::{Assembly, Span};
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_engine::isa::Kind;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::ID;
use faxsprite_engine::{Fault, Ram};

/// The hazards by which a script can lose its way.
const ASTRAY: [Code; 8] = [
    PAST_TABLE,
    UNKNOWN_OPCODE,
    NEVER_YIELDS,
    SHARED_COUNTER,
    RUNS_OFF_END,
    INTO_OPERAND,
    END_RESTARTS,
    FLAGS_CARRY,
];

/// How well a hazard explains a fault, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    /// It is known to give such a fault, or lies in the script of the sprite at fault.
    Fits,
    Likely,
    Possible,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suspect {
    pub likelihood: Likelihood,
    pub span: Span,
    /// What the line does, as a clause to follow "which".
    pub why: String,
}

impl Assembly {
    /// `tables` are those that ran, and `ram` is as the fault left it.
    pub fn suspects(&self, fault: &Fault, tables: &Tables, ram: Option<&Ram>) -> Vec<Suspect> {
        let Some(program) = &self.program else { return Vec::new() };
        let sums = program.code.iter().filter_map(|placed| {
            // A later file may have overwritten this instruction.
            let is_there = (placed.address..=u16::MAX)
                .zip(&placed.bytes)
                .all(|(at, &byte)| tables.at(at) == byte);
            let sum = Decoded::at(tables, placed.address).filter(|_| is_there)?;
            suspect_sum(sum.operand(Kind::Ram)?.value, placed.span, fault, ram)
        });
        let own_script = ram.zip(fault.slot).map(|(ram, slot)| {
            let script =
                instructions_from(tables, [tables.word(SCRIPT_POINTERS, ram[ID.of(slot)])]);
            Vec::from_iter(script.into_keys().filter_map(|address| program.span_at(address)))
        });
        let is_own = |span: Span| {
            let mut lines = own_script.iter().flatten();
            lines.any(|line| line.file == span.file && line.range().contains(&span.start))
        };
        let astray =
            self.diagnostics.iter().filter(|it| ASTRAY.iter().any(|code| code.name == it.code));
        let astray = astray.filter_map(|hazard| {
            let likelihood = match fault.slot {
                _ if is_own(hazard.span?) => Likelihood::Fits,
                Some(_) => Likelihood::Likely,
                None => Likelihood::Possible,
            };
            let why = format!("has the hazard `{}`: {}", hazard.code, hazard.message);
            Some(Suspect { likelihood, span: hazard.span?, why })
        });
        sums.chain(astray).collect()
    }
}

fn suspect_sum(column: u16, span: Span, fault: &Fault, ram: Option<&Ram>) -> Option<Suspect> {
    let rated = harms(column).map(|harm| {
        let field = field_at(harm.address);
        let gives_it =
            field.and_then(faults_of).is_some_and(|mut all| all.any(|it| it == fault.cause.code()));
        let is_its_byte = field.zip(fault.slot).is_some_and(|(field, slot)| {
            field.per_slot && unmirrored(harm.address) == field.address + u16::from(slot.number())
        });
        let likelihood = match harm.danger {
            _ if gives_it || is_its_byte => Likelihood::Fits,
            Danger::Unfollowed => Likelihood::Possible,
            _ => Likelihood::Likely,
        };
        (likelihood, harm)
    });
    let (likelihood, harm) = rated.min_by_key(|&(likelihood, harm)| (likelihood, harm.danger))?;
    let now = ram.filter(|_| harm.danger == Danger::Indexed).map(|ram| ram[Byte(harm.address)]);
    let now = now.map(|value| format!("; that byte is now {value}")).unwrap_or_default();
    let why = format!("adds to {} for a sprite in slot {}{now}", show(harm.address), harm.slot);
    Some(Suspect { likelihood, span, why })
}
