//! The scripts that people and triggers run, without their text.

use super::Belongings;
use crate::gear::FULL_BAR;
use crate::gear::Thing;
use alloc::vec::Vec;

/// More than any dialogue runs that comes to an end.
const MOST_STEPS: usize = 1000;

/// It starts at its first action, and ends after its last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dialogue {
    pub actions: Vec<Action>,
}

/// A `usize` is the index of the action to go on with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Shows the message of this number.
    Say(u8),
    /// Shows a question. No ends the dialogue.
    Ask(u8),
    If(Condition, usize),
    Jump(usize),
    Give(Thing),
    Take(Thing),
    /// Takes gold, or ends the dialogue if he has too little.
    Pay(u16),
    Gold(u16),
    Health(u8),
    Magic(u8),
    /// Sets these bits of `QUESTS`.
    Quest(u8),
    /// He will come back to life here, unless he has been to a temple with a higher number.
    Temple(u8),
    /// Lets him buy one of these. If he does not, the dialogue ends.
    Sell(Vec<Ware>),
    /// Lets him sell one of these, for half its price. If he does not, the dialogue ends.
    Buy(Vec<Ware>),
    Mantra,
    /// The game's closing scene.
    Ending,
    End,
    /// A hack's own opcode, or a byte outside the ROM. Nothing is known of what follows.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Has(Thing),
    /// Any of these bits of `QUESTS` is set.
    Quest(u8),
    /// He has this title, or a higher one.
    Title(u8),
    HasGold,
    /// He has earned a new title, which he gets here.
    Promoted,
    /// He answers yes to the question of this number.
    Agrees(u8),
    /// He has come to buy, and not to sell.
    Buys,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ware {
    pub item: Thing,
    pub price: u16,
}

/// What the hero chooses. He says yes to every question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    Yes,
    Buy(Thing),
    Sell(Thing),
}

impl Dialogue {
    /// All that it can sell to him.
    pub fn wares(&self) -> impl Iterator<Item = Ware> + '_ {
        self.actions
            .iter()
            .flat_map(|action| match action {
                Action::Sell(wares) => wares.as_slice(),
                _ => &[],
            })
            .copied()
    }

    /// Plays it, and gives the number of its messages.
    ///
    /// Original: bank 12, `$826E`.
    pub fn play(&self, answer: Answer, hero: &mut Belongings) -> u32 {
        let (mut next, mut messages) = (0, 0);
        for _ in 0..MOST_STEPS {
            let Some(action) = self.actions.get(next) else { break };
            next += 1;
            match *action {
                Action::Say(_) | Action::Ask(_) | Action::Mantra => messages += 1,
                Action::If(condition, then) if condition.holds(answer, hero) => next = then,
                Action::If(..) => {}
                Action::Jump(to) => next = to,
                Action::Give(item) => hero.give(item),
                Action::Take(item) => hero.take(item),
                Action::Pay(price) if pay(hero, price) => {}
                Action::Gold(gold) => hero.gold += u32::from(gold),
                Action::Health(more) => {
                    hero.health = hero.health.saturating_add(more).min(FULL_BAR)
                }
                Action::Magic(more) => hero.magic = hero.magic.saturating_add(more).min(FULL_BAR),
                Action::Quest(bits) => hero.quests |= bits,
                Action::Temple(number) => hero.temple = hero.temple.max(number),
                Action::Sell(ref wares) | Action::Buy(ref wares) => {
                    messages += 1;
                    if !trade(wares, matches!(action, Action::Sell(_)), answer, hero) {
                        break;
                    }
                }
                Action::Pay(_) | Action::Ending | Action::End | Action::Unknown => break,
            }
        }
        messages
    }

    /// The actions that it can come to, where `may_hold` says which conditions can be met. Any
    /// condition can also fail.
    pub fn possible(&self, may_hold: impl Fn(Condition) -> bool) -> Vec<&Action> {
        let (mut seen, mut next) = (alloc::vec![false; self.actions.len()], alloc::vec![0]);
        let mut actions = Vec::new();
        while let Some(index) = next.pop() {
            if seen.get_mut(index).is_none_or(|seen| core::mem::replace(seen, true)) {
                continue;
            }
            actions.push(&self.actions[index]);
            match self.actions[index] {
                Action::If(condition, then) if may_hold(condition) => {
                    next.extend([then, index + 1])
                }
                Action::Jump(to) => next.push(to),
                Action::Ending | Action::End | Action::Unknown => {}
                _ => next.push(index + 1),
            }
        }
        actions
    }
}

impl Condition {
    fn holds(self, answer: Answer, hero: &mut Belongings) -> bool {
        match self {
            Condition::Has(item) => hero.has(item),
            Condition::Quest(bits) => hero.quests & bits != 0,
            Condition::Title(title) => hero.title >= title,
            Condition::HasGold => hero.gold > 0,
            Condition::Promoted => {
                core::mem::replace(&mut hero.title, hero.title_earned) != hero.title_earned
            }
            Condition::Agrees(_) => true,
            Condition::Buys => !matches!(answer, Answer::Sell(_)),
        }
    }
}

fn pay(hero: &mut Belongings, price: u16) -> bool {
    hero.gold.checked_sub(price.into()).map(|left| hero.gold = left).is_some()
}

/// Says whether anything changed hands.
///
/// Original: bank 12, `$83D8` and `$8660`.
fn trade(wares: &[Ware], hero_buys: bool, answer: Answer, hero: &mut Belongings) -> bool {
    let price = |item| wares.iter().find(|ware| ware.item == item).map(|ware| ware.price);
    match answer {
        Answer::Buy(item) if hero_buys => {
            let fits = item.special_bit().is_some() || hero.room(item.kind()) > 0;
            let is_wanted = fits && (item.is_used_up() || !hero.has(item));
            let is_bought = is_wanted && price(item).is_some_and(|price| pay(hero, price));
            if is_bought {
                hero.give(item);
            }
            is_bought
        }
        Answer::Sell(item) if !hero_buys && item.is_used_up() => {
            let before = hero.count(item);
            let Some(price) = price(item) else { return false };
            hero.take(item);
            let is_sold = hero.count(item) < before;
            hero.gold += if is_sold { u32::from(price / 2) } else { 0 };
            is_sold
        }
        _ => false,
    }
}
