//! Which of our opcodes a game has. The header of their 6502 code says so, in a pack as in a ROM.

use crate::data::Tables;
use crate::isa::FIRST_ADDED;

/// Where the game's interpreter jumps to our code, which starts with its header.
pub const DISPATCH_HOOK: u16 = 0xA6C6;
/// The size of the header, which ends where that jump lands: `FS`, the version, four bytes with a
/// bit for each opcode, and the addresses of the helpers and of the list of companions.
pub const HEADER_SIZE: u16 = 11;
/// The first bytes of the header.
pub const MARK: [u8; 2] = *b"FS";
/// The latest version of the code. In a frame, all versions do the same.
pub const VERSION: u8 = 2;
/// The most pairs that the list of companions can hold.
pub const MOST_COMPANIONS: usize = 127;

const JUMP: u8 = 0x4C;

/// A set of our opcodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpSet(pub u32);

impl OpSet {
    #[inline]
    pub fn has(self, byte: u8) -> bool {
        self.0 & OpSet::bit(byte) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    fn bit(byte: u8) -> u32 {
        1u32.checked_shl(byte.wrapping_sub(FIRST_ADDED).into()).unwrap_or(0)
    }
}

/// Of any bytes, those that can be opcodes of ours.
impl FromIterator<u8> for OpSet {
    fn from_iter<I: IntoIterator<Item = u8>>(bytes: I) -> OpSet {
        OpSet(bytes.into_iter().fold(0, |set, byte| set | OpSet::bit(byte)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub address: u16,
    pub version: u8,
    pub ops: OpSet,
    pub helpers: u16,
    /// 0 if there are none.
    pub companions: u16,
}

impl Header {
    #[inline]
    pub fn find(tables: &Tables) -> Option<Header> {
        if tables.at(DISPATCH_HOOK) == JUMP { Header::read(tables) } else { None }
    }

    #[inline(never)]
    fn read(tables: &Tables) -> Option<Header> {
        let address = tables.word_at(DISPATCH_HOOK + 1).wrapping_sub(HEADER_SIZE);
        let word = |offset| tables.word_at(address.wrapping_add(offset));
        let [mark @ .., version] = [0, 1, 2].map(|offset| tables.at(address.wrapping_add(offset)));
        (mark == MARK && (1..=VERSION).contains(&version)).then(|| Header {
            address,
            version,
            ops: OpSet(u32::from(word(3)) | u32::from(word(5)) << 16),
            helpers: word(7),
            companions: word(9),
        })
    }
}

#[inline]
pub fn ops(tables: &Tables) -> OpSet {
    Header::find(tables).map_or(OpSet(0), |header| header.ops)
}

/// Pairs of a kind and a companion, whose tiles are loaded after that kind's, in this order.
pub fn companions(tables: &Tables) -> impl Iterator<Item = [u8; 2]> {
    let list = Header::find(tables).map(|header| header.companions).filter(|&list| list != 0);
    let pairs = list.into_iter().flat_map(|list| (list..=u16::MAX).step_by(2));
    let pairs = pairs.take(MOST_COMPANIONS).map(|address| tables.word_at(address).to_le_bytes());
    pairs.take_while(|&[kind, _]| kind < 0x80)
}

/// The kinds whose tiles follow this one's.
pub fn companions_of(tables: &Tables, id: u8) -> impl Iterator<Item = u8> {
    companions(tables).filter(move |&[kind, _]| kind == id).map(|[_, companion]| companion)
}
