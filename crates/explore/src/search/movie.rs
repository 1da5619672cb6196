//! A search whose answer holds on the console. It plans natively from the console's RAM, plays the
//! plan there turn by turn, and plans again where a wait or lag has spoilt it.

use super::goal::{Goal, Progress};
use super::{Error, Rules, Search, Status};
use faxsprite_engine::ram::layout::HERO_DEAD;
use faxsprite_engine::{Buttons, Event};
use faxsprite_formats::Scene;
use faxsprite_play::{Activity, Game, Session, Start};
use std::time::Instant;

/// The longest wait that is sat out: a minute of talk.
const LONGEST_WAIT: usize = 3600;
/// How many turns the hero may stand still at a point before a dead end, to meet other monsters.
const MOST_DELAY: u32 = 3;
/// A native search gets the first of these parts of the time that is left, and then the second.
const SHARES: [u32; 2] = [5, 2];

/// What a search on the console found out. Frames are video frames from the start of the scene.
pub struct ConsoleOutcome {
    pub way: Option<ConsoleWay>,
    /// The frame on which the scene's own buttons reach the goal, if they do. No way is longer.
    pub given: Option<u32>,
    /// How many native searches it took.
    pub searches: u32,
    /// Whether any of them found a way.
    pub was_planned: bool,
    pub ran_out_of_time: bool,
}

/// Buttons that have reached the goal on the console.
pub struct ConsoleWay {
    pub scene: Scene,
    /// Those that follow the kept frames.
    pub buttons: Vec<Buttons>,
    /// On how many of them the main loop took a turn. The rest are waits and lag.
    pub turns: u32,
    pub end: Session,
}

/// The console, and how it got there from the kept frames.
#[derive(Clone)]
struct Take {
    session: Session,
    buttons: Vec<Buttons>,
    turns: u32,
}

struct Director<'a> {
    search: &'a Search,
    rules: Rules<'a>,
    native: Game,
    /// The scene as the native engine plays it.
    plain: Scene,
    report: &'a dyn Fn(Status),
    started: Instant,
    outcome: ConsoleOutcome,
}

impl Search {
    /// Searches from `kept`, which is `scene` on the console after the frames that are kept.
    pub fn run_on_console(
        &self,
        scene: &Scene,
        kept: &Session,
        report: &dyn Fn(Status),
    ) -> Result<ConsoleOutcome, Error> {
        let game = kept.game();
        let native = game.turn_by_turn();
        let mut plain = scene.clone();
        plain.recording.start = Start::default();
        plain.recording.buttons = Default::default();
        let mut director = Director {
            search: self,
            rules: Rules::new(self, scene, game),
            native: native.ok_or(Error::UnknownCode)?,
            plain,
            report,
            started: Instant::now(),
            outcome: ConsoleOutcome {
                way: None,
                given: None,
                searches: 0,
                was_planned: false,
                ran_out_of_time: false,
            },
        };
        let start = Take { session: kept.clone(), buttons: Vec::new(), turns: 0 };
        let found = director.find(start.clone())?;
        let own = director.own_way(start, found.as_ref().map_or(0, Take::len) as u32);
        director.outcome.given = own.as_ref().map(|take| take.session.frame());

        let mut way = scene.clone();
        let is_faster = |found: &Take| own.as_ref().is_none_or(|own| found.len() < own.len());
        let best = match found.filter(is_faster) {
            Some(take) => {
                way.recording = scene.recording.followed_by(self.keep, &take.buttons);
                Some(take)
            }
            None => own.inspect(|take| way.recording.frames = Some(take.session.frame())),
        };
        way.description = Some(self.describe(game));
        if let Some(Take { buttons, session: end, .. }) = &best {
            let skipped = way.recording.frames_before() - scene.recording.frames_before();
            way.expectations = self.expectations_on_console(scene, (kept, buttons, end), skipped);
        }
        let way = best.map(|Take { session: end, buttons, turns }| ConsoleWay {
            scene: way,
            buttons,
            turns,
            end,
        });
        Ok(ConsoleOutcome { way, ..director.outcome })
    }
}

impl Director<'_> {
    fn find(&mut self, mut take: Take) -> Result<Option<Take>, Error> {
        take.session.leave_movie();
        if !take.session.is_between_frames() {
            // What the kept frames have begun is not the search's doing.
            let taps = [Buttons::NONE, Buttons::A, Buttons::B, Buttons::START];
            take = self.tap_through(&take, &taps).ok_or(Error::NotPlaying(self.search.keep))?;
        }
        let mut plan = self.plan(&take.session)?;
        // Each point at which a plan was made, with how long the hero has stood still there.
        let mut points = vec![(take.clone(), 0)];
        while self.outcome.was_planned && self.started.elapsed() < self.search.time {
            match plan.map_or(Progress::Lost, |plan| self.follow(&mut take, &plan)) {
                Progress::Reached => return Ok(Some(take)),
                Progress::Open => points.push((take.clone(), 0)),
                Progress::Lost => {
                    while points.pop_if(|(_, delay)| *delay == MOST_DELAY).is_some() {}
                    let Some((point, delay)) = points.last_mut() else { return Ok(None) };
                    *delay += 1;
                    take = point.clone();
                    let mut turns = (0..*delay).map(|_| self.turn(&mut take, Buttons::NONE));
                    match turns.find(|&progress| progress != Progress::Open) {
                        Some(Progress::Reached) => return Ok(Some(take)),
                        Some(_) => {
                            plan = None;
                            continue;
                        }
                        None => {}
                    }
                }
            }
            plan = self.plan(&take.session).ok().flatten();
            if plan.is_none() {
                points.pop_if(|(point, delay)| *delay == 0 && point.len() == take.len());
            }
        }
        self.outcome.ran_out_of_time |= self.outcome.was_planned;
        Ok(None)
    }

    /// The buttons of each turn that reach the goal natively.
    fn plan(&mut self, console: &Session) -> Result<Option<Vec<Buttons>>, Error> {
        let (start, keep) = (self.natively(console), console.frame());
        for share in SHARES {
            let time = self.search.time.saturating_sub(self.started.elapsed()) / share;
            let search = Search { keep, time, prove: false, ..*self.search };
            let outcome = search.run(&self.plain, &start, self.report)?;
            self.outcome.searches += 1;
            self.outcome.ran_out_of_time |= outcome.ran_out_of_time;
            if let Some(way) = outcome.way {
                self.outcome.was_planned = true;
                let held = way.recording.buttons.after(keep).zip(keep..way.recording.length());
                return Ok(Some(held.map(|(held, _)| held).collect()));
            } else if !outcome.ran_out_of_time {
                break;
            }
        }
        Ok(None)
    }

    fn natively(&self, console: &Session) -> Session {
        let mut session = Session::from_snapshot(&self.native, console.snapshot());
        session.set_drawing(false);
        session
    }

    /// Plays a plan on the console for as long as the rest of it still works natively.
    fn follow(&self, take: &mut Take, plan: &[Buttons]) -> Progress {
        for (index, &held) in plan.iter().enumerate() {
            let progress = self.turn(take, held);
            if progress != Progress::Open {
                return progress;
            }
            let mut ahead = self.natively(&take.session);
            let mut rest = plan[index + 1..].iter().map(|&held| self.rules.step(&mut ahead, held));
            if rest.find(|&progress| progress != Progress::Open) != Some(Progress::Reached) {
                break;
            }
        }
        Progress::Open
    }

    /// One turn of the main loop, as one native frame stands for it: with its scroll, its loading
    /// or its dialogue.
    fn turn(&self, take: &mut Take, held: Buttons) -> Progress {
        let talks = |event: &Event| matches!(event, Event::Dialogue { .. });
        let mut goes_on = self.frame(take, held, false);
        for _ in 0..LONGEST_WAIT {
            if !goes_on {
                break;
            } else if take.session.is_between_frames() {
                return self.rules.judge(&take.session);
            } else if self.has_begun_talk(&take.session) {
                return Progress::Reached;
            } else if take.session.events().iter().any(talks) {
                let closed = self.tap_through(take, &[Buttons::B, Buttons::A]);
                goes_on = closed.map(|closed| *take = closed).is_some();
            } else {
                goes_on = self.frame(take, held, true);
            }
        }
        Progress::Lost
    }

    /// A talk is the one goal that is reached in the middle of a turn.
    fn has_begun_talk(&self, session: &Session) -> bool {
        matches!(self.search.goal, Goal::Talk(_)) && self.rules.judge(session) == Progress::Reached
    }

    /// The quickest way back to the main loop by tapping one of these buttons.
    fn tap_through(&self, take: &Take, buttons: &[Buttons]) -> Option<Take> {
        let mut tries: Vec<_> = buttons.iter().map(|&button| (button, take.clone())).collect();
        for frame in 0..LONGEST_WAIT {
            tries.retain_mut(|(button, take)| {
                self.frame(take, if frame % 2 == 0 { Buttons::NONE } else { *button }, true)
            });
            if let Some((_, take)) = tries.iter().find(|(_, take)| take.session.is_between_frames())
            {
                return Some(take.clone());
            }
        }
        None
    }

    /// Runs a video frame, and says whether the goal can still be reached.
    fn frame(&self, take: &mut Take, held: Buttons, keeps_events: bool) -> bool {
        let (recording, session) = (self.rules.recording, &mut take.session);
        let was_dead = session.ram()[HERO_DEAD] != 0;
        let advance = |session: &mut Session| recording.advance_holding(session, held, None);
        let result = if keeps_events { session.keeping_events(advance) } else { advance(session) };
        take.buttons.push(held);
        take.turns += u32::from(session.activity() == Activity::Turn);
        let dies = !was_dead && session.events().contains(&Event::HeroDied);
        result.is_ok()
            && !dies
            && recording.frames.is_none_or(|last| session.frame() <= last)
            && self.rules.constraints.broken_by(session).is_none()
    }

    /// The scene's own buttons from the kept frames on, if they reach the goal. They get at least
    /// as many frames as the way that was `found`.
    fn own_way(&self, mut take: Take, found: u32) -> Option<Take> {
        let (own, first) = (self.rules.recording.held(), take.session.frame());
        let last = own.frames().min(first.saturating_add(found.max(4 * Search::FRAMES)));
        for (held, _) in own.after(first).zip(first..last) {
            let is_in_turn = !take.buttons.is_empty() && !take.session.is_between_frames();
            if !self.frame(&mut take, held, is_in_turn) {
                break;
            }
            let can_tell = take.session.is_between_frames() || self.has_begun_talk(&take.session);
            match can_tell.then(|| self.rules.judge(&take.session)) {
                Some(Progress::Reached) => return Some(take),
                Some(Progress::Lost) => break,
                Some(Progress::Open) | None => {}
            }
        }
        None
    }
}

impl Take {
    fn len(&self) -> usize {
        self.buttons.len()
    }
}
