//! The harness around the game's own code, and around hacks of it.

use crate::usa;
use faxsprite_cpu::Cpu;
use faxsprite_engine::data::tables::{SCRIPT_POINTERS, SCRIPT_REGION_2};
use faxsprite_engine::data::{Animation, Placement};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Cause, Engine, Event, Fault, Mode, Ram, Slot, screen};

const SCRIPT: u16 = SCRIPT_REGION_2.address;
const SPARE: u16 = 0xBF00;
const MONODRON: u8 = 0x2A;

/// One pass of a sprite with this script, on a ROM with these edits.
fn pass(script: &[u8], edits: &[(u16, &[u8])]) -> (Ram, Vec<Event>, Result<(), Fault>) {
    let rom = usa();
    let mut tables = rom.tables();
    let pointer = (SCRIPT_POINTERS.address + 2 * u16::from(MONODRON), &SCRIPT.to_le_bytes()[..]);
    for &(start, bytes) in [pointer, (SCRIPT, script)].iter().chain(edits) {
        (start..).zip(bytes).for_each(|(address, &byte)| tables.set_at(address, byte));
    }
    let rom = rom.with_tables(&tables);
    let data = rom.data();
    let mut ram = screen::new_game();
    screen::place(&mut ram, &data, Placement { id: MONODRON, x: 128, y: 64, value: NONE });
    let mut events = Vec::new();
    let result = Cpu::new(&rom).run(Mode::SPRITE_PASS, &data, &mut ram, &mut events);
    (ram, events, result)
}

fn slot() -> Slot {
    Slot::new(7).unwrap()
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn scripts_that_would_hang_or_crash_are_faults() {
    let [low, high] = SCRIPT.to_le_bytes();
    let scripts: [(&[u8], _); 6] = [
        (&[0x01, low, high], Cause::NeverYields),
        (&[0x88], Cause::UnknownOpcode(0x88)),
        (&[0x02, 8], Cause::UnknownAction(8)),
        (&[0x03, 2], Cause::UnknownAxis(2)),
        (&[0x06, 0xF9, 0x1F, 0], Cause::WriteToHardware(0x2000)),
        (&[0x06, 0x71, 0x0B, 1], Cause::WriteToInterpreter(0x0B78)),
    ];
    for (script, cause) in scripts {
        assert_eq!(pass(script, &[]).2, Err(Fault { slot: Some(slot()), address: SCRIPT, cause }));
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_hack_may_add_an_action() {
    // The table moves to spare room, where its ninth entry turns the sprite around.
    let moved: [(u16, &[u8]); 3] =
        [(0xA784, &[0x01, 0xBF]), (0xA788, &[0x00, 0xBF]), (SPARE + 16, &[0x06, 0x84])];
    let (ram, _, result) = pass(&[0x02, 8, 0x00, 0x01, 0, 0xFF], &moved);
    assert_eq!(result, Ok(()));
    assert!(ram.is(FACES_RIGHT.of(slot())));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_hacks_own_animation_runs_with_its_far_calls() {
    // A far call to more code in bank 14, which asks for music, and then one to a dialogue.
    let routine =
        [0x20, 0x59, 0xF8, 14, 0x1F, 0xBF, 0xA9, 0x33, 0x20, 0x59, 0xF8, 12, 0x41, 0x82, 0x60];
    let edits: [(u16, &[u8]); 3] = [
        (Animation::table_entry(MONODRON), &(SPARE - 1).to_le_bytes()),
        (SPARE, &routine),
        (SPARE + 0x20, &[0xA9, 9, 0x85, 0xFA, 0x60]),
    ];
    let (_, events, result) = pass(&[0x00, 0x01, 0, 0xFF], &edits);
    assert_eq!(result, Ok(()));
    assert_eq!(events, [Event::Music { id: 9 }, Event::Dialogue { script: 0x33, lock: None }]);
}
