use faxsprite_rom::Rom;
use faxsprite_script::{NoIncludes, Options, assemble};
use std::process::Command;

/// A partial file with nothing wrong in it.
pub const HOPPER: &str = ".entrypoint monodron\n@chase:\n  Action ACTION_FACE_PLAYER_X\n  \
                          Behavior_Hop speed=1.5 mode=3\n  Jump @chase\n";

/// A scratch folder to run the program in.
pub struct Folder(tempfile::TempDir);

pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    /// With `game.nes`, a sample image that holds the starter pack's scripts, and `hopper.basm`.
    pub fn with_game() -> Folder {
        let rom = Rom::parse(faxsprite_rom::sample::image()).unwrap();
        let mut tables = rom.tables();
        let scripts =
            assemble("", faxsprite_starter::SCRIPTS, &mut NoIncludes, &Options::default());
        scripts.program.unwrap().apply(&mut tables);
        let folder = Folder::new();
        folder.write("game.nes", rom.with_tables(&tables).file());
        folder.write("hopper.basm", HOPPER);
        folder
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn file_count(&self) -> usize {
        std::fs::read_dir(self.0.path()).unwrap().count()
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_faxsprite"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        let output =
            command.env_remove("FAXANADU_ROM").env_remove("CLICOLOR_FORCE").output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// Its standard output.
    #[track_caller]
    pub fn succeeds(&self, arguments: &str) -> String {
        let Outcome { status, stdout, stderr } = self.run(arguments);
        assert_eq!(status, 0, "{stdout}{stderr}");
        stdout
    }

    #[track_caller]
    pub fn fails(&self, arguments: &str, saying: &str) {
        let Outcome { status, stdout, stderr } = self.run(arguments);
        assert!(
            status == 1 && (stdout.contains(saying) || stderr.contains(saying)),
            "{status}\n{stdout}{stderr}"
        );
    }
}
