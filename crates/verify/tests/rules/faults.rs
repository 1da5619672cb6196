//! Scripts that would hang or crash the console.

use crate::arena::{Arena, FIRST, MONSTER, ON_FLOOR};
use faxsprite_engine::ram::layout::{BEHAVIOUR, ID};
use faxsprite_engine::{Cause, Fault};

on_both_engines!(
    a_loop_that_starts_no_behaviour_hangs,
    opcode_8_crashes,
    action_8_crashes,
    axis_2_crashes,
    a_jump_into_ram_leaves_the_rom,
    a_starting_behaviour_cannot_take_its_operands_from_ram,
    add_value_on_the_mapper_is_a_fault,
    add_value_on_the_current_slot_is_a_fault,
    a_sprite_past_the_last_crashes_when_drawn,
);

/// Runs a script whose second instruction starts with these bytes.
fn assert_faults(arena: &mut Arena, instruction: &[u8], cause: Cause) {
    let start = arena.raw_script(MONSTER, &[&[0x07, 0], instruction, &[0xFF]].concat());
    arena.place(MONSTER, 128, ON_FLOOR);
    assert_eq!(arena.try_pass(), Err(Fault { slot: Some(FIRST), address: start + 2, cause }));
}

fn a_loop_that_starts_no_behaviour_hangs(arena: &mut Arena) {
    let [low, high] = (arena.raw_script(MONSTER, &[]) + 2).to_le_bytes();
    assert_faults(arena, &[0x05, low, high], Cause::NeverYields);
}

fn opcode_8_crashes(arena: &mut Arena) {
    assert_faults(arena, &[0x08], Cause::UnknownOpcode(8));
}

fn action_8_crashes(arena: &mut Arena) {
    assert_faults(arena, &[0x02, 8], Cause::UnknownAction(8));
}

fn axis_2_crashes(arena: &mut Arena) {
    assert_faults(arena, &[0x03, 2], Cause::UnknownAxis(2));
}

fn a_jump_into_ram_leaves_the_rom(arena: &mut Arena) {
    arena.raw_script(MONSTER, &[0x05, 0x00, 0x03]);
    arena.place(MONSTER, 128, ON_FLOOR);
    let fault = Fault { slot: Some(FIRST), address: 0x0300, cause: Cause::ScriptOutsideRom };
    assert_eq!(arena.try_pass(), Err(fault));
}

fn a_starting_behaviour_cannot_take_its_operands_from_ram(arena: &mut Arena) {
    const WALK_FORWARD: u8 = 0x04;
    arena.raw_script(MONSTER, &[0x03, 0, 255, 0x00, 0x1D, 0x00, 0x1D]);
    arena.place(MONSTER, 128, ON_FLOOR);
    arena.ram[BEHAVIOUR.of(FIRST)] = WALK_FORWARD;
    let fault = Fault { slot: Some(FIRST), address: 0x1D00, cause: Cause::ScriptOutsideRom };
    assert_eq!(arena.try_pass(), Err(fault));
}

fn add_value_on_the_mapper_is_a_fault(arena: &mut Arena) {
    assert_faults(arena, &[0x06, 0x00, 0x80, 1], Cause::WriteToHardware(0x8007));
}

fn add_value_on_the_current_slot_is_a_fault(arena: &mut Arena) {
    assert_faults(arena, &[0x06, 0x71, 0x03, 1], Cause::WriteToInterpreter(0x0378));
}

fn a_sprite_past_the_last_crashes_when_drawn(arena: &mut Arena) {
    arena.start("Behavior_Wait 0 / End");
    arena.ram[ID.of(FIRST)] = 101;
    assert_eq!(arena.try_pass().map_err(|fault| fault.cause), Err(Cause::UnknownSprite(101)));
}
