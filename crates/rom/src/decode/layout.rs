//! One area's blocks, and the screens or rooms that are built from them.

use super::view::{Read, View};
use crate::{Rom, loader};
use core::cell::Cell;
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::data::world::BlockLook;

/// The visible blocks of a map. A ROM stores only these; the rest are unpacked from what follows.
pub const VISIBLE_BLOCKS: usize = 13 * 16;

/// Where an area's data lies.
///
/// Original: bank 15, `$DC78`.
pub struct Layout<'a> {
    /// The bank that holds everything but the block maps.
    pub view: View<'a>,
    pub header: u16,
    /// The attributes of the blocks, then each of their four tiles.
    pub looks: [u16; 5],
    pub properties: u16,
    pub neighbours: u16,
    pub doors: u16,
    pub door_targets: u16,
    pub map_bank: u8,
    map_view: View<'a>,
    pub maps: u16,
    /// For each two-bit copy code, its source's offset from the block being unpacked.
    copy_offsets: [u8; 3],
}

impl Layout<'_> {
    pub fn of(rom: &Rom, area: u8) -> Read<Layout<'_>> {
        let view = rom.view_of(loader::AREA_BANK);
        let header = view.pointer(view.pointer(BASE, 0)?, area)?;
        let look = |part| view.pointer(view.pointer(header, 0)?, part);
        let map_bank = rom.entry(loader::SCREEN_BANKS, area)?;
        let map_view = rom.view(map_bank);
        Ok(Layout {
            view,
            header,
            looks: [look(0)?, look(1)?, look(2)?, look(3)?, look(4)?],
            properties: view.pointer(header, 1)?,
            neighbours: view.pointer(header, 2)?,
            doors: view.pointer(header, 3)?,
            door_targets: view.pointer(header, 4)?,
            map_bank,
            map_view,
            maps: map_view.pointer(BASE, rom.entry(loader::SCREEN_TABLE_NUMBERS, area)?)?,
            copy_offsets: map_view.bytes(rom.address(loader::BLOCK_COPY_OFFSETS), 0u8)?,
        })
    }

    /// These addresses as the game keeps them in RAM.
    pub fn pointers(&self) -> [u8; 23] {
        let before_bank = [self.maps, self.header].into_iter().chain(self.looks);
        let before_bank = before_bank.chain([self.properties, self.neighbours]);
        let after_bank = [self.doors, self.door_targets].into_iter().flat_map(u16::to_le_bytes);
        let mut bytes =
            before_bank.flat_map(u16::to_le_bytes).chain([self.map_bank]).chain(after_bank);
        core::array::from_fn(|_| bytes.next().unwrap_or_default())
    }

    /// The most block maps that the area can have.
    pub fn map_count(&self) -> u8 {
        self.map_view.table_length(self.maps, BASE, &[])
    }

    pub fn properties(&self) -> Read<[u8; 256]> {
        Ok(self.view.bytes(self.properties, 0u8)?.map(|property| property & 0x0F))
    }

    pub fn looks(&self) -> Read<[BlockLook; 256]> {
        let [attributes, tiles @ ..] = self.looks.map(|part| self.view.bytes::<256>(part, 0u8));
        let (attributes, tiles) = (attributes?, [tiles[0]?, tiles[1]?, tiles[2]?, tiles[3]?]);
        Ok(core::array::from_fn(|block| BlockLook {
            tiles: tiles.each_ref().map(|corner| corner[block]),
            attributes: attributes[block],
        }))
    }

    pub fn neighbours(&self, map: u8) -> Read<[u8; 4]> {
        self.view.bytes(self.neighbours, 4 * u16::from(map))
    }

    /// Unpacks a block map. Two bits copy the block to the left, above, or above and to the left;
    /// their fourth value says that eight bits of a new block follow.
    ///
    /// Original: bank 15, `$D1F6`.
    pub fn blocks(&self, map: u8) -> Read<[u8; 256]> {
        self.blocks_and_size(map).map(|(blocks, _)| blocks)
    }

    /// A block map, and the bytes that its visible part takes.
    pub fn blocks_and_size(&self, map: u8) -> Read<([u8; 256], usize)> {
        let start = self.map_view.pointer(self.maps, map)?;
        let (position, mut size) = (Cell::new(0usize), 0);
        let bits = |count: usize| {
            (0..count).try_fold(0, |value, _| {
                // The game counts bytes in 8 bits.
                let byte = self.map_view.byte(start, (position.get() / 8) as u8)?;
                let bit = byte >> (7 - position.get() % 8) & 1;
                position.set(position.get() + 1);
                Ok(value << 1 | bit)
            })
        };
        let mut blocks = [0; 256];
        for place in 0..=u8::MAX {
            blocks[usize::from(place)] = match self.copy_offsets.get(usize::from(bits(2)?)) {
                Some(&offset) => blocks[usize::from(place.wrapping_add(offset))],
                None => bits(8)?,
            };
            if usize::from(place) < VISIBLE_BLOCKS {
                size = position.get().div_ceil(8).min(256);
            }
        }
        blocks[0xF0..].fill(0);
        Ok((blocks, size))
    }

    /// Packs the first blocks of a map.
    pub fn pack(&self, blocks: &[u8]) -> Vec<u8> {
        let mut bits = Vec::new();
        for (place, &block) in (0..=u8::MAX).zip(blocks) {
            let copies = |offset: &u8| {
                let from = place.wrapping_add(*offset);
                from < place && blocks[usize::from(from)] == block
            };
            let (code, length) = match self.copy_offsets.iter().position(copies) {
                Some(code) => (code, 2),
                None => (3 << 8 | usize::from(block), 10),
            };
            bits.extend((0..length).rev().map(|bit| (code >> bit & 1) as u8));
        }
        bits.resize(bits.len().next_multiple_of(8), 0);
        bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit)).collect()
    }
}
