//! Reads events and steps from the game while something else runs it, and never steps in.

use crate::hooks::{ADD_VALUE_STORE, Hook, Hooks, Report};
use crate::machine::{DIALOGUE, slot_numbered};
use crate::processor::STACK_PAGE;
use crate::reports;
use faxsprite_engine::data::Tables;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{CURRENT_SLOT, SCRIPT_CURSOR};
use faxsprite_engine::{Cause, Fault, GameData, OPCODE_LIMIT, Ram, Sink, Step};
use faxsprite_rom::code::Edits;
use std::sync::Arc;

/// The main loop's call of the routine that waits, and what follows it.
const FRAME_AWAITED: u16 = 0xDB4D;
const FRAME_STARTS: u16 = 0xDB50;

#[derive(Clone, Copy, Debug)]
pub struct Registers {
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub stack: u8,
    pub pc: u16,
}

/// Where the main loop is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    FrameAwaited,
    FrameStarts,
}

/// Knows the same places as the 6502 engine, as far as a ROM has left them alone.
#[derive(Clone)]
pub struct Onlooker {
    hooks: Arc<Hooks>,
    /// The opcodes tried in this sprite's turn.
    opcodes: u32,
}

impl Onlooker {
    pub fn new(code: &Tables) -> Onlooker {
        Onlooker { hooks: Arc::new(Hooks::new(&Edits::of(code))), opcodes: 0 }
    }

    pub fn knows_main_loop(&self) -> bool {
        self.hooks.fixed_bank_is_known
    }

    /// Whether there can be anything to see before the instruction at this address.
    #[inline]
    pub fn watches(&self, address: u16) -> bool {
        self.hooks.at(address).is_some() || address == FRAME_AWAITED || address == FRAME_STARTS
    }

    /// Whether a write to `MUSIC` by this instruction is the game's own wish.
    pub fn asks_for_music(&self, instruction: u16) -> bool {
        instruction != ADD_VALUE_STORE
    }

    /// Reports what the next instruction does, which is in bank 14 or the fixed bank. `peek` reads
    /// the cartridge. The game has to go on from what a step leaves in `ram`.
    pub fn look(
        &mut self,
        data: &GameData,
        registers: Registers,
        ram: &mut Ram,
        peek: &dyn Fn(u16) -> u8,
        stepping: bool,
        sink: &mut dyn Sink,
    ) -> Result<Option<Sight>, Fault> {
        let slot = slot_numbered(ram[CURRENT_SLOT]);
        let event = match (self.hooks.at(registers.pc), registers.pc) {
            (_, FRAME_AWAITED) if self.knows_main_loop() => return Ok(Some(Sight::FrameAwaited)),
            (_, FRAME_STARTS) if self.knows_main_loop() => return Ok(Some(Sight::FrameStarts)),
            (Some(Hook::Report(report)), _) => reports::event(report, ram, registers),
            (Some(Hook::CheckedEdge), _) => reports::event(Report::Edge, ram, registers),
            (Some(Hook::Leave(way)), _) => reports::leaving(way, ram, data, registers, peek).1,
            (Some(Hook::FarCall), _) => {
                let stacked =
                    |up| ram[Byte(STACK_PAGE + u16::from(registers.stack.wrapping_add(up)))];
                let caller = u16::from_le_bytes([stacked(1), stacked(2)]);
                let called = [1, 2, 3].map(|offset| peek(caller.wrapping_add(offset)));
                (called == DIALOGUE)
                    .then(|| reports::dialogue(ram, registers.a, caller.wrapping_add(1)))
            }
            (Some(Hook::ScriptStarts), _) => {
                self.opcodes = 0;
                None
            }
            (Some(Hook::Opcode | Hook::CheckedOpcode), _) => {
                let address = ram.word(SCRIPT_CURSOR);
                self.opcodes += 1;
                if self.opcodes > OPCODE_LIMIT {
                    return Err(Fault { slot: Some(slot), address, cause: Cause::NeverYields });
                }
                if stepping {
                    sink.step(Step::Opcode { slot, address }, ram);
                }
                None
            }
            (Some(hook), _) if stepping => {
                match hook {
                    Hook::Behaviour | Hook::CheckedBehaviour => {
                        sink.step(Step::Behaviour { slot }, ram);
                    }
                    Hook::Turn => sink.turn(Some(slot), ram),
                    Hook::LastTurnEnds => sink.turn(None, ram),
                    _ => {}
                }
                None
            }
            _ => None,
        };
        event.into_iter().for_each(|event| sink.event(event));
        Ok(None)
    }
}
