mod added;
mod archives;
mod decoding;
mod encoding;
mod files;
mod patches;
mod retail;

use faxsprite_rom::{BANK_SIZE, Rom, sample};

const HEADER: usize = 16;

/// Where an address of a bank lies in a file with a header.
fn offset(bank: usize, address: u16) -> usize {
    HEADER + bank * BANK_SIZE + usize::from(address) % BANK_SIZE
}

/// The sample image with some bytes changed.
fn hack(edits: &[(usize, u16, &[u8])]) -> Rom {
    let mut file = sample::image();
    for &(bank, address, bytes) in edits {
        file[offset(bank, address)..][..bytes.len()].copy_from_slice(bytes);
    }
    Rom::parse(file).unwrap()
}

/// A file with a plain header, in each of the forms in which people have it.
fn forms(file: &[u8]) -> Vec<(&'static str, Vec<u8>)> {
    let (header, banks) = file.split_at(HEADER);
    let with_header = |at: usize, bytes: &[u8]| {
        let mut file = file.to_vec();
        file[at..][..bytes.len()].copy_from_slice(bytes);
        file
    };
    let trainer_header = &with_header(6, &[header[6] | 0x04])[..HEADER];
    vec![
        ("iNES", file.to_vec()),
        ("NES 2.0", with_header(6, &[0x10, 0x08, 0, 0, 0, 7, 0, 0, 0, 1])),
        ("no header", banks.to_vec()),
        ("a trainer", [trainer_header, &[0xEA; 512], banks].concat()),
        ("a trainer that is not there", [trainer_header, banks].concat()),
        ("junk in the header", with_header(7, b"DiskDude!")),
        ("a wrong size in the header", with_header(4, &[8, 16])),
        ("junk after the data", [file, &[b'!'; 128]].concat()),
        ("much junk and no header", [banks, &vec![0xFF; 300_000]].concat()),
    ]
}
