use super::Diagnostic;
use crate::{FileId, Sources, Span};
use serde_json::{Value, json};

const VERSION: u32 = 1;

/// One JSON object with `version`, `errors`, `warnings` and `diagnostics`.
pub fn to_json(diagnostics: &[Diagnostic], sources: &Sources) -> String {
    let errors = diagnostics.iter().filter(|each| each.is_error()).count();
    let list: Vec<Value> = diagnostics.iter().map(|each| describe(each, sources)).collect();
    let report = json!({
        "version": VERSION,
        "errors": errors,
        "warnings": diagnostics.len() - errors,
        "diagnostics": list,
    });
    format!("{report:#}")
}

fn describe(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let related = diagnostic.related.iter().map(|(span, text)| placed(text, Some(*span), sources));
    let mut object = placed(&diagnostic.message, diagnostic.span, sources);
    object["severity"] = json!(diagnostic.severity.name());
    object["code"] = json!(diagnostic.code);
    object["notes"] = json!(diagnostic.notes);
    object["help"] = json!(diagnostic.help);
    object["related"] = related.collect();
    object
}

/// With no span, lines and columns are 0: the whole file.
fn placed(message: &str, span: Option<Span>, sources: &Sources) -> Value {
    let file = &sources[span.map_or(FileId::MAIN, |span| span.file)];
    let ends = span.map(|span| [span.start, span.end].map(|offset| file.locate(offset)));
    let [start, end] = ends.map_or([(0, 0); 2], |ends| ends.map(|at| (at.line, at.column)));
    json!({
        "message": message,
        "file": file.name(),
        "line": start.0,
        "column": start.1,
        "end_line": end.0,
        "end_column": end.1,
    })
}
