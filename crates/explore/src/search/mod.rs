//! Finds the buttons that reach a goal in the fewest frames. `docs/search.md` has the method.

mod acts;
mod beam;
mod director;
mod goal;
mod guide;
mod leg;
mod map;
mod menus;
mod momentum;
mod movie;
mod pass;
mod rough;
mod route;
mod rules;
mod scout;
mod setback;
mod source;
mod state;
mod steady;
mod take;
mod tidy;
mod trail;
mod values;
pub(crate) mod waits;
mod written;

pub use goal::{Goal, SIDE_NAMES, Target};
pub(crate) use guide::level_kinds;
pub use leg::{Failure, Leg};
pub use menus::Wish;
pub use movie::{ConsoleOutcome, ConsoleWay};
pub use setback::{Obstacle, Setback};
pub use source::gives;
pub use take::Take;

use acts::Input;
use faxsprite_engine::Buttons;
use faxsprite_formats::{Condition, Scene};
use faxsprite_play::{EngineChoice, Game, ScreenId, Session, Stop};
use goal::Progress;
use pass::{Explorer, Plan};
use rules::{Means, Rules};
use scout::Scout;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use values::Values;

/// Upper estimates of what a state costs, with its children and its share of the tables.
const BEAM_STATE_BYTES: usize = 3000;
const PROOF_STATE_BYTES: usize = 1000;
/// How many more states a proof may keep for a frame than the widest beam.
const PROOF_BREADTH: usize = 8;
/// The widths of beams double from the first of these to the second, and then grow fourfold.
const NARROWEST: usize = 8;
const WIDE: usize = 256;
/// The frames that a point of health is worth to a search that is careful.
const CAUTION: u32 = 16;
/// How many states in a row may get the scout no further: at first, and for each state of a beam
/// that has failed.
const FIRST_PATIENCE: usize = 4000;
const PATIENCE_A_STATE: usize = 500;
/// The frames that a long route is given for each of its screens.
const FRAMES_A_SCREEN: u32 = 600;

/// What to look for, and the budget.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    pub goal: Goal,
    /// Nothing may hit the hero on the way.
    pub unhurt: bool,
    /// How many frames of the scene's own buttons come first.
    pub keep: u32,
    /// The most states that a beam keeps for a frame.
    pub width: usize,
    pub time: Duration,
    /// In bytes.
    pub memory: usize,
    /// Goes on to try all buttons, to prove the way shortest.
    pub prove: bool,
}

/// How far a search is.
#[derive(Clone, Copy, Debug)]
pub struct Status {
    pub is_proof: bool,
    pub frame: u32,
    pub screen: ScreenId,
    pub states: usize,
    pub best: Option<u32>,
}

/// What a search found out. Frames count from the start of the scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The best way, as a scene whose expectations say that it reaches the goal.
    pub way: Option<Scene>,
    /// With no way, how far it got.
    pub setback: Option<Setback>,
    /// The frame on which the scene's own buttons reach the goal, if they do. No way is longer.
    pub given: Option<u32>,
    /// No buttons at all reach the goal by this frame. It is `u32::MAX` if none ever do.
    pub ruled_out: u32,
    /// Why nothing could be ruled out, whatever the budget.
    pub unprovable: Option<&'static str>,
    /// The last frame that was searched.
    pub limit: u32,
    /// With this, another run can give another result.
    pub ran_out_of_time: bool,
    pub frames_played: u64,
}

/// Why a search cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{0} is no monster, so nothing kills it")]
    NoMonster(String),
    #[error("{0} is no person, so nobody talks to it")]
    NoPerson(String),
    #[error("there is no {name} on screen {screen}{}", nearest.map_or(String::new(), |it| {
        format!("; for the nearest, give {name}@{it}")
    }))]
    Absent { name: String, screen: ScreenId, nearest: Option<ScreenId> },
    #[error(
        "the hero has no weapon and no spell to kill with; give him one, as in --weapon dagger"
    )]
    Unarmed,
    #[error("no screen lies beyond the {0} edge")]
    NoNeighbour(&'static str),
    #[error(
        "no edge leads to screen {0}, but a door does, and doors are off; turn them on with --doors"
    )]
    NeedsDoors(ScreenId),
    #[error("no edge or door leads to screen {0}")]
    NoWay(ScreenId),
    #[error("the screen has no door or passage")]
    NoDoor,
    #[error("the way is locked: it needs {0}")]
    Locked(&'static str),
    #[error("nobody gives or sells {thing}, and nothing holds it, {}", screen.map_or("on any screen that he can get to".into(), |it| {
        format!("on screen {it}")
    }))]
    NoSource { thing: &'static str, screen: Option<ScreenId> },
    #[error("only the console plays the dialogue of {0}; search with --engine console")]
    NeedsConsole(String),
    #[error("frame {frame}, before the search starts, already breaks the expectation `{claim}`")]
    Broken { frame: u32, claim: String },
    #[error("the game does not come to its main loop after frame {0}, whatever button is tapped")]
    NotPlaying(u32),
    #[error("this ROM's code is too unlike the USA game's for a search")]
    UnknownCode,
    #[error("the hero is there already")]
    AlreadyThere,
    #[error("the scene runs the sprites alone, so no buttons move the hero")]
    SpritesOnly,
    #[error(
        "the last frame to search is {0}, counting the kept ones, which leaves no frame to search"
    )]
    NoFrames(u32),
    #[error("the run stops before the search starts: {0}")]
    Stopped(Stop),
}

impl Search {
    pub const WIDTH: usize = 4096;
    pub const SECONDS: u64 = 60;
    pub const MEGABYTES: usize = 512;
    /// The last frame to search, in a scene that has no `frames`, unless the route is long.
    pub const FRAMES: u32 = 3600;

    pub fn new(goal: Goal) -> Search {
        let (time, memory) = (Duration::from_secs(Search::SECONDS), Search::MEGABYTES << 20);
        Search { goal, unhurt: false, keep: 0, width: Search::WIDTH, time, memory, prove: true }
    }

    /// Searches from `start`, which is frame 0 of `scene`.
    pub fn run(
        &self,
        scene: &Scene,
        start: &Session,
        report: &dyn Fn(Status),
    ) -> Result<Outcome, Error> {
        let (first, rules) = (start, Rules::new(self, scene, start.game()));
        let start = self.kept(&rules, first)?;
        let route = rules.route(&start)?;
        let limit = rules.last_frame(&start, &route);
        let guide = rules.guide(&start, &route);
        // A quarter of the memory is for the trail of buttons.
        let for_states = self.memory / 4 * 3;
        let explorer = Explorer::new((&rules, &guide), &start, self.memory / 4);
        let values = Values { caution: CAUTION, greed: 0, keeps_health: false };
        let mut scout = Scout::new((&rules, &guide), &start, values, limit);

        let given = rules.own_way(&start, limit);
        let mut best = given.clone();
        let mut run_scout = |patience, best: &mut Option<Vec<Buttons>>| {
            let found = scout.run(patience, for_states / scout::STATE_BYTES, report).map(held);
            *best = best.take().into_iter().chain(found).min_by_key(Vec::len);
        };
        let run = |plan, best: &mut Option<Vec<Buttons>>| {
            let length = best.as_ref().map(|best| best.len() as u32);
            let frames = length.map_or(limit - self.keep, |length| length - 1);
            let with_best = |status| Status { best: length.map(|it| it + self.keep), ..status };
            let mut pass = explorer.run(plan, frames, |status| report(with_best(status)));
            *best = pass.inputs.take().map(held).or(best.take());
            pass
        };
        // A wider search takes the same steps and then more, so it never does worse.
        run_scout(FIRST_PATIENCE, &mut best);
        for width in self.widths() {
            run(Plan::Beam { width, values: Values { caution: 0, ..values } }, &mut best);
            // A beam that only hurries runs into blows, which cost time too.
            if best.as_ref().is_none_or(|best| width <= WIDE && rules.hurts(&start, best)) {
                run(Plan::Beam { width, values }, &mut best);
            }
            if best.is_none() {
                run_scout(width.min(WIDE) * PATIENCE_A_STATE, &mut best);
            }
        }
        if let Some(best) = &mut best {
            tidy::tidy(&rules, &start, best);
        }

        let until = rules.until.iter().flat_map(|it| it.bounds()).flat_map(|it| it.0.bytes());
        let mut bytes = rules.constraints.bytes().chain(until);
        let mut unprovable = if !self.prove {
            Some("no proof was asked for")
        } else if bytes.any(|byte| explorer.relevance.leaves_out(byte)) {
            Some("an expectation is about a byte that the search does not tell states apart by")
        } else if !start.game().edited_routines().is_empty() {
            Some("the ROM's code is edited")
        } else if !scene.recording.edits.showing_after(self.keep).is_empty() {
            Some("the scene edits the game on the way")
        } else {
            None
        };
        let mut ruled_out = self.keep;
        if unprovable.is_none() {
            let most = self.width.saturating_mul(PROOF_BREADTH).min(for_states / PROOF_STATE_BYTES);
            let proof = run(Plan::Exhaustive { most }, &mut best);
            if explorer.saw_stray_write.load(Relaxed) {
                unprovable = Some("a script writes outside its sprite's own bytes");
            } else {
                ruled_out = if proof.died_out { u32::MAX } else { self.keep + proof.fruitless };
            }
        }
        // The scene's own buttons stay as they are unless they are beaten.
        let is_unbeaten = given.as_ref().map(Vec::len) == best.as_ref().map(Vec::len);
        let best = if is_unbeaten { given.as_ref() } else { best.as_ref() };
        Ok(Outcome {
            way: best.map(|buttons| self.scene_of(scene, first, buttons)),
            setback: best.is_none().then(|| rules.explain(&start, &guide, scout.setback())),
            given: given.as_ref().map(|buttons| self.keep + buttons.len() as u32),
            ruled_out,
            unprovable,
            limit,
            ran_out_of_time: rules.clock.was_up(),
            frames_played: explorer.frames_played.load(Relaxed) + scout.frames_played,
        })
    }

    /// Plays a way on the ROM's own code, and says whether it reaches the goal on the same frame.
    /// Gives `None` for a game that has no ROM.
    pub fn holds_on_6502(&self, way: &Scene, start: &Session) -> Option<bool> {
        let game = start.game().with_engine(EngineChoice::Cpu).ok()?;
        let mut session = Session::from_snapshot(&game, start.snapshot());
        let rules = Rules::new(self, way, &game);
        let ending = (1..=way.recording.length()).find_map(|frame| {
            match way.recording.advance(&mut session) {
                Err(_) => Some((frame, Progress::Lost)),
                Ok(()) if frame <= self.keep => None,
                Ok(()) => Some((frame, rules.judge(&session))).filter(|it| it.1 != Progress::Open),
            }
        });
        Some(ending == Some((way.recording.length(), Progress::Reached)))
    }

    /// As an order: `kill slime unhurt`.
    pub fn describe(&self, scene: &Scene, game: &Game) -> String {
        let goal = match Condition::of(scene, game).filter(|_| self.goal == Goal::Until) {
            Some(until) => format!("play until `{}`", until.expectation()),
            None => self.goal.describe(game),
        };
        goal + if self.unhurt { " unhurt" } else { "" }
    }

    /// From narrow to wide, so that a first result comes soon and bounds the later beams.
    fn widths(&self) -> impl Iterator<Item = usize> {
        let widest = self.width.min(self.memory / 4 * 3 / BEAM_STATE_BYTES);
        let wider = |&width: &usize| width.checked_mul(if width < WIDE { 2 } else { 4 });
        std::iter::successors(Some(NARROWEST), wider).take_while(move |&width| width <= widest)
    }

    /// The state that the search starts from.
    fn kept(&self, rules: &Rules, start: &Session) -> Result<Session, Error> {
        let recording = rules.recording;
        if recording.start.sprites_only {
            return Err(Error::SpritesOnly);
        }
        if let Some(limit) = recording.frames.filter(|&limit| limit <= self.keep) {
            return Err(Error::NoFrames(limit));
        }
        let mut session = start.clone();
        session.set_drawing(false);
        let holds = |session: &Session| rules.constraints.broken_by(session).is_none();
        if holds(&session) {
            recording.play_to(&mut session, self.keep, holds).map_err(Error::Stopped)?;
        }
        Ok(session)
    }
}

impl Outcome {
    pub fn is_proven(&self) -> bool {
        self.way.as_ref().is_some_and(|way| way.recording.length() - 1 <= self.ruled_out)
    }
}

/// The state after the first frames of a scene, from which a search that keeps them goes on.
pub fn played(scene: &Scene, start: &Session, frames: u32) -> Result<Session, Error> {
    let mut session = start.clone();
    session.set_drawing(false);
    scene.recording.play_to(&mut session, frames, |_| true).map_err(Error::Stopped)?;
    Ok(session)
}

/// The buttons of a way that was found with no menus.
fn held(inputs: Vec<Input>) -> Vec<Buttons> {
    inputs.into_iter().map(Input::held).collect()
}
