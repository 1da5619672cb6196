//! Buttons over time, and their notation: `right 30, right+a 12, (b 2, wait 14) x5`.

use crate::names::{BadValue, excerpt, parse_number};
use faxsprite_engine::Buttons;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// How many changes of the buttons a notation may stand for. An hour of play has under 216,000.
const RUN_LIMIT: usize = 1 << 20;
/// How deep brackets may nest.
const NESTING_LIMIT: usize = 16;
/// The words for holding no button.
const NOTHING: [&str; 2] = ["wait", "none"];

/// The buttons held on each frame, from frame 1 on. After the last one nothing is held.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Inputs {
    /// The last frame of each run, with its buttons. Neighbours differ.
    runs: Vec<(u32, Buttons)>,
}

impl Inputs {
    /// How many frames there are buttons for.
    pub fn frames(&self) -> u32 {
        self.runs.last().map_or(0, |&(last, _)| last)
    }

    /// The buttons held during a frame. The first is frame 1.
    #[inline]
    pub fn at(&self, frame: u32) -> Buttons {
        let run = self.runs.partition_point(|&(last, _)| last < frame);
        self.runs.get(run).map_or(Buttons::NONE, |&(_, held)| held)
    }

    /// The buttons of each frame after this one, without end.
    #[inline]
    pub fn after(&self, mut frame: u32) -> impl Iterator<Item = Buttons> {
        let mut runs = &self.runs[self.runs.partition_point(|&(last, _)| last <= frame)..];
        std::iter::repeat_with(move || {
            let Some(&(last, held)) = runs.first() else { return Buttons::NONE };
            frame += 1;
            runs = &runs[usize::from(frame == last)..];
            held
        })
    }

    /// The last frame up to which both hold the same buttons.
    pub(super) fn same_until(&self, other: &Inputs) -> u32 {
        let ends = self.runs.iter().chain(&other.runs).map(|&(last, _)| last).chain([0]);
        let differs =
            |&last: &u32| self.at(last.saturating_add(1)) != other.at(last.saturating_add(1));
        ends.filter(differs).min().unwrap_or(u32::MAX)
    }

    /// Whether no button is ever held.
    pub fn is_idle(&self) -> bool {
        self.runs.iter().all(|&(_, held)| held == Buttons::NONE)
    }

    /// Holds `held` for `frames` more frames.
    pub fn push(&mut self, held: Buttons, frames: u32) {
        let end = self.frames().saturating_add(frames);
        if end == self.frames() {
            return;
        }
        match self.runs.last_mut() {
            Some((last, before)) if *before == held => *last = end,
            _ => self.runs.push((end, held)),
        }
    }

    /// Forgets the buttons after a frame.
    pub fn truncate(&mut self, frames: u32) {
        if frames < self.frames() {
            let held = self.at(frames);
            self.runs.truncate(self.runs.partition_point(|&(last, _)| last < frames));
            self.push(held, frames - self.frames());
        }
    }

    /// Each stretch of the same buttons, with its length.
    pub fn runs(&self) -> impl Iterator<Item = (Buttons, u32)> {
        let starts = std::iter::once(0).chain(self.runs.iter().map(|&(last, _)| last));
        self.runs.iter().zip(starts).map(|(&(last, held), start)| (held, last - start))
    }

    /// Reads the notation, and gives every mistake with its place in `text`.
    pub fn read(text: &str) -> (Inputs, Vec<(Range<usize>, BadValue)>) {
        let mut parser =
            Parser { text, at: 0, mistakes: Vec::new(), budget: RUN_LIMIT, has_given_up: false };
        let inputs = parser.list(0);
        (inputs, parser.mistakes)
    }
}

/// One item for each frame.
impl FromIterator<Buttons> for Inputs {
    fn from_iter<I: IntoIterator<Item = Buttons>>(frames: I) -> Inputs {
        let mut inputs = Inputs::default();
        frames.into_iter().for_each(|held| inputs.push(held, 1));
        inputs
    }
}

impl FromStr for Inputs {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Inputs, BadValue> {
        let (inputs, mistakes) = Inputs::read(text);
        mistakes.into_iter().next().map_or(Ok(inputs), |(_, mistake)| Err(mistake))
    }
}

impl fmt::Display for Inputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (held, frames)) in self.runs().enumerate() {
            let comma = if index == 0 { "" } else { ", " };
            match held {
                Buttons::NONE => write!(f, "{comma}wait {frames}")?,
                _ => write!(f, "{comma}{} {frames}", button_names(held))?,
            }
        }
        Ok(())
    }
}

/// Buttons as in `right+a`, or nothing for none.
pub fn button_names(held: Buttons) -> String {
    let named = Buttons::NAMED.iter().filter(|&&(_, button)| held.any(button));
    named.map(|&(name, _)| name).collect::<Vec<_>>().join("+")
}

fn is_line_end(letter: char) -> bool {
    matches!(letter, '\n' | '\r')
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    mistakes: Vec<(Range<usize>, BadValue)>,
    /// How many more runs may be written out.
    budget: usize,
    has_given_up: bool,
}

impl<'a> Parser<'a> {
    /// Reads steps up to the end, or to the bracket that closes a group.
    fn list(&mut self, depth: usize) -> Inputs {
        let mut inputs = Inputs::default();
        loop {
            self.take_while(|letter| letter.is_whitespace() || ",;".contains(letter));
            let start = self.at;
            let (step, times) = match self.text[start..].chars().next() {
                None => return inputs,
                Some(')') if depth > 0 => return inputs,
                Some('#') => {
                    self.take_while(|letter| !is_line_end(letter));
                    continue;
                }
                Some('(') => {
                    let (group, times) = (self.group(depth), self.count());
                    // The first round was already charged to the budget while parsing.
                    self.budget += if times > 0 { group.runs.len() } else { 0 };
                    (group, times)
                }
                Some('x' | 'X' | '*' | '×') => {
                    self.count();
                    let mistake = BadValue::new("only steps in brackets can be repeated");
                    self.report(start, mistake.help("write it as in `(b 2, wait 14) x5`"));
                    continue;
                }
                Some(letter) if letter.is_alphabetic() => {
                    let mut step = Inputs::default();
                    step.push(self.buttons(), self.count());
                    (step, 1)
                }
                Some(letter) => {
                    self.at += letter.len_utf8();
                    self.take_while(char::is_alphanumeric);
                    let found = excerpt(&self.text[start..self.at]);
                    let mistake = BadValue::new(format!("expected buttons, found `{found}`"));
                    self.report(start, mistake.help("write the buttons first, as in `right+a 12`"));
                    continue;
                }
            };
            self.repeat(&mut inputs, &step, times, start);
        }
    }

    fn repeat(&mut self, inputs: &mut Inputs, step: &Inputs, times: u32, start: usize) {
        let frames = u64::from(step.frames()) * u64::from(times) + u64::from(inputs.frames());
        let budget = self.budget.checked_sub(step.runs.len().saturating_mul(times as usize));
        let Some(budget) = budget.filter(|_| frames <= u64::from(u32::MAX)) else {
            let limits = format!("the limits are {RUN_LIMIT} steps and {} frames", u32::MAX);
            return self.report(start, BadValue::new("these are too many buttons").help(limits));
        };
        self.budget = budget;
        if !step.runs.is_empty() {
            let runs = (0..times).flat_map(|_| step.runs());
            runs.for_each(|(held, frames)| inputs.push(held, frames));
        }
    }

    fn group(&mut self, depth: usize) -> Inputs {
        let start = self.at;
        self.at += 1;
        if depth == NESTING_LIMIT {
            self.report(start, BadValue::new(format!("brackets nest deeper than {NESTING_LIMIT}")));
            (self.at, self.has_given_up) = (self.text.len(), true);
            return Inputs::default();
        }
        let inputs = self.list(depth + 1);
        if !self.take(")") && !self.has_given_up {
            self.report_at(start..start + 1, BadValue::new("this bracket is never closed"));
        }
        inputs
    }

    fn buttons(&mut self) -> Buttons {
        let mut held = Buttons::NONE;
        loop {
            let start = self.at;
            let word = self.take_while(char::is_alphabetic);
            let names = Buttons::NAMED.into_iter().chain(NOTHING.map(|name| (name, Buttons::NONE)));
            match names.clone().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
                Some((_, button)) => held |= button,
                None if word.is_empty() => {
                    self.report(start - 1, BadValue::new("a button has to follow `+`"));
                }
                None => self
                    .report(start, BadValue::unknown("button", word, names.map(|(name, _)| name))),
            }
            let end = self.at;
            self.skip_blanks();
            // `right a 12` could mean one step or two, so it is an error.
            let rest = &self.text[self.at..];
            if rest.starts_with(|letter: char| letter.is_alphabetic() && !"xX".contains(letter)) {
                let mistake = BadValue::new("buttons are joined by `+`, and steps by `,`");
                self.report_at(start..end, mistake);
            } else if !self.take("+") {
                return held;
            }
            self.skip_blanks();
        }
    }

    /// The frames of a step or the rounds of a group: `12` or `x12`, and 1 if there is neither.
    fn count(&mut self) -> u32 {
        self.skip_blanks();
        let start = self.at;
        let marked = ["x", "X", "*", "×"].into_iter().any(|mark| self.take(mark));
        self.skip_blanks();
        if !marked && !self.text[self.at..].starts_with(|letter: char| letter.is_ascii_digit()) {
            return 1;
        }
        let digits = self.take_while(|letter| letter.is_alphanumeric() || letter == '.');
        parse_number(digits).unwrap_or_else(|| {
            let found = excerpt(&self.text[start..self.at]);
            self.report(start, BadValue::new(format!("`{found}` is no whole number of frames")));
            1
        })
    }

    fn skip_blanks(&mut self) {
        self.take_while(|letter| letter.is_whitespace() && !is_line_end(letter));
    }

    fn take(&mut self, mark: &str) -> bool {
        let found = self.text[self.at..].starts_with(mark);
        self.at += if found { mark.len() } else { 0 };
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let taken = &rest[..rest.find(|letter| !wanted(letter)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn report(&mut self, start: usize, mistake: BadValue) {
        self.report_at(self.text.floor_char_boundary(start)..self.at, mistake);
    }

    fn report_at(&mut self, place: Range<usize>, mistake: BadValue) {
        const ENOUGH: usize = 100;
        if self.mistakes.len() < ENOUGH {
            self.mistakes.push((place, mistake));
        } else {
            self.at = self.text.len();
        }
    }
}
