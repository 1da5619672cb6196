//! From text to statements, one for each line. A bad line is reported, and parsing goes on.

mod include;
mod line;
pub(crate) mod words;

use crate::codes::Report;
use crate::language::{Directive, Instruction};
use crate::{FileId, Sources, Span};
pub(crate) use include::{INCLUDE_DEPTH_LIMIT, INCLUDE_LIMIT, parse};
pub use include::{Loader, NoIncludes};
pub(crate) use line::{LINE_LIMIT, QUOTES};

/// A piece of text to highlight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub span: Span,
    pub kind: TokenKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Comment,
    /// `[defines]` or `[bscript]`.
    Section,
    /// `define`, `.entrypoint` and the like.
    Directive,
    Mnemonic,
    /// The name of an operand.
    Operand,
    /// A label with its `@`, where it is defined or used.
    Label,
    Constant,
    Number,
    Sprite,
    /// The file of an `.include` or an `.art`.
    Path,
    /// What the parser could not make sense of.
    Unknown,
}

/// The tokens of a text, in order. They never overlap or cross a line. Blanks and signs have none.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut sources = Sources::default();
    sources.add("", text);
    let (mut tokens, mut report) = (Vec::new(), Report::default());
    for number in 1..=sources[FileId::MAIN].line_count() {
        _ = line::parse(&sources, FileId::MAIN, number, &mut tokens, &mut report);
    }
    tokens
}

/// Whether a text has more than comments and blanks.
pub fn has_code(text: &str) -> bool {
    tokens(text).iter().any(|token| token.kind != TokenKind::Comment)
}

/// The paths that a text's directives name, as they are written.
pub fn paths_in(text: &str) -> impl Iterator<Item = &str> {
    let paths = tokens(text).into_iter().filter(|token| token.kind == TokenKind::Path);
    paths.map(|token| text[token.span.range()].trim_matches(QUOTES))
}

/// The statements of a file and its includes, in the order in which they are assembled.
#[derive(Default)]
pub(crate) struct Tree {
    pub statements: Vec<Statement>,
    pub tokens: Vec<Token>,
    /// The files of its `.art` lines that could be fetched.
    pub pictures: Vec<Picture>,
    /// An include failed, so undefined names are not reported.
    pub incomplete: bool,
}

pub(crate) struct Picture {
    pub span: Span,
    pub path: String,
    pub bytes: std::sync::Arc<[u8]>,
    /// The path and bytes of the JSON beside it, if there is one and the file has animations.
    pub json: Option<(String, Vec<u8>)>,
}

pub(crate) struct Statement {
    /// The line without its indent and comment.
    pub span: Span,
    pub kind: StatementKind,
}

pub(crate) enum StatementKind {
    /// With no value, the line was faulty.
    Define {
        name: Span,
        value: Option<Span>,
    },
    /// The name, without `@` and `:`.
    Label(Span),
    Instruction(Instruction, Arguments),
    /// A directive that names a sprite.
    Sprite {
        directive: &'static Directive,
        /// The sprite's id or name. For a `.sprite` with no id, the new name.
        sprite: Span,
        /// Its screen, its file, or the name of its animation.
        other: Option<Span>,
        arguments: Arguments,
    },
    /// If the owner is unknown, `arguments` is empty.
    Tune {
        owner: Span,
        arguments: Arguments,
    },
    Bytes(Vec<Span>),
    Org(Span),
    /// The span of the screen.
    Clear(Span),
    Reserve(Span),
    Include(Span),
    /// A line that may have been meant as an instruction.
    Broken,
}

pub(crate) struct Arguments {
    pub list: Vec<Argument>,
    /// Some could not be read, and were reported.
    pub faulty: bool,
}

pub(crate) struct Argument {
    /// The parameter's own spelling.
    pub name: &'static str,
    pub value: Span,
}

impl Arguments {
    pub fn get(&self, name: &str) -> Option<Span> {
        self.list.iter().find(|argument| argument.name == name).map(|argument| argument.value)
    }
}
