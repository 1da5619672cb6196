//! Finds a list of errands that wins, and then shortens it.

use super::fights;
use super::paths::{SPENT_KINDS, Stock};
use super::schedule::{Errand, Scheduler, Sketch, State, Step, total};
use super::survey::Offer;
use fastrand::Rng;
use faxsprite_engine::gear::Thing;
use faxsprite_engine::story::{Action, Answer, Condition, Kind};
use std::collections::BTreeSet;

/// Far more than a game that is played to the full has.
const MOST_ERRANDS: usize = 160;
/// After so many errands he picks another aim.
const PERSISTENCE: usize = 8;
/// An errand that replaces another comes before so many more.
const LATEST_STAND_IN: usize = 6;
const FRESH_STARTS: u32 = 16;
/// At first a change is kept that loses up to so many frames.
const FIRST_TOLERANCE: u32 = 3000;

pub struct Planner<'a> {
    pub scheduler: Scheduler<'a>,
    /// All that can be of use.
    errands: Vec<Errand>,
    wanted: Wanted,
    dice: Rng,
}

#[derive(Clone)]
pub struct Plan {
    pub errands: Vec<Errand>,
    pub steps: Vec<Step>,
}

/// What some way asks for, or somebody who has such a thing.
#[derive(Clone, Default, PartialEq)]
struct Wanted {
    items: BTreeSet<Thing>,
    quests: u8,
    titles: BTreeSet<u8>,
}

/// How soon a first plan runs an errand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// It gains something that he has not had.
    Progress,
    /// It gets him a key or a tool for the way to such a thing.
    Supply,
    Resort,
}

impl<'a> Planner<'a> {
    pub fn new(scheduler: Scheduler<'a>) -> Planner<'a> {
        let wanted = Wanted::by(&scheduler);
        let is_wanted = |item: Thing| {
            wanted.items.contains(&item) || matches!(item.kind(), Kind::Weapon | Kind::Spell)
        };
        let survey = scheduler.world.survey;
        let mut errands = vec![Errand::Die];
        for (number, source) in
            survey.sources.iter().enumerate().filter(|it| !scheduler.world.sites[it.0].is_empty())
        {
            let dialogue = match &source.offer {
                Offer::Talk => survey.story.dialogues.get(usize::from(source.sprite.value)),
                Offer::Find(gift)
                    if gift.quests & wanted.quests == 0
                        && !gift.items.iter().any(|&it| is_wanted(it)) =>
                {
                    None
                }
                Offer::Find(_) | Offer::Deed(_) | Offer::Ending => {
                    errands.push(Errand::Take(number));
                    None
                }
            };
            for action in dialogue.iter().flat_map(|it| &it.actions) {
                let talk = Errand::Talk(number, Answer::Yes);
                let new = match action {
                    &Action::Give(item) if is_wanted(item) => vec![talk],
                    Action::Quest(_) | Action::Gold(_) => vec![talk],
                    Action::If(Condition::Promoted, _) => [0]
                        .iter()
                        .chain(&wanted.titles)
                        .map(|&title| Errand::Promote(number, title))
                        .collect(),
                    Action::Sell(wares) => {
                        let errand = |item| match scheduler.paths.spent.contains(&item) {
                            true => Errand::Stock(number),
                            false => Errand::Talk(number, Answer::Buy(item)),
                        };
                        wares
                            .iter()
                            .map(|ware| ware.item)
                            .filter(|&it| is_wanted(it))
                            .map(errand)
                            .collect()
                    }
                    _ => Vec::new(),
                };
                for errand in new {
                    if !errands.contains(&errand) {
                        errands.push(errand);
                    }
                }
            }
        }
        Planner { scheduler, errands, wanted, dice: Rng::with_seed(0) }
    }

    pub fn schedule(&mut self, start: State, errands: Vec<Errand>) -> Option<Plan> {
        Some(Plan { steps: self.scheduler.steps(start, &errands)?, errands })
    }

    /// A plan that wins, or else the one that came to the most.
    pub fn first_plan(&mut self, start: State) -> Result<Plan, Plan> {
        let mut furthest = (0, Plan { errands: Vec::new(), steps: Vec::new() });
        for attempt in 0..FRESH_STARTS {
            match self.collect(start, attempt * attempt * 100) {
                Ok(plan) => return Ok(self.prune(start, plan)),
                Err(tried) if tried.0 > furthest.0 => furthest = tried,
                Err(_) => {}
            }
        }
        Err(furthest.1)
    }

    /// Runs the nearest errand that gains anything, until he can win. Up to `whim` frames are added
    /// to each distance. Failing, it gives the plan up to its last gain, and their number.
    fn collect(&mut self, start: State, whim: u32) -> Result<Plan, (usize, Plan)> {
        let (mut sketch, mut errands) = (Sketch::new(start), Vec::new());
        let mut furthest = (0, Plan { errands: Vec::new(), steps: Vec::new() });
        let mut aim = None;
        while errands.len() < MOST_ERRANDS {
            if aim.is_none() || errands.len().is_multiple_of(PERSISTENCE) {
                aim = self.pick_aim(&sketch, &errands);
            }
            let wish =
                aim.and_then(|aim| self.scheduler.stock_for(&sketch, aim)).unwrap_or_default();
            let mut choices = Vec::new();
            for errand in self.errands.clone() {
                let is_end = self.is_end(errand);
                let urgency = self.urgency(&sketch, &errands, errand, wish);
                if urgency.is_none() && !is_end {
                    continue;
                }
                let mut next = sketch.clone();
                let Some(frames) = self.scheduler.extend(&mut next, errand) else { continue };
                let whim = if urgency == Some(Urgency::Resort) { whim + 20_000 } else { whim };
                choices.push(((urgency, frames + self.dice.u32(..=whim)), errand, next));
            }
            choices.sort_by_key(|choice| choice.0);
            let chosen = choices.into_iter().find_map(|((urgency, _), errand, next)| {
                Some((self.scheduler.finish(start, &next)?, urgency, errand, next))
            });
            let Some((steps, urgency, errand, next)) = chosen else { break };
            sketch = next;
            errands.push(errand);
            let plan = Plan { errands: errands.clone(), steps };
            match urgency {
                None => return Ok(plan),
                Some(Urgency::Progress) => (furthest, aim) = ((furthest.0 + 1, plan), None),
                Some(Urgency::Supply | Urgency::Resort) => {}
            }
        }
        Err(furthest)
    }

    /// Any errand that would win or gain something, if he had enough keys and tools.
    fn pick_aim(&mut self, sketch: &Sketch, done: &[Errand]) -> Option<Errand> {
        let mut aims = self.errands.clone();
        aims.retain(|&it| {
            self.is_end(it)
                || self.urgency(sketch, done, it, Stock::default()) == Some(Urgency::Progress)
        });
        self.dice.shuffle(&mut aims);
        aims.into_iter().find(|&aim| self.scheduler.stock_for(sketch, aim).is_some())
    }

    fn is_end(&self, errand: Errand) -> bool {
        matches!(errand, Errand::Take(it) if self.scheduler.source(it).offer == Offer::Ending)
    }

    /// `wish` is what his aim takes.
    fn urgency(
        &self,
        sketch: &Sketch,
        done: &[Errand],
        errand: Errand,
        wish: Stock,
    ) -> Option<Urgency> {
        let scheduler = &self.scheduler;
        if errand == Errand::Die {
            return (done.last() != Some(&errand)).then_some(Urgency::Resort);
        }
        let mut next = sketch.clone();
        scheduler.sketch_errand(&mut next, errand)?;
        let [before, after] = [sketch, &next].map(|it| it.state.hero);
        let [blow, new_blow] =
            [before, after].map(|hero| fights::blow(scheduler.world.data, &hero));
        let [stock, new_stock] = [sketch, &next].map(|it| scheduler.stock(it));
        let is_new = !done.contains(&errand);
        let gives_gold = errand.source().is_some_and(|source| {
            let dialogues = &scheduler.world.survey.story.dialogues;
            let dialogue = dialogues.get(usize::from(scheduler.source(source).sprite.value));
            dialogue
                .is_some_and(|it| it.actions.iter().any(|action| matches!(action, Action::Gold(_))))
        });
        let gains_item = |&item: &Thing| {
            !scheduler.paths.spent.contains(&item) && after.has(item) && !before.has(item)
        };
        let gains = self.wanted.items.iter().any(gains_item)
            || after.quests & !before.quests & self.wanted.quests != 0
            || self.wanted.titles.iter().any(|&title| before.title < title && title <= after.title)
            || blow == 0 && new_blow > 0
            || gives_gold;
        let restocks =
            |up_to: u8| stock.iter().zip(new_stock).any(|(&old, new)| old <= up_to && new > old);
        // What he buys before his first weapon may leave too little for it.
        if is_new && (gains || restocks(0) && blow > 0) {
            Some(Urgency::Progress)
        } else if (0..SPENT_KINDS).any(|it| stock[it] < wish[it] && stock[it] < new_stock[it]) {
            Some(Urgency::Supply)
        } else {
            (gains && !gives_gold || restocks(0) || new_blow > blow || after.temple > before.temple)
                .then_some(Urgency::Resort)
        }
    }

    /// What some way asks for, and a plan has never had.
    pub fn lacked_by(&self, plan: &Plan) -> Vec<Thing> {
        let has =
            |item| plan.steps.iter().any(|step| step.before.has(item) || step.after.has(item));
        let world = self.scheduler.world;
        let needs = world.ways.iter().filter_map(|way| world.needs_of(way.toll)?);
        let lasting = needs.flat_map(|it| it.all_items()).filter(|it| !it.is_used_up());
        BTreeSet::from_iter(lasting.filter(|&item| !has(item))).into_iter().collect()
    }

    /// Leaves out each errand that it is quicker without.
    fn prune(&mut self, start: State, mut plan: Plan) -> Plan {
        loop {
            let length = plan.errands.len();
            for index in (0..length - 1).rev() {
                let mut errands = plan.errands.clone();
                errands.remove(index);
                let shorter = self
                    .schedule(start, errands)
                    .filter(|it| total(&it.steps) <= total(&plan.steps));
                plan = shorter.unwrap_or(plan);
            }
            if plan.errands.len() == length {
                return plan;
            }
        }
    }

    /// Tries each other errand in place of the first, there or later on. Chance would seldom find one.
    pub fn replace_first(&mut self, start: State, mut best: Plan) -> Plan {
        let rest = best.errands[1..].to_vec();
        for errand in self.errands.clone() {
            for at in 0..rest.len().min(LATEST_STAND_IN) {
                let plan = self.schedule(start, [&rest[..at], &[errand], &rest[at..]].concat());
                best = plan.filter(|it| total(&it.steps) < total(&best.steps)).unwrap_or(best);
            }
        }
        best
    }

    /// Tries so many random changes, and keeps ever fewer that lose time.
    pub fn improve(&mut self, start: State, mut best: Plan, changes: u32) -> Plan {
        let (mut errands, mut frames) = (best.errands.clone(), total(&best.steps));
        for left in (0..changes).rev() {
            let mut changed = errands.clone();
            let last = changed.pop();
            (0..self.dice.u32(1..=3)).for_each(|_| self.change(&mut changed));
            changed.extend(last);
            let Some(plan) = self.schedule(start, changed) else { continue };
            let tolerance = u64::from(FIRST_TOLERANCE) * u64::from(left) / u64::from(changes);
            if total(&plan.steps) <= frames + self.dice.u32(..=tolerance as u32) {
                (errands, frames) = (plan.errands.clone(), total(&plan.steps));
                if frames < total(&best.steps) {
                    best = plan;
                }
            }
        }
        self.prune(start, best)
    }

    fn change(&mut self, errands: &mut Vec<Errand>) {
        let (dice, length) = (&mut self.dice, errands.len());
        let new = self.errands[dice.usize(..self.errands.len())];
        let (at, to) = (dice.usize(..=length), dice.usize(..=length));
        let sources = &self.scheduler.world.survey.sources;
        let items = |errand: &Errand| Some(&sources[errand.source()?].gift()?.items);
        match dice.u32(..10) {
            0 | 1 if at < length => _ = errands.remove(at),
            2 if at < length => errands[at] = new,
            3 | 4 if at < length => {
                let moved = Vec::from_iter(errands.drain(at..length.min(at + dice.usize(1..=3))));
                let to = to.min(errands.len());
                errands.splice(to..to, moved);
            }
            5 if at + 1 < length => errands.swap(at, at + 1),
            // Chance would seldom find the same thing elsewhere, or another ware of the same shop.
            6 if at < length && items(&errands[at]).is_some() => {
                let like = Vec::from_iter(
                    self.errands.iter().filter(|it| items(it) == items(&errands[at])),
                );
                errands[at] = dice.choice(like).copied().unwrap_or(new);
            }
            6 | 7 if at < length => {
                let like = Vec::from_iter(
                    self.errands.iter().filter(|it| it.source() == errands[at].source()),
                );
                errands.insert(at, dice.choice(like).copied().unwrap_or(new));
            }
            // Death pays the gold of a title, and leads back to its temple.
            _ if matches!(new, Errand::Promote(..)) => {
                errands.insert(at.max(to).min(at + dice.usize(..4)), Errand::Die);
                errands.insert(at, new);
            }
            _ => errands.insert(at, new),
        }
    }
}

impl Wanted {
    fn by(scheduler: &Scheduler) -> Wanted {
        let (world, mut wanted) = (scheduler.world, Wanted::default());
        wanted.items.extend(&scheduler.paths.spent);
        for needs in world.ways.iter().filter_map(|way| world.needs_of(way.toll)?) {
            wanted.items.extend(needs.all_items());
            wanted.quests |= needs.quests;
        }
        loop {
            let known = wanted.clone();
            let gives = |action: &Action| match action {
                Action::Give(item) => known.items.contains(item) || item.kind() == Kind::Weapon,
                Action::Sell(wares) => wares.iter().any(|ware| known.items.contains(&ware.item)),
                Action::Quest(bits) => known.quests & bits != 0,
                _ => false,
            };
            let givers =
                world.survey.story.dialogues.iter().filter(|it| it.actions.iter().any(gives));
            for action in givers.flat_map(|it| &it.actions) {
                match *action {
                    Action::If(Condition::Has(item), _) => _ = wanted.items.insert(item),
                    Action::If(Condition::Quest(bits), _) => wanted.quests |= bits,
                    Action::If(Condition::Title(title), _) => _ = wanted.titles.insert(title),
                    _ => {}
                }
            }
            if wanted == known {
                return wanted;
            }
        }
    }
}
