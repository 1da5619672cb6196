//! Runs a sprite's script for one frame. Each opcode finds the cursor at its own first byte.

use super::Actor;
use crate::behaviour::snake;
use crate::built_in;
use crate::event::Step;
use crate::fault::{Cause, Fault, OPCODE_LIMIT};
use crate::isa::{ACTIONS, Behaviour, Gate, ON_DEATH, Op};
use crate::opcodes::{self, fight, moves};
use crate::ram::layout::*;
use crate::ram::{Byte, RAM_SIZE};
use core::ops::RangeInclusive;

/// The part of the stack that holds the interpreter's return addresses.
const RETURN_ADDRESSES: RangeInclusive<u16> = 0x01FA..=0x01FF;

/// What follows an opcode.
pub(crate) enum Then {
    NextOpcode,
    Behaviour,
}

/// Original: bank 14, `$A679`.
#[inline(always)]
pub(super) fn run(me: &mut Actor<'_>) -> Result<(), Fault> {
    me.cursor = me.saved_script();
    let ops = built_in::ops(&me.data.tables);
    if !ops.is_empty() {
        opcodes::start_turn(me, ops);
    }
    run_opcodes(me)?;
    // A behaviour's first frame reads the script too, wherever a distance test has just sent it.
    if !me.is(STARTED) && !me.data.tables.can_hold_script(me.cursor) {
        return Err(me.fault(me.cursor, Cause::ScriptOutsideRom));
    }
    report(me, Step::Behaviour { slot: me.slot });
    // QUIRK(finished_behaviour_still_runs): the finished bit plays no part in the choice.
    if let Some(behaviour) = Behaviour::decode(me[BEHAVIOUR]) {
        (behaviour.run)(me);
    } else if !ops.is_empty() {
        moves::move_on(me);
    }
    me.set_pair(SCRIPT_HIGH, SCRIPT_LOW, me.cursor);
    Ok(())
}

/// Original: bank 14, `$A6BC`.
#[inline(always)]
pub(super) fn run_opcodes(me: &mut Actor<'_>) -> Result<(), Fault> {
    for _ in 0..OPCODE_LIMIT {
        let address = me.cursor;
        match run_opcode(me) {
            Ok(Then::NextOpcode) => {}
            Ok(Then::Behaviour) => return Ok(()),
            Err(cause) => return Err(me.fault(address, cause)),
        }
    }
    Err(me.fault(me.cursor, Cause::NeverYields))
}

#[inline(always)]
fn run_opcode(me: &mut Actor<'_>) -> Result<Then, Cause> {
    if !me.data.tables.can_hold_script(me.cursor) {
        return Err(Cause::ScriptOutsideRom);
    }
    report(me, Step::Opcode { slot: me.slot, address: me.cursor });
    let byte = operand(me, 0);
    let op = Op::in_game(&me.data.tables, byte).ok_or(Cause::UnknownOpcode(byte))?;
    if op.gate == Gate::AfterBehaviour && !me.is(FINISHED) {
        return Ok(Then::Behaviour);
    }
    (op.run)(me)
}

#[inline]
fn report(me: &mut Actor<'_>, step: Step) {
    if me.stepping {
        let context = &mut **me;
        context.sink.step(step, context.ram);
    }
}

#[inline]
fn operand(me: &Actor<'_>, offset: u16) -> u8 {
    me.data.tables.at(me.cursor + offset)
}

#[inline]
fn word_operand(me: &Actor<'_>, offset: u16) -> u16 {
    me.data.tables.word_at(me.cursor + offset)
}

fn go_on(me: &mut Actor<'_>, length: u16) -> Result<Then, Cause> {
    me.cursor = me.cursor.wrapping_add(length);
    Ok(Then::NextOpcode)
}

/// Original: bank 14, `$A707`.
pub(crate) fn start_behaviour(me: &mut Actor<'_>) -> Result<Then, Cause> {
    me.tick(PHASE);
    me.cursor += 1;
    me.read_operands([BEHAVIOUR, FRAMES_LEFT]);
    if me[BEHAVIOUR] == snake::BEHAVIOUR_ID {
        snake::uncoil(me);
    }
    Ok(Then::Behaviour)
}

/// Original: bank 14, `$A734`.
pub(crate) fn jump(me: &mut Actor<'_>) -> Result<Then, Cause> {
    me.cursor = word_operand(me, 1);
    me.finish();
    Ok(Then::NextOpcode)
}

/// Original: bank 14, `$A754`.
pub(crate) fn restart(me: &mut Actor<'_>) -> Result<Then, Cause> {
    me[PHASE] = 0;
    jump(me)
}

/// Original: bank 14, `$A777`.
pub(crate) fn act(me: &mut Actor<'_>) -> Result<Then, Cause> {
    let id = operand(me, 1);
    let action = ACTIONS.get(usize::from(id & 0x7F)).ok_or(Cause::UnknownAction(id))?;
    (action.run)(me);
    go_on(me, 2)
}

/// Original: bank 14, `$A7E5`.
pub(crate) fn test_distance(me: &mut Actor<'_>) -> Result<Then, Cause> {
    let axis = operand(me, 1);
    let distance = match axis & 0x7F {
        0 => me.gap_to_hero(),
        1 => me.height_from_hero(),
        _ => return Err(Cause::UnknownAxis(axis)),
    };
    if me.is(FINISHED) {
        return go_on(me, 7);
    }
    me.cursor = word_operand(me, if distance < operand(me, 2) { 3 } else { 5 });
    Ok(Then::Behaviour)
}

/// Original: bank 14, `$A86E`.
pub(crate) fn end_behaviour(me: &mut Actor<'_>) -> Result<Then, Cause> {
    me.finish();
    go_on(me, 1)
}

/// Original: bank 14, `$A84F`.
pub(crate) fn add_value(me: &mut Actor<'_>) -> Result<Then, Cause> {
    let target = word_operand(me, 1).wrapping_add(me.slot.number().into());
    let amount = operand(me, 3);
    match target {
        0x0000..=0x1FFF => {
            let byte = Byte(target % RAM_SIZE as u16);
            let vital = [BANK, CURRENT_SLOT].contains(&byte) || RETURN_ADDRESSES.contains(&byte.0);
            if vital && amount != 0 {
                return Err(Cause::WriteToInterpreter(target));
            }
            // QUIRK(add_value_moves_the_script): the original keeps its cursor in RAM.
            let cursor = me.cursor;
            me.ram.set_word(SCRIPT_CURSOR, cursor);
            me.add(byte, amount);
            me.cursor = me.ram.word(SCRIPT_CURSOR);
        }
        0x4020..=0x5FFF => {}
        0x6000..=0x7FFF => me.sink.missed_cartridge_ram(),
        _ => return Err(Cause::WriteToHardware(target)),
    }
    go_on(me, 4)
}

/// Original: bank 14, `$A6F0`.
pub(crate) fn set_phase(me: &mut Actor<'_>) -> Result<Then, Cause> {
    me[PHASE] = operand(me, 1);
    go_on(me, 2)
}

/// Original: bank 14, `$A6CF`.
pub(crate) fn stay(me: &mut Actor<'_>) -> Result<Then, Cause> {
    if me[PUSH] == DYING && me.is(FINISHED) && me.has(ON_DEATH) {
        fight::die(me);
        return Ok(Then::Behaviour);
    }
    // QUIRK(end_restarts_the_behaviour)
    me.put(FINISHED, false);
    Ok(Then::Behaviour)
}
