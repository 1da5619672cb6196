//! Stopping inside a frame. Nothing is suspended: the frame is played again, up to the step asked for.

use super::debugger::{Halt, Origin, Probe, Scan, Triggers, slot_of};
use super::{Budget, Player};
use faxsprite_engine::ram::layout::ID;
use faxsprite_engine::{Cause, Event, Ram, Sink, Slot, Step};
use faxsprite_play::{Session, Stop, event_name};
use std::collections::BTreeSet;

/// A step of the frame that follows the player's goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Step(usize),
    /// The first of the selected slot's steps, or of any, from this one on.
    Next(usize),
    /// The last such step before this one.
    Previous(usize),
    /// The step at fault, or the first of a loop that hangs.
    Fault,
}

impl Player {
    pub fn step_opcode_back(&mut self) {
        self.running = false;
        if self.is_stale() {
            return;
        }
        let here = self.view.mid_frame.as_ref().map_or(0, |mid_frame| mid_frame.index);
        let frame = self.view.session.frame();
        if let (Err(Stop::Fault(_)), Some(slot)) =
            (self.view.session.status(), self.view.stopped_slot())
        {
            self.select(Some(slot));
            self.go_to(frame - 1, Some(Target::Fault));
        } else if here > 0 && self.probe(None).steps[..here].iter().any(|&it| self.is_followed(it))
        {
            self.go_to(frame, Some(Target::Previous(here)));
        } else {
            self.go_to(
                frame.saturating_sub(1),
                (frame > 0).then_some(Target::Previous(usize::MAX)),
            );
        }
    }

    /// Finishes a frame that has no further step to follow. Says whether a new frame comes next.
    pub(super) fn leave_stepped_frame(&mut self) -> bool {
        if let Some(mid_frame) = self.view.mid_frame.as_ref().filter(|_| !self.is_stale())
            && !self.probe(None).steps[mid_frame.index + 1..].iter().any(|&it| self.is_followed(it))
        {
            let came_from = self.view.mid_frame.take();
            self.go_to(self.goal + 1, None);
            self.arrive(&mut Budget::unlimited());
            self.view.mid_frame = came_from.filter(|_| !self.is_over());
        }
        !self.is_mid_frame() && !self.is_stale()
    }

    pub(super) fn step_opcode(&mut self) {
        self.running = false;
        if !self.is_stale() {
            let mid_frame = self.view.mid_frame.as_ref().filter(|_| self.is_mid_frame());
            let next = Target::Next(mid_frame.map_or(0, |mid_frame| mid_frame.index + 1));
            let goes_on = self.extend();
            self.go_to(self.frame(), goes_on.then_some(next));
        }
    }

    /// Makes the view that of the target, in the frame that follows it.
    pub(super) fn enter(&mut self, came_from: Ram) {
        self.view.mid_frame = None;
        let Some(target) = self.target.take() else { return };
        let mut probe = Probe::default();
        let after = self.watch(&self.view.session, &mut probe);
        let steps = probe.steps;
        let can_follow = steps.iter().any(|&step| self.is_followed(step));
        // An empty slot cannot be followed.
        let followed = self.selected_slot().and_then(|slot| self.view.session.sprite(slot));
        let who = followed.map(|it| format!("{} (slot {})", it.name, it.slot));
        let follows = can_follow || who.is_some();
        let mut stops = (0..steps.len()).filter(|&at| !follows || self.is_followed(steps[at]));
        let index = match (target, after.status()) {
            (Target::Step(index), _) => Some(index),
            (Target::Next(first), _) => stops.find(|&index| index >= first),
            (Target::Previous(end), _) => stops.rfind(|&index| index < end),
            (Target::Fault, Err(Stop::Fault(fault))) if fault.cause == Cause::NeverYields => {
                let looping = &steps[steps.len() / 2..];
                steps.iter().position(|step| looping.contains(step))
            }
            (Target::Fault, _) => stops.next_back().filter(|_| can_follow),
        };
        self.view.mid_frame = index.and_then(|index| self.probe(Some(index)).found);
        self.target = self.view.mid_frame.as_ref().map(|mid_frame| Target::Step(mid_frame.index));
        if self.is_mid_frame() {
            let is_stepped = matches!(target, Target::Next(_) | Target::Previous(_));
            self.view.before = if is_stepped { came_from } else { self.view.session.ram().clone() };
        } else if let Target::Next(_) = target {
            self.go_to(self.goal + 1, None);
            self.stop(&who.map_or("No script ran in this frame".into(), |who| {
                format!("{who} ran no opcode in this frame, as when it is knocked back or frozen")
            }));
        }
    }

    /// Stops at the first breakpoint of the next frame, and says whether it has one.
    pub(super) fn meets_breakpoint(&mut self) -> bool {
        let first = self.view.mid_frame.as_ref().map_or(0, |mid_frame| mid_frame.index + 1);
        let events = &|event| self.breakpoints.events.contains(event_name(event));
        let (bytes, instructions) = (&self.breakpoints.bytes, &self.break_addresses);
        let wanted = Triggers { events, bytes, instructions, first };
        let Some((step, mut halt)) = self.find(&self.view.session, wanted) else { return false };
        halt.origin = halt.culprit.and_then(|(slot, id)| self.origin_of(slot, id));
        // One that is gone by the stop, as a shot that has hit, is still the last of its slot.
        self.go_to(self.goal + u32::from(step.is_none()), step.map(Target::Step));
        self.arrive(&mut Budget::unlimited());
        self.selected = halt.culprit.and_then(|it| self.view.key(it.0)).or(self.selected.take());
        (self.running, self.halt) = (false, Some(halt));
        true
    }

    /// Who put the sprite of the next frame into its slot, if the screen did not.
    fn origin_of(&self, slot: Slot, id: u8) -> Option<Origin> {
        let is_it = |event| matches!(event, Event::Spawn { slot: at, id: kind, .. } if (at, kind) == (slot, id));
        let mut frame = self.view.session.frame() + 1;
        if self.view.session.ram()[ID.of(slot)] == id {
            let history = self.history();
            let arrival = history.entries(frame - 1).last().map_or(0, |entry| entry.0);
            let mut here = history.events_in(arrival, frame - 1).iter().rev();
            frame = here.find(|logged| is_it(logged.event))?.frame;
        }
        let (before, none) =
            (self.history().state_at(self.recording(), frame - 1), BTreeSet::new());
        let wanted = Triggers { events: &is_it, bytes: &none, instructions: &none, first: 0 };
        let (_, Halt { culprit, line, .. }) = self.find(&before, wanted)?;
        culprit.map(|(slot, parent)| Origin { child: id, slot, parent, frame, line })
    }

    /// What the frame after `session` first has of what is wanted.
    fn find(&self, session: &Session, wanted: Triggers<'_>) -> Option<(Option<usize>, Halt)> {
        let edits = self.recording().edits.showing_at(session.frame() + 1);
        let mut scan = Scan::new(session, edits, wanted);
        let after = self.watch(session, &mut scan);
        scan.finish(after.ram())
    }

    fn is_followed(&self, step: Step) -> bool {
        self.selected_slot().is_none_or(|slot| slot == slot_of(step))
    }

    fn probe(&self, wanted: Option<usize>) -> Probe {
        let mut probe = Probe { wanted, ..Probe::default() };
        self.watch(&self.view.session, &mut probe);
        probe
    }

    /// Plays the frame that follows a state, on a copy.
    fn watch(&self, before: &Session, watcher: &mut dyn Sink) -> Session {
        let mut session = before.clone();
        _ = self.recording().advance_watched(&mut session, watcher);
        session
    }
}
