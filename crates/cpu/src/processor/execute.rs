//! What each instruction does.

use super::{Access, Attempt, Bus, Halt, Instruction, Mode, Op, Processor, flag};

const BREAK_VECTOR: u16 = 0xFFFE;

impl Processor {
    /// Runs one instruction. With a constant one, the compiler folds this down to its own code.
    #[inline(always)]
    pub fn execute(
        &mut self,
        bus: &mut impl Bus,
        instruction: Instruction,
        operand: u16,
    ) -> Result<(), Halt> {
        if matches!(instruction.op, Op::Jam) {
            return Err(Halt::Jammed);
        }
        let (at, access) = (self.pc, instruction.access());
        let (pointer, base, index) = self.locate(bus, instruction.mode, operand);
        let address = base.wrapping_add(index.into());
        if !bus.admits(Attempt { instruction, address, pointer, stack: self.stack }) {
            return Err(Halt::Refused);
        }
        self.pc = at.wrapping_add(instruction.len());
        self.cycles += instruction.cycles();
        let carries = (base as u8).overflowing_add(index).1;
        let writes = matches!(access, Access::Write | Access::Modify);
        self.cycles += u32::from(carries && !writes);
        // Writing takes the last cycle, and modifying the last two.
        let reading = self.cycles - if matches!(access, Access::Modify) { 2 } else { 0 };
        if instruction.mode.can_carry() && (writes || carries) {
            bus.dummy_read(base & 0xFF00 | address & 0x00FF, reading - 1);
        }
        let input = match (access, instruction.mode) {
            (Access::Read | Access::Modify, _) => bus.read_at(address, reading),
            (_, Mode::Implied) => self.a,
            _ => operand as u8,
        };
        let output = self.operate(bus, instruction.op, input, address);
        if matches!(access, Access::Modify) {
            bus.dummy_write(address, input, at, self.cycles - 1);
        }
        match (access, instruction.op) {
            (Access::Write | Access::Modify, _) => bus.write_at(address, output, at, self.cycles),
            (_, Op::Asl | Op::Rol | Op::Lsr | Op::Ror) => self.a = output,
            _ => {}
        }
        Ok(())
    }

    /// The pointer that a mode reads, the address that it starts from, and the index that it adds
    /// with a carry into the next page.
    #[inline(always)]
    fn locate(&self, bus: &mut impl Bus, mode: Mode, operand: u16) -> (u16, u16, u8) {
        let in_zero_page = |index: u8| u16::from((operand as u8).wrapping_add(index));
        match mode {
            Mode::Implied | Mode::Immediate | Mode::Relative => (0, 0, 0),
            Mode::Zero => (0, in_zero_page(0), 0),
            Mode::ZeroX => (0, in_zero_page(self.x), 0),
            Mode::ZeroY => (0, in_zero_page(self.y), 0),
            Mode::Absolute => (0, operand, 0),
            Mode::AbsoluteX => (0, operand, self.x),
            Mode::AbsoluteY => (0, operand, self.y),
            Mode::Indirect => (operand, follow(bus, operand), 0),
            Mode::IndirectX => (in_zero_page(self.x), follow(bus, in_zero_page(self.x)), 0),
            Mode::IndirectY => (in_zero_page(0), follow(bus, in_zero_page(0)), self.y),
        }
    }

    /// Gives the byte to store, for an operation that stores one.
    #[inline(always)]
    fn operate(&mut self, bus: &mut impl Bus, op: Op, input: u8, address: u16) -> u8 {
        use Op::*;
        let output = match op {
            Sta => self.a,
            Stx => self.x,
            Sty => self.y,
            Sax => self.a & self.x,
            Asl | Slo => self.shift_left(input, false),
            Rol | Rla => self.shift_left(input, self.carry),
            Lsr | Sre => self.shift_right(input, false),
            Ror | Rra => self.shift_right(input, self.carry),
            Inc | Isc => self.test(input.wrapping_add(1)),
            Dec | Dcp => self.test(input.wrapping_sub(1)),
            _ => input,
        };
        match op {
            Lda => self.a = self.test(input),
            Ldx => self.x = self.test(input),
            Ldy => self.y = self.test(input),
            Tax => self.x = self.test(self.a),
            Tay => self.y = self.test(self.a),
            Txa => self.a = self.test(self.x),
            Tya => self.a = self.test(self.y),
            Tsx => self.x = self.test(self.stack),
            Txs => self.stack = self.x,
            Pha => self.push(bus, self.a),
            Php => self.push(bus, self.status()),
            Pla => {
                let pulled = self.pull(bus);
                self.a = self.test(pulled);
            }
            Plp | Rti => {
                let pulled = self.pull(bus);
                self.set_status(pulled);
                if matches!(op, Rti) {
                    self.pc = self.pull_word(bus);
                }
            }
            Ora | Slo => self.a = self.test(self.a | output),
            And | Rla => self.a = self.test(self.a & output),
            Eor | Sre => self.a = self.test(self.a ^ output),
            Adc | Rra => self.add(output),
            Sbc | Isc => self.add(!output),
            Cmp | Dcp => _ = self.compare(self.a, output),
            Cpx => _ = self.compare(self.x, input),
            Cpy => _ = self.compare(self.y, input),
            Bit => {
                self.result = u16::from(input & 0x80) << 1 | u16::from(self.a & input);
                self.put(flag::OVERFLOW, input & 0x40 != 0);
            }
            Inx => self.x = self.test(self.x.wrapping_add(1)),
            Iny => self.y = self.test(self.y.wrapping_add(1)),
            Dex => self.x = self.test(self.x.wrapping_sub(1)),
            Dey => self.y = self.test(self.y.wrapping_sub(1)),
            Bpl => self.branch(!self.is_negative(), input),
            Bmi => self.branch(self.is_negative(), input),
            Bvc => self.branch(self.other_flags & flag::OVERFLOW == 0, input),
            Bvs => self.branch(self.other_flags & flag::OVERFLOW != 0, input),
            Bcc => self.branch(!self.carry, input),
            Bcs => self.branch(self.carry, input),
            Bne => self.branch(!self.is_zero(), input),
            Beq => self.branch(self.is_zero(), input),
            Jmp => self.pc = address,
            Jsr => self.call(bus, address),
            Rts => self.leave(bus),
            Brk => {
                self.pc = self.pc.wrapping_add(1);
                self.interrupt(bus, BREAK_VECTOR, self.status());
            }
            Clc | Sec => self.carry = matches!(op, Sec),
            Cli | Sei => self.put(flag::NO_INTERRUPTS, matches!(op, Sei)),
            Cld | Sed => self.put(flag::DECIMAL, matches!(op, Sed)),
            Clv => self.put(flag::OVERFLOW, false),
            Lax => [self.a, self.x] = [self.test(input); 2],
            Las => [self.a, self.x, self.stack] = [self.test(input & self.stack); 3],
            Anc => {
                self.a = self.test(self.a & input);
                self.carry = self.is_negative();
            }
            Alr => self.a = self.shift_right(self.a & input, false),
            Arr => {
                self.a = self.shift_right(self.a & input, self.carry);
                self.carry = self.a & 0x40 != 0;
                self.put(flag::OVERFLOW, self.carry != (self.a & 0x20 != 0));
            }
            Sbx => self.x = self.compare(self.a & self.x, input),
            Sta | Stx | Sty | Sax | Asl | Rol | Lsr | Ror | Inc | Dec | Nop | Jam => {}
        }
        output
    }

    /// Sets the zero and negative flags by a value, and hands it on.
    #[inline(always)]
    fn test(&mut self, value: u8) -> u8 {
        self.result = value.into();
        value
    }

    #[inline(always)]
    fn put(&mut self, flag: u8, is_set: bool) {
        self.other_flags = self.other_flags & !flag | if is_set { flag } else { 0 };
    }

    #[inline(always)]
    fn add(&mut self, amount: u8) {
        let sum = u16::from(self.a) + u16::from(amount) + u16::from(self.carry);
        self.put(flag::OVERFLOW, (self.a ^ sum as u8) & (amount ^ sum as u8) & 0x80 != 0);
        self.carry = sum > 0xFF;
        self.a = self.test(sum as u8);
    }

    #[inline(always)]
    fn compare(&mut self, register: u8, value: u8) -> u8 {
        self.carry = register >= value;
        self.test(register.wrapping_sub(value))
    }

    #[inline(always)]
    fn shift_left(&mut self, value: u8, incoming: bool) -> u8 {
        self.carry = value & 0x80 != 0;
        self.test(value << 1 | u8::from(incoming))
    }

    #[inline(always)]
    fn shift_right(&mut self, value: u8, incoming: bool) -> u8 {
        self.carry = value & 1 != 0;
        self.test(value >> 1 | u8::from(incoming) << 7)
    }

    #[inline(always)]
    fn branch(&mut self, is_taken: bool, offset: u8) {
        if is_taken {
            let target = self.pc.wrapping_add_signed(offset.cast_signed().into());
            self.cycles += 1 + u32::from(target >> 8 != self.pc >> 8);
            self.pc = target;
        }
    }
}

/// The address that a pointer holds. Its second byte is read from the same page.
#[inline(always)]
fn follow(bus: &mut impl Bus, pointer: u16) -> u16 {
    let second = pointer & 0xFF00 | pointer.wrapping_add(1) & 0x00FF;
    u16::from_le_bytes([bus.read(pointer), bus.read(second)])
}
