//! Runs decoded code. Picking the next instruction costs more than running it, so common runs of
//! instructions have an arm of their own.

use super::bus::{Pins, Wiring};
use super::code::Mark;
use super::runs::{ANYWHERE, RUNS};
use faxsprite_cpu::processor::{Access, Instruction, Mode, Processor};
use faxsprite_engine::Ram;
use faxsprite_rom::BANK_SIZE;
use std::sync::LazyLock;

/// The first arms are the [`RUNS`]. One that runs nothing follows, and then one for each opcode.
const MARKED: usize = 255;
const FIRST_OPCODE: usize = MARKED + 1;
const _: () = assert!(RUNS.len() <= MARKED);
const LONGEST_RUN: usize = 10;
/// A run starts only if it is sure to end before the deadline.
const RUN_CYCLES: u32 = 36;

/// How to run the code at an address: the number of an arm, and the first instruction's operand.
/// The arm that runs nothing has a [`Mark`] in place of the operand.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub struct Entry {
    arm: u16,
    operand: u16,
}

impl Entry {
    pub const fn marked(mark: Mark) -> Entry {
        Entry { arm: MARKED as u16, operand: mark as u16 }
    }

    #[inline]
    pub fn single(opcode: u8, operand: u16) -> Entry {
        Entry { arm: FIRST_OPCODE as u16 + u16::from(opcode), operand }
    }

    #[inline]
    pub fn mark(self) -> Option<Mark> {
        use Mark::*;
        let marks = [Careful, Watched, Wait, WaitForPicture, Count];
        (self.arm == MARKED as u16).then(|| marks[usize::from(self.operand)])
    }
}

#[inline]
pub fn instruction(opcode: u8) -> Instruction {
    static ALL: [Instruction; 256] = {
        let (mut all, mut opcode) = ([Instruction::decode(0); 256], 0);
        while opcode < 256 {
            all[opcode] = Instruction::decode(opcode as u8);
            opcode += 1;
        }
        all
    };
    ALL[usize::from(opcode)]
}

/// The entry for the start of `code`. `is_plain` says which of its offsets have no mark.
pub fn longest_run(code: &[u8], is_plain: impl Fn(usize) -> bool) -> Entry {
    static BY_OPCODE: LazyLock<[Vec<usize>; 256]> = LazyLock::new(|| {
        let mut lists = [const { Vec::new() }; 256];
        (0..RUNS.len()).for_each(|run| lists[usize::from(RUNS[run][0] as u8)].push(run));
        lists.iter_mut().for_each(|list| list.sort_by_key(|&run| LONGEST_RUN - RUNS[run].len()));
        lists
    });
    let fits = |&&run: &&usize| {
        let mut at = 0;
        RUNS[run].iter().all(|&step| {
            let fits = is_plain(at)
                && code[at] == step as u8
                && (!addresses_ram(step) || code[at + 2] < 0x08);
            at += usize::from(instruction(step as u8).len());
            fits && at < code.len()
        })
    };
    let operand = u16::from_le_bytes([code[1], code[2]]);
    match BY_OPCODE[usize::from(code[0])].iter().find(fits) {
        Some(&run) => Entry { arm: run as u16, operand },
        None => Entry::single(code[0], operand),
    }
}

/// Whether a step of a run takes only an address in the console's RAM.
const fn addresses_ram(step: u16) -> bool {
    let instruction = Instruction::decode(step as u8);
    step & ANYWHERE == 0
        && matches!(instruction.mode, Mode::Absolute | Mode::AbsoluteX | Mode::AbsoluteY)
        && !matches!(instruction.access(), Access::None)
}

/// An arm's instruction, with the mask of its operand, by which the compiler sees where it points.
const fn step(arm: usize, index: usize) -> Option<(Instruction, u16)> {
    let step = match arm {
        FIRST_OPCODE.. if index == 0 => (arm - FIRST_OPCODE) as u16 | ANYWHERE,
        _ if arm < RUNS.len() && index < RUNS[arm].len() => RUNS[arm][index],
        _ => return None,
    };
    Some((Instruction::decode(step as u8), if addresses_ram(step) { 0x07FF } else { 0xFFFF }))
}

/// Runs `first`, and goes on up to a marked instruction, or nearly to the wiring's deadline.
#[inline(never)]
pub fn run(processor: &mut Processor, ram: &mut Ram, wiring: &mut Wiring<'_>, first: Entry) {
    // A local copy lives in the host's registers.
    let (mut local, mut entry) = (*processor, first);
    let mut pins = Pins { ram, wiring };
    while pick(&mut local, &mut pins, entry) && local.cycles + RUN_CYCLES < pins.wiring.deadline {
        entry = pins.wiring.entries_at(local.pc)[usize::from(local.pc) % BANK_SIZE];
    }
    *processor = local;
}

/// Jumps through a table. On Zen 5 a tree of comparisons is slower, by a factor that depends on
/// where it is linked.
#[inline(always)]
fn pick(processor: &mut Processor, pins: &mut Pins<'_, '_>, entry: Entry) -> bool {
    macro_rules! arms {
        ($($high:literal)*) => { arms!(@all $($high: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15;)*) };
        (@all $($high:literal: $($low:literal)*;)*) => {
            match usize::from(entry.arm) {
                $($(<Arm<{ $high * 16 + $low }>>::NUMBER => {
                    Arm::<{ $high * 16 + $low }>::run(processor, pins, entry.operand)
                })*)*
                _ => false,
            }
        };
    }
    arms!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
}

struct Arm<const NUMBER: usize>;

impl<const NUMBER: usize> Arm<NUMBER> {
    /// So that a macro can name each arm as a pattern.
    const NUMBER: usize = NUMBER;

    /// Says whether the processor may go on.
    #[inline(always)]
    fn run(processor: &mut Processor, pins: &mut Pins<'_, '_>, first_operand: u16) -> bool {
        let entries = pins.wiring.entries_at(processor.pc);
        macro_rules! steps {
            ($($index:literal)*) => {$(
                if const { step(NUMBER, $index).is_some() } {
                    let (instruction, mask) = const {
                        match step(NUMBER, $index) {
                            Some(step) => step,
                            None => (Instruction::decode(0), 0),
                        }
                    };
                    let at = processor.pc;
                    let operand =
                        if $index > 0 { entries[usize::from(at) % BANK_SIZE].operand } else { first_operand };
                    if processor.execute(pins, instruction, operand & mask).is_err() {
                        return false;
                    }
                    // A write to a device can call the machine back at once.
                    let writes = matches!(instruction.access(), Access::Write | Access::Modify);
                    if writes && mask == 0xFFFF && !matches!(instruction.mode, Mode::Zero | Mode::ZeroX) && pins.wiring.deadline == 0 {
                        return false;
                    }
                    if instruction.jumps() && processor.pc != at.wrapping_add(instruction.len()) {
                        return true;
                    }
                }
            )*};
        }
        steps!(0 1 2 3 4 5 6 7 8 9);
        const { step(NUMBER, 0).is_some() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_run_fits_its_arm_and_its_time() {
        for run in RUNS {
            let steps = run.iter().map(|&step| instruction(step as u8));
            // A read can cross a page, and the branch that ends a run can be taken across one.
            let most: u32 = steps.map(|it| it.cycles() + u32::from(it.mode.can_carry())).sum();
            assert!(run.len() <= LONGEST_RUN && most + 2 <= RUN_CYCLES, "{run:02X?}");
        }
    }
}
