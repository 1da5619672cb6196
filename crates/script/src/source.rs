//! Files of text, and places in them.

use std::fmt;
use std::ops::{Index, Range};

/// The place of a file in its [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub usize);

impl FileId {
    /// The file that was added first: the one that includes the others.
    pub const MAIN: FileId = FileId(0);

    pub fn span(self, bytes: Range<usize>) -> Span {
        Span { file: self, start: bytes.start, end: bytes.end }
    }
}

/// A run of bytes in a file's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether a cursor at this offset is in it or at one of its ends.
    pub fn touches(self, file: FileId, offset: usize) -> bool {
        self.file == file && (self.start..=self.end).contains(&offset)
    }

    pub(crate) fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    /// A part of it, by offsets from its start.
    pub(crate) fn part(self, bytes: Range<usize>) -> Span {
        self.file.span(self.start + bytes.start..self.start + bytes.end)
    }
}

/// A place as people count it: from 1, in characters. It shows as `file:line:column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub file: &'a str,
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// A file's name and text. Lines end at LF, CRLF or CR.
#[derive(Clone, Debug)]
pub struct SourceFile {
    name: String,
    text: String,
    line_starts: Vec<usize>,
}

impl SourceFile {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// The line, counted from 1, that holds a byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The bytes of a line, counted from 1, without its end. Past the last line it is empty.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let start_of = |index| self.line_starts.get(index).copied().unwrap_or(self.text.len());
        let start = start_of(line.saturating_sub(1));
        start..start + self.text[start..start_of(line)].trim_end_matches(['\r', '\n']).len()
    }

    pub fn locate(&self, offset: usize) -> Location<'_> {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_of(offset);
        let column = self.text[self.line_starts[line - 1]..offset].chars().count() + 1;
        Location { file: &self.name, line, column }
    }
}

/// The files that spans point into. Index it by a [`FileId`] for a file, or a [`Span`] for text.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<SourceFile>);

impl Sources {
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<String>) -> FileId {
        let text = text.into();
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        let later_starts = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
        let line_starts = std::iter::once(0).chain(later_starts).collect();
        self.0.push(SourceFile { name: name.into(), text, line_starts });
        FileId(self.0.len() - 1)
    }

    pub fn files(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        self.0.iter().enumerate().map(|(index, file)| (FileId(index), file))
    }

    /// Where a span starts.
    pub fn locate(&self, span: Span) -> Location<'_> {
        self[span.file].locate(span.start)
    }
}

impl Index<FileId> for Sources {
    type Output = SourceFile;

    fn index(&self, file: FileId) -> &SourceFile {
        &self.0[file.0]
    }
}

impl Index<Span> for Sources {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self[span.file].text[span.range()]
    }
}
