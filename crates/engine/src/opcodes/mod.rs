//! What our own opcodes do. Each is written once, here.
//!
//! The modules but `primitives` are in a small part of Rust that `tests/compile` also turns into the
//! console's 6502 code and the bestiary's Python. It has `u8`, `u16` and `bool`; `let`, `if`, `loop`,
//! `while` and `for` over a range; constants, categories and calls, but no recursion; and of an
//! [`Actor`] its bytes, bits, words, pairs and `cursor`. `+`, `-` and `*` must not overflow for any
//! operands. A new module also goes in `PORTABLE`, in `tests/compile/parse.rs`.
//!
//! An opcode's function takes its operands, and finds the cursor at the next instruction. That of a
//! test leaves out the two labels, and gives its answer.

// The compiler knows no other methods of numbers than the wrapping ones.
#![allow(clippy::implicit_saturating_sub, clippy::manual_abs_diff, clippy::manual_range_contains)]

pub(crate) mod animation;
pub(crate) mod control;
pub(crate) mod fight;
pub(crate) mod gates;
mod motion;
pub(crate) mod moves;
pub(crate) mod places;
mod primitives;
pub(crate) mod senses;
pub(crate) mod shots;
pub(crate) mod story;

use crate::built_in::OpSet;
use crate::isa::{Flow, ON_HEALTH_BELOW, ON_HIT};
use crate::ram::layout::*;
use crate::sprite::Actor;
use crate::sprite::interpreter::Then;

mod prelude {
    pub(super) use super::primitives::*;
    pub(super) use crate::data::Category;
    pub(super) use crate::isa::*;
    pub(super) use crate::ram::layout::*;
    pub(super) use crate::ram::{Array, Column};
    pub(super) use crate::sprite::Actor;
}

/// Readies a new sprite, or sends one that has lost health to its reaction.
pub(crate) fn start_turn(me: &mut Actor<'_>, ops: OpSet) {
    let mut is_hurt = false;
    if ops.has(ON_HEALTH_BELOW) || ops.has(ON_HIT) {
        is_hurt = me[HEALTH] < me[LAST_HEALTH];
        me[LAST_HEALTH] = me[HEALTH];
    }
    if me[BEHAVIOUR] == NONE {
        control::be_born(me);
    } else if is_hurt {
        control::be_hurt(me);
    }
}

/// Runs the instruction at the cursor.
#[inline(always)]
pub(crate) fn run<A>(me: &mut Actor<'_>, flow: Flow, body: impl Body<A>) -> Then {
    let (line, mut next) = (me.cursor, me.cursor.wrapping_add(1));
    let operands = body.operands(me, &mut next);
    me.cursor = if flow == Flow::Stop { line } else { next };
    if let Some(is_so) = body.call(me, operands) {
        let label = me.data.tables.word_at(next.wrapping_add(if is_so { 0 } else { 2 }));
        control::go_to(me, label);
    }
    match flow {
        Flow::Move | Flow::Stop => Then::Behaviour,
        Flow::React if me[ID] == NONE => Then::Behaviour,
        _ => Then::NextOpcode,
    }
}

/// An opcode's function, whose operands are `A`.
pub(crate) trait Body<A> {
    fn operands(&self, me: &Actor<'_>, at: &mut u16) -> A;
    fn call(&self, me: &mut Actor<'_>, operands: A) -> Option<bool>;
}

trait Value {
    fn read(me: &Actor<'_>, at: &mut u16) -> Self;
}

impl Value for u8 {
    fn read(me: &Actor<'_>, at: &mut u16) -> u8 {
        me.data.tables.at(core::mem::replace(at, at.wrapping_add(1)))
    }
}

impl Value for u16 {
    fn read(me: &Actor<'_>, at: &mut u16) -> u16 {
        u16::from_le_bytes([u8::read(me, at), u8::read(me, at)])
    }
}

trait Answer {
    fn answer(self) -> Option<bool>;
}

impl Answer for () {
    fn answer(self) -> Option<bool> {
        None
    }
}

impl Answer for bool {
    fn answer(self) -> Option<bool> {
        Some(self)
    }
}

macro_rules! bodies {
    ($(($($name:ident)*))*) => {$(
        #[allow(non_snake_case, clippy::unused_unit)]
        impl<R: Answer, Function, $($name: Value),*> Body<($($name,)*)> for Function
        where
            Function: Fn(&mut Actor<'_>, $($name),*) -> R,
        {
            fn operands(&self, _me: &Actor<'_>, _at: &mut u16) -> ($($name,)*) {
                ($($name::read(_me, _at),)*)
            }

            fn call(&self, me: &mut Actor<'_>, ($($name,)*): ($($name,)*)) -> Option<bool> {
                self(me, $($name),*).answer()
            }
        }
    )*};
}

bodies!(() (A) (A B) (A B C) (A B C D) (A B C D E F G H));
