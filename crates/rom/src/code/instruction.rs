//! What each of the 256 opcodes is.

/// An operation, by its usual mnemonic. Those from `Slo` on are undocumented but dependable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
#[rustfmt::skip]
pub enum Op {
    Lda, Ldx, Ldy, Sta, Stx, Sty, Tax, Tay, Txa, Tya, Tsx, Txs, Pha, Php, Pla, Plp,
    Ora, And, Eor, Adc, Sbc, Cmp, Cpx, Cpy, Bit,
    Asl, Rol, Lsr, Ror, Inc, Dec, Inx, Iny, Dex, Dey,
    Bpl, Bmi, Bvc, Bvs, Bcc, Bcs, Bne, Beq, Jmp, Jsr, Rts, Rti, Brk,
    Clc, Sec, Cli, Sei, Clv, Cld, Sed, Nop,
    Slo, Rla, Sre, Rra, Dcp, Isc, Sax, Lax, Las, Anc, Alr, Arr, Sbx,
    /// Locks the processor, or does what differs from one chip to the next.
    Jam,
}

/// How an instruction finds its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// No operand, or the accumulator.
    Implied,
    Immediate,
    Relative,
    Zero,
    ZeroX,
    ZeroY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    Indirect,
    IndirectX,
    IndirectY,
}

impl Mode {
    /// Whether its index can carry into the next page.
    #[inline(always)]
    pub const fn can_carry(self) -> bool {
        matches!(self, Mode::AbsoluteX | Mode::AbsoluteY | Mode::IndirectY)
    }
}

/// What an instruction does with the byte that its operand addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    None,
    Read,
    Write,
    Modify,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub op: Op,
    pub mode: Mode,
}

/// An opcode's bits are `rrrmmmgg`: a row, a mode and a group.
impl Instruction {
    pub const fn decode(opcode: u8) -> Instruction {
        use {Mode::*, Op::*};
        #[rustfmt::skip]
        const CONTROL: [[Op; 8]; 8] = [
            [Brk, Nop, Php, Nop, Bpl, Nop, Clc, Nop],
            [Jsr, Bit, Plp, Bit, Bmi, Nop, Sec, Nop],
            [Rti, Nop, Pha, Jmp, Bvc, Nop, Cli, Nop],
            [Rts, Nop, Pla, Jmp, Bvs, Nop, Sei, Nop],
            [Nop, Sty, Dey, Sty, Bcc, Sty, Tya, Jam],
            [Ldy, Ldy, Tay, Ldy, Bcs, Ldy, Clv, Ldy],
            [Cpy, Cpy, Iny, Cpy, Bne, Nop, Cld, Nop],
            [Cpx, Cpx, Inx, Cpx, Beq, Nop, Sed, Nop],
        ];
        #[rustfmt::skip]
        const MODIFYING: [[Op; 8]; 8] = [
            [Jam, Asl, Asl, Asl, Jam, Asl, Nop, Asl],
            [Jam, Rol, Rol, Rol, Jam, Rol, Nop, Rol],
            [Jam, Lsr, Lsr, Lsr, Jam, Lsr, Nop, Lsr],
            [Jam, Ror, Ror, Ror, Jam, Ror, Nop, Ror],
            [Nop, Stx, Txa, Stx, Jam, Stx, Txs, Jam],
            [Ldx, Ldx, Tax, Ldx, Jam, Ldx, Tsx, Ldx],
            [Nop, Dec, Dex, Dec, Jam, Dec, Nop, Dec],
            [Nop, Inc, Nop, Inc, Jam, Inc, Nop, Inc],
        ];
        const ARITHMETIC: [Op; 8] = [Ora, And, Eor, Adc, Sta, Lda, Cmp, Sbc];
        const COMBINED: [Op; 8] = [Slo, Rla, Sre, Rra, Sax, Lax, Dcp, Isc];
        const COMBINED_IMMEDIATE: [Op; 8] = [Anc, Anc, Alr, Arr, Jam, Jam, Sbx, Sbc];
        const ODD_MODES: [Mode; 8] =
            [IndirectX, Zero, Immediate, Absolute, IndirectY, ZeroX, AbsoluteY, AbsoluteX];
        const EVEN_MODES: [Mode; 8] =
            [Immediate, Zero, Implied, Absolute, Relative, ZeroX, Implied, AbsoluteX];

        let (row, column, group) = (opcode as usize >> 5, opcode as usize >> 2 & 7, opcode & 3);
        let op = match (opcode, group) {
            (0x89, _) => Nop,
            (0xBB, _) => Las,
            (0x93 | 0x9B | 0x9F, _) => Jam,
            (_, 0) => CONTROL[row][column],
            (_, 1) => ARITHMETIC[row],
            (_, 2) => MODIFYING[row][column],
            _ if column == 2 => COMBINED_IMMEDIATE[row],
            _ => COMBINED[row],
        };
        let mode = match (op, if group % 2 == 1 { ODD_MODES } else { EVEN_MODES }[column]) {
            (Brk | Rti | Rts | Jam, _) => Implied,
            (Jsr, _) => Absolute,
            (Jmp, _) if opcode == 0x6C => Indirect,
            (Stx | Ldx | Sax | Lax, ZeroX) => ZeroY,
            (Ldx | Lax, AbsoluteX) => AbsoluteY,
            (_, mode) => mode,
        };
        Instruction { op, mode }
    }

    /// Whether it can go on elsewhere than at the next instruction.
    #[inline(always)]
    pub const fn jumps(self) -> bool {
        use Op::*;
        matches!(self.op, Jmp | Jsr | Rts | Rti | Brk) || matches!(self.mode, Mode::Relative)
    }

    #[inline(always)]
    #[expect(clippy::len_without_is_empty, reason = "each has its opcode")]
    pub const fn len(self) -> u16 {
        use Mode::*;
        match self.mode {
            Implied => 1,
            Absolute | AbsoluteX | AbsoluteY | Indirect => 3,
            _ => 2,
        }
    }

    #[inline(always)]
    pub const fn access(self) -> Access {
        use {Mode::*, Op::*};
        match (self.op, self.mode) {
            (_, Implied | Immediate | Relative) | (Jmp | Jsr | Nop, _) => Access::None,
            (Sta | Stx | Sty | Sax, _) => Access::Write,
            (Asl | Rol | Lsr | Ror | Inc | Dec | Slo | Rla | Sre | Rra | Dcp | Isc, _) => {
                Access::Modify
            }
            _ => Access::Read,
        }
    }

    /// Its cycles, without those of a taken branch or of a read across a page.
    #[inline(always)]
    pub const fn cycles(self) -> u32 {
        use {Mode::*, Op::*};
        let reading = match (self.op, self.mode) {
            (Brk, _) => 7,
            (Jsr | Rts | Rti, _) | (_, IndirectX) => 6,
            (_, Indirect | IndirectY) => 5,
            (Pha | Php | Jmp, _) | (_, Zero) => 3,
            (Pla | Plp, _) | (_, ZeroX | ZeroY | Absolute | AbsoluteX | AbsoluteY) => 4,
            (_, Implied | Immediate | Relative) => 2,
        };
        let carrying = self.mode.can_carry() as u32;
        match self.access() {
            Access::None | Access::Read => reading,
            Access::Write => reading + carrying,
            Access::Modify => reading + carrying + 2,
        }
    }
}
