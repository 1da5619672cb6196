//! A tiny made-up image that loads, for tests and as a seed for fuzzing. It holds no game: only
//! the instructions that name its tables, and data of our own.

use crate::image::{BANK_SIZE, Bank, USUAL_HEADER};
use crate::loader::{self, Operand};
use faxsprite_engine::data::tables::BASE;

/// A file with a header and 16 banks, in which bank 14 is all zeros.
///
/// Every area has the same two screens side by side, with a floor of block 1 in row 11. Screen 1
/// has sprite 4 at 128,144 with value 7, and event 1.
pub fn image() -> Vec<u8> {
    let mut banks = vec![[0; BANK_SIZE]; 16];
    let mut put = |bank: usize, address: u16, bytes: &[u8]| {
        banks[bank][usize::from(address) % BANK_SIZE..][..bytes.len()].copy_from_slice(bytes);
    };

    put(0, 0x8000, &words(&[0x0002, 0x0006, 0x0006]));
    // 176 copies of the block to the left, a new block, 15 copies of it, and air again.
    put(0, 0x8006 + 44, &[0b1100_0000, 0b0100_0000, 0, 0, 0, 0b1100_0000]);

    put(3, 0x8000, &words(&[0x0002]));
    put(3, 0x8002, &words(&[0x0020; 8]));
    put(3, 0x8020, &words(&[0x0030, 0x0100, 0x0040, 0x0050, 0x0060]));
    put(3, 0x8030, &words(&[0x0200, 0x0100, 0x0100, 0x0100, 0x0100]));
    put(3, 0x8040, &[0xFF, 1, 0xFF, 0xFF, 0, 0xFF, 0xFF, 0xFF]);
    put(3, 0x8050, &[0xFF]);
    put(3, 0x8100, &[0, 1]);

    put(11, 0x8210, &words(&[0x8220; 8]));
    put(11, 0x8220, &words(&[0x8224, 0x8226]));
    put(11, 0x8224, &[0xFF, 0xFF, 4, 0x98, 0xFF, 7, 0xFF, 0x80, 1]);

    let mut fixed = [0; BANK_SIZE];
    loader::write_all(&mut fixed);
    fill(&mut fixed, loader::BLOCK_COPY_OFFSETS, &[1u8, 16, 17].map(u8::wrapping_neg));
    fill(&mut fixed, loader::TILESET_SOURCES, &words(&[BASE; 9]));
    for lists in [loader::PASSAGE_LISTS, loader::GATE_LISTS] {
        fill(&mut fixed, lists, &words(&[0xFF00; 8]));
    }
    fixed[0xFF00 % BANK_SIZE] = 0xFF;
    loader::ENDING_SCENE.write(&mut fixed, 1);
    banks[15] = fixed;
    [&USUAL_HEADER, banks.as_flattened()].concat()
}

fn fill(fixed: &mut Bank, table: Operand, bytes: &[u8]) {
    let start = usize::from(table.value(fixed)) % BANK_SIZE;
    fixed[start..][..bytes.len()].copy_from_slice(bytes);
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
