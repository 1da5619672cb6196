//! Which bytes of RAM an `AddValue` may change. A byte is refused unless it is known to be safe.

use crate::bytecode::{RAM_END, unmirrored};
use faxsprite_engine::Slot;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{
    CURRENT_SLOT, Contract, FLAGS, FRAMES_LEFT, Field, MAGIC_POINTS, Name, STORY_FLAGS,
};
use std::ops::Range;

/// The fields that the engine indexes by, a line each, with the faults that they can give the hero.
/// The test `indexes` finds them by running the engine, and writes this file.
const INDEXED: &str = include_str!("indexed.txt");
/// The unnamed bytes in this range are unused, or hold arguments that the game sets before use.
const ARGUMENTS: Range<u16> = CURRENT_SLOT.0..MAGIC_POINTS.0;

/// Why a byte must be left alone, with the most telling reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Danger {
    NotRam,
    StackPage,
    Neighbour,
    Indexed,
    WorkingMemory,
    /// The game also uses it between frames, or only then.
    Unfollowed,
}

impl Danger {
    pub fn effect(self) -> &'static str {
        match self {
            Danger::NotRam => {
                "that is not RAM: the sum would go to the picture unit, the sound unit or the cartridge"
            }
            Danger::StackPage => {
                "that page holds the processor's stack, the bank number and the counts of our opcodes, so the console can crash"
            }
            Danger::Neighbour => {
                "that is another sprite's, whose script could lose step with its behaviour"
            }
            Danger::Indexed => {
                "the game uses that byte as an index or an address without a check, and can crash"
            }
            Danger::WorkingMemory => {
                "the game is working with that byte as the script runs, and can lose its place"
            }
            Danger::Unfollowed => {
                "the checker does not follow what the game's menus, sound, picture and loading do with that byte"
            }
        }
    }
}

/// A dangerous byte that an `AddValue` would change for a sprite in `slot`.
#[derive(Clone, Copy)]
pub struct Harm {
    pub danger: Danger,
    pub slot: Slot,
    pub address: u16,
}

/// The codes of the faults that a field can give the hero, if the engine indexes by it.
pub fn faults_of(field: &Field) -> Option<impl Iterator<Item = &'static str> + use<>> {
    let mut lines = INDEXED.lines().map(str::split_whitespace);
    lines.find_map(|mut words| (words.next() == Some(field.name)).then_some(words))
}

pub fn field_at(address: u16) -> Option<&'static Field> {
    Field::containing(Byte(address)).filter(|_| address < RAM_END)
}

/// The column that starts at an address, so that each sprite reaches its own byte.
pub fn column_at(address: u16) -> Option<&'static Field> {
    field_at(address).filter(|field| field.per_slot && field.address == unmirrored(address))
}

fn danger(address: u16, is_own: bool) -> Option<Danger> {
    if address >= RAM_END {
        return Some(Danger::NotRam);
    } else if unmirrored(address) >> 8 == 1 {
        return Some(Danger::StackPage);
    }
    let Some(field) = field_at(address) else {
        return (!ARGUMENTS.contains(&unmirrored(address))).then_some(Danger::Unfollowed);
    };
    match field.contract {
        // The trace models an `AddValue` to a sprite's own byte of these two columns.
        _ if [FLAGS.0, FRAMES_LEFT.0].contains(&field.address) => {
            (!is_own).then_some(Danger::Neighbour)
        }
        _ if field.address == STORY_FLAGS.0 => None,
        _ if faults_of(field).is_some() => Some(Danger::Indexed),
        Contract::Scratch => Some(Danger::WorkingMemory),
        Contract::Kept => Some(Danger::Unfollowed),
        Contract::Pass | Contract::Frame => None,
    }
}

/// All that an `AddValue` on this address can harm, from slot 0 up.
pub fn harms(ram: u16) -> impl Iterator<Item = Harm> {
    let is_own = column_at(ram).is_some();
    Slot::all().rev().filter_map(move |slot| {
        let address = ram.wrapping_add(slot.number().into());
        Some(Harm { danger: danger(address, is_own)?, slot, address })
    })
}

/// An address, with its name if it has one.
pub fn show(address: u16) -> String {
    match field_at(address) {
        Some(_) => format!("${address:04X} ({})", Name(Byte(address))),
        None => format!("${address:04X}"),
    }
}
