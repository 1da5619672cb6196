//! The window at any size: nothing is off it, and nothing lies on anything else.

use crate::user::{User, WALKER, made_up_rom};
use eframe::egui::{self, Key, Rect, Shape, vec2};
use egui_kittest::kittest::Queryable;

const TABS: [&str; 12] = [
    "Room",
    "Balance",
    "Hero",
    "Sprite",
    "Overlays",
    "Slots",
    "Events",
    "Memory",
    "Random",
    "Breakpoints",
    "Changes",
    "Files",
];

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

#[test]
fn no_text_lies_on_another_in_any_tab_at_any_width() {
    let mut user = User::paused();
    user.write("a script with a rather long name.basm", WALKER);
    user.drop_files(&["a script with a rather long name.basm"]);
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
    user.press_with(egui::Modifiers::SHIFT, Key::F5);
    user.think();
    while user.sees("Close the message") {
        user.click("Close the message");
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
            assert!(
                window.contains_rect(user.window.get_by_label(control).rect()),
                "{control} at {width}"
            );
        }
        assert!(
            user.window.get_by_label("Picture").rect().width() > (width * 0.3).max(230.0),
            "at {width}"
        );
        for tab in TABS {
            user.click(tab);
            user.window.event(egui::Event::PointerGone);
            user.window.step();
            let texts = painted(&user);
            for (index, (text, shown, is_cut)) in texts.iter().enumerate() {
                // The table of random numbers scrolls sideways.
                assert!(!is_cut || tab == "Random", "`{text}` is cut off in {tab} at {width}");
                let under = texts[..index].iter().find(|(_, other, _)| other.intersects(*shown));
                assert!(under.is_none(), "`{text}` lies on {under:?} in {tab} at {width}");
            }
        }
    }
}

#[test]
fn the_editor_keeps_its_place_when_the_window_changes() {
    let mut user = User::paused();
    user.command(Key::G);
    user.type_text("owl");
    user.press(Key::Enter);
    for (width, height) in [(1400.0, 760.0), (800.0, 600.0), (390.0, 844.0)] {
        user.resize(width, height);
        assert!(
            painted(&user).iter().any(|(text, ..)| text.starts_with("@owl_king:")),
            "at {width}"
        );
    }
}

#[test]
fn the_first_view_opens_on_the_suggested_edit_and_no_comment_wraps() {
    let user = User::new();
    let (rows, script) = (painted(&user), user.script());
    let row_of = |words: &str| rows.iter().find(|(text, ..)| text.contains(words)).unwrap().1;
    assert!(row_of("Try mode=4").top() < 160.0);
    let field = user.window.get_by_label("Script text").rect();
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
        user.write("hack.nes", made_up_rom());
        user.drop_files(&["hack.nes"]);
        user.expect("mine.basm stays open");
        let texts = painted(&user);
        assert!(texts.iter().any(|(text, ..)| text.starts_with("(1 of ")), "at {width}");
        assert!(texts.iter().any(|(text, ..)| text.contains("No problems")), "at {width}");
        for (index, (text, shown, _)) in texts.iter().enumerate() {
            let under = texts[..index].iter().find(|(_, other, _)| other.intersects(*shown));
            assert!(under.is_none(), "`{text}` lies on {under:?} at {width}");
        }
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
