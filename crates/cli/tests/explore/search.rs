//! `search` with items, menus and conditions, and what it says when it fails.

use crate::{run, says};
use std::fs;
use tempfile::TempDir;

const GEAR: &str = "--weapon long-sword --armour studded-mail";

fn with_rom() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.nes"), faxsprite_fixtures::usa_file()).unwrap();
    folder
}

fn line(flags: &str) -> String {
    format!("search --rom game.nes --time 3600 {flags}")
}

/// The length of the way that is found.
#[track_caller]
fn frames(folder: &TempDir, flags: &str) -> u32 {
    let (status, text) = run(folder, &line(flags));
    assert_eq!(status, 0, "{flags}: {text}");
    let before = text.split(" frames").next().unwrap();
    before.rsplit(' ').next().unwrap().replace(',', "").parse().unwrap()
}

#[test]
fn a_condition_or_an_event_is_a_goal_and_stays_in_the_result() {
    let folder = TempDir::new().unwrap();
    let start = "search --starter --width 16 --screen glade --weapon long-sword -o way.toml";
    for (until, words) in [
        ("{hero_y=[0,48],hero_x=[60,70]}", "hero_y is 0 to 48 and hero_x is 60 to 70"),
        ("screen=2", "screen is 2"),
        ("experience=[1,999]", "experience is 1 to 999"),
        ("sprite_hit", "sprite_hit happens"),
    ] {
        says(&folder, &format!("{start} --until {until}"), 0, words);
        says(&folder, "test way.toml", 0, "1 passed");
        assert!(fs::read_to_string(folder.path().join("way.toml")).unwrap().contains("happens"));
    }
    says(&folder, &format!("{start} --until hero_z=1"), 2, "hero_x");
    says(&folder, &format!("{start} --until hero_health=80"), 1, "there already");
    says(&folder, &format!("{start} --get daggar"), 1, "dagger");
    says(&folder, &format!("{start} --get battle-suit"), 1, "nobody gives or sells battle-suit");
}

#[test]
fn a_failure_says_how_far_it_got_and_what_stopped_it() {
    let folder = TempDir::new().unwrap();
    let fails = |flags: &str, words| {
        says(&folder, &format!("search --starter --width 8 {flags}"), 1, words);
    };
    let arena = "--screen arena --reach 200,144";
    fails(&format!("{arena} --frames 40"), "on frame 40 and with 80 health; the frames ran out");
    fails(&format!("{arena} --expect always={{hero_x=[0,99]}}"), "as far as 99,");
    fails(&format!("{arena} --expect always={{hero_x=[0,99]}}"), "breaks the expectation");
    fails("--screen arena --reach 120,32", "the way on needs wing-boots");
    fails("--screen roost --weapon dagger --kill owl-king --frames 200", "owl-king");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_map_knows_the_boots_the_mattock_and_the_stone() {
    let folder = with_rom();
    let within = |flags: &str, most| {
        let found = frames(&folder, &format!("--doors --width 32 {flags}"));
        assert!(found <= most, "{flags}: {found}");
    };
    within("--screen 1:36 --wing-boots 40 --enter 1:37", 28);
    within("--screen 1:36 --item wing-boots --enter 1:37", 32);
    let rock = "--screen 1:12 --hero 16,160 --weapon dagger --enter 1:22";
    within(&format!("{rock} --item mattock"), 620);
    says(&folder, &line(&format!("{rock} --doors --width 1")), 1, "the way on needs mattock");
    let stone = "--screen 1:40 --hero 80,80 --item key-q --carries ring-of-ruby --enter 2:17";
    within(&format!("{stone} --set quests=7"), 250);
    // Once the stone has been pushed, its ladder is there on every visit.
    within(&format!("{stone} --set quests=39"), 250);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_wider_search_is_never_worse() {
    let (folder, leg) = (with_rom(), "--screen 5:0 --hero 96,160 --doors --enter 5:2");
    let found =
        [1, 16, 32, 64, 128, 256].map(|it| frames(&folder, &format!("{leg} {GEAR} --width {it}")));
    assert!(found.is_sorted_by(|narrow, wide| narrow >= wide), "{found:?}");
    let typed = "--buttons (right20,right+a10)x30";
    says(
        &folder,
        &line(&format!("{leg} {GEAR} --width 256 {typed}")),
        0,
        "faster than the scene's",
    );
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_hero_lives_through_dartmoor() {
    let (folder, start) = (with_rom(), format!("--screen 6:0 --doors {GEAR}"));
    frames(&folder, &format!("{start} --enter 6:16 --width 1"));
    let [free, unhurt] = ["", "--unhurt"]
        .map(|rule| frames(&folder, &format!("{start} --enter 6:6 --width 256 {rule}")));
    assert!(free <= unhurt, "{free} against {unhurt}");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_movie_talks_buys_and_selects_by_itself() {
    let folder = with_rom();
    let leg = |flags: &str, status, words| {
        says(&folder, &line(&format!("--width 1 {flags}")), status, words);
    };
    leg("--power-on --reach 40,144", 0, "reach 40,144 on 0:0");
    leg("--power-on --get ring-of-elf -o 1.fm2", 0, "from priest on 4:2");
    leg("--movie 1.fm2 --get key-j", 1, "he may lack gold");
    leg("--movie 1.fm2 --talk king@4:7 -o 2.fm2", 0, "Wrote");
    leg("--movie 2.fm2 --enter 1:0", 1, "first search with --get key-j");
    // The next leg first hears the king out, who gives the gold.
    leg("--movie 2.fm2 --get key-j -o 3.fm2", 0, "from key-salesman");
    leg("--movie 3.fm2 --get tilte@4:4", 1, "nobody gives or sells tilte");
    leg("--movie 3.fm2 --get red-potion -o 4.fm2", 0, "on 4:4");
    leg("--movie 4.fm2 --get dagger -o 5.fm2", 0, "on 4:4");
    leg("--movie 5.fm2 --kill monodron@0:8 -o 6.fm2", 0, "Wrote");
    leg("--movie 6.fm2 --enter 1:0 -o 7.fm2", 0, "Wrote");
    says(&folder, "run --rom game.nes --movie 7.fm2", 0, "on screen 1:0");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_way_to_apolune_is_no_slower_than_it_was() {
    let folder = with_rom();
    let start = "--screen 1:0 --hero 16,160 --weapon dagger --engine console";
    let found = frames(&folder, &format!("{start} --enter 3:0 --width 64"));
    assert!(found <= 2350, "{found}");
}
