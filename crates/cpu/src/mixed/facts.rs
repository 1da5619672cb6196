//! What is known at a place in the code without running it: enough to tell where a jump can go,
//! and how far an index can reach.

use super::flow::{self, Flow};
use crate::processor::{Access, Instruction, Mode, Op};
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{BANK, CURRENT_SLOT};

/// Where the game notes the bank to come back to, when not on the stack.
const SAVED_BANK: Byte = Byte(0x0011);
const DEEPEST_STACK: usize = 64;
const REGISTERS: [u8; 4] = [flow::A, flow::X, flow::Y, flow::RESULT];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Value {
    Known(u8),
    AtMost(u8),
    /// Read from a table in the ROM, with an index of at most `last`.
    Entry {
        table: u16,
        last: u8,
    },
}

pub(super) const UNKNOWN: Value = Value::AtMost(u8::MAX);

/// A place in the code, and the way there.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub pc: u16,
    pub bank: Value,
    pub saved_bank: Value,
    pub stack: Vec<Value>,
}

/// What holds on every path to a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Facts {
    /// The working memory, by its bits in the plan, and the registers that have been written.
    pub written: u128,
    pub written_registers: u8,
    /// A, X, Y, and the result that the flags tell of.
    values: [Value; 4],
    slot: Value,
    /// The last two bytes stored, which may be an address.
    stored: [Option<(u16, Value)>; 2],
}

impl Value {
    pub fn most(self) -> u8 {
        match self {
            Value::Known(most) | Value::AtMost(most) => most,
            Value::Entry { .. } => u8::MAX,
        }
    }

    fn or(self, other: Value) -> Value {
        match (self, other) {
            _ if self == other => self,
            (Value::Entry { table, last }, Value::Entry { table: its_table, last: its_last })
                if table == its_table =>
            {
                Value::Entry { table, last: last.max(its_last) }
            }
            _ => Value::roughly(self.most().max(other.most())),
        }
    }

    /// One of a few limits, so that a loop's counter soon stops changing.
    fn roughly(most: u8) -> Value {
        Value::AtMost([7, 15, 31, 127].into_iter().find(|&limit| most <= limit).unwrap_or(u8::MAX))
    }

    /// After a change that keeps the order of values, unless it overflows.
    fn map(self, change: impl Fn(u8) -> Option<u8>) -> Value {
        match self {
            Value::Known(value) => change(value).map_or(UNKNOWN, Value::Known),
            _ => change(self.most()).map_or(UNKNOWN, Value::AtMost),
        }
    }
}

impl Facts {
    /// At the entry of a routine, where X and `CURRENT_SLOT` are at most `slot`.
    pub fn at_entry(slot: Value) -> Facts {
        let values = [UNKNOWN, slot, UNKNOWN, UNKNOWN];
        Facts { written: 0, written_registers: 0, values, slot, stored: [None; 2] }
    }

    pub fn or(self, other: Facts) -> Facts {
        Facts {
            written: self.written & other.written,
            written_registers: self.written_registers & other.written_registers,
            values: std::array::from_fn(|at| self.values[at].or(other.values[at])),
            slot: self.slot.or(other.slot),
            stored: if self.stored == other.stored { self.stored } else { [None; 2] },
        }
    }

    pub fn index(&self, mode: Mode) -> Value {
        match mode {
            Mode::ZeroX | Mode::AbsoluteX | Mode::IndirectX => self.values[1],
            Mode::ZeroY | Mode::AbsoluteY | Mode::IndirectY => self.values[2],
            _ => Value::Known(0),
        }
    }

    /// These facts for each value of X, if it chooses between just two things.
    pub fn each_choice(self) -> Option<[Facts; 2]> {
        let [a, x, y, _] = self.values;
        let with = |x| Facts { values: [a, Value::Known(x), y, UNKNOWN], ..self };
        (x == Value::AtMost(1)).then(|| [with(0), with(1)])
    }

    pub fn just_stored_at(&self, address: u16) -> Option<Value> {
        self.stored.iter().flatten().find(|stored| stored.0 == address).map(|stored| stored.1)
    }

    /// Whether a branch is taken, if that is known.
    pub fn takes(&self, branch: Op) -> Option<bool> {
        let Value::Known(result) = self.values[3] else { return None };
        match branch {
            Op::Beq | Op::Bne => Some((result == 0) == (branch == Op::Beq)),
            Op::Bmi | Op::Bpl => Some((result >= 0x80) == (branch == Op::Bmi)),
            _ => None,
        }
    }

    /// These facts, where a comparison has found its register below its operand.
    pub fn below(mut self, comparison: Instruction, operand: u8) -> Facts {
        let register = [Op::Cmp, Op::Cpx, Op::Cpy].iter().position(|&op| op == comparison.op);
        if let (Some(register), Mode::Immediate) = (register, comparison.mode)
            && self.values[register].most() >= operand
        {
            self.values[register] = Value::AtMost(operand.saturating_sub(1));
        }
        self
    }

    /// Takes in an instruction. Gives `None` if the stack cannot be followed through it.
    pub fn apply(
        &mut self,
        instruction: Instruction,
        operand: u16,
        place: &mut Place,
    ) -> Option<()> {
        let is_direct = matches!(instruction.mode, Mode::Zero | Mode::Absolute);
        let value = self.result_of(instruction, operand, place)?;
        match (instruction.op, instruction.access()) {
            // Of the indices that are saved, only a slot is worth telling places apart for.
            (Op::Pha | Op::Php, _) => place.stack.push(match value {
                Value::AtMost(..8) => Value::AtMost(7),
                Value::AtMost(_) => UNKNOWN,
                _ => value,
            }),
            (Op::Txs, _) => (value == Value::Known(0xFF)).then(|| place.stack.clear())?,
            (_, Access::Write | Access::Modify) if is_direct => {
                self.stored = [self.stored[1], Some((operand, value))];
                match Byte(operand) {
                    BANK => place.bank = value,
                    SAVED_BANK => place.saved_bank = value,
                    CURRENT_SLOT => self.slot = value,
                    _ => {}
                }
            }
            // It has served, and would only tell apart places that are alike.
            (_, Access::Read) if is_direct && operand == SAVED_BANK.0 => place.saved_bank = UNKNOWN,
            _ => {}
        }
        let targets = Flow::of(instruction).targets;
        for (held, register) in self.values.iter_mut().zip(REGISTERS) {
            if targets & register != 0 {
                *held = value;
            }
        }
        // The copy of an index is kept only roughly, but the flags tell of the index itself.
        match instruction.op {
            Op::Txa => self.values[3] = self.values[1],
            Op::Tya => self.values[3] = self.values[2],
            _ => {}
        }
        (place.stack.len() <= DEEPEST_STACK).then_some(())
    }

    fn result_of(
        &self,
        instruction: Instruction,
        operand: u16,
        place: &mut Place,
    ) -> Option<Value> {
        let [a, x, y, _] = self.values;
        // A loop that counts down stops before its index wraps.
        let lower = |index: Value| match index {
            Value::Known(value) => Value::Known(value.wrapping_sub(1)),
            _ => Value::AtMost(index.most()),
        };
        Some(match (instruction.op, instruction.mode) {
            (Op::Lda | Op::Ldx | Op::Ldy, Mode::Immediate) => Value::Known(operand as u8),
            (Op::Lda | Op::Ldx | Op::Ldy, Mode::Zero | Mode::Absolute) => match Byte(operand) {
                BANK => place.bank,
                SAVED_BANK => place.saved_bank,
                CURRENT_SLOT => self.slot,
                _ => self.just_stored_at(operand).unwrap_or(UNKNOWN),
            },
            (Op::Lda | Op::Ldx | Op::Ldy, Mode::AbsoluteX | Mode::AbsoluteY) if operand >= BASE => {
                Value::Entry { table: operand, last: self.index(instruction.mode).most() }
            }
            (Op::Tax | Op::Tay | Op::Sta | Op::Pha, _) => a,
            (Op::Stx | Op::Txs, _) => x,
            (Op::Sty, _) => y,
            (Op::Txa, _) => Value::roughly(x.most()),
            (Op::Tya, _) => Value::roughly(y.most()),
            (Op::And, Mode::Immediate) => Value::AtMost(a.most().min(operand as u8)),
            (Op::Asl, Mode::Implied) => a.map(|value| value.checked_mul(2)),
            (Op::Lsr, Mode::Implied) => a.map(|value| Some(value / 2)),
            (Op::Inx, _) => x.map(|value| value.checked_add(1)),
            (Op::Iny, _) => y.map(|value| value.checked_add(1)),
            (Op::Dex, _) => lower(x),
            (Op::Dey, _) => lower(y),
            (Op::Pla, _) => place.stack.pop()?,
            (Op::Plp, _) => place.stack.pop().and(Some(UNKNOWN))?,
            _ => UNKNOWN,
        })
    }
}
