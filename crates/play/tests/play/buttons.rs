use faxsprite_engine::Buttons;
use faxsprite_play::Inputs;

fn read(text: &str) -> String {
    text.parse::<Inputs>().map_or_else(|mistake| mistake.message, |inputs| inputs.to_string())
}

#[test]
fn frames_count_from_one_and_nothing_is_held_after_the_last() {
    let inputs: Inputs = "right 2, a".parse().unwrap();
    let held = [1, 2, 3, 4].map(|frame| inputs.at(frame));
    assert_eq!(held, [Buttons::RIGHT, Buttons::RIGHT, Buttons::A, Buttons::NONE]);
}

#[test]
fn every_spelling_means_the_same() {
    for text in [
        "right+a 3, b 1, wait 2, b 1, wait 2",
        "A + Right x3; (B, none 2) x2",
        "right+a 2 # jump\r\rright+a\r((b) wait*2) * 2,",
        "right+a 2 # jump\n\nright+a\n((b) wait*2) * 2,",
        "right+a 3 b, wait 2 b 1 left 0 wait 2",
    ] {
        assert_eq!(read(text), "right+a 3, b 1, wait 2, b 1, wait 2", "{text}");
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    assert_eq!(read("right a 12"), "buttons are joined by `+`, and steps by `,`");
    assert_eq!(read("30 right"), "expected buttons, found `30`");
    assert_eq!(read("right 1.5"), "`1.5` is no whole number of frames");
    assert_eq!(read("right -3"), "expected buttons, found `-3`");
    assert_eq!(read("b 2 x4"), "only steps in brackets can be repeated");
    assert_eq!(read("(b 2"), "this bracket is never closed");
    assert_eq!(read("right+"), "a button has to follow `+`");
}

#[test]
fn limits_are_refused_without_expanding() {
    assert_eq!(read("(((a, b) x99999) x99999) x99999"), "these are too many buttons");
    assert_eq!(read("a 4294967295, b"), "these are too many buttons");
    assert_eq!(read(&"(".repeat(100_000)), "brackets nest deeper than 16");
    assert_eq!(read("() x4294967295"), "");
}

#[test]
fn any_buttons_survive_writing_and_truncating() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let frames: Vec<Buttons> =
            (0..random.usize(..40)).map(|_| Buttons(random.u8(..) & 0x81)).collect();
        let mut inputs: Inputs = frames.iter().copied().collect();
        assert_eq!(inputs.to_string().parse(), Ok(inputs.clone()));
        let kept = random.usize(..45);
        inputs.truncate(kept as u32);
        assert_eq!(inputs, frames.into_iter().take(kept).collect());
    }
}
