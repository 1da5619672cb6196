//! Whether a game can be finished, and how. `docs/route.md` has the method.

mod cures;
mod fights;
mod flights;
mod footholds;
mod generous;
mod graph;
mod grid;
mod paths;
mod planner;
mod player;
mod report;
mod schedule;
pub mod survey;
mod walker;
mod world;

pub(crate) use generous::Generous;
pub use report::{Report, ReportStep, Verdict, clock};
pub use survey::Survey;

use crate::search::Take;
use faxsprite_engine::Buttons;
use faxsprite_engine::Ram;
use faxsprite_engine::story::Belongings;
use faxsprite_engine::story::Story;
use faxsprite_play::Game;
use faxsprite_play::Session;
use planner::{Plan, Planner};
use player::{Player, Run};
use schedule::{Scheduler, State};
use walker::Manner;
use world::World;

/// How many changes are tried on a first plan.
const CHANGES: u32 = 50_000;

/// The simulated frames that stand for a second of processor time.
const WORK_A_SECOND: i64 = 2_500_000;
const FIRST_MANNER: Manner = Manner {
    caution: 32,
    effort: 1,
    width: 0,
    screens: 4,
    wants_gold: false,
    has_spare_elixir: false,
};

/// For the runs after a first win. The work that is left narrows the beam.
const BEAM_MANNER: Manner = Manner { caution: 20, width: 8192, screens: 6, ..FIRST_MANNER };

/// How much a route may search.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Of processor time, roughly. They are counted in simulated frames, so the clock has no say.
    pub seconds: u32,
    /// After a win, the rest goes to shorter runs.
    pub is_spent: bool,
}

/// How far a run is.
pub struct Progress<'a> {
    /// The step that he is at, or what has just gone wrong.
    pub news: &'a str,
    /// It has been told before, and the run has only got further.
    pub is_repeat: bool,
    /// All that were played before it.
    pub buttons: &'a [Buttons],
    work_left: i64,
}

impl Budget {
    pub const SECONDS: u32 = 600;
}

impl Progress<'_> {
    pub fn seconds_left(&self) -> u32 {
        (self.work_left / WORK_A_SECOND).max(0) as u32
    }
}

/// Works out how to win, and plays that. `start` is on the console, unless the game has no ROM.
pub fn play(start: &Session, budget: Budget, report: &mut dyn FnMut(Progress)) -> Report {
    let mut take = Take::new(start.clone());
    take.session.leave_movie();
    if !take.resume() {
        return Report::new(
            Verdict::Undecided,
            vec!["no button starts the game".into()],
            Vec::new(),
        );
    }
    let ram = take.session.ram().clone();
    with_plan(start.game(), &ram, |mut planner, plan| {
        let story = &planner.scheduler.world.survey.story;
        let first = Run { take, told: Vec::new(), errands: plan.errands };
        let work_left = &mut (i64::from(budget.seconds) * WORK_A_SECOND);
        let mut player = Player { planner: &mut planner, manner: FIRST_MANNER, work_left, report };
        let mut best = match player.play(first.clone()) {
            Ok(run) => run,
            Err((run, cause)) => {
                let reason = format!(
                    "the time ran out on {}",
                    start.game().screen_name(run.take.session.screen())
                );
                let reason = [reason, cause].into_iter().filter(|it| !it.is_empty());
                return Report::of_run(Verdict::Undecided, reason.collect(), *run);
            }
        };
        while budget.is_spent && *player.work_left > 0 {
            player.manner = BEAM_MANNER;
            let shorter = player.play_again(first.clone());
            best = shorter
                .filter(|it| it.take.buttons.len() < best.take.buttons.len())
                .unwrap_or(best);
        }
        match start.console().is_none() || wins_again(start, &best.take.buttons, story) {
            true => Report::of_run(Verdict::Won, Vec::new(), best),
            false => Report::of_run(
                Verdict::Undecided,
                vec!["its buttons do not win when played again".into()],
                best,
            ),
        }
    })
}

fn wins_again(start: &Session, buttons: &[Buttons], story: &Story) -> bool {
    let mut session = start.clone();
    session.leave_movie();
    buttons.iter().all(|&held| session.step(held).is_ok())
        && walker::turns_to_ending(&session, story).is_some()
}

/// Works out how to win from a state in which the hero can move, and plays none of it.
pub fn plan(game: &Game, start: &Ram) -> Report {
    with_plan(game, start, |planner, plan| {
        Report::new(Verdict::Planned, Vec::new(), told(game, planner.scheduler.world, &plan))
    })
}

/// Gives the report of `then`, or else one that says why there is no plan.
fn with_plan(game: &Game, start: &Ram, then: impl FnOnce(Planner, Plan) -> Report) -> Report {
    let survey = Survey::of(game);
    let generous = Generous::explore(game.data(), &survey, start, |_| true);
    if !generous.is_won() {
        return Report::new(Verdict::Impossible, generous.reason(game), Vec::new());
    }
    let mut undecided = (Vec::new(), Vec::new());
    // A way that takes a stunt is likely to fail, and would hide the flight that could replace it.
    for has_stunts in [false, true] {
        let world = World::of(game.data(), &survey, has_stunts);
        let mut planner = Planner::new(Scheduler::new(&world));
        let Some(state) = state_of(&world, start) else { continue };
        match planner.first_plan(state) {
            Ok(plan) => {
                let plan = planner.improve(state, plan, CHANGES);
                return then(planner, plan);
            }
            Err(furthest) => {
                undecided = (planner.lacked_by(&furthest), told(game, &world, &furthest))
            }
        }
    }
    let reason = "no plan was found, though a hero who always flies could win".to_owned();
    let causes = undecided.0.iter().map(|item| format!("the furthest plan gets no {item}"));
    Report::new(Verdict::Undecided, [reason].into_iter().chain(causes).collect(), undecided.1)
}

fn state_of(world: &World, ram: &Ram) -> Option<State> {
    Some(State { place: world.place_of(ram)?, hero: Belongings::of(ram) })
}

fn told(game: &Game, world: &World, plan: &Plan) -> Vec<ReportStep> {
    plan.steps.iter().map(|step| report::tell(game, world, step)).collect()
}
