//! Files whose bytes, or whose mistakes, were recorded with Echoes of Eolis.

use crate::support::*;
use expect_test::expect;
use faxsprite_script::{Options, Severity};
use serde_json::Value;

const HAZARDS_ALLOWED: fn() -> Options<'static> =
    || Options { allow_hazards: true, ..Options::default() };

#[test]
fn accepted_files_give_the_recorded_bytes() {
    let names = std::fs::read_dir(fixture_path("accepted"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let stems = Vec::from_iter(
        names.filter_map(|name| Some(name.to_str()?.strip_suffix(".basm")?.to_owned())),
    );
    assert_eq!(stems.len(), 11);
    for stem in stems {
        let text = fixture(&format!("accepted/{stem}.basm"));
        let pins_hazards = stem.starts_with("16") || stem.starts_with("17");
        assert_eq!(with(&text, Options::default()).has_errors(), pins_hazards, "{stem}");

        let tables = build(&text, HAZARDS_ALLOWED());
        let recorded: Value =
            serde_json::from_str(&fixture(&format!("accepted/{stem}.expected.json"))).unwrap();
        assert_eq!(
            Value::from_iter((0..101).map(|id| pointer(&tables, id))),
            recorded["pointers"],
            "{stem}"
        );
        let mut expected = [0xFF; 0x1_0000];
        for segment in recorded["segments"].as_array().unwrap() {
            let hex = segment["hex"].as_str().unwrap();
            for (address, at) in
                (segment["address"].as_u64().unwrap() as usize..).zip((0..hex.len()).step_by(2))
            {
                expected[address] = u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
            }
        }
        for (start, size) in [(REGION_1, 1148), (REGION_2, 587)] {
            assert_eq!(bytes_at(&tables, start, size), expected[start.into()..][..size], "{stem}");
        }
    }
}

#[test]
fn each_faulty_file_is_reported_at_its_line() {
    let mut summary = String::new();
    for row in fixture("faulty/index.tsv").lines().skip(1) {
        let [name, line, _, peer] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let text = fixture(&format!("faulty/{name}"));
        let assembly = with(&text, Options::default());
        assert_eq!(found(&assembly)[0].0, line.parse::<usize>().unwrap(), "{name}");
        let first = &assembly.diagnostics[0];
        summary += &format!("{name}: {} {}\n", first.severity.name(), first.code);

        let lenient = with(&text, HAZARDS_ALLOWED());
        assert_eq!(lenient.has_errors(), peer.starts_with("rejected"), "{name}");
        assert_eq!(lenient.diagnostics[0].severity == Severity::Error, lenient.has_errors());
    }
    expect![[r#"
        01_missing_entrypoint.basm: error missing_entrypoint
        02_duplicate_label.basm: error duplicate_label
        04_undefined_label.basm: error undefined_label
        05_unknown_mnemonic.basm: error unknown_mnemonic
        07_value_256.basm: error value_wraps
        09_action_8.basm: error past_table
        10_hop_mode_5.basm: error past_table
        12_loop_never_yields.basm: error never_yields
        13_addvalue_dangerous_ram.basm: error dangerous_ram
        15_end_after_timed_move.basm: error end_restarts
        16_nop_swallows_byte.basm: error into_operand
        17_distance_test_never_runs.basm: warning test_never_runs
        18_operand_on_end.basm: error unknown_operand
    "#]]
    .assert_eq(&summary);
}

#[test]
fn a_distance_test_keeps_the_jump_that_it_falls_into() {
    let assembly = with(&fixture("split_after_distance_test.basm"), Options::default());
    assert_eq!(assembly.render(false), "");
    let code = assembly.program.unwrap().code;
    let test = code.iter().position(|placed| placed.bytes[0] == 3).unwrap();
    assert!(code[test].address >= REGION_2);
    assert_eq!((code[test + 1].address, code[test + 1].bytes[0]), (code[test].address + 7, 5));
}

#[test]
fn accidents_of_the_number_syntax_read_alike() {
    let text = "define A $ 10\ndefine B - 5\ndefine 7 8\ndefine C 7\ndefine UP+ 3\ndefine ( 4\n.entrypoint 7\n\
                .byte A, B, C, 7, +43, 007, 0B11, -$10\nBehavior_MoveX ticks UP+ pixels ( blocks 0";
    let assembly = with(text, Options { allow_hazards: true, ..partial_options() });
    assert_eq!(code(&assembly), [16, 251, 7, 8, 43, 7, 3, 240, 0, 0, 3, 4, 0]);
    assert_eq!(assembly.program.unwrap().entrypoints, [(7, REGION_1)]);
}
