//! Every pixel of an area at which the hero can rest, and the moves between them.

use super::survey::{Survey, is_rock, load};
use super::world::Toll;
use crate::terrain::{Leaving, Move, Pose, Terrain};
use faxsprite_engine::blocks::{self, BLOCK, place_at, property_at};
use faxsprite_engine::data::tables::MATTOCK_BLOCKS;
use faxsprite_engine::data::world::property;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::travel::{self, Exit, Way};
use faxsprite_engine::{Buttons, GameData, Ram};
use faxsprite_play::{ScreenId, standing_places};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// A frame, in the unit of a move's time.
pub const FRAME: u32 = 6;
/// He jumps from every fourth pixel, and from the ends of a floor.
const JUMP_SPACING: u8 = 4;

/// One area's.
pub struct Footholds<'a> {
    data: &'a GameData,
    area: u8,
    has_stunts: bool,
    terrain: Terrain<'a>,
    /// By screen.
    exits: Vec<Vec<Exit>>,
    pub poses: Vec<Pose>,
    numbers: FxHashMap<Pose, u32>,
    /// By foothold.
    pub moves: Vec<Vec<Moved>>,
}

#[derive(Clone)]
pub struct Moved {
    pub end: End,
    pub time: u32,
    pub toll: Toll,
    /// The other screens that he passes.
    pub through: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Rest(Pose),
    Exit(ScreenId, Exit),
}

impl<'a> Footholds<'a> {
    /// `arrivals` are where doors put him down.
    pub fn of_area(
        data: &'a GameData,
        survey: &Survey,
        area: u8,
        arrivals: &[Pose],
        has_stunts: bool,
    ) -> Footholds<'a> {
        let screens = (0..=u8::MAX).take(data.areas[usize::from(area)].screens.len());
        let exits =
            screens.clone().map(|number| travel::exits(data, ScreenId { area, number }).collect());
        let (terrain, exits) = (Terrain::of_area(data, area, 0), exits.collect());
        let (poses, numbers, moves) = Default::default();
        let mut me = Footholds { data, area, has_stunts, terrain, exits, poses, numbers, moves };
        let mut seeds = Vec::from_iter(arrivals.iter().copied().filter(|pose| pose.area == area));
        for number in screens.clone() {
            let floors =
                me.terrain.screen(number).into_iter().flat_map(|ram| standing_places(ram, data));
            seeds.extend(floors.map(|(x, y)| Pose::at(area, number, x, y)));
        }
        for seed in seeds {
            me.landing(seed).into_iter().for_each(|pose| me.add(pose));
        }
        while me.moves.len() < me.poses.len() {
            let wave: Vec<_> = me.poses[me.moves.len()..]
                .par_iter()
                .map(|&from| me.moves_from(&me.terrain, from))
                .collect();
            for moved in wave.iter().flatten() {
                if let End::Rest(pose) = moved.end {
                    me.add(pose);
                }
            }
            me.moves.extend(wave);
        }
        screens.for_each(|number| me.open_ways(survey, ScreenId { area, number }));
        me
    }

    fn add(&mut self, pose: Pose) {
        self.numbers.entry(pose).or_insert_with(|| {
            self.poses.push(pose);
            self.poses.len() as u32 - 1
        });
    }

    pub fn number(&self, pose: Pose) -> Option<u32> {
        self.numbers.get(&pose).copied()
    }

    fn landing(&self, from: Pose) -> Option<Pose> {
        Some(self.terrain.play(from, Move::Land { grabs_ladder: false }, 1, |_, _, _| true)?.0)
    }

    /// The foothold that he comes down on, or else the nearest.
    pub fn under(&self, pose: Pose) -> Option<u32> {
        self.number(pose).or_else(|| self.number(self.landing(pose)?)).or_else(|| {
            let here = (0..).zip(&self.poses).filter(|it| it.1.screen == pose.screen);
            let distance =
                |it: &Pose| u32::from(it.x.abs_diff(pose.x)) + u32::from(it.y.abs_diff(pose.y));
            here.min_by_key(|it| distance(it.1)).map(|it| it.0)
        })
    }

    fn moves_from(&self, terrain: &Terrain, from: Pose) -> Vec<Moved> {
        let mut moves = Vec::new();
        let (steps, leaps): (Vec<_>, Vec<_>) =
            Move::all().partition(|it| matches!(it, Move::Go(_)));
        steps.into_iter().for_each(|step| self.play(terrain, from, step, &mut moves));
        let leads_to =
            |right| moves.iter().any(|it: &Moved| it.end == End::Rest(from.moved(right, 0)));
        let is_spaced = from.x.is_multiple_of(JUMP_SPACING);
        if is_spaced || !leads_to(1) || !leads_to(u8::MAX) {
            // No move is made that a search's own map lacks.
            let sides = [Buttons::LEFT, Buttons::RIGHT].into_iter();
            let hops = sides.flat_map(|towards| {
                [Move::Run(towards), Move::Hop { towards, grabs_ladder: true }]
            });
            leaps
                .into_iter()
                .chain(hops.filter(|it| is_spaced || matches!(it, Move::Run(_))))
                .filter(|it| self.has_stunts || !it.needs_run_up() || terrain.is_on_floor(from))
                .for_each(|leap| self.play(terrain, from, leap, &mut moves));
        }
        moves
    }

    fn play(&self, terrain: &Terrain, from: Pose, the_move: Move, moves: &mut Vec<Moved>) {
        let mut through = Vec::new();
        let mut note = |end, time, through: &[u8]| {
            if end != End::Rest(from) && moves.iter().all(|it| it.end != end) {
                moves.push(Moved { end, time, toll: Toll::Free, through: through.to_vec() });
            }
        };
        let rest = terrain.follow(from, the_move, 1, |frame, ram, leaving| {
            let screen = ScreenId::of(ram);
            if screen.number != from.screen && !through.contains(&screen.number) {
                through.push(screen.number);
            }
            let is_passage = matches!(leaving, Some(Leaving::Way { is_door: false, .. }));
            let exits = self.exits.get(usize::from(screen.number)).into_iter().flatten();
            for &exit in exits.filter(|exit| exit.way == way_at(ram, is_passage)) {
                note(End::Exit(screen, exit), u32::from(frame) * FRAME, &through);
            }
            !is_passage
        });
        let Some((pose, frames)) = rest else { return };
        let time = match the_move {
            Move::Go(Buttons::UP | Buttons::DOWN) if frames <= 2 => FRAME * 3 / 2,
            Move::Go(_) if frames <= 2 => FRAME * 2 / 3,
            Move::Run(_) if frames <= 2 => return,
            _ => u32::from(frames) * FRAME,
        };
        note(End::Rest(pose), time, &through);
    }

    /// Adds what a broken rock or a pushed stone leads to.
    fn open_ways(&mut self, survey: &Survey, screen: ScreenId) {
        let Some(loaded) = load(self.data, screen) else { return };
        for (number, stone) in survey.stones.iter().enumerate().filter(|it| it.1.screen == screen) {
            let mut ram = loaded.clone();
            *ram.bytes_mut(BLOCKS) = stone.blocks;
            self.open_way(&ram, stone.from, Toll::Stone(number));
        }
        let is_solid = |place| blocks::is_solid(&loaded, &self.data.tables, place);
        let rocks = (1..0xC0).filter(|&it| is_rock(self.data, screen, it) && is_solid(it));
        for place in Vec::from_iter(rocks) {
            let mut ram = loaded.clone();
            for broken in [place, place + BLOCK] {
                ram[BLOCKS.at(broken)] = self.data.tables.get(MATTOCK_BLOCKS, self.area << 2 | 3);
            }
            for beside in
                [place - 1, place + 1].into_iter().filter(|it| it / BLOCK == place / BLOCK)
            {
                self.open_way(&ram, (beside << 4, beside & 0xF0), Toll::Rock);
            }
        }
    }

    fn open_way(&mut self, opened: &Ram, (x, y): (u8, u8), toll: Toll) {
        let first = Pose::at(self.area, opened[SCREEN], x, y);
        let Some(number) = self.number(first) else { return };
        let terrain = Terrain::around(self.data, opened);
        let (mut next, mut seen) =
            (std::collections::VecDeque::from([(first, 0)]), FxHashSet::default());
        let mut ends = Vec::new();
        while let Some((from, before)) = next.pop_front() {
            for moved in self.moves_from(&terrain, from) {
                let time = before + moved.time;
                match moved.end {
                    End::Rest(pose) if !seen.insert(pose) => continue,
                    End::Rest(pose) if pose.screen == first.screen => next.push_back((pose, time)),
                    _ => {}
                }
                ends.push(Moved { time, toll, ..moved });
            }
        }
        self.moves[number as usize].extend(ends);
    }
}

/// The way that he is in, or else the door that he would knock at.
fn way_at(ram: &Ram, is_passage: bool) -> Way {
    let behind = |across| place_at(ram[HERO_X].wrapping_add(across), ram[HERO_Y]);
    match property_at(ram, behind(BLOCK - 1)) {
        _ if !is_passage => Way::Door { block: behind(7) },
        property::GATE | property::HIDDEN_GATE => Way::Gate,
        _ => Way::Passage,
    }
}
