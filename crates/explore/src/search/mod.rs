//! Finds the buttons that reach a goal in the fewest frames. `docs/search.md` has the method.

mod goal;
mod guide;
mod map;
mod movie;
mod pass;
mod route;
mod state;
mod tidy;
mod trail;
mod written;

pub use goal::{Goal, SIDE_NAMES, Target};
pub use movie::{ConsoleOutcome, ConsoleWay};

use faxsprite_engine::{Buttons, Sink};
use faxsprite_formats::{Constraints, Scene};
use faxsprite_play::{EngineChoice, Game, Recording, ScreenId, Session, Stop};
use goal::Progress;
use pass::{Explorer, Plan};
use route::Route;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Upper estimates of what a state costs, with its children and its share of the tables.
const BEAM_STATE_BYTES: usize = 3000;
const PROOF_STATE_BYTES: usize = 1000;
/// How many more states a proof may keep for a frame than the widest beam.
const PROOF_BREADTH: usize = 8;
/// Each beam is this much wider than the one before, from at least [`NARROWEST`].
const WIDENING: usize = 4;
const NARROWEST: usize = 64;
/// How much lost health counts once a beam has failed. It doubles with each failure.
const FIRST_CAUTION: u32 = 16;
/// So many beams have to fail before a search gives up, however narrow it is.
const FEWEST_BEAMS: usize = 4;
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
    pub states: usize,
    pub best: Option<u32>,
}

/// What a search found out. Frames count from the start of the scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The best way, as a scene whose expectations say that it reaches the goal.
    pub way: Option<Scene>,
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
    #[error("the way is locked: it needs {0}; give a key with --item, and a ring with --carries")]
    Locked(&'static str),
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

/// How a frame is played and judged.
struct Rules<'a> {
    recording: &'a Recording,
    goal: Goal,
    unhurt: bool,
    constraints: Constraints<'a>,
}

struct Clock {
    end: Option<Instant>,
    was_up: AtomicBool,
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
        let clock =
            Clock { end: Instant::now().checked_add(self.time), was_up: AtomicBool::new(false) };
        let (first, rules) = (start, Rules::new(self, scene, start.game()));
        let (start, Route { screens, length }) = self.prepare(&rules, first)?;
        let usual = self.keep.saturating_add(Search::FRAMES.max(length * FRAMES_A_SCREEN));
        let limit = scene.recording.frames.unwrap_or(usual);
        // A quarter of the memory is for the trail of buttons.
        let for_states = self.memory / 4 * 3;
        let explorer = Explorer::new(&rules, &start, &screens, &clock, self.memory / 4);

        let given = rules.own_way(&start, limit);
        let mut best = given.clone();
        let run = |plan, best: &mut Option<Vec<Buttons>>| {
            let length = best.as_ref().map(|best| best.len() as u32);
            let frames = length.map_or(limit - self.keep, |length| length - 1);
            let mut pass = explorer.run(plan, frames, |status| {
                report(Status {
                    frame: status.frame + self.keep,
                    best: length.map(|it| it + self.keep),
                    ..status
                });
            });
            *best = pass.buttons.take().or(best.take());
            pass
        };
        let mut caution = 0;
        let widths = widths(self.width.min(for_states / BEAM_STATE_BYTES));
        for beam in 0..widths.len().max(FEWEST_BEAMS) {
            let Some(&width) = widths.get(beam).or(widths.last().filter(|_| best.is_none())) else {
                break;
            };
            run(Plan::Beam { width, caution }, &mut best);
            if best.is_none() {
                caution = FIRST_CAUTION.max(2 * caution);
            }
        }
        if let Some(best) = &mut best {
            tidy::tidy(&rules, &start, &clock, best);
        }

        let mut unprovable = if !self.prove {
            Some("no proof was asked for")
        } else if rules.constraints.bytes().any(|byte| explorer.relevance.leaves_out(byte)) {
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
            given: given.as_ref().map(|buttons| self.keep + buttons.len() as u32),
            ruled_out,
            unprovable,
            limit,
            ran_out_of_time: clock.was_up.load(Relaxed),
            frames_played: explorer.frames_played.load(Relaxed),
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
    pub fn describe(&self, game: &Game) -> String {
        self.goal.describe(game) + if self.unhurt { " unhurt" } else { "" }
    }

    /// The state that the search starts from, and the screens that it has to map.
    fn prepare(&self, rules: &Rules, start: &Session) -> Result<(Session, Route), Error> {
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
        if let Some(claim) = rules.constraints.broken_by(&session) {
            return Err(Error::Broken { frame: session.frame(), claim: claim.to_string() });
        }
        let any_key = !recording.edits.showing_after(self.keep).is_empty();
        self.goal.check(&session, any_key)?;
        let route = match self.goal.screen().filter(|&screen| screen != session.screen()) {
            Some(screen) => route::to(screen, &session, any_key)?,
            None => Route { screens: BTreeSet::from([session.screen()]), length: 1 },
        };
        Ok((session, route))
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

/// From narrow to `widest`, so that a first result comes soon and bounds the later beams.
fn widths(widest: usize) -> Vec<usize> {
    let narrower = |&width: &usize| Some(width / WIDENING).filter(|&width| width >= NARROWEST);
    let mut widths = Vec::from_iter(std::iter::successors(Some(widest.max(1)), narrower));
    widths.reverse();
    widths
}

impl<'a> Rules<'a> {
    fn new(search: &Search, scene: &'a Scene, game: &Game) -> Rules<'a> {
        let (recording, constraints) = (&scene.recording, Constraints::of(scene, game));
        Rules { recording, goal: search.goal, unhurt: search.unhurt, constraints }
    }

    /// The recording's own buttons from `start` on, if they reach the goal by frame `limit`.
    fn own_way(&self, start: &Session, limit: u32) -> Option<Vec<Buttons>> {
        let (mut session, mut buttons) = (start.clone(), Vec::new());
        let last = if self.recording.buttons.frames() == 0 { 0 } else { self.recording.length() };
        for (held, _) in
            self.recording.buttons.after(start.frame()).zip(start.frame()..last.min(limit))
        {
            buttons.push(held);
            match self.step(&mut session, held) {
                Progress::Reached => return Some(buttons),
                Progress::Open => {}
                Progress::Lost => break,
            }
        }
        None
    }

    /// Judges the frame that has just run.
    #[inline]
    fn judge(&self, session: &Session) -> Progress {
        match self.constraints.broken_by(session) {
            Some(_) => Progress::Lost,
            None => self.goal.progress(session, self.unhurt),
        }
    }

    /// Plays the next frame with these buttons and the recording's edits, and judges it.
    fn step(&self, session: &mut Session, held: Buttons) -> Progress {
        self.step_watched(session, held, None)
    }

    #[inline]
    fn step_watched(
        &self,
        session: &mut Session,
        held: Buttons,
        watcher: Option<&mut dyn Sink>,
    ) -> Progress {
        match self.recording.advance_holding(session, held, watcher) {
            Ok(()) => self.judge(session),
            Err(_) => Progress::Lost,
        }
    }
}

impl Clock {
    fn is_up(&self) -> bool {
        let is_up = self.end.is_some_and(|end| Instant::now() >= end);
        if is_up {
            self.was_up.store(true, Relaxed);
        }
        is_up
    }
}
