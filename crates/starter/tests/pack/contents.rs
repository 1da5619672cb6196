use crate::sprites;
use faxsprite_engine::blocks::place_at;
use faxsprite_engine::data::sprite_ids::GAME_NAMES;
use faxsprite_engine::data::tables::{self, *};
use faxsprite_engine::data::world::property;
use faxsprite_engine::data::{Category, SPRITE_KINDS, Screen};
use faxsprite_engine::isa::{ACTIONS, OPS};
use faxsprite_engine::ram::layout::NONE;
use faxsprite_engine::screen::SCREEN_TILE_ROOM;
use faxsprite_engine::tiles;
use faxsprite_script::{NoIncludes, Options, assemble};
use faxsprite_starter::{ARENA, ROOM_NAMES, SCRIPTS, SCRIPTS_NAME, data};

#[test]
fn scripts_pass_the_checker_and_use_every_opcode_and_action() {
    let assembly = assemble(SCRIPTS_NAME, SCRIPTS, &mut NoIncludes, &Options::default());
    assert_eq!(assembly.render(false), "");
    let code = assembly.program.unwrap().code;
    let uses = |start: &[u8]| code.iter().any(|placed| placed.bytes.starts_with(start));
    for op in &OPS {
        assert!(uses(&[op.byte]), "no script uses {}", op.mnemonic);
    }
    let act = OPS.iter().find(|op| op.mnemonic == "Action").unwrap().byte;
    for action in &ACTIONS {
        assert!(uses(&[act, action.id]), "no script uses {}", action.name);
    }
}

#[test]
fn no_table_is_forgotten() {
    let data = data();
    let blank = |table: &&Table| data.tables.bytes(**table).iter().all(|&byte| byte == 0);
    let blank: Vec<_> = tables::ALL.iter().filter(blank).map(|table| table.name).collect();
    assert_eq!(blank, ["CLIMB_PIXELS", "SPELL_START_X"]);
}

#[test]
fn random_table_holds_every_byte_once() {
    let mut bytes = data().tables.bytes(RANDOM).to_vec();
    assert!(!bytes.is_sorted());
    bytes.sort_unstable();
    assert!(bytes.into_iter().eq(0..=255));
}

#[test]
fn every_id_and_frame_can_be_drawn() {
    let data = data();
    for id in 0..SPRITE_KINDS {
        assert!(data.animations[usize::from(id)].is_some(), "sprite {id}");
        let tiles = data.art.sprites[usize::from(id)].len();
        assert_eq!(tiles, usize::from(data.tables.get(TILE_COUNTS, id)), "sprite {id}");
    }
    for number in 0..=255 {
        assert!(!data.sprite_frames.get(number).unwrap().cells.is_empty(), "frame {number}");
        assert!(data.hero_frames.get(number).is_some(), "hero frame {number}");
    }
}

#[test]
fn a_name_means_one_id_with_or_without_a_rom() {
    let data = data();
    for (id, name) in sprites(&data) {
        let in_game = (0..).zip(GAME_NAMES);
        let clash = sprites(&data).chain(in_game).find(|&(other, it)| it == name && other != id);
        assert_eq!(clash, None, "sprite {id}");
    }
}

#[test]
fn every_category_has_a_sprite() {
    let data = data();
    for category in Category::ALL {
        assert!(sprites(&data).any(|(id, _)| data.category(id) == Some(category)), "{category:?}");
    }
}

#[test]
fn nothing_starts_in_a_wall_and_every_room_has_space_for_a_guest() {
    let data = data();
    let area = &data.areas[0];
    let in_wall = |room: &Screen, x: u8, y: u8, size: u8| {
        let [width, height] = [SIZE_WIDTHS, SIZE_HEIGHTS].map(|table| data.tables.get(table, size));
        let pixels = (x..=x + width).flat_map(|x| (y..=y + height).map(move |y| (x, y)));
        pixels
            .map(|(x, y)| area.properties[usize::from(room.blocks[usize::from(place_at(x, y))])])
            .any(|property| data.tables.get(SOLID_PROPERTIES, property) != 0)
    };
    for (room, name) in area.screens.iter().zip(ROOM_NAMES) {
        let (x, y) = room.start.unwrap();
        assert!(!in_wall(room, x, y, 1), "the hero in {name}");
        for it in &room.placements {
            assert!(!in_wall(room, it.x, it.y, data.tables.get(SIZES, it.id)), "{it:?} in {name}");
        }
        let loaded: u16 = room.placements.iter().map(|it| tiles::count(&data, it.id)).sum();
        let guest: u16 = (0..SPRITE_KINDS).map(|id| tiles::count(&data, id)).max().unwrap();
        assert!(loaded + guest <= SCREEN_TILE_ROOM, "{name} loads {loaded} tiles, a guest {guest}");
        assert!(room.placements.len() < 8, "{name}");
    }
    assert_eq!(area.screens[usize::from(ARENA)].placements, []);
}

#[test]
fn neighbours_lead_back_and_doors_are_doors() {
    let area = &data().areas[0];
    for (number, room) in (0..).zip(&area.screens) {
        for (side, &next) in room.neighbours.iter().enumerate().filter(|&(_, &next)| next != NONE) {
            assert_eq!(area.screens[usize::from(next)].neighbours[side ^ 1], number);
        }
    }
    for door in &area.doors {
        let block = area.screens[usize::from(door.screen)].blocks[usize::from(door.block)];
        assert_eq!(area.properties[usize::from(block)], property::DOOR);
    }
}
