//! The console's 2 KiB of RAM, which is the whole state, and the typed views of it.

pub mod layout;

use core::fmt;
use core::ops::{Index, IndexMut};

/// The size of the console's RAM, and so of a snapshot.
pub const RAM_SIZE: usize = 0x800;

/// The state of the game. A snapshot is a copy, and an emulator's dump loads as it is.
#[derive(Clone, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub struct Ram(pub [u8; RAM_SIZE]);

/// One of the eight places for a sprite. The game fills and runs them from 7 down to 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(u8);

/// One byte of RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Byte(pub u16);

/// Two bytes of RAM, low byte first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word(pub u16);

/// One byte for each slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column(pub u16);

/// A run of bytes. As on the console, an index past its end reaches whatever follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Array(pub u16);

/// A yes or no kept in one bit of a [`Byte`] or a [`Column`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bit<Place>(pub Place, pub u8);

impl Slot {
    /// The slot that the game fills and runs first.
    pub const FIRST: Slot = Slot(7);

    /// The slots in the order in which the game fills and runs them.
    pub fn all() -> impl DoubleEndedIterator<Item = Slot> + Clone {
        (0..8).rev().map(Slot)
    }

    /// The slot with this number, if it is 0 to 7.
    pub const fn new(number: u8) -> Option<Slot> {
        if number < 8 { Some(Slot(number)) } else { None }
    }

    /// The slot's number, 0 to 7.
    #[inline]
    pub const fn number(self) -> u8 {
        // The mask lets the compiler drop every bounds check on a column.
        self.0 & 7
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Column {
    #[inline]
    pub const fn of(self, slot: Slot) -> Byte {
        Byte(self.0 + slot.number() as u16)
    }
}

impl Array {
    #[inline]
    pub const fn at(self, index: u8) -> Byte {
        Byte(self.0 + index as u16)
    }
}

impl Bit<Column> {
    #[inline]
    pub const fn of(self, slot: Slot) -> Bit<Byte> {
        Bit(self.0.of(slot), self.1)
    }
}

impl Ram {
    pub const fn zeroed() -> Ram {
        Ram([0; RAM_SIZE])
    }

    #[inline]
    pub fn is(&self, bit: Bit<Byte>) -> bool {
        self[bit.0] & bit.1 != 0
    }

    #[inline]
    pub fn put(&mut self, bit: Bit<Byte>, value: bool) {
        self[bit.0] = self[bit.0] & !bit.1 | if value { bit.1 } else { 0 };
    }

    #[inline]
    pub fn word(&self, word: Word) -> u16 {
        u16::from_le_bytes([self[Byte(word.0)], self[Byte(word.0 + 1)]])
    }

    #[inline]
    pub fn set_word(&mut self, word: Word, value: u16) {
        [self[Byte(word.0)], self[Byte(word.0 + 1)]] = value.to_le_bytes();
    }

    /// The first `N` bytes of an array.
    #[inline]
    pub fn bytes_mut<const N: usize>(&mut self, array: Array) -> &mut [u8; N] {
        self.0[usize::from(array.0)..]
            .first_chunk_mut()
            .expect("every array of the layout lies inside RAM")
    }

    /// Adds to a byte, wrapping, and gives its new value.
    #[inline]
    pub(crate) fn add(&mut self, byte: Byte, amount: u8) -> u8 {
        self[byte] = self[byte].wrapping_add(amount);
        self[byte]
    }

    /// Subtracts from a byte, wrapping, and gives its new value.
    #[inline]
    pub(crate) fn subtract(&mut self, byte: Byte, amount: u8) -> u8 {
        self.add(byte, amount.wrapping_neg())
    }

    /// An 8.8 fixed-point number, from its two separate bytes.
    #[inline]
    pub(crate) fn fixed(&self, whole: Byte, fraction: Byte) -> u16 {
        u16::from_be_bytes([self[whole], self[fraction]])
    }

    #[inline]
    pub(crate) fn set_fixed(&mut self, whole: Byte, fraction: Byte, value: u16) {
        [self[whole], self[fraction]] = value.to_be_bytes();
    }

    /// Moves a coordinate in 1/256ths up or down, wrapping, and says whether it wrapped.
    #[inline]
    pub(crate) fn shift(&mut self, whole: Byte, fraction: Byte, up: bool, by: u16) -> bool {
        let old = self.fixed(whole, fraction);
        let (new, wrapped) = if up { old.overflowing_add(by) } else { old.overflowing_sub(by) };
        self.set_fixed(whole, fraction, new);
        wrapped
    }
}

/// Addresses from `$0800` on mirror the first 2 KiB, as on the console.
impl Index<Byte> for Ram {
    type Output = u8;

    #[inline]
    fn index(&self, byte: Byte) -> &u8 {
        &self.0[usize::from(byte.0) % RAM_SIZE]
    }
}

impl IndexMut<Byte> for Ram {
    #[inline]
    fn index_mut(&mut self, byte: Byte) -> &mut u8 {
        &mut self.0[usize::from(byte.0) % RAM_SIZE]
    }
}

impl fmt::Debug for Ram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let set = (0..).map(Byte).zip(self.0).filter(|&(_, value)| value != 0);
        f.debug_map()
            .entries(set.map(|(byte, value)| (alloc::format!("{}", layout::Name(byte)), value)))
            .finish()
    }
}
