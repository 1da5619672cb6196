use crate::*;
use std::collections::BTreeMap;
use std::fs;

#[test]
fn the_work_of_both_releases_opens_whole() {
    for (released, places, earlier) in [
        (include_str!("../released/storage-a71a0aa.json"), [94, 112, 195, 115], "none yet"),
        (include_str!("../released/storage-6551a34.json"), [79, 136, 145, 115], "10 frames"),
    ] {
        let mut user = User::new();
        fs::create_dir_all(user.path("kept")).unwrap();
        for (key, text) in serde_json::from_str::<BTreeMap<String, String>>(released).unwrap() {
            user.write(&format!("kept/{}.json", key.replace("faxsprite-workbench.", "")), text);
        }
        user.crash();
        for _ in 0..3 {
            let ram = user.ram();
            assert_eq!((user.frame(), user.player().is_running()), (60, false));
            assert_eq!([HERO_X, HERO_Y, X.of(SLIME), Y.of(SLIME)].map(|at| ram[at]), places);
            let bat = user.session().sprites().any(|it| (it.x, it.y) == (46, 185));
            assert_eq!(bat, earlier == "10 frames");
            let script = &user.bench().documents()[0];
            assert!(script.is_modified() && user.script().contains("blocks=0 mode=4"));
            assert_eq!(Vec::from_iter(&script.breakpoints), [&21]);
            user.restart();
        }
        user.menu("File", "Earlier work…");
        user.expect(earlier);
    }
}

#[test]
fn no_two_clicks_in_one_place_delete_earlier_work() {
    let mut user = User::with_script(WALKER);
    user.menu("File", "Close script");
    user.menu("File", "Earlier work…");
    let controls = ["I need only the present work", "Delete all earlier work and undo steps"];
    for control in controls {
        let place = user.rect(control).center();
        (0..2).for_each(|_| user.click_at(place));
        user.expect("before closing mine.basm");
    }
    controls.into_iter().for_each(|control| user.click(control));
    user.expect("none yet");
}

#[test]
fn a_store_that_cannot_be_written_is_in_view_until_it_can_and_then_gets_everything() {
    let mut user = User::new();
    _ = fs::remove_dir_all(user.path("kept"));
    user.write("kept", "a file where the folder belongs");
    user.edit("ticks=40", "ticks=41");
    user.wait_until(|user| user.sees("before you leave: cannot create"));
    user.think();
    user.edit("ticks=41", "ticks=42");
    user.expect("is not being kept");
    fs::remove_file(user.path("kept")).unwrap();
    user.think();
    user.wait_until(|user| !user.sees("is not being kept"));
    user.crash();
    user.command(Key::Z);
    assert!(user.script().contains("ticks=41"));
}

#[test]
fn a_dialog_that_is_cancelled_or_does_not_open_changes_nothing() {
    let mut user = User::with_script(WALKER);
    user.edit("ticks=5", "ticks=6");
    let before = user.bench().documents().to_vec();
    for choice in [&[][..], &["broken"]] {
        for (shift, key) in [(Modifiers::NONE, Key::O), (Modifiers::SHIFT, Key::S)] {
            user.choose(choice);
            user.press_with(Modifiers::COMMAND | shift, key);
            assert_eq!(user.sees("no file dialog opened"), !choice.is_empty());
            assert_eq!(user.bench().documents(), before);
        }
    }
    user.menu("File", "Close script");
    user.menu("File", "Earlier work…");
    user.choose(&["saved.basm"]);
    user.click_first("Save as files");
    assert_eq!(user.read("saved.basm"), before[0].bytes());
}

#[test]
fn a_file_that_has_changed_while_the_window_was_closed_reloads_as_a_step() {
    let mut user = User::with_script(WALKER);
    user.write("mine.basm", WALKER.replace("ticks=5", "ticks=66"));
    user.crash();
    user.wait_until(|user| user.script().contains("ticks=66"));
    user.command(Key::Z);
    assert!(user.script() == WALKER && user.bench().documents()[1].is_modified());
}

#[test]
fn the_tabs_in_front_stay_there() {
    let mut user = User::paused();
    user.click("Overlays");
    user.click("Changes");
    user.restart();
    assert!(user.sees("Nothing yet") && !user.sees("Starts every try with"));
}
