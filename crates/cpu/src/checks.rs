//! The faults: each stops the original just before it would use a bad index or address.

use crate::board::RAM_END;
use crate::hooks::Check;
use crate::machine::{Machine, Probe};
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::data::{Animation, SPRITE_KINDS};
use faxsprite_engine::isa::{Kind, Op};
use faxsprite_engine::ram::RAM_SIZE;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Cause, Fault, OPCODE_LIMIT, built_in};
use std::ops::RangeInclusive;

pub(crate) const SCRIPT_ADDRESSES: RangeInclusive<u16> = BASE..=0xFFF0;
const LAST_REGISTER: u16 = 0x401F;
/// The return addresses on the stack while an opcode runs.
const RETURN_ADDRESSES: RangeInclusive<u16> = 0x01FA..=0x01FF;
const SPELL_KINDS: u8 = 12;
/// No lock, five keys and three rings.
const LOCK_KINDS: u8 = 9;

/// A dispatch doubles its index in 8 bits, which drops the top one.
fn is_past(index: u8, entries: u8) -> bool {
    index & 0x7F >= entries
}

impl<P: Probe> Machine<'_, P> {
    pub fn check_script_pointer(&mut self) -> Result<(), Fault> {
        self.opcodes += 1;
        self.script_fault(if self.opcodes > OPCODE_LIMIT {
            Some(Cause::NeverYields)
        } else {
            (!self.data.tables.can_hold_script(self.cursor())).then_some(Cause::ScriptOutsideRom)
        })
    }

    pub fn check_operands(&self) -> Result<(), Fault> {
        let starts = !self.ram().is(STARTED.of(self.slot()));
        let outside = starts && !self.data.tables.can_hold_script(self.cursor());
        self.script_fault(outside.then_some(Cause::ScriptOutsideRom))
    }

    pub fn check_opcode(&self) -> Result<(), Fault> {
        let byte = self.script_byte(0);
        let is_known = Op::in_game(self.code(), byte).is_some();
        self.script_fault((!is_known).then_some(Cause::UnknownOpcode(byte)))
    }

    pub fn check_next_screen(&self) -> Result<(), Fault> {
        let find = |number| self.data.screen(self.ram()[AREA], number).ok_or(number);
        let found = find(self.ram()[SCREEN]).and_then(|screen| {
            let mut neighbours = screen.neighbours.into_iter().filter(|&number| number != NONE);
            neighbours.try_for_each(|number| find(number).map(drop))
        });
        self.fault(found.err().map(Cause::UnknownScreen))
    }

    pub fn check(&self, check: Check) -> Result<(), Fault> {
        let (ram, index) = (self.ram(), self.processor.a);
        let operand_past = |kind: Kind| {
            let operand = self.script_byte(1);
            is_past(operand, kind.choices()?).then_some(operand)
        };
        match check {
            Check::Action => {
                self.script_fault(operand_past(Kind::Action).map(Cause::UnknownAction))
            }
            Check::Axis => self.script_fault(operand_past(Kind::Axis).map(Cause::UnknownAxis)),
            Check::AddValue => self.script_fault(self.bad_write()),
            Check::Animation => {
                let index = ram[ID.of(self.slot())];
                let model = self.data.tables.model(index);
                let entry = self.code().word_at(Animation::table_entry(model));
                let is_hacks_own =
                    model < SPRITE_KINDS && Animation::from_table_entry(entry).is_none();
                let is_known =
                    matches!(self.data.animations.get(usize::from(index)), Some(Some(_)));
                self.fault((!is_known && !is_hacks_own).then_some(Cause::UnknownSprite(index)))
            }
            Check::SpriteFrame | Check::HeroFrame => {
                let is_hero = check == Check::HeroFrame;
                let frames =
                    if is_hero { &self.data.hero_frames } else { &self.data.sprite_frames };
                self.fault(frames.get(index).is_none().then_some(Cause::UnknownFrame(index)))
            }
            Check::Spell => self
                .fault(is_past(ram[SPELL], SPELL_KINDS).then_some(Cause::UnknownSpell(ram[SPELL]))),
            // By the dispatch's own index, since a hack may have dealt with more locks before it.
            Check::Lock => self.fault(
                is_past(self.processor.y / 2, LOCK_KINDS)
                    .then_some(Cause::UnknownLock(ram[DOOR_LOCK])),
            ),
        }
    }

    fn bad_write(&self) -> Option<Cause> {
        let column = u16::from_le_bytes([self.script_byte(1), self.script_byte(2)]);
        let target = column.wrapping_add(self.slot().number().into());
        let in_ram = target % RAM_SIZE as u16;
        let is_needed =
            in_ram == BANK.0 || in_ram == CURRENT_SLOT.0 || RETURN_ADDRESSES.contains(&in_ram);
        match target {
            RAM_END..=LAST_REGISTER | BASE.. => Some(Cause::WriteToHardware(target)),
            ..RAM_END if is_needed && self.script_byte(3) != 0 => {
                Some(Cause::WriteToInterpreter(target))
            }
            _ => None,
        }
    }

    fn cursor(&self) -> u16 {
        built_in::cursor(self.ram())
    }

    fn script_byte(&self, offset: u16) -> u8 {
        self.data.tables.at(self.cursor().wrapping_add(offset))
    }

    /// A fault of the opcode being run.
    fn script_fault(&self, cause: Option<Cause>) -> Result<(), Fault> {
        let fault = |cause| Fault { slot: Some(self.slot()), address: self.cursor(), cause };
        cause.map(fault).map_or(Ok(()), Err)
    }

    /// A fault of a sprite's drawing, or of the hero's turn.
    fn fault(&self, cause: Option<Cause>) -> Result<(), Fault> {
        let Some(cause) = cause else { return Ok(()) };
        let slot = self.in_pass.then(|| self.slot());
        let pointer = |slot| [SCRIPT_LOW, SCRIPT_HIGH].map(|column| self.ram()[column.of(slot)]);
        Err(Fault {
            slot,
            address: slot.map_or(0, |slot| u16::from_le_bytes(pointer(slot))),
            cause,
        })
    }
}
