//! The bestiary's Python, on the state of `export/src/rules/state.py`. There, every opcode is built in.

use crate::tree::{Expression as E, Operator as O, *};
use faxsprite_engine::isa::{Flow, Kind};
use std::collections::BTreeMap;
use std::fmt::Write;

/// Binds tighter than any operator.
const ATOM: u8 = 12;

#[derive(Default)]
struct Writer {
    text: String,
    constants: BTreeMap<String, String>,
}

pub fn source(program: &Program) -> String {
    let mut writer = Writer::default();
    writer.dispatch(program);
    for function in &program.functions {
        function.body.iter().for_each(|body| writer.function(function, body));
    }
    let constants = writer.constants.iter().map(|(name, value)| format!("{name} = {value}\n"));
    let head = "# Compiled from the same source as the engine's opcodes and the console's.\n";
    format!("{head}{}{}", String::from_iter(constants), writer.text)
}

fn annotation(kind: Option<Type>) -> &'static str {
    kind.map_or("None", |kind| if kind == Type::Bool { "bool" } else { "int" })
}

fn attribute(name: &str, memory: &Memory) -> String {
    let name = name.to_lowercase();
    match name.as_str() {
        "behaviour" => "me.behaviour_byte".into(),
        "animation_clock" => "world.clock".into(),
        "swing_phase" | "swing_timer" => format!("hero.{name}"),
        // The accounts of the game's behaviours keep speeds there, as floats.
        _ if name.starts_with("speed_") => name.replace("speed_", "me.velocity_"),
        _ if memory.per_slot => format!("me.{name}"),
        _ if name.starts_with("hero_") => name.replacen('_', ".", 1),
        _ => format!("world.{name}"),
    }
}

/// Columns that serve several ends go by their own name.
fn byte(memory: &Memory) -> String {
    attribute(if memory.per_slot { memory.field().0 } else { &memory.name }, memory)
}

/// The largest that a value can be, as far as is plain to see.
fn most(value: &E) -> u32 {
    match value {
        E::Number(number, ..) => (*number).into(),
        E::Cast(kind, inner) => most(inner).min(kind.most()),
        E::Binary(O::BitAnd, _, left, right) => most(left).min(most(right)),
        E::Binary(O::ShiftRight, _, left, by) => most(left) >> by.number().unwrap_or(0),
        _ => value.kind().most(),
    }
}

/// What is left of a condition when every opcode is built in.
fn simplified(test: &E) -> Option<E> {
    match test {
        E::Has(_) => None,
        E::Binary(operator @ (O::And | O::Or), _, left, right) => {
            match (simplified(left), simplified(right)) {
                (Some(left), Some(right)) => {
                    Some(E::Binary(*operator, false, left.into(), right.into()))
                }
                (left, right) => left.or(right).filter(|_| *operator == O::And),
            }
        }
        _ => Some(test.clone()),
    }
}

impl Writer {
    fn dispatch(&mut self, program: &Program) {
        self.text += "\n\ndef run_added(me: Sprite, opcode: int) -> bool:\n    \
                      \"\"\"Runs an instruction of ours, and says whether the script goes on.\"\"\"\n";
        for (index, (op, name, function)) in program.opcodes.iter().enumerate() {
            self.constants.insert(name.clone(), format!("0x{:02X}", op.byte));
            let operands = op.operands.iter().take(program.function(function).parameters.len());
            let reads = operands.map(|it| {
                if it.kind == Kind::Target { ", read_address(me)" } else { ", read(me)" }
            });
            let call = format!("{function}(me{})", String::from_iter(reads));
            let lines = match op.flow {
                Flow::Branch => format!("choose_label(me, {call})"),
                Flow::Stop | Flow::Move => format!("{call}\n        return False"),
                Flow::React => format!("{call}\n        return me.kind is not None"),
                _ => call,
            };
            let word = if index == 0 { "if" } else { "elif" };
            _ = writeln!(self.text, "    {word} opcode == {name}:\n        {lines}");
        }
        self.text +=
            "    else:\n        raise ValueError(f\"{opcode} is no opcode\")\n    return True\n";
    }

    fn function(&mut self, function: &Function, body: &[Statement]) {
        let me = function.takes_me.then(|| "me: Sprite".to_owned());
        let rest = function
            .parameters
            .iter()
            .map(|(name, kind)| format!("{name}: {}", annotation(Some(*kind))));
        let parameters = Vec::from_iter(me.into_iter().chain(rest)).join(", ");
        _ = writeln!(
            self.text,
            "\n\ndef {}({parameters}) -> {}:",
            function.name,
            annotation(function.result)
        );
        if !function.doc.is_empty() {
            _ = writeln!(self.text, "    \"\"\"{}\"\"\"", function.doc);
        }
        self.block(body, 1);
    }

    fn line(&mut self, depth: usize, text: &str) {
        _ = writeln!(self.text, "{}{text}", "    ".repeat(depth));
    }

    fn block(&mut self, statements: &[Statement], depth: usize) {
        if statements.is_empty() {
            self.line(depth, "pass");
        }
        statements.iter().for_each(|statement| self.statement(statement, depth, "if"));
    }

    fn statement(&mut self, statement: &Statement, depth: usize, word: &str) {
        let (head, body) = match statement {
            Statement::If(test, yes, no) => {
                let Some(test) = simplified(test) else { return self.block(yes, depth) };
                let head = format!("{word} {}:", self.value(&test, 0));
                self.line(depth, &head);
                self.block(yes, depth + 1);
                match &no[..] {
                    [] => return,
                    [next @ Statement::If(test, ..)] if simplified(test).is_some() => {
                        return self.statement(next, depth, "elif");
                    }
                    _ => ("else:".to_owned(), Some(no)),
                }
            }
            Statement::Loop(None, body) => ("while True:".into(), Some(body)),
            Statement::Loop(Some(test), body) => {
                (format!("while {}:", self.value(test, 0)), Some(body))
            }
            Statement::For(name, end, body) => {
                (format!("for {name} in range({}):", self.value(end, 0)), Some(body))
            }
            Statement::Break => ("break".into(), None),
            Statement::Return(None) => ("return".into(), None),
            Statement::Return(Some(value)) => (format!("return {}", self.value(value, 0)), None),
            Statement::Call(call) => (self.call(call), None),
            Statement::Assign(Place::Pair(high, low), value) if high.name != "SCRIPT_HIGH" => (
                format!("{}, {} = divmod({}, 256)", byte(high), byte(low), self.value(value, 0)),
                None,
            ),
            Statement::Assign(Place::Byte(memory), value) if memory.name == "FLAGS" => {
                assert_eq!(value.number(), Some(0), "the accounts keep each flag by itself");
                ("clear_flags(me)".into(), None)
            }
            Statement::Assign(place, value) => {
                let (place, value) = (self.value(&E::Read(place.clone()), 0), self.value(value, 0));
                if place == value {
                    return;
                }
                (format!("{place} = {value}"), None)
            }
        };
        self.line(depth, &head);
        body.into_iter().for_each(|body| self.block(body, depth + 1));
    }

    fn call(&mut self, call: &Call) -> String {
        let me = match &call.other {
            Some(slot) => Some(format!("world.slots[{}]", self.value(slot, 0))),
            None => call.takes_me.then(|| "me".into()),
        };
        let arguments = call.arguments.iter().map(|argument| self.value(argument, 0));
        format!("{}({})", call.name, Vec::from_iter(me.into_iter().chain(arguments)).join(", "))
    }

    /// In brackets, if it binds less tightly than `least`.
    fn value(&mut self, value: &E, least: u8) -> String {
        let (text, strength) = self.expression(value);
        if strength < least { format!("({text})") } else { text }
    }

    fn expression(&mut self, value: &E) -> (String, u8) {
        let atom = match value {
            E::Number(number, Type::Bool, _) => if *number == 0 { "False" } else { "True" }.into(),
            E::Number(number, _, None) => number.to_string(),
            E::Number(number, _, Some(name)) => {
                self.constants.entry(name.clone()).or_insert(number.to_string());
                name.clone()
            }
            E::Entry(name, bytes, index) => {
                self.constants.insert(name.clone(), format!("{bytes:?}"));
                format!("{name}[{}]", self.value(index, 0))
            }
            E::Read(Place::Local(name, _)) => name.clone(),
            E::Read(Place::Byte(memory) | Place::Word(memory)) => byte(memory),
            E::Read(Place::Bit(name, memory, _)) => attribute(name, memory),
            E::Read(Place::Element(array, index)) => {
                format!("{}[{}]", byte(array), self.value(index, 0))
            }
            E::Read(Place::Pair(high, low)) if high.name != "SCRIPT_HIGH" => {
                return (format!("{} * 256 + {}", byte(high), byte(low)), 9);
            }
            E::Read(Place::Cursor | Place::Pair(..)) => "me.script".into(),
            E::Slot => "world.slots.index(me)".into(),
            E::Has(_) => "True".into(),
            E::Call(call) => self.call(call),
            E::Not(inner) if value.kind() == Type::Bool => {
                return (format!("not {}", self.value(inner, 3)), 3);
            }
            E::Not(inner) => {
                return (format!("{} - {}", value.kind().most(), self.value(inner, 10)), 9);
            }
            E::Cast(kind, inner) if most(inner) <= kind.most() => return self.expression(inner),
            E::Cast(_, inner) => return (format!("{} % 256", self.value(inner, 10)), 10),
            E::Choice(test, yes, no) => {
                let [test, yes, no] = [test, yes, no].map(|part| self.value(part, 1));
                return (format!("{yes} if {test} else {no}"), 0);
            }
            E::Binary(O::And, _, left, right) if matches!(**left, E::Has(_)) => {
                return self.expression(right);
            }
            E::Binary(operator, wraps, left, right) => {
                return self.binary(*operator, *wraps, left, right);
            }
        };
        (atom, ATOM)
    }

    fn binary(&mut self, operator: O, wraps: bool, left: &E, right: &E) -> (String, u8) {
        const SIGNS: [(&str, u8); 17] = [
            ("or", 1),
            ("and", 2),
            ("==", 4),
            ("!=", 4),
            ("<", 4),
            ("<=", 4),
            (">", 4),
            (">=", 4),
            ("|", 5),
            ("^", 6),
            ("&", 7),
            ("<<", 8),
            (">>", 8),
            ("+", 9),
            ("-", 9),
            ("*", 10),
            ("//", 10),
        ];

        let ((sign, strength), limit) =
            (SIGNS[operator as usize], left.kind().max(right.kind()).most());
        if wraps && left.number() == Some(0) {
            return (format!("-{} % {}", self.value(right, ATOM), limit + 1), 10);
        }
        // Python would chain two comparisons.
        let left_text = self.value(left, strength + u8::from(strength == 4));
        let text = format!("{left_text} {sign} {}", self.value(right, strength + 1));
        let loses_bits = operator == O::ShiftLeft && most(left) << most(right) > limit;
        if wraps || loses_bits {
            (format!("({text}) % {}", limit + 1), 10)
        } else {
            (text, strength)
        }
    }
}
