//! The quickest ways between places, for what the hero can open and spend.

use super::graph::{self, UNREACHED};
use super::survey::Needs;
use super::world::{PlaceId, Toll, WayId, World};
use faxsprite_engine::data::tables::{DAMAGES, WING_BOOTS_SECONDS};
use faxsprite_engine::gear::Thing;
use faxsprite_engine::story::Belongings;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

/// The most kinds of item that ways can use up: all that have a name.
pub const SPENT_KINDS: usize = 9;
/// More of one kind than this make no difference to a path.
const PLENTY: u8 = 3;
/// The frames of a second of the wing boots that a flight may count on.
const FLOWN_FRAMES: u32 = 56;
/// A path saves a key, the mattock or the boots if that takes less than so many frames.
const WORTH: [u32; 3] = [2500, 3000, 6000];
/// The same for the boots, to a hero who flies well and can earn another pair quickly.
const BOOTS_TO_A_BEAM: u32 = 900;

pub type Path = Rc<[WayId]>;
/// How many he has of each of [`Paths::spent`].
pub type Stock = [u8; SPENT_KINDS];

pub struct Paths<'a> {
    pub world: &'a World<'a>,
    /// The kinds of item that ways use up.
    pub spent: Vec<Thing>,
    /// By way: the frames that it counts for.
    frames: Vec<u32>,
    /// By way: its needs among `needs`, and its item among `spent`.
    tolls: Vec<(Option<usize>, Option<usize>)>,
    needs: Vec<Option<&'a Needs>>,
    boots_worth: u32,
    /// Where he has tried in vain to get at a target.
    useless: Vec<(Target, PlaceId)>,
    known: FxHashMap<(PlaceId, Target, Means), Option<Path>>,
    /// The frames on foot from a place, or else to it.
    walks: FxHashMap<(PlaceId, bool), Rc<[u32]>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    Source(usize),
    Place(PlaceId),
    /// Any place with a monster that hurts.
    Peril,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Means {
    /// A bit for each of the needs that he meets.
    met: u128,
    stock: Stock,
    flight: u32,
}

impl<'a> Paths<'a> {
    pub fn new(world: &'a World<'a>) -> Paths<'a> {
        fn number<T: PartialEq>(list: &mut Vec<T>, it: T) -> usize {
            list.iter().position(|known| *known == it).unwrap_or_else(|| {
                list.push(it);
                list.len() - 1
            })
        }
        let (mut needs, mut spent) = (Vec::new(), Vec::new());
        let tolls = world.ways.iter().map(|way| {
            let needed = world.needs_of(way.toll).map(|it| number(&mut needs, it));
            (needed, world.spends(way.toll).map(|item| number(&mut spent, item)))
        });
        let (tolls, frames) = (tolls.collect(), world.ways.iter().map(|way| way.frames).collect());
        let (known, walks) = Default::default();
        Paths {
            world,
            spent,
            frames,
            tolls,
            needs,
            boots_worth: WORTH[2],
            useless: Vec::new(),
            known,
            walks,
        }
    }

    pub fn allow_shortcuts(&mut self) {
        self.boots_worth = BOOTS_TO_A_BEAM;
        self.known.clear();
    }

    /// Makes a way count for so many more frames, or else for twice as many, since it has been found hard.
    pub fn penalise(&mut self, way: WayId, frames: u32) {
        self.frames[way] += frames.max(self.frames[way]).min(1 << 18);
        self.known.clear();
        self.walks.clear();
    }

    /// Says whether it has ruled a place out for a target. A source keeps its last.
    pub fn rule_out(&mut self, target: Target, place: PlaceId) -> bool {
        let is_left = |&it: &PlaceId| it != place && !self.useless.contains(&(target, it));
        let has_others = match target {
            Target::Source(source) => self.world.sites[source].iter().any(is_left),
            Target::Place(_) | Target::Peril => true,
        };
        self.useless.extend(has_others.then_some((target, place)));
        self.known.clear();
        has_others
    }

    pub fn frames(&self, ways: &[WayId]) -> u32 {
        ways.iter().map(|&way| self.frames[way]).sum()
    }

    /// The kind of item that a way uses up.
    pub fn spends(&self, way: WayId) -> Option<usize> {
        self.tolls[way].1
    }

    pub fn means(&self, hero: &Belongings, stock: Stock) -> Means {
        let needs = self.needs.iter().take(u128::BITS as usize).enumerate();
        let met = needs.filter(|(_, needs)| needs.is_some_and(|it| it.are_met_by(hero)));
        let met = met.map(|(bit, _)| 1 << bit).sum();
        Means {
            met,
            stock: stock.map(|count| count.min(PLENTY)),
            flight: self.longest_flight(hero),
        }
    }

    pub fn longest_flight(&self, hero: &Belongings) -> u32 {
        u32::from(self.world.data.tables.get(WING_BOOTS_SECONDS, hero.title / 4)) * FLOWN_FRAMES
    }

    pub fn between(&mut self, from: PlaceId, to: Target, means: Means) -> Option<Path> {
        if let Some(known) = self.known.get(&(from, to, means)) {
            return known.clone();
        }
        let path = self.search(from, to, means);
        self.known.insert((from, to, means), path.clone());
        path
    }

    /// By place: the frames from this one with no toll, or with `is_back` those to it.
    pub fn on_foot(&mut self, place: PlaceId, is_back: bool) -> Rc<[u32]> {
        let Paths { world, frames, walks, .. } = self;
        let walk = walks.entry((place, is_back)).or_insert_with(|| {
            let mut arcs = vec![Vec::new(); world.places.len()];
            for (way, &frames) in
                world.ways.iter().zip(&*frames).filter(|it| it.0.toll == Toll::Free)
            {
                let (from, to) = if is_back { (way.to, way.from) } else { (way.from, way.to) };
                arcs[from].push((to as u32, frames));
            }
            graph::costs(&arcs, [place as u32], |_, _| true).into()
        });
        walk.clone()
    }

    fn search(&self, from: PlaceId, target: Target, means: Means) -> Option<Path> {
        let world = self.world;
        let is_target = |place: PlaceId| match target {
            Target::Source(source) => world.sites[source].contains(&place),
            Target::Place(it) => it == place,
            Target::Peril => {
                world.places[place].foes.iter().any(|&id| world.data.tables.get(DAMAGES, id) > 0)
            }
        };
        // For each place: its cost, the way to it, and what is left there.
        let mut best = vec![(UNREACHED, 0_u32, means.stock); world.places.len()];
        best[from].0 = 0;
        let mut queue = BinaryHeap::from([Reverse((0, from))]);
        while let Some(Reverse((cost, place))) = queue.pop() {
            if cost > best[place].0 {
                continue;
            }
            if is_target(place) && !self.useless.contains(&(target, place)) {
                let way_to = |place: PlaceId| (place != from).then(|| best[place].1 as WayId);
                let back =
                    std::iter::successors(way_to(place), |&way| way_to(world.ways[way].from));
                return Some(Vec::from_iter(back).into_iter().rev().collect());
            }
            for &way in &world.places[place].ways {
                let ((needs, spent), link) = (self.tolls[way], &world.ways[way]);
                let (mut cost, mut stock) = (cost + self.frames[way], best[place].2);
                let is_met =
                    needs.is_none_or(|bit| means.met.checked_shr(bit as u32).unwrap_or(0) & 1 != 0);
                if !is_met || matches!(link.toll, Toll::Flight(frames) if frames > means.flight) {
                    continue;
                }
                if let Some(kind) = spent {
                    let Some(left) = stock[kind].checked_sub(1) else { continue };
                    stock[kind] = left;
                    cost += match link.toll {
                        Toll::Rock => WORTH[1],
                        Toll::Flight(_) => self.boots_worth,
                        _ => WORTH[0],
                    };
                }
                if cost < best[link.to].0 {
                    best[link.to] = (cost, way as u32, stock);
                    queue.push(Reverse((cost, link.to)));
                }
            }
        }
        None
    }
}

impl<'a> World<'a> {
    /// `Some(None)` for a lock that nothing opens.
    pub fn needs_of(&self, toll: Toll) -> Option<Option<&'a Needs>> {
        match toll {
            Toll::Lock(lock) => Some(self.survey.locks[lock].needs.as_ref()),
            Toll::Stone(stone) => Some(Some(&self.survey.stones[stone].needs)),
            Toll::Free | Toll::Rock | Toll::Flight(_) => None,
        }
    }

    pub fn spends(&self, toll: Toll) -> Option<Thing> {
        match toll {
            Toll::Rock => Some(Thing::MATTOCK),
            Toll::Flight(_) => Some(Thing::WING_BOOTS),
            _ => self.needs_of(toll)??.key,
        }
    }
}
