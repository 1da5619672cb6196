//! Tells a hack's edited code from its edited data.
//!
//! We hold no byte of the original, so an edit is known only by the routine that it lies in.

pub mod instruction;
mod outside;
mod routines;

pub use outside::Outside;
pub use routines::ROUTINES;

use crate::{added, loader};
use faxsprite_engine::data::{Animation, SPRITE_KINDS, Tables, tables};
use faxsprite_engine::tuning;
use std::ops::Range;
use std::sync::LazyLock;

/// A stretch of bank 14 or the fixed bank: code, with its dispatch tables and constants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routine {
    /// What it does, in plain words. Several stretches may share a name.
    pub name: &'static str,
    pub addresses: Range<u16>,
    /// What it loads, if it is loading code that the decoder reimplements.
    pub loads: Option<&'static str>,
    /// Its [`hash`] in the USA game.
    retail: u32,
}

/// Reported as edited when an entry of the animation table points at no retail routine.
static ANIMATION_TABLE: Routine = Routine {
    name: "the table of animations",
    addresses: Animation::table_entry(0)..Animation::table_entry(SPRITE_KINDS),
    loads: None,
    retail: 0,
};

impl Routine {
    /// The routine of the map that holds an address.
    pub fn at(address: u16) -> Option<&'static Routine> {
        let first_not_before = ROUTINES.partition_point(|routine| routine.addresses.end <= address);
        ROUTINES.get(first_not_before).filter(|routine| routine.addresses.contains(&address))
    }
}

/// The routines that differ from the USA game's in more than their data, in address order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edits(pub Vec<&'static Routine>);

impl Edits {
    /// The edits in tables that hold a ROM's code.
    pub fn of(tables: &Tables) -> Edits {
        let code = plain(tables);
        let differs = |routine: &&Routine| hash(&code, routine.addresses.clone()) != routine.retail;
        let mut edited: Vec<_> = ROUTINES.iter().filter(differs).collect();
        let entry = |id| tables.word_at(Animation::table_entry(id));
        if (0..SPRITE_KINDS).any(|id| Animation::from_table_entry(entry(id)).is_none()) {
            edited.push(&ANIMATION_TABLE);
            edited.sort_by_key(|routine| routine.addresses.start);
        }
        Edits(edited)
    }

    /// Whether any of these addresses lies in an edited routine.
    pub fn touch(&self, addresses: Range<u16>) -> bool {
        let later = self.0.partition_point(|routine| routine.addresses.end <= addresses.start);
        self.0.get(later).is_some_and(|routine| routine.addresses.start < addresses.end)
    }

    /// The edited routines' names, without duplicates.
    pub fn names(&self) -> Vec<&'static str> {
        once_each(self.0.iter().map(|routine| routine.name))
    }

    /// What the edited routines load, without duplicates.
    pub fn loads(&self) -> Vec<&'static str> {
        once_each(self.0.iter().filter_map(|routine| routine.loads))
    }
}

fn once_each(names: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    names.fold(Vec::new(), |mut seen, name| {
        if !seen.contains(&name) {
            seen.push(name);
        }
        seen
    })
}

/// Whether the byte at this address belongs to a table that the native engine reads from the ROM.
pub fn is_table(address: u16) -> bool {
    static TABLES: LazyLock<Vec<bool>> = LazyLock::new(|| {
        let mut is_table = vec![false; 0x10000];
        // The random sequence is also code.
        let tables = tables::ALL.iter().filter(|&&table| table != tables::RANDOM);
        let ranges = tables.map(|table| table.address..table.address + table.len);
        for address in ranges.chain([ANIMATION_TABLE.addresses.clone()]).flatten() {
            is_table[usize::from(address)] = true;
        }
        is_table
    });
    TABLES[usize::from(address)]
}

/// The code with our additions removed, and each operand that we read as data reset to USA's.
fn plain(tables: &Tables) -> Tables {
    let mut code = tables.clone();
    added::remove(&mut code);
    tuning::reset(&mut code);
    loader::reset_operands(code.0.last_chunk_mut().expect("the tables end with the fixed bank"));
    code
}

/// The hash of the bytes outside tables.
fn hash(code: &Tables, addresses: Range<u16>) -> u32 {
    fnv(addresses.filter(|&address| !is_table(address)).map(|address| code.at(address)))
}

/// FNV-1a, which changes with any one byte.
fn fnv(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
