use crate::*;

#[test]
fn an_edit_replays_the_buttons_keeps_the_earlier_path_and_is_undone() {
    let mut user = User::with_script(WALKER);
    let start = user.ram()[X.of(SLIME)];
    user.hold(Key::ArrowRight, 10);
    let (hero, before) = (user.ram()[HERO_X], user.ram());
    assert_eq!(user.ram()[X.of(SLIME)], start - 10);

    user.edit("blocks=1", "blocks=2");
    assert_eq!((user.frame(), user.ram()[HERO_X]), (10, hero));
    assert_eq!(user.ram()[X.of(SLIME)], start - 20);
    user.wait_until(|user| user.player().earlier().is_some_and(|run| run.ahead.len() > 14));
    // Five frames of waiting, then ten more of walking.
    let ahead = |run: &faxsprite_workbench::model::Run| run.ahead[14][X.of(SLIME)];
    assert_eq!(ahead(user.player().run()), start - 40);
    assert_eq!(ahead(user.player().earlier().unwrap()), start - 20);
    user.command(Key::Z);
    assert_eq!((user.script().as_str(), user.ram()), (WALKER, before));
}

#[test]
fn a_mistake_is_shown_as_it_is_typed_and_the_game_goes_on() {
    let mut user = User::with_script(WALKER);
    user.step_frames(3);
    let before = user.ram();
    user.edit("@walk:", "; two more\n; lines\n@wlak:");
    user.expect("1 error");
    user.expect("Line 8:");
    assert_eq!(user.ram(), before);
    let slime = user.session().sprite(SLIME).unwrap();
    assert_eq!(user.bench().current_line(&slime).unwrap().line, 6, "the mark follows its line");
}

#[test]
fn tab_completes_a_word_and_a_new_line_keeps_the_indent() {
    let mut user = User::with_script(WALKER);
    user.fill("Script text", ".entrypoint slime\n  walkf");
    user.press(Key::Tab);
    user.type_text(" ticks=0 speed=1");
    user.press(Key::Enter);
    user.type_text("End");
    assert_eq!(user.script(), ".entrypoint slime\n  Behavior_WalkForward ticks=0 speed=1\n  End");
    user.expect("No problems");
}

#[test]
fn saving_keeps_windows_line_ends() {
    let mut user = User::with_script(&WALKER.replace('\n', "\r\n"));
    user.edit("ticks=5", "ticks=6");
    user.expect("mine.basm •");
    user.command(Key::S);
    let expected = WALKER.replace("ticks=5", "ticks=6").replace('\n', "\r\n");
    assert_eq!(user.read("mine.basm"), expected.as_bytes());
    assert!(!user.sees("mine.basm •"));
}

#[test]
fn a_file_saved_elsewhere_reloads_and_so_does_an_include() {
    let mut user = User::paused();
    user.write("pace.basm", "define PACE 1\n");
    user.open(
        "mine.basm",
        format!(".include \"pace.basm\"\n{}", WALKER.replace("=1\n", "=PACE\n")),
    );
    let start = user.ram()[X.of(SLIME)];
    user.step_frames(5);

    user.write("pace.basm", "define PACE 3 ; faster\n");
    user.wait_until(|user| user.ram()[X.of(SLIME)] == start - 15);
    user.write("mine.basm", WALKER);
    user.wait_until(|user| user.ram()[X.of(SLIME)] == start - 5);
}

#[test]
fn a_file_saved_elsewhere_never_replaces_unsaved_edits() {
    let mut user = User::with_script(WALKER);
    user.edit("ticks=5", "ticks=6");
    let theirs = WALKER.replace("ticks=5", "ticks=70");
    user.write("mine.basm", &theirs);
    user.wait_until(|user| user.sees("changed on disk"));
    assert!(user.script().contains("ticks=6"));
    user.click("Take that version");
    assert_eq!(user.script(), theirs);
}

#[test]
fn unsaved_work_survives_a_crash_a_second_later() {
    let mut user = User::with_script(WALKER);
    user.hold(Key::ArrowRight, 12);
    user.click("Ointment");
    user.edit("blocks=1", "blocks=2");
    user.click_line_number(5);
    let state = |it: &User| (it.script(), it.frame(), it.ram(), it.bench().documents().to_vec());
    let before = state(&user);

    user.window.run_steps(70);
    user.crash();
    assert_eq!(state(&user), before);
    assert_eq!(user.read("mine.basm"), WALKER.as_bytes());
}

#[test]
fn a_click_after_a_number_lands_there_though_the_blanks_are_squeezed() {
    let comment = format!("{}; a comment", " ".repeat(60));
    let mut user = User::with_script(&format!("define PACE 1{comment}\n{WALKER}"));
    let gutter = user.rect("Line numbers");
    // Thirteen columns in, and a little more.
    user.click_at(gutter.right_top() + vec2(106.0, 12.0));
    user.type_text("5");
    assert!(user.script().starts_with("define PACE 15 "), "{}", user.script());
}

#[test]
fn a_word_is_one_step_to_undo_and_moving_the_caret_is_none() {
    let mut user = User::with_script(WALKER);
    user.start_typing_at(5);
    user.press(Key::End);
    for letter in ["0", " ", ";", "a"] {
        user.type_text(letter);
    }
    for key in [Key::ArrowUp, Key::ArrowLeft, Key::ArrowUp] {
        user.press(key);
        user.think();
    }
    user.click_at(user.on_picture(8, 8));
    user.command(Key::Z);
    assert_eq!(user.script(), WALKER);
    user.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert!(user.script().contains("ticks=50 ;a"));
}

#[test]
fn words_are_found_and_replaced() {
    let mut user = User::with_script(WALKER);
    user.command(Key::H);
    user.type_text("TICKS=");
    user.expect("1 of 2");
    user.press(Key::Enter);
    user.expect("2 of 2");
    user.press(Key::Tab);
    user.type_text("ticks=1");
    user.click("Replace");
    assert_eq!(user.script(), WALKER.replace("ticks=5", "ticks=15"));
    user.command(Key::Z);
    user.click("Replace all");
    assert_eq!(user.script(), WALKER.replace("ticks=", "ticks=1"));
    user.expect("Replaced in 2 places of mine.basm");
    user.command(Key::Z);
    assert_eq!(user.script(), WALKER);
}

#[test]
fn selected_lines_are_indented_and_commented() {
    let mut user = User::with_script(WALKER);
    user.start_typing_at(1);
    user.command(Key::A);
    user.press(Key::Tab);
    assert_eq!(user.script(), String::from_iter(WALKER.lines().map(|it| format!("    {it}\n"))));
    user.press_with(Modifiers::SHIFT, Key::Tab);
    user.command(Key::Slash);
    assert_eq!(user.script(), String::from_iter(WALKER.lines().map(|it| format!("; {it}\n"))));
    user.command(Key::Slash);
    assert_eq!(user.script(), WALKER);
}

#[test]
fn go_to_searches_and_paging_moves_on_from_there() {
    let mut user = User::paused();
    let line_typed_on = |user: &mut User| {
        user.type_text("#");
        let line = user.script().lines().position(|line| line.trim_start().starts_with('#'));
        user.command(Key::Z);
        line.unwrap() + 1
    };
    user.go_to("owl");
    let owl = user.bench().entrypoint(45).unwrap().line;
    assert_eq!(line_typed_on(&mut user), owl);
    user.press(Key::Home);
    user.press(Key::PageDown);
    assert!((owl + 20..owl + 40).contains(&line_typed_on(&mut user)));
}

#[test]
fn a_click_just_past_a_full_line_puts_the_caret_on_it() {
    let (word, blanks) = ("x".repeat(200), "\n".repeat(80));
    let mut user =
        User::with_script(&format!("{WALKER}; {word}\n        ; {word}\n    {word}{blanks}"));
    user.window.run_steps(30);
    let field = user.rect("Script text");
    let bar = user.window.get_by_role(Role::ScrollBar).rect();
    assert!(field.right() <= bar.left(), "{bar:?} lies over {field:?}");
    user.click_at(field.right_top() + vec2(-2.0, 17.0 * 8.0));
    user.type_text("#");
    assert!(user.script().contains("x#"), "{}", user.script());
}

#[test]
fn each_tab_keeps_its_caret_and_the_users_own_stays_in_front() {
    let mut user = User::with_script(".stats slime health=9\n");
    user.restart();
    user.start_typing_at(1);
    user.type_text(";a ");
    user.click("scripts.basm");
    user.go_to("130");
    user.type_text(";b ");
    let seen = |user: &User| user.rect("Script text").top();
    let top = seen(&user);
    for (tab, typed) in [(1, "c "), (0, "d ")] {
        let title = user.bench().tab_title(tab).to_owned();
        user.window.get_all_by_label_contains(&title).next().unwrap().click();
        user.settle();
        user.type_text(typed);
    }
    let texts = user.bench().documents();
    assert!(texts[1].text().contains(";a c ") && texts[0].text().contains(";b d "));
    assert!((seen(&user) - top).abs() < 20.0);
}

#[test]
fn a_double_click_selects_a_number_alone_and_typing_over_it_is_one_step() {
    let script = format!("define PACE 96 ; a comment\n{WALKER}");
    // From the left edge of the number to its right edge.
    for across in [93.0, 100.0, 107.0] {
        let mut user = User::with_script(&script);
        user.think();
        let gutter = user.rect("Line numbers");
        for _ in 0..2 {
            user.click_at(gutter.right_top() + vec2(across + 5.0, 12.0));
        }
        ["2", "0", "0"].into_iter().for_each(|digit| user.type_text(digit));
        assert_eq!(user.script(), script.replace("96", "200"));
        user.command(Key::Z);
        assert_eq!(user.script(), script);
    }
}

#[test]
fn a_line_number_stays_under_the_pointer_that_clicked_it() {
    let mut user = User::with_script(&format!("{WALKER}{}", "; more\n".repeat(80)));
    for count in [1, 0] {
        user.click_line_number(28);
        assert_eq!(user.bench().documents()[1].breakpoints.len(), count);
    }
}
