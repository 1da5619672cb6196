use crate::{Folder, png_size};
use std::fs;

/// From the title screen into Eolis, and a few steps.
const WALK: &str = "(start 1, wait 1) x30, wait 660, right 20";

/// As the guru of Apolune gave it.
pub const MANTRA: &str = "MZEL2G2t QkTHQKBEUI";

#[test]
fn a_movie_needs_a_rom() {
    let folder = Folder::new();
    folder.write("a.fm2", "version 3\n|0|........|||\n");
    folder.says("run --movie a.fm2", 1, "a movie plays on a ROM");
    folder.says("run --engine console", 1, "there is no ROM here");
    folder.says("run --save-movie b.fm2", 1, "only a run on the console makes a movie");
    assert!(!folder.path("b.fm2").exists());
}

#[test]
fn a_movie_is_not_taken_for_a_scene() {
    let folder = Folder::new();
    folder.write("a.fm2", "version 3\n|0|........|||\n");
    for command in ["run", "search --leave right"] {
        folder.says(&format!("{command} a.fm2"), 1, "a.fm2 is no scene; give a movie with --movie");
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_run_from_power_on_becomes_a_movie_that_any_frame_starts_from() {
    let folder = Folder::with_retail_rom();
    let run = |line: &str| folder.ok(&format!("run --rom game.nes {line}"));
    let told = run(&format!("--power-on --buttons \"{WALK}\" --save-movie a.fm2 --dump-ram a.bin"));
    assert!(told.contains("on the console engine") && told.contains("After 740 frames"), "{told}");

    run("--movie a.fm2 --save-movie a.bk2 --dump-ram b.bin --png b.png --overlay all --scale 1");
    assert_eq!(folder.read("b.bin"), folder.read("a.bin"));
    assert_eq!(png_size(&folder.read("b.png")), [256, 240]);

    let natively = "--movie a.bk2 --movie-frame 725 --engine native";
    let line = format!("run --rom game.nes {natively} --dump-ram c.bin --save-scene c.toml");
    folder.says(&line, 0, "its buttons are timed for the console");
    let hero = |name| folder.read(name)[0x9D..0xAB].to_vec();
    assert_eq!(hero("c.bin"), hero("a.bin"));
    assert!(folder.text("c.toml").contains("movie = \"a.bk2\"\nmovie_frame = 725\n"));

    let says = |line, words| folder.says(&format!("run --rom game.nes {line}"), 1, words);
    says("c.toml --save-movie d.fm2", "again with --engine console");
    says("--movie a.fm2 --movie-frame 800", "the movie ends on frame 740");
    says("--movie a.fm2 --save-movie a.fm2", "a.fm2");
    says("--movie a.fm2 --weapon dagger --save-movie d.fm2", "which buttons cannot");
    let mut other = folder.read("game.nes");
    other[16 + 9 * 0x4000] ^= 1;
    folder.write("other.nes", other);
    folder.says("run --rom other.nes --movie a.bk2", 1, "recorded on another ROM: `game`");
}

/// An MMC1 cartridge of our own, whose program counts in `$10` and never looks at the controller.
#[test]
fn a_rom_whose_code_is_unknown_runs_from_power_on() {
    let mut bank = vec![0; 0x4000];
    // Add one to $10; jump to this jump.
    bank[..5].copy_from_slice(&[0xE6, 0x10, 0x4C, 0x02, 0xC0]);
    bank[0x3FFC..0x3FFE].copy_from_slice(&[0x00, 0xC0]);
    let image =
        |bank: &[u8]| [b"NES\x1A\x10\0\x11\0\0\0\0\0\0\0\0\0", &bank.repeat(16)[..]].concat();
    let folder = Folder::new();
    folder.write("a.nes", image(&bank));
    folder.says("run --rom a.nes --frames 3", 1, "another game");
    folder.ok("run --rom a.nes --engine console --frames 3 --save-movie a.fm2");

    bank[0x3FE8..0x3FF0].copy_from_slice(b"FAXANADU");
    folder.write("b.nes", image(&bank));
    let line = "run --rom b.nes --frames 3 --dump-ram b.bin --trace b.csv --png b.png";
    folder.says(line, 0, "so it runs on the console");
    assert_eq!(fs::read(folder.path("b.bin")).unwrap()[0x10], 1);
    folder.says("run --rom b.nes --movie a.fm2", 1, "recorded on another ROM");
    folder.says("list screens --rom b.nes", 1, "`run` plays it on the console");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_search_writes_only_a_movie_that_gets_there() {
    let folder = Folder::with_retail_rom();
    let search = |line: &str, status, words| {
        folder.says(&format!("search --rom game.nes --width 64 --time 600 {line}"), status, words)
    };
    search("--power-on --enter 0:1 -o a.bk2", 0, "(start 1, wait 1) x");
    folder.says("run --rom game.nes --movie a.bk2", 0, "on screen 0:1");
    search("--movie a.bk2 --keep 100 --enter 0:1 -o b.bk2", 0, "the given buttons");
    search("--movie a.bk2 --keep 100 --enter 0:1 --frames 110 -o c.bk2", 1, "error");
    assert!(!folder.path("c.bk2").exists());
    search("--movie a.bk2 --enter 0:1", 1, "--keep sets how many");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_scene_from_the_console_expects_its_goal_and_its_constraints() {
    let folder = Folder::with_retail_rom();
    folder.ok(&format!("run --rom game.nes --power-on --buttons \"{WALK}\" --save-movie a.fm2"));
    let search = |line: &str, words| {
        let rules = "--unhurt --expect \"always={hero_health=[1,80]}, by=9000\"";
        folder.says(
            &format!("search --rom game.nes --width 16 --time 600 {rules} {line}"),
            0,
            words,
        )
    };
    search("--movie a.fm2 --keep 730 --reach 100,144 -o a.toml", "leaves out 10 later frames");
    search("--screen 0:8 --engine console --weapon dagger --kill monodron -o b.toml", "Wrote");
    search("--screen 0:2 --engine console --leave right -o c.toml", "Wrote");
    assert!(folder.text("a.toml").contains("by = 8270"), "{}", folder.text("a.toml"));
    for name in ["a.toml", "b.toml", "c.toml"] {
        let text = folder.text(name);
        assert!(text.contains("never = \"hero_hit\"") && text.contains("hero_health"), "{text}");
        folder.says(&format!("test --rom game.nes {name}"), 0, "1 passed");
        folder.says(&format!("run --rom game.nes {name} --buttons \"wait 5\""), 0, "UNMET");
    }
}

/// The movies are Mesen 2.1.1's, and the counts are those that it ended with.
#[test]
#[ignore = "needs FAXANADU_ROM"]
fn mesens_movies_end_as_in_mesen() {
    let folder = Folder::with_retail_rom();
    for (movie, frame_clock) in
        [(&include_bytes!("mesen/plain.mmo")[..], 139), (include_bytes!("mesen/reset.mmo"), 145)]
    {
        folder.write("a.mmo", movie);
        folder.ok("run --rom game.nes --movie a.mmo --dump-ram end.bin");
        assert_eq!(folder.read("end.bin")[0x1A], frame_clock);
        for name in ["b.fm2", "b.bk2"] {
            folder.says(&format!("run --rom game.nes --movie a.mmo --save-movie {name}"), 0, name);
            folder.ok(&format!("run --rom game.nes --movie {name} --dump-ram end.bin"));
            assert_eq!(folder.read("end.bin")[0x1A], frame_clock);
        }
    }
    folder.write("a.mmo", include_bytes!("mesen/overclocked.mmo"));
    folder.says(
        "run --rom game.nes --movie a.mmo",
        0,
        "may lose sync: it was recorded overclocked",
    );
}

/// The counts are FCEUX 2.6.5's.
#[test]
#[ignore = "needs FAXANADU_ROM"]
fn power_reset_and_ram_are_as_in_fceux_at_both_speeds() {
    let folder = Folder::with_retail_rom();
    for (is_pal, counts) in [(0, [144, 125, 116]), (1, [145, 126, 117])] {
        let line = |frame| {
            format!("|{}|........|||\n", u8::from(frame == 150) + 2 * u8::from(frame == 280))
        };
        let lines: String = (1..=400).map(line).collect();
        folder.write("a.fm2", format!("version 3\npalFlag {is_pal}\nRAMInitOption 1\n{lines}"));
        let ram_at = |frame| {
            folder
                .ok(&format!("run --rom game.nes --movie a.fm2 --frames {frame} --dump-ram a.bin"));
            folder.read("a.bin")
        };
        assert_eq!([149, 279, 400].map(|frame| ram_at(frame)[0x1A]), counts);
        assert_eq!(ram_at(0), [0xFF; 2048]);
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_mantra_is_a_flag_and_a_key() {
    let folder = Folder::with_retail_rom();
    let line =
        format!("run --rom game.nes --mantra \"{MANTRA}\" --engine native --save-scene a.toml");
    assert!(folder.ok(&line).contains("Screen 4:"));
    assert!(folder.ok("run --rom game.nes a.toml").contains("Screen 4:"));
    folder.write("a.toml", folder.text("a.toml").replace(MANTRA, &format!("{MANTRA}A")));
    let ran = folder.says("run --rom game.nes a.toml", 1, "the mantra's length is wrong");
    assert!(ran.err.contains("a.toml:"), "{ran:?}");
    folder.says(&format!("run --starter --mantra \"{MANTRA}\""), 1, "there is no ROM here");
}
