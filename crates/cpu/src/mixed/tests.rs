//! What crosses the seams: in small programs of our own, and in the game's code.

use super::facts::Value;
use super::guard;
use super::plan::{Plan, Planned};
use super::read_before_write::{self, is_harmless};
use super::seam::{self, Work};
use super::taint::Taint;
use crate::Cpu;
use crate::board::{Board, CartridgeRam};
use crate::machine::Wiring;
use crate::processor::{Halt, Processor};
use faxsprite_engine::Ram;
use faxsprite_engine::data::Tables;
use faxsprite_engine::ram::Byte;
use faxsprite_rom::Rom;

fn usa() -> Rom {
    Rom::parse(faxsprite_fixtures::usa_file()).unwrap()
}

const START: u16 = 0xFD00;
/// Working memory, and then a byte that the game keeps: the lowest of the hero's gold.
const SCRATCH: u8 = 0x02;
const GOLD: [u8; 2] = [0x92, 0x03];

/// A cartridge with only this code, and a plan whose working memory is `SCRATCH` and the byte after.
fn made_up(program: &[u8]) -> (Cpu, Tables, Plan) {
    let mut code = Tables::zeroed();
    (START..).zip(program).for_each(|(address, &byte)| code.set_at(address, byte));
    let cpu = Cpu::with_program(&[], 15, &code);
    let mut plan = Plan::new(&cpu, &code);
    plan.unkept = [0, 1].iter().map(|next| plan.scratch.add(Byte((SCRATCH + next).into()))).sum();
    (cpu, code, plan)
}

/// Whether a program runs to its end after a native part that has clobbered all that it can.
fn is_admitted(program: &[u8]) -> bool {
    const JAM: u8 = 0x02;
    let (cpu, code, plan) = made_up(&[program, &[JAM]].concat());
    let (seam, clobbers) = (seam::all()[0], plan.unkept);
    let mut taint = Taint::new(&plan, 0);
    taint.after_native(
        &Planned {
            seam,
            number: 0,
            needs_guard: false,
            input_registers: 0,
            inputs: 0,
            outputs: 0,
            clobbers,
        },
        0,
    );
    let (mut ram, mut cartridge) = (Ram::zeroed(), CartridgeRam::default());
    let board = Board::new(&cpu.program, &code, &mut ram, &mut cartridge);
    Processor::at(START).run(&mut Wiring::new(board, &mut (), &cpu.hooks, taint), 1000)
        == Halt::Jammed
}

#[test]
fn a_tainted_value_may_be_saved_and_put_back() {
    // Pushes the flags and each register, stores a number of its own, and pulls them again.
    let body = [0xA9, 1, 0x8D, GOLD[0], GOLD[1]];
    assert!(is_admitted(
        &[&[0x08, 0x48, 0x8A, 0x48][..], &body, &[0x68, 0xAA, 0x68, 0x28]].concat()
    ));
    assert!(is_admitted(&[0xA5, SCRATCH, 0x85, SCRATCH + 1]));
    assert!(is_admitted(&[0xA9, 1, 0x85, SCRATCH, 0xA5, SCRATCH, 0xD0, 0]));
    assert!(is_admitted(&[0x18, 0x08, 0x28, 0x90, 0]));
}

#[test]
fn a_tainted_value_is_never_acted_on() {
    let programs: [(&str, &[u8]); 9] = [
        ("kept", &[0x8D, GOLD[0], GOLD[1]]),
        ("kept on the cartridge", &[0x8E, 0x00, 0x60]),
        ("a branch", &[0x90, 0]),
        ("an index", &[0xB9, GOLD[0], GOLD[1]]),
        ("a pointer", &[0xA0, 0, 0xB1, SCRATCH]),
        ("a carry in a sum", &[0xA9, 1, 0x69, 1, 0xD0, 0]),
        ("through memory", &[0xA5, SCRATCH, 0x85, SCRATCH + 1, 0xA6, SCRATCH + 1, 0xF0, 0]),
        ("through the stack", &[0x48, 0xA9, 0, 0x68, 0x30, 0]),
        ("below the stack", &[0xAD, 0xF0, 0x01, 0x30, 0]),
    ];
    for (how, program) in programs {
        assert!(!is_admitted(program), "{how}");
    }
}

/// The working memory that a routine can read before it has written it.
fn early_reads(program: &[u8]) -> Option<Vec<u8>> {
    let (cpu, code, plan) = made_up(&[program, &[0x60]].concat());
    let found = read_before_write::from(&cpu, &code, &plan.scratch, &[START], Value::AtMost(7))?;
    Some(found.memory.iter().map(|&(_, address)| address as u8).collect())
}

#[test]
fn a_read_is_found_unless_every_path_writes_first() {
    assert_eq!(early_reads(&[0x85, SCRATCH, 0xA5, SCRATCH]), Some(vec![]));
    assert_eq!(early_reads(&[0x90, 2, 0x85, SCRATCH, 0xA5, SCRATCH]), Some(vec![SCRATCH]));
    // An index is a slot's, then unknown, then kept in range by a mask.
    assert_eq!(early_reads(&[0xB5, 0xBA]), Some(vec![]));
    assert!(early_reads(&[0xA6, 0x16, 0xB5, 0xBA]).unwrap().contains(&SCRATCH));
    assert_eq!(early_reads(&[0xA5, 0x16, 0x29, 0x07, 0xAA, 0xB5, 0xBA]), Some(vec![]));
}

#[test]
fn a_jump_is_followed_through_the_stack_or_else_nothing_is_known() {
    assert_eq!(
        early_reads(&[0xA9, 0xFD, 0x48, 0xA9, 0x06, 0x48, 0x60, 0xA5, SCRATCH]),
        Some(vec![SCRATCH])
    );
    assert_eq!(early_reads(&[0x48, 0x48]), None);
    assert_eq!(early_reads(&[0x6C, 0xE2, 0x00]), None);
}

#[test]
fn the_parts_that_run_natively_fit_a_set_of_128() {
    let seams = seam::all();
    let last = seams.iter().rposition(|seam| matches!(seam.work, Work::Part(_))).unwrap();
    assert!(last < 128 && seams.len() < 255);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_game_carries_no_working_memory_from_frame_to_frame() {
    let (cpu, code) = (Cpu::new(&usa()), usa().tables());
    let plan = Plan::new(&cpu, &code);
    assert_eq!(plan.emulated, [""; 0]);
    assert_eq!(read_before_write::across_frames(&cpu, &code, &plan.scratch), Some(0));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn no_part_reads_more_than_its_convention_says() {
    /// These push Y, to put it back later.
    const SAVES_Y: [u16; 2] = [0x84C4, 0xD0E9];
    /// Only after a press of Up, when the part is not native.
    const DOOR_PROBE: u16 = 0xE52F;

    let (cpu, code) = (Cpu::new(&usa()), usa().tables());
    let scratch = Plan::new(&cpu, &code).scratch;
    for seam in seam::all().iter().filter(|seam| !matches!(seam.work, Work::Animation(_))) {
        let found = read_before_write::from(&cpu, &code, &scratch, &[seam.entry], Value::AtMost(7))
            .unwrap();
        let (registers, memory) = seam.inputs();
        for (at, read) in found.registers {
            assert!(read & !registers == 0 || SAVES_Y.contains(&at), "{} at ${at:04X}", seam.name);
        }
        for read @ (at, address) in found.memory {
            let is_known = memory.contains(&Byte(address)) || is_harmless(&scratch, read);
            assert!(
                is_known || at == DOOR_PROBE,
                "{} reads ${address:04X} at ${at:04X}",
                seam.name
            );
        }
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn each_guard_has_the_hash_of_its_common_path_and_borders_on_all_of_its_rare_branches() {
    let (cpu, code) = (Cpu::new(&usa()), usa().tables());
    for (seam, guard) in seam::all().iter().filter_map(|seam| Some((seam, seam.guard?))) {
        let path = guard.common_path(&code, &cpu.hooks, seam.entry);
        let hash = guard::hash(&path, &code);
        assert!(hash == guard.retail, "{} has the hash 0x{hash:08X}", seam.name);
        assert!(guard.rare.iter().all(|rare| path.borders.contains(rare)), "{}", seam.name);
    }
}
