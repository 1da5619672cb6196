use crate::support::*;
use expect_test::expect;
use faxsprite_script::{FileId, tokens};

const TEXT: &str = "define LONG 2*30\n.entrypoint zombie\n@top: ; start\nBehavior_Fall ticks=LONG+1\nAction ACTION_FLY_UP\nJump @top\nOops 1";

#[test]
fn tokens_say_what_each_word_is() {
    let shown = tokens(TEXT)
        .into_iter()
        .map(|token| format!("{:?}({})", token.kind, &TEXT[token.span.range()]));
    expect!["Directive(define) Constant(LONG) Number(2) Number(30) Directive(.entrypoint) Sprite(zombie) Label(@top:) Comment(; start) Mnemonic(Behavior_Fall) Operand(ticks) Constant(LONG) Number(1) Mnemonic(Action) Constant(ACTION_FLY_UP) Mnemonic(Jump) Label(@top) Unknown(Oops) Unknown(1)"].assert_eq(&shown.collect::<Vec<_>>().join(" "));
}

#[test]
fn hover_explains_each_word_despite_errors() {
    let assembly = partial(TEXT);
    let hover = |word| {
        assembly
            .hover(FileId::MAIN, TEXT.rfind(word).unwrap() + 1)
            .map(|hover| hover.text + "\n---\n")
    };
    assert_eq!(hover("start"), None);
    let words = ["Behavior_Fall", "ticks", "LONG", "ACTION_FLY_UP", "zombie", "@top"];
    expect![[r#"
        `Behavior_Fall ticks=N`

        Stands still, and falls 8 pixels a frame while there is no floor. At y 192 a falling sprite is removed. Finishes after `ticks` frames.

        Its plain name is `Behavior_Stand`.

        - `ticks`: Frames to run, at 60 a second; 0 is unlimited.
        ---
        `ticks`: Frames to run, at 60 a second; 0 is unlimited.
        ---
        `LONG` = 60
        ---
        `ACTION_FLY_UP` = 6

        Heads up.
        ---
        Sprite 6 ($06), zombie.
        ---
        `@top`
        ---
    "#]].assert_eq(&words.map(|word| hover(word).unwrap()).concat());
}

#[test]
fn symbols_know_their_uses() {
    let assembly = partial(TEXT);
    for (used, name) in [("@top", "top"), ("LONG", "LONG")] {
        let symbol = assembly.symbol_at(FileId::MAIN, TEXT.rfind(used).unwrap()).unwrap();
        let spans = [&[symbol.definition][..], &symbol.references].concat();
        let starts = Vec::from_iter(spans.iter().map(|span| span.start));
        assert_eq!(starts, Vec::from_iter(TEXT.match_indices(name).map(|(at, _)| at)));
        assert!(spans.iter().all(|&span| &assembly.sources[span] == name));
    }
}

#[test]
fn completion_offers_what_fits() {
    let offers = |line: &str| {
        let text = format!("define N 1\n@top:\n{line}");
        Vec::from_iter(
            partial(&text).completions(FileId::MAIN, text.len()).into_iter().map(|each| each.text),
        )
    };
    assert_eq!(offers("Beh").len(), 8 + 63 + 66 + 21 + 15);
    assert_eq!(offers(".entrypoint zo").len(), 101);
    assert_eq!(offers("Behavior_MoveX ticks=3 "), ["pixels=", "blocks=", "speed="]);
    assert_eq!(offers("IfDistLessThan direction="), ["DIR_X", "DIR_Y", "N"]);
    assert_eq!(offers("Jump addr=@t"), ["@top"]);
    assert_eq!(offers("Jump "), ["addr=", "@top"]);
    assert!(offers("End ; Ju").is_empty());
}
