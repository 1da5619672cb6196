//! The processor time of a turn of the main loop.

use crate::machine::{Cycle, Machine};
use faxsprite_engine::ram::layout::{ID, NONE};
use faxsprite_engine::{Ram, Slot};

/// The cycles from one interrupt to the next on an NTSC console.
pub const FRAME_CYCLES: u32 = 29_780;

/// The cycles of one turn, and the frames that it cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cost {
    /// The interrupt before it, which waits for the status bar to be drawn and then plays the sound.
    pub interrupt: u32,
    /// The turn itself, without any interrupt in it.
    pub span: u32,
    /// By slot: who had a turn, and its part of the span. All are 0 if a hack has rewritten the pass.
    pub sprites: [(u8, u32); 8],
    /// The video frames that it took besides its own.
    pub missed: u32,
}

impl Cost {
    pub fn total(&self) -> u32 {
        self.interrupt + self.span
    }

    pub fn of_sprites(&self) -> u32 {
        self.sprites.iter().map(|&(_, cycles)| cycles).sum()
    }
}

/// Follows a turn. Its clock stands still in interrupts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stopwatch {
    /// The turn that ended in this video frame.
    pub finished: Option<Cost>,
    cost: Cost,
    since: Option<Cycle>,
    sprite: Option<(Slot, Cycle)>,
    handler_cycles: Cycle,
}

impl Stopwatch {
    pub fn is_running(&self) -> bool {
        self.since.is_some()
    }

    pub fn start_frame(&mut self, machine: &Machine) {
        (self.finished, self.handler_cycles) = (None, machine.handler_cycles());
    }

    pub fn miss_frame(&mut self) {
        self.finished.as_mut().unwrap_or(&mut self.cost).missed += 1;
    }

    pub fn start(&mut self, machine: &Machine, ram: &Ram) {
        let interrupt = (machine.handler_cycles() - self.handler_cycles) as u32;
        self.cost = Cost { interrupt, ..Cost::default() };
        Slot::all()
            .for_each(|slot| self.cost.sprites[usize::from(slot.number())].0 = ram[ID.of(slot)]);
        (self.since, self.sprite) = (Some(now(machine)), None);
    }

    pub fn turn(&mut self, next: Option<Slot>, machine: &Machine, ram: &Ram) {
        let now = now(machine);
        if let Some((slot, since)) = std::mem::replace(&mut self.sprite, next.zip(Some(now))) {
            self.cost.sprites[usize::from(slot.number())].1 = now.saturating_sub(since) as u32;
        }
        // One that is spawned into a lower slot has a turn in the same frame.
        if let Some(slot) = next.filter(|&slot| ram[ID.of(slot)] != NONE) {
            self.cost.sprites[usize::from(slot.number())].0 = ram[ID.of(slot)];
        }
    }

    /// The turn stays on record until the next, for an interrupt that comes before the game is ready.
    pub fn stop(&mut self, machine: &Machine) {
        let since = self.since.filter(|_| !machine.has_waited);
        let span = |since| now(machine).saturating_sub(since) as u32;
        self.finished = since.map(|since| Cost { span: span(since), ..self.cost });
    }
}

fn now(machine: &Machine) -> Cycle {
    machine.cycles() - machine.handler_cycles()
}
