//! Which states of a frame a beam keeps.

use super::trail::Link;
use super::values::{Cost, TURN};
use faxsprite_engine::blocks::BLOCK;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Ram, Slot};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// How much worse each further state of a niche counts.
const CROWDING: Cost = 25 * TURN / 2;
/// How much worse a niche counts for each frame on which a beam has kept it. This fills up a dead
/// end that only looks near the goal, until the beam spills out of it.
const STALENESS: Cost = TURN / 16;
/// The parts of a beam: how many quarters of the price each counts, and how many quarters of the
/// width it fills the beam up to.
const PARTS: [(Cost, usize); 3] = [(4, 2), (1, 3), (0, 4)];
/// A beam gives up after this many frames without a state better than all before.
const PATIENCE: u32 = 600;
/// How many niches a beam remembers for each state of its width.
const NICHES_A_STATE: usize = 32;

/// A state that is kept only as the way to it, until it is chosen.
#[derive(Clone, Copy)]
pub struct Child {
    pub link: Link,
    pub past: Past,
    /// The time that is left, with those loads.
    pub time: Cost,
    /// What the windows, his blows and the health that he has lost count for.
    pub price: Cost,
    pub niche: u32,
}

/// What the way to a state has taken, besides its turns.
#[derive(Clone, Copy, Default)]
pub struct Past {
    /// In frames of the console.
    pub loads: u32,
    pub windows: u32,
    /// Those that he has struck.
    pub blows: u32,
}

/// What a beam remembers of its earlier frames.
#[derive(Default)]
pub struct Beam {
    staleness: FxHashMap<u32, Cost>,
    best: Option<Cost>,
    idle_frames: u32,
}

impl Beam {
    pub fn is_stuck(&self) -> bool {
        self.idle_frames >= PATIENCE
    }

    /// A hero who puts off a blow or a dialogue that he cannot avoid looks better than one who has
    /// it behind him. So parts of the beam count only a share of the price, or none.
    pub fn keep_best(&mut self, children: &mut Vec<Child>, width: usize) {
        self.idle_frames += 1;
        let least = children.iter().map(|it| it.time + it.price / 4).min();
        if self.best.is_none_or(|best| least < Some(best)) {
            (self.best, self.idle_frames) = (least, 0);
        }
        if children.len() <= width {
            return;
        }
        let is_even = children.iter().all(|it| it.price == children[0].price);
        let mut kept = Vec::with_capacity(width);
        let mut penalties: FxHashMap<u32, Cost> = FxHashMap::default();
        for &(share, quarters) in &PARTS[if is_even { 2 } else { 0 }..] {
            let mut ranks =
                Vec::from_iter((0..).zip(&*children).map(|(number, it): (u32, _)| {
                    (it.time + it.price * share / 4, it.price, number)
                }));
            ranks.sort_unstable();
            let mut crowds = penalties.clone();
            for (rank, _, number) in &mut ranks {
                let niche = children[*number as usize].niche;
                let penalty = crowds.entry(niche).or_insert_with(|| self.staleness_of(niche));
                *rank += *penalty;
                *penalty += CROWDING;
            }
            ranks.sort_unstable();
            ranks.truncate((width * quarters).div_ceil(4) - kept.len());
            let mut is_taken = vec![false; children.len()];
            for &(.., number) in &ranks {
                let child = children[number as usize];
                is_taken[number as usize] = true;
                *penalties.entry(child.niche).or_insert_with(|| self.staleness_of(child.niche)) +=
                    CROWDING;
                kept.push(child);
            }
            let mut is_taken = is_taken.into_iter();
            children.retain(|_| is_taken.next() == Some(false));
        }
        *children = kept;
        if self.staleness.len() > NICHES_A_STATE * width {
            // Most were only passed through.
            self.staleness.retain(|_, staleness| {
                *staleness -= 8 * STALENESS;
                *staleness > 0
            });
        }
        for niche in penalties.into_keys() {
            *self.staleness.entry(niche).or_default() += STALENESS;
        }
    }

    fn staleness_of(&self, niche: u32) -> Cost {
        self.staleness.get(&niche).copied().unwrap_or(0)
    }
}

/// States of one niche are much alike. A beam keeps some of many niches, so that a step which pays
/// only later, such as a swing or a run-up, is not crowded out.
pub fn niche(ram: &Ram) -> u32 {
    let doing = ram[HERO_FLAGS] & !(HERO_JUMPED.1 | HERO_AT_LADDER.1);
    let jump = if ram.is(HERO_JUMPING) { ram[JUMP_STEP] / 4 } else { 0 };
    let swing = if ram.is(HERO_SWINGING) { ram[SWING_PHASE] * 8 + ram[SWING_TIMER] / 2 } else { 0 };
    let speed = if ram.is(HERO_WALKING) { (ram.word(HERO_SPEED) / 32) as u8 } else { 0 };
    let place = [ram[AREA], ram[SCREEN], ram[HERO_X] / BLOCK, ram[HERO_Y] / BLOCK, speed];
    let state = [doing, jump, swing, ram[SPELL], ram[SELECTED_ITEM], ram[HERO_HEALTH]];
    let chance = Slot::all().fold(0, |ways, slot| ways << 1 | ram[FLAGS.of(slot)] & FACES_RIGHT.1);
    let healths = Slot::all().fold(0_u8, |sum, slot| sum.wrapping_add(ram[HEALTH.of(slot)]));
    (FxBuildHasher.hash_one((place, state, chance, healths)) >> 16) as u32
}
