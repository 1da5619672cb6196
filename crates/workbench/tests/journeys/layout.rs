//! The window at any size: nothing is off it, and nothing lies on anything else.

use crate::*;
use eframe::egui::{self, Shape};

const TABS: &str =
    "Room Balance Hero Sprite Overlays Slots Events Memory Random Breakpoints Changes Files";

/// Each row of text that was painted, with the part of it that shows, and whether its end is cut off.
fn painted(user: &User) -> Vec<(String, Rect, bool)> {
    fn add(shape: &Shape, clip: Rect, texts: &mut Vec<(String, Rect, bool)>) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| add(shape, clip, texts)),
            Shape::Text(text) => texts.extend(text.galley.rows.iter().map(|row| {
                let ink = row.visuals.mesh_bounds.translate(text.pos.to_vec2() + row.pos.to_vec2());
                (row.text(), ink.intersect(clip).shrink(1.5), ink.right() > clip.right() + 1.0)
            })),
            _ => {}
        }
    }
    let mut texts = Vec::new();
    for egui::epaint::ClippedShape { clip_rect, shape, .. } in &user.window.output().shapes {
        add(shape, *clip_rect, &mut texts);
    }
    texts.retain(|(_, shown, _)| shown.is_positive());
    texts
}

/// Whether a row that starts with these words is in view.
fn shows(user: &User, words: &str) -> bool {
    painted(user).iter().any(|(text, ..)| text.starts_with(words))
}

/// A text that lies on another, and that one.
fn overlap(user: &User) -> Option<(String, String)> {
    let texts = painted(user);
    texts.iter().enumerate().find_map(|(index, (text, shown, _))| {
        let under = texts[..index].iter().find(|(_, other, _)| other.intersects(*shown))?;
        Some((text.clone(), under.0.clone()))
    })
}

#[test]
fn no_text_lies_on_another_in_any_tab_at_any_width() {
    let mut user = User::with("a script with a rather long name.basm", WALKER);
    user.drag(user.on_picture(216, 168), user.on_picture(200, 168));
    user.click_line_number(5);
    user.press(Key::F5);
    user.wait_until(|user| user.sees("has reached a breakpoint"));
    user.click("Memory");
    user.fill("Go to a field", "speed_x_fraction[7]");
    user.think();
    check_every_width(user);
}

#[test]
fn the_console_fits_too_even_with_what_its_ram_holds_at_power_on() {
    let mut user = crate::console::watching();
    user.pause();
    user.press_with(Modifiers::SHIFT, Key::F5);
    user.think();
    for _ in 0..user.window.query_all_by_label("Close the message").count() {
        user.click_first("Close the message");
    }
    check_every_width(user);
}

fn check_every_width(mut user: User) {
    for (width, height) in [
        (360.0, 640.0),
        (390.0, 844.0),
        (667.0, 375.0),
        (720.0, 600.0),
        (770.0, 600.0),
        (960.0, 540.0),
        (1060.0, 700.0),
        (1120.0, 700.0),
        (1280.0, 600.0),
    ] {
        user.resize(width, height);
        let window = Rect::from_min_size([8.0, 8.0].into(), vec2(width, height)).expand(1.0);
        for control in ["Picture", "Run or pause", "Speed", "Timeline", "Add a sprite…"] {
            assert!(window.contains_rect(user.rect(control)), "{control} at {width}");
        }
        assert!(user.rect("Picture").width() > (width * 0.3).max(230.0), "at {width}");
        for tab in TABS.split(' ') {
            user.click(tab);
            user.window.event(Event::PointerGone);
            user.window.step();
            // The table of random numbers scrolls sideways.
            let cut = painted(&user).into_iter().find(|&(.., is_cut)| is_cut && tab != "Random");
            assert_eq!((cut, overlap(&user)), (None, None), "in {tab} at {width}");
        }
    }
}

#[test]
fn the_editor_keeps_its_place_when_the_window_changes() {
    let mut user = User::paused();
    user.go_to("owl");
    for (width, height) in [(1400.0, 760.0), (800.0, 600.0), (390.0, 844.0)] {
        user.resize(width, height);
        assert!(shows(&user, "@owl_king:"), "at {width}");
    }
}

#[test]
fn the_first_view_opens_on_the_suggested_edit_and_no_comment_wraps() {
    let user = User::new();
    let (rows, script) = (painted(&user), user.script());
    let row_of = |words: &str| rows.iter().find(|(text, ..)| text.contains(words)).unwrap().1;
    assert!(row_of("Try mode=4").top() < 160.0);
    let field = user.rect("Script text");
    for (text, ..) in
        rows.iter().filter(|(text, shown, _)| field.contains_rect(*shown) && text.contains(';'))
    {
        assert!(script.lines().any(|line| line == text), "`{text}` is not a whole line");
    }
}

#[test]
fn messages_cover_nothing() {
    for (width, height) in [(390.0, 844.0), (800.0, 600.0), (1280.0, 720.0)] {
        let mut user = User::with_script(&WALKER.replace("slime", "4"));
        user.resize(width, height);
        user.open("hack.nes", made_up_rom());
        user.expect("mine.basm stays open");
        assert!(shows(&user, "(1 of ") && shows(&user, "No problems"), "at {width}");
        assert_eq!(overlap(&user), None, "at {width}");
    }
}

#[test]
fn small_windows_show_the_line_being_typed_and_each_slots_line() {
    let mut user = User::with_script(WALKER);
    user.resize(1024.0, 700.0);
    user.click("Slots");
    assert!(user.sees("Faces") && user.sees("mine.basm:3"));
    user.resize(667.0, 375.0);
    user.click("Script");
    user.fill("Script text", &format!("{WALKER}oops\noops\nmistake"));
    assert!(painted(&user).iter().any(|(text, ..)| text == "mistake"));
}

#[test]
fn the_old_picture_and_tabs_are_dimmed_under_their_own_number_while_a_seek_runs() {
    // Such busy sprites that no machine plays all these frames in a few turns.
    let busy = ".entrypoint slime\nHide\n@a:\nSetPhase 1\nRepeat times=15 addr=@a\nBehavior_Wait 1\nGoto @a";
    let (sprites, script) =
        (["slime@200,160"; 7], "[[scripts]]\nname = 'busy.basm'\npartial = true");
    let mut user = User::in_arena(&format!(
        "frames = 400000\nsprites = {sprites:?}\n{script}\ntext = {busy:?}"
    ));
    user.pause();
    let opacities = |user: &User| {
        let opacity = |shape: &Shape| match shape {
            Shape::Mesh(picture) if picture.texture_id != Default::default() => {
                Some(picture.vertices[0].color.a())
            }
            Shape::Text(text) if text.galley.text() == "free" => Some(text.fallback_color.a()),
            _ => None,
        };
        Vec::from_iter(user.window.output().shapes.iter().filter_map(|it| opacity(&it.shape)))
    };
    assert_eq!(opacities(&user), [255; 2]);
    let (frame, end) = (user.frame(), user.rect("Timeline").right_center() - vec2(2.0, 0.0));
    user.window.input_mut().events.extend([button_event(end, true), button_event(end, false)]);
    user.wait_until(|user| user.sees("Replaying to frame 400000"));
    user.window.step();
    user.expect(&format!("Frame {frame} "));
    assert!(opacities(&user).len() == 2 && opacities(&user).iter().all(|&it| it < 160));
}

#[test]
fn the_log_shows_the_event_that_has_just_happened_and_marks_it() {
    let mut user =
        User::with_script(".entrypoint slime\n@go:\nBehavior_Wait 9\nPlaySound 1\nJump @go");
    user.click("Events");
    user.step_frames(400);
    let last = user.player().history().events_in(0, 400).last().unwrap().frame;
    (last..400).for_each(|_| user.press_with(Modifiers::SHIFT, Key::F8));
    let number = format!("{last:>6} ");
    assert!(shows(&user, &number));
    let row = user.window.get_all_by_label_contains(&number).next().unwrap();
    assert_eq!(row.accesskit_node().toggled(), Some(true.into()));
}
