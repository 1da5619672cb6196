//! Which release of the game an image is, or was made from.

use crate::image::{RETAIL_SIZE, Rom};
use core::fmt;

/// The four retail releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Usa,
    UsaRev1,
    Europe,
    Japan,
}

/// The CRC-32 of each release without a header, as the game database of TetaNES lists them.
const CHECKSUMS: [(u32, Region); 4] = [
    (0x57DD_23D1, Region::Usa),
    (0xE71D_B268, Region::UsaRev1),
    (0x76C1_61E3, Region::Europe),
    (0xA80F_A181, Region::Japan),
];

impl Rom {
    /// The release that this image is, or that this hack was made from.
    ///
    /// Echoes of Eolis found that the addresses of the dialogue and music tables tell them apart.
    pub fn region(&self) -> Option<Region> {
        let word = |bank, at: usize| {
            let bank = self.bank(bank);
            u16::from_le_bytes([bank[at], bank[at + 1]])
        };
        self.retail_region().or(match (word(12, 0x024D), word(5, 0x0086)) {
            (0x9F6B, _) => Some(Region::Usa),
            (0x9FB6, 0x8EFA) => Some(Region::UsaRev1),
            (0x9FB6, _) => Some(Region::Europe),
            (0xA367, _) => Some(Region::Japan),
            _ => None,
        })
    }

    /// Whether the game data is that of a retail release, unchanged.
    pub fn is_retail(&self) -> bool {
        self.retail_region().is_some()
    }

    fn retail_region(&self) -> Option<Region> {
        let checksum = crc32fast::hash(&self.banks()[..RETAIL_SIZE]);
        CHECKSUMS.iter().find(|&&(known, _)| known == checksum).map(|&(_, region)| region)
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Region::Usa => "USA",
            Region::UsaRev1 => "USA Rev 1",
            Region::Europe => "Europe",
            Region::Japan => "Japan",
        })
    }
}
