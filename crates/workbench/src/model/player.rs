//! Playing and seeking through a recording.
//!
//! A command only says where the user wants to be. [`Player::work`] gets there, in slices of time.

use super::debugger::{Breakpoints, Halt, MidFrame, slot_of};
use super::stepping::Target;
use super::synthesiser::Synthesiser;
use super::{Budget, History, Mark, Run, take};
use faxsprite_engine::{Buttons, Ram, Slot};
use faxsprite_play::{
    Change, Edit, Recording, Roster, ScreenId, Session, SpriteKey, SpriteView, Stop,
};
use std::collections::BTreeSet;

/// The longest recording: two hours.
pub const FRAME_LIMIT: u32 = 2 * 60 * 60 * 60;
/// How many frames before the hero leaves the screen an edit that makes him leave it is shown.
const BEFORE_LEAVING: u32 = 180;

/// What the panels show.
pub struct View {
    /// After the last whole frame, and the changes that follow it.
    pub session: Session,
    /// Set while the game is stopped inside the next frame.
    pub mid_frame: Option<MidFrame>,
    /// The state one frame earlier, or at the step that the user came from.
    pub before: Ram,
    /// Differs from one view to the next.
    pub revision: u64,
}

impl View {
    pub fn ram(&self) -> &Ram {
        self.mid_frame.as_ref().map_or(self.session.ram(), |mid_frame| &mid_frame.ram)
    }

    pub fn sprite(&self, slot: Slot) -> Option<SpriteView<'_>> {
        SpriteView::of(self.ram(), self.session.game().data(), slot)
    }

    /// The key of the sprite that is in a slot, or was there last.
    pub fn key(&self, slot: Slot) -> Option<SpriteKey> {
        self.roster().key(self.session.game().data(), slot)
    }

    pub fn slot(&self, key: &SpriteKey) -> Option<Slot> {
        self.roster().slot(self.session.game().data(), key)
    }

    fn roster(&self) -> Roster {
        let mut roster = *self.session.roster();
        roster.update(self.ram(), self.session.game().data(), self.session.frame() + 1);
        roster
    }

    /// A note for the panels while the console has yet to set up the hero and the sprites.
    pub fn before_play(&self) -> Option<&'static str> {
        let is_before = self.session.activity() == faxsprite_play::Activity::Opening;
        is_before.then_some("Play has not begun, so there is no hero yet, and no sprite.")
    }

    /// The sprite that is being stepped, or that is at fault.
    pub fn stopped_slot(&self) -> Option<Slot> {
        match (&self.mid_frame, self.session.status()) {
            (Some(mid_frame), _) => Some(slot_of(mid_frame.step)),
            (None, Err(Stop::Fault(fault))) => fault.slot,
            _ => None,
        }
    }
}

pub struct Player {
    recording: Recording,
    run: Run,
    /// The build before the last change to a script, played through the same recording.
    pub(super) earlier: Option<Run>,
    /// The frame that the user is at. It stays when an edit ends the run sooner, for the next edit.
    pub(super) goal: u32,
    /// A step of the frame that follows it.
    pub(super) target: Option<Target>,
    /// The user has not paused. It stays set at a fault or a death, so that a fix resumes the run.
    pub(super) running: bool,
    pub(super) view: View,
    /// The view is not yet that of `goal` and `target`.
    stale: bool,
    /// How far the history had got when the view fell behind.
    replays_from: u32,
    /// The screen that the user was looking at when they changed a script.
    watched_screen: Option<ScreenId>,
    /// Why the game has stopped by itself.
    pub(super) halt: Option<Halt>,
    /// The last frame of the scene that was opened. Playing stops there.
    pub(super) scene_end: Option<u32>,
    pub selected: Option<SpriteKey>,
    pub breakpoints: Breakpoints,
    /// The instructions on lines with a breakpoint.
    pub(super) break_addresses: BTreeSet<u16>,
    pub sound: Synthesiser,
    /// The goal is the next frame of a game that runs. A seek or a step is silent.
    is_heard: bool,
}

impl Player {
    pub(super) fn new(start: Session, recording: Recording) -> Player {
        let before = start.ram().clone();
        Player {
            recording,
            view: View { session: start.clone(), mid_frame: None, before, revision: 0 },
            run: Run::new(start),
            earlier: None,
            goal: 0,
            target: None,
            running: true,
            stale: true,
            replays_from: 0,
            watched_screen: None,
            halt: None,
            scene_end: None,
            selected: None,
            breakpoints: Breakpoints::default(),
            break_addresses: BTreeSet::new(),
            sound: Synthesiser::default(),
            is_heard: false,
        }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// The slot of the selected sprite, while it is there.
    pub fn selected_slot(&self) -> Option<Slot> {
        self.view.slot(self.selected.as_ref()?)
    }

    pub fn select(&mut self, slot: Option<Slot>) {
        self.selected = slot.and_then(|slot| self.view.key(slot));
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Frame 0.
    pub fn start(&self) -> &Session {
        &self.run.start
    }

    pub fn history(&self) -> &History {
        &self.run.history
    }

    /// The earlier build, once it has caught up with this one.
    pub fn earlier(&self) -> Option<&Run> {
        self.earlier.as_ref().filter(|earlier| earlier.cursor.frame() == self.run.cursor.frame())
    }

    pub fn is_on_console(&self) -> bool {
        self.start().game().engine().plays_whole_game()
    }

    /// Whether frames are being played.
    pub fn is_running(&self) -> bool {
        self.running && !self.is_over()
    }

    /// Whether a fault or the hero's death has ended the run here.
    pub fn is_over(&self) -> bool {
        self.history().end() == Some(self.frame())
    }

    pub fn is_mid_frame(&self) -> bool {
        self.target.is_some()
    }

    /// Whether the view has yet to follow a command.
    pub fn is_stale(&self) -> bool {
        self.stale
    }

    /// The last frame that the user had a hand in.
    pub fn played(&self) -> u32 {
        take::length(&self.recording)
    }

    pub fn halt(&self) -> Option<&Halt> {
        self.halt.as_ref()
    }

    /// The last whole frame that the view shows, or soon will.
    pub fn frame(&self) -> u32 {
        self.history().reachable(self.goal)
    }

    /// The frame to tell the user: inside a frame, that one.
    pub fn shown_frame(&self) -> u32 {
        self.frame() + u32::from(self.is_mid_frame())
    }

    /// How far a replay has got, from 0 to 1, while one is under way. The view is old meanwhile.
    pub fn progress(&self) -> Option<f32> {
        let done = self.history().frames();
        let from = self.replays_from.min(done);
        (self.stale && done + 1 < self.frame())
            .then(|| (done - from) as f32 / (self.goal - from) as f32)
    }

    pub fn set_running(&mut self, running: bool) {
        (self.running, self.halt) = (running, None);
    }

    /// Pauses, or runs. A run that is over runs again from its start.
    pub fn run_or_pause(&mut self) {
        let runs = !self.is_running();
        if self.is_over() {
            self.seek(0);
        }
        self.set_running(runs);
    }

    pub fn seek(&mut self, frame: u32) {
        self.go_to(frame.min(self.recording.length()), None);
    }

    pub fn pause_at(&mut self, frame: u32) {
        self.running = false;
        self.seek(frame);
    }

    pub fn step_frame_back(&mut self) {
        self.pause_at(self.frame().saturating_sub(u32::from(!self.is_mid_frame())));
    }

    /// Brings the view and the paths up to date, and says whether all is done.
    pub fn work(&mut self, budget: &mut Budget) -> bool {
        self.arrive(budget)
            && self.run.forecast(&self.recording, budget)
            && self.run.history.fill(&self.recording, self.recording.length(), budget)
            && self.earlier.as_mut().is_none_or(|earlier| {
                earlier.seek(&self.recording, self.run.cursor.frame(), budget)
                    && earlier.forecast(&self.recording, budget)
            })
    }

    /// Looks for lag on another engine than the console, and says whether all is done.
    pub fn find_lag(&mut self, budget: &mut Budget) -> bool {
        self.run.lag.work(&mut self.run.history, &self.recording, budget)
    }

    /// Whether a seek to the end would have to wait for frames that are yet to be worked out.
    pub fn is_incomplete(&self) -> bool {
        let history = self.history();
        history.frames() < history.reachable(self.recording.length())
    }

    /// Plays another recording. One with the same frame 0 goes on from the same step.
    pub(super) fn load(&mut self, start: Session, recording: Recording) {
        self.selected.take_if(|_| start.screen() != self.run.start.screen());
        let is_new = self.replace_run(start, recording).is_some();
        self.earlier.take_if(|_| is_new);
        self.go_to(self.goal.min(self.recording.length()), self.target.filter(|_| !is_new));
    }

    /// Replays the recording on another build. With `remember`, this one becomes the earlier.
    pub(super) fn rebuild(&mut self, start: Session, recording: Recording, remember: bool) {
        if let Some(old) = self.replace_run(start, recording) {
            let [before, now] = [&old, &self.run].map(|run| run.start.game());
            if before.engine() != now.engine() {
                self.earlier = None;
            } else if remember && before.data() != now.data() || self.earlier.is_none() {
                self.earlier = Some(old);
            }
        }
        self.go_to(self.goal.min(self.recording.length()), self.target);
    }

    /// Keeps the states that still hold. If none does, it begins a run and gives the old one.
    fn replace_run(&mut self, start: Session, recording: Recording) -> Option<Run> {
        let last = std::mem::replace(&mut self.recording, recording).same_until(&self.recording);
        let last = last.min(self.recording.length());
        self.earlier.iter_mut().for_each(|earlier| earlier.forget_after(last));
        self.run.forget_after(last);
        (!self.run.adopt(&start)).then(|| std::mem::replace(&mut self.run, Run::new(start)))
    }

    /// Goes to where a change to a script can be seen. While the user typed, the game may have run
    /// on for minutes, and with the change those could end anywhere.
    pub(super) fn show_change(&mut self) {
        let played = self.played().max(self.scene_end.unwrap_or(0));
        if self.running && self.goal > played {
            self.cut(played);
        }
        let screen = if self.goal == 0 { self.start() } else { &self.view.session }.screen();
        self.watched_screen = Some(screen).filter(|_| !self.is_on_console());
    }

    /// Records a change at the moment that is shown.
    pub(super) fn edit(&mut self, change: Change) {
        let (frame, halt) = (self.frame(), self.halt.take());
        let within =
            self.view.mid_frame.as_ref().filter(|_| self.is_mid_frame()).map(|it| it.within);
        let change = change.keyed(|slot| self.view.sprite(slot).and(self.view.key(slot)));
        let edit = Edit { frame, within, change };
        let first = edit.shows_at();
        self.recording.edits.set(edit);
        self.forget_from(first);
        self.go_to(frame, self.target);
        self.halt = halt;
    }

    /// Ends the recording at a frame, and goes there.
    pub(super) fn cut(&mut self, frame: u32) {
        self.recording.cut(frame);
        self.scene_end = self.scene_end.filter(|&end| end <= frame && end > 0);
        self.forget_from(frame + 1);
        self.go_to(frame, None);
    }

    /// Holds these buttons in the next frame, in place of all that was to come.
    pub(super) fn take_over(&mut self, held: Buttons) {
        let frame = self.frame();
        self.recording.cut(frame);
        self.recording.push(held);
        self.scene_end = None;
        self.forget_from(frame + 1);
    }

    pub(super) fn play_frame(&mut self) {
        if !self.extend() {
            return self.stop("The recording is full: it holds two hours");
        }
        if self.has_breakpoints() && self.meets_breakpoint() {
            return;
        }
        self.go_to(self.goal + 1, None);
        self.is_heard = true;
        if Some(self.goal) == self.scene_end {
            let is_movie = self.recording.start.movie().is_some();
            self.stop(if is_movie { "The movie ends here" } else { "The scene ends here" });
        }
    }

    /// Makes sure that the recording has a next frame, and says whether it can have one.
    pub(super) fn extend(&mut self) -> bool {
        let goes_on = self.frame() < FRAME_LIMIT && !self.is_over();
        if goes_on && self.recording.length() == self.frame() {
            self.recording.push(Buttons::NONE);
        }
        goes_on
    }

    pub(super) fn go_to(&mut self, frame: u32, target: Option<Target>) {
        let done = self.history().frames();
        self.replays_from = if self.stale { self.replays_from.min(done) } else { done };
        (self.goal, self.target, self.stale) = (frame, target, true);
        (self.halt, self.watched_screen, self.is_heard) = (None, None, false);
    }

    pub(super) fn stop(&mut self, reason: &str) {
        let halt = Halt { reasons: vec![reason.into()], ..Halt::default() };
        (self.running, self.halt) = (false, Some(halt));
    }

    /// Makes the view that of the goal, and says whether it is.
    pub(super) fn arrive(&mut self, budget: &mut Budget) -> bool {
        while self.stale && self.run.seek(&self.recording, self.goal, budget) {
            if self.is_heard {
                self.sound.play(&self.run.cursor);
            }
            if self.is_demonstration_over() {
                self.cut(0);
                continue;
            }
            if let Some(frame) = self.watched_screen.take().and_then(|it| self.frame_of_leaving(it))
            {
                self.go_to(frame.saturating_sub(BEFORE_LEAVING), None);
                self.stop(&format!("With this edit, the hero leaves the screen in frame {frame}"));
                continue;
            }
            let came_from = self.view.ram().clone();
            self.stale = false;
            self.view.revision += 1;
            self.view.session = self.run.cursor.clone();
            self.view.before = self.run.trail.back().unwrap_or(self.start().ram()).clone();
            self.enter(came_from);
        }
        !self.stale
    }

    fn has_breakpoints(&self) -> bool {
        !self.break_addresses.is_empty() || self.breakpoints != Breakpoints::default()
    }

    /// Until somebody plays, the run restarts whenever monsters push the hero off its screen.
    fn is_demonstration_over(&self) -> bool {
        self.running
            && !self.is_on_console()
            && self.run.cursor.screen() != self.start().screen()
            && self.played() == 0
            && self.scene_end.is_none()
            && !self.has_breakpoints()
            && self.history().has_mark(Mark::HeroHit, 0, self.goal)
    }

    /// The frame in which the hero last left a screen, if he is not on it now.
    fn frame_of_leaving(&self, screen: ScreenId) -> Option<u32> {
        let (mut here, mut left) = (self.start().screen(), None);
        for &(frame, next) in self.history().entries(self.goal) {
            (left, here) = (if here == screen { Some(frame) } else { left }, next);
        }
        left.filter(|_| self.run.cursor.screen() != screen)
    }

    /// Drops the states from this frame on.
    fn forget_from(&mut self, frame: u32) {
        for run in [&mut self.run].into_iter().chain(&mut self.earlier) {
            match frame.checked_sub(1) {
                Some(last) => run.forget_after(last),
                None => {
                    if let Ok(start) = self.recording.begin_lenient(run.start.game()) {
                        *run = Run::new(start);
                    }
                }
            }
        }
    }
}
