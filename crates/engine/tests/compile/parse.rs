//! From the source to the tree. What is outside the opcodes' part of Rust panics, with its function.

use crate::tree::*;
use faxsprite_engine::data::Category;
use faxsprite_engine::isa::ADDED_OPS;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::Field;
use std::collections::HashMap;
use syn::{BinOp, Expr, Item, ItemFn, Lit, Pat, Stmt, UnOp};

const PORTABLE: [&str; 10] = [
    include_str!("../../src/opcodes/control.rs"),
    include_str!("../../src/opcodes/senses.rs"),
    include_str!("../../src/opcodes/motion.rs"),
    include_str!("../../src/opcodes/places.rs"),
    include_str!("../../src/opcodes/moves.rs"),
    include_str!("../../src/opcodes/shots.rs"),
    include_str!("../../src/opcodes/animation.rs"),
    include_str!("../../src/opcodes/fight.rs"),
    include_str!("../../src/opcodes/story.rs"),
    include_str!("../../src/opcodes/gates.rs"),
];
const PRIMITIVES: &str = include_str!("../../src/opcodes/primitives.rs");
const TABLE: &str = include_str!("../../src/isa/added.rs");
const CONSTANTS: [&str; 3] =
    [TABLE, include_str!("../../src/ram/layout.rs"), include_str!("../../src/data/world.rs")];

struct Parser<'a> {
    constants: &'a HashMap<String, syn::ItemConst>,
    opcodes: &'a [(&'static faxsprite_engine::isa::Op, String, String)],
    results: &'a HashMap<String, Option<Type>>,
    function: String,
    locals: HashMap<String, Type>,
}

pub fn program() -> Program {
    let rows = TABLE.lines().filter(|line| line.starts_with("    0x"));
    let opcodes = Vec::from_iter(ADDED_OPS.iter().zip(rows).map(|(op, row)| {
        let words = Vec::from_iter(row.split([' ', ',', ':']).filter(|word| !word.is_empty()));
        (op, words[1].to_owned(), words[4].to_owned())
    }));
    let constants = PORTABLE.into_iter().chain(CONSTANTS).flat_map(items);
    let constants = HashMap::from_iter(constants.filter_map(|item| match item {
        Item::Const(constant) => Some((constant.ident.to_string(), constant)),
        _ => None,
    }));
    let sources = PORTABLE.map(|text| (text, true)).into_iter().chain([(PRIMITIVES, false)]);
    let functions = Vec::from_iter(sources.flat_map(|(text, is_portable)| {
        items(text).into_iter().filter_map(move |item| match item {
            Item::Fn(function) => Some((function, is_portable)),
            _ => None,
        })
    }));
    let results = functions.iter().map(|(it, _)| (it.sig.ident.to_string(), result(it))).collect();
    let functions = functions.iter().map(|(item, is_portable)| {
        let (function, locals) = (item.sig.ident.to_string(), HashMap::new());
        Parser { constants: &constants, opcodes: &opcodes, results: &results, function, locals }
            .function(item, *is_portable)
    });
    Program { functions: functions.collect(), opcodes }
}

fn items(text: &str) -> Vec<Item> {
    let all = syn::parse_file(text).expect("it is Rust").items.into_iter();
    let inner = |item| match item {
        Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => items,
        item => vec![item],
    };
    all.flat_map(inner).collect()
}

fn kind(written: &syn::Type) -> Option<Type> {
    let syn::Type::Path(written) = written else { return None };
    let all = [("bool", Type::Bool), ("u8", Type::Byte), ("u16", Type::Word)];
    all.into_iter().find(|(name, _)| written.path.is_ident(name)).map(|(_, kind)| kind)
}

fn result(function: &ItemFn) -> Option<Type> {
    if let syn::ReturnType::Type(_, written) = &function.sig.output { kind(written) } else { None }
}

/// The last word of a path.
fn name(expr: &Expr) -> Option<String> {
    if let Expr::Path(path) = expr {
        Some(path.path.segments.last()?.ident.to_string())
    } else {
        None
    }
}

/// Of a path such as `Category::Shot`.
fn category(expr: &Expr) -> Option<Category> {
    let name = name(expr)?;
    Category::ALL.into_iter().find(|category| format!("{category:?}") == name)
}

fn binary(operator: Operator, wraps: bool, left: Expression, right: Expression) -> Expression {
    Expression::Binary(operator, wraps, left.into(), right.into())
}

impl Parser<'_> {
    fn refuse(&self, what: &str) -> ! {
        panic!("`{}` has {what} that the opcodes' compiler does not know", self.function)
    }

    fn function(mut self, item: &ItemFn, is_portable: bool) -> Function {
        let parameters = Vec::from_iter(item.sig.inputs.iter().filter_map(|input| {
            let syn::FnArg::Typed(input) = input else { return None };
            Some((self.binding(&input.pat).0, kind(&input.ty)?))
        }));
        self.locals.extend(parameters.iter().cloned());
        let doc =
            item.attrs.iter().filter_map(|it| match &it.meta.require_name_value().ok()?.value {
                Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
                _ => None,
            });
        let result = result(item);
        Function {
            doc: String::from_iter(doc).trim().to_owned(),
            takes_me: parameters.len() < item.sig.inputs.len(),
            parameters,
            result,
            body: is_portable.then(|| self.block(&item.block, result.is_some())),
            name: self.function,
        }
    }

    fn binding(&self, pattern: &Pat) -> (String, Option<Type>) {
        match pattern {
            Pat::Ident(it) => (it.ident.to_string(), None),
            Pat::Type(it) => (self.binding(&it.pat).0, kind(&it.ty)),
            _ => self.refuse("a pattern"),
        }
    }

    /// `returns` says whether its last expression is the function's result.
    fn block(&mut self, block: &syn::Block, returns: bool) -> Vec<Statement> {
        let last = block.stmts.len().wrapping_sub(1);
        let statement = |(index, statement): (usize, &Stmt)| match statement {
            Stmt::Local(local) => {
                let Some(init) = &local.init else { self.refuse("a `let` with no value") };
                let (value, (name, kind)) = (self.expression(&init.expr), self.binding(&local.pat));
                let kind = kind.unwrap_or(value.kind());
                assert!(self.locals.insert(name.clone(), kind).is_none_or(|old| old == kind));
                Statement::Assign(Place::Local(name, kind), value)
            }
            Stmt::Expr(expr, None)
                if returns && index == last && !matches!(expr, Expr::Loop(_)) =>
            {
                Statement::Return(Some(self.expression(expr)))
            }
            Stmt::Expr(expr, _) => self.statement(expr),
            _ => self.refuse("an item or a macro"),
        };
        block.stmts.iter().enumerate().map(statement).collect()
    }

    fn statement(&mut self, expr: &Expr) -> Statement {
        match expr {
            Expr::Assign(it) => self.assign(self.place(&it.left), self.expression(&it.right)),
            Expr::Binary(it) => self.assign(self.place(&it.left), self.expression(expr)),
            Expr::If(it) => {
                let (test, yes) = (self.expression(&it.cond), self.block(&it.then_branch, false));
                let no = match it.else_branch.as_ref().map(|(_, no)| &**no) {
                    Some(Expr::Block(no)) => self.block(&no.block, false),
                    no => Vec::from_iter(no.map(|no| self.statement(no))),
                };
                Statement::If(test, yes, no)
            }
            Expr::Loop(it) => Statement::Loop(None, self.block(&it.body, false)),
            Expr::While(it) => {
                Statement::Loop(Some(self.expression(&it.cond)), self.block(&it.body, false))
            }
            Expr::ForLoop(it) => {
                let Expr::Range(syn::ExprRange { start: Some(start), end: Some(end), .. }) =
                    &*it.expr
                else {
                    self.refuse("a `for`")
                };
                assert_eq!(self.expression(start).number(), Some(0), "in `{}`", self.function);
                let counter = self.binding(&it.pat).0;
                self.locals.insert(counter.clone(), Type::Byte);
                Statement::For(counter, self.expression(end), self.block(&it.body, false))
            }
            Expr::Break(_) => Statement::Break,
            Expr::Return(it) => Statement::Return(it.expr.as_ref().map(|it| self.expression(it))),
            Expr::Call(call) => Statement::Call(self.call(call)),
            Expr::MethodCall(it) => {
                let place = match it.method.to_string().as_str() {
                    "put" => self.bit(&it.args[0]),
                    "set_word" => Place::Word(self.memory(&it.args[0])),
                    "set_pair" => Place::Pair(self.memory(&it.args[0]), self.memory(&it.args[1])),
                    _ => self.refuse("a method"),
                };
                self.assign(place, self.expression(&it.args[it.args.len() - 1]))
            }
            _ => self.refuse("a statement"),
        }
    }

    fn assign(&self, place: Place, value: Expression) -> Statement {
        assert!(value.kind() <= place.kind(), "a local of `{}` needs its type", self.function);
        Statement::Assign(place, value)
    }

    fn place(&self, expr: &Expr) -> Place {
        match self.expression(expr) {
            Expression::Read(place) => place,
            _ => self.refuse("a target"),
        }
    }

    fn definition(&self, expr: &Expr) -> Option<&syn::ItemConst> {
        self.constants.get(&name(expr)?)
    }

    fn memory(&self, expr: &Expr) -> Memory {
        if let Some(field) = name(expr).and_then(|name| Field::named(&name)) {
            return Memory {
                name: field.name.into(),
                address: field.address,
                per_slot: field.per_slot,
            };
        }
        match (expr, self.definition(expr)) {
            (_, Some(it)) => Memory { name: it.ident.to_string(), ..self.memory(&it.expr) },
            (Expr::MethodCall(at), _) => {
                let (array, index) = (self.memory(&at.receiver), self.expression(&at.args[0]));
                Memory { address: array.address + index.number().expect("a number"), ..array }
            }
            // Such as `Array(BYTE.0)`.
            (Expr::Call(it), _) => self.memory(&it.args[0]),
            (Expr::Field(it), _) => self.memory(&it.base),
            _ => self.refuse("a part of RAM"),
        }
    }

    fn bit(&self, expr: &Expr) -> Place {
        let Some(constant) = self.definition(expr) else { self.refuse("a bit") };
        let Expr::Call(bit) = &*constant.expr else { self.refuse("a bit") };
        let mask = self.expression(&bit.args[1]).number().expect("a mask") as u8;
        Place::Bit(constant.ident.to_string(), self.memory(&bit.args[0]), mask)
    }

    fn call(&self, call: &syn::ExprCall) -> Call {
        let name = name(&call.func).unwrap_or_default();
        let Some(&result) = self.results.get(&name) else { self.refuse("a call") };
        let (mut other, mut arguments) = (None, Vec::new());
        for argument in &call.args {
            match argument {
                Expr::Reference(it) => match &*it.expr {
                    Expr::MethodCall(it) if it.method == "other" => {
                        other = Some(self.expression(&it.args[0]).into());
                    }
                    _ => self.refuse("a reference"),
                },
                _ if self::name(argument).is_some_and(|name| name == "me") => {}
                _ => arguments.push(self.expression(argument)),
            }
        }
        Call { name, takes_me: arguments.len() < call.args.len(), other, arguments, result }
    }

    fn expression(&self, expr: &Expr) -> Expression {
        let inner = |expr: &Expr| Box::new(self.expression(expr));
        match expr {
            Expr::Paren(it) => self.expression(&it.expr),
            Expr::Lit(it) => match &it.lit {
                Lit::Bool(it) => Expression::Number(it.value.into(), Type::Bool, None),
                Lit::Int(it) => {
                    let number = it.base10_parse().expect("it fits 16 bits");
                    Expression::Number(
                        number,
                        if number > 0xFF { Type::Word } else { Type::Byte },
                        None,
                    )
                }
                _ => self.refuse("a literal"),
            },
            Expr::Path(_) => self.named(expr),
            Expr::Field(it) if matches!(&it.member, syn::Member::Named(it) if it == "cursor") => {
                Expression::Read(Place::Cursor)
            }
            Expr::Index(it) => match (self.definition(&it.expr).map(|it| &*it.expr), &*it.index) {
                (Some(Expr::Array(list)), index) => {
                    let bytes = list.elems.iter().filter_map(|it| self.expression(it).number());
                    let bytes = bytes.map(|byte| byte as u8).collect();
                    Expression::Entry(name(&it.expr).unwrap_or_default(), bytes, inner(index))
                }
                (_, Expr::MethodCall(at)) => {
                    Expression::Read(Place::Element(self.memory(&at.receiver), inner(&at.args[0])))
                }
                (_, index) => Expression::Read(Place::Byte(self.memory(index))),
            },
            Expr::Unary(it) if matches!(it.op, UnOp::Not(_)) => Expression::Not(inner(&it.expr)),
            Expr::Cast(it) if let Some(category) = category(&it.expr) => {
                let name = category.name().to_uppercase();
                Expression::Number(category as u16, Type::Byte, Some(name))
            }
            Expr::Cast(it) if kind(&it.ty) == Some(Type::Byte) => {
                Expression::Cast(Type::Byte, inner(&it.expr))
            }
            Expr::Binary(it) => {
                binary(self.operator(it.op), false, *inner(&it.left), *inner(&it.right))
            }
            Expr::If(it) => {
                let value = |block: &syn::Block| match &block.stmts[..] {
                    [Stmt::Expr(value, None)] => inner(value),
                    _ => self.refuse("a block in an expression"),
                };
                let no = match it.else_branch.as_ref().map(|(_, no)| &**no) {
                    Some(Expr::Block(no)) => value(&no.block),
                    _ => self.refuse("an `else if` in an expression"),
                };
                Expression::Choice(inner(&it.cond), value(&it.then_branch), no)
            }
            Expr::Call(it) => match &*it.func {
                Expr::Path(path) if path.path.segments[0].ident == "usize" => *inner(&it.args[0]),
                Expr::Path(path) if path.path.segments[0].ident == "u16" => {
                    Expression::Cast(Type::Word, inner(&it.args[0]))
                }
                _ => Expression::Call(self.call(it)),
            },
            Expr::MethodCall(it) => self.method(it),
            _ => self.refuse("an expression"),
        }
    }

    fn named(&self, expr: &Expr) -> Expression {
        let name = name(expr).unwrap_or_default();
        if let Some(&kind) = self.locals.get(&name) {
            return Expression::Read(Place::Local(name, kind));
        }
        if let Some((op, ..)) = self.opcodes.iter().find(|row| row.1 == name) {
            return Expression::Number(op.byte.into(), Type::Byte, Some(name));
        }
        let constant = self.definition(expr);
        let value = constant.and_then(|it| self.expression(&it.expr).number().zip(kind(&it.ty)));
        let Some((number, kind)) = value else { self.refuse(&format!("a name, {name},")) };
        Expression::Number(number, kind, Some(name))
    }

    fn method(&self, call: &syn::ExprMethodCall) -> Expression {
        let wrapping = |operator| {
            binary(operator, true, self.expression(&call.receiver), self.expression(&call.args[0]))
        };
        match call.method.to_string().as_str() {
            "is" => Expression::Read(self.bit(&call.args[0])),
            "word" => Expression::Read(Place::Word(self.memory(&call.args[0]))),
            "pair" => Expression::Read(Place::Pair(
                self.memory(&call.args[0]),
                self.memory(&call.args[1]),
            )),
            "number" => Expression::Slot,
            "has" => {
                let row =
                    self.opcodes.iter().find(|row| Some(&row.1) == name(&call.args[0]).as_ref());
                Expression::Has(row.unwrap_or_else(|| self.refuse("an opcode")).0.mnemonic)
            }
            "wrapping_add" => wrapping(Operator::Add),
            "wrapping_sub" => wrapping(Operator::Subtract),
            "wrapping_mul" => wrapping(Operator::Multiply),
            "wrapping_neg" => {
                let zero = Expression::Number(0, Type::Byte, None);
                binary(Operator::Subtract, true, zero, self.expression(&call.receiver))
            }
            _ => self.refuse("a method"),
        }
    }

    fn operator(&self, written: BinOp) -> Operator {
        match written {
            BinOp::Or(_) => Operator::Or,
            BinOp::And(_) => Operator::And,
            BinOp::Eq(_) => Operator::Equal,
            BinOp::Ne(_) => Operator::Unequal,
            BinOp::Lt(_) => Operator::Less,
            BinOp::Le(_) => Operator::AtMost,
            BinOp::Gt(_) => Operator::More,
            BinOp::Ge(_) => Operator::AtLeast,
            BinOp::BitOr(_) | BinOp::BitOrAssign(_) => Operator::BitOr,
            BinOp::BitXor(_) | BinOp::BitXorAssign(_) => Operator::BitXor,
            BinOp::BitAnd(_) | BinOp::BitAndAssign(_) => Operator::BitAnd,
            BinOp::Shl(_) => Operator::ShiftLeft,
            BinOp::Shr(_) => Operator::ShiftRight,
            BinOp::Add(_) | BinOp::AddAssign(_) => Operator::Add,
            BinOp::Sub(_) | BinOp::SubAssign(_) => Operator::Subtract,
            BinOp::Mul(_) => Operator::Multiply,
            BinOp::Div(_) => Operator::Divide,
            _ => self.refuse("an operator"),
        }
    }
}

impl Memory {
    /// The field of the layout that holds it, and how far into that it starts.
    pub fn field(&self) -> (&'static str, u16) {
        let field = Field::containing(Byte(self.address)).expect("it has a name");
        (field.name, self.address - field.address)
    }
}
