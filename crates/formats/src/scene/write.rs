//! Writes a scene as tidy TOML that reads back equal.

use super::{GameKind, MadeOn, Scene, VERSION};
use faxsprite_engine::ram::layout::{Field, Name};
use faxsprite_engine::ram::{Byte, RAM_SIZE};
use faxsprite_play::{Change, Edit, SpriteSetup, StartState, Within};
use faxsprite_play::{EngineChoice, Inputs, Script, ScriptText};
use std::fmt::{self, Display, Formatter};
use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

/// The width at which long values are wrapped.
const WIDTH: usize = 90;

impl Display for Scene {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let start = &self.recording.start;
        let yes = |flag: bool| flag.then(|| "true".to_string());
        let list = |items: Vec<String>| (!items.is_empty()).then(|| list(&items));
        let short_sprites: Option<Vec<_>> = start.sprites.iter().map(short_sprite).collect();
        let entries = [
            ("version", Some(VERSION.to_string())),
            ("description", self.description.as_deref().map(quoted)),
            ("game", Some(quoted(if self.game == GameKind::Rom { "rom" } else { "starter" }))),
            ("made_on", self.made_on.as_ref().map(MadeOn::to_toml)),
            ("engine", (self.engine != EngineChoice::Auto).then(|| quoted(self.engine.name()))),
            ("patches", list(self.patches.iter().map(|name| quoted(name)).collect())),
            ("screen", start.screen.as_deref().map(quoted)),
            ("room", start.room.as_deref().map(quoted)),
            ("clear_sprites", yes(start.clear_sprites)),
            ("remove", list(start.removed.iter().map(|key| quoted(&key.to_string())).collect())),
            ("sprites", short_sprites.clone().and_then(list)),
            ("random", start.random.map(|position| position.to_string())),
            ("sprites_only", yes(start.sprites_only)),
            ("doors", (!start.doors).then(|| "false".into())),
            ("frames", self.recording.frames.map(|frames| frames.to_string())),
            (
                "buttons",
                (self.recording.buttons.frames() > 0).then(|| buttons(&self.recording.buttons)),
            ),
        ];
        write_entries(f, present(entries))?;
        match &start.ram {
            Some(StartState::File(name)) => writeln!(f, "ram = {}", quoted(name))?,
            Some(StartState::Ram(ram)) => writeln!(f, "ram_hex = {}", hex(&ram.0))?,
            Some(StartState::PowerOn) => match &start.mantra {
                Some(mantra) => writeln!(f, "mantra = {}", quoted(mantra))?,
                None => writeln!(f, "power_on = true")?,
            },
            Some(StartState::Movie(movie)) => {
                let frame = movie.frame().map(|frame| frame.to_string());
                write_entries(
                    f,
                    present([("movie", Some(quoted(&movie.file))), ("movie_frame", frame)]),
                )?;
                if movie.is_followed {
                    writeln!(f, "follows_movie = true")?;
                }
            }
            None => {}
        }
        if start.hero.entries().next().is_some() {
            write_table(f, "[hero]", start.hero.entries())?;
        }
        for sprite in start.sprites.iter().filter(|_| short_sprites.is_none()) {
            write_table(f, "[[sprites]]", sprite_entries(sprite))?;
        }
        for script in &self.scripts {
            write_table(f, "[[scripts]]", script_entries(script))?;
        }
        for edits in edit_tables(&self.recording.edits) {
            write_table(f, "[[edits]]", edit_entries(edits))?;
        }
        if !self.files.is_empty() {
            let files = self.files.iter().map(|(name, bytes)| file_entry(name, bytes));
            write_table(f, "[files]", files)?;
        }
        self.expectations.iter().try_for_each(|it| write_table(f, "[[expect]]", it.entries()))
    }
}

pub(super) fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_default().to_toml_value()
}

pub(super) fn key(name: &str) -> String {
    TomlKeyBuilder::new(name).as_default().to_toml_key()
}

fn present<const N: usize>(
    entries: [(&str, Option<String>); N],
) -> impl Iterator<Item = (&str, String)> {
    entries.into_iter().filter_map(|(key, value)| Some((key, value?)))
}

fn write_entries(
    f: &mut Formatter,
    mut entries: impl Iterator<Item = (impl Display, String)>,
) -> fmt::Result {
    entries.try_for_each(|(key, value)| writeln!(f, "{key} = {value}"))
}

fn write_table(
    f: &mut Formatter,
    header: &str,
    entries: impl Iterator<Item = (impl Display, String)>,
) -> fmt::Result {
    writeln!(f, "\n{header}")?;
    write_entries(f, entries)
}

fn list(items: &[String]) -> String {
    let line = items.join(", ");
    if line.len() < WIDTH {
        format!("[{line}]")
    } else {
        format!("[\n    {},\n]", items.join(",\n    "))
    }
}

fn buttons(inputs: &Inputs) -> String {
    let mut lines = vec![String::new()];
    for step in inputs.to_string().split_inclusive(", ") {
        match lines.last_mut() {
            Some(line) if line.len() + step.len() <= WIDTH => line.push_str(step),
            _ => lines.push(step.into()),
        }
    }
    let lines: Vec<&str> = lines.iter().map(|line| line.trim_end_matches(", ")).collect();
    quoted(&(lines.join("\n") + if lines.len() > 1 { "\n" } else { "" }))
}

fn hex(bytes: &[u8]) -> String {
    quoted(&String::from_iter(bytes.chunks(32).map(|line| hex::encode_upper(line) + "\n")))
}

/// An embedded file's entry: as text if that reads back the same, or else as hex.
fn file_entry(name: &str, bytes: &[u8]) -> (String, String) {
    let is_plain = |text: &&str| !text.contains('\0') && super::problem::plain(text) == *text;
    match str::from_utf8(bytes).ok().filter(is_plain) {
        Some(text) => (key(name), quoted(text)),
        None => (key(name) + ".hex", hex(bytes)),
    }
}

/// `NAME@X,Y`, if that says it all.
fn short_sprite(sprite: &SpriteSetup) -> Option<String> {
    let text = format!("{}@{},{}", sprite.name, sprite.x, sprite.y);
    text.parse().is_ok_and(|read: SpriteSetup| read == *sprite).then(|| quoted(&text))
}

fn sprite_entries(sprite: &SpriteSetup) -> impl Iterator<Item = (&str, String)> {
    present([
        ("name", Some(quoted(&sprite.name))),
        ("x", Some(sprite.x.to_string())),
        ("y", Some(sprite.y.to_string())),
        ("slot", sprite.slot.map(|slot| slot.to_string())),
        ("facing", sprite.facing.map(|facing| quoted(facing.name()))),
        ("health", sprite.health.map(|health| health.to_string())),
        ("value", sprite.value.map(|value| value.to_string())),
    ])
}

fn script_entries(script: &Script) -> impl Iterator<Item = (&str, String)> {
    let (name_key, text) = match &script.text {
        ScriptText::InFile => ("file", None),
        ScriptText::Inline(text) => ("name", Some(quoted(text))),
    };
    present([
        (name_key, (!script.name.is_empty() || text.is_none()).then(|| quoted(&script.name))),
        ("partial", script.partial.then(|| "true".into())),
        ("allow_hazards", script.allow_hazards.then(|| "true".into())),
        ("text", text),
    ])
}

/// Groups edits into tables, split where the moment or sprite changes, or a key would repeat.
fn edit_tables(mut edits: &[Edit]) -> impl Iterator<Item = &[Edit]> {
    std::iter::from_fn(move || {
        let first = edits.first()?;
        let mut seen = std::collections::BTreeSet::new();
        let is_new = |edit: &&Edit| {
            let address = edit.change.target().map(|(_, address)| address % RAM_SIZE as u16);
            edit.is_made_with(first)
                && edit.change.key() == first.change.key()
                && seen.insert(address)
        };
        let length = edits.iter().take_while(is_new).count();
        edits.split_off(..length)
    })
}

fn written(edit: &Edit) -> Option<(Byte, u8)> {
    match edit.change {
        Change::Write(byte, value) => Some((Byte(byte.0 % RAM_SIZE as u16), value)),
        Change::Set(..) | Change::Spawn(_) => None,
    }
}

fn edit_entries(edits: &[Edit]) -> impl Iterator<Item = (String, String)> {
    let frame = edits.first().map(|edit| ("frame".to_string(), edit.frame.to_string()));
    let before = edits.first().and_then(|edit| edit.within).map(|Within { slot, step }| {
        ("before".to_string(), format!("{{ slot = {slot}, step = {step} }}"))
    });
    let sprite = edits.first().and_then(|edit| edit.change.key());
    let sprite = sprite.map(|key| ("sprite".to_string(), quoted(&key.to_string())));
    let field = |byte| Field::containing(byte).map(|field| field.address);
    let runs = edits.chunk_by(move |one, next| {
        let pair = written(one).zip(written(next));
        pair.is_some_and(|((one, _), (next, _))| one.0 + 1 == next.0 && field(one) == field(next))
    });
    frame.into_iter().chain(before).chain(sprite).chain(runs.map(|run| match &run[0].change {
        &Change::Set(_, column, value) => {
            let name = Field::containing(Byte(column.0)).map_or("", |field| field.name);
            (name.to_ascii_lowercase(), value.to_string())
        }
        Change::Spawn(sprite) => (
            "spawn".into(),
            short_sprite(sprite).unwrap_or_else(|| inline_table(sprite_entries(sprite))),
        ),
        &Change::Write(first, value) if run.len() == 1 => {
            (key(&Name(first).to_string()), value.to_string())
        }
        &Change::Write(first, _) => {
            let values: Vec<u8> = run.iter().filter_map(written).map(|(_, value)| value).collect();
            (key(&Name(first).to_string()), format!("{values:?}"))
        }
    }))
}

pub(super) fn inline_table(entries: impl Iterator<Item = (impl Display, String)>) -> String {
    let entries: Vec<String> = entries.map(|(key, value)| format!("{key} = {value}")).collect();
    format!("{{ {} }}", entries.join(", "))
}
