//! The annex: bank 9, which the game leaves empty, and in which a build keeps what it adds.
//!
//! [`Tables`] shows it at [`ADDRESSES`], so a script pointer below `$8000` means a place in it. Its
//! end is a directory at fixed addresses, in which `$FF` stands for "nothing".

use super::tables::*;
use super::{MOST_KINDS, SPRITE_KINDS};
use alloc::vec::Vec;
use core::ops::Range;

pub const BANK: u8 = 9;
pub const ADDRESSES: Range<u16> = 0x4000..BASE;
/// Add this to an annex address to get its CPU address while bank 9 is mapped.
pub const SHIFT: u16 = BASE - ADDRESSES.start;
pub const DIRECTORY: Range<u16> = PIECES.address..BASE;
/// Where an instruction can start, so that all of it lies before the directory.
pub const SCRIPTS: Range<u16> = ADDRESSES.start..DIRECTORY.start - 16;
/// The value of an empty directory entry.
pub const ABSENT: u8 = 0xFF;
/// The most poses of a kind's own art. The console doubles a pose's number in 8 bits.
pub const MOST_POSES: usize = 127;

macro_rules! directory {
    ($($address:literal $name:ident[$len:literal], $meaning:literal;)*) => {
        $(#[doc = $meaning] pub const $name: Table =
            Table { name: stringify!($name), address: $address, len: $len, meaning: $meaning };)*

        pub static ALL: &[Table] = &[$($name),*];
    };
}

directory! {
    0x7800 PIECES[120], "the address of each piece that was cut from a block of the code";
    0x7878 FERRIES[8], "by bank from 25 on: the address less one of the code that copies its tiles";
    0x7880 SHARED_STARTS[128], "by sprite: the tile, less 128, from which its own art lies on every screen";
    0x7900 MODELS[128], "by sprite: the kind of the game's whose animation and picture it has";
    0x7980 OWN_POSE_COUNTS[128], "by sprite: how many poses its own art has";
    0x7A00 OWN_TILE_COUNTS[128], "by sprite: how many tiles its own art has";
    0x7A80 TILE_BANKS[128], "by sprite: the bank of those tiles";
    0x7B00 TILES_LOW[128], "by sprite: the low byte of their address";
    0x7B80 TILES_HIGH[128], "by sprite: the high byte of their address";
    0x7C00 POSES_LOW[128], "by sprite: the low byte of the address of the pointers to its poses";
    0x7C80 POSES_HIGH[128], "by sprite: its high byte, less 128 if the art is shared or its frames lie in another bank";
    0x7D00 ART_SUMS[256], "by sprite: a checksum of its tiles and poses, in two bytes";
    0x7E00 NEW_SIZES[26], "`SIZES` of the kinds after the game's";
    0x7E20 NEW_CATEGORIES[26], "their `CATEGORIES`";
    0x7E40 NEW_FULL_HEALTHS[26], "their `FULL_HEALTHS`";
    0x7E60 NEW_EXPERIENCE_REWARDS[26], "their `EXPERIENCE_REWARDS`";
    0x7E80 NEW_DROPS[26], "their `DROPS`";
    0x7EA0 NEW_DAMAGES[26], "their `DAMAGES`";
    0x7EC0 NEW_RESISTANCES[26], "their `RESISTANCES`";
    0x7F00 NEW_BODY_BOXES[104], "their `BODY_BOXES`";
    0x7F68 NEW_TARGET_SIZES[52], "their `TARGET_SIZES`";
    0x7F9C NEW_SCRIPT_POINTERS[52], "their `SCRIPT_POINTERS`";
    0x7FD0 HEADER[3], "`FS` and the version of the code";
    0x7FD3 OPCODES[8], "a bit for each opcode that is built in";
    0x7FDB LOOK_IDS[2], "the first id that has a model, own art or animations, and the one after the last";
    0x7FDD BLOCKS[30], "the address of each block of the code, in the order of `Block`";
    0x7FFB SPEECH[3], "a jump to the code that shows a text, by which a far call to it is known";
}

/// The annex's signature: `FS`, and the first version of the added code that has an annex.
pub const MARK: [u8; 3] = *b"FS\x02";
/// In [`Block::Looks`], the bit set on the model's id if the kind has its own art.
const HAS_ART: u8 = 0x80;
/// The whole `Looks` entry of a kind that has its own animations.
const IS_ANIMATED: u8 = 0xFF;

/// The blocks of added code and data, each of which is placed separately.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Gate,
    Window,
    Interpreter,
    Reads,
    Drawing,
    /// This and the next three are copies of annex tables that the game reads on every frame.
    Looks,
    Categories,
    BodyBoxes,
    TargetSizes,
    Companions,
    Far,
    /// The shared routines of the added opcodes, in the annex.
    Routines,
    /// The hooks for `Guard`, `OnDeath` and `LockRoom`.
    Fights,
    Animations,
    Texts,
}

impl Block {
    pub const ALL: [Block; 15] = {
        use Block::*;
        [
            Gate,
            Window,
            Interpreter,
            Reads,
            Drawing,
            Looks,
            Categories,
            BodyBoxes,
            TargetSizes,
            Companions,
            Far,
            Routines,
            Fights,
            Animations,
            Texts,
        ]
    };
}

/// The per-kind tables that continue in the annex for added kinds.
pub const CONTINUED: [Table; 10] = [
    SCRIPT_POINTERS,
    BODY_BOXES,
    TARGET_SIZES,
    SIZES,
    CATEGORIES,
    FULL_HEALTHS,
    EXPERIENCE_REWARDS,
    DROPS,
    DAMAGES,
    RESISTANCES,
];

impl Table {
    /// The annex table that continues this one for added kinds.
    #[inline(always)]
    pub const fn sequel(self) -> Option<Table> {
        Some(match self.address {
            at if at == SCRIPT_POINTERS.address => NEW_SCRIPT_POINTERS,
            at if at == BODY_BOXES.address => NEW_BODY_BOXES,
            at if at == TARGET_SIZES.address => NEW_TARGET_SIZES,
            at if at == SIZES.address => NEW_SIZES,
            at if at == CATEGORIES.address => NEW_CATEGORIES,
            at if at == FULL_HEALTHS.address => NEW_FULL_HEALTHS,
            at if at == EXPERIENCE_REWARDS.address => NEW_EXPERIENCE_REWARDS,
            at if at == DROPS.address => NEW_DROPS,
            at if at == DAMAGES.address => NEW_DAMAGES,
            at if at == RESISTANCES.address => NEW_RESISTANCES,
            _ => return None,
        })
    }

    /// The size of one kind's entry, in bytes.
    #[inline(always)]
    pub const fn entry_size(self) -> u16 {
        self.len.div_ceil(SPRITE_KINDS as u16)
    }

    /// The address of a kind's entry in one of [`CONTINUED`], unless the game's table ends before it.
    pub fn entry_of(self, id: u8) -> Option<u16> {
        let (table, index) = match id.checked_sub(SPRITE_KINDS) {
            Some(index) => (self.sequel()?, index),
            None => (self, id),
        };
        let offset = u16::from(index) * self.entry_size();
        (offset < table.len).then(|| table.at(offset))
    }
}

impl Tables {
    /// Whether a build has put an annex in bank 9.
    #[inline(always)]
    pub fn has_annex(&self) -> bool {
        const AT: usize = (HEADER.address - ADDRESSES.start) as usize;
        self.1[AT] == MARK[0] && self.1[AT + 1] == MARK[1] && self.1[AT + 2] == MARK[2]
    }

    /// The id range that covers every kind with a model or its own art.
    pub fn look_ids(&self) -> Range<u8> {
        let [first, end] = self.pair(LOOK_IDS, 0).map(|id| id.min(MOST_KINDS));
        if self.has_annex() && first < end { first..end } else { 0..0 }
    }

    /// One more than the highest id that the tables have entries for.
    pub fn kind_count(&self) -> u8 {
        self.look_ids().end.max(SPRITE_KINDS)
    }

    /// The ids of the game's kinds and of the added ones.
    pub fn ids(&self) -> impl Iterator<Item = u8> + Clone {
        (0..self.kind_count()).filter(|&id| id < SPRITE_KINDS || self.model(id) != id)
    }

    #[inline(always)]
    pub(super) fn is_past_the_games(&self, id: u8) -> bool {
        let (first, end) = (self.at(LOOK_IDS.address), self.at(LOOK_IDS.address + 1));
        (SPRITE_KINDS..MOST_KINDS).contains(&id)
            && id < end
            && first < end.min(MOST_KINDS)
            && self.has_annex()
    }

    /// Where the game reads a kind's entry of one of [`CONTINUED`], whatever the id.
    #[inline(always)]
    pub fn entry(&self, table: Table, id: u8) -> u16 {
        match table.sequel() {
            Some(sequel) if self.is_past_the_games(id) => {
                sequel.at(u16::from(id - SPRITE_KINDS) * table.entry_size())
            }
            _ => table.at(u16::from(id) * table.entry_size()),
        }
    }

    /// A table's [`bytes`](Self::bytes), with what the annex says of each kind.
    pub fn entries(&self, table: Table) -> Vec<u8> {
        let ids = 0..self.kind_count();
        if [FIRST_FRAMES, TILE_COUNTS].contains(&table) {
            ids.map(|id| self.get(table, id)).collect()
        } else if table.sequel().is_some() && ids.end > SPRITE_KINDS {
            let starts = ids.map(|id| self.entry(table, id));
            starts.flat_map(|at| at..at + table.entry_size()).map(|at| self.at(at)).collect()
        } else {
            self.bytes(table).to_vec()
        }
    }

    #[inline(always)]
    fn listed(&self, table: Table, id: u8) -> Option<u8> {
        let is_listed = self.has_annex() && id < 0x80;
        is_listed.then(|| self.at(table.at(id.into()))).filter(|&entry| entry < 0x80)
    }

    /// The retail kind whose animation this one uses, and whose graphics unless it has its own art.
    #[inline(always)]
    pub fn model(&self, id: u8) -> u8 {
        self.listed(MODELS, id).unwrap_or(id)
    }

    #[inline(always)]
    pub fn has_own_art(&self, id: u8) -> bool {
        self.listed(OWN_POSE_COUNTS, id).is_some()
    }

    /// The first tile of a kind's art, if that is loaded on every screen and not per sprite.
    #[inline(always)]
    pub fn shared_start(&self, id: u8) -> Option<u8> {
        self.listed(SHARED_STARTS, id).map(|entry| entry | 0x80)
    }

    /// Whether the interpreter can run an opcode at this address. The vectors end the ROM.
    #[inline]
    pub fn can_hold_script(&self, address: u16) -> bool {
        (BASE..=0xFFF0).contains(&address) || SCRIPTS.contains(&address) && self.has_annex()
    }

    pub fn block(&self, block: Block) -> u16 {
        self.word(BLOCKS, block as u8)
    }

    /// The bytes that a block should hold, if it is a copy of directory entries.
    pub fn copy_in(&self, block: Block) -> Option<Vec<u8>> {
        let new = u16::from(self.kind_count() - SPRITE_KINDS);
        let entries = |table: Table| {
            let (first, size) = (self.entry(table, SPRITE_KINDS), new * table.entry_size());
            (first..first + size).map(|address| self.at(address)).collect()
        };
        let look = |id| match self.steps_of(id) {
            Some(_) => IS_ANIMATED,
            None => self.model(id) | if self.has_own_art(id) { HAS_ART } else { 0 },
        };
        Some(match block {
            Block::Looks => self.look_ids().map(look).collect(),
            Block::Categories => entries(CATEGORIES),
            Block::BodyBoxes => entries(BODY_BOXES),
            Block::TargetSizes => entries(TARGET_SIZES),
            _ => return None,
        })
    }

    /// Updates the blocks that copy the directory. They save the console a bank switch per read.
    pub fn refresh_copies(&mut self) {
        for block in Block::ALL {
            let (start, bytes) = (self.block(block), self.copy_in(block).unwrap_or_default());
            self.write(start, &bytes);
        }
    }
}

impl Tables {
    /// The bytes of a block that starts with its size. There are none unless the opcode that reads
    /// the block is built in.
    pub(super) fn sized_block(&self, block: Block, opcode: u8) -> Vec<u8> {
        let start = self.block(block);
        let has_any = self.has_annex() && crate::built_in::ops(self).has(opcode);
        let size = if has_any { self.word_at(start).min(SCRIPTS.len() as u16) } else { 0 };
        (0..size).map(|offset| self.at(start.wrapping_add(offset))).collect()
    }
}

/// Puts a block's size in its first two bytes.
pub(super) fn write_size(block: &mut [u8]) {
    let size = (block.len() as u16).to_le_bytes();
    block[..2].copy_from_slice(&size);
}
