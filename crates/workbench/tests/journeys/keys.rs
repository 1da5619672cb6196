//! The keys have one owner, whom the window names.

use crate::*;

/// Presses X for one frame, and checks that only the owner whom the window names has got it.
#[track_caller]
fn x_goes_to(user: &mut User, owner: &str) {
    user.expect(&format!("Keys: {owner}"));
    let (script, frame) = (user.script(), user.frame());
    user.window.event(Event::Text("x".into()));
    user.hold(Key::X, 1);
    let has_jumped = user.player().recording().buttons.at(frame + 1) == Buttons::A;
    assert_eq!((has_jumped, user.script() != script), (owner == "hero", owner == "editor"));
    if owner == "editor" {
        user.command(Key::Z);
    }
}

#[test]
fn whatever_is_pressed_or_dragged_takes_the_keys_from_the_editor() {
    let mut user = User::with_script(WALKER);
    let timeline = user.rect("Timeline");
    let drags = [
        (user.on_picture(56, 160), user.on_picture(60, 150)),
        (timeline.center(), timeline.right_center()),
    ];
    for (from, to) in drags {
        user.start_typing_at(3);
        x_goes_to(&mut user, "editor");
        user.drag(from, to);
        x_goes_to(&mut user, "hero");
    }
}

#[test]
fn a_click_on_a_line_number_leaves_the_keys_with_the_hero() {
    let mut user = User::with_script(WALKER);
    user.click_line_number(5);
    x_goes_to(&mut user, "hero");
}

#[test]
fn whatever_goes_to_a_line_puts_the_caret_there() {
    let mut user = User::with_script(&WALKER.replace("Action", "Actio"));
    user.click_on("Line 3:");
    user.type_text("#");
    assert!(user.script().contains("    #Actio "));
    user.press(Key::Escape);
    user.start_typing_at(6);
    user.type_text("#");
    assert!(user.script().contains("    #Jump"));
    user.press(Key::Escape);
    user.go_to("2");
    user.type_text("#");
    assert!(user.script().contains("\n#@walk:"));
    assert!(user.player().recording().buttons.is_idle());
}

#[test]
fn tab_and_open_lists_do_not_share_the_keys_with_the_hero() {
    let mut user = User::paused();
    user.press(Key::Tab);
    x_goes_to(&mut user, "hero");
    for list in ["Speed", "Choose: Weapon", "Run"] {
        user.click(list);
        x_goes_to(&mut user, "a control");
        user.press(Key::Escape);
        x_goes_to(&mut user, "hero");
    }
    for owner in ["editor", "a control", "hero"] {
        user.press(Key::F6);
        x_goes_to(&mut user, owner);
    }
}

#[test]
fn the_z_of_an_undo_is_no_attack_when_ctrl_comes_up_first() {
    let mut user = User::paused();
    user.window.key_down_modifiers(Modifiers::COMMAND, Key::Z);
    user.settle();
    user.step_frames(3);
    assert!(user.player().recording().buttons.is_idle());
}

#[test]
fn keys_that_arrive_at_once_are_dealt_with_in_their_order() {
    let mut user = User::with_script(WALKER);
    let pos = user.rect("Line numbers").right_bottom() + vec2(90.0, -20.0);
    let text = |text: &str| Event::Text(text.into());
    user.window.input_mut().events.extend([
        Event::PointerMoved(pos),
        button_event(pos, true),
        button_event(pos, false),
        text("  ; one"),
        key_event(Modifiers::NONE, Key::Enter, true),
        text("; two"),
        key_event(Modifiers::COMMAND, Key::F, true),
        text("walk"),
    ]);
    user.window.run_steps(10);
    assert_eq!(user.script(), format!("{WALKER}  ; one\n  ; two"));
    user.expect("1 of 2");
}

#[test]
fn undo_takes_back_what_is_typed_in_a_box_before_the_script() {
    for name in ["Its damage", "Find", "Replace with"] {
        let mut user = User::with_script(WALKER);
        user.edit("ticks=5", "ticks=5 ; KEEPME");
        user.click("Sprite");
        user.command(Key::H);
        user.fill(name, "2");
        user.think();
        user.type_text("1");
        let text = |user: &User| user.window.get_by_label(name).value();
        for (key, is_typed) in [(Key::Z, false), (Key::Y, true), (Key::Z, false)] {
            user.command(key);
            assert_eq!(text(&user).is_some_and(|it| it.starts_with('2')), is_typed, "{name}");
            assert!(user.script().contains("KEEPME"));
        }
        user.command(Key::Z);
        assert_eq!(user.script(), WALKER);
    }
}

#[test]
fn a_game_key_that_is_still_held_types_nothing() {
    let mut user = User::paused();
    let script = user.script();
    user.window.key_down(Key::Z);
    user.settle();
    user.press(Key::F6);
    let (key, modifiers) = (Key::Z, Modifiers::NONE);
    let repeat = Event::Key { key, physical_key: None, pressed: true, repeat: true, modifiers };
    user.window.input_mut().events.extend([repeat, Event::Text("z".into())]);
    user.settle();
    assert_eq!(user.script(), script);
}

#[test]
fn arrows_choose_in_a_picker() {
    let mut user = User::paused();
    user.click_on("Screen 0:0");
    for key in [Key::ArrowRight, Key::ArrowRight, Key::ArrowLeft, Key::Enter] {
        user.press(key);
    }
    assert_eq!(user.session().screen().number, 1);
}
