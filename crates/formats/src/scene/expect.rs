//! What a scene expects of its run, and how that is written.

use super::problem::{Code, Origin, Role};
use super::read::belongs_at_top;
use super::values::{Entry, Reader, Value, in_file_order, items};
use super::write::{inline_table, key, quoted};
use faxsprite_engine::Slot;
use faxsprite_play::events::{SPRITE_EVENTS, event_names};
use faxsprite_play::field::{Place, Shape};
use faxsprite_play::names::{BadValue, choose, same_name};
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use toml::de::DeValue;

const KEYS: [&str; 9] =
    ["happens", "never", "always", "finally", "sprite", "slot", "from", "by", "times"];
/// The event that is a fault.
pub(super) const FAULT: &str = "fault";

/// One `[[expect]]` of a scene. It reads from the inside of an inline table, as in
/// `happens = "hero_hit", by = 200`, and shows as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expectation {
    pub(super) when: When,
    pub(super) what: What,
    pub(super) sprite: Option<String>,
    pub(super) slot: Option<Slot>,
    pub(super) from: Option<u32>,
    pub(super) by: Option<u32>,
    pub(super) times: Option<RangeInclusive<u32>>,
}

/// In the order of [`KEYS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum When {
    Happens,
    Never,
    Always,
    Finally,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum What {
    Event(&'static str),
    /// All of these at once.
    State(Vec<Bound>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bound {
    pub name: String,
    /// The field to test, or `None` for the count of sprites.
    pub place: Option<Place>,
    pub range: RangeInclusive<u32>,
}

impl Bound {
    pub fn is_per_sprite(&self) -> bool {
        self.place.is_some_and(|place| place.shape == Shape::Column)
    }
}

impl Expectation {
    /// This expectation limited to the frames from `first` on, renumbered for a scene that starts
    /// `skipped` frames later. `None` if it is only about earlier frames.
    pub fn only_from(self, first: u32, skipped: u32) -> Option<Expectation> {
        if self.when == When::Finally {
            return Some(self);
        }
        let from = Some(self.from.unwrap_or(0).max(first).saturating_sub(skipped));
        let by = self.by.map(|by| by.saturating_sub(skipped));
        self.by.is_none_or(|by| by >= first).then_some(Expectation { from, by, ..self })
    }

    pub(super) fn read(
        reader: &mut Reader,
        value: &Value,
        origin: &mut Origin,
    ) -> Option<Expectation> {
        let table = reader.table(value)?;
        let entries = reader.entries(table, &KEYS, belongs_at_top);
        let (mut claims, mut sprite, mut slot) = (Vec::new(), None, None);
        let (mut from, mut by, mut times) = (None, None, None);
        for entry @ &Entry { key, value, .. } in &entries {
            match key {
                "happens" => claims.push((entry, When::Happens)),
                "never" => claims.push((entry, When::Never)),
                "always" => claims.push((entry, When::Always)),
                "finally" => claims.push((entry, When::Finally)),
                "sprite" => sprite = reader.named(Role::Sprite, value, origin),
                "slot" => slot = reader.number(key, value, 7).and_then(Slot::new),
                "from" => from = reader.number(key, value, u32::MAX),
                "by" => by = reader.number(key, value, u32::MAX),
                _ => times = range(reader, key, value, u32::MAX),
            }
        }
        let Some(&(claim, when)) = claims.first() else {
            let mistake = BadValue::new("this expects nothing")
                .help("add `happens`, `never`, `always` or `finally`");
            reader.report(Code::MissingKey, value.span(), mistake);
            return None;
        };
        if let Some((second, _)) = claims.get(1) {
            let mistake =
                BadValue::new("an expectation makes one claim").help("start another [[expect]]");
            reader.report(Code::Conflict, second.key_span.clone(), mistake);
        }
        // An empty stand-in lets the sprite's name be checked too.
        let what = what(reader, claim.value, when);
        let is_whole = what.is_some();
        let what = what.unwrap_or(What::State(Vec::new()));
        let expectation = Expectation { when, what, sprite, slot, from, by, times };
        for entry in entries.iter().filter(|_| is_whole) {
            if let Some(mistake) = expectation.objection_to(entry.key) {
                reader.report(Code::Conflict, entry.key_span.clone(), BadValue::new(mistake));
            }
        }
        origin.note(
            Role::Expectation,
            &expectation.to_string(),
            claim.key_span.start..claim.value.span().end,
        );
        Some(expectation)
    }

    /// Why a key makes no sense in this expectation.
    fn objection_to(&self, key: &str) -> Option<String> {
        let has_sprite = match &self.what {
            What::Event(name) => *name == FAULT || SPRITE_EVENTS.contains(name),
            What::State(bounds) => {
                bounds.iter().any(|bound| bound.is_per_sprite() || bound.place.is_none())
            }
        };
        let counts = self.when == When::Happens && matches!(self.what, What::Event(_));
        match key {
            "sprite" | "slot" if !has_sprite => {
                Some(format!("`{key}` picks a sprite, and this claim is about none"))
            }
            "times" if !counts => Some("`times` counts an event that `happens`".into()),
            "from" | "by" if self.when == When::Finally => {
                Some(format!("`finally` is about the last frame, and takes no `{key}`"))
            }
            "by" if self.by.is_some() && self.by < self.from => {
                Some("`by` is before `from`".into())
            }
            _ => None,
        }
    }

    /// Its keys, with their values as TOML.
    pub(super) fn entries(&self) -> impl Iterator<Item = (&'static str, String)> {
        let what = match &self.what {
            What::Event(name) => quoted(name),
            What::State(bounds) => inline_table(
                bounds.iter().map(|bound| (key(&bound.name), range_value(&bound.range))),
            ),
        };
        let entries = [
            (KEYS[self.when as usize], Some(what)),
            ("sprite", self.sprite.as_deref().map(quoted)),
            ("slot", self.slot.map(|slot| slot.to_string())),
            ("from", self.from.map(|frame| frame.to_string())),
            ("by", self.by.map(|frame| frame.to_string())),
            ("times", self.times.as_ref().map(range_value)),
        ];
        entries.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }
}

fn what(reader: &mut Reader, value: &Value, when: When) -> Option<What> {
    if value.get_ref().is_str() && matches!(when, When::Happens | When::Never) {
        let names: Vec<&str> = event_names().chain([FAULT]).collect();
        return reader
            .parsed(value, |text| choose("event", text, &names))
            .map(|index| What::Event(names[index]));
    }
    let Some(table) = value.get_ref().as_table().filter(|table| !table.is_empty()) else {
        let mistake = BadValue::new("expected a condition")
            .help("write one as in { x = [64, 128], y = 160 }");
        reader.report(Code::WrongType, value.span(), mistake);
        return None;
    };
    let bounds = in_file_order(table).into_iter().map(|(name, value)| {
        if reader.has_enough() {
            return None;
        }
        let place = place(name.get_ref())
            .map_err(|mistake| reader.report(Code::UnknownKey, name.span(), mistake))
            .ok()?;
        let range = range(reader, name.get_ref(), value, place.map_or(8, Place::most))?;
        Some(Bound { name: name.get_ref().to_string(), place, range })
    });
    // Collected twice, so that the bounds after a bad one are checked too.
    bounds.collect::<Vec<_>>().into_iter().collect::<Option<_>>().map(What::State)
}

fn place(name: &str) -> Result<Option<Place>, BadValue> {
    if same_name(name, "count") {
        return Ok(None);
    }
    match Place::parse(name)? {
        place @ Place { shape: Shape::List, .. } => Err(place.needs_index(name)),
        place => Ok(Some(place)),
    }
}

/// A number, or `[lowest, highest]`.
fn range(reader: &mut Reader, what: &str, value: &Value, most: u32) -> Option<RangeInclusive<u32>> {
    let ends: Option<Vec<u32>> =
        items(value).iter().map(|end| reader.number(what, end, most)).collect();
    let range = match ends?[..] {
        [only] => Ok(only..=only),
        [lowest, highest] if lowest <= highest => Ok(lowest..=highest),
        _ => Err(BadValue::new("a range is [lowest, highest]")),
    };
    reader.accept(value, range)
}

fn range_value(range: &RangeInclusive<u32>) -> String {
    match (range.start(), range.end()) {
        (lowest, highest) if lowest == highest => lowest.to_string(),
        (lowest, highest) => format!("[{lowest}, {highest}]"),
    }
}

fn range_words(range: &RangeInclusive<u32>) -> String {
    range_value(range).trim_matches(['[', ']']).replace(", ", " to ")
}

impl FromStr for Expectation {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Expectation, BadValue> {
        let text = format!("{{{text}}}");
        let value = DeValue::parse(&text).map_err(|error| {
            BadValue::new(error.message()).help("write it as in happens='hero_hit', by=200")
        })?;
        let mut reader = Reader { text: &text, problems: Vec::new() };
        let expectation = Expectation::read(&mut reader, &value, &mut Origin::default());
        match reader.problems.into_iter().next() {
            Some(problem) => Err(problem.mistake),
            None => expectation.ok_or_else(|| BadValue::new("this expects nothing")),
        }
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.sprite, self.slot) {
            (Some(sprite), Some(slot)) => write!(f, "{sprite} in slot {slot}: ")?,
            (Some(sprite), None) => write!(f, "{sprite}: ")?,
            (None, Some(slot)) => write!(f, "slot {slot}: ")?,
            (None, None) => {}
        }
        match &self.what {
            What::Event(name) if self.when == When::Never => write!(f, "{name} never happens")?,
            What::Event(name) => write!(f, "{name} happens")?,
            What::State(bounds) => {
                let bounds = bounds
                    .iter()
                    .map(|bound| format!("{} is {}", bound.name, range_words(&bound.range)));
                let when = ["at some point", "never", "always", "finally"][self.when as usize];
                write!(f, "{when} {}", bounds.collect::<Vec<_>>().join(" and "))?;
            }
        }
        match &self.times {
            Some(times) if *times == (1..=1) => f.write_str(" once")?,
            Some(times) => write!(f, " {} times", range_words(times))?,
            None => {}
        }
        match (self.from, self.by) {
            (Some(from), Some(by)) => write!(f, " in frames {from} to {by}"),
            (Some(from), None) => write!(f, " from frame {from} on"),
            (None, Some(by)) if self.when == When::Happens => write!(f, " by frame {by}"),
            (None, Some(by)) => write!(f, " up to frame {by}"),
            (None, None) => Ok(()),
        }
    }
}
