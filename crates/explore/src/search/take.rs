//! A run in the making, played one turn of the main loop at a time.

use super::acts::Input;
use super::goal::{Goal, Progress};
use super::{Rules, Wish};
use faxsprite_engine::gear::Thing;
use faxsprite_engine::ram::layout::HERO_DEAD;
use faxsprite_engine::{Buttons, Event};
use faxsprite_play::{Activity, Session, Snapshot};

/// The longest wait that is sat out: a minute of talk.
pub const LONGEST_WAIT: usize = 3600;
const LONGEST_SCROLL: usize = 200;

/// A game, and how it got there. It is on the console, or else on an engine that has no waits,
/// where a choice is written to RAM and a dialogue does nothing.
///
/// What fails leaves it as it was. Nothing here depends on the clock or on the number of threads.
#[derive(Clone)]
pub struct Take {
    pub session: Session,
    /// One set for each frame.
    pub buttons: Vec<Buttons>,
    /// On how many of them the main loop took a turn. The rest are waits and lag.
    pub turns: u32,
    /// What was selected in the menu, by the index of the buttons that opened it.
    pub chosen: Vec<(u32, Thing)>,
    /// The frames that were simulated to find it, also for legs that failed.
    pub work: u64,
}

/// A point of a take to go back to.
pub struct Mark {
    pub state: Snapshot,
    pub frames: usize,
    turns: u32,
}

impl Take {
    pub fn new(session: Session) -> Take {
        Take { session, buttons: Vec::new(), turns: 0, chosen: Vec::new(), work: 0 }
    }

    /// Taps through the title screen or a death, or listens to a dialogue, until the hero can move.
    pub fn resume(&mut self) -> bool {
        let resumed = self.rules().resume(self.branch());
        resumed.map(|it| self.append(it)).is_some()
    }

    /// Plays one turn, with its lag, its scroll or its dialogue, and with other buttons if emulators
    /// would differ on these. It fails if he dies.
    pub fn turn(&mut self, held: Buttons) -> bool {
        self.attempt(|rules, take| {
            rules.steady_turn(take, held.into(), |_| true).0 != Progress::Lost
        })
    }

    /// Selects gear, a spell or an item in the menu.
    pub fn choose(&mut self, thing: Thing) -> bool {
        thing.is_selected(self.session.ram())
            || self.attempt(|rules, take| rules.turn(take, Input::Choose(thing)) != Progress::Lost)
    }

    /// Selects an item and uses it up.
    pub fn use_item(&mut self, thing: Thing) -> bool {
        self.attempt(|_, take| {
            let before = thing.count(take.session.ram());
            take.choose(thing)
                && take.turn(Buttons::NONE)
                && take.turn(Buttons::DOWN | Buttons::B)
                && thing.count(take.session.ram()) < before
        })
    }

    /// Keeps what `play` does only if it succeeds.
    pub(super) fn attempt(&mut self, play: impl FnOnce(&Rules, &mut Take) -> bool) -> bool {
        let mut branch = self.branch();
        play(&self.rules(), &mut branch) && {
            self.append(branch);
            true
        }
    }

    /// Rules under which only a death or a crash is a failure.
    fn rules(&self) -> Rules<'static> {
        Rules::plain(Goal::Until, self.session.game())
    }

    /// A new take from its end.
    pub(super) fn branch(&self) -> Take {
        Take::new(self.session.clone())
    }

    pub(super) fn append(&mut self, branch: Take) {
        let first = self.buttons.len() as u32;
        self.chosen.extend(branch.chosen.iter().map(|&(index, thing)| (first + index, thing)));
        self.buttons.extend(branch.buttons);
        (self.turns, self.work) = (self.turns + branch.turns, self.work + branch.work);
        self.session = branch.session;
    }

    pub(super) fn len(&self) -> usize {
        self.buttons.len()
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { state: self.session.snapshot(), frames: self.len(), turns: self.turns }
    }

    pub(super) fn rewind(&mut self, mark: &Mark) {
        self.session.restore(&mark.state);
        self.buttons.truncate(mark.frames);
        self.chosen.retain(|&(index, _)| (index as usize) < mark.frames);
        self.turns = mark.turns;
    }
}

impl Rules<'_> {
    pub(super) fn resume(&self, take: Take) -> Option<Take> {
        if take.session.activity() == Activity::Opening || take.session.ram()[HERO_DEAD] != 0 {
            // His death must not be among the events that are kept.
            let mut take = take;
            self.frame(&mut take, Buttons::NONE, false).then_some(())?;
            return self.tap_through(&take, &[Buttons::START, Buttons::A]);
        }
        // A scroll ends by itself, and a dialogue may have something to give.
        let mut waited = take.clone();
        for _ in 0..LONGEST_SCROLL {
            if waited.session.is_between_frames() {
                return Some(waited);
            }
            self.frame(&mut waited, Buttons::NONE, true).then_some(())?;
        }
        self.talk(&take, Wish::Listen)
            .or_else(|| self.tap_through(&take, &[Buttons::B, Buttons::START]))
    }

    /// One turn of the main loop, as one native frame stands for it.
    pub(super) fn turn(&self, take: &mut Take, input: Input) -> Progress {
        let (held, index) = (input.held(), take.len() as u32);
        let mut goes_on = self.frame(take, held, false);
        if let Input::Choose(thing) = input {
            take.chosen.push((index, thing));
            goes_on = goes_on && self.work_menu(take, thing);
        }
        let talks = |event: &Event| matches!(event, Event::Dialogue { .. });
        for _ in 0..LONGEST_WAIT {
            if self.ends_mid_turn(&take.session) {
                return Progress::Reached;
            } else if !goes_on {
                break;
            } else if take.session.is_between_frames() {
                return self.judge(&take.session);
            } else if take.session.events().iter().any(talks) {
                let closed = self.tap_through(take, &[Buttons::B, Buttons::A]);
                goes_on = closed.map(|closed| *take = closed).is_some();
            } else {
                goes_on = self.frame(take, held, true);
            }
        }
        Progress::Lost
    }

    /// The quickest way back to the main loop by tapping one of these buttons.
    pub(super) fn tap_through(&self, take: &Take, buttons: &[Buttons]) -> Option<Take> {
        let mut tries: Vec<_> = buttons.iter().map(|&button| (button, take.clone())).collect();
        for frame in (0..LONGEST_WAIT).take_while(|_| !self.clock.is_up()) {
            tries.retain_mut(|(button, take)| {
                self.frame(take, if frame % 2 == 0 { Buttons::NONE } else { *button }, true)
            });
            if let Some(done) = tries.iter().position(|(_, take)| take.session.is_between_frames())
            {
                return Some(tries.swap_remove(done).1);
            }
        }
        None
    }

    /// Runs a video frame, and says whether the goal can still be reached.
    pub(super) fn frame(&self, take: &mut Take, held: Buttons, keeps_events: bool) -> bool {
        let (recording, session) = (self.recording, &mut take.session);
        let was_dead = session.ram()[HERO_DEAD] != 0;
        let advance = |session: &mut Session| recording.advance_holding(session, held, None);
        let result = if keeps_events { session.keeping_events(advance) } else { advance(session) };
        take.buttons.push(held);
        take.turns += u32::from(session.activity() == Activity::Turn);
        let dies = !was_dead && session.events().contains(&Event::HeroDied);
        result.is_ok()
            && !dies
            && recording.frames.is_none_or(|last| session.frame() <= last)
            && self.constraints.broken_by(session).is_none()
    }
}
