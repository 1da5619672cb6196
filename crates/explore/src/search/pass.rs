//! One pass over the frames: all states of a frame, then all of the next.

use super::acts::Input;
use super::beam::{Beam, Child, Past, niche};
use super::goal::Progress;
use super::guide::{Guide, Scratch};
use super::state::{Packed, Relevance, StrayWrites};
use super::trail::{Link, Trail};
use super::values::{BLOW, Cost, TURN, Values};
use super::{Rules, Status};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Event};
use faxsprite_play::{ScreenId, Session, Snapshot};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// How many states are expanded before their children's duplicates are dropped.
const BATCH: usize = 2048;
/// Fewer states than this are not worth waking another core for.
const FEW: usize = 100;
/// Where the game goes on after the goal, this width is enough on a screen with no monster.
const CALM_WIDTH: usize = 96;
/// How many of a frame's arrivals are tried for what hits him just after.
const MOST_ARRIVALS: usize = 8;
/// Start pauses the game and Select opens its menu, so no way holds them.
const MENU_BUTTONS: u8 = Buttons::START.0 | Buttons::SELECT.0;

#[derive(Clone, Copy)]
pub enum Plan {
    /// Tries the useful buttons, and keeps the best `width` states of each frame.
    Beam { width: usize, values: Values },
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
    states: Vec<(Packed, Past)>,
}

/// What the buttons make of one state.
#[derive(Default)]
struct Brood {
    arrivals: Vec<Child>,
    children: Vec<(u128, Child)>,
}

impl Plan {
    /// Those of a beam whose hero plays on after the goal, so that the first to arrive may not be best.
    fn lasting_values(self) -> Option<Values> {
        match self {
            Plan::Beam { values, .. } if values.keeps_health => Some(values),
            _ => None,
        }
    }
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
        let mut layer =
            Layer { states: vec![(Packed::new(self.start, base.ram()), Past::default())], base };
        let (mut trail, mut pass) =
            (Trail::default(), Pass { inputs: None, fruitless: 0, died_out: false });
        let (mut beam, mut least) = (Beam::default(), Cost::MAX);
        let is_overrun = |states: usize| matches!(plan, Plan::Exhaustive { most } if states > most);
        while pass.fruitless < frames && !beam.is_stuck() && trail.bytes() <= self.trail_bytes {
            let (mut seen, mut children, mut arrivals) =
                (FxHashSet::default(), Vec::new(), Vec::new());
            for first in (0..layer.states.len()).step_by(BATCH) {
                let batch = first..layer.states.len().min(first + BATCH);
                for brood in map_all(batch, |parent| self.expand(plan, &layer, parent)) {
                    let Some(brood) = brood else { return pass };
                    arrivals.extend(brood.arrivals);
                    if let (Some(first), None) = (arrivals.first(), plan.lasting_values()) {
                        return Pass { inputs: Some(trail.inputs_to(first.link)), ..pass };
                    }
                    // Once overrun, the rest of the layer is only searched for the goal.
                    if !is_overrun(children.len()) {
                        let new = brood.children.into_iter().filter(|&(key, _)| seen.insert(key));
                        children.extend(new.map(|(_, child)| child));
                    }
                }
            }
            if let Some(values) = plan.lasting_values() {
                let now = Cost::from(pass.fruitless) * TURN;
                if let Some((cost, link)) = self.cheapest(values, &layer, arrivals, least - now) {
                    (least, pass.inputs) = (now + cost, Some(trail.inputs_to(link)));
                }
                children.retain(|it| now + TURN + it.time + it.price < least);
            }
            pass.fruitless += 1;
            pass.died_out = children.is_empty();
            if pass.died_out || is_overrun(children.len()) {
                break;
            }
            if let Plan::Beam { width, values } = plan {
                let is_calm = values.keeps_health && !layer.meets_a_foe(self);
                beam.keep_best(&mut children, if is_calm { width.min(CALM_WIDTH) } else { width });
            }
            layer = self.follow(&layer, &children);
            trail.push(children.iter().map(|child| child.link).collect());
            report(Status {
                is_proof: matches!(plan, Plan::Exhaustive { .. }),
                frame: layer.base.frame(),
                screen: ScreenId::of(layer.base.ram()),
                states: layer.states.len(),
                best: None,
            });
        }
        pass
    }

    /// The arrival that costs least, if that is less than `bound`.
    fn cheapest(
        &self,
        values: Values,
        layer: &Layer,
        mut arrivals: Vec<Child>,
        mut bound: Cost,
    ) -> Option<(Cost, Link)> {
        arrivals.sort_by_key(|it| it.time + it.price);
        let mut best = None;
        for arrival in arrivals.iter().take(MOST_ARRIVALS) {
            if arrival.time + arrival.price >= bound {
                break;
            }
            let session = &mut self.play(layer, arrival.link).session;
            let waits = Cost::from(arrival.past.loads + arrival.past.windows) * TURN;
            let cost = waits + values.at_goal(self.rules, session, &mut 0).1;
            if cost < bound {
                (bound, best) = (cost, Some((cost, arrival.link)));
            }
        }
        best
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
        let (ram, turns) = (state.ram(), state.frame() - self.start.frame());
        let choices: Vec<Input> = match plan {
            // A width goes much further if he chooses only on every other frame.
            Plan::Beam { values, .. }
                if values.keeps_health
                    && turns % 2 == 1
                    && !ram.is(HERO_AT_LADDER)
                    && ram[HELD] & MENU_BUTTONS == 0 =>
            {
                vec![Input::Hold(Buttons(ram[HELD]))]
            }
            Plan::Beam { .. } => self.guide.inputs(ram, scratch),
            Plan::Exhaustive { .. } => all_buttons().iter().copied().map(Input::Hold).collect(),
        };
        self.frames_played.fetch_add(choices.len() as u64, Relaxed);
        let mut brood = Brood::default();
        for (index, &input) in choices.iter().enumerate() {
            if index > 0 {
                session.restore(&state);
            }
            let progress = self.step(plan, session, input);
            if progress == Progress::Lost {
                continue;
            }
            let key = self.relevance.key(session);
            if progress == Progress::Open && brood.children.iter().any(|it| it.0 == key) {
                continue;
            }
            let link = Link { parent: parent as u32, input };
            let mut child =
                Child { link, past: layer.states[parent].1, time: 0, price: 0, niche: 0 };
            if let Plan::Beam { values, .. } = plan {
                self.weigh(&mut child, values, (session, progress), scratch);
            }
            match progress {
                Progress::Reached => brood.arrivals.push(child),
                _ => brood.children.push((key, child)),
            }
        }
        Some(brood)
    }

    fn weigh(
        &self,
        child: &mut Child,
        values: Values,
        (session, progress): (&Session, Progress),
        scratch: &mut Scratch,
    ) {
        let (ram, [loads, windows]) = (session.ram(), self.rules.waits(session, child.link.input));
        let is_open = progress == Progress::Open;
        // A dialogue that is the goal costs all alike.
        let past = &mut child.past;
        past.windows += if is_open { windows } else { 0 };
        past.loads += loads;
        past.blows += session
            .events()
            .iter()
            .filter(|it| matches!(it, Event::SpriteHit { damage: 1.., .. }))
            .count() as u32;
        let left = if is_open { self.guide.estimate(ram, scratch).into() } else { 0 };
        child.time = Cost::from(past.loads) * TURN + left;
        child.price = Cost::from(past.windows) * TURN - Cost::from(past.blows) * BLOW
            + values.of(self.rules.goal, session, self.rules.health(ram)).1;
        child.niche = niche(ram);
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

    fn play(&self, layer: &Layer, link: Link) -> MutexGuard<'_, Worker> {
        let mut worker = self.worker();
        layer.load(link.parent as usize, &mut worker.session);
        self.rules.step(&mut worker.session, link.input);
        worker
    }

    /// Plays the chosen children again, which is cheaper than keeping them all.
    fn follow(&self, layer: &Layer, children: &[Child]) -> Layer {
        let base = self.play(layer, children[0].link).session.snapshot();
        let states = map_all(0..children.len(), |number| {
            let Child { link, past, .. } = children[number];
            (Packed::new(&self.play(layer, link).session, base.ram()), past)
        });
        Layer { base, states }
    }
}

impl Layer {
    fn load(&self, number: usize, session: &mut Session) {
        session.restore(&self.base);
        self.states[number].0.unpack_over(session);
    }

    /// Whether its best or its worst state is on a screen with a monster.
    fn meets_a_foe(&self, explorer: &Explorer) -> bool {
        let session = &mut explorer.worker().session;
        self.load(self.states.len() - 1, session);
        [self.base.ram(), session.ram()].iter().any(|ram| explorer.guide.nearest_foe(ram).is_some())
    }
}

fn map_all<T: Send>(numbers: Range<usize>, work: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    match numbers.len() < FEW || rayon::current_num_threads() == 1 {
        true => numbers.map(work).collect(),
        false => numbers.into_par_iter().map(work).collect(),
    }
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
