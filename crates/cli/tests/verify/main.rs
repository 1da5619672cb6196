//! The `verify` command.

use faxsprite_rom::Rom;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

struct Run {
    succeeded: bool,
    out: String,
    err: String,
}

fn faxsprite<'a>(folder: &Path, arguments: impl IntoIterator<Item = &'a str>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_faxsprite"));
    let output =
        command.args(arguments).current_dir(folder).env_remove("FAXANADU_ROM").output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { succeeded: output.status.success(), out, err }
}

fn run_on(rom: &[u8], line: &str) -> (tempfile::TempDir, Run) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.rom"), rom).unwrap();
    let run = faxsprite(folder.path(), line.split(' '));
    (folder, run)
}

fn usa() -> Rom {
    let path: OsString =
        std::env::var_os("FAXANADU_ROM").expect("FAXANADU_ROM names the USA image");
    Rom::parse(fs::read(path).unwrap()).unwrap()
}

#[test]
fn it_needs_a_rom() {
    let (_, run) = run_on(&[], "verify");
    assert!(!run.succeeded && run.err.contains("--rom"), "{}", run.err);
}

#[test]
fn comparing_nothing_is_no_success() {
    let (_, run) =
        run_on(&faxsprite_rom::sample::image(), "verify --rom game.rom --passes 0 --frames 0");
    assert!(!run.succeeded && run.err.contains("nothing to compare"), "{}", run.err);
}

#[test]
fn it_does_not_save_a_dump_over_the_rom() {
    let image = faxsprite_rom::sample::image();
    let (folder, run) = run_on(&image, "verify --rom game.rom --dump game.rom");
    assert!(!run.succeeded && run.err.contains("also an input"), "{}", run.err);
    assert_eq!(fs::read(folder.path().join("game.rom")).unwrap(), image);
}

#[test]
fn a_rom_with_other_code_differs_and_leaves_a_dump() {
    // Its sprite pass jams the processor at once.
    let rom = Rom::parse(faxsprite_rom::sample::image()).unwrap();
    let mut tables = rom.tables();
    tables.set_at(0x8000, 0x02);
    let (folder, run) = run_on(rom.with_tables(&tables).file(), "verify --rom game.rom");
    assert!(!run.succeeded && run.err.contains("has edited code"), "{}", run.err);
    assert!(run.out.starts_with("sprite pass 0 of case 0 differs"), "{}", run.out);
    assert!(run.out.contains("crashes the processor"), "{}", run.out);
    assert_eq!(fs::read(folder.path().join("difference.bin")).unwrap().len(), 2048);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_usa_game_has_no_difference() {
    let (folder, run) =
        run_on(usa().file(), "verify --rom game.rom --passes 1200 --frames 700 --missed");
    assert!(run.succeeded && run.err.is_empty(), "{}{}", run.out, run.err);
    for line in
        ["1200 sprite passes: no difference", "700 whole frames: no difference", "missed in"]
    {
        assert!(run.out.contains(line), "{}", run.out);
    }
    assert!(!folder.path().join("difference.bin").exists());
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_printed_commands_show_a_difference_again() {
    // Gliding sets another flag too. Only a random script glides: none of the game's does.
    let mut tables = usa().tables();
    tables.set_at(0xA8F5, 0x22);
    let hack = usa().with_tables(&tables);
    for flags in ["--frames 0", "--passes 0"] {
        let (folder, run) = run_on(hack.file(), &format!("verify --rom game.rom {flags}"));
        assert!(!run.succeeded && run.err.contains("walking and waiting"), "{}", run.err);
        assert!(run.out.contains("--patch difference.bin.ips"), "{}", run.out);

        for command in run.out.lines().filter_map(|line| line.strip_prefix("  faxsprite ")) {
            // A random script may also fault, after which `step` still saves the RAM.
            faxsprite(folder.path(), command.split(' '));
        }
        let row: Vec<&str> = run.out.lines().nth(2).unwrap().split_whitespace().collect();
        let number = |column: usize| usize::from_str_radix(&row[column][1..], 16).unwrap();
        for (column, dump) in
            [(2, "difference.bin"), (3, "after-native.bin"), (4, "after-6502.bin")]
        {
            let ram = fs::read(folder.path().join(dump)).unwrap();
            assert_eq!(usize::from(ram[number(1)]), number(column), "{dump}");
        }
    }
}
