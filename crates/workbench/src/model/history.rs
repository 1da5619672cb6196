//! What a recording leads to: its events, and snapshots to start again from.

use super::Budget;
use faxsprite_engine::Event;
use faxsprite_play::{Activity, Game, Recording, Roster, ScreenId, Session, Snapshot, SpriteKey};

/// Frames between two snapshots. An hour takes 844 of them.
const INTERVAL: u32 = 256;
/// Events past this many are not kept: an hour of nine in every frame.
const EVENT_LIMIT: usize = 2_000_000;

/// An event, and the frame in which it happened. The first frame is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Logged {
    pub frame: u32,
    pub event: Event,
}

/// The kinds of event that a timeline tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    HeroHit,
    SpriteHit,
    Shot,
    Other,
    /// No event, but a frame that the console has missed.
    Lag,
}

impl Mark {
    pub const ALL: [Mark; 5] = [Mark::HeroHit, Mark::SpriteHit, Mark::Shot, Mark::Other, Mark::Lag];

    /// A sound has none.
    pub fn of(event: Event) -> Option<Mark> {
        Some(match event {
            Event::Sound { .. } | Event::Music { .. } => return None,
            Event::HeroHit { .. } | Event::HeroDied => Mark::HeroHit,
            Event::SpriteHit { .. } | Event::SpriteDied { .. } => Mark::SpriteHit,
            Event::Spawn { .. } | Event::SpellCast { .. } => Mark::Shot,
            _ => Mark::Other,
        })
    }
}

/// A cache, filled from the start onwards and dropped from an edited frame onwards.
pub struct History {
    /// One for each interval, from frame 0 on.
    snapshots: Vec<Snapshot>,
    pub events: Vec<Logged>,
    /// Each frame in which the hero came to a screen.
    entries: Vec<(u32, ScreenId)>,
    /// From frame 0 on, each frame in which a sprite has come or gone.
    rosters: Vec<(u32, Roster)>,
    /// The frames that have each kind of mark.
    pub(super) marks: [Vec<u32>; Mark::ALL.len()],
    /// The last state that has been worked out.
    frontier: Session,
}

impl History {
    pub(super) fn new(start: &Session) -> History {
        let mut frontier = start.clone();
        frontier.set_drawing(false);
        let (snapshots, rosters) = (vec![start.snapshot()], vec![(0, *start.roster())]);
        let (events, entries, marks) = Default::default();
        History { snapshots, events, entries, rosters, marks, frontier }
    }

    pub fn game(&self) -> &Game {
        self.frontier.game()
    }

    /// Switches to a game that gives the same states.
    pub(super) fn adopt(&mut self, game: &Game) {
        self.frontier = Session::from_snapshot(game, self.frontier.snapshot());
        self.frontier.set_drawing(false);
    }

    pub fn roster(&self, frame: u32) -> &Roster {
        &self.rosters[self.rosters.partition_point(|it| it.0 <= frame) - 1].1
    }

    /// Whether a sprite is known to be absent all through a frame.
    pub fn lacks(&self, key: &SpriteKey, frame: u32) -> bool {
        let lacks = |at| self.roster(at).slot(self.game().data(), key).is_none();
        frame <= self.frames() && lacks(frame) && lacks(frame.saturating_sub(1))
    }

    /// The events of the frames from `first` to `last`.
    pub fn events_in(&self, first: u32, last: u32) -> &[Logged] {
        let up_to_last = &self.events[..self.events.partition_point(|event| event.frame <= last)];
        &up_to_last[up_to_last.partition_point(|event| event.frame < first)..]
    }

    /// The frames up to `last` in which the hero came to a screen, each with that screen.
    pub fn entries(&self, last: u32) -> &[(u32, ScreenId)] {
        &self.entries[..self.entries.partition_point(|entry| entry.0 <= last)]
    }

    /// Whether any frame from `first` to `last` has this mark.
    pub fn has_mark(&self, mark: Mark, first: u32, last: u32) -> bool {
        let frames = &self.marks[mark as usize];
        frames.get(frames.partition_point(|&frame| frame < first)).is_some_and(|&it| it <= last)
    }

    /// The frame in which a fault or the hero's death ends the run, if that has been found.
    pub fn end(&self) -> Option<u32> {
        self.frontier.status().is_err().then(|| self.frontier.frame())
    }

    /// `frame`, or the end if that comes first.
    pub fn reachable(&self, frame: u32) -> u32 {
        self.end().map_or(frame, |end| end.min(frame))
    }

    /// The number of frames worked out so far.
    pub fn frames(&self) -> u32 {
        self.frontier.frame()
    }

    /// Plays on to `goal` or to the end, and says whether it got there within the budget.
    pub(super) fn fill(&mut self, recording: &Recording, goal: u32, budget: &mut Budget) -> bool {
        let History { snapshots, events, entries, rosters, marks, frontier } = self;
        budget.play(recording, frontier, goal, |session| {
            let frame = session.frame();
            if rosters.last().is_none_or(|(_, last)| last != session.roster()) {
                rosters.push((frame, *session.roster()));
            }
            entries.extend(session.entered().map(|screen| (frame, screen)));
            marks[Mark::Lag as usize]
                .extend((session.activity() == Activity::Lag).then_some(frame));
            for &event in session.events() {
                if let Some(frames) = Mark::of(event).map(|mark| &mut marks[mark as usize]) {
                    frames.extend(Some(frame).filter(|frame| frames.last() != Some(frame)));
                }
                events.extend((events.len() < EVENT_LIMIT).then_some(Logged { frame, event }));
            }
            if frame.is_multiple_of(INTERVAL) {
                snapshots.push(session.snapshot());
            }
        })
    }

    /// The state at a frame that has been worked out.
    pub(super) fn state_at(&self, recording: &Recording, frame: u32) -> Session {
        let mut session = Session::from_snapshot(self.game(), self.snapshot_before(frame).clone());
        _ = recording.play_to(&mut session, frame, |_| true);
        session
    }

    /// The last state at or before `frame` that is at hand.
    pub(super) fn snapshot_before(&self, frame: u32) -> &Snapshot {
        if frame >= self.frames() {
            self.frontier.state()
        } else {
            &self.snapshots[(frame / INTERVAL) as usize]
        }
    }

    /// Drops the states after `frame`.
    pub(super) fn forget_after(&mut self, frame: u32) {
        if self.frontier.frame() > frame {
            let last = (frame / INTERVAL) as usize;
            self.snapshots.truncate(last + 1);
            self.frontier.restore(&self.snapshots[last]);
            let kept = self.frontier.frame();
            self.rosters.retain(|roster| roster.0 <= kept);
            self.entries.retain(|entry| entry.0 <= kept);
            self.events.truncate(self.events.partition_point(|event| event.frame <= kept));
            for frames in &mut self.marks {
                frames.truncate(frames.partition_point(|&frame| frame <= kept));
            }
        }
    }
}
