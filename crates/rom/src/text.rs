//! Reads the messages of dialogues, and the names of the hero's titles.

use crate::{BANK_SIZE, Region, Rom};
use faxsprite_engine::data::texts::{END, NEW_LINE, PAUSE, SPACE, TITLE, WIDTH};

/// Stands in a message for the name of the hero's title.
const TITLE_MARK: &str = "{title}";
const TITLE_COUNT: usize = 16;
const MOST_MESSAGES: usize = 255;

impl Rom {
    /// The messages, from number 1 on, in the lines that the game shows. An empty line is a wait for
    /// a button. Nothing marks the last message, so what follows it is no text. There are none if the
    /// code that finds them is gone, or in the Japanese release, which has its own characters.
    ///
    /// Original: bank 15, `$F3F5`.
    pub fn messages(&self) -> Vec<String> {
        let start = self.find_text(13, |code| match *code {
            [0xA2, bank, 0x20, _, _, 0xA2, low, 0x86, _, 0xA2, high, 0x86, _] => {
                Some(&self.bank(bank)[offset(low, high)..])
            }
            _ => None,
        });
        let ended = start.unwrap_or_default().split_inclusive(|&byte| byte == END);
        ended.filter_map(|bytes| bytes.strip_suffix(&[END])).take(MOST_MESSAGES).map(text).collect()
    }

    /// The names of the sixteen titles, or none where there are no [messages](Self::messages).
    ///
    /// Original: bank 15, `$F55E`.
    pub fn title_names(&self) -> Vec<String> {
        let start = self.find_text(8, |code| match *code {
            [0x0A, 0x0A, 0x0A, 0xAA, 0xBD, low, high @ 0xC0..=0xFF, 0x4C] => {
                Some(&self.fixed_bank()[offset(low, high)..])
            }
            _ => None,
        });
        let names = start.unwrap_or_default().chunks(WIDTH).take(TITLE_COUNT);
        // The game stops at the first space.
        let name = |bytes: &[u8]| bytes.iter().map(letter).take_while(|&it| it != ' ').collect();
        names.map(name).collect()
    }

    /// Looks through the code of the text box, which other releases have a little earlier or later.
    fn find_text<T>(&self, length: usize, find: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
        let found = self.fixed_bank()[0x3300..0x3700].windows(length).find_map(find);
        found.filter(|_| self.region() != Some(Region::Japan))
    }
}

fn offset(low: u8, high: u8) -> usize {
    usize::from(u16::from_le_bytes([low, high])) % BANK_SIZE
}

fn letter(&byte: &u8) -> char {
    match byte {
        SPACE => ' ',
        b' '..=b'~' => byte.into(),
        _ => char::REPLACEMENT_CHARACTER,
    }
}

fn text(bytes: &[u8]) -> String {
    let line = |bytes: &[u8]| {
        let spelt =
            |byte: &u8| if *byte == TITLE { TITLE_MARK.into() } else { letter(byte).to_string() };
        String::from_iter(bytes.iter().map(spelt)).trim_end().to_owned()
    };
    let page = |bytes: &[u8]| {
        let lines = bytes.split(|&byte| byte == NEW_LINE).flat_map(|it| it.chunks(WIDTH));
        Vec::from_iter(lines.map(line).filter(|it| !it.is_empty())).join("\n")
    };
    let pages = bytes.split(|&byte| byte == PAUSE).map(page).filter(|it| !it.is_empty());
    Vec::from_iter(pages).join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_are_found_through_the_code_and_broken_into_lines() {
        let mut image = crate::sample::image();
        assert_eq!(Rom::parse(image.clone()).unwrap().messages(), [""; 0]);

        let mut put = |bank: usize, at: usize, bytes: &[u8]| {
            image[16 + bank * BANK_SIZE + at..][..bytes.len()].copy_from_slice(bytes);
        };
        put(15, 0x3400, &[0xA2, 13, 0x20, 0, 0, 0xA2, 0x10, 0x86, 0, 0xA2, 0x81, 0x86, 0]);
        put(
            13,
            0x0110,
            b"Hi,\xFD\xFB!\xFC\xFF0123456789abcdefwraps\xFE\xFEhere\xFC<b>\x01\xFFno end",
        );
        let expected = ["Hi, {title}!", "0123456789abcdef\nwraps\nhere\n\n<b>\u{FFFD}"];
        assert_eq!(Rom::parse(image).unwrap().messages(), expected);
    }
}
