//! The frames from each foothold to a goal, for a hero with no sprites in his way.

use super::goal::{Goal, Progress};
use crate::terrain::{Move, Pose, Terrain};
use faxsprite_engine::Buttons;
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
/// Far more than a route through a dozen screens needs. Beyond it, the map has gaps.
const MOST_FOOTHOLDS: usize = 60_000;

/// Every pixel at which the hero can rest, and the moves between them.
pub struct Map<'a> {
    terrain: Terrain<'a>,
    goal: Goal,
    pub footholds: Vec<Pose>,
    numbers: FxHashMap<Pose, usize>,
    /// For each foothold, those that lead to it and the time that takes.
    approaches: Vec<Vec<(usize, u32)>>,
    /// The footholds from which one move reaches the goal, and the time that takes.
    pub finishes: Vec<(usize, u32)>,
}

/// Where a move ends.
#[derive(Clone, Copy)]
pub enum End {
    Goal,
    Rest(Pose),
}

impl<'a> Map<'a> {
    pub fn new(start: &'a Session, screens: &BTreeSet<ScreenId>, goal: Goal) -> Map<'a> {
        let mut map = Map {
            terrain: Terrain::along(start, screens),
            goal,
            footholds: Vec::new(),
            numbers: FxHashMap::default(),
            approaches: Vec::new(),
            finishes: Vec::new(),
        };
        let (data, here, start) = (start.game().data(), start.screen(), start.ram());
        // A blow can throw him onto a floor that he could not walk to.
        let floors = faxsprite_play::standing_places(start, data)
            .map(|(x, y)| Pose::at(here.area, here.number, x, y));
        for pose in floors.chain([Pose::of(start)]) {
            if let Some((End::Rest(pose), _)) = map.play(pose, Move::Land { grabs_ladder: false }) {
                map.add(pose);
            }
        }
        let mut explored = 0;
        while explored < map.footholds.len().min(MOST_FOOTHOLDS) {
            let moves =
                |&from: &Pose| Move::all().filter_map(|it| map.play(from, it)).collect::<Vec<_>>();
            let wave: Vec<_> = map.footholds[explored..].par_iter().map(moves).collect();
            for ends in wave {
                for (end, time) in ends {
                    match end {
                        End::Goal => map.finishes.push((explored, time)),
                        End::Rest(pose) => {
                            let to = map.add(pose);
                            map.approaches[to].push((explored, time));
                        }
                    }
                }
                explored += 1;
            }
        }
        map
    }

    fn add(&mut self, pose: Pose) -> usize {
        *self.numbers.entry(pose).or_insert_with(|| {
            self.footholds.push(pose);
            self.approaches.push(Vec::new());
            self.footholds.len() - 1
        })
    }

    pub fn number(&self, pose: Pose) -> Option<usize> {
        self.numbers.get(&pose).copied()
    }

    /// Where a move ends, and the time that it takes as part of a longer way.
    pub fn play(&self, from: Pose, the_move: Move) -> Option<(End, u32)> {
        let mut finish = None;
        let rest = self.terrain.follow(from, the_move, 1, |frame, ram, leaving| {
            let progress = self.goal.of_hero(ram, leaving);
            finish = (progress == Progress::Reached).then_some((End::Goal, frame));
            progress == Progress::Open && self.terrain.has(ScreenId::of(ram))
        });
        let (end, frames) = finish.or(rest.map(|(pose, frames)| (End::Rest(pose), frames)))?;
        let time = match the_move {
            Move::Go(Buttons::UP) if frames <= 2 => CLIMBED_PIXEL,
            Move::Go(Buttons::DOWN) if frames <= 2 => SLOW_PIXEL,
            Move::Go(_) if frames <= 2 => WALKED_PIXEL,
            _ => u32::from(frames) * FRAME,
        };
        Some((end, time))
    }

    /// For each foothold, the least time to one of `ends` plus what that end has left.
    pub fn times_to(&self, ends: impl IntoIterator<Item = (usize, u32)>) -> Vec<u32> {
        let mut times = vec![u32::MAX; self.footholds.len()];
        let mut queue: BinaryHeap<_> =
            ends.into_iter().map(|(end, time)| Reverse((time, end))).collect();
        while let Some(Reverse((time, foothold))) = queue.pop() {
            if time < times[foothold] {
                times[foothold] = time;
                let approaches =
                    self.approaches[foothold].iter().filter(|&&(from, _)| times[from] == u32::MAX);
                queue.extend(approaches.map(|&(from, more)| Reverse((time + more, from))));
            }
        }
        times
    }
}
