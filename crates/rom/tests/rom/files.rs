//! Finding the game in a file, and writing it back.

use crate::{HEADER, forms, hack, offset};
use faxsprite_rom::{BANK_SIZE, Error, MAX_FILE_SIZE, Region, Rom, sample};

fn expanded() -> Vec<u8> {
    let mut file = sample::image();
    file.extend_from_within(HEADER..);
    file[4] = 32;
    file
}

#[test]
fn every_form_of_file_holds_the_same_game() {
    let plain = Rom::parse(sample::image()).unwrap();
    for (name, file) in forms(plain.file()) {
        let rom = Rom::parse(file).unwrap();
        assert!(rom.banks() == plain.banks() && rom.data() == plain.data(), "{name}");
    }
}

#[test]
fn writing_tables_changes_nothing_else() {
    for (name, file) in forms(&sample::image()) {
        let rom = Rom::parse(file.clone()).unwrap();
        let mut tables = rom.tables();
        assert!(rom.with_tables(&tables).file() == file, "{name}");
        let mut expected = file;
        for address in [0x8000, 0xBFFF, 0xC000, 0xFFFF] {
            tables.set_at(address, 0x5A);
            expected[rom.header_size() + 12 * BANK_SIZE + usize::from(address)] = 0x5A;
        }
        assert!(rom.with_tables(&tables).file() == expected, "{name}");
    }
}

#[test]
fn an_expansion_runs_on_bank_15_and_keeps_its_copy_in_step() {
    let mut file = expanded();
    file[offset(31, 0xFF80)] = 31;
    for file in [file[HEADER..].to_vec(), file] {
        let rom = Rom::parse(file).unwrap();
        let mut tables = rom.tables();
        assert_eq!((rom.bank_count(), tables.at(0xFF80)), (32, 0));
        for address in [0x8000, 0xFF80, 0xFF81] {
            tables.set_at(address, 7);
        }
        let rom = rom.with_tables(&tables);
        assert_eq!([rom.bank(14)[0], rom.bank(30)[0]], [7, 0]);
        assert_eq!(
            [&rom.bank(15)[0x3F80..0x3F82], &rom.bank(31)[0x3F80..0x3F82]],
            [[7, 7], [31, 7]]
        );
    }
}

#[test]
fn an_expansion_may_have_moved_the_fixed_bank_to_the_end() {
    let mut file = expanded();
    file[offset(15, 0xC000)..offset(31, 0xC000)].fill(0xFF);
    let rom = Rom::parse(file).unwrap();
    assert_eq!((rom.fixed_bank_number(), rom.file_offset(0xC000)), (31, offset(31, 0xC000)));
    assert!(rom.data() == hack(&[]).data());
}

#[test]
fn what_is_not_the_game_is_named() {
    let image = sample::image();
    let header = |banks: u8| [b"NES\x1A", &[banks][..], &[0; 11]].concat();
    let cut = |found, banks| Error::Cut { found, expected: banks * BANK_SIZE };
    let cases = [
        (vec![], Error::Empty),
        (image[..9].to_vec(), cut(0, 16)),
        (image[..HEADER + 1000].to_vec(), cut(1000, 16)),
        (image[..image.len() - 1].to_vec(), cut(16 * BANK_SIZE - 1, 16)),
        (expanded()[..HEADER + 400_000].to_vec(), cut(400_000, 32)),
        (image[HEADER..5000].to_vec(), Error::TooSmall(4984)),
        ([header(2), vec![1; 40_960]].concat(), Error::OtherGame),
        ([header(16), vec![0xA9; 16 * BANK_SIZE]].concat(), Error::OtherGame),
        (vec![0; 16 * BANK_SIZE], Error::NotARom),
        (b"Rar!...".to_vec(), Error::OtherFormat("a RAR archive")),
        (b"PATCHEOF".to_vec(), Error::OtherFormat("an IPS patch")),
        ([image.clone(), vec![0; MAX_FILE_SIZE]].concat(), Error::TooLarge),
    ];
    for (file, error) in cases {
        assert_eq!(Rom::parse(file), Err(error));
    }
}

#[test]
fn a_hack_keeps_the_region_that_it_was_made_from() {
    let region = |dialogues: u16, music: u16| {
        hack(&[(12, 0x824D, &dialogues.to_le_bytes()), (5, 0x8086, &music.to_le_bytes())]).region()
    };
    assert_eq!(region(0x9F6B, 0x8EFA), Some(Region::Usa));
    assert_eq!(region(0x9FB6, 0x8EFA), Some(Region::UsaRev1));
    assert_eq!(region(0x9FB6, 0x8F49), Some(Region::Europe));
    assert_eq!(region(0xA367, 0x8EFA), Some(Region::Japan));
    assert_eq!(region(0, 0), None);
    assert!(!hack(&[]).is_retail());
}
