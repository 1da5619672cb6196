//! One pass over the frames: all states of a frame, then all of the next.

use super::acts::Input;
use super::goal::Progress;
use super::guide::{Guide, Scratch};
use super::map::FRAME;
use super::state::{Packed, Relevance, StrayWrites};
use super::trail::{Link, Trail};
use super::{Rules, Status};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Ram, Slot};
use faxsprite_play::{ScreenId, Session, Snapshot};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// How many states are expanded before their children's duplicates are dropped.
const BATCH: usize = 2048;
/// How much worse each further state of a niche counts.
const CROWDING: u32 = 2 * FRAME;
/// How much worse a niche counts for each frame on which a beam has kept it. This fills up a dead
/// end that only looks near the goal, until the beam spills out of it.
const STALENESS: u32 = FRAME / 2;
/// How far behind its best states the last of a cautious beam are.
const HANGING_BACK: usize = 60 * FRAME as usize;
/// A beam gives up after this many frames without a state better than all before.
const PATIENCE: u32 = 600;
/// How many niches a beam remembers for each state of its width.
const NICHES_A_STATE: usize = 32;
/// On a longer way than this, health is worth no more.
const LONG_WAY: u32 = 600 * FRAME;
/// Start pauses the game and Select opens its menu, so no way holds them.
const MENU_BUTTONS: u8 = Buttons::START.0 | Buttons::SELECT.0;

#[derive(Clone, Copy)]
pub enum Plan {
    /// Tries the useful buttons, and keeps the best `width` states of each frame.
    /// `caution` is the least frames that a point of health is worth.
    Beam { width: usize, caution: u32 },
    /// Tries all 64 sets of buttons, and gives up at a frame with more states than `most`.
    Exhaustive { most: usize },
}

pub struct Pass {
    pub inputs: Option<Vec<Input>>,
    /// No state of this pass reached the goal in this many frames.
    pub fruitless: u32,
    /// No state was left to go on from.
    pub died_out: bool,
}

/// Runs passes from one start.
pub struct Explorer<'a> {
    rules: &'a Rules<'a>,
    start: &'a Session,
    guide: &'a Guide<'a>,
    pub relevance: Relevance,
    trail_bytes: usize,
    /// One for each thread.
    workers: Vec<Mutex<Worker>>,
    pub frames_played: AtomicU64,
    /// See [`StrayWrites`].
    pub saw_stray_write: AtomicBool,
}

struct Worker {
    session: Session,
    scratch: Scratch,
}

/// The states after some frame, packed against the first of them.
struct Layer {
    base: Snapshot,
    states: Vec<Packed>,
}

/// A state that is kept only as the way to it, until it is chosen.
#[derive(Clone, Copy)]
struct Child {
    link: Link,
    estimate: u32,
    niche: u32,
}

/// What a beam remembers of its earlier frames.
#[derive(Default)]
struct Beam {
    staleness: FxHashMap<u32, u32>,
    best: Option<u32>,
    idle_frames: u32,
}

/// What the buttons make of one state.
enum Brood {
    Goal(Link),
    Children(Vec<(u128, Child)>),
}

impl<'a> Explorer<'a> {
    pub fn new(
        (rules, guide): (&'a Rules, &'a Guide),
        start: &'a Session,
        trail_bytes: usize,
    ) -> Explorer<'a> {
        let worker = |_| Mutex::new(Worker { session: start.clone(), scratch: Scratch::default() });
        Explorer {
            rules,
            start,
            guide,
            relevance: Relevance::new(start, rules.heeds_talk()),
            trail_bytes,
            workers: (0..rayon::current_num_threads()).map(worker).collect(),
            frames_played: AtomicU64::new(0),
            saw_stray_write: AtomicBool::new(false),
        }
    }

    /// Looks for a way of at most `frames` frames, and tells `report` how far it is.
    pub fn run(&self, plan: Plan, frames: u32, report: impl Fn(Status)) -> Pass {
        let base = self.start.snapshot();
        let mut layer = Layer { states: vec![Packed::new(self.start, base.ram())], base };
        let (mut trail, mut pass) =
            (Trail::default(), Pass { inputs: None, fruitless: 0, died_out: false });
        let mut beam = Beam::default();
        while pass.fruitless < frames
            && beam.idle_frames < PATIENCE
            && trail.bytes() <= self.trail_bytes
        {
            let (mut seen, mut children) = (FxHashSet::default(), Vec::new());
            let is_overrun =
                |states: usize| matches!(plan, Plan::Exhaustive { most } if states > most);
            for first in (0..layer.states.len()).step_by(BATCH) {
                let batch = (first..layer.states.len().min(first + BATCH)).into_par_iter();
                let broods: Option<Vec<_>> =
                    batch.map(|parent| self.expand(plan, &layer, parent)).collect();
                let Some(broods) = broods else { return pass };
                for brood in broods {
                    match brood {
                        Brood::Goal(link) => {
                            return Pass { inputs: Some(trail.inputs_to(link)), ..pass };
                        }
                        // Once overrun, the rest of the layer is only searched for the goal.
                        Brood::Children(_) if is_overrun(children.len()) => {}
                        Brood::Children(new) => {
                            children.extend(
                                new.into_iter()
                                    .filter(|&(key, _)| seen.insert(key))
                                    .map(|(_, child)| child),
                            );
                        }
                    }
                }
            }
            pass.fruitless += 1;
            pass.died_out = children.is_empty();
            if pass.died_out || is_overrun(children.len()) {
                break;
            }
            if let Plan::Beam { width, caution } = plan {
                beam.keep_best(&mut children, width, if caution > 0 { width / 2 } else { 0 });
            }
            let links: Vec<Link> = children.iter().map(|child| child.link).collect();
            layer = self.follow(&layer, &links);
            trail.push(links);
            let is_proof = matches!(plan, Plan::Exhaustive { .. });
            report(Status {
                is_proof,
                frame: layer.base.frame(),
                screen: ScreenId::of(layer.base.ram()),
                states: layer.states.len(),
                best: None,
            });
        }
        pass
    }

    fn worker(&self) -> MutexGuard<'_, Worker> {
        let number = rayon::current_thread_index().unwrap_or(0) % self.workers.len();
        self.workers[number].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives `None` once the time is up.
    fn expand(&self, plan: Plan, layer: &Layer, parent: usize) -> Option<Brood> {
        if self.rules.clock.is_up() {
            return None;
        }
        let Worker { session, scratch } = &mut *self.worker();
        layer.load(parent, session);
        let state = session.snapshot();
        let choices: Vec<Input> = match plan {
            Plan::Beam { .. } => self.guide.inputs(state.ram(), scratch),
            Plan::Exhaustive { .. } => all_buttons().iter().copied().map(Input::Hold).collect(),
        };
        self.frames_played.fetch_add(choices.len() as u64, Relaxed);
        let mut children: Vec<(u128, Child)> = Vec::with_capacity(choices.len().min(12));
        for input in choices {
            session.restore(&state);
            let link = Link { parent: parent as u32, input };
            match self.step(plan, session, input) {
                Progress::Reached => return Some(Brood::Goal(link)),
                Progress::Lost => continue,
                Progress::Open => {}
            }
            let (ram, key) = (session.ram(), self.relevance.key(session));
            if children.iter().all(|&(sibling, _)| sibling != key) {
                let (estimate, niche) = match plan {
                    Plan::Beam { caution, .. } => (
                        with_caution(
                            self.guide.estimate(ram, scratch),
                            self.rules.health(ram),
                            caution,
                        ),
                        niche(
                            ram,
                            caution > 0
                                || self.guide.goal.is_fight() && self.guide.is_in_sight(ram),
                        ),
                    ),
                    Plan::Exhaustive { .. } => (0, 0),
                };
                children.push((key, Child { link, estimate, niche }));
            }
        }
        Some(Brood::Children(children))
    }

    fn step(&self, plan: Plan, session: &mut Session, input: Input) -> Progress {
        let Plan::Exhaustive { .. } = plan else { return self.rules.step(session, input) };
        let mut writes = StrayWrites { data: self.start.game().data(), seen: false };
        let progress = self.rules.step_watched(session, input, Some(&mut writes));
        if writes.seen {
            self.saw_stray_write.store(true, Relaxed);
        }
        progress
    }

    /// Plays the chosen children again, which is cheaper than keeping them all.
    fn follow(&self, layer: &Layer, links: &[Link]) -> Layer {
        let play = |link: &Link| {
            let mut worker = self.worker();
            layer.load(link.parent as usize, &mut worker.session);
            self.rules.step(&mut worker.session, link.input);
            worker
        };
        let base = play(&links[0]).session.snapshot();
        let states =
            links.par_iter().map(|link| Packed::new(&play(link).session, base.ram())).collect();
        Layer { base, states }
    }
}

impl Layer {
    fn load(&self, number: usize, session: &mut Session) {
        session.restore(&self.base);
        self.states[number].unpack_over(session);
    }
}

/// Health matters more the less there is of it, and the longer the way still is.
fn with_caution(time: u32, health: u32, caution: u32) -> u32 {
    let way = time.min(LONG_WAY);
    time + caution * (way / (health + 8) + u32::from(u8::MAX).saturating_sub(health) * FRAME)
}

/// States of one niche are much alike. A beam keeps some of many niches, so that a step which pays
/// only later, such as a swing or a run-up, is not crowded out.
fn niche(ram: &Ram, is_fight: bool) -> u32 {
    let doing = ram[HERO_FLAGS] & !(HERO_JUMPED.1 | HERO_AT_LADDER.1);
    let jump = if ram.is(HERO_JUMPING) { ram[JUMP_STEP] / 4 } else { 0 };
    let swings = ram.is(HERO_SWINGING) && is_fight;
    let swing = if swings { ram[SWING_PHASE] * 8 + ram[SWING_TIMER] / 2 } else { 0 };
    let place = [ram[AREA], ram[SCREEN], ram[HERO_X] / 8, ram[HERO_Y] / 8];
    let state = [doing, jump, swing, ram[SPELL], ram[SELECTED_ITEM], ram[HERO_HEALTH]];
    let chance = Slot::all().fold(0, |ways, slot| ways << 1 | ram[FLAGS.of(slot)] & FACES_RIGHT.1);
    let healths = Slot::all().fold(0_u8, |sum, slot| sum.wrapping_add(ram[HEALTH.of(slot)]));
    (FxBuildHasher.hash_one((place, state, chance, healths)) >> 16) as u32
}

/// The fewest buttons come first.
fn all_buttons() -> &'static [Buttons] {
    static ALL: std::sync::LazyLock<Vec<Buttons>> = std::sync::LazyLock::new(|| {
        let mut all: Vec<_> =
            (0..=u8::MAX).filter(|bits| bits & MENU_BUTTONS == 0).map(Buttons).collect();
        all.sort_by_key(|buttons| buttons.0.count_ones());
        all
    });
    &ALL
}

impl Beam {
    /// Of the `width` that it keeps, `reserve` follow the others at even distances. They live on
    /// where all the best are about to be hit, and are near enough to take over.
    fn keep_best(&mut self, children: &mut Vec<Child>, width: usize, reserve: usize) {
        children.par_sort_by_key(|child| child.estimate);
        self.idle_frames += 1;
        if self.best.is_none_or(|best| children[0].estimate < best) {
            (self.best, self.idle_frames) = (Some(children[0].estimate), 0);
        }
        let mut penalties: FxHashMap<u32, u32> = FxHashMap::default();
        for child in children.iter_mut() {
            let stale = || self.staleness.get(&child.niche).copied().unwrap_or(0);
            let penalty = penalties.entry(child.niche).or_insert_with(stale);
            child.estimate = child.estimate.saturating_add(*penalty);
            *penalty = penalty.saturating_add(CROWDING);
        }
        children.par_sort_by_key(|child| child.estimate);
        let best = width - reserve;
        if children.len() > width {
            let (lead, mut next) = (children[best - 1].estimate, best);
            for pick in 0..reserve {
                let lag = HANGING_BACK * (pick + 1) / reserve;
                // Enough are left for the later picks.
                let left = &children[next..children.len() - (reserve - pick)];
                next += left.partition_point(|child| ((child.estimate - lead) as usize) < lag);
                children[best + pick] = children[next];
                next += 1;
            }
        }
        children.truncate(width);
        if self.staleness.len() > NICHES_A_STATE * width {
            // Most were only passed through.
            self.staleness.retain(|_, staleness| {
                *staleness = staleness.saturating_sub(STALENESS);
                *staleness > 0
            });
        }
        for child in children.iter().filter(|child| penalties.remove(&child.niche).is_some()) {
            *self.staleness.entry(child.niche).or_default() += STALENESS;
        }
    }
}
