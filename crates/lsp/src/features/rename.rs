//! Renaming a label or a constant. An error is a sentence for the user.

use super::navigation::{locations, spans, symbols_at};
use crate::workspace::{Place, Script, Workspace};
use faxsprite_script::diagnostic::quote;
use faxsprite_script::{Symbol, SymbolKind, TokenKind, tokens};
use lsp_types::{
    PrepareRenameResponse, RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};

const NOTHING_HERE: &str = "only a label or a constant that the script defines can be renamed";

pub fn prepare(
    workspace: &Workspace,
    params: TextDocumentPositionParams,
) -> Result<PrepareRenameResponse, String> {
    let Place { script, file, offset } = workspace.place(&params).ok_or(NOTHING_HERE)?;
    let symbol = script.assembly.symbol_at(file, offset).ok_or(NOTHING_HERE)?;
    // The cursor may be on a label's `@`, just before the name.
    let here = spans(symbol).find(|at| at.touches(file, offset) || at.touches(file, offset + 1));
    let span = here.ok_or(NOTHING_HERE)?;
    let range = script.range(file.span(span.start.min(offset)..span.end));
    Ok(PrepareRenameResponse::RangeWithPlaceholder { range, placeholder: symbol.name.clone() })
}

pub fn rename(workspace: &Workspace, params: RenameParams) -> Result<WorkspaceEdit, String> {
    let place = workspace.place(&params.text_document_position).ok_or(NOTHING_HERE)?;
    let symbols = symbols_at(workspace, place);
    let name = spelling(symbols.first().ok_or(NOTHING_HERE)?.1.kind, &params.new_name)?;
    if symbols.iter().any(|&(script, symbol)| is_taken(script, symbol, name)) {
        return Err(format!("the name {} is already in use", quote(name)));
    }
    let locations = locations(workspace, &symbols, true);
    let by_file = locations.chunk_by(|one, next| one.uri == next.uri).map(|in_file| {
        let edits = in_file.iter().map(|location| TextEdit::new(location.range, name.into()));
        (in_file[0].uri.clone(), edits.collect())
    });
    Ok(WorkspaceEdit::new(by_file.collect()))
}

/// The name as it is to be written, if the parser reads it as one word of the right kind.
fn spelling(kind: SymbolKind, typed: &str) -> Result<&str, String> {
    let typed = typed.trim();
    let (name, word, wanted) = match kind {
        SymbolKind::Label => {
            let name = typed.trim_start_matches('@').trim_end_matches(':');
            (name, format!("@{name}"), TokenKind::Label)
        }
        SymbolKind::Constant => (typed, typed.to_owned(), TokenKind::Constant),
    };
    let line = format!("Jump addr={word}");
    match tokens(&line)[..] {
        [_, _, last]
            if last.kind == wanted && line[last.span.range()] == word && !name.is_empty() =>
        {
            Ok(name)
        }
        _ => Err(format!("{} cannot be a name", quote(typed))),
    }
}

/// Whether `name` is in use. A constant may also not hide a built-in, a sprite or an operand.
fn is_taken(script: &Script, symbol: &Symbol, name: &str) -> bool {
    let assembly = &script.assembly;
    let clashes = |kind, text: &str| match (symbol.kind, kind) {
        (SymbolKind::Label, TokenKind::Label) => {
            text.trim_start_matches('@').trim_end_matches(':') == name
        }
        (SymbolKind::Constant, TokenKind::Constant | TokenKind::Sprite) => text == name,
        (SymbolKind::Constant, TokenKind::Operand) => text.eq_ignore_ascii_case(name),
        _ => false,
    };
    symbol.name != name
        && assembly.tokens.iter().any(|token| clashes(token.kind, &assembly.sources[token.span]))
}
