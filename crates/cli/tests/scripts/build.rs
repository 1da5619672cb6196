use crate::folder::{Folder, HOPPER};
use faxsprite_rom::{Rom, patch};

const BUILD: &str = "build --partial hopper.basm --rom game.nes";

#[test]
fn a_rom_and_both_patches_agree() {
    let folder = Folder::with_game();
    let report = folder.succeeds(&format!("{BUILD} -o hack.nes"));
    assert!(
        report.starts_with("Wrote hack.nes: 11 bytes of script for 1 sprite.\nFree: "),
        "{report}"
    );
    assert_ne!(folder.read("hack.nes"), folder.read("game.nes"));
    for name in ["hack.ips", "HACK.BPS"] {
        let report = folder.succeeds(&format!("{BUILD} -o {name}"));
        let bps = patch::create(patch::Format::Bps, &folder.read("game.nes"), &[]).unwrap();
        let needed = u32::from_le_bytes(*bps[bps.len() - 12..].first_chunk().unwrap());
        let only = format!("only the file with CRC-32 {needed:08X}, header included");
        let fits = if name.ends_with("ips") { "any file that has a 16-byte header" } else { &only };
        assert!(report.contains(fits), "{report}");
        assert!(
            patch::apply(&folder.read("game.nes"), &folder.read(name)).unwrap()
                == folder.read("hack.nes")
        );
        let script = folder.succeeds(&format!("extract --rom game.nes --patch {name} --sprite 42"));
        assert!(script.contains("Behavior_Hop pixels=128 blocks=1 mode=HOPMODE_3"));
    }
}

#[test]
fn labels_point_at_the_built_code() {
    let folder = Folder::with_game();
    folder.succeeds(&format!(
        "{BUILD} -o hack.nes --listing hack.lst --labels hack.mlb --labels hack.nes.E.nl"
    ));
    let rom = Rom::parse(folder.read("hack.nes")).unwrap();
    let offset =
        usize::from_str_radix(folder.text("hack.mlb").split(':').nth(1).unwrap(), 16).unwrap();
    assert_eq!(rom.banks()[offset..][..4], [2, 0, 0, 9]);
    let address = offset - 0x30000;
    assert!(folder.text("hack.nes.E.nl").starts_with(&format!("${address:X}#chase#\n")));
    let misnamed = folder.run(&format!("{BUILD} -o hack.nes --labels hack.nl"));
    assert!(misnamed.stderr.contains("it loads these labels from hack.nes.E.nl"));
    assert!(folder.text("hack.lst").contains(&format!("{address:X}  02 00 ")));
}

#[test]
fn a_failed_build_touches_nothing() {
    let folder = Folder::with_game();
    folder.write("hack.nes", "earlier");
    folder.write("bad.basm", HOPPER.replace("Behavior_Hop", ";"));
    folder.write("outer.basm", ".include hopper.basm");
    let (game, files) = (folder.read("game.nes"), folder.file_count());
    for (arguments, saying) in [
        ("bad.basm -o hack.nes --listing a.lst", "nothing was written"),
        ("hopper.basm -o hack.nes --listing gone/a.lst", "cannot write"),
        ("hopper.basm -o hack.nes --labels a.txt", ".mlb"),
        ("hopper.basm -o hack.nes --listing ./hack.nes", "two outputs"),
        ("outer.basm -o hack.nes --listing hopper.basm", "also an input"),
        ("hopper.basm -o ./game.nes", "also an input"),
        ("hopper.basm -o hack.zip", ".bps"),
    ] {
        folder.fails(&format!("build --partial --rom game.nes {arguments}"), saying);
        assert_eq!((folder.text("hack.nes").as_str(), folder.file_count()), ("earlier", files));
    }
    assert!(folder.read("game.nes") == game && folder.text("hopper.basm") == HOPPER);
    folder.fails("build --partial hopper.basm -o hack.nes", "needs a ROM");
}

#[test]
fn another_patch_is_overwritten_only_when_asked() {
    let folder = Folder::with_game();
    let mut game = folder.read("game.nes");
    game[0x3BDC5..0x3C010].fill(0xEA);
    folder.write("game.nes", game);
    let others: String = (1..101).map(|id| format!(".entrypoint {id}\n")).collect();
    folder.write(
        "long.basm",
        format!(".entrypoint 0\n{}End\n{others}Action 0\nEnd", "Action 1\n".repeat(573)),
    );
    for saying in ["error[overwrites_patch]", "make a ROM with `build --overwrite`"] {
        folder.fails("build long.basm --rom game.nes -o hack.nes --reserve 9", saying);
    }
    let wrong = folder.run("build long.basm --rom game.nes -o hack.nes --reserve 14:C000");
    assert!(wrong.status == 2 && wrong.stderr.contains("up to $BFFF"), "{}", wrong.stderr);
    let report = folder.succeeds("build long.basm --rom game.nes -o far.nes --labels far.nes.9.nl");
    assert!(report.contains("Bank 9: code, scripts, art"), "{report}");
    assert!(folder.read("far.nes")[0x3BDC5..0x3C010].iter().all(|&byte| byte == 0xEA));
    assert!(folder.read("far.nes.9.nl").starts_with(b"$A1"));
    let forced = folder.run("build long.basm --rom game.nes -o hack.nes --overwrite");
    let list =
        "warning: this overwrote 3 bytes of other code or data at $BDB5-$BDB7, offset 0x3BDC5";
    assert!(forced.status == 0 && forced.stderr.contains(list), "{}", forced.stderr);
    assert_eq!(forced.stderr.matches("this overwrote").count(), 1);
    assert_eq!(folder.read("hack.nes")[0x3BDC5..][..4], [2, 0, 0xFF, 0xEA]);
}

#[test]
fn with_patches_one_patch_holds_them_all() {
    let folder = Folder::with_game();
    folder.write("fix.ips", b"PATCH\x00\x10\x00\x00\x02\xAB\xCDEOF");
    let build = "build --partial hopper.basm --rom game.nes --patch fix.ips";
    for output in
        ["-o both.nes", "--with-patches -o all.bps", "--with-patches -o all.ips", "-o mine.bps"]
    {
        folder.succeeds(&format!("{build} {output}"));
    }
    let clean = faxsprite_rom::Rom::parse(folder.read("game.nes")).unwrap();
    for patch in ["all.bps", "all.ips"] {
        assert!(clean.patched(&folder.read(patch)).unwrap().file() == folder.read("both.nes"));
    }
    assert!(clean.patched(&folder.read("mine.bps")).is_err());
}

#[test]
fn a_screen_that_cannot_be_read_does_not_concern_scripts() {
    let folder = Folder::with_game();
    let mut file = folder.read("game.nes");
    file[16 + 11 * 0x4000 + 0x223] = 0x60;
    folder.write("game.nes", file);
    for command in ["extract -o all.basm", "check all.basm", "build all.basm -o same.nes"] {
        let outcome = folder.run(&format!("{command} --rom game.nes"));
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""), "{command}");
    }
    assert!(folder.run("list screens --rom game.nes").stderr.contains("cannot be read"));
}

#[test]
fn a_build_says_which_earlier_lines_it_takes_back() {
    let folder = Folder::new();
    folder.write("game.nes", faxsprite_rom::sample::with_room(0));
    let build = |x: u8, rom: &str, output: &str| {
        folder.write("a.basm", format!(".place 1:1 zombie x={x} y=16"));
        let outcome = folder.run(&format!("build --partial a.basm --rom {rom} -o {output}"));
        assert_eq!(outcome.status, 0);
        outcome.stderr
    };
    assert!(!build(16, "game.nes", "one.nes").contains("takes back"));
    assert!(!build(16, "one.nes", "same.nes").contains("takes back"));
    let report = build(32, "one.nes", "two.nes");
    assert!(
        report.contains("takes back an earlier build's `.place 1:1 zombie x=16 y=16`"),
        "{report}"
    );
}
