//! Compares one frame, field by field.

use super::Mismatch;
use crate::TraceFrame;
use crate::trace::{CSV_HEADER, Fields};
use faxsprite_engine::ram::layout::{Contract, FIELDS, Field, Name};
use faxsprite_engine::{Ram, Slot, Span};
use faxsprite_play::events::event_names;
use faxsprite_play::names::{BadValue, choose, same_name};
use std::collections::BTreeSet;

/// The fields that only say how the state was drawn. `oam` stands for all of them.
const DRAWING: [&str; 5] = ["FLIP", "OAM_HALF", "OAM_CURSOR", "OAM_FULL", "OAM"];
/// How many unknown fields are remembered.
const UNKNOWN_LIMIT: usize = 32;

pub(super) struct Rules {
    ignore: Vec<String>,
    fields: Vec<&'static Field>,
    /// Decides which bytes must match, by their `Contract`.
    pub span: Span,
}

#[derive(Default)]
pub(super) struct Compared {
    pub values: bool,
    /// Whether the set of occupied slots was compared.
    pub slots: bool,
}

impl Rules {
    pub fn new(ignore: &[String]) -> Result<Rules, BadValue> {
        let in_traces = CSV_HEADER.split(',').chain(["sprites"]).chain(event_names());
        let in_ram = FIELDS.iter().map(|field| field.name.to_ascii_lowercase());
        let known: Vec<String> = in_ram.chain(in_traces.map(String::from)).collect();
        ignore.iter().try_for_each(|name| choose("field or event", name, &known).map(drop))?;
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

    /// Compares two trace frames, and notes in `compared` which kinds of data both had.
    pub fn between_frames(
        &self,
        first: &TraceFrame,
        second: &TraceFrame,
        unknown: &mut BTreeSet<String>,
        compared: &mut Compared,
    ) -> Vec<Mismatch> {
        let mut found = Vec::new();
        let mut differ = |field: String, first: String, second: String| {
            found.push(Mismatch { field, first, second, before: None });
        };
        let mut pairs = vec![(String::new(), &first.fields, &second.fields)];
        let sprites = first
            .sprites
            .as_ref()
            .zip(second.sprites.as_ref())
            .filter(|_| !self.ignores("sprites"));
        for (slot, (first, second)) in
            Slot::all().flat_map(|slot| sprites.map(|both| (slot.number(), both)))
        {
            match (first.get(&slot), second.get(&slot)) {
                (Some(first), Some(second)) => pairs.push((format!("[{slot}]"), first, second)),
                (None, None) => {}
                (first, second) => differ(format!("id[{slot}]"), occupant(first), occupant(second)),
            }
        }
        for (index, first, second) in pairs {
            // Another engine has its own sprite names, so compare names only if ids are missing.
            let has_ids = first.contains_key("id") && second.contains_key("id");
            let is_label = |name: &str| name == "source" || name == "name" && has_ids;
            for (name, value) in
                second.iter().filter(|(name, _)| !is_label(name) && !self.ignores(name))
            {
                match first.get(name) {
                    Some(own) if own != value => {
                        differ(format!("{name}{index}"), own.to_string(), value.to_string())
                    }
                    Some(_) => compared.values = true,
                    None if unknown.len() < UNKNOWN_LIMIT => {
                        _ = unknown.insert(faxsprite_play::names::excerpt(name))
                    }
                    None => {}
                }
            }
        }
        let events =
            first.events.as_ref().zip(second.events.as_ref()).filter(|_| !self.ignores("events"));
        if let Some((first, second)) =
            events.map(|(first, second)| (self.heeded(first), self.heeded(second)))
        {
            let agree = |(first, second): (&&Fields, &&Fields)| {
                second.iter().all(|(name, value)| {
                    self.ignores(name) || first.get(name).is_none_or(|own| own == value)
                })
            };
            if first.len() != second.len() || !first.iter().zip(&second).all(agree) {
                differ("events".into(), event_list(&first), event_list(&second));
            }
        }
        compared.slots |= sprites.is_some();
        compared.values |= events.is_some();
        found
    }

    fn heeded<'a>(&self, events: &'a [Fields]) -> Vec<&'a Fields> {
        let is_ignored =
            |event: &Fields| event.get("type").is_some_and(|name| self.ignores(&name.to_string()));
        events.iter().filter(|event| !is_ignored(event)).collect()
    }
}

fn is_drawing(field: &Field) -> bool {
    DRAWING.contains(&field.name)
}

fn occupant(sprite: Option<&Fields>) -> String {
    let id = sprite.map(|sprite| sprite.get("id").or(sprite.get("name")));
    id.map_or("no sprite".into(), |id| id.map_or("a sprite".into(), ToString::to_string))
}

fn event_list(events: &[&Fields]) -> String {
    let text = |event: &&Fields| {
        let details = event
            .iter()
            .filter(|(name, _)| *name != "type")
            .map(|(name, value)| format!(" {name}={value}"));
        event.get("type").map(ToString::to_string).into_iter().chain(details).collect::<String>()
    };
    if events.is_empty() {
        "none".into()
    } else {
        events.iter().map(text).collect::<Vec<_>>().join(" | ")
    }
}
