//! Turns a file into text, however an editor saved it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::fmt;

/// The most bytes that a script and all its includes may have.
pub const SOURCE_LIMIT: usize = 4 << 20;

/// The bytes are no text in any encoding that [`decode`] knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotText;

impl fmt::Display for NotText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("it holds binary data, not text in UTF-8, UTF-16 or Windows-1252")
    }
}

impl std::error::Error for NotText {}

/// Reads UTF-8, UTF-16 with a BOM, or Windows-1252. Line ends stay as they are.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A script has too few letters to tell its language by, so this names a Western one.
    let (text, ..) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') { Err(NotText) } else { Ok(text.into_owned()) }
}

/// White space, with the invisible characters that web pages and old editors leave behind.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{2060}' | '\u{FEFF}' | '\x1A')
}
