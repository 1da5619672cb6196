use crate::folder::{Folder, HOPPER};

fn assert_round_trip(folder: &Folder, rom: &str, flags: &str) {
    folder.succeeds(&format!("extract --rom {rom} -o all.basm"));
    folder.succeeds(&format!("build all.basm --rom {rom} -o again.nes {flags}"));
    assert!(folder.read("again.nes") == folder.read(rom));
}

#[test]
fn building_the_extracted_file_gives_the_same_rom() {
    let folder = Folder::with_game();
    assert_round_trip(&folder, "game.nes", "");
    folder.write("bare.nes", &folder.read("game.nes")[16..]);
    assert_round_trip(&folder, "bare.nes", "");
}

#[test]
fn a_hack_with_hazards_is_extracted_with_a_warning() {
    let folder = Folder::with_game();
    folder.write("hopper.basm", HOPPER.replace("mode=3", "mode=5"));
    folder.succeeds("build --partial --allow-hazards hopper.basm --rom game.nes -o hack.nes");
    assert!(folder.run("extract --rom hack.nes").stderr.contains("--allow-hazards"));
    assert_round_trip(&folder, "hack.nes", "--allow-hazards");
}

#[test]
fn mistakes_in_the_arguments() {
    let folder = Folder::with_game();
    folder.fails("extract --rom game.nes --sprite zombi", "did you mean `zombie`");
    folder.fails("extract --rom game.nes --sprite 101", "0 to 100");
    folder.fails("extract --rom game.nes -o game.nes", "also an input");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_game_and_a_mod_of_it_come_back() {
    let folder = Folder::with_game();
    folder.write("game.nes", faxsprite_fixtures::usa_file());
    assert_round_trip(&folder, "game.nes", "");
    folder.succeeds("build --partial hopper.basm --rom game.nes -o hack.nes");
    assert_round_trip(&folder, "hack.nes", "");
    folder.succeeds("extract --rom game.nes --sprite grimlock -o one.basm");
    folder.succeeds("build --partial one.basm --rom game.nes -o hack.nes");
    assert!(folder.read("hack.nes") == folder.read("game.nes"));
}

#[test]
fn a_file_that_was_edited_is_kept_beside_the_new_one() {
    let folder = Folder::with_game();
    let extract = || folder.run("extract --rom game.nes -o all.basm").stderr;
    for (text, copy) in [("; mine", "all.basm.old"), ("; mine too", "all.basm.old2")] {
        folder.write("all.basm", text);
        assert!(extract().contains(&format!("is kept as {copy}\n")));
        assert_eq!(folder.read(copy), text.as_bytes());
    }
    assert!(!extract().contains("is kept"));
    assert_eq!(folder.read("all.basm.old"), b"; mine");
}

#[test]
fn art_is_not_lost_on_standard_output() {
    use faxsprite_engine::data::Note;

    let folder = Folder::new();
    let rom = faxsprite_rom::Rom::parse(faxsprite_rom::sample::with_room(0)).unwrap();
    let mut game = rom.data();
    game.notes.push(Note::Art(4));
    folder.write("art.nes", rom.encode(&rom.data(), &game).unwrap().file());
    folder.fails("extract --rom art.nes", "give -o FILE.basm");
    assert!(folder.succeeds("extract --rom art.nes --sprite 5").contains(".entrypoint"));
    assert!(folder.succeeds("extract --rom art.nes -o all.basm").contains("all-raiden.png"));
}
