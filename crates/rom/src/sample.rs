//! A tiny made-up image that loads, for tests and as a seed for fuzzing. It holds no game: only
//! the instructions that name its tables, and data of our own.

use crate::image::{BANK_SIZE, Bank, USUAL_HEADER};
use crate::loader::{self, Operand};
use faxsprite_engine::data::{annex, tables::BASE};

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
    (banks[usize::from(annex::BANK)], banks[15]) = ([0xFF; BANK_SIZE], fixed);
    [&USUAL_HEADER, banks.as_flattened()].concat()
}

/// As [`image`], with a table of sprite lists for each area, and room for more lists and graphics.
///
/// Sprites 4 and 5 have two tiles each. Frames 0 to 5 are blank, but that 1 to 4 show one tile.
/// The sprites' tiles have room for `spare_tiles` more.
pub fn with_room(spare_tiles: usize) -> Vec<u8> {
    let mut file = image();
    let mut put = |bank: usize, address: u16, bytes: &[u8]| {
        let start = USUAL_HEADER.len() + bank * BANK_SIZE + usize::from(address) % BANK_SIZE;
        file[start..][..bytes.len()].copy_from_slice(bytes);
    };
    // The same map as the encoder packs it: it starts with a literal block, then copies air.
    put(0, 0x8006, &[0b1100_0000]);
    put(0, 0x8006 + 44, &[0, 0b1100_0000, 0b0100_0000, 0, 0, 0, 0b1000_0000]);
    put(11, 0x8210, &words(&core::array::from_fn::<_, 8, _>(|area| 0x8230 + 4 * area as u16)));
    put(11, 0x8230, &words(&[0x8250, 0x8252].repeat(8)));
    put(11, 0x8250, &[0xFF, 0xFF, 4, 0x98, 0xFF, 7, 0xFF, 0x80, 1]);
    put(11, 0x8300, &[0xFF; 0x3D00]);
    put(11, 0x81C0, &core::array::from_fn::<_, 16, _>(|index| 0x11 + index as u8));

    put(15, 0xC259, &[6, 7]);
    put(15, 0xCE1B + 4, &[2, 2]);
    put(6, 0x8000, &words(&[0x0002, 0x100, 0x100, 0x100, 0x100, 0x100, 0x120]));
    put(6, 0x8100, &core::array::from_fn::<_, 64, _>(|index| index as u8));
    put(6, 0x8140, &vec![0xFF; 16 * spare_tiles + 2]);
    put(7, 0x8000, &words(&[0x0010, 0, 0, 0x0100, 0x00F0, 0x00F0]));
    put(7, 0x80F0, &words(&[0x0200, 0xFFFF]));
    put(7, 0x8100, &words(&[0x10C, 0x111, 0x117, 0x111, 0x117, 0x10C]));
    put(7, 0x810C, &[0, 0, 0, 0, 0xFF, 0, 0, 0, 4, 0, 0, 0, 0, 0, 4, 1, 0]);
    put(7, 0x8200, &[0, 0, 0, 0, 0xFF]);
    put(7, 0x9000, &[0xFF; 0x1000]);
    file
}

fn fill(fixed: &mut Bank, table: Operand, bytes: &[u8]) {
    let start = usize::from(table.value(fixed)) % BANK_SIZE;
    fixed[start..][..bytes.len()].copy_from_slice(bytes);
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
