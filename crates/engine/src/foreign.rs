//! Finds the sprite kinds that a hack's code uses, even if no screen places them.

use crate::data::{Animation, SPRITE_KINDS, Tables};
use crate::ram::layout::ID;
use crate::tuning::{fingerprint, holds_code};

/// By kind: the [`hash`] of its entry in the USA game's table of animations.
#[rustfmt::skip]
static USA_ANIMATIONS: [u16; SPRITE_KINDS as usize] = [
    0x5A6A, 0xA3CB, 0x2F7E, 0xEBBD, 0x5A7A, 0xD9BE, 0xFB75, 0x9908, 0x960A, 0xD57A, 0xAB3B, 0xF19D,
    0xD995, 0xD09D, 0x8492, 0x4184, 0xAC6F, 0x8E6F, 0xD95D, 0xCE20, 0x52F8, 0x2664, 0x5A6A, 0x3521,
    0x70CE, 0x942E, 0x9FDF, 0xBAEC, 0xD4CC, 0x03AF, 0x5991, 0xA3DB, 0xB544, 0xE489, 0x8F44, 0xB7E6,
    0xFC4E, 0x5A6A, 0x7834, 0x0801, 0x32C4, 0x5A6A, 0x791C, 0x03C2, 0xB608, 0xFEE0, 0x66F6, 0xA637,
    0x647B, 0xE60F, 0x9E05, 0x2F51, 0x40AD, 0x49C3, 0x424D, 0x465B, 0x6C6E, 0x9829, 0xB6CD, 0xBBF9,
    0xE620, 0xE620, 0xE620, 0xE620, 0x19C6, 0x19C6, 0x19C6, 0x0DC6, 0x19C6, 0x19C6, 0x7814, 0x7814,
    0x888C, 0xF1C3, 0xF1C3, 0x888C, 0x888C, 0x888C, 0x888C, 0x5A6A, 0x888C, 0xE20F, 0xE434, 0x994C,
    0x0868, 0x888C, 0x888C, 0xF1C3, 0xF1C3, 0xF1C3, 0xF1C3, 0x888C, 0x888C, 0x888C, 0x888C, 0x888C,
    0x888C, 0xC087, 0xC087, 0xC087, 0x61F7,
];

/// The kinds whose ids a ROM's code stores or compares with, and those whose animation differs from
/// the USA game's. May hold duplicates.
pub fn kinds_in_use(tables: &Tables) -> impl Iterator<Item = u8> {
    let is_changed = |&id: &u8| hash(tables, id) != USA_ANIMATIONS[usize::from(id)];
    let named = tables.0.windows(5).filter_map(named_kind);
    let all = holds_code(tables).then(|| (0..SPRITE_KINDS).filter(is_changed).chain(named));
    all.into_iter().flatten()
}

fn hash(tables: &Tables, id: u8) -> u16 {
    (fingerprint(&tables.word_at(Animation::table_entry(id)).to_le_bytes()) >> 8) as u16
}

/// The constant that two instructions store as a slot's kind, or compare with one.
fn named_kind(code: &[u8]) -> Option<u8> {
    let (id, address) = match *code {
        [0xA9, id, 0x8D | 0x9D | 0x99 | 0xCD | 0xDD | 0xD9, low, high]
        | [0xAD | 0xBD | 0xB9, low, high, 0xC9, id]
        | [0xAC | 0xBC, low, high, 0xC0, id] => (id, u16::from_le_bytes([low, high])),
        _ => return None,
    };
    ((ID.0..ID.0 + 8).contains(&address) && id < SPRITE_KINDS).then_some(id)
}
