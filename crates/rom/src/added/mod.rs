//! The 6502 code that a build adds, for our opcodes, kinds and art and for scripts in the annex:
//! assembled for what a game uses, placed in free space, and recognised again.
//!
//! A released version of the source never changes, since ROMs hold it. A change is a new file with
//! the next version, and a ROM's header says which one it has.

mod assembler;
mod cuts;

use crate::code::{Routine, is_table};
use crate::space::{ANNEX, ANNEX_ROOM, DIRECTORY, FIXED_BANK_SPARE, Space, UNUSED, Use};
use faxsprite_engine::built_in::{self, OldHeader, OpSet};
use faxsprite_engine::data::annex::{self, Block};
use faxsprite_engine::data::tables::{BASE, SCRIPT_REGION_2};
use faxsprite_engine::data::{MOST_KINDS, Tables, sequences, texts};
use faxsprite_engine::isa::ADDED_OPS;
use std::ops::Range;
use std::sync::LazyLock;

/// The game's interpreter, which no hook of ours changes.
const INTERPRETER: u16 = 0xA6BC;

/// How many opcodes version 1 has.
const FIRST_OPCODES: usize = 26;

/// Queues tiles from the upper half of a 32-bank ROM. It runs at any address.
pub(crate) static TRAMPOLINE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    assembler::assemble_text(include_str!("trampoline.s"), &Needs::default(), &[BASE], false)
        .blocks
        .concat()
});

/// What a game needs of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub ops: OpSet,
    /// As [`built_in::companions`] gives them.
    pub companions: Vec<[u8; 2]>,
    /// As [`Tables::look_ids`] gives them.
    pub looks: Range<u8>,
    /// As [`sequences::encode`] gives them, if `Play` is among the opcodes.
    pub animations: Vec<u8>,
    /// As [`texts::encode`] gives them, if `SayText` is among the opcodes.
    pub texts: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Version {
    First,
    Annexed,
}

/// Our code, at its addresses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    pub needs: Needs,
    /// The routines of bank 14 that its opcodes call.
    pub calls: Vec<u16>,
    version: Version,
    /// In version 2, as [`Block::ALL`], and then the pieces that were cut from them. Some may be empty.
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

/// Why the code finds no room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoRoom {
    /// For the directory, or the code beside it.
    Annex,
    /// For the blocks of these sizes, which must lie in bank 14 or the fixed bank.
    Near(Vec<usize>),
}

/// Whether these are a ROM's tables. A pack's hold no code for ours to clash with.
pub fn holds_game(tables: &Tables) -> bool {
    tables.at(INTERPRETER) != 0
}

/// Takes our code out, if it is there and whole. The annex's directory stays.
pub fn remove(tables: &mut Tables) {
    if let Some(code) = Code::find(tables) {
        code.erase(tables);
    }
}

fn holds(tables: &Tables, address: u16, bytes: &[u8]) -> bool {
    (address..=u16::MAX)
        .map(|address| tables.at(address))
        .take(bytes.len())
        .eq(bytes.iter().copied())
}

impl Site {
    fn is_hook(&self) -> bool {
        self.old != self.new
    }

    /// The name of the table of the kinds' numbers that the game's instruction reads.
    fn table_read(&self) -> Option<String> {
        let &[_, low, high] = &self.old[..] else { return None };
        let table =
            annex::CONTINUED.iter().find(|it| it.contains(u16::from_le_bytes([low, high])))?;
        Some(table.name.to_lowercase().replace('_', " "))
    }
}

impl Code {
    /// Each `.reads` gets a site wherever the tables have its instruction, or the replacement.
    fn at(version: Version, needs: Needs, starts: &[u16], tables: &Tables) -> Code {
        let assembler::Output { blocks, mut sites, reads, calls } =
            assembler::assemble(version, &needs, starts);
        let blocks = Vec::from_iter(starts.iter().copied().zip(blocks));
        let is_ours =
            |at: u16| blocks.iter().any(|(start, it)| (*start..).take(it.len()).any(|it| it == at));
        // Hacks keep code in region 2 of the scripts.
        let is_code = |at| (!is_table(at) || SCRIPT_REGION_2.contains(at)) && !is_ours(at);
        let code =
            tables.0.windows(3).zip(BASE..).filter(|_| !reads.is_empty() && holds_game(tables));
        for (bytes, address) in code {
            let read = reads.iter().find(|[old, new]| bytes == old || bytes == new);
            if let Some([old, new]) = read.filter(|_| is_code(address)).cloned() {
                sites.push(Site { address, old, new });
            }
        }
        Code { needs, calls, version, blocks, sites }
    }

    /// The code of the last release, whose three blocks start at these addresses.
    pub fn of_version_1(needs: Needs, starts: [u16; 3]) -> Code {
        Code::at(Version::First, needs, &starts, &Tables::zeroed())
    }

    /// Takes room for it and for the annex's directory, or else nothing. `tables` are those that it
    /// is for, without our code.
    pub fn place(needs: Needs, tables: &Tables, space: &mut Space) -> Result<Code, NoRoom> {
        let blocks = assembler::assemble(Version::Annexed, &needs, &[]).blocks;
        assert!(2 * (blocks.len() - Block::ALL.len()) <= annex::PIECES.len.into());
        let (mut starts, size) = (vec![BASE; blocks.len()], |block: usize| blocks[block].len());
        let is_far = |&at: &usize| {
            use Block::*;
            matches!(Block::ALL.get(at), Some(Companions | Far | Routines | Animations | Texts))
        };
        let mut order = Vec::from_iter((0..blocks.len()).filter(|&block| size(block) > 0));
        order.sort_by_key(|&block| std::cmp::Reverse(size(block)));
        let (far, near): (Vec<_>, Vec<_>) = order.into_iter().partition(is_far);
        let sizes = Vec::from_iter(near.iter().map(|&block| size(block)));

        let mut left = space.clone();
        if !left.is_free(DIRECTORY) {
            return Err(NoRoom::Annex);
        }
        left.set(DIRECTORY, Use::Taken);
        for block in far {
            let start = left.allocate_in_first(size(block), &ANNEX_ROOM).ok_or(NoRoom::Annex)?;
            starts[block] = start as u16;
        }
        let found = left.allocate_near(&sizes).ok_or(NoRoom::Near(sizes))?;
        near.into_iter().zip(found).for_each(|(block, start)| starts[block] = start as u16);
        *space = left;
        Ok(Code::at(Version::Annexed, needs, &starts, tables))
    }

    /// The code that the header in these tables stands for, whatever has become of it.
    pub fn recorded(tables: &Tables) -> Option<Code> {
        let (version, starts) = if tables.has_annex() {
            let pieces = (0..annex::PIECES.len / 2).map(|at| tables.word(annex::PIECES, at as u8));
            let pieces = pieces.take_while(|&start| start != u16::MAX);
            (
                Version::Annexed,
                Vec::from_iter(Block::ALL.map(|it| tables.block(it)).into_iter().chain(pieces)),
            )
        } else {
            let OldHeader { address, helpers, companions, .. } = OldHeader::find(tables)?;
            (
                Version::First,
                vec![address, helpers, if companions == 0 { BASE } else { companions }],
            )
        };
        let (ops, looks) = (built_in::ops(tables), tables.look_ids());
        let companions = Vec::from_iter(built_in::companions(tables));
        let known = if version == Version::First { FIRST_OPCODES } else { ADDED_OPS.len() };
        let is_sound = ops.0 >> known == 0
            && companions.as_flattened().iter().all(|&id| id < MOST_KINDS)
            && starts.iter().all(|&at| (ANNEX.start..FIXED_BANK_SPARE.end).contains(&at.into()));
        let (animations, texts) = (sequences::block(tables), texts::block(tables));
        let needs = Needs { ops, companions, looks, animations, texts };
        is_sound.then(|| Code::at(version, needs, &starts, tables))
    }

    /// The code that these tables hold, if every byte of it is as we build it.
    pub fn find(tables: &Tables) -> Option<Code> {
        Code::recorded(tables).filter(|code| code.damage(tables).is_empty())
    }

    /// Names the parts of it that these tables do not hold.
    pub fn damage(&self, tables: &Tables) -> Vec<String> {
        let lost = self.filled(tables).filter(|(start, bytes)| !holds(tables, *start, bytes));
        let blocks = lost.map(|(start, _)| format!("its code at {}", place_name(start)));
        let hooks = self.hooks().filter(|site| !holds(tables, site.address, &site.new));
        let hooks = hooks.map(|site| {
            let routine = Routine::at(site.address).map(|it| format!(", in {}", it.name));
            let place = format!("${:04X}{}", site.address, routine.unwrap_or_default());
            match site.table_read().filter(|_| holds(tables, site.address, &site.old)) {
                Some(table) => {
                    format!("the {table} of the kinds from 101 on, for the code at {place}")
                }
                None => format!("its call at {place}"),
            }
        });
        blocks.chain(hooks).collect()
    }

    /// Whether a build would make this code for these needs.
    pub fn meets(&self, needs: &Needs) -> bool {
        self.needs == *needs && self.has_annex()
    }

    pub fn has_annex(&self) -> bool {
        self.version == Version::Annexed
    }

    /// The first instruction that it needs as the USA game has it, and that is another in these
    /// tables. They must be without our code.
    pub fn clash(&self, tables: &Tables) -> Option<u16> {
        let differs = |site: &&Site| !holds(tables, site.address, &site.old);
        self.sites.iter().filter(|_| holds_game(tables)).find(differs).map(|site| site.address)
    }

    pub fn write(&self, tables: &mut Tables) {
        self.blocks.iter().for_each(|(address, bytes)| tables.write(*address, bytes));
        self.hooks().for_each(|site| tables.write(site.address, &site.new));
        if self.has_annex() {
            let Needs { ops, looks, .. } = &self.needs;
            tables.write(annex::HEADER.address, &annex::MARK);
            tables.write(annex::OPCODES.address, &ops.0.to_le_bytes());
            tables.write(annex::LOOK_IDS.address, &[looks.start, looks.end]);
            let starts = self.blocks.iter().flat_map(|(address, _)| address.to_le_bytes());
            let mut starts = starts.chain(std::iter::repeat(annex::ABSENT));
            for (table, size) in
                [(annex::BLOCKS, 2 * Block::ALL.len()), (annex::PIECES, annex::PIECES.len.into())]
            {
                tables.write(table.address, &Vec::from_iter(starts.by_ref().take(size)));
            }
            tables.refresh_copies();
        }
    }

    /// Takes out what is left of it, but for the annex's directory.
    pub fn erase(&self, tables: &mut Tables) {
        for range in self.whole_ranges(tables) {
            tables.write(range.start as u16, &vec![UNUSED; range.len()]);
        }
        for site in self.hooks() {
            if holds(tables, site.address, &site.new) {
                tables.write(site.address, &site.old);
            }
        }
    }

    /// The free space that it takes, beside the annex's directory.
    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        let blocks = self.blocks.iter().filter(|(_, bytes)| !bytes.is_empty());
        blocks.map(|(start, bytes)| (*start).into()..usize::from(*start) + bytes.len())
    }

    /// Those that no other tool has written to.
    pub fn whole_ranges(&self, tables: &Tables) -> Vec<Range<usize>> {
        let whole = self.filled(tables).filter(|(start, bytes)| holds(tables, *start, bytes));
        whole.map(|(start, bytes)| start.into()..usize::from(start) + bytes.len()).collect()
    }

    /// Its bytes in bank 14 and the fixed bank, and those in the annex.
    pub fn sizes(&self) -> [usize; 2] {
        [false, true].map(|is_far| {
            self.ranges().filter(|it| ANNEX.contains(&it.start) == is_far).map(|it| it.len()).sum()
        })
    }

    fn hooks(&self) -> impl Iterator<Item = &Site> {
        self.sites.iter().filter(|site| site.is_hook())
    }

    /// Its blocks, with what the directory of these tables puts in the copies.
    fn filled(&self, tables: &Tables) -> impl Iterator<Item = (u16, Vec<u8>)> {
        let blocks = self.blocks.iter().enumerate().filter(|(_, (_, bytes))| !bytes.is_empty());
        blocks.map(move |(at, (start, bytes))| {
            let copy =
                Block::ALL.get(at).and_then(|&it| tables.copy_in(it)).filter(|_| self.has_annex());
            (*start, copy.unwrap_or_else(|| bytes.clone()))
        })
    }
}

/// An address of the tables, as a debugger shows it.
fn place_name(address: u16) -> String {
    match annex::ADDRESSES.contains(&address) {
        true => format!("${:04X} of bank {}", address + annex::SHIFT, annex::BANK),
        false => format!("${address:04X}"),
    }
}
