//! Each way in which a hack's code can depend on what the game's code leaves behind.

use crate::{JMP, SPARE, compare, detour, mixed, put, usa};
use faxsprite_engine::data::{Animation, Tables};
use faxsprite_engine::ram::layout::DOOR_LOCK;
use faxsprite_engine::{Cause, Engine, Mode, Span, screen};

const USE_ITEM: u16 = 0xDB62;
const HEROS_TURN: u16 = 0xDB53;
const MEET_HERO: u16 = 0x803D;
/// Adds the accumulator to the lowest byte of gold, where any wrong value shows.
const ADD_TO_GOLD: [u8; 6] = [0x6D, 0x92, 0x03, 0x8D, 0x92, 0x03];

/// Holds a hack against the 6502, and gives the parts that it runs as 6502 code.
fn parts_of(hack: impl FnOnce(&mut Tables)) -> Vec<String> {
    let mut tables = usa().tables();
    hack(&mut tables);
    let rom = usa().with_tables(&tables);
    for span in [Span::WholeFrame, Span::SpritePass] {
        compare(&rom, span, 4_000, 1).unwrap();
    }
    mixed(&rom).emulated_parts().to_vec()
}

fn through(site: u16, code: &[&[u8]]) -> Vec<String> {
    parts_of(|tables| detour(tables, site, SPARE, &code.concat()))
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn only_the_part_that_holds_an_edit_is_emulated() {
    assert_eq!(through(USE_ITEM, &[]), ["the main loop"]);
    assert_eq!(through(0xC4C5, &[]), ["using an item"]);
    assert_eq!(through(0x8804, &[]), ["the weapon's test"]);
    assert_eq!(through(0xA686, &[]), ["the script interpreter"]);
    assert_eq!(through(0x8E77, &[]), ["Behavior_Buzz"]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn an_edit_to_a_rare_branch_runs_whenever_the_branch_is_taken() {
    /// A call behind each guard, and in a behaviour.
    const CALLS: [u16; 7] = [0xE15C, 0xE52C, 0xC4C5, 0x884B, 0x8B62, 0x87CB, 0x8E77];
    /// The operands of a knock-back's fraction of a pixel, a touch's dispatch, and the timers' ends.
    const OPERANDS: [u16; 6] = [0xE289, 0x894C, 0xC5BC, 0xC5FC, 0xC8AC, 0xC8C5];
    const COUNT_IN_GOLD: [u8; 5] = [0x08, 0xEE, 0x92, 0x03, 0x28];
    let mut tables = usa().tables();
    for (call, spare) in CALLS.into_iter().zip((SPARE..).step_by(8)) {
        detour(&mut tables, call, spare, &COUNT_IN_GOLD);
    }
    OPERANDS.into_iter().for_each(|at| tables.set_at(at, tables.at(at).wrapping_sub(2)));
    let rom = usa().with_tables(&tables);
    assert_ne!(mixed(&rom).emulated_parts(), ["all of a frame"]);
    compare(&rom, Span::WholeFrame, 30_000, 1).unwrap();
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn registers_and_flags_that_the_last_call_left_are_the_originals() {
    const TRANSFERS: [&[u8]; 4] = [&[], &[0x8A], &[0x98], &[0x08, 0x68]];
    for site in [USE_ITEM, MEET_HERO] {
        for transfer in TRANSFERS {
            assert_eq!(through(site, &[transfer, &ADD_TO_GOLD]).len(), 1);
        }
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn registers_and_flags_that_the_sprite_pass_leaves_are_the_originals() {
    const SCRIPT_INTERPRETER: u16 = 0xA66B;
    const ITEM_TIMERS: u16 = 0xC88F;
    const TRANSFERS: [&[u8]; 3] = [&[], &[0x8A], &[0x08, 0x68]];
    for transfer in TRANSFERS {
        parts_of(|tables| {
            // The first instruction of each has three bytes, and moves behind ours.
            for (entry, spare) in [(SCRIPT_INTERPRETER, SPARE), (ITEM_TIMERS, SPARE + 32)] {
                let jump = |to: u16| [&[JMP][..], &to.to_le_bytes()].concat();
                let first: [u8; 3] = tables.array_at(entry);
                put(tables, spare, &[transfer, &ADD_TO_GOLD, &first, &jump(entry + 3)].concat());
                put(tables, entry, &jump(spare));
            }
        });
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn working_memory_of_this_frame_is_the_originals() {
    const LOAD_PROBED_X: [u8; 2] = [0xA5, 0xB5];
    const LOAD_BELOW_THE_STACK: [u8; 3] = [0xAD, 0xF9, 0x01];
    through(USE_ITEM, &[&LOAD_PROBED_X, &ADD_TO_GOLD]);
    assert_eq!(through(USE_ITEM, &[&LOAD_BELOW_THE_STACK, &ADD_TO_GOLD]), ["all of a frame"]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn working_memory_of_an_earlier_frame_is_left_to_the_6502() {
    const LOAD_LAST_DAMAGE: [u8; 3] = [0xAD, 0xBD, 0x04];
    let parts = through(HEROS_TURN, &[&LOAD_LAST_DAMAGE, &ADD_TO_GOLD]);
    assert!(parts.contains(&"touching the hero".into()), "{parts:?}");
    assert!(!parts.contains(&"drawing a sprite".into()), "{parts:?}");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn king_grieve_may_rise_at_the_speed_of_the_last_mover_and_only_he_is_emulated() {
    // Randumizer means to set his speed, and changes where its fraction is stored.
    let parts = parts_of(|tables| tables.set_at(0x9FA9, 0x02));
    assert_eq!(parts, ["Behavior_Grieve", "the animation KingGrieve"]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_part_that_is_called_otherwise_than_in_the_game_runs_as_6502_code() {
    const WIDEN_THE_BODY: [u8; 6] = [0xA9, 0x70, 0x8D, 0xE4, 0x03, 0xEA];
    const SHIFT_THE_TILES: [u8; 4] = [0xA9, 0x10, 0x85, 0x33];
    const TAKE_SLOT_3: [u8; 2] = [0xA2, 0x03];
    through(MEET_HERO, &[&WIDEN_THE_BODY]);
    through(0xDB59, &[&SHIFT_THE_TILES]);
    through(0x8037, &[&TAKE_SLOT_3]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn cartridge_ram_lasts_and_can_hold_code() {
    const COUNT_FRAMES: [u8; 6] = [0xEE, 0x00, 0x61, 0xAD, 0x00, 0x61];
    assert_eq!(through(USE_ITEM, &[&COUNT_FRAMES, &ADD_TO_GOLD]), ["the main loop"]);
    const WRITE_AND_CALL_A_RETURN: [u8; 8] = [0xA9, 0x60, 0x8D, 0x00, 0x70, 0x20, 0x00, 0x70];
    through(USE_ITEM, &[&WRITE_AND_CALL_A_RETURN]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn an_animation_of_the_hacks_own_costs_only_its_sprite() {
    let parts = parts_of(|tables| {
        put(tables, SPARE, &[0xA9, 0x01, 0x4C, 0x8E, 0x8C]);
        put(tables, Animation::table_entry(4), &(SPARE - 1).to_le_bytes());
    });
    assert_eq!(parts, ["its own animations"]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_lock_past_the_table_is_a_fault_also_behind_a_hacks_own_lock() {
    const LOCK_DISPATCH: u16 = 0xEB35;
    const UNLESS_0_OR_9_DOUBLE: [u8; 7] = [0xF0, 0x08, 0xC9, 0x09, 0xF0, 0x04, 0x0A];
    const RTS: u8 = 0x60;
    let jump = |to: u16| [&[JMP][..], &to.to_le_bytes()].concat();
    let fault_at = |lock: u8| {
        const CALL_THE_LOCKS: [u8; 3] = [0x20, 0x2F, 0xEB];
        let [low, high] = DOOR_LOCK.0.to_le_bytes();
        let set_lock = [0xA9, lock, 0x8D, low, high];
        let own_lock = [&UNLESS_0_OR_9_DOUBLE[..], &jump(LOCK_DISPATCH), &[RTS]].concat();
        let mut tables = usa().tables();
        put(&mut tables, LOCK_DISPATCH - 3, &jump(SPARE + 16));
        put(&mut tables, SPARE + 16, &own_lock);
        detour(&mut tables, USE_ITEM, SPARE, &[&set_lock[..], &CALL_THE_LOCKS].concat());
        let rom = usa().with_tables(&tables);
        let (data, mut ram) = (rom.data(), screen::new_game());
        screen::load(&mut ram, &data, 0, 8).unwrap();
        mixed(&rom).run(Mode::WHOLE_FRAME, &data, &mut ram, &mut ()).err().map(|fault| fault.cause)
    };
    assert_eq!(fault_at(9), None);
    assert_eq!(fault_at(232), Some(Cause::UnknownLock(232)));
}
