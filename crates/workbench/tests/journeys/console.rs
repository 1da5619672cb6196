//! The console and movies, on a ROM of our own that only counts.

use crate::*;

pub fn watching() -> User {
    let mut user = User::paused();
    user.write("game.nes", bootable_rom());
    user.write("run.fm2", movie("wait 5, a 55", &[20]));
    user.drop_files(&["game.nes", "run.fm2"]);
    user
}

#[test]
fn without_a_rom_the_button_and_its_key_say_why_not() {
    let mut user = User::paused();
    user.click("Play on the console");
    user.expect("needs the game's ROM");
    user.click("Close the message");
    user.press(Key::F7);
    user.expect("needs the game's ROM");
}

#[test]
fn a_movie_plays_on_a_machine_with_no_sound_and_is_scrubbed() {
    let mut user = watching();
    user.expect("plays without sound: this machine has no sound device");
    user.wait_until(|user| user.ram()[PRESSES] > 0);
    user.scrub(0.99);
    assert_eq!((user.frame(), user.ram()[STARTS]), (60, 2));
    user.restart();
    assert_eq!((user.frame(), user.ram()[STARTS]), (60, 2));
    user.press(Key::F7);
    assert!(user.sees("only the console") && user.player().is_on_console());
}

#[test]
fn start_and_select_have_keys() {
    let mut user = watching();
    user.menu("Run", "Play from the title screen");
    user.start_afresh();
    user.press(Key::Escape);
    user.hold(Key::Enter, 2);
    user.hold(Key::C, 1);
    assert_eq!(user.player().recording().buttons.to_string(), "start 2, select 1");
}
