//! The 6502 code of the opcodes that we add: assembled for what a game uses, placed in free space,
//! and recognised again.
//!
//! A released version of the source never changes, since ROMs hold it. A change is a new file with
//! the next version, and a ROM's header says which one it has.

mod assembler;

use crate::space::{FIXED_BANK_SPARE, Space, UNUSED, range_of};
use faxsprite_engine::built_in::{self, Header, OpSet, VERSION};
use faxsprite_engine::data::tables::{BASE, SCRIPT_REGION_2};
use faxsprite_engine::data::{SPRITE_KINDS, Tables};
use faxsprite_engine::isa::{ADDED_OPS, IF_CHANCE};
use std::ops::Range;

/// Each version adds to those before it.
const SOURCES: [&str; VERSION as usize] = [include_str!("v1.s"), include_str!("v2.s")];
/// The opcodes, their helpers, and the companions with their loader.
const BLOCKS: usize = 3;
/// The game's interpreter, which no hook of ours changes.
const INTERPRETER: u16 = 0xA6BC;

/// What a game's scripts need.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub ops: OpSet,
    /// As [`built_in::companions`] gives them.
    pub companions: Vec<[u8; 2]>,
}

impl Needs {
    /// The first version that is as good as the latest, so that a ROM changes only where it gains.
    fn version(&self) -> u8 {
        if self.ops.has(IF_CHANCE) { 2 } else { 1 }
    }
}

/// Our code, at its addresses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    pub needs: Needs,
    version: u8,
    blocks: Vec<(u16, Vec<u8>)>,
    sites: Vec<Site>,
}

/// An instruction of the game's that our code replaces, or only relies on.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Site {
    address: u16,
    old: Vec<u8>,
    new: Vec<u8>,
}

/// The sizes of the pieces of our code, which do not all find room. Any may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoRoom {
    /// Those that can lie in bank 14 too.
    pub anywhere: [usize; 2],
    /// The one that loads minions' tiles.
    pub in_fixed_bank: usize,
}

/// Whether these are a ROM's tables. A pack's hold no code for ours to clash with.
pub fn holds_game(tables: &Tables) -> bool {
    tables.at(INTERPRETER) != 0
}

/// Takes our code out, if it is there.
pub fn remove(tables: &mut Tables) {
    if let Some(code) = Code::find(tables) {
        code.erase(tables);
    }
}

fn holds(tables: &Tables, address: u16, bytes: &[u8]) -> bool {
    let start = usize::from(address).checked_sub(BASE.into());
    start.is_some_and(|start| tables.0[start..].starts_with(bytes))
}

fn write(tables: &mut Tables, address: u16, bytes: impl IntoIterator<Item = u8>) {
    (address..=u16::MAX).zip(bytes).for_each(|(address, byte)| tables.set_at(address, byte));
}

impl Code {
    fn at(version: u8, needs: Needs, starts: [u16; BLOCKS]) -> Code {
        let assembler::Output { blocks, sites } = assembler::assemble(version, &needs, starts);
        let blocks = starts.into_iter().zip(blocks).filter(|(_, bytes)| !bytes.is_empty());
        Code { needs, version, blocks: blocks.collect(), sites }
    }

    /// Takes room for it: in the fixed bank where it can, since scripts need that of bank 14. If
    /// there is none, it takes nothing.
    pub fn place(needs: Needs, space: &mut Space) -> Result<Code, NoRoom> {
        let blocks = assembler::assemble(needs.version(), &needs, [BASE; BLOCKS]).blocks;
        let in_order = |order: [usize; BLOCKS]| {
            let (mut left, mut starts) = (space.clone(), [BASE; BLOCKS]);
            for block in order.into_iter().filter(|&block| !blocks[block].is_empty()) {
                let regions = [FIXED_BANK_SPARE, range_of(SCRIPT_REGION_2)];
                let mut regions = regions.into_iter().take(if block == 2 { 1 } else { 2 });
                let size = blocks[block].len();
                starts[block] =
                    regions.find_map(|it| left.allocate(&[size], &[it]).ok())?[0] as u16;
            }
            Some((left, starts))
        };
        let lack =
            NoRoom { anywhere: [blocks[0].len(), blocks[1].len()], in_fixed_bank: blocks[2].len() };
        let (left, starts) = [[2, 0, 1], [2, 1, 0]].into_iter().find_map(in_order).ok_or(lack)?;
        *space = left;
        Ok(Code::at(needs.version(), needs, starts))
    }

    /// The code that these tables hold, if every byte of it is as we build it.
    pub fn find(tables: &Tables) -> Option<Code> {
        let Header { address, version, ops, helpers, companions: list } = Header::find(tables)?;
        let companions = Vec::from_iter(built_in::companions(tables));
        let starts = [address, helpers, if list == 0 { BASE } else { list }];
        let is_sound = ops.0 >> ADDED_OPS.len() == 0
            && companions.as_flattened().iter().all(|&id| id < SPRITE_KINDS)
            && starts.iter().all(|&start| (BASE..FIXED_BANK_SPARE.end as u16).contains(&start));
        let code = is_sound.then(|| Code::at(version, Needs { ops, companions }, starts))?;
        let is_whole = code.changes().all(|(address, bytes)| holds(tables, address, bytes));
        is_whole.then_some(code)
    }

    /// Whether a build would make this code for these needs.
    pub fn meets(&self, needs: &Needs) -> bool {
        self.needs == *needs && self.version >= needs.version()
    }

    /// The first instruction that it needs as the USA game has it, and that is another in these
    /// tables. They must be without our code.
    pub fn clash(&self, tables: &Tables) -> Option<u16> {
        let differs = |site: &&Site| !holds(tables, site.address, &site.old);
        self.sites.iter().filter(|_| holds_game(tables)).find(differs).map(|site| site.address)
    }

    pub fn write(&self, tables: &mut Tables) {
        self.changes().for_each(|(address, bytes)| write(tables, address, bytes.iter().copied()));
    }

    pub fn erase(&self, tables: &mut Tables) {
        for (address, bytes) in &self.blocks {
            write(tables, *address, bytes.iter().map(|_| UNUSED));
        }
        self.hooks().for_each(|site| write(tables, site.address, site.old.iter().copied()));
    }

    /// The free space that it takes.
    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.blocks.iter().map(|(start, bytes)| (*start).into()..usize::from(*start) + bytes.len())
    }

    pub fn size(&self) -> usize {
        self.ranges().map(|range| range.len()).sum()
    }

    fn hooks(&self) -> impl Iterator<Item = &Site> {
        self.sites.iter().filter(|site| site.old != site.new)
    }

    fn changes(&self) -> impl Iterator<Item = (u16, &[u8])> {
        let blocks = self.blocks.iter().map(|(address, bytes)| (*address, &bytes[..]));
        blocks.chain(self.hooks().map(|site| (site.address, &site.new[..])))
    }
}
