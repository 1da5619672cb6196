//! Setting constants, and what they can be set to.

use super::part::ONE;
use super::{Allowed, Tunable, Unit, Value, all, real};
use crate::data::{GameData, Tables};
use alloc::vec::Vec;
use core::fmt;

/// Why a constant cannot be given a value.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub tunable: &'static Tunable,
    pub value: Value,
    /// The nearest allowed values below and above. Empty if the count of bytes was wrong.
    pub nearest: Vec<f64>,
    /// The constant whose value stands in the way, if the number is otherwise allowed.
    pub because_of: Option<&'static Tunable>,
}

/// Sets constants, and keeps all others at their values. Their order plays no part, except that
/// the last value of a constant counts. If any is refused, `tables` stay as they were.
pub fn apply(
    tables: &mut Tables,
    settings: &[(&'static Tunable, Value)],
) -> Result<(), Vec<Refusal>> {
    let wanted = |tunable| settings.iter().rfind(|(set, _)| *set == tunable).map(|(_, to)| to);
    let (mut tuned, mut refusals) = (tables.clone(), Vec::new());
    for (tunable, value) in all().filter_map(|tunable| Some((tunable, wanted(tunable)?))) {
        let unset = tunable.followers().filter(|&follower| wanted(follower).is_none());
        let kept = values_of(unset, &tuned);
        let outcome = match *value {
            Value::Number(number) => {
                match exact(number).filter(|&n| tunable.steps(tables).has(n)) {
                    Some(number) => tunable.write_keeping(&mut tuned, number, &kept),
                    None => Err(None),
                }
            }
            Value::Bytes(ref bytes) if bytes.len() == tunable.sites().count() => {
                let lost = tunable.lost_copies(&tuned);
                let own =
                    tunable.sites().zip(bytes).filter(|(site, _)| !lost.contains(&site.address));
                own.for_each(|(site, &to)| tuned.set_at(site.address, to));
                kept.iter().for_each(|&(follower, number)| _ = follower.write(&mut tuned, number));
                Ok(())
            }
            Value::Bytes(_) => Err(None),
        };
        if let Err(because_of) = outcome {
            let nearest = match *value {
                Value::Number(number) => tunable.allowed_keeping(&tuned, &kept).nearest(number),
                Value::Bytes(_) => Vec::new(),
            };
            refusals.push(Refusal { tunable, value: value.clone(), nearest, because_of });
        }
    }
    if !refusals.is_empty() {
        return Err(refusals);
    }
    *tables = tuned;
    Ok(())
}

/// Constants, each with its value in 1/256ths.
type Kept = [(&'static Tunable, i32)];

fn values_of(
    tunables: impl Iterator<Item = &'static Tunable>,
    tables: &Tables,
) -> Vec<(&'static Tunable, i32)> {
    tunables.filter_map(|tunable| Some((tunable, tunable.number(tables)?))).collect()
}

/// A number in 1/256ths, if it is a whole count of them.
fn exact(number: f64) -> Option<i32> {
    Some((number * f64::from(ONE)) as i32).filter(|&count| real(count) == number)
}

impl Tunable {
    /// [`apply`] for this constant alone.
    pub fn set(&'static self, tables: &mut Tables, value: Value) -> Result<(), Refusal> {
        apply(tables, &[(self, value)]).map_err(|mut refusals| refusals.swap_remove(0))
    }

    /// The numbers that it can take while all other constants keep their values.
    pub fn allowed(&'static self, tables: &Tables) -> Allowed {
        self.allowed_keeping(tables, &values_of(self.followers(), tables))
    }

    /// As [`allowed`](Self::allowed), less the sprites that a pack lacks.
    pub fn allowed_in(&'static self, data: &GameData) -> Allowed {
        let exists =
            |&id: &u8| data.sprite_names.get(usize::from(id)).is_some_and(|name| !name.is_empty());
        let ids = 0..data.tables.kind_count();
        if self.unit() != Unit::Sprite || ids.clone().all(|id| exists(&id)) {
            return self.allowed(&data.tables);
        }
        let now = self.read(&data.tables);
        let ids = ids.filter(|id| exists(id) || now == Value::Number((*id).into()));
        Allowed::Choices(ids.map(f64::from).collect())
    }

    fn allowed_keeping(&'static self, tables: &Tables, kept: &Kept) -> Allowed {
        let steps = self.steps(tables);
        let is_tied = !kept.is_empty() || self.sites().any(|site| site.leader.is_some());
        let mut scratch = is_tied.then(|| tables.clone());
        let mut fitting = steps.all().filter(|&number| {
            scratch.as_mut().is_none_or(|tables| self.write_keeping(tables, number, kept).is_ok())
        });
        match steps.step {
            Some(step @ (1 | ONE)) if !is_tied => {
                Allowed::Range { min: real(steps.min), max: real(steps.max), step: real(step) }
            }
            Some(ONE) if let Some(min) = fitting.next() => {
                let max = fitting.last().unwrap_or(min);
                Allowed::Range { min: real(min), max: real(max), step: 1.0 }
            }
            _ => Allowed::Choices(fitting.map(real).collect()),
        }
    }

    /// Writes `number`, then rewrites the values in `kept`. Fails with any conflicting constant.
    fn write_keeping(
        &'static self,
        tables: &mut Tables,
        number: i32,
        kept: &Kept,
    ) -> Result<(), Option<&'static Tunable>> {
        if !self.write(tables, number) {
            return Err(all().find(|leader| self.sites().any(|site| leader.leads(site))));
        }
        let stuck = kept.iter().find(|&&(follower, number)| !follower.write(tables, number));
        stuck.map_or(Ok(()), |&(follower, _)| Err(Some(follower)))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Refusal { tunable, value, nearest, because_of } = self;
        let (owner, name) = (tunable.owner, tunable.name);
        if let Value::Bytes(bytes) = value {
            let (has, given) = (tunable.sites().count(), bytes.len());
            let unit = if has == 1 { "byte" } else { "bytes" };
            return write!(f, "`{name}` of {owner} has {has} {unit}, not {given}");
        }
        write!(f, "`{name}` of {owner} cannot be {value}")?;
        if let Some(other) = because_of {
            write!(f, " with this `{}`", other.name)?;
        }
        match nearest[..] {
            [one] => write!(f, "; the nearest value is {one}"),
            [below, above] => write!(f, "; the nearest values are {below} and {above}"),
            _ => Ok(()),
        }
    }
}

impl core::error::Error for Refusal {}
