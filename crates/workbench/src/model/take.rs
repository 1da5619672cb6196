//! The take: what the user does from the first frame on, with buttons and changes to memory.

use super::player::FRAME_LIMIT;
use super::undo::Gesture;
use super::{Budget, Refusal, Workbench};
use anyhow::{Result, ensure};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::Name;
use faxsprite_engine::{Buttons, Ram};
use faxsprite_play::{Change, Recording, Start};

/// The last frame that the user had a hand in. After it, the game has only run on.
pub(super) fn length(recording: &Recording) -> u32 {
    let idle = recording.buttons.runs().last().filter(|&(held, _)| held == Buttons::NONE);
    let played = recording.buttons.frames() - idle.map_or(0, |(_, frames)| frames);
    played.max(recording.edits.last().map_or(0, |edit| edit.shows_at()))
}

/// Without the frames that the game has only run on, and without its dump, which is the project's.
pub(super) fn trimmed(recording: &Recording) -> Recording {
    let ram = recording.start.ram.clone().filter(|_| recording.start.is_from_power_on());
    let start = Start { ram, ..recording.start.clone() };
    let mut trimmed = Recording { start, ..recording.clone() };
    trimmed.cut(length(recording));
    while let Some((Buttons::NONE, frames)) = trimmed.buttons.runs().last() {
        trimmed.buttons.truncate(trimmed.buttons.frames() - frames);
    }
    trimmed
}

pub(super) fn is_same(one: &Recording, other: &Recording) -> bool {
    trimmed(one) == trimmed(other)
}

impl Workbench {
    /// While running, plays up to `frames` more with these buttons, and stops at a breakpoint.
    pub fn play(&mut self, frames: u32, held: Buttons, budget: &mut Budget) {
        for _ in 0..frames {
            if !self.player.arrive(budget) || !self.player.is_running() {
                return;
            }
            self.hold(held);
            self.player.play_frame();
        }
    }

    pub fn step_frame(&mut self, held: Buttons) {
        self.hold(held);
        self.player.running = false;
        if self.player.extend() {
            self.player.go_to(self.player.frame() + 1, None);
        }
    }

    /// Goes to the next opcode or behaviour of the selected slot, or of any.
    pub fn step_opcode(&mut self, held: Buttons) {
        if self.player.leave_stepped_frame() {
            self.hold(held);
        }
        self.player.step_opcode();
    }

    /// Records a write to memory, at the moment that is shown.
    pub fn write(&mut self, byte: Byte, value: u8) -> Result<()> {
        self.record(&format!("changing {}", Name(byte)), vec![Change::Write(byte, value)])
    }

    /// Records whatever `change` does to memory.
    pub fn change(&mut self, name: &str, change: impl FnOnce(&mut Ram)) -> Result<()> {
        let before = self.player.view().ram();
        let mut after = before.clone();
        change(&mut after);
        self.record(name, Change::between(before, &after).collect())
    }

    pub fn record(&mut self, name: &str, changes: Vec<Change>) -> Result<()> {
        ensure!(self.player.view().session.status().is_ok(), Refusal::RunIsOver);
        if !changes.is_empty() {
            self.checkpoint(name, Some(Gesture::Control));
            changes.into_iter().for_each(|change| self.player.edit(change));
        }
        Ok(())
    }

    /// Forgets the buttons and changes after a frame. The set-up stays.
    pub fn cut(&mut self, frame: u32) {
        if self.player.played() > frame {
            let name = if frame == 0 { "clearing the recording" } else { "cutting the recording" };
            self.checkpoint(name, None);
            self.mark_loss();
        }
        self.player.cut(frame);
    }

    /// Gives the next frame these buttons. Over frames that are recorded already, a held button
    /// takes over, and what came after is dropped.
    fn hold(&mut self, held: Buttons) {
        let (player, frame) = (&self.player, self.player.frame());
        // No other engine has the menu or the pause.
        let unused = if player.is_on_console() { 0 } else { (Buttons::START | Buttons::SELECT).0 };
        let held = Buttons(held.0 & !unused);
        if held == Buttons::NONE
            || player.is_mid_frame()
            || player.is_over()
            || frame >= FRAME_LIMIT
        {
            return;
        }
        let drops = length(player.recording()) > frame;
        if drops {
            self.end_step();
        }
        self.checkpoint("playing", Some(Gesture::Playing));
        if drops {
            self.mark_loss();
        }
        self.player.take_over(held);
    }
}
