//! The problems of one run, from however many files.

use crate::Wording;
use faxsprite_script::{Diagnostic, Severity, Sources, diagnostic};
use std::fmt;
use std::sync::Arc;

/// Errors and warnings about a scene, its scripts and its ROM. It shows as rustc's do.
#[derive(Clone, Debug, Default)]
pub struct Report {
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    problem: Diagnostic,
    /// With none, the problem is in no file: in a flag, say.
    sources: Option<Arc<Sources>>,
}

impl Report {
    pub fn add(&mut self, problem: Diagnostic, sources: Option<Arc<Sources>>) {
        self.entries.push(Entry { problem, sources });
    }

    /// With each hint as part of its problem's help. Without this, hints are not shown.
    pub fn worded(&self, wording: Wording) -> Report {
        let mut report = self.clone();
        report.entries.iter_mut().for_each(|entry| entry.problem.word(wording));
        report
    }

    /// Orders the problems by file and line. Those that are in no file come first.
    pub fn sort(&mut self) {
        self.entries.sort_by_cached_key(|Entry { problem, sources }| {
            let place =
                sources.as_ref().zip(problem.span).map(|(sources, span)| sources.locate(span));
            place.map(|place| (place.file.to_owned(), place.line))
        });
    }

    pub fn append(&mut self, other: Report) {
        self.entries.extend(other.entries);
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics().any(Diagnostic::is_error)
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.entries.iter().map(|entry| &entry.problem)
    }

    /// Each problem, with the files that it is in.
    pub fn with_sources(&self) -> impl Iterator<Item = (&Diagnostic, Option<&Sources>)> {
        self.entries.iter().map(|entry| (&entry.problem, entry.sources.as_deref()))
    }

    /// Each problem with its source line, and a blank line after it. `colour` adds ANSI styles.
    pub fn render(&self, colour: bool) -> String {
        let all = self.with_sources();
        all.map(|(problem, sources)| Report::render_one(problem, sources, colour)).collect()
    }

    pub fn render_one(problem: &Diagnostic, sources: Option<&Sources>, colour: bool) -> String {
        match sources {
            Some(sources) => diagnostic::render(std::slice::from_ref(problem), sources, colour),
            None => render_alone(problem, colour),
        }
    }
}

fn render_alone(problem: &Diagnostic, colour: bool) -> String {
    let (style, plain) = match (colour, problem.severity) {
        (false, _) => ("", ""),
        (true, Severity::Error) => ("\x1b[1;91m", "\x1b[0m"),
        (true, Severity::Warning) => ("\x1b[1;33m", "\x1b[0m"),
    };
    let notes = problem.notes.iter().map(|note| format!("  = note: {note}\n"));
    let help = problem.help.iter().map(|help| format!("  = help: {help}\n"));
    let (severity, rest) = (problem.severity.name(), notes.chain(help).collect::<String>());
    format!("{style}{severity}[{}]{plain}: {}\n{rest}\n", problem.code, problem.message)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(false).trim_end())
    }
}

impl std::error::Error for Report {}
