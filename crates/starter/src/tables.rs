//! The number tables: those of `pack/tables.txt`, and those that are pure arithmetic.

use crate::sheet::sheet;
use faxsprite_engine::data::tables::*;
use std::array::from_fn;

/// The drops below this one are coins, and the rest bread.
pub(crate) const FIRST_BREAD: u8 = 48;
const RANDOM_SEED: u32 = 0x5EED_2A03;

pub(crate) fn fill(tables: &mut Tables) {
    for section in sheet!("tables.txt") {
        for &(name, values) in &section.fields {
            let table = ALL[usize::from(section.choice(name, ALL.iter().map(|table| table.name)))];
            let values = section.bytes(values);
            if values.len() != usize::from(table.len) {
                section.fail(format_args!("{name} needs {} numbers", table.len));
            }
            set(tables, table, &values);
        }
    }
    set(tables, RANDOM, &shuffled_bytes());
    fill_waves(tables);

    let worth = |drop: u8| match drop.checked_sub(FIRST_BREAD) {
        None => 5 * (drop + 1),
        Some(bread) => 4 * (bread + 1),
    };
    set(tables, DROP_VALUES, &from_fn::<_, 64, _>(|drop| worth(drop as u8)));
    set_words(tables, TITLE_EXPERIENCE, |title| 100 * (title + 1) * (title + 2));
}

fn fill_waves(tables: &mut Tables) {
    let masks: [u8; 8] = from_fn(|shape| 255 >> shape);
    let turns = masks.map(|mask| mask.wrapping_add(1));
    set(tables, WAVE_MASKS, &masks);
    set(tables, WAVE_TURNS, &turns);
    // A hop rises while its wave falls, and falls while the next one rises.
    let rises: [u8; 5] = from_fn(|mode| turns[usize::from(tables.bytes(HOP_SHAPES)[mode])]);
    set(tables, HOP_STARTS, &rises);
    set(tables, HOP_LIMITS, &rises.map(|frames| 3 * frames));
}

/// Every byte once: a Fisher-Yates shuffle, driven by xorshift.
fn shuffled_bytes() -> [u8; 256] {
    let mut bytes = from_fn(|index| index as u8);
    let mut state = RANDOM_SEED;
    for last in (1..bytes.len()).rev() {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        bytes.swap(last, state as usize % (last + 1));
    }
    bytes
}

pub(crate) fn set(tables: &mut Tables, table: Table, values: &[u8]) {
    tables.bytes_mut(table).copy_from_slice(values);
}

/// Sets one entry of a table whose entries are as long as `values`.
pub(crate) fn set_entry(tables: &mut Tables, table: Table, index: u8, values: &[u8]) {
    // Two tables by sprite stop one short of the last id.
    if let Some(entry) = tables.bytes_mut(table).chunks_mut(values.len()).nth(index.into()) {
        entry.copy_from_slice(values);
    }
}

pub(crate) fn set_words(tables: &mut Tables, table: Table, word: impl Fn(u16) -> u16) {
    for (index, entry) in (0..).zip(tables.bytes_mut(table).chunks_mut(2)) {
        entry.copy_from_slice(&word(index).to_le_bytes());
    }
}
