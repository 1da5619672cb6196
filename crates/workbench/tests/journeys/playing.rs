use crate::*;

#[test]
fn it_opens_on_the_starter_pack_with_something_moving() {
    let mut user = User::new();
    let before = user.ram();
    user.wait_until(|user| user.frame() >= 30);
    user.expect("Starter pack");
    user.expect("native engine");
    assert!(Slot::all().any(|slot| user.ram()[X.of(slot)] != before[X.of(slot)]));
}

#[test]
fn keys_move_the_hero_but_not_while_typing() {
    let mut user = User::new();
    let start = user.ram()[HERO_X];
    user.window.key_down(Key::ArrowRight);
    user.wait_until(|user| user.ram()[HERO_X] > start + 8);
    user.window.key_up(Key::ArrowRight);

    user.start_afresh();
    user.window.get_by_label("Script text").focus();
    user.settle();
    user.hold(Key::ArrowRight, 10);
    assert_eq!((user.frame(), user.ram()[HERO_X]), (10, start));
}

#[test]
fn a_recording_plays_back_until_a_key_takes_over() {
    let mut user = User::paused();
    user.hold(Key::ArrowRight, 20);
    let end = user.ram();
    user.press_with(Modifiers::SHIFT, Key::F5);
    user.step_frames(20);
    assert_eq!(user.ram(), end);

    user.press_with(Modifiers::SHIFT, Key::F5);
    user.step_frames(5);
    user.hold(Key::ArrowLeft, 2);
    let recording = user.player().recording();
    assert_eq!(recording.length(), 7);
    assert_eq!([5, 6].map(|frame| recording.buttons.at(frame)), [Buttons::RIGHT, Buttons::LEFT]);
}

#[test]
fn gear_is_set_and_the_hour_glass_freezes_monsters() {
    let mut user = User::paused();
    user.click("Choose: Weapon");
    user.click("dragon-slayer");
    assert_eq!(user.session().hero().weapon, Some("dragon-slayer"));

    let places = |user: &User| Vec::from_iter(user.session().sprites().map(|it| (it.x, it.y)));
    user.click("Hour glass");
    let frozen = places(&user);
    user.step_frames(30);
    assert_eq!(places(&user), frozen);
    user.expect("frozen");
    user.click("Hour glass");
    user.step_frames(30);
    assert_ne!(places(&user), frozen);
    // This list stays open.
    ["Choose: Carries", "elixir", "pendant"].into_iter().for_each(|label| user.click(label));
    assert_eq!(user.session().hero().carries().count(), 2);
}

#[test]
fn a_dragged_sprite_is_part_of_the_recording() {
    let mut user = User::paused();
    user.step_frames(3);
    let place = |user: &User| (user.ram()[X.of(SLIME)], user.ram()[Y.of(SLIME)]);
    let (x, y) = place(&user);
    user.drag(user.on_picture(x + 8, y + 8), user.on_picture(28, 48));
    assert_eq!(place(&user), (20, 40));
    assert_eq!(user.player().recording().edits.showing_at(3).len(), 2);

    user.press_with(Modifiers::SHIFT, Key::F8);
    assert_eq!(place(&user), (x, y));
    user.press(Key::F8);
    assert_eq!(place(&user), (20, 40));

    user.click("Changes");
    user.click("Remove: slime@208,160 on 0:0 is moved to 20, 40");
    assert_eq!(place(&user), (x, y));
}

#[test]
fn a_dragged_block_changes_places() {
    let mut user = User::paused();
    let (floor, air) = (BLOCKS.at(0xB0), BLOCKS.at(0x11));
    let before = user.ram();
    user.drag(user.on_picture(8, 184), user.on_picture(24, 24));
    assert_ne!(before[floor], before[air]);
    assert_eq!([user.ram()[floor], user.ram()[air]], [before[air], before[floor]]);
}

#[test]
fn screens_and_sprites_are_picked_by_name() {
    let mut user = User::paused();
    user.click("Screen 0:0 (glade)…");
    user.enter("Search", &format!("{}:1", user.bench().game().data().areas[0].name));
    assert_eq!(user.session().sprites().count(), 0);

    user.click("Add a sprite…");
    user.type_text("beet");
    assert!(!user.sees("Pick slime"));
    user.click("Pick beetle");
    assert_eq!(user.session().sprite(SLIME).unwrap().name, "beetle");
    user.step_frames(1);
    user.expect("Patrol (WalkForward), 149 frames left");
}

#[test]
fn a_ninth_sprite_is_refused_in_words() {
    let mut user = User::paused();
    for _ in 0..3 {
        user.click("Add a sprite…");
        user.press(Key::Enter);
    }
    user.expect("all eight slots are taken");
    user.click("Screen 0:0 (glade)…");
    user.type_text("boss");
    user.press(Key::Enter);
    user.expect("owl-king");
    assert!(!user.sees("all eight slots"), "the refusal has outlived its screen");
}

#[test]
fn the_help_lists_the_keys() {
    let mut user = User::paused();
    user.press(Key::F1);
    user.expect("Step an opcode back");
    user.press(Key::Escape);
    assert!(!user.sees("Step an opcode back"));
}

#[test]
fn the_hero_stays_in_sight_and_the_dead_one_takes_no_health() {
    let mut user = User::paused();
    user.step_frames(1);
    user.drag(user.on_picture(56, 160), user.on_picture(255, 207) + [200.0, 200.0].into());
    assert_eq!([HERO_X, HERO_Y].map(|at| user.ram()[at]), [240, 176]);

    user.click("Memory");
    user.fill("Go to a field", "hero_dead");
    user.enter("Value", "1");
    user.press(Key::F5);
    user.wait_until(|user| user.sees("The hero died in frame 2"));
    assert!(user.window.get_by_label("Set: Health").accesskit_node().is_disabled());
    user.click("Close the card");
    assert!(!user.sees("The hero died") && user.sees("Stopped. F5 replays it"));
}

#[test]
fn a_death_names_the_killer() {
    let mut user = User::with_script(".stats slime damage=255\n");
    user.drag(user.on_picture(216, 168), user.on_picture(56, 164));
    user.step_frames(9);
    user.expect("His last hit came from slime@208,160 on 0:0");
    user.click("Events");
    user.click_on("hits the hero");
    assert_eq!(user.player().selected_slot(), Some(SLIME));
}

#[test]
fn sprites_that_the_console_cannot_all_draw_are_warned_of() {
    assert!(!User::paused().sees("only 64 tiles"));
    let sprites = ["45@40,40", "45@90,40", "45@140,40", "45@190,40", "45@40,90", "45@90,90"];
    User::in_arena(&format!("frames = 0\nsprites = {sprites:?}")).expect("only 64 tiles");
}
