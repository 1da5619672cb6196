//! Turns a list of errands into steps, or finds that they cannot be run.
//!
//! A first walk has all the gold that it wants, and takes each key from the last shop that it has
//! passed which sells one. A second walk then buys those, and earns what they cost.

use super::fights::{self, Hunt};
use super::graph::UNREACHED;
use super::paths::{Means, Path, Paths, SPENT_KINDS, Stock, Target};
use super::survey::{Offer, Source};
use super::world::{PlaceId, Toll, WayId, World};
use faxsprite_engine::data::tables::DAMAGES;
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::gear::Thing;
use faxsprite_engine::story::{Answer, Belongings, Kind, LAST_TITLE, experience_for};
use faxsprite_play::ScreenId;
use std::collections::BTreeSet;

const RICHES: u32 = 1 << 22;
// In frames.
const MESSAGE: u32 = 200;
const PICK_UP: u32 = 200;
const BETWEEN_HITS: u32 = 70;
const REVIVAL: u32 = 600;
/// How many times he has to come back for a rare item.
const RARE_VISITS: u32 = 3;
/// One hunt also pays for the errands that follow within so many frames of each other.
const NEARBY: u32 = 1200;
const GOLD_A_FRAME: u32 = 10;

/// Something to go and do. The number is that of a source of the survey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Errand {
    Talk(usize, Answer),
    /// Buys what later ways use up.
    Stock(usize),
    /// Earns at least this title, and gets it.
    Promote(usize, u8),
    /// Kills a source's guards, and takes what it offers.
    Take(usize),
    Die,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Talk(usize, Answer),
    Take(usize),
    /// Hunts until he has so much.
    Earn {
        hunt: usize,
        gold: u32,
        experience: u16,
    },
    Die,
}

/// A walk, and what he does at its end.
#[derive(Clone)]
pub struct Step {
    /// The place of its errand in the list.
    pub errand: usize,
    pub ways: Path,
    pub place: PlaceId,
    pub task: Task,
    pub frames: u32,
    pub before: Belongings,
    pub after: Belongings,
}

#[derive(Clone, Copy)]
pub struct State {
    pub place: PlaceId,
    pub hero: Belongings,
}

pub struct Scheduler<'a> {
    pub world: &'a World<'a>,
    pub paths: Paths<'a>,
    pub hunts: Vec<Hunt>,
    /// By source: how many times over its fight counts.
    pub hardness: Vec<u32>,
    /// The kinds of monster that he has not got past, and so tries to kill, by screen.
    pub blockers: BTreeSet<(ScreenId, u8)>,
    /// Whether a beam will play the plan.
    has_beam: bool,
}

/// The first walk.
#[derive(Clone)]
pub struct Sketch {
    pub state: State,
    /// For each kind that ways use up: the visit that can buy it, and how many more would fit.
    pub supplies: [Option<(usize, u8)>; SPENT_KINDS],
    visits: Vec<Visit>,
}

#[derive(Clone)]
struct Visit {
    errand: Errand,
    ways: Path,
    buys: Vec<Thing>,
    bill: u32,
}

impl Errand {
    pub fn source(self) -> Option<usize> {
        match self {
            Errand::Talk(it, _) | Errand::Stock(it) | Errand::Promote(it, _) | Errand::Take(it) => {
                Some(it)
            }
            Errand::Die => None,
        }
    }
}

impl Sketch {
    pub fn new(mut state: State) -> Sketch {
        state.hero.gold = RICHES;
        Sketch { state, supplies: [None; SPENT_KINDS], visits: Vec::new() }
    }

    /// Notes that one more item has been carried since every shop so far.
    fn load(&mut self) {
        for supply in &mut self.supplies {
            *supply = supply.filter(|it| it.1 > 1).map(|(visit, room)| (visit, room - 1));
        }
    }
}

pub fn total(steps: &[Step]) -> u32 {
    steps.iter().map(|step| step.frames).sum()
}

impl<'a> Scheduler<'a> {
    pub fn new(world: &'a World<'a>) -> Scheduler<'a> {
        // Only some hacks let him draw his weapon indoors.
        let is_indoor_fight = |it: &Source| it.screen.area == BUILDINGS && !it.guards.is_empty();
        let hardness =
            world.survey.sources.iter().map(|it| if is_indoor_fight(it) { 16 } else { 1 });
        let hardness = hardness.collect();
        Scheduler {
            world,
            paths: Paths::new(world),
            hunts: Hunt::all(world),
            hardness,
            blockers: BTreeSet::new(),
            has_beam: false,
        }
    }

    /// A beam fights faster and flies better than the scout, and gets past what has stopped that.
    pub fn count_on_a_beam(&mut self) {
        self.has_beam = true;
        self.blockers.clear();
        self.hunts = Hunt::all(self.world);
        self.paths.allow_shortcuts();
    }

    pub fn source(&self, number: usize) -> &'a Source {
        &self.world.survey.sources[number]
    }

    pub fn steps(&mut self, start: State, errands: &[Errand]) -> Option<Vec<Step>> {
        let mut sketch = Sketch::new(start);
        for &errand in errands {
            self.extend(&mut sketch, errand)?;
        }
        self.finish(start, &sketch)
    }

    pub fn stock(&self, sketch: &Sketch) -> Stock {
        std::array::from_fn(|kind| {
            let carried = self.paths.spent.get(kind).map_or(0, |&it| sketch.state.hero.count(it));
            carried + sketch.supplies[kind].map_or(0, |it| it.1)
        })
    }

    /// What the way to an errand would use up, if he had plenty of all.
    pub fn stock_for(&mut self, sketch: &Sketch, errand: Errand) -> Option<Stock> {
        let means = self.paths.means(&sketch.state.hero, [u8::MAX; SPENT_KINDS]);
        let ways =
            self.paths.between(sketch.state.place, Target::Source(errand.source()?), means)?;
        let mut stock = Stock::default();
        ways.iter().filter_map(|&way| self.paths.spends(way)).for_each(|kind| stock[kind] += 1);
        Some(stock)
    }

    /// Takes the first walk through one more errand, and gives the frames of the way there.
    pub fn extend(&mut self, sketch: &mut Sketch, errand: Errand) -> Option<u32> {
        let means = self.paths.means(&sketch.state.hero, self.stock(sketch));
        let target = errand.source().map_or(Target::Peril, Target::Source);
        let ways = self.paths.between(sketch.state.place, target, means)?;
        for kind in ways.iter().filter_map(|&way| self.paths.spends(way)) {
            let item = self.paths.spent[kind];
            if sketch.state.hero.has(item) {
                sketch.state.hero.use_up(item);
                continue;
            }
            let visit = &mut sketch.visits[sketch.supplies[kind]?.0];
            visit.buys.push(item);
            visit.bill += self.price(visit.errand.source()?, item)?;
            sketch.load();
        }
        sketch.state.place = ways.last().map_or(sketch.state.place, |&way| self.world.ways[way].to);
        let bill = self.sketch_errand(sketch, errand)?;
        let frames = self.paths.frames(&ways);
        sketch.visits.push(Visit { errand, ways, buys: Vec::new(), bill });
        Some(frames)
    }

    /// Does an errand on the spot, and gives what it costs.
    pub fn sketch_errand(&self, sketch: &mut Sketch, errand: Errand) -> Option<u32> {
        let room = sketch.state.hero.room(Kind::Item);
        let task = match errand {
            Errand::Stock(source) => {
                for (kind, &item) in self.paths.spent.iter().enumerate() {
                    let mut state = sketch.state;
                    let is_sold = self.price(source, item).is_some()
                        && self
                            .perform(&mut state, Task::Talk(source, Answer::Buy(item)))
                            .is_some();
                    if is_sold {
                        sketch.supplies[kind] = Some((sketch.visits.len(), room));
                    }
                }
                return Some(0);
            }
            Errand::Promote(source, title) => {
                let wanted = experience_for(&self.world.data.tables, title);
                self.gain_experience(&mut sketch.state.hero, wanted);
                Task::Talk(source, Answer::Yes)
            }
            Errand::Talk(source, answer) => Task::Talk(source, answer),
            Errand::Take(source) => Task::Take(source),
            Errand::Die => Task::Die,
        };
        self.perform(&mut sketch.state, task)?;
        if sketch.state.hero.room(Kind::Item) < room {
            sketch.load();
        }
        let left = std::mem::replace(&mut sketch.state.hero.gold, RICHES);
        Some(if errand == Errand::Die { 0 } else { RICHES.saturating_sub(left) })
    }

    fn price(&self, source: usize, item: Thing) -> Option<u32> {
        let dialogue =
            self.world.survey.story.dialogues.get(usize::from(self.source(source).sprite.value))?;
        dialogue.wares().find(|ware| ware.item == item).map(|ware| ware.price.into())
    }

    /// The second walk.
    pub fn finish(&mut self, mut state: State, sketch: &Sketch) -> Option<Vec<Step>> {
        let mut steps = Vec::with_capacity(sketch.visits.len() * 2);
        for (errand, visit) in sketch.visits.iter().enumerate() {
            let title = if let Errand::Promote(_, title) = visit.errand { title } else { 0 };
            let experience = experience_for(&self.world.data.tables, title);
            let mut ways = visit.ways.clone();
            if state.hero.gold < visit.bill || state.hero.experience < experience {
                let is_near =
                    |it: &&Visit| it.errand != Errand::Die && self.paths.frames(&it.ways) < NEARBY;
                let later = sketch.visits[errand + 1..].iter().take_while(is_near);
                let gold = visit.bill + later.map(|it| it.bill).sum::<u32>();
                let (hunt, there, onward) = self.detour(state, &ways, gold, experience)?;
                steps.push(self.step(
                    &mut state,
                    errand,
                    there,
                    Task::Earn { hunt, gold, experience },
                )?);
                ways = onward;
            }
            let tasks = match visit.errand {
                Errand::Stock(source) if !visit.buys.is_empty() => {
                    visit.buys.iter().map(|&item| Task::Talk(source, Answer::Buy(item))).collect()
                }
                Errand::Stock(source) | Errand::Promote(source, _) => {
                    vec![Task::Talk(source, Answer::Yes)]
                }
                Errand::Talk(source, answer) => vec![Task::Talk(source, answer)],
                Errand::Take(source) => vec![Task::Take(source)],
                Errand::Die => vec![Task::Die],
            };
            for task in tasks {
                steps.push(self.step(&mut state, errand, std::mem::take(&mut ways), task)?);
            }
        }
        Some(steps)
    }

    fn step(&self, state: &mut State, errand: usize, ways: Path, task: Task) -> Option<Step> {
        for way in ways.iter().map(|&way| &self.world.ways[way]) {
            state.place = way.to;
            if way.toll == Toll::Free {
                continue;
            }
            let (hero, spent) = (&mut state.hero, self.world.spends(way.toll));
            let is_met = self
                .world
                .needs_of(way.toll)
                .is_none_or(|it| it.is_some_and(|it| it.are_met_by(hero)));
            let is_too_far =
                matches!(way.toll, Toll::Flight(it) if it > self.paths.longest_flight(hero));
            if !is_met || is_too_far || spent.is_some_and(|item| !hero.has(item)) {
                return None;
            }
            spent.into_iter().for_each(|item| hero.use_up(item));
        }
        let State { place, hero: before } = *state;
        let frames = self.paths.frames(&ways) + self.perform(state, task)?;
        Some(Step { errand, ways, place, task, frames, before, after: state.hero })
    }

    /// Gives the frames that it takes.
    fn perform(&self, State { place, hero }: &mut State, task: Task) -> Option<u32> {
        let (data, story) = (self.world.data, &self.world.survey.story);
        match task {
            Task::Talk(source, answer) => {
                let before = *hero;
                let messages = story.talk(self.source(source).sprite.value, answer, hero)?;
                let is_done =
                    !matches!(answer, Answer::Buy(item) if hero.count(item) <= before.count(item));
                is_done.then(|| {
                    MESSAGE * messages * self.hardness[source]
                        + before.gold.abs_diff(hero.gold) / GOLD_A_FRAME
                })
            }
            Task::Take(number) => {
                let source = self.source(number);
                let fight =
                    fights::frames(data, &source.guards, fights::blow(data, hero), self.has_beam)?;
                let fight =
                    fight + if source.has_crawler { fights::with_crawler(data, hero) } else { 0 };
                let mut visits = 0;
                hero.gold += fights::gold(data, &source.guards);
                if let Some(gift) = source.gift() {
                    visits =
                        if gift.is_rare { RARE_VISITS * fights::LEAVING_AND_RETURNING } else { 0 };
                    let is_owned = gift.items.iter().any(|&it| !it.is_used_up() && hero.has(it));
                    let is_gone = is_owned && matches!(source.offer, Offer::Find(_));
                    if is_gone || !gift.returns && hero.quests & gift.quests != 0 {
                        return None;
                    }
                    for &item in &gift.items {
                        if item.is_used_up() || !hero.has(item) {
                            hero.give(item);
                        }
                    }
                    hero.quests |= gift.quests;
                    gift.dialogues.iter().for_each(|&it| _ = story.talk(it, Answer::Yes, hero));
                }
                Some((visits + fight + PICK_UP) * self.hardness[number])
            }
            Task::Earn { hunt, gold, experience } => {
                let (hunt, blow) = (&self.hunts[hunt], fights::blow(data, hero));
                let lacking =
                    (gold.saturating_sub(hero.gold), experience.saturating_sub(hero.experience));
                let (rounds, frames) =
                    hunt.rounds(self.world, blow, lacking.0, lacking.1.into())?;
                hero.gold = hero.gold.max(gold);
                // He stops as soon as he has enough, which may be within a round.
                let earned =
                    u32::from(hero.experience) + rounds.saturating_sub(1) * hunt.experience;
                self.gain_experience(
                    hero,
                    u16::try_from(earned).unwrap_or(u16::MAX).max(experience),
                );
                Some(rounds * frames)
            }
            Task::Die => {
                let damages =
                    self.world.places[*place].foes.iter().map(|&id| data.tables.get(DAMAGES, id));
                let lives = 1 + u32::from(hero.count(Thing::ELIXIR));
                let hits = lives * (u32::from(hero.health.checked_div(damages.max()?)?) + 1);
                hero.take(Thing::ELIXIR);
                story.revive(&data.tables, hero)?;
                *place = self.world.temples[usize::from(hero.temple)]?;
                Some(hits * BETWEEN_HITS + REVIVAL)
            }
        }
    }

    fn gain_experience(&self, hero: &mut Belongings, at_least: u16) {
        hero.experience = hero.experience.max(at_least);
        let earns = |title| experience_for(&self.world.data.tables, title) <= hero.experience;
        let titles = (hero.title_earned + 1..=LAST_TITLE).take_while(|&title| earns(title));
        hero.title_earned = titles.last().unwrap_or(hero.title_earned);
    }

    /// The hunt that earns so much with the least delay to a path, and the paths to it and on.
    fn detour(
        &mut self,
        state: State,
        ways: &[WayId],
        gold: u32,
        experience: u16,
    ) -> Option<(usize, Path, Path)> {
        let (world, hero) = (self.world, state.hero);
        let blow = fights::blow(world.data, &hero);
        let lacking = (gold.saturating_sub(hero.gold), experience.saturating_sub(hero.experience));
        let place_at =
            |index: usize| index.checked_sub(1).map_or(state.place, |it| world.ways[ways[it]].to);
        let (mut best, mut first) = (None::<(u32, usize, usize, usize)>, 0);
        for last in (0..=ways.len())
            .filter(|&it| ways.get(it).is_none_or(|&way| world.ways[way].toll != Toll::Free))
        {
            let (there, back) = (
                self.paths.on_foot(place_at(first), false),
                self.paths.on_foot(place_at(last), true),
            );
            for (number, hunt) in self.hunts.iter().enumerate() {
                let Some(walk) =
                    there[hunt.place].checked_add(back[hunt.place]).filter(|&it| it != UNREACHED)
                else {
                    continue;
                };
                let delay = walk - there[place_at(last)];
                if best.is_some_and(|(least, ..)| delay >= least) {
                    continue;
                }
                let Some((rounds, frames)) = hunt.rounds(world, blow, lacking.0, lacking.1.into())
                else {
                    continue;
                };
                let this = (delay + rounds * frames, number, first, last);
                best = best.filter(|&best| best < this).or(Some(this));
            }
            first = last + 1;
        }
        let (_, hunt, first, last) = best?;
        let place = self.hunts[hunt].place;
        let there = self.paths.between(place_at(first), Target::Place(place), Means::default())?;
        let back = self.paths.between(place, Target::Place(place_at(last)), Means::default())?;
        Some((
            hunt,
            [&ways[..first], &there].concat().into(),
            [&back, &ways[last..]].concat().into(),
        ))
    }
}
