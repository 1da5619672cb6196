//! From the data model back to banks.

use crate::retail::retail_file;
use faxsprite_engine::GameData;
use faxsprite_engine::data::tables::TILE_COUNTS;
use faxsprite_engine::data::{Animation, Cell, Frame, Note, Placement, ScreenId};
use faxsprite_rom::space::{Space, Use, window};
use faxsprite_rom::{BANK_SIZE, EncodeError, Part, Rom, sample};

const SCREEN: ScreenId = ScreenId { area: 1, number: 1 };
const SPRITE: Placement = Placement { id: 5, x: 32, y: 48, value: 0xFF };

fn made_up(spare_tiles: usize) -> Rom {
    Rom::parse(sample::with_room(spare_tiles)).unwrap()
}

/// The data that was meant, and the ROM that holds it.
fn encode(rom: &Rom, change: impl FnOnce(&mut GameData)) -> Result<(GameData, Rom), EncodeError> {
    let before = rom.data();
    let mut after = before.clone();
    change(&mut after);
    rom.encode(&before, &after).map(|rom| (after, rom))
}

fn set_tiles(data: &mut GameData, id: u8, count: u8) {
    data.art.sprites[usize::from(id)] = (0..count).map(|number| [100 + id + number; 16]).collect();
    data.tables.bytes_mut(TILE_COUNTS)[usize::from(id)] = count;
}

#[test]
fn a_longer_list_moves_to_free_space_and_no_other_screen_changes() {
    let (meant, rom) = encode(&made_up(0), |data| data.place(SCREEN, SPRITE).unwrap()).unwrap();
    assert!(rom.data() == meant);
    let (meant, again) = encode(&rom, |data| data.areas[1].screens[1].placements.clear()).unwrap();
    assert!(again.data() == meant);
}

#[test]
fn tiles_take_the_room_of_those_they_replace_and_slide_together_if_they_must() {
    let grow = |count| encode(&made_up(2), |data| set_tiles(data, 4, count));
    let (meant, rom) = grow(2).unwrap();
    assert!(rom.data() == meant && rom.bank(6)[0x120..] == made_up(2).bank(6)[0x120..]);
    let (meant, rom) = encode(&made_up(0), |data| {
        set_tiles(data, 4, 0);
        set_tiles(data, 6, 2);
    })
    .unwrap();
    assert!(rom.data() == meant);
    assert_eq!(
        grow(5).err(),
        Some(EncodeError::NoRoom { part: Part::SpriteTiles(4), bank: 6, missing: 48 })
    );
}

#[test]
fn a_copy_shares_its_tiles_and_keeps_its_name() {
    let (meant, rom) = encode(&made_up(0), |data| {
        data.animations[5] = Some(Animation::Walk);
        data.copy_sprite(5, 37, "warden").unwrap();
        data.notes =
            vec![Note::Kind { id: 37, like: 5 }, Note::Art(4), Note::Removed(SCREEN, SPRITE, 2)];
    })
    .unwrap();
    assert!(GameData { tables: meant.tables.clone(), ..rom.data() } == meant);
}

#[test]
fn notes_of_version_1_are_read_and_damaged_ones_are_not() {
    let mut file = sample::with_room(0);
    let notes = b"K\x25\x05\x03impS\x04P\x01\x01\x05\x20\x30\xFF";
    let record =
        [b"faxsprite\x01\x10\x00", &notes[..], &crc32fast::hash(notes).to_le_bytes()].concat();
    let at = crate::offset(11, 0x9000);
    file[at..][..record.len()].copy_from_slice(&record);
    let data = Rom::parse(&file[..]).unwrap().data();
    assert_eq!(data.sprite_names[37], "imp");
    assert_eq!(
        data.notes,
        [Note::Kind { id: 37, like: 5 }, Note::Stats(4), Note::Placed(SCREEN, SPRITE)]
    );
    file[at + 17] ^= 1;
    assert_eq!(Rom::parse(file).unwrap().data().notes, []);
}

#[test]
fn the_table_of_frames_grows() {
    let cells = vec![Cell { column: 1, row: 2, tile: 3, attributes: 0x41 }];
    let frame = Frame { offset_x: -4, offset_y: 3, pivot: 8, columns: 2, cells };
    let (meant, rom) = encode(&made_up(0), |data| {
        (6..=255).for_each(|number| data.sprite_frames.set(number, frame.clone()));
    })
    .unwrap();
    assert!(rom.data().sprite_frames == meant.sprite_frames);
}

#[test]
fn what_the_rom_cannot_hold_is_an_error_that_names_it() {
    let error = |change: fn(&mut GameData)| encode(&made_up(0), change).err().unwrap().to_string();
    assert_eq!(
        error(|data| data.place(SCREEN, Placement { x: 33, ..SPRITE }).unwrap()),
        "the sprites of screen 1:1 cannot be stored in the game's format"
    );
    assert!(
        error(|data| data.areas[1].properties[1] = 2)
            .starts_with("the properties of the blocks of area 0 would change too")
    );
    assert!(
        error(|data| _ = data.add_screen(SCREEN, [0; 256]))
            .contains("screen 1:2 cannot be changed")
    );
}

#[test]
fn another_patch_keeps_its_bytes_and_those_that_may_end_it() {
    let mut bank = [0xFF; BANK_SIZE];
    bank[0x3D00..0x3D10].fill(0xEA);
    bank[0x3D18] = 0x60;
    let mut space = Space::default();
    space.survey(15, &bank, |_| false);
    assert_eq!(space.stretches(window(15), Use::Free), [0xFCCE..0xFD00, 0xFD1B..0xFFE0]);
    assert_eq!(space.allocate(&[20, 100], &[window(15)]), Ok(vec![0xFCCE, 0xFD1B]));
    assert_eq!(space.allocate(&[1, 1000], &[window(15)]), Err(1));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn each_kind_of_change_to_the_game_is_read_back() {
    let (meant, rom) = encode(&Rom::parse(retail_file()).unwrap(), |data| {
        data.place(SCREEN, SPRITE).unwrap();
        let trunk = &mut data.areas[1];
        trunk.screens[3].blocks[0x20..0x80].fill(0);
        trunk.screens[3].neighbours[2] = 4;
        (trunk.properties[1], trunk.looks[1].tiles[2]) = (4, 0x99);
        trunk.doors[1].lock = 2;
        trunk.doors.pop();
        trunk.gates.push(faxsprite_engine::data::world::Passage { screen: 3, ..trunk.gates[0] });
        trunk.passages[0].to.block = 0x44;
        set_tiles(data, 42, 7);
        let art = &mut data.art;
        (art.tilesets[1][200], art.common[3], art.palettes[6][2]) = ([1; 16], [2; 16], 0x2A);
    })
    .unwrap();
    let read = rom.data();
    let [meant_trunk, trunk] = [&meant.areas[1], &read.areas[1]];
    assert_eq!(trunk.doors, meant_trunk.doors);
    assert!(read.art == meant.art);
    assert_eq!((&trunk.gates, &trunk.passages), (&meant_trunk.gates, &meant_trunk.passages));
    assert_eq!(trunk.screens[3].blocks[..0xD0], meant_trunk.screens[3].blocks[..0xD0]);
    assert_eq!(
        (trunk.screens[3].neighbours[2], trunk.properties[1], trunk.looks[1].tiles[2]),
        (4, 4, 0x99)
    );
}
