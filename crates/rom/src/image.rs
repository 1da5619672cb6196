//! Finds the game's banks in a file, whatever comes before and after them.

use crate::{Error, archive, loader};
use core::fmt;
use faxsprite_engine::data::tables::{BASE, SIZE};
use faxsprite_engine::data::{Tables, annex};
use faxsprite_engine::screen::ENGINE_BANK;

pub const BANK_SIZE: usize = 0x4000;
/// The limit on a ROM file, and on what a patch may make of it: eight times an expanded game.
pub const MAX_FILE_SIZE: usize = 4 << 20;

pub type Bank = [u8; BANK_SIZE];

pub(crate) const RETAIL_SIZE: usize = 16 * BANK_SIZE;
const EXPANDED_SIZE: usize = 32 * BANK_SIZE;
pub(crate) const MAGIC: &[u8] = b"NES\x1A";
pub(crate) const HEADER_SIZE: usize = 16;
const TRAINER_SIZE: usize = 512;

/// The header that most dumps have: 16 banks on an MMC1, with RAM for tiles.
pub(crate) const USUAL_HEADER: [u8; HEADER_SIZE] = *b"NES\x1A\x10\0\x11\0\0\0\0\0\0\0\0\0";

/// Files that people mistake for a ROM, by their first bytes.
const OTHER_FORMATS: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a ZIP archive"),
    (b"7z\xBC\xAF", "a 7-Zip archive"),
    (b"Rar!", "a RAR archive"),
    (b"\x1F\x8B", "a gzip archive"),
    (b"PATCH", "an IPS patch"),
    (b"BPS1", "a BPS patch"),
];

/// A file that holds the game or a hack of it.
#[derive(Clone, PartialEq, Eq)]
pub struct Rom {
    file: Vec<u8>,
    /// Where bank 0 starts in the file.
    start: usize,
    bank_count: u8,
    fixed_bank: u8,
}

impl Rom {
    /// Finds the game by its content, since headers are often wrong. The file may be zipped.
    pub fn parse(file: impl Into<Vec<u8>>) -> Result<Rom, Error> {
        Rom::find(unzipped(file.into())?)
    }

    pub(crate) fn find(file: Vec<u8>) -> Result<Rom, Error> {
        if file.len() > MAX_FILE_SIZE {
            return Err(Error::TooLarge);
        }
        // A 32-bank MMC1 board fixes the last bank of the half that is in use, and the sprite
        // engine lies in the first half. Bank 31 counts only if the fixed bank was moved there.
        let places =
            [15, 31].map(|bank| [0, HEADER_SIZE, HEADER_SIZE + TRAINER_SIZE].map(|at| (at, bank)));
        let holds_loader = |start, bank| bank_in(&file, start, bank).is_some_and(loader::is_in);
        let Some((start, fixed_bank)) =
            places.into_iter().flatten().find(|&(start, bank)| holds_loader(start, bank))
        else {
            return Err(why_not(&file));
        };
        let found = file.len() - start;
        let declared = file.starts_with(MAGIC).then(|| file[4]);
        let expanded = fixed_bank == 31 || declared == Some(32) || holds_loader(start, 31);
        if expanded && found < EXPANDED_SIZE {
            return Err(Error::Cut { found, expected: EXPANDED_SIZE });
        }
        Ok(Rom { file, start, bank_count: if expanded { 32 } else { 16 }, fixed_bank })
    }

    /// A file whose loader is not where [`parse`](Self::parse) looks, on the game's kind of
    /// cartridge: another release, or a hack that was assembled anew. Only a console can run it.
    pub fn unrecognised(file: &[u8]) -> Option<Rom> {
        const MMC1: u8 = 1;

        let file = unzipped(file.into()).ok()?;
        let &[.., bank_count @ (16 | 32), 0, flags] = file.first_chunk::<7>()? else { return None };
        let start = HEADER_SIZE + if flags & 0x04 != 0 { TRAINER_SIZE } else { 0 };
        let is_whole =
            (start + usize::from(bank_count) * BANK_SIZE..=MAX_FILE_SIZE).contains(&file.len());
        (file.starts_with(MAGIC) && flags >> 4 == MMC1 && is_whole).then_some(Rom {
            file,
            start,
            bank_count,
            fixed_bank: 15,
        })
    }

    /// Whether its data can be found.
    pub fn is_recognised(&self) -> bool {
        loader::is_in(self.fixed_bank())
    }

    /// Whether the cartridge header at `$FFE0` holds the game's title.
    pub fn has_title(&self) -> bool {
        self.fixed_bank()[0x3FE0..0x3FF0].windows(8).any(|name| name == b"FAXANADU")
    }

    /// The whole file, with its header and anything after the game.
    pub fn file(&self) -> &[u8] {
        &self.file
    }

    /// All banks, one after the other.
    pub fn banks(&self) -> &[u8] {
        &self.file[self.start..][..usize::from(self.bank_count) * BANK_SIZE]
    }

    /// 16, or 32 in an expansion.
    pub fn bank_count(&self) -> u8 {
        self.bank_count
    }

    /// A bank by its number, which wraps as on the cartridge.
    pub fn bank(&self, number: u8) -> &Bank {
        &self.banks().as_chunks().0[usize::from(number % self.bank_count)]
    }

    /// The bank at `$C000` while the sprite engine runs.
    pub fn fixed_bank(&self) -> &Bank {
        self.bank(self.fixed_bank)
    }

    /// The number of [`fixed_bank`](Self::fixed_bank).
    pub fn fixed_bank_number(&self) -> u8 {
        self.fixed_bank
    }

    /// Where bank 0 starts in the file.
    pub fn header_size(&self) -> usize {
        self.start
    }

    /// Where the byte that the sprite engine sees at `address`, from `$8000` on or in the annex, lies
    /// in the file.
    pub fn file_offset(&self, address: u16) -> usize {
        let index = usize::from(address) % SIZE;
        let bank = match index {
            _ if annex::ADDRESSES.contains(&address) => annex::BANK,
            ..BANK_SIZE => ENGINE_BANK,
            _ => self.fixed_bank,
        };
        self.start + usize::from(bank) * BANK_SIZE + index % BANK_SIZE
    }

    /// Bank 14, the fixed bank, and the bank of the annex.
    pub fn tables(&self) -> Tables {
        let mut tables = Tables::zeroed();
        tables.0[..BANK_SIZE].copy_from_slice(self.bank(ENGINE_BANK));
        tables.0[BANK_SIZE..].copy_from_slice(self.fixed_bank());
        *tables.1 = *self.bank(annex::BANK);
        tables
    }

    /// A copy expanded to 32 banks, with the new ones blank.
    pub(crate) fn expanded(&self) -> Rom {
        let mut rom = Rom { bank_count: 32, ..self.clone() };
        let end = self.start + self.banks().len();
        rom.file.splice(end..end, vec![crate::space::UNUSED; EXPANDED_SIZE - self.banks().len()]);
        if self.start > 0 && rom.file.starts_with(MAGIC) {
            rom.file[MAGIC.len()] = rom.bank_count;
        }
        rom
    }

    /// Changes a bank, and an expansion's second copy of the fixed bank with it.
    pub(crate) fn set_bank(&mut self, number: u8, bytes: &Bank) {
        if number == self.fixed_bank {
            let mut tables = self.tables();
            tables.0[BANK_SIZE..].copy_from_slice(bytes);
            *self = self.with_tables(&tables);
        } else {
            let start = self.start + usize::from(number % self.bank_count) * BANK_SIZE;
            self.file[start..][..BANK_SIZE].copy_from_slice(bytes);
        }
    }

    /// This file with other [`tables`](Self::tables). An expanded ROM's second copy of the fixed
    /// bank is updated wherever it matched the first.
    #[must_use]
    pub fn with_tables(&self, tables: &Tables) -> Rom {
        let mut rom = self.clone();
        rom.set_bank(annex::BANK, &tables.1);
        let has_copy =
            self.bank_count == 32 && self.fixed_bank == 15 && loader::is_in(self.bank(31));
        for (address, &byte) in (BASE..=u16::MAX).zip(tables.0.iter()) {
            let offset = self.file_offset(address);
            let copy = offset + RETAIL_SIZE;
            if has_copy && address >= loader::START && self.file[copy] == self.file[offset] {
                rom.file[copy] = byte;
            }
            rom.file[offset] = byte;
        }
        rom
    }
}

impl fmt::Debug for Rom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rom")
            .field("file_size", &self.file.len())
            .field("start", &self.start)
            .field("bank_count", &self.bank_count)
            .finish_non_exhaustive()
    }
}

fn unzipped(file: Vec<u8>) -> Result<Vec<u8>, Error> {
    let is_zip = archive::is_zip(&file) && file.len() <= MAX_FILE_SIZE;
    Ok(if is_zip { archive::rom(&file)? } else { file })
}

fn bank_in(file: &[u8], start: usize, number: u8) -> Option<&Bank> {
    file.get(start + usize::from(number) * BANK_SIZE..)?.first_chunk()
}

/// The likeliest reason why the game is not in a file.
fn why_not(file: &[u8]) -> Error {
    if file.is_empty() {
        return Error::Empty;
    }
    if let Some((_, format)) = OTHER_FORMATS.iter().find(|(magic, _)| file.starts_with(magic)) {
        return Error::OtherFormat(format);
    }
    if !file.starts_with(MAGIC) {
        return if file.len() < RETAIL_SIZE { Error::TooSmall(file.len()) } else { Error::NotARom };
    }
    let Some(header) = file.first_chunk::<HEADER_SIZE>() else {
        return Error::Cut { found: 0, expected: RETAIL_SIZE };
    };
    let trainer = if header[6] & 0x04 != 0 { TRAINER_SIZE } else { 0 };
    let found = file.len().saturating_sub(HEADER_SIZE + trainer);
    match usize::from(header[4]) * BANK_SIZE {
        expected @ (RETAIL_SIZE | EXPANDED_SIZE) if found < expected => {
            Error::Cut { found, expected }
        }
        _ => Error::OtherGame,
    }
}
