//! Takes typed values out of parsed TOML, and notes each mistake instead of stopping at it.

use super::problem::{Code, PROBLEM_LIMIT, Problem};
use faxsprite_play::names::{BadValue, choose, number_up_to};
use std::fmt::Display;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) type Value<'a> = Spanned<DeValue<'a>>;

/// A key of a table, in our spelling, with its value.
pub(super) struct Entry<'v, 'a> {
    pub key: &'static str,
    pub key_span: Range<usize>,
    pub value: &'v Value<'a>,
}

pub(super) struct Reader<'t> {
    pub text: &'t str,
    pub problems: Vec<Problem>,
}

impl Reader<'_> {
    pub fn report(&mut self, code: Code, span: Range<usize>, mistake: BadValue) {
        self.problems.push(Problem { code, span: Some(span), mistake });
    }

    /// Whether no further problem would be shown, so that looking for them is a waste of time.
    pub fn has_enough(&self) -> bool {
        self.problems.len() >= PROBLEM_LIMIT
    }

    /// As [`items`], for a list whose every item is costly.
    pub fn few_items<'v, 'a>(&mut self, value: &'v Value<'a>) -> &'v [Value<'a>] {
        const LIMIT: usize = 256;
        let Some(surplus) = items(value).get(LIMIT) else { return items(value) };
        self.report(
            Code::BadValue,
            surplus.span(),
            BadValue::new(format!("this list may have {LIMIT} items")),
        );
        &[]
    }

    /// Notes a bad value at the place where it was written.
    pub fn accept<T>(&mut self, value: &Value, result: Result<T, BadValue>) -> Option<T> {
        result.map_err(|mistake| self.report(Code::BadValue, value.span(), mistake)).ok()
    }

    fn wrong_type<T>(&mut self, value: &Value, wanted: &str) -> Option<T> {
        let found = match value.get_ref() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) => "a number",
            DeValue::Float(_) => "a fraction",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        self.report(
            Code::WrongType,
            value.span(),
            BadValue::new(format!("expected {wanted}, found {found}")),
        );
        None
    }

    pub fn table<'v, 'a>(&mut self, value: &'v Value<'a>) -> Option<&'v DeTable<'a>> {
        value.get_ref().as_table().or_else(|| self.wrong_type(value, "a table"))
    }

    /// The entries of a table that have one of `keys`, in the order of the file. `misplaced` may
    /// know where another key belongs.
    pub fn entries<'v, 'a>(
        &mut self,
        table: &'v DeTable<'a>,
        keys: &[&'static str],
        misplaced: impl Fn(&str) -> Option<String>,
    ) -> Vec<Entry<'v, 'a>> {
        let mut entries: Vec<Entry> = Vec::new();
        for (typed, value) in in_file_order(table) {
            if self.has_enough() {
                break;
            }
            let key_span = typed.span();
            match choose("key", typed.get_ref(), keys).map(|index| keys[index]) {
                Ok(key) if entries.iter().any(|entry| entry.key == key) => {
                    self.report(
                        Code::Conflict,
                        key_span,
                        BadValue::new(format!("`{key}` is given twice")),
                    );
                }
                Ok(key) => entries.push(Entry { key, key_span, value }),
                Err(unknown) => {
                    let help = misplaced(typed.get_ref()).or(unknown.help);
                    self.report(
                        Code::UnknownKey,
                        key_span,
                        BadValue { message: unknown.message + " here", help, hint: None },
                    );
                }
            }
        }
        entries
    }

    /// Text or a whole number, as text.
    pub fn word(&mut self, value: &Value) -> Option<String> {
        match value.get_ref() {
            _ if self.has_enough() => None,
            DeValue::String(text) => Some(text.to_string()),
            DeValue::Integer(number) => {
                let parsed = i64::from_str_radix(number.as_str(), number.radix());
                Some(parsed.map_or_else(|_| number.to_string(), |number| number.to_string()))
            }
            _ => self.wrong_type(value, "a name or a whole number"),
        }
    }

    pub fn text(&mut self, value: &Value) -> Option<String> {
        value
            .get_ref()
            .as_str()
            .map(String::from)
            .or_else(|| self.wrong_type(value, "text in quotes"))
    }

    pub fn flag(&mut self, value: &Value) -> bool {
        value
            .get_ref()
            .as_bool()
            .or_else(|| self.wrong_type(value, "true or false"))
            .unwrap_or(false)
    }

    pub fn number<T>(&mut self, what: &str, value: &Value, most: T) -> Option<T>
    where
        T: TryFrom<u32> + PartialOrd + Display + Copy,
    {
        if !matches!(value.get_ref(), DeValue::String(_) | DeValue::Integer(_)) {
            return self.wrong_type(value, "a whole number");
        }
        self.parsed(value, |text| number_up_to(what, text, most))
    }

    pub fn parsed<T>(
        &mut self,
        value: &Value,
        parse: impl FnOnce(&str) -> Result<T, BadValue>,
    ) -> Option<T> {
        let word = self.word(value)?;
        self.accept(value, parse(&word))
    }

    /// Where a part of a string lies in the file. With escapes in it, that is the whole string.
    pub fn within(&self, value: &Value, part: Range<usize>) -> Range<usize> {
        let whole = value.span();
        let written = self.text.get(whole.clone()).unwrap_or_default();
        let start = value.get_ref().as_str().and_then(|text| written.find(text));
        start.map_or(whole.clone(), |start| {
            whole.start + start + part.start..whole.start + start + part.end
        })
    }
}

/// The items of a list. A lone value counts as a list of one.
pub(super) fn items<'v, 'a>(value: &'v Value<'a>) -> &'v [Value<'a>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |array| array)
}

pub(super) fn in_file_order<'v, 'a>(
    table: &'v DeTable<'a>,
) -> Vec<(&'v Spanned<std::borrow::Cow<'a, str>>, &'v Value<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}
