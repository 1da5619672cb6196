//! One leg of a run. It is planned natively from the console's RAM, played there turn by turn, and
//! planned again where a wait or lag has spoilt it.

use super::acts::{Input, health};
use super::goal::{Goal, Progress};
use super::guide::Guide;
use super::pass::{Explorer, Plan};
use super::rules::{Means, Rules};
use super::scout::{STATE_BYTES, Scout, Values};
use super::{CAUTION, Error, Obstacle, Search, Setback, Status, Take, Wish};
use faxsprite_engine::gear::Thing;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Ram, Slot};
use faxsprite_play::lag::FRAME_CYCLES;
use faxsprite_play::{EngineChoice, Game, ScreenId, Session};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::atomic::Ordering::Relaxed;

/// How many states in a row may get a leg no further, for each point of effort.
const PATIENCE: usize = 20_000;
/// The effort from which a leg that fails natively is always tried on a hack's own code.
const THOROUGH: usize = 8;
/// How many turns the hero may stand still at a point before a dead end, to meet other monsters.
const MOST_DELAY: u32 = 3;
/// How many dead ends a leg may run into.
const MOST_DEAD_ENDS: u32 = 8;
/// Emulators differ by a few cycles, and so on whether a turn that ends this near to the next
/// interrupt is in time.
const EDGE_OF_LAG: std::ops::RangeInclusive<u32> = FRAME_CYCLES - 70..=FRAME_CYCLES + 20;

/// What a [`Take`] is to do next.
#[derive(Clone, Debug)]
pub struct Leg {
    pub goal: Goal,
    /// The frames that a point of health is worth. The last points are worth more.
    pub caution: u32,
    /// The frames that 16 gold are worth.
    pub greed: u32,
    /// Multiplies how long it tries where it is stuck.
    pub effort: u32,
    /// With more than 0, a beam of this width looks for a shorter way that costs no more health.
    pub width: usize,
    /// What it may use up, if the hero carries it.
    pub spends: Vec<Thing>,
    /// Puts on the best gear that he carries, as soon as the menu allows.
    pub equips: bool,
    /// The only screens to map and to enter, besides the goal's.
    pub screens: Option<BTreeSet<ScreenId>>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Refused(#[from] Error),
    #[error("{0}")]
    Stuck(Setback),
}

impl Leg {
    pub fn new(goal: Goal) -> Leg {
        let (caution, spends) = (CAUTION, Means::usual());
        Leg { goal, caution, greed: 0, effort: 1, width: 0, spends, equips: true, screens: None }
    }
}

impl Take {
    /// Plays on to a goal. A [`Goal::Talk`] ends as the dialogue opens, and [`Goal::Die`] as he dies.
    pub fn go(&mut self, leg: &Leg) -> Result<(), Failure> {
        let mut rules = Rules::plain(leg.goal, self.session.game());
        let here = self.session.screen();
        let screens =
            leg.screens.clone().map(|screens| screens.into_iter().chain([here]).collect());
        rules.means =
            Means { menus: true, equips: leg.equips, spends: leg.spends.clone(), screens };
        let start = rules.resume(self.branch()).ok_or(Error::NotPlaying(self.session.frame()))?;
        let values = Values { caution: leg.caution, greed: leg.greed, keeps_health: true };
        let (budget, memory) =
            ((leg.width, PATIENCE * leg.effort as usize), Search::MEGABYTES << 20);
        let played = Director::with(&rules, &start.session, values, |director| {
            let played = director.play(&start, budget, memory, &|_| {});
            self.work += director.work.get();
            played.map_err(|setback| director.explain(setback))
        })?;
        self.append(played.map_err(Failure::Stuck)?);
        Ok(())
    }
}

pub(super) struct Director<'a> {
    rules: &'a Rules<'a>,
    start: &'a Session,
    guide: Guide<'a>,
    values: Values,
    /// How many frames a plan may have.
    frames: u32,
    /// It plans on the first, which is faster, unless a hack's own code turns out to matter.
    native: Game,
    exact: Game,
    is_native_enough: Cell<bool>,
    work: Cell<u64>,
}

/// The turns that reach the goal, and the health that they leave.
struct Script {
    inputs: Vec<Input>,
    health: u32,
}

impl Director<'_> {
    /// Maps the way from where the hero can move, and hands over a director for it.
    pub fn with<T>(
        rules: &Rules,
        console: &Session,
        values: Values,
        work: impl FnOnce(&Director) -> T,
    ) -> Result<T, Error> {
        let exact = console.game().turn_by_turn().ok_or(Error::UnknownCode)?;
        let native = exact.with_engine(EngineChoice::Native).unwrap_or(exact.clone());
        let route = rules.route(console)?;
        let start = &turn_by_turn(&native, console);
        let (guide, frames) =
            (rules.guide(start, &route), rules.last_frame(start, &route) - start.frame());
        let (is_native_enough, count) = (Cell::new(true), Cell::new(0));
        Ok(work(&Director {
            rules,
            start,
            guide,
            values,
            frames,
            native,
            exact,
            is_native_enough,
            work: count,
        }))
    }

    /// Whether the map has no way.
    pub fn is_hopeless(&self) -> bool {
        self.guide.map.way_uses.is_none()
    }

    pub fn explain(&self, setback: Setback) -> Setback {
        self.rules.explain(self.start, &self.guide, setback)
    }

    /// `budget` is the width of a beam, if any, and the scout's patience.
    pub fn play(
        &self,
        start: &Take,
        budget: (usize, usize),
        memory: usize,
        report: &dyn Fn(Status),
    ) -> Result<Take, Setback> {
        let mut take = start.clone();
        let mut script = Ok(self.plan(&take.session, budget, memory, report)?);
        // Each point at which a plan was made, with how long the hero has stood still there.
        let (mut points, mut dead_ends) = (vec![(take.mark(), 0)], 0);
        loop {
            let mut progress =
                script.as_ref().map_or(Progress::Lost, |it| self.follow(&mut take, it));
            let stuck = Setback { obstacle: Obstacle::Console, ..Setback::at(&take.session) };
            let before = dead_ends;
            let is_too_long = take.turns - start.turns > 2 * self.frames;
            while progress == Progress::Lost || progress == Progress::Open && is_too_long {
                dead_ends += 1;
                while points.pop_if(|(_, delay)| *delay == MOST_DELAY).is_some() {}
                let may_go_on = dead_ends <= MOST_DEAD_ENDS && !self.rules.clock.is_up();
                let Some((point, delay)) = points.last_mut().filter(|_| may_go_on && !is_too_long)
                else {
                    return Err(script.err().unwrap_or(stuck));
                };
                *delay += 1;
                take.rewind(point);
                let mut turns =
                    (0..*delay).map(|_| self.rules.turn(&mut take, Buttons::NONE.into()));
                progress = turns.find(|&it| it != Progress::Open).unwrap_or(Progress::Open);
            }
            if progress == Progress::Reached {
                return self.finish(take);
            }
            script = self.plan(&take.session, budget, memory, report);
            points.extend((dead_ends == before && script.is_ok()).then(|| (take.mark(), 0)));
        }
    }

    /// Plays the talk that gets him a thing.
    fn finish(&self, take: Take) -> Result<Take, Setback> {
        match self.rules.goal {
            Goal::Get { thing, .. } if !take.session.is_between_frames() => {
                let refusal =
                    Setback { obstacle: Obstacle::Refusal(thing), ..Setback::at(&take.session) };
                self.rules.talk(&take, Wish::Get(thing)).ok_or(refusal)
            }
            _ => Ok(take),
        }
    }

    fn plan(
        &self,
        console: &Session,
        (width, patience): (usize, usize),
        memory: usize,
        report: &dyn Fn(Status),
    ) -> Result<Script, Setback> {
        let is_rough = self.is_native_enough.get() && self.native.engine() != self.exact.engine();
        let start = turn_by_turn(if is_rough { &self.native } else { &self.exact }, console);
        let last = self.rules.recording.frames.unwrap_or(start.frame().saturating_add(self.frames));
        let mut scout = Scout::new((self.rules, &self.guide), &start, self.values, last);
        let found = scout.run(patience, memory / STATE_BYTES, report);
        let cost = u64::from(start.game().engine().cost());
        self.work.set(self.work.get() + cost * scout.frames_played);
        let mut best = found.and_then(|inputs| self.rehearse(&start, inputs));
        let explorer =
            (width > 0).then(|| Explorer::new((self.rules, &self.guide), &start, memory / 4));
        for (explorer, caution) in
            explorer.iter().flat_map(|it| [(it, 0), (it, self.values.caution)])
        {
            let frames = best
                .as_ref()
                .map_or(last.saturating_sub(start.frame()), |it| it.inputs.len() as u32 - 1);
            let found = explorer.run(Plan::Beam { width, caution }, frames, report).inputs;
            self.work.set(self.work.get() + explorer.frames_played.swap(0, Relaxed));
            let Some(found) = found.and_then(|inputs| self.rehearse(&start, inputs)) else {
                continue;
            };
            if !self.values.keeps_health
                || best.as_ref().is_none_or(|best| found.health >= best.health)
            {
                best = Some(found);
                break;
            }
        }
        let holds = |it: &Script| self.still_holds(console, &it.inputs, it.health);
        // A caller who has picked the screens has cheaper things to try than the exact engine.
        let is_guided = self.rules.means.screens.is_some() && patience < THOROUGH * PATIENCE;
        let gives_up = || self.is_hopeless() || is_guided;
        if is_rough && !best.as_ref().map_or_else(gives_up, holds) {
            self.is_native_enough.set(false);
            return self.plan(console, (width, patience), memory, report);
        }
        best.ok_or_else(|| scout.setback())
    }

    /// The inputs up to the goal, if they reach it.
    fn rehearse(&self, start: &Session, mut inputs: Vec<Input>) -> Option<Script> {
        let mut session = start.clone();
        let mut turns = inputs.iter().map(|&input| self.rules.step(&mut session, input)).zip(1..);
        let (progress, length) = turns.find(|it| it.0 != Progress::Open)?;
        inputs.truncate(length);
        self.work.set(self.work.get() + length as u64);
        (progress == Progress::Reached).then(|| Script { inputs, health: health(session.ram()) })
    }

    fn still_holds(&self, console: &Session, inputs: &[Input], health: u32) -> bool {
        let rest = self.rehearse(&turn_by_turn(&self.exact, console), inputs.to_vec());
        rest.is_some_and(|it| it.health >= health)
    }

    /// Plays a script on the console, for as long as the rest of it works.
    fn follow(&self, take: &mut Take, script: &Script) -> Progress {
        let mut expected = turn_by_turn(&self.exact, &take.session);
        for (index, &input) in script.inputs.iter().enumerate() {
            let progress = self.turn_clear_of_lag(take, input);
            if progress != Progress::Open {
                return progress;
            }
            self.rules.step(&mut expected, input);
            let has_waited = take.session.events().iter().any(|it| it.makes_game_wait());
            if has_waited || !looks_alike(expected.ram(), take.session.ram()) {
                if !self.still_holds(&take.session, &script.inputs[index + 1..], script.health) {
                    break;
                }
                expected.restore(take.session.state());
            }
        }
        Progress::Open
    }

    /// Where a turn would be on the edge of lag, plays it with the nearest buttons that are not.
    fn turn_clear_of_lag(&self, take: &mut Take, input: Input) -> Progress {
        let is_on_edge = |take: &Take| {
            let cost = take.session.console().and_then(|it| it.cost());
            cost.is_some_and(|cost| EDGE_OF_LAG.contains(&cost.total()))
        };
        let mark = take.mark();
        let progress = self.rules.turn(take, input);
        let (true, Input::Hold(held)) = (is_on_edge(take), input) else { return progress };
        for button in
            [Buttons::DOWN, Buttons::UP, Buttons::B, Buttons::LEFT, Buttons::RIGHT, Buttons::A]
        {
            take.rewind(&mark);
            let progress = self.rules.turn(take, Buttons(held.0 ^ button.0).into());
            let has_waited = take.session.events().iter().any(|it| it.makes_game_wait());
            if progress != Progress::Lost && !has_waited && !is_on_edge(take) {
                return progress;
            }
        }
        take.rewind(&mark);
        self.rules.turn(take, input)
    }
}

fn turn_by_turn(game: &Game, console: &Session) -> Session {
    let mut session = Session::from_snapshot(game, console.snapshot());
    session.set_drawing(false);
    session.set_doors(console.has_doors() || console.game().engine().plays_whole_game());
    session
}

/// Whether all that moves is in the same place.
fn looks_alike(one: &Ram, other: &Ram) -> bool {
    let hero = [HERO_X, HERO_X_FRACTION, HERO_Y, HERO_FLAGS, HERO_HEALTH, HELD, RANDOM_POSITION];
    let sprites = Slot::all().flat_map(|slot| [ID, X, Y, HEALTH].map(|it| it.of(slot)));
    hero.into_iter()
        .chain([WING_BOOTS, SPELL_X])
        .chain(sprites)
        .all(|byte| one[byte] == other[byte])
}
