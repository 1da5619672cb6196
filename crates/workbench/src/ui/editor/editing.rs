//! What an editor does to a text and its selection, besides typing.

use std::ops::Range;

const INDENT: &str = "    ";

/// A text with a selection, in bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Buffer {
    pub text: String,
    pub anchor: usize,
    pub caret: usize,
}

impl Buffer {
    pub fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    /// Leaves the caret after the new text.
    pub fn replace(&mut self, bytes: Range<usize>, new: &str) {
        (self.anchor, self.caret) = (bytes.start + new.len(), bytes.start + new.len());
        self.text.replace_range(bytes, new);
    }

    /// Starts a new line with the blanks of this one.
    pub fn break_line(&mut self) {
        let before = &self.text[self.line_start(self.selection().start)..self.selection().start];
        self.replace(self.selection(), &format!("\n{}", &before[..blanks(before)]));
    }

    /// Indents the selected lines, or with no selection fills up to the next tab stop.
    pub fn indent(&mut self) {
        if self.anchor == self.caret {
            let column = self.text[self.line_start(self.caret)..self.caret].chars().count();
            return self.replace(self.selection(), &INDENT[column % INDENT.len()..]);
        }
        self.change_lines(|line| (0..0, if line.is_empty() { "" } else { INDENT }));
    }

    pub fn outdent(&mut self) {
        self.change_lines(|line| match line.starts_with('\t') {
            true => (0..1, ""),
            false => (0..blanks(line).min(INDENT.len()), ""),
        });
    }

    /// Makes comments of the selected lines, or code again if they all are comments.
    pub fn toggle_comment(&mut self) {
        let lines = || self.text[self.lines()].split('\n').filter(|line| !line.trim().is_empty());
        let are_comments = lines().all(|line| line.trim_start().starts_with(';'));
        let column = lines().map(blanks).min().unwrap_or(0);
        self.change_lines(|line| match blanks(line) {
            _ if line.trim().is_empty() => (0..0, ""),
            at if are_comments => (at..at + if line[at..].starts_with("; ") { 2 } else { 1 }, ""),
            _ => (column..column, "; "),
        });
    }

    /// Moves the caret by some lines, in its column as far as the line is long.
    pub fn move_by(&mut self, lines: isize, selects: bool) {
        let column = self.text[self.line_start(self.caret)..self.caret].chars().count();
        let last = self.text.matches('\n').count() + 1;
        let start = offset_of(
            &self.text,
            line_of(&self.text, self.caret).saturating_add_signed(lines).clamp(1, last),
        );
        let line = self.text[start..].split('\n').next().unwrap_or_default();
        self.caret = start + line.chars().take(column).map(char::len_utf8).sum::<usize>();
        if !selects {
            self.anchor = self.caret;
        }
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
    }

    /// The lines that the selection has any of.
    fn lines(&self) -> Range<usize> {
        let Range { start, end } = self.selection();
        let end = end - usize::from(end > start && self.text[..end].ends_with('\n'));
        self.line_start(start)..self.text[end..].find('\n').map_or(self.text.len(), |it| end + it)
    }

    /// Replaces the part of each selected line that `change` names. The selection stays on its text.
    fn change_lines(&mut self, change: impl Fn(&str) -> (Range<usize>, &'static str)) {
        let (mut start, mut changes) = (self.lines().start, Vec::new());
        for line in self.text[self.lines()].split('\n') {
            let (bytes, new) = change(line);
            changes.push((start + bytes.start..start + bytes.end, new));
            start += line.len() + 1;
        }
        for (bytes, new) in changes.into_iter().rev() {
            for end in
                [&mut self.anchor, &mut self.caret].into_iter().filter(|it| **it > bytes.start)
            {
                *end = (*end).max(bytes.end) - bytes.len() + new.len();
            }
            self.text.replace_range(bytes, new);
        }
    }
}

fn blanks(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The name or number that touches an offset, such as `@king-grieve`, `$1F` or `-0.5`.
pub fn word_at(text: &str, offset: usize) -> Range<usize> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || "_-@$%.".contains(letter);
    let (before, after) = text.split_at(offset);
    before.trim_end_matches(is_in_word).len()
        ..text.len() - after.trim_start_matches(is_in_word).len()
}

/// The line that holds a byte, counted from 1.
pub fn line_of(text: &str, offset: usize) -> usize {
    text[..text.floor_char_boundary(offset)].matches('\n').count() + 1
}

/// Where a line starts.
pub fn offset_of(text: &str, line: usize) -> usize {
    text.split_inclusive('\n').take(line - 1).map(str::len).sum()
}

/// Where the code of a line starts.
pub fn code_of(text: &str, line: usize) -> usize {
    let start = offset_of(text, line);
    start + blanks(&text[start..])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `[` is the anchor, and `]` the caret.
    fn after(marked: &str, change: impl Fn(&mut Buffer)) -> String {
        let place = |mark, other| marked.replace(other, "").find(mark).unwrap();
        let text = marked.replace(['[', ']'], "");
        let mut buffer = Buffer { text, anchor: place('[', ']'), caret: place(']', '[') };
        change(&mut buffer);
        let Range { start, end } = buffer.selection();
        format!("{}[{}]{}", &buffer.text[..start], &buffer.text[start..end], &buffer.text[end..])
    }

    #[test]
    fn tab_indents_lines_and_never_deletes_them() {
        assert_eq!(after("a[b\n\nc\n]d", Buffer::indent), "    a[b\n\n    c\n]d");
        assert_eq!(after("é[]", Buffer::indent), "é   []");
        assert_eq!(after("[  a\n\tb\n     ] c", Buffer::outdent), "[a\nb\n ] c");
    }

    #[test]
    fn a_comment_toggles_back_to_the_same_text() {
        assert_eq!(after("  [a\n\n    ; b]\nc", Buffer::toggle_comment), "  [; a\n\n  ;   ; b]\nc");
        assert_eq!(after("  [; a\n\n  ;   ; b]\nc", Buffer::toggle_comment), "  [a\n\n    ; b]\nc");
        assert_eq!(after(";a[]", Buffer::toggle_comment), "a[]");
    }

    #[test]
    fn paging_keeps_the_column_and_stops_at_the_ends() {
        assert_eq!(after("ab[]c\n\néèx", |buffer| buffer.move_by(9, false)), "abc\n\néè[]x");
        assert_eq!(after("a\nbc[]", |buffer| buffer.move_by(-9, true)), "a[\nbc]");
    }
}
