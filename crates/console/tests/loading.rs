//! Running a ROM's own loading code.

use faxsprite_console::loading::{Loaded, Share, load, load_sharing};
use faxsprite_engine::data::Placement;
use faxsprite_engine::data::world::{Journey, property};
use faxsprite_rom::{BANK_SIZE, Rom, Unreadable, Warning, sample};

const RTS: &[u8] = &[0x60];
const JAM: &[u8] = &[0x02];

fn usa() -> Rom {
    Rom::parse(faxsprite_fixtures::usa_file()).unwrap()
}

fn jump(to: u16) -> Vec<u8> {
    vec![0x4C, to as u8, (to >> 8) as u8]
}

fn call(to: u16) -> Vec<u8> {
    vec![0x20, to as u8, (to >> 8) as u8]
}

/// Code that stores these values.
fn set(values: &[(u16, u8)]) -> Vec<u8> {
    values.iter().flat_map(|&(at, value)| [0xA9, value, 0x8D, at as u8, (at >> 8) as u8]).collect()
}

/// The sample image with a door on screen 0 of each area, and code of our own that starts a game and
/// loads nothing. `door` opens a door, and `screen` loads a screen.
fn made_up(door: &[u8], screen: &[u8], share: Share) -> Loaded {
    let mut file = sample::image();
    let mut put = |bank: usize, address: u16, bytes: &[u8]| {
        file[16 + bank * BANK_SIZE + usize::from(address) % BANK_SIZE..][..bytes.len()]
            .copy_from_slice(bytes);
    };
    put(3, 0x8050, &[0, 0xB2, 1, 0x95, 0xFF]);
    put(3, 0x8064, &[77, 0, 0x23]);
    put(3, 0x8101, &[property::DOOR]);
    put(15, 0xFFFC, &0xDB26u16.to_le_bytes());
    put(15, 0xDB26, &[call(0xDD13), jump(0xDB4D)].concat());
    put(15, 0xDD13, &jump(0xFD00));
    put(15, 0xFD00, &[screen, RTS].concat());
    for entry in [0xDAAF, 0xDACD, 0xDADC] {
        put(15, entry, &[call(0xDD13), jump(0xC28D)].concat());
    }
    put(15, 0xE526, &jump(0xFE00));
    put(15, 0xFE00, door);
    [0xC28D, 0xEB2F].into_iter().for_each(|routine| put(15, routine, RTS));
    load_sharing(&Rom::parse(file).unwrap(), share)
}

const WAYS: Share =
    Share { ways: true, screens: false, tilesets: false, palettes: false, sprite_tiles: false };

#[test]
fn a_door_leads_where_its_code_goes_and_not_where_its_record_seems_to() {
    let into_stage = [(0x24, 2), (0x64, 1), (0x65, 9), (0x435, 4)];
    let door = [set(&[(0x42B, 3)]), call(0xEB2F), set(&into_stage), jump(0xDADC)].concat();
    let data = made_up(&door, &[], WAYS).data;
    let door = data.areas[1].doors[0];
    let to = door.to.unwrap();
    assert_eq!(
        (door.lock, to.journey, to.area, to.screen, to.region),
        (3, Journey::Region, 2, 1, Some(4))
    );
    assert_eq!((data.areas[1].screens.len(), data.screen(2, 1).unwrap().palette), (2, 9));
}

#[test]
fn door_code_that_jams_or_never_ends_is_a_warning_about_that_door() {
    for code in [JAM, &jump(0xFE00)] {
        let Loaded { data, warnings, .. } = made_up(code, &[], WAYS);
        let part = "the door at block $B2 of screen trunk:0".into();
        assert!(
            warnings.contains(&Warning::Unreadable { part, cause: Unreadable::OwnCode(0xFE00) })
        );
        assert_eq!((data.areas[1].doors[0].to, data.areas[1].screens.len()), (None, 2));
    }
}

#[test]
fn a_screen_has_what_its_code_loads() {
    let no_neighbours = (0x66..0x6A).map(|at| (at, 0xFF));
    let empty_slots = (0x2CC..0x2D3).map(|at| (at, 0xFF));
    let content = [(0x605, 9), (0x2D3, 42), (0xC1, 48), (0xC9, 64), (0x373, 7), (0x6000, 1)];
    let first_byte_of_tile_128 = [(0x95, 5), (0x2006, 0x18), (0x2006, 0), (0x2007, 0xAB)];
    let stores = no_neighbours.chain(empty_slots).chain(content).chain(first_byte_of_tile_128);
    let loaded = made_up(RTS, &set(&Vec::from_iter(stores)), Share { screens: true, ..WAYS });
    let screen = loaded.data.screen(1, 0).unwrap();
    assert_eq!(screen.placements, [Placement { id: 42, x: 48, y: 64, value: 7 }]);
    assert_eq!(
        (screen.blocks[5], screen.tileset, loaded.data.art.tilesets[5][128][0]),
        (9, 5, 0xAB)
    );
    assert_eq!(loaded.cartridge.at(0x6000), 1);
}

#[test]
fn a_rom_that_does_not_start_is_decoded_with_a_warning() {
    let rom = Rom::parse(sample::image()).unwrap();
    let loaded = load(&rom);
    assert!(loaded.data == rom.data() && matches!(loaded.warnings[0], Warning::EditedLoader(_)));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_retail_code_loads_what_the_decoder_reads() {
    let run = load_sharing(&usa(), Share::ALL);
    assert_eq!(run.warnings, []);
    let decoded = usa().data();
    for (number, (run, decoded)) in
        run.data.art.tilesets.iter().zip(&decoded.art.tilesets).enumerate()
    {
        assert_eq!((0..256).find(|&tile| run[tile] != decoded[tile]), None, "tileset {number}");
    }
    assert!(run.data.areas == decoded.areas);
    assert!(run.data == decoded);
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn real_hacks_load_with_no_warning_and_no_invented_screen() {
    for (name, file) in faxsprite_fixtures::hack_files() {
        let Loaded { data, warnings, .. } = load(&Rom::parse(file).unwrap());
        assert_eq!(warnings, [], "{name}");
        let screens: usize = data.areas.iter().map(|area| area.screens.len()).sum();
        assert!((332..340).contains(&screens), "{name}: {screens} screens");
    }
}
