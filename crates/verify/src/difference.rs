//! The first span on which the engines disagree.

use crate::Case;
use crate::outcome::{LogEntry, Outcome};
use faxsprite_engine::data::Tables;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{AREA, Name, SCREEN};
use faxsprite_engine::{Fault, Mode, Ram, Span};
use std::borrow::Cow;
use std::fmt;

/// How many differing bytes are shown.
const SHOWN_BYTES: usize = 16;

pub struct Difference {
    pub mode: Mode,
    /// The number of the case, and of the span within it.
    pub case: u64,
    pub index: u64,
    /// The RAM from which one span reproduces the difference.
    pub before: Ram,
    /// The tables that it ran on, if the case wrote scripts of its own.
    pub tables: Option<Tables>,
    /// The `--engine` name of the engine that was compared with the 6502 engine.
    pub engine: &'static str,
    pub ours: Outcome,
    pub original: Outcome,
    pub bytes: Vec<Byte>,
    pub in_cartridge: bool,
}

impl Difference {
    /// A difference of the native engine, in a case's current span.
    pub(crate) fn new(
        case: &Case<'_>,
        index: u64,
        bytes: Vec<Byte>,
        ours: Outcome,
        original: Outcome,
    ) -> Difference {
        Difference {
            mode: case.mode,
            case: case.number,
            index,
            before: case.ram.clone(),
            tables: matches!(case.data, Cow::Owned(_)).then(|| case.data.tables.clone()),
            engine: "native",
            ours,
            original,
            bytes,
            in_cartridge: false,
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Difference { mode, case, index, before, engine, ours, original, bytes, .. } = self;
        let span = match mode.span {
            Span::SpritePass => "sprite pass",
            Span::WholeFrame => "whole frame",
        };
        let drawing = if mode.drawing { "" } else { ", with the native drawing off" };
        let (area, screen) = (before[AREA], before[SCREEN]);
        writeln!(f, "{span} {index} of case {case} differs, on screen {area}:{screen}{drawing}")?;

        if !bytes.is_empty() {
            writeln!(f, "  {:<24} address  before  {engine:<6}  original", "field")?;
        }
        for &byte in bytes.iter().take(SHOWN_BYTES) {
            let [before, ours, original] = [before, &ours.ram, &original.ram].map(|ram| ram[byte]);
            let (name, address) = (Name(byte).to_string(), byte.0);
            writeln!(
                f,
                "  {name:<24} ${address:04X}    ${before:02X}     ${ours:02X}     ${original:02X}"
            )?;
        }
        if bytes.len() > SHOWN_BYTES {
            writeln!(f, "  and {} more bytes", bytes.len() - SHOWN_BYTES)?;
        }

        if self.in_cartridge {
            writeln!(f, "  the cartridge's RAM differs")?;
        }
        if ours.log != original.log {
            let same = ours.log.0.iter().zip(&original.log.0).take_while(|(a, b)| a == b).count();
            let told = |outcome: &Outcome| match outcome.log.0.get(same) {
                Some(LogEntry::Event(event)) => format!("{event:?}"),
                Some(LogEntry::Step(step)) => format!("{step:?}"),
                None => "none".into(),
            };
            writeln!(
                f,
                "  event {}: {engine} {}, original {}",
                same + 1,
                told(ours),
                told(original)
            )?;
        }
        if ours.fault != original.fault {
            let said =
                |fault: Option<Fault>| fault.map_or("none".into(), |fault| format!("\"{fault}\""));
            writeln!(
                f,
                "  fault: {engine} {}, original {}",
                said(ours.fault),
                said(original.fault)
            )?;
        }
        Ok(())
    }
}

impl fmt::Debug for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
