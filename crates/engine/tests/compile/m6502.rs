//! The console's code. X holds the sprite's slot throughout, and A is where values are worked out.
//!
//! Nothing recurses, so each function's locals have fixed addresses, above those of all that it
//! calls. An opcode's operands stay in `WINDOW`. A primitive takes a lone byte in A, and else its
//! arguments from `argument` on. A byte or a truth comes back in A, and a word in `result`.

use crate::listing::{Line, listing, opposite};
use crate::tree::{Expression as E, Operator as O, *};
use faxsprite_engine::isa::{Flow, Op};
use faxsprite_engine::ram::layout::LOCALS;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

/// Working memory of the game's drawing, its loading of blocks, its menus and its division.
const ROOM: [std::ops::Range<u16>; 4] =
    [0x3A..0x44, 0x60..0x61, LOCALS.0..LOCALS.0 + 8, 0x04BC..0x04C2];
const ZERO: &str = "#0";

/// Operands of 6502 instructions, from the low byte up.
type Bytes = Vec<String>;

struct Compiler<'a> {
    program: &'a Program,
    /// Callees first.
    done: Vec<Routine>,
    lists: BTreeMap<String, Vec<u8>>,
}

struct Routine {
    name: String,
    text: String,
    parameters: Vec<Bytes>,
    /// The end of its locals.
    top: usize,
}

struct Body<'a, 'b> {
    compiler: &'b mut Compiler<'a>,
    function: &'a Function,
    lines: Vec<Line>,
    locals: HashMap<String, Bytes>,
    /// Its own bytes are `{0}` and so on, until `base` is known.
    used: usize,
    most: usize,
    base: usize,
    labels: usize,
    loop_ends: Vec<String>,
}

pub fn source(program: &Program) -> String {
    let mut compiler = Compiler { program, done: Vec::new(), lists: BTreeMap::new() };
    for function in program.functions.iter().filter(|it| it.body.is_some()) {
        compiler.routine(&function.name);
    }
    let mut text = "; Compiled from engine/src/opcodes by engine/tests/compile. Do not edit.\n\n\
                    .routine opcode_entries\n"
        .to_owned();
    text.extend(program.opcodes.iter().map(|(op, _, function)| entry(op, function)));
    text += ".end\n";
    // The assembler leaves out a routine that nothing above it names.
    for (index, routine) in compiler.done.iter().rev().enumerate() {
        // In two blocks, all fits on the two sides of the table that Echoes of Eolis has in the bank.
        if index == compiler.done.len() / 3 {
            text += "\n.block routines\n";
        }
        text += &routine.text;
    }
    for (name, bytes) in &compiler.lists {
        let rows =
            bytes.chunks(16).map(|row| Vec::from_iter(row.iter().map(u8::to_string)).join(","));
        let rows = String::from_iter(rows.map(|row| format!("        .byte {row}\n")));
        _ = write!(text, "\n.routine {name}\n{rows}.end\n");
    }
    text
}

/// What `opcodes::run` does around an opcode's function.
fn entry(op: &Op, function: &str) -> String {
    let size = op.size();
    let (size, way_on) = match op.flow {
        Flow::Branch => (size, "choose_label"),
        Flow::Stop => (0, "end_turn"),
        Flow::Move => (size, "end_turn"),
        Flow::React => (size, "go_on_if_there"),
        _ => (size, "go_on_near"),
    };
    format!("        .entry {} {function} {size},{way_on}-ways_on\n", op.mnemonic)
}

fn run_of(name: &str, first: usize, count: usize) -> Bytes {
    let byte = |at| if at == 0 { name.to_owned() } else { format!("{name}+{at}") };
    (first..first + count).map(byte).collect()
}

fn address(memory: &Memory, more: usize) -> String {
    let (field, offset) = memory.field();
    run_of(field, usize::from(offset) + more, 1).remove(0) + if memory.per_slot { ",x" } else { "" }
}

/// Lays parameters out one after another.
fn parameters_at(function: &Function, name: &str, mut next: usize) -> Vec<Bytes> {
    let sizes = function.parameters.iter().map(|(_, kind)| kind.size());
    sizes.map(|size| run_of(name, (next, next += size).0, size)).collect()
}

impl<'a> Compiler<'a> {
    fn routine(&mut self, name: &str) -> &Routine {
        if let Some(index) = self.done.iter().position(|it| it.name == name) {
            return &self.done[index];
        }
        let function = self.program.function(name);
        let is_opcode = self.program.opcodes.iter().any(|row| row.2 == name);
        let (lines, locals, loop_ends) = Default::default();
        let mut body = Body {
            compiler: self,
            function,
            lines,
            locals,
            used: 0,
            most: 0,
            base: 0,
            labels: 0,
            loop_ends,
        };
        let parameters = match is_opcode {
            true => parameters_at(function, "WINDOW", 1),
            false => {
                function.parameters.iter().map(|(_, kind)| body.reserve(kind.size())).collect()
            }
        };
        body.locals
            .extend(function.parameters.iter().map(|it| it.0.clone()).zip(parameters.clone()));
        body.block(function.body.as_deref().unwrap_or_default());
        body.emit("rts");
        let (top, base) = (body.base + body.most, body.base);
        let settle = |text: &str| {
            (base..top).fold(text.to_owned(), |text, index| {
                let address = ROOM.into_iter().flatten().nth(index);
                let address = address.unwrap_or_else(|| panic!("`{name}` has too many locals"));
                text.replace(&format!("{{{}}}", index - base), &format!("${address:02X}"))
            })
        };
        let lines = body.lines.into_iter().map(|line| match line {
            Line::Plain(text) => Line::Plain(settle(&text)),
            line => line,
        });
        let text = format!("\n.routine {name}\n{}.end\n", listing(lines.collect()));
        let parameters =
            parameters.iter().map(|it| it.iter().map(|it| settle(it)).collect()).collect();
        self.done.push(Routine { name: name.into(), text, parameters, top });
        &self.done[self.done.len() - 1]
    }
}

/// The opcodes of which a condition needs one to be built in, and the rest of it.
fn split_built_in(test: &E) -> (Vec<&'static str>, Option<E>) {
    match test {
        E::Has(mnemonic) => (vec![mnemonic], None),
        E::Binary(operator, _, left, right) => {
            match (operator, split_built_in(left), split_built_in(right)) {
                (O::Or, (one, None), (other, None)) => ([one, other].concat(), None),
                (O::And, (needed, None), _) => (needed, Some((**right).clone())),
                _ => (Vec::new(), Some(test.clone())),
            }
        }
        _ => (Vec::new(), Some(test.clone())),
    }
}

impl Body<'_, '_> {
    fn emit(&mut self, text: impl AsRef<str>) {
        self.lines.extend(text.as_ref().split(" / ").map(|line| Line::Plain(line.into())));
    }

    fn label(&mut self) -> String {
        self.labels += 1;
        format!("{}_{}", self.function.name, self.labels)
    }

    fn mark(&mut self, label: &str) {
        self.lines.push(Line::Label(label.into()));
    }

    /// Bytes that are free again at the end of the statement, or for a local, of its block.
    fn reserve(&mut self, count: usize) -> Bytes {
        self.used += count;
        self.most = self.most.max(self.used);
        (self.used - count..self.used).map(|index| format!("{{{index}}}")).collect()
    }

    fn block(&mut self, statements: &[Statement]) {
        let (used, locals) = (self.used, self.locals.clone());
        for statement in statements {
            if let Statement::Assign(Place::Local(name, kind), _) = statement
                && !self.locals.contains_key(name)
            {
                let bytes = self.reserve(kind.size());
                self.locals.insert(name.clone(), bytes);
            }
            let used = self.used;
            self.statement(statement);
            self.used = used;
        }
        (self.used, self.locals) = (used, locals);
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Assign(place, value) => self.assign(place, value),
            Statement::If(test, yes, no) => {
                let (otherwise, end, (needed, rest)) =
                    (self.label(), self.label(), split_built_in(test));
                needed
                    .first()
                    .into_iter()
                    .for_each(|_| self.emit(format!(".if {}", needed.join(" "))));
                let used = self.used;
                rest.iter().for_each(|rest| self.branch(rest, false, &otherwise));
                self.used = used;
                self.block(yes);
                no.first().into_iter().for_each(|_| self.emit(format!("jmp {end}")));
                needed.first().into_iter().for_each(|_| self.emit(".end"));
                self.mark(&otherwise);
                self.block(no);
                self.mark(&end);
            }
            Statement::Loop(test, body) => self.repeat(test.as_ref(), body, None),
            Statement::For(counter, end, body) => {
                let bytes = self.reserve(1);
                self.emit(format!("lda #0 / sta {}", bytes[0]));
                self.locals.insert(counter.clone(), bytes.clone());
                let count = E::Read(Place::Local(counter.clone(), Type::Byte));
                let test = E::Binary(O::Less, false, count.into(), end.clone().into());
                self.repeat(Some(&test), body, Some(&bytes[0]));
            }
            Statement::Break => {
                self.emit(format!("jmp {}", self.loop_ends.last().expect("a loop")))
            }
            Statement::Return(value) => {
                match value {
                    Some(value) if self.function.result == Some(Type::Word) => {
                        self.store(value, &run_of("result", 0, 2));
                    }
                    value => value.iter().for_each(|value| self.load(value)),
                }
                self.emit("rts");
            }
            Statement::Call(call) => self.call(call),
        }
    }

    fn repeat(&mut self, test: Option<&E>, body: &[Statement], counter: Option<&str>) {
        let (start, end) = (self.label(), self.label());
        self.mark(&start);
        test.into_iter().for_each(|test| self.branch(test, false, &end));
        self.loop_ends.push(end.clone());
        self.block(body);
        self.loop_ends.pop();
        counter.into_iter().for_each(|counter| self.emit(format!("inc {counter}")));
        self.emit(format!("jmp {start}"));
        self.mark(&end);
    }

    fn assign(&mut self, place: &Place, value: &E) {
        match place {
            Place::Bit(_, memory, mask) => {
                let (byte, clear, end) = (address(memory, 0), self.label(), self.label());
                let change = |is_set| match is_set {
                    true => format!("lda {byte} / ora #{mask}"),
                    false => format!("lda {byte} / and #{}", !mask),
                };
                if let Some(number) = value.number() {
                    return self.emit(format!("{} / sta {byte}", change(number != 0)));
                }
                self.branch(value, false, &clear);
                self.emit(format!("{} / jmp {end}", change(true)));
                self.mark(&clear);
                self.emit(change(false));
                self.mark(&end);
                self.emit(format!("sta {byte}"));
            }
            Place::Element(array, index) => {
                let [value, index] = self.both(value, index, 1);
                self.emit(format!(
                    "ldy {} / lda {} / sta {},y",
                    index[0],
                    value[0],
                    address(array, 0)
                ));
            }
            _ => {
                let target = self.simple(&E::Read(place.clone())).expect("it has an address");
                self.store(value, &target);
            }
        }
    }

    /// The operands that hold a value, if it needs no working out.
    fn simple(&self, value: &E) -> Option<Bytes> {
        let mut bytes = match value {
            E::Number(number, ..) => number.to_le_bytes().map(|byte| format!("#{byte}")).into(),
            E::Slot => vec!["CURRENT_SLOT".into()],
            E::Read(Place::Local(name, _)) => self.locals[name].clone(),
            E::Read(Place::Byte(memory)) => vec![address(memory, 0)],
            E::Read(Place::Word(memory)) => vec![address(memory, 0), address(memory, 1)],
            E::Read(Place::Pair(high, low)) => vec![address(low, 0), address(high, 0)],
            E::Read(Place::Cursor) => run_of("SCRIPT_CURSOR", 0, 2),
            E::Cast(_, inner) => self.simple(inner)?,
            E::Binary(O::ShiftRight, _, left, by) if by.number() == Some(8) => {
                self.simple(left)?[1..].into()
            }
            E::Binary(O::ShiftLeft, _, left, by) if by.number() == Some(8) => {
                vec![ZERO.into(), self.simple(left)?.remove(0)]
            }
            _ => return None,
        };
        bytes.resize(value.kind().size(), ZERO.into());
        Some(bytes)
    }

    fn operands(&mut self, value: &E, size: usize) -> Bytes {
        let mut bytes = self.simple(value).unwrap_or_else(|| match value {
            E::Cast(Type::Word, inner) => self.operands(inner, 1),
            _ => self.spill(value),
        });
        bytes.resize(size, ZERO.into());
        bytes
    }

    fn spill(&mut self, value: &E) -> Bytes {
        let (bytes, used) = (self.reserve(value.kind().size()), self.used);
        self.store(value, &bytes);
        self.used = used;
        bytes
    }

    /// Works two values out in their order.
    fn both(&mut self, left: &E, right: &E, size: usize) -> [Bytes; 2] {
        let is_safe =
            !right.has_call() || matches!(left, E::Number(..) | E::Read(Place::Local(..)));
        let mut first = if is_safe { self.operands(left, size) } else { self.spill(left) };
        first.resize(size, ZERO.into());
        [first, self.operands(right, size)]
    }

    /// Has the left byte in A, and gives the operand of the right one.
    fn load_pair(&mut self, left: &E, right: &E) -> String {
        if let Some(mut right) = self.simple(right) {
            self.load(left);
            return right.remove(0);
        }
        let [left, mut right] = self.both(left, right, 1);
        self.emit(format!("lda {}", left[0]));
        right.remove(0)
    }

    /// Leaves a byte, or 1 for a truth, in A.
    fn load(&mut self, value: &E) {
        if let Some(bytes) = self.simple(value) {
            return self.emit(format!("lda {}", bytes[0]));
        }
        match value {
            E::Call(call) => self.call(call),
            E::Choice(test, yes, no) => {
                self.choose(test, |body, it| body.load(if it { yes } else { no }))
            }
            _ if value.kind() == Type::Bool => {
                self.choose(value, |body, is_so| body.emit(format!("lda #{}", u8::from(is_so))));
            }
            E::Read(Place::Element(array, index)) => self.load_entry(&address(array, 0), index),
            E::Entry(name, bytes, index) => {
                self.compiler.lists.insert(name.clone(), bytes.clone());
                self.load_entry(name, index);
            }
            E::Not(inner) => {
                self.load(inner);
                self.emit("eor #255");
            }
            E::Cast(_, inner) => {
                let bytes = self.operands(inner, 2);
                self.emit(format!("lda {}", bytes[0]));
            }
            E::Binary(operator @ (O::ShiftLeft | O::ShiftRight), _, left, by) => {
                self.load(left);
                let shift = if *operator == O::ShiftLeft { "asl" } else { "lsr" };
                (0..by.number().expect("a fixed shift")).for_each(|_| self.emit(shift));
            }
            E::Binary(operator, _, left, right) => {
                let right = self.load_pair(left, right);
                let (before, mnemonic) = instruction(*operator);
                self.emit(format!("{before}{mnemonic} {right}"));
            }
            _ => unreachable!("the rest are simple"),
        }
    }

    fn load_entry(&mut self, list: &str, index: &E) {
        match self.simple(index) {
            Some(index) => self.emit(format!("ldy {}", index[0])),
            None => {
                self.load(index);
                self.emit("tay");
            }
        }
        self.emit(format!("lda {list},y"));
    }

    fn choose(&mut self, test: &E, mut then: impl FnMut(&mut Self, bool)) {
        let (otherwise, end) = (self.label(), self.label());
        self.branch(test, false, &otherwise);
        then(self, true);
        self.emit(format!("jmp {end}"));
        self.mark(&otherwise);
        then(self, false);
        self.mark(&end);
    }

    fn store(&mut self, value: &E, target: &[String]) {
        if let E::Binary(operator @ (O::Add | O::Subtract), _, left, right) = value
            && right.number() == Some(1)
            && self.simple(left).is_some_and(|bytes| bytes.len() == 1 && bytes == target)
        {
            return self.emit(format!(
                "{} {}",
                if *operator == O::Add { "inc" } else { "dec" },
                target[0]
            ));
        }
        if value.kind() != Type::Word {
            self.load(value);
            self.emit(format!("sta {}", target[0]));
            return self.copy(&[ZERO.into()], &target[1..]);
        }
        if let Some(bytes) = self.simple(value) {
            return self.copy(&bytes, target);
        }
        match value {
            E::Cast(_, inner) => self.store(inner, target),
            E::Call(call) => {
                self.call(call);
                self.copy(&run_of("result", 0, 2), target);
            }
            E::Choice(test, yes, no) => {
                self.choose(test, |body, is_so| body.store(if is_so { yes } else { no }, target));
            }
            E::Binary(operator @ (O::ShiftLeft | O::ShiftRight), _, left, by) => {
                let (by, is_left) =
                    (by.number().expect("a fixed shift"), *operator == O::ShiftLeft);
                if by >= 8 {
                    let [low, high] = <[_; 2]>::try_from(self.operands(left, 2)).expect("a word");
                    self.copy(
                        &if is_left { [ZERO.into(), low] } else { [high, ZERO.into()] },
                        target,
                    );
                } else {
                    self.store(left, target);
                }
                for _ in 0..by % 8 {
                    self.emit(match is_left {
                        true => format!("asl {} / rol {}", target[0], target[1]),
                        false => format!("lsr {} / ror {}", target[1], target[0]),
                    });
                }
            }
            E::Binary(operator @ (O::Multiply | O::Divide), _, left, right) => {
                let both = self.both(left, right, 2).concat();
                self.copy(&both, &run_of("argument", 0, 4));
                self.emit(if *operator == O::Multiply { "jsr multiply" } else { "jsr divide" });
                self.copy(&run_of("result", 0, 2), target);
            }
            E::Binary(operator, _, left, right) => {
                let ([left, right], (before, mnemonic)) =
                    (self.both(left, right, 2), instruction(*operator));
                // The high bytes may still need the old low one.
                let waits = left[1] == target[0] || right[1] == target[0];
                let low = if waits { "tay".into() } else { format!("sta {}", target[0]) };
                self.emit(format!("{before}lda {} / {mnemonic} {} / {low}", left[0], right[0]));
                self.emit(format!("lda {} / {mnemonic} {} / sta {}", left[1], right[1], target[1]));
                if waits {
                    self.emit(format!("tya / sta {}", target[0]));
                }
            }
            _ => panic!(
                "`{}` has a word that the opcodes' compiler cannot work out",
                self.function.name
            ),
        }
    }

    fn copy(&mut self, from: &[String], to: &[String]) {
        let mut moves = Vec::from_iter(from.iter().zip(to).filter(|(from, to)| from != to));
        // The low byte may be about to become the high one.
        if from.get(1).is_some_and(|high| Some(high) == to.first()) {
            moves.reverse();
        }
        moves.into_iter().for_each(|(from, to)| self.emit(format!("lda {from} / sta {to}")));
    }

    fn call(&mut self, call: &Call) {
        let callee = self.compiler.program.function(&call.name);
        let targets = match (&callee.body, &callee.parameters[..]) {
            (None, [(_, Type::Byte)]) => {
                self.load(&call.arguments[0]);
                Vec::new()
            }
            (None, _) => parameters_at(callee, "argument", 0),
            (Some(_), _) => {
                let routine = self.compiler.routine(&call.name);
                self.base = self.base.max(routine.top);
                routine.parameters.clone()
            }
        };
        let is_in_window = targets.iter().flatten().any(|it| it.starts_with("WINDOW"));
        assert!(!is_in_window, "`{}` calls an opcode that has operands", self.function.name);
        // A call in a later argument may use the same bytes as this one's parameters.
        let last_call = call.arguments.iter().rposition(E::has_call).unwrap_or(0);
        let waiting = Vec::from_iter(call.arguments[..last_call].iter().map(|it| self.spill(it)));
        for (value, target) in call.arguments.iter().zip(&targets).skip(last_call) {
            self.store(value, target);
        }
        for (mut bytes, target) in waiting.into_iter().zip(&targets) {
            bytes.resize(target.len(), ZERO.into());
            self.copy(&bytes, target);
        }
        let Some(other) = &call.other else { return self.emit(format!("jsr {}", call.name)) };
        self.emit("txa / pha");
        self.load(other);
        self.emit(format!("tax / stx CURRENT_SLOT / jsr {} / tay", call.name));
        // A byte's answer is in A, with its flags.
        self.emit("pla / tax / stx CURRENT_SLOT / tya");
    }

    /// Goes to a label if the test's answer is `when`.
    fn branch(&mut self, test: &E, when: bool, to: &str) {
        let if_true = match test {
            E::Not(inner) => return self.branch(inner, !when, to),
            E::Has(mnemonic) => {
                let otherwise = if when { "" } else { ".else / " };
                return self.emit(format!(".if {mnemonic} / {otherwise}jmp {to} / .end"));
            }
            E::Binary(operator @ (O::And | O::Or), _, left, right) => {
                let (decides, past) = (*operator == O::Or, self.label());
                self.branch(left, decides, if decides == when { to } else { &past });
                self.branch(right, when, to);
                return self.mark(&past);
            }
            E::Binary(operator, _, left, right) => self.compare(*operator, left, right),
            E::Read(Place::Bit(_, memory, mask)) => {
                self.emit(format!("lda {} / and #{mask}", address(memory, 0)));
                "ne"
            }
            _ => self.compare(O::Unequal, test, &E::Number(0, Type::Bool, None)),
        };
        self.lines.push(Line::Branch(if when { if_true } else { opposite(if_true) }, to.into()));
    }

    /// Sets the flags, and gives the condition that holds if the comparison does.
    fn compare(&mut self, operator: O, left: &E, right: &E) -> &'static str {
        let (is_swapped, condition) = match operator {
            O::Equal => (false, "eq"),
            O::Unequal => (false, "ne"),
            O::Less | O::More => (operator == O::More, "cc"),
            _ => (operator == O::AtMost, "cs"),
        };
        let (size, is_order) = (left.kind().max(right.kind()).size(), condition.starts_with('c'));
        if size == 1 && !is_swapped {
            let operand = self.load_pair(left, right);
            let sets_flags =
                self.simple(left).is_some() || matches!(left, E::Binary(O::BitAnd, ..));
            if is_order || operand != ZERO || !sets_flags {
                self.emit(if is_order || operand != ZERO {
                    format!("cmp {operand}")
                } else {
                    "tay".into()
                });
            }
            return condition;
        }
        let mut both = self.both(left, right, size);
        both.rotate_left(is_swapped.into());
        let [left, right] = both;
        if size == 2 && !is_order && right == [ZERO; 2] {
            self.emit(format!("lda {} / ora {}", left[0], left[1]));
            return condition;
        }
        if size == 2 && is_order && right[0] == ZERO {
            self.emit(format!("lda {} / cmp {}", left[1], right[1]));
            return condition;
        }
        self.emit(format!("lda {} / cmp {}", left[0], right[0]));
        if size == 2 {
            let differs = self.label();
            self.lines.extend((!is_order).then(|| Line::Branch("ne", differs.clone())));
            self.emit(format!(
                "lda {} / {} {}",
                left[1],
                if is_order { "sbc" } else { "cmp" },
                right[1]
            ));
            self.mark(&differs);
        }
        condition
    }
}

/// What comes before an operator's instruction, and its mnemonic.
fn instruction(operator: O) -> (&'static str, &'static str) {
    match operator {
        O::Add => ("clc / ", "adc"),
        O::Subtract => ("sec / ", "sbc"),
        O::BitOr => ("", "ora"),
        O::BitXor => ("", "eor"),
        O::BitAnd => ("", "and"),
        _ => panic!("only words are multiplied and divided"),
    }
}
