//! The sprite pass's own code, for a pass of which only some calls can be native. It leaves the
//! registers and flags as the original does, wherever the original goes on to read them.

use super::flow;
use super::hand_over::Mixing;
use super::seam::DRAWING_TILE;
use crate::processor::flag;
use faxsprite_engine::Slot;
use faxsprite_engine::ram::layout::*;

pub(super) const PASS_STARTS: u16 = 0x8000;
/// The top of the loop, which has the slot in X.
pub(super) const NEXT_SLOT: u16 = 0x8011;
/// The calls for a sprite that is not paused, stunned or pushed.
const SPRITE_ACTS: u16 = 0x802E;
const TURN_ENDS: u16 = 0x8043;
const SLOTS: u8 = 8;

/// Goes on to the next sprite's turn, or returns from the pass. Says whether the program counter
/// has moved, which it does only from three places.
#[inline(always)]
pub(super) fn advance(machine: &mut Mixing<'_, '_>) -> bool {
    let start = machine.processor.pc;
    if !matches!(start, PASS_STARTS | NEXT_SLOT | TURN_ENDS) {
        return false;
    }
    advance_from(machine, start);
    machine.processor.pc != start
}

#[inline(never)]
fn advance_from(machine: &mut Mixing<'_, '_>, start: u16) {
    let Mixing { processor, bus, .. } = machine;
    let taint = &mut bus.probe;
    if !taint.plan.has_retail_loop
        || !bus.board.is_at_rest()
        || taint.covers_return(processor.stack)
    {
        return;
    }
    let ram = &mut *bus.board.ram;
    let slots_left = match start {
        PASS_STARTS if ram[PAUSED] == 0 => {
            let clock_runs = ram[HOUR_GLASS] == NONE;
            ram[ANIMATION_CLOCK] = ram[ANIMATION_CLOCK].wrapping_add(clock_runs.into());
            processor.set_status(processor.status() & !flag::CARRY | u8::from(clock_runs));
            taint.registers &= !flow::CARRY;
            SLOTS
        }
        NEXT_SLOT if processor.x < SLOTS && !taint.covers(flow::X, 0) => processor.x + 1,
        TURN_ENDS
            if ram[CURRENT_SLOT] < SLOTS
                && !taint.covers(0, taint.plan.scratch.set_of([CURRENT_SLOT])) =>
        {
            ram[CURRENT_SLOT]
        }
        _ => return,
    };
    let next = (0..slots_left).rev().filter_map(Slot::new).find(|&it| ram[ID.of(it)] < 0x80);
    ram[CURRENT_SLOT] = next.map_or(0, Slot::number);
    taint.store(CURRENT_SLOT.0, false);
    taint.registers &= !(flow::A | flow::X | flow::RESULT);
    let other_flags = processor.status() & !flow::RESULT;
    let Some(slot) = next else {
        (processor.a, processor.x, ram[DRAWING_TILE]) = (0, 0xFF, 0);
        processor.set_status(other_flags | flag::ZERO);
        taint.store(DRAWING_TILE.0, false);
        machine.return_skipping(0);
        return;
    };
    (processor.a, processor.x) = (ram[PUSH.of(slot)], slot.number());
    processor.set_status(other_flags | flag::NEGATIVE);
    let acts = ram[PAUSED] == 0 && ram[STUN.of(slot)] == 0 && processor.a >= 0x80;
    // The top of the loop loads A anew.
    processor.pc = if acts { SPRITE_ACTS } else { NEXT_SLOT };
}
