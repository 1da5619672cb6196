//! Compares two traces frame by frame, and sees to it that nothing passes by being left out.

use super::Mismatch;
use super::fields::Rules;
use crate::TraceFrame;
use crate::trace::{CSV_HEADER, Fields};
use faxsprite_engine::{Slot, Span};
use faxsprite_play::names::{BadValue, excerpt};
use std::collections::{BTreeMap, BTreeSet};

/// How many unknown fields are remembered.
const UNKNOWN_LIMIT: usize = 32;

pub(super) struct Traces<'a> {
    rules: &'a Rules,
    /// The fields compared so far, by the kind of sprite. Those of the frame itself are under "".
    compared: BTreeMap<String, BTreeSet<String>>,
    has_compared_slots: bool,
    has_compared_events: bool,
    first_has_hero: bool,
    first_has_sprites: bool,
    /// The second side's fields that the first lacks.
    pub unknown: BTreeSet<String>,
}

impl Traces<'_> {
    pub fn new(rules: &Rules) -> Traces<'_> {
        Traces {
            rules,
            compared: BTreeMap::new(),
            has_compared_slots: false,
            has_compared_events: false,
            first_has_hero: false,
            first_has_sprites: false,
            unknown: BTreeSet::new(),
        }
    }

    /// What has once been compared may not stop: a missing field differs, and a missing list is empty.
    pub fn compare(&mut self, first: &TraceFrame, second: &TraceFrame) -> Vec<Mismatch> {
        let rules = self.rules;
        self.first_has_hero |= first.fields.contains_key("hero_x");
        self.first_has_sprites |= first.sprites.as_ref().is_some_and(|all| !all.is_empty());
        self.has_compared_slots |=
            first.sprites.is_some() && second.sprites.is_some() && !rules.ignores("sprites");
        self.has_compared_events |=
            first.events.is_some() && second.events.is_some() && !rules.ignores("events");

        let (mut found, mut pairs) = (Vec::new(), vec![(None, &first.fields, &second.fields)]);
        for slot in Slot::all().map(Slot::number).filter(|_| self.has_compared_slots) {
            match [first, second].map(|frame| frame.sprites.as_ref()?.get(&slot)) {
                [Some(first), Some(second)] => pairs.push((Some(slot), first, second)),
                [None, None] => {}
                both => found.push(mismatch(format!("id[{slot}]"), both.map(occupant))),
            }
        }
        for (slot, first, second) in pairs {
            self.compare_fields(slot, first, second, &mut found);
        }
        if self.has_compared_events {
            let is_heeded =
                |it: &&Fields| it.get("type").is_none_or(|name| !rules.ignores(&name.to_string()));
            let both = [first, second]
                .map(|frame| Vec::from_iter(frame.events.iter().flatten().filter(is_heeded)));
            let agree = |(first, second): (&&Fields, &&Fields)| {
                second.iter().all(|(name, value)| {
                    rules.ignores(name) || first.get(name).is_none_or(|own| own == value)
                })
            };
            if both[0].len() != both[1].len() || !both[0].iter().zip(&both[1]).all(agree) {
                found.push(mismatch("events".into(), both.map(|events| event_list(&events))));
            }
        }
        found
    }

    fn compare_fields(
        &mut self,
        slot: Option<u8>,
        first: &Fields,
        second: &Fields,
        found: &mut Vec<Mismatch>,
    ) {
        let kind = slot.map(|_| occupant(Some(first))).unwrap_or_default();
        let compared = self.compared.entry(kind).or_default();
        // Another engine has its own sprite names, so compare names only if ids are missing.
        let has_ids = first.contains_key("id") && second.contains_key("id");
        let is_label = |name: &str| name == "source" || name == "name" && has_ids;
        let only_first = first.keys().filter(|&name| !second.contains_key(name));
        for name in second.keys().chain(only_first) {
            if is_label(name) || self.rules.ignores(name) {
                continue;
            }
            let (both, was_compared) =
                ([first.get(name), second.get(name)], compared.contains(name));
            let differs = match both {
                [Some(first), Some(second)] => {
                    if !was_compared {
                        compared.insert(name.clone());
                    }
                    first != second
                }
                [Some(lone), None] | [None, Some(lone)] if was_compared => !lone.is_empty(),
                [None, _] if self.unknown.len() < UNKNOWN_LIMIT => {
                    self.unknown.insert(excerpt(name));
                    false
                }
                _ => false,
            };
            if differs {
                let field = slot.map_or(name.clone(), |slot| format!("{name}[{slot}]"));
                let values = both.map(|it| it.map_or("missing".into(), ToString::to_string));
                found.push(mismatch(field, values));
            }
        }
    }

    /// The names of the fields that were compared.
    pub fn compared(&self) -> BTreeSet<String> {
        let events = self.has_compared_events.then(|| "events".into());
        self.compared.values().flatten().map(|name| excerpt(name)).chain(events).collect()
    }

    /// Refuses a trace that had no difference only because its fields have other names.
    pub fn check_coverage(&self) -> Result<(), BadValue> {
        let (compared, rules) = (self.compared(), self.rules);
        let help = "name its fields as `faxsprite run --trace` does";
        if compared.is_empty() && !(self.has_compared_slots && self.unknown.is_empty()) {
            return Err(BadValue::new("the trace has no field that can be compared").help(help));
        }
        let lacks =
            |names: [&str; 2]| names.iter().all(|&it| !compared.contains(it) && !rules.ignores(it));
        let hero =
            self.first_has_hero && rules.span == Span::WholeFrame && lacks(["hero_x", "hero_y"]);
        let sprites = self.first_has_sprites && !rules.ignores("sprites") && lacks(["x", "y"]);
        let whose = match (hero, sprites) {
            (true, true) => "the hero or a sprite",
            (true, false) => "the hero",
            (false, true) => "a sprite",
            (false, false) => return Ok(()),
        };
        let is_foreign = |name: &&str| CSV_HEADER.split(',').all(|ours| ours != *name);
        let foreign = Vec::from_iter(self.unknown.iter().map(String::as_str).filter(is_foreign));
        if foreign.is_empty() {
            return Ok(());
        }
        let names = foreign.join(", ");
        let message =
            format!("the trace gives no x or y of {whose}, and has unknown fields: {names}");
        Err(BadValue::new(message).help(format!("{help}, or ignore those that are your own")))
    }
}

fn mismatch(field: String, [first, second]: [String; 2]) -> Mismatch {
    Mismatch { field, first, second, before: None }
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
