//! Dialogues that a file names.

use crate::made_up::made_up;
use crate::support::*;
use faxsprite_rom::Rom;
use faxsprite_script::Options;

const HAZARD: &str = "no_such_dialogue";

/// A ROM whose two tables of addresses have so many entries.
fn with_dialogues(count: u16) -> Rom {
    let rom = made_up(0);
    let (mut file, start) = (rom.file().to_vec(), rom.header_size() + 12 * 0x4000);
    for (offset, table) in [(0x24C, 0x9000), (0x251, 0x9000 + count)] {
        let [low, high] = table.to_le_bytes();
        file[start + offset..][..4].copy_from_slice(&[0xBD, low, high, 0x85]);
    }
    Rom::parse(file).unwrap()
}

fn on(rom: &Rom, text: &str) -> Vec<(usize, &'static str)> {
    found(&with(text, Options { rom: Some(rom), ..Options::over(&rom.data()) }))
}

/// Each way to name a dialogue, and the line that does.
fn ways(number: u8) -> [(String, usize); 5] {
    let person = ".stats 4 category=person";
    [
        (format!("{person}\n.place 0:0 4 x=64 y=0 dialogue={number}"), 2),
        (format!(".tune terrain key_j_dialogue={number}"), 1),
        (format!(".tune terrain demons_ring_dialogue=bytes_{number:02X}"), 1),
        (format!("{person}\n.entrypoint 4\nSetField field=FIELD_VALUE value={number}\nEnd"), 3),
        (
            format!(
                "{person}\n.entrypoint 4\nSetField field=FIELD_VALUE value={}\n@a:\nBehavior_Wait 9\n\
                 AddValue ram=RAM_SPRITE_VALUES value=2\nRepeat times=3 addr=@a\nEnd",
                number - 6
            ),
            6,
        ),
    ]
}

#[track_caller]
fn assert_count(count: u8, check: impl Fn(&str) -> Vec<(usize, &'static str)>) {
    for ((last, _), (lacking, line)) in ways(count - 1).into_iter().zip(ways(count)) {
        assert_eq!((check(&last), check(&lacking)), (vec![], vec![(line, HAZARD)]), "{lacking}");
    }
}

#[test]
fn the_rom_says_how_many_there_are_and_with_none_the_usa_game_does() {
    for count in [20, 200] {
        let rom = with_dialogues(count.into());
        assert_count(count, |text| on(&rom, text));
    }
    assert_count(152, |text| found(&partial(text)));
    assert_eq!(found(&partial(".tune terrain key_j_dialogue=255")), []);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_game_has_152() {
    let rom = Rom::parse(faxsprite_fixtures::usa_file()).unwrap();
    assert_count(152, |text| on(&rom, text));
    let trigger = ".remove 0:0 trigger\n.place 0:0 trigger x=64 y=0 dialogue=163";
    assert_eq!(on(&rom, trigger), [(2, HAZARD)]);
    assert_eq!(on(&rom, ".place 0:8 zombie x=64 y=144 dialogue=5"), [(1, "cannot_talk")]);
    assert_eq!(on(&rom, ".tune pakukame minion=priest"), [(1, HAZARD)]);
}

#[test]
fn a_sum_starts_from_what_the_screens_give() {
    let rom = with_dialogues(20);
    // The ROM places sprite 4 with dialogue 7.
    let adding = |amount| {
        format!(".stats 4 category=trigger\n.entrypoint 4\nAddValue ram=$36C value={amount}\nEnd")
    };
    assert_eq!([12, 13].map(|amount| on(&rom, &adding(amount))), [vec![], vec![(3, HAZARD)]]);
}

#[test]
fn only_a_person_or_a_trigger_talks() {
    let rom = with_dialogues(20);
    let text = |category| {
        format!(
            ".stats 4 category={category}\n.place 0:0 4 x=64 y=0 dialogue=99\n\
             .entrypoint 4\nSetField field=FIELD_VALUE value=99\nEnd"
        )
    };
    assert_eq!(on(&rom, &text("monster")), [(2, "cannot_talk")]);
    assert_eq!(on(&rom, &text("reward")), []);
    assert_eq!(on(&rom, &text("trigger")), [(2, HAZARD), (4, HAZARD)]);
}

#[test]
fn a_pack_may_have_any() {
    let pack = faxsprite_starter::data();
    for (text, _) in ways(200) {
        assert!(!codes(&with(&text, Options::over(&pack))).contains(&HAZARD), "{text}");
    }
}
