//! Sound and a gamepad, through stand-ins for the devices.

use crate::*;

#[test]
fn a_gamepad_plays_the_hero_while_the_editor_has_the_keys() {
    let mut user = User::paused();
    user.press(Key::F6);
    user.devices.held.set(Buttons::RIGHT | Buttons::A);
    user.step_frames(3);
    assert_eq!(user.player().recording().buttons.to_string(), "right+a 3");
}

#[test]
fn the_console_is_heard_while_it_runs_and_plays_on_when_the_device_goes() {
    let mut user = User::paused();
    user.devices.samples.set(Some(0));
    user.open("game.nes", bootable_rom());
    user.menu("Run", "Play from the title screen");
    let heard = |user: &User| user.devices.samples.get().unwrap();
    let (frame, samples) = (user.frame(), heard(&user));
    user.wait_until(|user| user.frame() >= frame + 30);
    user.pause();
    let (frames, samples) = (user.frame() - frame, heard(&user) - samples);
    assert!((790..810).contains(&(samples / frames as usize)), "{samples} in {frames} frames");

    let before = heard(&user);
    user.step_frames(5);
    assert_eq!(heard(&user), before);
    user.devices.samples.set(None);
    user.press(Key::F5);
    user.expect("plays without sound: it is unplugged");
    assert!(user.player().is_running());
}
