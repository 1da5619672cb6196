//! The data model as parts that a ROM stores one by one.

use crate::decode::art::Gear;
use crate::decode::frames::{self, Owner};
use crate::decode::layout::VISIBLE_BLOCKS;
use crate::decode::view::END;
use crate::decode::ways::{BUILDING_DOOR, REGION_DOOR};
use crate::decode::{notes, placements};
use core::fmt;
use faxsprite_engine::GameData;
use faxsprite_engine::data::world::{BUILDINGS, Door, Passage};
use faxsprite_engine::data::{Area, SPRITE_KINDS, ScreenId};
use std::collections::BTreeMap;

/// A separately stored piece of data. In a part of an area, the first field is the area's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Sprites(ScreenId),
    Blocks(ScreenId),
    Neighbours(ScreenId),
    Properties(u8),
    /// The attributes of the blocks, or one of their four tiles.
    Looks(u8, u8),
    Doors(u8),
    /// Where one kind of door leads.
    DoorTarget(u8, u8),
    Passages(u8),
    Gates(u8),
    SpriteTiles(u8),
    /// The tiles of a kind's own art.
    Art(u8),
    /// The poses of a kind's own art.
    Poses(u8),
    Frame(Owner, u8),
    FrameTable(Owner),
    Tileset(u8),
    CommonTiles,
    GearTile(Gear, u8, u8),
    Palette(u8),
    SpritePalette(u8),
    Notes,
}

/// The bytes of each part, unpacked, or `None` if the format cannot hold it.
pub type Contents = BTreeMap<Part, Option<Vec<u8>>>;

pub fn contents(data: &GameData) -> Contents {
    let mut parts = Contents::new();
    for (area, its) in (0..).zip(&data.areas) {
        for (number, screen) in (0..=u8::MAX).zip(&its.screens) {
            parts.insert(
                Part::Sprites(ScreenId { area, number }),
                placements::encode(&screen.placements, screen.event),
            );
        }
    }
    let mut add = |part, bytes: &[u8]| {
        // Doors of one kind have one target, and so must agree on it.
        parts.entry(part).or_insert_with(|| Some(bytes.to_vec())).take_if(|first| first != bytes);
    };
    (0..).zip(&data.areas).for_each(|(number, area)| area_contents(number, area, &mut add));
    for (owner, set) in [(Owner::Sprites, &data.sprite_frames), (Owner::Hero, &data.hero_frames)] {
        for number in (0..=u8::MAX).take(set.listed) {
            set.get(number)
                .inspect(|frame| add(Part::Frame(owner, number), &frames::encode(frame)));
        }
    }
    let art = &data.art;
    let numbers = || 0..=u8::MAX;
    numbers()
        .zip(&art.sprites)
        .filter(|&(id, _)| id < SPRITE_KINDS && data.tables.model(id) == id)
        .filter(|&(id, _)| !data.tables.has_own_art(id))
        .for_each(|(id, tiles)| add(Part::SpriteTiles(id), tiles.as_flattened()));
    numbers().zip(&art.tilesets).for_each(|(n, tiles)| add(Part::Tileset(n), tiles.as_flattened()));
    // The first colour comes from the sprite palette.
    numbers().zip(&art.palettes).for_each(|(n, colours)| add(Part::Palette(n), &colours[1..]));
    numbers()
        .zip(&art.sprite_palettes)
        .for_each(|(n, colours)| add(Part::SpritePalette(n), colours));
    for (gear, sets) in
        [(Gear::Outfit, &art.outfits), (Gear::Weapon, &art.weapons), (Gear::Shield, &art.shields)]
    {
        for (number, tiles) in numbers().zip(sets) {
            numbers()
                .zip(tiles)
                .for_each(|(index, tile)| add(Part::GearTile(gear, number, index), tile));
        }
    }
    add(Part::CommonTiles, art.common.as_flattened());
    add(Part::Notes, &notes::encode(data));
    parts
}

fn area_contents(area: u8, its: &Area, add: &mut impl FnMut(Part, &[u8])) {
    for (number, screen) in (0..=u8::MAX).zip(&its.screens) {
        add(Part::Blocks(ScreenId { area, number }), &screen.blocks[..VISIBLE_BLOCKS]);
        add(Part::Neighbours(ScreenId { area, number }), &screen.neighbours);
    }
    let used = ..used_blocks(its);
    add(Part::Properties(area), &its.properties[used]);
    add(Part::Looks(area, 0), &its.looks.map(|look| look.attributes)[used]);
    for corner in 0..4 {
        add(
            Part::Looks(area, corner + 1),
            &its.looks.map(|look| look.tiles[usize::from(corner)])[used],
        );
    }
    let passage = |&Passage { screen, to }: &Passage| [screen, to.screen, to.block, to.palette];
    add(Part::Passages(area), &list(its.passages.iter().map(passage)));
    if area == BUILDINGS {
        return;
    }
    let gate =
        |&Passage { screen, to }: &Passage| [screen, to.area, to.screen, to.block, to.palette];
    add(Part::Gates(area), &list(its.gates.iter().map(gate)));
    // In a building, the arrival point comes from the room and not from the door.
    let arrival = |door: &Door| door.to.filter(|to| to.area != BUILDINGS).map_or(0, |to| to.block);
    add(
        Part::Doors(area),
        &list(its.doors.iter().map(|door| [door.screen, door.block, door.kind, arrival(door)])),
    );
    for door in its.doors.iter().filter(|door| door.kind < REGION_DOOR) {
        let Some(to) = door.to else { continue };
        let look = if door.kind < BUILDING_DOOR { to.palette } else { to.map };
        add(Part::DoorTarget(area, door.kind), &[to.screen, look, door.lock]);
    }
}

/// The length of an area's block tables: one more than the highest block that its screens use.
pub fn used_blocks(area: &Area) -> usize {
    let blocks = area.screens.iter().flat_map(|screen| &screen.blocks[..VISIBLE_BLOCKS]);
    blocks.max().map_or(0, |&last| usize::from(last) + 1)
}

fn list<const N: usize>(records: impl Iterator<Item = [u8; N]>) -> Vec<u8> {
    records.flatten().chain([END]).collect()
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Part::Sprites(screen) => write!(f, "the sprites of screen {screen}"),
            Part::Blocks(screen) => write!(f, "the blocks of screen {screen}"),
            Part::Neighbours(screen) => write!(f, "the neighbours of screen {screen}"),
            Part::Properties(area) => write!(f, "the properties of the blocks of area {area}"),
            Part::Looks(area, _) => write!(f, "the looks of the blocks of area {area}"),
            Part::Doors(area) => write!(f, "the doors of area {area}"),
            Part::DoorTarget(area, kind) => write!(f, "the doors of kind {kind} in area {area}"),
            Part::Passages(area) => write!(f, "the passages of area {area}"),
            Part::Gates(area) => write!(f, "the gates of area {area}"),
            Part::SpriteTiles(id) => write!(f, "the tiles of sprite {id}"),
            Part::Poses(id) => write!(f, "the poses of sprite {id}"),
            Part::Art(id) => write!(f, "the art of sprite {id}"),
            Part::Frame(Owner::Sprites, number) => write!(f, "frame {number} of the sprites"),
            Part::Frame(_, number) => write!(f, "frame {number} of the hero"),
            Part::FrameTable(_) => write!(f, "a longer table of frames"),
            Part::Tileset(number) => write!(f, "tileset {number}"),
            Part::CommonTiles => write!(f, "the common tiles"),
            Part::GearTile(..) => write!(f, "the tiles of the hero's gear"),
            Part::Palette(number) => write!(f, "palette {number}"),
            Part::SpritePalette(number) => write!(f, "sprite palette {number}"),
            Part::Notes => write!(f, "the record of these changes"),
        }
    }
}
