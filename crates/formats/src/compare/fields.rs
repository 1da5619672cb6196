//! What a comparison leaves out, and how it compares two RAMs.

use super::Mismatch;
use crate::trace::CSV_HEADER;
use faxsprite_engine::ram::layout::{Contract, FIELDS, Field, Name};
use faxsprite_engine::{Ram, Span};
use faxsprite_play::events::event_names;
use faxsprite_play::names::{BadValue, choose, same_name};

/// The fields that only say how the state was drawn. `oam` stands for all of them.
const DRAWING: [&str; 5] = ["FLIP", "OAM_HALF", "OAM_CURSOR", "OAM_FULL", "OAM"];

pub(super) struct Rules {
    ignore: Vec<String>,
    fields: Vec<&'static Field>,
    /// Decides which bytes must match, by their `Contract`.
    pub span: Span,
}

impl Rules {
    /// A name to ignore has to be one of ours, or one that `is_theirs` knows.
    pub fn new(ignore: &[String], is_theirs: impl Fn(&str) -> bool) -> Result<Rules, BadValue> {
        let in_traces = CSV_HEADER.split(',').chain(["sprites"]).chain(event_names());
        let in_ram = FIELDS.iter().map(|field| field.name.to_ascii_lowercase());
        let known: Vec<String> = in_ram.chain(in_traces.map(String::from)).collect();
        for name in ignore {
            if let Err(unknown) = choose("field or event", name, &known)
                && !is_theirs(name)
            {
                return Err(unknown);
            }
        }
        let mut rules = Rules { ignore: ignore.into(), fields: Vec::new(), span: Span::WholeFrame };
        let is_ignored =
            |field: &Field| rules.ignores(field.name) || is_drawing(field) && rules.ignores("oam");
        rules.fields = FIELDS.iter().filter(|field| !is_ignored(field)).collect();
        Ok(rules)
    }

    pub fn ignores(&self, name: &str) -> bool {
        self.ignore.iter().any(|ignored| same_name(ignored, name))
    }

    pub fn between_rams(&self, first: &Ram, second: &Ram, before: Option<&Ram>) -> Vec<Mismatch> {
        if first == second {
            return Vec::new();
        }
        let is_promised = |field: &&&Field| match field.contract {
            Contract::Pass => true,
            Contract::Frame => self.span == Span::WholeFrame,
            Contract::Kept | Contract::Scratch => false,
        };
        let differing = |drawing: bool| {
            let fields =
                self.fields.iter().filter(is_promised).filter(|field| is_drawing(field) == drawing);
            let bytes =
                fields.flat_map(|field| field.bytes()).filter(|&byte| first[byte] != second[byte]);
            Vec::from_iter(bytes.map(|byte| Mismatch {
                field: Name(byte).to_string(),
                first: first[byte].to_string(),
                second: second[byte].to_string(),
                before: before.map(|ram| ram[byte]),
            }))
        };
        Some(differing(false)).filter(|state| !state.is_empty()).unwrap_or_else(|| differing(true))
    }
}

fn is_drawing(field: &Field) -> bool {
    DRAWING.contains(&field.name)
}
