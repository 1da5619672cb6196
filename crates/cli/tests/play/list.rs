use crate::Folder;
use serde_json::Value;

fn lengths(json: &str) -> [Option<usize>; 3] {
    let all: Value = serde_json::from_str(json).unwrap();
    assert_eq!(all["version"], 1);
    ["sprites", "screens", "behaviours"].map(|topic| all[topic].as_array().map(Vec::len))
}

#[test]
fn it_lists_all_topics_or_one() {
    let folder = Folder::new();
    let topics =
        ["sprites", "screens", "behaviours"].map(|topic| folder.ok(&format!("list {topic}")));
    assert_eq!(folder.ok("list"), topics.join("\n"));
    assert!(
        topics[0].contains("slime")
            && topics[1].contains("duskwood:arena")
            && topics[2].contains("Behavior_Hop")
    );
    assert!(folder.ok("list fields").contains("hero_x"));
    assert_eq!(lengths(&folder.ok("list behaviors --format json")), [None, None, Some(66)]);
}

#[test]
fn screens_have_their_neighbours_and_a_listed_door_leads_where_it_says() {
    let folder = Folder::new();
    let list = |topic: &str| {
        let all = folder.ok(&format!("list {topic} --format json"));
        serde_json::from_str::<Value>(&all).unwrap()[topic].take()
    };
    let beside = serde_json::json!({ "left": 2, "right": 3, "top": null, "bottom": null });
    assert_eq!(list("screens")[0]["neighbours"], beside);
    assert!(folder.ok("list screens").contains("left=2 right=3"));

    let door = list("doors")[0].take();
    let (from, x, y, to) = (&door["screen"], &door["x"], &door["y"], &door["to"]["screen"]);
    let run = format!("run --screen 0:{from} --hero {x},{y} --buttons up");
    assert!(
        folder.ok(&format!("{run} --no-doors")).contains(&format!("on screen 0:{from} (lodge)"))
    );
    assert!(folder.ok(&format!("{run} --save-scene door.toml")).contains("a door to screen"));
    assert!(folder.ok("run door.toml").contains(&format!("on screen 0:{to} (roof)")));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_roms_doors_have_their_keys() {
    let doors = Folder::with_retail_rom().ok("list doors --rom game.nes");
    assert_eq!(doors.lines().count(), 1 + 133);
    assert!(doors.lines().any(|line| line.contains("key-j ") && line.contains("1:0")), "{doors}");
}

#[test]
fn tunables_have_their_values_as_a_script_writes_them() {
    let folder = Folder::new();
    folder.write("t.basm", ".tune king-grieve speed=1.5\n.tune nash hide_frames=bytes_7840");
    let json: Value =
        serde_json::from_str(&folder.ok("list tunables --scripts t.basm --partial --format json"))
            .unwrap();
    let all = json["tunables"].as_array().unwrap();
    let find =
        |owner, name| all.iter().find(|it| it["owner"] == owner && it["name"] == name).unwrap();
    let expected = serde_json::json!({
        "owner": "king-grieve", "name": "speed", "value": 1.5, "min": 0, "max": 255.99609375,
        "description": "His speed across in a dive. In pixels a frame.", "addresses": [0x9F34, 0x9F2F],
    });
    assert_eq!(*find("king-grieve", "speed"), expected);
    assert_eq!(find("king-grieve", "dive_speed")["choices"].to_string(), "[2,4,8,16,32]");
    assert_eq!(find("nash", "hide_frames")["value"], "bytes_7840");
    assert!(all.len() >= 200 && folder.ok("list tunables").contains("shot_interval=16"));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_tunable_that_a_patch_has_taken_over_is_marked_and_has_no_value() {
    let folder = Folder::with_retail_rom();
    // A call and a gap, at `$AB53` in bank 14.
    folder.write("p.ips", b"PATCH\x03\xAB\x63\0\x0A\x20\xC2\xBD\xEA\xEA\xEA\xEA\xEA\xEA\xEAEOF");
    let run = |command: &str| {
        folder.says(&format!("{command} --rom game.nes --patch p.ips"), 0, "Sugata's flash").out
    };
    let listed = run("list tunables");
    let marked = Vec::from_iter(listed.lines().filter(|line| line.contains("taken over")));
    assert!(marked.iter().all(|line| line.starts_with("sugata") && !line.contains('=')));
    assert!(marked.iter().any(|line| line.contains(" damage ")), "{marked:?}");

    run("export -o out");
    assert!(folder.text("out/rules.py").contains("damage = None  # Taken over"));
    for (text, key) in [
        (run("list tunables --format json"), "tunables"),
        (folder.text("out/tables.json"), "constants"),
    ] {
        let all: Value = serde_json::from_str(&text).unwrap();
        let marked_too = all[key].as_array().unwrap().iter().filter(|it| it["taken_over"] == true);
        assert_eq!(marked_too.filter(|it| it["value"].is_null()).count(), marked.len());
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_rom_has_all_its_sprites_and_screens() {
    let json = Folder::with_retail_rom().ok("list --rom game.nes --format json");
    assert_eq!(lengths(&json), [101, 262 + 70, 66].map(Some));
}
