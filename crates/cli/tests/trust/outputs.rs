use crate::{Folder, WRITERS, last_word};
use std::ffi::OsStr;

/// Those that have another output too, or a status of their own.
const OTHER_WRITERS: [&str; 6] = [
    "build --partial good.basm --rom game.rom -o a.ips --listing out.lst",
    "build --partial good.basm --rom game.rom -o a.ips --labels out.mlb",
    "build --partial good.basm --rom game.rom -o a.ips --labels out.nes.E.nl",
    "diff --frames 2 --scripts good.basm --vs-scripts good.basm --partial --png out.png",
    "step start.bin -o out.bin",
    "search --screen arena --reach 60,144 -o out.toml",
];

impl Folder {
    fn with_dump() -> Folder {
        let folder = Folder::new();
        folder.said("run --frames 0 --dump-ram start.bin");
        folder
    }

    /// What a command that succeeds writes to standard error.
    #[track_caller]
    fn said(&self, line: &str) -> String {
        let output = self.faxsprite(line).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{line}: {said}");
        said
    }

    fn get(&self, name: &str) -> Option<Vec<u8>> {
        self.files().remove(OsStr::new(name))
    }
}

#[test]
fn no_output_replaces_a_rom_but_a_rom() {
    for line in WRITERS[1..].iter().chain(&OTHER_WRITERS) {
        let folder = Folder::with_dump();
        folder.write(last_word(line), &folder.get("game.rom").unwrap());
        let (before, output) = (folder.files(), folder.faxsprite(line).output().unwrap());
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains("is a ROM, not a"), "{line}: {said}");
        assert!(folder.files() == before, "{line}");
    }
    let folder = Folder::new();
    folder.assert_fails_cleanly(&mut folder.faxsprite("run --png bad.basm"), "is not a PNG");
}

#[test]
fn what_someone_wrote_is_kept_beside_the_output() {
    for line in WRITERS.iter().chain(&OTHER_WRITERS) {
        let (folder, name) = (Folder::with_dump(), last_word(line));
        folder.write(name, b"mine");
        assert!(folder.said(line).contains(&format!("is kept as {name}.old")), "{line}");
        assert_eq!(folder.get(&format!("{name}.old")).unwrap(), b"mine");
    }
}

#[test]
fn an_earlier_output_is_replaced_unless_it_was_edited() {
    let is_typed = |line: &&&str| line.ends_with(".toml") || line.ends_with(".basm");
    for line in WRITERS.iter().chain(&OTHER_WRITERS).filter(|line| !is_typed(line)) {
        let folder = Folder::with_dump();
        folder.said(line);
        folder.write("good.basm", b".entrypoint 4\n@mine:\nSetPhase 1\nEnd");
        let again = line.replace("--frames 2", "--frames 3").replace("--frames 1", "--frames 2");
        assert!(!folder.said(&again).contains("is kept as"), "{line}");
    }
    for line in &OTHER_WRITERS[..3] {
        let (folder, name) = (Folder::new(), last_word(line));
        folder.said(line);
        let edited = [&b"mine\n"[..], &folder.get(name).unwrap()].concat();
        folder.write(name, &edited);
        folder.said(line);
        assert_eq!(folder.get(&format!("{name}.old")), Some(edited));
    }
}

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

#[test]
fn a_file_of_the_right_kind_is_kept_if_it_was_made_elsewhere() {
    for line in WRITERS.iter().chain(&OTHER_WRITERS[3..]) {
        let (theirs, ours, name) = (Folder::with_dump(), Folder::with_dump(), last_word(line));
        theirs.said(line);
        let mut file = theirs.get(name).unwrap();
        let middle = file.len() / 2;
        file[middle] ^= 1;
        ours.write(name, &file);
        assert!(ours.said(line).contains("is kept as"), "{line}");
        assert_eq!(ours.get(&format!("{name}.old")), Some(file), "{line}");
    }
}

#[test]
fn no_format_is_written_under_the_name_of_another() {
    let folder = Folder::new();
    for (line, advice) in [
        ("run --frames 1 --save-scene x.fm2", "--save-movie"),
        ("run --frames 1 --gif x.PNG", "--png"),
        ("run --frames 1 --png x.gif", "--gif"),
        ("run --frames 1 --png x.jpg", "end its name in .png"),
        ("run --frames 1 --dump-ram x.csv", "--trace"),
        ("extract --rom game.rom -o x.nes", "build -o"),
    ] {
        folder.assert_fails_cleanly(&mut folder.faxsprite(line), advice);
    }
    folder.said("extract --rom game.rom -o x.asm");
}
