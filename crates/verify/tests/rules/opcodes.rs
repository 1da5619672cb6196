//! The script pointer, the eight opcodes and `End`.

use crate::arena::{Arena, FIRST, MONSTER, ON_FLOOR, SECOND};
use faxsprite_engine::ram::layout::*;

on_both_engines!(
    each_slot_keeps_its_own_script_pointer,
    starting_a_behaviour_raises_the_phase_and_runs_it_at_once,
    a_duration_of_zero_is_unlimited,
    a_behaviour_reads_its_own_operands_on_its_first_frame,
    a_behaviour_past_the_table_is_skipped_and_the_pointer_still_saved,
    disable_jump_keeps_the_phase,
    jump_resets_the_phase,
    set_phase_waits_for_the_behaviour,
    action_waits_for_the_behaviour,
    end_behaviour_does_not_wait,
    add_value_does_not_wait_and_adds_the_slot_to_its_address,
    distance_test_branches_and_ends_the_frames_opcodes,
    distance_across_is_the_gap_between_the_bodies,
    distance_down_is_between_the_tops,
    distance_test_falls_through_with_no_behaviour_running,
    opcodes_ignore_their_top_bit,
    end_restarts_the_behaviour,
    finished_behaviour_still_runs,
    add_value_moves_the_script,
);

fn pointer(arena: &Arena) -> u16 {
    u16::from_le_bytes([arena.own(SCRIPT_LOW), arena.own(SCRIPT_HIGH)])
}

fn each_slot_keeps_its_own_script_pointer(arena: &mut Arena) {
    arena.start("Behavior_Wait 1 / Behavior_Wait 0 / End");
    let start = pointer(arena);
    arena.passes(1);
    arena.place(MONSTER, 200, ON_FLOOR);
    arena.passes(1);
    assert_eq!(pointer(arena), start + 6);
    assert_eq!(arena.ram[SCRIPT_LOW.of(SECOND)], (start + 3) as u8);
}

fn starting_a_behaviour_raises_the_phase_and_runs_it_at_once(arena: &mut Arena) {
    arena.start("Behavior_Wait 2 / Behavior_Fall 5 / End");
    arena.passes(1);
    assert_eq!([BEHAVIOUR, PHASE, FRAMES_LEFT].map(|column| arena.own(column)), [0x01, 1, 1]);
    arena.passes(2);
    assert_eq!([BEHAVIOUR, PHASE, FRAMES_LEFT].map(|column| arena.own(column)), [0x15, 2, 4]);
}

fn a_duration_of_zero_is_unlimited(arena: &mut Arena) {
    arena.start("Behavior_Wait 0 / End");
    arena.passes(600);
    assert!(arena.is(STARTED) && !arena.is(FINISHED));
}

fn a_behaviour_reads_its_own_operands_on_its_first_frame(arena: &mut Arena) {
    arena.start("Behavior_MoveX ticks=0 pixels=128 blocks=1 / End");
    let start = pointer(arena);
    assert_eq!(arena.track(X), [126, 125, 123, 122]);
    assert_eq!(pointer(arena), start + 5);
}

fn a_behaviour_past_the_table_is_skipped_and_the_pointer_still_saved(arena: &mut Arena) {
    let start = arena.raw_script(MONSTER, &[0x00, 0x42, 5, 0xFF]);
    arena.place(MONSTER, 128, 64);
    assert_eq!(arena.track(FRAMES_LEFT), [5, 5]);
    assert_eq!(pointer(arena), start + 3);
}

fn disable_jump_keeps_the_phase(arena: &mut Arena) {
    arena.start("@again: / Behavior_Wait 2 / DisableJump @again");
    assert_eq!(arena.track(PHASE), [1, 1, 2, 2, 3]);
}

fn jump_resets_the_phase(arena: &mut Arena) {
    arena.start("@again: / Behavior_Wait 1 / Behavior_Wait 2 / Jump @again");
    assert_eq!(arena.track(PHASE), [1, 2, 2, 1, 2]);
}

fn set_phase_waits_for_the_behaviour(arena: &mut Arena) {
    arena.start("Behavior_Wait 2 / SetPhase 8 / Behavior_Wait 0 / End");
    assert_eq!(arena.track(PHASE), [1, 1, 9]);
}

fn action_waits_for_the_behaviour(arena: &mut Arena) {
    arena.start("Behavior_Wait 2 / Action ACTION_FLIP_X / Behavior_Wait 0 / End");
    assert_eq!(arena.track(FLAGS).map(|flags| flags & FACES_RIGHT.1), [0, 0, 1]);
}

fn end_behaviour_does_not_wait(arena: &mut Arena) {
    arena.start("Behavior_Wait 0 / EndBehavior / Behavior_Fall 0 / End");
    assert_eq!(arena.track(BEHAVIOUR), [0x01, 0x15]);
}

fn add_value_does_not_wait_and_adds_the_slot_to_its_address(arena: &mut Arena) {
    arena.start("Behavior_Wait 0 / AddValue ram=RAM_SPRITE_X_POS value=-3 / End");
    arena.place(MONSTER, 200, ON_FLOOR);
    assert_eq!(arena.track(X), [128, 125, 125]);
    assert_eq!(arena.ram[X.of(SECOND)], 197);
}

/// Adds 1 to the sprite's value, once, when the hero is nearer than 20 pixels.
fn watch(arena: &mut Arena, axis: &str) {
    arena.start(&format!(
        "Behavior_Wait 0 / @poll: / IfDistLessThan direction={axis} pixels=20 true=@near false=@poll
         @near: / AddValue ram=RAM_SPRITE_VALUES value=1 / End"
    ));
    arena.ram[VALUE.of(FIRST)] = 0;
}

fn distance_test_branches_and_ends_the_frames_opcodes(arena: &mut Arena) {
    watch(arena, "DIR_X");
    arena.ram[HERO_X] = 100;
    assert_eq!(arena.track(VALUE), [0, 0, 1, 1]);
}

fn distance_across_is_the_gap_between_the_bodies(arena: &mut Arena) {
    // He is 16 wide, and the sprite counts as 15.
    for (hero_x, near) in [(92, 0), (93, 1), (162, 1), (163, 0)] {
        arena.ram[ID.of(FIRST)] = NONE;
        watch(arena, "DIR_X");
        arena.ram[HERO_X] = hero_x;
        arena.passes(3);
        assert_eq!(arena.own(VALUE), near, "hero at x {hero_x}");
    }
}

fn distance_down_is_between_the_tops(arena: &mut Arena) {
    for (hero_y, near) in [(140, 0), (141, 1), (179, 1), (180, 0)] {
        arena.ram[ID.of(FIRST)] = NONE;
        watch(arena, "DIR_Y");
        arena.ram[HERO_Y] = hero_y;
        arena.passes(3);
        assert_eq!(arena.own(VALUE), near, "hero at y {hero_y}");
    }
}

fn distance_test_falls_through_with_no_behaviour_running(arena: &mut Arena) {
    arena.start(
        "IfDistLessThan direction=DIR_X pixels=255 true=@away false=@away / Behavior_Fall 0 / End
         @away: / Behavior_Wait 0 / End",
    );
    assert_eq!(arena.track(BEHAVIOUR), [0x15]);
}

fn opcodes_ignore_their_top_bit(arena: &mut Arena) {
    arena.raw_script(MONSTER, &[0x87, 4, 0x82, 0x81, 0x80, 0x01, 0, 0xFF]);
    arena.place(MONSTER, 128, ON_FLOOR);
    assert_eq!(arena.track(PHASE), [5]);
    assert!(arena.is(FACES_RIGHT));
}

fn end_restarts_the_behaviour(arena: &mut Arena) {
    // After its one frame, the move takes `End` and the next byte as a speed of nearly 3.
    arena.raw_script(MONSTER, &[0x00, 0x00, 1, 0, 1, 0xFF, 2, 0xFF]);
    arena.place(MONSTER, 128, ON_FLOOR);
    assert_eq!(arena.track(X), [127, 124, 121]);
}

fn finished_behaviour_still_runs(arena: &mut Arena) {
    arena.raw_script(MONSTER, &[0x00, 0x80 | 0x15, 0, 0xFF]);
    arena.place(MONSTER, 128, 64);
    assert_eq!(arena.track(Y), [72]);
    assert!(arena.is(FINISHED));
}

fn add_value_moves_the_script(arena: &mut Arena) {
    // In slot 7, $C3 reaches the cursor's low byte, and so skips the `SetPhase`.
    arena.raw_script(MONSTER, &[0x06, 0xC3, 0x00, 2, 0x07, 40, 0x00, 0x01, 0, 0xFF]);
    arena.place(MONSTER, 128, ON_FLOOR);
    assert_eq!(arena.track(PHASE), [1]);
}
