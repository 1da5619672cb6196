//! The processor, bus and mapper, on small programs of our own.

use faxsprite_cpu::Cpu;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{BANK, CURRENT_SLOT};
use faxsprite_engine::{Cause, Engine, Event, Fault, GameData, Mode, Ram, Slot};

const RESULT: Byte = Byte(0x40);
const STORE_RESULT: [u8; 2] = [0x85, 0x40];
const RETURN: u8 = 0x60;

struct Console {
    cpu: Cpu,
    data: GameData,
    ram: Ram,
    events: Vec<Event>,
}

impl Console {
    /// Every bank is filled with its number, and starts with a jump to `program` at `$C100`.
    fn new(banks: u8, fixed: u8, program: &[u8]) -> Console {
        let mut rom = Vec::new();
        for number in 0..banks {
            let mut bank = vec![number; 0x4000];
            bank[..3].copy_from_slice(&[0x4C, 0x00, 0xC1]);
            bank[0x100..][..program.len()].copy_from_slice(program);
            rom.extend(bank);
        }
        let mut data = GameData::empty();
        data.tables.0[..0x4000].copy_from_slice(&rom[14 * 0x4000..][..0x4000]);
        data.tables.0[0x4000..].copy_from_slice(&rom[usize::from(fixed) * 0x4000..][..0x4000]);
        let cpu = Cpu::with_program(&rom, fixed, &data.tables);
        Console { cpu, data, ram: Ram::zeroed(), events: Vec::new() }
    }

    fn pass(&mut self) -> Result<(), Fault> {
        self.cpu.run(Mode::SPRITE_PASS, &self.data, &mut self.ram, &mut self.events)
    }
}

/// Writes a register of the mapper, a bit at a time.
fn set_register(page: u8, value: u8) -> Vec<u8> {
    (0..5).flat_map(|bit| [0xA9, value >> bit & 1, 0x8D, 0xFF, page]).collect()
}

/// The banks at `$8000` and at `$C000` after some writes to the mapper.
fn banks_after(banks: u8, fixed: u8, writes: &[(u8, u8)]) -> [u8; 2] {
    [0xBF, 0xFF].map(|page| {
        let mut program: Vec<u8> =
            writes.iter().flat_map(|&(page, value)| set_register(page, value)).collect();
        program.extend([0xAD, 0x00, page]);
        program.extend(STORE_RESULT);
        program.extend([set_register(0xBF, 0), set_register(0xFF, 14), vec![RETURN]].concat());
        let mut console = Console::new(banks, fixed, &program);
        console.pass().unwrap();
        console.ram[RESULT]
    })
}

#[test]
fn the_mapper_switches_sixteen_banks() {
    assert_eq!(banks_after(16, 15, &[]), [14, 15]);
    assert_eq!(banks_after(16, 15, &[(0xFF, 7)]), [7, 15]);
    assert_eq!(banks_after(16, 15, &[(0xBF, 0x10), (0xFF, 0x13)]), [3, 15]);
}

#[test]
fn the_mapper_switches_between_the_halves_of_thirty_two_banks() {
    assert_eq!(banks_after(32, 15, &[(0xFF, 7)]), [7, 15]);
    assert_eq!(banks_after(32, 15, &[(0xBF, 0x10), (0xFF, 7)]), [23, 31]);
    assert_eq!(banks_after(32, 31, &[(0xFF, 23)]), [23, 31]);
}

#[test]
fn the_tables_stand_in_for_the_engines_bank() {
    let mut console = Console::new(16, 15, &[0xAD, 0x00, 0xB0, 0x85, 0x40, RETURN]);
    console.data.tables.set_at(0xB000, 99);
    console.pass().unwrap();
    assert_eq!(console.ram[RESULT], 99);
}

#[test]
fn a_span_starts_as_the_main_loop_does_whatever_the_dump_holds() {
    let mut console = Console::new(16, 15, &[0xBA, 0x86, 0x40, RETURN]);
    console.ram = Ram([0xA5; 0x800]);
    console.pass().unwrap();
    assert_eq!((console.ram[RESULT], console.ram[BANK]), (0xFD, 14));
}

#[test]
fn there_is_no_decimal_arithmetic() {
    let mut console = Console::new(16, 15, &[0xF8, 0x18, 0xA9, 9, 0x69, 1, 0x85, 0x40, RETURN]);
    console.pass().unwrap();
    assert_eq!(console.ram[RESULT], 10);
}

#[test]
fn asking_for_music_is_an_event() {
    let mut console = Console::new(16, 15, &[0xA9, 5, 0x85, 0xFA, RETURN]);
    console.pass().unwrap();
    assert_eq!(console.events, [Event::Music { id: 5 }]);
}

#[test]
fn code_that_jams_leaves_the_rom_or_loops_is_a_fault() {
    let programs: [(&[u8], _, _); 3] = [
        (&[0xEA, 0x02], 0xC101, Cause::CodeCrashed),
        (&[0x4C, 0x00, 0x03], 0x0300, Cause::CodeCrashed),
        (&[0x4C, 0x00, 0xC1], 0xC100, Cause::CodeHung),
    ];
    for (program, address, cause) in programs {
        let mut console = Console::new(16, 15, program);
        console.ram[CURRENT_SLOT] = 3;
        assert_eq!(console.pass(), Err(Fault { slot: Slot::new(3), address, cause }));
    }
}

#[test]
fn no_opcode_makes_the_processor_panic() {
    for opcode in 0..=u8::MAX {
        let mut console = Console::new(16, 15, &[opcode, 0x02, 0x02, 0x02]);
        console.data.tables.set_at(0xFFFE, 0);
        console.data.tables.set_at(0xFFFF, 0);
        let crashed = console.pass().is_err_and(|fault| fault.cause == Cause::CodeCrashed);
        assert!(crashed || opcode == RETURN, "opcode {opcode:02X}");
    }
}

#[test]
fn a_whole_frame_is_refused_if_the_fixed_bank_is_not_the_games() {
    let Console { mut cpu, data, mut ram, .. } = Console::new(16, 15, &[RETURN]);
    let fault = cpu.run(Mode::WHOLE_FRAME, &data, &mut ram, &mut ()).unwrap_err();
    assert_eq!((fault.address, fault.cause), (0xDB50, Cause::CodeCrashed));
}
