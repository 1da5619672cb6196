//! The opcodes' part of Rust, with its names resolved. Rust's own compiler has checked the types.

use faxsprite_engine::isa::Op;

pub struct Program {
    /// In the order of the source.
    pub functions: Vec<Function>,
    /// Each opcode, the name of its constant, and that of its function.
    pub opcodes: Vec<(&'static Op, String, String)>,
}

pub struct Function {
    pub name: String,
    pub doc: String,
    pub takes_me: bool,
    pub parameters: Vec<(String, Type)>,
    pub result: Option<Type>,
    /// `None` for a primitive, which each target has written by hand.
    pub body: Option<Vec<Statement>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Bool,
    Byte,
    Word,
}

#[derive(Clone)]
pub enum Statement {
    Assign(Place, Expression),
    If(Expression, Vec<Statement>, Vec<Statement>),
    /// With no condition, it ends by `break` or `return`.
    Loop(Option<Expression>, Vec<Statement>),
    /// A local that counts from 0 to below the end.
    For(String, Expression, Vec<Statement>),
    Break,
    Return(Option<Expression>),
    Call(Call),
}

/// Bytes of RAM, by the name of their constant.
#[derive(Clone, Debug, PartialEq)]
pub struct Memory {
    pub name: String,
    pub address: u16,
    pub per_slot: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Local(String, Type),
    Byte(Memory),
    Word(Memory),
    /// The high byte, and the low one.
    Pair(Memory, Memory),
    /// With the name of its own constant.
    Bit(String, Memory, u8),
    Element(Memory, Box<Expression>),
    Cursor,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    /// With the name of its constant.
    Number(u16, Type, Option<String>),
    Read(Place),
    /// An entry of a constant list.
    Entry(String, Vec<u8>, Box<Expression>),
    Slot,
    /// Whether the opcode with this mnemonic is built in.
    Has(&'static str),
    Not(Box<Expression>),
    Cast(Type, Box<Expression>),
    /// With whether it is meant to wrap.
    Binary(Operator, bool, Box<Expression>, Box<Expression>),
    Choice(Box<Expression>, Box<Expression>, Box<Expression>),
    Call(Call),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub name: String,
    pub takes_me: bool,
    /// The slot of the sprite that it is for, if that is another.
    pub other: Option<Box<Expression>>,
    pub arguments: Vec<Expression>,
    pub result: Option<Type>,
}

/// From the loosest to the tightest, in groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Type {
    pub fn size(self) -> usize {
        if self == Type::Word { 2 } else { 1 }
    }

    pub fn most(self) -> u32 {
        [1, 0xFF, 0xFFFF][self as usize]
    }
}

impl Place {
    pub fn kind(&self) -> Type {
        match self {
            Place::Local(_, kind) => *kind,
            Place::Byte(_) | Place::Element(..) => Type::Byte,
            Place::Word(_) | Place::Pair(..) | Place::Cursor => Type::Word,
            Place::Bit(..) => Type::Bool,
        }
    }
}

impl Expression {
    pub fn kind(&self) -> Type {
        use Expression::*;
        match self {
            Number(_, kind, _) | Cast(kind, _) => *kind,
            Read(place) => place.kind(),
            Entry(..) | Slot => Type::Byte,
            Has(_) => Type::Bool,
            Not(inner) => inner.kind(),
            Binary(operator, ..) if *operator < Operator::BitOr => Type::Bool,
            Binary(_, _, left, right) | Choice(_, left, right) => left.kind().max(right.kind()),
            Call(call) => call.result.expect("a call in an expression has a result"),
        }
    }

    pub fn number(&self) -> Option<u16> {
        if let Expression::Number(number, ..) = self { Some(*number) } else { None }
    }

    pub fn has_call(&self) -> bool {
        use Expression::*;
        match self {
            Call(_) | Binary(Operator::Multiply | Operator::Divide, ..) => true,
            Read(Place::Element(_, inner)) | Entry(_, _, inner) | Not(inner) | Cast(_, inner) => {
                inner.has_call()
            }
            Binary(_, _, left, right) => left.has_call() || right.has_call(),
            Choice(test, yes, no) => test.has_call() || yes.has_call() || no.has_call(),
            Number(..) | Read(_) | Slot | Has(_) => false,
        }
    }
}

impl Program {
    pub fn function(&self, name: &str) -> &Function {
        self.functions.iter().find(|it| it.name == name).expect("the parser has found it")
    }
}
