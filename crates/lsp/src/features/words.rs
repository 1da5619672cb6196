//! What a word means, and which words fit.

use crate::workspace::{Place, Workspace};
use faxsprite_script::TokenKind;
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionParams, CompletionResponse,
    Documentation, Hover, HoverContents, HoverParams, MarkupContent, MarkupKind, TextEdit,
};

/// Past this many, completions are filtered by the typed text, and marked as incomplete.
const COMPLETION_LIMIT: usize = 2000;

pub fn hover(workspace: &Workspace, params: HoverParams) -> Option<Hover> {
    let Place { script, file, offset } = workspace.place(&params.text_document_position_params)?;
    let hover = script.assembly.hover(file, offset)?;
    Some(Hover {
        contents: HoverContents::Markup(markdown(hover.text)),
        range: Some(script.range(hover.span)),
    })
}

pub fn complete(workspace: &Workspace, params: CompletionParams) -> Option<CompletionResponse> {
    let Place { script, file, offset } = workspace.place(&params.text_document_position)?;
    let mut offers = script.assembly.completions(file, offset);
    let is_incomplete = offers.len() > COMPLETION_LIMIT;
    if is_incomplete {
        let typed = &script.assembly.sources[offers[0].replaces];
        let typed = typed.trim_start_matches('@').to_lowercase();
        offers.retain(|offer| offer.text.to_lowercase().contains(&typed));
        offers.sort_by_key(|offer| offer.text.len());
        offers.truncate(COMPLETION_LIMIT);
    }
    let items = offers.into_iter().map(|offer| CompletionItem {
        kind: Some(match offer.kind {
            TokenKind::Mnemonic => CompletionItemKind::FUNCTION,
            TokenKind::Operand => CompletionItemKind::PROPERTY,
            TokenKind::Label => CompletionItemKind::REFERENCE,
            TokenKind::Constant => CompletionItemKind::CONSTANT,
            TokenKind::Sprite => CompletionItemKind::ENUM_MEMBER,
            _ => CompletionItemKind::KEYWORD,
        }),
        documentation: (!offer.doc.is_empty())
            .then(|| Documentation::MarkupContent(markdown(offer.doc))),
        text_edit: Some(TextEdit::new(script.range(offer.replaces), offer.text.clone()).into()),
        label: offer.text,
        ..CompletionItem::default()
    });
    Some(match is_incomplete {
        true => CompletionList { is_incomplete, items: items.collect() }.into(),
        false => CompletionResponse::Array(items.collect()),
    })
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
