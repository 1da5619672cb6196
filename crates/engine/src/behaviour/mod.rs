//! The behaviours, by family. `isa::BEHAVIOURS` names, numbers and describes each.

pub(crate) mod bosses;
pub(crate) mod effects;
pub(crate) mod flyers;
pub(crate) mod items;
pub(crate) mod monsters;
pub(crate) mod moves;
pub(crate) mod shots;
pub(crate) mod snake;
