//! Traces a fault back to the script line that led to it.

use super::{Game, SourceLine};
use crate::Report;
use faxsprite_engine::ram::layout::ID;
use faxsprite_engine::{Cause, Fault, Ram};
use faxsprite_script::{Assembly, Diagnostic, Likelihood, Span, Suspect};
use std::sync::Arc;

/// How many hazards a report names.
const MOST_SUSPECTS: usize = 4;

impl Game {
    /// The line at fault if a script file holds it, and otherwise the likeliest to have led there.
    pub fn fault_line(&self, fault: &Fault) -> Option<SourceLine<'_>> {
        let suspect = || self.suspects(fault, None).first().map(|(file, it)| (*file, it.span));
        let (assembly, span) = self.running_at(fault).or_else(suspect)?;
        Some(SourceLine::of(assembly, span))
    }

    /// A fault on a frame as an error that points at its line. `ram` is as the fault left it.
    pub fn fault_report(&self, fault: &Fault, frame: u32, ram: &Ram) -> Report {
        let sprite = fault
            .slot
            .map(|slot| format!(", for {} in slot {slot}", self.sprite_name(ram[ID.of(slot)])));
        let address = (fault.address != 0).then(|| format!(", at ${:04X}", fault.address));
        let (running, mut suspects) = (self.running_at(fault), self.suspects(fault, Some(ram)));
        if let Some(line) = running.map(|(assembly, span)| SourceLine::of(assembly, span)) {
            suspects.retain(|(assembly, suspect)| {
                let own = SourceLine::of(assembly, suspect.span);
                suspect.likelihood == Likelihood::Fits
                    && (own.file, own.line) != (line.file, line.line)
            });
        }
        let source = running.or(suspects.first().map(|(assembly, it)| (*assembly, it.span)));
        let mut error =
            Diagnostic::error(fault.cause.code(), source.map(|it| it.1), fault.cause.to_string())
                .note(format!(
                    "on frame {frame}{}{}",
                    sprite.unwrap_or_default(),
                    address.unwrap_or_default()
                ));
        for (nth, (assembly, Suspect { span, why, .. })) in
            suspects.iter().take(MOST_SUSPECTS).enumerate()
        {
            error = error.note(match (nth, running) {
                (0, None) => format!("the likeliest cause is this line, which {why}"),
                _ => {
                    format!("it can also come of {}, which {why}", SourceLine::of(assembly, *span))
                }
            });
        }
        let mut report = Report::default();
        report.add(error, source.map(|(assembly, _)| Arc::new(assembly.sources.clone())));
        report
    }

    /// The instruction that a sprite was at.
    fn running_at(&self, fault: &Fault) -> Option<(&Assembly, Span)> {
        let is_in_code = matches!(fault.cause, Cause::CodeCrashed | Cause::CodeHung);
        self.source_of(fault.address).filter(|_| fault.slot.is_some() && !is_in_code)
    }

    /// Of the hazards that were allowed, those that explain it best.
    fn suspects(&self, fault: &Fault, ram: Option<&Ram>) -> Vec<(&Assembly, Suspect)> {
        let mut all = Vec::from_iter(self.assemblies().rev().flat_map(|assembly| {
            let suspects = assembly.suspects(fault, &self.data.tables, ram);
            suspects.into_iter().map(move |suspect| (assembly, suspect))
        }));
        let best = all.iter().map(|(_, suspect)| suspect.likelihood).min();
        all.retain(|(_, suspect)| Some(suspect.likelihood) == best);
        all
    }
}
