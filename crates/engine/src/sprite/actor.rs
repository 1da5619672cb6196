//! One sprite's view of the frame.

use crate::context::Context;
use crate::data::tables::RANDOM;
use crate::data::{Category, Table};
use crate::fault::{Cause, Fault};
use crate::ram::layout::*;
use crate::ram::{Bit, Byte, Column, Slot, Word};
use crate::tuning::operand::{Operand, Wave};
use crate::{built_in, wave};
use core::ops::{Deref, DerefMut, Index, IndexMut};

/// The sprite whose turn it is. Indexing it with a [`Column`] gives its slot's byte.
pub(crate) struct Actor<'a> {
    context: Context<'a>,
    pub slot: Slot,
    /// The address of the next byte of its script.
    pub cursor: u16,
}

/// A byte of RAM, as seen from a slot.
pub(crate) trait Place: Copy {
    fn byte(self, slot: Slot) -> Byte;
}

impl Place for Byte {
    #[inline]
    fn byte(self, _slot: Slot) -> Byte {
        self
    }
}

impl Place for Column {
    #[inline]
    fn byte(self, slot: Slot) -> Byte {
        self.of(slot)
    }
}

impl<'a> Actor<'a> {
    #[inline]
    pub fn new(context: &'a mut Context<'_>) -> Actor<'a> {
        let context = Context { ram: context.ram, sink: context.sink, ..*context };
        Actor { context, slot: Slot::FIRST, cursor: 0 }
    }

    /// A temporary actor for the sprite in another slot.
    pub fn other(&mut self, slot: u8) -> Actor<'_> {
        let slot = Slot::new(slot).unwrap_or(self.slot);
        Actor { slot, ..Actor::new(&mut self.context) }
    }

    /// Whether one of our opcodes is built in.
    #[inline]
    pub fn has(&self, opcode: u8) -> bool {
        built_in::ops(&self.data.tables).has(opcode)
    }

    pub fn word(&self, word: Word) -> u16 {
        self.ram.word(word)
    }

    pub fn set_word(&mut self, word: Word, value: u16) {
        self.context.ram.set_word(word, value);
    }

    #[inline]
    pub fn is(&self, bit: Bit<impl Place>) -> bool {
        self[bit.0] & bit.1 != 0
    }

    #[inline]
    pub fn put(&mut self, bit: Bit<impl Place>, value: bool) {
        self.context.put(Bit(bit.0.byte(self.slot), bit.1), value);
    }

    /// Adds, wrapping, and gives the new value.
    #[inline]
    pub fn add(&mut self, place: impl Place, amount: u8) -> u8 {
        self.context.ram.add(place.byte(self.slot), amount)
    }

    /// Counts up by one, wrapping, and gives the new value.
    #[inline]
    pub fn tick(&mut self, place: impl Place) -> u8 {
        self.add(place, 1)
    }

    /// Counts down by one, wrapping, and says whether that reached zero.
    #[inline]
    pub fn runs_out(&mut self, place: impl Place) -> bool {
        self.context.ram.subtract(place.byte(self.slot), 1) == 0
    }

    #[inline]
    pub fn clear<const N: usize>(&mut self, columns: [Column; N]) {
        for column in columns {
            self[column] = 0;
        }
    }

    /// Goes on to the next phase with a fresh timer.
    #[inline]
    pub fn next_phase(&mut self, timer: u8) {
        self.tick(PHASE);
        self[TIMER] = timer;
    }

    #[inline]
    pub fn in_odd_phase(&self) -> bool {
        self[PHASE] & 1 != 0
    }

    /// Marks the behaviour as started, and says whether this is its first frame.
    #[inline]
    pub fn begin(&mut self) -> bool {
        let first = !self.is(STARTED);
        if first {
            self.put(STARTED, true);
        }
        first
    }

    /// Lets the script go on.
    #[inline]
    pub fn finish(&mut self) {
        self.put(STARTED, false);
        self.put(FINISHED, true);
    }

    /// Uses up one frame of the behaviour's duration.
    ///
    /// Original: bank 14, `$A6AF`.
    #[inline]
    pub fn count_down(&mut self) {
        if self[FRAMES_LEFT] != 0 && self.runs_out(FRAMES_LEFT) {
            self.finish();
        }
    }

    #[inline]
    pub fn remove(&mut self) {
        self[ID] = NONE;
    }

    /// Takes the next bytes of the script into these columns.
    #[inline]
    pub fn read_operands<const N: usize>(&mut self, columns: [Column; N]) {
        for column in columns {
            self[column] = self.data.tables.at(self.cursor);
            self.cursor = self.cursor.wrapping_add(1);
        }
    }

    #[inline]
    pub fn saved_script(&self) -> u16 {
        self.pair(SCRIPT_HIGH, SCRIPT_LOW)
    }

    /// The two-byte number in these columns; for a speed, in 1/256 pixel.
    #[inline]
    pub fn pair(&self, whole: Column, fraction: Column) -> u16 {
        self.ram.fixed(whole.of(self.slot), fraction.of(self.slot))
    }

    #[inline]
    pub fn set_pair(&mut self, whole: Column, fraction: Column, value: u16) {
        self.context.ram.set_fixed(whole.of(self.slot), fraction.of(self.slot), value);
    }

    /// Whether a clock has just completed an interval.
    #[inline]
    pub fn is_due(&self, interval: Operand, clock: impl Place) -> bool {
        self[clock] & self[interval] == 0
    }

    /// Counts a clock up, and says whether that completed an interval.
    #[inline]
    pub fn ticks_to(&mut self, interval: Operand, clock: Column) -> bool {
        self.tick(clock);
        self.is_due(interval, clock)
    }

    /// The speed that a wave has at the time kept in `clock`.
    #[inline]
    pub fn wave(&self, wave: Wave, clock: Column) -> u16 {
        wave.at(&self.data.tables, self[clock])
    }

    /// A speed in proportion to the value in `count`.
    #[inline]
    pub fn scaled(&self, scale: Operand, count: Column) -> u16 {
        wave::scaled(self[count], self[scale])
    }

    /// An entry of a speed table whose fractions and whole pixels are stored separately.
    #[inline]
    pub fn listed_speed(&self, fractions: Table, pixels: Table, index: u8) -> u16 {
        u16::from_le_bytes([fractions, pixels].map(|table| self.look_up(table, index)))
    }

    /// This kind of sprite's entry of a table.
    #[inline]
    pub fn stat(&self, table: Table) -> u8 {
        self.look_up(table, self[ID])
    }

    #[inline]
    pub fn category(&self) -> Option<Category> {
        self.data.category(self[ID])
    }

    /// How many slots hold a sprite with this id.
    pub fn count(&self, id: u8) -> usize {
        Slot::all().filter(|&slot| self[ID.of(slot)] == id).count()
    }

    /// Original: bank 15, `$CA6E`.
    pub fn random(&mut self) -> u8 {
        // QUIRK(buttons_steer_random_numbers)
        let number = self.look_up(RANDOM, self[RANDOM_POSITION]) ^ self[HELD];
        self.tick(RANDOM_POSITION);
        number
    }

    #[cold]
    pub fn fault(&self, address: u16, cause: Cause) -> Fault {
        Fault { slot: Some(self.slot), address, cause }
    }
}

impl<P: Place> Index<P> for Actor<'_> {
    type Output = u8;

    #[inline]
    fn index(&self, place: P) -> &u8 {
        &self.context[place.byte(self.slot)]
    }
}

impl Index<Operand> for Actor<'_> {
    type Output = u8;

    #[inline]
    fn index(&self, operand: Operand) -> &u8 {
        &self.context[operand]
    }
}

impl<P: Place> IndexMut<P> for Actor<'_> {
    #[inline]
    fn index_mut(&mut self, place: P) -> &mut u8 {
        &mut self.context[place.byte(self.slot)]
    }
}

impl<'a> Deref for Actor<'a> {
    type Target = Context<'a>;

    #[inline]
    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}

impl DerefMut for Actor<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.context
    }
}
