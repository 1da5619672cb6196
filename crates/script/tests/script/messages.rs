//! Slips that are easily made, and what is said of them.

use crate::support::*;
use faxsprite_engine::data::Animation;
use faxsprite_script::{Diagnostic, Options};

/// The one diagnostic of a script for sprite 6, and the text that it points at.
#[track_caller]
fn only(script: &str) -> (Diagnostic, String) {
    let assembly = partial(&format!(".entrypoint 6\n{script}"));
    let [problem] = &assembly.diagnostics[..] else { panic!("{}", assembly.render(false)) };
    (problem.clone(), assembly.sources[problem.span.unwrap()].to_owned())
}

#[test]
fn a_value_out_of_range_is_told_its_bound() {
    for (line, message, range) in [
        ("Repeat times=0 addr=@a", "`times` is 0, but the least is 1", "1 to 255"),
        ("Repeat times=257 addr=@a", "257 does not fit `times`, which holds 1 to 255", "1 to 255"),
        ("IfChance percent=150 true=@a", "`percent` is 150, but the highest is 100", "0 to 100"),
        (
            "IfChance percent=300 true=@a",
            "300 does not fit `percent`, which holds 0 to 100",
            "0 to 100",
        ),
        ("Behavior_Hop speed=1 mode=5", "`mode` is 5, but the highest is 4", "0 to 4"),
    ] {
        let (problem, _) = only(&format!("@a:\nBehavior_Wait 1\n{line}\nGoto @a"));
        assert!(problem.is_error() && problem.help.unwrap().contains(range), "{line}");
        assert_eq!(problem.message, message);
    }
}

#[test]
fn a_repeat_must_close_a_loop() {
    expect_marks("@a:\nRepeat times=3 addr=@b ;! not_a_loop\n@b:\nBehavior_Wait 1\nGoto @a");
    expect_marks("Repeat times=3 addr=@b ;! not_a_loop\nEnd\n@b:\nBehavior_Wait 1\nEnd");
    expect_marks("Goto @b\n@a:\nEnd\n@b:\nRepeat times=3 addr=@a ;! not_a_loop\nEnd");
    // As the linker may leave it, and so as it is extracted.
    expect_marks("Goto @a\n@b:\nRepeat times=3 addr=@a\nEnd\n@a:\nBehavior_Wait 1\nGoto @b");
}

#[test]
fn a_mark_must_lie_within_the_health() {
    let test = |mark: &str| {
        format!("@a:\nBehavior_Wait 1\nIfHealthLessThan true=@a health={mark}\nGoto @a")
    };
    let (ten, bad) = (".stats 6 health=10", ";! mark_out_of_reach");
    expect_marks(&format!("{ten}\nOnHealthBelow health=10 addr=@a\n{}", test("10")));
    expect_marks(&format!(
        "{ten}\nOnHealthBelow health=11 addr=@a {bad}\n{}",
        test(&format!("11 {bad}"))
    ));
    expect_marks(&format!("OnHealthBelow health=0 addr=@a {bad}\n{}", test("200")));
    expect_marks(&format!(
        "{ten}\nOnHealthBelow health=11 addr=@a {bad}\nSetField field=FIELD_HEALTH value=50\n{}",
        test("11")
    ));
    expect_marks(&format!("{ten}\n.stats 7 health=11\n.entrypoint 7\n{}", test("11")));

    let pack = faxsprite_starter::data();
    for (model, expected) in [("slime", &["mark_out_of_reach"][..]), ("owl-king", &[])] {
        let text = format!(".sprite 37 like={model}\n.entrypoint 37\n{}", test("40"));
        assert_eq!(codes(&with(&text, Options::over(&pack))), expected, "{model}");
    }
}

#[test]
fn a_misspelling_keeps_what_it_starts_with() {
    for (typed, meant) in [
        ("IfHealthBelow", "IfHealthLessThan"),
        ("OnHealthLessThan", "OnHealthBelow"),
        ("OfHealthBelow", "OnHealthBelow"),
        ("ehavior_Wait", "Behavior_Wait"),
        ("Walk", "Behavior_Walk"),
    ] {
        assert_eq!(only(typed).0.help.unwrap(), format!("did you mean `{meant}`?"));
    }
    assert!(!only("IfHeroNear").0.help.unwrap().contains("did you mean"));
}

#[test]
fn an_instruction_is_called_what_its_line_calls_it() {
    for name in ["Behavior_Walk", "Behavior_MoveX"] {
        for rest in
            ["ticks=5\nEnd", "tocks=5\nEnd", "ticks=5 speed=1\nEnd", "ticks=0 speed=1\nHide\nEnd"]
        {
            let (problem, _) = only(&format!("{} {rest}", name.to_lowercase()));
            let said = problem.message + &problem.help.unwrap();
            assert!(said.contains(name), "{said}");
            assert_ne!(said.contains("_Walk"), said.contains("_MoveX"), "{said}");
        }
    }
}

#[test]
fn an_operand_too_many_is_blamed_and_not_the_value_before_it() {
    let (problem, blamed) = only("Action ACTION_CAST_MAGIC sprite=x\nEnd");
    assert_eq!(blamed, "sprite");
    assert!(problem.help.unwrap().contains("Shoot sprite="));
    assert_eq!(only("Behavior_Wait 2 * 3 speed = 1\nEnd").1, "speed");
    assert_eq!(only("Behavior_Wait tocks=2\nEnd").1, "tocks");
}

#[test]
fn only_a_line_that_is_ignored_is_said_to_have_no_effect() {
    assert_eq!(only("Shoot sprite=200\nEnd").0.notes, [""; 0]);
    assert_eq!(only(".entrypoint 200\nEnd").0.notes, ["the line has no effect"]);
}

#[test]
fn a_kind_with_no_model_gets_one_error() {
    let pack = faxsprite_starter::data();
    let sheet = faxsprite_picture::sheet::sprite_sheet(&pack, 45).unwrap().png();
    for (like, code) in [("like=owl-kign", "unknown_sprite"), ("lik=owl-king", "unknown_operand")] {
        let text = format!(
            ".sprite 37 {like} name=warden\n.sprite 39 like=warden name=twin\n.art warden a.png\n\
             .art twin a.png\n.place arena warden x=0 y=192\n.entrypoint warden\n\
             OnHealthBelow health=40 addr=@a\n@a:\nSpawn sprite=twin\nEnd"
        );
        let load = &mut |_: &str| Ok(sheet.clone());
        let assembly = faxsprite_script::assemble("", &text, load, &Options::over(&pack));
        assert_eq!(found(&assembly), [(1, code)], "{}", assembly.render(false));
    }
}

#[test]
fn a_kind_with_no_picture_is_not_made_in_silence() {
    let mut pack = faxsprite_starter::data();
    pack.animations[37] = Some(Animation::Invisible);
    let text = ".place arena 37 x=96 y=96\n.place arena trigger x=96 y=96\n.entrypoint 6\nSpawn sprite=37\nEnd";
    assert_eq!(found(&with(text, Options::over(&pack))), [(1, "no_picture"), (4, "no_picture")]);
    assert_eq!(found(&with(&format!("{text}\n.sprite 37 like=slime"), Options::over(&pack))), []);
}

#[test]
fn what_cannot_be_followed_without_a_rom_is_said() {
    expect_marks("End\n.entrypoint 7 address=$B000 ;! not_followed");
    expect_marks(".byte 5, 0, $B0 ;! not_followed");
    // No ROM has a script there.
    expect_marks("End\n.entrypoint 7 address=$FFFF ;! unknown_opcode");
    let pack = faxsprite_starter::data();
    let text = format!(".entrypoint 7 address={}", pointer(&pack.tables, 4));
    assert_eq!(found(&with(&text, Options::over(&pack))), []);
}

#[test]
fn a_repeated_test_that_has_lost_its_next_line() {
    let test = "@a:\nIfDistLessThan direction=0 pixels=9 true=@b false=@a";
    let near = "@b:\nEndBehavior\nBehavior_Wait 0\nEnd";
    expect_marks(&format!("Behavior_Wait 40\n{test} ;! test_falls_through\n{near}"));
    expect_marks(&format!("Behavior_Wait 40\n{test}\nGoto @b\n{near}"));
    expect_marks(&format!("Behavior_Wait 0\n{test}\n{near}"));
}
