//! Cuts a line into words, and a value into the pieces of an expression.

use crate::Span;
use crate::text::is_blank;
use std::ops::Range;

/// Web pages and word processors put these in place of `-`.
pub const MINUSES: [char; 3] = ['-', '\u{2212}', '\u{2013}'];

/// An operator, or the comma of a list.
fn ties(character: char) -> bool {
    "+*/&|^<>,".contains(character) || MINUSES.contains(&character)
}

/// What is left of a line. Words end at blanks and at `=`, which are interchangeable.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    /// The whole file.
    text: &'a str,
    rest: Span,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str, line: Span) -> Words<'a> {
        Words { text, rest: line }
    }

    pub fn text(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    pub fn peek(mut self) -> Option<Span> {
        self.next()
    }

    pub fn at_equals(&self) -> bool {
        self.text(self.rest).trim_start_matches(is_blank).starts_with('=')
    }

    /// Everything from the next word on.
    pub fn take_rest(&mut self) -> Option<Span> {
        let all = self.peek()?.to(self.rest);
        self.rest.start = self.rest.end;
        Some(all)
    }

    /// The next word or quoted text: its span with the quotes, and without.
    pub fn quoted(&mut self, quotes: &[char]) -> Option<(Span, Span)> {
        let rest = self.peek()?.to(self.rest);
        let text = self.text(rest);
        let Some(inner) = text.strip_prefix(quotes) else {
            return self.next().map(|word| (word, word));
        };
        // A name may well hold an apostrophe, so the last quote closes it.
        let start = text.len() - inner.len();
        let end = inner.rfind(quotes).map_or(text.len(), |at| start + at);
        let after = end + text[end..].chars().next().map_or(0, char::len_utf8);
        self.rest.start = rest.start + after;
        Some((rest.part(0..after), rest.part(start..end)))
    }

    /// The next word, with those that an operator or a bracket ties to it.
    pub fn value(&mut self, is_name: impl Fn(&str) -> bool) -> Option<Span> {
        let first = self.next()?;
        let (mut last, mut depth) = (first, 0);
        loop {
            let text = self.text(last);
            depth += text.matches('(').count() as isize - text.matches(')').count() as isize;
            let mut ahead = *self;
            let Some(next) = ahead.next() else { break };
            let starts_operand = is_name(self.text(next)) && ahead.peek().is_some();
            let tied = depth > 0 || text.ends_with(ties) || self.text(next).starts_with(ties);
            if !tied || starts_operand {
                break;
            }
            (*self, last) = (ahead, next);
        }
        Some(first.to(last))
    }
}

impl Iterator for Words<'_> {
    type Item = Span;

    fn next(&mut self) -> Option<Span> {
        let separates = |character| is_blank(character) || character == '=';
        let text = self.text(self.rest);
        let start = text.find(|character| !separates(character))?;
        let end = text[start..].find(separates).map_or(text.len(), |length| start + length);
        let word = self.rest.part(start..end);
        self.rest.start = word.end;
        Some(word)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Number,
    Name,
    Sign,
}

/// The numbers, names and signs of an expression.
pub fn pieces(text: &str) -> impl Iterator<Item = (Piece, Range<usize>)> {
    let in_name = |character: char| character.is_alphanumeric() || "_.".contains(character);
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].find(|character| !is_blank(character))?;
        let first = text[start..].chars().next()?;
        at = start + first.len_utf8();
        let piece = match first {
            '0'..='9' | '$' | '%' | '.' => Piece::Number,
            _ if in_name(first) => Piece::Name,
            _ => Piece::Sign,
        };
        if piece != Piece::Sign {
            at += text[at..].find(|character| !in_name(character)).unwrap_or(text.len() - at);
        } else if matches!(first, '<' | '>') && text[at..].starts_with(first) {
            at += 1;
        }
        Some((piece, start..at))
    })
}
