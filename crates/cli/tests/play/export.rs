use crate::{Folder, repository};
use std::process::Command;

#[test]
fn an_export_replaces_only_what_an_export_wrote() {
    let folder = Folder::new();
    folder.write("out/index.html", "mine");
    folder.says("export -o out", 1, "out/index.html, which no export wrote");
    assert!(!folder.path("out/world.json").exists());
    folder.says("export -o out --overwrite", 0, "the starter pack. The bestiary is out/index.html");
    folder.says("export -o out/index.html", 1, "-o takes a folder");

    folder.write("tough.basm", ".stats slime health=99");
    folder.ok("export -o out --scripts tough.basm --partial");
    assert!(folder.text("out/sprites/004-slime.json").contains("\"health\":99"));

    folder.write("out/sprites/004-slime.png", "painted over");
    folder.says("export -o out", 1, "004-slime.png");
    assert_eq!(folder.text("out/sprites/004-slime.png"), "painted over");

    folder.write("out/rules.py", ".stats slime health=9");
    folder.says("export -o out --overwrite --scripts out/rules.py --partial", 1, "out/rules.py");
}

/// Runs one of the export's ports on the game, and gives what it says.
fn port(script: &str, arguments: &[&str]) -> String {
    let folder = Folder::with_retail_rom();
    folder.ok("export --rom game.nes -o out");
    port_in(&folder, script, arguments)
}

fn port_in(folder: &Folder, script: &str, arguments: &[&str]) -> String {
    let ran = Command::new("python3")
        .arg("-B")
        .arg(repository().join("crates/export/tests").join(script))
        .args([env!("CARGO_BIN_EXE_faxsprite"), "out"].iter().chain(arguments))
        .args(["--rom", "game.nes"])
        .current_dir(folder.path(""))
        .output()
        .expect("this test needs python3");
    let said = String::from_utf8_lossy(&ran.stdout) + String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.success(), "{said}");
    said.into_owned()
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_accounts_of_the_bestiary_move_every_sprite_as_the_game_does() {
    assert!(port("port.py", &[]).starts_with("101 kinds"));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_rules_of_the_bestiary_play_the_hero_as_the_game_does() {
    let said = port("fights.py", &["332"]);
    assert!(said.contains("building_exit") && said.contains("block_pushed"), "{said}");
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn the_rules_follow_a_hacks_data_and_name_the_code_that_they_lack() {
    let hacks = faxsprite_fixtures::hack_files();
    let (_, seed) =
        hacks.iter().find(|(name, _)| name.contains("seed")).expect("a hack named seed");
    let folder = Folder::new();
    folder.write("game.nes", seed);
    let limit = "The rules do not describe this ROM's edited code";
    folder.says("export --rom game.nes --engine native -o out", 0, limit);
    assert!(["out/rules.py", "out/index.html"].iter().all(|it| folder.text(it).contains(limit)));
    port_in(&folder, "fights.py", &["10", "--engine", "native"]);
}

#[test]
fn an_export_goes_on_after_one_that_stopped_halfway() {
    let folder = Folder::new();
    folder.ok("export -o out");
    // The last file cannot be written, so this stops with all the others new.
    std::fs::remove_file(folder.path("out/world.json")).unwrap();
    folder.write("out/world.json/in the way", "");
    folder.write("tough.basm", ".stats slime health=99");
    folder.says("export -o out --overwrite --scripts tough.basm --partial", 1, "world.json");
    assert!(folder.text("out/sprites/004-slime.json").contains("\"health\":99"));
    std::fs::remove_dir_all(folder.path("out/world.json")).unwrap();
    folder.ok("export -o out");
    assert!(!folder.text("out/export.json").contains("earlier"));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_story_has_every_word_and_a_price_for_every_ware() {
    let folder = Folder::with_retail_rom();
    folder.ok("export --rom game.nes -o out");
    let story: serde_json::Value = serde_json::from_str(&folder.text("out/story.json")).unwrap();
    let steps = story["dialogues"].as_array().unwrap().iter();
    let steps = Vec::from_iter(steps.flat_map(|it| it["steps"].as_array().unwrap()));
    for step in steps.iter().filter(|it| it["do"] == "say") {
        assert!(step["text"].as_str().is_some_and(|it| it.is_ascii() && !it.is_empty()), "{step}");
    }
    assert!(
        steps.iter().any(|it| it["do"] == "sell" && it["wares"][0]["price"].as_u64() > Some(0))
    );
    assert!(story["titles"][15]["name"].is_string());
}
