//! The shift of the interrupt, with which a movie is tried for other emulators.

use faxsprite_console::{Console, Power, Program};
use faxsprite_engine::{Buttons, GameData};
use faxsprite_rom::{BANK_SIZE, Rom};

/// How often a loop of 8 cycles runs in a frame.
fn laps(shift: i8) -> u8 {
    let mut bank = vec![0; BANK_SIZE];
    // INC $00, JMP $C000
    bank[..5].copy_from_slice(&[0xE6, 0x00, 0x4C, 0x00, 0xC0]);
    bank[BANK_SIZE - 3] = 0xC0;
    let header = *b"NES\x1A\x10\0\x11\0\0\0\0\0\0\0\0\0";
    let program =
        Program::new(Rom::unrecognised(&[&header[..], &bank.repeat(16)].concat()).unwrap());
    let (data, (mut console, mut memory)) =
        (GameData::empty(), Console::new(&program, Power::default()));
    for shift in [0, shift] {
        console.shift_blank(shift);
        memory.ram.0[0] = 0;
        console
            .run_frame((&program, &data), &mut memory, [Buttons::NONE; 2], false, &mut ())
            .unwrap();
    }
    memory.ram.0[0]
}

#[test]
fn a_later_blank_leaves_the_code_more_time() {
    assert_eq!([laps(-24), laps(40)], [laps(0).wrapping_sub(3), laps(0).wrapping_add(5)]);
}
