//! Seeded random choices that come out the same on every machine.

use std::ops::RangeInclusive;

pub struct Dice(fastrand::Rng);

impl Dice {
    /// One of many independent streams of a seed.
    pub fn new(seed: u64, stream: u64) -> Dice {
        let mixed = fastrand::Rng::with_seed(seed).u64(..);
        Dice(fastrand::Rng::with_seed(fastrand::Rng::with_seed(mixed ^ stream).u64(..)))
    }

    pub fn byte(&mut self) -> u8 {
        self.0.u8(..)
    }

    pub fn within(&mut self, range: RangeInclusive<u8>) -> u8 {
        self.0.u8(range)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        // Drawn in 32 bits, so that the width of `usize` does not matter.
        self.0.u32(..limit as u32) as usize
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A value at most `spread` from `centre`, wrapping.
    pub fn near(&mut self, centre: u8, spread: u8) -> u8 {
        centre.wrapping_add(self.within(0..=2 * spread)).wrapping_sub(spread)
    }

    /// A byte that is often small, or next to a round number, where comparisons tend to lie.
    pub fn telling_byte(&mut self) -> u8 {
        match self.below(4) {
            0 => self.within(0..=12),
            1 => {
                let round = self.byte() & 0xF0;
                self.near(round, 1)
            }
            _ => self.byte(),
        }
    }
}
