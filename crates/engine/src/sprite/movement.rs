//! How a sprite turns, and moves against the block map. Speeds are in 1/256 pixel a frame.

use super::Actor;
use super::tunables::{FALL_SPEED, PIT};
use crate::blocks::{BLOCK, boundary_behind, is_aligned, place_at, property_at};
use crate::data::tables::FOOT_PROBES;
use crate::data::world::property;
use crate::hitbox::{self, Rect};
use crate::ram::Column;
use crate::ram::layout::*;
use crate::tuning::operand::{Amount, Operand, Wave};

/// A speed of one pixel a frame.
pub(crate) const PIXEL: u16 = 0x100;
/// From this x on, a sprite is off the screen, on one side or the other.
pub(crate) const OFF_SIDE: u8 = 0xF0;
/// From this y on, a sprite that flies through walls is off the top or bottom of the screen.
const OFF_END: u8 = 0xE0;
/// From this y on, the block map has ended, and everything counts as solid.
const OFF_MAP: u8 = 0xF0;

/// How a move went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Move {
    Made,
    Blocked,
}

impl Move {
    #[inline]
    pub fn is_blocked(self) -> bool {
        self == Move::Blocked
    }
}

impl Actor<'_> {
    /// Original: bank 14, `$867B`.
    #[inline]
    pub fn face_hero(&mut self) {
        if self[HERO_X] != self[X] {
            self.put(FACES_RIGHT, self[HERO_X] > self[X]);
        }
    }

    /// Original: bank 14, `$8691`.
    #[inline]
    pub fn head_for_hero(&mut self) {
        if self[HERO_Y] != self[Y] {
            self.put(HEADS_DOWN, self[HERO_Y] > self[Y]);
        }
    }

    #[inline]
    pub fn turn_around(&mut self) {
        self[FLAGS] ^= FACES_RIGHT.1;
    }

    #[inline]
    pub fn reverse_heading(&mut self) {
        self[FLAGS] ^= HEADS_DOWN.1;
    }

    #[inline]
    pub fn head_up(&mut self) {
        self.put(HEADS_DOWN, false);
    }

    #[inline]
    pub fn head_down(&mut self) {
        self.put(HEADS_DOWN, true);
    }

    pub fn face_at_random(&mut self) {
        let right = self.random() >= 0x80;
        self.put(FACES_RIGHT, right);
    }

    pub fn head_at_random(&mut self) {
        let down = self.random() >= 0x80;
        self.put(HEADS_DOWN, down);
    }

    /// The pixels between the sprite's side and the hero's, or 0 if they overlap.
    ///
    /// Original: bank 14, `$82F8`.
    #[inline]
    pub fn gap_to_hero(&self) -> u8 {
        let left_ones_width = if self[X] < self[HERO_X] { self.bulk().width } else { BLOCK };
        self[X].abs_diff(self[HERO_X]).saturating_sub(left_ones_width)
    }

    /// Original: bank 14, `$831B`.
    #[inline]
    pub fn height_from_hero(&self) -> u8 {
        self[Y].abs_diff(self[HERO_Y])
    }

    /// Moves horizontally the way it faces, and stops at a wall.
    ///
    /// Original: bank 14, `$8494`.
    #[inline]
    pub fn step(&mut self, speed: impl Amount) -> Move {
        self.step_by(self.amount(speed))
    }

    fn step_by(&mut self, speed: u16) -> Move {
        self.drift_across(speed);
        let right = self.is(FACES_RIGHT);
        if !self.side_is_in_wall(right) {
            return Move::Made;
        }
        self[X] = boundary_behind(self[X], right);
        Move::Blocked
    }

    /// Original: bank 14, `$8419`.
    #[inline]
    pub fn step_or_turn(&mut self, speed: impl Amount) {
        if self.step(speed).is_blocked() {
            self.turn_around();
        }
    }

    /// Moves up or down as `HEADS_DOWN` says, and stops at a floor or ceiling.
    ///
    /// Original: bank 14, `$85C4`.
    #[inline]
    pub fn climb(&mut self, speed: impl Amount) -> Move {
        self.climb_by(self.amount(speed))
    }

    fn climb_by(&mut self, speed: u16) -> Move {
        self.drift_vertically(speed);
        let down = self.is(HEADS_DOWN);
        if !self.end_is_in_wall(down) {
            return Move::Made;
        }
        self[Y] = boundary_behind(self[Y], down);
        Move::Blocked
    }

    /// Original: bank 14, `$8564`.
    #[inline]
    pub fn climb_or_reverse(&mut self, speed: impl Amount) {
        if self.climb(speed).is_blocked() {
            self.reverse_heading();
        }
    }

    /// Moves the way it faces, through walls, and turns at the edge of the screen.
    ///
    /// Original: bank 14, `$8427`.
    #[inline]
    pub fn fly_across(&mut self, speed: impl Amount) -> Move {
        self.drift_across(speed);
        if self[X] < OFF_SIDE {
            return Move::Made;
        }
        self[X] = boundary_behind(self[X], self.is(FACES_RIGHT));
        self.turn_around();
        Move::Blocked
    }

    /// Moves up or down through walls, and reverses at the edge of the screen.
    ///
    /// Original: bank 14, `$859C`.
    #[inline]
    pub fn fly_vertically(&mut self, speed: impl Amount) {
        self.drift_vertically(speed);
        if self[Y] >= OFF_END {
            self[Y] = boundary_behind(self[Y], self.is(HEADS_DOWN));
            self.reverse_heading();
        }
    }

    /// Moves up or down with no collision test.
    #[inline]
    pub fn drift_vertically(&mut self, speed: impl Amount) {
        let (slot, down, speed) = (self.slot, self.is(HEADS_DOWN), self.amount(speed));
        self.ram[LAST_Y_FRACTION] = speed as u8;
        self.ram.shift(Y.of(slot), Y_FRACTION.of(slot), down, speed);
    }

    #[inline]
    fn drift_across(&mut self, speed: impl Amount) {
        let (slot, right, speed) = (self.slot, self.is(FACES_RIGHT), self.amount(speed));
        self.ram.shift(X.of(slot), X_FRACTION.of(slot), right, speed);
    }

    /// Moves up and down on the spot, up to a floor or ceiling.
    pub fn bob(&mut self, speed: Wave, turn: Operand, clock: Column) {
        self.climb(self.wave(speed, clock));
        self.reverse_every(turn, clock);
    }

    /// Counts a clock up, and reverses after each interval of it.
    pub fn reverse_every(&mut self, interval: Operand, clock: Column) {
        if self.ticks_to(interval, clock) {
            self.reverse_heading();
        }
    }

    /// Dives for a frame, ever slower, and says whether the floor or a standstill has ended the dive.
    pub fn dive_is_over(&mut self, speed: Operand, braking: Operand, momentum: Column) -> bool {
        self.head_down();
        if self.climb(self.scaled(speed, momentum)).is_blocked() {
            return true;
        }
        let stopped;
        (self[momentum], stopped) = self[momentum].overflowing_sub(self[braking]);
        stopped
    }

    /// Runs `go`, then restores `FLAGS`, so that the sprite keeps its facing and heading.
    pub fn sidle(&mut self, go: impl FnOnce(&mut Self)) {
        let flags = self[FLAGS];
        go(self);
        self[FLAGS] = flags;
    }

    /// Whether a floor or a ladder lies under its leading foot.
    ///
    /// Original: bank 14, `$8543`.
    #[inline]
    pub fn has_floor(&self) -> bool {
        let x = self[X].wrapping_add(self.look_up(FOOT_PROBES, self.is(FACES_RIGHT)));
        let place = place_at(x, self[Y].wrapping_add(self.bulk().height).wrapping_add(1));
        self.is_solid(place) || property_at(self.ram, place) == property::LADDER
    }

    /// Falls for one frame if it has no floor, and says whether it did.
    ///
    /// Original: bank 14, `$861F` and `$864A`.
    #[inline]
    pub fn fall(&mut self) -> bool {
        let airborne = !self.is(FLOATS) && !self.has_floor();
        self.put(AIRBORNE, airborne);
        if airborne {
            if self.add(Y, self[FALL_SPEED]) >= self[PIT] {
                self.remove();
            } else if self.end_is_in_wall(true) {
                self[Y] = boundary_behind(self[Y], true);
            }
        }
        airborne
    }

    #[inline]
    fn bulk(&self) -> Rect {
        hitbox::bulk(self.ram, self.data, self.slot)
    }

    /// Original: bank 14, `$86A7` and `$86BD`.
    #[inline]
    pub fn side_is_in_wall(&self, right: bool) -> bool {
        let Rect { x, y, width, height } = self.bulk();
        let side = if right { x.checked_add(width) } else { (x <= OFF_SIDE).then_some(x) };
        side.is_none_or(|side| self.any_solid(place_at(side, y), BLOCK, blocks_after(y, height)))
    }

    /// Original: bank 14, `$871C`.
    #[inline]
    fn end_is_in_wall(&self, down: bool) -> bool {
        let Rect { x, y, width, height } = self.bulk();
        // QUIRK(floor_below_the_map): rows 13 and 14 are not shown, yet they count.
        let end = if down { y.wrapping_add(height) } else { y };
        end >= OFF_MAP || self.any_solid(place_at(x, end), 1, blocks_after(x, width))
    }

    /// Looks at a place of the block map and at `more` after it, `stride` apart.
    #[inline]
    fn any_solid(&self, first: u8, stride: u8, more: u8) -> bool {
        (0..more + 1).any(|index| self.is_solid(first.wrapping_add(index.wrapping_mul(stride))))
    }
}

/// How many blocks beyond the first a box's side spans.
#[inline]
fn blocks_after(start: u8, length: u8) -> u8 {
    length / BLOCK + u8::from(!is_aligned(start))
}
