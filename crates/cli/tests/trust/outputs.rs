use crate::{Folder, WRITERS, last_word};

#[test]
fn a_folder_that_cannot_be_written_to_is_named() {
    let folder = Folder::new();
    for line in WRITERS.map(|line| line.replace(" out.", " good.basm/out.")) {
        let culprit = format!("cannot write {}", last_word(&line));
        folder.assert_fails_cleanly(&mut folder.faxsprite(&line), &culprit);
    }
}

#[test]
fn one_bad_output_keeps_the_others_from_being_written() {
    let folder = Folder::new();
    for line in [
        "build --partial good.basm --rom game.rom -o out.rom --listing missing/out.lst",
        "run --frames 2 --trace out.csv --save-scene out.toml --png missing/out.png",
    ] {
        folder.assert_fails_cleanly(&mut folder.faxsprite(line), last_word(line));
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::new();
    for line in [
        "build --partial good.basm --rom game.rom -o ./game.rom",
        "extract --rom game.rom -o game.rom",
        "run --rom game.rom --dump-ram game.rom",
        "run --scripts good.basm --partial --png good.basm",
    ] {
        folder.assert_fails_cleanly(&mut folder.faxsprite(line), "is also an input");
    }
}
