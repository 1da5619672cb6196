//! A sprite's numbers are found by clicking it, and end up in the script.

use crate::*;

#[test]
fn a_clicked_sprites_health_is_a_field_that_writes_one_line() {
    let mut user = User::paused();
    user.click_at(user.on_picture(216, 168));
    for (field, value) in [("Its health", "99"), ("Its damage", "7"), ("Its health", "120")] {
        user.enter(field, value);
    }
    for (list, choice) in [("Its thunder", "half"), ("Its drop", "none")] {
        user.click(list);
        user.click(choice);
    }
    let line = "\n.stats slime health=120 damage=7 thunder=half drop=none\n.entrypoint 4\n";
    assert!(user.script().contains(line));
    assert_eq!(user.ram()[HEALTH.of(SLIME)], 120);
}

#[test]
fn a_dragged_constant_moves_the_path_and_is_one_step_to_undo() {
    let mut user = User::in_arena("frames = 0\nsprites = ['skeleton@200,144']");
    user.resize(1280.0, 1000.0);
    user.click("Sprite");
    let path = |user: &mut User| {
        user.wait_until(|user| user.player().run().ahead.len() == 180);
        Vec::from_iter(user.player().run().ahead.iter().map(|ram| ram[X.of(SLIME)]))
    };
    let (script, before) = (user.script(), path(&mut user));
    let slider = user.window.get_all_by_label_contains("speed, slider").next().unwrap().rect();
    user.window.hover_at(slider.left_center());
    user.window.drag_at(slider.lerp_inside([0.1, 0.5]));
    user.window.hover_at(slider.center());
    user.settle();
    assert_ne!(path(&mut user), before, "it moves before the slider is let go");
    user.window.drop_at(slider.center());
    user.settle();
    assert_eq!(user.script().matches(".tune ishiisu ").count(), 1);
    user.command(Key::Z);
    assert_eq!((user.script(), path(&mut user)), (script, before));
}

#[test]
fn the_rows_and_the_users_script_stay_put_when_a_sprite_is_selected_and_dragged() {
    let mut user = User::with_script("; mine");
    user.click("Sprite");
    let health = user.rect("Its health");
    user.click_at(user.on_picture(216, 168));
    user.drag(user.on_picture(216, 168), user.on_picture(104, 40));
    user.expect("has rows in the Changes tab");
    assert_eq!((user.rect("Its health"), user.script()), (health, "; mine".into()));
}

#[test]
fn the_game_waits_for_a_number_and_for_a_menu() {
    for control in ["Set: Health", "Choose: Weapon"] {
        let mut user = User::new();
        user.click_at(user.rect(control).center());
        let frame = user.frame();
        user.settle();
        assert_eq!(user.frame(), frame, "{control}");
    }
}

#[test]
fn sprites_of_a_saved_moment_say_so_and_can_start_afresh() {
    let mut user = User::paused();
    user.export("RAM dump", "moment.bin");
    user.drop_files(&["moment.bin"]);
    user.start_afresh();
    user.click_at(user.on_picture(216, 168));
    user.enter("Its health", "99");
    user.expect("To see this edit, start afresh");
    assert_ne!(user.ram()[HEALTH.of(SLIME)], 99);
    user.click("Start afresh");
    assert!(user.ram()[HEALTH.of(SLIME)] == 99 && !user.sees("saved moment"));
}

#[test]
fn a_number_that_is_still_in_its_field_is_saved_and_run() {
    let mut user = User::with_script(WALKER);
    user.click("Sprite");
    user.fill("Its health", "77");
    user.expect("Enter sets the number");
    user.command(Key::S);
    assert!(user.script().contains("health=77") && !user.bench().documents()[1].is_modified());
    user.fill("Its health", "88");
    user.press(Key::F8);
    assert_eq!((user.frame(), user.ram()[HEALTH.of(SLIME)]), (1, 88));
}

#[test]
fn a_slider_stays_with_the_sprite_that_it_was_for_and_a_fraction_is_written_short() {
    let mut user = User::with_script(
        ".clear 0:0\n.place 0:0 slime x=16 y=160\n.clear 0:3\n.place 0:3 bat x=96 y=32\n",
    );
    user.drag(user.on_picture(56, 160), user.on_picture(244, 160));
    user.hold(Key::ArrowRight, 60);
    user.click("Sprite");
    let slider = user.rect("Its health, slider");
    user.drag(slider.lerp_inside([0.2, 0.5]), slider.right_center());
    assert_eq!(user.script().matches(".stats").count(), 1);
    assert!(user.script().contains(".stats bat health=255"));
    user.press_with(Modifiers::SHIFT, Key::F5);
    user.expect("Not here: bat");

    user.click("Hero");
    user.click("How he walks, jumps and fights");
    user.enter("hero walk_speed", "0.3");
    assert!(user.script().contains("=77/256\n") && !user.bench().has_errors());
}

#[test]
fn the_room_that_is_left_follows_the_script() {
    let mut user =
        User::with_script(".sprite like=slime name=guard\n.place 0:0 guard x=96 y=160\n");
    user.click("Room");
    user.expect("Slots: 7 used, 1 left");
    user.expect("Ids for new kinds: 1 used");
}

#[test]
fn a_fight_is_played_while_the_window_turns_and_can_be_watched() {
    let mut user =
        User::with_script(".clear 0:0\n.place 0:0 slime x=96 y=160\n.stats slime health=1\n");
    user.click("Balance");
    user.click("Play the fight");
    while user.sees("Fighting: ") {
        user.window.step();
    }
    user.expect("wins 100%");
    user.click("Watch: expert");
    user.wait_until(|user| user.sees("The scene ends here"));
    assert!(user.session().sprites().all(|it| it.id != 4));
    user.step_frames(3);
    assert!(!user.sees("before your last change"));
    user.edit("health=1", "health=9");
    user.expect("before your last change");
    for _ in ["the edit", "watching"] {
        user.command(Key::Z);
        assert!(!user.sees("before your last change"));
    }
}

#[test]
fn a_sheets_animations_play_while_the_game_is_paused() {
    let script = ".sprite like=slime name=blob\n.animation blob nod poses=1,0 ticks=5\n\
                  .clear 0:0\n.place 0:0 blob x=96 y=160\n";
    let mut user = User::with_script(script);
    assert!(!user.bench().has_errors(), "{}", user.bench().problems()[0].diagnostic.message);
    user.click("Sprite");
    user.click("Animations");
    for pose in [0, 1, 0] {
        user.wait_until(|user| user.sees(&format!("nod\npose {pose}")));
    }
}

#[test]
fn the_scripts_buttons_are_for_the_selected_sprite_alone() {
    let mut user = User::with_script(".place 0:0 slime x=96 y=160\n");
    user.click("Sprite");
    for row in ["Slot 0", "Slot 1"] {
        user.click(row);
        user.click(row);
        (0..2).for_each(|_| user.click("Remove in the script"));
        assert_eq!(user.script().starts_with(".place"), row == "Slot 0");
    }
    assert_eq!(user.bench().documents()[1].text().trim(), "; .place 0:0 slime x=96 y=160");
}

#[test]
fn a_number_that_is_rounded_says_so_however_it_is_finished() {
    let mut user = User::with_script(".clear 0:0\n.place 0:0 skeleton x=208 y=144\n");
    user.click("Sprite");
    user.fill("ishiisu ledge_turn_interval", "100");
    user.click_at(user.on_picture(8, 8));
    user.expect("cannot hold 100. The nearest is 128");
    user.enter("Its health", "9");
    assert!(!user.sees("cannot hold"), "a warning has outlived the next change");
}

#[test]
fn a_number_counts_before_the_quickest_click_does() {
    let mut user = User::paused();
    user.drag(user.on_picture(216, 168), user.on_picture(104, 40));
    user.click("Sprite");
    user.fill("Its health", "25");
    let pos = user.rect("Keep here in the script").center();
    user.window.input_mut().events.extend([button_event(pos, true), button_event(pos, false)]);
    user.settle();
    assert!(user.script().contains("health=25") && user.script().contains(".place 0:0 slime"));
}

#[test]
fn on_a_seed_with_one_immunity_for_each_kind_a_new_one_takes_the_last_ones_place() {
    let mut rom = made_up_rom();
    rom[0x3_8B0F..][..3].copy_from_slice(&[0x4C, 0xD2, 0x81]);
    let mut user = User::with("seed.nes", rom);
    user.open("mine.basm", ".stats 4 deluge=none\n");
    user.resize(1280.0, 1400.0);
    user.click("Sprite");
    for list in ["Its fire", "Its thunder", "Its fire"] {
        user.click(list);
        user.click("immune");
    }
    assert!(user.script().contains("deluge=none fire=immune thunder=none\n"), "{}", user.script());
}
