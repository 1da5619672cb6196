//! Playing, stepping and seeking through a recording.
//!
//! A command only says where the user wants to be. [`Player::work`] gets there, in slices of time.

use super::budget::Budget;
use super::debugger::{Breakpoints, Inside, Probe, Watch, slot_of};
use super::recording::{FRAME_LIMIT, Recording};
use super::run::Run;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::{Buttons, Ram, Sink, Slot, Step};
use faxsprite_play::{Change, Session, Stop};
use std::collections::BTreeSet;

/// What the panels show.
pub struct View {
    /// After the last whole frame, and the edits that follow it.
    pub session: Session,
    /// Set while the game is stopped inside the next frame.
    pub inside: Option<Inside>,
    /// The state one frame, or one step, earlier.
    pub before: Ram,
    /// Differs from one view to the next.
    pub revision: u64,
}

impl View {
    pub fn ram(&self) -> &Ram {
        self.inside.as_ref().map_or(self.session.ram(), |inside| &inside.ram)
    }

    /// The sprite that is being stepped, or that is at fault.
    pub fn stopped_slot(&self) -> Option<Slot> {
        match (&self.inside, self.session.status()) {
            (Some(inside), _) => Some(slot_of(inside.step)),
            (None, Err(Stop::Fault(fault))) => fault.slot,
            _ => None,
        }
    }
}

/// A place inside the frame that follows the goal.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Step(usize),
    /// The first of the selected slot's steps, or of any, from this one on.
    Next(usize),
    /// The last such step before this one.
    Previous(usize),
}

pub struct Player {
    recording: Recording,
    run: Run,
    /// The build before the last change to a script, played through the same recording.
    earlier: Option<Run>,
    /// The frame that the user is at. It stays when an edit ends the run sooner, for the next edit.
    goal: u32,
    within: Option<Within>,
    running: bool,
    view: View,
    /// The view is not yet that of `goal` and `within`.
    stale: bool,
    /// Why the game has stopped by itself.
    reason: Option<String>,
    pub selected: Option<Slot>,
    pub breakpoints: Breakpoints,
    /// The instructions on lines with a breakpoint.
    pub(super) break_addresses: BTreeSet<u16>,
}

impl Player {
    pub fn new(start: Session, recording: Recording) -> Player {
        let before = start.ram().clone();
        Player {
            recording,
            view: View { session: start.clone(), inside: None, before, revision: 0 },
            run: Run::new(start),
            earlier: None,
            goal: 0,
            within: None,
            running: true,
            stale: true,
            reason: None,
            selected: None,
            breakpoints: Breakpoints::default(),
            break_addresses: BTreeSet::new(),
        }
    }

    /// Starts another scene. Breakpoints stay.
    pub fn load(&mut self, start: Session, recording: Recording) {
        (self.run, self.earlier, self.recording) = (Run::new(start), None, recording);
        self.selected = None;
        self.go_to(0, None);
    }

    /// Replays the recording on another build. With `remember`, this one becomes the earlier.
    pub fn rebuild(&mut self, start: Session, remember: bool) {
        let old = std::mem::replace(&mut self.run, Run::new(start));
        if remember || self.earlier.is_none() {
            self.earlier = Some(old);
        }
        self.go_to(self.goal, None);
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The earlier build, once it has caught up with this one.
    pub fn earlier(&self) -> Option<&Run> {
        self.earlier.as_ref().filter(|earlier| earlier.frame() == self.run.frame())
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    /// Whether it is running, and nothing has ended the run.
    pub fn is_moving(&self) -> bool {
        self.running && (self.view.session.status().is_ok() || self.starts_again())
    }

    /// Whether the view has yet to follow a command.
    pub fn is_stale(&self) -> bool {
        self.stale
    }

    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// The frame that the view shows, or soon will.
    pub fn frame(&self) -> u32 {
        self.run.history().reachable(self.goal)
    }

    /// How far a replay has got, from 0 to 1, while one is under way.
    pub fn progress(&self) -> Option<f32> {
        let done = self.run.history().frames();
        (self.stale && done + 1 < self.frame()).then(|| done as f32 / self.goal as f32)
    }

    /// The memory that the recording and its histories take.
    pub fn bytes_used(&self) -> usize {
        let runs = [Some(&self.run), self.earlier.as_ref()].into_iter().flatten();
        self.recording.bytes_used() + runs.map(|run| run.history().bytes_used()).sum::<usize>()
    }

    pub fn set_running(&mut self, running: bool) {
        (self.running, self.reason) = (running, None);
    }

    pub fn seek(&mut self, frame: u32) {
        self.go_to(frame.min(self.recording.frames()), None);
    }

    pub fn step_frame(&mut self, held: Buttons) {
        self.running = false;
        if self.record_next(held) {
            self.go_to(self.frame() + 1, None);
        }
    }

    pub fn step_frame_back(&mut self) {
        self.running = false;
        self.go_to(self.frame().saturating_sub(u32::from(self.within.is_none())), None);
    }

    /// Goes to the next opcode or behaviour of the selected slot, or of any.
    pub fn step_opcode(&mut self, held: Buttons) {
        self.running = false;
        if self.stale {
            return;
        }
        let mut from = 0;
        if let Some(inside) = &self.view.inside {
            from = inside.index + 1;
            if !self.probe(None).steps[from..].iter().any(|&step| self.is_followed(step)) {
                (self.goal, self.within, from) = (self.goal + 1, None, 0);
            }
        }
        let goes_on = self.record_next(held);
        self.go_to(self.frame(), goes_on.then_some(Within::Next(from)));
    }

    pub fn step_opcode_back(&mut self) {
        self.running = false;
        if self.stale {
            return;
        }
        let here = self.view.inside.as_ref().map_or(0, |inside| inside.index);
        let frame = self.view.session.frame();
        if here > 0 && self.probe(None).steps[..here].iter().any(|&step| self.is_followed(step)) {
            self.go_to(frame, Some(Within::Previous(here)));
        } else {
            self.go_to(
                frame.saturating_sub(1),
                (frame > 0).then_some(Within::Previous(usize::MAX)),
            );
        }
    }

    /// Records an edit after the last whole frame.
    pub fn edit(&mut self, change: Change) {
        let frame = self.frame();
        self.recording.edit(frame, change);
        self.forget_after(frame);
        self.go_to(frame, None);
    }

    pub fn write(&mut self, byte: Byte, value: u8) {
        self.edit(Change::Write(byte, value));
    }

    /// Records whatever `change` does to RAM.
    pub fn change(&mut self, change: impl FnOnce(&mut Ram)) {
        let before = self.view.session.ram().clone();
        let mut after = before.clone();
        change(&mut after);
        Change::between(&before, &after).for_each(|change| self.edit(change));
    }

    pub fn remove_edits_at(&mut self, frame: u32) {
        self.recording.remove_edits_at(frame);
        self.forget_after(frame);
        self.go_to(self.goal, None);
    }

    /// Forgets the buttons and edits after the current frame.
    pub fn cut(&mut self) {
        let frame = self.frame();
        self.recording.truncate(frame);
        self.forget_after(frame);
        self.go_to(frame, None);
    }

    /// While running, plays up to `frames` more with these buttons, and stops at a breakpoint.
    pub fn play(&mut self, frames: u32, held: Buttons, budget: &mut Budget) {
        for _ in 0..frames {
            if !self.running || !self.arrive(budget) {
                return;
            }
            if self.starts_again() {
                self.seek(0);
            } else if self.view.session.status().is_ok() {
                self.play_frame(held);
            }
        }
    }

    /// Brings the view and the paths up to date, and says whether all is done.
    pub fn work(&mut self, budget: &mut Budget) -> bool {
        self.arrive(budget)
            && self.run.forecast(&self.recording, budget)
            && self.earlier.as_mut().is_none_or(|earlier| {
                earlier.seek(&self.recording, self.run.frame(), budget)
                    && earlier.forecast(&self.recording, budget)
            })
            && self.run.complete(&self.recording, budget)
    }

    fn play_frame(&mut self, held: Buttons) {
        if !self.record_next(held) {
            self.running = false;
            self.reason = Some("the recording is full: two hours".into());
            return;
        }
        let hit = self.has_breakpoints().then(|| {
            let session = &self.view.session;
            let first = self.view.inside.as_ref().map_or(0, |inside| inside.index + 1);
            let (breakpoints, addresses) = (&self.breakpoints, &self.break_addresses);
            let mut watch =
                Watch::new(session.game(), breakpoints, addresses, session.ram(), first);
            let after = self.watch_frame(&mut watch);
            watch.finish(after.ram())
        });
        let Some(hit) = hit.flatten() else { return self.go_to(self.goal + 1, None) };
        self.go_to(self.goal + u32::from(hit.step.is_none()), hit.step.map(Within::Step));
        self.selected = hit.slot.or(self.selected);
        (self.running, self.reason) = (false, Some(hit.reason));
    }

    /// Gives the next frame its buttons, and says whether there is a next frame. Over frames that
    /// are recorded already, a held button takes over, and what came after is dropped.
    fn record_next(&mut self, held: Buttons) -> bool {
        let frame = self.frame();
        if frame >= FRAME_LIMIT || self.run.history().end() == Some(frame) {
            return false;
        }
        if held != Buttons::NONE && self.within.is_none() {
            self.recording.truncate(frame);
            self.forget_after(frame);
        }
        if self.recording.frames() == frame {
            self.recording.push(held);
        }
        true
    }

    /// A run in which nobody has played is a demonstration, and keeps moving past its end.
    fn starts_again(&self) -> bool {
        let is_over = self.view.session.status() == Err(Stop::HeroDied) || self.goal >= FRAME_LIMIT;
        is_over && self.recording.is_idle() && !self.has_breakpoints()
    }

    fn has_breakpoints(&self) -> bool {
        !self.break_addresses.is_empty() || self.breakpoints != Breakpoints::default()
    }

    fn is_followed(&self, step: Step) -> bool {
        self.selected.is_none_or(|slot| slot == slot_of(step))
    }

    fn go_to(&mut self, frame: u32, within: Option<Within>) {
        (self.goal, self.within, self.stale, self.reason) = (frame, within, true, None);
    }

    fn forget_after(&mut self, frame: u32) {
        self.run.forget_after(frame);
        if let Some(earlier) = &mut self.earlier {
            earlier.forget_after(frame);
        }
    }

    /// Makes the view that of the goal, and says whether it is.
    fn arrive(&mut self, budget: &mut Budget) -> bool {
        if self.stale && self.run.seek(&self.recording, self.goal, budget) {
            self.stale = false;
            self.view.revision += 1;
            self.view.session = self.run.state(&self.recording);
            self.view.before = self.run.trail().back().unwrap_or(self.run.start().ram()).clone();
            self.view.inside = self.within.and_then(|within| self.enter(within));
            self.within = self.view.inside.as_ref().map(|inside| Within::Step(inside.index));
        }
        !self.stale
    }

    /// Finds a place inside the frame that follows the view.
    fn enter(&mut self, within: Within) -> Option<Inside> {
        let steps = self.probe(None).steps;
        // A slot that has no step in this frame, being frozen or gone, cannot be followed.
        let can_follow = steps.iter().any(|&step| self.is_followed(step));
        let mut stops = (0..steps.len()).filter(|&at| !can_follow || self.is_followed(steps[at]));
        let index = match within {
            Within::Step(index) => index,
            Within::Next(first) => stops.find(|&index| index >= first).or_else(|| {
                self.go_to(self.goal + 1, None);
                self.reason = Some("no script ran in this frame".into());
                None
            })?,
            Within::Previous(end) => stops.rfind(|&index| index < end)?,
        };
        let previous = self.probe(index.checked_sub(1)).found;
        self.view.before = previous.map_or(self.view.session.ram().clone(), |inside| inside.ram);
        self.probe(Some(index)).found
    }

    fn probe(&self, wanted: Option<usize>) -> Probe {
        let mut probe = Probe { wanted, ..Probe::default() };
        self.watch_frame(&mut probe);
        probe
    }

    /// Plays the frame that follows the view, on a copy.
    fn watch_frame(&self, watcher: &mut dyn Sink) -> Session {
        let mut session = self.view.session.clone();
        self.recording.step_watched(&mut session, watcher);
        session
    }
}
