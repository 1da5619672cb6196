//! Plans a leg natively from the console's RAM, plays it there turn by turn, and plans again where a
//! wait, lag or a hack's own code has spoilt it.

use super::acts::Input;
use super::goal::{Goal, Progress};
use super::guide::Guide;
use super::pass::{Explorer, Plan};
use super::rules::Rules;
use super::scout::{STATE_BYTES, Scout};
use super::values::{Cost, TURN, Values};
use super::{Error, Obstacle, Setback, Status, Take, Wish};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Ram, Slot};
use faxsprite_play::{EngineChoice, Game, Session};
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

/// How many turns the hero may stand still at a point before a dead end, to meet other monsters.
const MOST_DELAY: u32 = 3;
/// How many dead ends a leg may run into.
const MOST_DEAD_ENDS: u32 = 12;
/// How often a hack's own code may spoil a native plan, before the leg is planned on that code.
const MOST_SURPRISES: u32 = 8;
/// How often a leg is planned again for a turn on the very edge of lag, before it accepts one.
const MOST_RETAKES: u32 = 6;
/// A scout that gives up within so many frames has met a rule rather than a monster.
const QUICK_FAILURE: u64 = 400_000;
/// About the frames that the scout plays from one state.
const FRAMES_A_STATE: u64 = 50;
/// What a frame of a beam counts for, with its estimate.
const BEAM_WORK: u64 = 2;
/// About what one state of a beam counts for on each frame.
const STATE_WORK: u64 = 12;
/// No beam gets more than this part of the work that is left, so that enough stays to finish with.
const BEAM_SHARE: u64 = 6;

/// How hard a leg is searched.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Of a beam, if any.
    pub width: usize,
    /// The scout's.
    pub patience: usize,
    /// What fails natively is tried on a hack's own code too.
    pub is_thorough: bool,
    pub memory: usize,
    /// In simulated frames.
    pub work: u64,
}

pub struct Director<'a> {
    rules: &'a Rules<'a>,
    start: &'a Session,
    guide: Guide<'a>,
    values: Values,
    wish: Option<Wish>,
    /// How many frames a plan may have.
    frames: u32,
    /// It plans on the first, which is faster, unless a hack's own code turns out to matter.
    native: Game,
    exact: Game,
    surprises: Cell<u32>,
    retakes: Cell<u32>,
    work: Cell<u64>,
}

/// The turns that reach the goal, the health that they leave, and what all that costs.
struct Script {
    inputs: Vec<Input>,
    health: u32,
    cost: Cost,
}

impl Director<'_> {
    /// Maps the way from where the hero can move, and hands over a director for it.
    pub fn with<T>(
        rules: &Rules,
        console: &Session,
        values: Values,
        wish: Option<Wish>,
        work: impl FnOnce(&Director) -> T,
    ) -> Result<T, Error> {
        let exact = console.game().turn_by_turn().ok_or(Error::UnknownCode)?;
        let native = exact.with_engine(EngineChoice::Native).unwrap_or(exact.clone());
        let route = rules.route(console)?;
        let start = &rules.take_over(&native, console);
        let wish = match rules.goal {
            Goal::Get { thing, .. } => Some(Wish::Get(thing)),
            _ => wish,
        };
        Ok(work(&Director {
            rules,
            start,
            guide: rules.guide(start, &route),
            values,
            wish,
            frames: rules.last_frame(start, &route) - start.frame(),
            native,
            exact,
            surprises: Cell::new(0),
            retakes: Cell::new(0),
            work: Cell::new(0),
        }))
    }

    /// The frames that it has simulated, by what they cost.
    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// Whether the map has no way.
    pub fn is_hopeless(&self) -> bool {
        self.guide.map.way_uses.is_none()
    }

    pub fn explain(&self, setback: Setback) -> Setback {
        self.rules.explain(self.start, &self.guide, setback)
    }

    pub fn play(
        &self,
        start: &Take,
        effort: Effort,
        report: &dyn Fn(Status),
    ) -> Result<Take, Setback> {
        let mut take = start.clone();
        let mut script = Ok(self.plan(&take.session, effort, report)?);
        // Each point at which a plan was made, with how long the hero has stood still there.
        let (mut points, mut dead_ends) = (vec![(take.mark(), 0)], 0);
        loop {
            let mut progress = match &script {
                Ok(script) => self.follow(&mut take, script)?,
                Err(_) => Progress::Lost,
            };
            let stuck = Setback { obstacle: Obstacle::Console, ..Setback::at(&take.session) };
            let before = dead_ends;
            let is_too_long =
                take.turns - start.turns > 2 * self.frames || self.work() >= effort.work;
            while progress == Progress::Lost || progress == Progress::Open && is_too_long {
                dead_ends += 1;
                while points.pop_if(|(_, delay)| *delay == MOST_DELAY).is_some() {}
                // A dead end that was searched in vain is dearer than one that was walked into.
                dead_ends += if script.is_ok() { 0 } else { 2 };
                let may_go_on = dead_ends <= MOST_DEAD_ENDS && !self.rules.clock.is_up();
                let Some((point, delay)) = points.last_mut().filter(|_| may_go_on && !is_too_long)
                else {
                    return Err(script.err().unwrap_or(stuck));
                };
                *delay += 1;
                take.rewind(point);
                progress = self.stand_still(&mut take, *delay);
            }
            if progress == Progress::Reached {
                return Ok(take);
            }
            script = self.plan(&take.session, effort, report);
            points.extend((dead_ends == before && script.is_ok()).then(|| (take.mark(), 0)));
        }
    }

    fn stand_still(&self, take: &mut Take, turns: u32) -> Progress {
        let turn = |_| self.rules.steady_turn(take, Buttons::NONE.into(), |_| true).0;
        match (0..turns).map(turn).all(|it| it == Progress::Open) {
            true => Progress::Open,
            false => Progress::Lost,
        }
    }

    fn plan(
        &self,
        console: &Session,
        effort: Effort,
        report: &dyn Fn(Status),
    ) -> Result<Script, Setback> {
        let is_rough = self.game().engine() != self.exact.engine();
        let start = self.rules.take_over(self.game(), console);
        let last = self.rules.recording.frames.unwrap_or(start.frame().saturating_add(self.frames));
        let cost = u64::from(start.game().engine().cost());
        let affordable = effort.work.saturating_sub(self.work()) / (cost * FRAMES_A_STATE);
        let most = affordable.min((effort.memory / STATE_BYTES) as u64) as usize;
        let mut scout = Scout::new((self.rules, &self.guide), &start, self.values, last);
        let is_guided = self.rules.means.screens.is_some();
        let patience = effort.patience / if is_guided { cost as usize } else { 1 };
        let found = scout.run(patience, most, report);
        self.count(&start, scout.frames_played);
        let mut best = found.and_then(|inputs| self.rehearse(&start, inputs));
        let frames = best
            .as_ref()
            .map_or(last.saturating_sub(start.frame()), |it| it.inputs.len() as u32 - 1);
        let share = effort.work.saturating_sub(self.work()) / BEAM_SHARE / (u64::from(frames) + 1);
        let (width, memory) =
            ((effort.width as u64).min(share / STATE_WORK) / cost, effort.memory / 4);
        let width = width as usize;
        let is_worth_it = width > 1 && frames > 0 && (best.is_some() || !self.is_hopeless());
        let explorer =
            is_worth_it.then(|| Explorer::new((self.rules, &self.guide), &start, memory));
        let (values, hasty) = (self.values, Values { caution: 0, ..self.values });
        let beams = match values.keeps_health {
            // A slower way may leave him healthier.
            true => &[(values, frames + frames / 4 + 60)][..],
            false => &[(hasty, frames), (values, frames)],
        };
        for (explorer, &(values, frames)) in
            explorer.iter().flat_map(|it| std::iter::repeat(it).zip(beams))
        {
            let found = explorer.run(Plan::Beam { width, values }, frames, report).inputs;
            self.count(&start, BEAM_WORK * explorer.frames_played.swap(0, Relaxed));
            let found = found.and_then(|inputs| self.rehearse(&start, inputs));
            let is_better = |it: &Script| best.as_ref().is_none_or(|best| it.cost < best.cost);
            let Some(found) = found.filter(is_better) else { continue };
            best = Some(found);
            break;
        }
        // A caller who has picked the screens has cheaper things to try than the exact engine.
        let is_due = effort.is_thorough || scout.frames_played < QUICK_FAILURE;
        let is_short = self.rules.means.screens.as_ref().is_none_or(|it| it.len() <= 2 && is_due);
        let is_barred = self.is_hopeless() && self.rules.goal.is_place();
        if is_rough && best.is_none() && is_short && !is_barred {
            self.surprises.set(MOST_SURPRISES);
            return self.plan(console, effort, report);
        }
        best.ok_or_else(|| scout.setback())
    }

    /// The one to plan on.
    fn game(&self) -> &Game {
        if self.surprises.get() < MOST_SURPRISES { &self.native } else { &self.exact }
    }

    fn count(&self, session: &Session, frames: u64) {
        self.work.set(self.work() + frames * u64::from(session.game().engine().cost()));
    }

    /// The inputs up to the goal, if they reach it.
    fn rehearse(&self, start: &Session, mut inputs: Vec<Input>) -> Option<Script> {
        let (mut session, mut played) = (start.clone(), 0);
        let mut waits = 0;
        let turns = inputs.iter().map(|&input| {
            let progress = self.rules.step(&mut session, input);
            waits += self.rules.waits(&session, input).iter().sum::<u32>();
            progress
        });
        let end = turns.inspect(|_| played += 1).find(|&it| it != Progress::Open);
        inputs.truncate(played as usize);
        let script = (end == Some(Progress::Reached)).then(|| {
            let state = match self.values.keeps_health {
                true => self.values.at_goal(self.rules, &mut session, &mut played).1,
                false => 0,
            };
            let cost = (inputs.len() as Cost + Cost::from(waits)) * TURN + state;
            Script { inputs, health: self.rules.health(session.ram()), cost }
        });
        self.count(start, played);
        script
    }

    /// Plays a script on the console, for as long as it promises to work.
    fn follow(&self, take: &mut Take, script: &Script) -> Result<Progress, Setback> {
        let (mut expected, start) = (self.rules.take_over(self.game(), &take.session), take.mark());
        for (index, &input) in script.inputs.iter().enumerate() {
            let (frames, is_refused) = (take.len(), Cell::new(false));
            let finish = |take: &mut Take| {
                is_refused.set(!self.finish(take));
                !is_refused.get()
            };
            let (progress, is_on_edge) = self.rules.steady_turn(take, input, finish);
            // No button has a say in that turn's time, so he has to come to it in another way.
            if is_on_edge && self.retakes.get() < MOST_RETAKES {
                self.retakes.set(self.retakes.get() + 1);
                take.rewind(&start);
                return Ok(self.stand_still(take, self.retakes.get()));
            }
            match progress {
                Progress::Open => {}
                Progress::Reached => return Ok(Progress::Reached),
                Progress::Lost if is_refused.get() => {
                    let obstacle = match self.wish {
                        Some(Wish::Get(thing)) => Obstacle::Refusal(thing),
                        _ => Obstacle::Console,
                    };
                    return Err(Setback { obstacle, ..Setback::at(&take.session) });
                }
                Progress::Lost => {
                    self.surprises.set(self.surprises.get() + MOST_SURPRISES / 4);
                    return Ok(Progress::Lost);
                }
            }
            self.rules.step(&mut expected, input);
            let has_waited = take.session.events().iter().any(|it| it.makes_game_wait());
            if has_waited || !looks_alike(expected.ram(), take.session.ram()) {
                expected = self.rules.take_over(expected.game(), &take.session);
                let rest = self.rehearse(&expected, script.inputs[index + 1..].to_vec());
                if rest.is_none_or(|it| it.health < script.health) {
                    let is_surprise = !has_waited && take.len() == frames + 1;
                    self.surprises.set(self.surprises.get() + u32::from(is_surprise));
                    return Ok(Progress::Open);
                }
            }
        }
        self.surprises.set(self.surprises.get() + MOST_SURPRISES / 4);
        Ok(Progress::Open)
    }

    /// Plays the talk or the death that the goal has begun, and says whether he has had his wish.
    fn finish(&self, take: &mut Take) -> bool {
        let Some(wish) = self.wish.filter(|_| !take.session.is_between_frames()) else {
            return true;
        };
        let done = match self.rules.goal {
            Goal::Die => self.rules.resume(take.clone()),
            _ => self.rules.talk(take, wish),
        };
        done.map(|done| *take = done).is_some()
    }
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
