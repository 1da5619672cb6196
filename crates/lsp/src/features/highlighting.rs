//! Semantic tokens, which colour a script in an editor that has no grammar for it.

use crate::path::Key;
use crate::position::width;
use crate::workspace::Workspace;
use faxsprite_script::TokenKind;
use lsp_types::{
    SemanticToken, SemanticTokenType, SemanticTokens, SemanticTokensLegend, SemanticTokensParams,
    SemanticTokensResult,
};

const TYPES: [(TokenKind, SemanticTokenType); 10] = [
    (TokenKind::Comment, SemanticTokenType::COMMENT),
    (TokenKind::Section, SemanticTokenType::NAMESPACE),
    (TokenKind::Directive, SemanticTokenType::KEYWORD),
    (TokenKind::Mnemonic, SemanticTokenType::FUNCTION),
    (TokenKind::Operand, SemanticTokenType::PARAMETER),
    (TokenKind::Label, SemanticTokenType::TYPE),
    (TokenKind::Constant, SemanticTokenType::ENUM_MEMBER),
    (TokenKind::Number, SemanticTokenType::NUMBER),
    (TokenKind::Sprite, SemanticTokenType::CLASS),
    (TokenKind::Path, SemanticTokenType::STRING),
];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.map(|(_, name)| name).into(),
        token_modifiers: vec![],
    }
}

pub fn tokens(workspace: &Workspace, params: SemanticTokensParams) -> Option<SemanticTokensResult> {
    let key = Key::of_uri(&params.text_document.uri);
    let (script, file) = workspace.files(&key).next()?;
    let source = &script.assembly.sources[file];
    let (mut last_line, mut last_start) = (1, 0);
    let in_file = script.assembly.tokens.iter().filter(|token| token.span.file == file);
    let data = in_file.filter_map(|token| {
        let token_type = TYPES.iter().position(|(kind, _)| *kind == token.kind)? as u32;
        let line = source.line_of(token.span.start);
        let from = if line == last_line { last_start } else { source.line_range(line).start };
        let delta_line = (line - last_line) as u32;
        (last_line, last_start) = (line, token.span.start);
        Some(SemanticToken {
            delta_line,
            delta_start: width(&source.text()[from..token.span.start]),
            length: width(&source.text()[token.span.range()]),
            token_type,
            token_modifiers_bitset: 0,
        })
    });
    Some(SemanticTokens { result_id: None, data: data.collect() }.into())
}
