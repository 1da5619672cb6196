//! The frames from each foothold to a goal, for a hero with no sprites in his way.

use super::goal::{Goal, Progress};
use super::momentum::{LONG_RUN, Momentum};
use super::{Means, waits};
use crate::terrain::{Move, Pose, Terrain, is_flying};
use faxsprite_engine::Buttons;
use faxsprite_engine::gear::Thing;
use faxsprite_play::{ScreenId, Session};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// A frame, in the unit of all estimates.
pub const FRAME: u32 = 48;
/// The time to walk one pixel at full speed.
pub const WALKED_PIXEL: u32 = FRAME * 2 / 3;
const SLOW_PIXEL: u32 = FRAME * 4 / 3;
const CLIMBED_PIXEL: u32 = FRAME * 8 / 5;
/// More than it takes, so that he walks up to where he has to fly before he starts the boots.
pub const FLOWN_PIXEL: u32 = 2 * FRAME;
/// The detour that a pair of wing boots is worth, and that a key or the mattock is.
const TAKE_OFF: u32 = 1500 * FRAME;
const SPENDING: u32 = 600 * FRAME;
/// On a ladder he has no speed, and has to gather it by turning on the spot.
const RUN_UP: u32 = 96 * FRAME;
/// Footholds whose times are this near are explored together.
const WAVE: u32 = 64 * FRAME;
/// How far the map goes on past the goal, and past the goal's screen if it has not met the goal.
const MARGIN: u32 = 120 * FRAME;
const LONGEST_DETOUR: u32 = 4000 * FRAME;
/// The same for a monster, which is often out of reach only for now.
const DETOUR_TO_A_KILL: u32 = 600 * FRAME;
/// More than the whole game has. Beyond it, the map has gaps.
const MOST_FOOTHOLDS: usize = 200_000;

/// Every pixel at which the hero can rest, the points at which he can hover, and the moves between
/// them. It spreads from the hero until it is well past the goal.
pub struct Map<'a> {
    pub terrain: Terrain<'a>,
    goal: Goal,
    can_fly: bool,
    has_stunts: bool,
    counts_waits: bool,
    pub footholds: Vec<Pose>,
    numbers: FxHashMap<Pose, usize>,
    pub momentum: Momentum,
    /// For each foothold, those that lead to it and by what.
    approaches: Vec<Vec<(u32, Stretch)>>,
    is_explored: Vec<bool>,
    /// The footholds from which one move reaches the goal.
    pub finishes: Vec<(usize, Rest)>,
    /// What the best way to the goal uses, if there is one.
    pub way_uses: Option<Vec<Thing>>,
}

/// Where a move ends.
#[derive(Clone, Copy)]
pub enum End {
    Goal,
    Rest(Pose),
}

/// What a move takes.
#[derive(Clone, Copy, PartialEq)]
pub struct Stretch {
    pub time: u32,
    /// The part of that which counts on his being at full speed.
    run: u32,
    /// The speed that it leaves him with.
    pub speed: u16,
}

/// The rest of the way from a foothold.
#[derive(Clone, Copy)]
pub struct Rest {
    /// For a hero who is at full speed there.
    pub time: u32,
    /// The part of that before he next has to slow down, as at a ladder.
    pub run: u32,
}

/// The way from each foothold.
pub struct Times {
    walking: Vec<Rest>,
    /// While a pair of boots works.
    flying: Vec<Rest>,
}

/// A foothold to explore: the time to it from the hero, its number, and what that way uses.
type Queue = BinaryHeap<Reverse<(u32, usize, Vec<Thing>)>>;

impl<'a> Map<'a> {
    /// `arrives` says which footholds of the goal's `screen` are as good as the goal.
    pub fn new(
        start: &'a Session,
        (screens, has): (&BTreeSet<ScreenId>, &dyn Fn(Thing) -> bool),
        (goal, means): (Goal, &Means),
        (screen, arrives): (ScreenId, &dyn Fn(Pose) -> bool),
    ) -> Map<'a> {
        let is_flying = is_flying(start.ram());
        let mut map = Map {
            terrain: Terrain::along(start, screens, has),
            goal,
            has_stunts: means.stunts,
            counts_waits: means.menus,
            can_fly: is_flying || has(Thing::WING_BOOTS),
            footholds: Vec::new(),
            numbers: FxHashMap::default(),
            momentum: Momentum::of(start.game().data(), start.ram()),
            approaches: Vec::new(),
            is_explored: Vec::new(),
            finishes: Vec::new(),
            way_uses: None,
        };
        let (hero, mut queue) = (map.terrain.pose(start.ram()), Queue::new());
        let lands = [false, true].map(|grabs_ladder| map.play(hero, Move::Land { grabs_ladder }));
        let hovers = is_flying.then(|| hero.hovering(hero.on_grid().x, hero.on_grid().y));
        let (mut limit, mut passed) = (u32::MAX, BTreeSet::new());
        for end in lands.into_iter().flatten().map(|it| it.0).chain(hovers.map(End::Rest)) {
            match end {
                End::Rest(pose) => queue.push(Reverse((0, map.add(pose), Vec::new()))),
                End::Goal => (limit, map.way_uses) = (MARGIN, Some(Vec::new())),
            }
        }
        while let Some(wave) = map.next_wave(&mut queue, limit) {
            for ((time, from, uses), ends) in wave {
                let pose = map.footholds[from];
                passed.extend(map.way_uses.is_none().then_some(pose.screen_id()));
                let mut is_there = pose.screen_id() == screen && arrives(pose);
                let mut last = None;
                for (end, stretch @ Stretch { time: more, .. }, thing) in ends {
                    let Some(to) = map.link(from, end, stretch) else {
                        (is_there, last) = (true, thing);
                        continue;
                    };
                    if !map.is_explored[to] {
                        let is_free = is_flying && more == TAKE_OFF;
                        let thing = thing.filter(|it| !uses.contains(it));
                        let uses = uses.iter().copied().chain(thing).collect();
                        queue.push(Reverse((time + if is_free { 0 } else { more }, to, uses)));
                    }
                }
                if is_there && map.way_uses.is_none() {
                    map.way_uses = Some(uses.into_iter().chain(last).collect());
                    limit = time + (time / 8).min(3 * MARGIN) + MARGIN;
                } else if pose.screen_id() == screen {
                    let is_kill = matches!(goal, Goal::Kill(_));
                    limit =
                        limit.min(time + if is_kill { DETOUR_TO_A_KILL } else { LONGEST_DETOUR });
                }
            }
        }
        passed.insert(start.screen());
        map.fill_in(&passed);
        map
    }

    /// Maps all of these screens: a blow can throw him onto a floor that he could not walk to.
    fn fill_in(&mut self, screens: &BTreeSet<ScreenId>) {
        for floor in Vec::from_iter(screens.iter().flat_map(|&it| self.terrain.floors(it))) {
            self.add(floor);
        }
        let mut queued = 0;
        while queued < self.footholds.len() {
            let new = (queued..self.footholds.len())
                .filter(|&it| screens.contains(&self.footholds[it].screen_id()));
            let mut queue = new.map(|number| Reverse((0, number, Vec::new()))).collect();
            queued = self.footholds.len();
            for ((_, from, _), ends) in self.next_wave(&mut queue, 0).unwrap_or_default() {
                ends.into_iter().for_each(|(end, stretch, _)| _ = self.link(from, end, stretch));
            }
        }
    }

    /// Takes the nearest new footholds off the queue, and plays their moves.
    #[expect(clippy::type_complexity)]
    fn next_wave(
        &mut self,
        queue: &mut Queue,
        limit: u32,
    ) -> Option<Vec<((u32, usize, Vec<Thing>), Vec<(End, Stretch, Option<Thing>)>)>> {
        let first = queue.peek()?.0.0;
        if first > limit || self.footholds.len() > MOST_FOOTHOLDS {
            return None;
        }
        let mut wave = Vec::new();
        while queue.peek().is_some_and(|it| it.0.0 <= first + WAVE) {
            let Reverse(entry) = queue.pop()?;
            if !std::mem::replace(&mut self.is_explored[entry.1], true) {
                wave.push(entry);
            }
        }
        let with_ends = |entry: (u32, usize, _)| {
            let ends = self.ends(self.footholds[entry.1]);
            (entry, ends)
        };
        Some(wave.into_par_iter().with_min_len(4).map(with_ends).collect())
    }

    /// Where each move from a foothold ends, with its time and what it uses.
    fn ends(&self, from: Pose) -> Vec<(End, Stretch, Option<Thing>)> {
        const SIDES: [Buttons; 2] = [Buttons::LEFT, Buttons::RIGHT];

        let play = |it: Move| self.play(from, it).map(|(end, stretch)| (end, stretch, it.thing()));
        if from.is_flying {
            let flights = SIDES.into_iter().chain([Buttons::UP, Buttons::DOWN]).map(Move::Fly);
            let lands = [false, true].map(|grabs_ladder| Move::Land { grabs_ladder });
            return flights.chain(lands).filter_map(play).collect();
        }
        let is_on_floor = self.terrain.is_on_floor(from);
        // A jump at full speed from further back does as well, but not from a narrow ledge.
        let hops = SIDES.into_iter().filter(|_| from.x.is_multiple_of(4)).flat_map(|towards| {
            let grabs = [true, false].into_iter().take(if is_on_floor { 1 } else { 2 });
            grabs.map(move |grabs_ladder| Move::Hop { towards, grabs_ladder })
        });
        let moves =
            Move::all().chain(self.terrain.deeds(from)).chain(hops).chain(SIDES.map(Move::Run));
        let with_run_up = |it: Move| {
            let is_stunt = it.needs_run_up() && !is_on_floor;
            let run_up = if is_stunt { self.has_stunts.then_some(RUN_UP)? } else { 0 };
            let (end, stretch, thing) = play(it)?;
            let run = if is_stunt { 0 } else { stretch.run };
            Some((end, Stretch { time: stretch.time + run_up, run, ..stretch }, thing))
        };
        let mut ends = Vec::from_iter(moves.filter_map(with_run_up));
        if self.can_fly && from == from.on_grid() {
            ends.push((
                End::Rest(from.hovering(from.x, from.y)),
                Stretch { time: TAKE_OFF, run: 0, speed: self.momentum.0.starting_speed },
                Some(Thing::WING_BOOTS),
            ));
        }
        ends
    }

    /// Notes a move, and gives the foothold that it ends on.
    fn link(&mut self, from: usize, end: End, stretch: Stretch) -> Option<usize> {
        let End::Rest(pose) = end else {
            self.finishes.push((from, self.before(stretch, self.at_goal())));
            return None;
        };
        let to = self.add(pose);
        if to != from && self.approaches[to].last() != Some(&(from as u32, stretch)) {
            self.approaches[to].push((from as u32, stretch));
        }
        Some(to)
    }

    fn add(&mut self, pose: Pose) -> usize {
        *self.numbers.entry(pose).or_insert_with(|| {
            self.footholds.push(pose);
            self.approaches.push(Vec::new());
            self.is_explored.push(false);
            self.footholds.len() - 1
        })
    }

    /// Where a move ends, and what it takes as part of a longer way.
    pub fn play(&self, from: Pose, the_move: Move) -> Option<(End, Stretch)> {
        let (mut finish, mut speed, mut wait) = (None, 0, 0);
        let rest = self.terrain.follow(from, the_move, 1, |frame, ram, leaving| {
            speed = self.momentum.speed(ram);
            wait += leaving.filter(|_| self.counts_waits).map_or(0, waits::of_leaving) * FRAME;
            let progress = self.goal.of_hero(ram, leaving);
            finish = (progress == Progress::Reached).then_some((End::Goal, frame));
            progress == Progress::Open && (leaving.is_none() || self.terrain.has(ScreenId::of(ram)))
        });
        let (end, frames) = finish.or(rest.map(|(pose, frames)| (End::Rest(pose), frames)))?;
        let mut is_fast = the_move.needs_run_up();
        let time = match the_move {
            Move::Go(Buttons::UP) if frames <= 2 => CLIMBED_PIXEL,
            Move::Go(Buttons::DOWN) if frames <= 2 => SLOW_PIXEL,
            Move::Go(_) if frames <= 2 => {
                (is_fast, speed) = (true, self.momentum.0.top_speed);
                WALKED_PIXEL
            }
            Move::Run(_) if frames <= 2 => return None,
            Move::Fly(_) => u32::from(frames.min(16)) * FLOWN_PIXEL,
            Move::Unlock(_) | Move::Dig(_) => SPENDING,
            _ => u32::from(frames) * FRAME,
        };
        Some((end, Stretch { time: time + wait, run: if is_fast { time } else { 0 }, speed }))
    }

    /// A place that a leg of a longer run leads to is not where he stops.
    pub fn at_goal(&self) -> Rest {
        Rest { time: 0, run: if matches!(self.goal, Goal::Arrive { .. }) { LONG_RUN } else { 0 } }
    }

    /// The way that begins with a stretch.
    fn before(&self, stretch: Stretch, rest: Rest) -> Rest {
        let runs_on = stretch.run > 0 && stretch.speed >= self.momentum.0.top_speed;
        Rest {
            time: stretch.time + self.momentum.loss(stretch.speed, rest.run) + rest.time,
            run: (stretch.run + if runs_on { rest.run } else { 0 }).min(LONG_RUN),
        }
    }

    /// For each foothold, the quickest way to one of `ends` and on from there.
    pub fn times_to(&self, ends: impl IntoIterator<Item = (usize, Rest)>) -> Times {
        let mut first = vec![Rest::of(u32::MAX); self.footholds.len()];
        for (end, rest) in ends {
            first[end] = std::cmp::min_by_key(first[end], rest, |it| it.time);
        }
        let flying = if self.can_fly { self.spread(first.clone(), 0) } else { Vec::new() };
        Times { walking: self.spread(first, TAKE_OFF), flying }
    }

    fn spread(&self, mut ways: Vec<Rest>, take_off: u32) -> Vec<Rest> {
        let ends = (0..).zip(&ways).filter(|(_, way)| way.time != u32::MAX);
        let mut queue = BinaryHeap::from_iter(ends.map(|(end, way)| Reverse((way.time, end))));
        while let Some(Reverse((time, foothold))) = queue.pop() {
            let rest = ways[foothold as usize];
            if time > rest.time {
                continue;
            }
            for &(from, stretch) in &self.approaches[foothold as usize] {
                let time = if stretch.time == TAKE_OFF { take_off } else { stretch.time };
                let way = self.before(Stretch { time, ..stretch }, rest);
                if way.time < ways[from as usize].time {
                    ways[from as usize] = way;
                    queue.push(Reverse((way.time, from)));
                }
            }
        }
        ways
    }

    pub fn way_from(&self, pose: Pose, times: &Times, is_flying: bool) -> Option<Rest> {
        let ways = if is_flying && self.can_fly { &times.flying } else { &times.walking };
        Some(ways[*self.numbers.get(&pose)?]).filter(|way| way.time != u32::MAX)
    }

    /// Whether the best way from about here begins with a new pair of boots.
    pub fn takes_off(&self, pose: Pose, times: &Times) -> bool {
        let ground = pose.on_grid();
        let time_from = |pose| Some(self.way_from(pose, times, false)?.time);
        let flight = self.can_fly.then(|| time_from(ground.hovering(ground.x, ground.y))).flatten();
        flight.is_some_and(|flight| time_from(ground) == Some(flight + TAKE_OFF))
    }
}

impl Rest {
    /// One in which his speed plays no part.
    pub fn of(time: u32) -> Rest {
        Rest { time, run: 0 }
    }
}
