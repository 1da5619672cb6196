//! Files as people save them, includes, and limits.

use crate::support::*;
use faxsprite_script::{Assembly, FileId, SOURCE_LIMIT, assemble, decode, tokens};

const SCRIPT: &str = "; Déjà vu – €\n[defines]\ndefine LÄNGE 9\n[bscript]\n.entrypoint zombie\n@a:\n  \
                      Behavior_Wait ticks=LÄNGE\n  AddValue ram=$BA value=-2\n  Jump @a\n";

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{FEFF}{text}");
    let windows_1252 = |character| match character {
        '–' => 0x96,
        '€' => 0x80,
        _ => character as u8,
    };
    let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|unit| utf16(&marked, unit));
    [[text.into(), marked.into(), text.chars().map(windows_1252).collect()].to_vec(), wide.into()]
        .concat()
}

#[test]
fn every_way_of_saving_assembles_alike() {
    for line_end in ["\n", "\r\n", "\r"] {
        for blank in [" ", "\t", "\u{A0}", " \u{A0}\t"] {
            let text = SCRIPT.replace('\n', line_end).replace(' ', blank);
            let shouted = text.to_uppercase().replace("-2", "–2");
            for bytes in
                [saved_forms(&text), saved_forms(&shouted), saved_forms(text.trim_end())].concat()
            {
                let assembly = partial(&decode(&bytes).unwrap());
                assert_eq!(code(&assembly), [0, 1, 9, 6, 0xBA, 0, 0xFE, 5, 0xF7, 0xAD]);
                assert_eq!(assembly.locate(REGION_1 + 9).unwrap().line, 9);
            }
        }
    }
}

#[test]
fn one_western_letter_in_a_files_name_is_kept() {
    for name in ["bête", "ø", "größe", "niño"] {
        let text = format!(".include \"{name}.basm\"");
        assert_eq!(decode(&Vec::from_iter(text.chars().map(|it| it as u8))).unwrap(), text);
    }
}

#[test]
fn columns_count_characters() {
    let assembly = partial(".entrypoint 6\r\u{A0}\u{A0}Action 8\rEnd");
    assert_eq!(
        assembly.sources.locate(assembly.diagnostics[0].span.unwrap()).to_string(),
        "test.basm:2:10"
    );
    assert!(assembly.render(false).contains("test.basm:2:10"));
}

#[test]
fn binary_data_is_refused() {
    assert!(decode(b"NES\x1A\x10\0\x12\0\0\0\0\0\0\0\0\0").is_err());
    assert!(decode(b"\xFF\xFE\0\0E\0\0\0").is_err());
    assert_eq!(decode(b"").unwrap(), "");
}

fn with_files(main: &str, file: impl Fn(&str) -> Option<String>) -> Assembly {
    let mut loader = |path: &str| file(path).map(String::into_bytes).ok_or(format!("no {path}"));
    assemble("hack/main.basm", main, &mut loader, &partial_options())
}

#[test]
fn includes_start_at_their_own_folder() {
    let assembly =
        with_files(".entrypoint 6\n.include \"parts\\my walk.basm\"\nEnd", |path| match path {
            "hack/parts/my walk.basm" => Some(".INCLUDE ../time.basm\nBehavior_Wait LONG".into()),
            "hack/parts/../time.basm" => Some("define LONG 99".into()),
            _ => None,
        });
    assert_eq!(code(&assembly), [0, 1, 99, 0xFF]);
    assert_eq!(assembly.locate(REGION_1).unwrap().to_string(), "hack/parts/my walk.basm:2:1");
}

#[test]
fn a_missing_include_is_the_only_error() {
    let assembly =
        with_files(".entrypoint 6\n.include gone.basm\nBehavior_Wait LONG\nJump @there", |_| None);
    assert_eq!(found(&assembly), [(2, "bad_include")]);
}

#[test]
fn include_cycles_and_floods_are_refused() {
    let cycle = with_files(".include a/b.basm", |_| Some(".include ./../main.basm".into()));
    assert_eq!(codes(&cycle), ["bad_include"]);
    assert_eq!(
        cycle.diagnostics[0].notes,
        ["the cycle is hack/main.basm -> hack/a/b.basm -> hack/a/./../main.basm"]
    );

    let ever_deeper = ".include a/x\n.include b/x\n.include c/x";
    let flood = with_files(ever_deeper, |_| Some(ever_deeper.into()));
    assert!(flood.has_errors() && codes(&flood).iter().all(|&code| code == "past_limit"));
    assert!(flood.sources.files().count() <= 257);

    let half = || format!(";{}", "x".repeat(SOURCE_LIMIT / 2));
    assert_eq!(found(&with_files(".include a\n.include b", |_| Some(half()))), [(2, "past_limit")]);
    assert_eq!(found(&partial(&half().repeat(2))), [(0, "past_limit")]);
}

#[test]
fn nesting_is_limited_but_a_chain_in_order_is_not() {
    for opener in ["(", "-+"] {
        expect_marks(&format!("Behavior_Wait {}1 ;! past_limit\nEnd", opener.repeat(4000)));
    }
    let mut chain = Vec::from_iter((1..1000).map(|n| format!("define C{n} C{}\n", n - 1)));
    let rest = "define C0 5\n.entrypoint 6\nSetPhase C999\nEnd";
    assert_eq!(code(&partial(&(chain.concat() + rest))), [7, 5, 0xFF]);
    chain.reverse();
    assert!(codes(&partial(&(chain.concat() + rest))).contains(&"past_limit"));
}

#[test]
fn only_a_comment_may_be_very_long() {
    expect_marks(&format!(
        "SetPhase 0{} ;! past_limit\nEnd ; {}",
        "+0".repeat(5000),
        "x".repeat(50_000)
    ));
}

#[test]
fn a_flood_of_problems_is_cut_short_without_hiding_an_error() {
    let errors = partial(&"?\n".repeat(3000));
    assert_eq!((errors.diagnostics.len(), errors.diagnostics[1000].code), (1001, "past_limit"));
    let odd: String = (0..1100).map(|n| format!("define C{n} --1\n")).collect();
    assert!(codes(&partial(&(odd + ".entrypoint 6\nAction 8\nEnd"))).contains(&"past_table"));
}

#[test]
fn mangled_text_never_panics() {
    let scraps = [
        "\n",
        "\r",
        " ",
        "=",
        "@",
        ":",
        ";",
        ",",
        "(",
        ")",
        "-",
        "–",
        "$",
        ".",
        "\"",
        "“",
        "é",
        "\u{FEFF}",
        "\u{301}",
        "\x1B",
        "\t",
        "[",
        "<<",
        "9",
        "255",
        "\n.org $FFFE\n",
        "\n.org $ADF7\n",
        "\n.byte ",
        "\n.include ",
        "\ndefine ",
        "\n.stats 1 ",
        "\n.hitbox 1 ",
        " speed=",
        " address=",
        "\nBehavior_NOP\n",
        "\n.entrypoint 1\n",
        "\n@:\n",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let mut text = format!("{SCRIPT}{}", crate::random::script(&mut random, &[4], true));
        for _ in 0..random.usize(1..12) {
            let start = text.floor_char_boundary(random.usize(..text.len()));
            let end = text.floor_char_boundary(start + random.usize(..4));
            text.replace_range(start..end, random.choice(scraps).unwrap());
        }
        let assembly = partial(&text);
        assert_eq!(assembly.render(false).is_empty(), assembly.diagnostics.is_empty());
        serde_json::from_str::<serde_json::Value>(&assembly.to_json()).unwrap();
        assert!(
            tokens(&text).windows(2).all(|pair| pair[0].span.end <= pair[1].span.start),
            "{text}"
        );
        for offset in [random.usize(..text.len()), text.len()] {
            assembly.hover(FileId::MAIN, offset);
            assembly.completions(FileId::MAIN, offset);
        }
    }
}
