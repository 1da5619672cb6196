//! The sound unit, as far as the processor can notice it: its status, its interrupts, and the cycles
//! that samples take. It makes no sound, but lists the writes from which a synthesiser can.

use super::{Cycle, NEVER};

const LENGTHS: [u8; 32] = [
    10, 254, 20, 2, 40, 4, 80, 6, 160, 8, 60, 10, 14, 12, 26, 14, 12, 16, 24, 18, 48, 20, 96, 22,
    192, 24, 72, 26, 16, 28, 32, 30,
];
/// The cycles for each bit of a sample, for NTSC and for PAL.
const SAMPLE_PERIODS: [[u16; 16]; 2] = [
    [428, 380, 340, 320, 286, 254, 226, 214, 190, 160, 142, 128, 106, 84, 72, 54],
    [398, 354, 316, 298, 276, 236, 210, 198, 176, 148, 132, 118, 98, 78, 66, 50],
];
/// The cycles of the frame counter's steps, for NTSC and for PAL, in its short and its long mode.
const STEPS: [[[u16; 6]; 2]; 2] = [
    [[7457, 14913, 22371, 29828, 29829, 29830], [7457, 14913, 22371, 29829, 37281, 37282]],
    [[8313, 16627, 24939, 33252, 33253, 33254], [8313, 16627, 24939, 33253, 41565, 41566]],
];
/// The first step that raises the interrupt.
const IRQ_STEP: usize = 3;

/// A write to one of the registers from `$4000` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SoundWrite {
    /// Since the start of the video frame.
    pub cycle: u32,
    pub register: u8,
    pub value: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Apu {
    is_pal: bool,
    /// What was last written to each.
    pub registers: [u8; 0x18],
    lengths: [u8; 4],
    /// The frame counter: when its sequence began, and its next step.
    sequence_start: Cycle,
    step: usize,
    is_long: bool,
    restart_at: Cycle,
    clocked_at: Cycle,
    frame_irq_at: Cycle,
    /// The last access that found it asking for an interrupt, and came too late to prevent that.
    asked_until: Cycle,
    sample: Sample,
}

/// The sample channel's reader.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Sample {
    next_bit_at: Cycle,
    bits_left: u64,
    has_byte: bool,
    bytes_left: u16,
    fetch_at: Cycle,
    irq_at: Cycle,
}

impl Apu {
    /// As it is switched on, on cycle 0.
    pub fn new(is_pal: bool) -> Apu {
        Apu {
            is_pal,
            registers: [0; _],
            lengths: [0; 4],
            sequence_start: 2,
            step: 0,
            is_long: false,
            restart_at: NEVER,
            clocked_at: 0,
            frame_irq_at: NEVER,
            asked_until: 0,
            sample: Sample {
                next_bit_at: Cycle::from(SAMPLE_PERIODS[usize::from(is_pal)][0]) + 1,
                bits_left: 8,
                has_byte: false,
                bytes_left: 0,
                fetch_at: NEVER,
                irq_at: NEVER,
            },
        }
    }

    /// Keeps the frame counter's mode, the triangle's length and the sample's place.
    pub fn reset(&mut self) {
        let old = std::mem::replace(self, Apu::new(self.is_pal));
        for register in [0x08, 0x12, 0x13, 0x17] {
            self.registers[register] = old.registers[register];
        }
        (self.sequence_start, self.is_long, self.lengths[2]) = (0, old.is_long, old.lengths[2]);
    }

    /// The cycle from which it asks for an interrupt, if nothing is written before.
    pub fn irq_at(&self) -> Cycle {
        let of = |is_long: bool, start: Cycle, step: usize| match is_long {
            false if self.registers[0x17] & 0x40 == 0 => start + self.steps(false, step),
            _ => NEVER,
        };
        let next = of(self.is_long, self.sequence_start, self.step.max(IRQ_STEP));
        let next = match self.restart_at {
            restart if restart < next => of(self.registers[0x17] & 0x80 != 0, restart, IRQ_STEP),
            _ => next,
        };
        next.min(self.frame_irq_at).min(self.sample.irq_at)
    }

    /// Whether it asked for an interrupt in the cycle before `now`.
    pub fn has_asked(&self, now: Cycle) -> bool {
        self.irq_at() < now || self.asked_until == now
    }

    /// The cycle at whose end it asks for a sample's next byte.
    #[inline]
    pub fn fetch_at(&self) -> Cycle {
        self.sample.fetch_at
    }

    /// It has been given that byte.
    pub fn fetched(&mut self, now: Cycle) {
        self.run_sample(now);
        self.sample.fetch_at = NEVER;
        if self.sample.bytes_left > 0 {
            self.sample.has_byte = true;
            self.sample.bytes_left -= 1;
            match self.registers[0x10] & 0xC0 {
                _ if self.sample.bytes_left > 0 => {}
                0x40 | 0xC0 => self.sample.bytes_left = self.sample_length(),
                0x80 => self.sample.irq_at = self.sample.irq_at.min(now + 1),
                _ => {}
            }
        }
        self.plan_fetch(now);
    }

    pub fn read_status(&mut self, now: Cycle) -> u8 {
        self.run_counter(now);
        self.asked_until = if self.irq_at() < now { now } else { 0 };
        let [first, second, triangle, noise] = self.lengths.map(|length| length > 0);
        let frame_irq = std::mem::replace(&mut self.frame_irq_at, NEVER) <= now;
        let (plays, sample_irq) = (self.sample.bytes_left > 0, self.sample.irq_at <= now);
        let bits = [first, second, triangle, noise, plays, false, frame_irq, sample_irq];
        bits.into_iter().rev().fold(0, |status, bit| status << 1 | u8::from(bit))
    }

    pub fn write(&mut self, register: usize, value: u8, now: Cycle) {
        self.run_counter(now);
        self.asked_until = if register >= 0x10 && self.irq_at() < now { now } else { 0 };
        match register {
            // These reach a length a cycle late, and lose against a step that changes it then.
            0x00..0x10 => {
                let (channel, old) = (register / 4, self.lengths);
                self.run_counter(now + 1);
                let is_on = self.registers[0x15] >> channel & 1 != 0;
                if register % 4 == 3 && is_on && old[channel] == self.lengths[channel] {
                    self.lengths[channel] = LENGTHS[usize::from(value >> 3)];
                }
            }
            0x10 => {
                self.run_sample(now);
                self.registers[register] = value;
                self.sample.irq_at = if value & 0x80 == 0 { NEVER } else { self.sample.irq_at };
                self.plan_fetch(now);
            }
            0x15 => {
                self.run_sample(now);
                (0..4).filter(|at| value >> at & 1 == 0).for_each(|at| self.lengths[at] = 0);
                self.sample.irq_at = NEVER;
                if value & 0x10 == 0 {
                    self.sample.bytes_left = 0;
                } else if self.sample.bytes_left == 0 {
                    self.sample.bytes_left = self.sample_length();
                    self.sample.fetch_at = self.sample.fetch_at.min(now + 2 + now % 2);
                }
                self.plan_fetch(now);
            }
            0x17 => {
                self.restart_at = now + 3 + now % 2;
                self.frame_irq_at = if value & 0x40 != 0 { NEVER } else { self.frame_irq_at };
            }
            _ => {}
        }
        self.registers[register] = value;
    }

    fn steps(&self, is_long: bool, step: usize) -> Cycle {
        STEPS[usize::from(self.is_pal)][usize::from(is_long)][step].into()
    }

    fn run_counter(&mut self, now: Cycle) {
        loop {
            let step_at = self.sequence_start + self.steps(self.is_long, self.step);
            if step_at.min(self.restart_at) > now {
                return;
            } else if self.restart_at < step_at {
                self.sequence_start = std::mem::replace(&mut self.restart_at, NEVER);
                (self.step, self.is_long) = (0, self.registers[0x17] & 0x80 != 0);
                if self.is_long && self.sequence_start > self.clocked_at + 1 {
                    self.count_lengths_down();
                }
                continue;
            }
            if self.step >= IRQ_STEP && !self.is_long && self.registers[0x17] & 0x40 == 0 {
                self.frame_irq_at = self.frame_irq_at.min(step_at);
            }
            match self.step {
                0 | 2 => self.clocked_at = step_at,
                1 | 4 => {
                    self.clocked_at = step_at;
                    self.count_lengths_down();
                }
                5 => self.sequence_start = step_at,
                _ => {}
            }
            self.step = (self.step + 1) % 6;
        }
    }

    fn count_lengths_down(&mut self) {
        for (channel, halt) in [0x20, 0x20, 0x80, 0x20].into_iter().enumerate() {
            let is_running = self.registers[channel * 4] & halt == 0;
            self.lengths[channel] = self.lengths[channel].saturating_sub(is_running.into());
        }
    }

    fn sample_length(&self) -> u16 {
        u16::from(self.registers[0x13]) << 4 | 1
    }

    fn sample_period(&self) -> Cycle {
        SAMPLE_PERIODS[usize::from(self.is_pal)][usize::from(self.registers[0x10] & 15)].into()
    }

    fn run_sample(&mut self, now: Cycle) {
        let Some(late) = now.checked_sub(self.sample.next_bit_at) else { return };
        let bits = late / self.sample_period() + 1;
        self.sample.next_bit_at += bits * self.sample_period();
        self.sample.has_byte &= bits < self.sample.bits_left;
        self.sample.bits_left = (self.sample.bits_left + 7 - bits % 8) % 8 + 1;
    }

    /// The next byte is asked for when the one in hand starts to play.
    fn plan_fetch(&mut self, now: Cycle) {
        let Sample { next_bit_at, bits_left, has_byte, bytes_left, fetch_at, .. } = self.sample;
        self.sample.fetch_at = match (bytes_left, has_byte) {
            _ if fetch_at <= now => fetch_at,
            (0, _) => NEVER,
            (_, true) => next_bit_at + (bits_left - 1) * self.sample_period(),
            (_, false) => fetch_at,
        };
    }
}
