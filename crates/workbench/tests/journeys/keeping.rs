use crate::user::{SLIME, User};
use faxsprite_engine::ram::layout::*;
use std::collections::BTreeMap;

/// What release 0.1.0 left in a browser's storage.
const RELEASED: &str = include_str!("../released/storage-0.1.0.json");

#[test]
fn the_work_of_the_first_release_opens_whole() {
    let mut user = User::new();
    std::fs::create_dir_all(user.path("kept")).unwrap();
    for (key, text) in serde_json::from_str::<BTreeMap<String, String>>(RELEASED).unwrap() {
        user.write(&format!("kept/{}.json", key.trim_start_matches("faxsprite-workbench.")), text);
    }
    user.crash();
    let ram = user.ram();
    assert_eq!((user.frame(), user.player().is_running()), (60, false));
    assert_eq!([HERO_X, HERO_Y, X.of(SLIME), Y.of(SLIME)].map(|at| ram[at]), [94, 112, 195, 115]);
    assert!(user.script().contains("blocks=0 mode=4"));
    assert_eq!(Vec::from_iter(&user.bench().documents()[0].breakpoints), [&21]);
    assert!(user.bench().documents()[0].is_modified());
}

#[test]
fn the_tabs_in_front_stay_there() {
    let mut user = User::paused();
    user.click("Overlays");
    user.click("Changes");
    user.restart();
    assert!(user.sees("Nothing yet") && !user.sees("Starts every try with"));
}
