//! What a constant holds, and what it may hold.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

/// What a constant counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Frames,
    /// The game's second is 64 frames.
    Seconds,
    Pixels,
    /// Pixels a frame.
    Speed,
    /// Pixels a frame, each frame.
    Acceleration,
    /// Points of health.
    Health,
    /// A sprite's id.
    Sprite,
    /// The number of a dialogue. The ROM says how many there are.
    Dialogue,
    /// A count, or the number of a sound, a tile or the like, as its description says.
    Number,
}

impl Unit {
    /// The unit as printed after a number. Empty for ids and counts.
    pub fn words(self) -> &'static str {
        match self {
            Unit::Frames => "frames",
            Unit::Seconds => "seconds of 64 frames",
            Unit::Pixels => "pixels",
            Unit::Speed => "pixels a frame",
            Unit::Acceleration => "pixels a frame, each frame",
            Unit::Health => "points of health",
            Unit::Sprite | Unit::Dialogue | Unit::Number => "",
        }
    }

    /// A short description of the allowed values.
    pub fn takes(self, allowed: &Allowed) -> String {
        match *allowed {
            _ if self == Unit::Sprite => "a sprite".into(),
            _ if self == Unit::Dialogue => "a dialogue".into(),
            Allowed::Range { max, step, .. } if step < 1.0 => format!("below {}", max + step),
            Allowed::Choices(ref all)
                if all.len() > 4 && all[1] == 2.0 * all[0] && all[2] == 2.0 * all[1] =>
            {
                format!("{}, {}, {} ... {}", all[0], all[1], all[2], all[all.len() - 1])
            }
            _ => allowed.to_string(),
        }
    }

    pub(super) fn sentence(self) -> String {
        match (self, self.words()) {
            (Unit::Sprite, _) => "A sprite's id or name.".into(),
            (_, "") => "".into(),
            (_, words) => format!("In {words}."),
        }
    }
}

/// What the bytes of a constant hold. It displays as `.tune` takes it.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// In its unit. A multiple of 1/256, so exact.
    Number(f64),
    /// The raw bytes, if no allowed number encodes to them, as when the copies differ.
    Bytes(Vec<u8>),
}

/// The numbers that a constant can take.
#[derive(Clone, Debug, PartialEq)]
pub enum Allowed {
    /// In rising order.
    Choices(Vec<f64>),
    /// The step is 1 or 1/256.
    Range { min: f64, max: f64, step: f64 },
}

/// What comes before the hexadecimal digits of a [`Value::Bytes`].
const BYTES_PREFIX: &str = "bytes_";

impl Value {
    /// No byte of the constant is left: a patch has put other code in the place of each copy.
    pub const TAKEN_OVER: Value = Value::Bytes(Vec::new());

    /// The [`Value::Bytes`] that displays as this word.
    pub fn from_bytes_word(word: &str) -> Option<Value> {
        let digits = word.strip_prefix(BYTES_PREFIX)?.as_bytes();
        let digit = |digit: u8| char::from(digit).to_digit(16);
        let (pairs, []) = digits.as_chunks() else { return None };
        let bytes = pairs.iter().map(|&[high, low]| Some((16 * digit(high)? + digit(low)?) as u8));
        bytes.collect::<Option<_>>().map(Value::Bytes)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Number(number) => number.fmt(f),
            Value::Bytes(bytes) if bytes.is_empty() => f.write_str("taken over"),
            Value::Bytes(bytes) => {
                f.write_str(BYTES_PREFIX)?;
                bytes.iter().try_for_each(|byte| write!(f, "{byte:02X}"))
            }
        }
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Allowed::Choices(choices) => choices.iter().enumerate().try_for_each(|(at, choice)| {
                let last = at + 1 == choices.len();
                write!(
                    f,
                    "{}{choice}",
                    if at == 0 {
                        ""
                    } else if last {
                        " or "
                    } else {
                        ", "
                    }
                )
            }),
            Allowed::Range { min, max, step: 1.0 } => write!(f, "{min} to {max}"),
            Allowed::Range { min, max, .. } => write!(f, "{min} to {max} in steps of 1/256"),
        }
    }
}

impl Allowed {
    /// The allowed numbers next below and next above a number; only itself, if it is allowed.
    pub fn nearest(&self, number: f64) -> Vec<f64> {
        let mut nearest: Vec<f64> = match *self {
            Allowed::Choices(ref choices) => {
                let below = choices.iter().rfind(|&&choice| choice <= number);
                let above = choices.iter().find(|&&choice| choice >= number);
                below.into_iter().chain(above).copied().collect()
            }
            Allowed::Range { min, max, step } => {
                let inside = number.max(min).min(max);
                let below = min + f64::from(((inside - min) / step) as u32) * step;
                [below, if below < inside { below + step } else { below }].into()
            }
        };
        nearest.dedup();
        nearest
    }
}
