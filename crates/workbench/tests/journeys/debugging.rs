use crate::*;

fn stopped_line(user: &User) -> usize {
    user.bench().stopped_line().unwrap().line
}

#[test]
fn opcodes_of_the_selected_slot_are_stepped_both_ways() {
    let mut user = User::with_script(WALKER);
    user.click("Slot 7");
    let steps = [
        (3, "In frame 1, slime in slot 7: Action runs next"),
        (4, "In frame 1, slime in slot 7: Behavior_MoveX runs next"),
        (4, "In frame 1, slime in slot 7: Walk (MoveX) has its frame next"),
        (5, "In frame 2, slime in slot 7: Behavior_Wait waits for Walk (MoveX)"),
    ];
    for (line, words) in steps {
        user.press(Key::F10);
        user.expect(words);
        assert_eq!(stopped_line(&user), line);
    }
    for (_, words) in steps.into_iter().rev().skip(1) {
        user.press_with(Modifiers::SHIFT, Key::F10);
        user.expect(words);
    }
}

#[test]
fn a_line_breakpoint_stops_when_the_line_runs_and_follows_edits() {
    let mut user = User::with_script(WALKER);
    user.click_line_number(5);
    user.run_to_a_stop();
    assert_eq!((user.frame(), stopped_line(&user)), (10, 5));
    user.expect("slime (slot 7) has reached a breakpoint");
    user.expect("Frame 11");
    user.run_to_a_stop();
    assert_eq!(user.frame(), 25);

    user.edit("@walk:", "; a new line\n@walk:");
    user.run_to_a_stop();
    assert_eq!(stopped_line(&user), 6);
    user.press(Key::F9);
    assert!(user.bench().documents()[1].breakpoints.is_empty());
}

#[test]
fn a_field_breakpoint_stops_after_the_change() {
    let mut user = User::with_script(WALKER);
    user.step_frames(2);
    user.click("Breakpoints");
    user.fill("Field to watch", "phaze[7]");
    user.click("Watch");
    user.expect("did you mean `phase`?");
    user.fill("Field to watch", "blocks");
    user.click("Watch");
    user.click("blocks ×");
    assert!(user.player().breakpoints.bytes.is_empty());
    user.fill("Field to watch", "phase[7]");
    user.click("Watch");
    user.run_to_a_stop();
    user.expect("slime (slot 7) changed phase[7] from 1 to 2");
    assert_eq!((user.frame(), user.ram()[PHASE.of(SLIME)]), (10, 2));
}

#[test]
fn an_event_breakpoint_stops_in_its_frame_and_the_log_leads_there() {
    let mut user =
        User::with_script(&WALKER.replace("Behavior_Wait ticks=5", "Action ACTION_CAST_MAGIC"));
    user.click("Breakpoints");
    user.click("spawn");
    user.run_to_a_stop();
    user.expect("appears, from slot 7");
    assert_eq!(user.frame(), 10);
    user.step_frames(5);
    user.click("Events");
    user.click_on("appears, from slot 7");
    assert_eq!(user.frame(), 11);
}

#[test]
fn frames_are_stepped_both_ways_and_the_timeline_scrubs() {
    let mut user = User::with_script(WALKER);
    user.step_frames(60);
    let middle = user.ram();
    user.click("Step a frame");
    user.expect("Frame 61");
    user.press_with(Modifiers::SHIFT, Key::F8);
    assert_eq!((user.frame(), &user.ram()), (60, &middle));
    user.step_frames(60);
    user.scrub(0.1);
    assert_eq!((user.frame(), user.ram()), (60, middle));
    let bar = user.rect("Timeline").shrink2(vec2(4.0, 0.0));
    user.drag(bar.left_center(), bar.right_center());
    assert_eq!(user.frame(), 120);
    user.command(Key::G);
    user.type_text("77");
    user.click("Pick Frame 77");
    assert_eq!(user.frame(), 77);
}

#[test]
fn a_script_that_would_hang_stops_at_its_line_and_a_fix_goes_on() {
    let mut user = User::with_script(WALKER);
    user.step_frames(40);
    user.edit("Behavior_Wait ticks=5", "@hang:\nJump @hang");
    user.expect("1 error");
    user.menu("Run", "Allow hazards");
    user.expect("Fault in frame 11, slime in slot 7, at mine.basm:6");
    user.expect("loops without starting a behaviour");
    user.click("Step back into it");
    user.expect("In frame 11, slime in slot 7: Jump runs next");

    user.press_with(Modifiers::SHIFT, Key::F5);
    user.edit("@hang:\nJump @hang", "Behavior_Wait ticks=5");
    user.step_frames(40);
    user.edit("Behavior_Wait ticks=5", "@hang:\nJump @hang");
    user.edit("@hang:\nJump @hang", "Behavior_Wait ticks=5");
    assert_eq!(user.frame(), 40, "the place is not lost to a passing fault");
}

#[test]
fn a_click_near_a_changes_dot_goes_to_its_frame() {
    let mut user = User::with_script(WALKER);
    user.step_frames(31);
    user.click("Glove");
    user.step_frames(20);
    user.scrub(33.0 / 600.0);
    assert_eq!(user.frame(), 31);
}

#[test]
fn an_edit_above_a_stop_keeps_the_caret_and_the_stop() {
    let mut user = User::with_script(WALKER);
    user.start_typing_at(5);
    let tabs = user.rect("Changes");
    user.run_to_a_stop();
    assert_eq!(user.rect("Changes"), tabs);
    for key in [Key::ArrowUp, Key::ArrowUp, Key::End, Key::Enter] {
        user.press(key);
    }
    user.type_text("SetPhase 1");
    user.type_text("0");
    assert_eq!(user.script(), WALKER.replace("_X\n", "_X\n    SetPhase 10\n"));
    user.expect("Frame 11");
    user.type_text(" oops");
    user.expect("A script has errors. The last version without errors runs.");
}

#[test]
fn a_stop_on_a_killing_blow_shows_the_sprite_that_died() {
    let scene = "version = 1\ngame = \"starter\"\nscreen = \"arena\"\nclear_sprites = true\n\
                 buttons = \"wait 60, (b 2, wait 14) x9\"\n\
                 scripts = [{ partial = true, text = \".entrypoint slime\\nBehavior_Wait 0\\nEnd\" }]\n\
                 sprites = [{ name = \"slime\", x = 68, y = 150, health = 1 }]\n\
                 hero = { x = 48, y = 144, weapon = \"long-sword\" }";
    let mut user = User::paused();
    user.click("Breakpoints");
    user.click("sprite died");
    user.open("kill.toml", scene);
    user.wait_until(|user| user.sees("slime (slot 7) dies"));
    user.click("Sprite");
    user.expect("in place of slime");
    user.expect("monster 4");
    assert_eq!(stopped_line(&user), 2);
}

#[test]
fn a_line_that_has_only_led_to_a_fault_is_not_called_its_place() {
    let mut user = User::with_script(".entrypoint slime\nBehavior_Wait 2\n.byte 5, 0, 2\n");
    user.menu("Run", "Allow hazards");
    user.press(Key::F5);
    user.wait_until(|user| user.sees("Fault in frame"));
    user.expect("most likely because of mine.basm:3");
}

#[test]
fn messages_leave_the_card_of_a_stop_clear() {
    let mut user = User::with_script(WALKER);
    user.click_line_number(5);
    user.run_to_a_stop();
    user.command(Key::Y);
    let [message, card] = ["nothing to redo", "Stopped at frame"]
        .map(|text| user.window.get_all_by_label_contains(text).next().unwrap().rect());
    assert!(message.right() < card.left());
}
