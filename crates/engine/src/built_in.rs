//! Which added opcodes a ROM or pack has, as listed in the header of their 6502 code.

use crate::data::Tables;
use crate::data::annex::{self, Block};
use crate::isa::FIRST_ADDED;
use crate::ram::Ram;
use crate::ram::layout::{SCRIPT_CURSOR, WINDOW, WINDOW_OFFSET};

/// The most pairs that the list of companions can hold.
pub const MOST_COMPANIONS: usize = 127;

/// A set of added opcodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpSet(pub u64);

impl OpSet {
    #[inline]
    pub fn has(self, byte: u8) -> bool {
        self.0 & OpSet::bit(byte) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    fn bit(byte: u8) -> u64 {
        1u64.checked_shl(byte.wrapping_sub(FIRST_ADDED).into()).unwrap_or(0)
    }
}

/// Bytes outside the range of added opcodes are ignored.
impl FromIterator<u8> for OpSet {
    fn from_iter<I: IntoIterator<Item = u8>>(bytes: I) -> OpSet {
        OpSet(bytes.into_iter().fold(0, |set, byte| set | OpSet::bit(byte)))
    }
}

/// The header of added code version 1, which has no annex. It ends at the address `HOOK` jumps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OldHeader {
    pub address: u16,
    pub ops: OpSet,
    pub helpers: u16,
    /// The address of the list of companions, or 0 if there is none.
    pub companions: u16,
}

impl OldHeader {
    /// The signature. The opcode set and the addresses of the helpers and companions follow it.
    pub const MARK: [u8; 3] = *b"FS\x01";
    const SIZE: u16 = 11;
    const HOOK: u16 = 0xA6C6;
    const JUMP: u8 = 0x4C;

    #[inline]
    pub fn find(tables: &Tables) -> Option<OldHeader> {
        if tables.at(Self::HOOK) == Self::JUMP { OldHeader::read(tables) } else { None }
    }

    #[inline(never)]
    fn read(tables: &Tables) -> Option<OldHeader> {
        let address = tables.word_at(Self::HOOK + 1).wrapping_sub(Self::SIZE);
        let at = |offset| address.wrapping_add(offset);
        ([0, 1, 2].map(|offset| tables.at(at(offset))) == Self::MARK).then(|| OldHeader {
            address,
            ops: OpSet(u32::from_le_bytes([3, 4, 5, 6].map(|offset| tables.at(at(offset)))).into()),
            helpers: tables.word_at(at(7)),
            companions: tables.word_at(at(9)),
        })
    }
}

#[inline]
pub fn ops(tables: &Tables) -> OpSet {
    match tables.has_annex() {
        true => OpSet(u64::from_le_bytes(tables.array_at(annex::OPCODES.address))),
        false => OldHeader::find(tables).map_or(OpSet(0), |header| header.ops),
    }
}

/// `[kind, companion]` pairs, in loading order. A companion's tiles are loaded after its kind's.
pub fn companions(tables: &Tables) -> impl Iterator<Item = [u8; 2]> {
    let list = match tables.has_annex() {
        true => Some(tables.block(Block::Companions)),
        false => OldHeader::find(tables).map(|header| header.companions).filter(|&list| list != 0),
    };
    let pairs = list.into_iter().flat_map(|list| (list..=u16::MAX).step_by(2));
    let pairs = pairs.take(MOST_COMPANIONS).map(|address| tables.word_at(address).to_le_bytes());
    pairs.take_while(|&[kind, _]| kind < 0x80)
}

/// The kinds whose tiles follow this one's.
pub fn companions_of(tables: &Tables, id: u8) -> impl Iterator<Item = u8> {
    companions(tables).filter(move |&[kind, _]| kind == id).map(|[_, companion]| companion)
}

/// The 6502's script cursor. If it points at the copy in `WINDOW`, this is the original's address.
pub fn cursor(ram: &Ram) -> u16 {
    let cursor = ram.word(SCRIPT_CURSOR);
    let is_in_copy = (WINDOW.0..WINDOW.0 + 8).contains(&cursor);
    if is_in_copy { cursor.wrapping_add(ram.word(WINDOW_OFFSET)) } else { cursor }
}
