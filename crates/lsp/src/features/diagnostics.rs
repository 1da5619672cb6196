//! The problems of every script that has an open file.

use crate::path::Key;
use crate::workspace::{Script, Workspace};
use faxsprite_script::FileId;
use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, NumberOrString,
    PublishDiagnosticsParams,
};
use std::collections::BTreeMap;

/// The diagnostics last published for each file.
#[derive(Default)]
pub struct Published(BTreeMap<Key, PublishDiagnosticsParams>);

impl Published {
    /// Returns the notifications that bring the editor up to date.
    pub fn update(&mut self, workspace: &Workspace) -> Vec<PublishDiagnosticsParams> {
        let before = std::mem::replace(&mut self.0, collect(workspace));
        let gone = before.iter().filter(|&(key, _)| !self.0.contains_key(key));
        let respelt = before.iter().filter(|&(key, old)| {
            self.0.get(key).is_some_and(|new| new.uri != old.uri) && !old.diagnostics.is_empty()
        });
        let cleared = gone
            .chain(respelt)
            .map(|(_, old)| PublishDiagnosticsParams::new(old.uri.clone(), Vec::new(), None));
        let changed = self.0.iter().filter(|&(key, new)| before.get(key) != Some(new));
        cleared.chain(changed.map(|(_, new)| new.clone())).collect()
    }
}

fn collect(workspace: &Workspace) -> BTreeMap<Key, PublishDiagnosticsParams> {
    let mut files = BTreeMap::new();
    for script in workspace.scripts() {
        if script.keys.iter().all(|key| workspace.document(key).is_none()) {
            continue;
        }
        for (file, _) in script.assembly.sources.files() {
            let (key, Some(uri)) = (script.key(file), workspace.uri(script, file)) else {
                continue;
            };
            let version = workspace.document(key).map(|document| document.version);
            let listed = &mut files
                .entry(key.clone())
                .or_insert_with(|| PublishDiagnosticsParams::new(uri, Vec::new(), version))
                .diagnostics;
            for problem in script.assembly.diagnostics.iter().filter(|each| each.file() == file) {
                let diagnostic = translate(workspace, script, problem);
                // Two scripts may include one file.
                if !listed.contains(&diagnostic) {
                    listed.push(diagnostic);
                }
            }
        }
    }
    files
}

fn translate(
    workspace: &Workspace,
    script: &Script,
    problem: &faxsprite_script::Diagnostic,
) -> Diagnostic {
    let first_line = || FileId::MAIN.span(script.assembly.sources[FileId::MAIN].line_range(1));
    let mut lines = vec![problem.message.clone()];
    lines.extend(problem.notes.iter().map(|note| format!("note: {note}")));
    lines.extend(problem.help.iter().map(|help| format!("help: {help}")));
    let related = Vec::from_iter(problem.related.iter().filter_map(|(span, message)| {
        let location = workspace.location(script, *span)?;
        Some(DiagnosticRelatedInformation { location, message: message.clone() })
    }));
    Diagnostic {
        range: script.range(problem.span.unwrap_or_else(first_line)),
        severity: Some(match problem.is_error() {
            true => DiagnosticSeverity::ERROR,
            false => DiagnosticSeverity::WARNING,
        }),
        code: Some(NumberOrString::String(problem.code.into())),
        source: Some("faxsprite".into()),
        message: lines.join("\n"),
        related_information: (!related.is_empty()).then_some(related),
        tags: (problem.code == "unreachable").then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Diagnostic::default()
    }
}
