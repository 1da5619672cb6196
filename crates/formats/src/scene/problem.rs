//! The mistakes that a scene can have, and where in its file they are.

use super::MAX_SCENE_SIZE;
use faxsprite_play::Report;
use faxsprite_play::names::BadValue;
use faxsprite_script::{Diagnostic, FileId, Sources, decode};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// How many problems of one scene are shown.
pub(super) const PROBLEM_LIMIT: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Code {
    Unreadable,
    Syntax,
    Version,
    UnknownKey,
    MissingKey,
    WrongType,
    BadValue,
    Conflict,
    Buttons,
    Room,
    UnknownName,
    NeedsRom,
    NoStart,
    Unmet,
    // The rest are warnings.
    SpriteDropped,
    TooManyTiles,
    NoPicture,
    HeroInWall,
    NoEffect,
    MayLoseSync,
    OtherRom,
}

impl Code {
    /// Its stable name. `docs/scenes.md` lists them.
    fn name(self) -> &'static str {
        match self {
            Code::Unreadable => "unreadable_file",
            Code::Syntax => "bad_toml",
            Code::Version => "unknown_version",
            Code::UnknownKey => "unknown_key",
            Code::MissingKey => "missing_key",
            Code::WrongType => "wrong_type",
            Code::BadValue => "bad_value",
            Code::Conflict => "conflicting_keys",
            Code::Buttons => "bad_buttons",
            Code::Room => "bad_room",
            Code::UnknownName => "unknown_name",
            Code::NeedsRom => "needs_rom",
            Code::NoStart => "cannot_start",
            Code::MayLoseSync => "may_lose_sync",
            Code::OtherRom => "other_rom",
            Code::Unmet => "unmet_expectation",
            Code::SpriteDropped => "sprite_dropped",
            Code::TooManyTiles => "too_many_tiles",
            Code::NoPicture => "no_picture",
            Code::HeroInWall => "hero_in_wall",
            Code::NoEffect => "no_effect",
        }
    }

    fn is_warning(self) -> bool {
        matches!(
            self,
            Code::SpriteDropped
                | Code::TooManyTiles
                | Code::NoPicture
                | Code::HeroInWall
                | Code::NoEffect
                | Code::MayLoseSync
                | Code::OtherRom
        )
    }
}

pub(super) struct Problem {
    pub code: Code,
    /// `None` if the problem is not in the scene's file.
    pub span: Option<Range<usize>>,
    pub mistake: BadValue,
}

/// What a piece of text is to the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    File,
    Screen,
    Sprite,
    /// A room or a script.
    Text,
    Expectation,
}

/// The file that a scene was read from. Spans are looked up by value, so a value that a flag has
/// replaced no longer points into the file.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    sources: Option<Arc<Sources>>,
    places: BTreeMap<(Role, String), Vec<Range<usize>>>,
}

/// Always equal: a scene's origin plays no part in comparing scenes.
impl PartialEq for Origin {
    fn eq(&self, _: &Origin) -> bool {
        true
    }
}

impl Eq for Origin {}

impl Origin {
    /// Reads the file's text, in whatever way an editor saved it.
    pub fn decode(name: &str, bytes: &[u8], report: &mut Report) -> Option<Origin> {
        let text = match bytes.len() {
            0..=MAX_SCENE_SIZE => decode(bytes).map_err(|cause| cause.to_string()),
            _ => Err(format!("it is larger than the limit of {MAX_SCENE_SIZE} bytes")),
        };
        let unreadable = |cause| {
            let mistake = BadValue::new(format!("{name} is no scene: {cause}"));
            Origin::default().add(report, Problem { code: Code::Unreadable, span: None, mistake });
        };
        let mut sources = Sources::default();
        sources.add(name, plain(&text.map_err(unreadable).ok()?));
        Some(Origin { sources: Some(Arc::new(sources)), places: BTreeMap::new() })
    }

    pub fn name(&self) -> &str {
        self.sources.as_ref().map_or("", |sources| sources[FileId::MAIN].name())
    }

    pub fn text(&self) -> &str {
        self.sources.as_ref().map_or("", |sources| sources[FileId::MAIN].text())
    }

    /// Resolves a path that the scene names against the scene file's folder.
    pub fn beside(&self, path: &str) -> String {
        let path = path.replace('\\', "/");
        if path.starts_with('/') || path.get(1..3) == Some(":/") {
            return path;
        }
        let folder = self.name().rfind(['/', '\\']).map_or(0, |slash| slash + 1);
        format!("{}{path}", &self.name()[..folder])
    }

    pub fn note(&mut self, role: Role, value: &str, span: Range<usize>) {
        self.places.entry((role, value.into())).or_default().push(span);
    }

    /// Every place where a value stands in this role.
    pub fn places(&self, role: Role, value: &str) -> &[Range<usize>] {
        self.places.get(&(role, value.into())).map_or(&[], Vec::as_slice)
    }

    /// Where a room or script starts, if the file has it with no escapes.
    pub fn start_of(&self, text: &str) -> Option<usize> {
        self.places(Role::Text, text)
            .first()
            .filter(|span| span.len() == text.len())
            .map(|span| span.start)
    }

    pub fn add(&self, report: &mut Report, Problem { code, span, mistake }: Problem) {
        let sources = span.as_ref().and(self.sources.clone());
        let new = if code.is_warning() { Diagnostic::warning } else { Diagnostic::error };
        let diagnostic =
            new(code.name(), span.map(|span| FileId::MAIN.span(span)), mistake.message);
        report.add(Diagnostic { help: mistake.help, hint: mistake.hint, ..diagnostic }, sources);
    }

    /// Adds a problem at the first place where a value stands.
    pub fn add_at(
        &self,
        report: &mut Report,
        code: Code,
        (role, value): (Role, &str),
        mistake: BadValue,
    ) {
        self.add(
            report,
            Problem { code, span: self.places(role, value).first().cloned(), mistake },
        );
    }
}

/// Text with TOML's line ends, and without the invisible characters that web pages leave behind.
pub(super) fn plain(text: &str) -> String {
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    let plain = text.chars().filter_map(|letter| match letter {
        '\r' => Some('\n'),
        '\u{A0}' | '\u{202F}' => Some(' '),
        '\u{200B}' | '\u{2060}' | '\u{FEFF}' | '\u{1A}' => None,
        _ => Some(letter),
    });
    plain.collect()
}
