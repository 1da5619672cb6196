//! The engine for a hack with edited code: native wherever that gives the same bytes.
//!
//! The 6502 leads. At the entry of a part (a [`seam`]) that can reach no edit, or that a [`guard`]
//! shows will reach none this time, the native engine does that part and returns to the caller. It
//! leaves other values than the original would in the registers and the working memory, and three
//! things see to it that this never shows:
//!
//! - A part runs natively only if it is called as the game calls it ([`hand_over`]).
//! - Whatever it clobbers has a [`taint`] until it is written again. If an instruction is about to
//!   act on such a value, the frame starts again with that part as 6502 code.
//! - A frame cannot go back to an earlier one. So a byte of working memory that the hack's code can
//!   [read before the frame has written it](read_before_write) is left to the 6502 altogether.

mod facts;
mod flow;
mod guard;
mod hand_over;
mod plan;
mod read_before_write;
mod seam;
mod sprite_loop;
mod taint;
#[cfg(test)]
mod tests;

use crate::Cpu;
use crate::board::Board;
use crate::machine::{Machine, Wiring};
use faxsprite_engine::data::{ScreenId, Tables};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::{Engine, Event, Fault, GameData, Mode, Ram, Sink};
use plan::Plan;
use std::sync::Arc;
use taint::Taint;

/// How often a frame is tried with native parts before all of it runs as 6502 code.
const ATTEMPTS: usize = 4;

/// Gives what [`Cpu`] gives, in every byte but those of its [`working_memory`](Self::working_memory).
#[derive(Clone)]
pub struct Mixed {
    /// Runs the edited parts, and holds the cartridge's RAM.
    pub cpu: Cpu,
    plan: Arc<Plan>,
    buffer: Buffer,
}

/// The events of an attempt, which count only if it gets to its end.
#[derive(Clone, Default)]
struct Buffer {
    events: Vec<Event>,
    entered: Option<ScreenId>,
    missed_cartridge_ram: bool,
}

impl Mixed {
    /// Works out which parts of `code`, the tables that `cpu` was made for, can run natively.
    pub fn new(cpu: Cpu, code: &Tables) -> Mixed {
        Mixed { plan: Arc::new(Plan::new(&cpu, code)), cpu, buffer: Buffer::default() }
    }

    /// The parts of a frame that run as 6502 code when they reach an edit, in plain words. If there
    /// are none, the native engine alone is exact.
    pub fn emulated_parts(&self) -> &[String] {
        &self.plan.emulated
    }

    /// The edited routines that a frame can reach.
    pub fn edited_routines(&self) -> &[&'static str] {
        &self.plan.edited
    }

    /// The bytes of RAM that no later frame reads, and in which it may differ from the 6502 engine.
    pub fn working_memory(&self) -> impl Iterator<Item = Byte> {
        self.plan.working_memory()
    }

    /// Tries a span with all native parts but the `declined` ones. On failure it gives the parts
    /// that may be to blame, or none if only the 6502 can settle the span.
    #[inline]
    fn attempt(
        &mut self,
        declined: u128,
        mode: Mode,
        data: &GameData,
        ram: &mut Ram,
    ) -> Result<(), u128> {
        let Mixed { cpu, plan, buffer } = self;
        buffer.events.clear();
        (buffer.entered, buffer.missed_cartridge_ram) = (None, false);
        let board = Board::new(&cpu.program, &data.tables, ram, &mut cpu.cartridge);
        let probe = Taint::new(plan, declined);
        let wiring = Wiring::new(board, buffer, &plan.hooks, probe);
        let mut machine = Machine::new(wiring, mode, data);
        // A fault too is the 6502's to settle: a hack can have dropped the check behind it.
        machine.run().map_err(|_| machine.bus.probe.culprits())?;
        // A native part only reports a door.
        let missed_door = mode.doors && buffer.events.iter().any(|event| event.is_way());
        if buffer.missed_cartridge_ram || missed_door { Err(0) } else { Ok(()) }
    }
}

impl Engine for Mixed {
    fn run(
        &mut self,
        mode: Mode,
        data: &GameData,
        ram: &mut Ram,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        // A debugger's stop can change RAM, and so cannot be taken back.
        if !mode.stepping && self.plan.has_native_parts {
            let before = (ram.clone(), self.cpu.cartridge.clone());
            let mut declined = 0;
            for _ in 0..ATTEMPTS {
                let Err(culprits) = self.attempt(declined, mode, data, ram) else {
                    self.buffer.events.iter().for_each(|&event| sink.event(event));
                    self.buffer.entered.into_iter().for_each(|screen| sink.enter(screen));
                    return Ok(());
                };
                (*ram, self.cpu.cartridge) = before.clone();
                if culprits & !declined == 0 {
                    break;
                }
                declined |= culprits;
            }
        }
        self.cpu.run(mode, data, ram, sink)
    }
}

impl Sink for Buffer {
    fn event(&mut self, event: Event) {
        self.events.push(event);
    }

    fn enter(&mut self, screen: ScreenId) {
        self.entered = Some(screen);
    }

    fn missed_cartridge_ram(&mut self) {
        self.missed_cartridge_ram = true;
    }
}
