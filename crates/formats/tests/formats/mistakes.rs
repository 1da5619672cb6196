use crate::{HEAD, problems};
use expect_test::expect;

fn codes(text: &str) -> Vec<&'static str> {
    problems(text.as_bytes()).diagnostics().map(|problem| problem.code).collect()
}

#[test]
fn each_mistake_has_its_code_and_its_line_in_the_manual() {
    let nine = format!("screen = 'arena'\nsprites = {:?}", ["bat@9,9"; 9]);
    let crowd = format!("screen = 'arena'\nsprites = {:?}", ["owl-king@9,9"; 8]);
    let cases = [
        ("frames = 1\nframes = 2", "bad_toml"),
        ("frame = 1", "unknown_key"),
        ("[hero]\nframes = 1", "unknown_key"),
        ("sprites = [{ name = 'bat', x = 1 }]", "missing_key"),
        ("[[scripts]]\npartial = true", "missing_key"),
        ("frames = 1.5", "wrong_type"),
        ("hero = 3", "wrong_type"),
        ("expect = { always = 'hero_hit' }", "wrong_type"),
        ("frames = -1", "bad_value"),
        ("random = 99999999999999999999", "bad_value"),
        ("hero.glove = 128", "bad_value"),
        ("ram_hex = 'ABC'", "bad_value"),
        ("edits = { '$07FF' = [1, 2] }", "bad_value"),
        ("frames = 1\nFrames = 2", "conflicting_keys"),
        ("expect = { happens = 'edge', sprite = 'bat' }", "conflicting_keys"),
        ("expect = { happens = 'edge', never = 'edge' }", "conflicting_keys"),
        ("expect = { happens = 'edge', from = 9, by = 8 }", "conflicting_keys"),
        ("expect = { never = 'edge', times = 2 }", "conflicting_keys"),
        ("buttons = 'jump 3'", "bad_buttons"),
        ("room = '...'", "bad_room"),
        ("screen = 'attic'", "unknown_name"),
        ("edits = { frame = 5, spawn = 'yeti@1,1' }", "unknown_name"),
        ("scripts = 'gone.basm'", "unreadable_file"),
        ("ram = 'gone.bin'", "unreadable_file"),
        ("patches = 'hack.ips'", "needs_rom"),
        ("engine = 6502", "needs_rom"),
        (&nine, "sprite_dropped"),
        ("sprites = 'bat@9,240'", "sprite_dropped"),
        (&crowd, "too_many_tiles"),
        ("hero = { x = 48, y = 160 }", "hero_in_wall"),
        ("buttons = 'b 2'", "no_effect"),
    ];
    let whole_files = [
        ("version = 3\nfuture = 1", "unknown_version"),
        ("version = 1", "missing_key"),
        ("game = 'starter'", "missing_key"),
        ("version = 1\ngame = 'rom'", "needs_rom"),
        ("\0\0\0\0\0\0\0\0", "unreadable_file"),
    ];
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/scenes.md"))
            .unwrap();
    let cases = cases.map(|(body, code)| (format!("{HEAD}{body}"), code));
    for (text, code) in cases.into_iter().chain(whole_files.map(|(text, code)| (text.into(), code)))
    {
        assert_eq!(codes(&text), [code], "{text}");
        assert!(manual.contains(&format!("| `{code}` |")), "{code}");
    }
}

#[test]
fn one_run_reports_all_in_the_order_of_the_file() {
    let scene = r#"screen = "arna"
buttons = """
right 20
lfet 5
"""

[hero]
weapon = "dager"

[[expect]]
sprite = "gost"
happens = "sprite_dead"
"#;
    expect![[r#"
        error[unknown_name]: there is no screen `arna`
         --> test.toml:3:10
          |
        3 | screen = "arna"
          |          ^^^^^^
          |
          = help: did you mean `arena`?

        error[bad_buttons]: there is no button `lfet`
         --> test.toml:6:1
          |
        6 | lfet 5
          | ^^^^
          |
          = help: did you mean `left`?

        error[bad_value]: there is no weapon `dager`
          --> test.toml:10:10
           |
        10 | weapon = "dager"
           |          ^^^^^^^
           |
           = help: did you mean `dagger`?

        error[unknown_name]: there is no sprite `gost`
          --> test.toml:13:10
           |
        13 | sprite = "gost"
           |          ^^^^^^
           |
           = help: did you mean `ghost`?

        error[bad_value]: there is no event `sprite_dead`
          --> test.toml:14:11
           |
        14 | happens = "sprite_dead"
           |           ^^^^^^^^^^^^^
           |
           = help: did you mean `sprite_died`?"#]]
    .assert_eq(&problems(format!("{HEAD}{scene}").as_bytes()).to_string());
}

#[test]
fn an_inline_script_is_marked_at_the_scenes_line() {
    let script = "[[scripts]]\npartial = true\ntext = '''\n.entrypoint bat\n  Jump @nowhere\n'''";
    let report = problems(format!("{HEAD}{script}").as_bytes());
    assert!(report.to_string().contains("test.toml:7:8"), "{report}");
}

#[test]
fn a_room_is_marked_at_its_character() {
    let rows = "  ................\n".repeat(4);
    let report = problems(format!("{HEAD}room = '''\n{rows}  .....?..........\n'''").as_bytes());
    assert!(report.to_string().contains("test.toml:8:8"), "{report}");
}

#[test]
fn deep_and_large_files_are_refused() {
    assert_eq!(codes(&format!("a = {}", "[".repeat(100_000))), ["bad_toml"]);
    assert_eq!(codes(&" ".repeat(faxsprite_formats::MAX_SCENE_SIZE + 1)), ["unreadable_file"]);
    assert_eq!(codes(&format!("{HEAD}sprites = {:?}", ["bat@1,1"; 257])), ["bad_value"]);
    assert_eq!(codes(&"= = =\n".repeat(50_000)), ["bad_toml"]);
    assert_eq!(codes(&format!("{HEAD}buttons = '{}'", "zz 1\t".repeat(500))).len(), 100);
    let keys: String = (0..5000).map(|number| format!("key{number} = 1\n")).collect();
    assert_eq!(codes(&format!("{HEAD}{keys}")).len(), 100);
}
