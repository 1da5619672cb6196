//! Our own record in a ROM: the names of new kinds, and what else a script has changed. The game
//! never reads it.
//!
//! It is [`MARK`], a version, the length of the notes in two bytes, the notes, and their CRC-32.
//! Version 1 has no `C`, `E`, `M` or `O`, and has `R` for `T`, without the place.
//!
//! | Note | Bytes |
//! |---|---|
//! | A new kind | `K`, its id, the id that it copies, the length of its name, and the name |
//! | What it was copied with | `C`, its id, and its 15 bytes of the tables of scripts, boxes and numbers |
//! | Numbers or boxes were set | `S`, the id |
//! | A percentage | `M`, the id, the table (5 health, 6 experience, 8 damage), and the number before and after |
//! | Own art | `A`, the id |
//! | The picture that it replaced | `O`, the id, and as signed words its cell's left, right and bottom, and the x about which it turned |
//! | A placed sprite | `P`, the area, the screen, the id, x, y and the dialogue |
//! | A removed sprite | `T`, the same, and its place in the screen's list |
//! | A cleared screen | `E`, the area and the screen |

use crate::{Rom, loader};
use core::ops::Range;
use faxsprite_engine::GameData;
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::data::{Note, Outline, Placement, ScreenId};

const MARK: &[u8] = b"faxsprite";
const VERSION: u8 = 2;
const HEAD_SIZE: usize = MARK.len() + 3;
const CHECKSUM_SIZE: usize = 4;

/// The notes go in the bank of the sprite lists, which has the most room.
pub fn bank(rom: &Rom) -> u8 {
    rom.number(loader::SPRITE_LIST_BANK)
}

/// The record's addresses and its notes. `None` if it is missing or its checksum is wrong.
pub fn find(rom: &Rom) -> Option<(Range<usize>, &[u8])> {
    let bank = rom.bank(bank(rom));
    (0..bank.len()).find_map(|at| {
        let (&[1..=VERSION, low, high], rest) =
            bank[at..].strip_prefix(MARK)?.split_first_chunk()?
        else {
            return None;
        };
        let (notes, rest) = rest.split_at_checked(u16::from_le_bytes([low, high]).into())?;
        let start = usize::from(BASE) + at;
        let is_whole = rest.starts_with(&crc32fast::hash(notes).to_le_bytes());
        is_whole.then_some((start..start + HEAD_SIZE + notes.len() + CHECKSUM_SIZE, notes))
    })
}

pub fn decode(rom: &Rom, data: &mut GameData) {
    let mut rest = find(rom).map_or(&[][..], |(_, notes)| notes);
    loop {
        let (note, size) = match *rest {
            [b'K', id, like, length, ref name @ ..] if data.sprite_index(like).is_ok() => {
                let name = name.get(..length.into()).and_then(|name| str::from_utf8(name).ok());
                if name.is_none_or(|name| data.rename_sprite(id, name).is_err()) {
                    return;
                }
                (Note::Kind { id, like }, 4 + usize::from(length))
            }
            [b'C', id, ref more @ ..] if let Some(&entries) = more.first_chunk() => {
                (Note::Copied(id, entries), 2 + entries.len())
            }
            [b'E', area, number, ..] => (Note::Cleared(ScreenId { area, number }), 3),
            [b'S', id, ..] => (Note::Stats(id), 2),
            [b'M', id, table, from, to, ..] => (Note::Scaled { id, table, from, to }, 5),
            [b'A', id, ..] => (Note::Art(id), 2),
            [b'O', id, ref words @ ..] if words.len() >= 8 => {
                let [left, right, bottom, axis] =
                    [0, 2, 4, 6].map(|at| i16::from_le_bytes([words[at], words[at + 1]]));
                (Note::Replaced(id, Outline { left, right, bottom, axis }), 10)
            }
            [letter, area, number, id, x, y, value, ref more @ ..] => {
                let (screen, sprite) = (ScreenId { area, number }, Placement { id, x, y, value });
                match (letter, more.first()) {
                    (b'P', _) => (Note::Placed(screen, sprite), 7),
                    (b'R', _) => (Note::Removed(screen, sprite, u8::MAX), 7),
                    (b'T', Some(&place)) => (Note::Removed(screen, sprite, place), 8),
                    _ => return,
                }
            }
            _ => return,
        };
        if note.id().is_none_or(|id| data.sprite_index(id).is_ok()) {
            data.notes.push(note);
        }
        rest = &rest[size..];
    }
}

/// Empty if there are no notes.
pub fn encode(data: &GameData) -> Vec<u8> {
    let on_screen = |letter, ScreenId { area, number }, Placement { id, x, y, value }| {
        vec![letter, area, number, id, x, y, value]
    };
    let notes = Vec::from_iter(data.notes.iter().flat_map(|note| {
        match *note {
            Note::Kind { id, like } => {
                let name = data.sprite_names.get(usize::from(id)).map_or("", String::as_str);
                [&[b'K', id, like, name.len() as u8], name.as_bytes()].concat()
            }
            Note::Copied(id, entries) => [&[b'C', id], &entries[..]].concat(),
            Note::Cleared(ScreenId { area, number }) => vec![b'E', area, number],
            Note::Stats(id) => vec![b'S', id],
            Note::Scaled { id, table, from, to } => vec![b'M', id, table, from, to],
            Note::Art(id) => vec![b'A', id],
            Note::Replaced(id, Outline { left, right, bottom, axis }) => [[b'O', id]]
                .into_iter()
                .chain([left, right, bottom, axis].map(i16::to_le_bytes))
                .flatten()
                .collect(),
            Note::Placed(screen, sprite) => on_screen(b'P', screen, sprite),
            Note::Removed(screen, sprite, place) => {
                [on_screen(b'T', screen, sprite), vec![place]].concat()
            }
        }
    }));
    if notes.is_empty() {
        return notes;
    }
    let (length, checksum) = (notes.len() as u16, crc32fast::hash(&notes));
    [MARK, &[VERSION], &length.to_le_bytes(), &notes, &checksum.to_le_bytes()].concat()
}
