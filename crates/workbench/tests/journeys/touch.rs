//! With fingers, on a phone.

use crate::*;
use eframe::egui::{TouchDeviceId, TouchId, TouchPhase};

fn touch(user: &mut User, finger: u64, phase: TouchPhase, pos: Pos2) {
    report(user, finger, phase, pos);
    user.window.run_steps(2);
}

/// As in a browser, the first finger is also the pointer, whose event has a turn of its own first.
fn report(user: &mut User, finger: u64, phase: TouchPhase, pos: Pos2) {
    let (device_id, id) = (TouchDeviceId(0), TouchId(finger));
    if finger == 0 && phase != TouchPhase::Move {
        user.window.input_mut().events.push(button_event(pos, phase == TouchPhase::Start));
        user.window.step();
    }
    let events = &mut user.window.input_mut().events;
    events.extend((finger == 0).then_some(match phase {
        TouchPhase::Move => Event::PointerMoved(pos),
        _ => button_event(pos, phase == TouchPhase::Start),
    }));
    events.push(Event::Touch { device_id, id, phase, pos, force: None });
    events.extend((finger == 0 && phase == TouchPhase::End).then_some(Event::PointerGone));
}

fn stroke(user: &mut User, from: Pos2, to: Pos2) {
    touch(user, 0, TouchPhase::Start, from);
    (1..=4).for_each(|part| touch(user, 0, TouchPhase::Move, from.lerp(to, part as f32 / 4.0)));
    touch(user, 0, TouchPhase::End, to);
    user.settle();
}

fn phone() -> User {
    let mut user = User::paused();
    user.resize(390.0, 844.0);
    let empty = user.on_picture(8, 8);
    stroke(&mut user, empty, empty);
    user
}

#[test]
fn a_swipe_scrolls_the_script_and_selects_nothing_whoever_has_the_keys() {
    let mut user = phone();
    let (script, from) = (user.script(), Pos2::new(150.0, 660.0));
    let top = |user: &User| user.rect("Script text").top();
    for has_keys in [false, true] {
        let before = top(&user);
        stroke(&mut user, from, from - vec2(0.0, 100.0));
        assert!(top(&user) < before - 50.0, "from {before} to {}, {has_keys}", top(&user));
        assert_eq!(user.sees("Keys: editor"), has_keys);
        user.window.run_steps(60);
        if !has_keys {
            stroke(&mut user, from, from);
        }
    }
    user.type_text("q");
    assert_eq!(user.script().len(), script.len() + 1);
}

#[test]
fn a_slider_takes_a_sideways_drag_and_no_swipe() {
    let mut user = phone();
    user.click("Sprite");
    for (way, writes) in [(vec2(40.0, 0.0), true), (vec2(4.0, -60.0), false)] {
        let changes = user.bench().changes();
        let from = user.rect("Its health, slider").lerp_inside([0.2, 0.5]);
        stroke(&mut user, from, from + way);
        let to = user.rect("Its health, slider").center();
        assert_eq!((user.bench().changes() != changes, to.y < from.y - 20.0), (writes, !writes));
    }
    // A flick that moves and lifts within one turn.
    let (from, changes) = (user.rect("Its health, slider").center(), user.bench().changes());
    touch(&mut user, 0, TouchPhase::Start, from);
    user.window.input_mut().events.push(Event::PointerMoved(from - vec2(0.0, 60.0)));
    touch(&mut user, 0, TouchPhase::End, from - vec2(0.0, 60.0));
    let field = user.rect("Its health").center();
    stroke(&mut user, field, field - vec2(50.0, 0.0));
    // A finger that rests on it.
    let on = user.rect("Its health, slider").center();
    touch(&mut user, 0, TouchPhase::Start, on);
    user.window.run_steps(90);
    touch(&mut user, 0, TouchPhase::End, on);
    assert_eq!(user.bench().changes(), changes);
}

#[test]
fn on_the_picture_a_finger_drags_only_the_sprite_that_it_has_tapped() {
    let mut user = phone();
    let [floor, hero, slime, air] =
        [(8, 184), (56, 160), (216, 168), (24, 24)].map(|(x, y)| user.on_picture(x, y));
    [floor, hero, slime].into_iter().for_each(|from| stroke(&mut user, from, air));
    assert_eq!(user.bench().changes(), 0);
    [slime, air].into_iter().for_each(|to| stroke(&mut user, slime, to));
    assert_eq!(user.bench().change_ids().len(), 1);
}

#[test]
fn the_tap_that_ends_a_number_is_one_tap() {
    let mut user = User::with_script(WALKER);
    user.click("Sprite");
    let line = user.rect("Line numbers").right_top() + vec2(300.0, 97.0);
    for pos in [user.rect("Step a frame").center(), line] {
        user.think();
        user.fill("Its health", &(user.frame() + 7).to_string());
        report(&mut user, 0, TouchPhase::Start, pos);
        report(&mut user, 0, TouchPhase::End, pos);
        user.window.run_steps(8);
        assert_eq!(user.frame(), 1);
    }
    user.type_text("0");
    let expected = format!(".stats slime health=8\n{}", WALKER.replace("ticks=5", "ticks=50"));
    assert_eq!(user.script(), expected);
}

#[test]
fn the_tap_that_closes_a_menu_does_nothing_else() {
    let mut user = phone();
    let [menu, step] = ["Help", "Step a frame"].map(|name| user.rect(name).center());
    [menu, step, step].into_iter().for_each(|pos| stroke(&mut user, pos, pos));
    assert_eq!(user.frame(), 1);
}

#[test]
fn two_fingers_walk_and_jump() {
    let mut user = phone();
    let [right, jump] =
        ["Right", "Jump"].map(|name| user.rect(&format!("Hero's button: {name}")).center());
    touch(&mut user, 0, TouchPhase::Start, right);
    user.step_frames(2);
    touch(&mut user, 1, TouchPhase::Start, jump);
    user.step_frames(3);
    touch(&mut user, 0, TouchPhase::End, right);
    user.step_frames(1);
    assert_eq!(user.player().recording().buttons.to_string(), "right 2, right+a 3, a 1");
}
