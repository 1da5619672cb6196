//! Which registers and flags an instruction reads and writes, as sets of bits.

use crate::processor::{Instruction, Mode, Op, flag};

pub(super) const A: u8 = 0x04;
pub(super) const X: u8 = 0x08;
pub(super) const Y: u8 = 0x10;
pub(super) const CARRY: u8 = flag::CARRY;
const OVERFLOW: u8 = flag::OVERFLOW;
/// The two flags that tell of the last result.
pub(super) const RESULT: u8 = flag::ZERO | flag::NEGATIVE;
pub(super) const FLAGS: u8 = CARRY | OVERFLOW | RESULT;
pub(super) const ALL: u8 = A | X | Y | FLAGS;

/// What passes through the stack is not in it.
#[derive(Clone, Copy)]
pub(super) struct Flow {
    /// What decides its address, or the next instruction.
    pub control: u8,
    /// What its results are made of, beside the byte that it reads.
    pub sources: u8,
    /// Where they go, beside the byte that it writes.
    pub targets: u8,
}

impl Flow {
    #[inline(always)]
    pub fn of(instruction: Instruction) -> Flow {
        use Op::*;
        let shifted = if matches!(instruction.mode, Mode::Implied) { A } else { 0 };
        let (sources, targets) = match instruction.op {
            Lda | Pla => (0, A | RESULT),
            Ldx | Tsx => (0, X | RESULT),
            Ldy => (0, Y | RESULT),
            Lax | Las => (0, A | X | RESULT),
            Sta | Pha => (A, 0),
            Stx | Txs => (X, 0),
            Sty => (Y, 0),
            Sax => (A | X, 0),
            Tax => (A, X | RESULT),
            Tay => (A, Y | RESULT),
            Txa => (X, A | RESULT),
            Tya => (Y, A | RESULT),
            Ora | And | Eor => (A, A | RESULT),
            Adc | Sbc | Rra | Isc | Arr => (A | CARRY, A | FLAGS),
            Cmp | Dcp => (A, CARRY | RESULT),
            Cpx => (X, CARRY | RESULT),
            Cpy => (Y, CARRY | RESULT),
            Bit => (A, OVERFLOW | RESULT),
            Asl | Lsr => (shifted, shifted | CARRY | RESULT),
            Rol | Ror => (shifted | CARRY, shifted | CARRY | RESULT),
            Slo | Sre | Anc | Alr => (A, A | CARRY | RESULT),
            Rla => (A | CARRY, A | CARRY | RESULT),
            Sbx => (A | X, X | CARRY | RESULT),
            Inc | Dec => (0, RESULT),
            Inx | Dex => (X, X | RESULT),
            Iny | Dey => (Y, Y | RESULT),
            Clc | Sec => (0, CARRY),
            Clv => (0, OVERFLOW),
            Plp | Rti => (0, FLAGS),
            Bpl | Bmi | Bvc | Bvs | Bcc | Bcs | Bne | Beq | Jmp | Jsr | Rts => (0, 0),
            Php | Brk | Cli | Sei | Cld | Sed | Nop | Jam => (0, 0),
        };
        let control = match (instruction.op, instruction.mode) {
            (Bpl | Bmi | Bne | Beq, _) => RESULT,
            (Bvc | Bvs, _) => OVERFLOW,
            (Bcc | Bcs, _) => CARRY,
            (_, Mode::ZeroX | Mode::AbsoluteX | Mode::IndirectX) => X,
            (_, Mode::ZeroY | Mode::AbsoluteY | Mode::IndirectY) => Y,
            _ => 0,
        };
        Flow { control, sources, targets }
    }
}
