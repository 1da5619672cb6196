//! Each kind of mistake in all its forms, and the look-alikes that are no mistake.

use crate::support::*;
use expect_test::expect;
use faxsprite_engine::isa::{BEHAVIOURS, Behaviour, Ending, Kind};
use faxsprite_script::Options;

fn line_for(behaviour: &Behaviour, ticks: u8) -> String {
    behaviour.operands.iter().fold(behaviour.mnemonic.to_owned(), |line, operand| {
        format!(
            "{line} {}={}",
            operand.name,
            if operand.kind == Kind::Duration { ticks } else { 1 }
        )
    })
}

fn mark(wanted: bool, code: &str) -> String {
    if wanted { format!(";! {code}") } else { String::new() }
}

#[test]
fn one_run_reports_every_stage() {
    expect_marks(
        "@a:
         Behaviour_Wait 9 ;! unknown_mnemonic
         Action 8 ;! past_table
         Behavior_MoveX ticks=300 pixels=FAST blocks=1 ;! value_wraps undefined_constant
         Behavior_MoveY ticks=3 pixels=0 blocks=1
         End ;! end_restarts
         .entrypoint 7
         @b:
         Jump @b ;! never_yields
         .entrypoint 8
         Jump @c ;! undefined_label",
    );
}

#[test]
fn malformed_lines() {
    expect_marks(
        "[scripts] ;! syntax
         = = ;! syntax
         loop: ;! syntax
         @other ;! syntax
         @third: End ;! syntax
         .entrypont 7 ;! unknown_mnemonic
         Wait 3 ;! unknown_mnemonic
         # comment ;! unknown_mnemonic
         define ;! missing_operand
         define LONELY ;! missing_operand
         .entrypoint ;! missing_operand
         .entrypoint 7 8 ;! unknown_operand
         Behavior_Wait LONELY
         Jump @loop",
    );
}

#[test]
fn operands_that_are_wrong_or_missing() {
    expect_marks(
        "EndBehavior 3 ;! unknown_operand
         Behavior_NOP zero=0 ;! unknown_operand
         Behavior_Wait pixels=3 ;! unknown_operand
         Behavior_Wait tick 3 ;! unknown_operand
         Behavior_Wait 3 4 ;! unknown_operand
         Behavior_MoveX 1 2 3 ;! unknown_operand
         Behavior_Wait ;! missing_operand
         Behavior_Wait ticks= ;! missing_operand
         Behavior_MoveX ticks=1 pixels=2 ;! missing_operand
         Behavior_MoveX ticks=1, pixels=2 blocks=0 ;! bad_value
         Behavior_Wait ticks=1 ticks=2 ;! duplicate_operand
         Behavior_Wait 12abc ;! bad_value
         Behavior_Wait 99999999999 ;! bad_value
         Behavior_Wait 1.5 ;! bad_value
         Behavior_Wait @label ;! bad_value
         Behavior_Wait --5 ;! odd_number
         End 0 ;! unknown_operand",
    );
}

#[test]
fn names_that_are_missing_or_doubled() {
    expect_marks(
        "define A 1
         define A 1
         define A 2 ;! duplicate_constant
         define B NOWHERE ;! undefined_constant
         define C C+1 ;! bad_value
         .entrypoint 6 ;! duplicate_entrypoint
         .entrypoint zombie ;! duplicate_entrypoint
         .entrypoint 101 ;! ignored_entrypoint
         .entrypoint -1 ;! ignored_entrypoint
         .entrypoint zombi ;! unknown_sprite
         @here:
         @here: ;! duplicate_label
         Behavior_Wait B
         IfDistLessThan direction=0 pixels=1 true=@x false=@y ;! undefined_label undefined_label
         DisableJump here ;! undefined_label
         Jump $ADF7 ;! undefined_label
         Jump Xhere ;! target_without_at
         Jump @last
         @last: ;! nothing_follows
         .entrypoint 9 ;! nothing_follows",
    );
}

#[test]
fn a_whole_file_needs_every_sprite() {
    for missing in [0, 57, 100] {
        let entries: String =
            (0..=100).filter(|&id| id != missing).map(|id| format!(".entrypoint {id}\n")).collect();
        let assembly = with(&(entries + "End"), Options::default());
        assert_eq!(found(&assembly), [(0, "missing_entrypoint")]);
        assert!(assembly.diagnostics[0].message.starts_with(&format!("sprite {missing} ")));
    }
    assert_eq!(found(&partial("; nothing")), [(0, "missing_entrypoint")]);
}

#[test]
fn every_operand_of_every_behaviour_is_range_checked() {
    for behaviour in &BEHAVIOURS {
        for operand in behaviour.operands {
            for value in [257, -255] {
                let line = line_for(behaviour, 1).replace(
                    &format!(" {}=1", operand.name),
                    &format!(" {}={value}", operand.name),
                );
                expect_marks(&format!("{line} ;! value_wraps\nEndBehavior\nBehavior_Wait 0\nEnd"));
            }
        }
    }
}

#[test]
fn the_edges_of_ranges_and_tables() {
    expect_marks(
        "@a:
         SetPhase 255
         SetPhase 256 ;! value_wraps
         AddValue ram=$BA value=-128
         AddValue ram=$BA value=255
         AddValue ram=$BA value=-129 ;! value_wraps
         AddValue ram=$100BA value=256 ;! value_wraps value_wraps
         Action 7
         .byte 2, 8 ;! past_table
         Action 128 ;! past_table
         Behavior_Hop speed=1 mode=4
         Behavior_Hop speed=1 mode=255 ;! past_table
         Behavior_Zoradohna ticks=9 speed=1 byte=3
         Behavior_Zoradohna ticks=9 speed=1 byte=4 ;! past_table
         IfDistLessThan direction=2 pixels=256 true=@a false=@a ;! past_table value_wraps
         Jump @a
         Action 9 ;! past_table",
    );
}

#[test]
fn loops_that_never_yield() {
    expect_marks("@a:\nJump @a ;! never_yields");
    expect_marks("Behavior_Wait 5\n@a:\nSetPhase 1\nEndBehavior\nDisableJump @a ;! never_yields");
    expect_marks("@a:\nJump @b\n@b:\nAddValue ram=$BA value=1\nJump @a ;! never_yields");
    // The test stops yielding when the wait is over.
    expect_marks(
        "Behavior_Wait 200\n@a:\nIfDistLessThan direction=0 pixels=9 true=@a false=@a\nJump @a ;! never_yields",
    );
    expect_marks(
        "Behavior_Wait 0
         @a:
         IfDistLessThan direction=0 pixels=9 true=@b false=@a
         @b:
         EndBehavior
         Jump @a ;! never_yields",
    );
    expect_marks("@a:\nBehavior_Wait 1\nEndBehavior\nJump @a");
    expect_marks("@a:\nBehavior_ClearReadySetBit7\nJump @a");
}

#[test]
fn running_off_the_end() {
    expect_marks("Action 0 ;! runs_off_end");
    expect_marks("Behavior_Wait 0 ;! runs_off_end");
    expect_marks(".byte 5, 0 ;! runs_off_end");
    let poll = "@a:\nIfDistLessThan direction=0 pixels=9 true=@a false=@a";
    expect_marks(&format!("Behavior_Wait 255\n{poll} ;! runs_off_end"));
    expect_marks(&format!("Behavior_Wait 0\n{poll}"));
    expect_marks("@a:\nBehavior_Wait 2\nIfDistLessThan direction=0 pixels=9 true=@a false=@a");
    expect_marks(
        "@a:\nBehavior_Hop speed=0 mode=1\nIfDistLessThan direction=0 pixels=9 true=@a false=@a",
    );
}

#[test]
fn running_into_an_operand() {
    expect_marks("Behavior_NOP_2 ;! into_operand\nBehavior_Wait 3\nEnd");
    expect_marks("Behavior_NOP\n.byte 0\nEnd");
    expect_marks(".byte 7 ;! into_operand\nEnd");
    expect_marks("Behavior_Wait 3\n.byte 5, $F8, $AD ;! into_operand");
    expect_marks(".byte 8 ;! unknown_opcode\nEnd");
    expect_marks(".byte 0, 66, 0 ;! unknown_opcode\nEnd");
    expect_marks(".byte 5, 0, 2 ;! unknown_opcode");
    expect_marks("End\n.entrypoint 7 address=$0200 ;! unknown_opcode");
}

#[test]
fn end_restarts_exactly_the_behaviours_that_have_operands() {
    for behaviour in BEHAVIOURS.iter().filter(|each| !each.operands.is_empty()) {
        let has_operands = !behaviour.own_operands().is_empty();
        let restarts = mark(has_operands, "end_restarts");
        expect_marks(&format!("{}\nEnd {restarts}", line_for(behaviour, 5)));
        expect_marks(&format!(
            "{}\nEndBehavior\nAction 0\nJump @far\n@far:\nEnd {restarts}",
            line_for(behaviour, 0)
        ));
        let ends_anyway = has_operands && behaviour.ending == Ending::Landing;
        expect_marks(&format!(
            "{}\nEnd {}",
            line_for(behaviour, 0),
            mark(ends_anyway, "end_restarts")
        ));
    }
    expect_marks("Behavior_MoveX ticks=5 speed=1\n.entrypoint 7\nEnd ;! end_restarts");
    expect_marks(
        "Behavior_MoveX ticks=0 speed=1\nAddValue ram=$364 value=9 ;! unusual_ram\nEnd ;! end_restarts",
    );
}

#[test]
fn distance_tests_that_never_run() {
    let test = "IfDistLessThan direction=0 pixels=9 true=@b false=@b";
    for (before, never_runs) in [
        ("", true),
        ("Behavior_Wait 9\nAction 0", true),
        ("Behavior_Wait 9\nSetPhase 0", true),
        ("Behavior_Wait 0\nEndBehavior", true),
        ("Behavior_Wait 9\nJump @t\n@t:", true),
        ("Behavior_Fall 1", true),
        ("Behavior_ClearReadySetBit7", true),
        ("Behavior_Wait 2\nIfDistLessThan direction=1 pixels=9 true=@t false=@t\n@t:", true),
        ("Behavior_Wait 3\nIfDistLessThan direction=1 pixels=9 true=@t false=@t\n@t:", false),
        ("Behavior_Wait 2\nAddValue ram=$BA value=1", false),
        // In the air, its time stands still.
        ("Behavior_WalkForward ticks=1 speed=1", false),
    ] {
        let mark = mark(never_runs, "test_never_runs");
        expect_marks(&format!("@a:\n{before}\n{test} {mark}\n@b:\nBehavior_Wait 5\nJump @a"));
    }
}

#[test]
fn code_behind_a_behaviour_that_never_ends() {
    for behaviour in BEHAVIOURS.iter().filter(|each| !each.operands.is_empty()) {
        let is_endless = matches!(behaviour.ending, Ending::Never | Ending::Timed);
        expect_marks(&format!(
            "@a:\n{}\nJump @a {}",
            line_for(behaviour, 0),
            mark(is_endless, "never_finishes")
        ));
    }
    expect_marks(
        "Behavior_Wait 0
         @a:
         IfDistLessThan direction=0 pixels=9 true=@b false=@a
         @b:
         Action 7 ;! never_finishes
         End",
    );
    expect_marks("End\nAction 0 ;! unreachable\nAction 1\nEnd");
}

#[test]
fn add_value_is_judged_in_every_slot() {
    let dangerous = [
        0xC3, 0xCB, 0xF9, 0x100, 0x1FF, 0x2C5, 0x2CC, 0x2D4, 0x2DD, 0x354, 0x35C, 0x371, 0x378,
        0x8CA, 0x1FF9, 0x2000, 0x8000, 0xFFFF, 0x186, 0x1B0, 0x9E, 0xAA, 0x3B7, 0x3C1, 0x39D,
        0x423, 0x500,
    ];
    let unusual = [0xBB, 0x2FC, 0x304, 0x364, 0x38B, 0x390, 0x392, 0x640];
    let plain = [0xBA, 0xC2, 0x2E4, 0x344, 0x34C, 0x36C, 0x8BA];
    for (addresses, mark) in
        [(&dangerous[..], ";! dangerous_ram"), (&unusual, ";! unusual_ram"), (&plain, "")]
    {
        for address in addresses {
            expect_marks(&format!("AddValue ram=${address:X} value=1 {mark}\nEnd"));
        }
    }
}

#[test]
fn add_value_on_the_flags() {
    let (hide, walk) = ("AddValue ram=RAM_SPRITE_FLAGS value=16", "Behavior_MoveX ticks=9 speed=1");
    expect_marks(&format!("@a:\n{hide} ;! flags_carry\n{walk}\nAction 0\nJump @a"));
    expect_marks(&format!("@a:\n{walk}\n{hide} ;! flags_carry\nJump @a"));
    expect_marks(&format!("@a:\n{hide}\nEndBehavior\n{walk}\nJump @a"));
    expect_marks(&format!("@a:\n{hide}\nBehavior_Wait 9\n{walk}\nJump @a"));
    expect_marks(&format!("@a:\n{walk}\nAddValue ram=RAM_SPRITE_FLAGS value=128\nJump @a"));
}

#[test]
fn shown_to_people_and_to_programs() {
    let assembly = partial(".entrypoint 6\n\tBehavior_MoveX ticks=5 speed=1\n\tEnd ; fjällräv\n");
    expect![[r#"
        error[end_restarts]: `End` starts `Behavior_MoveX` again once it has finished
         --> test.basm:3:2
          |
        3 |     End ; fjällräv
          |     ^^^
          |
          = note: it would take 2 bytes from here on as its operands, and the script would go on in whatever follows
          = help: to stop, put `Behavior_Wait 0` or `Behavior_Fall 0` above `End`; to repeat, use `Jump`
        note: it is first started here
         --> test.basm:2:2
          |
        2 |     Behavior_MoveX ticks=5 speed=1
          |     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^

        {
          "diagnostics": [
            {
              "code": "end_restarts",
              "column": 2,
              "end_column": 5,
              "end_line": 3,
              "file": "test.basm",
              "help": "to stop, put `Behavior_Wait 0` or `Behavior_Fall 0` above `End`; to repeat, use `Jump`",
              "line": 3,
              "message": "`End` starts `Behavior_MoveX` again once it has finished",
              "notes": [
                "it would take 2 bytes from here on as its operands, and the script would go on in whatever follows"
              ],
              "related": [
                {
                  "column": 2,
                  "end_column": 32,
                  "end_line": 2,
                  "file": "test.basm",
                  "line": 2,
                  "message": "it is first started here"
                }
              ],
              "severity": "error"
            }
          ],
          "errors": 1,
          "version": 1,
          "warnings": 0
        }"#]].assert_eq(&(assembly.render(false) + &assembly.to_json()));
    assert!(assembly.render(true).contains('\x1B'));
}

#[test]
fn a_file_with_no_room_is_not_blamed_for_what_it_would_lie_on() {
    let pack = faxsprite_starter::data();
    let long = "Behavior_MoveX ticks=9 speed=1\n".repeat(2000);
    let text = format!(
        ".sprite 37 like=slime name=copy\n.place arena copy x=64 y=64\n\
         .hitbox 1 x=8 y=8 width=8 height=8\n\
         .entrypoint 6\n@a:\n{long}Jump @a\n.entrypoint 7\n.byte 5, $F8, $AD"
    );
    assert_eq!(codes(&with(&text, Options::over(&pack))), ["no_room"]);
}

#[test]
fn a_constant_that_is_given_as_bytes_stays_within_its_table() {
    for setting in ["theme=bytes_11", "size_class=bytes_20", "shot=bytes_65"] {
        expect_marks(&format!("End\n.tune shadow-eura {setting} ;! past_table"));
    }
    expect_marks("End\n.tune shadow-eura theme=bytes_10 shot_tile=bytes_FF");
}
