//! No code makes the console panic, or keeps a frame from ending.

use fastrand::Rng;
use faxsprite_console::{Console, Power, Program, Switch};
use faxsprite_cpu::processor::{Instruction, Op};
use faxsprite_engine::{Buttons, GameData};
use faxsprite_rom::{BANK_SIZE, Rom};

/// Bytes that seldom jam, and often address a register.
fn noise(random: &mut Rng) -> Rom {
    let mut bank = Vec::with_capacity(BANK_SIZE + 3);
    while bank.len() < BANK_SIZE {
        let (opcode, access) = (random.u8(..), random.choice([0x8D, 0xAD, 0xEE, 0x9D]).unwrap());
        match random.u8(..8) {
            0 => bank.extend([access, random.u8(8..16), 0x20]),
            1 => bank.extend([access, random.u8(0x10..0x18) | random.u8(..2) << 4, 0x40]),
            2 => bank.extend([access, 0x15 - random.u8(..2), 0x40]),
            _ if Instruction::decode(opcode).op == Op::Jam => {}
            _ => bank.push(opcode),
        }
    }
    bank.truncate(BANK_SIZE - 6);
    bank.extend((0..3).flat_map(|_| random.u16(0xC000..).to_le_bytes()));
    let header = *b"NES\x1A\x10\0\x11\0\0\0\0\0\0\0\0\0";
    Rom::unrecognised(&[&header[..], &bank.repeat(16)].concat()).unwrap()
}

#[test]
fn random_code_runs_or_is_a_fault() {
    let (data, mut whole_frames) = (GameData::empty(), 0);
    for seed in 0..std::env::var("FAXSPRITE_SEEDS").map_or(40, |seeds| seeds.parse().unwrap()) {
        let random = &mut Rng::with_seed(seed);
        let program = Program::new(noise(random));
        let power = Power { is_pal: seed % 4 == 0, ..Power::default() };
        let (mut console, mut memory) = Console::new(&program, power);
        for _ in 0..30 {
            let held = [Buttons(random.u8(..)); 2];
            match console.run_frame((&program, &data), &mut memory, held, true, &mut ()) {
                Ok(()) => whole_frames += 1,
                Err(_) => console.press(&program, &mut memory, Switch::Reset),
            }
        }
        assert!(console.pixels().iter().all(|&colour| colour < 64));
    }
    assert!(whole_frames > 100, "{whole_frames}");
}
