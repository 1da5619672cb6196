use super::{Control, invalid, within};
use crate::{Error, ErrorKind, Game, Scene};
use faxsprite_explore::route::{self as inner, Budget};
use faxsprite_explore::typed::{plan_from, route_start};
use faxsprite_play::StartState;
use std::fmt;

/// Tells whether a game can be finished: plans how to win, and plays that.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Route {
    /// Stops at the plan.
    pub plan: bool,
    /// Plays for about so many seconds of processor time, and keeps the shortest win. With none, it
    /// plays one run, in up to 600.
    pub time: Option<u32>,
}

/// What a route found out. It shows as the command's table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RouteReport {
    /// The answer.
    pub verdict: Verdict,
    /// Why it is not won, and then the causes of that.
    pub reason: Vec<String>,
    /// Of the whole run, or as the plan guesses them.
    pub frames: u32,
    /// What the hero does.
    pub steps: Vec<Step>,
    /// What was played of a ROM, won or not: to watch, or to make [a movie](Scene::to_movie) of.
    pub scene: Option<Scene>,
    text: String,
}

/// Whether a game can be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It was played up to the ending.
    Won,
    /// A plan wins, and has not been played.
    Planned,
    /// Not even a hero who always flies finds a way.
    Impossible,
    /// No way was found, but there may be one.
    Undecided,
}

/// A step of a route, as a person would follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What he does at its end.
    pub task: String,
    /// The locks, rocks, stones and flights on the way there.
    pub on_the_way: Vec<String>,
    /// The screens that he passes, and that of the task, as `AREA:N`.
    pub screens: Vec<String>,
    /// How long it takes.
    pub frames: u32,
    /// The health that he has lost in it, if it was played.
    pub damage: Option<u32>,
    /// What he has after it.
    pub gold: u32,
}

impl Route {
    /// From power-on, or on the starter pack from its first screen.
    pub fn run(&self, game: &Game, control: &Control) -> Result<RouteReport, Error> {
        let mut scene = game.empty_scene();
        scene.recording.start.ram = game.inner.rom().map(|_| StartState::PowerOn);
        self.route(&Scene::start_on(scene, game, &mut faxsprite_play::NoFiles)?, control)
    }

    /// From the end of the buttons of a scene that starts at power-on, from a mantra or in a movie.
    pub fn resume(&self, scene: &Scene, control: &Control) -> Result<RouteReport, Error> {
        let is_on_console = scene.start.inner.game().engine().plays_whole_game();
        if !is_on_console || !scene.inner.recording.start.is_from_power_on() {
            return Err(invalid("a route goes on only from a run on the console since power-on"));
        }
        self.route(scene, control)
    }

    fn route(&self, from: &Scene, control: &Control) -> Result<RouteReport, Error> {
        if self.plan && self.time.is_some() {
            return Err(invalid("a plan is not played, so leave out `time`"));
        }
        let seconds = within("time", self.time.unwrap_or(Budget::SECONDS), 1..=u32::MAX)?;
        let (budget, given) = (Budget { seconds, is_spent: self.time.is_some() }, &from.inner);
        control.run(|| {
            let start = route_start(given, &from.start.inner);
            let start = start.map_err(|cause| Error::new(ErrorKind::Rom, cause))?;
            let before = given.recording.frames_before() + start.frame();
            let report = match self.plan {
                true => plan_from(&start).map_err(invalid)?,
                false => inner::play(&start, budget, &mut |_| control.check()).after(before),
            };
            // With no console there is no menu, and the hero picks his items without buttons.
            let is_replayable = from.start.game.has_rom() && !report.buttons.is_empty();
            let played = is_replayable.then(|| {
                let mut run = given.clone();
                run.recording = given.recording.followed_by(start.frame(), &report.buttons);
                from.continued_as(run)
            });
            Ok(RouteReport::of(report, played.transpose()?))
        })
    }
}

impl RouteReport {
    fn of(report: inner::Report, scene: Option<Scene>) -> RouteReport {
        let verdict = match report.verdict {
            inner::Verdict::Won => Verdict::Won,
            inner::Verdict::Planned => Verdict::Planned,
            inner::Verdict::Impossible => Verdict::Impossible,
            inner::Verdict::Undecided => Verdict::Undecided,
        };
        let step = |inner::ReportStep {
                        task, on_the_way, screens, frames, damage, gold, ..
                    }| Step { task, on_the_way, screens, frames, damage, gold };
        let (text, inner::Report { reason, frames, steps, .. }) = (report.to_string(), report);
        let steps = steps.into_iter().map(step).collect();
        RouteReport { verdict, reason, frames, steps, scene, text }
    }
}

impl fmt::Display for RouteReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
