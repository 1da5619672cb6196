//! Follows every path through a frame's code, to find what it reads before it has written it.

use super::facts::{Facts, Place, UNKNOWN, Value};
use super::flow::Flow;
use super::plan::Scratch;
use crate::Cpu;
use crate::board::{CartridgeRam, FIXED_BANK, RAM_END};
use crate::hooks::Hook;
use crate::machine::{DIALOGUE, entry};
use crate::processor::{Access, Instruction, Mode, Op};
use crate::reach::{Addresses, dispatch_entries};
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{AREA_POINTERS, Field};
use faxsprite_engine::screen::ENGINE_BANK;
use faxsprite_engine::{Span, tuning};
use faxsprite_rom::BANK_SIZE;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::ops::Range;

/// The game's own reads of working memory that can come before any write, and yet bear on nothing
/// that the native engine keeps: the bytes, and the instructions that read them.
const HARMLESS: [(&[u16], &[u16]); 5] = [
    // The hero's page across and down, which is only ever copied or compared with itself.
    (&[0x9F], &[0x8BF7, 0xB812, 0xB818, 0xB84B, 0xC2FA, 0xE214, 0xEC02]),
    (&[0xA2], &[0x8BFB, 0xB834, 0xC303, 0xE33D, 0xE38D, 0xE417, 0xE4C0, 0xEC0A]),
    (&[0x59], &[0xEC15]),
    // The current slot, loaded and not used.
    (&[0x0378], &[0xC361]),
    // Written on each path that really leads to the read.
    (&[0x60], &[0xD262]),
];
/// The game's reads whose index it keeps in range by more than we follow, and the addresses that
/// they count from: the snake's segments, the gear carried, and the slot of a new sprite.
const STAYS_IN_ITS_FIELD: [(u16, u16); 10] = [
    (0x99C7, 0x037C),
    (0x9A5E, 0x0379),
    (0x9A81, 0x0379),
    (0xA204, 0x02CC),
    (0xA21D, 0x02CC),
    (0xA22B, 0x02DC),
    (0xA366, 0x03A1),
    (0xA396, 0x03A5),
    (0xA3D1, 0x039D),
    (0xA88B, 0x02DC),
];
/// The game's own code for the picture unit, and two copies of blocks whose indices start high.
const PICTURE_CODE: [Range<u16>; 4] =
    [0xCFCA..0xCFFB, 0xD1A0..0xD1B1, 0xF845..0xF84A, 0xFA18..0xFA47];
/// Where a far call comes back to, less one.
const FAR_RETURN: u16 = 0xF8C5;
/// The bit in which the opcodes of two branches on one flag differ.
const OPPOSITE_BRANCH: u8 = 0x20;
/// The game's pointers that it sets, within the frame, to a place in the ROM or the picture.
const POINTERS: [u16; 5] = [0x02, 0x08, 0x3A, 0xCA, 0xEC];
const MOST_VISITS: usize = 400_000;

/// The reads that can come before a write.
#[derive(Default)]
pub(super) struct Reads {
    /// By instruction and address.
    pub memory: BTreeSet<(u16, u16)>,
    pub registers: BTreeSet<(u16, u8)>,
}

struct Walk<'a> {
    cpu: &'a Cpu,
    code: &'a Tables,
    scratch: &'a Scratch,
    tunable: Addresses,
    seen: FxHashMap<Place, Facts>,
    pending: Vec<(Place, Facts)>,
    reads: Reads,
    visits_left: usize,
}

/// The working memory that a hack's frame takes over from the one before, unless its code cannot
/// be followed.
pub(super) fn across_frames(cpu: &Cpu, code: &Tables, scratch: &Scratch) -> Option<u128> {
    let found =
        from(cpu, code, scratch, &[Span::WholeFrame, Span::SpritePass].map(entry), UNKNOWN)?;
    let reads = found.memory.into_iter().filter(|&read| !is_harmless(scratch, read));
    Some(scratch.set_of(reads.map(|(_, address)| Byte(address))))
}

pub(super) fn is_harmless(scratch: &Scratch, (instruction, address): (u16, u16)) -> bool {
    match scratch.bit(address) {
        Scratch::PICTURE => PICTURE_CODE.iter().any(|code| code.contains(&instruction)),
        _ => {
            HARMLESS.iter().any(|(bytes, by)| bytes.contains(&address) && by.contains(&instruction))
        }
    }
}

/// What the routines at some addresses read before they write it.
pub(super) fn from(
    cpu: &Cpu,
    code: &Tables,
    scratch: &Scratch,
    entries: &[u16],
    slot: Value,
) -> Option<Reads> {
    let (bank, facts) = (Value::Known(ENGINE_BANK), Facts::at_entry(slot));
    let start = |&pc| (Place { pc, bank, saved_bank: UNKNOWN, stack: Vec::new() }, facts);
    let (seen, pending) = (FxHashMap::default(), entries.iter().map(start).collect());
    let mut tunable = Addresses::default();
    tuning::operands().for_each(|(address, _)| tunable.insert(address));
    let (reads, visits_left) = (Reads::default(), MOST_VISITS);
    let mut walk = Walk { cpu, code, scratch, tunable, seen, pending, reads, visits_left };
    while let Some((place, facts)) = walk.pending.pop() {
        let before = walk.seen.get(&place).copied();
        let facts = before.map_or(facts, |before| before.or(facts));
        if before != Some(facts) {
            walk.seen.insert(place.clone(), facts);
            walk.follow(place, facts)?;
        }
    }
    Some(walk.reads)
}

impl Walk<'_> {
    /// Goes on in a straight line, and leaves the ways from its end pending.
    fn follow(&mut self, mut place: Place, mut facts: Facts) -> Option<()> {
        self.visits_left = self.visits_left.checked_sub(1)?;
        let mut last = (Instruction::decode(0), 0);
        loop {
            let pc = place.pc;
            let in_tables =
                !(BASE..FIXED_BANK).contains(&pc) || place.bank == Value::Known(ENGINE_BANK);
            match self.cpu.hooks.at(pc).filter(|_| in_tables) {
                Some(Hook::NoCode | Hook::PictureGoesOff) => return Some(()),
                Some(Hook::FrameEnds) if place.stack.is_empty() => return Some(()),
                Some(Hook::Wait | Hook::Leave(_)) => return self.leave(place, facts),
                Some(Hook::FarCall) => return self.call_far(place, facts),
                _ => {}
            }
            let opcode = self.byte(&place, pc)?;
            let instruction = Instruction::decode(opcode);
            let operand = match instruction.len() {
                1 => 0,
                2 => self.byte(&place, pc.wrapping_add(1))?.into(),
                _ => self.word(&place, pc.wrapping_add(1))?,
            };
            place.pc = pc.wrapping_add(instruction.len());
            // A script can tune this operand, so it is as good as a byte of a table.
            let (instruction, operand) = match instruction.mode {
                Mode::Immediate if in_tables && self.tunable.contains(pc.wrapping_add(1)) => {
                    (Instruction { mode: Mode::Absolute, ..instruction }, BASE)
                }
                _ => (instruction, operand),
            };
            self.note_reads(pc, instruction, operand, &mut facts)?;
            facts.apply(instruction, operand, &mut place)?;
            let (before, compared) = std::mem::replace(&mut last, (instruction, operand as u8));
            let target = match (instruction.op, instruction.mode) {
                // Code that holds these has most likely gone astray, and may do anything.
                (op, _) if matches!(op, Op::Brk | Op::Rti) || op >= Op::Slo => return None,
                (Op::Rts, _) => return self.leave(place, facts),
                (Op::Jmp, Mode::Indirect) => {
                    let [low, high] =
                        [0, 1].map(|half| facts.just_stored_at(operand.wrapping_add(half)));
                    return self.jump(place, facts, [low?, high?], 0);
                }
                (Op::Jmp, _) => operand,
                (Op::Jsr, _) => {
                    push_word(&mut place.stack, place.pc.wrapping_sub(1));
                    // A routine that picks its work by X has cases that this caller cannot reach.
                    if let Some(choices) = facts.each_choice() {
                        let entry = Place { pc: operand, ..place };
                        return choices
                            .into_iter()
                            .try_for_each(|it| self.follow(entry.clone(), it));
                    }
                    operand
                }
                (op, Mode::Relative) => {
                    let (taken, mut not_taken) = (branch_target(place.pc, operand as u8), place.pc);
                    // A branch that follows its opposite is a jump.
                    if self.byte(&place, not_taken)? == opcode ^ OPPOSITE_BRANCH {
                        let offset = self.byte(&place, not_taken.wrapping_add(1))?;
                        not_taken = branch_target(not_taken.wrapping_add(2), offset);
                    }
                    // A loop that counts up to a number stays below it.
                    let taken_if_below = op == Op::Bcc || op == Op::Bne && taken < pc;
                    for (pc, is_taken, is_below) in
                        [(taken, true, taken_if_below), (not_taken, false, op == Op::Bcs)]
                    {
                        if facts.takes(op) != Some(!is_taken) {
                            let facts =
                                if is_below { facts.below(before, compared) } else { facts };
                            self.pending.push((Place { pc, ..place.clone() }, facts));
                        }
                    }
                    return Some(());
                }
                _ => continue,
            };
            self.pending.push((Place { pc: target, ..place }, facts));
            return Some(());
        }
    }

    /// Gives `None` if the instruction may read anything at all.
    fn note_reads(
        &mut self,
        pc: u16,
        instruction: Instruction,
        operand: u16,
        facts: &mut Facts,
    ) -> Option<()> {
        let (flow, access) = (Flow::of(instruction), instruction.access());
        let unwritten = (flow.control | flow.sources) & !facts.written_registers;
        if unwritten != 0 {
            self.reads.registers.insert((pc, unwritten));
        }
        facts.written_registers |= flow.targets;

        let reads = matches!(access, Access::Read | Access::Modify);
        let offsets = match (instruction.mode, facts.index(instruction.mode)) {
            (Mode::Indirect | Mode::IndirectY, _) => 0..2,
            (Mode::IndirectX, _) if reads => return None,
            (Mode::IndirectX, index) => 0..u16::from(index.most()) + 2,
            _ if !reads || operand >= RAM_END => 0..0,
            (_, Value::Known(index)) => u16::from(index)..u16::from(index) + 1,
            (_, _) if STAYS_IN_ITS_FIELD.contains(&(pc, operand)) => 0..1,
            (_, index) => 0..u16::from(index.most()) + 1,
        };
        let wrap = if instruction.len() == 2 { 0x00FF } else { 0xFFFF };
        for address in offsets.map(|offset| operand.wrapping_add(offset) & wrap) {
            if address < RAM_END && self.scratch.set_of([Byte(address)]) & !facts.written != 0 {
                self.reads.memory.insert((pc, address));
            }
        }
        if reads && instruction.mode == Mode::IndirectY {
            let is_games = POINTERS.contains(&operand)
                || Field::containing(Byte(operand))
                    .is_some_and(|field| field.address == AREA_POINTERS.0);
            let page = facts.just_stored_at(operand + 1);
            (is_games || matches!(page, Some(Value::Known(0x60..) | Value::Entry { .. })))
                .then_some(())?;
        }
        let is_direct = matches!(instruction.mode, Mode::Zero | Mode::Absolute);
        if access == Access::Write && is_direct && operand < RAM_END {
            facts.written |= self.scratch.set_of([Byte(operand)])
                & !(1 << Scratch::STACK | 1 << Scratch::PICTURE);
        }
        Some(())
    }

    fn leave(&mut self, mut place: Place, facts: Facts) -> Option<()> {
        if place.stack.is_empty() {
            return Some(());
        }
        let address = [place.stack.pop()?, place.stack.pop()?];
        self.jump(place, facts, address, 1)
    }

    /// Goes on at an address plus `offset`, or at each address of a table.
    fn jump(&mut self, place: Place, facts: Facts, address: [Value; 2], offset: u16) -> Option<()> {
        let targets = match address {
            [Value::Known(low), Value::Known(high)] => vec![u16::from_le_bytes([low, high])],
            [Value::Entry { table: low, last }, Value::Entry { table: high, .. }] => {
                let step = if high == low.wrapping_add(1) { 2 } else { 1 };
                let own = dispatch_entries(low).map(|entries| 2 * u16::from(entries));
                let end = own.or((last < u8::MAX).then(|| u16::from(last) + 1))?;
                let entry = |index: u16| {
                    let [low, high] =
                        [low, high].map(|table| self.byte(&place, table.wrapping_add(index)));
                    Some(u16::from_le_bytes([low?, high?]))
                };
                (0..end).step_by(step).map(entry).collect::<Option<_>>()?
            }
            _ => return None,
        };
        for target in targets {
            self.pending.push((Place { pc: target.wrapping_add(offset), ..place.clone() }, facts));
        }
        Some(())
    }

    /// The bank and address to call follow the call itself.
    fn call_far(&mut self, mut place: Place, facts: Facts) -> Option<()> {
        let (Value::Known(low), Value::Known(high)) = (place.stack.pop()?, place.stack.pop()?)
        else {
            return None;
        };
        let call = u16::from_le_bytes([low, high]);
        let (bank, target) =
            (self.byte(&place, call.wrapping_add(1))?, self.word(&place, call.wrapping_add(2))?);
        push_word(&mut place.stack, call.wrapping_add(3));
        if [bank, target as u8, (target >> 8) as u8] != DIALOGUE {
            place.stack.push(std::mem::replace(&mut place.bank, Value::Known(bank)));
            push_word(&mut place.stack, FAR_RETURN);
            push_word(&mut place.stack, target);
        }
        self.leave(place, facts)
    }

    fn byte(&self, place: &Place, address: u16) -> Option<u8> {
        match (address, place.bank) {
            _ if CartridgeRam::ADDRESSES.contains(&address) => Some(self.cpu.cartridge.at(address)),
            (FIXED_BANK.., _) => Some(self.code.at(address)),
            (BASE.., Value::Known(bank)) => {
                Some(self.cpu.program.bank(self.code, bank)[usize::from(address) % BANK_SIZE])
            }
            _ => None,
        }
    }

    fn word(&self, place: &Place, address: u16) -> Option<u16> {
        Some(u16::from_le_bytes([
            self.byte(place, address)?,
            self.byte(place, address.wrapping_add(1))?,
        ]))
    }
}

fn branch_target(next: u16, offset: u8) -> u16 {
    next.wrapping_add_signed(offset.cast_signed().into())
}

fn push_word(stack: &mut Vec<Value>, word: u16) {
    stack.extend(word.to_be_bytes().map(Value::Known));
}
