//! Which instructions a span can reach, found by following the code and its dispatch tables.

use crate::hooks::{Hook, Hooks};
use crate::machine::{DIALOGUE, entry};
use crate::processor::{Access, Instruction, Mode, Op};
use faxsprite_engine::Span;
use faxsprite_engine::data::tables::{BASE, RANDOM};
use faxsprite_engine::data::{Animation, SPRITE_KINDS, Tables};
use faxsprite_rom::code::{Edits, is_table};

/// A table of routines' addresses less one: its address, its entries, and where they return to if
/// not to the dispatcher's caller.
const DISPATCHES: [(u16, u8, Option<u16>); 13] = [
    (Animation::table_entry(0), SPRITE_KINDS, None),
    (0x8958, 8, None),          // touching each category
    (0x9A4F, 4, None),          // the snake's sway
    (0xA5E7, 66, Some(0xA6A1)), // behaviours
    (0xA6D8, 8, None),          // opcodes
    (0xA794, 8, Some(0xA78C)),  // actions
    (0xA7F4, 2, None),          // axes
    (0xAC71, 2, None),          // drops
    (0xBAF7, 12, Some(0xC2E9)), // a spell's flight
    (0xBB0F, 5, None),          // a spell's hit
    (0xBB27, 12, None),         // a spell's drawing
    (0xC49D, 17, None),         // items
    (0xEB3F, 9, None),          // locks
];

/// A set of the tables' addresses.
#[derive(Clone, PartialEq, Eq)]
pub struct Addresses(Box<[u64; 0x1_0000 / 64]>);

impl Default for Addresses {
    fn default() -> Addresses {
        Addresses(Box::new([0; 0x1_0000 / 64]))
    }
}

impl Addresses {
    #[inline]
    pub fn insert(&mut self, address: u16) {
        self.0[usize::from(address) / 64] |= 1 << (address % 64);
    }

    #[inline]
    pub fn contains(&self, address: u16) -> bool {
        self.0[usize::from(address) / 64] >> (address % 64) & 1 != 0
    }

    pub fn iter(&self) -> impl Iterator<Item = u16> {
        let words = (0..=u16::MAX).step_by(64).zip(self.0.iter());
        let used = words.filter(|&(_, &word)| word != 0);
        used.flat_map(|(first, _)| first..=first + 63).filter(|&address| self.contains(address))
    }

    pub fn merge(&mut self, other: &Addresses) {
        for (mine, &theirs) in self.0.iter_mut().zip(other.0.iter()) {
            *mine |= theirs;
        }
    }
}

/// How many entries the game's dispatch table at an address has.
pub(crate) fn dispatch_entries(table: u16) -> Option<u8> {
    DISPATCHES.iter().find(|dispatch| dispatch.0 == table).map(|dispatch| dispatch.1)
}

/// What some code can reach in bank 14 and the fixed bank, if every branch can go both ways.
#[derive(Default)]
pub struct Reach {
    /// The first byte of each instruction.
    pub instructions: Addresses,
    /// Every byte of the instructions and of their dispatch tables, and the first of each constant.
    pub bytes: Addresses,
    /// The instructions that read a dispatch table or a constant, rather than game data.
    pub reading_code: Addresses,
    /// The addresses at which it was told to stop.
    pub(crate) borders: Vec<u16>,
}

impl Reach {
    pub fn of(code: &Tables, span: Span) -> Reach {
        Reach::from(code, &Hooks::new(&Edits::of(code)), entry(span), |_| false)
    }

    /// All that follows from `entry`, up to any other address that `is_border`.
    pub(crate) fn from(
        code: &Tables,
        hooks: &Hooks,
        entry: u16,
        is_border: impl Fn(u16) -> bool,
    ) -> Reach {
        let mut reach = Reach::default();
        let mut pending = vec![entry];
        while let Some(address) = pending.pop() {
            if matches!(
                hooks.at(address),
                Some(Hook::Wait | Hook::Leave(_) | Hook::FrameEnds | Hook::PictureGoesOff)
            ) {
                continue;
            }
            if address < BASE || address != entry && is_border(address) {
                reach.borders.push(address);
            } else if !reach.instructions.contains(address) {
                reach.visit(code, hooks, address, &mut pending);
            }
        }
        reach
    }

    fn visit(&mut self, code: &Tables, hooks: &Hooks, address: u16, pending: &mut Vec<u16>) {
        let instruction = Instruction::decode(code.at(address));
        let mut next = address.wrapping_add(instruction.len());
        let operand = code.word_at(address.wrapping_add(1));
        self.instructions.insert(address);
        match (instruction.op, instruction.mode) {
            (Op::Jmp, Mode::Absolute) => pending.push(operand),
            (Op::Rts | Op::Rti | Op::Jmp | Op::Jam, _) => {}
            (Op::Jsr, _) if hooks.at(operand) == Some(Hook::FarCall) => {
                next = next.wrapping_add(DIALOGUE.len() as u16);
                pending.push(next);
            }
            (Op::Jsr, _) => pending.extend([next, operand]),
            (_, Mode::Relative) => {
                pending.extend([next, next.wrapping_add_signed((operand as i8).into())]);
            }
            _ if instruction.access() == Access::Write => pending.push(next),
            _ => {
                pending.push(next);
                if instruction.len() == 3 && operand >= BASE {
                    self.read(code, address, operand, pending);
                }
            }
        }
        (address..next).for_each(|byte| self.bytes.insert(byte));
    }

    fn read(&mut self, code: &Tables, address: u16, operand: u16, pending: &mut Vec<u16>) {
        let picks_animation = operand.wrapping_sub(Animation::table_entry(0)) < 2;
        // The other reads of the first page are of the random sequence, or of another bank.
        let is_random = operand - RANDOM.address < RANDOM.len;
        if picks_animation || !(is_random || is_table(operand)) {
            self.reading_code.insert(address);
            self.bytes.insert(operand);
        }
        for (table, entries, then) in DISPATCHES {
            if table == operand {
                let end = table + 2 * u16::from(entries);
                (table..end).for_each(|byte| self.bytes.insert(byte));
                let routines = (table..end).step_by(2).map(|at| code.word_at(at).wrapping_add(1));
                pending.extend(routines.chain(then));
            }
        }
    }
}
