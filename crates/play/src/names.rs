//! Numbers and names as people type them, and the look-up of sprites and screens.

use faxsprite_engine::GameData;
pub use faxsprite_engine::data::ScreenId;
use faxsprite_engine::names::letters;
pub use faxsprite_engine::names::same_name;
pub use faxsprite_script::diagnostic::{Hint, Wording};
use std::fmt;

/// A typed value that means nothing, with what to try instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadValue {
    pub message: String,
    pub help: Option<String>,
    /// Not shown until a front end has [worded](Self::worded) it.
    pub hint: Option<Hint>,
}

impl BadValue {
    pub fn new(message: impl Into<String>) -> BadValue {
        BadValue { message: message.into(), help: None, hint: None }
    }

    pub fn help(self, help: impl Into<String>) -> BadValue {
        BadValue { help: Some(help.into()), ..self }
    }

    /// The error for an unknown `what`. It suggests the nearest of `choices`, or lists a few.
    pub fn unknown<S: AsRef<str>>(
        what: &str,
        typed: &str,
        choices: impl IntoIterator<Item = S>,
    ) -> BadValue {
        const FEW: usize = 20;
        let choices: Vec<S> = choices.into_iter().collect();
        let names = || choices.iter().map(S::as_ref).filter(|name| !name.is_empty());
        let help = match nearest(typed, names()) {
            Some(name) => Some(format!("did you mean `{name}`?")),
            None if names().count() <= FEW => {
                Some(format!("choose from {}", names().collect::<Vec<_>>().join(", ")))
            }
            None => None,
        };
        BadValue { message: format!("there is no {what} `{}`", excerpt(typed)), help, hint: None }
    }

    pub fn hint(self, hint: Hint) -> BadValue {
        BadValue { hint: Some(hint), ..self }
    }

    pub fn or_hint(self, hint: Hint) -> BadValue {
        if self.help.is_some() { self } else { self.hint(hint) }
    }

    /// With its hint as part of its help.
    pub fn worded(self, wording: Wording) -> BadValue {
        let help = self.hint.map(|hint| hint.after(self.help.as_deref(), wording));
        BadValue { help: help.or(self.help), hint: None, ..self }
    }
}

impl fmt::Display for BadValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.as_ref().map_or(Ok(()), |help| write!(f, "; {help}"))
    }
}

impl std::error::Error for BadValue {}

/// Reads `42`, `$2A` or `0x2A`.
pub fn parse_number(text: &str) -> Option<u32> {
    let text = text.trim();
    let hex = ["$", "0x", "0X"].into_iter().find_map(|prefix| text.strip_prefix(prefix));
    hex.map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16)).ok()
}

/// Reads a number of at most `most`, for the setting `what`.
pub fn number_up_to<T>(what: &str, text: &str, most: T) -> Result<T, BadValue>
where
    T: TryFrom<u32> + PartialOrd + fmt::Display + Copy,
{
    let number = parse_number(text).and_then(|number| T::try_from(number).ok());
    number.filter(|number| *number <= most).ok_or_else(|| {
        BadValue::new(format!("{what} is a whole number from 0 to {most}, not `{}`", excerpt(text)))
    })
}

/// Reads `X,Y`, in pixels.
pub fn parse_point(text: &str) -> Result<(u8, u8), BadValue> {
    let (x, y) = text.split_once(',').ok_or_else(|| {
        BadValue::new(format!("`{}` is no place", excerpt(text)))
            .help("write X,Y in pixels, as in 120,144")
    })?;
    Ok((number_up_to("x", x, u8::MAX)?, number_up_to("y", y, u8::MAX)?))
}

/// The index of `typed` in `names`.
pub fn choose<S: AsRef<str>>(what: &str, typed: &str, names: &[S]) -> Result<usize, BadValue> {
    let is_it = |name: &S| !name.as_ref().is_empty() && same_name(name.as_ref(), typed);
    names.iter().position(is_it).ok_or_else(|| BadValue::unknown(what, typed, names))
}

fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = letters(typed).take(64).collect();
    let distances = names.filter_map(|name| {
        let plain: String = letters(name).collect();
        let distance = strsim::osa_distance(&typed, &plain);
        let is_part = typed.len() >= 4 && plain.contains(&typed);
        (distance <= typed.len().max(plain.len()) / 3 || is_part).then_some((distance, name))
    });
    distances.min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

/// Text from a user, cut and escaped so that it can stand in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let text = text.trim();
    let shown =
        text.chars().take(LONGEST).map(|letter| if letter.is_control() { ' ' } else { letter });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

/// `1 frame`, `1,200 frames`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    let mut digits = number.to_string();
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    format!("{digits} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn find_sprite(data: &GameData, typed: &str) -> Result<u8, BadValue> {
    let names = &data.sprite_names;
    let id = match parse_number(typed).map(|id| id as usize) {
        Some(id) if names.get(id).is_some_and(|name| !name.is_empty()) => Ok(id),
        Some(id) => Err(BadValue::new(format!("there is no sprite {id}"))),
        None => choose("sprite", typed, names),
    };
    id.map(|id| id as u8).map_err(|bad| bad.or_hint(Hint::ListSprites))
}

pub(crate) fn find_area(data: &GameData, typed: &str) -> Result<u8, BadValue> {
    let names: Vec<&str> = data.areas.iter().map(|area| area.name.as_str()).collect();
    match parse_number(typed) {
        Some(area) if (area as usize) < names.len() => Ok(area as u8),
        _ => choose("area", typed, &names).map(|area| area as u8),
    }
}

pub(crate) fn find_screen(data: &GameData, typed: &str) -> Result<ScreenId, BadValue> {
    let (area, number) = typed.split_once(':').ok_or_else(|| {
        BadValue::new(format!("`{}` is no screen", excerpt(typed)))
            .help("write AREA:N, as in 0:1")
            .hint(Hint::ListScreens)
    })?;
    let area = find_area(data, area)?;
    let found = &data.areas[usize::from(area)];
    match parse_number(number).and_then(|number| u8::try_from(number).ok()) {
        Some(number) if usize::from(number) < found.screens.len() => Ok(ScreenId { area, number }),
        _ => Err(BadValue::new(format!("{} has no screen `{}`", found.name, excerpt(number)))
            .help(format!("its screens are 0 to {}", found.screens.len().saturating_sub(1)))),
    }
}
