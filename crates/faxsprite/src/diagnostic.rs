use faxsprite_play::Report;
use faxsprite_script::{self as script, Assembly, FileId, Sources, Span};
use std::fmt;

/// One problem with a script, a scene or a ROM. It shows as the command line prints it, with its
/// line of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Otherwise it is a warning.
    pub is_error: bool,
    /// A stable name, such as `never_yields`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// Where. With none, it is in no file of text.
    pub place: Option<Place>,
    /// Other places that explain it.
    pub related: Vec<(Place, String)>,
    /// What would happen.
    pub notes: Vec<String>,
    /// How to fix it.
    pub help: Option<String>,
    text: String,
}

/// A stretch of a file. Lines and columns count from 1, and are all 0 for the whole file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Its name or path.
    pub file: String,
    /// Where it starts.
    pub line: usize,
    /// In that line.
    pub column: usize,
    /// Where it ends.
    pub end_line: usize,
    /// Just past its end.
    pub end_column: usize,
}

impl Diagnostic {
    pub(crate) fn of(problem: &script::Diagnostic, sources: Option<&Sources>) -> Diagnostic {
        let related = problem.related.iter();
        let related = related
            .filter_map(|(span, text)| Some((Place::of(Some(*span), sources?), text.clone())));
        Diagnostic {
            is_error: problem.is_error(),
            code: problem.code,
            message: problem.message.clone(),
            place: sources.map(|sources| Place::of(problem.span, sources)),
            related: related.collect(),
            notes: problem.notes.clone(),
            help: problem.help.clone(),
            text: Report::render_one(problem, sources, false),
        }
    }

    pub(crate) fn of_report(report: &Report) -> Vec<Diagnostic> {
        report.with_sources().map(|(problem, sources)| Diagnostic::of(problem, sources)).collect()
    }

    pub(crate) fn of_assembly(assembly: &Assembly) -> Vec<Diagnostic> {
        assembly.diagnostics.iter().map(|it| Diagnostic::of(it, Some(&assembly.sources))).collect()
    }

    /// With a blank line after each.
    pub(crate) fn render(all: &[Diagnostic]) -> String {
        all.iter().map(|it| it.text.as_str()).collect()
    }
}

impl Place {
    fn of(span: Option<Span>, sources: &Sources) -> Place {
        let file = &sources[span.map_or(FileId::MAIN, |span| span.file)];
        let ends = span.map(|span| [span.start, span.end].map(|offset| file.locate(offset)));
        let [(line, column), (end_line, end_column)] =
            ends.map_or([(0, 0); 2], |ends| ends.map(|at| (at.line, at.column)));
        Place { file: file.name().into(), line, column, end_line, end_column }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text.trim_end())
    }
}
