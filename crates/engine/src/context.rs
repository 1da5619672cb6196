//! The context of a frame: the RAM, the game data, and the sink for events.

use crate::data::tables::{BASE, SOUND_PRIORITIES};
use crate::data::{GameData, Table};
use crate::ram::layout::{HELD, MUSIC, PRESSED, SOUND, SOUND_PLAYING};
use crate::ram::{Bit, Byte, Ram};
use crate::tuning::operand::{Amount, Operand};
use crate::{Buttons, Event, Sink, Slot, blocks, sound};
use core::cmp::Ordering;
use core::ops::{Index, IndexMut};

pub(crate) struct Context<'a> {
    pub ram: &'a mut Ram,
    pub data: &'a GameData,
    pub sink: &'a mut dyn Sink,
    pub drawing: bool,
    pub stepping: bool,
    pub doors: bool,
}

impl<'a> Context<'a> {
    /// It draws, but reports no steps and takes no doors.
    pub fn outside_frame(
        ram: &'a mut Ram,
        data: &'a GameData,
        sink: &'a mut dyn Sink,
    ) -> Context<'a> {
        Context { ram, data, sink, drawing: true, stepping: false, doors: false }
    }

    #[inline]
    pub fn is(&self, bit: Bit<Byte>) -> bool {
        self.ram.is(bit)
    }

    #[inline]
    pub fn put(&mut self, bit: Bit<Byte>, value: bool) {
        self.ram.put(bit, value);
    }

    #[inline]
    pub fn look_up(&self, table: Table, index: impl Into<u8>) -> u8 {
        self.data.tables.get(table, index.into())
    }

    /// A speed or an amount of health, in 1/256ths.
    #[inline]
    pub fn amount(&self, amount: impl Amount) -> u16 {
        amount.of(&self.data.tables)
    }

    #[inline]
    pub fn is_solid(&self, place: u8) -> bool {
        blocks::is_solid(self.ram, &self.data.tables, place)
    }

    /// Whether a byte is below `$80`. Timers, ids and gear set the top bit for "none".
    #[inline]
    pub fn is_active(&self, timer: Byte) -> bool {
        self[timer] < 0x80
    }

    #[inline]
    pub fn holds(&self, any_of: Buttons) -> bool {
        Buttons(self[HELD]).any(any_of)
    }

    #[inline]
    pub fn pressed(&self, any_of: Buttons) -> bool {
        Buttons(self[PRESSED]).any(any_of)
    }

    pub fn emit(&mut self, event: Event) {
        self.sink.event(event);
    }

    pub fn say(&mut self, script: u8) {
        self.emit(Event::Dialogue { script, lock: None });
    }

    pub fn play_music(&mut self, id: u8) {
        self[MUSIC] = id;
        self.emit(Event::Music { id });
    }

    #[inline]
    pub fn report_turn(&mut self, next: Option<Slot>) {
        if self.stepping {
            self.sink.turn(next, self.ram);
        }
    }

    pub fn play(&mut self, sound: Operand) {
        self.play_sound(self[sound]);
    }

    /// Original: bank 15, `$D0E4`.
    pub fn play_sound(&mut self, id: u8) {
        if id != sound::TICK {
            self.emit(Event::Sound { id });
        }
        if let Some(order) = self.compare_sound(id) {
            self[if order.is_gt() { SOUND_PLAYING } else { SOUND }] = id;
        }
    }

    /// Compares the playing sound's priority with that of `id`. `None` if `id` is past the table.
    pub fn compare_sound(&self, id: u8) -> Option<Ordering> {
        let priority = |id| self.look_up(SOUND_PRIORITIES, id);
        (u16::from(id) < SOUND_PRIORITIES.len)
            .then(|| priority(self[SOUND_PLAYING]).cmp(&priority(id)))
    }
}

impl Index<Operand> for Context<'_> {
    type Output = u8;

    #[inline]
    fn index(&self, operand: Operand) -> &u8 {
        &self.data.tables.0[usize::from(operand.0 - BASE)]
    }
}

impl Index<Byte> for Context<'_> {
    type Output = u8;

    #[inline]
    fn index(&self, byte: Byte) -> &u8 {
        &self.ram[byte]
    }
}

impl IndexMut<Byte> for Context<'_> {
    #[inline]
    fn index_mut(&mut self, byte: Byte) -> &mut u8 {
        &mut self.ram[byte]
    }
}
