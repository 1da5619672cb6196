//! What crosses each seam of the game's own code, found by following that code.

use super::exposure::{self, is_harmless};
use super::facts::Value;
use super::plan::Plan;
use super::seam::{self, Work};
use crate::Cpu;
use faxsprite_engine::ram::Byte;
use faxsprite_rom::Rom;

fn usa() -> Rom {
    let path = std::env::var_os("FAXANADU_ROM").expect("FAXANADU_ROM names the game");
    Rom::parse(std::fs::read(path).unwrap()).unwrap()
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
    assert_eq!(exposure::across_frames(&cpu, &code, &plan.scratch), Some(0));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn no_part_reads_more_than_its_terms_say() {
    /// These push Y, to put it back later.
    const SAVES_Y: [u16; 2] = [0x84C4, 0xD0E9];
    /// Only after a press of Up, when the part is not native.
    const DOOR_PROBE: u16 = 0xE52F;

    let (cpu, code) = (Cpu::new(&usa()), usa().tables());
    let scratch = Plan::new(&cpu, &code).scratch;
    for seam in seam::all().iter().filter(|seam| !matches!(seam.work, Work::Animation(_))) {
        let found = exposure::from(&cpu, &code, &scratch, &[seam.entry], Value::AtMost(7)).unwrap();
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
