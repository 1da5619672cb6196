use crate::{Folder, png_size};

#[test]
fn two_scripts_part_on_a_frame_and_share_a_picture() {
    let folder = Folder::with_examples();
    let line = "diff scenes/hop.toml --vs-scripts scenes/higher.basm --partial --png both.png";
    folder.says(line, 1, "The paths part on frame 41, with slime (slot 7).");
    assert_eq!(png_size(&folder.read("both.png")), [512, 480]);
    let same = "diff scenes/hop.toml --scripts scenes/higher.basm --vs-scripts scenes/higher.basm --partial";
    assert!(folder.ok(same).contains("No difference up to frame 420."));
}

#[test]
fn a_port_is_told_its_first_frame_and_field() {
    let folder = Folder::with_examples();
    folder.ok("run scenes/hop.toml --trace ours.csv");
    assert!(folder.ok("diff scenes/hop.toml ours.csv").contains("No difference in 420 frames."));
    folder.write(
        "port.csv",
        folder.text("ours.csv").replace("\n30,7,4,slime,160,", "\n30,7,4,slime,161,"),
    );
    for first in ["scenes/hop.toml", "ours.csv", "--screen arena --spawn slime@160,160"] {
        folder.says(
            &format!("diff {first} port.csv"),
            1,
            "on frame 30:\n  x[7]  first: 160  second: 161",
        );
    }
    let from_powershell = "\u{FEFF}{\"frame\":0,\"hero\":{\"x\":48},\"fps\":60}\r\n".encode_utf16();
    folder.write("port.log", from_powershell.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let line = "diff scenes/hop.toml port.log --first-frame 1";
    folder.says(line, 2, "no x or y of a sprite, and has unknown fields: fps");
    folder.says(&format!("{line} --ignore fps"), 0, "Compared: hero_x");
    folder.says(&format!("{line} --ignore sprites"), 0, "not compared: fps");
}

#[test]
fn a_mistake_in_the_set_up_gets_a_hint() {
    let folder = Folder::new();
    folder.write("zero.csv", "frame,hero_x\n0,49\n");
    folder.write("walk.csv", "frame,hero_x\n1,48\n2,49\n");
    folder.write("mute.csv", "frame,events\n1,spell_cast\n");
    for (line, hint) in [
        ("zero.csv", "give --first-frame 1"),
        ("zero.csv", "starts on --screen 0:1, with --hero 48,144"),
        ("walk.csv", "holds no buttons"),
        ("mute.csv --spell deluge --buttons up+b", "give --ignore sound"),
    ] {
        folder.says(&format!("diff --screen arena {line}"), 1, hint);
    }
}

#[test]
fn dumps_are_held_against_the_run() {
    let folder = Folder::new();
    let dumps = [1, 2, 3].map(|frames| {
        folder.ok(&format!("run --frames {frames} --dump-ram last.bin"));
        folder.read("last.bin")
    });
    folder.ok("diff --frames 3 last.bin");
    let mut dumps = dumps.concat();
    dumps[2048 + 0x9E] = 0;
    folder.write("port.bin", dumps);
    folder.says("diff port.bin", 1, "on frame 2:\n  hero_x  first: 48  second: 0 (it was 48)");
    folder.ok("diff port.bin --ignore hero_x");
}

#[test]
fn trouble_has_a_status_of_its_own() {
    let folder = Folder::new();
    folder.write("odd.bin", [0; 2049]);
    folder.write("a.bin", [0; 2048]);
    folder.write("a.csv", "frame,slot\n1,9");
    for (line, words) in [
        ("diff", "compare it with what?"),
        ("diff odd.bin", "cannot use odd.bin: RAM dumps take 2048 bytes each"),
        ("diff a.csv", "cannot use a.csv: line 2"),
        ("diff a.bin a.csv", "cannot be compared"),
        ("diff a.bin --ignore oan", "did you mean `oam`?"),
        ("diff a.bin --png a.png", "--vs"),
        ("diff --vs-scripts gone.basm", "cannot read gone.basm"),
    ] {
        folder.says(line, 2, words);
    }
}

#[test]
fn what_was_not_compared_does_not_pass_in_silence() {
    let folder = Folder::with_examples();
    folder.write("quote.csv", "frame,slot,x,y,source\n40,7,160,160,\"oops\n41,7,1,1,\n42,7,1,1,\n");
    folder.write("unknown.csv", "frame,slot,xpos,ypos\n40,7,1,1\n41,7,2,2\n");
    folder.write("word.csv", "frame,hero_x,note\n1,48,\n2,0,frame\n");
    folder.write("one.csv", "frame,hero_x\n2,48\n");
    folder.write("three.csv", "frame,hero_x\n1,48\n2,48\n3,48\n");
    folder.write("spoilt.csv", "frame,hero_x\n2,48\n3,48\n4,48\noops,1\n");
    for (files, status, words) in [
        ("scenes/hop.toml quote.csv", 2, "line 2: a quote opens here"),
        ("scenes/hop.toml unknown.csv", 2, "no field that can be compared"),
        ("scenes/hop.toml word.csv", 1, "on frame 2"),
        ("spoilt.csv one.csv", 2, "spoilt.csv: line 5"),
        ("three.csv one.csv", 0, "not compared: 2 frames that only three.csv has"),
    ] {
        folder.says(&format!("diff {files}"), status, words);
    }
}

#[test]
fn a_dump_of_all_memory_stands_for_its_ram() {
    let folder = Folder::new();
    folder.ok("run --frames 3 --dump-ram ram.bin");
    folder.write("all.bin", [folder.read("ram.bin").repeat(4), vec![0xFF; 0xE000]].concat());
    assert!(folder.ok("diff --frames 3 all.bin").contains("No difference in 1 frame."));
    assert_eq!(
        folder.ok("run --frames 9 --ram all.bin"),
        folder.ok("run --frames 9 --ram ram.bin")
    );
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_consoles_sound_driver_is_no_difference() {
    let folder = Folder::with_retail_rom();
    for flags in ["", "--weapon dagger --buttons \"right 10, (b 2, wait 14) x9\""] {
        let line = format!("diff --rom game.nes --screen 0:8 --vs-engine console {flags}");
        folder.says(&line, 0, "No difference");
    }
}
