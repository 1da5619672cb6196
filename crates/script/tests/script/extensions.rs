//! What the language adds to that of Echoes of Eolis.

use crate::support::*;
use faxsprite_engine::data::tables::*;
use faxsprite_script::Options;

#[track_caller]
fn operands(line: &str) -> Vec<u8> {
    let text = format!(
        "define LATER SECOND / 2\ndefine SECOND 60\ndefine SLOW 0.25\n.entrypoint 6\n@a:\n{line}\nJump @a"
    );
    let bytes = code(&partial(&text));
    bytes[2..bytes.len() - 3].to_vec()
}

#[test]
fn expressions_follow_the_usual_rules() {
    for (text, value) in [
        ("2+3*4", 14),
        ("(2 + 3) * 4", 20),
        ("10 - 3 - 2", 5),
        ("10 -3", 7),
        ("1 << 2 + 1", 8),
        ("$F0 >> 4 & %110 | 1", 7),
        ("6 ^ 3", 5),
        ("61/2", 30),
        ("1.5 * SECOND", 90),
        ("0.1 * 30", 3),
        ("0.7 * 10 * 10", 70),
        ("1 / 49 * 49", 1),
        ("-(-LATER)", 30),
        ("action_cast_magic + 1", 8),
    ] {
        assert_eq!(operands(&format!("Behavior_Wait {text}")), [value], "{text}");
        assert_eq!(
            operands(&format!("Behavior_MoveX ticks = {text} pixels 1 blocks=2")),
            [value, 1, 2],
            "{text}"
        );
    }
}

#[test]
fn bad_expressions() {
    for text in
        ["1/0", "0/0", "(1", "1)", "1 +", "1 < 2", "1 << 40", "65536*65536", "()", "$", "1.2.3"]
    {
        expect_marks(&format!("Behavior_Wait ticks={text} ;! bad_value\nEnd"));
    }
}

#[test]
fn a_define_hides_a_built_in_constant() {
    assert_eq!(
        code(&partial("define ACTION_FLIP_X 3\n.entrypoint 6\nAction ACTION_FLIP_X\nEnd")),
        [2, 3, 0xFF]
    );
}

#[test]
fn speeds_are_in_pixels_a_frame() {
    assert_eq!(operands("Behavior_MoveX ticks=9 speed=1.5"), [9, 128, 1]);
    assert_eq!(operands("Behavior_Hop speed=.1 mode=2"), [0, 26, 0, 2]);
    assert_eq!(operands("Behavior_MoveXY speed_y=3/2 ticks=9 speed=SLOW"), [9, 64, 0, 128, 1]);
    assert_eq!(operands("Behavior_MoveXY ticks=9 pixels=1 blocks=2 speed_y=0"), [9, 1, 2, 0, 0]);
    for speed in ["-1", "256", "0.001", "1,5", "1 blocks=1"] {
        expect_marks(&format!("Behavior_MoveX ticks=0 speed={speed} ;! bad_value\nEnd"));
    }
    expect_marks("Behavior_Wait ticks=0 speed=1 ;! unknown_operand\nEnd");
}

#[test]
fn stats_change_only_their_own_bytes() {
    let base = faxsprite_starter::data().tables;
    let text = ".stats zombie health=200 damage=201 experience=202 drop=63\n.stats 100 drop=none health=9\n\
                .hitbox Giant_Bees x=2 y=-1 width=12 height=30\n.hitbox 100 width=5 height=6 target_width=7";
    let mut expected = base.clone();
    for (table, value) in
        [(FULL_HEALTHS, 200), (DAMAGES, 201), (EXPERIENCE_REWARDS, 202), (DROPS, 63)]
    {
        expected.bytes_mut(table)[6] = value;
    }
    expected.bytes_mut(DROPS)[100] = 255;
    expected.bytes_mut(FULL_HEALTHS)[100] = 9;
    expected.bytes_mut(BODY_BOXES)[4 * 26..][..4].copy_from_slice(&[2, 255, 12, 30]);
    expected.bytes_mut(TARGET_SIZES)[2 * 26..][..2].copy_from_slice(&[14, 29]);
    expected.bytes_mut(BODY_BOXES)[400..].copy_from_slice(&[0, 0, 5, 6]);
    expected.bytes_mut(TARGET_SIZES)[200..].copy_from_slice(&[7, 6]);
    assert!(build(text, over(&base)) == expected);
}

#[test]
fn bad_stats() {
    expect_marks(
        "End
         .stats 100 damage=1 experience=1 ;! bad_value bad_value
         .stats 6 health=256 drop=64 ;! bad_value bad_value
         .stats 101 health=1 ;! unknown_sprite
         .stats 7 ;! missing_operand
         .stats 7 helth=3 ;! unknown_operand
         .stats 8 health=3
         .stats 8 health=4 ;! duplicate_operand
         .hitbox 8 width=3 ;! missing_operand",
    );
}

#[test]
fn sprite_names_come_from_the_caller() {
    let pack = faxsprite_starter::data();
    let names = &pack.sprite_names;
    let text = ".entrypoint slime\n.entrypoint zombie\nEnd";
    assert_eq!(found(&partial(text)), [(1, "unknown_sprite")]);
    assert_eq!(
        found(&with(text, Options { sprite_names: Some(names), ..partial_options() })),
        [(2, "unknown_sprite")]
    );
    assert_eq!(found(&with(text, Options { other_game: Some(&pack), ..partial_options() })), []);
}
