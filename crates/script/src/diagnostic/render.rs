use super::{Diagnostic, Severity};
use crate::{FileId, Sources, Span};
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// How much of a very long line is kept, from where the span starts.
const SHOWN_AFTER_START: usize = 400;

/// Shows diagnostics as rustc does, with a blank line after each. `colour` adds ANSI styles.
pub fn render(diagnostics: &[Diagnostic], sources: &Sources, colour: bool) -> String {
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    diagnostics.iter().map(|each| renderer.render(&groups(each, sources)) + "\n\n").collect()
}

fn groups<'a>(diagnostic: &'a Diagnostic, sources: &'a Sources) -> Vec<Group<'a>> {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let main = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code));
    let main = match diagnostic.span {
        Some(span) => main.element(snippet(sources, span)),
        None => main.element(Origin::path(sources[FileId::MAIN].name())),
    };
    let main = main
        .elements(diagnostic.notes.iter().map(|note| Level::NOTE.message(note)))
        .elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)));
    let related = diagnostic.related.iter().map(|(span, message)| {
        Level::NOTE.secondary_title(message).element(snippet(sources, *span))
    });
    std::iter::once(main).chain(related).collect()
}

/// Only the span's first line, so that the cost does not grow with the file.
fn snippet(sources: &Sources, span: Span) -> Snippet<'_, Annotation<'_>> {
    let file = &sources[span.file];
    let number = file.line_of(span.start);
    let line = file.line_range(number);
    let text = &file.text()[line.clone()];
    let text = &text[..text.floor_char_boundary(span.start - line.start + SHOWN_AFTER_START)];
    let within = |offset: usize| text.floor_char_boundary(offset.saturating_sub(line.start));
    Snippet::source(text)
        .path(file.name())
        .line_start(number)
        .annotation(AnnotationKind::Primary.span(within(span.start)..within(span.end)))
}
