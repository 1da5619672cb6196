//! The words of `Say "..."`.

use super::Encoder;
use crate::Span;
use crate::codes::{BAD_VALUE, PAST_LIMIT};
use crate::diagnostic::quote;
use faxsprite_engine::data::texts::{SIGNS, WIDTH};

/// The most bytes of one text.
const TEXT_LIMIT: usize = 1000;

impl Encoder<'_> {
    /// Returns a text's number. The base's texts keep theirs, since its scripts may stay.
    pub(super) fn text(&mut self, span: Span) -> Option<u16> {
        let text = self.showable(span)?;
        let texts = &mut self.module.texts;
        let known = texts.iter().position(|it| *it == text);
        let number = known.or(texts.iter().position(String::is_empty)).unwrap_or(texts.len());
        if number > u8::MAX.into() {
            let problem = PAST_LIMIT.at(span, "a game's scripts can say 256 different texts");
            self.report.add(problem.help("join some: a long one turns its own pages"));
            return None;
        }
        texts.resize(texts.len().max(number + 1), String::new());
        texts[number] = text;
        Some(number as u16)
    }

    /// The text in the game's character set, with single spaces. Reports what cannot be shown.
    fn showable(&mut self, span: Span) -> Option<String> {
        // Word processors put these in.
        let text = (self.sources[span].replace(['\u{2018}', '\u{2019}'], "'"))
            .replace(['\u{201C}', '\u{201D}'], "\"")
            .replace(['\u{2013}', '\u{2014}'], "-")
            .replace('\u{2026}', "...");
        let words = Vec::from_iter(text.split_whitespace());
        let mut letters = words.iter().flat_map(|word| word.chars());
        let (message, help) = if let Some(letter) =
            letters.find(|&it| !it.is_ascii_alphanumeric() && !SIGNS.contains(it))
        {
            (
                format!("the game cannot show {}", quote(&letter.to_string())),
                format!("it has A to Z, a to z, digits and `{SIGNS}`"),
            )
        } else if let Some(word) = words.iter().find(|word| word.len() > WIDTH) {
            (
                format!("{} is longer than a line of {WIDTH} letters", quote(word)),
                "put a space in it".into(),
            )
        } else if !(1..=TEXT_LIMIT).contains(&words.join(" ").len()) {
            (
                format!("a text has 1 to {TEXT_LIMIT} letters"),
                "write `Say \"Who goes there?\"`".into(),
            )
        } else {
            return Some(words.join(" "));
        };
        self.report.add(BAD_VALUE.at(span, message).help(help));
        None
    }
}
