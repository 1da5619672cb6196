//! The picture unit, as far as the processor can notice it. It runs only when it is touched or one
//! of its four events is due, and then catches up by arithmetic.

mod raster;
mod registers;

pub use raster::{HEIGHT, WIDTH};

use super::{Cycle, NEVER};
use faxsprite_cpu::Mapper;
use faxsprite_engine::data::art::Tile;
use raster::{Raster, Store};
use registers::{LINE, Memory, NAMES, PICTURE_END, Registers, SPRITES};

/// The dots on which something happens. The blank ends on dot 1 of the next frame's line 0.
const BLANK_ENDS: u32 = 1;
const DOT_IS_SKIPPED: u32 = 339;
const BLANK_STARTS: u32 = PICTURE_END + LINE + 1;
/// From here on, a PAL unit keeps its sprite list busy.
const PAL_REFRESH: u32 = PICTURE_END + 25 * LINE;
const NO_DOT: u32 = u32::MAX;

const WANTS_NMI: u8 = 0x80;

/// When, in a processor's cycle, something happens.
#[derive(Clone, Copy)]
enum Phase {
    Read,
    Write,
    End,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ppu {
    memory: Memory,
    registers: Registers,
    raster: Raster,
    is_pal: bool,
    /// The tick of the master clock on which this frame's dot 0 ran.
    origin: i64,
    next_event: u32,
    is_odd_frame: bool,
    is_in_blank: bool,
    /// A read on the dot before the blank keeps its flag down.
    misses_blank: bool,
    /// `None` while it has to be worked out anew.
    hit_dot: Option<u32>,
    overflow_dot: u32,
    is_second_write: bool,
    sprite_address: u8,
    /// What a read of data gives next.
    buffer: u8,
    /// The last byte on its bus, which fills the bits that no register drives.
    latch: u8,
    /// The cycle by whose end `next_event` has come.
    pub event_at: Cycle,
    /// The cycle in which it asked for an interrupt that has not been taken.
    pub nmi_at: Cycle,
    /// The cycle in which a picture was finished, until the machine has seen that.
    pub finished_at: Cycle,
}

impl Ppu {
    pub fn new(is_pal: bool, mapper: &Mapper) -> Ppu {
        let registers = Registers::new(mapper);
        let mut ppu = Ppu {
            memory: [0; _],
            registers,
            raster: Raster::new(registers),
            is_pal,
            origin: 0,
            next_event: 0,
            is_odd_frame: false,
            is_in_blank: false,
            misses_blank: false,
            hit_dot: Some(NO_DOT),
            overflow_dot: NO_DOT,
            is_second_write: false,
            sprite_address: 0,
            buffer: 0,
            latch: 0,
            event_at: 0,
            nmi_at: NEVER,
            finished_at: NEVER,
        };
        ppu.reset();
        ppu
    }

    /// Starts again at the top of the picture, on cycle 0.
    pub fn reset(&mut self) {
        let if_set = |is_set| if is_set { 0 } else { NO_DOT };
        self.hit_dot = Some(if_set(self.hit_dot() < self.registers.dot));
        self.overflow_dot = if_set(self.overflow_dot < self.registers.dot);
        let registers = &mut self.registers;
        (registers.control, registers.mask, registers.fine_x) = (0, 0, 0);
        (registers.is_rendering, registers.dot) = (false, LINE + 1);
        self.raster.restart(self.registers);
        (self.is_odd_frame, self.misses_blank, self.is_second_write) = (false, false, false);
        (self.buffer, self.latch, self.nmi_at, self.finished_at) = (0, 0, NEVER, NEVER);
        self.origin = -i64::from(LINE) * self.dot_ticks();
        self.schedule(PICTURE_END);
    }

    pub fn tiles(&self) -> &[Tile] {
        self.memory[..NAMES].as_chunks().0
    }

    pub fn tiles_mut(&mut self) -> &mut [Tile] {
        self.memory[..NAMES].as_chunks_mut().0
    }

    pub fn paint(&self, pixels: &mut [u8; WIDTH * HEIGHT], with_sprites: bool) {
        self.raster.paint(&self.memory, pixels, with_sprites);
    }

    pub fn heap_size(&self) -> usize {
        self.raster.heap_size()
    }

    /// Falls behind the processor by some cycles, or gets ahead of it.
    pub fn slip(&mut self, cycles: i8) {
        self.origin += i64::from(cycles) * if self.is_pal { 16 } else { 12 };
        self.schedule(self.next_event);
    }

    /// Runs on to the end of a cycle.
    pub fn catch_up(&mut self, cycle: Cycle) {
        self.run_to(self.tick(cycle, Phase::End));
    }

    /// The first cycle in which a read of the status could give or do anything new.
    pub fn status_changes_at(&mut self, now: Cycle) -> Cycle {
        self.catch_up(now);
        let coming = [self.hit_dot(), self.overflow_dot].into_iter();
        let next = coming.filter(|&dot| dot >= self.registers.dot).fold(self.next_event, u32::min);
        let latch_fades = self.registers.is_rendering && self.latch & 0x1F != 0;
        if self.is_in_blank || latch_fades { now } else { self.cycle_of(next) - 1 }
    }

    pub fn read(&mut self, address: u16, cycle: Cycle) -> u8 {
        self.run_to(self.tick(cycle, Phase::Read));
        let old = self.registers;
        match address & 7 {
            2 => {
                let flags = u8::from(self.is_in_blank) << 7
                    | u8::from(self.hit_dot() < old.dot) << 6
                    | u8::from(self.overflow_dot < old.dot) << 5;
                (self.is_in_blank, self.is_second_write) = (false, false);
                self.misses_blank |= old.dot == BLANK_STARTS;
                self.withdraw_nmi(cycle);
                let status = flags | self.latch & 0x1F;
                self.latch |= flags;
                return status;
            }
            4 => self.latch = self.memory[SPRITES + usize::from(self.sprite_address)],
            7 => {
                let [byte, below] = [old.address, old.address & !0x1000]
                    .map(|address| self.memory[old.locate(address)]);
                (self.latch, self.buffer) = match old.points_at_palette() {
                    true => (byte | self.latch & 0xC0, below),
                    false => (self.buffer, byte),
                };
                self.registers.step_address();
                self.note_change(&old, None);
            }
            _ => {}
        }
        self.latch
    }

    pub fn write(&mut self, address: u16, value: u8, cycle: Cycle) {
        let tick = self.tick(cycle, Phase::Write);
        self.run_to(tick);
        self.latch = value;
        let (old, wide) = (self.registers, u16::from(value));
        let scroll = &mut self.registers.scroll;
        let mut store = None;
        match address & 7 {
            0 => {
                *scroll = *scroll & !0x0C00 | (wide & 3) << 10;
                self.registers.control = value;
                if value & WANTS_NMI == 0 {
                    self.withdraw_nmi(cycle);
                } else if old.control & WANTS_NMI == 0 && self.is_in_blank && cycle < self.event_at
                {
                    self.nmi_at = self.nmi_at.min(cycle);
                }
            }
            1 => return self.write_mask(value, tick),
            3 => return self.sprite_address = value,
            4 => return self.write_sprite_byte(value),
            5 | 6 => {
                self.is_second_write ^= true;
                match (address & 7, self.is_second_write) {
                    (5, true) => {
                        *scroll = *scroll & !0x001F | wide >> 3;
                        self.registers.fine_x = value & 7;
                    }
                    (5, false) => {
                        *scroll = *scroll & !0x73E0 | (wide & 0xF8) << 2 | (wide & 7) << 12
                    }
                    (_, true) => *scroll = *scroll & 0x00FF | (wide & 0x3F) << 8,
                    (_, false) => {
                        *scroll = *scroll & 0x7F00 | wide;
                        self.note_change(&old, None);
                        // The address follows two dots later.
                        self.run_to(tick + 2 * self.dot_ticks());
                        return self.change(|registers| registers.address = registers.scroll);
                    }
                }
            }
            7 => {
                store = Some(self.store(old.locate(old.address), value));
                self.registers.step_address();
            }
            _ => return,
        }
        self.note_change(&old, store);
    }

    /// Takes a whole sprite list that is written in the cycles up to `last`, unless rendering could
    /// get in its way. Says whether it did.
    pub fn take_sprites(&mut self, list: &[u8; 256], now: Cycle, last: Cycle) -> bool {
        self.catch_up(now);
        let is_busy = self.is_pal && self.registers.is_rendering;
        let end = if is_busy { self.cycle_of(PAL_REFRESH) } else { self.event_at };
        let is_free = self.registers.dot > BLANK_STARTS && last < end && self.sprite_address == 0;
        if is_free {
            for (sprite, new) in
                self.memory[SPRITES..].as_chunks_mut().0.iter_mut().zip(list.as_chunks().0)
            {
                *sprite = (u32::from_le_bytes(*new) & 0xFFE3_FFFF).to_le_bytes();
            }
            self.latch = list[255];
        }
        is_free
    }

    /// The mapper has switched the tiles or the name tables.
    pub fn follow(&mut self, mapper: &Mapper, cycle: Cycle) {
        self.run_to(self.tick(cycle, Phase::Write));
        self.change(|registers| registers.follow(mapper));
    }

    fn write_mask(&mut self, mask: u8, tick: i64) {
        self.change(|registers| registers.mask = mask);
        let is_rendering = mask & 0x18 != 0;
        if is_rendering != self.registers.is_rendering {
            self.run_to(tick + self.dot_ticks());
            // The address starts to move a dot after the fetches do.
            let next = self.registers.dot % LINE;
            if is_rendering && (next.is_multiple_of(8) || next == 257) {
                self.run_to(tick + 2 * self.dot_ticks());
            }
            self.change(|registers| registers.is_rendering = is_rendering);
        }
    }

    fn write_sprite_byte(&mut self, value: u8) {
        let (old, at) = (self.registers, self.sprite_address);
        let is_busy = old.dot <= PICTURE_END || self.is_pal && old.dot > PAL_REFRESH;
        let is_busy = old.is_rendering && (is_busy || old.dot > self.frame_dots());
        self.sprite_address = at.wrapping_add(if is_busy { 4 } else { 1 });
        if !is_busy {
            // Three bits of a sprite's attributes are not there.
            let value = if at % 4 == 2 { value & 0xE3 } else { value };
            let store = self.store(SPRITES + usize::from(at), value);
            self.note_change(&old, Some(store));
        }
    }

    #[inline]
    fn store(&mut self, at: usize, new: u8) -> Store {
        Store { at: at as u16, old: std::mem::replace(&mut self.memory[at], new), new }
    }

    fn change(&mut self, change: impl FnOnce(&mut Registers)) {
        let old = self.registers;
        change(&mut self.registers);
        self.note_change(&old, None);
    }

    #[inline]
    fn note_change(&mut self, old: &Registers, store: Option<Store>) {
        let new = &self.registers;
        if new.dot >= PICTURE_END || !self.raster.record(old, new, store) {
            return;
        }
        self.hit_dot.take_if(|&mut dot| dot >= new.dot);
        let kind = |registers: &Registers| (registers.is_rendering, registers.sprite_height());
        if kind(old) != kind(new) && self.overflow_dot >= new.dot {
            self.overflow_dot = raster::sprite_overflow(&self.memory, new).unwrap_or(NO_DOT);
        }
    }

    /// The processor does not see a request that ends within its own cycle.
    fn withdraw_nmi(&mut self, cycle: Cycle) {
        if self.nmi_at >= cycle {
            self.nmi_at = NEVER;
        }
    }

    fn hit_dot(&mut self) -> u32 {
        let find = || self.raster.sprite_zero_hit(&self.memory).unwrap_or(NO_DOT);
        *self.hit_dot.get_or_insert_with(find)
    }

    /// Runs every dot that is due by a tick of the master clock.
    #[inline]
    fn run_to(&mut self, tick: i64) {
        loop {
            let ticks = (tick - self.origin) as u32;
            let last = if self.is_pal { ticks / 5 } else { ticks / 4 };
            if last < self.next_event {
                return self.advance(last + 1);
            }
            self.advance(self.next_event + 1);
            self.run_event();
        }
    }

    #[inline]
    fn advance(&mut self, to: u32) {
        let from = self.registers.dot;
        if self.registers.is_rendering {
            // Fetching a line's sprites clears these.
            let fetches = |dot: u32| dot / LINE * 64 + (dot % LINE).clamp(257, 321);
            let in_picture = fetches(from.min(PICTURE_END)) < fetches(to.min(PICTURE_END));
            if in_picture || self.is_pal && fetches(from.max(PAL_REFRESH)) < fetches(to) {
                (self.sprite_address, self.latch) = (0, 0);
            }
        }
        self.registers.advance(to.max(from));
    }

    #[cold]
    fn run_event(&mut self) {
        match self.next_event {
            DOT_IS_SKIPPED => {
                if self.is_odd_frame && self.registers.is_rendering && !self.is_pal {
                    self.origin -= self.dot_ticks();
                }
                self.schedule(PICTURE_END);
            }
            PICTURE_END => {
                // The flag lasts through the blank, in which the memory changes.
                self.hit_dot();
                (self.finished_at, self.is_odd_frame) = (self.event_at, !self.is_odd_frame);
                self.schedule(BLANK_STARTS);
            }
            BLANK_STARTS => {
                self.is_in_blank |= !self.misses_blank;
                if !self.misses_blank && self.registers.control & WANTS_NMI != 0 {
                    self.nmi_at = self.nmi_at.min(self.event_at);
                }
                self.misses_blank = false;
                self.schedule(self.frame_dots() + BLANK_ENDS);
            }
            _ => {
                self.origin += i64::from(self.frame_dots()) * self.dot_ticks();
                (self.registers.dot, self.is_in_blank, self.latch) = (BLANK_ENDS + 1, false, 0);
                self.raster.restart(self.registers);
                self.hit_dot = None;
                self.overflow_dot =
                    raster::sprite_overflow(&self.memory, &self.registers).unwrap_or(NO_DOT);
                self.schedule(DOT_IS_SKIPPED);
            }
        }
    }

    fn schedule(&mut self, dot: u32) {
        (self.next_event, self.event_at) = (dot, self.cycle_of(dot));
    }

    /// The first cycle by whose end a dot has run.
    fn cycle_of(&self, dot: u32) -> Cycle {
        let tick = (self.origin + i64::from(dot) * self.dot_ticks() + 1) as u64;
        if self.is_pal { tick.div_ceil(16) } else { tick.div_ceil(12) }
    }

    /// The tick up to which the picture unit has run at a phase of a cycle.
    #[inline]
    fn tick(&self, cycle: Cycle, phase: Phase) -> i64 {
        let length = if self.is_pal { 16 } else { 12 };
        cycle as i64 * length
            - match phase {
                Phase::Read => length / 2 + 2,
                Phase::Write => length / 2,
                Phase::End => 1,
            }
    }

    #[inline]
    fn dot_ticks(&self) -> i64 {
        if self.is_pal { 5 } else { 4 }
    }

    fn frame_dots(&self) -> u32 {
        LINE * if self.is_pal { 312 } else { 262 }
    }
}
