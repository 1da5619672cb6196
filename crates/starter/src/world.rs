//! The area, its rooms and its colours.

use crate::scenery::SCENERY;
use crate::sheet::{Section, named, sheet};
use crate::{AREA_NAME, ROOM_NAMES, room_blocks};
use faxsprite_engine::GameData;
use faxsprite_engine::blocks::place_at;
use faxsprite_engine::data::art::Palettes;
use faxsprite_engine::data::tables::*;
use faxsprite_engine::data::world::{BlockLook, Destination, Door};
use faxsprite_engine::data::{Area, Placement, Screen};
use faxsprite_engine::ram::layout::NONE;

/// The tables that hold blocks. One with an entry for each area repeats these.
const BLOCK_TABLES: [(Table, &[&str]); 5] = [
    (CRUMBLING_BLOCKS, &["planks", "cracked planks", "splinters", "darkness"]),
    (MATTOCK_BLOCKS, &["boulder", "cracked boulder", "rubble", "darkness"]),
    (PUSHED_BLOCKS, &["darkness", "darkness", "carved stone", "carved stone"]),
    (DROPPED_LADDER, &["ladder"]),
    (SNAKE_BLOCKS, &["masonry"]),
];

pub(crate) fn fill(data: &mut GameData) {
    for (table, names) in BLOCK_TABLES {
        for (block, name) in data.tables.bytes_mut(table).iter_mut().zip(names.iter().cycle()) {
            *block = SCENERY.block_named(name);
        }
    }
    let colours = sheet!("art/palettes.txt");
    let (sprite_colours, room_colours) = colours.split_first().expect("the sprites' come first");
    data.art.sprite_palettes = vec![palettes(sprite_colours)];
    data.art.palettes = room_colours.iter().map(palettes).collect();
    data.art.tilesets = vec![SCENERY.tileset()];

    let mut area = Area {
        name: AREA_NAME.to_owned(),
        properties: [0; 256],
        looks: [BlockLook::default(); 256],
        screens: Vec::new(),
        screen_names: ROOM_NAMES.map(String::from).into(),
        doors: Vec::new(),
        passages: Vec::new(),
        gates: Vec::new(),
        region: 0,
        music: 0,
        pointers: [0; 23],
    };
    for (block, &(property, look)) in SCENERY.blocks.iter().enumerate() {
        (area.properties[block], area.looks[block]) = (property, look);
    }
    let rooms = sheet!("rooms.txt");
    for (number, name) in (0..).zip(ROOM_NAMES) {
        let room = named(&rooms, name);
        area.screens.push(screen(room, &area, &data.sprite_names, room_colours));
        area.doors.extend(room.all("door").map(|door| {
            let (place, behind) = door.split_once(" to ").unwrap_or((door, ""));
            let [column, row, lock] = room.exactly(place);
            let to = Destination::nearby(0, room.choice(behind, ROOM_NAMES), 0, 0);
            Door { screen: number, block: row * 16 + column, kind: 0, lock, to: Some(to) }
        }));
    }
    for to in area.doors.iter_mut().filter_map(|door| door.to.as_mut()) {
        let Screen { start, palette, .. } = area.screens[usize::from(to.screen)];
        (to.block, to.palette) = (start.map_or(0, |(x, y)| place_at(x, y)), palette);
    }
    data.areas = vec![area];
}

fn palettes(section: &Section) -> Palettes {
    const BLACK: u8 = 0x0F;
    let mut palettes = [BLACK; 16];
    for (palette, &(_, colours)) in palettes.chunks_mut(4).zip(&section.fields) {
        palette[1..].copy_from_slice(&section.exactly::<3>(colours));
    }
    palettes
}

fn screen(room: &Section, area: &Area, sprite_names: &[String], colours: &[Section]) -> Screen {
    let neighbour = |side| room.get(side).map_or(NONE, |name| room.choice(name, ROOM_NAMES));
    let placement = |text: &str| {
        let (name, numbers) = text.split_once(' ').unwrap_or((text, ""));
        let (place, dialogue) = numbers.split_once(" says ").unwrap_or((numbers, "255"));
        let ([x, y], [value]) = (room.exactly(place), room.exactly(dialogue));
        Placement { id: room.choice(name, sprite_names.iter().map(String::as_str)), x, y, value }
    };
    Screen {
        blocks: room_blocks(&room.rows.join("\n"), area).unwrap_or_else(|error| room.fail(error)),
        neighbours: ["left", "right", "above", "below"].map(neighbour),
        placements: room.all("sprite").map(placement).collect(),
        event: room.byte_or("event", NONE),
        tileset: 0,
        palette: room.choice(room.text("colours"), colours.iter().map(|section| section.name)),
        sprite_palette: 0,
        start: Some(room.array::<2>("start").into()),
    }
}
