//! What everyone in a frame shares: the state, the data, and the way out for events.

use crate::data::tables::SOUND_PRIORITIES;
use crate::data::{GameData, Table};
use crate::ram::layout::{HELD, MUSIC, PRESSED, SOUND, SOUND_PLAYING};
use crate::ram::{Bit, Byte, Ram};
use crate::{Buttons, Event, Sink, blocks};
use core::ops::{Index, IndexMut};

pub(crate) struct Stage<'a> {
    pub ram: &'a mut Ram,
    pub data: &'a GameData,
    pub sink: &'a mut dyn Sink,
    pub drawing: bool,
    pub stepping: bool,
}

/// The sound effects that a frame can ask for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sound {
    SpriteHit = 0x02,
    SpriteDies = 0x03,
    HeroHit = 0x04,
    Spell = 0x05,
    Unlock = 0x06,
    RockLands = 0x07,
    Item = 0x08,
    Coin = 0x09,
    SpellMeetsWall = 0x0A,
    Shield = 0x0C,
    Push = 0x0F,
    CoinDrops = 0x10,
    Spit = 0x12,
    RefillTick = 0x13,
    Tilte = 0x14,
    LadderRung = 0x17,
    UseItem = 0x1A,
    Bread = 0x1B,
}

impl<'a> Stage<'a> {
    /// A stage for work outside a frame, which draws and reports no steps.
    pub fn aside(ram: &'a mut Ram, data: &'a GameData, sink: &'a mut dyn Sink) -> Stage<'a> {
        Stage { ram, data, sink, drawing: true, stepping: false }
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

    #[inline]
    pub fn is_solid(&self, place: u8) -> bool {
        blocks::is_solid(self.ram, &self.data.tables, place)
    }

    /// Whether a timed item, or anything else that counts down past zero, is still going.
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
        self.emit(Event::Dialogue { script });
    }

    pub fn play_music(&mut self, id: u8) {
        self[MUSIC] = id;
        self.emit(Event::Music { id });
    }

    /// Original: bank 15, `$D0E4`.
    pub fn play(&mut self, sound: Sound) {
        let id = sound as u8;
        if sound != Sound::RefillTick {
            self.emit(Event::Sound { id });
        }
        let outranked = self.playing_priority() > self.look_up(SOUND_PRIORITIES, id);
        self[if outranked { SOUND_PLAYING } else { SOUND }] = id;
    }

    pub fn playing_priority(&self) -> u8 {
        self.look_up(SOUND_PRIORITIES, self[SOUND_PLAYING])
    }
}

impl Index<Byte> for Stage<'_> {
    type Output = u8;

    #[inline]
    fn index(&self, byte: Byte) -> &u8 {
        &self.ram[byte]
    }
}

impl IndexMut<Byte> for Stage<'_> {
    #[inline]
    fn index_mut(&mut self, byte: Byte) -> &mut u8 {
        &mut self.ram[byte]
    }
}
