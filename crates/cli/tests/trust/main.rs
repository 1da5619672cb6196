//! What every command promises about files, signals and pipes.

mod outputs;
mod terminal;
#[cfg(unix)]
mod unix;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::process::{Command, Output};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_faxsprite");

/// Commands whose last word is a file that they write.
const WRITERS: [&str; 12] = [
    "build --partial good.basm --rom game.rom -o out.rom",
    "build --partial good.basm --rom game.rom -o out.bps",
    "extract --rom game.rom -o out.basm",
    "run --frames 2 --trace out.jsonl",
    "run --frames 2 --trace out.csv",
    "run --frames 2 --gif out.gif",
    "run --frames 2 --png out.png",
    "run --frames 2 --dump-ram out.bin",
    "run --frames 2 --save-scene out.toml",
    "sweep --starter --placed --frames 1 --starts 1 -o out.json",
    "sweep --starter --placed --frames 1 --starts 1 -o out.csv",
    "sweep --starter --placed --frames 1 --starts 1 -o out.html",
];

/// A folder with a made-up ROM, a good script and a bad one.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        let rom = faxsprite_rom::Rom::parse(faxsprite_rom::sample::image()).unwrap();
        let mut tables = rom.tables();
        let bank_14 = ..faxsprite_rom::BANK_SIZE;
        tables.0[bank_14].copy_from_slice(&faxsprite_starter::data().tables.0[bank_14]);
        folder.write("game.rom", rom.with_tables(&tables).file());
        folder.write("good.basm", b".entrypoint 4\nEnd");
        folder.write("bad.basm", b"Dance");
        folder
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    /// Hidden ones too.
    fn files(&self) -> BTreeMap<OsString, Vec<u8>> {
        let entries = fs::read_dir(&self.0).unwrap().map(Result::unwrap);
        entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
    }

    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        for variable in ["FAXANADU_ROM", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(variable);
        }
        command.current_dir(&self.0).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    fn faxsprite(&self, line: &str) -> Command {
        let mut command = self.program(PROGRAM);
        command.args(line.split_whitespace());
        command
    }

    /// The command fails with a message that names `culprit`, and changes no file.
    #[track_caller]
    fn assert_fails_cleanly(&self, command: &mut Command, culprit: &str) {
        let before = self.files();
        let Output { status, stderr, .. } = command.output().unwrap();
        let message = String::from_utf8_lossy(&stderr);
        assert_eq!(status.code(), Some(1), "{command:?}: {message}");
        assert!(message.contains(culprit), "{command:?}: {message}");
        assert!(self.files() == before, "{command:?} leaves {:?}", self.files().keys());
    }
}

fn last_word(line: &str) -> &str {
    line.rsplit(' ').next().unwrap()
}
