//! Movies that `search` has written, played in FCEUX itself.

use crate::Folder;
use crate::movies::MANTRA;
use std::path::Path;
use std::process::Command;

/// Writes the RAM at the movie's end, and a save state of that.
const SCRIPT: &str = r#"
emu.speedmode("maximum")
while emu.framecount() < movie.length() do emu.frameadvance() end
local out = io.open("fceux.bin", "wb")
out:write(memory.readbyterange(0, 2048))
out:close()
local state = savestate.create(1)
savestate.save(state)
savestate.persist(state)
os.exit()
"#;

/// FCEUX crashes as it exits, so only its files tell that it ran.
fn ram_in_fceux(folder: &Folder, movie: &str) -> Vec<u8> {
    folder.write("end.lua", SCRIPT);
    let debian = "/usr/games/fceux";
    let program = if Path::new(debian).exists() { debian } else { "fceux" };
    let output = Command::new("xvfb-run")
        .args(["-a", "timeout", "600", program, "--sound", "0", "--playmov", movie])
        .args(["--loadlua", "end.lua", "game.nes"])
        .current_dir(folder.path(""))
        .env("HOME", folder.path(""))
        .env("SDL_AUDIODRIVER", "dummy")
        .output()
        .expect("xvfb-run is installed");
    assert!(folder.path("fceux.bin").exists(), "FCEUX did not play it: {output:?}");
    folder.read("fceux.bin")
}

/// The area and screen, the hero's motion, and all that the sprites and his belongings are.
fn state(ram: &[u8]) -> Vec<u8> {
    [0x24..0x25, 0x63..0x64, 0x9D..0xA7, 0xBA..0xCA, 0x2BC..0x374, 0x390..0x3C9]
        .map(|addresses| &ram[addresses])
        .concat()
}

#[test]
#[ignore = "needs FAXANADU_ROM, FCEUX and xvfb-run"]
fn a_searched_movie_ends_in_fceux_as_on_the_console() {
    let folder = Folder::with_retail_rom();
    let search = "search --rom game.nes --width 64 --time 600";
    folder.says(&format!("{search} --power-on --enter 0:1 -o a.fm2"), 0, "Played on the console");
    folder.says(&format!("{search} --movie a.fm2 --enter 0:2 -o b.fm2"), 0, "Wrote b.fm2");
    folder.ok("run --rom game.nes --movie b.fm2 --dump-ram ours.bin");
    let theirs = ram_in_fceux(&folder, "b.fm2");
    assert_eq!((theirs[0x24], theirs[0x63]), (0, 2));
    assert_eq!(state(&theirs), state(&folder.read("ours.bin")));

    folder.ok("run --rom game.nes --ram .fceux/fcs/game.b.fc0 --frames 0 --dump-ram saved.bin");
    assert_eq!(folder.read("saved.bin"), theirs);
}

#[test]
#[ignore = "needs FAXANADU_ROM, FCEUX and xvfb-run"]
fn the_whole_game_is_won_in_fceux() {
    let folder = Folder::with_retail_rom();
    folder.write("win.fm2", faxsprite_fixtures::whole_game(usize::MAX));
    folder.ok("run --rom game.nes --movie win.fm2 --dump-ram ours.bin");
    let theirs = ram_in_fceux(&folder, "win.fm2");
    assert_eq!((theirs[0x24], theirs[0x63]), (7, 0));
    assert_eq!(state(&theirs), state(&folder.read("ours.bin")));
}

#[test]
#[ignore = "needs FAXANADU_ROM, FCEUX and xvfb-run"]
fn a_typed_mantra_arrives_in_fceux() {
    let folder = Folder::with_retail_rom();
    let start = format!("--rom game.nes --mantra \"{MANTRA}\"");
    folder.says(&format!("search {start} --leave door --width 16 -o a.fm2"), 0, "Wrote a.fm2");
    folder.ok("run --rom game.nes --movie a.fm2 --dump-ram ours.bin");
    let theirs = ram_in_fceux(&folder, "a.fm2");
    assert_eq!(theirs[0x24], 3);
    assert_eq!(state(&theirs), state(&folder.read("ours.bin")));
}
