//! The layout that the pack's text files share: `[name]` opens a section, `key = value` is a field,
//! `;` starts a comment, and any other line is a row of the section's drawing.

use std::fmt::Display;

/// The sections of a file under `pack/`.
macro_rules! sheet {
    ($file:literal) => {
        $crate::sheet::parse($file, include_str!(concat!("../pack/", $file)))
    };
}
pub(crate) use sheet;

pub(crate) struct Section {
    file: &'static str,
    line: usize,
    pub name: &'static str,
    pub fields: Vec<(&'static str, &'static str)>,
    pub rows: Vec<&'static str>,
}

pub(crate) fn parse(file: &'static str, text: &'static str) -> Vec<Section> {
    let mut sections = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        let text = text.split_once(';').map_or(text, |(code, _)| code).trim();
        if let Some(name) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            sections.push(Section { file, line, name, fields: Vec::new(), rows: Vec::new() });
        } else if !text.is_empty() {
            let Some(section) = sections.last_mut() else {
                panic!("pack/{file}:{line}: this line is in no section")
            };
            match text.split_once(" = ") {
                Some((key, value)) => section.fields.push((key.trim(), value.trim())),
                None => section.rows.push(text),
            }
        }
    }
    sections
}

pub(crate) fn named<'a>(sections: &'a [Section], name: &str) -> &'a Section {
    let found = sections.iter().find(|section| section.name == name);
    found.unwrap_or_else(|| panic!("pack/{}: there is no [{name}]", sections[0].file))
}

impl Section {
    pub fn fail(&self, problem: impl Display) -> ! {
        panic!("pack/{}:{}: [{}]: {problem}", self.file, self.line, self.name)
    }

    /// The values of a field that may be given many times.
    pub fn all(&self, key: &str) -> impl Iterator<Item = &'static str> {
        self.fields.iter().filter(move |field| field.0 == key).map(|field| field.1)
    }

    pub fn get(&self, key: &str) -> Option<&'static str> {
        self.all(key).next()
    }

    pub fn text(&self, key: &str) -> &'static str {
        self.get(key).unwrap_or_else(|| self.fail(format_args!("`{key}` is missing")))
    }

    /// A field of exactly `N` numbers.
    pub fn array<const N: usize>(&self, key: &str) -> [u8; N] {
        self.exactly(self.text(key))
    }

    pub fn byte(&self, key: &str) -> u8 {
        self.array::<1>(key)[0]
    }

    pub fn byte_or(&self, key: &str, default: u8) -> u8 {
        self.get(key).map_or(default, |_| self.byte(key))
    }

    pub fn exactly<const N: usize>(&self, text: &str) -> [u8; N] {
        let bytes = self.bytes(text).try_into();
        bytes.unwrap_or_else(|_| self.fail(format_args!("`{text}` is not {N} numbers")))
    }

    /// Numbers from -128 to 255, in decimal or after `$` in hex.
    pub fn bytes(&self, text: &str) -> Vec<u8> {
        let byte = |word: &str| match word.strip_prefix('$') {
            Some(hex) => u8::from_str_radix(hex, 16),
            None => word.parse().or_else(|_| word.parse().map(i8::cast_unsigned)),
        };
        let bytes: Result<_, _> = text.split_whitespace().map(byte).collect();
        bytes.unwrap_or_else(|_| self.fail(format_args!("`{text}` is not a list of bytes")))
    }

    /// The place of `word` among `names`.
    pub fn choice<'a>(&self, word: &str, names: impl IntoIterator<Item = &'a str>) -> u8 {
        let found = (0..=u8::MAX).zip(names).find(|&(_, name)| name == word);
        found.unwrap_or_else(|| self.fail(format_args!("`{word}` is unknown"))).0
    }
}
