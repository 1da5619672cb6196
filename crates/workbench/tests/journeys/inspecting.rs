use crate::*;
use faxsprite_engine::data::tables::RANDOM;

#[test]
fn the_slots_are_described_in_words() {
    let mut user = User::with_script(WALKER);
    user.step_frames(3);
    for words in ["slime", "monster", "205, 160", "Walk (MoveX), 7 frames left", "free"] {
        user.expect(words);
    }
}

#[test]
fn the_next_random_numbers_are_shown() {
    let mut user = User::paused();
    user.step_frames(2);
    user.click("Random");
    let next = user.bench().game().data().tables.get(RANDOM, user.ram()[RANDOM_POSITION]);
    let first = user.window.get_all_by_label_contains("$").next().unwrap().value();
    assert_eq!(first, Some(format!("${next:02X}")));
}

#[test]
fn memory_is_found_by_name_edited_dumped_and_loaded() {
    let mut user = User::with_script(WALKER);
    user.step_frames(3);
    user.click("Memory");
    user.fill("Go to a field", "health[7]");
    user.expect("sprite's health");
    user.enter("Value", "99");
    assert_eq!(user.ram()[HEALTH.of(SLIME)], 99);

    user.choose(&["ram.bin"]);
    user.click("Dump…");
    let dumped = user.ram();
    assert_eq!(user.read("ram.bin"), dumped.0);
    user.step_frames(20);
    user.choose(&["ram.bin"]);
    user.click("Load…");
    user.start_afresh();
    assert_eq!(user.ram(), dumped);
}

#[test]
fn a_dumps_sprites_stay_on_their_lines_when_an_edit_moves_the_code() {
    let mut user = User::paused();
    user.step_frames(5);
    user.open("ram.bin", user.ram().0);
    user.start_afresh();
    user.step_frames(30);
    let others = |user: &User| {
        let sprites = user.session().sprites().skip(1);
        Vec::from_iter(sprites.map(|sprite| (sprite.x, sprite.y, sprite.phase)))
    };
    let before = others(&user);
    user.edit("Jump @slime", "Behavior_Wait 1\nJump @slime");
    user.expect("No problems");
    assert_eq!(others(&user), before);
}

#[test]
fn a_typed_value_is_read_or_refused_aloud() {
    let mut user = User::paused();
    user.click("Memory");
    user.fill("Go to a field", "x[7]");
    for (field, typed, value) in
        [("Value", "$22", 0x22), ("Value", "0x24", 0x24), ("Value in hex", "30", 0x30)]
    {
        user.enter(field, typed);
        assert_eq!(user.ram()[X.of(SLIME)], value);
    }
    for typed in ["256", "1.5", "many"] {
        user.enter("Value", typed);
        user.expect(&format!("`{typed}` is no whole number from 0 to 255"));
        assert_eq!(user.ram()[X.of(SLIME)], 0x30);
    }
    user.enter("Value", "40");
    assert!(user.ram()[X.of(SLIME)] == 40 && !user.sees("nothing has changed"));
    user.fill("Go to a field", "qqqqqq");
    user.expect("the Memory tab names them all");
    assert!(user.window.query_by_label("Value").is_none());
}
