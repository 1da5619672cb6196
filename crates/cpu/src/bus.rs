//! What the processor is wired to: RAM, and the ROM behind an MMC1 mapper.

use crate::hooks::{ADD_VALUE_STORE, FIXED_BANK};
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::MUSIC;
use faxsprite_engine::screen::ENGINE_BANK;
use faxsprite_engine::{Event, Ram, Sink};

pub(crate) const BANK_SIZE: usize = 0x4000;
/// The end of RAM and its mirrors.
pub(crate) const RAM_END: u16 = 0x2000;

/// The mapper's registers, as far as they pick the banks of the program.
pub(crate) struct Mapper {
    /// The bits written so far, above a marker bit that reaches the bottom with the fifth.
    shift: u8,
    /// The bank at `$8000`, within `half`.
    low: u8,
    /// 0 or 16: which half of a 32-bank board is in view.
    half: u8,
    banks: u8,
    /// The bank that the tables hold from `$C000` on.
    fixed: u8,
}

impl Mapper {
    const EMPTY: u8 = 0x10;

    pub fn new(banks: u8, fixed: u8) -> Mapper {
        Mapper { shift: Mapper::EMPTY, low: ENGINE_BANK, half: 0, banks, fixed }
    }

    fn write(&mut self, address: u16, value: u8) {
        if value & 0x80 != 0 {
            self.shift = Mapper::EMPTY;
            return;
        }
        let is_last = self.shift & 1 != 0;
        self.shift = self.shift >> 1 | (value & 1) << 4;
        if is_last {
            // A board whose last bank is fixed takes all five bits as the bank's number.
            let has_halves = self.banks > 16 && self.fixed < 16;
            match address {
                0xA000..0xC000 if has_halves => self.half = self.shift & 0x10,
                0xE000.. if has_halves => self.low = self.shift & 0x0F,
                0xE000.. => self.low = self.shift % self.banks,
                _ => {}
            }
            self.shift = Mapper::EMPTY;
        }
    }

    /// The bank in view at an address, unless it is one of the two that the tables hold.
    #[inline]
    pub fn other_bank(&self, address: u16) -> Option<u8> {
        let bank = self.half | if address < FIXED_BANK { self.low } else { self.fixed };
        let in_tables = if address < FIXED_BANK { ENGINE_BANK } else { self.fixed };
        (bank != in_tables).then_some(bank)
    }
}

pub(crate) struct Bus<'a> {
    pub ram: &'a mut Ram,
    pub sink: &'a mut dyn Sink,
    /// Bank 14 and the fixed bank.
    pub tables: &'a Tables,
    pub program: &'a [u8],
    pub mapper: Mapper,
    /// The address of the instruction being run.
    pub instruction: u16,
}

impl Bus<'_> {
    /// Registers and open addresses read as 0.
    #[inline]
    pub fn read(&self, address: u16) -> u8 {
        if address < BASE {
            return if address < RAM_END { self.ram[Byte(address)] } else { 0 };
        }
        match self.mapper.other_bank(address) {
            None => self.tables.at(address),
            Some(bank) => {
                let offset = usize::from(bank) * BANK_SIZE + usize::from(address) % BANK_SIZE;
                self.program.get(offset).copied().unwrap_or(0)
            }
        }
    }
}

impl mos6502::memory::Bus for Bus<'_> {
    #[inline]
    fn get_byte(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    #[inline]
    fn set_byte(&mut self, address: u16, value: u8) {
        if address < RAM_END {
            self.ram[Byte(address)] = value;
            if address == MUSIC.0 && self.instruction != ADD_VALUE_STORE {
                self.sink.event(Event::Music { id: value });
            }
        } else if address >= BASE {
            self.mapper.write(address, value);
        }
    }
}
