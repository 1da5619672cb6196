//! Plays a plan errand by errand, and plans again from where the hero really is.

use super::fights::Hunt;
use super::paths::Target;
use super::planner::{Plan, Planner};
use super::report::{ReportStep, tell};
use super::schedule::{Errand, State, Step, Task, total};
use super::walker::{LOW_HEALTH, Manner, Trouble, Walker};
use super::{Progress, cures, state_of};
use crate::search::{Obstacle, Take};
use faxsprite_engine::Buttons;
use faxsprite_engine::gear::Thing;
use faxsprite_engine::story::{Action, Condition};

/// How many changes are tried on the rest of a plan after an errand, and on a new plan.
const SMALL_CHANGES: u32 = 500;
const LARGE_CHANGES: u32 = 6000;
/// A run after the first begins with rounds of so many.
const ROUND: i64 = 150_000;
const MOST_ROUNDS: i64 = 40;
/// What one of them counts for, in simulated frames.
const CHANGE_WORK: i64 = 40;
/// The frames that a failure adds to a way or a hunt.
const PENALTY: u32 = 1500;
const MOST_EFFORT: u32 = 4;
/// How many errands he goes back for his health.
const LONGEST_RETREAT: usize = 5;
/// In frames. With more than this to live, health is worth no more.
const LONG_LIFE: u32 = 12_000;
/// What a frame of a plan takes to play with no beam, and what each state of a beam adds to that, with
/// a third to spare.
const PLAIN_WORK: i64 = 700;
const WIDTH_WORK: i64 = 12;
/// Each failure widens the beam of the next try by this much, up to the most effort.
const RESCUE_WIDTH: u32 = 128;

pub struct Player<'a, 'w> {
    pub planner: &'a mut Planner<'w>,
    pub manner: Manner,
    pub work_left: &'a mut i64,
    pub report: &'a mut dyn FnMut(Progress),
}

/// A run up to the start of an errand.
#[derive(Clone)]
pub struct Run {
    pub take: Take,
    pub told: Vec<ReportStep>,
    /// What is left to do.
    pub errands: Vec<Errand>,
}

impl Player<'_, '_> {
    /// Gives the run that wins, or else the longest and what stopped that.
    pub fn play(&mut self, mut run: Run) -> Result<Run, (Box<Run>, String)> {
        // The starts of the errands that are done, and of this one.
        let (mut starts, mut failures) = (vec![run.clone()], 0);
        let (mut furthest, mut most) = ((Box::new(run.clone()), String::new()), 0);
        while *self.work_left > 0 {
            let cause = match self.run_errand(&mut run, failures) {
                Ok(_) if run.errands.is_empty() => return Ok(run),
                Ok(is_done) => {
                    starts.extend(is_done.then(|| run.clone()));
                    if starts.len() > most {
                        (furthest, most, failures) =
                            ((Box::new(run.clone()), String::new()), starts.len(), 0);
                    }
                    continue;
                }
                Err(cause) => cause,
            };
            self.report(&format!("Failed: {cause}"), &run);
            if *self.work_left > 0 || furthest.1.is_empty() {
                furthest.1 = cause;
            }
            failures += 1;
            // Every other time he goes back, and ever further.
            if failures % 2 == 0 {
                starts.truncate(starts.len().saturating_sub(failures as usize / 4).max(1));
                // Little helps a hero who is nearly dead.
                let is_fit = |it: &Run| it.take.session.hero().health >= LOW_HEALTH;
                let fit = starts
                    .iter()
                    .rposition(is_fit)
                    .filter(|it| it + LONGEST_RETREAT > starts.len());
                starts.truncate(fit.map_or(starts.len(), |it| it + 1));
                run = starts[starts.len() - 1].clone();
            }
            // The monsters move on meanwhile, so the next try meets another fight.
            (0..failures % 7).for_each(|_| _ = run.take.turn(Buttons::NONE));
        }
        Err(furthest)
    }

    /// Plans the whole run with all that the earlier ones have taught, and plays that.
    pub fn play_again(&mut self, mut run: Run) -> Option<Run> {
        self.planner.scheduler.count_on_a_beam();
        let state = state_of(self.planner.scheduler.world, run.take.session.ram())?;
        let mut plan = self
            .planner
            .schedule(state, run.errands.clone())
            .or_else(|| self.planner.first_plan(state).ok())?;
        let rounds = (*self.work_left / 16 / CHANGE_WORK / ROUND).clamp(1, MOST_ROUNDS);
        for round in 0..rounds {
            // A plan that is better as a whole may be worse with any one of its errands.
            let fresh =
                (1..rounds - 1).contains(&round).then(|| self.planner.first_plan(state).ok());
            let changes = self.changes(16);
            *self.work_left -= i64::from(changes) * CHANGE_WORK;
            let other =
                self.planner.improve(state, fresh.flatten().unwrap_or(plan.clone()), changes);
            plan = std::cmp::min_by_key(plan, other, |it| total(&it.steps));
            self.report(
                &format!("Looking for a plan under {}", super::clock(total(&plan.steps))),
                &run,
            );
        }
        run.errands = plan.errands;
        self.play(run).ok()
    }

    fn report(&mut self, news: &str, run: &Run) {
        (self.report)(Progress {
            news,
            is_repeat: false,
            buttons: &run.take.buttons,
            work_left: *self.work_left,
        });
    }

    /// Says whether it has done one of the plan's, and has not only paused or healed.
    fn run_errand(&mut self, run: &mut Run, failures: u32) -> Result<bool, String> {
        let world = self.planner.scheduler.world;
        *self.work_left -= i64::from(SMALL_CHANGES) * CHANGE_WORK;
        let state = state_of(world, run.take.session.ram()).ok_or("he is off the map")?;
        let plan = self.replan(state, &run.errands, failures).ok_or("no plan wins from here")?;
        run.errands.clone_from(&plan.errands);
        let Plan { mut errands, steps } =
            cures::put_first(self.planner, state, plan, self.manner, failures);
        let is_cure = errands.len() > run.errands.len();
        let manner = Manner {
            caution: self.caution(&steps) << (failures / 2 % 2),
            effort: (1 + failures / 4).min(MOST_EFFORT),
            screens: if failures % 2 == 1 { 2 } else { self.manner.screens },
            width: self.width(&steps).max((RESCUE_WIDTH * failures.min(MOST_EFFORT)) as usize),
            has_spare_elixir: !steps.iter().any(|it| self.asks_for_elixir(it)),
            wants_gold: steps
                .iter()
                .take_while(|it| it.task != Task::Die)
                .any(|it| matches!(it.task, Task::Earn { .. }) && it.after.gold > it.before.gold),
        };
        for step in steps.iter().take_while(|step| step.errand == 0) {
            let mut told = tell(run.take.session.game(), world, step);
            self.report(&told.task, run);
            let (scheduler, take) = (&mut self.planner.scheduler, &mut run.take);
            let report = &mut |take: &Take, work_left| {
                (self.report)(Progress {
                    news: &told.task,
                    is_repeat: true,
                    buttons: &take.buttons,
                    work_left,
                });
            };
            let mut walker =
                Walker { scheduler, take, manner, work_left: self.work_left, damage: 0, report };
            let (result, damage) = (walker.play(step), walker.damage);
            let frames =
                run.take.buttons.len() as u32 - run.told.iter().map(|it| it.frames).sum::<u32>();
            (told.frames, told.damage, told.gold) =
                (frames, Some(damage), run.take.session.hero().gold);
            let Err(trouble) = result else {
                run.told.push(told);
                continue;
            };
            let (here, cause) =
                (run.take.session.screen(), format!("{}: {}", told.task, trouble.cause));
            let passed = told.screens.iter().rposition(|it| *it == here.to_string()).unwrap_or(0);
            if !matches!(step.task, Task::Earn { .. }) || passed + 1 < told.screens.len() {
                told.cut_short(passed, run.take.session.game().screen_name(here));
            }
            run.told.extend((damage > 0 || passed > 0).then_some(told));
            if trouble.is_pause {
                return Ok(false);
            }
            self.learn(step, &trouble);
            return Err(cause);
        }
        errands.remove(0);
        run.errands = errands;
        Ok(!is_cure)
    }

    fn asks_for_elixir(&self, step: &Step) -> bool {
        let Task::Talk(source, _) = step.task else { return false };
        let scheduler = &self.planner.scheduler;
        let number = usize::from(scheduler.source(source).sprite.value);
        let mut actions = scheduler
            .world
            .survey
            .story
            .dialogues
            .get(number)
            .into_iter()
            .flat_map(|it| &it.actions);
        actions.any(|it| matches!(it, Action::If(Condition::Has(Thing::ELIXIR), _)))
    }

    /// Health is worth little just before a death or the end, to a hero who can dodge.
    fn caution(&self, steps: &[Step]) -> u32 {
        let life = steps.iter().take_while(|it| it.task != Task::Die).map(|it| it.frames);
        let life = if self.manner.width > 0 { life.sum::<u32>().min(LONG_LIFE) } else { LONG_LIFE };
        (self.manner.caution * life).div_ceil(LONG_LIFE).max(1)
    }

    /// The widest beam with which the work that is left would last for these steps.
    fn width(&self, steps: &[Step]) -> usize {
        let a_frame = *self.work_left / i64::from(total(steps).max(1));
        let affordable = (a_frame - PLAIN_WORK).max(0) / WIDTH_WORK;
        self.manner.width.min(affordable as usize)
    }

    /// As many as this part of the work that is left pays for, up to a round.
    fn changes(&self, part: i64) -> u32 {
        (*self.work_left / part / CHANGE_WORK).clamp(SMALL_CHANGES.into(), ROUND) as u32
    }

    fn replan(&mut self, state: State, errands: &[Errand], failures: u32) -> Option<Plan> {
        let (plan, changes) = match self.planner.schedule(state, errands.to_vec()) {
            Some(plan) if failures == 0 && self.manner.width > 0 => (plan, self.changes(400)),
            Some(plan) if failures == 0 => (plan, SMALL_CHANGES),
            Some(plan) => (self.planner.replace_first(state, plan), LARGE_CHANGES),
            None => {
                *self.work_left -= i64::from(LARGE_CHANGES) * CHANGE_WORK;
                (self.planner.first_plan(state).ok()?, LARGE_CHANGES)
            }
        };
        *self.work_left -= i64::from(changes) * CHANGE_WORK;
        Some(self.planner.improve(state, plan, changes))
    }

    /// Makes what has failed count for more, so that the next plan avoids it if it can.
    fn learn(&mut self, step: &Step, trouble: &Trouble) {
        let scheduler = &mut self.planner.scheduler;
        let is_barred = matches!(trouble.obstacle, Obstacle::Terrain { .. });
        let penalty = if is_barred { 8 * PENALTY } else { PENALTY };
        trouble.ways.iter().for_each(|&way| scheduler.paths.penalise(way, penalty));
        match step.task {
            _ if !trouble.ways.is_empty() => {}
            Task::Earn { hunt, .. } => {
                let hunt = &mut scheduler.hunts[hunt];
                let mut rest = hunt.prey.clone();
                rest.retain(
                    |&it| !matches!(trouble.obstacle, Obstacle::Survivor { id, .. } if id == it),
                );
                if rest.len() < hunt.prey.len() && !rest.is_empty() {
                    *hunt = Hunt::of(scheduler.world.data, hunt.place, rest);
                } else {
                    hunt.penalty += penalty;
                }
            }
            Task::Talk(source, _) | Task::Take(source) => {
                // After two failures he tries from another place, or from the air.
                let is_hopeless = is_barred || scheduler.hardness[source] > 4;
                if !is_hopeless || !scheduler.paths.rule_out(Target::Source(source), step.place) {
                    scheduler.hardness[source] = (scheduler.hardness[source] * 4).min(256);
                }
            }
            Task::Die => _ = scheduler.paths.rule_out(Target::Peril, step.place),
        }
    }
}
