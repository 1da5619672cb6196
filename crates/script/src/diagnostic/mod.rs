//! Problems in a file of text, for people and for programs. Nothing here is tied to scripts.

mod hint;
mod json;
mod render;

use crate::{FileId, Span};
pub use hint::{Hint, Wording};
pub use json::to_json;
pub use render::render;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// A stable name, in lower case with underscores.
    pub code: &'static str,
    pub message: String,
    /// `None` is the whole of the main file.
    pub span: Option<Span>,
    /// Other places that explain it.
    pub related: Vec<(Span, String)>,
    /// Notes on what would happen.
    pub notes: Vec<String>,
    /// How to fix it.
    pub help: Option<String>,
    /// Not shown until a front end has [worded](Self::word) it.
    pub hint: Option<Hint>,
}

impl Diagnostic {
    pub fn error(
        code: &'static str,
        span: impl Into<Option<Span>>,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            code,
            message: message.into(),
            span: span.into(),
            related: Vec::new(),
            notes: Vec::new(),
            help: None,
            hint: None,
        }
    }

    pub fn warning(
        code: &'static str,
        span: impl Into<Option<Span>>,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(code, span, message) }
    }

    pub fn related(mut self, span: Span, message: impl Into<String>) -> Diagnostic {
        self.related.push((span, message.into()));
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Diagnostic {
        self.notes.push(note.into());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Diagnostic {
        self.help = Some(help.into());
        self
    }

    pub fn hint(self, hint: impl Into<Option<Hint>>) -> Diagnostic {
        Diagnostic { hint: hint.into(), ..self }
    }

    /// Makes its hint a part of its help.
    pub fn word(&mut self, wording: Wording) {
        if let Some(hint) = self.hint.take() {
            self.help = Some(hint.after(self.help.as_deref(), wording));
        }
    }

    /// Replaces the help with "did you mean", if `typed` looks like a typo of a candidate.
    pub fn suggest<'a>(
        self,
        typed: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Diagnostic {
        match closest(typed, candidates) {
            Some(meant) => self.help(format!("did you mean `{meant}`?")),
            None => self,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn file(&self) -> FileId {
        self.span.map_or(FileId::MAIN, |span| span.file)
    }
}

/// The candidate that is nearest to `typed`, if it is near enough to have been meant.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 48;
    const MOST_CANDIDATES: usize = 500;
    if typed.len() > LONGEST_NAME {
        return None;
    }
    let typed = typed.to_lowercase();
    let allowed = (typed.len() / 3).clamp(1, 3);
    candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|candidate| candidate.len().abs_diff(typed.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&typed, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// The length of two names' common prefix, ignoring case.
pub(crate) fn shared_start(one: &str, other: &str) -> usize {
    one.bytes()
        .zip(other.bytes())
        .take_while(|(one, other)| one.eq_ignore_ascii_case(other))
        .count()
}

/// The single candidate with the longest prefix in common with `typed`, if that is long enough.
pub(crate) fn by_its_start<'a>(
    typed: &str,
    candidates: impl Iterator<Item = &'a str> + Clone,
) -> Option<&'a str> {
    let most = candidates.clone().map(|each| shared_start(typed, each)).max()?;
    let mut best = candidates.filter(|each| shared_start(typed, each) == most);
    best.next().filter(|_| best.next().is_none() && most >= (typed.len() / 2).max(4))
}

/// Text from a file as a message shows it: in backticks, and cut short if it is long.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("`{}...`", &text[..cut]),
        None => format!("`{text}`"),
    }
}
