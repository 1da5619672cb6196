//! How the game's code encodes numbers. Each function returns the engine's handle for some bytes,
//! and the `Part` that encodes a value into them. Values are in 1/256ths throughout.

use super::Unit;
use super::operand::{Fixed, Operand, Wave, Whole};
use crate::data::tables::{SIZE_WIDTHS, SOUND_PRIORITIES};
use crate::data::{SPRITE_KINDS, Tables};

pub(crate) const ONE: i32 = 256;
/// The highest number of a piece of music.
const LAST_MUSIC: i32 = 16;

/// One copy of a constant.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub unit: Unit,
    pub steps: Steps,
    pub sites: [Option<Site>; 2],
}

/// The values from `min` to `max` in steps of `step`, or doubling if that is `None`.
#[derive(Clone, Copy)]
pub(crate) struct Steps {
    pub min: i32,
    pub max: i32,
    pub step: Option<i32>,
}

/// One byte of a constant.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub address: u16,
    /// The address of another constant's byte that this one is computed from.
    pub leader: Option<u16>,
    /// Computes the byte from the value and the leader's byte.
    encode: fn(i32, i32) -> i32,
}

impl Steps {
    pub fn all(self) -> impl Iterator<Item = i32> {
        let next = move |&value: &i32| Some(value + self.step.unwrap_or(value));
        core::iter::successors(Some(self.min), next).take_while(move |&value| value <= self.max)
    }

    pub fn has(self, value: i32) -> bool {
        (self.min..=self.max).contains(&value)
            && self.step.map_or(value.count_ones() == 1, |step| value % step == 0)
    }

    pub fn is_fine(self) -> bool {
        self.step == Some(1)
    }
}

impl Site {
    /// Encodes `value`. With a leader it must fit; without, it wraps (256 frames, an offset of -1).
    pub fn byte(&self, value: i32, tables: &Tables) -> Option<u8> {
        match self.leader {
            Some(leader) => u8::try_from((self.encode)(value, tables.at(leader).into())).ok(),
            None => Some((self.encode)(value, 0) as u8),
        }
    }
}

const fn site(address: u16, encode: fn(i32, i32) -> i32) -> Option<Site> {
    Some(Site { address, leader: None, encode })
}

const fn led_site(address: u16, leader: Operand, encode: fn(i32, i32) -> i32) -> Option<Site> {
    Some(Site { address, leader: Some(leader.0), encode })
}

const fn whole(min: i32, max: i32) -> Steps {
    Steps { min: min * ONE, max: max * ONE, step: Some(ONE) }
}

const fn doubling(min: i32, max: i32) -> Steps {
    Steps { min, max, step: None }
}

type OneByte = (Operand, Part);

const fn one_byte(at: u16, unit: Unit, steps: Steps, encode: fn(i32, i32) -> i32) -> OneByte {
    (Operand(at), Part { unit, steps, sites: [site(at, encode), None] })
}

const fn plain(at: u16, unit: Unit, min: i32, max: i32) -> OneByte {
    one_byte(at, unit, whole(min, max), |value, _| value / ONE)
}

/// Frames that are counted down, so that 0 is 256.
pub(crate) const fn countdown(at: u16) -> OneByte {
    plain(at, Unit::Frames, 1, 256)
}

/// Frames that a timer or clock is compared with.
pub(crate) const fn frames(at: u16) -> OneByte {
    plain(at, Unit::Frames, 0, 255)
}

/// An item's timer. From 128 on, it means that the item is inactive.
pub(crate) const fn seconds(at: u16) -> OneByte {
    plain(at, Unit::Seconds, 0, 127)
}

pub(crate) const fn pixels(at: u16) -> OneByte {
    plain(at, Unit::Pixels, 0, 255)
}

pub(crate) const fn offset(at: u16) -> OneByte {
    plain(at, Unit::Pixels, -128, 127)
}

pub(crate) const fn whole_speed(at: u16) -> OneByte {
    plain(at, Unit::Speed, 0, 255)
}

pub(crate) const fn points(at: u16) -> OneByte {
    plain(at, Unit::Health, 0, 255)
}

pub(crate) const fn number(at: u16) -> OneByte {
    plain(at, Unit::Number, 0, 255)
}

/// A count that is counted down, so that 0 is 256.
pub(crate) const fn repeats(at: u16) -> OneByte {
    plain(at, Unit::Number, 1, 256)
}

/// A count, stored as count + 1.
pub(crate) const fn bound(at: u16) -> OneByte {
    one_byte(at, Unit::Number, whole(0, 254), |value, _| value / ONE + 1)
}

pub(crate) const fn sprite(at: u16) -> OneByte {
    plain(at, Unit::Sprite, 0, SPRITE_KINDS as i32 - 1)
}

pub(crate) const fn dialogue(at: u16) -> OneByte {
    plain(at, Unit::Dialogue, 0, 255)
}

pub(crate) const fn size(at: u16) -> OneByte {
    plain(at, Unit::Number, 0, SIZE_WIDTHS.len as i32 - 1)
}

pub(crate) const fn sound(at: u16) -> OneByte {
    plain(at, Unit::Number, 0, SOUND_PRIORITIES.len as i32 - 1)
}

pub(crate) const fn music(at: u16) -> OneByte {
    plain(at, Unit::Number, 0, LAST_MUSIC)
}

/// An interval, stored as a mask: it is due when `clock & mask` is 0.
pub(crate) const fn every(at: u16) -> OneByte {
    one_byte(at, Unit::Frames, doubling(ONE, 256 * ONE), |value, _| value / ONE - 1)
}

/// An interval, stored as the clock bit that toggles at that interval.
pub(crate) const fn bit(at: u16) -> OneByte {
    one_byte(at, Unit::Frames, doubling(ONE, 128 * ONE), |value, _| value / ONE)
}

/// A speed that the code doubles.
pub(crate) const fn doubled_speed(at: u16) -> OneByte {
    let steps = Steps { min: 2 * ONE, max: 16 * ONE, step: Some(2 * ONE) };
    one_byte(at, Unit::Speed, steps, |value, _| value / ONE / 2)
}

/// An extra byte computed from the value, which `encode` gets in 1/256ths.
pub(crate) const fn derived(at: u16, encode: fn(i32, i32) -> i32) -> OneByte {
    one_byte(at, Unit::Frames, whole(1, 256), encode)
}

/// Frames, stored as `start - frames`: a countdown's value that long after `start`.
pub(crate) const fn frames_after(start: Operand, at: u16) -> OneByte {
    let sites = [led_site(at, start, |value, start| start - value / ONE), None];
    (Operand(at), Part { unit: Unit::Frames, steps: whole(1, 255), sites })
}

/// Frames, stored as `end + frames`: a countdown's value that long before `end`.
pub(crate) const fn frames_before(end: Operand, at: u16) -> OneByte {
    let sites = [led_site(at, end, |value, end| end + value / ONE), None];
    (Operand(at), Part { unit: Unit::Frames, steps: whole(1, 255), sites })
}

pub(crate) const fn acceleration(at: u16) -> OneByte {
    one_byte(at, Unit::Acceleration, Steps { min: 0, max: 255, step: Some(1) }, |value, _| value)
}

/// An acceleration, stored as the left shift that turns a frame count into a speed.
pub(crate) const fn gravity(at: u16) -> OneByte {
    one_byte(at, Unit::Acceleration, doubling(2, ONE), |value, _| log(value))
}

/// A speed, stored as the left shift applied to a counter that starts at 255.
pub(crate) const fn dive(at: u16) -> OneByte {
    one_byte(at, Unit::Speed, doubling(2 * ONE, 32 * ONE), |value, _| log(value / ONE))
}

const fn fixed(unit: Unit, fraction: u16, whole: u16) -> (Fixed, Part) {
    let sites = [site(fraction, |value, _| value), site(whole, |value, _| value / ONE)];
    (
        Fixed { fraction, whole },
        Part { unit, steps: Steps { min: 0, max: 0xFFFF, step: Some(1) }, sites },
    )
}

pub(crate) const fn speed(fraction: u16, whole: u16) -> (Fixed, Part) {
    fixed(Unit::Speed, fraction, whole)
}

pub(crate) const fn health(fraction: u16, whole: u16) -> (Fixed, Part) {
    fixed(Unit::Health, fraction, whole)
}

/// The frames in which a wave climbs and falls, held as its shape.
pub(crate) const fn period(at: u16) -> OneByte {
    one_byte(at, Unit::Frames, doubling(4 * ONE, 256 * ONE), |value, _| log(512 * ONE / value))
}

/// The top speed of a wave, held as its scale.
pub(crate) const fn free_wave(shape: Operand, scale: u16) -> (Wave, Part) {
    let encode = |top, shape| match shape + log(top) - log(ONE) {
        scale @ 1..=15 => scale,
        _ => -1,
    };
    let sites = [led_site(scale, shape, encode), None];
    let part = Part { unit: Unit::Speed, steps: doubling(ONE / 16, 16 * ONE), sites };
    (Wave { shape, scale, whole_pixels: Whole::All }, part)
}

/// As [`free_wave`], where the code masks the whole pixels.
pub(crate) const fn wave(shape: Operand, scale: u16, mask: u16) -> (Wave, Part) {
    let (wave, mut part) = free_wave(shape, scale);
    part.sites[1] = site(mask, |top, _| (top - 1) / ONE);
    (Wave { whole_pixels: Whole::Masked(mask), ..wave }, part)
}

/// As [`free_wave`], where the code drops the whole pixels.
pub(crate) const fn slow_wave(shape: Operand, scale: u16) -> (Wave, Part) {
    let (wave, mut part) = free_wave(shape, scale);
    part.steps.max = ONE;
    (Wave { whole_pixels: Whole::None, ..wave }, part)
}

fn log(power_of_two: i32) -> i32 {
    power_of_two.trailing_zeros() as i32
}

/// Turns a constant's Rust name into the lower-case name that scripts use.
pub(crate) const fn lower<const N: usize>(name: &str) -> [u8; N] {
    let mut bytes: [u8; N] = *name.as_bytes().first_chunk().expect("N is the name's length");
    bytes.make_ascii_lowercase();
    bytes
}

pub(crate) const fn text(bytes: &[u8]) -> &str {
    match str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => panic!("a name is text"),
    }
}
