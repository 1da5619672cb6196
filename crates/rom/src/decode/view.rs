//! Reads a ROM as the processor does, with one bank switched in.

use crate::Rom;
use crate::image::{BANK_SIZE, Bank};
use crate::loader::{self, Operand};
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::screen::ENGINE_BANK;

/// The value that ends the game's lists, and that stands for no screen.
pub const END: u8 = 0xFF;

/// Why a read from the ROM failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    /// RAM or hardware, whose content the ROM does not tell.
    #[error("the game would read ${0:04X}, which is not in the ROM")]
    Address(u16),
    #[error("the list has no end")]
    EndlessList,
    #[error("the hack's own code for it stops or never ends, at ${0:04X}")]
    OwnCode(u16),
}

pub type Read<T> = Result<T, Unreadable>;

/// The CPU's view of `$8000` to `$FFFF`.
#[derive(Clone, Copy)]
pub struct View<'a> {
    switched: &'a Bank,
    fixed: &'a Bank,
}

impl Rom {
    pub(crate) fn view(&self, bank: u8) -> View<'_> {
        View { switched: self.bank(bank), fixed: self.fixed_bank() }
    }

    /// The view with the engine's bank switched in, as in the main loop.
    pub(crate) fn main_view(&self) -> View<'_> {
        self.view(ENGINE_BANK)
    }

    /// The view of the bank that an instruction names.
    pub(crate) fn view_of(&self, bank: Operand) -> View<'_> {
        self.view(self.number(bank))
    }

    pub(crate) fn address(&self, table: Operand) -> u16 {
        table.value(self.fixed_bank())
    }

    pub(crate) fn number(&self, number: Operand) -> u8 {
        self.address(number) as u8
    }

    /// An entry of a table that the main loop reads.
    pub(crate) fn entry(&self, table: Operand, index: u8) -> Read<u8> {
        self.main_view().byte(self.address(table), index)
    }

    /// An address in a table that the main loop reads.
    pub(crate) fn word_entry(&self, table: Operand, number: u8) -> Read<u16> {
        self.main_view().word(self.address(table), number)
    }
}

/// The address of an entry of a table of words. The game doubles its number in 8 bits.
pub fn entry_of(table: u16, number: u8) -> u16 {
    table.wrapping_add(u16::from(number << 1))
}

impl View<'_> {
    pub fn byte(self, base: u16, index: impl Into<u16>) -> Read<u8> {
        let address = base.wrapping_add(index.into());
        let bank = match address {
            ..BASE => return Err(Unreadable::Address(address)),
            BASE..loader::START => self.switched,
            loader::START.. => self.fixed,
        };
        Ok(bank[usize::from(address) % BANK_SIZE])
    }

    pub fn bytes<const N: usize>(self, base: u16, index: impl Into<u16>) -> Read<[u8; N]> {
        let first = base.wrapping_add(index.into());
        let mut bytes = [0; N];
        for (index, byte) in (0u16..).zip(&mut bytes) {
            *byte = self.byte(first, index)?;
        }
        Ok(bytes)
    }

    /// An entry of a table of words.
    pub fn word(self, table: u16, number: u8) -> Read<u16> {
        self.bytes(entry_of(table, number), 0u8).map(u16::from_le_bytes)
    }

    /// The address in a table whose words count from the start of the bank.
    pub fn pointer(self, table: u16, number: u8) -> Read<u16> {
        Ok(self.word(table, number)?.wrapping_add(BASE))
    }

    /// The records of a list up to its [`END`], and then an error if none comes within `limit`.
    pub fn list<const N: usize>(
        self,
        start: u16,
        limit: u16,
    ) -> impl Iterator<Item = Read<[u8; N]>> {
        let records = (0..limit).map(move |number| match self.byte(start, number * N as u16)? {
            END => Ok(None),
            _ => self.bytes(start, number * N as u16).map(Some),
        });
        records.chain([Err(Unreadable::EndlessList)]).map_while(Result::transpose)
    }

    /// An upper bound on the length of a table of pointers, each relative to `base`. No length is
    /// stored, but the table ends before any of `others` and before anything that it points to.
    pub fn table_length(self, table: u16, base: u16, others: &[u16]) -> u8 {
        let after_table = |address: &u16| *address > table;
        let mut end = others.iter().copied().filter(after_table).min().unwrap_or(u16::MAX);
        for number in 0..END {
            let entry = table.saturating_add(2 * u16::from(number));
            let target = self.word(entry, 0).map(|word| word.wrapping_add(base));
            match target {
                Ok(target @ BASE..) if entry < end && !(table..=entry).contains(&target) => {
                    end = Some(target).filter(after_table).map_or(end, |target| target.min(end));
                }
                _ => return number,
            }
        }
        END
    }
}
