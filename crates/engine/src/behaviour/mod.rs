//! The behaviours. Each monster's file holds its constants, its behaviour and its choice of pose.
//! `isa::BEHAVIOURS` and `Animation` only number them.

pub(crate) mod bihoruda;
pub(crate) mod borabohra;
pub(crate) mod coin;
pub(crate) mod deaths;
pub(crate) mod execution_hood;
pub(crate) mod giant_bees;
pub(crate) mod hornet;
pub(crate) mod ishiisu;
pub(crate) mod king_grieve;
pub(crate) mod lilith;
pub(crate) mod magman;
pub(crate) mod moves;
pub(crate) mod muppet;
pub(crate) mod naga;
pub(crate) mod nash;
pub(crate) mod necron_aides;
pub(crate) mod pakukame;
pub(crate) mod prizes;
pub(crate) mod ripasheiku;
pub(crate) mod rock;
pub(crate) mod shadow_eura;
pub(crate) mod shots;
pub(crate) mod snake;
pub(crate) mod spearman;
pub(crate) mod springs;
pub(crate) mod sugata;
pub(crate) mod tamazutsu;
pub(crate) mod winged_skeleton;
pub(crate) mod wolfman;
pub(crate) mod yareeka;
pub(crate) mod yuinaru;
pub(crate) mod zorugeriru;

/// What every behaviour's file uses.
mod prelude {
    pub(super) use crate::data::sprite_ids as id;
    pub(super) use crate::data::tables::*;
    pub(super) use crate::ram::layout::{SIZE, *};
    pub(super) use crate::ram::{Bit, Column};
    pub(super) use crate::sprite::Actor;
    pub(super) use crate::sprite::drawing::Look;
    pub(super) use crate::tuning::tunables;
}
