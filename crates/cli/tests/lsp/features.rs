use crate::editor::{Editor, MAIN, each, place, range, text};
use serde_json::{Value, json};

const ZOMBIE: &str = "\
define PACE 1
.entrypoint zombie
@walk:
    Behavior_WalkForward ticks=30 pixels=0 blocks=PACE
    Action ACTION_FLIP_X
@again:
    Jump @walk
";

#[test]
fn diagnostics_follow_the_text() {
    let mut editor = Editor::with(ZOMBIE);
    assert_eq!(editor.problems(MAIN), [""; 0]);
    editor.change(MAIN, &ZOMBIE.replace("Jump @walk", "Jump @wlak"));
    let diagnostics = editor.diagnostics(MAIN);
    assert_eq!(diagnostics.len(), 1);
    assert_eq!(
        (&diagnostics[0]["code"], &diagnostics[0]["severity"]),
        (&"undefined_label".into(), &1.into())
    );
    assert!(text(&diagnostics[0]["message"]).contains("help: did you mean"));
    editor.close(MAIN);
    assert_eq!(editor.problems(MAIN), [""; 0]);
}

#[test]
fn a_diagnostic_points_at_its_second_place() {
    let diagnostics = Editor::with(&ZOMBIE.replace("@again", "@walk")).diagnostics(MAIN);
    assert_eq!(range(&diagnostics[0]), "5:1-5");
    assert_eq!(range(&diagnostics[0]["relatedInformation"][0]["location"]), "2:1-5");
}

#[test]
fn positions_count_utf16_under_any_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let lines = [".entrypoint 4", "@🦇é:", "Behavior_Fall\u{A0}ticks=X", "Jump @🦇é ; 🦇", ""];
        let mut editor = Editor::with(&lines.join(end));
        assert_eq!(editor.problems(MAIN), ["2:20-21 undefined_constant"]);
        assert_eq!(range(&editor.ask("definition", MAIN, (3, 9))), "1:1-4");
        assert_eq!(editor.ask("definition", MAIN, (3, 10)), Value::Null);
        assert_eq!(range(&editor.ask("hover", MAIN, (3, 7))), "3:5-9", "inside a surrogate pair");
    }
}

#[test]
fn hover_explains_an_instruction_and_its_units() {
    let hover = Editor::with(ZOMBIE).ask("hover", MAIN, (3, 8));
    assert_eq!(range(&hover), "3:4-24");
    let said = text(&hover["contents"]["value"]);
    assert!(said.contains("Behavior_WalkForward") && said.contains("1/256"), "{said}");
}

#[test]
fn completion_replaces_the_word_so_far() {
    let mut editor = Editor::with(ZOMBIE);
    let mut offers = |at| {
        let show = |item: &Value| format!("{} {}", range(&item["textEdit"]), text(&item["label"]));
        each(&editor.ask("completion", MAIN, at), show)
    };
    assert!(offers((3, 8)).contains(&"3:4-8 Behavior_Hop".into()));
    assert!(offers((1, 14)).contains(&"1:12-14 zombie".into()));
    assert!(offers((6, 11)).contains(&"6:9-11 @again".into()));
}

#[test]
fn definition_and_references() {
    let mut editor = Editor::with(ZOMBIE);
    assert_eq!(range(&editor.ask("definition", MAIN, (3, 51))), "0:7-11");
    assert_eq!(each(&editor.ask("references", MAIN, (2, 0)), range), ["2:1-5", "6:10-14"]);
    let mut uses_only = place(MAIN, (2, 2));
    uses_only["context"] = json!({ "includeDeclaration": false });
    let found = editor.request("textDocument/references", uses_only).unwrap();
    assert_eq!(each(&found, range), ["6:10-14"]);
}

#[test]
fn rename_changes_every_use() {
    let mut editor = Editor::with(ZOMBIE);
    let prepared = editor.ask("prepareRename", MAIN, (6, 12));
    assert_eq!((range(&prepared), text(&prepared["placeholder"])), ("6:10-14".into(), "walk"));
    for typed in ["roam", "@roam", "@roam:"] {
        let edits = editor.rename(MAIN, (6, 9), typed).unwrap();
        assert_eq!(edits, ["main.basm 2:1-5 roam", "main.basm 6:10-14 roam"]);
    }
    let edits = editor.rename(MAIN, (0, 8), "SPEED_1").unwrap();
    assert_eq!(edits, ["main.basm 0:7-11 SPEED_1", "main.basm 3:50-54 SPEED_1"]);
}

#[test]
fn rename_refuses_what_would_change_the_script() {
    let mut editor = Editor::with(ZOMBIE);
    let (label, constant, built_in) = ((2, 2), (0, 8), (4, 14));
    for (at, name, reason) in [
        (label, "again", "in use"),
        (label, "two words", "cannot be a name"),
        (label, "a;b", "cannot be a name"),
        (label, "@", "cannot be a name"),
        (constant, "ACTION_FLIP_X", "in use"),
        (constant, "zombie", "in use"),
        (constant, "Ticks", "in use"),
        (constant, "12", "cannot be a name"),
        (constant, "A-B", "cannot be a name"),
        (built_in, "TURN", "only a label or a constant"),
    ] {
        let refusal = editor.rename(MAIN, at, name).unwrap_err();
        assert!(refusal.contains(reason), "{name}: {refusal}");
    }
    assert!(editor.request("textDocument/prepareRename", place(MAIN, built_in)).is_err());
}

#[test]
fn the_outline_lists_constants_sprites_and_labels() {
    let outline = Editor::with(ZOMBIE).ask("documentSymbol", MAIN, (0, 0));
    let names = each(&outline, |symbol| text(&symbol["name"]).into());
    assert_eq!(names, ["PACE", "sprite zombie", "@walk", "@again"]);
}

#[test]
fn semantic_tokens_are_relative_to_each_other() {
    let mut editor = Editor::spawn();
    let result = editor.request("initialize", json!({})).unwrap();
    let types = &result["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
    editor.open(MAIN, "@🦇:\r\n\r\n  Jump @🦇 ; é");
    let data = editor.ask("semanticTokens/full", MAIN, (0, 0))["data"].take();
    let data: Vec<usize> = serde_json::from_value(data).unwrap();
    let tokens =
        Vec::from_iter(data.chunks(5).map(|it| (it[0], it[1], it[2], text(&types[it[3]]))));
    assert_eq!(
        tokens,
        [(0, 0, 4, "type"), (2, 2, 4, "function"), (0, 5, 3, "type"), (0, 4, 3, "comment")]
    );
}

#[test]
fn a_file_with_most_entrypoints_needs_them_all() {
    let entrypoints = |count| String::from_iter((0..count).map(|id| format!(".entrypoint {id}\n")));
    let mut editor = Editor::with("");
    assert_eq!(editor.problems(MAIN), [""; 0]);
    for (count, problems) in [(50, &[][..]), (100, &["0:0-13 missing_entrypoint"]), (101, &[])] {
        editor.change(MAIN, &(entrypoints(count) + "End"));
        assert_eq!(editor.problems(MAIN), problems);
    }
}

#[test]
fn the_starter_pack_is_clean() {
    assert_eq!(Editor::with(faxsprite_starter::SCRIPTS).problems(MAIN), [""; 0]);
}

#[test]
fn settings_apply_at_the_start_and_later() {
    let mut editor = Editor::start(json!({ "initializationOptions": { "partial": false } }));
    editor.open(MAIN, ".entrypoint slime\n.entrypoint monodron\nBehavior_Fall ticks=256\nEnd");
    let mut set = |settings: Value| {
        editor.notify("workspace/didChangeConfiguration", json!({ "settings": settings }));
        each(&editor.diagnostics(MAIN).into(), |it| {
            format!("{} {} {}", it["range"]["start"]["line"], text(&it["code"]), it["severity"])
        })
    };
    assert_eq!(set(json!({})), ["2 value_wraps 1", "0 missing_entrypoint 1"]);
    assert_eq!(set(json!({ "faxsprite": { "allowHazards": true } })), ["2 value_wraps 2"]);
    assert_eq!(set(json!({ "spriteNames": "game" })), ["0 unknown_sprite 1", "2 value_wraps 1"]);
    assert_eq!(set(json!({ "spriteNames": "starter" })), ["1 unknown_sprite 1", "2 value_wraps 1"]);
    assert_eq!(set(json!({ "partail": true })), ["1 unknown_sprite 1", "2 value_wraps 1"]);
    assert!(text(&editor.unasked[0]["params"]["message"]).contains("partail"));
}
