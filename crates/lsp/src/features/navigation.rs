//! Where names are defined and used.

use crate::path::Key;
use crate::workspace::{Place, Script, Workspace};
use faxsprite_script::{Span, Symbol, SymbolKind};
use lsp_types::{
    DocumentSymbolParams, DocumentSymbolResponse, GotoDefinitionParams, GotoDefinitionResponse,
    Location, ReferenceParams, SymbolInformation, SymbolKind as Icon,
};

pub fn definition(
    workspace: &Workspace,
    params: GotoDefinitionParams,
) -> Option<GotoDefinitionResponse> {
    let Place { script, file, offset } = workspace.place(&params.text_document_position_params)?;
    let symbol = script.assembly.symbol_at(file, offset)?;
    workspace.location(script, symbol.definition).map(GotoDefinitionResponse::Scalar)
}

pub fn references(workspace: &Workspace, params: ReferenceParams) -> Option<Vec<Location>> {
    let symbols = symbols_at(workspace, workspace.place(&params.text_document_position)?);
    Some(locations(workspace, &symbols, params.context.include_declaration))
}

/// The symbol at `place`, and the same symbol in other scripts that share a file with it.
pub fn symbols_at<'a>(workspace: &'a Workspace, place: Place<'a>) -> Vec<(&'a Script, &'a Symbol)> {
    let Place { script, file, offset } = place;
    let mut found =
        Vec::from_iter(script.assembly.symbol_at(file, offset).map(|symbol| (script, symbol)));
    let mut others = workspace.scripts();
    others.retain(|&other| !std::ptr::eq(other, script));
    let mut next = 0;
    while let Some(&(script, symbol)) = found.get(next) {
        others.retain(|&other| {
            let same = other.assembly.symbols.iter().find(|candidate| {
                (&candidate.name, candidate.kind) == (&symbol.name, symbol.kind)
                    && spans(symbol).any(|span| {
                        spans(candidate).any(|each| spot(other, each) == spot(script, span))
                    })
            });
            found.extend(same.map(|same| (other, same)));
            same.is_none()
        });
        next += 1;
    }
    found
}

/// The symbols' locations, sorted and without duplicates.
pub fn locations(
    workspace: &Workspace,
    symbols: &[(&Script, &Symbol)],
    with_definitions: bool,
) -> Vec<Location> {
    let mut all = Vec::from_iter(symbols.iter().flat_map(|&(script, symbol)| {
        spans(symbol).skip(usize::from(!with_definitions)).map(move |span| (script, span))
    }));
    all.sort_by_key(|&(script, span)| spot(script, span));
    all.dedup_by_key(|&mut (script, span)| spot(script, span));
    all.into_iter().filter_map(|(script, span)| workspace.location(script, span)).collect()
}

/// The definition, and then the uses.
pub fn spans(symbol: &Symbol) -> impl Iterator<Item = Span> {
    std::iter::once(symbol.definition).chain(symbol.references.iter().copied())
}

/// A span's file and offset, comparable across scripts.
fn spot(script: &Script, span: Span) -> (&Key, usize) {
    (script.key(span.file), span.start)
}

const OUTLINE_LIMIT: usize = 10_000;

pub fn outline(
    workspace: &Workspace,
    params: DocumentSymbolParams,
) -> Option<DocumentSymbolResponse> {
    let key = Key::of_uri(&params.text_document.uri);
    let (script, file) = workspace.files(&key).next()?;
    let sprites = script
        .entrypoints()
        .map(|span| (span, format!("sprite {}", &script.assembly.sources[span]), Icon::CLASS));
    let symbols = script.assembly.symbols.iter().map(|symbol| match symbol.kind {
        SymbolKind::Label => (symbol.definition, format!("@{}", symbol.name), Icon::FUNCTION),
        SymbolKind::Constant => (symbol.definition, symbol.name.clone(), Icon::CONSTANT),
    });
    let mut entries = Vec::from_iter(sprites.chain(symbols).filter(|(at, ..)| at.file == file));
    entries.sort_by_key(|&(span, ..)| span);
    entries.truncate(OUTLINE_LIMIT);
    #[expect(deprecated, reason = "the type has no default to fill that field from")]
    let entries = entries.into_iter().map(|(span, name, kind)| SymbolInformation {
        name,
        kind,
        location: Location::new(params.text_document.uri.clone(), script.range(span)),
        tags: None,
        deprecated: None,
        container_name: None,
    });
    Some(DocumentSymbolResponse::Flat(entries.collect()))
}
