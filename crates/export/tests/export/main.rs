use faxsprite_export::{Files, export};
use faxsprite_play::{Game, NoFiles, Script};
use serde_json::{Value, json};
use std::sync::LazyLock;

static STARTER: LazyLock<Files> = LazyLock::new(|| export(&Game::starter(), "the starter pack"));

fn json(files: &Files, path: &str) -> Value {
    serde_json::from_slice(&files[path]).unwrap()
}

fn text<'a>(files: &'a Files, path: &str) -> &'a str {
    str::from_utf8(&files[path]).unwrap()
}

#[test]
fn every_frame_and_tag_lies_in_its_clear_sheet() {
    let sheets = STARTER.iter().filter(|(path, _)| {
        (path.starts_with("sprites") || path.starts_with("hero")) && path.ends_with("png")
    });
    assert!(sheets.clone().count() > 20);
    for (path, png) in sheets {
        let reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
        let (info, document) = (reader.info(), json(&STARTER, &path.replace(".png", ".json")));
        let (frames, meta) = (document["frames"].as_array().unwrap(), &document["meta"]);
        assert_eq!(meta["size"], json!({ "w": info.width, "h": info.height }));
        assert!(info.trns.is_some() && path.ends_with(meta["image"].as_str().unwrap()), "{path}");
        let number = |value: &Value| value.as_u64().unwrap();
        for frame in frames {
            let right = number(&frame["frame"]["x"]) + number(&frame["frame"]["w"]);
            assert!(right <= info.width.into() && number(&frame["duration"]) > 0, "{path}");
        }
        let last_tag = meta["frameTags"].as_array().unwrap().last().unwrap();
        assert_eq!(number(&last_tag["to"]) + 1, frames.len() as u64, "{path}");
    }
}

#[test]
fn a_walker_has_its_timings_stats_and_homes() {
    let game = Game::starter();
    let id = game.find_sprite("beetle").unwrap();
    let beetle = &json(&STARTER, &format!("sprites/{id:03}-beetle.json"))["faxsprite"];
    let steps = json!([{ "pose": 0, "frames": 8 }, { "pose": 1, "frames": 8 }]);
    assert_eq!(
        (&beetle["timings"][0]["steps"], &beetle["timings"][0]["repeats"]),
        (&steps, &json!(true))
    );
    assert_eq!(beetle["stats"]["health"], game.data().stats(id).unwrap().health);

    let home = &beetle["placements"][0];
    let screen = game.find_screen(home["screen"].as_str().unwrap()).unwrap();
    let world = json(&STARTER, "world.json");
    let placed =
        world["areas"][0]["screens"][usize::from(screen.number)]["placements"].as_array().unwrap();
    assert!(placed.iter().any(|it| it["id"] == id && it["x"] == home["x"] && it["y"] == home["y"]));
    assert_eq!(
        json(&STARTER, "tables.json")["tables"]["random"]["bytes"].as_array().unwrap().len(),
        256
    );
}

#[test]
fn every_link_of_the_page_leads_somewhere() {
    let page = text(&STARTER, "index.html");
    let links = ["href=\"", "src=\"", "url("].into_iter().flat_map(|mark| page.split(mark).skip(1));
    for link in links.map(|rest| rest.split(['"', ')']).next().unwrap()) {
        let anchor = link.strip_prefix('#').map(|id| format!("id=\"{id}\""));
        assert!(anchor.map_or(STARTER.contains_key(link), |id| page.contains(&id)), "{link}");
    }
}

#[test]
fn the_accounts_follow_a_script_and_names_stay_text() {
    let script = ".tune hornet speed=3.5\n.entrypoint slime\nBehavior_Buzz\nEnd";
    let game = Game::starter();
    let assembly = game.assemble(&Script::inline("mine.basm", script), script, &mut NoFiles);
    let mut game = game.with_assembly(assembly).unwrap();
    game.data_mut().sprite_names[4] = "../<script>\")".into();
    let files = export(&game, "<script>");

    let page = text(&files, "index.html");
    let slime = page.split("<article").find(|it| it.starts_with(" id=\"sprite-4\"")).unwrap();
    assert!(slime.contains("def buzz(") && slime.contains("speed = 3.5"));
    assert!(!page.contains("<script"));
    let map = text(&files, "maps/0-0.tmx");
    assert!(map.contains("name=\"../&lt;script&gt;&quot;)\"") && !map.contains("<script"));
    let constants = &json(&files, "sprites/004-----script---.json")["faxsprite"]["constants"];
    assert_eq!((&constants[0]["name"], &constants[0]["value"]), (&json!("speed"), &json!(3.5)));
}

#[test]
fn what_a_script_makes_only_late_in_a_fight_is_listed() {
    let script = ".entrypoint slime\nOnHealthBelow health=1 addr=@last\nEnd\n\
                  @last:\nSpawn sprite=7\nEnd";
    let game = Game::starter();
    let assembly = game.assemble(&Script::inline("mine.basm", script), script, &mut NoFiles);
    let files = export(&game.with_assembly(assembly).unwrap(), "");
    assert_eq!(json(&files, "sprites/004-slime.json")["faxsprite"]["makes"], json!([7]));
}

#[test]
fn a_weapon_has_a_box_only_while_it_hits() {
    let dagger = &json(&STARTER, "hero.json")["weapons"][0];
    let sheet = json(&STARTER, &dagger["sheet"].as_str().unwrap().replace(".png", ".json"));
    let boxes = sheet["faxsprite"]["boxes"]["right"].as_array().unwrap();
    let hitting = (0..boxes.len()).filter(|&pose| !boxes[pose].is_null());
    assert_eq!(Vec::from_iter(hitting), [6, 7]);
    assert_eq!(boxes[7]["x"], 16);
}

#[test]
fn a_person_has_his_gifts_and_the_steps_that_decide_them() {
    let keeper = &json(&STARTER, "story.json")["dialogues"][1];
    assert_eq!(keeper["people"][0]["name"], "keeper");
    assert_eq!(keeper["gives"], json!(["long-sword", "key-a"]));
    assert_eq!(keeper["steps"][1], json!({ "do": "if_has", "item": "long-sword", "to": 3 }));
    assert_eq!(keeper["steps"][2], json!({ "do": "give", "item": "long-sword" }));
}

#[test]
fn the_words_of_a_script_are_in_the_story() {
    let script = ".entrypoint slime\nSay \"Who goes there?\"\nVanish";
    let game = Game::starter();
    let assembly = game.assemble(&Script::inline("mine.basm", script), script, &mut NoFiles);
    let files = export(&game.with_assembly(assembly).unwrap(), "");
    assert_eq!(json(&files, "story.json")["script_texts"], json!(["Who goes there?"]));
}

#[test]
fn neighbours_lie_side_by_side_in_a_world() {
    let maps = &json(&STARTER, "maps/0.world")["maps"];
    let place = |screen: &Value| {
        let name = format!("0-{screen}.tmx");
        let map = maps.as_array().unwrap().iter().find(|it| it["fileName"] == name).unwrap();
        ["x", "y"].map(|axis| map[axis].as_i64().unwrap())
    };
    for screen in json(&STARTER, "world.json")["areas"][0]["screens"].as_array().unwrap() {
        let [x, y] = place(&screen["screen"]);
        for (side, there) in [("right", [x + 256, y]), ("down", [x, y + 208])] {
            let neighbour = &screen["neighbours"][side];
            assert!(neighbour.is_null() || place(neighbour) == there);
        }
    }
}

#[test]
fn a_game_with_the_retail_rules_has_no_fixes() {
    let fixes = text(&STARTER, "rules.py").split("class Fixes").nth(1).unwrap();
    assert_eq!(fixes.split("\n\n").next().unwrap().matches("= False").count(), 4);
}
