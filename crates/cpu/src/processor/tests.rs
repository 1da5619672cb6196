//! Every opcode, against the `mos6502` crate.

use super::{Access, Bus, Halt, Instruction, Mode, Op, Processor, flag};
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::registers::{StackPointer, Status};
use std::collections::BTreeMap;

/// Noise at every address, but where it has been written.
#[derive(Clone, Debug, PartialEq)]
struct Memory {
    seed: u64,
    written: BTreeMap<u16, u8>,
}

impl Bus for Memory {
    fn fetch(&mut self, address: u16) -> u32 {
        u32::from_le_bytes([0, 1, 2, 3].map(|offset| self.read(address.wrapping_add(offset))))
    }

    fn read(&mut self, address: u16) -> u8 {
        let mut noise = fastrand::Rng::with_seed(self.seed ^ u64::from(address) << 32);
        self.written.get(&address).copied().unwrap_or_else(|| telling_byte(&mut noise))
    }

    fn write(&mut self, address: u16, value: u8, _by: u16) {
        self.written.insert(address, value);
    }

    fn stops_at(&self, _address: u16) -> bool {
        true
    }
}

impl mos6502::memory::Bus for Memory {
    fn get_byte(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        self.write(address, value, 0);
    }
}

fn telling_byte(random: &mut fastrand::Rng) -> u8 {
    if random.u8(..3) == 0 { [0, 1, 0x7F, 0x80, 0xFF][random.usize(..5)] } else { random.u8(..) }
}

/// The chip always takes a cycle for the carry of these, and the other core takes a second one when
/// the index crosses a page. It is a judge of their cycles only with no index.
fn carries_twice(opcode: u8) -> bool {
    let instruction = Instruction::decode(opcode);
    instruction.access() == Access::Modify
        && matches!(instruction.mode, Mode::AbsoluteX | Mode::AbsoluteY | Mode::IndirectY)
}

#[test]
fn every_opcode_has_the_effect_and_the_cycles_of_an_independent_core() {
    let mut random = fastrand::Rng::with_seed(6502);
    for opcode in (0..=u8::MAX).filter(|&opcode| Instruction::decode(opcode).op != Op::Jam) {
        for _ in 0..400 {
            let mut ours = Processor::at(random.u16(0x0200..0xFFF0));
            [ours.a, ours.x, ours.y, ours.stack] = [(); 4].map(|()| telling_byte(&mut random));
            // The other core has decimal arithmetic, which the console's lacks.
            ours.set_status(random.u8(..) & !flag::DECIMAL);
            let mut memory = Memory { seed: random.u64(..), written: [(ours.pc, opcode)].into() };

            let mut judge = CPU::new(memory.clone(), Nmos6502);
            let theirs = &mut judge.registers;
            (theirs.accumulator, theirs.index_x, theirs.index_y) = (ours.a, ours.x, ours.y);
            (theirs.stack_pointer, theirs.program_counter) = (StackPointer(ours.stack), ours.pc);
            theirs.status = Status::from_bits_truncate(ours.status());
            judge.single_step();

            let before = ours;
            assert_eq!(ours.run(&mut memory, u32::MAX), Halt::Stopped);
            let theirs = &judge.registers;
            assert_eq!(
                ([ours.a, ours.x, ours.y, ours.stack, ours.status()], ours.pc),
                (
                    [
                        theirs.accumulator,
                        theirs.index_x,
                        theirs.index_y,
                        theirs.stack_pointer.0,
                        theirs.status.bits() | flag::PUSHED
                    ],
                    theirs.program_counter
                ),
                "opcode {opcode:02X} from {before:X?}"
            );
            assert_eq!(memory, judge.memory, "opcode {opcode:02X} from {before:X?}");
            if !carries_twice(opcode) || before.x | before.y == 0 {
                assert_eq!(u64::from(ours.cycles), judge.cycles, "cycles of opcode {opcode:02X}");
            }
        }
    }
}

#[test]
fn only_the_opcodes_that_lock_the_chip_or_differ_between_chips_jam() {
    let jams = (0..=u8::MAX).filter(|&opcode| Instruction::decode(opcode).op == Op::Jam);
    let locking = [0x02, 0x12, 0x22, 0x32, 0x42, 0x52, 0x62, 0x72, 0x92, 0xB2, 0xD2, 0xF2];
    let mut expected = [&locking[..], &[0x8B, 0x93, 0x9B, 0x9C, 0x9E, 0x9F, 0xAB]].concat();
    expected.sort_unstable();
    assert_eq!(jams.collect::<Vec<u8>>(), expected);
}
