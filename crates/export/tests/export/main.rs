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
    let sheets =
        STARTER.iter().filter(|(path, _)| path.starts_with("sprites") && path.ends_with("png"));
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
