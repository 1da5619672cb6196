//! Constants, and the expressions that use them. A failure is reported once, and is then `None`.

use super::Encoder;
use super::number::{LARGEST, Value, literal};
use crate::codes::{BAD_VALUE, DUPLICATE_CONSTANT, ODD_NUMBER, PAST_LIMIT, UNDEFINED_CONSTANT};
use crate::diagnostic::quote;
use crate::language::{CONSTANTS, Constant};
use crate::syntax::words::{MINUSES, Piece, pieces};
use crate::{Span, SymbolKind};
use std::iter::Peekable;

/// How deeply brackets, signs and constants that use later constants may nest.
pub const NESTING_LIMIT: usize = 64;

/// The binary operators by rising precedence, as in C.
const OPERATORS: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/"]];

#[derive(Clone, Copy)]
pub enum Definition {
    Unread(Span),
    Reading,
    Read(Option<Value>),
}

type Pieces = Peekable<std::vec::IntoIter<(Piece, Span)>>;

impl<'a> Encoder<'a> {
    /// Evaluates a `define`, and reports a redefinition with another value.
    pub(super) fn check_definition(&mut self, name: Span, value: Option<Span>) {
        let text = &self.sources[name];
        let (symbol, _) = self.constants[text];
        let (first, known) = (self.symbols[symbol].definition, self.defined(text, name));
        if first != name {
            self.symbols[symbol].references.push(name);
            let again = value.and_then(|value| self.definition_value(value));
            if let (Some(known), Some(again)) = (known, again)
                && known.number != again.number
            {
                self.report.add(
                    DUPLICATE_CONSTANT
                        .at(name, format!("{} is defined twice", quote(text)))
                        .note(format!("it stays {} everywhere", known.number))
                        .help("rename or remove one")
                        .related(first, "it is first defined here"),
                );
            }
        } else if literal(text).is_some() {
            self.report.add(
                ODD_NUMBER
                    .at(name, format!("the constant {} hides that number", quote(text)))
                    .note("an operand that is written so gets the constant's value")
                    .help("start the name with a letter"),
            );
        }
    }

    /// An operand's value. A constant's name may hold operators, so the whole text is tried first.
    pub(super) fn evaluate(&mut self, span: Span) -> Option<Value> {
        match self.constants.contains_key(&self.sources[span]) {
            true => self.constant(span),
            false => self.literal(span).or_else(|| self.expression(span)),
        }
    }

    /// An operand's value, rounded towards 0.
    pub(super) fn integer(&mut self, span: Span) -> Option<i64> {
        let Value { number, has_point } = self.evaluate(span)?;
        // In binary, `0.7 * 10 * 10` and `1 / 49 * 49` just miss their whole numbers.
        let number = if (number - number.round()).abs() < 1e-9 { number.round() } else { number };
        if has_point && number.fract() != 0.0 {
            let problem = BAD_VALUE.at(span, format!("{number} is not a whole number"));
            self.report.add(problem.help("only speeds and `gravity` take a fraction"));
            return None;
        }
        Some(number as i64)
    }

    fn definition_value(&mut self, span: Span) -> Option<Value> {
        self.literal(span).or_else(|| self.evaluate(span))
    }

    fn literal(&mut self, span: Span) -> Option<Value> {
        let text = &self.sources[span];
        let literal = literal(text)?;
        if literal.is_odd {
            let number = literal.value.number;
            let problem = ODD_NUMBER.at(span, format!("{} is read as {number}", quote(text)));
            self.report.add(problem.help(format!("write `{number}`")));
        }
        Some(literal.value)
    }

    fn constant(&mut self, span: Span) -> Option<Value> {
        let name = &self.sources[span];
        if let Some(&(symbol, _)) = self.constants.get(name) {
            self.symbols[symbol].references.push(span);
            return self.defined(name, span);
        }
        let built_in = Constant::named(name);
        if built_in.is_none() && self.should_report_missing_names() {
            let known = CONSTANTS.iter().map(|constant| constant.name.as_str());
            let problem = UNDEFINED_CONSTANT
                .at(span, format!("{} is not defined", quote(name)))
                .help("define it with `define NAME VALUE`")
                .suggest(name, known.chain(self.names_of(SymbolKind::Constant)));
            self.report.add(problem);
        }
        built_in.map(|constant| Value::whole(constant.value))
    }

    fn defined(&mut self, name: &'a str, used: Span) -> Option<Value> {
        let (symbol, definition) = self.constants[name];
        match definition {
            Definition::Read(value) => value,
            Definition::Reading => {
                self.bad(used, format!("{} is defined by itself", quote(name)), "give it a number")
            }
            Definition::Unread(span) => {
                self.constants.insert(name, (symbol, Definition::Reading));
                let value = self.nested(used, |encoder| encoder.definition_value(span));
                self.constants.insert(name, (symbol, Definition::Read(value)));
                self.symbols[symbol].value = value.map(|value| value.number);
                value
            }
        }
    }

    fn nested(
        &mut self,
        span: Span,
        read: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        if self.depth == NESTING_LIMIT {
            let problem = PAST_LIMIT.at(span, format!("a value may nest {NESTING_LIMIT} deep"));
            self.report.add(problem.help("define each part above the constants that use it"));
            return None;
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    fn bad(&mut self, span: Span, message: impl Into<String>, help: &str) -> Option<Value> {
        self.report.add(BAD_VALUE.at(span, message).help(help));
        None
    }

    fn unexpected(&mut self, span: Span) -> Option<Value> {
        let text = &self.sources[span];
        let help = match text {
            "," => "separate operands with blanks, and write a fraction as `1.5`",
            "/" => "a comment starts with `;`",
            "@" => "only a jump or a distance test takes a label",
            _ => "a value is made of numbers, constants, brackets and + - * / & | ^ << >>",
        };
        self.bad(span, format!("{} does not belong here", quote(text)), help)
    }

    fn expression(&mut self, whole: Span) -> Option<Value> {
        let all = pieces(&self.sources[whole]).map(|(piece, range)| (piece, whole.part(range)));
        let mut pieces = all.collect::<Vec<_>>().into_iter().peekable();
        let value = self.operation(&mut pieces, 0, whole)?;
        pieces.next().map_or(Some(value), |(_, extra)| self.unexpected(extra))
    }

    fn sign(&self, span: Span) -> &'a str {
        let text = &self.sources[span];
        if text.starts_with(MINUSES) { "-" } else { text }
    }

    /// Reads terms that are joined by operators of at least this level.
    fn operation(&mut self, pieces: &mut Pieces, loosest: usize, whole: Span) -> Option<Value> {
        let mut left = self.term(pieces, whole)?;
        while let Some(&(_, span)) = pieces.peek()
            && let sign = self.sign(span)
            && let Some(level) = OPERATORS.iter().position(|signs| signs.contains(&sign))
            && level >= loosest
        {
            pieces.next();
            let right = self.operation(pieces, level + 1, whole)?;
            let number = apply(sign, left.number, right.number);
            if number.is_nan() || number.abs() > LARGEST {
                return self.bad(
                    span,
                    "this has no result that fits 32 bits",
                    "look for a division by 0",
                );
            }
            left = Value { number, has_point: left.has_point || right.has_point };
        }
        Some(left)
    }

    fn term(&mut self, pieces: &mut Pieces, whole: Span) -> Option<Value> {
        let Some((piece, span)) = pieces.next() else {
            return self.bad(whole, "a value is missing", "end it with a number or a constant");
        };
        match (piece, self.sign(span)) {
            (Piece::Name, _) => self.constant(span),
            (Piece::Number, text) => self.literal(span).or_else(|| {
                let message = format!("{} is not a number that fits 32 bits", quote(text));
                self.bad(span, message, "numbers look like `42`, `$2A`, `0x2A` or `%101010`")
            }),
            (_, "+") => self.nested(span, |encoder| encoder.term(pieces, whole)),
            (_, "-") => {
                let value = self.nested(span, |encoder| encoder.term(pieces, whole))?;
                Some(Value { number: -value.number, ..value })
            }
            (_, "(") => {
                let value = self.nested(span, |encoder| encoder.operation(pieces, 0, whole))?;
                match pieces.next() {
                    Some((_, next)) if self.sign(next) == ")" => Some(value),
                    Some((_, next)) => self.unexpected(next),
                    None => self.bad(span, "this bracket is never closed", "add a `)`"),
                }
            }
            _ => self.unexpected(span),
        }
    }
}

fn apply(sign: &str, left: f64, right: f64) -> f64 {
    let bits = |combine: fn(i64, i64) -> i64| combine(left as i64, right as i64) as f64;
    match sign {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => left / right,
        "&" => bits(|left, right| left & right),
        "|" => bits(|left, right| left | right),
        "^" => bits(|left, right| left ^ right),
        "<<" => left.trunc() * 2f64.powi(right as i32),
        _ => (left.trunc() / 2f64.powi(right as i32)).floor(),
    }
}
