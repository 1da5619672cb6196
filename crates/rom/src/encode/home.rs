//! Where a ROM keeps each part, found as the decoder finds it.

use super::Part;
use crate::decode::frames::{self, Table};
use crate::decode::layout::Layout;
use crate::decode::placements::SpriteLists;
use crate::decode::view::{Read, entry_of};
use crate::decode::{art, notes, ways};
use crate::loader::{self, Operand};
use crate::{Rom, space};
use core::ops::Range;
use faxsprite_engine::GameData;
use faxsprite_engine::data::ScreenId;
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::data::world::BUILDINGS;

pub struct Home {
    pub bank: u8,
    /// Empty for a part that the ROM does not have yet.
    pub addresses: Range<usize>,
    pub pointer: Pointer,
}

/// How the game finds a part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    /// By an address that we do not patch, so the part cannot move.
    Fixed,
    /// By the word at this address of the same bank, which holds the part's address less `base`.
    At { address: u16, base: u16 },
    /// Nothing points at it.
    None,
}

impl Home {
    pub fn of(rom: &Rom, data: &GameData, part: Part) -> Option<Home> {
        let layout = |area| Layout::of(rom, area).ok();
        let area_bank = rom.number(loader::AREA_BANK);
        let fixed = |bank, start: u16, size| Home::new(bank, start, size, Pointer::Fixed);
        let pointed = |bank, address, base: u16, size| {
            let start = rom.view(bank).word(address, 0).ok()?.wrapping_add(base);
            Home::new(bank, start, size, Pointer::At { address, base })
        };
        let list = |lists: Operand, area, size: Option<usize>| {
            pointed(rom.fixed_bank_number(), entry_of(rom.address(lists), area), 0, size?)
        };
        let used_blocks =
            |area: u8| data.areas.get(usize::from(area)).map(super::part::used_blocks);
        let palette = |first: u16, number: u8, size| {
            fixed(rom.number(loader::PALETTE_BANK), first + 16 * u16::from(number), size)
        };
        match part {
            Part::Sprites(screen) => {
                let lists = SpriteLists::of(rom, screen.area, data.areas.len() as u8).ok()??;
                // A table cannot grow, so a screen that the ROM lacks has no place.
                data.screen(screen.area, screen.number)?;
                let (_, size) = lists.screen_and_size(screen.number).ok()?;
                pointed(
                    rom.number(loader::SPRITE_LIST_BANK),
                    entry_of(lists.table, screen.number),
                    0,
                    size,
                )
            }
            Part::Blocks(screen) => {
                let layout = layout(screen.area)?;
                let map = map_of(&layout, data, screen)?;
                let (_, size) = layout.blocks_and_size(map).ok()?;
                pointed(layout.map_bank, entry_of(layout.maps, map), BASE, size)
            }
            Part::Neighbours(screen) => {
                let layout = layout(screen.area)?;
                let offset = 4 * u16::from(map_of(&layout, data, screen)?);
                fixed(area_bank, layout.neighbours.wrapping_add(offset), 4)
            }
            Part::Properties(area) => {
                fixed(area_bank, layout(area)?.properties, used_blocks(area)?)
            }
            Part::Looks(area, which) => {
                fixed(area_bank, layout(area)?.looks[usize::from(which)], used_blocks(area)?)
            }
            Part::Doors(area) => {
                let layout = layout(area)?;
                let size = list_size(ways::door_records(&layout), 4)?;
                // If the list has no end mark, the bytes after it are not its own: free none.
                let is_whole = size == 4 * data.areas.get(usize::from(area))?.doors.len() + 1;
                pointed(
                    area_bank,
                    entry_of(layout.header, 3),
                    BASE,
                    if is_whole { size } else { 0 },
                )
            }
            Part::DoorTarget(area, kind) => {
                let offset = ways::door_target(rom, area, kind).into();
                fixed(area_bank, layout(area)?.door_targets.wrapping_add(offset), 3)
            }
            Part::Passages(area) => {
                list(loader::PASSAGE_LISTS, area, list_size(ways::passages(rom, area), 4))
            }
            Part::Gates(area) => {
                list(loader::GATE_LISTS, area, list_size(ways::gates(rom, area), 5))
            }
            Part::SpriteTiles(id) => {
                let (bank, address) = art::sprite_pointer(rom, id).ok()?;
                pointed(
                    bank,
                    address,
                    BASE,
                    16 * usize::from(rom.entry(loader::SPRITE_TILE_COUNTS, id).ok()?),
                )
            }
            Part::Frame(owner, number) => {
                let table = Table::of(rom, owner).ok()?;
                let address = table.entry(number);
                if usize::from(number) >= table.length() {
                    return Home::new(table.bank, BASE, 0, Pointer::At { address, base: BASE });
                }
                let view = rom.view(table.bank);
                let first = view.byte(view.pointer(address, 0).ok()?, 0u8).ok()?;
                let home = pointed(
                    table.bank,
                    address,
                    BASE,
                    frames::size(first, &table.frame(number).ok()?),
                )?;
                // The length of the portraits' table is a guess, so their frames are not moved.
                Some(if owner == frames::Owner::Portraits {
                    Home { pointer: Pointer::Fixed, ..home }
                } else {
                    home
                })
            }
            Part::FrameTable(owner) => Some(Home::of_frame_table(&Table::of(rom, owner).ok()?)),
            Part::Tileset(number) => {
                let (source, places) = art::tileset_source(rom, number).ok()?;
                fixed(rom.number(loader::TILESET_BANK), source, places.len())
            }
            Part::CommonTiles => {
                let start =
                    rom.view_of(loader::COMMON_BANK).pointer(rom.address(loader::COMMON_TILES), 0);
                fixed(rom.number(loader::COMMON_BANK), start.ok()?, 16 * data.art.common.len())
            }
            Part::GearTile(gear, number, index) => fixed(
                rom.number(loader::HERO_TILE_BANK),
                art::gear_tile(rom, gear, number, index).ok()?,
                16,
            ),
            Part::Palette(number) => palette(art::PALETTES + 1, number, 15),
            Part::SpritePalette(number) => palette(art::SPRITE_PALETTES, number, 16),
            Part::Art(_) | Part::Poses(_) => None,
            Part::Notes => {
                let addresses =
                    notes::find(rom).map_or(BASE.into()..BASE.into(), |(addresses, _)| addresses);
                Some(Home { bank: notes::bank(rom), addresses, pointer: Pointer::None })
            }
        }
    }

    pub fn of_frame_table(table: &Table<'_>) -> Home {
        let pointer = Pointer::At { address: table.pointer, base: BASE };
        Home::new(table.bank, table.start, 2 * table.length(), pointer).unwrap_or(Home {
            bank: table.bank,
            addresses: BASE.into()..BASE.into(),
            pointer: Pointer::Fixed,
        })
    }

    /// Clips the addresses to the bank's end.
    fn new(bank: u8, start: u16, size: usize, pointer: Pointer) -> Option<Home> {
        let (window, start) = (space::window(bank), usize::from(start));
        let addresses = match pointer {
            _ if window.contains(&start) => start..window.end.min(start + size),
            Pointer::At { .. } => window.start..window.start,
            _ => return None,
        };
        let is_in_bank = |address: u16| {
            window.contains(&address.into()) && window.contains(&(usize::from(address) + 1))
        };
        (!matches!(pointer, Pointer::At { address, .. } if !is_in_bank(address))).then_some(Home {
            bank,
            addresses,
            pointer,
        })
    }
}

/// A part's content as the ROM holds it.
pub fn stored(rom: &Rom, part: Part, content: &[u8]) -> Option<Vec<u8>> {
    match part {
        Part::Blocks(screen) => Some(Layout::of(rom, screen.area).ok()?.pack(content)),
        Part::Tileset(number) => {
            let (_, places) = art::tileset_source(rom, number).ok()?;
            let start = places.start.checked_sub(16 * art::FIRST_BACKGROUND_TILE)?;
            content.get(start..start + places.len()).map(<[u8]>::to_vec)
        }
        _ => Some(content.to_vec()),
    }
}

fn map_of(layout: &Layout<'_>, data: &GameData, screen: ScreenId) -> Option<u8> {
    let blocks = data.screen(screen.area, screen.number)?.blocks;
    match screen.area {
        BUILDINGS => (0..layout.map_count()).find(|&room| layout.blocks(room) == Ok(blocks)),
        _ => Some(screen.number),
    }
}

fn list_size<T>(mut records: impl Iterator<Item = Read<T>>, each: usize) -> Option<usize> {
    records.try_fold(1, |size, record| record.ok().map(|_| size + each))
}
