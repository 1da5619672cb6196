//! The words that scripts `Say`, as the annex holds them.
//!
//! The block starts with its size in two bytes. The texts follow in the form of the game's
//! messages, and one that no script says any more is empty.

use super::Tables;
use super::annex::{Block, write_size};
use crate::isa::SAY_TEXT;
use alloc::{string::String, vec::Vec};

/// The dialogue number that events report for a script's text.
pub const DIALOGUE: u8 = 254;
/// The number of characters on a line of the dialogue box.
pub const WIDTH: usize = 16;
const LINES: usize = 4;
/// The punctuation that the game can show.
pub const SIGNS: &str = ".,!?-'\"";

/// The codes of a message beside its letters. This one stands for the hero's title.
pub const TITLE: u8 = 0xFB;
pub const PAUSE: u8 = 0xFC;
pub const SPACE: u8 = 0xFD;
pub const NEW_LINE: u8 = 0xFE;
pub const END: u8 = 0xFF;

/// The raw texts block, or nothing if there is none.
pub fn block(tables: &Tables) -> Vec<u8> {
    tables.sized_block(Block::Texts, SAY_TEXT)
}

/// The texts by number, with line breaks and pauses turned into spaces.
pub fn all(tables: &Tables) -> Vec<String> {
    let letter = |&byte: &u8| if byte.is_ascii_graphic() { char::from(byte) } else { ' ' };
    let block = block(tables);
    let texts = block.get(2..block.len().saturating_sub(1)).into_iter();
    texts
        .flat_map(|it| it.split(|&it| it == END))
        .map(|it| it.iter().map(letter).collect())
        .collect()
}

/// The block for these texts, whose words are of at most [`WIDTH`] letters, digits and [`SIGNS`].
pub fn encode(texts: &[String]) -> Vec<u8> {
    let mut bytes = alloc::vec![0, 0];
    for text in texts {
        let (mut column, mut lines) = (0, 1);
        for word in text.split_whitespace() {
            if column + 1 + word.len() > WIDTH && column > 0 {
                bytes.push(if lines % LINES == 0 { PAUSE } else { NEW_LINE });
                (column, lines) = (0, lines + 1);
            } else if column > 0 {
                bytes.push(SPACE);
                column += 1;
            }
            bytes.extend(word.bytes());
            column += word.len();
        }
        bytes.push(END);
    }
    write_size(&mut bytes);
    bytes
}
