//! A sprite's numbers, as `.stats` and `.sprite` give them.

use super::Encoder;
use crate::Span;
use crate::codes::{BAD_VALUE, DUPLICATE_OPERAND, NO_ROOM, RESISTANCE_LOST};
use crate::diagnostic::quote;
use crate::syntax::{Argument, QUOTES};
use crate::text::is_blank;
use crate::world::addresses_of;
use faxsprite_engine::data::tables::*;
use faxsprite_engine::data::{Category, Loot, MOST_KINDS, Note, Resistance, annex::CONTINUED};
use faxsprite_engine::gear::SPELL_NAMES;
use faxsprite_engine::ram::layout::NONE;

/// Stats that depend on other lines, and so are resolved after all lines are read.
#[derive(Default)]
pub struct Pending {
    /// The sprite, the spell, the resistance and its span.
    resistances: Vec<(u8, u8, Resistance, Span)>,
    drops: Vec<(u8, Loot, Span)>,
}

/// The address of a kind's entry, even where that lies past the table's end.
fn address_of(table: Table, id: u8) -> u16 {
    table.entry_of(id).unwrap_or(table.at(id.into()))
}

impl Encoder<'_> {
    pub(super) fn stat(&mut self, id: u8, &Argument { name, value: span }: &Argument) {
        self.module.world.with_stats.insert(id);
        let table = match name {
            "health" => FULL_HEALTHS,
            "damage" => DAMAGES,
            "experience" => EXPERIENCE_REWARDS,
            "category" => CATEGORIES,
            "size" => SIZES,
            "drop" => DROPS,
            spell => return self.resistance(id, spell, span),
        };
        let Some(address) = table.entry_of(id) else {
            return self.report.add(
                BAD_VALUE
                    .at(span, format!("{} cannot have `{name}`", self.options.describe(id)))
                    .note("the game's table ends before it, so this would change sprite 0 in the next table")
                    .help("remove it"),
            );
        };
        let is_amount = [FULL_HEALTHS, DAMAGES, EXPERIENCE_REWARDS].contains(&table);
        if let Some(percent) =
            self.sources[span].strip_suffix('%').filter(|it| is_amount && !it.is_empty())
        {
            return self
                .scale(id, table, span.part(0..percent.len()))
                .map_or((), |value| self.set(address, value.into(), span));
        }
        let mut number =
            |high: u16, what: &str| Some(self.within(span, 0, high.into(), what)?.0 as u8);
        let value = match name {
            "size" => number(SIZE_WIDTHS.len - 1, "a size class"),
            "category" => {
                self.choice(span, "category", &Category::ALL, Category::name).map(|it| it as u8)
            }
            "drop" => self.drop(id, span),
            _ => number(255, &format!("a sprite's {name}")),
        };
        if let Some(value) = value {
            self.set(address, value.into(), span);
        }
    }

    /// Applies a percentage to the kind's stat, or its model's, as it was before any build scaled
    /// it. The result is rounded, and at most 255.
    fn scale(&mut self, id: u8, table: Table, percent: Span) -> Option<u8> {
        if self.sources[percent].starts_with(['+', '-']) {
            let problem = BAD_VALUE.at(percent, "a percentage is the new amount, not the change");
            self.report.add(problem.help("write `150%` for half as much again, or `50%` for half"));
            return None;
        }
        let (percent, _) = self.within(percent, 0, 25_500, "a percentage")?;
        let place = CONTINUED.iter().position(|&it| it == table)? as u8;
        let now = |id| self.options.base.map_or(0, |base| base.get(table, id));
        let notes = self.options.game.map_or(&[][..], |game| &game.notes);
        let unscaled = |id| {
            notes.iter().find_map(|note| match *note {
                Note::Scaled { id: of, table, from, to } => {
                    ((of, table, to) == (id, place, now(id))).then_some(from)
                }
                _ => None,
            })
        };
        let copy = self.module.world.kinds.iter().find(|kind| kind.id == id);
        let model = copy.map_or(id, |kind| kind.like);
        let own = unscaled(id).filter(|_| copy.is_none_or(|kind| !kind.is_new));
        let from = own.or(unscaled(model)).unwrap_or(now(model));
        let to = ((i64::from(from) * percent + 50) / 100).min(255) as u8;
        self.module.world.scalings.push(Note::Scaled { id, table: place, from, to });
        Some(to)
    }

    fn choice<T: Copy>(
        &mut self,
        span: Span,
        what: &str,
        all: &[T],
        name: fn(T) -> &'static str,
    ) -> Option<T> {
        let word = &self.sources[span];
        let found = all.iter().copied().find(|&each| name(each).eq_ignore_ascii_case(word));
        if found.is_none() {
            let names = Vec::from_iter(all.iter().copied().map(name));
            let problem = BAD_VALUE.at(span, format!("{} is no {what}", quote(word)));
            self.report.add(
                problem.help(format!("give one of `{}`", names.join("`, `"))).suggest(word, names),
            );
        }
        found
    }

    fn resistance(&mut self, id: u8, spell: &str, span: Span) {
        let spell = SPELL_NAMES.iter().position(|&name| name == spell).unwrap_or_default() as u8;
        let Some(level) = self.choice(span, "resistance", &Resistance::ALL, Resistance::name)
        else {
            return;
        };
        match self.pending.resistances.iter().find(|given| (given.0, given.1) == (id, spell)) {
            Some(&(.., first)) => self.report_twice(span, first),
            None => self.pending.resistances.push((id, spell, level, span)),
        }
    }

    /// Parses `drop=`. A coin or bread gives `None`: its entry is picked once all lines are read.
    fn drop(&mut self, id: u8, span: Span) -> Option<u8> {
        let text = &self.sources[span];
        let inner = text.trim_start_matches(QUOTES);
        let (word, worth) =
            inner.trim_end_matches(QUOTES).split_once(is_blank).unwrap_or((inner, ""));
        let kind = match word.to_ascii_lowercase().as_str() {
            "none" => return Some(NONE),
            "coin" if !self.constants.contains_key(text) => Loot::Coin,
            "bread" if !self.constants.contains_key(text) => Loot::Bread,
            _ => {
                return Some(
                    self.within(span, 0, i64::from(DROP_VALUES.len) - 1, "a drop")?.0 as u8,
                );
            }
        };
        if worth.is_empty() {
            let problem = BAD_VALUE.at(span, format!("this does not say what the {word} is worth"));
            self.report.add(problem.help("write `drop=coin 120` or `drop=bread 20`, say"));
            return None;
        }
        let end = text.trim_end_matches(QUOTES).len();
        let (worth, _) =
            self.within(span.part(end - worth.len()..end), 0, 255, "a drop's worth")?;
        self.pending.drops.push((id, kind(worth as u8), span));
        None
    }

    pub(super) fn settle_stats(&mut self) {
        let Pending { resistances, drops } = std::mem::take(&mut self.pending);
        self.settle_resistances(&resistances);
        for (id, loot, span) in drops {
            let Some(entry) = self.entry_for(id, loot, span) else { continue };
            self.module.stats.insert(DROP_VALUES.address + u16::from(entry), (loot.worth(), span));
            self.set(address_of(DROPS, id), entry.into(), span);
        }
    }

    fn settle_resistances(&mut self, given: &[(u8, u8, Resistance, Span)]) {
        let is_one = self.options.base.is_some_and(Resistance::is_one_immunity);
        for &(id, spell, level, span) in given {
            let byte = level.put(self.entry(RESISTANCES, id), spell, is_one);
            self.module.stats.insert(address_of(RESISTANCES, id), (byte, span));
        }
        for &(id, spell, level, span) in given {
            if Resistance::in_byte(self.entry(RESISTANCES, id), spell, is_one) != level {
                let (who, spell) = (self.options.describe(id), SPELL_NAMES[usize::from(spell)]);
                let message = format!("in this game, {who} takes the full damage of {spell}");
                self.report.add(RESISTANCE_LOST.at(span, message).note(match is_one {
                    true => {
                        "this seed gives a kind one immunity, the last that is set, and no half"
                    }
                    false => "only a seed with spell immunities lets a kind resist Deluge",
                }));
            }
        }
    }

    /// Finds a `DROP_VALUES` entry with this worth, or else one that no other sprite uses.
    fn entry_for(&mut self, id: u8, loot: Loot, span: Span) -> Option<u8> {
        let worth = |entry| self.byte(DROP_VALUES.address + u16::from(entry));
        let own = Some(self.entry(DROPS, id)).filter(|own| loot.entries().contains(own));
        let is_spare = |&entry: &u8| {
            let mut all = (0..MOST_KINDS).filter(|&id| self.has_kind(id));
            all.all(|other| other == id || self.entry(DROPS, other) != entry)
        };
        let found =
            own.into_iter().chain(loot.entries()).find(|&entry| worth(entry) == loot.worth());
        let found = found
            .or_else(|| loot.entries().filter(is_spare).min_by_key(|&entry| worth(entry) != 0));
        if found.is_none() {
            let nearest = loot.entries().map(worth).min_by_key(|it| it.abs_diff(loot.worth()));
            let problem = NO_ROOM.at(span, format!("the table of drops has no room for `{loot}`"));
            self.report.add(problem.help(format!("the nearest that it holds is {}", nearest?)));
        }
        found
    }

    /// A sprite's entry of a table, with what the file has said so far.
    fn entry(&self, table: Table, id: u8) -> u8 {
        let address = address_of(table, id);
        let is_set = self.module.stats.contains_key(&address);
        match self.module.world.kinds.iter().find(|kind| kind.id == id && !is_set) {
            Some(kind) if kind.is_new => {
                self.options.base.map_or(0, |base| base.get(table, kind.like))
            }
            kind => {
                let mut copied =
                    addresses_of(id).zip(kind.and_then(|it| it.copied).into_iter().flatten());
                copied
                    .find(|it| it.0 == Some(address))
                    .map_or_else(|| self.byte(address), |it| it.1)
            }
        }
    }

    fn byte(&self, address: u16) -> u8 {
        let set = self.module.stats.get(&address).map(|&(value, _)| value);
        set.or(self.options.base.map(|base| base.at(address))).unwrap_or(0)
    }

    pub(super) fn set(&mut self, address: u16, value: i64, span: Span) {
        let &mut (_, first) = self.module.stats.entry(address).or_insert((value as u8, span));
        if first != span {
            self.report_twice(span, first);
        }
    }

    pub(super) fn report_twice(&mut self, span: Span, first: Span) {
        let problem = DUPLICATE_OPERAND.at(span, "this is given twice for one sprite");
        self.report.add(problem.help("remove one").related(first, "only the first counts"));
    }
}
