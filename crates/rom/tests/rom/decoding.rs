//! From banks to the data model, on small edits of the sample image.

use crate::{HEADER, hack, offset};
use faxsprite_engine::data::world::{Destination, Door, Journey, Passage, property};
use faxsprite_engine::data::{Animation, Cell, Placement};
use faxsprite_engine::screen;
use faxsprite_rom::{Rom, Warning, sample};

const DOORS: u16 = 0x8050;
const DOOR_TARGETS: u16 = 0x8060;
/// Makes doors of all the air.
const ALL_DOORS: (usize, u16, &[u8]) = (3, 0x8100, &[property::DOOR]);

/// The warnings that the sample image does not have anyway.
fn warnings(rom: &Rom) -> Vec<String> {
    let usual = hack(&[]).decode().warnings;
    let all = rom.decode().warnings.into_iter();
    all.filter(|warning| !usual.contains(warning)).map(|warning| warning.to_string()).collect()
}

#[test]
fn a_screen_has_its_blocks_neighbours_and_sprites() {
    let data = hack(&[]).data();
    assert!(data.areas.iter().map(|area| area.screens.len()).eq([2; 8]));
    let screen = data.screen(1, 1).unwrap();
    assert_eq!(screen.blocks, std::array::from_fn(|place| u8::from(place / 16 == 11)));
    assert_eq!(screen.neighbours, [0, 0xFF, 0xFF, 0xFF]);
    assert_eq!(screen.placements, [Placement { id: 4, x: 128, y: 144, value: 7 }]);
    assert_eq!((screen.event, data.screen(1, 0).unwrap().event), (1, 0xFF));
    assert_eq!(data.areas[1].properties[..3], [0, 1, 0]);
}

#[test]
fn short_codes_copy_the_blocks_above() {
    // Row 12 starts with a new block of air, a copy from above, and one from above and to the left.
    let rom = hack(&[(0, 0x8006 + 50, &[0b0001_1000])]);
    assert_eq!(rom.data().screen(0, 0).unwrap().blocks[0xC0..0xC3], [0, 1, 1]);
}

#[test]
fn sprites_past_the_last_value_have_none() {
    let rom = hack(&[(11, 0x8226, &[4, 0x11, 5, 0x22, 0xFF, 9, 0xFF, 0])]);
    let data = rom.data();
    let screen = data.screen(0, 1).unwrap();
    assert!(screen.placements.iter().map(|placed| placed.value).eq([9, 0xFF]));
    assert_eq!(screen.event, 0xFF);
}

#[test]
fn a_palette_spreads_from_a_door_to_the_screens_beside_it() {
    let rom = hack(&[
        ALL_DOORS,
        (3, DOORS, &[0, 0x92, 1, 0x95, 0xFF]),
        (3, DOOR_TARGETS + 4, &[1, 40, 3]),
    ]);
    let data = rom.data();
    let area = &data.areas[1];
    let to = Some(Destination::nearby(1, 1, 0x95, 40));
    assert_eq!(area.doors, [Door { screen: 0, block: 0x92, kind: 1, lock: 3, to }]);
    assert!(
        area.screens
            .iter()
            .map(|screen| (screen.palette, screen.start))
            .eq([(40, None), (40, Some((80, 144)))])
    );
    assert_eq!(data.art.palettes.len(), 41);
}

#[test]
fn a_door_gives_a_scene_its_room_even_from_a_moved_table() {
    let rom = hack(&[
        ALL_DOORS,
        (3, DOORS, &[0, 0x92, 0x20, 0, 0xFF]),
        (3, DOOR_TARGETS + 0x80, &[1, 1, 0]),
        (15, 0xE582, &[0x80, 0xFF]),
        (15, 0xFF80, &[5, 6]),
        (15, 0xE613, &[7, 8]),
        (15, 0xE61D, &[0, 0x8E]),
    ]);
    let data = rom.data();
    let scene = data.screen(4, 1).unwrap();
    assert_eq!((scene.palette, scene.tileset, scene.start), (6, 8, Some((224, 128))));
    assert_eq!((scene.sprite_palette, scene.neighbours), (1, [0xFF; 4]));
}

#[test]
fn gates_and_passages_are_followed() {
    let lists = [0, 1, 0x33, 9, 0xFF, 1, 5, 1, 0x44, 8, 0xFF];
    let rom = hack(&[
        (15, 0xEA39, &[0x80, 0xFF]),
        (15, 0xEA9E, &[0x85, 0xFF]),
        (15, 0xFF80, &lists),
        (3, 0x8100, &[property::GATE, property::PASSAGE]),
    ]);
    let data = rom.data();
    assert_eq!(
        data.areas[1].passages,
        [Passage { screen: 0, to: Destination::nearby(1, 1, 0x33, 9) }]
    );
    let to = Destination::nearby(5, 1, 0x44, 8);
    let to = Destination { journey: Journey::Area, tileset: Some(0), music: Some(0), ..to };
    assert_eq!(data.areas[1].gates, [Passage { screen: 1, to }]);
    assert_eq!([1, 5, 6].map(|area| data.screen(area, 1).unwrap().palette), [9, 8, 0]);
}

#[test]
fn frames_are_read_as_the_game_reads_them() {
    let rom = hack(&[
        (7, 0x8006, &[0x00, 0x01]),
        (7, 0x8100, &[0x00, 0x10, 0x00, 0x20, 0x00, 0x80, 0xFB, 0x7F]),
        (7, 0x8200, &[0x00, 0x10]),
        (7, 0x9000, &[0x11, 0xF8, 2, 8, 0xFF, 5, 0x41, 6, 0xFF, 0xFF]),
        (7, 0xA000, &[0xFF, 0, 0, 0, 77, 1]),
        (15, 0xFFFB, &[0x01]),
    ]);
    let frames = rom.data().sprite_frames;
    let frame = frames.get(0).unwrap();
    assert_eq!((frame.offset_x, frame.offset_y, frame.pivot, frame.columns), (-8, 2, 8, 2));
    let cell = |column, row, tile, attributes| Cell { column, row, tile, attributes };
    assert_eq!(frame.cells, [cell(1, 0, 5, 0x41), cell(0, 1, 6, 0xFF)]);
    assert_eq!(frames.get(128), Some(frame), "the second half of the table");
    assert_eq!(frames.get(1).unwrap().cells[128], cell(0, 8, 77, 1), "the index wraps");
    assert_eq!(frames.get(2), None, "it starts in RAM");
    assert_eq!(frames.get(3), None, "it runs into RAM");
}

#[test]
fn an_unknown_animation_is_none() {
    let routine = Animation::Walk.routines()[0] - 1;
    let data = hack(&[(14, Animation::table_entry(4), &routine.to_le_bytes())]).data();
    assert_eq!(data.animations[4..6], [Some(Animation::Walk), None]);
}

#[test]
fn a_sprites_tiles_come_from_the_bank_for_its_id() {
    let rom = hack(&[
        (15, 0xC259, &[6, 7]),
        (15, 0xCE1B + 0x38, &[2]),
        (7, 0x8000, &[0x20, 0]),
        (7, 0x8022, &[0x00, 0x30]),
        (7, 0xB010, &[9; 16]),
    ]);
    assert_eq!(rom.data().art.sprites[0x38], [[0; 16], [9; 16]]);
}

#[test]
fn a_part_that_cannot_be_read_is_a_warning_and_the_rest_loads() {
    let rom = hack(&[(11, 0x8210, &[0x40, 0x82]), (11, 0x8240, &[0x26, 0x82, 0x00, 0x60])]);
    assert_eq!(
        warnings(&rom),
        [
            "the sprites of screen eolis:1 cannot be read: the game would read $6000, which is not in \
          the ROM; that part is left empty"
        ]
    );
    let data = rom.data();
    assert_eq!(data.screen(0, 1).unwrap().blocks, data.screen(1, 1).unwrap().blocks);
    assert_eq!([0, 1].map(|screen| data.screen(0, screen).unwrap().placements.len()), [1, 0]);

    let says = |edit, text: &str| {
        let warnings = warnings(&hack(&[edit]));
        assert!(warnings.iter().any(|warning| warning.contains(text)), "{warnings:?}");
    };
    says((15, 0xFF00, &[0]), "the last passages of area eolis cannot be read: the list has no end");
    says((3, 0x8004, &[0x00, 0x80]), "the screens of area trunk cannot be read");
    says((11, 0x8221, &[0xFF]), "eolis has no sprite lists");
    says((12, 0x824D, &[0x67, 0xA3]), "the Japanese release");
    says((15, 0xEDC5, &[0x10]), "the tiles of weapon 0");
    says((8, 0x8008, &[0, 0x80]), "the tiles of common set 0 cannot be read");
}

#[test]
fn what_follows_a_door_list_without_an_end_makes_no_screen() {
    // The second record is on no screen, and the third on no door block. Both lead to screen 77.
    let records = [0, 0xB2, 1, 0x95, 9, 0xB2, 2, 0, 1, 0x12, 2, 0, 0xFF];
    let rom = hack(&[
        (3, 0x8101, &[property::DOOR]),
        (3, DOORS, &records),
        (3, DOOR_TARGETS + 4, &[1, 0, 0, 0, 77]),
    ]);
    assert_eq!(warnings(&rom), [""; 0]);
    let trunk = &rom.data().areas[1];
    assert_eq!(trunk.screens.len(), 2);
    let doors = trunk.doors.iter().map(|door| (door.block, door.to.map(|to| to.screen)));
    assert_eq!(Vec::from_iter(doors), [(0xB2, Some(1)), (0x12, None)]);
}

#[test]
fn a_gate_to_no_area_is_a_warning() {
    let gate = (15, 0xFF80, &[1, 9, 1, 0x44, 8, 0xFF][..]);
    let rom = hack(&[(15, 0xEA9E, &[0x80, 0xFF]), gate, (3, 0x8100, &[property::GATE])]);
    assert_eq!(
        warnings(&rom),
        ["the gate of screen trunk:1 leads to area 9, which has no such screen"]
    );
}

#[test]
fn a_flood_of_warnings_is_cut_short() {
    let warnings = hack(&[(6, 0x8000, &[0, 0x80]), (15, 0xC259, &[6, 6])]).decode().warnings;
    assert!(warnings.len() < 20 && matches!(warnings.last(), Some(Warning::More(80..))));
}

#[test]
fn damage_anywhere_gives_data() {
    /// Where the sample keeps its pointers, and the loader its operands and tables.
    const TARGETS: [(usize, u16, u16); 6] = [
        (0, 0x8000, 8),
        (3, 0x8000, 0x60),
        (11, 0x8210, 0x20),
        (15, 0xDC80, 0x300),
        (15, 0xCE80, 0xB0),
        (15, 0xE580, 0xC00),
    ];

    let mut random = fastrand::Rng::with_seed(1);
    let mut decoded = 0;
    for _ in 0..40 {
        let mut file = sample::image();
        for _ in 0..4 {
            let (bank, start, length) = random.choice(TARGETS).unwrap();
            file[offset(bank, start + random.u16(..length))] = random.u8(..);
        }
        file[random.usize(..HEADER)] = random.u8(..);
        let Ok(data) = Rom::parse(file).map(|rom| rom.data()) else { continue };
        decoded += 1;
        for (number, area) in (0..).zip(&data.areas) {
            for screen in [0, area.screens.len() - 1] {
                screen::load(&mut screen::new_game(), &data, number, screen as u8).unwrap();
            }
        }
    }
    assert!(decoded == 40, "only {decoded} were decoded");
}
