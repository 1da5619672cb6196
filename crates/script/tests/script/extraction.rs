use crate::support::*;
use expect_test::expect;
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_script::{Options, extract, extract_sprite};

/// The source of the tables, once it is known to give them back.
#[track_caller]
pub fn round_trip(tables: &Tables) -> String {
    let text = extract(tables, &[]);
    assert!(
        build(&text, Options { base: Some(tables), allow_hazards: true, ..Options::default() })
            == *tables,
        "{text}"
    );
    text
}

/// Holds a text to the letter of the format that Echoes of Eolis reads.
#[track_caller]
pub fn assert_plain_syntax(text: &str) {
    let lines = Vec::from_iter(
        text.lines()
            .map(|line| line.split(';').next().unwrap().trim())
            .filter(|line| !line.is_empty()),
    );
    let (defines, code) =
        lines.split_at(lines.iter().position(|&line| line == "[bscript]").unwrap());
    let is_number = |word: &str| {
        word.parse::<i32>().is_ok()
            || word.strip_prefix('$').is_some_and(|hex| u16::from_str_radix(hex, 16).is_ok())
    };
    let names = Vec::from_iter(defines[1..].iter().map(|line| {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["define", name, value] if is_number(value) => name,
            _ => panic!("{line}"),
        }
    }));
    assert!(text.is_ascii() && defines[0] == "[defines]");
    for line in &code[1..] {
        let is_plain = match line.split(' ').collect::<Vec<_>>()[..] {
            [".entrypoint", id] => is_number(id),
            [label] if label.starts_with('@') => label.ends_with(':'),
            [mnemonic, ref operands @ ..] => {
                let is_value =
                    |value| is_number(value) || names.contains(&value) || value.starts_with('@');
                !mnemonic.starts_with('.')
                    && operands.iter().all(|each| {
                        each.split_once('=')
                            .is_some_and(|(name, value)| name != "speed" && is_value(value))
                    })
            }
            [] => false,
        };
        assert!(is_plain, "{line}");
    }
}

#[test]
fn ordinary_scripts_come_back_in_plain_syntax() {
    let built = |name| build(&fixture(name), Options::default());
    for tables in [
        faxsprite_starter::data().tables,
        built("accepted/04_builtin_behaviors.basm"),
        built("accepted/13_overflow_region2.basm"),
        built("split_after_distance_test.basm"),
    ] {
        let text = round_trip(&tables);
        assert_plain_syntax(&text);
        let rebuilt = build(&text, Options::default());
        for (start, size) in [(SCRIPT_POINTERS.address, 202 + 1148), (REGION_2, 587)] {
            assert_eq!(bytes_at(&rebuilt, start, size), bytes_at(&tables, start, size));
        }
    }
}

#[test]
fn one_sprite_has_names_for_its_labels() {
    let tables = build(&fixture("accepted/12_chaser.basm"), Options::default());
    let names = Vec::from_iter((0..101).map(|_| "big-zombie".to_owned()));
    expect![[r#"
        ; The behaviour script of big-zombie. Check and build it with --partial.
        ;
        ;   ticks    frames, at 60 a second; 0 is for ever
        ;   blocks   speed, in whole pixels a frame
        ;   pixels   more speed, in 1/256 pixel a frame; in IfDistLessThan, a distance in pixels

        [bscript]

        .entrypoint 6 ; big-zombie
        @big_zombie:
            Action action=ACTION_FACE_PLAYER_X
            Behavior_MoveX ticks=24 pixels=64 blocks=1
        @big_zombie_watch:
            IfDistLessThan direction=DIR_X pixels=44 true=@big_zombie_near false=@big_zombie_watch
            Jump addr=@big_zombie
        @big_zombie_near:
            EndBehavior
            Action action=ACTION_FACE_PLAYER_X
            Action action=ACTION_CAST_MAGIC
            Behavior_Wait ticks=18
            Action action=ACTION_CAST_MAGIC
            Action action=ACTION_FLIP_X
            Behavior_Hop pixels=192 blocks=0 mode=HOPMODE_2
            Behavior_Fall ticks=33
            Jump addr=@big_zombie
    "#]]
    .assert_eq(&extract_sprite(&tables, &names, 6));
}

#[test]
fn what_plain_syntax_cannot_say_is_kept_too() {
    let others: String = (3..101).map(|id| format!(".entrypoint {id}\n")).collect();
    let text = format!(
        "{others}Behavior_NOP\n.byte 7\nEnd\nAction 1\n.byte $EA, $60\n.entrypoint 0 address=$200\n\
         .org $BF00\n.entrypoint 1\n.byte $82\n.entrypoint 2\n.byte 4, $FF"
    );
    let source = round_trip(&build(&text, Options { allow_hazards: true, ..Options::default() }));
    let code = source
        .lines()
        .skip_while(|&line| line != "[bscript]")
        .filter(|line| !others.lines().any(|other| line.split(" ;").next() == Some(other)));
    expect![[r#"
        [bscript]
        .entrypoint 0 address=$0200 ; sprite-0

            Behavior_NOP
            .byte $07
            End
            Action action=ACTION_FLIP_X                          ; unreachable
            .byte $EA, $60

        .org $BF00

        .entrypoint 1 ; sprite-1
            .byte $82

        .entrypoint 2 ; sprite-2
            EndBehavior
            End"#]]
    .assert_eq(&code.collect::<Vec<_>>().join("\n"));
}

#[test]
fn any_damage_survives_the_round_trip() {
    let base = build(&fixture("accepted/13_overflow_region2.basm"), Options::default());
    for seed in 0..32 {
        let (mut tables, mut random) = (base.clone(), fastrand::Rng::with_seed(seed));
        if seed % 4 == 0 {
            tables.0.iter_mut().for_each(|byte| {
                *byte = random.u8(..9) | if random.u8(..8) == 0 { 0xAD } else { 0 }
            });
        }
        for _ in 0..random.usize(1..60) {
            let address = if random.u8(..4) == 0 {
                random.u16(REGION_2..0xC000)
            } else {
                random.u16(SCRIPT_POINTERS.address..0xB273)
            };
            tables.set_at(address, if random.bool() { random.u8(..) } else { random.u8(..8) });
        }
        round_trip(&tables);
    }
}
