//! A best-first search that finds a sound way soon, though not the shortest.
//!
//! It goes on from the state with the least sum of time spent, time left and health lost, so after
//! a blow it first looks for a way round. Each screen and level of health has a queue of its own,
//! which falls back as long as it makes no headway. That lets a hurt hero go on where no way round
//! is found, and a healthier one of an earlier screen take over where he is stuck.

use super::acts::{Act, Input};
use super::goal::Progress;
use super::guide::{Guide, NO_WAY, Scratch};
use super::map::FRAME;
use super::setback::{Obstacle, Setback};
use super::state::{Packed, Relevance};
use super::values::{BLOW, Cost, TURN, Values};
use super::{Rules, Status, waits};
use faxsprite_engine::blocks::place_at;
use faxsprite_engine::gear::Thing;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Event, Ram, Slot};
use faxsprite_play::{ScreenId, Session, Snapshot};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

/// An upper estimate of what a state costs, with its children.
pub const STATE_BYTES: usize = 2000;
/// How many times the time left counts.
const HASTE: Cost = 2;
/// How much worse each further state of a cell counts.
const CROWDING: Cost = 48 * TURN;
/// How much worse a block of the screen counts for each state in it. This fills up a dead end that
/// only looks near the goal.
const STALENESS: Cost = TURN / 2;
/// After so many states with no headway a queue has fallen back by a frame, and after ten times as
/// many by a hundred.
const TIRING: Cost = 100;
/// The patience for which that holds, where health counts at the goal. With less they tire sooner.
const FULL_PATIENCE: usize = 20_000;
const HEADWAY: u32 = 4 * FRAME;
/// After so many states with no headway he tries a run-up, and after so many more a fight.
const RUN_UP_AFTER: usize = 30;
const FIGHT_AFTER: usize = 3000;
const BLOW_WHEN_STUCK: Cost = 120 * TURN;
/// The most that one act can gain. A kill or a key that counted for more would excuse any wound.
const GREATEST_GAIN: Cost = 160 * TURN;
const SPELL_CAST: Cost = 20 * TURN;

pub struct Scout<'a> {
    rules: &'a Rules<'a>,
    guide: &'a Guide<'a>,
    values: Values,
    last_frame: u32,
    session: Session,
    relevance: Relevance,
    scratch: Scratch,
    nodes: Vec<Node>,
    /// For each frame, the first state of it. The others are packed against that.
    bases: FxHashMap<u32, Snapshot>,
    seen: FxHashSet<u64>,
    queues: Vec<Queue>,
    queue_numbers: FxHashMap<(ScreenId, u32), usize>,
    /// The state that has come nearest to the goal, its estimate, and how many came after it.
    furthest: Setback,
    least: u32,
    idle: usize,
    cheapest_goal: Option<(Cost, Lead)>,
    pub frames_played: u64,
}

/// A state that has been gone on from.
struct Node {
    parent: u32,
    act: Act,
    frame: u32,
    state: Packed,
}

/// A state that is kept only as the way to it, until its turn comes.
#[derive(Clone, Copy)]
struct Lead {
    parent: u32,
    act: Act,
    spent: Cost,
    estimate: u32,
    is_goal: bool,
}

/// The states of one screen with about the same health.
#[derive(Default)]
struct Queue {
    leads: Vec<Lead>,
    cells: FxHashMap<u64, Cell>,
    /// Each cell at its rank, and at ranks that it once had.
    ranks: BinaryHeap<Reverse<(Cost, u64)>>,
    staleness: FxHashMap<Place, Cost>,
    least: Option<u32>,
    idle: Cost,
}

/// States that are much alike.
#[derive(Default)]
struct Cell {
    leads: BinaryHeap<Reverse<(Cost, u32)>>,
    crowding: Cost,
    place: Place,
    /// That of its place, when it was last looked up.
    staleness: Cost,
}

/// The hero's block, and the health of all sprites.
type Place = (u8, u8);

impl<'a> Scout<'a> {
    pub fn new(
        (rules, guide): (&'a Rules, &'a Guide),
        start: &Session,
        values: Values,
        last_frame: u32,
    ) -> Scout<'a> {
        let mut scout = Scout {
            rules,
            guide,
            values,
            last_frame,
            session: start.clone(),
            relevance: Relevance::new(start, rules.heeds_talk()),
            scratch: Scratch::default(),
            nodes: Vec::new(),
            bases: FxHashMap::default(),
            seen: FxHashSet::default(),
            queues: Vec::new(),
            queue_numbers: FxHashMap::default(),
            furthest: Setback::at(start),
            least: u32::MAX,
            idle: 0,
            cheapest_goal: None,
            frames_played: 0,
        };
        let act = Act::hold(Buttons::NONE, 0);
        scout.expand(Lead { parent: 0, act, spent: 0, estimate: u32::MAX, is_goal: false });
        scout
    }

    /// Goes on until `patience` states in a row have come no nearer, or it holds `most`. It can then
    /// be run again with more.
    pub fn run(
        &mut self,
        patience: usize,
        most: usize,
        report: &dyn Fn(Status),
    ) -> Option<Vec<Input>> {
        // With no way on the map, only a lucky blow could help.
        while self.idle < if self.least < NO_WAY { patience } else { patience / 8 } {
            if self.nodes.len() % 64 == 1 {
                let Setback { frame, screen, .. } = self.furthest;
                report(Status {
                    is_proof: false,
                    frame,
                    screen,
                    states: self.nodes.len(),
                    best: None,
                });
                if self.nodes.len() >= most || self.rules.clock.is_up() {
                    break;
                }
            }
            // As his patience runs out, he would rather take a wound than look on for a way round.
            let left = (patience - self.idle) * patience.min(FULL_PATIENCE) / patience;
            let tiring = match self.values.keeps_health {
                true => (TIRING * left as Cost / FULL_PATIENCE as Cost).max(2),
                false => TIRING,
            };
            let queue = self
                .queues
                .iter_mut()
                .filter_map(|it| Some((it.rank(tiring)?, it)))
                .min_by_key(|it| it.0);
            let lead = queue?.1.pop()?;
            if lead.is_goal {
                return Some(self.inputs_to(lead));
            }
            self.load(lead.parent);
            lead.act.inputs().for_each(|input| _ = self.rules.step(&mut self.session, input));
            self.expand(lead);
        }
        // The goal at any price is better than none.
        self.cheapest_goal.map(|(_, lead)| self.inputs_to(lead))
    }

    pub fn setback(&self) -> Setback {
        self.furthest.clone()
    }

    fn load(&mut self, node: u32) {
        let node = &self.nodes[node as usize];
        self.session.restore(&self.bases[&node.frame]);
        node.state.unpack_over(&mut self.session);
    }

    fn inputs_to(&self, lead: Lead) -> Vec<Input> {
        let (mut acts, mut number) = (vec![lead.act], lead.parent);
        while number != 0 {
            let node = &self.nodes[number as usize];
            acts.push(node.act);
            number = node.parent;
        }
        acts.into_iter().rev().flat_map(Act::inputs).collect()
    }

    /// Tries each act on the state that the session is in.
    fn expand(&mut self, Lead { parent, act, spent, estimate, .. }: Lead) {
        self.idle += 1;
        if estimate < self.least {
            if self.least - estimate >= FRAME {
                self.idle = 0;
            }
            let obstacle = std::mem::replace(&mut self.furthest.obstacle, Obstacle::Unknown);
            let is_near = self.furthest.screen == self.session.screen() && self.idle > 0;
            (self.least, self.furthest) = (estimate, Setback::at(&self.session));
            self.furthest.obstacle =
                if is_near { obstacle } else { Obstacle::of_state(self.guide, &self.session) };
        }
        let (state, number) = (self.session.snapshot(), self.nodes.len() as u32);
        let base = self.bases.entry(state.frame()).or_insert_with(|| state.clone());
        let packed = Packed::new(&self.session, base.ram());
        self.nodes.push(Node { parent, act, frame: state.frame(), state: packed });
        let mut acts = Vec::with_capacity(24);
        self.guide.acts(state.ram(), &mut self.scratch, &mut acts);
        if self.idle > RUN_UP_AFTER {
            acts.extend(self.guide.run_up_on_the_spot(state.ram()));
            acts.extend(self.guide.wait_for_drops(state.ram()));
        }
        for mut act in acts {
            self.session.restore(&state);
            let (progress, more) = self.play(&mut act);
            let is_goal = progress == Progress::Reached;
            if progress == Progress::Lost {
                self.note_loss();
            } else if is_goal || self.seen.insert(self.relevance.key(&self.session) as u64) {
                let (ram, before) = (self.session.ram(), Cost::from(estimate));
                let estimate =
                    if is_goal { 0 } else { self.guide.estimate(ram, &mut self.scratch) };
                let gain = HASTE * (before - Cost::from(estimate)) - more.max(0);
                let excess = (gain - GREATEST_GAIN).max(0);
                let spent = spent + more + if number == 0 { 0 } else { excess };
                self.add(Lead { parent: number, act, spent, estimate, is_goal });
            }
        }
    }

    /// Cuts the act short where he lands or enters a screen, so that he can jump again at once.
    fn play(&mut self, act: &mut Act) -> (Progress, Cost) {
        let is_airborne = |session: &Session| crate::terrain::is_airborne(session.ram());
        let (mut cost, was_airborne) = (0, is_airborne(&self.session));
        for (input, turns) in act.inputs().zip(1..=u8::MAX) {
            if self.session.frame() >= self.last_frame {
                return (Progress::Lost, cost);
            }
            let progress = self.rules.step(&mut self.session, input);
            self.frames_played += 1;
            let [loads, windows] = self.rules.waits(&self.session, input).map(Cost::from);
            // The estimate has just dropped by the loads.
            cost += (HASTE * loads + windows) * TURN;
            cost += TURN + self.session.events().iter().map(|&it| self.cost_of(it)).sum::<Cost>();
            if progress != Progress::Open
                || was_airborne && !is_airborne(&self.session)
                || self.session.entered().is_some()
            {
                act.turns = turns;
                return (progress, cost);
            }
        }
        (Progress::Open, cost)
    }

    fn cost_of(&self, event: Event) -> Cost {
        let is_stuck_here =
            || self.idle > FIGHT_AFTER && self.session.screen() == self.furthest.screen;
        match event {
            Event::SpriteHit { damage: 1.., .. } if is_stuck_here() => -BLOW_WHEN_STUCK,
            Event::SpriteHit { damage: 1.., .. } => -BLOW,
            Event::SpellCast { .. } => SPELL_CAST,
            // A little less than it gives to a hero who needs it.
            Event::ItemUsed { item } if item == Thing::RED_POTION.number() => {
                self.values.worth(24)
                    - self.values.worth(80)
                    - Cost::from(waits::MENU + waits::MESSAGE) * TURN
            }
            _ => 0,
        }
    }

    fn add(&mut self, lead: Lead) {
        let (screen, cell) =
            (self.session.screen(), cell(self.session.ram(), self.session.frame()));
        let place = place(self.session.ram());
        let (health, state) = match lead.is_goal {
            true => self.values.at_goal(self.rules, &mut self.session, &mut self.frames_played),
            false => self.values.of(
                self.rules.goal,
                &self.session,
                self.rules.health(self.session.ram()),
            ),
        };
        let number = *self.queue_numbers.entry((screen, health / 4)).or_insert_with(|| {
            self.queues.push(Queue::default());
            self.queues.len() - 1
        });
        let cost = lead.spent + HASTE * Cost::from(lead.estimate) + state;
        if lead.is_goal && self.cheapest_goal.is_none_or(|(least, _)| cost < least) {
            self.cheapest_goal = Some((cost, lead));
        }
        self.queues[number].push((cell ^ u64::from(lead.is_goal), place), cost, lead);
    }

    /// Keeps what ends the tries around the furthest state.
    fn note_loss(&mut self) {
        let Setback { screen, x, y, obstacle, .. } = &mut self.furthest;
        let hero = self.session.hero();
        if *screen == self.session.screen() && x.abs_diff(hero.x).max(y.abs_diff(hero.y)) < 48 {
            let is_late = self.session.frame() >= self.last_frame;
            let cause = Obstacle::of_loss(self.rules, &self.session)
                .or(is_late.then_some(Obstacle::Frames));
            *obstacle = cause.unwrap_or(obstacle.clone());
        }
    }
}

fn place(ram: &Ram) -> Place {
    let foes = Slot::all().fold(0_u8, |sum, slot| sum.wrapping_add(ram[HEALTH.of(slot)]));
    (place_at(ram[HERO_X], ram[HERO_Y]), foes)
}

/// Time is a part of it, since the monsters move on while he waits.
fn cell(ram: &Ram, frame: u32) -> u64 {
    let doing = ram[HERO_FLAGS] & !(HERO_JUMPED.1 | HERO_AT_LADDER.1);
    let speed = if ram.is(HERO_WALKING) { ram.word(HERO_SPEED) / 32 } else { 0 };
    let is_rising = ram.is(HERO_JUMPING) && ram[JUMP_STEP] < 16;
    let height = ram[HERO_Y] / if ram.is(HERO_HOLDS_LADDER) { 2 } else { 8 };
    let hero = [ram[HERO_X] / 8, height, doing, is_rising.into(), speed as u8];
    let rest = [place(ram).1, ram[SPELL], ram[SELECTED_ITEM], ram[PUSH_TIMER]];
    let number =
        |bytes: &[u8]| bytes.iter().fold(0_u64, |number, &byte| number << 8 | u64::from(byte));
    FxBuildHasher.hash_one((number(&hero), number(&rest), frame / 16))
}

impl Queue {
    fn push(&mut self, (key, place): (u64, Place), cost: Cost, lead: Lead) {
        let staleness = || self.staleness.get(&place).copied().unwrap_or(0);
        let new = || Cell { place, staleness: staleness(), ..Cell::default() };
        let cell = self.cells.entry(key).or_insert_with(new);
        let before = cell.rank();
        cell.leads.push(Reverse((cost, self.leads.len() as u32)));
        self.ranks
            .extend(cell.rank().filter(|&rank| Some(rank) != before).map(|it| Reverse((it, key))));
        self.leads.push(lead);
    }

    fn rank(&self, tiring: Cost) -> Option<Cost> {
        Some(self.ranks.peek()?.0.0 + self.idle * self.idle * TURN / (tiring * tiring))
    }

    fn pop(&mut self) -> Option<Lead> {
        let Reverse((_, key)) = self.ranks.pop()?;
        let cell = self.cells.get_mut(&key)?;
        let lead = self.leads[cell.leads.pop()?.0.1 as usize];
        cell.crowding += CROWDING;
        *self.staleness.entry(cell.place).or_default() += STALENESS;
        self.ranks.extend(cell.rank().map(|rank| Reverse((rank, key))));
        self.bring_up_to_date();
        self.idle += 1;
        if self.least.is_none_or(|least| lead.estimate + HEADWAY <= least) {
            (self.least, self.idle) = (Some(lead.estimate), 0);
        }
        Some(lead)
    }

    /// Until the first rank is its cell's own, to within a few frames.
    fn bring_up_to_date(&mut self) {
        while let Some(&Reverse((rank, key))) = self.ranks.peek()
            && let Some(cell) = self.cells.get_mut(&key)
        {
            let staleness = self.staleness.get(&cell.place).copied().unwrap_or(0);
            let is_current = cell.rank() == Some(rank);
            if is_current && staleness < cell.staleness + 8 * TURN {
                break;
            }
            self.ranks.pop();
            if is_current {
                cell.staleness = staleness;
                self.ranks.extend(cell.rank().map(|rank| Reverse((rank, key))));
            }
        }
    }
}

impl Cell {
    fn rank(&self) -> Option<Cost> {
        Some(self.leads.peek()?.0.0 + self.crowding + self.staleness)
    }
}
