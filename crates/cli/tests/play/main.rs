mod diff;
mod examples;
mod export;
mod fceux;
mod list;
mod movies;
mod released;
mod run;
mod step;
mod test;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

const HEAD: &str = "version = 2\ngame = \"starter\"\n";
/// The slime hangs the console on frame 11, at line 4.
const HANGING: &str = ".entrypoint slime\nBehavior_Wait ticks=10\n@spin:\nJump @spin\n";

/// An empty folder to run commands in.
struct Folder {
    dir: TempDir,
    /// What FAXANADU_ROM is set to.
    rom_variable: Option<PathBuf>,
}

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Folder {
        Folder { dir: TempDir::new().unwrap(), rom_variable: None }
    }

    /// With the ROM that the tests were given, as `game.nes`.
    fn with_retail_rom() -> Folder {
        let folder = Folder::new();
        folder.write("game.nes", faxsprite_fixtures::usa_file());
        folder
    }

    /// With a copy of the example scenes.
    fn with_examples() -> Folder {
        let folder = Folder::new();
        for place in ["scenes", "scenes/brass", "scenes/brass/starter"] {
            let entries = repository().join(place).read_dir().unwrap().map(Result::unwrap);
            for entry in entries.filter(|entry| entry.path().is_file()) {
                let name = format!("{place}/{}", entry.file_name().display());
                folder.write(&name, fs::read(entry.path()).unwrap());
            }
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Runs a command line, in which double quotes keep words together.
    fn run(&self, line: &str) -> Ran {
        let parts = line.split('"').enumerate();
        let words = parts.flat_map(|(index, part)| {
            if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
        });
        let program = std::env::var_os("FAXSPRITE_COMMAND");
        let mut command = Command::new(program.unwrap_or(env!("CARGO_BIN_EXE_faxsprite").into()));
        command
            .args(words)
            .current_dir(self.dir.path())
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
            .env_remove("FAXANADU_ROM")
            .env_remove("CLICOLOR_FORCE");
        let output = command
            .envs(self.rom_variable.iter().map(|path| ("FAXANADU_ROM", path)))
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap().replace('\\', "/");
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// What a command prints that succeeds with no warning.
    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert!(ran.status == 0 && ran.err.is_empty(), "{line}: {ran:#?}");
        ran.out
    }

    /// Checks a command's status, and that it says something on either stream.
    #[track_caller]
    fn says(&self, line: &str, status: i32, words: &str) -> Ran {
        let ran = self.run(line);
        assert!(
            ran.status == status && (ran.out.contains(words) || ran.err.contains(words)),
            "{line}: {ran:#?}"
        );
        ran
    }
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The width and height in a PNG's header.
fn png_size(png: &[u8]) -> [u32; 2] {
    assert!(png.starts_with(b"\x89PNG"));
    [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()))
}
