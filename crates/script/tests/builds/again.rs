//! Building into a ROM that has been built before.

use crate::{File, made_up, usa};
use faxsprite_engine::GameData;
use faxsprite_engine::built_in::OpSet;
use faxsprite_engine::data::Placement;
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_engine::isa::IF_CHANCE;
use faxsprite_rom::Rom;
use faxsprite_rom::added::{Code, Needs};
use faxsprite_rom::code::Edits;

fn lists(game: &GameData) -> Vec<Vec<Placement>> {
    game.areas.iter().flat_map(|area| &area.screens).map(|it| it.placements.clone()).collect()
}

/// The sample, with sprites 4, 5 and 4 on screen 1:1 as if the game had them.
fn crowded() -> Rom {
    let rom = made_up();
    let (before, mut after) = (rom.data(), rom.data());
    let sprites = [(4, 16), (5, 32), (4, 48)].map(|(id, x)| Placement { id, x, y: 16, value: 255 });
    after.areas[1].screens[1].placements = sprites.into();
    rom.encode(&before, &after).unwrap()
}

#[test]
fn an_edited_file_gives_the_screens_that_it_gives_in_a_clean_rom() {
    let files = [
        ".place 1:1 6 x=64 y=16",
        ".place 1:1 6 x=80 y=16\n.place 1:1 6 x=80 y=16",
        ".remove 1:1 4\n.place 1:1 7 x=64 y=16 dialogue=1",
        ".remove 1:1 5\n.remove 1:1 4 x=16\n.place 1:1 4 x=16 y=16\n.place 1:1 6 x=0 y=0",
        ".remove 1:1 5",
    ];
    let (clean, files) = (crowded(), files.map(File::new));
    let built = files.each_ref().map(|file| file.built_into(&clean));
    for (file, own) in files.iter().zip(&built) {
        for earlier in &built {
            assert_eq!(
                lists(&file.built_into(earlier).data()),
                lists(&own.data()),
                "{}",
                file.text
            );
        }
        for again in [file, &File::extracted(own, None), &File::extracted(own, Some(6))] {
            assert!(again.built_into(own) == *own, "{}", again.text);
        }
    }
}

#[test]
fn only_a_kind_that_the_file_makes_moves_from_another_screen() {
    let clean = crowded();
    let built = |text: &str, rom: &Rom| File::new(text).built_into(rom);
    let (kind, stays) = (".sprite name=warden like=6\n.place", ".place 0:0 7 x=0 y=0");
    let first = built(&format!("{kind} 1:1 warden x=0 y=0\n{stays}"), &clean);
    let moved = format!("{kind} 2:1 warden x=0 y=0\n.place 2:1 7 x=16 y=0");
    let both = built(&format!("{moved}\n{stays}"), &clean);
    assert_eq!(lists(&built(&moved, &first).data()), lists(&both.data()));
}

#[test]
fn a_warning_lists_the_earlier_lines_that_go_unless_the_file_removes_them() {
    let first = File::new(".place 1:1 6 x=0 y=0\n.remove 1:1 5").built_into(&crowded());
    let said = |text| File::new(text).assemble(&first.data(), Some(&first)).render(false);
    let both = said(".place 1:1 7 x=0 y=0");
    assert!(both.contains("[taken_back]") && both.contains("`.place 1:1 "), "{both}");
    assert!(both.contains("`.remove 1:1 "), "{both}");
    assert!(!said(".remove 1:1 5\n.remove 1:1 6").contains("[taken_back]"));
    assert!(said(".remove 1:1 7").contains("without the earlier build's lines"));
}

#[test]
fn files_that_are_laid_over_a_game_together_add_up() {
    let files =
        [".remove 1:1 5\n.place 1:1 6 x=0 y=0", ".remove 1:1 4 x=48\n.place 1:1 6 x=16 y=0"];
    let together = File::new(&files.join("\n")).built_into(&crowded()).data();
    for game in [crowded().data(), together.clone()] {
        let game = files.iter().fold(game, |game, text| File::new(text).over(&game));
        assert_eq!(lists(&game), lists(&together));
    }
}

#[test]
fn a_rom_with_notes_of_version_1_stays_as_it_is_and_can_be_built_on() {
    let (clean, text) = (crowded(), ".remove 1:1 5\n.place 1:1 6 x=64 y=16");
    let mut game = File::new(text).over(&clean.data());
    game.notes.clear();
    let mut file = clean.encode(&clean.data(), &game).unwrap().file().to_vec();
    let notes = b"R\x01\x01\x05\x20\x10\xFFP\x01\x01\x06\x40\x10\xFF";
    let record =
        [b"faxsprite\x01\x0E\0", &notes[..], &crc32fast::hash(notes).to_le_bytes()].concat();
    file[16 + 11 * 0x4000 + 0x3000..][..record.len()].copy_from_slice(&record);
    let old = Rom::parse(file).unwrap();
    for file in [File::new(text), File::extracted(&old, None)] {
        assert!(file.text.contains(".remove 1:1") && file.built_into(&old) == old);
    }
    let new = File::new(".place 1:1 7 x=0 y=0").built_into(&old).data();
    let ids = new.screen(1, 1).unwrap().placements.iter().map(|sprite| sprite.id);
    assert_eq!(Vec::from_iter(ids), [4, 4, 5, 7]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_rom_of_version_1_is_extracted_whole_and_any_build_moves_it_on() {
    let (clean, script) = (usa(), [0, 1, 9, IF_CHANCE, 50, 0xB5, 0xBD, 0xBE, 0xBD, 5, 0xB5, 0xBD]);
    let mut tables = clean.tables();
    let needs = Needs { ops: OpSet::from_iter([IF_CHANCE]), ..Needs::default() };
    Code::of_version_1(needs, [0xFCCE, 0x8000, 0x8000]).write(&mut tables);
    tables.write(0xBDB5, &script);
    tables.write(SCRIPT_POINTERS.at(12), &[0xB5, 0xBD]);
    let old = clean.with_tables(&tables);
    assert_eq!((Edits::of(&tables), old.decode().warnings), Default::default());
    let extracted = File::extracted(&old, None);
    assert!(extracted.text.contains("IfChance percent=50"), "{}", extracted.text);
    for new in [extracted.built_into(&old), File::new(".stats 7 health=1").built_into(&old)] {
        assert!(Code::find(&new.tables()).is_some_and(|code| code.has_annex()));
        assert!(File::extracted(&new, Some(6)).text == File::extracted(&old, Some(6)).text);
        assert!((0xFCCE..0xFDAE).all(|address| new.tables().at(address) == 0xFF));
        assert_eq!(new.tables().at(0xC934), 0x8D, "the state of `IfChance` is cleared");
    }
}

#[test]
fn a_lack_of_room_for_our_code_adds_up() {
    let mut game = made_up().data();
    // Runs of 60 and 50 bytes in the fixed bank, and none in region 2.
    let taken = [0xBDB5..0xC000, 0xFCCE + 60..0xFFE0 - 52];
    (0xFCCE..0xFFE0).for_each(|address| game.tables.set_at(address, 0xFF));
    taken.into_iter().flatten().for_each(|address| game.tables.set_at(address, 0xEA));
    game.tables.set_at(0xA6BC, 0xEA);
    let file = File::new(".entrypoint 6\n@a:\nBehavior_Wait 9\nShoot sprite=84\nJump @a");
    let said = file.assemble(&game, None).render(false);
    let numbers = |after: &str| {
        let line = said.split_once(after).unwrap_or_else(|| panic!("{said}")).1.lines().next();
        Vec::from_iter(line.unwrap().split([' ', ',']).filter_map(|it| it.parse::<usize>().ok()))
    };
    assert_eq!(numbers("pieces of").iter().sum::<usize>(), numbers("no room for the")[0]);
    assert!(said.contains("runs are 60 + 50 in the fixed bank, and none in region 2"), "{said}");
}

#[test]
fn what_is_deleted_from_a_new_kind_goes_back_to_what_it_was_copied_with() {
    let clean = made_up();
    let art = crate::sheet(&clean.data(), 4, (32, 16), |x, y| (x + y) % 4);
    let files = [
        "",
        "health=9 fire=half\n.hitbox imp width=3 height=4",
        "damage=200% thunder=immune\n.art imp a.png",
        "\n.entrypoint imp\nBehavior_Wait 0\nEnd",
    ];
    // The copy gets nothing of what the file does to its model.
    let files = files.map(|lines| {
        let text = format!(".stats 4 health=77\n.art 4 a.png\n.sprite like=4 name=imp {lines}");
        File::with_sheet(&text, art.clone())
    });
    let built = files.each_ref().map(|file| file.built_into(&clean));
    let imp = |rom: &Rom| {
        let data = rom.data();
        let script = data.tables.array_at::<3>(data.tables.word(SCRIPT_POINTERS, 101));
        let resistances = data.tables.get(faxsprite_engine::data::tables::RESISTANCES, 101);
        (
            data.stats(101),
            resistances,
            script,
            data.tables.has_own_art(101),
            data.art.sprites[101].clone(),
        )
    };
    for (file, own) in files.iter().zip(&built) {
        for earlier in &built {
            let again = file.built_into(earlier);
            assert_eq!(imp(&again), imp(own), "{}", file.text);
            assert!(file.built_into(&again) == again, "{}", file.text);
        }
    }
}

#[test]
fn a_cleared_screen_comes_back_out_as_one_line() {
    let rom = File::new(".clear 1:1\n.place 1:1 6 x=0 y=0").built_into(&crowded());
    let extracted = File::extracted(&rom, None);
    assert!(extracted.text.contains(".clear 1:1\n") && !extracted.text.contains(".remove"));
    assert!(extracted.built_into(&rom) == rom);
}

#[test]
fn a_sprite_below_the_screen_is_warned_of() {
    let game = made_up().data();
    let says =
        |y| File::new(&format!(".place 1:1 4 x=0 y={y}")).assemble(&game, None).render(false);
    assert!(says(208).contains("below the screen") && says(224).contains("below the screen"));
    assert!(!says(192).contains("below the screen"));
}

#[test]
fn a_placed_monster_that_a_randomizer_has_swapped_is_not_doubled() {
    let file = File::new(".place 1:1 6 x=64 y=48");
    let rom = file.built_into(&crowded());
    let (before, mut after) = (rom.data(), rom.data());
    after.areas[1].screens[1].placements[3] = Placement { id: 7, x: 64, y: 32, value: 255 };
    let seed = rom.encode(&before, &after).unwrap();
    assert_eq!(lists(&file.built_into(&seed).data()), lists(&before));
}
