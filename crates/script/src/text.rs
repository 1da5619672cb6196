//! Turns a file into text, however an editor saved it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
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

/// Reads UTF-8 or UTF-16, with or without a mark, or else Windows-1252. Line ends stay as they are.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if text.contains('\0') { Err(NotText) } else { Ok(text.into_owned()) }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // Source text is mostly ASCII, so in UTF-16 most high bytes are 0.
    let mostly_zero = |first: usize| {
        bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() > bytes.len() / 4
    };
    if mostly_zero(1) {
        UTF_16LE
    } else if mostly_zero(0) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

/// White space, with the invisible characters that web pages and old editors leave behind.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{2060}' | '\u{FEFF}' | '\x1A')
}
