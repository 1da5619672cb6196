//! The cartridge as the processor sees it: the ROM behind an MMC1 mapper, and 8 KiB of RAM.

use crate::Mapper;
use faxsprite_engine::Ram;
use faxsprite_engine::data::tables::{BASE, SIZE};
use faxsprite_engine::data::{Tables, annex};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::screen::ENGINE_BANK;
use faxsprite_rom::{BANK_SIZE, Bank};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The end of the console's RAM and its mirrors.
pub(crate) const RAM_END: u16 = 0x2000;
/// Where the fixed bank starts.
pub(crate) const FIXED_BANK: u16 = 0xC000;

/// The RAM that hacks add to the cartridge, for saves and code. It costs nothing until it is
/// written, and copies share it until one of them is.
#[derive(Clone, Default)]
pub struct CartridgeRam(Option<Arc<[u8; CartridgeRam::SIZE]>>);

impl CartridgeRam {
    pub const SIZE: usize = 0x2000;
    pub const ADDRESSES: Range<u16> = 0x6000..0x8000;

    pub fn bytes(&self) -> &[u8; Self::SIZE] {
        self.0.as_deref().unwrap_or(&[0; Self::SIZE])
    }

    /// Whether it has never held anything but zeros.
    pub fn is_unused(&self) -> bool {
        self.0.is_none()
    }

    pub fn at(&self, address: u16) -> u8 {
        self.bytes()[usize::from(address) % Self::SIZE]
    }

    pub fn set_at(&mut self, address: u16, value: u8) {
        if self.at(address) != value {
            let bytes = self.0.get_or_insert_with(|| Arc::new([0; Self::SIZE]));
            Arc::make_mut(bytes)[usize::from(address) % Self::SIZE] = value;
        }
    }
}

impl From<[u8; CartridgeRam::SIZE]> for CartridgeRam {
    fn from(bytes: [u8; CartridgeRam::SIZE]) -> CartridgeRam {
        CartridgeRam(bytes.iter().any(|&byte| byte != 0).then(|| Arc::new(bytes)))
    }
}

impl PartialEq for CartridgeRam {
    fn eq(&self, other: &CartridgeRam) -> bool {
        std::ptr::eq(self.bytes(), other.bytes()) || self.bytes() == other.bytes()
    }
}

impl Eq for CartridgeRam {}

impl std::hash::Hash for CartridgeRam {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.bytes().hash(state);
    }
}

impl fmt::Debug for CartridgeRam {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let set = CartridgeRam::ADDRESSES.zip(self.bytes()).filter(|&(_, &value)| value != 0);
        f.debug_map().entries(set).finish()
    }
}

/// All banks of a ROM.
#[derive(Clone)]
pub(crate) struct Program {
    banks: Arc<[Bank]>,
    /// The bank at `$C000` while the sprite engine runs.
    pub fixed: u8,
    /// With the sprite engine's banks in view.
    mapper: Mapper,
}

impl Program {
    pub fn new(bytes: &[u8], fixed: u8) -> Program {
        let banks: Arc<[Bank]> = bytes.as_chunks().0.iter().take(32).copied().collect();
        let mapper = Mapper::new(banks.len() as u8, fixed).showing(ENGINE_BANK);
        Program { banks, fixed, mapper }
    }

    /// A bank by its number, with `tables` standing in for bank 14 and the fixed bank.
    pub fn bank<'a>(&'a self, tables: &'a Tables, number: u8) -> &'a Bank {
        let [engine, fixed] = halves(tables);
        match number {
            ENGINE_BANK => engine,
            annex::BANK if tables.has_annex() => &tables.1,
            _ if number == self.fixed => fixed,
            _ => self.banks.get(usize::from(number)).unwrap_or(&[0; BANK_SIZE]),
        }
    }
}

#[inline]
fn halves(tables: &Tables) -> [&Bank; 2] {
    let (banks, _) = tables.0.as_chunks();
    [&banks[0], &banks[1]]
}

/// Everything that the processor can address, but for the picture and sound units.
pub(crate) struct Board<'a> {
    pub ram: &'a mut Ram,
    pub cartridge: &'a mut CartridgeRam,
    program: &'a Program,
    tables: &'a Tables,
    /// The banks at `$8000` and `$C000`.
    windows: [&'a Bank; 2],
    numbers: [u8; 2],
    /// How many of those, from the top, are the tables' own.
    pub banks_of_tables: u8,
    mapper: Mapper,
}

impl<'a> Board<'a> {
    /// With the sprite engine's banks in view.
    #[inline]
    pub fn new(
        program: &'a Program,
        tables: &'a Tables,
        ram: &'a mut Ram,
        cartridge: &'a mut CartridgeRam,
    ) -> Board<'a> {
        let (windows, numbers) = (halves(tables), [ENGINE_BANK, program.fixed]);
        Board {
            ram,
            cartridge,
            program,
            tables,
            windows,
            numbers,
            banks_of_tables: 2,
            mapper: program.mapper,
        }
    }

    /// Whether an address shows the byte that the tables hold for it.
    #[inline]
    pub fn shows_tables(&self, address: u16) -> bool {
        match address {
            ..BASE => false,
            BASE..FIXED_BANK => self.numbers[0] == ENGINE_BANK,
            FIXED_BANK.. => self.numbers[1] == self.program.fixed,
        }
    }

    /// The tables' address for this one, if it shows the annex.
    pub fn in_annex(&self, address: u16) -> Option<u16> {
        let is_shown = (BASE..FIXED_BANK).contains(&address) && self.numbers[0] == annex::BANK;
        is_shown.then(|| address - annex::SHIFT)
    }

    /// Whether the mapper is as it is at the start of a frame.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.banks_of_tables == 2 && self.mapper.is_idle()
    }

    /// As [`Bus::fetch`](crate::processor::Bus::fetch).
    #[inline(always)]
    pub fn fetch(&self, address: u16) -> u32 {
        match self.window(address)[usize::from(address) % BANK_SIZE..].first_chunk() {
            Some(&bytes) if address >= BASE => u32::from_le_bytes(bytes),
            _ => self.fetch_by_byte(address),
        }
    }

    /// As [`fetch`](Self::fetch), where the tables are in view.
    #[inline(always)]
    pub fn fetch_from_tables(&self, address: u16) -> u32 {
        let bytes = self.tables.0[usize::from(address) % SIZE..].first_chunk();
        bytes.map_or_else(|| self.fetch_by_byte(address), |&bytes| u32::from_le_bytes(bytes))
    }

    #[cold]
    #[inline(never)]
    fn fetch_by_byte(&self, address: u16) -> u32 {
        u32::from_le_bytes([0, 1, 2, 3].map(|offset| self.read(address.wrapping_add(offset))))
    }

    /// Registers and open addresses read as 0.
    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        if address < RAM_END {
            self.ram[Byte(address)]
        } else if address >= BASE {
            self.window(address)[usize::from(address) % BANK_SIZE]
        } else {
            self.read_between(address)
        }
    }

    #[cold]
    #[inline(never)]
    fn read_between(&self, address: u16) -> u8 {
        if CartridgeRam::ADDRESSES.contains(&address) { self.cartridge.at(address) } else { 0 }
    }

    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        if address < RAM_END {
            self.ram[Byte(address)] = value;
        } else {
            self.write_to_cartridge(address, value);
        }
    }

    #[inline(always)]
    fn window(&self, address: u16) -> &'a Bank {
        self.windows[usize::from(address >> 14 & 1)]
    }

    #[cold]
    #[inline(never)]
    fn write_to_cartridge(&mut self, address: u16, value: u8) {
        if CartridgeRam::ADDRESSES.contains(&address) {
            self.cartridge.set_at(address, value);
        } else if address >= BASE && self.mapper.write(address, value) {
            self.numbers = self.mapper.banks();
            self.windows = self.numbers.map(|number| self.program.bank(self.tables, number));
            let starts = [FIXED_BANK, BASE].into_iter();
            self.banks_of_tables = starts.take_while(|&at| self.shows_tables(at)).count() as u8;
        }
    }
}
