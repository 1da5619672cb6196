//! The cartridge's MMC1, whose four registers are written a bit at a time.

/// The banks in each half of an expanded ROM.
const HALF: u8 = 0x10;
const NO_BITS: u8 = 0x10;
/// The bits of the control register that keep the last bank at `$C000`.
const LAST_IS_FIXED: u8 = 0x0C;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mapper {
    bank_count: u8,
    fixed_bank: u8,
    /// The bits written so far, above a marker that reaches the bottom with the fifth.
    shift: u8,
    control: u8,
    tiles: [u8; 2],
    program: u8,
}

impl Mapper {
    /// As it is switched on.
    pub fn new(bank_count: u8, fixed_bank: u8) -> Mapper {
        let (bank_count, shift, control) = (bank_count.max(1), NO_BITS, LAST_IS_FIXED);
        Mapper { bank_count, fixed_bank, shift, control, tiles: [0; 2], program: 0 }
    }

    #[must_use]
    pub fn showing(self, bank: u8) -> Mapper {
        Mapper { program: bank, ..self }
    }

    /// Keeps the registers, for a ROM of another size.
    #[inline]
    pub fn fit(&mut self, bank_count: u8, fixed_bank: u8) {
        (self.bank_count, self.fixed_bank) = (bank_count, fixed_bank);
    }

    pub fn reset(&mut self) {
        self.shift = NO_BITS;
        self.control |= LAST_IS_FIXED;
    }

    /// Whether no register is half written.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.shift == NO_BITS
    }

    /// Takes a write from `$8000` on, and says whether a register has been set.
    #[inline]
    pub fn write(&mut self, address: u16, value: u8) -> bool {
        if value & 0x80 != 0 {
            self.reset();
            return true;
        }
        let is_last = self.shift & 1 != 0;
        self.shift = self.shift >> 1 | (value & 1) << 4;
        if is_last {
            let value = std::mem::replace(&mut self.shift, NO_BITS);
            match address {
                ..0xA000 => self.control = value,
                0xA000..0xC000 => self.tiles[0] = value,
                0xC000..0xE000 => self.tiles[1] = value,
                0xE000.. => self.program = value,
            }
        }
        is_last
    }

    /// The banks at `$8000` and `$C000`.
    #[inline]
    pub fn banks(&self) -> [u8; 2] {
        let (bank, half) = match self.is_flat() {
            true => (self.program, 0),
            false if self.bank_count > HALF => (self.program % HALF, self.tiles[0] & HALF),
            false => (self.program % HALF, 0),
        };
        let [low, high] = match self.control & LAST_IS_FIXED {
            LAST_IS_FIXED => [bank, self.fixed_bank],
            0x08 => [0, bank],
            _ => [bank & !1, bank | 1],
        };
        [low | half, high | half]
    }

    /// Whether the RAM at `$6000` answers.
    #[inline]
    pub fn shows_ram(&self) -> bool {
        self.is_flat() || self.program & HALF == 0
    }

    /// Which half of tile memory each pattern table shows.
    pub fn tile_banks(&self) -> [u8; 2] {
        if self.control & 0x10 != 0 { self.tiles.map(|bank| bank & 1) } else { [0, 1] }
    }

    /// Which page of memory each of the four name tables shows.
    pub fn name_tables(&self) -> [u8; 4] {
        [[0; 4], [1; 4], [0, 1, 0, 1], [0, 0, 1, 1]][usize::from(self.control & 3)]
    }

    /// A board whose 32nd bank is fixed takes all five bits as a bank's number.
    #[inline]
    fn is_flat(&self) -> bool {
        self.fixed_bank >= HALF
    }
}
