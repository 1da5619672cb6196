//! Plays a plan errand by errand, and plans again from where the hero really is.

use super::planner::{Plan, Planner};
use super::report::{Told, tell};
use super::schedule::{Errand, State, Step, Task, total};
use super::survey::Offer;
use super::walker::{Manner, Trouble, Walker};
use super::{Progress, state_of};
use crate::search::Take;
use faxsprite_engine::Buttons;
use faxsprite_engine::gear::Thing;
use faxsprite_engine::story::{Action, Answer};

/// How many changes are tried on the rest of a plan after an errand, and on a new plan.
const SMALL_CHANGES: u32 = 500;
const LARGE_CHANGES: u32 = 6000;
/// What one of them counts for, in simulated frames.
const CHANGE_WORK: i64 = 200;
/// The frames that a point of health is worth to a hero who has one, less the more he has.
const HEALTH_WORTH: u32 = 2400;
/// The frames that a failure adds to a way or a hunt.
const PENALTY: u32 = 1500;
/// The frames that a first red potion is worth.
const POTION_WORTH: u32 = 1500;
const MOST_EFFORT: u32 = 8;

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
    pub told: Vec<Told>,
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
                run = starts[starts.len() - 1].clone();
            }
            // The monsters move on meanwhile, so the next try meets another fight.
            (0..failures % 7).for_each(|_| _ = run.take.turn(Buttons::NONE));
        }
        Err(furthest)
    }

    fn report(&mut self, news: &str, run: &Run) {
        (self.report)(Progress { news, buttons: &run.take.buttons, work_left: *self.work_left });
    }

    /// Says whether it has done one of the plan's, and has not only paused or healed.
    fn run_errand(&mut self, run: &mut Run, failures: u32) -> Result<bool, String> {
        let world = self.planner.scheduler.world;
        *self.work_left -= i64::from(SMALL_CHANGES) * CHANGE_WORK;
        let state = state_of(world, run.take.session.ram()).ok_or("he is off the map")?;
        let plan = self.replan(state, &run.errands, failures).ok_or("no plan wins from here")?;
        run.errands.clone_from(&plan.errands);
        let Plan { mut errands, steps } = self.with_healing(state, plan, failures);
        let is_cure = errands.len() > run.errands.len();
        let manner = Manner {
            caution: self.manner.caution << (failures / 2).min(3),
            effort: (1 << (failures / 2).min(8)).min(MOST_EFFORT),
            screens: if failures % 2 == 1 { 2 } else { self.manner.screens },
            ..self.manner
        };
        for step in steps.iter().take_while(|step| step.errand == 0) {
            let mut told = tell(run.take.session.game(), world, step);
            self.report(&told.task, run);
            let (scheduler, take) = (&mut self.planner.scheduler, &mut run.take);
            let mut walker =
                Walker { scheduler, take, manner, work_left: self.work_left, damage: 0 };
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

    fn replan(&mut self, state: State, errands: &[Errand], failures: u32) -> Option<Plan> {
        let (plan, changes) = match self.planner.schedule(state, errands.to_vec()) {
            Some(plan) if failures == 0 => (plan, SMALL_CHANGES),
            Some(plan) => (plan, LARGE_CHANGES),
            None => {
                *self.work_left -= i64::from(LARGE_CHANGES) * CHANGE_WORK;
                (self.planner.first_plan(state).ok()?, LARGE_CHANGES)
            }
        };
        *self.work_left -= i64::from(changes) * CHANGE_WORK;
        Some(self.planner.improve(state, plan, changes))
    }

    /// Puts a healer, a potion or a death first, if the health is worth the time.
    fn with_healing(&mut self, state: State, plan: Plan, failures: u32) -> Plan {
        let survey = self.planner.scheduler.world.survey;
        let mut cures = vec![Errand::Die];
        for (source, its) in
            survey.sources.iter().enumerate().filter(|it| it.1.offer == Offer::Talk)
        {
            let Some(dialogue) = survey.story.dialogues.get(usize::from(its.sprite.value)) else {
                continue;
            };
            let heals = dialogue.actions.iter().any(|it| matches!(it, Action::Health(_)));
            let sells = dialogue.wares().any(|ware| ware.item == Thing::RED_POTION);
            cures.extend(heals.then_some(Errand::Talk(source, Answer::Yes)));
            cures.extend(sells.then_some(Errand::Talk(source, Answer::Buy(Thing::RED_POTION))));
        }
        let (hero, fear) = (state.hero, (failures / 2).min(6));
        let potions = hero.count(Thing::RED_POTION);
        let worth = HEALTH_WORTH / (u32::from(hero.health) + 16 + 40 * u32::from(potions));
        let (errands, mut best) = (plan.errands.clone(), (total(&plan.steps), plan));
        for cure in cures {
            let Some(cured) = self.planner.schedule(state, [&[cure], &errands[..]].concat()) else {
                continue;
            };
            let Some(Step { after, .. }) = cured.steps.iter().rfind(|step| step.errand == 0) else {
                continue;
            };
            let potion = if after.count(Thing::RED_POTION) > potions {
                POTION_WORTH >> (2 * potions)
            } else {
                0
            };
            let gain =
                (u32::from(after.health.saturating_sub(hero.health)) * worth + potion) << fear;
            let frames = total(&cured.steps).saturating_sub(gain);
            if gain > 0 && frames < best.0 {
                best = (frames, cured);
            }
        }
        best.1
    }

    /// Makes what has failed count for more, so that the next plan avoids it if it can.
    fn learn(&mut self, step: &Step, trouble: &Trouble) {
        let scheduler = &mut self.planner.scheduler;
        trouble.ways.iter().for_each(|&way| scheduler.paths.penalise(way, PENALTY));
        match step.task {
            _ if !trouble.ways.is_empty() => {}
            Task::Earn { hunt, .. } => scheduler.hunts[hunt].penalty += PENALTY,
            Task::Talk(source, _) | Task::Take(source) => {
                scheduler.hardness[source] = (scheduler.hardness[source] * 2).min(64);
            }
            Task::Die => scheduler.paths.count_as_safe(step.place),
        }
    }
}
