//! Scripts of several files.

use crate::editor::{Editor, MAIN, range, uri};
use serde_json::json;
use std::fs;
use tempfile::TempDir;

const HACK: &str = "define REST 30\n.include \"enemies/slime.basm\"\n";
const SLIME: &str = ".entrypoint 4\n@top:\nBehavior_Fall ticks=REST\nJump @top\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(TempDir::with_prefix("my hack").unwrap())
    }

    /// Returns the file's URI.
    fn save(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        uri(&path)
    }

    fn editor(&self) -> Editor {
        Editor::start(json!({
            "workspaceFolders": [{ "uri": uri(self.0.path()), "name": "hack" }],
            "capabilities": { "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } },
        }))
    }
}

#[test]
fn an_include_is_read_from_the_editor_or_else_the_disk() {
    let folder = Folder::new();
    let broken = format!("\u{FEFF}Dance\r\n{SLIME}");
    let utf16 = Vec::from_iter(broken.encode_utf16().flat_map(u16::to_le_bytes));
    let (hack, slime) = (folder.save("hack.basm", HACK), folder.save("enemies/slime.basm", utf16));
    let mut editor = folder.editor();
    editor.open(&hack, HACK);
    assert_eq!(editor.problems(&slime), ["0:0-5 unknown_mnemonic"]);
    editor.open(&slime, SLIME);
    assert_eq!(editor.problems(&slime), [""; 0]);
    editor.change(&hack, &HACK.replace("REST", "PAUSE"));
    assert_eq!(editor.problems(&slime), ["2:20-24 undefined_constant"]);
    editor.close(&slime);
    editor.close(&hack);
    assert_eq!(editor.problems(&slime), [""; 0]);
}

#[test]
fn an_included_file_opened_alone_knows_its_main_file() {
    let folder = Folder::new();
    let (hack, slime) = (folder.save("hack.basm", HACK), folder.save("enemies/slime.basm", SLIME));
    for mut editor in [folder.editor(), Editor::start(json!({}))] {
        editor.open(&slime, SLIME);
        assert_eq!(editor.problems(&slime), [""; 0]);
        let definition = editor.ask("definition", &slime, (2, 21));
        assert_eq!((&definition["uri"], range(&definition)), (&json!(hack), "0:7-11".into()));
    }
}

#[test]
fn a_change_on_disk_is_noticed() {
    let folder = Folder::new();
    let hack = folder.save("hack.basm", HACK);
    let mut editor = folder.editor();
    editor.open(&hack, HACK);
    assert_eq!(editor.problems(&hack), ["1:10-28 bad_include"]);
    assert_eq!(editor.unasked[0]["method"], "client/registerCapability");
    let slime = folder.save("enemies/slime.basm", SLIME);
    editor.notify(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": slime, "type": 1 }] }),
    );
    assert_eq!(editor.problems(&hack), [""; 0]);
}

#[test]
fn rename_reaches_every_script_that_shares_the_name() {
    let folder = Folder::new();
    let hack = folder.save("hack.basm", HACK);
    folder.save("enemies/slime.basm", SLIME);
    folder.save("other.basm", "define REST 1\n.include \"nothing.basm\"");
    let mut editor = folder.editor();
    editor.open(&hack, HACK);
    assert_eq!(editor.problems(&hack), [""; 0]);
    folder.save("hard/hard.basm", "\ndefine REST 5\n.include \"..\\enemies\\slime.basm\"");
    assert_eq!(
        editor.rename(&hack, (0, 7), "NAP").unwrap(),
        ["hack.basm 0:7-11 NAP", "hard.basm 1:7-11 NAP", "slime.basm 2:20-24 NAP"]
    );
}

#[test]
fn an_include_cycle_is_reported_once() {
    let other = MAIN.replace("main", "other");
    let mut editor = Editor::with(".include \"other.basm\"");
    editor.open(&other, ".include \"main.basm\"");
    assert_eq!([editor.problems(MAIN), editor.problems(&other)].concat(), ["0:10-19 bad_include"]);
}

#[test]
fn windows_uris_match_however_they_are_spelt() {
    let hack = "file:///q%3A/My%20Hack/hack.basm";
    let slime = "file:///Q:/my%20hack/Enemies/Slime.basm";
    let mut editor = Editor::start(json!({}));
    editor.open(hack, &HACK.replace('/', "\\"));
    editor.open(slime, &SLIME.replace("Jump @top", "Jump @tip"));
    assert_eq!(editor.problems(hack), [""; 0]);
    assert_eq!(editor.diagnostics(slime)[0]["code"], "undefined_label");
    assert_eq!(editor.ask("definition", slime, (2, 21))["uri"], hack);
}

#[test]
fn a_document_that_was_never_saved_works() {
    let mut editor = Editor::start(json!({}));
    editor.open("untitled:Untitled-1", SLIME);
    assert_eq!(editor.problems("untitled:Untitled-1"), ["2:20-24 undefined_constant"]);
}

#[test]
fn a_uri_with_bare_brackets_or_accents_works() {
    let bare = "file:///Faxanadu%20[!]/slimé.basm";
    let mut editor = Editor::start(json!({}));
    editor.open(bare, SLIME);
    let definition = editor.ask("definition", bare, (3, 7));
    assert_eq!(definition["uri"], "file:///Faxanadu%20%5B!%5D/slim%C3%A9.basm");
}

#[test]
fn a_main_file_may_end_in_asm() {
    let folder = Folder::new();
    folder.save("hack.asm", format!("[bscript]\n{HACK}"));
    let slime = folder.save("enemies/slime.basm", SLIME);
    let mut editor = Editor::start(json!({ "capabilities": {} }));
    editor.open(&slime, SLIME);
    assert_eq!(editor.problems(&slime), [""; 0]);
}

#[test]
fn scripts_are_checked_against_the_rom_that_is_set() {
    let folder = Folder::new();
    let rom = faxsprite_rom::Rom::parse(faxsprite_rom::sample::image()).unwrap();
    let mut tables = rom.tables();
    tables.0[..0x4000].copy_from_slice(&faxsprite_starter::data().tables.0[..0x4000]);
    tables.0[0x3DB5..0x4000].fill(0xFF);
    folder.save("game.nes", rom.with_tables(&tables).file());
    folder.save("other.ips", b"PATCH\x03\xBE\x10\0\0\0\x10\xEAEOF");
    let mut editor = Editor::start(json!({ "rootUri": uri(folder.0.path()) }));
    let mut problems = |settings, text| {
        editor.notify("workspace/didChangeConfiguration", json!({ "settings": settings }));
        editor.open(MAIN, text);
        (editor.problems(MAIN), std::mem::take(&mut editor.unasked))
    };
    let fixed = ".org $BE00\n.entrypoint zombie\nSetPhase 1\nEnd";
    let patched = json!({ "rom": "game.nes", "patches": ["other.ips"] });
    assert_eq!(problems(json!({ "rom": "game.nes" }), fixed), (vec![], vec![]));
    assert!(problems(patched.clone(), fixed).0[0].ends_with("overwrites_patch"));
    assert_eq!(problems(patched, ".entrypoint slime\nEnd"), (vec![], vec![]));

    let (found, said) = problems(json!({ "rom": "gone.nes" }), fixed);
    assert!(found.is_empty() && said.len() == 1 && said[0].to_string().contains("gone.nes"));
}

#[test]
fn a_long_list_of_completions_is_cut_to_what_is_typed() {
    let labels = String::from_iter((0..12_000).map(|number| format!("@l{number}:\n")));
    let mut editor = Editor::with(&format!("Jump @l\nJump @l1199\n{labels}End"));
    for (at, count) in [((0, 7), 2000), ((1, 11), 11)] {
        let list = editor.ask("completion", MAIN, at);
        assert_eq!(list["isIncomplete"], true);
        assert_eq!(list["items"].as_array().unwrap().len(), count);
    }
    assert_eq!(editor.ask("documentSymbol", MAIN, (0, 0)).as_array().unwrap().len(), 10_000);
}
