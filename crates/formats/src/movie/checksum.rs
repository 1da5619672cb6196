//! How movies name their ROM.

use faxsprite_rom::Rom;
use std::fmt;

/// An MD5 or a SHA-1. Emulators and their versions differ in whether it covers the header.
#[derive(Clone, Debug)]
pub(super) struct Checksum(Vec<u8>);

impl Checksum {
    /// Gives `None` for any other length, and for the zeros that tools write when they have no ROM.
    pub fn new(bytes: Vec<u8>) -> Option<Checksum> {
        let is_hash = matches!(bytes.len(), 16 | 20) && bytes.iter().any(|&byte| byte != 0);
        is_hash.then_some(Checksum(bytes))
    }

    pub fn is_of(&self, rom: &Rom) -> bool {
        let is_of = |bytes: &[u8]| match self.0.len() {
            16 => self.0 == md5(bytes),
            _ => self.0 == sha1(bytes),
        };
        // Dumps of one game differ in their mirroring bit and header version, so try each.
        let endings = [[0; 9], [8, 0, 0, 0, 7, 0, 0, 0, 1]];
        let mut headers = [0x10, 0x11].into_iter().flat_map(|board| endings.map(|it| (board, it)));
        is_of(rom.banks())
            || is_of(rom.file())
            || headers.any(|(board, ending)| {
                let sizes = [rom.bank_count(), 0, board];
                is_of(&[b"NES\x1A", &sizes[..], &ending, rom.banks()].concat())
            })
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the {} {}",
            if self.0.len() == 16 { "MD5" } else { "SHA-1" },
            hex::encode_upper(&self.0)
        )
    }
}

pub(super) fn md5(bytes: &[u8]) -> [u8; 16] {
    md5::compute(bytes).0
}

pub(super) fn sha1(bytes: &[u8]) -> [u8; 20] {
    sha1_smol::Sha1::from(bytes).digest().bytes()
}
