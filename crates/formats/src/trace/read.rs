//! Reads a trace: ours, or one from another engine that has only some of the fields.

use super::{Record, VERSION};
use faxsprite_play::Session;
use faxsprite_play::names::{BadValue, excerpt, parse_number, same_name};
use serde_json::Value;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

/// How many lines of titles may stand above the header of a CSV file.
const TITLE_LINES: usize = 20;
/// The columns of a CSV file that belong to the row's sprite.
const SPRITE_COLUMNS: [&str; 11] =
    ["slot", "id", "name", "x", "y", "facing", "health", "phase", "behaviour", "source", "pose"];

/// A value of a trace, however it was spelled: `120`, `120.0`, `"$78"`.
#[derive(Clone, Debug)]
pub(crate) enum Scalar {
    Number(f64),
    Text(String),
}

pub(crate) type Fields = BTreeMap<String, Scalar>;

/// What a trace says about one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TraceFrame {
    pub(crate) frame: u32,
    /// The frame's own fields. The hero's are named as in CSV: `hero_x`.
    pub(crate) fields: Fields,
    /// By slot. This and the events are `None` where the trace does not record them.
    pub(crate) sprites: Option<BTreeMap<u8, Fields>>,
    pub(crate) events: Option<Vec<Fields>>,
}

/// The frames of a trace in either format, in order. It ends after the first error.
pub struct TraceReader<'a> {
    frames: Box<dyn Iterator<Item = Result<(usize, TraceFrame), BadValue>> + 'a>,
    last: Option<u32>,
}

impl Scalar {
    fn from_text(text: &str) -> Scalar {
        let text = text.trim().trim_start_matches('\'');
        let decimal =
            || text.replacen(',', ".", 1).parse().ok().filter(|number: &f64| number.is_finite());
        parse_number(text)
            .map(f64::from)
            .or_else(decimal)
            .map_or_else(|| Scalar::Text(text.into()), Scalar::Number)
    }

    fn from_json(value: &Value) -> Scalar {
        match value {
            Value::Null => Scalar::Text(String::new()),
            Value::String(text) => Scalar::from_text(text),
            other => other.as_f64().map_or_else(|| Scalar::Text(other.to_string()), Scalar::Number),
        }
    }

    fn whole(&self, most: u32) -> Option<u32> {
        let Scalar::Number(number) = *self else { return None };
        (number.fract() == 0.0 && (0.0..=f64::from(most)).contains(&number))
            .then_some(number as u32)
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Scalar::Text(text) if text.is_empty())
    }
}

impl PartialEq for Scalar {
    fn eq(&self, other: &Scalar) -> bool {
        match (self, other) {
            (Scalar::Number(one), Scalar::Number(other)) => one == other,
            (Scalar::Text(one), Scalar::Text(other)) => same_name(one, other),
            _ => false,
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Scalar::Number(number) => number.fmt(f),
            Scalar::Text(text) if text.is_empty() => f.write_str("nothing"),
            Scalar::Text(text) => f.write_str(&excerpt(text)),
        }
    }
}

impl TraceFrame {
    /// The frame that `session` has just run.
    pub fn of(session: &Session) -> TraceFrame {
        let record = serde_json::to_value(Record::of(session)).expect("a record is plain data");
        let mut frame = TraceFrame::from_json(&record).expect("a record has a frame and slots");
        frame.fields.entry("fault".into()).or_insert(Scalar::Text(String::new()));
        frame
    }

    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// Whether the frame, or one of its sprites, has a field.
    pub(crate) fn has(&self, name: &str) -> bool {
        let all = self.sprites.iter().flat_map(BTreeMap::values).chain([&self.fields]);
        all.flat_map(Fields::keys).any(|own| same_name(own, name))
    }

    fn from_fields(mut fields: Fields) -> Result<TraceFrame, String> {
        let number =
            fields.remove("frame").filter(|it| !it.is_empty()).ok_or("there is no `frame`")?;
        let frame =
            number.whole(u32::MAX).ok_or_else(|| format!("`{number}` is no frame number"))?;
        match fields.remove("version") {
            Some(version) if !version.is_empty() && version.whole(VERSION).is_none() => Err(
                format!("this is version {version} of the format, and we read version {VERSION}"),
            ),
            _ => Ok(TraceFrame { frame, fields, sprites: None, events: None }),
        }
    }

    fn from_json(line: &Value) -> Result<TraceFrame, String> {
        let (mut fields, mut sprites, mut events) = (Fields::new(), None, None);
        for (name, value) in line.as_object().ok_or("a frame has to be a JSON object")? {
            let list = || value.as_array().ok_or_else(|| format!("`{name}` has to be a list"));
            match (key(name).as_str(), value) {
                ("sprites", _) => sprites = Some(list()?),
                ("events", _) => events = Some(list()?),
                ("hero", Value::Object(_)) => fields.extend(json_fields(value, "hero_")),
                ("fault", Value::Object(_)) => {
                    _ = fields.insert("fault".into(), Scalar::from_json(&value["code"]))
                }
                (name, _) => _ = fields.insert(name.into(), Scalar::from_json(value)),
            }
        }
        let mut frame = TraceFrame::from_fields(fields)?;
        frame.sprites = sprites.map(|_| BTreeMap::new());
        for sprite in sprites.into_iter().flatten().filter(|sprite| !sprite.is_null()) {
            frame.add_sprite(json_fields(sprite, ""))?;
        }
        let event = |event: &Value| match event {
            Value::String(text) => event_fields(text),
            _ => json_fields(event, ""),
        };
        frame.events = events.map(|events| events.iter().map(event).collect());
        Ok(frame)
    }

    fn from_row(header: &[String], row: &csv::StringRecord) -> Result<TraceFrame, String> {
        if row.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            return Err(format!(
                "this row has {} cells, and the header {}",
                row.len(),
                header.len()
            ));
        }
        let (mut fields, mut sprite, mut events) = (Fields::new(), Fields::new(), None);
        // A spreadsheet drops the empty cells at the end of a row.
        for (name, cell) in header.iter().zip(row.iter().chain(std::iter::repeat(""))) {
            match name.as_str() {
                "" => {}
                "events" => {
                    let texts = cell.split('|').filter(|text| !text.trim().is_empty());
                    events = Some(texts.map(event_fields).collect());
                }
                _ if SPRITE_COLUMNS.contains(&name.as_str()) => {
                    _ = sprite.insert(name.clone(), Scalar::from_text(cell))
                }
                _ => _ = fields.insert(name.clone(), Scalar::from_text(cell)),
            }
        }
        let sprites = (!sprite.is_empty()).then(BTreeMap::new);
        let mut frame = TraceFrame { events, sprites, ..TraceFrame::from_fields(fields)? };
        if !sprite.values().all(Scalar::is_empty) {
            frame.add_sprite(sprite)?;
        }
        Ok(frame)
    }

    fn add_sprite(&mut self, mut sprite: Fields) -> Result<(), String> {
        let number = sprite.remove("slot").ok_or("a sprite has no `slot`")?;
        let slot = number.whole(7).ok_or_else(|| format!("a slot is 0 to 7, not `{number}`"))?;
        // An engine that writes all eight slots marks the free ones as the game does.
        if sprite.get("id") == Some(&Scalar::Number(255.0)) {
            return Ok(());
        }
        self.insert_sprite(slot as u8, sprite)
    }

    fn insert_sprite(&mut self, slot: u8, sprite: Fields) -> Result<(), String> {
        match self.sprites.get_or_insert_default().insert(slot, sprite) {
            Some(_) => Err(format!("frame {} has slot {slot} twice", self.frame)),
            None => Ok(()),
        }
    }

    /// Merges another CSV row of the same frame.
    fn merge(&mut self, row: TraceFrame) -> Result<(), String> {
        for (name, value) in row.fields.into_iter().filter(|(_, value)| !value.is_empty()) {
            match self.fields.insert(name.clone(), value.clone()) {
                Some(old) if !old.is_empty() && old != value && is_ours(&name) => {
                    return Err(format!(
                        "frame {} has both {old} and {value} for `{name}`",
                        self.frame
                    ));
                }
                _ => {}
            }
        }
        if self.events.as_ref().is_none_or(Vec::is_empty) {
            self.events = row.events;
        }
        row.sprites
            .into_iter()
            .flatten()
            .try_for_each(|(slot, sprite)| self.insert_sprite(slot, sprite))
    }
}

/// Whether a column is one of our per-frame ones. An unknown column may differ per sprite.
fn is_ours(column: &str) -> bool {
    column.starts_with("hero_") || ["area", "screen", "buttons", "random"].contains(&column)
}

/// A field's name in our spelling: `Hero X` and `heroX` are `hero_x`.
fn key(name: &str) -> String {
    // Most names are ours, and a long trace has millions.
    if name.bytes().all(|it| it.is_ascii_lowercase())
        && !name.starts_with("hero")
        && name != "behavior"
    {
        return name.into();
    }
    let plain: String =
        name.chars().filter(|letter| !letter.is_whitespace() && !"_-.".contains(*letter)).collect();
    let plain = plain.to_lowercase().replace("behavior", "behaviour");
    plain
        .strip_prefix("hero")
        .filter(|rest| !rest.is_empty())
        .map_or(plain.clone(), |rest| format!("hero_{rest}"))
}

fn json_fields(object: &Value, prefix: &str) -> Fields {
    let entries = object.as_object().into_iter().flatten();
    entries
        .map(|(name, value)| (prefix.to_owned() + &key(name), Scalar::from_json(value)))
        .collect()
}

/// An event as CSV has it: `hero_hit slot=7 id=42 damage=3`.
fn event_fields(text: &str) -> Fields {
    let words = text.split_whitespace().map(|word| word.split_once('=').unwrap_or(("type", word)));
    words.map(|(name, value)| (key(name), Scalar::from_text(value))).collect()
}

fn is_comment(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("//")
}

fn skip_comments(mut text: &str) -> &str {
    while is_comment(text) {
        text = text.split_once(['\n', '\r']).map_or("", |(_, rest)| rest.trim_start());
    }
    text
}

fn at_line(line: usize, message: impl fmt::Display) -> BadValue {
    BadValue::new(format!("line {line}: {message}"))
}

impl<'a> TraceReader<'a> {
    /// The text of a file in UTF-8 or UTF-16, unless it holds binary data.
    pub fn text_of(file: &[u8]) -> Option<Cow<'_, str>> {
        Some(encoding_rs::UTF_8.decode(file).0).filter(|text| !text.contains('\0'))
    }

    /// Tells JSON from CSV by the text itself.
    pub fn new(text: &'a str) -> Result<TraceReader<'a>, BadValue> {
        let frames: Box<dyn Iterator<Item = _>> =
            match skip_comments(text.trim_start()).chars().next() {
                None if text.trim().is_empty() => return Err(BadValue::new("it is empty")),
                Some('{' | '[') => Box::new(json_frames(text)),
                _ => Box::new(csv_frames(text)?),
            };
        Ok(TraceReader { frames, last: None })
    }
}

impl Iterator for TraceReader<'_> {
    type Item = Result<TraceFrame, BadValue>;

    fn next(&mut self) -> Option<Self::Item> {
        let frame =
            self.frames.next()?.and_then(|(line, frame)| match self.last.replace(frame.frame) {
                Some(last) if last >= frame.frame => {
                    Err(at_line(line, format!("frame {} comes after frame {last}", frame.frame))
                        .help("the frames have to be in order, each once"))
                }
                _ => Ok(frame),
            });
        if frame.is_err() {
            self.frames = Box::new(std::iter::empty());
        }
        Some(frame)
    }
}

/// JSON objects one after the other, on one line each or not, or in one list.
fn json_frames(text: &str) -> impl Iterator<Item = Result<(usize, TraceFrame), BadValue>> {
    let (mut rest, mut line) = (text, 1);
    std::iter::from_fn(move || {
        let is_between =
            |letter: char| letter.is_whitespace() || "[],\u{1A}\u{FEFF}".contains(letter);
        let object =
            skip_comments(rest.trim_start_matches(is_between)).trim_start_matches(is_between);
        line += rest[..rest.len() - object.len()].matches('\n').count();
        let mut values = serde_json::Deserializer::from_str(object).into_iter::<Value>();
        let (value, start) = (values.next()?, line);
        line += object[..values.byte_offset()].matches('\n').count();
        rest = &object[values.byte_offset()..];
        let value = value.map_err(|error| {
            let cause = error.to_string();
            let cause = cause.split(" at line").next().unwrap_or_default();
            at_line(start + error.line().saturating_sub(1), format!("this is not JSON: {cause}"))
        });
        let frame = value
            .and_then(|value| TraceFrame::from_json(&value).map_err(|cause| at_line(start, cause)));
        Some(frame.map(|frame| (start, frame)))
    })
}

fn csv_frames(
    text: &str,
) -> Result<impl Iterator<Item = Result<(usize, TraceFrame), BadValue>>, BadValue> {
    let rows = |delimiter: u8| {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        builder.from_reader(text.as_bytes()).into_records().flatten()
    };
    let column = |cell: &str| key(cell.trim_matches(['"', '#']));
    let names = |row: &csv::StringRecord| row.iter().map(column).collect::<Vec<_>>();
    let found = b",;\t|".iter().find_map(|&delimiter| {
        let mut rows = rows(delimiter);
        let mut headers = rows.by_ref().take(TITLE_LINES).map(|row| names(&row));
        let header =
            headers.find(|names| names.len() > 1 && names.iter().any(|name| name == "frame"))?;
        Some((header, rows))
    });
    let (header, rows) = found.ok_or_else(|| {
        BadValue::new(format!(
            "it starts with `{}`, and is neither JSON Lines nor CSV with a `frame` column and at \
             least one more",
            excerpt(text.trim_start().lines().next().unwrap_or_default())
        ))
    })?;
    let is_repeated =
        |&(index, name): &(usize, &String)| !name.is_empty() && header[..index].contains(name);
    if let Some((_, name)) = header.iter().enumerate().take(1000).find(is_repeated) {
        return Err(BadValue::new(format!("there are two columns called `{}`", excerpt(name))));
    }
    let frame_column = header.iter().position(|name| name == "frame").unwrap_or_default();
    let rows = rows.filter_map(move |row| {
        let line = row.position().map_or(0, |position| position.line() as usize);
        // A line break in a cell means that an unclosed quote has swallowed the next rows.
        if row.iter().any(|cell| cell.contains(['\n', '\r'])) {
            return Some(Err(at_line(line, "a quote opens here, and is not closed on this line")));
        }
        let is_blank = row.iter().all(|cell| cell.trim_matches('\u{1A}').is_empty());
        // A spreadsheet's `#REF!` starts like a comment, but in a full row.
        let is_remark = row.len() < header.len() && row.get(0).is_some_and(is_comment);
        let is_header = || row.get(frame_column).is_some_and(|cell| column(cell) == "frame");
        (!is_blank && !is_remark && !is_header()).then(|| {
            TraceFrame::from_row(&header, &row)
                .map(|frame| (line, frame))
                .map_err(|cause| at_line(line, cause))
        })
    });
    let mut rows = rows.peekable();
    Ok(std::iter::from_fn(move || {
        Some(rows.next()?.and_then(|(line, mut frame)| {
            let number = frame.frame;
            let goes_on = |row: &Result<(usize, TraceFrame), _>| {
                !row.as_ref().is_ok_and(|(_, row)| row.frame != number)
            };
            while let Some(row) = rows.next_if(goes_on) {
                let (line, row) = row?;
                frame.merge(row).map_err(|cause| at_line(line, cause))?;
            }
            Ok((line, frame))
        }))
    }))
}
