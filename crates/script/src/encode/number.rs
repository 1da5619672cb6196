//! Literals.

use crate::syntax::words::MINUSES;
use crate::text::is_blank;

/// The largest magnitude of a literal, and of every step of an expression.
pub const LARGEST: f64 = 2_147_483_648.0;

/// The value of an expression. Arithmetic is exact, so that `speed=3/2` is 1.5.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub number: f64,
    /// Whether a literal in it had a decimal point, so that truncating it would surprise.
    pub has_point: bool,
}

impl Value {
    pub fn whole(number: impl Into<f64>) -> Value {
        Value { number: number.into(), has_point: false }
    }
}

pub struct Literal {
    pub value: Value,
    /// It is a form that Echoes of Eolis reads by accident, such as `$-5` or `$0x10`.
    pub is_odd: bool,
}

pub fn whole_number(text: &str) -> Option<i64> {
    literal(text).filter(|each| !each.value.has_point).map(|each| each.value.number as i64)
}

pub fn literal(text: &str) -> Option<Literal> {
    let unsigned = text.strip_prefix(MINUSES);
    let body = unsigned.unwrap_or(text).trim_start_matches(is_blank);
    let prefixes = [("$", 16), ("0x", 16), ("0X", 16), ("%", 2), ("0b", 2), ("0B", 2)];
    let prefixed =
        prefixes.iter().find_map(|&(prefix, radix)| Some((body.strip_prefix(prefix)?, radix)));
    let (after_prefix, radix) = prefixed.unwrap_or((body, 10));

    let signed = after_prefix.trim_start_matches(is_blank);
    let mut digits = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    if radix == 16 {
        digits = digits.strip_prefix("0x").or(digits.strip_prefix("0X")).unwrap_or(digits);
    }
    let has_point = radix == 10 && digits.contains('.');
    if !digits.chars().all(|digit| digit.is_digit(radix) || (has_point && digit == '.')) {
        return None;
    }
    let magnitude: f64 = match has_point {
        true => digits.parse().ok()?,
        false => u32::from_str_radix(digits, radix).ok()?.into(),
    };
    let is_negative = unsigned.is_some() != signed.starts_with('-');
    let value = Value { number: if is_negative { -magnitude } else { magnitude }, has_point };
    let is_odd = digits.len() != after_prefix.len() && text.strip_prefix('+') != Some(digits);
    (magnitude <= LARGEST).then_some(Literal { value, is_odd })
}
