//! A run as plain data, and the one loop that plays it.

mod edit;
mod inputs;
mod key;
mod mantra;
mod movie;
mod start;

pub use edit::{Change, Edit, Edits, Within};
pub use inputs::{Inputs, button_names};
pub use key::{Arrival, Roster, SpriteKey, script_name};
pub use movie::{Movie, MovieStart};
pub use start::{BELOW_SCREEN, Flaw, FlawKind, SpriteSetup, Start, StartState};

use crate::{Session, Stop};
use faxsprite_engine::{Buttons, Sink};

/// How long a recording lasts that has neither a length nor buttons.
const DEFAULT_FRAMES: u32 = 600;

/// All that a run depends on besides its game: how it is set up, and what is done from there on.
///
/// The state "at frame N" is that after N frames and the edits that follow them. A recording keeps
/// no state of its own, so it goes on from any session or restored snapshot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    pub start: Start,
    pub buttons: Inputs,
    pub edits: Edits,
    /// With none, the run lasts as long as the buttons, or ten seconds if there are none.
    pub frames: Option<u32>,
}

impl Recording {
    /// How many frames the run lasts, unless it stops.
    pub fn length(&self) -> u32 {
        let is_movie = self.start.movie().is_some_and(|start| start.frame().is_none());
        let buttons = Some(self.held().frames()).filter(|&frames| frames > 0 || is_movie);
        self.frames.or(buttons).unwrap_or(DEFAULT_FRAMES)
    }

    /// Makes it one frame longer, with these buttons held.
    pub fn push(&mut self, held: Buttons) {
        let length = self.length();
        self.take_over_buttons();
        self.buttons.truncate(length);
        self.buttons.push(Buttons::NONE, length - self.buttons.frames());
        self.buttons.push(held, 1);
        self.frames = Some(length.saturating_add(1));
    }

    /// Ends it at a frame, and forgets the buttons and edits after that. Cut at 0, only the set-up
    /// is left: the start, and the edits that precede the first frame.
    pub fn cut(&mut self, frame: u32) {
        self.take_over_buttons();
        self.buttons.truncate(frame);
        self.edits.retain(|edit| edit.shows_at() <= frame);
        self.frames = Some(frame);
    }

    /// The last frame up to which another recording with the same frame 0 has the same states.
    pub fn same_until(&self, other: &Recording) -> u32 {
        let (own, others) = (self.edits.showing_after(0), other.edits.showing_after(0));
        let same = own.iter().zip(others).take_while(|(own, other)| own == other).count();
        let edited = own.get(same).into_iter().chain(others.get(same)).map(|it| it.shows_at() - 1);
        let pressed = self.held().same_until(other.held());
        edited.fold(if self.start.span() == other.start.span() { pressed } else { 0 }, u32::min)
    }

    /// Runs the session's next frame, with its buttons and edits.
    #[inline]
    pub fn advance(&self, session: &mut Session) -> Result<(), Stop> {
        self.advance_holding(session, self.next_buttons(session), None)
    }

    /// As [`advance`](Self::advance), and shows `watcher` each step, after the edits made at it.
    pub fn advance_watched(
        &self,
        session: &mut Session,
        watcher: &mut dyn Sink,
    ) -> Result<(), Stop> {
        self.advance_holding(session, self.next_buttons(session), Some(watcher))
    }

    /// As [`advance`](Self::advance), with other buttons than the recorded ones.
    #[inline]
    pub fn advance_holding(
        &self,
        session: &mut Session,
        held: Buttons,
        watcher: Option<&mut dyn Sink>,
    ) -> Result<(), Stop> {
        let edits = self.edits.showing_at(session.frame().saturating_add(1));
        session.run(self.start.span(), held, edits, watcher)
    }

    /// Runs the remaining frames.
    pub fn play(&self, session: &mut Session) -> Result<(), Stop> {
        self.play_to(session, self.length(), |_| true)
    }

    /// Runs up to frame `last`, even past the end. `goes_on` sees each frame, also one that stops
    /// the run, and ends this call early by answering `false`.
    #[inline]
    pub fn play_to(
        &self,
        session: &mut Session,
        last: u32,
        mut goes_on: impl FnMut(&Session) -> bool,
    ) -> Result<(), Stop> {
        // Looking up each frame's buttons and edits would take a third as long as playing it.
        let mut later = self.edits.showing_after(session.frame());
        for (held, frame) in self.held().after(session.frame()).zip(session.frame()..last) {
            session.status()?;
            let count = later.iter().take_while(|edit| edit.shows_at() == frame + 1).count();
            let edits;
            (edits, later) = later.split_at(count);
            _ = session.run(self.start.span(), held, edits, None);
            if !goes_on(session) {
                break;
            }
        }
        session.status()
    }

    #[inline]
    fn next_buttons(&self, session: &Session) -> Buttons {
        self.held().at(session.frame().saturating_add(1))
    }
}
