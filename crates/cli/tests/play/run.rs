use crate::{Folder, HANGING, HEAD, png_size};
use faxsprite_rom::{Rom, patch::Format};
use serde_json::Value;

fn frames(folder: &Folder, name: &str) -> Vec<Value> {
    folder.text(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn with_no_arguments_it_runs_the_starter_pack_and_says_what_to_try() {
    let folder = Folder::new();
    let out = folder.ok("run");
    assert!(out.contains("the starter pack") && out.contains("After 600 frames"), "{out}");
    let hint = out.lines().find_map(|line| line.strip_prefix("To join in:")).unwrap();
    assert!(folder.ok(hint.trim().trim_start_matches("faxsprite")).contains("dies"));
}

#[test]
fn it_writes_a_trace_a_dump_and_pictures() {
    let folder = Folder::new();
    folder.ok("run --screen arena --spawn Slime@$78,160 --frames 12 --trace t.jsonl --dump-ram r.bin --gif a.gif --png a.png --scale 3 --overlay paths,labels");
    let frames = frames(&folder, "t.jsonl");
    assert!(frames.iter().map(|line| line["frame"].as_u64().unwrap()).eq(1..=12));
    assert_eq!(
        ["slot", "id", "x", "y"].map(|key| frames[11]["sprites"][0][key].as_u64().unwrap()),
        [7, 4, 120, 160]
    );
    assert_eq!((folder.read("r.bin").len(), folder.read("r.bin")[0xBA + 7]), (2048, 120));
    assert_eq!(png_size(&folder.read("a.png")), [768, 720]);
    assert!(folder.read("a.gif").starts_with(b"GIF89a"));

    folder.ok("run --frames 0 --trace t.CSV --gif still.gif");
    assert_eq!(folder.text("t.CSV").lines().count(), 1);
    assert!(folder.read("still.gif").starts_with(b"GIF89a"));
}

#[test]
fn a_fault_points_at_its_line_and_keeps_what_came_before() {
    let folder = Folder::new();
    folder.write("spin.basm", HANGING);
    folder.says("run --scripts spin.basm --partial --trace t.jsonl", 1, "spin.basm:4");
    assert!(!folder.path("t.jsonl").exists());
    let ran = folder.says(
        "run --scripts spin.basm --partial --allow-hazards --trace t.jsonl --png a.png",
        1,
        "on frame 11, for slime",
    );
    assert!(ran.out.contains("ends with a fault"));
    assert_eq!(frames(&folder, "t.jsonl")[10]["fault"]["source"], "spin.basm:4");
    assert_eq!(png_size(&folder.read("a.png")), [512, 480]);
}

#[test]
fn flags_override_a_scene_and_save_as_one_that_replays() {
    let folder = Folder::new();
    folder.write("in/s.toml", format!("{HEAD}screen = 'roost'\nframes = 9\nrandom = 1\nsprites_only = true\nsprites = 'bat@9,9'\nhero.gold = 1"));
    folder.write("in/bat.basm", ".entrypoint bat\nBehavior_Buzz\nEnd");
    folder.write("room.txt", "................\r\n".repeat(12) + "################");
    let flags = "--screen arena --room room.txt --frames 40 --random 7 --sprites-only=false --spawn slime@99,176 --scripts in/bat.basm --partial \
        --buttons \"right 9, b 2\" --set x[7]=50@20 --expect \"finally={gold=5}\" --hero 20,160 --facing left --weapon dagger --armour 1 --shield small \
        --spell fire --item mattock --carries elixir,pendant --ointment 1 --glove 2 --wing-boots 3 --hour-glass none --health 9 --magic 8 --title 7 --gold 5 --experience 6";
    std::fs::create_dir(folder.path("out")).unwrap();
    let account =
        folder.ok(&format!("run in/s.toml {flags} --dump-ram a.bin --save-scene out/s.toml"));
    assert!(account.contains("met    finally gold is 5"), "{account}");
    expect_test::expect![[r#"
        version = 2
        game = "starter"
        screen = "arena"
        room = """
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ################"""
        sprites = ["bat@9,9", "slime@99,176"]
        random = 7
        frames = 40
        buttons = "right 9, b 2"

        [hero]
        x = 20
        y = 160
        facing = "left"
        weapon = "dagger"
        armour = "studded-mail"
        shield = "small"
        spell = "fire"
        item = "mattock"
        carries = ["pendant", "elixir"]
        ointment = 1
        glove = 2
        wing_boots = 3
        hour_glass = "none"
        health = 9
        magic = 8
        title = 7
        gold = 5
        experience = 6

        [[scripts]]
        file = "../in/bat.basm"
        partial = true

        [[edits]]
        frame = 20
        "x[7]" = 50

        [[expect]]
        finally = { gold = 5 }
    "#]]
    .assert_eq(&folder.text("out/s.toml"));
    folder.ok("run out/s.toml --dump-ram b.bin");
    assert_eq!(folder.read("a.bin"), folder.read("b.bin"));
}

#[test]
fn a_run_goes_on_from_a_dump() {
    let folder = Folder::new();
    folder.ok("run --frames 0 --dump-ram start.bin");
    folder.ok("run --frames 50 --dump-ram a.bin --png a.png");
    folder.ok("run --ram start.bin --frames 50 --dump-ram b.bin --png b.png");
    assert_eq!(
        (folder.read("a.bin"), folder.read("a.png")),
        (folder.read("b.bin"), folder.read("b.png"))
    );
}

#[test]
fn the_environment_never_changes_a_starter_scene() {
    let mut folder = Folder::new();
    folder.write("s.toml", HEAD);
    let (scene, plain) = (folder.ok("run s.toml --frames 60"), folder.ok("run --frames 60"));
    folder.write("junk.nes", "junk");
    folder.rom_variable = Some(folder.path("junk.nes"));
    assert_eq!(
        (folder.ok("run s.toml --frames 60"), folder.ok("run --starter --frames 60")),
        (scene, plain)
    );
    folder.says("run", 1, "(from FAXANADU_ROM)");
    folder.says("run s.toml --dump-ram junk.nes", 1, "is also an input");
}

#[test]
fn a_ninth_sprite_is_a_notice() {
    let ran = Folder::new().says(
        "run --spawn bat@1,1 --spawn bat@2,2 --spawn moth@3,3",
        0,
        "moth at 3,3 is dropped",
    );
    assert!(ran.out.contains("All eight slots were full"));
}

#[test]
fn bad_input_is_named_and_nothing_is_written_over() {
    let folder = Folder::new();
    folder.write("s.toml", HEAD);
    folder.write("short.bin", [0; 100]);
    for (line, status, words) in [
        ("run gone.toml", 1, "cannot read gone.toml"),
        ("run short.bin", 1, "short.bin is no scene"),
        ("run --rom s.toml", 1, "cannot load s.toml"),
        ("run --ram short.bin", 1, "has 2048 bytes, and this has 100"),
        ("run --patch s.toml", 1, "patches a ROM"),
        ("run --engine 6502", 1, "no ROM"),
        ("run --screen 0:8", 1, "give --rom"),
        ("run --spawn slim@1,1", 1, "did you mean `slime`?"),
        ("run --spawn slime", 2, "NAME@X,Y"),
        ("run --weapon sword", 1, "--weapon: there is no weapon `sword`"),
        ("run --trace t.txt", 1, ".jsonl or .csv"),
        ("run --gif nowhere/a.gif", 1, "cannot write nowhere/a.gif"),
        ("run --gif a --png a", 1, "two outputs"),
        ("run s.toml --png s.toml", 1, "is also an input"),
    ] {
        folder.says(line, status, words);
    }
    assert_eq!(folder.text("s.toml"), HEAD);
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_main_job_is_the_same_on_both_engines() {
    let folder = Folder::with_retail_rom();
    let out = folder.ok("run --rom game.nes --screen 0:8 --frames 600 --trace native.jsonl");
    assert!(
        out.contains("native engine") && out.contains("After 600 frames (10.0 s), on screen 0:8"),
        "{out}"
    );
    folder.ok("run --rom game.nes --screen Eolis:8 --frames 600 --trace 6502.jsonl --engine 6502");
    assert_eq!(folder.text("native.jsonl"), folder.text("6502.jsonl"));
    assert!(frames(&folder, "native.jsonl").iter().all(|line| line["sprites"][0]["id"] == 0x2A));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_patch_to_code_changes_the_engine_and_says_so() {
    let folder = Folder::with_retail_rom();
    let rom = Rom::parse(folder.read("game.nes")).unwrap();
    let mut tables = rom.tables();
    tables.set_at(0x8879, tables.at(0x8879) ^ 0x20);
    folder.write("fix.ips", rom.patch_to(&rom.with_tables(&tables), Format::Ips));
    let auto =
        folder.says("run --rom game.nes --patch fix.ips --frames 9", 0, "these routines differ");
    assert!(auto.out.contains("game.nes + fix.ips on the mixed engine"));
    folder.says(
        "run --rom game.nes --patch fix.ips --frames 9 --engine native",
        0,
        "ignores this ROM's edited code",
    );
    let fight = "--screen 0:8 --weapon dagger --buttons \"(b 2, wait 14) x30\"";
    folder.says(&format!("diff --rom game.nes {fight} --vs-patch fix.ips"), 1, "health[7]");
}

#[test]
fn limits_are_exact_and_mistakes_name_their_cause() {
    let folder = Folder::new();
    folder.write("path.toml", format!("{}scripts = [{{ file = \"sub\\new.basm\" }}]", crate::HEAD));
    for (line, status, words) in [
        ("run path.toml", 1, "a backslash starts an escape"),
        ("run --frames 99999999999", 2, "the most is 4294967295"),
        ("run --random 256", 2, "the most is 255"),
        ("run --frames 1 --buttons \"(a 1, wait 1) x524288\"", 0, "After 1 frame"),
        ("run --frames 1 --buttons \"(a 1, wait 1) x524288, b\"", 2, "too many buttons"),
        ("run --frames 1 --buttons \"((a 1, wait 1) x524288\"", 2, "never closed"),
    ] {
        folder.says(line, status, words);
    }
}

#[test]
fn doors_are_on_unless_a_flag_or_a_scene_turns_them_off() {
    let folder = Folder::new();
    let goes_through = |rest: &str| {
        let run = "--screen lodge --hero 48,144 --buttons \"up 1, wait 1\" --trace run.jsonl";
        folder.ok(&format!("run {run} {rest}"));
        !folder.text("run.jsonl").contains("\"frame\":2,\"area\":0,\"screen\":2,")
    };
    folder.write("first.toml", "version = 1\ngame = 'starter'");
    assert!(goes_through("--save-scene on.toml") && goes_through("on.toml"));
    assert!(!goes_through("--no-doors --save-scene off.toml") && !goes_through("off.toml"));
    assert!(!goes_through("on.toml --no-doors") && !goes_through("--doors=false"));
    assert!(!goes_through("first.toml --save-scene second.toml") && !goes_through("second.toml"));
    assert!(goes_through("first.toml --doors"));
    assert!(folder.text("on.toml").starts_with("version = 2\n"));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_bosss_room_ends_the_ointment_with_doors_off() {
    let folder = Folder::with_retail_rom();
    folder.write("ointment.toml", include_str!("ointment.toml"));
    for engine in ["native", "6502"] {
        let test = format!("test ointment.toml --rom game.nes --engine {engine}");
        folder.says(&test, 1, "hero_hit");
    }
    folder.says("diff ointment.toml --rom game.nes --vs-engine 6502", 0, "No difference");
}

#[test]
fn a_scene_names_its_rom_when_it_is_run_on_another() {
    let (folder, mut image) = (Folder::new(), faxsprite_rom::sample::image());
    folder.write("roms/seed.nes", &image);
    image[0x3000] ^= 1;
    folder.write("other.nes", image);
    folder.says("run --rom roms/seed.nes --screen 0:0 --frames 0 --save-scene a.toml", 0, "a.toml");
    let saved = folder.text("a.toml");
    let crc32 = &saved.split_once("made_on = { name = \"seed.nes\", crc32 = \"").unwrap().1[..8];
    let comment = format!("# Made on seed.nes, whose CRC-32 without the header is {crc32}");
    folder.write("b.toml", comment + "\nversion = 1\ngame = 'rom'\nscreen = '0:0'\nframes = 0");
    for command in ["run a.toml", "test a.toml", "run b.toml"] {
        let ran = folder.run(&format!("{command} --rom roms/seed.nes"));
        assert!(ran.status == 0 && !(ran.out + &ran.err).contains("made on"));
        folder.says(&format!("{command} --rom other.nes"), 0, "was made on seed.nes");
    }
}

#[test]
fn files_to_share_name_no_folder_of_this_machine() {
    let folder = Folder::new();
    folder.write("private + own/hang.basm", HANGING);
    let script = folder.path("private + own/hang.basm");
    let game = format!("--scripts \"{}\" --partial --allow-hazards", script.display());
    let outputs = "--trace run.jsonl --save-scene \"private + own/run.toml\"";
    folder.says(&format!("run {game} --spawn slime@99,160 {outputs}"), 1, "hang.basm");
    folder.says(&format!("export {game} -o out"), 0, "index.html");
    for name in ["run.jsonl", "private + own/run.toml", "out/index.html"] {
        assert!(folder.text(name).contains("hang.basm"), "{name}");
        assert!(!folder.text(name).contains("private"), "{name}");
    }
}
