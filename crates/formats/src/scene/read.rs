//! Reads a scene's TOML, and reports every mistake in one go.

use super::problem::{Code, Origin, PROBLEM_LIMIT, Problem, Role};
use super::values::{Entry, Reader, Value, in_file_order, items};
use super::{Expectation, GameKind, MadeOn, Scene, VERSION};
use faxsprite_engine::{Ram, Slot};
use faxsprite_play::field::parse_dump;
use faxsprite_play::names::{BadValue, choose, same_name};
use faxsprite_play::{Change, Edit, MovieStart, SpriteSetup, StartState, Within, parse_facing};
use faxsprite_play::{HeroSetup, Inputs, Recording, Report, Script, ScriptText};
use std::collections::BTreeMap;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const KEYS: [&str; 28] = [
    "version",
    "description",
    "game",
    "made_on",
    "engine",
    "patches",
    "scripts",
    "screen",
    "room",
    "ram",
    "clear_sprites",
    "remove",
    "sprites",
    "hero",
    "random",
    "sprites_only",
    "doors",
    "buttons",
    "frames",
    "edits",
    "expect",
    "ram_hex",
    "files",
    "movie",
    "movie_frame",
    "follows_movie",
    "power_on",
    "mantra",
];
const SPRITE_KEYS: [&str; 7] = ["name", "x", "y", "slot", "facing", "health", "value"];
const SCRIPT_KEYS: [&str; 5] = ["file", "text", "name", "partial", "allow_hazards"];

impl Scene {
    /// Reads a scene file that has no mistake. `name` is what messages call it.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Scene, Report> {
        let mut report = Report::default();
        let scene = Scene::read(name, bytes, &mut report);
        scene.filter(|_| !report.has_errors()).ok_or(report)
    }

    /// Reads as much of a scene file as makes sense, and adds its mistakes to `report`. Going on to
    /// [`open`](Self::open) with the result finds the rest of them.
    pub fn read(name: &str, bytes: &[u8], report: &mut Report) -> Option<Scene> {
        let mut origin = Origin::decode(name, bytes, report)?;
        let text = origin.text().to_owned();
        let mut reader = Reader { text: &text, problems: Vec::new() };
        let scene = reader.document().and_then(|table| reader.scene(&table, &mut origin));
        reader.problems.sort_by_key(|problem| problem.span.as_ref().map(|span| span.start));
        reader
            .problems
            .into_iter()
            .take(PROBLEM_LIMIT)
            .for_each(|problem| origin.add(report, problem));
        scene.map(|scene| Scene { origin, ..scene })
    }
}

/// Help for a top-level key written below a `[table]` header, where TOML puts it in that table.
pub(super) fn belongs_at_top(key: &str) -> Option<String> {
    let is_top = KEYS.iter().any(|top| same_name(top, key));
    is_top.then(|| format!("`{key}` belongs to the scene itself: move it above the first [table]"))
}

fn belongs_to_hero(key: &str) -> Option<String> {
    let is_his = HeroSetup::KEYS.iter().any(|his| same_name(his, key));
    is_his.then(|| format!("`{key}` belongs under [hero]"))
}

impl<'t> Reader<'t> {
    /// The file's table, less the lines that are not TOML.
    fn document(&mut self) -> Option<DeTable<'t>> {
        // Recovery keeps every error in memory, so for a large file report only the first.
        const LARGEST_TYPED: usize = 256 << 10;
        let (table, errors) = if self.text.len() > LARGEST_TYPED {
            let failed = |error| (Spanned::new(0..0, DeTable::new()), vec![error]);
            DeTable::parse(self.text).map_or_else(failed, |table| (table, Vec::new()))
        } else {
            DeTable::parse_recoverable(self.text)
        };
        let mut errors: Vec<_> =
            errors.iter().map(|error| (error.span().unwrap_or(0..0), error.message())).collect();
        errors.sort_by_key(|(span, _)| span.start);
        let mut reported_up_to = None;
        for (span, message) in errors.into_iter().take(PROBLEM_LIMIT) {
            // One slip on a line sets off several complaints.
            if reported_up_to.is_none_or(|end| span.start > end) {
                let line = line_around(self.text, span.start);
                reported_up_to = Some(line.end);
                let mistake = BadValue {
                    message: message.into(),
                    help: syntax_help(&self.text[line]).map(String::from),
                    hint: None,
                };
                self.report(Code::Syntax, span, mistake);
            }
        }
        self.problems.is_empty().then(|| table.into_inner())
    }

    fn scene(&mut self, table: &DeTable, origin: &mut Origin) -> Option<Scene> {
        let version = table.iter().find(|(key, _)| same_name(key.get_ref(), "version"));
        let version = self.version(version.map(|(_, value)| value))?;
        let entries = self.entries(table, &KEYS, belongs_to_hero);
        let mut scene = Scene { made_on: MadeOn::from_comment(self.text), ..Scene::default() };
        let Recording { start, buttons, edits, frames } = &mut scene.recording;
        start.doors = version > 1;
        let (mut game, mut movie, mut movie_frame, mut is_followed) = (None, None, None, false);
        for &Entry { key, value, .. } in &entries {
            match key {
                "description" => scene.description = self.text(value),
                "game" => {
                    game = self.parsed(value, |text| choose("game", text, &["starter", "rom"]));
                    origin.note(Role::Text, "rom", value.span());
                }
                "made_on" => scene.made_on = MadeOn::read(self, value),
                "engine" => {
                    scene.engine = self.parsed(value, str::parse).unwrap_or_default();
                    origin.note(Role::Text, scene.engine.name(), value.span());
                }
                "patches" => {
                    let names =
                        self.few_items(value).iter().filter_map(|name| self.path(name, origin));
                    scene.patches = names.collect();
                }
                "scripts" => {
                    scene.scripts = self
                        .few_items(value)
                        .iter()
                        .filter_map(|item| self.script(item, origin))
                        .collect()
                }
                "files" => scene.files = self.files(value, origin).unwrap_or_default(),
                "screen" => start.screen = self.named(Role::Screen, value, origin),
                "room" => start.room = self.long_text(value, origin),
                "ram" => start.ram = self.path(value, origin).map(StartState::File),
                "ram_hex" => {
                    start.ram =
                        self.parsed(value, hex_dump).map(|ram| StartState::Ram(Box::new(ram)))
                }
                "movie" => movie = self.path(value, origin),
                "movie_frame" => {
                    movie_frame = self.number(key, value, u32::MAX).zip(Some(value.span()))
                }
                "follows_movie" => is_followed = self.flag(value),
                "power_on" if self.flag(value) => start.ram = Some(StartState::PowerOn),
                "mantra" => {
                    start.mantra = self.long_text(value, origin);
                    start.ram = Some(StartState::PowerOn);
                }
                "clear_sprites" => start.clear_sprites = self.flag(value),
                "remove" => {
                    let keys = self.few_items(value).iter();
                    start.removed = keys.filter_map(|key| self.parsed(key, str::parse)).collect();
                }
                "sprites" => {
                    start.sprites = self
                        .few_items(value)
                        .iter()
                        .filter_map(|item| self.sprite(item, origin))
                        .collect()
                }
                "hero" => start.hero = self.hero(value).unwrap_or_default(),
                "random" => start.random = self.number(key, value, u8::MAX),
                "sprites_only" => start.sprites_only = self.flag(value),
                "doors" => start.doors = self.flag(value),
                "buttons" => *buttons = self.buttons(value).unwrap_or_default(),
                "frames" => *frames = self.number(key, value, u32::MAX),
                "edits" => edits.extend(
                    items(value).iter().filter_map(|item| self.edits(item, origin)).flatten(),
                ),
                "expect" => {
                    let items = self.few_items(value).iter();
                    scene.expectations =
                        items.filter_map(|item| Expectation::read(self, item, origin)).collect();
                }
                _ => {}
            }
        }
        match (movie, movie_frame) {
            (Some(file), frame) => {
                let mut movie = MovieStart::new(file, frame.map(|it| it.0));
                movie.is_followed = is_followed;
                start.ram = Some(StartState::Movie(movie));
            }
            (None, Some((_, span))) => {
                self.report(Code::MissingKey, span, BadValue::new("`movie_frame` needs a `movie`"));
            }
            (None, None) => {}
        }
        let dumps = ["ram", "ram_hex", "movie", "power_on", "mantra"];
        for (index, dump) in dumps.into_iter().enumerate() {
            for other in ["screen", "room"].iter().chain(&dumps[index + 1..]) {
                self.refuse_both(&entries, dump, other);
            }
        }
        if !entries.iter().any(|entry| entry.key == "game") {
            let mistake = BadValue::new("the scene does not say which game it is for");
            self.missing(mistake.help("add `game = \"starter\"` or `game = \"rom\"` at the top"));
        }
        game.map(|game| Scene { game: [GameKind::Starter, GameKind::Rom][game], ..scene })
    }

    /// Gives `None` for a later version, whose keys would all look like mistakes.
    fn version(&mut self, value: Option<&Value>) -> Option<u32> {
        let Some(value) = value else {
            let help = format!("add `version = {VERSION}` at the top");
            self.missing(BadValue::new("the scene has no version").help(help));
            return Some(VERSION);
        };
        let version = self.number("version", value, u32::MAX).unwrap_or(VERSION);
        if !(1..=VERSION).contains(&version) {
            let mistake = BadValue::new(format!(
                "this faxsprite reads scenes of versions 1 to {VERSION}, not {version}"
            ));
            self.report(Code::Version, value.span(), mistake);
            return None;
        }
        Some(version)
    }

    fn missing(&mut self, mistake: BadValue) {
        self.problems.push(Problem { code: Code::MissingKey, span: Some(0..0), mistake });
    }

    pub(super) fn refuse_both(&mut self, entries: &[Entry], one: &str, other: &str) {
        if let Some(second) =
            entries.iter().filter(|entry| [one, other].contains(&entry.key)).nth(1)
        {
            let mistake = BadValue::new(format!("`{one}` and `{other}` do not go together"));
            self.report(Code::Conflict, second.key_span.clone(), mistake.help("keep one of them"));
        }
    }

    /// Reads a name that is resolved later, and records its span for any error then.
    pub(super) fn named(
        &mut self,
        role: Role,
        value: &Value,
        origin: &mut Origin,
    ) -> Option<String> {
        self.word(value).inspect(|name| origin.note(role, name, value.span()))
    }

    fn path(&mut self, value: &Value, origin: &mut Origin) -> Option<String> {
        let path = origin.beside(&self.text(value)?);
        origin.note(Role::File, &path, value.span());
        Some(path)
    }

    /// Reads a room or a script, and records its span so that errors can point inside it.
    fn long_text(&mut self, value: &Value, origin: &mut Origin) -> Option<String> {
        self.text(value)
            .inspect(|text| origin.note(Role::Text, text, self.within(value, 0..text.len())))
    }

    fn files(&mut self, value: &Value, origin: &Origin) -> Option<BTreeMap<String, Vec<u8>>> {
        let files = in_file_order(self.table(value)?).into_iter().filter_map(|(name, value)| {
            let bytes = match value.get_ref().as_table() {
                Some(table) => match self.entries(table, &["hex"], |_| None).first() {
                    Some(hex) => self.parsed(hex.value, hex_bytes)?,
                    None => Vec::new(),
                },
                None => self.text(value)?.into_bytes(),
            };
            Some((origin.beside(name.get_ref()), bytes))
        });
        Some(files.collect())
    }

    fn buttons(&mut self, value: &Value) -> Option<Inputs> {
        let (inputs, mistakes) = Inputs::read(&self.text(value)?);
        for (part, mistake) in mistakes {
            self.report(Code::Buttons, self.within(value, part), mistake);
        }
        Some(inputs)
    }

    fn hero(&mut self, value: &Value) -> Option<HeroSetup> {
        let (table, mut hero) = (self.table(value)?, HeroSetup::default());
        for Entry { key, value, .. } in self.entries(table, &HeroSetup::KEYS, belongs_at_top) {
            if key != "carries" {
                self.parsed(value, |text| hero.set(key, text));
                continue;
            }
            let mut carried = 0;
            for item in items(value) {
                self.parsed(item, |text| hero.set(key, text));
                carried |= hero.carries.unwrap_or(0);
            }
            hero.carries = Some(carried);
        }
        Some(hero)
    }

    fn sprite(&mut self, value: &Value, origin: &mut Origin) -> Option<SpriteSetup> {
        if let DeValue::String(text) = value.get_ref() {
            let sprite: SpriteSetup = self.accept(value, text.parse())?;
            let start = text.find(&sprite.name).unwrap_or(0);
            origin.note(
                Role::Sprite,
                &sprite.name,
                self.within(value, start..start + sprite.name.len()),
            );
            return Some(sprite);
        }
        let table = self.table(value)?;
        let entries = self.entries(table, &SPRITE_KEYS, belongs_at_top);
        let (mut sprite, mut name) = (SpriteSetup::new("", 0, 0), None);
        for &Entry { key, value, .. } in &entries {
            match key {
                "name" => name = self.named(Role::Sprite, value, origin),
                "x" => sprite.x = self.number(key, value, u8::MAX).unwrap_or(0),
                "y" => sprite.y = self.number(key, value, u8::MAX).unwrap_or(0),
                "slot" => sprite.slot = self.number(key, value, 7).and_then(Slot::new),
                "facing" => sprite.facing = self.parsed(value, parse_facing),
                "health" => sprite.health = self.number(key, value, u8::MAX),
                _ => sprite.value = self.number(key, value, u8::MAX),
            }
        }
        let lacks = |key: &&str| !entries.iter().any(|entry| entry.key == *key);
        let missing: Vec<&str> = ["name", "x", "y"].into_iter().filter(lacks).collect();
        if !missing.is_empty() {
            let mistake =
                BadValue::new(format!("this sprite has no `{}`", missing.join("` and no `")));
            self.report(Code::MissingKey, value.span(), mistake);
        }
        name.map(|name| SpriteSetup { name, ..sprite })
    }

    fn script(&mut self, value: &Value, origin: &mut Origin) -> Option<Script> {
        if value.get_ref().is_str() {
            return self.path(value, origin).map(Script::file);
        }
        let table = self.table(value)?;
        let entries = self.entries(table, &SCRIPT_KEYS, belongs_at_top);
        let mut script = Script::file("");
        for &Entry { key, value, .. } in &entries {
            match key {
                "file" => script.name = self.path(value, origin)?,
                "name" => script.name = origin.beside(&self.text(value)?),
                "text" => script.text = ScriptText::Inline(self.long_text(value, origin)?),
                "partial" => script.partial = self.flag(value),
                _ => script.allow_hazards = self.flag(value),
            }
        }
        self.refuse_both(&entries, "file", "text");
        self.refuse_both(&entries, "file", "name");
        if !entries.iter().any(|entry| matches!(entry.key, "file" | "text")) {
            self.report(
                Code::MissingKey,
                value.span(),
                BadValue::new("this script has no `file` and no `text`"),
            );
            return None;
        }
        Some(script)
    }

    fn edits(&mut self, value: &Value, origin: &mut Origin) -> Option<Vec<Edit>> {
        let mut fields = in_file_order(self.table(value)?);
        let mut take = |name: &str| {
            let found = fields.extract_if(.., |(key, _)| same_name(key.get_ref(), name));
            found.map(|(_, value)| value).collect::<Vec<_>>().first().copied()
        };
        let frame = take("frame").and_then(|it| self.number("frame", it, u32::MAX)).unwrap_or(0);
        let within = take("before").and_then(|before| self.step(before));
        let key = match take("sprite") {
            Some(key) => Some(self.parsed(key, str::parse)?),
            None => None,
        };
        let mut changes = Vec::new();
        for (field, value) in fields {
            if self.has_enough() {
                break;
            }
            if same_name(field.get_ref(), "spawn") {
                let sprites = items(value).iter().filter_map(|sprite| self.sprite(sprite, origin));
                changes.extend(sprites.map(Change::Spawn));
                continue;
            }
            let numbers: Option<Vec<_>> =
                items(value).iter().map(|number| self.word(number)).collect();
            let read = |numbers: Vec<String>| match &key {
                Some(key) => Ok(vec![Change::of_sprite(key, field.get_ref(), &numbers.join(","))?]),
                None => Change::setting(field.get_ref(), &numbers),
            };
            match numbers.map(read) {
                Some(Ok(more)) => changes.extend(more),
                Some(Err(mistake)) => {
                    self.report(Code::BadValue, field.span().start..value.span().end, mistake)
                }
                None => {}
            }
        }
        Some(changes.into_iter().map(|change| Edit { frame, within, change }).collect())
    }

    fn step(&mut self, value: &Value) -> Option<Within> {
        let table = self.table(value)?;
        let entries = self.entries(table, &["slot", "step"], |_| None);
        let find = |key| entries.iter().find(|entry| entry.key == key).map(|entry| entry.value);
        let step = find("step").map_or(Some(0), |step| self.number("step", step, u16::MAX));
        let Some(slot) = find("slot") else {
            self.report(Code::MissingKey, value.span(), BadValue::new("this step has no `slot`"));
            return None;
        };
        Some(Within { slot: Slot::new(self.number("slot", slot, 7)?)?, step: step? })
    }
}

fn line_around(text: &str, offset: usize) -> Range<usize> {
    let offset = text.floor_char_boundary(offset);
    let end = text[offset..].find('\n').map_or(text.len(), |length| offset + length);
    text[..offset].rfind('\n').map_or(0, |before| before + 1)..end
}

/// The usual slips of someone who is new to TOML.
fn syntax_help(line: &str) -> Option<&'static str> {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim_start());
    match () {
        _ if line.contains(['“', '”', '‘', '’']) => {
            Some("these are curly quotes: type plain ones, \"")
        }
        _ if value.contains('\\') => Some("write a path with / between its folders"),
        _ if line.trim_start().starts_with([';', '/']) => Some("a comment starts with #"),
        _ if value.starts_with('$') => Some("write hex as 0x2A, or in quotes as \"$2A\""),
        _ if value.starts_with(char::is_alphabetic)
            || value.contains(':') && !value.contains('"') =>
        {
            Some("text needs quotes, as in screen = \"0:8\"; true and false are in lower case")
        }
        _ if value.is_empty() && line.contains(':') => Some("write key = value"),
        _ => None,
    }
}

fn hex_bytes(text: &str) -> Result<Vec<u8>, BadValue> {
    hex::decode(String::from_iter(text.split_whitespace()))
        .map_err(|cause| BadValue::new(format!("these are no bytes in hex: {cause}")))
}

fn hex_dump(text: &str) -> Result<Ram, BadValue> {
    let bytes = hex_bytes(text)?;
    parse_dump(&bytes).map_err(|_| {
        BadValue::new(format!("RAM takes 4096 hex digits, and these are {}", 2 * bytes.len()))
    })
}
